//! Gives the games and scores of a row the kind that the rest of the row calls them, whatever the layout.

use super::found::{Desk, Entry, Found, Founds};
use super::guess::header::Header;
use super::guess::profile::ColumnRole;
use super::source::Row;
use super::text::kinds::{answered, find_no_tap, is_only_no_tap, may_speak, spoken_of, without_no_tap};
use crate::GameKind;
use crate::card::no_tap::in_doubt;
use crate::sheet::part::figure::{is_score, value};
use crate::sheet::source::cells::{Cell, cell};

/// A row of a table: its header, its cells, and what each of them is.
pub(super) type Table<'a> = (&'a Header, &'a [Cell], &'a [ColumnRole]);

#[inline(always)]
pub(super) fn give(row: Row<'_>, table: Option<Table<'_>>, found: &mut Founds, desk: &mut Desk) {
    let has_column = |(.., roles): Table<'_>| {
        roles.iter().any(|role| matches!(role, ColumnRole::Kind | ColumnRole::OtherScore))
    };
    if may_speak(row.text) || table.is_some_and(has_column) {
        of_row(row.text, table, found);
        for kind in [GameKind::Baker, GameKind::NoTap] {
            let scores = table.and_then(|table| other_scores(row, table, kind, found, desk));
            found.extend(scores);
        }
    }
}

fn of_row(text: &str, table: Option<Table<'_>>, found: &mut Founds) {
    for found in found {
        let draft = match found {
            Found::Game(entry, _)
            | Found::Turn(entry, _)
            | Found::Figures(entry, _)
            | Found::Bare(entry, _) => &mut entry.draft,
            Found::Numbers(numbers) => {
                numbers.instead.iter_mut().for_each(|instead| of_row(text, table, instead));
                continue;
            }
            _ => continue,
        };
        // A list of games states each one's kind.
        if draft.facts.listed.is_some() {
            continue;
        }
        let in_name = spoken_of(&draft.name).map(Some);
        let said = match table {
            Some((header, cells, roles)) => {
                let is_open =
                    |&column: &usize| !matches!(roles.get(column), Some(ColumnRole::Name | ColumnRole::Team));
                let answer = |column: usize| {
                    answered(header.texts.get(column).map_or("", String::as_str), &text[cell(cells, column)])
                };
                (0..cells.len()).filter(is_open).map(answer).chain(in_name).collect()
            }
            None => {
                let after = text.split_once(&draft.name).map_or(text, |(_, after)| after);
                let in_remark = find_no_tap(text).map(|_| is_only_no_tap(after).then_some(GameKind::NoTap));
                Vec::from_iter(in_name.or(in_remark))
            }
        };
        draft.name = without_no_tap(draft.name.trim_end_matches("(baker)").trim_end());
        draft.facts.kind = said.iter().flatten().copied().fold(draft.facts.kind, GameKind::max);
        if said.contains(&None) && draft.facts.kind.max(GameKind::under(draft.options)) != GameKind::NoTap {
            draft.doubt(
                in_doubt("a remark speaks of it, and the row was taken for a standard one"),
                find_no_tap(text).unwrap_or(0..0),
            );
        }
    }
}

/// The scores in columns that are headed as this kind, beside a bowler's others.
fn other_scores(
    row: Row<'_>,
    (header, cells, roles): Table<'_>,
    kind: GameKind,
    found: &[Found],
    desk: &mut Desk,
) -> Option<Found> {
    let columns = (0..roles.len()).filter(|&column| {
        roles[column] == ColumnRole::OtherScore && spoken_of(&header.texts[column]) == Some(kind)
    });
    let own: Vec<Cell> =
        columns.map(|column| cell(cells, column)).filter(|own| is_score(&row.text[own.clone()])).collect();
    let first = found.iter().find_map(Found::bowler).filter(|_| !own.is_empty())?;
    let mut draft = desk.draft(row);
    (draft.name, draft.facts) = (first.draft.name.clone(), first.draft.facts.clone());
    draft.facts.kind = kind;
    Some(
        Entry { draft, naming: first.naming }
            .bare(own.into_iter().map(|own| (value(&row.text[own.clone()]), own))),
    )
}
