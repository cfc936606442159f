//! The bowling on a row, without whatever else its writer keeps there. Only what a layout found is let through.

use std::ops::Range;

use super::found::{Entry, Found, Naming};
use super::source::cells::{Cell, CutRow, Delimiter};
use super::table::Table;
use super::text::kinds::{find_no_tap, is_only_no_tap};
use super::text::label;
use crate::card::baker;
use crate::notation::lexer::is_separator;
use crate::sheet::keywords::is_all_terms;

/// What is left of one row.
pub(crate) struct Excerpt {
    pub(crate) text: String,
    /// Whether it counts even as a line of text, since it dates the games beneath or rules their table.
    pub(crate) is_heading: bool,
}

impl Excerpt {
    pub(super) fn of(text: &str, found: &[Found], table: Option<(&Table, CutRow<'_>)>) -> Self {
        let has = |test: fn(&Found) -> bool| found.iter().any(test);
        let is_heading = (has(|found| {
            matches!(
                found,
                Found::Facts { .. }
                    | Found::Years(_)
                    | Found::Period(_)
                    | Found::UnreadDate
                    | Found::Rule
                    | Found::NextGame(_)
            )
        }) || (find_no_tap(text).is_some() && is_only_no_tap(text)))
            && !has(|found| matches!(found, Found::Stamp { .. }));
        let (cuts, is_aligned) = match table {
            Some(_) if has(|found| matches!(found, Found::Name(_))) => (Vec::new(), false),
            Some((table, row)) => {
                let is_cut = |&(column, _): &(usize, &Cell)| {
                    !table.role(column).is_read() && !is_label(row.text(column))
                };
                let cuts = row.cells.iter().enumerate().filter(is_cut).map(|(_, cell)| cell.clone());
                (cuts.collect(), row.delimiter == Delimiter::Spaces)
            }
            None => (talk(text, found), false),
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

/// Such as `Total`, which says what its row is from any column.
fn is_label(cell: &str) -> bool {
    is_all_terms(cell) && !cell.contains(char::is_numeric)
}

/// The bytes of a line that are talk before its marks, or a remark after its last figure.
fn talk(text: &str, found: &[Found]) -> Vec<Range<usize>> {
    let mut used = Vec::new();
    found.iter().for_each(|found| found.add_spans(&mut used));
    let last = used.iter().map(|span| span.end).max();
    let word_end = last.and_then(|last| Some(last + text.get(last..)?.find(is_separator)?));
    let note = text.find(" # ").filter(|&note| last.is_none_or(|last| note >= last));
    let (label, remark) = match found.iter().rfind(|found| !matches!(found, Found::Unread { .. })) {
        Some(Found::Game(Entry { naming: Naming::After, .. }, _) | Found::Turn(..)) => (None, note),
        Some(Found::Game(Entry { draft, naming: Naming::Spoken }, _)) => (Some(label::talk(draft)), word_end),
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
