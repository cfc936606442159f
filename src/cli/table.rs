//! CSV that a spreadsheet shows as it was written.

use std::io::{self, Write};

use tenpin::render::printable;

use super::console::Console;

pub(super) struct Table<'a> {
    writer: csv::Writer<&'a Console>,
    console: &'a Console,
}

impl<'a> Table<'a> {
    pub(super) fn new(
        mut console: &'a Console,
        has_bom: bool,
        headers: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> io::Result<Self> {
        if has_bom {
            console.write_all("\u{feff}".as_bytes())?;
        }
        // `comment` quotes a cell that begins with `#`, so that it is not read back as one.
        let mut table =
            Self { writer: csv::WriterBuilder::new().comment(Some(b'#')).from_writer(console), console };
        table.row(headers)?;
        Ok(table)
    }

    pub(super) fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        let cells: Vec<String> = cells.into_iter().map(|cell| guarded(cell.as_ref())).collect();
        // Where `;` divides cells, a spreadsheet would split `a;=1+2` unless it is quoted.
        let written = if cells.iter().any(|cell| cell.split(';').skip(1).any(is_live)) {
            self.writer.flush()?;
            csv::WriterBuilder::new()
                .quote_style(csv::QuoteStyle::Always)
                .from_writer(self.console)
                .write_record(cells)
        } else {
            self.writer.write_record(cells)
        };
        written.map_err(|error| {
            // csv's own conversion would hide a broken pipe.
            match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            }
        })
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// A cell that a spreadsheet would run or retype gets an apostrophe, which the reader strips.
fn guarded(cell: &str) -> String {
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
