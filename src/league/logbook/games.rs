//! The list of a season's games, and its fold into each bowler's figures.

use std::collections::HashMap;

use super::days::{Day, Occasion};
use super::words::{Id, Words};
use crate::league::stats::bowler::Group;
use crate::league::stats::names::Names;
use crate::notation::facts::{Status, given};
use crate::{Bowler, By, Error, ErrorKind, Game, GameKind, Left, Stats};

/// What a card says of its frames besides their marks.
#[derive(Clone, Debug, Default)]
pub(super) struct Racks {
    pub(super) leaves: Vec<Left>,
    /// In a Baker game, the bowler of each.
    pub(super) bowlers: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) kind: GameKind,
    pub(super) racks: Option<Box<Racks>>,
    pub(super) occasion: usize,
    pub(super) number: Id,
    pub(super) score: Option<u16>,
    pub(super) handicap: Option<i32>,
    /// Whether the sheet wrote its score with the handicap in it. `score` has it taken off.
    pub(super) had_handicap: bool,
    pub(super) marks: Option<Game>,
    pub(super) status: Status,
    /// The pins of a series that ends with it.
    pub(super) series: Option<u32>,
    pub(super) is_card: bool,
    /// Whether its number may make a series of it. The games of one row are a series only as a whole.
    pub(super) counts_up: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    /// The first note of each sort in each source, and how many more there were.
    counted: Vec<(usize, Error, u64)>,
    in_full: Vec<(usize, Error)>,
}

impl Notes {
    pub(super) fn add(&mut self, source: usize, note: Option<&Error>) {
        let Some(note) = note else { return };
        let is_like = |(own, other, _): &&mut (usize, Error, u64)| {
            (*own, other.kind(), other.help()) == (source, note.kind(), note.help())
        };
        match self.counted.iter_mut().rev().find(is_like) {
            Some((.., more)) => *more += 1,
            None => self.counted.push((source, note.clone(), 0)),
        }
    }

    /// Adds one that the user must act on, however many like it there are.
    pub(super) fn add_in_full(&mut self, source: usize, error: Error) {
        self.in_full.push((source, error));
    }
}

/// Every game of a [`Logbook`](crate::Logbook), in the order of its inputs.
#[derive(Clone, Debug)]
pub struct Games {
    pub(super) entries: Vec<Entry>,
    pub(super) occasions: Vec<Occasion>,
    pub(super) sources: Vec<String>,
    pub(super) words: Words,
    pub(super) names: Names,
    pub(super) notes: Notes,
    /// If the days were bounded, how many games were left out for having none.
    pub(super) undated: Option<usize>,
}

impl Games {
    /// Each game, whether it counts or not.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Listed<'_>> + Clone {
        (0..self.entries.len()).map(|nth| self.get(nth))
    }

    pub(super) fn get(&self, nth: usize) -> Listed<'_> {
        Listed { games: self, entry: &self.entries[nth], occasion: self.occasion(nth) }
    }

    pub(super) fn occasion(&self, nth: usize) -> &Occasion {
        &self.occasions[self.entries[nth].occasion]
    }

    pub(super) fn bound(&mut self, since: Option<Day>, until: Option<Day>) {
        if since.or(until).is_some() {
            self.undated = Some(self.iter().filter(|game| game.day().is_none()).count());
            let is_within =
                |day| since.is_none_or(|since| since <= day) && until.is_none_or(|until| day <= until);
            self.entries.retain(|entry| self.occasions[entry.occasion].day.is_some_and(is_within));
        }
    }

    /// The figures of the games that are [`Status::Bowled`], for each bowler or each of a bowler's groups.
    pub fn bowlers(&self, by: Option<By>) -> Vec<Bowler> {
        let mut each: Vec<Vec<Listed<'_>>> = vec![Vec::new(); self.names.all.len()];
        let is_placed = |game: &Listed<'_>| !by.is_some_and(By::needs_days) || game.day().is_some();
        self.iter().filter(is_placed).for_each(|game| each[game.occasion.bowler].push(game));
        each.iter_mut().for_each(|games| games.sort_by_key(Listed::kind));
        let kinds = each.iter().zip(&self.names.all).flat_map(|(games, name)| {
            games.chunk_by(|a, b| a.kind() == b.kind()).map(move |games| (games.to_vec(), name))
        });
        let mut all = Vec::new();
        for (mut games, name) in kinds {
            if games.iter().all(|game| game.day().is_some()) {
                games.sort_by_key(|game| game.day());
            }
            if matches!(by, Some(By::Team | By::Source)) {
                let mut first = HashMap::new();
                let places: Vec<usize> = games
                    .iter()
                    .enumerate()
                    .map(|(nth, game)| *first.entry(game.group(by)).or_insert(nth))
                    .collect();
                let mut placed: Vec<_> = places.into_iter().zip(games).collect();
                placed.sort_by_key(|&(place, _)| place);
                games = placed.into_iter().map(|(_, game)| game).collect();
            }
            let mut to_date = Stats::new();
            for group in games.chunk_by(|a, b| a.group(by) == b.group(by)) {
                let Some(mut bowler) = fold(name, group, by) else { continue };
                bowler.games().for_each(|(_, score)| to_date.add_score(score));
                bowler.group = by.map(|by| {
                    let to_date = by.needs_days().then(|| to_date.clone());
                    Box::new(Group { by, label: group[0].label(by), to_date })
                });
                all.push(bowler);
            }
        }
        all
    }

    /// What whoever lists the games should know, each with its source. [`ErrorKind::BadDate`] and
    /// [`ErrorKind::CopiesDiffer`] are refusals, and so is [`ErrorKind::AmbiguousDate`] where days are needed.
    pub fn notes(&self) -> Vec<(&str, Error)> {
        self.told(true, self.undated.unwrap_or(0))
    }

    /// The same for [`bowlers`](Self::bowlers), where dates may or may not matter.
    pub fn notes_by(&self, by: Option<By>) -> Vec<(&str, Error)> {
        let needs_days = by.is_some_and(By::needs_days);
        let is_lost =
            |game: &Listed<'_>| needs_days && game.status() == Status::Bowled && game.day().is_none();
        let undated = self.undated.unwrap_or_else(|| self.iter().filter(is_lost).count());
        self.told(needs_days || self.undated.is_some(), undated)
    }

    fn told(&self, needs_days: bool, undated: usize) -> Vec<(&str, Error)> {
        let told = |(source, note, more): &(usize, Error, u64)| {
            let detail = note.detail().unwrap_or_default();
            let note = if *more > 0 {
                note.clone().because(format!("{detail}; {more} more like it"))
            } else {
                note.clone()
            };
            (self.sources[*source].as_str(), note)
        };
        let own = self
            .notes
            .counted
            .iter()
            .filter(|(_, note, _)| needs_days || note.kind() != ErrorKind::AmbiguousDate);
        let undated = (undated > 0).then(|| {
            let count = if undated == 1 { "1 game was".to_owned() } else { format!("{undated} games were") };
            let why = format!("{count} left out, for want of a date, or of its year or its order");
            ("", Error::from(ErrorKind::Undated).because(why))
        });
        let in_full =
            self.notes.in_full.iter().map(|(source, error)| (self.sources[*source].as_str(), error.clone()));
        own.map(told).chain(in_full).chain(undated).collect()
    }

    /// Each name that is nearly the same as an earlier one: the earlier name, the later, and a note that says so.
    pub fn similar_names(&self) -> Vec<(&str, &str, Error)> {
        self.names.similar()
    }

    /// The names that have an alias and no games.
    pub fn unused_aliases(&self) -> impl Iterator<Item = &str> {
        self.names.unused_aliases()
    }
}

/// The figures of some of one bowler's games, unless there is nothing to say of them.
fn fold(name: &str, games: &[Listed<'_>], by: Option<By>) -> Option<Bowler> {
    let (mut bowler, mut is_named) = (Bowler::new(name, games[0].kind()), false);
    let (mut date, mut last) = (String::new(), None);
    for game @ Listed { entry, .. } in games {
        if last.replace(entry.occasion) != Some(entry.occasion) {
            // A group has its day already, and keeps its date as it was written.
            date = game
                .day()
                .filter(|_| by.is_none())
                .map_or_else(|| game.date().unwrap_or_default().to_owned(), |day| day.to_string());
        }
        match (entry.status, entry.score) {
            (Status::Bowled, Some(score)) => {
                let number = game.game_number().filter(|_| entry.counts_up).unwrap_or_default();
                bowler.count(score, game.marks(), &date, number);
            }
            (Status::Unfinished, _) => bowler.unfinished += 1,
            _ => is_named |= entry.is_card && entry.status == Status::Refused && !name.is_empty(),
        }
        bowler.stats.add_series(entry.series);
    }
    (is_named || bowler.stats.games() + bowler.unfinished > 0).then_some(bowler)
}

/// One of the [`Games`].
#[derive(Clone, Copy, Debug)]
pub struct Listed<'a> {
    games: &'a Games,
    entry: &'a Entry,
    occasion: &'a Occasion,
}

impl<'a> Listed<'a> {
    fn word(&self, id: Id) -> Option<&'a str> {
        given(self.games.words.text(id))
    }

    /// The input that it is in.
    pub fn source(&self) -> &'a str {
        &self.games.sources[self.occasion.source]
    }

    /// The worksheet, for a game from a workbook.
    pub fn worksheet(&self) -> Option<&'a str> {
        self.word(self.occasion.worksheet)
    }

    /// The line or spreadsheet row, from 1.
    pub fn line(&self) -> u64 {
        self.occasion.line
    }

    /// The bowler, as first spelt or as an alias has it.
    pub fn name(&self) -> Option<&'a str> {
        given(&self.games.names.all[self.occasion.bowler])
    }

    /// The team, as it is written.
    pub fn team(&self) -> Option<&'a str> {
        self.word(self.occasion.team)
    }

    /// The game's number, as it is written or by its place in its row.
    pub fn game_number(&self) -> Option<&'a str> {
        self.word(self.entry.number)
    }

    /// The date or the week, as it is written.
    pub fn date(&self) -> Option<&'a str> {
        self.word(self.occasion.date)
    }

    /// The day, if the date's year and order are known.
    pub fn day(&self) -> Option<Day> {
        self.occasion.day
    }

    /// The scratch score.
    pub fn score(&self) -> Option<u16> {
        self.entry.score
    }

    /// The handicap that is written beside it.
    pub fn handicap(&self) -> Option<i32> {
        self.entry.handicap
    }

    /// Its balls, if it has marks that can be bowled.
    pub fn marks(&self) -> Option<&'a Game> {
        self.entry.marks.as_ref()
    }

    /// The sort of game.
    pub fn kind(&self) -> GameKind {
        self.entry.kind
    }

    pub(crate) fn leaves(&self) -> &'a [Left] {
        self.entry.racks.as_ref().map_or(&[], |racks| &racks.leaves)
    }

    /// In a Baker game, the bowler of each frame.
    pub(crate) fn bowlers(&self) -> Vec<&'a str> {
        let places = self.entry.racks.iter().flat_map(|racks| &racks.bowlers);
        places.map(|&place| self.games.names.all[place].as_str()).collect()
    }

    /// Whether it counts.
    pub fn status(&self) -> Status {
        self.entry.status
    }

    /// Such as `week1.xlsx, Monday:4`.
    pub(crate) fn place(&self) -> String {
        let worksheet = self.worksheet().map(|name| format!(", {name}")).unwrap_or_default();
        format!("{}{worksheet}:{}", self.source(), self.line())
    }

    /// What is the same for the games of one group.
    fn group(&self, by: Option<By>) -> (Option<Day>, Option<&'a str>) {
        match by {
            None => (None, None),
            Some(By::Date) => (self.day(), None),
            Some(By::Month) => (self.day().map(Day::first_of_month), None),
            Some(By::Team) => (None, self.team()),
            Some(By::Source) => (None, Some(self.source())),
        }
    }

    fn label(&self, by: By) -> String {
        match self.group(Some(by)) {
            (Some(day), _) if by == By::Month => day.to_string()[.."2026-03".len()].to_owned(),
            (Some(day), _) => day.to_string(),
            (_, text) => text.unwrap_or_default().to_owned(),
        }
    }
}
