//! Works out what each listed bowler had bowled before each night.

use std::collections::HashMap;

use super::games::{Games, Listed};
use crate::Stats;
use crate::league::earlier_games::{BowlersLine, EarlierGames, GamesBefore};
use crate::notation::facts::Status;

impl Games {
    /// The earlier games for the lines of each input, by its name.
    pub(crate) fn earlier_games(&self) -> HashMap<&str, EarlierGames> {
        let kind = self.league_kind();
        let mut all: HashMap<&str, EarlierGames> = HashMap::new();
        for games in self.of_each_bowler(|game| game.kind() == kind) {
            let Some(member) = self.names.listed(self.occasion(games[0]).bowler) else { continue };
            let games: Vec<Listed<'_>> = games.into_iter().map(|nth| self.get(nth)).collect();
            let mut so_far = Stats::new();
            for night in games.chunk_by(is_same_night) {
                // Without days, nothing says where in the season a second copy of a night belongs.
                if night.iter().all(|game| game.status() == Status::Copy) {
                    continue;
                }
                let earlier = GamesBefore { games: so_far.games(), average: so_far.average() };
                for game in night {
                    let line = BowlersLine {
                        worksheet: game.worksheet().map(str::to_owned),
                        line: game.line(),
                        member,
                    };
                    let known = all.entry(game.source()).or_default().entry(line).or_insert(Some(earlier));
                    known.take_if(|known| *known != earlier);
                    if let (Status::Bowled, Some(score)) = (game.status(), game.score()) {
                        so_far.add_score(score);
                    }
                }
            }
        }
        all
    }
}

/// Whether a bowler's next game is of the same night. With no day, a night ends with its sheet, its date or a new game 1.
fn is_same_night(game: &Listed<'_>, next: &Listed<'_>) -> bool {
    if game.day().is_some() || next.day().is_some() {
        return game.day() == next.day();
    }
    let [night, next_night] = [game, next]
        .map(|Listed { occasion, .. }| (occasion.source, occasion.worksheet, occasion.date, occasion.period));
    night == next_night && next.game_number() != Some("1")
}
