//! Cuts a row down to its bowling, leaving out anything private beside it. Only text that a layout recognised is
//! kept.

use std::ops::Range;

use super::row_item::{Entry, Naming, RowItem};
use super::source::cells::{Cell, CutRow, Delimiter};
use super::table::Table;
use super::text::kinds::{find_no_tap, is_only_no_tap};
use super::text::label;
use crate::card::baker;
use crate::notation::characters::is_separator;
use crate::sheet::keywords::is_all_terms;

/// What is left of one row.
pub(crate) struct Excerpt {
    pub(crate) text: String,
    /// Whether to keep it even though it is text, because it dates the games below or is a table's border.
    pub(crate) is_heading: bool,
}

impl Excerpt {
    pub(super) fn of(text: &str, items: &[RowItem], table: Option<(&Table, CutRow<'_>)>) -> Self {
        let has = |test: fn(&RowItem) -> bool| items.iter().any(test);
        let is_no_tap_heading = find_no_tap(text).is_some() && is_only_no_tap(text);
        let is_chat = has(|item| matches!(item, RowItem::ChatStamp(_)));
        let is_heading = (has(affects_rows_below) || is_no_tap_heading) && !is_chat;
        let (cuts, is_aligned) = match table {
            Some(_) if has(|item| matches!(item, RowItem::Name(_))) => (Vec::new(), false),
            Some((table, row)) => {
                let is_cut = |&(column, _): &(usize, &Cell)| {
                    !table.role(column).is_read() && !is_label(row.text(column))
                };
                let cuts = row.cells.iter().enumerate().filter(is_cut).map(|(_, cell)| cell.clone());
                (cuts.collect(), row.delimiter == Delimiter::Spaces)
            }
            None => (talk(text, items), false),
        };
        let mut kept = text.to_owned();
        for cut in cuts.into_iter().rev() {
            kept.replace_range(
                cut.clone(),
                &" ".repeat(if is_aligned { text[cut].chars().count() } else { 0 }),
            );
        }
        Self { text: kept.trim_end_matches(' ').to_owned(), is_heading }
    }
}

/// Whether a cell is a word such as `Total`, which labels its row from any column.
fn is_label(cell: &str) -> bool {
    is_all_terms(cell) && !cell.contains(char::is_numeric)
}

/// The bytes of a line that are talk before its marks, or a remark after its last figure.
fn talk(text: &str, items: &[RowItem]) -> Vec<Range<usize>> {
    let mut used = Vec::new();
    items.iter().for_each(|item| item.add_spans(&mut used));
    let last = used.iter().map(|span| span.end).max();
    let word_end = last.and_then(|last| Some(last + text.get(last..)?.find(is_separator)?));
    let note = text.find(" # ").filter(|&note| last.is_none_or(|last| note >= last));
    let (label, remark) = match items.iter().rfind(|item| !matches!(item, RowItem::Unread { .. })) {
        Some(RowItem::Game(Entry { naming: Naming::After, .. }, _) | RowItem::Turn(..)) => (None, note),
        Some(RowItem::Game(Entry { draft, naming: Naming::AfterTalk }, _)) => {
            (Some(label::talk(draft)), word_end)
        }
        _ => (None, word_end.or(note)),
    };
    // A team's order is part of its game, and so is a remark that only gives its kind.
    let start = remark.map(|start| match baker::note(text) {
        Some(note) if text[start.min(note.start)..note.start].trim().is_empty() => note.end,
        _ if find_no_tap(&text[start..]).is_some() && is_only_no_tap(&text[start..]) => text.len(),
        _ => start,
    });
    label.into_iter().chain(start.map(|start| start..text.len())).collect()
}

/// Whether leaving this item out would change how the rows below it are read.
fn affects_rows_below(item: &RowItem) -> bool {
    matches!(
        item,
        RowItem::Facts { .. }
            | RowItem::Years(_)
            | RowItem::Period(_)
            | RowItem::UnreadDate
            | RowItem::Rule
            | RowItem::NextGame(_)
    )
}
