//! The list of a season's games, and a view of one game in it.

use std::collections::{BTreeMap, HashMap};
use std::num::NonZeroUsize;

use super::days::{Day, Occasion};

use super::note_list::NoteList;
use super::texts::{TextId, TextPool};
use crate::league::members::Member;
use crate::league::stats::names::BowlerNames;
use crate::notation::facts::{Status, given};
use crate::{Error, Game, GameKind, Left};

/// What a card says about its frames, besides the pins that fell.
#[derive(Clone, Debug, Default)]
pub(super) struct FrameDetails {
    pub(super) leaves: Vec<Left>,
    /// In a Baker game, the bowler of each.
    pub(super) bowlers: Vec<usize>,
}

/// One game in the list.
#[derive(Clone, Debug)]
pub(super) struct GameEntry {
    pub(super) kind: GameKind,
    pub(super) details: Option<Box<FrameDetails>>,
    pub(super) occasion: usize,
    pub(super) number: TextId,
    pub(super) score: Option<u16>,
    pub(super) handicap: Option<i32>,
    /// Whether the sheet wrote its score with the handicap in it. `score` has it taken off.
    pub(super) had_handicap: bool,
    pub(super) marks: Option<Game>,
    pub(super) status: Status,
    /// The pins of a series that ends with it.
    pub(super) series: Option<u32>,
    pub(super) is_card: bool,
    /// Whether its game number can join it to a series. The games of one row are a series only all together.
    pub(super) may_join_series: bool,
}

/// What [`Games::keep_last`] did.
#[derive(Clone, Debug)]
pub(super) struct LastGames {
    pub(super) count: NonZeroUsize,
    /// How many games that count were left out, for each bowler and kind.
    pub(super) left_out: HashMap<(usize, GameKind), u64>,
    /// A note, if some dates do not show which games were the last.
    pub(super) order_note: Option<Error>,
}

impl LastGames {
    pub(super) fn left_out(&self, bowler: usize, kind: GameKind) -> u64 {
        self.left_out.get(&(bowler, kind)).copied().unwrap_or(0)
    }
}

/// Every game of a [`Logbook`](crate::Logbook), in the order of its inputs.
#[derive(Clone, Debug)]
pub struct Games {
    pub(super) entries: Vec<GameEntry>,
    pub(super) occasions: Vec<Occasion>,
    pub(super) sources: Vec<String>,
    pub(super) texts: TextPool,
    pub(super) names: BowlerNames,
    pub(super) notes: NoteList,
    /// If the games were limited to a range of days, how many were left out for having no day.
    pub(super) undated: Option<usize>,
    /// Present if only each bowler's last games were kept.
    pub(super) last: Option<LastGames>,
}

impl Games {
    /// Each game, whether it counts or not.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Listed<'_>> + Clone {
        (0..self.entries.len()).map(|nth| self.get(nth))
    }

    pub(crate) fn get(&self, nth: usize) -> Listed<'_> {
        Listed { games: self, entry: &self.entries[nth], occasion: self.occasion(nth) }
    }

    pub(super) fn occasion(&self, nth: usize) -> &Occasion {
        &self.occasions[self.entries[nth].occasion]
    }

    /// Keeps only the games from `since` to `until`, if either is given.
    pub(super) fn keep_between(&mut self, since: Option<Day>, until: Option<Day>) {
        if since.or(until).is_some() {
            self.undated = Some(self.iter().filter(|game| game.day().is_none()).count());
            let is_within =
                |day| since.is_none_or(|since| since <= day) && until.is_none_or(|until| day <= until);
            self.entries.retain(|entry| self.occasions[entry.occasion].day.is_some_and(is_within));
        }
    }

    /// The indexes of each bowler's games of each kind. They are in order of day if all have one, and otherwise in
    /// the order of the inputs.
    pub(crate) fn of_each_bowler(&self, is_wanted: impl Fn(&Listed<'_>) -> bool) -> Vec<Vec<usize>> {
        let mut all: BTreeMap<(usize, GameKind), Vec<usize>> = BTreeMap::new();
        for (nth, game) in self.iter().enumerate().filter(|(_, game)| is_wanted(game)) {
            all.entry((game.occasion.bowler, game.kind())).or_default().push(nth);
        }
        for games in all.values_mut().filter(|games| self.have_days(games)) {
            games.sort_by_key(|&nth| self.occasion(nth).day);
        }
        all.into_values().collect()
    }

    /// Whether games were left out on purpose, by a range of days or by keeping only the last ones.
    pub(crate) fn is_part_of_season(&self) -> bool {
        self.undated.is_some() || self.last.is_some()
    }

    pub(super) fn have_days(&self, games: &[usize]) -> bool {
        games.iter().all(|&nth| self.occasion(nth).day.is_some())
    }

    /// The kind of game that entering averages are for. It is no-tap only in a league that bowls no standard games.
    pub(super) fn league_kind(&self) -> GameKind {
        let has =
            |kind| self.entries.iter().any(|entry| entry.kind == kind && entry.status == Status::Bowled);
        if !has(GameKind::Standard) && has(GameKind::NoTap) { GameKind::NoTap } else { GameKind::Standard }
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

/// One of the [`Games`].
#[derive(Clone, Copy, Debug)]
pub struct Listed<'a> {
    games: &'a Games,
    pub(super) entry: &'a GameEntry,
    pub(super) occasion: &'a Occasion,
}

impl<'a> Listed<'a> {
    fn text_of(&self, id: TextId) -> Option<&'a str> {
        given(self.games.texts.text(id))
    }

    /// The input that it is in.
    pub fn source(&self) -> &'a str {
        &self.games.sources[self.occasion.source]
    }

    /// The worksheet, for a game from a workbook.
    pub fn worksheet(&self) -> Option<&'a str> {
        self.text_of(self.occasion.worksheet)
    }

    /// The line or spreadsheet row, from 1.
    pub fn line(&self) -> u64 {
        self.occasion.line
    }

    /// The bowler, as listed in the settings, or else as first written or as an alias has it.
    pub fn name(&self) -> Option<&'a str> {
        given(&self.games.names.all[self.occasion.bowler])
    }

    /// The team as it is written, or else the bowler's team in the settings.
    pub fn team(&self) -> Option<&'a str> {
        self.written_team().or_else(|| self.member()?.team())
    }

    pub(super) fn written_team(&self) -> Option<&'a str> {
        self.text_of(self.occasion.team)
    }

    pub(super) fn member(&self) -> Option<&'a Member> {
        self.games.names.member(self.occasion.bowler)
    }

    /// The game's number, as it is written or by its place in its row.
    pub fn game_number(&self) -> Option<&'a str> {
        self.text_of(self.entry.number)
    }

    /// The date or the week, as it is written.
    pub fn date(&self) -> Option<&'a str> {
        self.text_of(self.occasion.date)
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

    /// Its balls, if they are written and make a legal game.
    pub fn marks(&self) -> Option<&'a Game> {
        self.entry.marks.as_ref()
    }

    /// The sort of game.
    pub fn kind(&self) -> GameKind {
        self.entry.kind
    }

    pub(crate) fn leaves(&self) -> &'a [Left] {
        self.entry.details.as_ref().map_or(&[], |details| &details.leaves)
    }

    /// In a Baker game, the bowler of each frame.
    pub(crate) fn bowlers(&self) -> Vec<&'a str> {
        let places = self.entry.details.iter().flat_map(|details| &details.bowlers);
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
}
