//! Names that were counted as two bowlers, and may be one bowler's.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::names::Names;
use crate::card::name::plain_name;
use crate::{Error, ErrorKind};

/// The most pairs that are reported.
const MOST_PAIRS: usize = 100;

/// A longer name is compared only as a whole, since the work grows with the square of its length.
const LONGEST: usize = 60;

/// One way to look at a name. Two names are alike if one has a trait that the other looks for.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Trait {
    /// Its words in alphabetical order, run together.
    Words(String),
    /// Its words as they stand, run together.
    Whole(String),
    /// The same with one letter less, or without the words that were added at one end.
    Shortened(String),
    /// All but the letter at this place, which may be mistyped.
    ButPlace(usize, String),
    /// All but this letter, which may be out of place.
    ButLetter(char, String),
    /// The first two letters of the first name, and the surname.
    Nickname(String, String),
}

impl Trait {
    fn looks_for(&self) -> Vec<Self> {
        match self {
            Self::Whole(name) => vec![self.clone(), Self::Shortened(name.clone())],
            Self::Shortened(name) => vec![Self::Whole(name.clone())],
            _ => vec![self.clone()],
        }
    }
}

impl Names {
    /// Each name that is like an earlier one: the earlier name, the later, and a note that says so.
    /// Listed bowlers are left out: they are known to differ, and any other name has its own warning.
    pub(crate) fn similar(&self) -> Vec<(&str, &str, Error)> {
        let mut first_with: HashMap<Trait, usize> = HashMap::new();
        let mut pairs = Vec::new();
        for (place, name) in self.all.iter().enumerate() {
            if name.is_empty() || self.listed(place).is_some() {
                continue;
            }
            let traits = traits(name);
            let alike = traits.iter().flat_map(Trait::looks_for).filter_map(|wanted| first_with.get(&wanted));
            if let Some(earlier) = alike.min().map(|&earlier| self.all[earlier].as_str()) {
                let why = format!("`{earlier:.60}` and `{name:.60}` were counted as two bowlers");
                pairs.push((earlier, name.as_str(), Error::from(ErrorKind::SimilarNames).because(why)));
            }
            if pairs.len() == MOST_PAIRS {
                break;
            }
            for each in traits {
                first_with.entry(each).or_insert(place);
            }
        }
        pairs
    }
}

fn traits(name: &str) -> Vec<Trait> {
    let plain = without_accents(&plain_name(name));
    let words: Vec<&str> = plain
        .split([' ', ',', '.', '-', ':', '*'])
        .filter(|word| !["", "sub", "(s)"].contains(word))
        .collect();
    let whole = words.concat();
    let mut sorted = words.clone();
    sorted.sort_unstable();
    let mut all = vec![Trait::Words(sorted.concat()), Trait::Whole(whole.clone())];
    if words.len() < 2 || plain.len() > LONGEST {
        return all;
    }
    // An addition may follow any name. One that comes first must leave two words, or it would be a first name.
    all.extend((1..words.len()).map(|kept| Trait::Shortened(words[..kept].concat())));
    all.extend((1..words.len() - 1).map(|dropped| Trait::Shortened(words[dropped..].concat())));
    all.extend(nickname(&words, plain.contains(',')));
    // An initial or a number is what tells two bowlers apart.
    if words.iter().all(|word| word.len() > 1) {
        for (at, letter) in whole.char_indices().filter(|(_, c)| c.is_alphabetic()) {
            let rest = [&whole[..at], &whole[at + letter.len_utf8()..]].concat();
            all.extend([
                Trait::ButPlace(at, rest.clone()),
                Trait::ButLetter(letter, rest.clone()),
                Trait::Shortened(rest),
            ]);
        }
    }
    all
}

/// What `Dave Novak`, `David J Novak` and `Novak, Davey` have in common.
fn nickname(words: &[&str], is_surname_first: bool) -> Option<Trait> {
    let (first, surname) = match words {
        [surname, first, ..] if is_surname_first => (first, (*surname).to_owned()),
        [first, middle @ .., last] => {
            let spelt_out = middle.iter().filter(|word| word.chars().count() > 1);
            (first, spelt_out.chain([last]).copied().collect())
        }
        _ => return None,
    };
    let start: String = first.chars().take(2).collect();
    (start.chars().count() == 2 && surname.starts_with(char::is_alphabetic))
        .then_some(Trait::Nickname(start, surname))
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
