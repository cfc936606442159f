//! Checks the figures of a recap (series, team totals and handicaps) as one system of sums.
//!
//! The steps, in order:
//!
//! 1. `rows` gathers the figures of each line, and `row_kinds` decides which rows are sums.
//! 2. `pairing` matches scores with the cards in the same input, or `against` with those of another input.
//! 3. `scope` finds which rows each sum adds up, and `group` sets out their arithmetic.
//! 4. `sums` finds the fewest mistakes that explain the figures, and `other_causes` what else could explain them.
//! 5. `findings` puts the mistakes into words, and `report` gives each one to its row or card.

mod against;
mod blocks;
mod cards;
mod findings;
mod group;
mod handicaps;
mod other_causes;
mod pairing;
mod reading;
mod report;
mod row_kinds;
mod rows;
mod scope;
mod scored;
mod series;
mod sums;
mod team;

use std::collections::VecDeque;
use std::sync::Arc;

pub(crate) use self::against::CardsToCompare;
use self::against::Comparison;
use self::findings::RecapFindings;
use self::rows::{HandicapHistory, RecapRow};
use self::scope::SumLayout;
use crate::league::earlier_games::{BowlersLine, EarlierGames};
use crate::league::stats::names::Aliases;
use crate::sheet::part::figure::Figure;
use crate::sheet::part::item::{Item, RowKind};
use crate::{Error, ErrorKind, HandicapRule, Part};

/// Once about this many short rows have come, the older ones are checked and handed out. This bounds the memory used.
const ROWS_PER_BATCH: usize = 1024;

/// A long row counts as one more row for each this many bytes.
const BYTES_PER_ROW: usize = 256;

/// Turns a sheet's items into parts. It holds rows until the sums beneath them have come.
#[derive(Debug, Default)]
pub(crate) struct SumChecker {
    /// The parts that are ready to be handed out.
    ready: VecDeque<Part>,
    worksheet: Option<Arc<str>>,
    /// Whether a row has proved to hold a bowler's scores.
    has_scores: bool,
    /// Set once the items have ended. It holds any error that is still to be reported.
    ending: Option<Option<Error>>,
    items: Vec<Item>,
    /// How many rows have come since the last batch was checked, with extra for long rows.
    rows_in_batch: usize,
    /// Whether earlier rows of this worksheet were in another batch, so that a sum may cover rows that are gone.
    follows_earlier_batch: bool,
    are_scores_right: bool,
    rule: HandicapRule,
    /// The cards that the scores are checked against, if they are in another input.
    against: Option<Comparison>,
    aliases: Aliases,
    earlier_games: Option<Arc<EarlierGames>>,
}

impl SumChecker {
    pub(crate) fn new(
        are_scores_right: bool,
        rule: HandicapRule,
        against: Option<CardsToCompare>,
        mut aliases: Aliases,
        earlier_games: Option<Arc<EarlierGames>>,
    ) -> Self {
        let against = against.map(|cards| Comparison::new(cards, &mut aliases));
        Self { are_scores_right, rule, against, aliases, earlier_games, ..Self::default() }
    }

    /// The next part, for which it takes as many of `items` as it needs.
    pub(crate) fn next(
        &mut self,
        items: &mut impl Iterator<Item = Result<Item, Error>>,
    ) -> Option<Result<Part, Error>> {
        loop {
            if let Some(part) = self.ready.pop_front() {
                self.has_scores |= matches!(&part, Part::Tally(tally) if !tally.scores().is_empty());
                return Some(Ok(part));
            } else if let Some(fault) = &mut self.ending {
                // The reader found no game if the only scores were in a row that looked like a sum.
                return fault
                    .take()
                    .filter(|fault| fault.kind() != ErrorKind::Empty || !self.has_scores)
                    .map(Err);
            }
            match items.next().transpose() {
                Ok(Some(Item::Worksheet(name))) => self.worksheet = Some(name),
                Ok(Some(Item::End)) => self.end_worksheet(),
                Ok(Some(item)) => self.add(item),
                ending => {
                    self.end_worksheet();
                    self.ready
                        .extend(self.against.take().into_iter().flat_map(Comparison::finish).map(Part::Note));
                    self.ending = Some(ending.err());
                }
            }
        }
    }

    fn add(&mut self, item: Item) {
        let text = match &item {
            Item::ScoreRow(score_row) => score_row.figures.first().map_or("", Figure::row),
            _ => item.card().map_or("", |card| card.text()),
        };
        self.rows_in_batch += 1 + text.len() / BYTES_PER_ROW;
        self.items.push(item);
        if self.rows_in_batch >= ROWS_PER_BATCH {
            self.rows_in_batch = 0;
            let rest = self.items.split_off(self.end_of_batch());
            self.finish_batch();
            self.items = rest;
            self.follows_earlier_batch = true;
        }
    }

    fn end_worksheet(&mut self) {
        self.finish_batch();
        self.rows_in_batch = 0;
        self.follows_earlier_batch = false;
    }

    /// Checks the sums among the items, and queues their parts together with what was found.
    fn finish_batch(&mut self) {
        let mut items = std::mem::take(&mut self.items);
        let found = if items.iter().all(Item::is_plain) { Vec::new() } else { self.check(&mut items) };
        let mut found = found.into_iter().peekable();
        for (place, item) in items.into_iter().enumerate() {
            self.ready.extend(item.into_part());
            while let Some((_, part)) = found.next_if(|(after, _)| *after <= place) {
                self.ready.push_back(part);
            }
        }
    }

    /// Returns the new parts in order, each with the index of the item that it follows.
    fn check(&mut self, items: &mut [Item]) -> Vec<(usize, Part)> {
        let worksheet = self.worksheet.as_deref();
        let (mut rows, mut unchecked) = rows::gather(items);
        rows.sort_by_key(|row| row.side);
        row_kinds::classify(&mut rows);
        let mut notes: Vec<_> =
            rows.iter().filter_map(|row| Some((row.item, uncertain_kind_note(row, worksheet)?))).collect();
        let asides: Vec<RecapRow> = rows.extract_if(.., |row| row.owner.kind == RowKind::Aside).collect();
        unchecked +=
            asides.iter().flat_map(|row| &row.figures).filter(|figure| figure.value.is_some()).count() as u64;

        match &mut self.against {
            Some(cards) => notes.extend(cards.pair(&mut rows, &mut self.aliases, worksheet)),
            None => pairing::pair_within(&mut rows, items, &mut self.aliases),
        }
        if let Some(earlier_games) = &self.earlier_games {
            for row in &mut rows {
                row.history = history(row, worksheet, &mut self.aliases, earlier_games);
            }
        }

        let layout = SumLayout::of(&rows, self.follows_earlier_batch, self.are_scores_right);
        let findings = RecapFindings::new(&rows, layout, self.rule, &asides, items, self.worksheet.as_ref());
        let mut parts = findings.into_parts(items, unchecked);
        parts.extend(notes.into_iter().map(|(after, note)| (after, Part::Note(note))));
        parts.sort_by_key(|&(after, _)| after);
        parts
    }

    /// Where to end the batch so that no sum is likely to be separated from its rows.
    ///
    /// The best place is after the most rows of sums, then at a new date, then at a gap, and then at a new name. The
    /// newest quarter of the items always stays, since their sums may be still to come. The oldest quarter always goes.
    fn end_of_batch(&self) -> usize {
        let count = self.items.len();
        let mut best = None;
        let mut line = 0;
        let mut start_of_line = 0;
        let mut follows_gap = false;
        let mut sums_above = 0;
        let mut last_name = "";
        let mut last_date = "";
        for (place, item) in self.items.iter().enumerate().take(count - count / 4) {
            if let Some(next_line) = item.line().filter(|&next_line| next_line > line) {
                follows_gap = next_line > line + 1;
                line = next_line;
                start_of_line = place;
            }
            let (name, date) = match (item, item.card()) {
                (Item::RowOwner(owner), _) if owner.kind != RowKind::Bowler => {
                    sums_above += 1;
                    continue;
                }
                (Item::RowOwner(owner), _) => (owner.name.as_str(), owner.facts.date.as_str()),
                (_, Some(card)) => (card.draft.name.as_str(), card.draft.facts.date.as_str()),
                _ => continue,
            };
            if start_of_line >= count / 4 {
                let rank = (sums_above, date != last_date, follows_gap, name != last_name);
                best = best.max(Some((rank, start_of_line)));
            }
            sums_above = 0;
            last_name = name;
            last_date = date;
        }
        match best {
            Some((_, end)) => end,
            // One line of very many games stays whole, unless it has nothing to add up.
            None if self.items.iter().all(Item::is_plain) => count,
            None => start_of_line,
        }
    }
}

/// The entering average and the earlier games of the row's bowler, if the settings list them.
fn history(
    row: &RecapRow,
    worksheet: Option<&str>,
    aliases: &mut Aliases,
    all: &EarlierGames,
) -> Option<HandicapHistory> {
    let bowler = aliases.bowler(row.bowler());
    let member = aliases.members.place(&bowler)?;
    let line = BowlersLine { worksheet: worksheet.map(str::to_owned), line: row.owner.line, member };
    Some(HandicapHistory {
        entering_average: aliases.members.all[member].entering_average,
        earlier: (*all.get(&line)?)?,
    })
}

fn uncertain_kind_note(row: &RecapRow, worksheet: Option<&str>) -> Option<Error> {
    let note = Error::from(ErrorKind::UncheckedSum)
        .because(row.doubt?)
        .with_help("if these are a bowler's games, write the bowler's full name");
    Some(note.at(row.figures.first()?.place(worksheet)))
}
