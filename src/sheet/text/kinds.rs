//! The words by which a sheet says that a game is no-tap, or a team's Baker game.

use std::ops::Range;

use crate::GameKind;
use crate::sheet::absence::is_yes;
use crate::sheet::keywords::Term;

/// Whether a row has the middle of `tap` or of `Baker`. Nearly none has.
#[inline]
pub(crate) fn may_speak(text: &str) -> bool {
    let is_next =
        |at: usize| text.as_bytes().get(at + 1).is_some_and(|next| matches!(next | 0x20, b'p' | b'k'));
    memchr::memchr2_iter(b'a', b'A', text.as_bytes()).any(is_next)
}

/// The bytes of `no-tap`, `NoTap`, `9-pin no tap` or `9 tap`.
pub(crate) fn find_no_tap(text: &str) -> Option<Range<usize>> {
    let lower = may_speak(text).then(|| text.to_ascii_lowercase())?;
    let back = |end: usize, words: &[&str]| {
        let before = lower[..end].trim_end_matches([' ', '-', '_', '‑', '–']);
        words.iter().find_map(|word| before.strip_suffix(word)).map(str::len)
    };
    lower.match_indices("tap").find_map(|(at, tap)| {
        let no = back(at, &["no"]);
        let pin = back(no.unwrap_or(at), &["pin"]).or(no).unwrap_or(at);
        let count = back(pin, &["7", "8", "9", "nine"]).filter(|&at| !text[..at].ends_with(char::is_numeric));
        let span = count.or(no)?..at + tap.len();
        // A capital may begin a word within a key, as in `isNoTap`.
        let is_edge = |at: usize| {
            let (before, after) = text.split_at(at);
            !before.ends_with(char::is_alphabetic)
                || !after.starts_with(char::is_alphabetic)
                || (before.ends_with(char::is_lowercase) && after.starts_with(char::is_uppercase))
        };
        let is_denied = ["no", "non", "not"].contains(&last_word(&lower[..span.start]));
        (is_edge(span.start) && is_edge(span.end) && !is_denied).then_some(span)
    })
}

fn last_word(text: &str) -> &str {
    text.trim_end_matches([' ', '-']).rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
}

/// Whether some words surely speak of Baker games, as `Baker 2`, `Owls (baker)` and `Baker format` do, and not of a
/// person or a place.
fn says_baker(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    let Some((before, after)) =
        lower.split_once("baker").filter(|_| is_baker_heading(text) || lower.contains("baker "))
    else {
        return false;
    };
    let is_alone =
        other_words(before).next().is_none() || before.trim_end().ends_with([',', '-', '–', ':', '(']);
    match after.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or_default() {
        "games" | "format" | "style" | "sets" | "matches" => after.starts_with(' '),
        "game" | "set" | "match" => is_alone,
        "" => before.ends_with('(') && after.starts_with(')') && text.contains("baker"),
        number => is_alone && matches!(number.as_bytes(), [b'1'..=b'9']),
    }
}

/// The kind that a name, a header or a heading speaks of.
pub(crate) fn spoken_of(text: &str) -> Option<GameKind> {
    let baker = || (may_speak(text) && says_baker(text)).then_some(GameKind::Baker);
    find_no_tap(text).map(|_| GameKind::NoTap).or_else(baker)
}

/// Whether a heading is of the usual kind of game, as `Regular` and `Individual games` are.
pub(crate) fn says_standard(text: &str) -> bool {
    let is_one = |word: &str| {
        ["regular", "standard", "individual", "traditional", "normal", "singles"]
            .iter()
            .any(|own| own.eq_ignore_ascii_case(word))
    };
    text.split(|c: char| !c.is_alphabetic()).take(16).any(is_one)
}

/// `text` without the words of no-tap, and without the brackets or the dash that set them off.
pub(crate) fn without_no_tap(text: &str) -> String {
    let Some(span) = find_no_tap(text) else { return text.to_owned() };
    let before = text[..span.start].trim_end_matches([' ', '(', '[', '-', '–', ',']);
    format!("{before} {}", text[span.end..].trim_start_matches([' ', ')', ']', '-', '–'])).trim().to_owned()
}

/// The words that are neither marks nor known ones.
fn other_words(text: &str) -> impl Iterator<Item = &str> {
    let is_other = |word: &&str| {
        word.len() > 1 && Term::of(word).is_none() && !word.bytes().all(|byte| b"XxFG".contains(&byte))
    };
    text.split(|c: char| !c.is_alphabetic()).filter(is_other)
}

/// Whether text that speaks of no-tap says nothing else, as `no-tap next week` does.
pub(crate) fn is_only_no_tap(text: &str) -> bool {
    other_words(&without_no_tap(text)).next().is_none()
}

/// Whether a line that speaks of no-tap is a heading, such as `Halloween No-Tap Classic`.
pub(crate) fn is_no_tap_heading(text: &str) -> bool {
    let rest = without_no_tap(text);
    !rest.contains(['?', '!'])
        && !says_standard(text)
        && other_words(&rest).take(16).all(|word| word.starts_with(char::is_uppercase))
}

/// Whether some words head a Baker game, as `Baker`, `Baker 2` and `Owls, Baker game 1` do, and `Ann Baker` does not.
pub(crate) fn is_baker_heading(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    let Some((before, after)) = lower.split_once("baker").filter(|_| text.len() < 80) else { return false };
    let after = after.strip_prefix('s').unwrap_or(after);
    let is_worded =
        after.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2 && Term::of(word).is_some());
    let is_alone =
        other_words(before).next().is_none() || before.trim_end().ends_with([',', '-', '–', ':', '(']);
    let is_bare =
        matches!(after.trim_matches(|c: char| " :#),;\t".contains(c)).as_bytes(), [] | [b'1'..=b'9']);
    !before.ends_with(char::is_alphabetic)
        && !after.starts_with(char::is_alphabetic)
        && (is_worded || (is_alone && is_bare))
}

/// Whether a header or a key asks yes or no, as `No-tap?` and `is_baker` do, and of which kind.
pub(crate) fn asked_by(header: &str) -> Option<GameKind> {
    let is_baker = || ["baker", "isbaker", "bakergame"].contains(&letters(header).as_str());
    find_no_tap(header)
        .map(|_| GameKind::NoTap)
        .or_else(|| (may_speak(header) && is_baker()).then_some(GameKind::Baker))
}

/// Whether a header asks what sort of game it was.
pub(crate) fn is_of_kinds(header: &str) -> bool {
    ["type", "kind", "format", "mode", "style", "event"].iter().any(|word| letters(header).ends_with(word))
}

/// `NT`, `9NT` or `9-pin`.
fn is_short_for_no_tap(cell: &str) -> bool {
    letters(cell) == "nt" || (letters(cell) == "pin" && cell.starts_with(['7', '8', '9']))
}

fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect()
}

/// The kind that a cell gives the games of its row, or `None` if it is a remark that leaves that open.
pub(crate) fn answered(header: &str, cell: &str) -> Option<GameKind> {
    Some(match (asked_by(header), find_no_tap(cell)) {
        (Some(kind), _) if is_yes(cell) || matches!(cell, "7" | "8" | "9") => kind,
        (_, Some(_)) if Term::of(header) == Some(Term::Remark) && !is_only_no_tap(cell) => return None,
        (_, Some(_)) => GameKind::NoTap,
        _ if spoken_of(cell).is_some() && Term::of(header) != Some(Term::Remark) => GameKind::Baker,
        // Elsewhere, these are likelier to be a person or a place.
        _ if may_speak(cell) && is_of_kinds(header) && letters(cell).contains("baker") => GameKind::Baker,
        _ if cell.len() < 6 && is_short_for_no_tap(cell) && is_of_kinds(header) => GameKind::NoTap,
        _ => GameKind::Standard,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_tap_is_known_however_it_is_spelt_but_not_within_a_name() {
        for text in ["Ann No-tap", "Ann (9-pin no tap)", "Ann - NOTAP", "Ann, 9 tap"] {
            assert_eq!(without_no_tap(text), "Ann");
        }
        for text in ["Juno Tapia", "no tape", "beer on tap", "BRUNO TAP", "not no-tap"] {
            assert_eq!(find_no_tap(text), None, "{text}");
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
