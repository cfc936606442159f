//! Checks a hand-kept card. Its running totals act as a checksum for its balls. A *slip* is a mistake in adding, and
//! a *repair* is a game that differs a little from the card and matches all of its totals.

mod audit;
pub(crate) mod cause;
mod fill;
mod finding;
mod mistakes;
mod repair;
mod search;
mod slips;
mod summary;

pub use self::audit::{Audit, Verdict};
pub use self::summary::Summary;
use crate::notation::syntax::Mark;
use crate::{Card, Error, ErrorKind, Finding};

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
        let marks = self.frames();
        let totals = &self.totals();
        let mut audit = Audit {
            findings: Vec::new(),
            repairs: Vec::new(),
            steps: 0,
            suspects: Vec::new(),
            corrections: Vec::new(),
            totals_checked: totals.count(),
            fits: None,
            score: None,
            is_refused: self.game().is_err(),
        };
        let refusal = self.game().err().map(Error::kind);
        if marks.has(Mark::Unreadable) && refusal != Some(ErrorKind::Ambiguous) {
            self.fill_unreadable_balls(&mut audit);
        } else if let Ok(game) = self.game() {
            audit.score = game.final_score();
            if !game.is_over() || !totals.all_fit(game) {
                self.find_mistakes(game, &mut audit);
            }
        } else if refusal == Some(ErrorKind::Ambiguous) || marks.is_empty() {
            audit.totals_checked = 0;
        } else if self.draft.choice.best.replay.refusal.is_some() {
            self.repair_impossible_frame(&mut audit);
        }
        audit.findings.extend(self.draft.wrong_leaves().iter().map(Finding::wrong_leave));
        match &self.sums {
            Some(sums) => {
                audit.findings.extend_from_slice(&sums.findings);
                audit.corrections.extend_from_slice(&sums.corrections);
            }
            None => drop(self.check_handicap(&mut audit)),
        }
        audit
    }

    /// Finds the games that fit a card that has `?` for some balls.
    fn fill_unreadable_balls(&self, audit: &mut Audit) {
        let totals = &self.totals();
        let fills = fill::fill(self.frames(), totals, self.scoring());
        let near = if fills.count == 0 {
            fill::with_slips(self.frames(), totals, self.scoring())
        } else {
            Vec::new()
        };
        audit.findings.push(Finding::unreadable(self, &fills, &near));
        audit.findings.extend(Finding::slips_of_fills(totals, &near));
        if !fills.are_finished && fills.count > 0 {
            audit.findings.push(Finding::unfinished(&fills.games[0], None));
        }
        audit.fits = Some(fills.count);
        audit.score = fills.score;
        audit.repairs = fills.games;
    }

    /// Suggests legal games for a card that has an impossible frame.
    fn repair_impossible_frame(&self, audit: &mut Audit) {
        // Without running totals, hundreds of games are a frame or two balls away, so only single balls are changed.
        let has_running_totals = self.totals().running.is_some();
        let repairer = self.repairer(true);
        let frame = usize::from(repairer.game.lane().frame) - 1;
        let mut repairs =
            repairer.one_step(repairer.rewrites(frame..frame + 1).filter(|_| has_running_totals));
        if repairs.is_empty() && has_running_totals {
            repairs = repairer.two_balls();
        }
        audit.set_repairs(&repairs);
    }
}
