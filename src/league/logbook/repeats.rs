//! Finds the games that are in more than one input or worksheet, as a week is in its own file and in the season's.

use std::collections::HashMap;

use super::days::Occasion;
use super::games::Games;
use crate::card::name::NameKey;
use crate::league::period::periods_differ;
use crate::notation::date::day_key;
use crate::notation::facts::Status;
use crate::sheet::keywords::is_leaderboard_heading;
use crate::{Error, ErrorKind};

/// This many scores in a row are not repeated by chance.
pub(super) const RUN_LENGTH: usize = 3;

/// A run or a night is compared with at most this many earlier ones that have the same scores. This keeps the work
/// linear.
pub(super) const MAX_ALIKE: usize = 64;

impl Games {
    /// Marks the games that are copies of others, and adds a note for any that may be.
    pub(super) fn mark_repeats(&mut self) {
        let mut nights = Vec::new();
        if self
            .occasions
            .windows(2)
            .any(|pair| (pair[0].source, pair[0].worksheet) != (pair[1].source, pair[1].worksheet))
        {
            self.mark_same_inputs();
            nights = self.merge_nights();
        }
        let mut bowled: Vec<Vec<usize>> = vec![Vec::new(); self.names.all.len()];
        for nth in (0..self.entries.len()).filter(|&nth| self.entries[nth].status == Status::Bowled) {
            bowled[self.occasion(nth).bowler].push(nth);
        }
        for games in &bowled {
            let section = |nth: usize| (self.occasion(nth).source, self.occasion(nth).worksheet);
            let sections: Vec<&[usize]> = games.chunk_by(|&a, &b| section(a) == section(b)).collect();
            if sections.len() > 1 {
                self.mark_runs(&sections);
                self.mark_leaderboard_copies(&sections);
            }
            self.report_odd_days(&sections);
        }
        self.report_undated_nights(&nights);
    }

    /// Marks each input that has exactly the same games as an earlier one.
    fn mark_same_inputs(&mut self) {
        let all: Vec<usize> = (0..self.entries.len()).collect();
        let inputs: Vec<&[usize]> =
            all.chunk_by(|&a, &b| self.occasion(a).source == self.occasion(b).source).collect();
        let mut first_with = HashMap::new();
        for games in inputs {
            let content = |&nth: &usize| {
                let entry = &self.entries[nth];
                let Occasion { bowler, team, date, period, day, .. } = *self.occasion(nth);
                (
                    bowler,
                    team,
                    (date, period, day),
                    entry.number,
                    entry.kind,
                    entry.status,
                    entry.score,
                    entry.marks,
                )
            };
            let earlier =
                *first_with.entry(games.iter().map(content).collect::<Vec<_>>()).or_insert(games[0]);
            if earlier == games[0] {
                continue;
            }
            let source = self.occasion(games[0]).source;
            let why =
                format!("{} has the same games as {}", self.sources[source], self.get(earlier).source());
            let note = Error::from(ErrorKind::RepeatedGames).because(why).with_help("they were counted once");
            self.notes.add(source, Some(&note));
            for &nth in games {
                if self.entries[nth].status != Status::Refused {
                    self.entries[nth].status = Status::Copy;
                }
            }
        }
    }

    fn scores(&self, run: &[usize]) -> [Option<u16>; RUN_LENGTH] {
        std::array::from_fn(|at| self.entries[*run.get(at)?].score)
    }

    /// Marks each run of one bowler's games that is also in an earlier input or worksheet.
    fn mark_runs(&mut self, sections: &[&[usize]]) {
        let mut runs = HashMap::<_, Vec<&[usize]>>::new();
        for games in sections {
            for run in games.windows(RUN_LENGTH) {
                let is_same = |other: &&&[usize]| {
                    run.iter().zip(**other).all(|(&a, &b)| !self.are_on_different_dates(a, b))
                };
                if let Some(other) = runs.get(&self.scores(run)).into_iter().flatten().find(is_same) {
                    self.mark_copies(run, other[0]);
                }
            }
            for run in games
                .windows(RUN_LENGTH)
                .filter(|run| run.iter().any(|&nth| self.entries[nth].status == Status::Bowled))
            {
                let alike = runs.entry(self.scores(run)).or_default();
                if alike.len() < MAX_ALIKE {
                    alike.push(run);
                }
            }
        }
    }

    /// Marks one bowler's games on a worksheet such as `High games`, if all of them are on other worksheets too.
    fn mark_leaderboard_copies(&mut self, sections: &[&[usize]]) {
        let (leaderboards, others): (Vec<&[usize]>, Vec<&[usize]>) = sections
            .iter()
            .partition(|games| self.get(games[0]).worksheet().is_some_and(is_leaderboard_heading));
        let known: HashMap<_, usize> =
            others.concat().into_iter().map(|nth| (self.entries[nth].score, nth)).collect();
        for games in leaderboards {
            let same: Option<Vec<usize>> =
                games.iter().map(|&nth| known.get(&self.entries[nth].score).copied()).collect();
            if let Some(same) = same {
                self.mark_copies(games, same[0]);
            }
        }
    }

    fn mark_copies(&mut self, games: &[usize], earlier: usize) {
        self.note_repeat(games[0], earlier, "they were counted once");
        for &nth in games {
            self.entries[nth].status = Status::Copy;
        }
    }

    /// Adds notes for anything odd in one bowler's day: the same games twice, or two teams. The games still count.
    fn report_odd_days(&mut self, sections: &[&[usize]]) {
        let dated = |(section, games): (usize, &&[usize])| {
            games.iter().map(move |&nth| (section, nth)).collect::<Vec<_>>()
        };
        let mut all: Vec<(usize, usize)> = sections.iter().enumerate().flat_map(dated).collect();
        all.retain(|&(_, nth)| {
            self.occasion(nth).day.is_some() && self.entries[nth].status == Status::Bowled
        });
        all.sort_by_key(|&(_, nth)| self.occasion(nth).day);
        let days: Vec<&[(usize, usize)]> =
            all.chunk_by(|a, b| self.occasion(a.1).day == self.occasion(b.1).day).collect();
        for day in days {
            let games: Vec<usize> = day.iter().map(|&(_, nth)| nth).collect();
            self.report_two_teams(&games);
            let mut scores = HashMap::new();
            for &(section, nth) in day.iter().filter(|_| day[0].0 != day[day.len() - 1].0) {
                let (first, other) = *scores.entry(self.entries[nth].score).or_insert((section, nth));
                if first != section {
                    self.note_repeat(
                        nth,
                        other,
                        "most of the other games differ, so both were counted; delete one if it is a copy",
                    );
                }
            }
            self.report_repeated_run(&games);
        }
        for section in sections {
            let is_undated =
                |&nth: &usize| self.occasion(nth).day.is_none() && self.entries[nth].status == Status::Bowled;
            let undated: Vec<usize> = section.iter().copied().filter(is_undated).collect();
            self.report_repeated_run(&undated);
        }
    }

    /// Adds a note for the first run of these games that is repeated among them, as when a recap is pasted twice.
    fn report_repeated_run(&mut self, games: &[usize]) {
        // Four games may be a night of two, given twice.
        let length = if games.len() == 4 { 2 } else { RUN_LENGTH };
        let mut starts = HashMap::new();
        for (start, run) in games.windows(length).enumerate() {
            let scores = self.scores(run);
            let first = *starts.entry(scores).or_insert(start);
            let is_varied = scores[..length].iter().any(|&score| score != scores[0]);
            if first + length <= start && is_varied && !self.are_on_different_dates(run[0], games[first]) {
                let outcome = "they are in the same file, so both were counted; delete one if it is a copy";
                self.note_repeat(run[0], games[first], outcome);
                return;
            }
        }
    }

    fn report_two_teams(&mut self, games: &[usize]) {
        let mut teams = games.iter().filter_map(|&nth| Some((self.get(nth), self.get(nth).written_team()?)));
        let Some((_, first)) = teams.next() else { return };
        if let Some((game, other)) =
            teams.find(|&(_, team)| team != first && NameKey::of(team) != NameKey::of(first))
            && let Some(name) = game.name()
        {
            let why = format!(
                "{name:.60} bowled for both `{first:.40}` and `{other:.40}` on the same day; see {}",
                game.place()
            );
            let note = Error::from(ErrorKind::MixedNames).because(why).with_help(
                "if these are two bowlers, give them different names, such as by adding an initial",
            );
            self.notes.add(self.occasion(games[0]).source, Some(&note));
        }
    }

    /// Whether the dates or the weeks of two games show that they are not the same game.
    pub(super) fn are_on_different_dates(&self, one: usize, other: usize) -> bool {
        let [one, other] = [one, other].map(|nth| self.occasion(nth));
        if let Some((one, other)) = one.day.zip(other.day) {
            return one != other;
        }
        if periods_differ(self.texts.text(one.period), self.texts.text(other.period)) {
            return true;
        }
        let [one, other] = [one, other].map(|occasion| day_key(self.texts.text(occasion.date)));
        !one.is_empty() && !other.is_empty() && one.iter().zip(&other).any(|(one, other)| one != other)
    }

    pub(super) fn note_repeat(&mut self, nth: usize, earlier: usize, outcome: &'static str) {
        if self.entries[nth].status == Status::Bowled {
            let game = self.get(nth);
            let name = game.name().unwrap_or("a bowler");
            let date = game.date().map(|date| format!(" on {date:.40}")).unwrap_or_default();
            let why = format!(
                "{name:.60}'s games{date} in {} are also in {}",
                game.place(),
                self.get(earlier).place()
            );
            let note = Error::from(ErrorKind::RepeatedGames).because(why).with_help(outcome);
            self.notes.add(self.occasion(nth).source, Some(&note));
        }
    }
}
