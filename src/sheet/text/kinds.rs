//! Recognises the words that say a game is no-tap, or a team's Baker game.

use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while};
use nom::combinator::{eof, map_opt, opt, value};
use nom::sequence::{delimited, terminated};

use super::names::is_talk;
use crate::notation::bits;
use crate::notation::characters::fold;
use crate::notation::lexer::{Parsed, digits, word_end};
use crate::notation::starts::word_starts;
use crate::sheet::absence::is_yes;
use crate::sheet::keywords::{
    BAKER_NOUNS, DENIALS, GAMES, KIND_HEADERS, OTHER_TIMES, STANDARD, Term, alphabetic_words,
};
use crate::{GameKind, NoTap};

/// A longer line is prose, and heads nothing.
const LONGEST_HEADING: usize = 80;

/// A quick test for `ap` or `ak`, as in `tap` and `Baker`. Few rows have either, so most need no closer look.
#[inline(always)]
pub(crate) fn may_mention_kind(text: &str) -> bool {
    let is_letter = |byte: u8, lower: u8| byte | 0x20 == lower;
    bits::has_pair(text.as_bytes(), |a, b| is_letter(a, b'a') & (is_letter(b, b'p') | is_letter(b, b'k')))
}

/// `no_tap = pins, [ "no" ], "tap" | "no", "tap"`
fn no_tap(input: &str) -> Parsed<'_, ()> {
    let no = || (tag_no_case("no"), link);
    let opening = alt((value((), (count, link, opt((pin, link)), opt(no()))), value((), no())));
    value((), (opening, tag_no_case("tap"))).parse(input)
}

/// The fewest pins that make a strike.
fn count(input: &str) -> Parsed<'_, NoTap> {
    let in_words =
        alt((value(7, tag_no_case("seven")), value(8, tag_no_case("eight")), value(9, tag_no_case("nine"))));
    map_opt(alt((digits(1, 1), in_words)), |pins| NoTap::new(pins as u8)).parse(input)
}

fn pin(input: &str) -> Parsed<'_, &str> {
    alt((tag_no_case("pins"), tag_no_case("pin"))).parse(input)
}

fn link(input: &str) -> Parsed<'_, &str> {
    take_while(|c| matches!(fold(c), ' ' | '-' | '_')).parse(input)
}

/// The bytes of `no-tap`, `NoTap`, `9-pin no tap` or `9 tap`.
pub(crate) fn find_no_tap(text: &str) -> Option<Range<usize>> {
    if !may_mention_kind(text) {
        return None;
    }
    let mut starts = text.char_indices().map(|(at, _)| at).filter(|&at| is_word_edge(text, at));
    starts.find_map(|start| {
        let end = text.len() - no_tap(&text[start..]).ok()?.0.len();
        let before = text[..start].trim_end_matches([' ', '-']).rsplit(|c: char| !c.is_alphabetic()).next();
        (is_word_edge(text, end) && !before.is_some_and(|word| DENIALS.has(word))).then_some(start..end)
    })
}

/// Whether a word or a number can begin or end at this byte. A capital begins one within a key, as in `isNoTap`.
fn is_word_edge(text: &str, at: usize) -> bool {
    match (text[..at].chars().next_back(), text[at..].chars().next()) {
        (Some(before), Some(after)) if before.is_numeric() => !after.is_numeric(),
        (Some(before), Some(after)) if before.is_lowercase() => !after.is_lowercase(),
        (Some(before), Some(after)) if before.is_alphabetic() => !after.is_alphabetic(),
        _ => true,
    }
}

/// The rule that a line states: `9 Pin No Tap`, `9 tap`, `No-tap (8 pins)` or `No-tap 8`.
pub(crate) fn stated_no_tap(text: &str) -> Option<NoTap> {
    let span = find_no_tap(text)?;
    let with_pin = |start: usize| terminated(count, (link, pin, word_end)).parse(&text[start..]).ok();
    let (_, rule) = word_starts(text)
        .find_map(with_pin)
        .or_else(|| delimited(link, count, eof).parse(&text[span.end..]).ok())
        // The number of `Week 9 no-tap` is the week's.
        .or_else(|| {
            count(&text[span.start..]).ok().filter(|_| !text[..span.start].contains(char::is_alphabetic))
        })?;
    Some(rule)
}

/// `text` without the words of no-tap, and without the brackets or the dash that set them off.
pub(crate) fn without_no_tap(text: &str) -> String {
    let Some(span) = find_no_tap(text) else { return text.to_owned() };
    let before = text[..span.start].trim_end_matches([' ', '(', '[', '-', '–', ',']);
    format!("{before} {}", text[span.end..].trim_start_matches([' ', ')', ']', '-', '–'])).trim().to_owned()
}

/// The words that are neither marks nor keywords.
fn other_words(text: &str) -> impl Iterator<Item = &str> {
    let is_marks = |word: &str| word.bytes().all(|byte| b"XxFG".contains(&byte));
    alphabetic_words(text).filter(move |word| word.len() > 1 && Term::of(word).is_none() && !is_marks(word))
}

/// Whether text that mentions no-tap says nothing else.
pub(crate) fn is_only_no_tap(text: &str) -> bool {
    other_words(&without_no_tap(text)).next().is_none()
}

/// Whether a line may say what the games below are. A question does not, nor does news of another day.
pub(crate) fn may_head_games(text: &str) -> bool {
    text.len() < LONGEST_HEADING && !text.contains(['?', '!']) && !OTHER_TIMES.are_in(text)
}

/// Whether a line that mentions no-tap is a heading: `Halloween No-Tap Classic`, or `9-pin no tap fundraiser`.
pub(crate) fn is_no_tap_heading(text: &str) -> bool {
    let is_title = stated_no_tap(text).is_some() && !is_talk(text);
    let is_capitalised = other_words(&without_no_tap(text)).all(|word| word.starts_with(char::is_uppercase));
    may_head_games(text) && !says_standard(text) && (is_title || is_capitalised)
}

/// Whether a heading is of the usual kind of game, as `Regular` and `Individual games` are.
pub(crate) fn says_standard(text: &str) -> bool {
    STANDARD.are_in(text)
}

/// The word `Baker` in a text, and what stands around it.
struct BakerWord<'a> {
    /// Whether no other name runs up to it, as one does in `Ann Baker`.
    stands_alone: bool,
    after: &'a str,
}

impl<'a> BakerWord<'a> {
    fn find(text: &'a str) -> Option<Self> {
        if !may_mention_kind(text) || text.len() >= LONGEST_HEADING {
            return None;
        }
        word_starts(text).find_map(|start| {
            let (before, word) = text.split_at(start);
            let (after, _) = (tag_no_case::<_, _, ()>("baker"), opt(tag_no_case("s"))).parse(word).ok()?;
            let is_set_off = before.trim_end().ends_with([',', '-', '–', ':', '(']);
            let stands_alone = is_set_off || other_words(before).next().is_none();
            (!after.starts_with(char::is_alphabetic)).then_some(Self { stands_alone, after })
        })
    }

    /// What follows it, without punctuation.
    fn rest(&self) -> &str {
        self.after.trim_matches(|c: char| " :#),;\t".contains(c))
    }

    fn is_numbered(&self) -> bool {
        matches!(self.rest().as_bytes(), [b'1'..=b'9'] | [b'1'..=b'9', b' ' | b':', ..])
    }
}

/// Whether some words clearly mean Baker games, as `Baker 2`, `Owls (baker)` and `Baker format` do, rather than a
/// person or a place.
fn says_baker(text: &str) -> bool {
    let Some(baker) = BakerWord::find(text) else { return false };
    match baker.rest().split(' ').next().unwrap_or_default() {
        "" => text.contains("(baker)"),
        word if BAKER_NOUNS.has(word) => true,
        word if GAMES.has(word) || matches!(word, "set" | "match") => baker.stands_alone,
        _ => baker.stands_alone && baker.is_numbered(),
    }
}

/// Whether some words head a Baker game, as `Baker`, `Baker 2` and `Owls, Baker game 1` do, and `Ann Baker` does not.
pub(crate) fn is_baker_heading(text: &str) -> bool {
    let Some(baker) = BakerWord::find(text) else { return false };
    let is_worded = alphabetic_words(baker.after).any(|word| word.len() > 2 && Term::of(word).is_some());
    is_worded || (baker.stands_alone && matches!(baker.rest().as_bytes(), [] | [b'1'..=b'9']))
}

/// The kind of game that a name, a header or a heading mentions.
pub(crate) fn kind_mentioned_in(text: &str) -> Option<GameKind> {
    match find_no_tap(text) {
        Some(_) => Some(GameKind::NoTap),
        None => says_baker(text).then_some(GameKind::Baker),
    }
}

/// Whether a header or a key asks yes or no, as `No-tap?` and `is_baker` do, and of which kind.
pub(crate) fn kind_asked_by(header: &str) -> Option<GameKind> {
    match find_no_tap(header) {
        Some(_) => Some(GameKind::NoTap),
        None => ["baker", "isbaker", "bakergame"]
            .iter()
            .any(|word| letters(header).eq(word.bytes()))
            .then_some(GameKind::Baker),
    }
}

/// Whether a header asks what sort of game it was.
pub(crate) fn is_of_kinds(header: &str) -> bool {
    KIND_HEADERS.iter().any(|word| letters(header).rev().take(word.len()).eq(word.bytes().rev()))
}

fn letters(text: &str) -> impl DoubleEndedIterator<Item = u8> {
    text.bytes().filter(u8::is_ascii_alphabetic).map(|byte| byte.to_ascii_lowercase())
}

/// How a cell can give the kind of its row's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KindCell {
    /// Whether they are of this kind.
    YesOrNo(GameKind),
    /// Which kind they are.
    Kind,
    Remark,
    Other,
}

impl KindCell {
    /// The cells under this header, or the value of this key.
    pub(crate) fn under(header: &str) -> Self {
        match kind_asked_by(header) {
            Some(kind) => Self::YesOrNo(kind),
            None if is_of_kinds(header) => Self::Kind,
            None if Term::of(header) == Some(Term::Remark) => Self::Remark,
            None => Self::Other,
        }
    }

    /// The kind that a cell gives, or `None` if it is a remark that leaves that open.
    pub(crate) fn kind_in(self, cell: &str) -> Option<GameKind> {
        Some(match (self, kind_mentioned_in(cell)) {
            (Self::YesOrNo(kind), _) if is_yes(cell) || matches!(cell, "7" | "8" | "9") => kind,
            (Self::Remark, Some(GameKind::NoTap)) if !is_only_no_tap(cell) => return None,
            (Self::Remark, Some(GameKind::Baker)) => GameKind::Standard,
            (_, Some(kind)) => kind,
            (Self::Kind, _) => named_in_column_of_kinds(cell),
            _ => GameKind::Standard,
        })
    }
}

/// Reads a cell in a column of kinds, where `Baker` is not a person, and `NT` and `9-pin` mean no-tap.
fn named_in_column_of_kinds(cell: &str) -> GameKind {
    match &*letters(cell).map(char::from).collect::<String>() {
        "nt" => GameKind::NoTap,
        "pin" if count(cell).is_ok() => GameKind::NoTap,
        letters if letters.contains("baker") => GameKind::Baker,
        _ => GameKind::Standard,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_tap_is_recognised_in_any_spelling_but_not_within_a_name() {
        for text in ["Ann No-tap", "Ann (9-pin no tap)", "Ann - NOTAP", "Ann, 9 tap"] {
            assert_eq!(without_no_tap(text), "Ann");
        }
        for text in ["Juno Tapia", "no tape", "beer on tap", "BRUNO TAP", "not no-tap"] {
            assert_eq!(find_no_tap(text), None, "{text}");
        }
    }

    #[test]
    fn a_heading_may_state_the_rule() {
        for text in ["8 Pin No Tap Tournament", "Eight-pin no-tap", "No-tap (8 pins)", "No Tap 8", "8 tap"] {
            assert_eq!(stated_no_tap(text), NoTap::new(8), "{text}");
        }
        for text in ["No-tap night", "Week 8 no-tap", "No-tap 8/15", "8 pins short"] {
            assert_eq!(stated_no_tap(text), None, "{text}");
        }
    }

    #[test]
    fn a_bowler_called_baker_is_no_heading() {
        assert!(["Baker", "Baker 2", "Owls, Baker", "Owls Baker game 1"].into_iter().all(is_baker_heading));
        assert!(!["Ann Baker", "Baker 81", "Baker X", "Bakery league"].into_iter().any(is_baker_heading));
        assert!(
            ["Baker 2", "Owls (baker)", "Owls v Hawks - Baker format", "Baker game 1"]
                .into_iter()
                .all(says_baker)
        );
        assert!(
            !["Baker", "Ann Baker game 1", "Ann (Baker)", "Baker Lanes", "Baker League"]
                .into_iter()
                .any(says_baker)
        );
    }
}
