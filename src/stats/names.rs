//! Names that may be one bowler's.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::{Bowler, Roster};
use crate::{Error, ErrorKind};

impl Roster {
    /// Each name that differs from an earlier one only in case, spacing, accents or `Last, First` order: the earlier
    /// name, the later, and a note that says so.
    pub fn similar_names(&self) -> Vec<(&str, &str, Error)> {
        let mut first: HashMap<String, &str> = HashMap::new();
        let similar = |name| {
            let earlier = *first.entry(key(name)).or_insert(name);
            let note = || {
                Error::from(ErrorKind::SimilarNames)
                    .because(format!("`{earlier:.60}` and `{name:.60}` are counted apart"))
            };
            (earlier != name).then(|| (earlier, name, note()))
        };
        self.bowlers().iter().filter_map(Bowler::name).filter_map(similar).collect()
    }
}

fn key(name: &str) -> String {
    let (last, first) = name.split_once(',').unwrap_or(("", name));
    let is_kept = |c: &char| !c.is_whitespace() && !matches!(c, '.' | '-' | '\u{300}'..='\u{36f}');
    // These letters have no accent to take off.
    let plain =
        |c: char| "øłđı".chars().zip("oldi".chars()).find(|(own, _)| *own == c).map_or(c, |(_, plain)| plain);
    first.nfkd().chain(last.nfkd()).flat_map(char::to_lowercase).filter(is_kept).map(plain).collect()
}
