//! Looks words up, in any letter case. The few that the grammar of a line needs are here too.

use super::characters::fold;

/// No listed word or phrase has more bytes.
const LONGEST_ENTRY: usize = 24;

/// Words and phrases, each with a value. Only letters and digits are compared, in lower case.
pub(crate) struct Dictionary<T>(Vec<(WordKey, T)>);

impl<T: Copy> Dictionary<T> {
    /// Each list has spaces between its entries, and `_` between the words of a phrase.
    pub(crate) fn new(lists: impl IntoIterator<Item = (T, &'static str)>) -> Self {
        let key = |entry: &str| {
            WordKey::of(&entry.replace('_', " ")).expect("an entry is no longer than the limit")
        };
        let mut entries = Vec::new();
        for (value, list) in lists {
            entries.extend(list.split(' ').map(|entry| (key(entry), value)));
        }
        entries.sort_by_key(|(key, _)| key.letters);
        Self(entries)
    }

    /// A phrase may be written as one word, but a word not as several: `Mark S` is not `marks`.
    pub(crate) fn get(&self, phrase: &str) -> Option<T> {
        let wanted = WordKey::of(phrase)?;
        let place = self.0.binary_search_by_key(&wanted.letters, |(key, _)| key.letters).ok()?;
        let (key, value) = self.0[place];
        (wanted.spaces & !key.spaces == 0).then_some(value)
    }
}

#[derive(Clone, Copy)]
struct WordKey {
    /// Eight bytes to a number, so that keys are quick to compare.
    letters: [u64; LONGEST_ENTRY / 8],
    /// A bit for each byte that follows a space.
    spaces: u32,
}

impl WordKey {
    fn of(phrase: &str) -> Option<Self> {
        let mut bytes = [0; LONGEST_ENTRY];
        let (mut length, mut spaces) = (0, 0);
        for c in phrase.chars().map(fold) {
            if c.is_ascii_alphanumeric() {
                *bytes.get_mut(length)? = c.to_ascii_lowercase() as u8;
                length += 1;
            } else if c == ' ' {
                spaces |= 1 << length;
            } else if c.is_alphanumeric() {
                for lower in c.to_lowercase() {
                    length += lower.encode_utf8(bytes.get_mut(length..length + lower.len_utf8())?).len();
                }
            }
        }
        let letters = std::array::from_fn(|nth| u64::from_le_bytes(bytes.as_chunks().0[nth]));
        Some(Self { letters, spaces: spaces & !(1 | 1 << length) })
    }
}

/// Words that a number follows in a label, as in `Lane 12`. The first two are also what bowlers are called.
pub(crate) fn is_counting(word: &str, may_be_names: bool) -> bool {
    const WORDS: [&str; 15] = [
        "lane", "day", "bowler", "card", "game", "lanes", "match", "no", "player", "round", "series",
        "squad", "team", "week", "wk",
    ];
    let word = word.trim_end_matches('.');
    word.len() > 1
        && WORDS[if may_be_names { 2 } else { 0 }..].iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether a word that could be marks, or nearly, is more likely an English word.
pub(crate) fn is_english(word: &str) -> bool {
    let word = word.trim_end_matches(['!', '.']);
    ["I", "a", "A", "u", "of", "go", "off", "ok", "so", "oof", "goo", "goof", "fog", "fox", ""]
        .contains(&word)
}
