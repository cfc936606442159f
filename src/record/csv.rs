//! CSV that a spreadsheet shows as it was written.

use std::io::{self, Write};

use csv::{Writer, WriterBuilder};

use crate::card::cell_text::{is_formula, with_inner_guards};
use crate::render::printable;

#[derive(Debug)]
pub(super) struct CsvWriter<W: Write> {
    writer: Writer<W>,
}

impl<W: Write> CsvWriter<W> {
    pub(super) fn new(mut out: W, has_bom: bool, headers: &str) -> io::Result<Self> {
        if has_bom {
            out.write_all("\u{feff}".as_bytes())?;
        }
        // `comment` quotes a cell that begins with `#`, so that it is not read back as one.
        let mut table = Self { writer: WriterBuilder::new().comment(Some(b'#')).from_writer(out) };
        table.row(headers.split(','))?;
        Ok(table)
    }

    pub(super) fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        self.safe_row(&cells.into_iter().map(|cell| guarded(cell.as_ref())).collect::<Vec<_>>())
    }

    /// A row whose texts have been guarded already, so that a negative number can stay one.
    pub(super) fn safe_row(&mut self, cells: &[String]) -> io::Result<()> {
        // csv's own conversion would hide a broken pipe.
        self.writer.write_record(cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    pub(super) fn finish(self) -> io::Result<W> {
        self.writer.into_inner().map_err(|error| error.into_error())
    }
}

/// Puts an apostrophe before text that a spreadsheet would treat as a formula or a number. tenpin removes it when
/// reading.
pub(super) fn guarded(cell: &str) -> String {
    let cell = with_inner_guards(&printable(cell));
    if is_formula(&cell) { format!("'{}", cell.trim_start()) } else { cell }
}

/// A value that may be missing, as a cell.
pub(super) fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
