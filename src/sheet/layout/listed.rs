//! `listed`: the table that `tenpin games` writes. Each row says all there is to say of one game, and is taken as it is.

use super::common::{Layout, Proposals};
use super::weights::{Support, UNDER_FRAMES};
use crate::notation::facts::{GameKind, Status};
use crate::notation::totals::Totals;
use crate::sheet::found::{Desk, Entry, Found, Founds, Naming};
use crate::sheet::guess::block::Block;
use crate::sheet::guess::columns::read_total;
use crate::sheet::guess::header::Header;
use crate::sheet::guess::profile::ColumnRole;
use crate::sheet::part::figure::{handicap, value};
use crate::sheet::source::Row;
use crate::sheet::source::cells::{Cell, cell};

/// Its headers. Any but the first three may have been deleted since.
const COLUMNS: [(&str, ColumnRole); 10] = [
    ("name", ColumnRole::Name),
    ("score", ColumnRole::Total),
    ("status", ColumnRole::Status),
    ("notation", ColumnRole::Game),
    ("date", ColumnRole::Date),
    ("day", ColumnRole::Date),
    ("team", ColumnRole::Team),
    ("game", ColumnRole::GameNumber),
    ("handicap", ColumnRole::Handicap),
    ("kind", ColumnRole::Kind),
];

struct Listed {
    header: Header,
    columns: [Option<usize>; 10],
}

pub(super) fn propose(block: &Block<'_>) -> Proposals {
    let Some(header) = block.header else { return Vec::new() };
    let columns = COLUMNS.map(|(own, _)| header.texts.iter().position(|text| text.eq_ignore_ascii_case(own)));
    match columns {
        [Some(_), Some(_), Some(status), ..]
            if block.is_mostly(status, |text| Status::of(text).is_some()) =>
        {
            vec![Box::new(Listed { header: header.clone(), columns })]
        }
        _ => Vec::new(),
    }
}

impl Layout for Listed {
    fn read(&self, row: Row<'_>, cells: &[Cell], desk: &mut Desk) -> Founds {
        let [name, score, status, marks, date, day, team, game, given, kind] =
            self.columns.map(|column| column.map_or(0..0, |column| cell(cells, column)));
        let Some(status) = Status::of(&row.text[status]) else {
            return Found::Skipped("its status is none that a list of games has").alone();
        };
        let mut draft = desk.draft(row);
        // The apostrophe before a leading dash is no mark, and the grammar passes over it.
        if !marks.is_empty() {
            draft.read_line(marks.clone(), desk.options);
            // The score was worked out from the marks, so it is no check of them, unless one has been changed.
            let game = read_total(&mut draft, score.clone())
                .filter(|total| Some(total.value) != draft.choice.best.score);
            draft.add_totals(Totals { running: None, game });
        }
        draft.name.clear();
        let (own, day) = (&mut *draft, if self.columns[5].is_some() { day } else { date.clone() });
        for (span, text) in [
            (name, &mut own.name),
            (date, &mut own.facts.date),
            (team, &mut own.facts.team),
            (game, &mut own.facts.game),
        ] {
            self.header.delimiter.unescape(&row.text[span], text);
        }
        own.facts.kind = GameKind::of(&row.text[kind]).unwrap_or_default();
        own.facts.handicap = handicap(&row.text[given]);
        own.facts.listed =
            Some(Box::new(crate::notation::facts::Listing { status, day: Some(row.text[day].to_owned()) }));
        let entry = Entry { draft, naming: Naming::Own };
        match marks.is_empty() {
            true => entry.bare([(value(&row.text[score.clone()]), score)]).alone(),
            false => Found::Game(entry, "a game in a list of games").alone(),
        }
    }

    fn header(&self) -> Option<&Header> {
        Some(&self.header)
    }

    fn role(&self, column: usize) -> Option<ColumnRole> {
        let own = self.columns.iter().position(|&own| own == Some(column)).map(|nth| COLUMNS[nth].1);
        let is_own = |text: &String| ["source", "worksheet", "line"].contains(&text.to_lowercase().as_str());
        own.or(self.header.texts.get(column).is_some_and(is_own).then_some(ColumnRole::Passed))
    }

    fn support(&self) -> Support {
        Support { for_scores: UNDER_FRAMES, ..Support::of(UNDER_FRAMES) }
    }
}

#[cfg(test)]
mod tests {
    use super::super::common::tests::found;

    #[test]
    fn a_row_is_one_game_whatever_its_name() {
        let text =
            "name,score,notation,status\nTotal,150,,copy\nAnn,,'-5 X,unfinished\nBo,150,,won\nCy,,,blind";
        assert_eq!(found(super::propose, true, text), ["bare", "game Ann: -5 X", "skipped", "bare"]);
    }
}
