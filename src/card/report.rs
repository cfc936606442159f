//! A card's refusal, or its warnings.

use std::ops::Range;

use super::Card;
use crate::notation::diagnose::diagnose;
use crate::notation::line::Line;
use crate::notation::marks::{Token, span_of};
use crate::notation::reading::Padding;
use crate::notation::replay::Replay;
use crate::{Error, ErrorKind, Options};

impl Card {
    #[cold]
    pub(super) fn report(&mut self, options: Options) {
        let Line { outcome, marks, .. } = &self.line;
        if self.error.is_some() {
            return;
        } else if let Some(fault) = outcome.fault {
            let (error, span) = diagnose(&self.text, marks, fault);
            self.error = Some(self.locate(error, span));
            return;
        } else if marks.is_empty() {
            self.error = Some(ErrorKind::Empty.into());
            return;
        }
        let of_marks = outcome.replay.warnings().map(|fault| diagnose(&self.text, marks, fault));
        let disagreement = if options.compare_totals { self.disagreement() } else { None };
        let others = [self.doubtful_label(), self.padded_strikes(), self.ignored_fill_balls(), disagreement];
        let found: Vec<Error> = of_marks
            .chain(others.into_iter().flatten())
            .map(|(warning, span)| self.locate(warning, span))
            .collect();
        self.warnings.splice(..0, found);
        if options.strict && !self.warnings.is_empty() {
            self.error = Some(self.warnings.remove(0));
        }
    }

    fn doubtful_label(&self) -> Option<(Error, Range<usize>)> {
        let span = self.line.label.doubt.clone()?;
        let warning = Error::from(ErrorKind::AmbiguousLabel)
            .because("taken as part of the name, since ten frames follow it");
        Some((warning.with_help("end the name with `:`"), span))
    }

    fn padded_strikes(&self) -> Option<(Error, Range<usize>)> {
        let (index, detail) = match self.line.outcome.padding? {
            Padding::Dropped(index) => {
                (index, "the 0 after each strike was skipped, since only that finishes the game")
            }
            Padding::Possible(index) => {
                (index, "the 0 after each strike was read as a miss, but the game also ends without it")
            }
        };
        let frame = Replay::before(&self.line.marks, index).game.lane().frame;
        let warning = Error::from(ErrorKind::PaddedStrikes).in_frame(frame, None).because(detail);
        Some((
            warning.with_help("write the game in frames, such as `X -7`, to leave no doubt"),
            self.line.marks[index].span(),
        ))
    }

    fn ignored_fill_balls(&self) -> Option<(Error, Range<usize>)> {
        let ignored = self.line.outcome.replay.game.balls().len() - self.game.balls().len();
        let fills: Vec<Token> = self
            .line
            .marks
            .iter()
            .rev()
            .filter(|token| !token.mark.is_filler())
            .take(ignored)
            .copied()
            .collect();
        let warning = Error::from(ErrorKind::FillBallsIgnored).in_frame(10, None).because("not counted");
        (ignored > 0).then(|| (warning, span_of(&fills)))
    }

    fn disagreement(&self) -> Option<(Error, Range<usize>)> {
        let warning = Error::from(ErrorKind::TotalsDisagree);
        let (warning, written, right) = match self.line.totals.first_wrong_frame(&self.game) {
            Some((frame, written, right)) => (warning.in_frame(frame, None), written, right),
            None => (warning, self.line.totals.wrong_game_total(&self.game)?, self.game.min_score()),
        };
        let so_far = if self.game.is_over() || warning.frame().is_some() { "" } else { " so far" };
        Some((
            warning.because(format!("the marks make {right}{so_far}, the card says {}", written.value)),
            written.span(),
        ))
    }
}
