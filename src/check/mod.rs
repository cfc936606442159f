//! Audits a hand-kept card. Its running totals are a checksum on its marks.

pub(crate) mod cause;
mod fill;
mod finding;
mod repair;
mod search;
mod slips;
mod summary;

pub use summary::Summary;

use self::search::{Found, Leeway};
use crate::card::no_tap;
use crate::notation::syntax::Mark;
use crate::totals::{Total, Totals};
use crate::{Card, Correction, ErrorKind, Finding, FindingKind, Game, Scoring};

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
    /// How many marks each repair changes.
    pub(crate) changes: usize,
    corrections: Vec<Correction>,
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

    /// Games that agree with every written total, and fill the card's `?` marks or change one other. They change
    /// two if neither one mark nor one slip explains the card. There are 100 at most, likeliest first.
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

    fn offer(&mut self, repairs: &[Found]) {
        self.changes = repairs.first().map_or(0, |repair| repair.changes.len());
        self.repairs = repairs.iter().map(|repair| repair.game).collect();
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
        let (marks, totals, scoring) = (self.frames(), &self.totals(), self.scoring());
        let mut audit = Audit {
            findings: Vec::new(),
            repairs: Vec::new(),
            changes: 0,
            corrections: Vec::new(),
            totals_checked: totals.count(),
            fits: None,
            score: None,
            is_refused: self.game().is_err(),
        };
        let refusal = self.game().err().map(crate::Error::kind);
        if marks.has(Mark::Unreadable) && refusal != Some(ErrorKind::Ambiguous) {
            let fills = fill::fill(marks, totals, scoring);
            let near = if fills.count == 0 { fill::with_slips(marks, totals, scoring) } else { Vec::new() };
            audit.findings.push(Finding::unreadable(self, &fills, &near));
            audit.findings.extend(Finding::slips_of_fills(totals, &near));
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
        } else if self.draft.choice.best.replay.refusal.is_some() {
            // With one total or none, hundreds of games are two marks from a card that has just one impossible frame.
            let changes = if totals.running.is_some() { 2 } else { 1 };
            audit.offer(&repair::repairs(
                marks,
                totals,
                scoring,
                Leeway { changes, jumps: 0, may_stop: true },
            ));
        }
        match &self.sums {
            Some(sums) => {
                audit.findings.extend_from_slice(&sums.findings);
                audit.corrections.extend_from_slice(&sums.corrections);
            }
            None => drop(self.check_handicap(&mut audit)),
        }
        audit
    }

    /// Checks `= 167 + 49 = 216` on a card that is no part of a recap.
    fn check_handicap(&self, audit: &mut Audit) -> Option<()> {
        let tail = self.written().tail;
        let (total, handicap, sum) = (tail.total?.value, tail.handicap?.value, tail.sum?);
        let score = audit.score.unwrap_or(total);
        let right = score + handicap;
        if sum.value != right && sum.value != total + handicap {
            let message = format!("total: {score} + {handicap} = {right}, the sheet says {}", sum.value);
            audit.findings.push(Finding::of_figure(FindingKind::WrongSum, sum.value, right, message));
            audit.corrections.extend(self.correction(sum, right, score == total));
        }
        Some(())
    }

    fn correction(&self, written: Total, right: u16, is_sure: bool) -> Option<Correction> {
        let change = Some(i32::from(right) - i32::from(written.value)).filter(|&change| change != 0)?;
        Correction::new(self.draft.place_of(written.span()), change, is_sure)
    }

    fn corrections(&self, game: &Game, is_sure: bool) -> Vec<Correction> {
        let totals = self.totals();
        let frames =
            (1..).zip(game.running_totals()).filter_map(|(frame, right)| Some((totals.at(frame)?, right)));
        let whole = totals.game.zip(game.final_score());
        let mut all: Vec<_> = frames
            .chain(whole)
            .filter_map(|(written, right)| self.correction(written, right, is_sure))
            .collect();
        all.dedup();
        all
    }

    fn find_mistakes(&self, game: &Game, audit: &mut Audit) {
        let totals = &self.totals();
        let slips = slips::find(game, totals);
        // A card that merely stops early has nothing to mend, unless it has totals for what is missing.
        let claims_an_end = totals.at(10).is_some() || totals.wrong_game_total(game).is_some();
        let changes = slips.len().clamp(claims_an_end.into(), 2);
        let leeway = Leeway { changes, jumps: 0, may_stop: !game.is_over() && !claims_an_end };
        let repairs = repair::repairs(self.frames(), totals, self.scoring(), leeway);
        audit.offer(&repairs);
        let other = self.under_other_scoring().map(finding::adds_up_under);
        let other = other.or_else(|| {
            (!slips.is_empty() && self.draft.looks_like_no_tap()).then(|| no_tap::HINT.to_owned())
        });
        let is_all_there = game.is_over() || repairs.first().is_some_and(|repair| repair.game.is_over());

        if let Some(other) = other.clone().filter(|_| slips.len() > 1 || !game.is_over()) {
            audit.findings.push(Finding::other_scoring(other, slips.first()));
        } else if slips.len() > 1 && totals.are_frame_scores(game) {
            audit.findings.push(Finding::frame_scores(&slips[0]));
        } else if let Some(repair) = repairs
            .first()
            .filter(|_| slips.len() > audit.changes || (!game.is_over() && is_all_there && !slips.is_empty()))
        {
            audit.findings.extend(Finding::wrong_marks(game, totals, repair, repairs.len()));
            audit.corrections = self.corrections(game, false);
        } else {
            let are_marks_clear = self.sums.as_ref().is_some_and(|sums| sums.bears_out_marks);
            // Totals that run on past the marks may mean that a frame was left out.
            let has_all_marks =
                game.is_over() || (totals.game.is_none() && compared(game, totals) == totals.count());
            let is_sure = are_marks_clear || (repairs.is_empty() && other.is_none() && has_all_marks);
            audit.corrections = self.corrections(game, is_sure);
            let remark = remark(other.as_deref(), if are_marks_clear { &[] } else { &repairs });
            let last = |place: usize| if place + 1 == slips.len() { remark.as_str() } else { "" };
            audit.findings.extend(
                slips.iter().enumerate().map(|(place, slip)| Finding::slip(game, totals, slip, last(place))),
            );
            if !game.is_over() {
                audit
                    .findings
                    .push(Finding::unfinished(game, totals.wrong_game_total(game).map(|total| total.value)));
            }
        }
        if !game.is_over() && repairs.is_empty() && other.is_none() {
            audit.totals_checked = compared(game, totals);
        }
    }

    /// The other way of scoring, if every total on the card is right under it.
    fn under_other_scoring(&self) -> Option<Scoring> {
        let other = match self.scoring() {
            Scoring::Traditional => Scoring::CurrentFrame,
            Scoring::CurrentFrame => Scoring::Traditional,
        };
        let (game, totals) = (self.draft.choice.best.replay.game.rescored(other), &self.totals());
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
fn remark(other: Option<&str>, repairs: &[Found]) -> String {
    let scoring = other.map(|other| format!("; {other}"));
    let mark = repairs.first().map(|repair| match repair.changes.len() {
        1 => format!("; a miscopied mark would also explain it, such as {repair}"),
        _ => format!("; two miscopied marks would also explain both slips, such as {repair}"),
    });
    scoring.into_iter().chain(mark).collect()
}
