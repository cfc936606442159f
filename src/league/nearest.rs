//! Finds the listed bowler whose name is most like one that is not listed.

use super::members::Members;
use crate::card::name::plain_name;

/// A first name alone is a little more like its full name than this. Unrelated names are less alike.
const MIN_LIKENESS: f64 = 0.5;

/// A league with no more names and aliases than this is searched in full.
const MAX_SEARCHED_IN_FULL: usize = 300;

/// In a larger league, a name is compared with this many on each side of it in each sorted list. One typing mistake
/// leaves either the start or the end of a name unchanged, so the right name is close by in one of the lists.
const NEIGHBOURS: usize = 8;

/// Only this many characters are compared, since the work grows with the square of their number.
const MAX_NAME_LENGTH: usize = 60;

/// The forms of a name: as it is written, with its words in alphabetical order, and backwards.
type Forms = [String; 3];

#[derive(Clone, Debug)]
pub(super) struct NearestName {
    /// Each name and alias, with the place of its bowler.
    names: Vec<(Forms, usize)>,
    /// For each form, the places in `names` in its order.
    sorted: [Vec<usize>; 3],
}

impl NearestName {
    pub(super) fn new(members: &Members) -> Self {
        let mut names = Vec::new();
        for (place, member) in members.all.iter().enumerate() {
            names.extend(member.names().map(|name| (forms(name), place)));
        }
        let sorted = std::array::from_fn(|form| {
            let mut places: Vec<usize> = (0..names.len()).collect();
            places.sort_by_key(|&place| &names[place].0[form]);
            places
        });
        Self { names, sorted }
    }

    /// The place of the nearest bowler, unless no name is close. Of two that are equally near, it is the one listed
    /// first.
    pub(super) fn to(&self, name: &str) -> Option<usize> {
        let wanted = forms(name);
        let candidates = self.candidates(&wanted).into_iter().map(|place| &self.names[place]);
        let rated = candidates.map(|(forms, member)| (likeness(&wanted, forms), *member));
        let close = rated.filter(|&(likeness, _)| likeness >= MIN_LIKENESS);
        close.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1))).map(|(_, member)| member)
    }

    fn candidates(&self, wanted: &Forms) -> Vec<usize> {
        if self.names.len() <= MAX_SEARCHED_IN_FULL {
            return (0..self.names.len()).collect();
        }
        let mut candidates = Vec::new();
        for (form, places) in self.sorted.iter().enumerate() {
            let at = places.partition_point(|&place| self.names[place].0[form] < wanted[form]);
            candidates.extend(&places[at.saturating_sub(NEIGHBOURS)..places.len().min(at + NEIGHBOURS)]);
        }
        candidates
    }
}

fn forms(name: &str) -> Forms {
    let written: String = plain_name(name).chars().take(MAX_NAME_LENGTH).collect();
    let mut words: Vec<&str> = written.split([' ', ',', '.']).filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    let in_order = words.join(" ");
    let backwards = written.chars().rev().collect();
    [written, in_order, backwards]
}

/// From 0 to 1. Jaro-Winkler suits a name that is cut short, and the count of edits one that is mistyped.
fn likeness([written, in_order, _]: &Forms, [other_written, other_in_order, _]: &Forms) -> f64 {
    let of = |one, other| {
        f64::midpoint(strsim::jaro_winkler(one, other), strsim::normalized_levenshtein(one, other))
    };
    of(written, other_written).max(of(in_order, other_in_order))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Member;

    #[test]
    fn the_nearest_name_is_found_in_small_and_large_leagues() {
        for others in [0, 5000] {
            let mut all: Vec<Member> = (0..others).map(|n| Member::new(&format!("Bowler {n}"))).collect();
            all.extend(["Ann Quist", "Ben Orme", "Jon Smart", "John Smith"].map(Member::new));
            let members = Members::new(all);
            let nearest = NearestName::new(&members);
            let found = ["Ben Ormee", "Xen Orme", "Quist, Ann", "Ann", "Jon Smith"]
                .map(|name| members.all[nearest.to(name).unwrap()].name.as_str());
            assert_eq!(found, ["Ben Orme", "Ben Orme", "Ann Quist", "Ann Quist", "John Smith"]);
            assert_eq!(nearest.to("Priya Kapadia"), None);
        }
    }
}
