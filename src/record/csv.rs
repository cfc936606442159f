//! CSV that a spreadsheet shows as it was written.

use std::io::{self, Write};

use csv::{QuoteStyle, Writer, WriterBuilder};

use crate::render::printable;

#[derive(Debug)]
pub(super) struct Table<W: Write> {
    /// It is missing only after a write has failed.
    writer: Option<Writer<W>>,
}

impl<W: Write> Table<W> {
    pub(super) fn new(mut out: W, has_bom: bool, headers: &str) -> io::Result<Self> {
        if has_bom {
            out.write_all("\u{feff}".as_bytes())?;
        }
        let mut table = Self { writer: Some(writer(out, QuoteStyle::Necessary)) };
        table.row(headers.split(','))?;
        Ok(table)
    }

    pub(super) fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        self.safe_row(&cells.into_iter().map(|cell| guarded(cell.as_ref())).collect::<Vec<_>>())
    }

    /// A row whose texts have been guarded already, so that a negative number can stay one.
    pub(super) fn safe_row(&mut self, cells: &[String]) -> io::Result<()> {
        // Where `;` divides cells, a spreadsheet would split `a;=1+2` unless it is quoted.
        let is_quoted = cells.iter().any(|cell| cell.split(';').skip(1).any(is_live));
        if is_quoted {
            self.writer = Some(writer(self.take()?, QuoteStyle::Always));
        }
        // csv's own conversion would hide a broken pipe.
        let written = self.writer.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_record(cells);
        written.map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?;
        if is_quoted {
            self.writer = Some(writer(self.take()?, QuoteStyle::Necessary));
        }
        Ok(())
    }

    fn take(&mut self) -> io::Result<W> {
        self.writer.take().ok_or(io::ErrorKind::BrokenPipe)?.into_inner().map_err(|error| error.into_error())
    }

    pub(super) fn finish(mut self) -> io::Result<W> {
        self.take()
    }
}

/// `comment` quotes a cell that begins with `#`, so that it is not read back as one.
fn writer<W: Write>(out: W, quoting: QuoteStyle) -> Writer<W> {
    WriterBuilder::new().comment(Some(b'#')).quote_style(quoting).from_writer(out)
}

/// A cell that a spreadsheet would run or retype gets an apostrophe, which the reader strips.
pub(super) fn guarded(cell: &str) -> String {
    let cell = printable(cell);
    if is_live(&cell) { format!("'{}", cell.trim_start()) } else { cell.into_owned() }
}

fn is_live(cell: &str) -> bool {
    cell.trim_start().trim_start_matches('\'').starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// A value that may be missing, as a cell.
pub(super) fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
