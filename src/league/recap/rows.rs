//! Gathers what the sheet said of each line into one row of a recap.

use std::collections::HashMap;
use std::sync::Arc;

use crate::league::earlier_games::Earlier;
use crate::sheet::part::figure::Figure;
use crate::sheet::part::item::{Item, RowKind, RowOwner, ScoreRow};
use crate::sheet::part::slot::{Extent, Pins};
use crate::{Card, ErrorKind};

/// A game that has marks.
#[derive(Debug)]
pub(super) struct Marked {
    /// Where its card is among the items.
    pub(super) item: usize,
    pub(super) game: usize,
    pub(super) score: Option<i32>,
    pub(super) written: Option<i32>,
}

/// What a listed bowler's handicap should come from.
#[derive(Clone, Copy, Debug)]
pub(super) struct History {
    pub(super) entering_average: Option<u16>,
    pub(super) earlier: Earlier,
}

#[derive(Debug)]
pub(super) struct Row {
    pub(super) head: RowOwner,
    /// Where its head or first card is among the items.
    pub(super) item: usize,
    pub(super) side: usize,
    pub(super) last_line: u64,
    /// How many games it has room for.
    pub(super) width: usize,
    pub(super) cards: Vec<Marked>,
    pub(super) figures: Vec<Figure>,
    pub(super) average: Option<u16>,
    /// What the season says of a listed bowler before this row.
    pub(super) history: Option<History>,
    /// Whether its cards are of several dates.
    pub(super) has_dates: bool,
    /// Why it may be a bowler's after all, if it was taken for a sum or for nobody's.
    pub(super) doubt: Option<&'static str>,
}

impl Row {
    fn new(head: RowOwner, item: usize, side: usize, width: usize) -> Self {
        Self {
            last_line: head.line,
            head,
            item,
            side,
            width,
            cards: Vec::new(),
            figures: Vec::new(),
            average: None,
            history: None,
            has_dates: false,
            doubt: None,
        }
    }

    pub(super) fn is_sum(&self) -> bool {
        matches!(self.head.kind, RowKind::Sum | RowKind::SumAcross)
    }

    pub(super) fn bowler(&self) -> &str {
        if self.head.is_only_labelled { "" } else { &self.head.name }
    }

    /// Whether only some of its scores are a pacer's or extra games. Its series may or may not include those.
    pub(super) fn has_extra_and_own_games(&self) -> bool {
        let has_own = !self.cards.is_empty()
            || self.figures.iter().any(|figure| figure.is_game() && !figure.is_extra());
        has_own && self.figures.iter().any(Figure::is_extra)
    }

    /// The score of the nth game, by its marks if it has any.
    pub(super) fn score(&self, game: usize) -> Option<i32> {
        let marked = self.cards.iter().find(|card| card.game == game).map(|card| card.score.or(card.written));
        let bare = || self.figures.iter().find(|figure| figure.slot == (Extent::Game(game), Pins::Scratch));
        marked.unwrap_or_else(|| bare()?.value)
    }

    fn add_card(&mut self, card: &Card, item: usize, game: usize) {
        let totals = card.totals();
        let written = totals.game.or(totals.at(10)).map(|total| i32::from(total.value));
        let score = card.game().ok().and_then(crate::Game::final_score).map(i32::from);
        self.has_dates |= card.draft.facts.date != self.head.facts.date;
        self.cards.push(Marked { item, game, score, written });
        self.last_line = card.draft.further_rows.last().map_or(self.last_line, |&(_, line)| line);
        let tail = card.written().tail;
        for (total, pins) in [(tail.handicap, Pins::Handicap), (tail.sum, Pins::Total)] {
            let read =
                |span| Figure::read((Extent::Game(game), pins), card.line(), &Arc::from(card.text()), span);
            self.figures.extend(total.and_then(|total| read(total.span())));
        }
    }

    /// Gives a handicap in brackets the sign that the row's total shows.
    fn sign_handicap(&mut self) -> Option<()> {
        let scratch: i32 = (0..self.width).filter_map(|game| self.score(game)).sum();
        let total = self
            .figures
            .iter()
            .filter(|figure| figure.slot.1 == Pins::Total)
            .filter_map(|figure| figure.value)
            .max()?;
        let is_bracketed =
            |figure: &&mut Figure| figure.slot.1 == Pins::Handicap && figure.text().starts_with('(');
        let pins = self.figures.iter_mut().filter(is_bracketed).filter_map(|figure| figure.value.as_mut());
        pins.filter(|_| total < scratch).for_each(|pins| *pins = -pins.abs());
        Some(())
    }

    /// Takes a score row's figures. A game's own cell is one of them only on a row that has bare scores.
    fn add_figures(&mut self, score_row: &mut ScoreRow, has_scores: bool) {
        self.average = self.average.or(score_row.average);
        for figure in std::mem::take(&mut score_row.figures) {
            let has_card = self.cards.iter().any(|card| figure.slot.0 == Extent::Game(card.game));
            if figure.is_game() && (has_card || !has_scores) {
                continue;
            } else if self.figures.iter().any(|own| own.slot == figure.slot) {
                score_row.others += 1;
            } else {
                self.figures.push(figure);
            }
        }
    }
}

/// The rows of these items, and the count of figures that belong to none. The score rows are taken out.
pub(super) fn gather(items: &mut [Item]) -> (Vec<Row>, u64) {
    // Each score row, with its row once it has one, and whether that row has a head.
    let mut score_rows: HashMap<u64, Vec<(ScoreRow, Option<usize>, bool)>> = HashMap::new();
    for item in items.iter_mut() {
        if let Item::ScoreRow(score_row) = item {
            let (places, figures) = (score_row.places.clone(), std::mem::take(&mut score_row.figures));
            score_rows.entry(score_row.line).or_default().push((
                ScoreRow { places, figures, ..**score_row },
                None,
                false,
            ));
        }
    }
    let mut rows: Vec<Row> = Vec::new();
    for (place, item) in items.iter().enumerate() {
        let head = match (item, item.card()) {
            (Item::RowOwner(head), _) => RowOwner::clone(head),
            (_, Some(card)) if card.errors().iter().all(|error| error.kind() != ErrorKind::Skipped) => {
                RowOwner::of(RowKind::Bowler, &card.draft)
            }
            _ => continue,
        };
        let sides = score_rows.get_mut(&head.line).map_or(&mut [][..], Vec::as_mut_slice);
        let (row, game) =
            match sides.iter_mut().find(|(score_row, ..)| score_row.places.contains(&head.place)) {
                Some((score_row, row, has_head)) => {
                    *has_head |= item.card().is_none();
                    let game = head.place - score_row.places.start;
                    let new = || {
                        rows.push(Row::new(head, place, score_row.side, score_row.places.len()));
                        rows.len() - 1
                    };
                    (*row.get_or_insert_with(new), game)
                }
                None => {
                    let side = head.place;
                    rows.push(Row::new(head, place, side, 1));
                    (rows.len() - 1, 0)
                }
            };
        item.card().into_iter().for_each(|card| rows[row].add_card(card, place, game));
    }
    for (place, row) in rows.iter_mut().enumerate() {
        // A handicap may stand beside the running totals, on the card's second line.
        let further = row.cards.first().and_then(|card| items[card.item].card());
        let further = further.into_iter().flat_map(|card| &card.draft.further_rows).map(|&(_, line)| line);
        for line in [row.head.line].into_iter().chain(further) {
            for (score_row, owner, has_head) in score_rows.get_mut(&line).into_iter().flatten() {
                if owner.map_or(line > row.head.line && score_row.side == row.side, |owner| owner == place) {
                    row.add_figures(score_row, *has_head);
                }
            }
        }
        row.sign_handicap();
    }
    let left = score_rows.values().flatten().map(|(score_row, owner, _)| {
        let is_figure = |figure: &&Figure| figure.value.is_some() && (owner.is_some() || !figure.is_game());
        score_row.others + score_row.figures.iter().filter(is_figure).count() as u64
    });
    let left = left.sum();
    (rows, left)
}
