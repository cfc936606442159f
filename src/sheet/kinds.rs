//! Marks a row's games as no-tap or Baker, when their name or a remark on their line says so.

use super::row_item::RowItem;
use super::text::kinds::{find_no_tap, is_only_no_tap, kind_mentioned_in, without_no_tap};
use crate::GameKind;
use crate::card::no_tap::in_doubt;

/// Sets the kind of each game in `items`. `line` is the row's text, or `None` in a table, where only certain
/// columns can give a kind.
pub(super) fn give(line: Option<&str>, items: &mut [RowItem]) {
    for item in items {
        let draft = match item {
            RowItem::Game(entry, _)
            | RowItem::Turn(entry, _)
            | RowItem::Figures(entry, _)
            | RowItem::ScoresOnly(entry, _) => &mut entry.draft,
            RowItem::Numbers(numbers) => {
                numbers.instead.iter_mut().for_each(|instead| give(line, instead));
                continue;
            }
            _ => continue,
        };
        // A list of games states each one's kind.
        if draft.facts.listed.is_some() {
            continue;
        }
        let line = line.unwrap_or_default();
        let remark = line.split_once(&draft.name).map_or(line, |(_, after)| after);
        let (in_name, in_line) = (kind_mentioned_in(&draft.name), find_no_tap(line));
        let in_remark = (in_line.is_some() && is_only_no_tap(remark)).then_some(GameKind::NoTap);
        draft.name.truncate(draft.name.trim_end_matches("(baker)").trim_end().len());
        if in_name == Some(GameKind::NoTap) {
            draft.name = without_no_tap(&draft.name);
        }
        draft.facts.kind = draft.facts.kind.max(in_name.or(in_remark).unwrap_or_default());
        let is_no_tap = draft.facts.kind.max(GameKind::under(draft.options)) == GameKind::NoTap;
        if let Some(span) = in_line.filter(|_| in_name.is_none() && !is_no_tap) {
            draft.doubt(in_doubt("a remark mentions no-tap, but this game was scored as standard"), span);
        }
    }
}
