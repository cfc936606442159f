//! Turns a refused or doubtful mark into an error that a bowler can act on.

use std::ops::Range;

use super::characters::{fold, is_divider, is_separator};
use super::choose::{Choice, Tie, first_ten};
use super::date::is_retyped_frame;
use super::replay::Fault;
use super::styles::Style;
use super::syntax::{Frames, Mark, WrittenMark};
use crate::error::Diagnosis;
use crate::{Error, ErrorKind, Game};

pub(crate) fn of_fault(text: &str, frames: &Frames, fault: Fault) -> Diagnosis {
    let Fault { kind, mark, before, .. } = fault;
    let (written, number) = (&text[mark.span()], number_of(fault.frame));
    let is_refusal = !matches!(kind, ErrorKind::SpareAsDigits | ErrorKind::ImpossibleSplit);
    if let Some(lone) = lone_ball_before(frames, fault) {
        (lone_ball(&before), lone.span())
    } else if is_refusal && let Some(date) = date_around(text, frames, mark) {
        let error = Error::from(ErrorKind::DateInFrame).in_frame(number, None);
        let error = error.because("spreadsheets turn a frame such as `7-2` or `9/8` into a date");
        (error.with_help("format the column as text, then type the frame again"), date)
    } else if let Some(error) = after_given_strike(frames, fault) {
        (error, frames[fault.frame].span())
    } else if kind == ErrorKind::ExtraBall && mark.mark == Mark::Unknown {
        (
            unknown_mark(Error::from(ErrorKind::UnknownMark).in_frame(number, None), written, &before),
            mark.span(),
        )
    } else if kind == ErrorKind::ExtraBall {
        (extra_ball(frames, fault), mark.span())
    } else {
        (at_ball(kind, written, mark.mark, &before), mark.span())
    }
}

/// The error for a second ball at pins that no-tap had swept away.
fn after_given_strike(frames: &Frames, fault: Fault) -> Option<Error> {
    let before = frames.marks().take_while(|&written| written != fault.mark).last()?;
    let (Mark::Given(pins), ErrorKind::ExtraBall | ErrorKind::MisplacedSpare) = (before.mark, fault.kind)
    else {
        return None;
    };
    let error = Error::from(fault.kind).in_frame(fault.before.frames().count() as u8, None);
    let error = error.because(format!(
        "in {} a first ball of {pins} is a strike, so no ball is thrown at what it left",
        frames.no_tap?
    ));
    Some(error.with_help(format!("write `{pins}` alone, or `X`")))
}

/// The last ball of the frame before a fault, if the fault is that this frame stopped short.
pub(crate) fn lone_ball_before(frames: &Frames, fault: Fault) -> Option<WrittenMark> {
    frames[..fault.frame].last().filter(|_| fault.follows_lone_ball())?.marks().last()
}

/// Marks that follow the tenth are reported as part of it.
fn number_of(frame: usize) -> u8 {
    frame.min(9) as u8 + 1
}

/// The refusal or warning for a tie between two readings.
pub(crate) fn of_tie(text: &str, choice: &Choice) -> Option<Diagnosis> {
    let (best, (tie, rival)) = (&choice.best, choice.rival.as_ref()?);
    let frames = &best.line.frames;
    let at = |kind: ErrorKind, mark: WrittenMark| {
        let frame = frames.iter().position(|frame| frame.span().end > mark.span().start);
        Error::from(kind).in_frame(number_of(frame.unwrap_or(9)), None)
    };
    Some(match tie {
        Tie::Label => {
            let (taken, other) = (best.line.label.end, rival.line.label.end);
            let word = text[taken.min(other)..taken.max(other)].trim_start_matches(is_separator);
            let read_as = if taken > other { "part of the name" } else { "the first ball" };
            let warning = Error::from(ErrorKind::AmbiguousLabel)
                .because(format!("this was taken as {read_as}, but the game is legal either way"));
            (warning.with_help("end the name with `:`"), taken.max(other) - word.len()..taken.max(other))
        }
        Tie::Padding => {
            let strike = frames.marks().find(|written| written.mark.is_ten())?;
            let warning = at(ErrorKind::PaddedStrikes, strike).because(match best.dialect.style {
                Style::Padded => "the 0 after each strike was skipped, since only that finishes the game",
                _ => "the 0 after each strike was read as a miss, but the game also ends without it",
            });
            (warning.with_help("write the game in frames, such as `X -7`, to leave no doubt"), strike.span())
        }
        Tie::Ten => {
            let ten = first_ten(best, rival)?;
            let error = at(ErrorKind::Ambiguous, ten).because("`10` may be a strike, or a 1 and a miss");
            (error.with_help("write `X` or `1-`, or add the total"), ten.span())
        }
        Tie::Dashes => {
            let error = Error::from(ErrorKind::Ambiguous)
                .because("each dash may be a miss, or may only separate two balls");
            (error.with_help("put spaces between the frames, or between the balls"), frames.span())
        }
    })
}

/// The error for a mark, written as `written`, that cannot be the next ball of `game`.
pub(crate) fn at_ball(kind: ErrorKind, written: &str, mark: Mark, game: &Game) -> Error {
    let (error, lane) = (game.refusal(kind), game.lane());
    let spare = game.balls().last().map_or_else(String::new, |first| format!("{first}/"));
    match kind {
        ErrorKind::NegativeRoll => error.because("a ball knocks down 0 to 10 pins"),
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
        ErrorKind::MissingBall => {
            error.because("nothing is written for this ball").with_help("write `-` for a miss")
        }
        ErrorKind::Unreadable => {
            error.because("`?` cannot be scored").with_help("write the ball, if you know it")
        }
        ErrorKind::SpareAsDigits => {
            error.because("the two balls add up to ten").with_help(format!("write `{spare}`"))
        }
        ErrorKind::ImpossibleSplit => error
            .because(match lane.full_rack {
                true => "a split has the head pin down and two pins or more standing",
                false => "only the first ball at a rack can leave a split",
            })
            .with_help(format!("write a plain `{}`", mark.symbol())),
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
        '✗' | '✘' | 'χ' | 'Χ' => error.with_help("if it is a strike, write `X`"),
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

fn extra_ball(frames: &Frames, fault: Fault) -> Error {
    let (game, written) = (&fault.before, frames[fault.frame].marks().collect::<Vec<_>>());
    let (number, frame) = (game.frames().count() as u8, game.frames().last());
    let error = Error::from(ErrorKind::ExtraBall)
        .in_frame(number, frame.map(|frame| frame.balls().count() as u8 + 1));
    let error = error.because(format!(
        "the frame ended with `{}`",
        frame.map_or_else(String::new, |frame| frame.to_string())
    ));
    match written[..] {
        [_, _, _] if fault.frame + 1 == frames.len() && number > 5 => {
            error.with_help(format!("if this is the tenth, there are only {} frames before it", number - 1))
        }
        [first, slash, second] if slash.mark == Mark::Spare && second.mark != Mark::Strike => {
            let [first, second] = [first, second].map(|written| written.mark.symbol());
            error.with_help(format!(
                "this looks like two counts with a slash between them; if so, write `{first}{second}`"
            ))
        }
        _ => error.with_help("if the next frame begins here, put a space before it"),
    }
}

/// The cell or word around a refused mark, if it is a date.
fn date_around(text: &str, frames: &Frames, mark: WrittenMark) -> Option<Range<usize>> {
    /// A longer cell is more than a date and a time.
    const LONGEST_DATE: usize = 24;
    let at = mark.span().start;
    if mark.mark == Mark::Empty {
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
        .filter(|cell| cell.len() < LONGEST_DATE && cell.start >= frames[0].span().start)
        .or_else(|| around(is_separator))
}
