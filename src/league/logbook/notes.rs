//! Chooses the errors and notes to show with a season's list of games or its statistics.

use super::games::{Games, Listed};
use crate::notation::facts::Status;
use crate::{By, Error, ErrorKind};

impl Games {
    /// The notes to show with the list of games, each with its source. [`ErrorKind::BadDate`] and
    /// [`ErrorKind::CopiesDiffer`] are errors, and so is [`ErrorKind::AmbiguousDate`] where days are needed.
    /// [`ErrorKind::UnknownBowler`] is a warning.
    pub fn notes(&self) -> Vec<(&str, Error)> {
        self.all_notes(true, self.undated.unwrap_or(0))
    }

    /// The notes to show with [`bowlers`](Self::bowlers). Notes about dates are included only if the dates matter.
    pub fn notes_by(&self, by: Option<By>) -> Vec<(&str, Error)> {
        let needs_days = by.is_some_and(By::needs_days);
        let is_left_out =
            |game: &Listed<'_>| needs_days && game.status() == Status::Bowled && game.day().is_none();
        let undated = self.undated.unwrap_or_else(|| self.iter().filter(is_left_out).count());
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
        if let Some(note) = self.last.as_ref().and_then(|last| last.order_note.clone()) {
            notes.push(("", note));
        }
        notes
    }
}
