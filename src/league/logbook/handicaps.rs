//! Finds the recap scores that include the handicap, by comparing them with their cards.

use std::collections::BTreeMap;

use super::alignment::Copies;
use super::games::{GameEntry, Games};
use crate::notation::facts::Status;

impl GameEntry {
    /// The scratch score of a bare score, supposing that it includes the handicap beside it.
    pub(super) fn score_without_handicap(&self) -> Option<u16> {
        let handicap = self.handicap.filter(|&pins| pins != 0 && !self.is_card)?;
        u16::try_from(i32::from(self.score?) - handicap).ok()
    }

    /// Whether it is this card's score plus the handicap.
    pub(super) fn is_handicapped_score_of(&self, card: &Self) -> bool {
        card.is_card && card.score.is_some() && self.score_without_handicap() == card.score
    }
}

/// One input's bare scores for a bowler's night, and how many match their cards in each way.
#[derive(Default)]
struct HandicapEvidence {
    all: Vec<usize>,
    with_handicap: usize,
    scratch: usize,
}

impl Games {
    /// Takes the handicap off one bowler's scores for a night, where they include it. In one input either all of
    /// them include it or none does.
    pub(super) fn take_off_handicaps(&mut self, games: &[Copies]) {
        let mut by_source: BTreeMap<usize, HandicapEvidence> = BTreeMap::new();
        for copies in games {
            let card = copies.iter().map(|&nth| &self.entries[nth]).find(|entry| entry.is_card);
            for &nth in copies {
                let entry = &self.entries[nth];
                if entry.status != Status::Bowled || entry.score_without_handicap().is_none() {
                    continue;
                }
                let scores = by_source.entry(self.occasion(nth).source).or_default();
                scores.all.push(nth);
                if let Some(card) = card {
                    scores.with_handicap += usize::from(entry.is_handicapped_score_of(card));
                    scores.scratch += usize::from(entry.score == card.score);
                }
            }
        }
        for scores in by_source.values().filter(|scores| scores.with_handicap > scores.scratch) {
            self.make_scratch(&scores.all);
        }
    }

    fn make_scratch(&mut self, games: &[usize]) {
        let entries = || games.iter().map(|&nth| &self.entries[nth]);
        let written: u32 = entries().filter_map(|entry| entry.score).map(u32::from).sum();
        let scratch: u32 = entries().filter_map(GameEntry::score_without_handicap).map(u32::from).sum();
        for &nth in games {
            let entry = &mut self.entries[nth];
            entry.score = entry.score_without_handicap();
            entry.had_handicap = true;
            entry.series = (entry.series == Some(written)).then_some(scratch);
        }
    }
}
