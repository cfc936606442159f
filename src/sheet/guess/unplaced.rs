//! Handles a table that no description explains. Its rows are not read as plain lines, where any numbers could pass
//! for scores.

use super::block::Block;
use super::sketch::Sketch;
use crate::sheet::keywords::is_other_figure;
use crate::sheet::read::Support;
use crate::sheet::read::unplaced::UnplacedRows;
use crate::sheet::source::cells::Delimiter;
use crate::sheet::table::ColumnRole;
use crate::sheet::text::cells::{is_ball, is_frame};
use crate::sheet::text::column_heading::Heading;
use crate::sheet::text::verdict::is_long_game;
use crate::{Error, ErrorKind};

/// The most headers that the error lists.
const MOST_LISTED: usize = 24;

/// With this many columns of small numbers, a row could be most of a game's balls.
const COLUMNS_OF_A_GAME: usize = 9;

pub(crate) struct Unplaced {
    pub(crate) rows: UnplacedRows,
    pub(crate) error: Error,
}

impl Unplaced {
    /// Whether a row that could be a header does stand over a table.
    pub(super) fn is_a_table(block: &Block<'_>) -> bool {
        let header = block.header;
        let is_as_wide = block.is_as_wide_as_its_header();
        match header.cutter.delimiter {
            Delimiter::Spaces => is_as_wide && header.width() > 2,
            _ => is_as_wide || (header.known() > 0 && block.rows().len() > 0),
        }
    }

    /// `fault` says what is wrong with columns that are meant for games.
    pub(super) fn new(block: &Block<'_>, fault: Option<String>) -> Self {
        let mut sketch = Sketch::new(block, Support::CONTENT);
        let all = sketch.all_free();
        let mut open: Vec<usize> =
            all.iter().copied().filter(|&column| could_hold_games(block, column, fault.is_some())).collect();
        let balls: Vec<usize> = all
            .iter()
            .copied()
            .filter(|&column| block.heading(column).is_unknown() && block.is_mostly(column, is_ball))
            .collect();
        open.extend(balls.iter().filter(|_| balls.len() >= COLUMNS_OF_A_GAME));
        if !sketch.add_worded_names(&all) {
            sketch.add_names_by_content(open.first().copied().unwrap_or(block.width()), block.width());
        }
        sketch.add_facts(&sketch.free(all.into_iter().filter(|column| !open.contains(column))));
        let why = fault.unwrap_or_else(|| "no column clearly holds frames or scores".to_owned());
        let error = Error::from(ErrorKind::UnplacedColumns).because(format!(
            "{why}, so its rows were skipped; the headers are {}",
            listed(&block.header.texts)
        ));
        let table = sketch.describe(|_| ColumnRole::Ignore);
        Self { rows: UnplacedRows { cutter: block.header.cutter.clone(), table, open }, error }
    }

    pub(crate) fn could_hold_games(&self) -> bool {
        !self.rows.open.is_empty()
    }
}

fn could_hold_games(block: &Block<'_>, column: usize, has_fault: bool) -> bool {
    let has_marks =
        |text: &str| is_long_game(text, block.options) || (is_frame(text) && text.contains(['X', '/']));
    match block.heading(column) {
        Heading::Frame(_) | Heading::Ball { .. } | Heading::Roll(_) => true,
        Heading::Marks
        | Heading::Pins
        | Heading::Game(_)
        | Heading::Total
        | Heading::Scratch
        | Heading::ScoreAt(_)
            if has_fault =>
        {
            true
        }
        _ if block.filled(column).any(has_marks) => true,
        Heading::Aside | Heading::Handicap | Heading::Series | Heading::Date => false,
        _ => block.could_be_scores(column) && !is_other_figure(block.header.text(column)),
    }
}

fn listed(headers: &[String]) -> String {
    let mut headers = headers.iter().filter(|text| !text.is_empty());
    let first: Vec<String> = headers.by_ref().take(MOST_LISTED).map(|text| format!("`{text:.40}`")).collect();
    first.join(", ") + if headers.next().is_some() { ", …" } else { "" }
}
