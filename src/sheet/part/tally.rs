//! The results of checking a sheet's scores and sums.

use std::sync::Arc;

use super::slot::{Extent, Slot, heading};
use crate::notation::facts::{Facts, Status, given};
use crate::{Correction, Error, Finding, Summary};

/// A line of figures: a bowler's scores that have no marks, or sums.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub(crate) line: u64,
    pub(crate) worksheet: Option<Arc<str>>,
    pub(crate) name: String,
    /// Whether the name only says which game it is.
    pub(crate) is_only_labelled: bool,
    pub(crate) facts: Facts,
    pub(crate) row: Arc<str>,
    /// Each game on it that has no marks, and the scores of those that count.
    pub(crate) scored: Vec<ScoredGame>,
    pub(crate) scores: Vec<u16>,
    /// The bowler's pins in a series that ends with this line.
    pub(crate) series: Option<u32>,
    /// The average that is written on it.
    pub(crate) average: Option<u16>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) errors: Vec<Error>,
    pub(crate) corrections: Vec<Correction>,
    /// Its wrong sums and scores, where they stand, for a reader that does not check.
    pub(crate) warnings: Vec<Error>,
}

/// One game that has only a score.
#[derive(Clone, Debug)]
pub(crate) struct ScoredGame {
    pub(crate) score: Option<u16>,
    pub(crate) status: Status,
    pub(crate) handicap: Option<i32>,
    /// Its place from 0, in a row of several.
    pub(crate) place: Option<usize>,
    /// The date and number at the top of its column, if that has any.
    pub(crate) heading: Option<Arc<Facts>>,
    /// Why it does or does not count, where that may surprise.
    pub(crate) note: Option<Box<Error>>,
}

impl Tally {
    pub(crate) fn with_scored(self, scored: Vec<ScoredGame>) -> Self {
        let scores = scored
            .iter()
            .filter(|game| game.status == Status::Bowled)
            .filter_map(|game| game.score)
            .collect();
        Self { scored, scores, ..self }
    }

    /// The line or spreadsheet row, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The worksheet, for a row of a workbook.
    pub fn worksheet(&self) -> Option<&str> {
        self.worksheet.as_deref()
    }

    /// The bowler's name, or the label of the sums.
    pub fn name(&self) -> Option<&str> {
        given(&self.name)
    }

    /// The bowler's own scores, as written. Blind, marked and impossible ones are left out, and so is a 0.
    pub fn scores(&self) -> &[u16] {
        &self.scores
    }

    /// One finding for each mistake. On a line that has a card too, they are in the card's audit.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The same mistakes as warnings that point at the figure, for a reader that does not check.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// Each figure that cannot be the score of a game.
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    /// The figures that are wrong, or that carry a mistake from elsewhere.
    pub fn corrections(&self) -> &[Correction] {
        &self.corrections
    }
}

/// A figure as it is drawn: what was written, and what is right if that differs.
#[derive(Clone, Debug)]
pub(crate) struct ShownFigure {
    pub(crate) written: String,
    pub(crate) right: Option<i32>,
    /// Whether it is a mistake itself, rather than only being wrong because of another.
    pub(crate) is_mistake: bool,
}

/// A label, and its figure in each column.
type ShownRow<'a> = (&'a str, Vec<Option<&'a ShownFigure>>);

/// Some rows of figures that go together, such as one team's night. It comes after their cards and tallies.
#[derive(Clone, Debug, Default)]
pub struct Recap {
    pub(crate) line: u64,
    pub(crate) worksheet: Option<Arc<str>>,
    /// Each row's label and figures.
    pub(crate) rows: Vec<(String, Vec<(Slot, ShownFigure)>)>,
    pub(crate) notes: Vec<String>,
    pub(crate) checked: u64,
    pub(crate) unchecked: u64,
    /// How many scores were compared with their cards.
    pub(crate) compared: u64,
    /// The number of mistakes that are not already counted on a card.
    pub(crate) mistakes: u64,
}

impl Recap {
    /// Its first line or spreadsheet row, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The worksheet, for rows of a workbook.
    pub fn worksheet(&self) -> Option<&str> {
        self.worksheet.as_deref()
    }

    /// Whether it has a wrong sum or a wrong score.
    pub fn is_faulty(&self) -> bool {
        !self.notes.is_empty()
    }

    /// The headers of its columns of figures, and its rows.
    pub(crate) fn table(&self) -> (Vec<String>, Vec<ShownRow<'_>>) {
        let mut slots: Vec<Slot> = self.rows.iter().flat_map(|(_, row)| row).map(|(slot, _)| *slot).collect();
        slots.sort_unstable();
        slots.dedup();
        let rows = self.rows.iter().map(|(label, row)| {
            let shown = |slot: &Slot| row.iter().find(|(other, _)| other == slot).map(|(_, shown)| shown);
            (label.as_str(), slots.iter().map(shown).collect())
        });
        let is_only = slots.iter().all(|slot| !matches!(slot.0, Extent::Game(1..)));
        (slots.iter().map(|&slot| heading(slot, is_only)).collect(), rows.collect())
    }
}

impl Summary {
    /// Counts the figures of a recap, other than its cards' own totals.
    pub fn add_recap(&mut self, recap: &Recap) {
        self.checked += recap.checked;
        self.unchecked += recap.unchecked;
        self.mistakes += recap.mistakes;
        self.compared = self.compared.map(|compared| compared + recap.compared);
    }
}
