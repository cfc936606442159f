//! A card's refusal, or its warnings.

use super::{Card, no_tap};
use crate::notation::choose::Tie;
use crate::notation::diagnose::{self, Diagnosis};
use crate::notation::replay;
use crate::notation::syntax::{Token, span_of};
use crate::{Error, ErrorKind, Mark, Reading};

impl Card {
    /// The first thing that keeps the card from being scored.
    pub(super) fn refusal(&self) -> Option<Error> {
        let (error, span) = match (&self.fault, self.choice.best.replay.refusal) {
            (Some(fault), _) => return Some(fault.clone()),
            _ if self.choice.is_ambiguous() => diagnose::of_tie(&self.text, &self.choice)?,
            (None, Some(fault)) => diagnose::of_fault(&self.text, self.tokens(), fault),
            (None, None) => return self.tokens().is_empty().then(|| ErrorKind::Empty.into()),
        };
        let error = match self.choice.tie() {
            Some(Tie::Label) => error.with_help("if the first `X` is an initial, end the name with `:`"),
            None if self.looks_like_no_tap() => error.with_help(no_tap::HINT),
            _ => error,
        };
        Some(self.locate(error, span))
    }

    /// What is doubtful about a card that can be scored.
    pub(super) fn find_warnings(&self) -> Vec<Error> {
        let (replay, marks) = (&self.choice.best.replay, self.tokens());
        let of_marks = replay.warnings(marks).map(|fault| diagnose::of_fault(&self.text, marks, fault));
        let others = [
            diagnose::of_tie(&self.text, &self.choice),
            self.mixed_strikes(),
            self.ignored_fill_balls(),
            self.disagreement(),
        ];
        let found =
            of_marks.chain(others.into_iter().flatten()).map(|(warning, span)| self.locate(warning, span));
        found.chain(self.doubts.iter().cloned()).collect()
    }

    /// `X X 10` is a list of balls, but whoever writes `X` for a strike may mean a 1 and a miss by `10`.
    fn mixed_strikes(&self) -> Option<Diagnosis> {
        let marks = self.tokens();
        if !marks.are_balls
            || self.game.is_over()
            || self.options.reading != Reading::Auto
            || !self.totals().is_empty()
        {
            return None;
        }
        let is_ten = |token: &&Token| self.text[token.span()].starts_with('1');
        let ten = marks.iter().find(is_ten)?;
        let are_mixed = marks.iter().any(|token| token.mark == Mark::Strike && !is_ten(&token))
            && self.game.rolls().all(|pins| pins == 10);
        let warning =
            Error::from(ErrorKind::Ambiguous).because("read as a strike, though others are written `X`");
        are_mixed
            .then(|| (warning.with_help("write `X` for a strike, or `1-` for a 1 and a miss"), ten.span()))
    }

    fn ignored_fill_balls(&self) -> Option<Diagnosis> {
        let (marks, counted) = (self.tokens(), self.game.balls().len());
        let is_short = counted < self.choice.best.replay.game.balls().len();
        let first = is_short.then(|| {
            (0..marks.len()).rfind(|&index| replay::before(marks, index).balls().len() == counted)
        })??;
        Some((
            Error::from(ErrorKind::FillBallsIgnored).in_frame(10, None).because("not counted"),
            span_of(&marks[first..]),
        ))
    }

    fn disagreement(&self) -> Option<Diagnosis> {
        let totals = self.options.compare_totals.then(|| self.totals())?;
        let wrong_total = || Some((None, totals.wrong_game_total(&self.game)?, self.game.min_score()));
        let wrong_frame =
            totals.first_wrong_frame(&self.game).map(|(frame, written, right)| (Some(frame), written, right));
        let (frame, written, right) = wrong_frame.or_else(wrong_total)?;
        let warning = Error::from(ErrorKind::TotalsDisagree);
        let warning = if let Some(frame) = frame { warning.in_frame(frame, None) } else { warning };
        let so_far = if self.game.is_over() || warning.frame().is_some() { "" } else { " so far" };
        let warning =
            warning.because(format!("the marks make {right}{so_far}, the card says {}", written.value));
        Some((
            if self.looks_like_no_tap() { warning.with_help(no_tap::HINT) } else { warning },
            written.span(),
        ))
    }
}
