//! A card's refusal, or its warnings.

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
    // A check tells of these as findings.
    warnings.retain(|warning| draft.options.compare_totals || warning.kind() != ErrorKind::WrongLeave);
    errors.iter_mut().chain(&mut warnings).for_each(|fault| advise_brackets(draft, fault));
    if draft.options.strict && errors.is_empty() && !warnings.is_empty() {
        errors.push(warnings.remove(0));
    }
    (errors, warnings)
}

fn advise_brackets(draft: &Draft, fault: &mut Error) {
    if let Some((span, help)) = leaves::in_parentheses(draft.first_row())
        && fault.line() == Some(draft.number)
        && fault.span().is_some_and(|own| own.start <= span.end && span.start <= own.end)
    {
        *fault = fault.clone().with_help(help);
    } else if draft.choice.is_refused() && leaves::is_any_apart(draft.first_row()) {
        *fault = fault
            .clone()
            .with_help("if the square brackets hold leaves, close the gap before each: `8[7-10]1`");
    }
}

impl Draft {
    /// All that keeps the card from being scored.
    fn refusals(&self) -> Vec<Error> {
        // With two readings, or a fault that the sheet found, the frames themselves are not sure.
        let first =
            self.choice.best.replay.refusal.filter(|_| self.choice.rival.is_none() && self.fault.is_none());
        let later = first.into_iter().flat_map(|first| replay::later_refusals(self.frames(), first));
        let later = later.map(|fault| diagnose::of_fault(&self.text, self.frames(), fault));
        let mut all: Vec<Error> = self.refusal().into_iter().collect();
        if all.first().is_some_and(|first| first.help() != Some(no_tap::HINT)) {
            all.extend(later.map(|(error, span)| self.locate(error, span)));
        }
        all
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
        let of_marks = replay::warnings(self.frames()).into_iter();
        let of_marks = of_marks.map(|fault| diagnose::of_fault(&self.text, self.frames(), fault));
        let others = [
            diagnose::of_tie(&self.text, &self.choice),
            self.mixed_strikes(),
            self.untapped_nine(),
            self.ignored_fill_balls(),
            self.disagreement().or_else(|| self.total_without_marks()),
        ];
        let found =
            of_marks.chain(others.into_iter().flatten()).map(|(warning, span)| self.locate(warning, span));
        let doubts = self.doubts.iter().filter(|doubt| doubt.kind() != ErrorKind::WrongLeave).cloned();
        found.chain(self.wrong_leaves()).chain(doubts).collect()
    }

    fn mixed_strikes(&self) -> Option<Diagnosis> {
        let is_open = self.options.reading == Reading::Auto && self.totals().is_empty();
        let ten =
            self.choice.best.ten_among_strikes(&self.text).filter(|_| is_open && !self.game().is_over())?;
        let warning =
            Error::from(ErrorKind::Ambiguous).because("read as a strike, though others are written `X`");
        Some((warning.with_help("write `X` for a strike, or `1-` for a 1 and a miss"), ten.span()))
    }

    fn ignored_fill_balls(&self) -> Option<Diagnosis> {
        let fill = span_of(self.frames().marks().skip(self.game().balls().len()));
        let warning = || Error::from(ErrorKind::FillBallsIgnored).in_frame(10, None).because("not counted");
        (!fill.is_empty()).then(|| (warning(), fill))
    }

    /// A running total under a frame that has not begun shows that marks are missing.
    fn total_without_marks(&self) -> Option<Diagnosis> {
        let mut later = (self.game().frames().count() as u8 + 1..=10).filter(|_| self.options.compare_totals);
        let (frame, total) =
            later.find_map(|frame| Some((frame, self.totals.at(frame).filter(|total| total.value > 0)?)))?;
        let is_repeated =
            (1..frame).any(|earlier| self.totals.at(earlier).is_some_and(|own| own.value == total.value));
        let warning = Error::from(ErrorKind::TotalsDisagree)
            .in_frame(frame, None)
            .because("it has a total, but no marks");
        (!is_repeated).then(|| (warning, total.span()))
    }

    fn disagreement(&self) -> Option<Diagnosis> {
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
        let warning =
            warning.because(format!("the marks make {right}{with_handicap}{so_far}, the card says {total}"));
        Some((
            if self.looks_like_no_tap() { warning.with_help(no_tap::HINT) } else { warning },
            written.span(),
        ))
    }
}
