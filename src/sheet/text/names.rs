//! The one test of whether words are a name, and the ways in which a line can hold one.

use crate::notation::date::{find_date, find_time, is_vague_date};
use crate::notation::lexer::{fold, is_divider, is_separator};
use crate::notation::styles::is_marks;
use crate::notation::word::{Class, Word, is_counting, words};
use crate::sheet::found::{Name, NameSource};
use crate::sheet::keywords::{Likelihood, Term, is_all_terms, terms};

/// How like a name `text` is. Whether it is one depends on where this sheet keeps its names.
pub(crate) fn likelihood(text: &str) -> Likelihood {
    let all: Vec<Word<'_>> = words(text, 0..text.len()).take(6).collect();
    let (Some(first), Some(last)) = (all.first(), all.last()) else { return Likelihood::No };
    let is_numbered = all.len() == 2 && last.class() == Class::Number && last.text.len() < 4;
    let is_player = is_numbered && Term::of(first.text) == Some(Term::Name);
    let is_heading = text.contains(|c: char| c.is_ascii_digit())
        && (is_all_terms(text) || is_counting(first.text, false) || is_vague_date(text));
    let is_handle = all.len() == 1 && text.starts_with(['+', '@']) && text.len() > 2;
    let is_figure = |word: &Word<'_>| match word.class() {
        Class::Frame => {
            word.text.contains(|c: char| !c.is_alphabetic())
                || (word.text.contains('X')
                    && (word.text.len() > 1 || all.len() != 2 || first.class() != Class::Name))
        }
        class => class == Class::Date || (class == Class::Number && word.text.len() > 2),
    };
    if all.len() > 5
        || (all.iter().any(is_figure) && !is_handle)
        || text.starts_with("# ")
        || text.contains([':', '!', '?', '='])
        || (is_heading && !is_player)
    {
        return Likelihood::No;
    } else if !text.contains(char::is_alphabetic) {
        return if is_handle { Likelihood::Maybe } else { Likelihood::No };
    }
    let is_part = |(place, word): (usize, &Word<'_>)| match word.class() {
        Class::Name => true,
        _ if is_initial(word.text) => all.iter().any(|word| word.class() == Class::Name),
        class => place > 0 && class == Class::Doubtful && !is_marks(word.text),
    };
    let is_capital =
        |word: &Word<'_>| word.text.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase());
    let is_spelt = text.chars().all(|c| c.is_alphanumeric() || " .'’-,".contains(c) || !c.is_ascii());
    match terms(text).next() {
        _ if is_player => Likelihood::Sure,
        None if is_capital(first) && is_capital(last) && is_spelt && all.iter().enumerate().all(is_part) => {
            Likelihood::Sure
        }
        _ if all.len() > 3 => Likelihood::No,
        None => Likelihood::Maybe,
        Some(_) => Likelihood::Slight,
    }
}

fn is_initial(word: &str) -> bool {
    let letter = word.strip_suffix('.').unwrap_or(word);
    letter.len() == 1 && letter.starts_with(char::is_uppercase)
}

/// A line as a name, without what may stand around one: `## Ann`, `2. Ann`, `Bowler: Ann`, `Ann (avg 150)`,
/// `Ann - lane 7`, or the time of a message.
pub(crate) fn name_on(line: &str) -> Name {
    let name = |text: &str, source| {
        let likelihood = match (likelihood(text), source) {
            (Likelihood::No, _) | (_, NameSource::Stray) => likelihood(text),
            _ => Likelihood::Sure,
        };
        Name { text: text.to_owned(), likelihood, source }
    };
    let line = line.trim_matches(is_separator);
    if let Some(declared) = declared_name(line) {
        return declared;
    } else if let Some((sender, is_set_off)) = before_time(line) {
        let sender = name(sender, if is_set_off { NameSource::Sender } else { NameSource::Stray });
        // With nothing between them, `Printed 9:41 PM` reads as well as `Ann 9:41 PM`.
        return Name {
            likelihood: if is_set_off { sender.likelihood } else { sender.likelihood.min(Likelihood::Maybe) },
            ..sender
        };
    }
    let text = without_note(without_marker(line).trim_matches('*')).trim_end_matches(':').trim_matches('*');
    // `#12 Bo` may be all that tells two bowlers apart.
    match text.strip_prefix('#').filter(|_| is_numbered(text)) {
        Some(rest) => Name {
            text: text.to_owned(),
            ..name(rest.trim_start_matches(|c: char| !c.is_alphabetic()), NameSource::Stray)
        },
        None => name(text, NameSource::Stray),
    }
}

/// The name after `Bowler:`, on the same line or in the next cell.
pub(crate) fn declared_name(line: &str) -> Option<Name> {
    let (_, rest) =
        line.split_once(':').filter(|(key, _)| key.len() > 3 && Term::of(key) == Some(Term::Name))?;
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

/// The line without a bullet, the number of a list, or the `##` of a heading.
fn without_marker(line: &str) -> &str {
    let is_marker = |marker: &str| {
        let digits = marker.strip_suffix(['.', ')']).filter(|digits| digits.parse::<u16>().is_ok());
        digits.is_some()
            || marker.starts_with("##")
            || (marker.chars().count() == 1 && marker.starts_with(|c| "-*•>·".contains(fold(c))))
    };
    line.split_once(' ').filter(|(marker, _)| is_marker(marker)).map_or(line, |(_, rest)| rest.trim_start())
}

/// A name without a note after it that has a figure or a known word in it.
fn without_note(text: &str) -> &str {
    let bracketed = text.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    let dashed = || [" - ", " – ", " — "].into_iter().find_map(|dash| text.split_once(dash));
    let is_note = |note: &str| {
        note.contains(|c: char| c.is_ascii_digit())
            || terms(note).any(|term| matches!(term, Term::Aside | Term::Handicap))
    };
    bracketed.or_else(dashed).filter(|(_, note)| is_note(note)).map_or(text, |(name, _)| name)
}

/// The words before the date and time that end a line, and whether a dash or a comma sets them off.
fn before_time(line: &str) -> Option<(&str, bool)> {
    let time = find_time(line).filter(|time| !line[time.end..].contains(char::is_alphanumeric))?;
    let before = &line[..find_date(line).map_or(time.start, |(_, date)| date.start.min(time.start))];
    let is_sign = |c| matches!(fold(c), '-' | ',' | '[');
    Some(
        match before.rfind(is_sign).filter(|&at| before[..at].ends_with(' ') || before[at..].starts_with(','))
        {
            Some(at) => (before[..at].trim_end_matches(|c| c == ' ' || is_sign(c)), true),
            None => (before.trim_end(), false),
        },
    )
}

/// Whether text that begins with `#` is a number, as `# 1` and `#12 Bo` are, and not a comment.
pub(crate) fn is_numbered(text: &str) -> bool {
    let digits = text[1.min(text.len())..].trim_start_matches(' ');
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_named = || {
        words(rest, 0..rest.len())
            .next()
            .is_some_and(|word| matches!(word.class(), Class::Name | Class::Doubtful))
    };
    digits.is_empty()
        || (rest.len() < digits.len()
            && (rest.is_empty()
                || rest.starts_with(':')
                || (!text.starts_with("# ") && rest.starts_with(is_separator) && is_named())))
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
    fn no_word_vetoes_a_name() {
        let cases = [
            (Likelihood::Sure, &["Ann", "Lee, Ann", "J. van Dam", "Player 2", "王伟"][..]),
            (Likelihood::Maybe, &["bob", "mike_92", "G", "+15551234567", "Bob 2", "rain delay"]),
            (Likelihood::Slight, &["Al Good", "Joe Friday", "Monday pairs"]),
            (Likelihood::No, &["Week 3", "Lane 12", "Page 1 of 2", "nice!", "1/2", "see you all at the bar"]),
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
