//! Sorts a description's columns into groups, one for each bowler of a row, and refuses roles that make no game.

use std::ops::Range;

use super::games::{GameColumns, Holds, games_among};
use super::refusal::{bad_roles, called};
use crate::sheet::part::slot::{Extent, Pins, Slot};
use crate::sheet::table::{Column, ColumnRole};
use crate::{Error, GameKind};

/// The most games in one row. Each one's card keeps the whole row, to show its faults in.
pub(crate) const MOST_GAMES_A_ROW: usize = 256;

/// A group that has no column with one of these roles shares another group's.
const SHARED: [ColumnRole; 6] = [
    ColumnRole::Date,
    ColumnRole::Team,
    ColumnRole::Game,
    ColumnRole::FrameNumber,
    ColumnRole::BallNumber,
    ColumnRole::Kind,
];

/// A group can use only one column with each of these roles.
const SINGLE: [ColumnRole; 7] = [
    ColumnRole::Date,
    ColumnRole::Team,
    ColumnRole::Game,
    ColumnRole::FrameNumber,
    ColumnRole::BallNumber,
    ColumnRole::Series,
    ColumnRole::SeriesHandicap,
];

/// One bowler's columns across a row.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub(crate) span: Range<usize>,
    /// The bowler, if the description says who it is.
    pub(super) name: Option<String>,
    /// The columns that make up the name.
    pub(super) names: Vec<usize>,
    pub(crate) games: Vec<GameColumns>,
    /// The columns of sums and handicaps that are about all of its games.
    pub(super) sums: Vec<(Slot, usize)>,
    /// The first column with each role, in the order of [`ColumnRole::ALL`].
    first: Vec<Option<usize>>,
}

/// The groups of a description. One that ignores every column has none.
pub(crate) fn groups(columns: &[Column]) -> Result<Vec<Group>, Error> {
    if !columns.iter().any(|column| column.role.holds_a_game()) {
        let ignores_all =
            !columns.is_empty() && columns.iter().all(|column| column.role == ColumnRole::Ignore);
        let help = "give a column the role `score`, `marks`, `frame` or `ball`, or ignore them all to leave the table out";
        return if ignores_all { Ok(Vec::new()) } else { Err(bad_roles("no column holds a game", help)) };
    }
    let mut all: Vec<Group> = Vec::new();
    for span in spans(columns) {
        let group = Group::new(columns, span, all.last())?;
        all.extend(group.split_by_kind());
    }
    let is_nameless = |group: &Group| group.names.is_empty() && group.name.is_none();
    if is_nameless(&all[0]) && all.iter().any(|group| !group.names.is_empty()) {
        let why = format!(
            "{} has no `name` column before it, but later games do",
            called(columns, all[0].first_game_column())
        );
        return Err(bad_roles(
            why,
            "put each `name` before its games, or write `name = \"Ann\"` on the column",
        ));
    }
    for (game, place) in all.iter_mut().flat_map(|group| &mut group.games).zip(0..) {
        game.place = place;
        if place == MOST_GAMES_A_ROW {
            return Err(bad_roles(
                format!("a row can hold at most {MOST_GAMES_A_ROW} games"),
                "split the table",
            ));
        }
    }
    Ok(all)
}

/// The role of the columns that name a row's bowler: `name`, or `label` if there is no `name` column.
fn naming_role(columns: &[Column]) -> ColumnRole {
    if columns.iter().any(|column| column.role == ColumnRole::Name) {
        ColumnRole::Name
    } else {
        ColumnRole::Label
    }
}

/// Whether it has this role, and is not the thrower of one Baker frame.
fn is_name(column: &Column, naming: ColumnRole) -> bool {
    column.role == naming && column.frame.is_none()
}

/// The columns of each group. Another begins at a name that comes between games, or at a game that says whose it is.
fn spans(columns: &[Column]) -> Vec<Range<usize>> {
    let naming = naming_role(columns);
    let last_game = columns.iter().rposition(|column| column.role.holds_a_game()).unwrap_or(0);
    let first_named =
        columns.iter().position(|column| is_name(column, naming) || column.name.is_some()).unwrap_or(0);
    let mut starts = vec![0];
    let (mut has_game, mut owner) = (false, None);
    for (place, column) in columns.iter().enumerate().take(last_game + 1) {
        let has_other_owner = column.name.is_some() && column.name.as_ref() != owner;
        let begins_group = is_name(column, naming) || has_other_owner || column.role == ColumnRole::TeamTotal;
        if has_game && begins_group {
            // Columns that come before the first name, such as a team, may be repeated before each name.
            let before = columns[..place].iter().rev().zip(columns[..first_named].iter().rev());
            let repeated = before.take_while(|(a, b)| a.role == b.role && !a.role.holds_a_game()).count();
            starts.push(place - repeated);
            has_game = false;
        }
        has_game |= column.role.holds_a_game();
        owner = column.name.as_ref().or(owner);
    }
    let ends = starts.iter().skip(1).copied().chain([columns.len()]);
    starts.iter().zip(ends).map(|(&start, end)| start..end).collect()
}

impl Group {
    fn new(columns: &[Column], span: Range<usize>, before: Option<&Self>) -> Result<Self, Error> {
        let with = |role: ColumnRole| span.clone().filter(move |&column| columns[column].role == role);
        if let Some(second) = SINGLE.into_iter().find_map(|role| with(role).nth(1)) {
            let why = format!(
                "{} is a second `{}` for one bowler",
                called(columns, second),
                columns[second].role.code()
            );
            return Err(bad_roles(why, "give one of them the role `ignore`"));
        }
        let first_with = |role: ColumnRole| {
            let shared = || match before {
                Some(before) => before.column(role),
                None => columns.iter().position(|column| column.role == role),
            };
            with(role).next().or_else(|| SHARED.contains(&role).then(shared)?)
        };
        let naming = naming_role(columns);
        let mut names: Vec<usize> =
            span.clone().filter(|&column| is_name(&columns[column], naming)).collect();
        if names.is_empty() {
            names = before.map(|before| before.names.clone()).unwrap_or_default();
        }
        let games = games_among(columns, span.clone(), first_with(ColumnRole::FrameNumber).is_some())?;
        let mut group = Self {
            name: span.clone().find_map(|column| columns[column].name.clone()),
            first: ColumnRole::ALL.iter().copied().map(first_with).collect(),
            names,
            games,
            sums: Vec::new(),
            span: span.clone(),
        };
        group.check_names(columns)?;
        group.place_sums(columns)?;
        Ok(group)
    }

    /// The group's column with this role, or its first.
    #[inline]
    pub(crate) fn column(&self, role: ColumnRole) -> Option<usize> {
        self.first[role as usize]
    }

    pub(super) fn first_game_column(&self) -> usize {
        self.games[0].cells[0].column
    }

    pub(super) fn places(&self) -> Range<usize> {
        self.games[0].place..self.games[0].place + self.games.len()
    }

    fn check_names(&self, columns: &[Column]) -> Result<(), Error> {
        let is_before = |column: &usize| *column < self.first_game_column();
        match self.names.iter().find(|column| !is_before(column)) {
            Some(&late) if self.names.iter().any(is_before) => Err(bad_roles(
                format!("{} is a second name, and no game follows it", called(columns, late)),
                "give it the role `ignore`",
            )),
            _ => Ok(()),
        }
    }

    /// With a handicap or a handicap total for each game, they go to the games in order. One more is the whole row's.
    fn place_sums(&mut self, columns: &[Column]) -> Result<(), Error> {
        let span = self.span.clone();
        let with = |role: ColumnRole| {
            span.clone().filter(|&column| columns[column].role == role).collect::<Vec<_>>()
        };
        let (mut handicaps, mut totals) = (with(ColumnRole::Handicap), with(ColumnRole::HandicapTotal));
        let count = self.games.len();
        if handicaps.len() >= count {
            self.games
                .iter_mut()
                .zip(handicaps.drain(..count))
                .for_each(|(game, column)| game.handicap = Some(column));
        }
        if totals.len() >= count {
            self.games
                .iter_mut()
                .zip(totals.drain(..count))
                .for_each(|(game, column)| game.handicap_total = Some(column));
        }
        if let Some(&extra) = handicaps.get(1).or(totals.get(1)) {
            let why = format!("it is not clear which game {} is for", called(columns, extra));
            return Err(bad_roles(why, "give the role to one column, or to one for each game"));
        }
        let sums = [
            ((Extent::Each, Pins::Handicap), handicaps.pop()),
            ((Extent::Series, Pins::Scratch), self.column(ColumnRole::Series)),
            ((Extent::Series, Pins::Handicap), self.column(ColumnRole::SeriesHandicap)),
            ((Extent::Series, Pins::Total), totals.pop()),
        ];
        self.sums = sums.into_iter().filter_map(|(slot, column)| Some((slot, column?))).collect();
        Ok(())
    }

    /// Scores of another kind of game make a group of their own, so that they are in none of the sums.
    fn split_by_kind(mut self) -> Vec<Self> {
        let mut games = std::mem::take(&mut self.games);
        let kind = |game: &GameColumns| {
            if game.holds == Holds::Score { game.facts.kind } else { GameKind::Standard }
        };
        games.sort_by_key(kind);
        let mut all = Vec::new();
        for same in games.chunk_by(|a, b| kind(a) == kind(b)) {
            all.push(Self { games: same.to_vec(), ..self.clone() });
            self.sums.clear();
        }
        all
    }
}
