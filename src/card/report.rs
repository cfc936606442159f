//! Finds the errors that stop a card from being scored, and the warnings for one that can be.

use super::draft::Draft;
use super::no_tap;
use crate::error::Diagnosis;
use crate::notation::choose::Tie;
use crate::notation::diagnose;
use crate::notation::syntax::span_of;
use crate::notation::{leaves, replay};
use crate::{Error, ErrorKind, Reading};

/// The errors and the warnings of a draft.
#[cold]
pub(super) fn faults(draft: &Draft) -> (Vec<Error>, Vec<Error>) {
    let mut errors = draft.refusals();
    let mut warnings = if errors.is_empty() { draft.find_warnings() } else { draft.doubts.clone() };
    // `Card::check` reports wrong leaves as findings, so they are not also warnings.
    warnings.retain(|warning| draft.options.compare_totals || warning.kind() != ErrorKind::WrongLeave);
    errors.iter_mut().chain(&mut warnings).for_each(|fault| advise_brackets(draft, fault));
    if draft.options.strict && errors.is_empty() && !warnings.is_empty() {
        errors.push(warnings.remove(0));
    }
    (errors, warnings)
}

/// Replaces the advice if the real cause is a leave in round brackets, or one with a space before it.
fn advise_brackets(draft: &Draft, fault: &mut Error) {
    if let Some((span, help)) = leaves::in_parentheses(draft.first_row())
        && fault.line() == Some(draft.number)
        && fault.span().is_some_and(|fault_span| fault_span.start <= span.end && span.start <= fault_span.end)
    {
        *fault = fault.clone().with_help(help);
    } else if draft.choice.is_refused() && leaves::is_any_apart(draft.first_row()) {
        *fault = fault
            .clone()
            .with_help("if the square brackets hold leaves, remove the space before each: `8[7-10]1`");
    }
}

impl Draft {
    /// Every error that stops the card from being scored.
    fn refusals(&self) -> Vec<Error> {
        let Some(first) = self.refusal() else { return Vec::new() };
        let mut errors = vec![first];
        // With two readings, or an error that the sheet found, it is not certain where the frames begin.
        let are_frames_certain = self.choice.rival.is_none() && self.fault.is_none();
        // In a no-tap game, the later errors would all have the same cause as the first.
        if let Some(first_fault) = self.choice.best.replay.refusal
            && are_frames_certain
            && !self.looks_like_no_tap()
        {
            for fault in replay::later_refusals(self.frames(), first_fault) {
                let (error, span) = diagnose::of_fault(&self.text, self.frames(), fault);
                errors.push(self.locate(error, span));
            }
        }
        errors
    }

    fn refusal(&self) -> Option<Error> {
        let (error, span) = match (&self.fault, self.choice.best.replay.refusal) {
            (Some(fault), _) => return Some(fault.clone()),
            _ if self.choice.is_ambiguous() => diagnose::of_tie(&self.text, &self.choice)?,
            (None, Some(fault)) => diagnose::of_fault(&self.text, self.frames(), fault),
            (None, None) => return self.frames().is_empty().then(|| ErrorKind::Empty.into()),
        };
        let error = match self.choice.tie() {
            Some(Tie::Label) => error.with_help("if the first `X` is an initial, end the name with `:`"),
            None if self.looks_like_no_tap() => error.with_help(no_tap::HINT),
            _ => error,
        };
        Some(self.locate(error, span))
    }

    /// What is doubtful about a card that can be scored.
    fn find_warnings(&self) -> Vec<Error> {
        let ball_warnings = replay::warnings(self.frames()).into_iter();
        let ball_warnings = ball_warnings.map(|fault| diagnose::of_fault(&self.text, self.frames(), fault));
        let others = [
            diagnose::of_tie(&self.text, &self.choice),
            self.mixed_strikes(),
            self.nine_not_scored_as_strike(),
            self.ignored_fill_balls(),
            self.wrong_total_warning().or_else(|| self.total_without_marks()),
        ];
        let found = ball_warnings
            .chain(others.into_iter().flatten())
            .map(|(warning, span)| self.locate(warning, span));
        let doubts = self.doubts.iter().filter(|doubt| doubt.kind() != ErrorKind::WrongLeave).cloned();
        found.chain(self.wrong_leaves()).chain(doubts).collect()
    }

    /// The warning for a `10` in an unfinished game whose other strikes are `X`, when nothing says how to read it.
    fn mixed_strikes(&self) -> Option<Diagnosis> {
        let is_undecided = self.options.reading == Reading::Auto && self.totals().is_empty();
        let ten = self
            .choice
            .best
            .ten_among_strikes(&self.text)
            .filter(|_| is_undecided && !self.game().is_over())?;
        let warning = Error::from(ErrorKind::Ambiguous)
            .because("this `10` was read as a strike, though the other strikes are written `X`");
        Some((warning.with_help("write `X` for a strike, or `1-` for a 1 and a miss"), ten.span()))
    }

    fn ignored_fill_balls(&self) -> Option<Diagnosis> {
        let fill = span_of(self.frames().marks().skip(self.game().balls().len()));
        let warning = || {
            Error::from(ErrorKind::FillBallsIgnored)
                .in_frame(10, None)
                .because("the extra balls were not counted")
        };
        (!fill.is_empty()).then(|| (warning(), fill))
    }

    /// A running total under a frame that has not begun shows that marks are missing.
    fn total_without_marks(&self) -> Option<Diagnosis> {
        let mut later = (self.game().frames().count() as u8 + 1..=10).filter(|_| self.options.compare_totals);
        let (frame, total) =
            later.find_map(|frame| Some((frame, self.totals.at(frame).filter(|total| total.value > 0)?)))?;
        let is_repeated = (1..frame).any(|earlier| {
            self.totals.at(earlier).is_some_and(|earlier_total| earlier_total.value == total.value)
        });
        let warning = Error::from(ErrorKind::TotalsDisagree)
            .in_frame(frame, None)
            .because("it has a total, but no balls");
        (!is_repeated).then(|| (warning, total.span()))
    }

    /// The warning for the first written total that does not match the frames.
    fn wrong_total_warning(&self) -> Option<Diagnosis> {
        let totals = self.options.compare_totals.then(|| self.totals())?;
        let wrong_total = || Some((None, totals.wrong_game_total(&self.game())?, self.game().min_score()));
        let wrong_frame = totals
            .first_wrong_frame(&self.game())
            .map(|(frame, written, right)| (Some(frame), written, right));
        let (frame, written, right) = wrong_frame.or_else(wrong_total)?;
        let warning = Error::from(ErrorKind::TotalsDisagree);
        let warning = if let Some(frame) = frame { warning.in_frame(frame, None) } else { warning };
        let so_far = if self.game().is_over() || warning.frame().is_some() { "" } else { " so far" };
        let (with_handicap, total) = match frame {
            Some(_) => (String::new(), written.value),
            None => (self.with_handicap(right), self.as_on_sheet(written.value)),
        };
        let warning = warning
            .because(format!("the frames add up to {right}{with_handicap}{so_far}, the card says {total}"));
        Some((
            if self.looks_like_no_tap() { warning.with_help(no_tap::HINT) } else { warning },
            written.span(),
        ))
    }
}
