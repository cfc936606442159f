//! Checks a night's figures: series, team totals and handicaps, as one system of sums.
//!
//! `rows` gathers each line's figures. `scope` finds what each sum adds up, and `unit` sets out the arithmetic.
//! `sums` finds the fewest mistakes, `gaps` what else could explain them, and `verdict` puts them into words.
//! `partners` pairs scores with the cards beside them, and `against` with those of another input.

mod against;
mod blocks;
mod cards;
mod gaps;
mod handicaps;
mod partners;
mod reading;
mod rows;
mod scope;
mod scored;
mod series;
mod sums;
mod team;
mod unit;
mod verdict;

use std::collections::VecDeque;
use std::sync::Arc;

pub(crate) use self::against::CardsToCompare;
use self::against::Comparison;
use self::rows::{History, Row};
use self::scope::Ledger;
use self::verdict::Verdict;
use crate::league::earlier_games::{BowlersLine, EarlierGames};
use crate::league::stats::names::Aliases;
use crate::sheet::part::figure::Figure;
use crate::sheet::part::item::{Item, RowKind};
use crate::{Error, ErrorKind, HandicapRule, Part};

/// About how many short rows are held at once.
const WINDOW: usize = 2048;

/// Turns a sheet's items into parts. It holds rows until the sums beneath them have come.
#[derive(Debug, Default)]
pub(crate) struct SumChecker {
    /// The parts that need wait no longer.
    ready: VecDeque<Part>,
    worksheet: Option<Arc<str>>,
    /// Whether a row has proved to hold a bowler's scores.
    has_scores: bool,
    /// Set once the items have ended, with any fault that is still to be reported.
    ending: Option<Option<Error>>,
    items: Vec<Item>,
    /// The weight that has come since the last cut.
    weight: usize,
    is_cut: bool,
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
        self.weight += 1 + text.len() / 256;
        self.items.push(item);
        if self.weight >= WINDOW / 2 {
            self.weight = 0;
            let rest = self.items.split_off(self.cut());
            self.settle();
            (self.items, self.is_cut) = (rest, true);
        }
    }

    fn end_worksheet(&mut self) {
        self.settle();
        (self.weight, self.is_cut) = (0, false);
    }

    /// Checks the sums among the items, and hands them out with what was found.
    fn settle(&mut self) {
        let (worksheet, out) = (self.worksheet.as_ref(), &mut self.ready);
        let (mut items, mut added) = (std::mem::take(&mut self.items), Vec::new());
        if !items.iter().all(Item::is_plain) {
            let ((mut rows, mut left), sheet) = (rows::gather(&mut items), worksheet.map(|name| &**name));
            rows.sort_by_key(|row| row.side);
            reading::sort_rows(&mut rows);
            let mut notes: Vec<_> =
                rows.iter().filter_map(|row| Some((row.item, doubt(row, sheet)?))).collect();
            let asides: Vec<Row> = rows.extract_if(.., |row| row.head.kind == RowKind::Aside).collect();
            left += asides.iter().flat_map(|row| &row.figures).filter(|figure| figure.value.is_some()).count()
                as u64;
            match &mut self.against {
                Some(cards) => notes.extend(cards.pair(&mut rows, &mut self.aliases, sheet)),
                None => partners::pair_within(&mut rows, &items, &mut self.aliases),
            }
            if let Some(earlier_games) = &self.earlier_games {
                for row in &mut rows {
                    row.history = history(row, sheet, &mut self.aliases, earlier_games);
                }
            }
            let ledger = Ledger::of(&rows, self.is_cut, self.are_scores_right);
            added = Verdict::new(&rows, ledger, self.rule, &asides, &mut items, worksheet)
                .share(&mut items, left);
            added.extend(notes.into_iter().map(|(after, note)| (after, Part::Note(note))));
            added.sort_by_key(|&(after, _)| after);
        }
        let mut added = added.into_iter().peekable();
        for (place, item) in items.into_iter().enumerate() {
            out.extend(item.into_part());
            out.extend(
                std::iter::from_fn(|| added.next_if(|(after, _)| *after <= place)).map(|(_, part)| part),
            );
        }
    }

    /// Where to part the items so that no sum is likely to lose its rows: after the most sums, or else at a new
    /// date, a gap or a new name. The newest are kept, since their sums may be still to come.
    fn cut(&self) -> usize {
        let (count, mut best) = (self.items.len(), None);
        let (mut line, mut start, mut sums, mut gap, mut last) = (0, 0, 0, false, ("", ""));
        for (place, item) in self.items.iter().enumerate().take(count - count / 4) {
            if let Some(own) = item.line().filter(|&own| own > line) {
                (gap, line, start) = (own > line + 1, own, place);
            }
            let (name, date) = match (item, item.card()) {
                (Item::RowOwner(head), _) if head.kind != RowKind::Bowler => {
                    sums += 1;
                    continue;
                }
                (Item::RowOwner(head), _) => (head.name.as_str(), head.facts.date.as_str()),
                (_, Some(card)) => (card.draft.name.as_str(), card.draft.facts.date.as_str()),
                _ => continue,
            };
            let worth = (std::mem::take(&mut sums), date != last.1, gap, name != last.0);
            best = best.max((start >= count / 4).then_some((worth, start)));
            last = (name, date);
        }
        // One line of very many games stays whole, unless it has nothing to add up.
        best.map_or_else(
            || if self.items.iter().all(Item::is_plain) { count } else { start },
            |(_, start)| start,
        )
    }
}

fn history(row: &Row, worksheet: Option<&str>, aliases: &mut Aliases, all: &EarlierGames) -> Option<History> {
    let bowler = aliases.bowler(row.bowler());
    let member = aliases.members.place(&bowler)?;
    let line = BowlersLine { worksheet: worksheet.map(str::to_owned), line: row.head.line, member };
    Some(History {
        entering_average: aliases.members.all[member].entering_average,
        earlier: (*all.get(&line)?)?,
    })
}

fn doubt(row: &Row, worksheet: Option<&str>) -> Option<Error> {
    let note = Error::from(ErrorKind::UncheckedSum)
        .because(row.doubt?)
        .with_help("if these are a bowler's games, write the bowler's full name");
    Some(note.at(row.figures.first()?.place(worksheet)))
}
