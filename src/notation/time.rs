//! The time of day, which is made of the same characters as marks and scores.

use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value, verify};
use nom::sequence::preceded;

use super::lexer::{Parsed, Rule, digits, one_of, word_end};
use super::starts::number_starts;

/// `time = clock, [ meridiem ] | ( dotted_clock | hour ), meridiem`
pub(crate) fn time(input: &str) -> Parsed<'_, ()> {
    let with_colon = value((), (minutes(":"), opt(meridiem)));
    preceded(hour, alt((with_colon, value((), (opt(minutes(".")), meridiem))))).parse(input)
}

/// `clock = hour, ":", sixtieths, [ ":", sixtieths ]`, with this stroke for the colon.
pub(crate) fn clock<'a>(stroke: &'static str) -> impl Rule<'a, ()> {
    preceded(hour, minutes(stroke))
}

fn minutes<'a>(stroke: &'static str) -> impl Rule<'a, ()> {
    let sixtieths = || (one_of(stroke), verify(digits(2, 2), |number| *number < 60));
    value((), (sixtieths(), opt(sixtieths())))
}

fn hour(input: &str) -> Parsed<'_, u32> {
    verify(digits(1, 2), |hour| *hour < 24).parse(input)
}

/// `meridiem = [ " " ], ( "a" | "p" ), [ ".", [ " " ] ], "m", [ "." ]`
fn meridiem(input: &str) -> Parsed<'_, ()> {
    let letters = (one_of("aApP"), opt((one_of("."), opt(one_of(" ")))), one_of("mM"), word_end);
    value((), (opt(one_of(" ")), letters, opt(one_of(".")))).parse(input)
}

/// The bytes of the first time in `text`.
pub(crate) fn find_time(text: &str) -> Option<Range<usize>> {
    number_starts(text).find_map(|start| {
        let (rest, _) = (time, word_end).parse(&text[start..]).ok()?;
        Some(start..text.len() - rest.len())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_found_whole() {
        for time in ["19:41", "7:41:05 PM", "7:41 p. m.", "7.41pm", "7\u{202f}AM"] {
            let text = format!("at {time}, lane 3");
            assert_eq!(find_time(&text).map(|span| &text[span]), Some(time));
        }
        for text in ["25:00", "8:1", "7.41", "9 amazing frames", "150:160"] {
            assert_eq!(find_time(text), None, "{text}");
        }
    }
}
