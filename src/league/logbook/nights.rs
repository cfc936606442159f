//! Finds the inputs that record the same night, as cards and their recap do, and counts each game of that night once.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::alignment::{Copies, GamePairs};
use super::games::Games;
use super::repeats::{MAX_ALIKE, RUN_LENGTH};
use crate::notation::date::day_key;
use crate::notation::facts::Status;
use crate::sheet::keywords::is_leaderboard_heading;
use crate::{Error, ErrorKind, GameKind};

/// A night is compared in full with at most this many others: those that share the most scores with it. This keeps
/// the work linear.
const MAX_COMPARED: usize = 4;

/// How far beneath a game its series may end. Other bowlers' games may stand between, in a log.
const MAX_GAMES_TO_END_OF_SERIES: usize = 256;

/// A bowler's place among the names, and a kind of game.
type BowlerAndKind = (usize, GameKind);

/// The games of one date in one input or worksheet, joined by those of any other that records the same night.
pub(super) struct Night {
    /// The first game of the latest input that has it.
    latest: usize,
    games: BTreeMap<BowlerAndKind, Vec<Copies>>,
    /// How many of the games have a score.
    size: usize,
}

/// The nights in these lists, with those that are in the most first.
fn most_often_listed<'a>(lists: impl Iterator<Item = &'a Vec<usize>>) -> Vec<usize> {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for nights in lists {
        for &place in nights.iter().rev().take(MAX_ALIKE) {
            *counts.entry(place).or_default() += 1;
        }
    }
    let mut places: Vec<usize> = counts.keys().copied().collect();
    places.sort_by_key(|place| Reverse(counts[place]));
    places
}

impl Games {
    /// Merges the records of each night so that every game counts once, and returns the merged nights.
    pub(super) fn merge_nights(&mut self) -> Vec<Night> {
        let mut kept: Vec<Night> = Vec::new();
        // The kept nights that have each date, bowler and score.
        let mut index: HashMap<_, Vec<usize>> = HashMap::new();
        for night in self.nights() {
            let keys = self.index_keys(&night);
            let mut likely = most_often_listed(keys.iter().filter_map(|key| index.get(key)));
            likely.retain(|&place| self.may_be_same_night(kept[place].latest, night.latest));
            let same = likely
                .into_iter()
                .take(MAX_COMPARED)
                .find_map(|place| Some((place, self.pairs_if_same(&kept[place], &night)?)));
            let place = same.as_ref().map_or(kept.len(), |(place, _)| *place);
            match same {
                Some((_, pairs)) => self.merge(&mut kept[place], night, &pairs),
                None => kept.push(night),
            }
            for key in keys {
                let nights = index.entry(key).or_default();
                if nights.last() != Some(&place) {
                    nights.push(place);
                }
            }
        }
        for games in kept.iter().flat_map(|night| night.games.values()) {
            self.take_off_handicaps(games);
            for copies in games.iter().filter(|copies| copies.len() > 1) {
                self.count_once(copies);
            }
        }
        kept
    }

    /// Adds a note for each night with no day that mostly matches a dated night. Both still count, since nothing
    /// proves that they are the same.
    pub(super) fn report_undated_nights(&mut self, nights: &[Night]) {
        let (dated, undated): (Vec<&Night>, Vec<&Night>) =
            nights.iter().partition(|night| self.occasion(night.latest).day.is_some());
        if dated.is_empty() || undated.is_empty() {
            return;
        }
        let mut index: HashMap<_, Vec<usize>> = HashMap::new();
        for (place, night) in dated.iter().enumerate() {
            for key in self.scores_of(night) {
                index.entry(key).or_default().push(place);
            }
        }
        for night in undated {
            let likely = most_often_listed(self.scores_of(night).iter().filter_map(|key| index.get(key)));
            let alike = likely
                .into_iter()
                .map(|place| dated[place])
                .filter(|other| !self.are_on_different_dates(other.latest, night.latest))
                .take(MAX_COMPARED)
                .find_map(|other| Some((other, self.pairs_if_same(other, night)?)));
            if let Some((other, pairs)) = alike {
                self.report_pairs(other, night, &pairs);
            }
        }
    }

    /// Adds a note for each bowler with a game that counts in both nights.
    fn report_pairs(&mut self, dated: &Night, undated: &Night, pairs: &HashMap<BowlerAndKind, GamePairs>) {
        for (bowler, games) in &undated.games {
            let counted = |copies: &Copies| {
                copies.iter().copied().find(|&nth| self.entries[nth].status == Status::Bowled)
            };
            let twice = pairs.get(bowler).into_iter().flatten().find_map(|&(known, new)| {
                Some((counted(&games[new])?, counted(&dated.games[bowler][known])?))
            });
            if let Some((nth, other)) = twice {
                let outcome = "only one has a full date, so both were counted; if they are the same night, put its date on both";
                self.note_repeat(nth, other, outcome);
            }
        }
    }

    /// Each bowler and score of a night. A score that may include its handicap is there without it too.
    fn scores_of(&self, night: &Night) -> Vec<(BowlerAndKind, u16)> {
        let mut scores = Vec::new();
        for (&bowler, games) in &night.games {
            for entry in games.iter().map(|copies| &self.entries[copies[0]]) {
                for score in [entry.score, entry.score_without_handicap()].into_iter().flatten() {
                    scores.push((bowler, score));
                }
            }
        }
        scores
    }

    /// The nights of each input and worksheet, in order.
    fn nights(&self) -> Vec<Night> {
        let mut nights: Vec<Night> = Vec::new();
        let mut places = HashMap::new();
        for (nth, entry) in self.entries.iter().enumerate() {
            if entry.status == Status::Copy || self.get(nth).worksheet().is_some_and(is_leaderboard_heading) {
                continue;
            }
            let occasion = self.occasion(nth);
            let key =
                (occasion.source, occasion.worksheet, occasion.day.ok_or((occasion.date, occasion.period)));
            let place = *places.entry(key).or_insert(nights.len());
            if place == nights.len() {
                nights.push(Night { latest: nth, games: BTreeMap::new(), size: 0 });
            }
            nights[place].games.entry((occasion.bowler, entry.kind)).or_default().push(vec![nth]);
            nights[place].size += usize::from(entry.score.is_some());
        }
        nights
    }

    /// Each bowler and score of a night, under its day and month. A night with no day is under no date too.
    fn index_keys(&self, night: &Night) -> Vec<(Option<[u16; 2]>, BowlerAndKind, u16)> {
        let game = self.get(night.latest);
        let date =
            game.day().map_or_else(|| game.date().unwrap_or_default().to_owned(), |day| day.to_string());
        let numbers = day_key(&date).first_chunk().copied();
        let mut dates = vec![numbers];
        if numbers.is_some() && game.day().is_none() {
            dates.push(None);
        }
        let mut keys = Vec::new();
        for (bowler, score) in self.scores_of(night) {
            keys.extend(dates.iter().map(|&date| (date, bowler, score)));
        }
        keys
    }

    /// Whether two games could be from two records of the same night. Two worksheets of one workbook can be only if
    /// both have a day.
    fn may_be_same_night(&self, earlier: usize, later: usize) -> bool {
        let [one, other] = [earlier, later].map(|nth| self.occasion(nth));
        let are_dated_worksheets =
            one.worksheet != other.worksheet && one.day.is_some() && other.day.is_some();
        (one.source != other.source || are_dated_worksheets) && !self.are_on_different_dates(earlier, later)
    }

    /// Which games of two nights are the same, for each bowler, if most of them agree.
    fn pairs_if_same(&self, kept: &Night, night: &Night) -> Option<HashMap<BowlerAndKind, GamePairs>> {
        let is_dated = [kept, night].iter().all(|night| self.get(night.latest).date().is_some());
        let mut all = HashMap::new();
        let mut agreeing = 0;
        let mut games_of_shared_bowlers = 0;
        for (bowler, later) in &night.games {
            let Some(earlier) = kept.games.get(bowler) else { continue };
            let pairs = self.align(earlier, later, is_dated);
            agreeing += self.agreeing(earlier, later, &pairs);
            games_of_shared_bowlers += earlier.len().max(later.len());
            all.insert(*bowler, pairs);
        }
        // One input may have only part of the night. With no date, a score or two of a longer list match by chance.
        let is_more_than_chance =
            is_dated || agreeing >= RUN_LENGTH || 2 * agreeing > games_of_shared_bowlers;
        (2 * agreeing > kept.size.min(night.size) && is_more_than_chance).then_some(all)
    }

    fn merge(&self, kept: &mut Night, night: Night, pairs: &HashMap<BowlerAndKind, GamePairs>) {
        kept.latest = night.latest;
        for (bowler, mut games) in night.games {
            let known = kept.games.entry(bowler).or_default();
            for &(earlier, later) in pairs.get(&bowler).into_iter().flatten() {
                known[earlier].append(&mut games[later]);
            }
            games.retain(|copies| !copies.is_empty());
            kept.size += games.iter().filter(|copies| self.entries[copies[0]].score.is_some()).count();
            known.extend(games);
        }
    }

    /// Counts only one copy of a game, which is its card if it has one. If the copies disagree and no card decides,
    /// none counts.
    fn count_once(&mut self, copies: &[usize]) {
        let is_read =
            |&nth: &usize| !matches!(self.entries[nth].status, Status::Refused | Status::Unfinished);
        let copies: Vec<usize> = copies.iter().copied().filter(is_read).collect();
        let card = copies.iter().copied().find(|&nth| self.entries[nth].is_card);
        let Some(first) = card.or(copies.first().copied()) else { return };
        let differing: Vec<usize> = copies.iter().copied().filter(|&nth| self.differ(first, nth)).collect();
        let is_decided = card.is_some() && differing.iter().all(|&nth| !self.entries[nth].is_card);
        for &nth in &differing {
            self.report_difference(first, nth, is_decided);
            self.drop_series(nth);
        }
        for &nth in copies.iter().filter(|&&nth| nth != first) {
            if differing.is_empty() {
                self.note_repeat(nth, first, "they were counted once");
            }
            self.entries[nth].status = Status::Copy;
        }
        if !differing.is_empty() && !is_decided {
            copies.iter().for_each(|&nth| self.drop_series(nth));
            let entry = &mut self.entries[first];
            entry.status = Status::Refused;
            entry.score = None;
            entry.marks = None;
            entry.details = None;
        }
    }

    /// Whether two copies have different scores, or only one of them is a blind.
    fn differ(&self, one: usize, other: usize) -> bool {
        let [one, other] = [one, other].map(|nth| &self.entries[nth]);
        let is_marked_card = one.is_card && other.status == Status::Marked;
        one.score != other.score || (one.status != other.status && !is_marked_card)
    }

    /// Forgets the series that a game is in, since its sum is in doubt. A series is kept with its last game.
    fn drop_series(&mut self, nth: usize) {
        let occasion = *self.occasion(nth);
        let is_same_input = |&later: &usize| self.occasion(later).source == occasion.source;
        let ends_series = |&later: &usize| {
            self.occasion(later).bowler == occasion.bowler && self.entries[later].series.is_some()
        };
        let last = (nth..self.entries.len())
            .take(MAX_GAMES_TO_END_OF_SERIES)
            .take_while(is_same_input)
            .find(ends_series);
        if let Some(last) = last.filter(|&last| !self.are_on_different_dates(nth, last)) {
            self.entries[last].series = None;
        }
    }

    fn report_difference(&mut self, first: usize, other: usize, is_decided: bool) {
        let described = |nth: usize| {
            let game = self.get(nth);
            let score = game.score().map_or_else(|| "no score".to_owned(), |score| score.to_string());
            match game.status() {
                _ if self.entries[nth].had_handicap => {
                    format!("{score} (without the handicap) in {}", game.place())
                }
                Status::Bowled => format!("{score} in {}", game.place()),
                status => format!("{score} ({}) in {}", status.code(), game.place()),
            }
        };
        let name = self.get(first).name().unwrap_or("a bowler");
        let error = Error::from(ErrorKind::CopiesDiffer)
            .because(format!("{name:.60} has {}, but {}", described(first), described(other)))
            .with_help(match is_decided {
                true => "the card was counted; correct the score",
                false => "the game was not counted; correct one of them, or leave out the older file",
            });
        self.notes.add_in_full(self.occasion(other).source, error);
    }
}
