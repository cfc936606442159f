//! Which of a row's bare scores count for its bowler.

use super::figure::{Figure, PERFECT};
use super::rows::Row;
use crate::facts::Status;
use crate::part::Scored;
use crate::part::slot::{Over, Pins};
use crate::{Error, ErrorKind};

impl Row {
    /// The handicap that is written for the nth game, or for each.
    pub(super) fn handicap(&self, game: usize) -> Option<i32> {
        let of = |over| self.figures.iter().find(|figure| figure.slot == (over, Pins::Handicap));
        of(Over::Game(game)).or(of(Over::Each))?.value
    }

    pub(super) fn scored(&self, worksheet: Option<&str>) -> Vec<Scored> {
        let scored = |figure: &Figure| {
            let (Over::Game(game), Pins::Scratch, false) = (figure.slot.0, figure.slot.1, self.is_sum())
            else {
                return None;
            };
            let (status, note) = figure.status();
            Some(Scored {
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

impl Figure {
    /// The same as `status` for a score alone, of which its record gives this `answer`.
    pub(crate) fn status_of(score: &str, answer: Option<Status>) -> (Status, Option<Error>) {
        let own = Self::read((Over::Game(0), Pins::Scratch), 0, &score.into(), 0..score.len());
        own.map_or((Status::Refused, None), |own| {
            own.marked(answer.is_some()).blinded(answer == Some(Status::Blind)).status()
        })
    }

    /// As a bowler's score, whether it counts, and a note where that may surprise.
    pub(super) fn status(&self) -> (Status, Option<Error>) {
        let marked = |outcome: &str, help: &str| {
            Some(
                Error::from(ErrorKind::MarkedScore)
                    .because(format!("`{:.20}` {outcome}", self.text()))
                    .with_help(help),
            )
        };
        match self.value {
            Some(pins) if pins > PERFECT => (Status::Refused, None),
            _ if self.is_blind => (Status::Blind, None),
            None => (Status::Refused, None),
            _ if self.card.is_some_and(|card| card.score.is_some()) => (Status::Copy, None),
            _ if self.is_marked => {
                let help = "leagues differ on the mark that it or its row has; take it off if the game counts, or write `b` for a blind";
                (Status::Marked, marked("was not counted", help))
            }
            Some(0) => {
                let note = Error::from(ErrorKind::ZeroScore).because("it was not counted");
                (Status::Blind, Some(note.with_help("if it was bowled, write its marks")))
            }
            _ if self.text().contains(['(', '*']) => {
                (Status::Bowled, marked("was counted", "if it is a blind score, write `b` before it"))
            }
            _ => (Status::Bowled, None),
        }
    }
}
