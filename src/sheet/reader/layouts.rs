//! Looks for a new layout: the user's description of a table, or else a guess.

use std::io::Read;
use std::ops::Range;

use super::{RowReader, WORKSHEET};
use crate::sheet::bind::Binder;
use crate::sheet::feed::Layout;
use crate::sheet::guess::block::Block;
use crate::sheet::guess::header::Header;
use crate::sheet::guess::trial::{ActiveLayout, LayoutDecision, Trial};
use crate::sheet::guess::unplaced::Unplaced;
use crate::sheet::keywords::Likelihood;
use crate::sheet::read::Support;
use crate::sheet::read::keypad::Keypad;
use crate::sheet::read::lines::Lines;
use crate::sheet::read::table::TableReader;
use crate::sheet::row_item::RowContext;
use crate::sheet::source::{Form, Row, Source};
use crate::sheet::text::heading::is_plain_line;
use crate::sheet::text::names::{boxed_name, declared_name, name_on};
use crate::{Error, ErrorKind};

/// Notes are remembered so that none is repeated. This limits their memory in a sheet with endless new headers.
const MOST_NOTES_KEPT: usize = 256;

impl RowReader {
    /// Reads a row that the current layout does not know.
    pub(super) fn read_unknown<R: Read>(
        &mut self,
        source: &mut Source<R>,
        binder: &mut Binder,
    ) -> Result<(), Error> {
        let row = source.row();
        let described = self.described_under(row, binder).or_else(|| self.described_from(row, binder));
        let is_for_all_rows = self.in_use.as_ref().is_some_and(ActiveLayout::is_for_all_rows);
        let may_be_header = described.is_none() && !is_for_all_rows && row.number > self.headerless_until;
        let header = if may_be_header { self.header_of(row, binder) } else { None };
        let is_untried = self.tried_until.is_none_or(|last| row.number > last)
            && !self.in_use.as_ref().is_some_and(ActiveLayout::is_described);
        if described.is_some() || header.is_some() || is_untried {
            let rows: Vec<Row<'_>> = source.block()?.collect();
            let is_read = match described {
                Some(reader) => self.use_description(reader, &rows, binder),
                None => self.guess(&rows, header, binder),
            };
            if is_read {
                return Ok(());
            }
        }
        self.feed.read_lines(&self.lines, source.row(), binder);
        Ok(())
    }

    pub(super) fn begins_described(&self, row: Row<'_>, binder: &Binder) -> bool {
        self.described_under(row, binder).or_else(|| self.described_from(row, binder)).is_some()
    }

    /// The reader of the described table whose header this row is.
    fn described_under(&self, row: Row<'_>, binder: &Binder) -> Option<TableReader> {
        let mut readers =
            self.request.tables.iter().filter_map(|table| table.under(row.text, binder.in_workbook()));
        readers.find(|reader| self.request.allows(reader.layout()))
    }

    /// The reader of a described table that has no header, if it begins at this row.
    fn described_from(&self, row: Row<'_>, binder: &Binder) -> Option<TableReader> {
        let is_open =
            !self.in_use.as_ref().is_some_and(ActiveLayout::is_described) && !row.text.starts_with('#');
        self.request
            .tables
            .iter()
            .filter(|_| is_open)
            .filter_map(|table| table.beginning_with(row.text, binder.in_workbook()))
            .find(|reader| self.request.allows(reader.layout()))
    }

    fn header_of(&self, row: Row<'_>, binder: &Binder) -> Option<Header> {
        if self.request.layout == Some("lines") || row.form != Form::Plain || cannot_be_header(row.text) {
            return None;
        }
        Header::find(row.text, binder.in_workbook(), &self.request.columns)
    }

    /// Learns the habits of the rows up to the next header, and returns those below the first `header_rows`. If the
    /// header `is_sure`, a later row of unknown words is taken as part of its table, not as a new header.
    fn scan_block<'a>(
        &mut self,
        rows: &'a [Row<'a>],
        header_rows: usize,
        is_sure: bool,
        binder: &Binder,
    ) -> &'a [Row<'a>] {
        let mut context = RowContext::new(binder.context.options, None);
        let is_header = |row: &Row<'_>| {
            if let Some(game) = self.lines.unmistakable_game(*row, &mut context) {
                context.recycle(game.draft);
                return false;
            }
            let is_section = row.text.starts_with(WORKSHEET) || Keypad::under(row.text).is_some();
            is_section
                || self.described_under(*row, binder).is_some()
                || self.header_of(*row, binder).is_some_and(|next| !is_sure || next.is_sure())
        };
        let start = header_rows.max(1);
        let end = rows[start..].iter().position(is_header).map_or(rows.len(), |count| start + count);
        let is_first = self.tried_until.replace(rows[end - 1].number).is_none();
        if !is_sure {
            self.headerless_until = rows[end - 1].number;
        }
        let is_repeated = header_rows > 0 && rows.get(end).is_some_and(|next| next.text == rows[0].text);
        self.names_head_tables |= is_repeated && name_on(rows[end - 1].text).likelihood == Likelihood::Sure;
        // Words that only look like a header may be a name.
        let lines = &rows[if is_sure { header_rows } else { 0 }..end];
        let is_alone = is_first && rows.len() == 1 && !binder.in_workbook();
        self.lines =
            Lines::for_rows(lines, binder.context.options, is_alone, Some(self.lines).filter(|_| !is_first));
        &rows[header_rows..end]
    }

    /// Starts reading a described table at `rows[0]`. Returns whether that row has been read.
    fn use_description(&mut self, reader: TableReader, rows: &[Row<'_>], binder: &mut Binder) -> bool {
        let header_rows = usize::from(reader.table.has_header());
        let beneath = self.scan_block(rows, header_rows, true, binder);
        self.found_layout = true;
        let in_use = ActiveLayout { layout: Layout::Table(Box::new(reader)), support: Support::CERTAIN };
        self.start_layout(in_use, &rows[..header_rows], beneath, "the settings describe this table", binder)
            || self.read_in_use(rows[0], binder)
    }

    /// Guesses the layout of the rows from `rows[0]` on. Returns whether that row has been read.
    fn guess(&mut self, rows: &[Row<'_>], header: Option<Header>, binder: &mut Binder) -> bool {
        let second = rows
            .get(1)
            .filter(|row| row.form == Form::Plain && self.described_under(**row, binder).is_none());
        let joined = header
            .as_ref()
            .zip(second)
            .and_then(|(header, second)| header.joined_to(second.text, &self.request.columns));
        let header_rows = usize::from(header.is_some()) + usize::from(joined.is_some());
        let header = joined.or(header);
        let beneath =
            self.scan_block(rows, header_rows, header.as_ref().is_some_and(Header::is_sure), binder);
        let trial = Trial {
            header: header.as_ref(),
            rows: beneath,
            lines: &self.lines,
            binder,
            only: self.request.layout,
        };
        let choice = trial.choose(self.in_use.as_ref());
        if let Some(header) = header.filter(|_| !matches!(choice, LayoutDecision::NoChange)) {
            self.compare_with_request(rows[0], &header, beneath, &choice, binder);
        }
        match choice {
            LayoutDecision::Layout { in_use, reason, notes } => {
                self.found_layout = true;
                for (column, note) in notes {
                    let span = in_use.layout.span_of(rows[0], column).unwrap_or(0..rows[0].text.len());
                    self.note_once(rows[0], span, note, binder);
                }
                let header_rows = if matches!(in_use.layout, Layout::Lines(_)) { 0 } else { header_rows };
                self.start_layout(in_use, &rows[..header_rows], beneath, &reason, binder)
                    || self.read_in_use(rows[0], binder)
            }
            LayoutDecision::Unplaced(unplaced) => {
                self.start_unplaced(unplaced, &rows[..header_rows], beneath, binder)
            }
            LayoutDecision::Lines => {
                self.end_layout();
                self.begin_table(
                    rows[0],
                    "the rows below are read as ordinary lines, not as a table",
                    None,
                    binder,
                )
            }
            LayoutDecision::NoChange => false,
        }
    }

    /// Records which of the requested columns a guessed table has, and adds notes where the user may have expected
    /// a different reading.
    fn compare_with_request(
        &mut self,
        row: Row<'_>,
        header: &Header,
        beneath: &[Row<'_>],
        choice: &LayoutDecision,
        binder: &mut Binder,
    ) {
        let block = Block::new(header, beneath, binder.context.options);
        for ((_, called), found) in self.request.columns.iter().zip(&mut self.found_columns) {
            *found |= block.has_column_called(called);
        }
        let mut notes =
            Vec::from_iter(self.request.tables.iter().find_map(|table| table.near_miss(&header.texts)));
        if let LayoutDecision::Layout { in_use: ActiveLayout { layout: Layout::Table(reader), .. }, .. } =
            choice
            && let Some(column) = header.guessed_names(&reader.table)
            && !self.request.name.is_empty()
            && !self.request.is_all_by
        {
            let why = format!(
                "column {} was read as the bowlers' names, so the name you gave was not used",
                column + 1
            );
            notes.push(
                Error::from(ErrorKind::AmbiguousLayout)
                    .because(why)
                    .with_help("if that column does not hold names, change its header to `Notes`"),
            );
        }
        for note in notes {
            self.note_once(row, 0..row.text.len(), note, binder);
        }
    }

    fn read_in_use(&mut self, row: Row<'_>, binder: &mut Binder) -> bool {
        self.in_use.as_ref().is_some_and(|in_use| self.feed.read(&in_use.layout, row, binder))
    }

    /// Makes a layout the current one, and reads its header. Returns false if it has no header.
    fn start_layout(
        &mut self,
        in_use: ActiveLayout,
        header: &[Row<'_>],
        beneath: &[Row<'_>],
        reason: &str,
        binder: &mut Binder,
    ) -> bool {
        self.lines = self.lines.among_a_table();
        self.header = if let [row] = header { Some(row.text.to_owned()) } else { None };
        let account = binder.wants_accounts().then(|| in_use.layout.account(beneath)).flatten();
        self.in_use = Some(in_use);
        let Some(last) = header.last() else { return false };
        self.header_until = last.number;
        self.begin_table(header[0], reason, account, binder)
    }

    fn start_unplaced(
        &mut self,
        unplaced: Unplaced,
        header: &[Row<'_>],
        beneath: &[Row<'_>],
        binder: &mut Binder,
    ) -> bool {
        self.found_layout = true;
        binder.unplaced(header[0], unplaced.error.clone(), unplaced.could_hold_games());
        let in_use =
            ActiveLayout { layout: Layout::Unplaced(Box::new(unplaced.rows)), support: Support::NONE };
        self.start_layout(
            in_use,
            header,
            beneath,
            "tenpin could not tell what this table's columns hold",
            binder,
        )
    }

    /// Gives a note at some bytes of a header, unless the same has been given before.
    fn note_once(&mut self, row: Row<'_>, span: Range<usize>, note: Error, binder: &mut Binder) {
        let detail = note.detail().unwrap_or_default().to_owned();
        if !self.noted.contains(&detail) {
            binder.note_at(row, span, note);
            if self.noted.len() < MOST_NOTES_KEPT {
                self.noted.push(detail);
            }
        }
    }

    /// A note that lists the headers which the user gave a role, but which were never found.
    pub(in crate::sheet) fn unused_hints(&self) -> Option<Error> {
        let unused = self.request.columns.iter().zip(&self.found_columns).filter(|(_, found)| !**found);
        let unused: Vec<String> = unused.map(|((_, header), _)| format!("`{header}`")).collect();
        (!unused.is_empty()).then(|| {
            Error::from(ErrorKind::BadHint)
                .because(format!("no table has the header {}", unused.join(" or ")))
                .with_help("spell it as the sheet does, or give the column's number, as in `#3`")
        })
    }

    /// The error for an input in which no table had the requested layout.
    pub(in crate::sheet) fn missing_layout(&self) -> Option<Error> {
        let layout = self.request.layout.filter(|&layout| layout != "lines" && !self.found_layout)?;
        Some(
            Error::from(ErrorKind::UnplacedColumns)
                .because(format!("no table has the layout `{layout}`"))
                .with_help("choose another layout, or let tenpin detect it"),
        )
    }
}

/// Whether a line is a comment, a name or ordinary text, whatever keywords it has.
fn cannot_be_header(text: &str) -> bool {
    let is_comment = text.starts_with("##") || (text.starts_with("# ") && !text.starts_with("#  "));
    let is_name = boxed_name(text).is_some() || declared_name(text).is_some();
    is_comment || is_name || is_plain_line(text)
}
