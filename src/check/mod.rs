//! Audits a hand-kept card. Its running totals are a checksum on its marks.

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
use crate::{Card, Error, ErrorKind, Finding, FindingKind};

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
            // With one total or none, hundreds of games are a step or two from a card that has one impossible frame.
            let (mender, has_running) = (self.mender(true), totals.running.is_some());
            let refused = usize::from(mender.game.lane().frame) - 1;
            let repairs = mender.one_step(mender.rewrites(refused..refused + 1).filter(|_| has_running));
            audit.offer(&if repairs.is_empty() && has_running { mender.two_marks() } else { repairs });
        }
        let wrong_leave = |error: Error| {
            let [frame, detail, help] =
                [error.frame().map(|frame| frame.to_string()).as_deref(), error.detail(), error.help()]
                    .map(|part| part.unwrap_or_default().to_owned());
            Finding::new(FindingKind::WrongLeave, error.frame(), format!("frame {frame}: {detail}; {help}"))
        };
        audit.findings.extend(self.draft.wrong_leaves().into_iter().map(wrong_leave));
        match &self.sums {
            Some(sums) => {
                audit.findings.extend_from_slice(&sums.findings);
                audit.corrections.extend_from_slice(&sums.corrections);
            }
            None => drop(self.check_handicap(&mut audit)),
        }
        audit
    }
}
