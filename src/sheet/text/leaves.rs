//! Leaves and split flags that stand apart from their marks: in a column, a row or a JSON value of their own.

use jiff::ToSpan;
use jiff::civil::Date;

use crate::card::draft::Draft;
use crate::notation::date::{find_time, whole_month};
use crate::notation::lexer::PinList;
use crate::notation::replay::Replay;
use crate::notation::syntax::{Frames, Mark, ParsedFrame, Shape, WrittenMark};
use crate::sheet::absence::is_yes;
use crate::sheet::keywords::is_missing;
use crate::sheet::source::cells::Cell;
use crate::{Error, ErrorKind, Left};

/// Spreadsheets store a date as a count of days. These cover about 1998 to 2064.
const FIRST_SERIAL_DATE: u32 = 36_000;
const LAST_SERIAL_DATE: u32 = 60_000;

/// The meaning of a header for leaves or splits, such as `Pins left` or `Frame1Ball1Split`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LeaveHeading {
    /// Whether a yes or a no will do.
    pub(crate) is_flag: bool,
    pub(crate) frame: Option<u8>,
    pub(crate) ball: Option<u8>,
}

impl LeaveHeading {
    pub(crate) fn of(header: &str) -> Option<Self> {
        let has_word = |word: &&str| {
            header.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
        };
        ["leave", "left", "split", "standing", "remaining", "pins"].into_iter().find(has_word)?;
        let mut rest = header.to_ascii_lowercase().replace("first", "1st").replace("second", "2nd");
        let mut number = |words: &[&str]| {
            let (start, word) = words.iter().find_map(|word| Some((rest.find(word)?, word)))?;
            let after = rest[start + word.len()..].trim_start_matches([' ', '_']);
            let digits = after.len() - after.trim_start_matches(|c: char| c.is_ascii_digit()).len();
            let number: u8 = after[..digits].parse().ok()?;
            rest.replace_range(start..rest.len() - after.len() + digits, "");
            Some(number)
        };
        let (frame, ball) =
            (number(&["frame", "frm", "fr", "f"]), number(&["ball", "roll", "throw", "shot", "b"]));
        let ball =
            ball.or((1..).zip(["1st", "2nd"]).find(|(_, word)| rest.contains(word)).map(|(ball, _)| ball));
        let rest = rest.replace("1st", "").replace("2nd", "");
        let words: String = rest.chars().filter(|c| c.is_alphabetic() || *c == '%').collect();
        let words = ["pins", "pin", "after", "ball", "flag", "was", "is"]
            .iter()
            .fold(words, |all, word| all.replace(word, ""));
        let is_flag = match words.as_str() {
            "split" | "splits" => true,
            "leave" | "leaves" | "left" | "standing" | "leftstanding" | "remaining" => false,
            "" if frame.and(ball).is_some() => false,
            _ => return None,
        };
        Some(Self {
            is_flag,
            frame: frame.or(rest.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()),
            ball,
        })
    }

    pub(crate) fn role(self) -> crate::ColumnRole {
        if self.is_flag { crate::ColumnRole::Split } else { crate::ColumnRole::Leave }
    }

    /// A cell under this header, for the given frame.
    pub(crate) fn at(self, cell: Cell, frame: u8) -> LeaveCell {
        LeaveCell { cell, is_flag: self.is_flag, frame, ball: self.ball }
    }
}

/// A cell that may say what one frame left, or one of its balls. Both count from 1.
#[derive(Clone, Debug)]
pub(crate) struct LeaveCell {
    pub(crate) cell: Cell,
    pub(crate) is_flag: bool,
    pub(crate) frame: u8,
    pub(crate) ball: Option<u8>,
}

impl LeaveCell {
    pub(crate) fn moved(&self, by: usize) -> Self {
        Self { cell: by + self.cell.start..by + self.cell.end, ..*self }
    }

    /// The index and pin count of the ball that it belongs to, unless that ball left nothing or was not at a full
    /// rack.
    fn ball_in(&self, frame: &ParsedFrame) -> Option<(usize, u8)> {
        let is_wanted = |&(ball, count): &(usize, u8)| match self.ball {
            Some(wanted) => usize::from(wanted) == ball + 1,
            None => count < 10,
        };
        frame.first_balls().iter().copied().find(is_wanted).or(frame
            .first_balls()
            .first()
            .copied()
            .filter(|_| self.ball.is_none()))
    }
}

/// The pins in a cell, even if a spreadsheet has made a date of them: `6-Oct` is 6-10, and `2/4/2007` is 2-4-7.
fn pins(cell: &str) -> PinList {
    let cell = cell[..find_time(cell).map_or(cell.len(), |time| time.start)].trim_end_matches(".0");
    let parts = cell.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
    let mut pins = PinList::default();
    for part in parts.clone() {
        match part.parse::<u32>() {
            Ok(0) => {}
            Ok(year @ 2001..=2010) => pins.push((year - 2000) as u8),
            // The spreadsheet supplied this year.
            Ok(2011..2100) => {}
            // Pins that are run together are in rising order. A spreadsheet's serial number for a date seldom is.
            Ok(days @ FIRST_SERIAL_DATE..LAST_SERIAL_DATE)
                if !part.replace("10", "A").as_bytes().is_sorted() =>
            {
                return self::pins(
                    &Date::constant(1899, 12, 30).saturating_add(i64::from(days).days()).to_string(),
                );
            }
            Ok(run @ 12..) if parts.clone().count() == 1 => pins.extend(
                run.to_string().replace("10", "A").chars().filter_map(|pin| Some(pin.to_digit(11)? as u8)),
            ),
            Ok(pin) => pins.push(pin.min(99) as u8),
            Err(_) => pins.extend(whole_month(part)),
        }
    }
    pins
}

impl Draft {
    /// Adds the leaves and splits in these cells of the draft's text. An impossible one gets a warning.
    pub(crate) fn add_leaves(&mut self, all: &[LeaveCell]) {
        if all.is_empty() || self.choice.is_refused() {
            return;
        }
        let (mut frames, mut leaves) = (*self.frames(), Vec::new());
        for leave in all.iter().filter(|leave| !is_missing(&self.text[leave.cell.clone()])) {
            let Some(frame) = frames.get_mut(usize::from(leave.frame).wrapping_sub(1)) else { continue };
            let (Some((ball, count)), text) = (leave.ball_in(frame), &self.text[leave.cell.clone()]) else {
                continue;
            };
            let says_split = text.eq_ignore_ascii_case("split") || text.eq_ignore_ascii_case("s");
            match pins(text) {
                _ if says_split || (leave.is_flag && is_yes(text)) => frame.ring(ball),
                pins if pins.is_empty() => {}
                pins => leaves.push((leave, ball, count, pins)),
            }
        }
        // `Pins left` may be how many, and `Pins` how many fell or which.
        let is_other = |(_, _, count, pins): &(_, _, u8, PinList)| {
            let is_a_count = matches!(**pins, [only] if only == *count || only + count == 10);
            // When five fell, five are left, so a list of five could be either.
            let lists_fallen_pins = pins.len() == usize::from(*count) && *count != 5;
            is_a_count || lists_fallen_pins
        };
        if leaves.iter().all(is_other) {
            leaves.clear();
        }
        for (leave, ball, _, pins) in leaves {
            let frame = &mut frames[usize::from(leave.frame) - 1];
            if let Err(error) = frame.give(leave.ball.map(|_| ball), &pins) {
                self.doubt(error.in_frame(leave.frame, None), leave.cell.clone());
            }
        }
        self.replace_frames(frames);
    }

    /// Gives its balls the leaves that a record of tenpin's states, at `span` of its text.
    pub(crate) fn add_stated_leaves(&mut self, leaves: &[Left], span: Cell) {
        if leaves.is_empty() || self.choice.is_refused() {
            return;
        }
        let mut frames = *self.frames();
        // A no-tap strike is written `X`, and only its leave shows how many pins fell.
        for left in leaves
            .iter()
            .filter(|left| self.options.no_tap.is_some_and(|rule| rule.gives(left.leave.count().into())))
        {
            if let Some(frame) = frames.get_mut(usize::from(left.frame).wrapping_sub(1)) {
                *frame = with_given_strike(frame, left);
            }
        }
        for left in leaves {
            let pins: PinList = left.leave.pins().collect();
            let given = match frames.get_mut(usize::from(left.frame).wrapping_sub(1)) {
                Some(frame) => frame.give(usize::from(left.ball).checked_sub(1), &pins),
                None => Err(Error::from(ErrorKind::WrongLeave)
                    .because("the game has no such frame")
                    .with_help("correct the leave's frame number")),
            };
            if let Err(error) = given {
                self.doubt(error.in_frame(left.frame, None), span.clone());
            }
        }
        self.replace_frames(frames);
    }

    fn replace_frames(&mut self, frames: Frames) {
        let best = &mut self.choice.best;
        let replay = Replay::of(&frames);
        (best.line.frames, best.replay) =
            (frames, Replay { has_warnings: replay.has_warnings | best.replay.has_warnings, ..replay });
        self.add_totals(self.totals);
    }
}

/// The frame with the count of this leave in place of the ball's `X`.
fn with_given_strike(frame: &ParsedFrame, left: &Left) -> ParsedFrame {
    let given = |ball: u8, mut written: WrittenMark| {
        if ball == left.ball && written.mark == Mark::Strike {
            written.mark = Mark::Given(left.leave.count());
        }
        written
    };
    let shape = match frame.shape() {
        Shape::Strike(only) => Shape::Strike(given(1, only)),
        Shape::Tenth(first, second, third) => {
            Shape::Tenth(given(1, first), given(2, second), third.map(|third| given(3, third)))
        }
        other => other,
    };
    ParsedFrame::new(shape, frame.padding(), frame.is_apart)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_says_which_ball_it_is_about() {
        let asked =
            |header| LeaveHeading::of(header).map(|heading| (heading.is_flag, heading.frame, heading.ball));
        assert_eq!(asked("Frame10Ball2Pins"), Some((false, Some(10), Some(2))));
        assert_eq!(asked("F3 split?"), Some((true, Some(3), None)));
        assert_eq!(asked("Leave 4"), Some((false, Some(4), None)));
        assert_eq!(asked("pins left after first ball"), Some((false, None, Some(1))));
        for other in ["Pins", "Standings", "Split %", "Splits made", "Left handed", "Frame 1 pins"] {
            assert_eq!(asked(other), None, "{other}");
        }
    }

    #[test]
    fn a_date_gives_its_pins_back() {
        for (cell, wanted) in [
            ("6-Oct", &[6, 10][..]),
            ("2/4/2007", &[2, 4, 7]),
            ("2026-07-10 00:00:00", &[7, 10]),
            ("3610", &[3, 6, 10]),
            ("46213", &[7, 10]),
        ] {
            assert_eq!(*pins(cell), *wanted, "{cell}");
        }
    }
}
