//! Which of a row's bare scores count for its bowler.

use super::rows::Row;
use crate::notation::facts::Status;
use crate::sheet::part::ScoredGame;
use crate::sheet::part::figure::Figure;
use crate::sheet::part::slot::{Extent, Pins};

impl Row {
    /// The handicap that is written for the nth game, or for each.
    pub(super) fn handicap(&self, game: usize) -> Option<i32> {
        let of = |over| self.figures.iter().find(|figure| figure.slot == (over, Pins::Handicap));
        of(Extent::Game(game)).or(of(Extent::Each))?.value
    }

    pub(super) fn scored(&self, worksheet: Option<&str>) -> Vec<ScoredGame> {
        let scored = |figure: &Figure| {
            let (Extent::Game(game), Pins::Scratch, false) = (figure.slot.0, figure.slot.1, self.is_sum())
            else {
                return None;
            };
            let (status, note) = figure.status();
            Some(ScoredGame {
                score: figure
                    .value
                    .filter(|_| status != Status::Refused)
                    .and_then(|pins| pins.try_into().ok()),
                status,
                handicap: self.handicap(game),
                place: (self.width > 1).then_some(game),
                heading: figure.heading.clone(),
                note: note.map(|note| Box::new(note.at(figure.place(worksheet)))),
            })
        };
        self.figures.iter().filter_map(scored).collect()
    }
}
