//! Reads one whole line: its label, its marks and its written total.

use std::ops::Range;

use super::alphabet::{fold, is_separator, is_wrapper};
use super::grammar;
use super::label::{Fit, Label, Trial, label};
use super::marks::{Gap, Kind, Mark, Marks, Token, span_of};
use super::reading::Outcome;
use super::tidy;
use crate::totals::{Total, Totals};
use crate::{Options, Reading};

/// Everything that the grammar and the replay make of a card's text. Spans are bytes of that text.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) label: Label,
    pub(crate) marks: Marks,
    pub(crate) totals: Totals,
    pub(crate) outcome: Outcome,
}

impl Line {
    pub(crate) fn new() -> Self {
        Self { label: Label::default(), marks: Marks::new(), totals: Totals::NONE, outcome: Outcome::NONE }
    }

    /// `read_line = [ label ], marks, tail`
    #[inline]
    pub(crate) fn read_line(&mut self, text: &str, span: Range<usize>, options: Options) {
        self.label = Label { end: span.start, ..Label::default() };
        (self.totals.running, self.totals.game) = (None, None);
        self.marks.clear();
        // Several frames that read well have no label, unless the first could be a word such as `G1`.
        let stop = grammar::marks(text, span.clone(), Gap::Apart, &mut self.marks);
        if self.marks.item_count() > 1 && (stop == span.end || self.take_tail(text, stop..span.end)) {
            self.interpret(text, span.start, options);
            if self.outcome.fault.is_none() && !matches!(self.marks[0].mark.kind, Kind::Gutter | Kind::Foul) {
                return;
            }
        }
        self.read_labelled(text, span, options);
    }

    /// Takes `text[span]` as the tail, if it is one.
    fn take_tail(&mut self, text: &str, span: Range<usize>) -> bool {
        grammar::tail(text, span).map(|total| self.totals.game = total).is_some()
    }

    #[inline(never)]
    fn read_labelled(&mut self, text: &str, span: Range<usize>, options: Options) {
        let mut last_tried = None;
        self.label = label(text, span.clone(), |start| {
            last_tried = Some(start);
            self.read_marks(text, start..span.end, options);
            self.trial(options)
        });
        if last_tried != Some(self.label.end) {
            self.read_marks(text, self.label.end..span.end, options);
        }
    }

    /// Reads the marks again now that there are totals, which may settle what `10` means.
    #[cfg(feature = "sheet")]
    #[inline]
    pub(crate) fn reread_if_ambiguous(&mut self, options: Options) {
        if self.outcome.failed_as(crate::ErrorKind::Ambiguous) {
            self.outcome.read(&mut self.marks, options, &self.totals);
        }
    }

    fn trial(&self, options: Options) -> Trial {
        let is_list = self.marks.are_balls();
        let fit = match self.outcome.fault {
            None if self.outcome.is_finished(options) => {
                match self.outcome.game(options).and_then(|game| game.final_score()) {
                    score if score == self.totals.game.map(|total| total.value) => Fit::Confirmed,
                    _ if self.outcome.replay.has_warnings() => Fit::FinishedWithWarnings,
                    _ => Fit::Finished,
                }
            }
            None if !self.marks.is_empty() => Fit::Unfinished,
            Some(_) if self.marks.item_count() >= 10 && !is_list => Fit::TenFramesRefused,
            _ => Fit::Refused,
        };
        let ending = self.outcome.replay.game.frames().skip(8).map(|frame| frame.balls().count());
        let has_room = fit > Fit::Unfinished && ending.eq([1, 2]);
        Trial { fit, is_list, has_room }
    }

    /// Reads `text[span]` as marks and a tail, with no label.
    pub(crate) fn read_marks(&mut self, text: &str, span: Range<usize>, options: Options) {
        let span = without_parentheses(text, span);
        self.scan(text, span.clone());
        self.interpret(text, span.start, options);
        if self.outcome.fault.is_some() && self.totals.game.is_none() {
            let mut written = Self::new();
            written.scan(text, span.clone());
            self.try_bare_total(text, span, &written.marks, options);
        }
    }

    /// Gathers the marks and the tail. A character that belongs to neither becomes an unknown mark.
    fn scan(&mut self, text: &str, span: Range<usize>) {
        self.marks.clear();
        self.totals.game = None;
        let (mut at, mut gap) = (span.start, Gap::Apart);
        loop {
            let stop = grammar::marks(text, at..span.end, gap, &mut self.marks);
            if stop == span.end {
                return;
            }
            // The `F` of `Final` has been taken for a foul by now, so the tail may begin with the last item.
            let item = self.marks.items().next_back().filter(|item| span_of(item).end == stop);
            let starts = [Some((stop, 0)), item.map(|item| (span_of(item).start, item.len()))];
            for (start, taken) in starts.into_iter().flatten() {
                if self.take_tail(text, start..span.end) {
                    self.marks.truncate(self.marks.len() - taken);
                    return self.drop_dash_before_total();
                }
            }
            (at, gap) = push_unknown(text, stop, &mut self.marks);
            if self.marks.is_full() {
                return;
            }
        }
    }

    /// In `X81 - Total: 167` the dash is no ball, because the game is over without it.
    fn drop_dash_before_total(&mut self) {
        let ends_in_dash =
            self.totals.game.is_some() && self.marks.items().next_back().is_some_and(is_lone_dash);
        if ends_in_dash && is_finished_after(&self.marks, self.marks.len() - 1, Options::new()) {
            self.marks.truncate(self.marks.len() - 1);
        }
    }

    #[inline(always)]
    fn interpret(&mut self, text: &str, start: usize, mut options: Options) {
        if self.marks.are_numeric() && options.reading != Reading::Marks {
            // A bracketed list of unquoted numbers is rolls.
            let opening = text[start..].trim_start_matches(is_separator).chars().map(fold);
            let opening =
                opening.take_while(|&c| is_wrapper(c) || is_separator(c)).filter(|&c| is_wrapper(c));
            if matches!(opening.last(), Some('[' | '{'))
                && self.marks.items().all(|item| tidy::number(item).is_some())
            {
                options.reading = Reading::Rolls;
            }
        }
        self.outcome.read(&mut self.marks, options, &self.totals);
    }

    /// Takes the last of the `written` marks as a total, bare or after a dash, if the game reads well without it.
    #[cold]
    fn try_bare_total(&mut self, text: &str, span: Range<usize>, written: &Marks, options: Options) {
        let mut items = written.items();
        let Some(last) = items.next_back() else { return };
        let after_dash = items.next_back().is_some_and(is_lone_dash);
        // A small number is a ball, unless a dash sets it off from frames.
        let least = if after_dash && !written.are_balls() { 0 } else { 11 };
        let Some(total) = bare_total(&text[..span.end], last, least) else { return };
        let before = written.len() - last.len();

        for dashes in (0..=usize::from(after_dash)).rev() {
            let mut shorter = Self { marks: written.clone(), ..self.clone() };
            shorter.marks.truncate(before - dashes);
            shorter.totals.game = Some(total);
            let (items, is_no_frame) = (shorter.marks.item_count(), total.value > 99);
            shorter.interpret(text, span.start, options);
            let is_total = match shorter.outcome.fault {
                None if shorter.outcome.is_finished(options) => true,
                None => dashes == 1 && is_no_frame && !is_finished_after(written, before, options),
                // A card that is refused either way keeps its total, for the sake of its repairs.
                Some(_) if items == 1 => shorter.marks.len() > 10,
                Some(_) => items == 10 || (items > 10 && is_no_frame),
            };
            if is_total {
                *self = shorter;
                return;
            }
        }
    }
}

/// The last item of `text` as a total: a number of `least` or more outside any list, or a digit in parentheses.
fn bare_total(text: &str, item: &[Token], least: i32) -> Option<Total> {
    let span = span_of(item);
    let value = match item {
        [only] if only.mark.kind == Kind::Split && text[span.clone()].ends_with(')') => only.mark.pins.into(),
        _ => tidy::number(item).filter(|value| (least..1000).contains(value))?,
    };
    (!text[span.end..].contains([']', '}'])).then(|| Total::new(value as u16, span))
}

/// Whether the first `count` marks are a finished game.
fn is_finished_after(marks: &Marks, count: usize, options: Options) -> bool {
    let (mut marks, mut outcome) = (marks.clone(), Outcome::NONE);
    marks.truncate(count);
    outcome.read(&mut marks, options, &Totals::NONE);
    outcome.is_finished(options)
}

fn is_lone_dash(item: &[Token]) -> bool {
    matches!(item, [only] if only.mark.kind == Kind::Dash)
}

/// Adds the character at `at` as an unknown mark. Returns the byte after it and the gap that follows it.
pub(crate) fn push_unknown(text: &str, at: usize, marks: &mut Marks) -> (usize, Gap) {
    let end = at + text[at..].chars().next().map_or(0, char::len_utf8);
    let is_joined = marks.last().is_some_and(|last| last.span().end == at);
    marks.push(Token::new(Mark::of(Kind::Unknown), if is_joined { Gap::None } else { Gap::Apart }, at..end));
    (end, if text[end..].starts_with(|c| is_separator(c) || is_wrapper(c)) { Gap::Apart } else { Gap::None })
}

/// The inside of a pasted tuple such as `(10, 7, 3)`. The parentheses of `(8)/, 9-, (7)` are splits.
fn without_parentheses(text: &str, span: Range<usize>) -> Range<usize> {
    let trimmed = text[span.clone()].trim_start();
    let inner = trimmed.trim_end().strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
    match inner.filter(|inner| inner.contains(',') && !inner.contains(['(', ')'])) {
        Some(inner) => span.end - trimmed.len() + 1..span.end - trimmed.len() + 1 + inner.len(),
        None => span,
    }
}
