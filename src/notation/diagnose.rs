//! Turns a refused or doubtful mark into an error that a bowler can act on.

use std::ops::Range;

use super::alphabet::{fold, is_divider, is_separator};
use super::date::is_retyped_frame;
use super::marks::{Gap, Kind, Marks, span_of};
use super::print::symbol;
use super::replay::{Fault, Replay, starts_late};
use crate::{Error, ErrorKind, Game};

/// The error for `fault`, and the bytes of `text` to point at.
pub(crate) fn diagnose(text: &str, marks: &Marks, fault: Fault) -> (Error, Range<usize>) {
    let Fault { kind, index } = fault;
    let before = Replay::before(marks, index).game;
    let token = marks[index];
    let is_refusal = !matches!(kind, ErrorKind::SpareAsDigits | ErrorKind::ImpossibleSplit);

    if is_refusal && let Some(date) = date_around(text, marks, index) {
        let frame = Replay::before(marks, marks.group(index, marks.frame_gap().max(Gap::Apart)).start)
            .game
            .lane()
            .frame;
        let error = Error::from(ErrorKind::DateInFrame).in_frame(frame.min(10), None);
        let error = error.because("spreadsheets turn a frame such as `7-2` or `9/8` into a date");
        return (error.with_help("format the column as text, then type the frame again"), date);
    }
    if is_refusal && !token.mark.is_unknown() && kind != ErrorKind::Ambiguous && starts_late(marks, index) {
        let start = marks.group(index, Gap::Apart).start;
        return (lone_ball(&Replay::before(marks, start).game), marks[start - 1].span());
    }
    match kind {
        ErrorKind::MissingBall if token.gap == Gap::Frame && before.lane().ball > 1 => {
            (lone_ball(&before), marks[index - 1].span())
        }
        ErrorKind::Ambiguous => {
            let error = Error::from(kind).in_frame(before.lane().frame.min(10), None);
            let error = error.because("no `X` or written total shows which is meant");
            let help = "write `X` or `1-`";
            (error.with_help(help), span_of(&marks[index..index + 2]))
        }
        ErrorKind::ExtraBall if token.mark.is_unknown() => {
            let error = Error::from(ErrorKind::UnknownMark).in_frame(before.lane().frame - 1, None);
            (unknown_mark(error, &text[token.span()], &before), token.span())
        }
        ErrorKind::ExtraBall => (extra_ball(marks, index, &before), token.span()),
        _ => (at_ball(kind, &text[token.span()], token.mark.pins, &before), token.span()),
    }
}

/// The error for a mark, written as `written`, that cannot be the next ball of `game`.
pub(crate) fn at_ball(kind: ErrorKind, written: &str, pins: i8, game: &Game) -> Error {
    let (error, lane) = (game.refusal(kind), game.lane());
    let spare = game.balls().last().map_or_else(String::new, |first| format!("{first}/"));
    match kind {
        ErrorKind::NegativeRoll => error.because("a ball fells 0 to 10 pins"),
        ErrorKind::TooManyPins if lane.full_rack => error.because("a rack has only 10 pins"),
        ErrorKind::TooManyPins if lane.standing == 1 => {
            error.because("only 1 pin was standing").with_help(format!("if it fell, write `{spare}`"))
        }
        ErrorKind::TooManyPins => error
            .because(format!("only {} pins were standing", lane.standing))
            .with_help(format!("if all {} fell, write `{spare}`", lane.standing)),
        ErrorKind::GameOver => {
            let tenth = game.frames().last().map_or_else(String::new, |frame| frame.to_string());
            error.in_frame(10, None).because(format!("the game ended with `{tenth}`"))
        }
        ErrorKind::MisplacedSpare => {
            error.because("no ball had been thrown at these pins").with_help("if all ten fell, write `X`")
        }
        ErrorKind::MisplacedStrike => error
            .because("a second ball that clears the rack is a spare")
            .with_help(format!("if it did, write `{spare}`")),
        ErrorKind::MissingBall => error.because("this place is empty").with_help("write `-` for a miss"),
        ErrorKind::Unreadable => {
            error.because("`?` cannot be scored").with_help("write the mark, if it is known")
        }
        ErrorKind::SpareAsDigits => {
            error.because("the two balls add up to ten").with_help(format!("write `{spare}`"))
        }
        ErrorKind::ImpossibleSplit => error
            .because(match lane.full_rack {
                true => "a split has the head pin down and two pins or more standing",
                false => "only the first ball at a rack can leave a split",
            })
            .with_help(format!("write a plain `{}`", symbol(pins as u8))),
        _ => unknown_mark(error, written, game),
    }
}

fn unknown_mark(error: Error, written: &str, game: &Game) -> Error {
    let found = written.chars().next().unwrap_or(' ');
    let error =
        error.because(format!("found `{}`, expected a digit, `X`, `/`, `-` or `F`", found.escape_debug()));
    match fold(found) {
        _ if game.is_over() => error.with_help("put `#` before a note, and `=` before a total"),
        'l' | 'I' | 'i' | '!' => error.with_help("if it is a one, write `1`"),
        '✗' | '✘' | '✖' | 'χ' | 'Χ' => error.with_help("if it is a strike, write `X`"),
        '_' | '~' | '.' => error.with_help("if it is a miss, write `-`"),
        'S' | 's' | '(' | ')' | '*' => error.with_help("a split is written `(8)`, `S8` or `8*`"),
        _ => error,
    }
}

/// The error for a game that goes on although the last ball of `game` did not end its frame.
pub(crate) fn lone_ball(game: &Game) -> Error {
    let error = game.refusal(ErrorKind::MissingBall).because("the frame needs another ball");
    match game.frames().last() {
        Some(frame) => error.with_help(format!("if it missed, write `{frame}-`")),
        None => error,
    }
}

fn extra_ball(marks: &Marks, index: usize, game: &Game) -> Error {
    let (number, frame) = (game.frames().count() as u8, game.frames().last());
    let error = Error::from(ErrorKind::ExtraBall)
        .in_frame(number, frame.map(|frame| frame.balls().count() as u8 + 1));
    let error = error.because(format!(
        "the frame ended with `{}`",
        frame.map_or_else(String::new, |frame| frame.to_string())
    ));
    let item = marks.group(index, marks.frame_gap());
    if marks.are_boxed() {
        error
    } else if item.end == marks.len() && item.len() == 3 && number > 5 {
        error.with_help(format!("if this is the tenth, only {} frames stand before it", number - 1))
    } else {
        error.with_help("if the next frame begins here, put a space before it")
    }
}

/// The cell or word around a refused mark, if it is a date.
fn date_around(text: &str, marks: &Marks, index: usize) -> Option<Range<usize>> {
    let at = marks[index].span().start;
    if marks[index].mark.kind == Kind::Blank || (marks[index].gap == Gap::Frame && starts_late(marks, index))
    {
        return None;
    }
    let around = |is_edge: fn(char) -> bool| {
        let start = text[..at].trim_end_matches(|c| !is_edge(c)).len();
        let cell = text[start..].split(is_edge).next().unwrap_or_default();
        let start = start + cell.len() - cell.trim_start_matches([' ', '"']).len();
        let cell = cell.trim_matches([' ', '"']);
        is_retyped_frame(cell).then(|| start..start + cell.len())
    };
    around(|c| is_divider(c) || c == '\t' || c == '\n')
        .filter(|cell| cell.len() < 24 && cell.start >= marks[0].span().start)
        .or_else(|| around(is_separator))
}
