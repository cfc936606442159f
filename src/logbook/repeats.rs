//! Finds the games that are in more than one input or worksheet, as a week is in its own file and in the season's.

use std::collections::HashMap;

use super::games::Games;
use crate::facts::Status;
use crate::notation::date::day_key;
use crate::{Error, ErrorKind};

/// So many games running are no chance.
const RUN: usize = 3;

/// The most earlier runs of the same scores that one is compared with.
const MOST_ALIKE: usize = 64;

impl Games {
    pub(super) fn mark_repeats(&mut self) {
        let section = |games: &Self, nth: usize| (games.occasion(nth).source, games.occasion(nth).worksheet);
        if (1..self.entries.len()).all(|nth| section(self, nth) == section(self, 0)) {
            return;
        }
        let mut bowled: Vec<Vec<usize>> = vec![Vec::new(); self.names.all.len()];
        for nth in (0..self.entries.len()).filter(|&nth| self.entries[nth].status == Status::Bowled) {
            bowled[self.occasion(nth).bowler].push(nth);
        }
        for own in &bowled {
            let sections: Vec<&[usize]> =
                own.chunk_by(|&a, &b| section(self, a) == section(self, b)).collect();
            let (mut runs, mut dated) = (HashMap::<_, Vec<&[usize]>>::new(), HashMap::new());
            let scores = |games: &Self, run: &[usize]| -> [_; RUN] {
                std::array::from_fn(|at| games.entries[run[at]].score)
            };
            for games in sections {
                for run in games.windows(RUN) {
                    let mut earlier = runs.get(&scores(self, run)).into_iter().flatten();
                    let is_same =
                        |other: &&&[usize]| run.iter().zip(**other).all(|(&a, &b)| !self.are_parted(a, b));
                    if let Some(other) = earlier.find(is_same) {
                        self.tell_repeat(run[0], other[0], "they were counted once");
                        run.iter().for_each(|&nth| self.entries[nth].status = Status::Copy);
                    }
                }
                let key =
                    |games: &Self, nth: usize| Some((games.occasion(nth).day?, games.entries[nth].score));
                for &nth in games {
                    if let Some(&other) = key(self, nth).and_then(|key| dated.get(&key)) {
                        self.tell_repeat(
                            nth,
                            other,
                            "fewer than three in a row are the same, so both were counted",
                        );
                    }
                }
                dated.extend(games.iter().filter_map(|&nth| Some((key(self, nth)?, nth))));
                for run in games
                    .windows(RUN)
                    .filter(|run| run.iter().any(|&nth| self.entries[nth].status == Status::Bowled))
                {
                    let alike = runs.entry(scores(self, run)).or_default();
                    alike.extend((alike.len() < MOST_ALIKE).then_some(run));
                }
            }
        }
    }

    /// Whether their dates say that two games are not the same.
    fn are_parted(&self, one: usize, other: usize) -> bool {
        let [one, other] = [one, other].map(|nth| self.occasion(nth));
        if let Some((one, other)) = one.day.zip(other.day) {
            return one != other;
        }
        let [one, other] = [one, other].map(|own| day_key(self.words.text(own.date)));
        !one.is_empty() && !other.is_empty() && one.iter().zip(&other).any(|(one, other)| one != other)
    }

    fn tell_repeat(&mut self, nth: usize, earlier: usize, outcome: &'static str) {
        if self.entries[nth].status == Status::Bowled {
            let (own, name) = (self.occasion(nth), self.get(nth).name().unwrap_or("a bowler"));
            let why = format!(
                "the games of {name:.60} in {} repeat those in {}",
                self.get(nth).place(),
                self.get(earlier).place()
            );
            let note = Error::from(ErrorKind::RepeatedGames).because(why).with_help(outcome);
            self.notes.add(own.source, Some(&note));
        }
    }
}
