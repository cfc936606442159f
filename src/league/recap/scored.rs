//! Turns the scores on a row into games for its bowler.

use super::rows::RecapRow;
use crate::notation::facts::Status;
use crate::sheet::part::ScoredGame;
use crate::sheet::part::figure::Figure;
use crate::sheet::part::slot::{Extent, Pins};

impl RecapRow {
    /// The handicap that is written for the nth game, or for each.
    pub(super) fn handicap(&self, game: usize) -> Option<i32> {
        let handicap_for =
            |extent| self.figures.iter().find(|figure| figure.slot == (extent, Pins::Handicap));
        handicap_for(Extent::Game(game)).or(handicap_for(Extent::Each))?.value
    }

    /// A game for each score on the row that is written without frames. A row of sums has none.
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
