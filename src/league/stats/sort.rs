//! Puts bowlers in order of name, average or high game.

use std::cmp::{Ordering, Reverse};

use super::Bowler;
use super::similar::without_accents;
use crate::card::name::plain_name;

/// Averages are ranked to this part of a pin, so that 167.9 comes before 167.1.
const PARTS_OF_A_PIN: u64 = 1_000_000;

/// An order of bowlers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Sort {
    /// From A to Z, whatever the case or the accents.
    Name,
    /// The highest average first.
    Average,
    /// The highest game first.
    High,
}

impl Sort {
    /// Sorts the figures of [`Games::bowlers`](crate::Games::bowlers). A bowler's groups stay together, and are ranked as one.
    pub fn apply(self, bowlers: &mut Vec<Bowler>) {
        let is_same_bowler = |a: &Bowler, b: &Bowler| (a.name(), a.kind()) == (b.name(), b.kind());
        let mut each: Vec<&[Bowler]> = bowlers.chunk_by(is_same_bowler).collect();
        match self {
            Self::Name => each.sort_by_cached_key(|groups| Alphabetical::new(groups[0].name())),
            Self::Average => each.sort_by_cached_key(|groups| Reverse(exact_average(groups))),
            Self::High => each.sort_by_cached_key(|groups| Reverse(high_game(groups))),
        }
        *bowlers = each.concat();
    }
}

fn exact_average(groups: &[Bowler]) -> Option<u64> {
    let pinfall: u64 = groups.iter().map(|group| group.stats().pinfall()).sum();
    let games: u64 = groups.iter().map(|group| group.stats().games()).sum();
    (pinfall * PARTS_OF_A_PIN).checked_div(games)
}

fn high_game(groups: &[Bowler]) -> Option<u16> {
    groups.iter().filter_map(|group| group.stats().high()).max()
}

/// A name in the order that people expect: `Émile` is among the Es, `Team 2` is before `Team 10`, and no name is last.
#[derive(PartialEq, Eq)]
pub(crate) struct Alphabetical(Option<String>);

impl Alphabetical {
    pub(crate) fn new(name: Option<&str>) -> Self {
        Self(name.map(|name| without_accents(&plain_name(name))))
    }
}

impl Ord for Alphabetical {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Some(one), Some(other)) => alphanumeric_sort::compare_str(one, other),
            (one, other) => one.is_none().cmp(&other.is_none()),
        }
    }
}

impl PartialOrd for Alphabetical {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
