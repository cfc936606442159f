//! Adds up a season's games into each bowler's figures.

use std::collections::HashMap;

use super::days::Day;
use super::games::{Games, Listed};
use crate::card::name::NameKey;
use crate::league::members::Member;
use crate::league::stats::bowler::Group;
use crate::notation::facts::Status;
use crate::{Bowler, By, GameKind, Stats};

impl Games {
    /// The figures of the games that are [`Status::Bowled`], for each bowler or each of a bowler's groups.
    ///
    /// Bowlers are in the order in which they first came. Listed bowlers who have no games follow them, unless the groups
    /// are dates, months or sources.
    pub fn bowlers(&self, by: Option<By>) -> Vec<Bowler> {
        let league_kind = self.league_kind();
        let mut has_figures = vec![false; self.names.members().len()];
        let mut all = Vec::new();
        for games in self.of_each_bowler(|game| game.day().is_some() || !by.is_some_and(By::needs_days)) {
            let games: Vec<Listed<'_>> = games.into_iter().map(|nth| self.get(nth)).collect();
            let first = games[0];
            let mut groups = self.groups(games, by);
            if let Some(place) =
                self.names.listed(first.occasion.bowler).filter(|_| first.kind() == league_kind)
            {
                has_figures[place] |= !groups.is_empty();
                for group in &mut groups {
                    group.entering_average = self.names.members()[place].entering_average;
                }
            }
            all.append(&mut groups);
        }
        if matches!(by, None | Some(By::Team)) {
            let without_figures =
                self.names.members().iter().zip(has_figures).filter(|(_, has_figures)| !has_figures);
            all.extend(without_figures.map(|(member, _)| without_games(member, league_kind, by)));
        }
        all
    }

    /// The figures of each group of one bowler's games of one kind.
    fn groups(&self, mut games: Vec<Listed<'_>>, by: Option<By>) -> Vec<Bowler> {
        let left_out =
            self.last.as_ref().map_or(0, |last| last.left_out(games[0].occasion.bowler, games[0].kind()));
        let bowled = games.iter().filter(|game| game.status() == Status::Bowled).count() as u64;
        if matches!(by, Some(By::Team | By::Source)) {
            let mut places = HashMap::new();
            for (nth, game) in games.iter().enumerate() {
                places.entry(group_of(game, by)).or_insert(nth);
            }
            games.sort_by_key(|game| places[&group_of(game, by)]);
        }
        let mut groups = Vec::new();
        let mut so_far = Stats::new();
        for group in games.chunk_by(|a, b| group_of(a, by) == group_of(b, by)) {
            let Some(mut bowler) = add_up(group, by) else { continue };
            bowler.games().for_each(|(_, score)| so_far.add_score(score));
            let to_date = by.is_some_and(By::needs_days).then(|| so_far.clone());
            bowler.season_games = left_out + to_date.as_ref().map_or(bowled, Stats::games);
            bowler.group = by.map(|by| Box::new(Group { by, label: label(&group[0], by), to_date }));
            groups.push(bowler);
        }
        // A bowler has one handicap, whichever team they bowl for and whichever file their games are in.
        if matches!(by, Some(By::Team | By::Source)) {
            for group in &mut groups {
                group.overall_average = so_far.average();
            }
        }
        groups
    }
}

/// The figures of some of one bowler's games, unless there is nothing to say of them.
fn add_up(games: &[Listed<'_>], by: Option<By>) -> Option<Bowler> {
    let name = games[0].name().unwrap_or_default();
    let mut bowler = Bowler::new(name, games[0].kind());
    bowler.team = team_of(games).map(str::to_owned);
    let mut has_refused_card = false;
    for row in games.chunk_by(|a, b| a.entry.occasion == b.entry.occasion) {
        // A group has its day already, and keeps its date as it was written.
        let date = match row[0].day() {
            Some(day) if by.is_none() => day.to_string(),
            _ => row[0].date().unwrap_or_default().to_owned(),
        };
        for game @ Listed { entry, .. } in row {
            match (entry.status, entry.score) {
                (Status::Bowled, Some(score)) => {
                    let number = game.game_number().filter(|_| entry.may_join_series).unwrap_or_default();
                    bowler.count(score, game.marks(), &date, number);
                }
                (Status::Unfinished, _) => bowler.unfinished += 1,
                (Status::Refused, _) => has_refused_card |= entry.is_card,
                _ => {}
            }
            bowler.stats.add_series(entry.series);
        }
    }
    let has_games = bowler.stats.games() + bowler.unfinished > 0;
    (has_games || (has_refused_card && !name.is_empty())).then_some(bowler)
}

/// The team that a bowler is shown under. For one who is not listed, it is the team of their last game that has one.
fn team_of<'a>(games: &[Listed<'a>]) -> Option<&'a str> {
    let last_team = || games.iter().rev().find_map(Listed::team);
    let Some(member) = games[0].member() else { return last_team() };
    // A listed bowler with no team who has bowled for several is a substitute, and belongs to none.
    let is_only_team = |team: &&str| {
        games
            .iter()
            .filter_map(Listed::team)
            .all(|other| other == *team || NameKey::of(other) == NameKey::of(team))
    };
    member.team().or_else(|| last_team().filter(is_only_team))
}

fn without_games(member: &Member, kind: GameKind, by: Option<By>) -> Bowler {
    let mut bowler = Bowler::new(&member.name, kind);
    bowler.team = member.team().map(str::to_owned);
    bowler.entering_average = member.entering_average;
    bowler.group =
        by.map(|by| Box::new(Group { by, label: bowler.team.clone().unwrap_or_default(), to_date: None }));
    bowler
}

/// What is the same for the games of one group.
fn group_of<'a>(game: &Listed<'a>, by: Option<By>) -> (Option<Day>, Option<&'a str>) {
    match by {
        None => (None, None),
        Some(By::Date) => (game.day(), None),
        Some(By::Month) => (game.day().map(Day::first_of_month), None),
        Some(By::Team) => (None, team_as_listed(game)),
        Some(By::Source) => (None, Some(game.source())),
    }
}

/// The game's team. If that is the bowler's listed team, it is written as the settings have it, so `OWLS` is `Owls`.
fn team_as_listed<'a>(game: &Listed<'a>) -> Option<&'a str> {
    let team = game.team()?;
    let is_same = |listed: &&str| *listed == team || NameKey::of(listed) == NameKey::of(team);
    game.member().and_then(Member::team).filter(is_same).or(Some(team))
}

fn label(game: &Listed<'_>, by: By) -> String {
    match group_of(game, Some(by)) {
        (Some(day), _) if by == By::Month => day.to_string()[.."2026-03".len()].to_owned(),
        (Some(day), _) => day.to_string(),
        (_, text) => text.unwrap_or_default().to_owned(),
    }
}
