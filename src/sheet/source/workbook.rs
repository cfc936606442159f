//! Opens an xlsx, xls or ods workbook as rows of text, with tabs between the cells.

mod formulas;

use std::io::{Cursor, Read};
use std::sync::Arc;

use calamine::{CellType, Data, DataRef, Ods, Range, Reader, SheetVisible, Xls, XlsOptions, Xlsx};

use super::bounds::{
    Archive, MOST_BYTES, MOST_CELLS, MOST_TEXT, awaits_calculation, check_archive, check_worksheets,
    check_xls_text, damaged, too_large, too_many_cells, too_much_text,
};
use super::formats;
use super::rows::{NEGATIVE, Rows, io_error};
use crate::Error;
use crate::sheet::keywords::UNSAVED;

#[derive(Debug)]
pub(super) struct Worksheet {
    pub(super) name: Arc<str>,
    pub(super) is_hidden: bool,
    pub(super) rows: Rows,
    /// Whether a frame such as `9-` has stayed text, so that a number such as -9 was typed that way round.
    keeps_trailing_minus: bool,
}

/// Every worksheet. `bytes` is the start of the file and `rest` the remainder.
pub(super) fn open(mut bytes: Vec<u8>, rest: impl Read) -> Result<Vec<Worksheet>, Error> {
    rest.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(io_error)?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(too_large("the limit is 32 MiB"));
    }
    formats::refusal_of_known_type(&bytes).map_or(Ok(()), Err)?;
    // calamine trusts some of the lengths in a file, and panics if they are wrong.
    std::panic::catch_unwind(|| read(&bytes)).unwrap_or_else(|panic| Err(damaged(panic)))
}

fn read(bytes: &[u8]) -> Result<Vec<Worksheet>, Error> {
    let mut rows = WorkbookRows::default();
    if !bytes.starts_with(b"PK") {
        check_xls_text(bytes)?;
        let mut options = XlsOptions::default();
        options.max_cells = MOST_CELLS;
        let book = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
            calamine::XlsError::CellLimitExceeded { .. } => too_many_cells(),
            error => damaged(error),
        });
        rows.add_book(book?)?;
    } else if check_archive(bytes)? == Archive::Ods {
        rows.add_book(Ods::new(Cursor::new(bytes)).map_err(damaged)?)?;
    } else {
        // Cell by cell, because a whole range is dense and one far cell would cost gigabytes.
        let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        let awaits_calculation = awaits_calculation(bytes);
        for sheet in worksheets(&book)? {
            rows.begin(&sheet.name, sheet.visible != SheetVisible::Visible);
            let mut cells = book.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
            while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
                match cell.value {
                    DataRef::Empty if cell.formula.is_some() => rows.add_text(cell.pos, UNSAVED)?,
                    // XlsxWriter saves 0 for every formula, and leaves the working out to a spreadsheet.
                    DataRef::Float(0.0) | DataRef::Int(0) if cell.formula.is_some() && awaits_calculation => {
                        rows.add_text(cell.pos, UNSAVED)?
                    }
                    DataRef::SharedString(text) => rows.add_text(cell.pos, text)?,
                    value => rows.add(cell.pos, &value.into())?,
                }
            }
        }
    }
    for sheet in rows.worksheets.iter_mut().filter(|sheet| sheet.keeps_trailing_minus) {
        sheet.rows.replace_text(NEGATIVE, "-");
    }
    Ok(rows.finish())
}

fn worksheets<'a>(book: &impl Reader<Cursor<&'a [u8]>>) -> Result<Vec<calamine::Sheet>, Error> {
    let all = book.sheets_metadata();
    check_worksheets(all.len())?;
    Ok(all.iter().filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet).cloned().collect())
}

/// The used cells of a range, with their rows and columns in the worksheet. A range starts at its first used cell.
fn cells_of<T: CellType>(range: &Range<T>) -> impl Iterator<Item = ((u32, u32), &T)> {
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().map(move |(row, column, value)| ((top + row as u32, left + column as u32), value))
}

#[derive(Default)]
pub(super) struct WorkbookRows {
    worksheets: Vec<Worksheet>,
    /// The row and column of the last cell.
    last: Option<(u32, u32)>,
    cells: usize,
    bytes: usize,
}

impl WorkbookRows {
    pub(super) fn begin(&mut self, name: &str, is_hidden: bool) {
        let name = name.into();
        self.worksheets.push(Worksheet {
            name,
            is_hidden,
            rows: Rows::default(),
            keeps_trailing_minus: false,
        });
        self.last = None;
    }

    /// The worksheets that have anything in them.
    pub(super) fn finish(mut self) -> Vec<Worksheet> {
        self.worksheets.retain(|sheet| !sheet.rows.places.is_empty());
        self.worksheets
    }

    fn add_book<'a>(
        &mut self,
        mut book: impl Reader<Cursor<&'a [u8]>, Error: ToString>,
    ) -> Result<(), Error> {
        let sheets = worksheets(&book)?;
        let mut unsaved = vec![Vec::new(); sheets.len()];
        for (place, cell) in formulas::unsaved(&mut book, &sheets)? {
            unsaved[place].push(cell);
        }
        let stand_in = Data::String(UNSAVED.to_owned());
        for (sheet, unsaved) in sheets.iter().zip(unsaved) {
            self.begin(&sheet.name, sheet.visible != SheetVisible::Visible);
            let values = book.worksheet_range(&sheet.name).map_err(damaged)?;
            let mut cells: Vec<_> = cells_of(&values).filter(|(_, value)| **value != "").collect();
            cells.extend(unsaved.into_iter().map(|cell| (cell, &stand_in)));
            cells.sort_by_key(|(place, _)| *place);
            cells.into_iter().try_for_each(|(place, value)| self.add(place, value))?;
        }
        Ok(())
    }

    fn add(&mut self, place: (u32, u32), value: &Data) -> Result<(), Error> {
        match value {
            Data::Empty => Ok(()),
            Data::String(text) => self.add_text(place, text),
            Data::DateTime(moment) => {
                let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
                // A spreadsheet counts in days, so less than one is a time of day.
                if moment.as_f64() < 1.0 {
                    return self.add_text(place, &format!("{hour}:{minute:02}"));
                }
                self.add_text(place, &format!("{year}-{month:02}-{day:02}"))
            }
            Data::Int(_) | Data::Float(_) => self.add_text(place, &value.to_string().replace('-', NEGATIVE)),
            _ => self.add_text(place, &value.to_string()),
        }
    }

    pub(super) fn add_text(&mut self, (row, column): (u32, u32), text: &str) -> Result<(), Error> {
        let before =
            self.last.replace((row, column)).filter(|&(last, _)| last == row).map(|(_, column)| column);
        if before.is_some_and(|before| column <= before) {
            return Err(
                damaged(()).because(format!("the cells of row {} are out of order", u64::from(row) + 1))
            );
        }
        let tabs = (column - before.unwrap_or(0)) as usize;
        (self.cells, self.bytes) =
            (self.cells + tabs + usize::from(before.is_none()), self.bytes + text.len());
        if self.cells > MOST_CELLS {
            return Err(too_many_cells());
        } else if self.bytes > MOST_TEXT {
            return Err(too_much_text());
        }
        if let Some(sheet) = self.worksheets.last_mut() {
            sheet.keeps_trailing_minus |= matches!(text.as_bytes(), [b'1'..=b'9', b'-']);
            sheet.rows.add_cell(u64::from(row) + 1, tabs, text);
        }
        Ok(())
    }
}
