//! Decides whether two names are the same bowler. Every command compares names through [`NameKey`].

use unicode_normalization::UnicodeNormalization;

/// The notes that may close a name, in brackets or after a dash. They say how a game was bowled, not by whom.
const NOTES: [&str; 5] = ["sub", "pre-bowl", "pre bowl", "prebowl", "pb"];

/// In round brackets these may have more words after them, as in `(sub for Jen)`.
const WORDS_FOR_SUBSTITUTE: [&str; 3] = ["sub", "substitute", "subbing"];

const DASHES: [char; 5] = ['-', '‐', '–', '—', '−'];

/// What all spellings of one bowler's name have in common.
///
/// It ignores case, spacing, Unicode form and width, the kind of apostrophe, invisible characters, a closing `*` or `.`, and a
/// closing `sub`, `pre-bowl` or `PB` in brackets or after a dash. Any other addition makes another bowler.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NameKey(String);

impl NameKey {
    pub(crate) fn of(name: &str) -> Self {
        let mut key = plain_name(name);
        key.retain(|c| !c.is_whitespace());
        Self(key)
    }

    /// The key of the first name in a full name, such as `Ann Quist` or `Quist, Ann`. `Ann` and `Ann (Jr)` have none.
    pub(crate) fn of_first_name(name: &str) -> Option<Self> {
        let name = plain_name(name);
        let (first, rest) = match name.split_once(',') {
            Some((surname, given)) => (given.split_whitespace().next()?, surname),
            None => name.split_once(char::is_whitespace)?,
        };
        rest.trim_start().starts_with(char::is_alphabetic).then(|| Self(first.to_owned()))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The name in lower case, without anything that [`NameKey`] ignores except its spaces.
pub(crate) fn plain_name(name: &str) -> String {
    // This comes first, because normalising turns `´` into a space and an accent.
    let straighten = |c: char| if "’‘`ʼ´".contains(c) { '\'' } else { c };
    let visible = name.chars().filter(|&c| !is_invisible(c)).map(straighten);
    let lower = visible.nfkc().collect::<String>().to_lowercase();
    let mut name = lower.trim();
    while let Some(shorter) = without_note(name).map(str::trim_end).filter(|rest| !rest.is_empty()) {
        name = shorter;
    }
    name.to_owned()
}

/// The format characters that phones and web pages put into text: joiners, direction marks, soft hyphens and the like.
fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}'
        | '\u{e0001}'..='\u{e007f}')
}

/// The name without the one note that closes it, if it has one.
fn without_note(name: &str) -> Option<&str> {
    if let Some(rest) = name.strip_suffix(['*', '.']) {
        return Some(rest);
    }
    if let Some(inside) = name.strip_suffix([')', ']']) {
        let (rest, note) = inside.rsplit_once(['(', '['])?;
        let first_word = note.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty())?;
        let is_substitute = name.ends_with(')') && WORDS_FOR_SUBSTITUTE.contains(&first_word);
        return (is_substitute || NOTES.contains(&note.trim())).then_some(rest);
    }
    let before = NOTES.iter().find_map(|note| name.strip_suffix(note))?.trim_end();
    before.ends_with(DASHES).then(|| before.trim_end_matches(DASHES))
}

#[cfg(test)]
mod tests {
    use super::NameKey;

    #[test]
    fn a_note_on_how_the_game_was_bowled_makes_no_other_bowler() {
        let spellings = [
            "ZOË  O’NEIL",
            "Zoe\u{308} O´Neil",
            "Ｚｏë O'Neil",
            "\u{200e}Zoë O'Neil\u{202c}",
            "Zoë O'Neil**",
            "Zoë O'Neil.",
            "Zoë O'Neil (sub for Jen)",
            "Zoë O'Neil [PB]",
            "Zoë O'Neil (Pre-Bowl)*",
            "Zoë O'Neil* – pre-bowl",
            "Zoë O'Neil - sub",
        ];
        for name in spellings {
            assert_eq!(NameKey::of(name), NameKey::of("Zoë O'Neil"), "{name}");
        }
    }

    #[test]
    fn any_other_addition_makes_another_bowler() {
        for name in ["Bob (Jr)", "Bob Sub", "Bob - Owls", "Bob (PB 2)", "Bob for Jen", "*Bob", "Bob 2"] {
            assert_ne!(NameKey::of(name), NameKey::of("Bob"), "{name}");
        }
        assert!(!NameKey::of("(sub)").is_empty() && !NameKey::of("*").is_empty());
    }

    #[test]
    fn only_a_full_name_has_a_first_name() {
        let firsts =
            ["Ann Quist*", "Quist, Ann B", "Ann", "Ann (Jr)", "Ann - sub"].map(NameKey::of_first_name);
        let ann = Some(NameKey::of("Ann"));
        assert_eq!(firsts, [ann.clone(), ann, None, None, None]);
    }
}
