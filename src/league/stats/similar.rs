//! Names that are counted apart, and may be one bowler's.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::names::Names;
use crate::{Error, ErrorKind};

/// The most pairs that are told, and the letters of the longest name that is compared letter by letter.
const MOST_PAIRS: usize = 100;
const LONGEST: usize = 60;

impl Names {
    /// Each name that differs from an earlier one only in accents, in the order of its words, or in one letter if it
    /// has two words: the earlier name, the later, and a note that says so.
    pub(crate) fn similar(&self) -> Vec<(&str, &str, Error)> {
        let mut first: HashMap<String, &str> = HashMap::new();
        let similar = |name| {
            let earlier = likenesses(name).into_iter().map(|key| *first.entry(key).or_insert(name));
            let earlier = earlier.filter(|&earlier| earlier != name).min()?;
            let why = format!("`{earlier:.60}` and `{name:.60}` are counted apart");
            Some((earlier, name, Error::from(ErrorKind::SimilarNames).because(why)))
        };
        self.all.iter().map(String::as_str).filter_map(similar).take(MOST_PAIRS).collect()
    }
}

/// The name's plain words in a fixed order, and as they stand with each letter left out in turn.
fn likenesses(name: &str) -> Vec<String> {
    let is_kept = |c: &char| !matches!(c, '\'' | '’' | '\u{300}'..='\u{36f}');
    // These letters have no accent to take off.
    let plain =
        |c: char| "øłđı".chars().zip("oldi".chars()).find(|(own, _)| *own == c).map_or(c, |(_, plain)| plain);
    let plain: String = name.nfkd().flat_map(char::to_lowercase).filter(is_kept).map(plain).collect();
    let mut words: Vec<&str> = plain
        .split([' ', ',', '.', '-', ':', '*'])
        .filter(|word| !["", "sub", "(s)"].contains(word))
        .collect();
    // An initial or a number is what tells two bowlers apart.
    let is_spelt = words.len() > 1 && words.iter().all(|word| word.len() > 1) && plain.len() <= LONGEST;
    let whole = words.concat();
    let without = |(at, c): (usize, char)| [&whole[..at], &whole[at + c.len_utf8()..]].concat();
    let mut all: Vec<String> =
        whole.char_indices().filter(|(_, c)| is_spelt && c.is_alphabetic()).map(without).collect();
    words.sort_unstable();
    all.extend([words.concat(), whole]);
    all
}
