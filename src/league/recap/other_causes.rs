//! Lists the other causes of a wrong sum: things that the sheet may have left out, or that the reader may have
//! missed.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::group::Origin;
use super::handicaps;
use super::rows::RecapRow;
use super::sums::{NodeId, NodeKind, SumGraph};
use crate::HandicapRule;
use crate::card::games_above::LOWEST_LIKELY_SCORE;
use crate::sheet::part::figure::{Figure, handicap};
use crate::sheet::part::item::RowKind;
use crate::sheet::part::slot::{Extent, Pins, Slot};

/// When this many of a row's sums are all out in the same direction, a whole row may be missing or extra.
const MIN_SUMS_FOR_A_ROW: usize = 3;

/// How many sums in one column were compared, and how many of those are wrong in each direction.
#[derive(Clone, Copy, Default)]
struct ColumnCounts {
    compared: usize,
    too_low: usize,
    too_high: usize,
}

/// What is known about the whole sheet, for explaining any one of its wrong sums.
pub(super) struct OtherCauses<'a> {
    rows: &'a [RecapRow],
    sums: &'a SumGraph,
    ids: &'a HashMap<Origin, NodeId>,
    /// The counts for each column of the bowlers' sums.
    columns: BTreeMap<Slot, ColumnCounts>,
    has_filled_blank: bool,
    /// Whether any score is a pacer's, or an extra game.
    has_extra_games: bool,
    /// The size of each figure in the rows that were set aside as no bowler's.
    asides: BTreeSet<i32>,
    /// The scratch pins of each bowler, in each game and in the series.
    scores: BTreeSet<(Extent, i32)>,
    /// What each wrong sum is out by, with its column and with its row.
    errors_by_column: BTreeSet<(Slot, i32)>,
    errors_by_row: BTreeSet<(usize, i32)>,
    rule: HandicapRule,
}

impl<'a> OtherCauses<'a> {
    pub(super) fn new(
        rows: &'a [RecapRow],
        asides: &[RecapRow],
        sums: &'a SumGraph,
        ids: &'a HashMap<Origin, NodeId>,
        rule: HandicapRule,
    ) -> Self {
        let has_filled_blank = sums.nodes.iter().any(|node| node.kind == NodeKind::Blank && node.right != 0);
        let asides = asides
            .iter()
            .flat_map(|row| &row.figures)
            .filter_map(|figure| Some(handicap(figure.text())?.abs()))
            .collect();
        let has_extra_games = rows.iter().flat_map(|row| &row.figures).any(Figure::is_extra);
        let mut scores = BTreeSet::new();
        for row in rows.iter().filter(|row| !row.is_sum()) {
            let games = || (0..row.width).filter_map(|game| Some((Extent::Game(game), row.score(game)?)));
            scores.extend(games().chain([(Extent::Series, games().map(|(_, pins)| pins).sum())]));
        }

        let mut causes = Self {
            rows,
            sums,
            ids,
            columns: BTreeMap::new(),
            has_filled_blank,
            has_extra_games,
            asides,
            scores,
            errors_by_column: BTreeSet::new(),
            errors_by_row: BTreeSet::new(),
            rule,
        };
        for row in 0..rows.len() {
            for (slot, id) in causes.compared(row).filter(|&(_, id)| sums.is_mistake(id)).collect::<Vec<_>>()
            {
                causes.errors_by_column.insert((slot, sums.error(id)));
                causes.errors_by_row.insert((row, sums.error(id)));
            }
        }
        let bowlers = (0..rows.len()).filter(|&row| rows[row].owner.kind != RowKind::Sum);
        for (slot, id) in bowlers.flat_map(|row| causes.compared(row)).collect::<Vec<_>>() {
            let counts = causes.columns.entry(slot).or_default();
            counts.compared += 1;
            if sums.is_mistake(id) {
                if sums.error(id) > 0 {
                    counts.too_high += 1;
                } else {
                    counts.too_low += 1;
                }
            }
        }
        causes
    }

    /// The other causes, in words, of the wrong sum `id`. It is the nth figure of the row at `place`.
    pub(super) fn of(&self, place: usize, nth: usize, id: NodeId) -> Vec<String> {
        let row = &self.rows[place];
        let figure = &row.figures[nth];
        let error = self.sums.error(id);
        let may_doubt_scores = !self.sums.are_scores_right;
        let adds_up_rows =
            row.owner.kind == RowKind::Sum || (row.width == 1 && figure.slot.0 == Extent::Series);
        let includes_handicap = figure.slot.1 != Pins::Scratch;

        let mut causes = Vec::new();
        if let Some(cell) = unread_cell(row, figure, error) {
            causes.push(format!("adding in the {cell} on its row"));
        }
        let mut add = |cause: &str| causes.push(cause.to_owned());
        if may_doubt_scores && self.has_opposite_error(place, figure.slot, error) {
            add("two scores that were swapped");
        }
        if row.is_sum() && self.asides.contains(&error.abs()) {
            add("a row that was not read as a bowler's");
        }
        if blind_pins(row) == -error {
            add("leaving out the blind score");
        }
        let may_count_extra_games =
            if adds_up_rows { self.has_extra_games && error > 0 } else { row.has_extra_and_regular_games() };
        if may_count_extra_games {
            add("a different rule for the scores marked `p` or `x`");
        }
        if is_out_by_handicap(row, figure, error) {
            add("a mix-up between scratch and handicap totals");
        }
        if includes_handicap && self.has_wrong_handicap(row) {
            add("using the handicap that the average gives");
        }
        if adds_up_rows && (self.is_out_by_a_row(place, error) || self.is_short_by_a_bowler(figure, error)) {
            add(if error > 0 { "a missing row" } else { "a row that does not count" });
        }
        if may_doubt_scores
            && row.owner.kind != RowKind::Sum
            && self.is_most_of_column_out(figure.slot, error)
        {
            add("a handicap or another column that the sheet does not show");
        }
        if self.has_filled_blank && (row.is_sum() || includes_handicap) {
            add("the handicap for a blank game");
        }
        if may_doubt_scores && self.rests_on_unchecked_sum(id) {
            add("a miscopied series");
        }
        causes
    }

    /// Whether another sum in the same column or row is out by the same amount in the other direction.
    fn has_opposite_error(&self, row: usize, slot: Slot, error: i32) -> bool {
        self.errors_by_column.contains(&(slot, -error)) || self.errors_by_row.contains(&(row, -error))
    }

    fn has_wrong_handicap(&self, row: &RecapRow) -> bool {
        row.figures
            .iter()
            .any(|figure| handicaps::against_average(row, figure, self.rule).flatten().is_some())
    }

    /// Whether several sums, and most of those in the column, are out in the same direction as `error`.
    fn is_most_of_column_out(&self, slot: Slot, error: i32) -> bool {
        let counts = self.columns.get(&slot).copied().unwrap_or_default();
        let alike = if error > 0 { counts.too_high } else { counts.too_low };
        alike > 1 && 2 * alike > counts.compared
    }

    fn rests_on_unchecked_sum(&self, id: NodeId) -> bool {
        self.sums.leaves(id).keys().any(|&leaf| self.sums.nodes[leaf].kind == NodeKind::Sum)
    }

    fn compared(&self, row: usize) -> impl Iterator<Item = (Slot, NodeId)> {
        let id = move |(nth, figure): (usize, &Figure)| {
            Some((figure.slot, *self.ids.get(&Origin::Figure(row, nth))?))
        };
        self.rows[row].figures.iter().enumerate().filter_map(id).filter(|&(_, id)| self.sums.is_compared(id))
    }

    /// Whether a sum lacks just what one bowler adds to it.
    fn is_short_by_a_bowler(&self, sum: &Figure, error: i32) -> bool {
        -error >= LOWEST_LIKELY_SCORE && self.scores.contains(&(sum.slot.0, -error))
    }

    /// Whether all of a row's sums are out the same way, and by enough to be another row's figures.
    fn is_out_by_a_row(&self, row: usize, error: i32) -> bool {
        let errors: Vec<i32> = self.compared(row).map(|(_, id)| self.sums.error(id)).collect();
        errors.iter().all(|other| other.signum() == error.signum())
            && (errors.len() >= MIN_SUMS_FOR_A_ROW || error.abs() >= LOWEST_LIKELY_SCORE)
    }
}

/// Whether a sum would be right with the row's handicap added once or for each game, or with it taken off.
fn is_out_by_handicap(row: &RecapRow, sum: &Figure, error: i32) -> bool {
    let has = |pins: Pins| row.figures.iter().any(|figure| figure.slot == (sum.slot.0, pins));
    // With a column for each, neither can mean the other.
    if has(Pins::Scratch) && has(Pins::Total) {
        return false;
    }
    let games = row.scores().count() as i32;
    let handicaps = row.figures.iter().filter(|figure| figure.slot.1 == Pins::Handicap);
    let mut amounts = handicaps.filter_map(|figure| figure.value).flat_map(|pins| [pins, pins * games]);
    match sum.slot.1 {
        Pins::Scratch => amounts.any(|pins| pins.abs() == error.abs()),
        Pins::Total => amounts.any(|pins| pins == -error),
        Pins::Handicap => false,
    }
}

/// A number on the row that is in no sum, and that this one is out by, once or for each game.
fn unread_cell<'a>(row: &RecapRow, figure: &'a Figure, error: i32) -> Option<&'a str> {
    let text = figure.row();
    let is_unread = |number: &&str| {
        let at = number.as_ptr() as usize - text.as_ptr() as usize;
        row.figures.iter().all(|figure| !figure.span().contains(&at))
    };
    let fits = |number: &&str| {
        let is_error = |pins: u16| {
            [1, row.width].into_iter().any(|times| times * usize::from(pins) == error.unsigned_abs() as usize)
        };
        number.trim_start_matches('-').parse().is_ok_and(is_error)
    };
    text.split([',', ';', '\t', '|', ' ', '+', '(', ')']).filter(fits).find(is_unread)
}

fn blind_pins(row: &RecapRow) -> i32 {
    row.figures
        .iter()
        .filter(|figure| figure.is_blind && figure.is_game())
        .filter_map(|figure| figure.value)
        .sum()
}
