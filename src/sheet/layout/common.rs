//! What every layout is, and what every table makes of a row before it looks for marks.

use std::ops::Range;

use super::weights::Support;
use crate::sheet::found::{Desk, Found, Founds, Name, NameSource};
use crate::sheet::guess::columns::Columns;
use crate::sheet::guess::header::Header;
use crate::sheet::guess::heading::Heading;
use crate::sheet::guess::plan::Plan;
use crate::sheet::guess::profile::{ColumnRole, is_wordy};
use crate::sheet::keywords::{Likelihood, UNSAVED, is_error_value, is_honours};
use crate::sheet::part::item::Kind;
use crate::sheet::read::own_output::is_explanation;
use crate::sheet::source::cells::{Cell, Delimiter, cell};
use crate::sheet::source::{Form, Row};
use crate::sheet::text::chat::is_rule;
use crate::sheet::text::figures::kind_of;
use crate::sheet::text::names::{boxed_name, declared_name, is_numbered, name_on};
use crate::{Error, ErrorKind};

/// A way of reading rows, with its columns placed. It keeps nothing from one row to the next.
pub(crate) trait Layout: Send + Sync {
    /// What a row holds, or nothing if it is none of this layout's. Under a header, it has been split into `cells`.
    fn read(&self, row: Row<'_>, cells: &[Cell], desk: &mut Desk) -> Founds;

    /// What a row of [`Found::Numbers`] is at this place across it, given that it is no game's totals.
    fn instead(&self, _row: Row<'_>, _cells: &[Cell], _place: usize, _desk: &mut Desk) -> Founds {
        Found::Skipped("totals with no game above them").alone()
    }

    fn header(&self) -> Option<&Header> {
        None
    }

    /// Where its rows have a night's figures.
    fn plan(&self) -> Option<&Plan> {
        None
    }

    /// What it reads in a column, if anything.
    fn role(&self, _column: usize) -> Option<ColumnRole> {
        None
    }

    /// Anything about its columns that the evidence left open.
    fn doubt(&self) -> Option<Error> {
        None
    }

    fn support(&self) -> Support {
        Support::default()
    }
}

pub(crate) type Proposals = Vec<Box<dyn Layout>>;

/// Splits a row into `cells` if the layout has a header, and reads it. Rules, comments, names alone and broken CSV
/// are the same in every table.
#[inline]
pub(crate) fn read_row(layout: &dyn Layout, row: Row<'_>, cells: &mut Vec<Cell>, desk: &mut Desk) -> Founds {
    if is_explanation(row.text) {
        return Found::Skipped("it is part of a report that `tenpin read` wrote").alone();
    }
    let Some(header) = layout.header() else { return layout.read(row, &[], desk) };
    header.split(row.text, cells);
    let first = cells.first().map_or("", |first| &row.text[first.clone()]);
    // `# 1` may be a row's number, and `#1 fan` its name.
    let is_comment = row.text.starts_with('#') && (cells.len() < header.width || !is_numbered(first));
    let is_boxed = || boxed_name(row.text).is_some();
    if let (Form::Unclosed { quote, is_too_long }, Delimiter::Csv(_)) = (row.form, header.delimiter) {
        let error = match is_too_long {
            true => Error::from(ErrorKind::TooLong)
                .because("this quote opens a cell that does not end within 64 KiB"),
            false => {
                Error::from(ErrorKind::UnclosedQuote).because("this quote opens a cell that does not end")
            }
        };
        let help = if is_too_long {
            "close the quote, or shorten the cell"
        } else {
            "close the quote, or delete it"
        };
        desk.refusal(row, quote as usize..quote as usize + 1, error.with_help(help)).alone()
    } else if row.text.starts_with("## ") || row.text.starts_with("###") {
        Founds::new()
    } else if is_comment && first != UNSAVED && !is_error_value(first) {
        Found::Comment.alone()
    } else if (!row.text.ends_with(|c: char| c.is_ascii_alphanumeric()) && is_rule(row.text))
        || (first.ends_with(':') && declared_name(row.text).is_some())
    {
        Founds::new()
    } else if cells.iter().filter(|cell| !cell.is_empty()).nth(1).is_some()
        && (header.delimiter != Delimiter::Bar || header.width < 4 || !is_boxed())
    {
        layout.read(row, cells, desk)
    } else if is_boxed() {
        Founds::new()
    } else if is_honours(row.text) {
        Found::Honours.alone()
    } else if let Some(name) = name_in_table(header, row, cells) {
        Found::Name(Box::new(name)).alone()
    } else if cells.len() > 1 {
        layout.read(row, cells, desk)
    } else {
        Founds::new()
    }
}

/// The name, if it is one, in a cell that has a table's row to itself. Less else could be meant there than on a line.
fn name_in_table(header: &Header, row: Row<'_>, cells: &[Cell]) -> Option<Name> {
    let name =
        name_on(&header.delimiter.text(&row.text[cells.iter().find(|cell| !cell.is_empty())?.clone()]));
    let source = match (name.likelihood, name.source) {
        (Likelihood::No, _) => return None,
        // It may head a sheet of another kind, whose habits say what it is.
        (Likelihood::Slight | Likelihood::Maybe, _)
            if cells.len() == 1 || header.delimiter == Delimiter::Spaces =>
        {
            return None;
        }
        (_, NameSource::Stray) if !name.text.contains(' ') || name.likelihood == Likelihood::Sure => {
            NameSource::Usual
        }
        (_, source) => source,
    };
    is_wordy(&name.text).then_some(Name { source, ..name })
}

/// The label that makes a row, among `columns`, a sum or something else that is nobody's score.
/// Beside a bowler's name, such a word counts only where a game's number or date would stand.
pub(crate) fn label_of_sums<'a>(
    header: &Header,
    around: &Columns,
    text: &'a str,
    cells: &[Cell],
    columns: Range<usize>,
) -> Option<(Kind, &'a str)> {
    let has_name = around.names.iter().any(|&column| is_wordy(&text[cell(cells, column)]));
    let is_label = |&column: &usize| match header.heading(column) {
        _ if has_name => around.names.contains(&column) || [around.game, around.date].contains(&Some(column)),
        Heading::Aside | Heading::Remark => column == 0,
        _ => true,
    };
    let labels = columns.take(8).filter(is_label).map(|column| &text[cell(cells, column)]);
    labels.filter_map(|label| Some((kind_of(label)?, label))).next()
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::Options;
    use crate::sheet::guess::block::Block;

    /// What the first proposal that reads them finds in the rows of `text`, in short.
    pub(crate) fn found(propose: fn(&Block<'_>) -> Proposals, has_header: bool, text: &str) -> Vec<String> {
        let rows: Vec<Row<'_>> =
            text.lines().zip(1..).map(|(text, number)| Row::plain(text, number)).collect();
        let header = has_header.then(|| Header::find(rows[0].text, false, &[], &mut Vec::new()).unwrap());
        let block = Block::new(&rows[usize::from(has_header)..], header.as_ref(), Options::new(), false);
        let (layout, mut desk) = (propose(&block).remove(0), Desk::new(Options::new(), None));
        let all = block.rows.iter().flat_map(|&row| read_row(&*layout, row, &mut Vec::new(), &mut desk));
        all.map(|found| in_short(&found)).collect()
    }

    pub(crate) fn in_short(found: &Found) -> String {
        match found {
            Found::Game(entry, _) => format!("game {}: {}", entry.draft.name, entry.draft.game()),
            Found::Turn(entry, turn) => {
                let cells: Vec<&str> = turn.cells.iter().map(|cell| &entry.draft.text[cell.span()]).collect();
                format!("turn {} {:?}: {}", entry.draft.name, turn.frame, cells.join(" ").trim())
            }
            Found::Numbers(numbers) => format!("numbers {:?}", numbers.values().collect::<Vec<_>>()),
            Found::Figures(entry, figures) => format!("{:?} {}", figures.kind, entry.draft.name),
            Found::Name(name) => format!("name {}", name.text),
            other => format!("{other:?}").split(['(', ' ']).next().unwrap_or_default().to_lowercase(),
        }
    }
}
