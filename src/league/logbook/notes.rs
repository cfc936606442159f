//! What the reader of a season's list or figures should be told.

use std::collections::HashMap;

use super::games::{Games, Listed};
use crate::notation::facts::Status;
use crate::{By, Error, ErrorKind};

#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    /// The first note of each sort in each source, and how many more there were.
    counted: Vec<(usize, Error, u64)>,
    /// The place in `counted` for each source, kind and help.
    places: HashMap<(usize, ErrorKind, Option<String>), usize>,
    in_full: Vec<(usize, Error)>,
}

impl Notes {
    pub(super) fn add(&mut self, source: usize, note: Option<&Error>) {
        let Some(note) = note else { return };
        let sort = (source, note.kind(), note.help().map(str::to_owned));
        let place = *self.places.entry(sort).or_insert(self.counted.len());
        match self.counted.get_mut(place) {
            Some((.., more)) => *more += 1,
            None => self.counted.push((source, note.clone(), 0)),
        }
    }

    /// Adds one that the user must act on, however many like it there are.
    pub(super) fn add_in_full(&mut self, source: usize, error: Error) {
        self.in_full.push((source, error));
    }
}

impl Games {
    /// What whoever lists the games should know, each with its source. [`ErrorKind::BadDate`] and
    /// [`ErrorKind::CopiesDiffer`] are refusals, and so is [`ErrorKind::AmbiguousDate`] where days are needed.
    /// [`ErrorKind::UnknownBowler`] is a warning.
    pub fn notes(&self) -> Vec<(&str, Error)> {
        self.all_notes(true, self.undated.unwrap_or(0))
    }

    /// The same for [`bowlers`](Self::bowlers), where dates may or may not matter.
    pub fn notes_by(&self, by: Option<By>) -> Vec<(&str, Error)> {
        let needs_days = by.is_some_and(By::needs_days);
        let is_lost =
            |game: &Listed<'_>| needs_days && game.status() == Status::Bowled && game.day().is_none();
        let undated = self.undated.unwrap_or_else(|| self.iter().filter(is_lost).count());
        let mut notes = self.all_notes(needs_days || self.undated.is_some(), undated);
        if by == Some(By::Team) && !self.entries.is_empty() && self.iter().all(|game| game.team().is_none()) {
            let note =
                Error::from(ErrorKind::NoTeams).because("the games could not be grouped by team").with_help(
                    "give the sheet a `Team` column, or give each `[[bowler]]` of the settings a `team`",
                );
            notes.push(("", note));
        }
        notes
    }

    fn all_notes(&self, needs_days: bool, undated: usize) -> Vec<(&str, Error)> {
        let mut notes = Vec::new();
        for (source, note, more) in &self.notes.counted {
            if note.kind() == ErrorKind::AmbiguousDate && !needs_days {
                continue;
            }
            let mut note = note.clone();
            if *more > 0 {
                let detail = format!("{}; {more} more like it", note.detail().unwrap_or_default());
                note = note.because(detail);
            }
            notes.push((self.sources[*source].as_str(), note));
        }
        for (source, error) in &self.notes.in_full {
            notes.push((self.sources[*source].as_str(), error.clone()));
        }
        if undated > 0 {
            let count = if undated == 1 { "1 game was".to_owned() } else { format!("{undated} games were") };
            let why = format!(
                "{count} left out, because the date is missing, has no year, or can be read in two ways"
            );
            notes.push(("", Error::from(ErrorKind::Undated).because(why)));
        }
        if let Some(note) = self.last.as_ref().and_then(|last| last.doubt.clone()) {
            notes.push(("", note));
        }
        notes
    }
}
