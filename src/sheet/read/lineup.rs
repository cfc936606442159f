//! The bowlers of a Baker game, who take a frame each.

use std::collections::HashSet;

use crate::card::draft::Draft;
use crate::card::name::NameKey;
use crate::notation::word::{Class, classify};
use crate::sheet::text::kinds::is_baker_heading;

/// A team has five bowlers, and may bring in a substitute or two.
pub(crate) const MOST_IN_A_TEAM: usize = 7;

/// How many different bowlers these are.
pub(crate) fn count(names: &[impl AsRef<str>]) -> usize {
    names.iter().map(|name| NameKey::of(name.as_ref())).collect::<HashSet<_>>().len()
}

/// Whether the cells under the ten frames are a few words that come again, as such bowlers' names are.
pub(crate) fn are_words(cells: &[&str]) -> bool {
    let is_name = |cell: &&str| {
        cell.split(' ').any(|word| classify(word) == Class::Name) || matches!(cell.as_bytes(), [b'A'..=b'E'])
    };
    cells.len() == 10 && cells.iter().all(is_name) && (2..=MOST_IN_A_TEAM).contains(&count(cells))
}

/// Whether three names or more come round in turn, but for a substitute. Balls, lanes and remarks do not.
pub(crate) fn take_turns(names: &[&str]) -> bool {
    let changes = |team: usize| names.iter().zip(&names[team..]).filter(|(a, b)| a != b).count();
    (3..=MOST_IN_A_TEAM).any(|team| count(&names[..team]) == team && changes(team) < 1 + (10 - team) / 2)
}

/// Whether a label or a key is a word for a team's order.
pub(crate) fn is_word_for(label: &str) -> bool {
    let label = label.to_ascii_lowercase().replace(['-', ' '], "");
    ["lineup", "order", "baker"].iter().any(|word| label.contains(word))
}

impl Draft {
    /// Makes it the game of a team, with this bowler for each frame.
    pub(crate) fn set_bowlers(&mut self, bowlers: Vec<String>) {
        if is_baker_heading(&self.name) && self.name.to_lowercase().starts_with("baker") {
            self.is_only_labelled = true;
            if self.facts.game.is_empty() {
                self.facts.game = self.name.trim_start_matches(|c: char| !c.is_numeric()).to_owned();
            }
        }
        if bowlers.contains(&self.name) || (self.bowler().is_empty() && !self.facts.team.is_empty()) {
            (self.name, self.is_only_labelled) = (self.facts.team.clone(), false);
        }
        self.bowlers = bowlers;
    }
}
