//! Gives each written leave to its ball, if it fits that ball's count.

use std::ops::Range;

use nom::Parser;
use nom::sequence::delimited;

use super::characters::mark_of;
use super::lexer::{PinList, leave, one_of, pin_list};
use super::syntax::{Frames, Mark, ParsedFrame};
use crate::error::Diagnosis;
use crate::notation::few::Few;
use crate::{Error, ErrorKind, Leave};

/// Adds the leaves that touch the marks of `frames` in `text`. Gives a warning for each that cannot be.
pub(crate) fn attach(text: &str, frames: &mut Frames) -> Vec<Diagnosis> {
    let mut faults = Vec::new();
    if !has_bracket(text) {
        return faults;
    }
    let span = frames.span();
    if !has_bracket(&text[span.clone()]) && leave(&text[span.end..]).is_err() {
        return faults;
    }
    let is_list = text[..span.start].trim_end_matches([' ', '"', '\'']).ends_with('[');
    for (number, frame) in (1..=10).zip(frames.iter_mut()) {
        frame.attach_leaves(text, number, is_list, &mut faults);
    }
    faults
}

fn has_bracket(text: &str) -> bool {
    text.contains('[') || (!text.is_ascii() && text.contains('［'))
}

impl ParsedFrame {
    /// The same for the frame of this `number`. In a list, the first bracket is the list's own.
    pub(super) fn attach_leaves(
        &mut self,
        text: &str,
        number: u8,
        is_list: bool,
        faults: &mut Vec<Diagnosis>,
    ) {
        for (ball, written) in self.marks().enumerate().filter(|(_, written)| written.mark != Mark::Empty) {
            let place = written.span();
            // A cell of one ball is all one mark.
            let start = text[place.clone()].find('[').map_or(place.end, |at| place.start + at);
            if let Ok((rest, pins)) = leave(&text[start..]) {
                let span = start..text.len() - rest.len();
                self.reach(span.end);
                faults.extend(
                    self.give(Some(ball), &pins).err().map(|error| (error.in_frame(number, None), span)),
                );
            } else if !is_list
                && text[..place.start].ends_with(" [")
                && let Ok((rest, _)) = leave(&text[place.start - 1..])
            {
                let warning = Error::from(ErrorKind::WrongLeave).in_frame(number, None);
                let warning =
                    warning.because("these brackets touch no count, so what they hold was read as balls");
                faults.push((
                    warning.with_help("if it is a leave, close the gap before it"),
                    place.start - 1..text.len() - rest.len(),
                ));
            }
        }
    }

    /// The places and counts of its balls at a full rack.
    pub(crate) fn first_balls(&self) -> Few<(usize, u8), 3> {
        let (mut firsts, mut is_full) = (Few::default(), true);
        for (ball, mark) in self.marks().map(|written| written.mark).enumerate().take(3) {
            let count = match mark {
                Mark::Strike => Some(10),
                Mark::Given(pins) => Some(pins),
                _ => mark.pins(),
            };
            firsts.extend(count.filter(|_| is_full).map(|count| (ball, count)));
            is_full = !is_full || mark.is_ten();
        }
        firsts
    }

    /// Gives `pins` to the ball that they are written at or, since they may follow their frame, to one before it.
    pub(crate) fn give(&mut self, at: Option<usize>, pins: &PinList) -> Result<(), Error> {
        let (leave, firsts) = (existing(pins)?, self.first_balls());
        let earlier = || firsts.iter().copied().filter(|&(ball, _)| at.is_none_or(|at| ball <= at));
        let fits = |&(ball, count): &(usize, u8)| {
            count == leave.count()
                && self.leaves()[ball].is_none_or(|earlier| earlier == leave && at.is_some())
        };
        let is_written_at = |&(ball, count): &(usize, u8)| Some(ball) == at && count < 10;
        let last = earlier()
            .find(is_written_at)
            .or_else(|| earlier().rfind(|&(_, count)| count < 10))
            .or(earlier().next_back());
        let fitting = if at.is_some() {
            last.filter(fits).or(earlier().find(fits).filter(|_| !earlier().any(|ball| is_written_at(&ball))))
        } else {
            earlier().find(fits)
        };
        match (fitting, last) {
            (Some((ball, _)), _) => self.set_leave(ball, leave),
            // A smudged count has nothing to fit, and the pins that a second ball leaves are not kept.
            (None, None) => {}
            (None, Some((ball, _))) if at == Some(ball + 1) && self.leaves()[ball].is_some() => {}
            (None, Some((ball, count))) if count == leave.count() && self.leaves()[ball].is_some() => {
                let error =
                    Error::from(ErrorKind::WrongLeave).because("another leave is written for the same ball");
                return Err(error.with_help("delete the one that is wrong"));
            }
            (None, Some((_, count))) => return Err(misfit(leave, count)),
        }
        Ok(())
    }
}

fn existing(pins: &[u8]) -> Result<Leave, Error> {
    Leave::new(pins.iter().copied()).ok_or_else(|| {
        let error = Error::from(ErrorKind::WrongLeave);
        match pins.iter().find(|pin| !(1..=10).contains(*pin)) {
            Some(pin) => error
                .because(format!("there is no pin {pin}"))
                .with_help("write pins from 1 to 10, as in `[7-10]`"),
            None => error.because("a pin is there twice").with_help("write each pin once"),
        }
    })
}

fn misfit(leave: Leave, count: u8) -> Error {
    let pins = |count: u8| if count == 1 { "1 pin".to_owned() } else { format!("{count} pins") };
    let why = format!(
        "a count of {count} leaves {}, and `{leave}` is {}",
        pins(10_u8.saturating_sub(count)),
        pins(10 - leave.count())
    );
    let help = format!("the count was kept; if the leave is right, the count was {}", leave.count());
    Error::from(ErrorKind::WrongLeave).because(why).with_help(help)
}

/// The first pins in parentheses that touch a mark, as in `9/(10)`, and the advice for them.
pub(crate) fn in_parentheses(text: &str) -> Option<(Range<usize>, String)> {
    text.match_indices('(').take(32).find_map(|(at, _)| {
        let (rest, pins) = delimited(one_of("("), pin_list, one_of(")")).parse(&text[at..]).ok()?;
        text[..at].ends_with(|c: char| mark_of(c).is_some() && !c.is_alphabetic()).then_some(())?;
        let help = format!(
            "if these are the pins left standing, use square brackets: `[{}]`",
            existing(&pins).ok()?
        );
        Some((at..text.len() - rest.len(), help))
    })
}

/// Whether pins stand in square brackets just after a gap, as in `81 [7-10]`.
pub(crate) fn is_any_apart(text: &str) -> bool {
    let is_after_mark = |at: usize| text[..at].ends_with(|c: char| mark_of(c).is_some());
    let is_leave = |at: usize| leave(&text[at + 1..]).is_ok_and(|(_, pins)| existing(&pins).is_ok());
    text.match_indices(" [").take(32).any(|(at, _)| is_after_mark(at) && is_leave(at))
}

/// The length of a word without its leaves.
pub(crate) fn bare_length(word: &str, counts: impl Fn(char) -> bool) -> usize {
    let outside = word.split('[').enumerate().map(|(nth, part)| match part.split_once(']') {
        Some((_, after)) if nth > 0 => after,
        _ => part,
    });
    outside.flat_map(str::chars).filter(|&c| counts(c)).count()
}
