//! The grammar of a chat export: the stamp and the sender that stand before what was said.

use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while, take_while_m_n, take_while1};
use nom::character::complete::satisfy;
use nom::combinator::{opt, peek, value, verify};
use nom::sequence::{delimited, preceded, terminated};

use super::names::is_numbered_heading;
use crate::notation::bits;
use crate::notation::characters::fold;
use crate::notation::date::{date, short, weekday};
use crate::notation::lexer::{Parsed, Rule, digits, one_of, spanned, word_end};
use crate::notation::time::{clock, time};
use crate::sheet::row_item::Message;
use crate::sheet::unread::bare_score;

/// A colon further on than this is part of what was said.
const LONGEST_SENDER: usize = 60;

/// The most letters in a word of a stamp, such as `klo`, `nachm.` or `下午`.
const LONGEST_STAMP_WORD: usize = 5;

impl Message {
    /// `message = stamp, [ sender, ":" ], text`
    #[inline(always)]
    pub(crate) fn of(text: &str) -> Option<Self> {
        if may_be_stamped(text) { Self::parse(text) } else { None }
    }

    fn parse(text: &str) -> Option<Self> {
        let sender = terminated(spanned(text, verify(take_till(|c| fold(c) == ':'), is_sender)), one_of(":"));
        let (rest, (date, sender)) = (stamp(text), opt(sender)).parse(text).ok()?;
        let sender = sender.map_or(0..0, |span| span.start..span.start + text[span].trim_end().len());
        Some(Self { date: date.unwrap_or_default(), sender, start: text.len() - rest.len() })
    }
}

/// A quick test that runs on every line. A time stamp has a colon or a full stop after a digit near its start, and a
/// line of marks has not.
#[inline(always)]
fn may_be_stamped(text: &str) -> bool {
    /// The bytes of a long date, and of the hour after it.
    const LONGEST_BEFORE_MINUTES: usize = 24;
    let start = &text.as_bytes()[..text.len().min(LONGEST_BEFORE_MINUTES)];
    let is_digit_and_stroke = |a: u8, b: u8| {
        // A byte that is not ASCII may end a digit of another script.
        (a.is_ascii_digit() | !a.is_ascii()) & ((b == b':') | (b == b'.'))
    };
    bits::has_pair(start, is_digit_and_stroke) && !text.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// A contact may be called anything, but marks, a date, `Game 2` and a sentence with a score are not senders.
fn is_sender(head: &str) -> bool {
    let has_marks = head.ends_with('/') || bits::has_pair(head.as_bytes(), |a, b| [a, b] == *b"/ ");
    let is_talk_of_a_score =
        || head.split(' ').count() > 2 && head.contains(char::is_lowercase) && bare_score(head).is_some();
    let is_label = || is_numbered_heading(head) || (date, word_end).parse(head).is_ok();
    let has_telling_number = || head.contains(char::is_numeric) && (is_talk_of_a_score() || is_label());
    (1..LONGEST_SENDER).contains(&head.len()) && !has_marks && !has_telling_number()
}

/// `stamp = [ "[" | "(" ], moment, [ "]" | ")" | ":" ], " ", [ "- " ], [ "~" ]`. It gives the bytes of the date.
fn stamp(text: &str) -> impl Rule<'_, Option<Range<usize>>> {
    let opening = (spaces, opt(one_of("[(")));
    // The dash of `19:41 - 8 X` is a miss.
    let dash = (one_of("-"), one_of(" "), spaces, peek(satisfy(|c| !c.is_numeric() && c != '-')));
    let closing =
        (opt(one_of("]):")), take_while1(|c| fold(c) == ' '), opt(dash), opt((one_of("~"), spaces)));
    delimited(opening, moment(text), closing)
}

/// `moment = day, [ "," | "." ], [ word ], ( time | dotted_clock ), [ word ] | time, [ ",", day ]`
fn moment(text: &str) -> impl Rule<'_, Option<Range<usize>>> {
    let day = || {
        let dotted = (digits(1, 2), one_of("."), digits(1, 2));
        spanned(text, alt((value((), date), value((), short), value((), dotted))))
    };
    let before_time =
        (opt(one_of(",.")), spaces, opt((weekday, spaces)), opt((stamp_word, opt(one_of(".")), spaces)));
    // `7:41 nachm. - Ann`
    let after_time = opt((
        spaces,
        stamp_word,
        peek(alt((one_of("]"), preceded((one_of("."), spaces), one_of("-"))))),
        opt(one_of(".")),
    ));
    let time_of_day = (before_time, alt((time, clock("."))), word_end, after_time);
    let date_first = terminated(day(), time_of_day).map(Some);
    let time_first = preceded((time, word_end), opt(preceded((one_of(","), spaces), day())));
    alt((time_first, date_first))
}

fn stamp_word(input: &str) -> Parsed<'_, ()> {
    let word = take_while_m_n(1, LONGEST_STAMP_WORD, |c: char| c.is_alphabetic() && !c.is_uppercase());
    value((), word).parse(input)
}

fn spaces(input: &str) -> Parsed<'_, &str> {
    take_while(|c| fold(c) == ' ').parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stamp_gives_its_date_and_its_sender() {
        let stamps = [
            ("3/6/18, 1:55 p.m. - ", "3/6/18"),
            ("03-06-2018, 01.55 PM - ", "03-06-2018"),
            ("13.06.18 21.25.15: ", "13.06.18"),
            ("[06.13.18 21:25:15] ", "06.13.18"),
            ("13.6.2018 klo 21.25.15 - ", "13.6.2018"),
            ("13. 6. 2018. 21:25:15 ", "13. 6. 2018"),
            ("\u{200e}[3/6/18 1:55:00\u{202f}p.\u{a0}m.] ~\u{202f}", "3/6/18"),
            ("03.06.18, 1:55 nachm. - ", "03.06.18"),
            ("2018/6/3 下午1:55 - ", "2018/6/3"),
            ("[21:25, 13/06/2018] ", "13/06/2018"),
            ("[13/06, 21:25] ", "13/06"),
            ("7:41 PM ", ""),
        ];
        for (stamp, date) in stamps {
            let text = format!("{stamp}Ann Lee: X 7/");
            let message = Message::of(&text).unwrap_or_else(|| panic!("{text}"));
            assert_eq!(&text[message.date], date);
            assert_eq!(&text[message.sender], "Ann Lee", "{text}");
            assert_eq!(&text[message.start..], " X 7/");
        }
    }

    #[test]
    fn marks_and_labels_are_no_sender() {
        for text in ["19:41 Game 2: X 7/", "19:41 Ann X 7/ Total: 30"] {
            assert!(!Message::of(text).unwrap().has_sender(), "{text}");
        }
        assert!(Message::of("19.41 Ann: X").is_none());
    }
}
