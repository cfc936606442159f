//! Audits a hand-kept card. Its running totals are a checksum on its marks.

mod cause;
mod fill;
mod finding;
mod repair;
mod slips;

pub use finding::{Finding, FindingKind};

use crate::card::no_tap;
use crate::notation::syntax::Mark;
use crate::totals::Totals;
use crate::{Card, ErrorKind, Game, Scoring};
use repair::Repair;

/// The most repairs that an audit lists.
const MOST_REPAIRS: usize = 100;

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

/// What [`Card::check`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Audit {
    findings: Vec<Finding>,
    repairs: Vec<Game>,
    totals_checked: usize,
    fits: Option<u64>,
    score: Option<u16>,
    is_refused: bool,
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

    /// One finding for each mistake. An impossible card has none: [`Card::game`] says what is wrong with it.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Games that agree with every written total, and differ from the card by one mark or fill its `?` marks.
    /// There are 100 at most, likeliest first.
    pub fn repairs(&self) -> &[Game] {
        &self.repairs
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
}

impl Card {
    /// Compares the card's marks with its written totals. The marks decide the score, and nothing is changed.
    ///
    /// ```
    /// use tenpin::{Card, FindingKind, Options};
    ///
    /// let audit = Card::parse("X 7/ 9- X -8 8/ -6 X X X81 = 176", Options::new()).check();
    /// assert_eq!(audit.findings()[0].kind(), FindingKind::WrongGameTotal);
    ///
    /// let audit = Card::parse("X 7/ ?- X -8 8/ -6 X X X81 = 167", Options::new()).check();
    /// assert_eq!(audit.repairs()[0].to_string(), "X 7/ 9- X -8 8/ -6 X X X81");
    /// ```
    pub fn check(&self) -> Audit {
        let (marks, totals, scoring) = (self.tokens(), &self.totals(), self.scoring());
        let mut audit = Audit {
            findings: Vec::new(),
            repairs: Vec::new(),
            totals_checked: totals.count(),
            fits: None,
            score: None,
            is_refused: self.game().is_err(),
        };
        let refusal = self.game().err().map(crate::Error::kind);
        if marks.has(Mark::Unreadable) && refusal != Some(ErrorKind::Ambiguous) {
            let fills = fill::fill(marks, totals, scoring);
            audit.findings.push(Finding::unreadable(self, &fills));
            if !fills.are_finished && fills.count > 0 {
                audit.findings.push(Finding::unfinished(&fills.games[0], None));
            }
            (audit.fits, audit.score, audit.repairs) = (Some(fills.count), fills.score, fills.games);
        } else if let Ok(game) = self.game() {
            audit.score = game.final_score();
            if !game.is_over() || !totals.all_fit(game) {
                self.find_mistakes(game, &mut audit);
            }
        } else if refusal == Some(ErrorKind::Ambiguous) || marks.is_empty() {
            audit.totals_checked = 0;
        } else if self.choice.best.replay.refusal.is_some() {
            audit.repairs = repair::repairs(marks, totals, scoring, false)
                .into_iter()
                .map(|repair| repair.game)
                .collect();
        }
        audit
    }

    fn find_mistakes(&self, game: &Game, audit: &mut Audit) {
        let totals = &self.totals();
        let slips = slips::find(game, totals);
        // A card that merely stops early has nothing to mend, unless it has totals for what is missing.
        let claims_an_end = totals.at(10).is_some() || totals.wrong_game_total(game).is_some();
        let repairs = match slips.is_empty() && !claims_an_end {
            true => Vec::new(),
            false => repair::repairs(self.tokens(), totals, self.scoring(), game.is_over() || claims_an_end),
        };
        let other = self.under_other_scoring().map(finding::adds_up_under);
        let other = other
            .or_else(|| (!slips.is_empty() && self.looks_like_no_tap()).then(|| no_tap::HINT.to_owned()));
        let is_all_there = game.is_over() || repairs.first().is_some_and(|repair| repair.game.is_over());

        if let Some(other) = other.clone().filter(|_| slips.len() > 1 || !game.is_over()) {
            audit.findings.push(Finding::other_scoring(other, slips.first()));
        } else if slips.len() > 1 && totals.are_frame_scores(game) {
            audit.findings.push(Finding::frame_scores(&slips[0]));
        } else if let Some(repair) = repairs
            .first()
            .filter(|_| slips.len() > 1 || (!game.is_over() && is_all_there && !slips.is_empty()))
        {
            audit.findings.push(Finding::wrong_mark(game, totals, repair, repairs.len()));
        } else {
            let remark = remark(other.as_deref(), &repairs);
            audit.findings.extend(slips.iter().map(|slip| Finding::slip(game, totals, slip, &remark)));
            if !game.is_over() {
                audit
                    .findings
                    .push(Finding::unfinished(game, totals.wrong_game_total(game).map(|total| total.value)));
            }
        }
        if !game.is_over() && repairs.is_empty() && other.is_none() {
            audit.totals_checked = compared(game, totals);
        }
        audit.repairs = repairs.into_iter().map(|repair| repair.game).collect();
    }

    /// The other way of scoring, if every total on the card is right under it.
    fn under_other_scoring(&self) -> Option<Scoring> {
        let other = match self.scoring() {
            Scoring::Traditional => Scoring::CurrentFrame,
            Scoring::CurrentFrame => Scoring::Traditional,
        };
        let (game, totals) = (self.choice.best.replay.game.rescored(other), &self.totals());
        let tells_them_apart = game.is_over() || !totals.all_fit(&game.rescored(self.scoring()));
        (totals.count() > 0 && tells_them_apart && totals.are_all_confirmed_by(&game)).then_some(other)
    }
}

/// How many of the totals belong to frames that are settled.
fn compared(game: &Game, totals: &Totals) -> usize {
    let settled = (1..).zip(game.running_totals()).filter(|&(frame, _)| totals.at(frame).is_some());
    settled.count() + usize::from(totals.game.is_some())
}

/// What else would explain a slip.
fn remark(other: Option<&str>, repairs: &[Repair]) -> String {
    let scoring = other.map(|other| format!("; {other}"));
    let mark =
        repairs.first().map(|repair| format!("; a miscopied mark would also explain it, such as {repair}"));
    scoring.into_iter().chain(mark).collect()
}
