//! The count of what was checked, and of what was not.

use std::fmt;

use super::audit::{Audit, Verdict};
use crate::{Card, ErrorKind};

/// The result of checking a sheet. Its `Display` is a line for the cards, if there are any, and one for the figures.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The cards with each verdict.
    cards: [u64; 4],
    pub(crate) checked: u64,
    pub(crate) unchecked: u64,
    pub(crate) mistakes: u64,
    /// How many cards were compared with a score, if they are checked against a recap.
    pub(crate) compared: Option<u64>,
}

impl Summary {
    /// An empty summary.
    pub fn new() -> Self {
        Self::default()
    }

    /// From now on, also counts the cards that a recap's scores are compared with. Call it before adding that recap.
    pub fn expect_recap(&mut self) {
        self.compared.get_or_insert(0);
    }

    /// How many cards were compared with their scores, if a recap was [expected](Self::expect_recap).
    pub fn compared(&self) -> Option<u64> {
        self.compared
    }

    /// How many cards were compared with no score, if a recap was [expected](Self::expect_recap).
    pub fn uncompared(&self) -> u64 {
        self.compared.map_or(0, |compared| self.cards.iter().sum::<u64>().saturating_sub(compared))
    }

    /// Counts a card and its own totals.
    pub fn add(&mut self, card: &Card, audit: &Audit) {
        let (totals, tail) = (card.totals().count(), card.written().tail);
        let is_refused = audit.is_refused && audit.fits.is_none();
        let checked = if is_refused { 0 } else { audit.totals_checked };
        let unread = card.warnings().iter().filter(|warning| warning.kind() == ErrorKind::BadTotal).count();
        self.cards[audit.verdict() as usize] += 1;
        self.checked += checked as u64;
        self.unchecked += (totals + unread - checked) as u64;
        self.mistakes += audit.findings.len() as u64 + u64::from(is_refused);
        if card.sums.is_none() {
            self.checked += 2 * u64::from(tail.sum.is_some());
            self.unchecked += u64::from(tail.handicap.is_some() && tail.sum.is_none());
        }
    }

    /// How many cards had this verdict.
    pub fn cards(&self, verdict: Verdict) -> u64 {
        self.cards[verdict as usize]
    }

    /// How many written figures were compared with marks, or with other figures.
    pub fn checked(&self) -> u64 {
        self.checked
    }

    /// How many written figures had nothing to be compared with.
    pub fn unchecked(&self) -> u64 {
        self.unchecked
    }

    /// How many findings and refusals there were.
    pub fn mistakes(&self) -> u64 {
        self.mistakes
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |count: u64, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
        let ([right, wrong, unreadable, unchecked], cards) = (self.cards, self.cards.iter().sum());
        if cards > 0 || self.checked + self.unchecked == 0 {
            let cards = counted(cards, "card");
            writeln!(
                f,
                "{cards}: {right} right, {wrong} wrong, {unreadable} unreadable, {unchecked} with no totals to check"
            )?;
        }
        if let Some(compared) = self.compared {
            writeln!(f, "{compared} of {} compared with the recap", counted(cards, "card"))?;
        }
        let (checked, mistakes) = (counted(self.checked, "figure"), counted(self.mistakes, "finding"));
        let reason = if self.unchecked > 0 { " (nothing to check against)" } else { "" };
        write!(f, "{checked} checked, {} not checked{reason}; {mistakes}", self.unchecked)
    }
}
