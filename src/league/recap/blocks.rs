//! Finds the blocks of a recap that were not wholly read. No sum in such a block is certain.
//!
//! A block is some rows and the rows of sums beneath them.

use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Included};

use super::rows::RecapRow;
use crate::sheet::part::item::Item;

/// For each row, the first line in its block that could not be read or scored. `bad_scores` are the lines that have
/// an impossible score.
pub(super) fn unread_lines(rows: &[RecapRow], items: &[Item], bad_scores: BTreeSet<u64>) -> Vec<Option<u64>> {
    let cards = items.iter().filter_map(Item::card);
    let mut unread = bad_scores;
    unread.extend(cards.filter(|card| card.game().is_err()).map(|card| card.line()));
    let mut all = Vec::with_capacity(rows.len());
    for side in rows.chunk_by(|a, b| a.side == b.side) {
        let mut start = 0;
        for block in side.chunk_by(|above, beneath| !above.is_sum() || beneath.is_sum()) {
            let last = &block[block.len() - 1];
            let end = if last.is_sum() { last.last_line.max(start) } else { u64::MAX };
            let line = unread.range((Excluded(start), Included(end))).next().copied();
            all.extend(block.iter().map(|_| line));
            start = end;
        }
    }
    all
}
