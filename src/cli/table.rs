//! CSV that a spreadsheet shows as it was written.

use std::io;

use tenpin::render::printable;

use super::console::Console;

pub(super) struct Table<'a> {
    writer: csv::Writer<&'a Console>,
}

impl<'a> Table<'a> {
    pub(super) fn new(
        console: &'a Console,
        headers: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> io::Result<Self> {
        // `comment` quotes a cell that begins with `#`, so that it is not read back as one.
        let mut table = Self { writer: csv::WriterBuilder::new().comment(Some(b'#')).from_writer(console) };
        table.row(headers)?;
        Ok(table)
    }

    pub(super) fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        self.writer.write_record(cells.into_iter().map(|cell| guarded(cell.as_ref()))).map_err(|error| {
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
    let is_live = cell.trim_start().trim_start_matches('\'').starts_with(['=', '+', '-', '@']);
    if is_live { format!("'{}", cell.trim_start()) } else { cell.into_owned() }
}

/// A value that may be missing, as a cell.
pub(super) fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
