//! Reads whose a game is, when it was bowled, and of which kind.

use super::TableReader;
use super::games::GameColumns;
use super::groups::Group;
use crate::card::draft::Draft;
use crate::card::no_tap::in_doubt;
use crate::notation::date::is_whole_date;
use crate::notation::label;
use crate::notation::time::find_time;
use crate::sheet::keywords::{Label, is_ditto};
use crate::sheet::part::item::RowKind;
use crate::sheet::read::lineup;
use crate::sheet::row_item::{Entry, Naming, RowContext};
use crate::sheet::source::cells::CutRow;
use crate::sheet::table::ColumnRole;
use crate::sheet::text::cells::is_wordy;
use crate::sheet::text::kinds::{KindCell, may_mention_kind};
use crate::sheet::text::label::kind_of;
use crate::{Error, ErrorKind, GameKind};

impl TableReader {
    /// A draft of the row for one of its games, with all but the marks and totals.
    #[inline]
    pub(super) fn entry(
        &self,
        group: &Group,
        game: &GameColumns,
        row: CutRow<'_>,
        context: &mut RowContext,
    ) -> Entry {
        let mut draft = context.draft(row.row);
        draft.place = game.place;
        draft.side = group.games[0].place;
        let facts = &mut draft.facts;
        for (role, fact, given) in [
            (ColumnRole::Date, &mut facts.date, &game.facts.date),
            (ColumnRole::Team, &mut facts.team, &game.facts.team),
            (ColumnRole::Game, &mut facts.game, &game.facts.game),
        ] {
            match group.column(role).filter(|_| given.is_empty()) {
                Some(column) => row.delimiter.unescape(row.text(column), fact),
                None => fact.push_str(given),
            }
        }
        // A time of day is not a date, so the one above holds.
        if facts.date.contains(':') && find_time(&facts.date) == Some(0..facts.date.len()) {
            facts.date.clear();
        }
        facts.kind = game.facts.kind;
        let naming = self.read_name(group, game, row, &mut draft);
        if let (Some(date), [name, ..]) = (group.column(ColumnRole::Date), &group.names[..])
            && are_swapped(row.text(*name), row.text(date))
        {
            let warning = Error::from(ErrorKind::MixedNames)
                .because("the bowler's cell has a date, and the date's cell does not")
                .with_help("swap the two cells");
            draft.doubt(warning, row.span(*name));
        }
        if group.column(ColumnRole::Kind).is_some() || may_mention_kind(row.row.text) {
            self.read_kind(group, row, &mut draft);
        }
        Entry { draft, naming }
    }

    #[inline]
    fn read_name(&self, group: &Group, game: &GameColumns, row: CutRow<'_>, draft: &mut Draft) -> Naming {
        if !game.throwers.is_empty() && group.names.is_empty() {
            read_throwers(game, row, draft);
            return Naming::OnRow;
        }
        group.write_name(row, &mut draft.name);
        let is_label =
            group.names.first().is_some_and(|&column| self.table.role(column) == ColumnRole::Label);
        if is_label {
            take_game_number(draft);
        }
        if let Some(name) = &group.name {
            draft.name.clone_from(name);
            take_game_number(draft);
            return if draft.is_only_labelled { Naming::Game } else { Naming::OnRow };
        } else if draft.name.is_empty() || is_ditto(&draft.name) {
            draft.name.clear();
            return Naming::Blank;
        }
        if is_label { Naming::of(draft) } else { Naming::OnRow }
    }

    fn read_kind(&self, group: &Group, row: CutRow<'_>, draft: &mut Draft) {
        for column in group.span.clone().chain(group.column(ColumnRole::Kind)) {
            let cell = match (self.table.role(column), self.table.columns[column].kind) {
                (ColumnRole::Kind, Some(kind)) => KindCell::YesOrNo(kind),
                (ColumnRole::Kind, None) => KindCell::Kind,
                (ColumnRole::Note, _) => KindCell::Remark,
                (ColumnRole::Game | ColumnRole::Date | ColumnRole::Label | ColumnRole::Status, _) => {
                    KindCell::Other
                }
                _ => continue,
            };
            match cell.kind_in(row.text(column)) {
                Some(kind) => draft.facts.kind = draft.facts.kind.max(kind),
                None if draft.facts.kind.max(GameKind::under(draft.options)) == GameKind::NoTap => {}
                None => draft.doubt(
                    in_doubt("a note mentions no-tap, but this row was scored as standard"),
                    row.span(column),
                ),
            }
        }
    }

    /// The label that shows a row to be a sum, or other numbers that are not scores. Beside a bowler's name, such a
    /// word counts only in the column for the game's number or date.
    pub(super) fn label_of_sums<'a>(&self, group: &Group, row: CutRow<'a>) -> Option<(RowKind, &'a str)> {
        let has_name = group.names.iter().any(|&column| is_wordy(row.text(column)));
        let may_hold_label = |&column: &usize| match self.table.role(column) {
            ColumnRole::Name | ColumnRole::Label | ColumnRole::Game | ColumnRole::Date => true,
            _ => !has_name && column < group.first_game_column(),
        };
        // Where each bowler has a column, one label stands for them all.
        let shares_label = group.name.is_some() || group.names.is_empty();
        let columns = if shares_label { self.groups[0].span.clone() } else { group.span.clone() };
        let mut labels = columns.filter(may_hold_label).map(|column| row.text(column));
        labels.find_map(|label| Some((kind_of(label)?, label)))
    }

    /// What the label of a row of numbers says of them. It may have a column beside the name, as in `Ann,Score,20,39`.
    pub(super) fn label_of_numbers(&self, group: &Group, row: CutRow<'_>) -> Label {
        let label = Label::of(row.text_if(group.column(ColumnRole::Label)));
        if matches!(label, Label::Totals | Label::Sums) {
            return label;
        }
        let mut name = String::new();
        group.write_name(row, &mut name);
        Label::of(&name)
    }
}

impl Group {
    /// Adds the cells of the name to `name`, with spaces between them.
    #[inline]
    pub(super) fn write_name(&self, row: CutRow<'_>, name: &mut String) {
        for part in self.names.iter().map(|&column| row.text(column)).filter(|part| !part.is_empty()) {
            if !name.is_empty() {
                name.push(' ');
            }
            row.delimiter.unescape(part, name);
        }
    }
}

fn are_swapped(name: &str, date: &str) -> bool {
    date.starts_with(char::is_alphabetic) && is_whole_date(name) && !is_whole_date(date)
}

/// If the name only says which game it is, as `Game 2` does, this makes it the game's number.
fn take_game_number(draft: &mut Draft) {
    let mut facts = draft.facts.clone();
    draft.is_only_labelled = draft.name.contains(|c: char| c.is_ascii_digit())
        && !label::split(&draft.name, &mut String::new(), &mut facts);
    if draft.is_only_labelled {
        draft.facts = facts;
    }
}

/// Reads who threw each frame. With one bowler it is that bowler's game, and with several it is the team's Baker
/// game.
fn read_throwers(game: &GameColumns, row: CutRow<'_>, draft: &mut Draft) {
    let mut each: Vec<String> =
        game.throwers.iter().map(|&column| row.typed(column)).filter(|name| !name.is_empty()).collect();
    // Where each ball has a thrower, those of a frame are the same.
    if game.throwers.len() > 10 {
        each.dedup();
    }
    if lineup::count(&each) > 1 {
        draft.name.clone_from(&draft.facts.team);
        draft.facts.kind = GameKind::Baker;
        draft.bowlers = if each.len() == 10 { each } else { Vec::new() };
    } else {
        draft.name = each.pop().unwrap_or_else(|| draft.facts.team.clone());
    }
}
