//! One bowler's cards that wait for their scores, kept so that those of one night are found quickly.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::card::name::NameKey;
use crate::league::period::periods_differ;
use crate::notation::date::day_key;
use crate::notation::facts::Facts;
use crate::{Card, Correction, Day};

/// A search skips at most this many cards that have the right date but another week or game number. This keeps
/// pairing linear, and a card that is missed is reported.
const MAX_SKIPPED_CARDS: usize = 256;

/// A date's two numbers in order of size, and then its year, as far as it gives them.
type DateNumbers = [Option<u16>; 3];

/// What a sheet says of when a game was bowled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SheetDate {
    numbers: DateNumbers,
    day: Option<Day>,
    period: Option<Arc<str>>,
}

impl SheetDate {
    pub(super) fn of(facts: &Facts) -> Self {
        let numbers = day_key(&facts.date);
        Self {
            numbers: std::array::from_fn(|nth| numbers.get(nth).copied()),
            day: facts.date.parse().ok(),
            period: facts.period.clone(),
        }
    }

    pub(super) fn has_date(&self) -> bool {
        self.numbers[0].is_some()
    }

    pub(super) fn has_date_of(&self, other: &Self) -> bool {
        self.has_date() && self.numbers == other.numbers
    }

    /// The date's numbers cut to each shorter length, such as the date without its year.
    fn shorter_dates(&self) -> impl Iterator<Item = DateNumbers> {
        let length = self.numbers.iter().flatten().count();
        (0..length).map(|kept| std::array::from_fn(|nth| self.numbers[nth].filter(|_| nth < kept)))
    }

    /// Whether two dates with the same numbers are different days, as 3 April and 4 March are, or are under
    /// different weeks.
    fn is_apart_from(&self, other: &Self) -> bool {
        if let (Some(day), Some(other)) = (self.day, other.day) {
            return day != other;
        }
        let (Some(period), Some(other)) = (&self.period, &other.period) else { return false };
        periods_differ(period, other)
    }
}

/// The parts of a card that a recap is compared with.
#[derive(Clone, Debug)]
pub(super) struct CardSummary {
    pub(super) line: u64,
    /// `None` if it is refused or unfinished.
    pub(super) score: Option<i32>,
    pub(super) written: Option<i32>,
    /// Whether its written totals confirm its frames.
    pub(super) is_confirmed: bool,
    pub(super) when: SheetDate,
    /// Empty if the card gives none.
    pub(super) team: NameKey,
    /// Which game of the night it is, from 0, if it says.
    pub(super) game: Option<usize>,
}

impl CardSummary {
    pub(super) fn of(card: &Card) -> Self {
        let game = card.game().ok();
        let totals = card.totals();
        let has_certain_correction = || card.check().corrections().first().is_some_and(Correction::is_sure);
        Self {
            line: card.line(),
            score: game.and_then(|game| game.final_score()).map(i32::from),
            written: totals.game.or(totals.at(10)).map(|total| total.value.into()),
            is_confirmed: !totals.is_empty()
                && game.is_some_and(|game| totals.all_fit(game) || has_certain_correction()),
            when: SheetDate::of(&card.draft.facts),
            team: NameKey::of(&card.draft.facts.team),
            game: game_index(&card.draft.facts.game),
        }
    }
}

/// The place from 0 of the game with this number.
pub(super) fn game_index(number: &str) -> Option<usize> {
    number.parse::<usize>().ok()?.checked_sub(1)
}

/// Where a card is listed in the index of dates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum DateKey {
    Exactly(DateNumbers),
    /// The card's date starts with these numbers and has more, such as a year.
    Beginning(DateNumbers),
}

/// One bowler's cards, indexed by date. Each keeps the number that it was added under, so the numbers give their
/// order.
#[derive(Clone, Debug, Default)]
pub(super) struct CardIndex {
    all: BTreeMap<usize, CardSummary>,
    by_date: BTreeSet<(DateKey, usize)>,
    count_by_team: BTreeMap<NameKey, usize>,
    added: usize,
}

impl CardIndex {
    pub(super) fn add(&mut self, card: CardSummary) {
        self.by_date.extend(keys(&card.when).map(|key| (key, self.added)));
        *self.count_by_team.entry(card.team.clone()).or_default() += 1;
        self.all.insert(self.added, card);
        self.added += 1;
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn count_of_team(&self, team: &NameKey) -> usize {
        self.count_by_team.get(team).copied().unwrap_or(0)
    }

    pub(super) fn get(&self, number: usize) -> &CardSummary {
        &self.all[&number]
    }

    pub(super) fn remove(&mut self, number: usize) {
        let Some(card) = self.all.remove(&number) else { return };
        if let Some(count) = self.count_by_team.get_mut(&card.team) {
            *count -= 1;
        }
        for key in keys(&card.when) {
            self.by_date.remove(&(key, number));
        }
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = u64> {
        self.all.values().map(|card| card.line)
    }

    /// The numbers of the first `count` wanted cards that could have been bowled then.
    pub(super) fn find(
        &self,
        when: &SheetDate,
        count: usize,
        is_wanted: impl Fn(&CardSummary) -> bool,
    ) -> Vec<usize> {
        let same_or_longer = [DateKey::Exactly(when.numbers), DateKey::Beginning(when.numbers)];
        let mut found = Vec::new();
        for key in when.shorter_dates().map(DateKey::Exactly).chain(same_or_longer) {
            let numbers = self.by_date.range((key, 0)..=(key, usize::MAX)).map(|&(_, number)| number);
            let fits =
                |&number: &usize| is_wanted(self.get(number)) && !self.get(number).when.is_apart_from(when);
            found.extend(numbers.take(count + MAX_SKIPPED_CARDS).filter(fits).take(count));
        }
        found.sort_unstable();
        found.truncate(count);
        found
    }
}

fn keys(when: &SheetDate) -> impl Iterator<Item = DateKey> {
    when.shorter_dates().map(DateKey::Beginning).chain([DateKey::Exactly(when.numbers)])
}
