//! The rows that a guess is made from.

use super::header::Header;
use crate::Options;
use crate::sheet::keywords::is_missing;
use crate::sheet::part::figure::{USUAL_SCORES, pins};
use crate::sheet::source::cells::{Cell, CutRow, Fit, filled, width};
use crate::sheet::source::{Form, Row};
use crate::sheet::text::column_heading::Heading;
use crate::sheet::text::word_counts::is_rule;

/// Fill balls and a total may stand past the last header. Columns further out are not looked at.
const MOST_UNHEADED: usize = 4;

/// The rows under a header.
pub(crate) struct Block<'a> {
    pub(super) header: &'a Header,
    pub(super) options: Options,
    /// The rows that have several cells. Titles and rules are left out.
    rows: Vec<(Row<'a>, Vec<Cell>)>,
}

impl<'a> Block<'a> {
    pub(crate) fn new(header: &'a Header, rows: &[Row<'a>], options: Options) -> Self {
        let cut = |&row: &Row<'a>| {
            let mut cells = Vec::new();
            let is_row = header.cutter.cut(row.text, &mut cells) != Fit::Short && filled(&cells) > 1;
            (is_row && !matches!(row.form, Form::Json | Form::TooLong) && !is_rule(row.text))
                .then_some((row, cells))
        };
        Self { header, options, rows: rows.iter().filter_map(cut).collect() }
    }

    /// The same rows under another header.
    pub(super) fn under<'b>(&self, header: &'b Header) -> Block<'b>
    where
        'a: 'b,
    {
        Block { header, options: self.options, rows: self.rows.clone() }
    }

    pub(super) fn rows(&self) -> impl ExactSizeIterator<Item = CutRow<'_>> + Clone {
        self.rows.iter().map(|(row, cells)| CutRow {
            row: *row,
            cells,
            delimiter: self.header.cutter.delimiter,
        })
    }

    /// The number of columns that have a header, or anything below.
    pub(super) fn width(&self) -> usize {
        let widest = self.rows.iter().map(|(_, cells)| width(cells)).max().unwrap_or(0);
        widest.clamp(self.header.width(), self.header.width() + MOST_UNHEADED)
    }

    /// Whether most rows have a cell for each header, and nothing beyond.
    pub(super) fn is_as_wide_as_its_header(&self) -> bool {
        let columns = self.header.width();
        is_half(self.rows.iter().map(|(_, cells)| width(cells) <= columns && columns <= cells.len()))
    }

    /// Whether it has the column that `--column` means, with a header or anything below.
    pub(crate) fn has_column_called(&self, called: &str) -> bool {
        let is_there =
            |&column: &usize| !self.header.text(column).is_empty() || self.filled(column).next().is_some();
        (0..self.header.texts.len()).filter(is_there).any(|column| self.header.is_called(column, called))
    }

    pub(super) fn heading(&self, column: usize) -> Heading {
        self.header.heading(column)
    }

    /// The cells of a column.
    pub(super) fn column(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows().map(move |row| row.text(column))
    }

    /// The cells of a column that are not empty or a dash.
    pub(super) fn filled(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.column(column).filter(|text| !is_missing(text))
    }

    /// Whether at least three in four of a column's filled cells pass `test`. The rest may be sums or typos.
    pub(super) fn is_mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let passed = self.filled(column).filter(|text| test(text)).count();
        passed > 0 && 4 * passed >= 3 * self.filled(column).count()
    }

    /// Whether at least half of a column's filled cells could be the scores of games.
    pub(super) fn could_be_scores(&self, column: usize) -> bool {
        is_half(self.filled(column).map(|text| pins(text).is_some_and(|pins| USUAL_SCORES.contains(&pins))))
    }
}

/// Whether there are some answers, and at least half of them are yes.
pub(super) fn is_half(answers: impl Iterator<Item = bool>) -> bool {
    let (yes, all) = answers.fold((0, 0), |(yes, all), answer| (yes + usize::from(answer), all + 1));
    yes > 0 && 2 * yes >= all
}
