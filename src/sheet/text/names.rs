//! The one test of whether words are a name, and the ways in which a line can hold one.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::satisfy;
use nom::combinator::{eof, opt, value};

use crate::notation::characters::{fold, is_divider, is_separator};
use crate::notation::date::{dates, find_date, find_time, is_vague_date, relative_day};
use crate::notation::lexer::{digits, one_of};
use crate::notation::vocabulary::is_counting;
use crate::notation::word::{Class, classify, words};
use crate::sheet::keywords::{
    GAMES, Likelihood, PARTICLES, PREPOSITIONS, TALK, Term, VENUES, VERBS, alphabetic_words, is_keyword,
    is_surname, is_week, terms,
};
use crate::sheet::row_item::{Name, NameSource};
use crate::sheet::unread::bare_score;

/// The most words in a name, as in `Maria de la Cruz Lopez Diaz`.
const MOST_WORDS: usize = 6;

/// The most words in a name that lacks its capitals. More are a sentence.
const MOST_PLAIN_WORDS: usize = 3;

/// Chinese, Japanese and Korean text has few spaces. More characters than this in one run are a sentence.
const LONGEST_UNSPACED_NAME: usize = 8;

/// A word of more letters than this, with a full stop after it, ends a sentence and is not `Jr.` or `Prof.`.
const LONGEST_ABBREVIATION: usize = 4;

/// How much `text` looks like a name. This is the only such test; the sheet's habits decide the rest.
pub(crate) fn likelihood(text: &str) -> Likelihood {
    let all: Vec<&str> = words(text, 0..text.len()).map(|word| word.text).take(MOST_WORDS + 1).collect();
    match all[..] {
        [] => Likelihood::No,
        [handle] if is_handle(handle) => Likelihood::Maybe,
        [word, number] if Term::of(word) == Some(Term::Name) && number.parse::<u8>().is_ok() => {
            Likelihood::Sure
        }
        _ if all.len() > MOST_WORDS || !is_only_words(text, &all) || is_sentence(text) => Likelihood::No,
        _ if matches!(relative_day(text), Ok(("", ()))) => Likelihood::No,
        _ if is_title(&all) => Likelihood::Slight,
        _ if is_capitalised(&all) => Likelihood::Sure,
        _ if all.len() > MOST_PLAIN_WORDS => Likelihood::No,
        _ => Likelihood::Maybe,
    }
}

/// `@ann`, or a telephone number.
fn is_handle(word: &str) -> bool {
    word.strip_prefix(['+', '@']).is_some_and(|rest| rest.len() > 1)
}

/// Whether `text` has letters, and no marks, score, date, time or numbered heading.
fn is_only_words(text: &str, all: &[&str]) -> bool {
    let is_figure = |word: &&str| match classify(word) {
        // The `X` of `Joe X` is an initial.
        Class::Frame if matches!(all, [first, "X"] if classify(first) == Class::Name) => false,
        Class::Frame => word.contains(|c: char| c == 'X' || !c.is_alphabetic()),
        Class::Number => word.len() > 2,
        class => class == Class::Date,
    };
    let has_signs = text.starts_with("# ") || text.contains([':', '=']);
    let has_numbers = || all.iter().any(is_figure) || is_numbered_heading(text);
    text.contains(char::is_alphabetic) && !has_signs && !has_numbers()
}

/// `Week 3`, `Page 1 of 2`, `Spiel 2`, `Nov 6` or `Tues 20th`.
pub(crate) fn is_numbered_heading(text: &str) -> bool {
    if !text.contains(char::is_numeric) || !text.contains(char::is_alphabetic) {
        return false;
    }
    let mut words = alphabetic_words(text);
    let counts = |word: &str| is_counting(word, false) && Term::of(word) != Some(Term::Name);
    let is_heading = [
        words.clone().next().is_some_and(counts),
        words.clone().all(|word| GAMES.has(word)),
        words.all(|word| is_keyword(word) || word == "of"),
        is_week(text),
        is_vague_date(text),
        dates(text).next().is_some(),
    ];
    is_heading.contains(&true)
}

/// Whether `text` is talk, and so never a name. What stands in brackets does not count.
pub(crate) fn is_sentence(text: &str) -> bool {
    let text = text.split(" (").next().unwrap_or(text);
    let mut words = text.split_whitespace();
    let count = words.clone().count();
    let is_plain = |word: &str| word.starts_with(char::is_lowercase) && !PARTICLES.has(word);
    match count {
        _ if ends_as_sentence(text) || words.clone().any(is_unspaced_sentence) => true,
        0 | 1 => false,
        2..=MOST_PLAIN_WORDS => {
            is_talk(text) || words.skip(1).any(|word| PREPOSITIONS.has(word) && is_plain(word))
        }
        _ => words.any(is_plain),
    }
}

/// Whether `text` has a word that only a sentence has. With a capital it may be a name, as `Will` and `My` are.
pub(crate) fn is_talk(text: &str) -> bool {
    let mut words = alphabetic_words(text).filter(|word| word.starts_with(char::is_lowercase));
    words.any(|word| TALK.has(word) || VERBS.has(word))
}

fn ends_as_sentence(text: &str) -> bool {
    let last_word = text.strip_suffix('.').and_then(|text| alphabetic_words(text).next_back());
    text.ends_with(['!', '?', '。', '！', '？', '…'])
        || last_word.is_some_and(|word| word.len() > LONGEST_ABBREVIATION)
}

fn is_unspaced_sentence(word: &str) -> bool {
    word.chars().filter(|c| ('\u{3040}'..='\u{d7a3}').contains(c)).count() > LONGEST_UNSPACED_NAME
}

/// Whether the words begin with a keyword, or end as the name of a place does. No other keyword counts.
fn is_title(all: &[&str]) -> bool {
    let begins_so = is_keyword(all[0]) && !is_surname(all[0]);
    begins_so || all.last().is_some_and(|last| VENUES.has(last))
}

/// Whether each word has a capital and then only letters, apart from particles between them.
fn is_capitalised(all: &[&str]) -> bool {
    let is_letter = |c: char| c.is_alphabetic() || ".'-".contains(c) || !c.is_ascii();
    let is_proper = |word: &str| {
        word.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase()) && word.chars().all(is_letter)
    };
    let inner = 1..all.len() - 1;
    let fits =
        |(place, word): (usize, &&str)| is_proper(word) || (inner.contains(&place) && PARTICLES.has(word));
    all.iter().enumerate().all(fits) && all.iter().any(|word| classify(word) == Class::Name)
}

/// Reads a line as a name, dropping what may surround one: `## Ann`, `2. Ann`, `Bowler: Ann`, `Ann (avg 150)`, `Ann
/// - lane 7`, or the time of a message.
pub(crate) fn name_on(line: &str) -> Name {
    let line = line.trim_matches(is_separator);
    if let Some(name) = declared_name(line).or_else(|| sender_name(line)) {
        return name;
    }
    let text = without_note(without_marker(line).trim_matches('*')).trim_end_matches(':').trim_matches('*');
    // `#12 Bo` may be all that tells two bowlers apart, so the number stays.
    let words = if is_numbered(text) { text.trim_start_matches(|c: char| !c.is_alphabetic()) } else { text };
    Name { text: text.to_owned(), likelihood: likelihood(words), source: NameSource::Stray }
}

/// The name after `Bowler:`, on the same line or in the next cell.
pub(crate) fn declared_name(line: &str) -> Option<Name> {
    let (_, rest) = line.split_once(':').filter(|(key, _)| Term::of(key) == Some(Term::Name))?;
    let is_edge = |c| is_divider(c) || c == '\t';
    let name = if rest.starts_with(is_edge) {
        rest.split(is_edge).find(|cell| !cell.trim().is_empty())?
    } else {
        rest
    };
    let text = without_note(name.trim_matches(|c| is_separator(c) || c == '"'));
    (likelihood(text) > Likelihood::No).then(|| Name {
        text: text.to_owned(),
        likelihood: Likelihood::Sure,
        source: NameSource::Declared,
    })
}

/// The words before the date and time that end a line, as some chat programs head a message: `Ann — Today at 7:40 PM`.
fn sender_name(line: &str) -> Option<Name> {
    let time = find_time(line).filter(|time| !line[time.end..].contains(char::is_alphanumeric))?;
    let before = &line[..find_date(line).map_or(time.start, |(_, date)| date.start.min(time.start))];
    let is_sign = |c| matches!(fold(c), '-' | ',' | '[');
    let sign =
        before.rfind(is_sign).filter(|&at| before[..at].ends_with(' ') || before[at..].starts_with(','));
    let text = before[..sign.unwrap_or(before.len())].trim_end_matches(|c| c == ' ' || is_sign(c));
    let (likelihood, source) = match (sign, likelihood(text)) {
        (Some(_), Likelihood::Maybe | Likelihood::Sure) => (Likelihood::Sure, NameSource::Sender),
        // With nothing between them, `Doors 7:00 PM` reads as well as `Ann 7:00 PM`.
        (_, likelihood) => (likelihood.min(Likelihood::Maybe), NameSource::Stray),
    };
    Some(Name { text: text.to_owned(), likelihood, source })
}

/// The line without a bullet, the number of a list, or the `##` of a heading.
fn without_marker(line: &str) -> &str {
    let marker = alt((
        value((), (digits(1, 4), one_of(".)"))),
        value((), (one_of("#"), take_while1(|c| c == '#'))),
        value((), one_of("-*•>·")),
    ));
    (marker, one_of(" ")).parse(line).map_or(line, |(rest, _)| rest.trim_start())
}

/// A name without a note after it that has a number or a keyword in it. After a dash, a score is no such note.
pub(crate) fn without_note(text: &str) -> &str {
    let bracketed = text.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    let dashed = || [" - ", " – ", " — "].into_iter().find_map(|dash| text.split_once(dash));
    let is_note = |note: &str| {
        note.contains(|c: char| c.is_ascii_digit())
            || terms(note).any(|term| matches!(term, Term::Aside | Term::Handicap))
    };
    let split = bracketed.or_else(|| dashed().filter(|(_, note)| bare_score(note).is_none()));
    split.filter(|(_, note)| is_note(note)).map_or(text, |(name, _)| name)
}

/// Whether text that begins with `#` is a number, as `# 1`, `#3: X` and `#12 Bo` are, and not a comment.
pub(crate) fn is_numbered(text: &str) -> bool {
    let number = || digits(1, 9);
    let numbered = alt((
        value((), eof),
        value((), (number(), alt((value((), eof), value((), satisfy(|c| c == ':' || is_separator(c))))))),
        value((), (one_of(" "), opt(number()), alt((eof, tag(":"))))),
    ));
    (one_of("#"), numbered).parse(text).is_ok()
}

/// The name that has a row of a grid to itself, if that is what `text` is.
pub(crate) fn boxed_name(text: &str) -> Option<&str> {
    let bar = text.trim_start().chars().next().filter(|&c| fold(c) == '|')?;
    let inner = text.trim().strip_prefix(bar)?.strip_suffix(bar)?;
    // In the box that `score` draws, anything is a name. Elsewhere a table of one column may hold games.
    let has_frames =
        || words(inner, 0..inner.len()).filter(|word| word.class() == Class::Frame).nth(1).is_some();
    let is_name = if bar == '│' {
        !inner.contains(bar)
    } else {
        !inner.contains(|c| fold(c) == '|') && !has_frames()
    };
    is_name.then(|| inner.trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_contain_any_keyword() {
        let cases = [
            (
                Likelihood::Sure,
                &[
                    "Ann",
                    "Lee, Ann",
                    "J. van Dam",
                    "Player 2",
                    "王伟",
                    "Al Good",
                    "Sue Marks",
                    "Mark S",
                    "G. Fox",
                    "Jo March",
                ][..],
            ),
            (Likelihood::Maybe, &["bob", "mike_92", "G", "+15551234567", "Bob 2", "rain delay"]),
            (Likelihood::Slight, &["Sunset Lanes", "Monday pairs"]),
            (
                Likelihood::No,
                &[
                    "Week 3",
                    "Lane 12",
                    "Page 1 of 2",
                    "nice!",
                    "1/2",
                    "see you all at the bar",
                    "I got",
                    "Nov 6",
                    "7:30",
                    "今日は隣町の店で投げた",
                ],
            ),
        ];
        for (wanted, texts) in cases {
            texts.iter().for_each(|text| assert_eq!(likelihood(text), wanted, "{text}"));
        }
    }

    #[test]
    fn what_stands_around_a_name_is_no_part_of_it() {
        for line in [
            "## Ann",
            "2. Ann",
            "**Ann:**",
            "Bowler: Ann",
            "Ann (avg 150)",
            "Ann - lane 7",
            "Ann — 03/14/2026 7:40 PM",
        ] {
            let name = name_on(line);
            assert_eq!((name.text.as_str(), name.likelihood), ("Ann", Likelihood::Sure), "{line}");
        }
    }
}
