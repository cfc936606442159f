//! Finds names that are counted as two bowlers, but may be the same one.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::names::BowlerNames;
use crate::card::name::plain_name;
use crate::{Error, ErrorKind};

/// A user will not go through more pairs than this.
const MAX_PAIRS: usize = 100;

/// A longer name is compared only as a whole, since the work grows with the square of its length.
const MAX_NAME_LENGTH: usize = 60;

/// A simplified form of a name. Two names are alike if a pattern of one matches a pattern of the other.
#[derive(Clone, PartialEq, Eq, Hash)]
enum NamePattern {
    /// Its words in alphabetical order, run together.
    Words(String),
    /// Its words as they stand, run together.
    Whole(String),
    /// The same with one letter less, or without the words that were added at one end.
    Shortened(String),
    /// All but the letter at this place, which may be mistyped.
    WithoutPosition(usize, String),
    /// All but this letter, which may be out of place.
    WithoutLetter(char, String),
    /// The first two letters of the first name, and the surname.
    Nickname(String, String),
}

impl NamePattern {
    fn matching_patterns(&self) -> Vec<Self> {
        match self {
            Self::Whole(name) => vec![self.clone(), Self::Shortened(name.clone())],
            Self::Shortened(name) => vec![Self::Whole(name.clone())],
            _ => vec![self.clone()],
        }
    }
}

impl BowlerNames {
    /// Each name that is like an earlier one: the earlier name, the later, and a note that says so.
    /// Listed bowlers are left out: they are known to differ, and any other name has its own warning.
    pub(crate) fn similar(&self) -> Vec<(&str, &str, Error)> {
        let mut first_with: HashMap<NamePattern, usize> = HashMap::new();
        let mut pairs = Vec::new();
        for (place, name) in self.all.iter().enumerate() {
            if name.is_empty() || self.listed(place).is_some() {
                continue;
            }
            let patterns = patterns(name);
            let alike = patterns
                .iter()
                .flat_map(NamePattern::matching_patterns)
                .filter_map(|wanted| first_with.get(&wanted));
            if let Some(earlier) = alike.min().map(|&earlier| self.all[earlier].as_str()) {
                let why = format!("`{earlier:.60}` and `{name:.60}` were counted as two bowlers");
                pairs.push((earlier, name.as_str(), Error::from(ErrorKind::SimilarNames).because(why)));
            }
            if pairs.len() == MAX_PAIRS {
                break;
            }
            for pattern in patterns {
                first_with.entry(pattern).or_insert(place);
            }
        }
        pairs
    }
}

fn patterns(name: &str) -> Vec<NamePattern> {
    let plain = without_accents(&plain_name(name));
    let words: Vec<&str> = plain
        .split([' ', ',', '.', '-', ':', '*'])
        .filter(|word| !["", "sub", "(s)"].contains(word))
        .collect();
    let whole = words.concat();
    let mut sorted = words.clone();
    sorted.sort_unstable();
    let mut all = vec![NamePattern::Words(sorted.concat()), NamePattern::Whole(whole.clone())];
    if words.len() < 2 || plain.len() > MAX_NAME_LENGTH {
        return all;
    }
    // An addition may follow any name. One that comes first must leave two words, or it would be a first name.
    all.extend((1..words.len()).map(|kept| NamePattern::Shortened(words[..kept].concat())));
    all.extend((1..words.len() - 1).map(|dropped| NamePattern::Shortened(words[dropped..].concat())));
    all.extend(nickname(&words, plain.contains(',')));
    // An initial or a number is what tells two bowlers apart.
    if words.iter().all(|word| word.len() > 1) {
        for (at, letter) in whole.char_indices().filter(|(_, c)| c.is_alphabetic()) {
            let rest = [&whole[..at], &whole[at + letter.len_utf8()..]].concat();
            all.extend([
                NamePattern::WithoutPosition(at, rest.clone()),
                NamePattern::WithoutLetter(letter, rest.clone()),
                NamePattern::Shortened(rest),
            ]);
        }
    }
    all
}

/// What `Dave Novak`, `David J Novak` and `Novak, Davey` have in common.
fn nickname(words: &[&str], is_surname_first: bool) -> Option<NamePattern> {
    let (first, surname) = match words {
        [surname, first, ..] if is_surname_first => (first, (*surname).to_owned()),
        [first, middle @ .., last] => {
            let full_words = middle.iter().filter(|word| word.chars().count() > 1);
            (first, full_words.chain([last]).copied().collect())
        }
        _ => return None,
    };
    let start: String = first.chars().take(2).collect();
    (start.chars().count() == 2 && surname.starts_with(char::is_alphabetic))
        .then_some(NamePattern::Nickname(start, surname))
}

pub(super) fn without_accents(name: &str) -> String {
    let is_kept = |c: &char| !matches!(c, '\'' | '\u{300}'..='\u{36f}');
    // These letters have no accent to take off.
    let plain = |c: char| match c {
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        'ı' => 'i',
        _ => c,
    };
    name.nfkd().filter(is_kept).map(plain).collect()
}
