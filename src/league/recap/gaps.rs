//! What a sheet may have left out, or the reader not understood, that would explain a wrong sum in one step.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::handicaps;
use super::rows::Row;
use super::sums::{Id, Source, Sums};
use super::unit::Origin;
use crate::HandicapRule;
use crate::card::games_above::LOWEST_LIKELY_SCORE;
use crate::sheet::part::figure::{Figure, handicap};
use crate::sheet::part::item::RowKind;
use crate::sheet::part::slot::{Extent, Pins, Slot};

pub(super) struct Gaps<'a> {
    rows: &'a [Row],
    sums: &'a Sums,
    ids: &'a HashMap<Origin, Id>,
    /// For each column of the bowlers' sums, how many are compared, and how many of those are too low and too high.
    columns: BTreeMap<Slot, (usize, [usize; 2])>,
    has_filled_blank: bool,
    /// Whether any score is a pacer's, or an extra game.
    has_extra_games: bool,
    /// The size of each figure in the rows that were taken for nobody's.
    asides: BTreeSet<i32>,
    /// The scratch pins of each bowler, in each game and in the series.
    scores: BTreeSet<(Extent, i32)>,
    /// What each wrong sum is out by, with its column and with its row.
    by_column: BTreeSet<(Slot, i32)>,
    by_row: BTreeSet<(usize, i32)>,
    rule: HandicapRule,
}

impl<'a> Gaps<'a> {
    pub(super) fn new(
        rows: &'a [Row],
        asides: &[Row],
        sums: &'a Sums,
        ids: &'a HashMap<Origin, Id>,
        rule: HandicapRule,
    ) -> Self {
        let has_filled_blank = sums.nodes.iter().any(|node| node.source == Source::Blank && node.right != 0);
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
        let (columns, by_column, by_row) = Default::default();
        let mut gaps = Self {
            rows,
            sums,
            ids,
            columns,
            has_filled_blank,
            has_extra_games,
            asides,
            scores,
            by_column,
            by_row,
            rule,
        };
        for row in 0..rows.len() {
            for (slot, id) in gaps.compared(row).filter(|&(_, id)| sums.is_mistake(id)).collect::<Vec<_>>() {
                gaps.by_column.insert((slot, sums.error(id)));
                gaps.by_row.insert((row, sums.error(id)));
            }
        }
        let bowlers = (0..rows.len()).filter(|&row| rows[row].head.kind != RowKind::Sum);
        for (slot, id) in bowlers.flat_map(|row| gaps.compared(row)).collect::<Vec<_>>() {
            let (all, wrong) = gaps.columns.entry(slot).or_default();
            *all += 1;
            wrong[usize::from(sums.error(id) > 0)] += usize::from(sums.is_mistake(id));
        }
        gaps
    }

    /// The explanations of the nth figure of a row, which is the wrong sum `id`.
    pub(super) fn of(&self, place: usize, nth: usize, id: Id) -> Vec<String> {
        let (row, error) = (&self.rows[place], self.sums.error(id));
        let figure = &row.figures[nth];
        let is_of_rows = row.head.kind == RowKind::Sum || (row.width == 1 && figure.slot.0 == Extent::Series);
        let (all, wrong) = self
            .columns
            .get(&figure.slot)
            .copied()
            .filter(|_| row.head.kind != RowKind::Sum)
            .unwrap_or_default();
        let alike = wrong[usize::from(error > 0)];
        let is_unadded = |leaf: &Id| self.sums.nodes[*leaf].source == Source::Sum;
        let is_offset =
            self.by_column.contains(&(figure.slot, -error)) || self.by_row.contains(&(place, -error));
        let blinds: i32 =
            row.figures.iter().filter(|own| own.is_blind && own.is_game()).filter_map(|own| own.value).sum();
        let is_wrong_handicap =
            |own: &Figure| handicaps::against_average(row, own, self.rule).flatten().is_some();
        let gaps = [
            (is_offset && !self.sums.are_scores_right, "two scores that were swapped"),
            (row.is_sum() && self.asides.contains(&error.abs()), "a row that was not read as a bowler's"),
            (blinds == -error, "leaving out the blind score"),
            (
                if is_of_rows { self.has_extra_games && error > 0 } else { row.has_extra_and_own_games() },
                "a different rule for the scores marked `p` or `x`",
            ),
            (is_out_by_handicap(row, figure, error), "a mix-up between scratch and handicap totals"),
            (
                figure.slot.1 != Pins::Scratch && row.figures.iter().any(is_wrong_handicap),
                "using the handicap that the average gives",
            ),
            (
                is_of_rows
                    && (self.is_out_by_a_row(place, error) || self.is_short_by_a_bowler(figure, error)),
                if error > 0 { "a missing row" } else { "a row that does not count" },
            ),
            (
                alike > 1 && 2 * alike > all && !self.sums.are_scores_right,
                "a column that the sheet does not show, such as a handicap,",
            ),
            (
                self.has_filled_blank && (row.is_sum() || figure.slot.1 != Pins::Scratch),
                "the handicap for a blank game",
            ),
            (
                !self.sums.are_scores_right && self.sums.leaves(id).keys().any(is_unadded),
                "a miscopied series",
            ),
        ];
        let unread = unread_cell(row, figure, error).map(|cell| format!("adding in the {cell} on its row"));
        unread.into_iter().chain(gaps.into_iter().filter(|gap| gap.0).map(|gap| gap.1.to_owned())).collect()
    }

    fn compared(&self, row: usize) -> impl Iterator<Item = (Slot, Id)> {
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
        errors.iter().all(|own| own.signum() == error.signum())
            && (errors.len() > 2 || error.abs() >= LOWEST_LIKELY_SCORE)
    }
}

/// Whether a sum would be right with the row's handicap added once or for each game, or with it taken off.
fn is_out_by_handicap(row: &Row, sum: &Figure, error: i32) -> bool {
    let has = |pins: Pins| row.figures.iter().any(|figure| figure.slot == (sum.slot.0, pins));
    // With a column for each, neither can mean the other.
    if has(Pins::Scratch) && has(Pins::Total) {
        return false;
    }
    let games = (0..row.width).filter_map(|game| row.score(game)).count() as i32;
    let handicaps = row.figures.iter().filter(|figure| figure.slot.1 == Pins::Handicap);
    let mut amounts = handicaps.filter_map(|figure| figure.value).flat_map(|pins| [pins, pins * games]);
    match sum.slot.1 {
        Pins::Scratch => amounts.any(|pins| pins.abs() == error.abs()),
        Pins::Total => amounts.any(|pins| pins == -error),
        Pins::Handicap => false,
    }
}

/// A number on the row that is in no sum, and that this one is out by, once or for each game.
fn unread_cell<'a>(row: &Row, figure: &'a Figure, error: i32) -> Option<&'a str> {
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
