//! Gathers the cards and figures of each line into one row of a recap.

use std::collections::HashMap;
use std::sync::Arc;

use crate::league::earlier_games::GamesBefore;
use crate::sheet::part::figure::Figure;
use crate::sheet::part::item::{Item, RowKind, RowOwner, ScoreRow};
use crate::sheet::part::slot::{Extent, Pins};
use crate::{Card, ErrorKind};

/// Few series total less than this, and few sheets number their series as high.
const LOWEST_LIKELY_SERIES: i32 = 60;

/// A game of a row that has a card.
#[derive(Debug)]
pub(super) struct RowCard {
    /// The index of the card among the items.
    pub(super) item: usize,
    pub(super) game: usize,
    pub(super) score: Option<i32>,
    pub(super) written: Option<i32>,
}

/// What a listed bowler's handicap should come from.
#[derive(Clone, Copy, Debug)]
pub(super) struct HandicapHistory {
    pub(super) entering_average: Option<u16>,
    pub(super) earlier: GamesBefore,
}

/// One bowler's line of a recap, or one line of sums.
#[derive(Debug)]
pub(super) struct RecapRow {
    pub(super) owner: RowOwner,
    /// The index of its owner or its first card among the items.
    pub(super) item: usize,
    /// Which side of the line it is on, where teams stand side by side.
    pub(super) side: usize,
    pub(super) last_line: u64,
    /// How many games it has room for.
    pub(super) width: usize,
    pub(super) cards: Vec<RowCard>,
    pub(super) figures: Vec<Figure>,
    pub(super) average: Option<u16>,
    /// What the season says of a listed bowler before this row.
    pub(super) history: Option<HandicapHistory>,
    /// Whether its cards are of several dates.
    pub(super) has_several_dates: bool,
    /// If it was read as a sum or set aside, the reason that it could be a bowler's scores after all.
    pub(super) doubt: Option<&'static str>,
}

impl RecapRow {
    fn new(owner: RowOwner, item: usize, side: usize, width: usize) -> Self {
        Self {
            last_line: owner.line,
            owner,
            item,
            side,
            width,
            cards: Vec::new(),
            figures: Vec::new(),
            average: None,
            history: None,
            has_several_dates: false,
            doubt: None,
        }
    }

    pub(super) fn is_sum(&self) -> bool {
        matches!(self.owner.kind, RowKind::Sum | RowKind::SumAcross)
    }

    pub(super) fn bowler(&self) -> &str {
        if self.owner.is_only_labelled { "" } else { &self.owner.name }
    }

    /// Whether only some of its scores are a pacer's or extra games. Its series may or may not include those.
    pub(super) fn has_extra_and_regular_games(&self) -> bool {
        let has_regular_game = !self.cards.is_empty()
            || self.figures.iter().any(|figure| figure.is_game() && !figure.is_extra());
        has_regular_game && self.figures.iter().any(Figure::is_extra)
    }

    /// The score of the nth game. If the game has a card, that decides.
    pub(super) fn score(&self, game: usize) -> Option<i32> {
        let from_card =
            self.cards.iter().find(|card| card.game == game).map(|card| card.score.or(card.written));
        let bare = || self.figures.iter().find(|figure| figure.slot == (Extent::Game(game), Pins::Scratch));
        from_card.unwrap_or_else(|| bare()?.value)
    }

    fn add_card(&mut self, card: &Card, item: usize, game: usize) {
        let totals = card.totals();
        let written = totals.game.or(totals.at(10)).map(|total| i32::from(total.value));
        let score = card.game().ok().and_then(crate::Game::final_score).map(i32::from);
        self.has_several_dates |= card.draft.facts.date != self.owner.facts.date;
        self.cards.push(RowCard { item, game, score, written });
        self.last_line = card.draft.further_rows.last().map_or(self.last_line, |&(_, line)| line);
        let tail = card.written().tail;
        for (total, pins) in [(tail.handicap, Pins::Handicap), (tail.sum, Pins::Total)] {
            let read =
                |span| Figure::read((Extent::Game(game), pins), card.line(), &Arc::from(card.text()), span);
            self.figures.extend(total.and_then(|total| read(total.span())));
        }
    }

    /// Makes a handicap in brackets negative if the row's total is below its scratch pins.
    fn apply_negative_handicap(&mut self) {
        let scratch: i32 = self.scores().sum();
        let totals = self.figures.iter().filter(|figure| figure.slot.1 == Pins::Total);
        if totals.filter_map(|figure| figure.value).max().is_none_or(|total| total >= scratch) {
            return;
        }
        for figure in &mut self.figures {
            if figure.slot.1 == Pins::Handicap && figure.text().starts_with('(') {
                figure.value = figure.value.map(|pins| -pins.abs());
            }
        }
    }

    /// The scores of all its games that have one.
    pub(super) fn scores(&self) -> impl Iterator<Item = i32> {
        (0..self.width).filter_map(|game| self.score(game))
    }

    /// Whether these pins under `Series` can be a sum. A smaller figure only says which series it is.
    pub(super) fn could_be_series(&self, pins: i32) -> bool {
        pins >= self.score(0).unwrap_or(0).min(LOWEST_LIKELY_SERIES)
    }

    /// Takes the figures of a score row. A game's cell counts as a figure only if the row has scores without cards.
    fn add_figures(&mut self, score_row: &mut ScoreRow, has_scores: bool) {
        self.average = self.average.or(score_row.average);
        for figure in std::mem::take(&mut score_row.figures) {
            let has_card = self.cards.iter().any(|card| figure.slot.0 == Extent::Game(card.game));
            if figure.is_game() && (has_card || !has_scores) {
                continue;
            } else if self.figures.iter().any(|earlier| earlier.slot == figure.slot) {
                score_row.others += 1;
            } else {
                self.figures.push(figure);
            }
        }
    }
}

/// A score row that is being matched with its row.
struct PendingFigures {
    score_row: ScoreRow,
    /// The index of its row, once it has one.
    row: Option<usize>,
    /// Whether that row has scores without cards.
    has_scores: bool,
}

/// The score rows on each line.
type FiguresByLine = HashMap<u64, Vec<PendingFigures>>;

/// The rows of these items, and the number of figures that belong to none. The figures are moved out of the items.
pub(super) fn gather(items: &mut [Item]) -> (Vec<RecapRow>, u64) {
    let mut pending = take_figures(items);
    let mut rows = start_rows(items, &mut pending);
    for (place, row) in rows.iter_mut().enumerate() {
        // A handicap may be beside the running totals, on the card's second line.
        let card = row.cards.first().and_then(|card| items[card.item].card());
        let later_lines = card.into_iter().flat_map(|card| &card.draft.further_rows).map(|&(_, line)| line);
        for line in [row.owner.line].into_iter().chain(later_lines) {
            for figures in pending.get_mut(&line).into_iter().flatten() {
                let belongs_to_row = match figures.row {
                    Some(index) => index == place,
                    None => line > row.owner.line && figures.score_row.side == row.side,
                };
                if belongs_to_row {
                    row.add_figures(&mut figures.score_row, figures.has_scores);
                }
            }
        }
        row.apply_negative_handicap();
    }
    let unused = pending.values().flatten().map(PendingFigures::unused).sum();
    (rows, unused)
}

fn take_figures(items: &mut [Item]) -> FiguresByLine {
    let mut pending = FiguresByLine::new();
    for item in items {
        if let Item::ScoreRow(score_row) = item {
            let figures = std::mem::take(&mut score_row.figures);
            let score_row = ScoreRow { places: score_row.places.clone(), figures, ..**score_row };
            pending.entry(score_row.line).or_default().push(PendingFigures {
                score_row,
                row: None,
                has_scores: false,
            });
        }
    }
    pending
}

/// Makes the rows, with their cards but no other figures yet, and notes which row each score row belongs to.
fn start_rows(items: &[Item], pending: &mut FiguresByLine) -> Vec<RecapRow> {
    let mut rows: Vec<RecapRow> = Vec::new();
    for (place, item) in items.iter().enumerate() {
        let owner = match (item, item.card()) {
            (Item::RowOwner(owner), _) => RowOwner::clone(owner),
            (_, Some(card)) if card.errors().iter().all(|error| error.kind() != ErrorKind::Skipped) => {
                RowOwner::of(RowKind::Bowler, &card.draft)
            }
            _ => continue,
        };
        let mut on_line = pending.get_mut(&owner.line).into_iter().flatten();
        let (row, game) = match on_line.find(|figures| figures.score_row.places.contains(&owner.place)) {
            Some(PendingFigures { score_row, row, has_scores }) => {
                *has_scores |= item.card().is_none();
                let game = owner.place - score_row.places.start;
                let index = *row.get_or_insert(rows.len());
                if index == rows.len() {
                    rows.push(RecapRow::new(owner, place, score_row.side, score_row.places.len()));
                }
                (index, game)
            }
            None => {
                let side = owner.place;
                rows.push(RecapRow::new(owner, place, side, 1));
                (rows.len() - 1, 0)
            }
        };
        if let Some(card) = item.card() {
            rows[row].add_card(card, place, game);
        }
    }
    rows
}

impl PendingFigures {
    /// How many of its figures no row has taken.
    fn unused(&self) -> u64 {
        let is_figure =
            |figure: &&Figure| figure.value.is_some() && (self.row.is_some() || !figure.is_game());
        self.score_row.others + self.score_row.figures.iter().filter(is_figure).count() as u64
    }
}
