//! The result of checking one card.

use super::repair::Repair;
use crate::card::finding::MAX_RIVALS;
use crate::{Correction, Finding, Game};

/// An [`Audit`] in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Legal and finished, and every written total is right.
    Right,
    /// Refused, or with a finding.
    Wrong,
    /// It has `?` marks.
    Unreadable,
    /// Legal and finished, but with no totals to check it against.
    Unchecked,
}

impl Verdict {
    /// The name that scripts can rely on, such as `right`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Unreadable => "unreadable",
            Self::Unchecked => "unchecked",
        }
    }

    /// Whether the card needs somebody's attention.
    pub fn is_faulty(self) -> bool {
        matches!(self, Self::Wrong | Self::Unreadable)
    }
}

/// What [`Card::check`](crate::Card::check) found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Audit {
    pub(super) findings: Vec<Finding>,
    pub(super) repairs: Vec<Game>,
    /// How many steps each repair is from the card.
    pub(crate) steps: usize,
    /// The frames that the most likely repairs change.
    pub(crate) suspects: Vec<u8>,
    pub(super) corrections: Vec<Correction>,
    pub(super) totals_checked: usize,
    pub(super) fits: Option<u64>,
    pub(super) score: Option<u16>,
    pub(super) is_refused: bool,
}

impl Audit {
    /// The audit in one word.
    pub fn verdict(&self) -> Verdict {
        if self.fits.is_some() {
            Verdict::Unreadable
        } else if self.is_refused || !self.findings.is_empty() {
            Verdict::Wrong
        } else if self.totals_checked == 0 {
            Verdict::Unchecked
        } else {
            Verdict::Right
        }
    }

    /// One finding for each mistake. An impossible card has none: [`Card::game`](crate::Card::game) says what is wrong with it.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Games that agree with every written total, and fill the card's `?` marks or change one frame, or swap two.
    /// They change two marks if no one step explains the card. There are 100 at most, most likely first.
    pub fn repairs(&self) -> &[Game] {
        &self.repairs
    }

    /// The figures that differ from what the marks make.
    pub fn corrections(&self) -> &[Correction] {
        &self.corrections
    }

    /// How many written totals were compared. A card with none is not known to be right.
    pub fn totals_checked(&self) -> usize {
        self.totals_checked
    }

    /// For a card with `?` marks, how many games fit it.
    pub fn fits(&self) -> Option<u64> {
        self.fits
    }

    /// The final score by the marks or, for a card with `?` marks, the one that all fitting games share.
    pub fn score(&self) -> Option<u16> {
        self.score
    }

    pub(super) fn set_repairs(&mut self, repairs: &[Repair<'_>]) {
        self.steps = repairs.first().map_or(0, |repair| repair.found.changes.len().max(1));
        self.repairs = repairs.iter().map(|repair| repair.found.game).collect();
        self.suspects = repairs.iter().take(MAX_RIVALS).flat_map(Repair::frames).collect();
        self.suspects.sort_unstable();
        self.suspects.dedup();
    }
}
