//! Checks a night's figures: series, team totals and handicaps, as one system of sums.
//!
//! `rows` gathers each line's figures. `scope` finds what each sum adds up, and `unit` sets out the arithmetic.
//! `sums` finds the fewest mistakes, and `verdict` puts them into words.

mod figure;
mod reading;
mod rows;
mod scope;
mod series;
mod sums;
mod unit;
mod verdict;

use std::collections::VecDeque;
use std::sync::Arc;

pub(crate) use self::figure::{Figure, is_score, value};
pub(crate) use self::rows::{Head, Item, Kind, Posting};
use crate::Part;

/// About how many short rows are held at once.
const WINDOW: usize = 2048;

/// Holds rows until the sums beneath them have come.
#[derive(Debug, Default)]
pub(crate) struct Window {
    items: Vec<Item>,
    /// The weight that has come since the last cut.
    weight: usize,
    is_cut: bool,
}

impl Window {
    pub(crate) fn add(&mut self, item: Item, worksheet: Option<&Arc<str>>, out: &mut VecDeque<Part>) {
        let text = match &item {
            Item::Posting(posting) => posting.figures.first().map_or("", Figure::row),
            _ => item.card().map_or("", |card| card.text()),
        };
        self.weight += 1 + text.len() / 256;
        self.items.push(item);
        if self.weight >= WINDOW / 2 {
            self.weight = 0;
            let rest = self.items.split_off(self.cut());
            let is_cut = std::mem::replace(&mut self.is_cut, true);
            verdict::settle(std::mem::replace(&mut self.items, rest), is_cut, worksheet, out);
        }
    }

    /// Ends a worksheet or the input.
    pub(crate) fn end(&mut self, worksheet: Option<&Arc<str>>, out: &mut VecDeque<Part>) {
        let Self { items, is_cut, .. } = std::mem::take(self);
        verdict::settle(items, is_cut, worksheet, out);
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
                (Item::Head(head), _) if head.kind != Kind::Bowler => {
                    sums += 1;
                    continue;
                }
                (Item::Head(head), _) => (head.name.as_str(), head.facts.date.as_str()),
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
