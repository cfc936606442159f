//! The places where a line's label could end, and the name in it.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::satisfy;
use nom::combinator::{not, opt, value};

use super::characters::{fold, is_separator, is_wrapper, mark_of};
use super::date::{find_date, find_time, is_date, is_short_date};
use super::lexer::{any_case, digits, is_signed_total, one_of};
use super::vocabulary::{is_counting, is_english};
use super::word::{Class, Word, words};
use crate::Options;
use crate::notation::facts::Facts;
use crate::notation::few::Few;

/// The last word of a label, by what it takes to believe that it is no mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Last {
    /// A name, a colon, or the number of `Lane 12`.
    #[default]
    Sure,
    /// The dash of `Ann - X`.
    Dash,
    /// `G1`, or the number of `Ann 72`.
    Frame,
    /// The number of `Ann 2`, or a bullet.
    Ball,
    /// The initial of `Tom F`.
    Initial,
    /// The initial of `Joe X`.
    Strike,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LabelEnd {
    pub(crate) end: usize,
    pub(crate) last: Last,
}

/// No label has this many words, and a long line of chat need not be tried at each of them.
const MOST_WORDS: usize = 16;

/// The shortest label that `text[line]` can have, and then each longer one.
pub(super) fn labels(text: &str, line: Range<usize>, options: Options) -> Few<LabelEnd, 4> {
    let colon = after_colon(text, line.clone());
    let mut labels = Few::of(LabelEnd { end: colon.unwrap_or(line.start), last: Last::Sure });
    let mut so_far =
        WordsSoFar { has_colon: colon.is_some(), is_sure: colon.is_none(), ..WordsSoFar::default() };
    for word in words(text, labels[0].end..line.end).take(MOST_WORDS) {
        let Continue(last) = so_far.next(&word, &text[..line.end], options) else { break };
        match last.map(|last| LabelEnd { end: word.span.end, last }) {
            // In `Ed Card 61`, the surname only looks like a word that counts.
            Some(label) if label.last == Last::Sure && so_far.may_be_first_frame => {
                labels[0].last = Last::Frame;
                labels.push(label);
            }
            Some(label) if label.last == Last::Sure => labels = Few::of(label),
            label => labels.extend(label),
        }
    }
    labels
}

/// What the words so far show about the next one.
#[derive(Default)]
struct WordsSoFar<'a> {
    before: Option<(Class, Word<'a>)>,
    has_colon: bool,
    has_name: bool,
    /// Whether all of them are surely label, and whether one could be a frame.
    is_sure: bool,
    has_frame: bool,
    /// The numbers since the last other word, and the lane that would follow `Lanes 7`.
    numbers: usize,
    next_lane: Option<u32>,
    names: usize,
    /// Whether the last word is such as `a` or `so`, which no initial follows.
    ends_in_talk: bool,
    /// Whether the last word is a counted number that could be a frame after a surname.
    may_be_first_frame: bool,
}

impl<'a> WordsSoFar<'a> {
    /// What `word` would be as a label's last, if it can be. It breaks where the marks have surely begun.
    fn next(&mut self, word: &Word<'a>, text: &str, options: Options) -> ControlFlow<(), Option<Last>> {
        let (after, before) = self.before.take().unzip();
        if after == Some(Class::Frame) {
            return Break(());
        }
        // In `Ann: I got a X 7/`, the `a` is no mistyped mark.
        let is_talk = self.names > 0 && is_english(word.text);
        let class = if is_talk {
            Class::Name
        } else {
            class_after(before.as_ref().map(|before| before.text), word.text)
        };
        let is_counted = class == Class::Number
            && (before.as_ref().is_some_and(|before| is_counting(before.text, options.has_names))
                || self.next_lane.is_some_and(|lane| word.text.parse() == Ok(lane)));
        let is_initial = word.text.len() == 1
            && after == Some(Class::Name)
            && before.as_ref().is_some_and(|before| &text[before.span.end..word.span.start] == " ");
        let is_capital = !word.text.starts_with(char::is_lowercase);
        let last = match class {
            Class::Dash if after == Some(Class::Dash) => return Break(()),
            Class::Name | Class::Tag
                if (after.is_some() || word.text == "#") && is_signed_tail(&text[word.span.start..]) =>
            {
                return Break(());
            }
            _ if is_talk => Some(Last::Frame),
            Class::Frame if is_initial && word.text == "X" && !self.has_colon && !self.ends_in_talk => {
                Some(Last::Strike)
            }
            Class::Frame | Class::Typo => return Break(()),
            Class::Number if self.numbers == 2 => return Break(()),
            Class::Name if !self.has_colon && !self.has_frame && (self.is_sure || is_capital) => {
                Some(Last::Sure)
            }
            Class::Tag if self.is_sure && word.text != "+" => Some(Last::Sure),
            Class::Date if self.is_sure && !self.has_name => Some(Last::Sure),
            Class::Number if is_counted => Some(if self.is_sure { Last::Sure } else { Last::Frame }),
            Class::Name | Class::Date => Some(Last::Frame),
            _ if self.has_colon => None,
            Class::Number if !self.has_name || after == Some(Class::Dash) => None,
            Class::Number | Class::Doubtful if self.numbers > 0 => None,
            Class::Dash if self.numbers > 0 => self.has_name.then_some(Last::Ball),
            Class::Dash if after.is_some() => Some(Last::Dash),
            // Where every game has a name first, so has this one.
            Class::Doubtful if options.has_names && after.is_none() && word.text.len() == 1 => {
                Some(Last::Initial)
            }
            Class::Doubtful if is_initial => Some(Last::Initial),
            _ if word.text.len() == 1 || word.text == "10" => Some(Last::Ball),
            _ => Some(Last::Frame),
        };
        self.may_be_first_frame = is_counted
            && self.names > 1
            && word.text.len() == 2
            && before.as_ref().is_some_and(|before| before.text.starts_with(char::is_uppercase));
        self.ends_in_talk = is_talk;
        self.names += usize::from(class == Class::Name);
        self.is_sure = last == Some(Last::Sure);
        self.has_frame |= !self.is_sure && word.text.len() == 2;
        self.has_name |= matches!(class, Class::Name | Class::Doubtful);
        self.numbers = match class {
            Class::Number | Class::Dash if !is_counted => self.numbers + usize::from(class == Class::Number),
            _ => 0,
        };
        let is_first_lane =
            is_counted && before.is_some_and(|before| before.text.eq_ignore_ascii_case("lanes"));
        self.next_lane =
            is_first_lane.then(|| word.text.parse::<u16>().ok()).flatten().map(|lane| u32::from(lane) + 1);
        self.before = Some((class, word.clone()));
        Continue(last)
    }
}

/// Whether `rest` is a note, or a total with its sign.
fn is_signed_tail(rest: &str) -> bool {
    rest.strip_prefix('#')
        .map_or_else(|| is_signed_total(rest), |note| !note.starts_with(|c: char| c.is_ascii_digit()))
}

/// The class of a word in a label, where `Lanes 7-8` and `3/14` are no frames.
fn class_after(before: Option<&str>, word: &str) -> Class {
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_pair = || {
        word.len() > 2
            && word.split_once(['-', '/', '&', '–']).is_some_and(|(a, b)| is_number(a) && is_number(b))
    };
    match super::word::classify(word) {
        class @ (Class::Frame | Class::Typo) if !is_pair() => class,
        Class::Frame | Class::Typo if before.is_some_and(|before| is_counting(before, false)) => {
            Class::Number
        }
        Class::Frame | Class::Typo if is_short_date(word) => Class::Doubtful,
        class => class,
    }
}

/// The byte after the last colon that can end a label. One that follows frames is a typo, or part of a tail.
fn after_colon(text: &str, line: Range<usize>) -> Option<usize> {
    const COLONS: [char; 2] = [':', '：'];
    let all = &text[line.clone()];
    let last_colon = line.start + all.rfind(':').max(if all.is_ascii() { None } else { all.rfind('：') })?;
    let (mut found, mut before, mut run, mut frames) = (None, None, 0, 0);
    for word in words(text, line.clone()).take_while(|word| word.span.start <= last_colon) {
        let colon = word.text.match_indices(COLONS).next().filter(|_| !is_date(word.text));
        let head = colon.map_or(word.text, |(at, _)| &word.text[..at]);
        let class = class_after(before.replace(head), head);
        // A note may follow marks that make no frame, such as `7 __`, but not the word of `Team # 3`.
        let is_note = || {
            let since = &text[found.unwrap_or(line.start)..word.span.start];
            word.span.start > line.start
                && !since.contains(|c: char| c.is_alphabetic() && mark_of(c).is_none())
        };
        if (run > 0 || (word.text == "#" && is_note()))
            && matches!(class, Class::Name | Class::Tag)
            && is_signed_tail(&text[word.span.start..line.end])
        {
            break;
        }
        match class {
            // `X` may be part of a name, but `7/` and `9-` may not.
            Class::Frame => {
                (run, frames) = (
                    run + 1,
                    frames
                        + usize::from(
                            head.chars().count() <= 3 && head.contains(|c: char| !c.is_alphanumeric()),
                        ),
                )
            }
            Class::Number => run += 1,
            Class::Dash => {}
            _ => (run, frames) = (0, 0),
        }
        let ends_in_frame = colon.is_some() && (frames > 0 || (found.is_some() && class == Class::Frame));
        if run > 2 || (run > 1 && frames > 0) || ends_in_frame {
            break;
        } else if let Some((at, colon)) = colon {
            (found, run) = (Some(word.span.start + at + colon.len()), 0);
        }
    }
    found
}

/// Whether a colon or a dash ends the label.
pub(crate) fn is_punctuated(label: &str) -> bool {
    label.ends_with(|c| matches!(fold(c), ':' | '-'))
}

/// Adds a label's bowler to `bowler`, and its date and game number to `facts` where those are missing. If it names no
/// bowler, as `Game 2:` does not, it adds the label itself and returns false.
pub(crate) fn split(label: &str, bowler: &mut String, facts: &mut Facts) -> bool {
    if !label.bytes().any(|byte| byte.is_ascii_digit()) {
        bowler.push_str(name(label));
        return true;
    }
    let (date, game) = (find_date(label), game_number(label));
    for (fact, span) in [(&mut facts.date, date.clone()), (&mut facts.game, game.clone())] {
        if let Some((span, _)) = span.filter(|_| fact.is_empty()) {
            fact.push_str(&label[span]);
        }
    }
    let others = [date.map(|(_, all)| all), game.map(|(_, all)| all), find_time(label)];
    let mut others: Few<_, 3> = others.into_iter().flatten().map(|span| (span.start, span.end)).collect();
    others.sort_unstable();
    // What stands before, between and after them is the bowler.
    let starts = [0].into_iter().chain(others.iter().map(|&(_, end)| end));
    let ends = others.iter().map(|&(start, _)| start).chain([label.len()]);
    for (start, end) in starts.zip(ends).filter(|(start, end)| start < end) {
        let part = label[start..end]
            .trim_start_matches(|c| start > 0 && (is_separator(c) || ")]:-".contains(fold(c))));
        let part = name(
            part.trim_end_matches(|c| end < label.len() && (is_separator(c) || "([:-".contains(fold(c)))),
        );
        bowler.extend((!bowler.is_empty() && !part.is_empty()).then_some(' '));
        bowler.push_str(part);
    }
    let has_bowler = !bowler.is_empty() || others.is_empty();
    if !has_bowler {
        bowler.push_str(name(label));
    }
    has_bowler
}

/// The number of `Game 2`, `Gm #2` or `G2`, and the same with its word.
fn game_number(label: &str) -> Option<(Range<usize>, Range<usize>)> {
    label.match_indices(['G', 'g']).filter(|&(at, _)| !label[..at].ends_with(char::is_alphanumeric)).find_map(
        |(at, _)| {
            let worded = (any_case(&["game", "gm"]), opt(one_of(".")), opt(one_of(" ")), opt(one_of("#")));
            let (number, ()) = alt((value((), worded), any_case(&["g"]))).parse(&label[at..]).ok()?;
            let (rest, _) = (digits(1, 3), not(satisfy(char::is_alphanumeric))).parse(number).ok()?;
            Some((label.len() - number.len()..label.len() - rest.len(), at..label.len() - rest.len()))
        },
    )
}

/// The name in a label: without its punctuation, its bullet, or a date before it.
pub(crate) fn name(label: &str) -> &str {
    let label = label.trim_end_matches(is_separator);
    let label = label.strip_suffix(|c| fold(c) == ':').unwrap_or(label);
    if label.starts_with(char::is_alphabetic) && label.ends_with(char::is_alphanumeric) {
        return label;
    }
    let is_name = |word: &Word<'_>| match word.class() {
        Class::Dash | Class::Date => false,
        // `#12` may be all that tells two bowlers apart.
        Class::Tag if word.text.starts_with('#') && word.text.ends_with(char::is_numeric) => true,
        Class::Tag => !word.text.chars().all(|c| c.is_ascii_punctuation() || c.is_ascii_digit() || c == '•'),
        _ => true,
    };
    let parts = || words(label, 0..label.len());
    let Some(first) = parts().find(is_name).or_else(|| parts().find(|word| word.class() == Class::Date))
    else {
        return "";
    };
    let end = parts()
        .filter(|word| word.class() != Class::Dash)
        .last()
        .map_or(first.span.end, |last| last.span.end);
    // A quote or bracket that opens inside the name closes inside it too.
    let is_open = label[first.span.start..end].matches(['"', '“', '”', '[', ']']).count() % 2 == 1;
    let closing = label[end..].chars().next().filter(|&c| is_open && is_wrapper(c)).map_or(0, char::len_utf8);
    label[first.span.start..end + closing].trim_matches('*')
}
