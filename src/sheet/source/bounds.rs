//! Refuses a workbook that would take too much memory, before it is built. A few bytes can ask for gigabytes.

use std::io::{self, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::{Error, ErrorKind};

// A season of a hundred bowlers is 10,000 games, or half a million cells.
pub(super) const MOST_BYTES: u64 = 32 << 20;
const MOST_UNPACKED_BYTES: u64 = 256 << 20;
pub(super) const MOST_CELLS: usize = 5_000_000;
pub(super) const MOST_TEXT: usize = 32 << 20;

/// calamine looks each one up by its name, which takes time by the square of their number.
const MOST_WORKSHEETS: usize = 2000;

pub(super) fn check_worksheets(count: usize) -> Result<(), Error> {
    let error = || {
        Error::from(ErrorKind::TooLarge)
            .because("the limit is 2,000 worksheets")
            .with_help("split the workbook")
    };
    if count > MOST_WORKSHEETS { Err(error()) } else { Ok(()) }
}

/// The list of an xlsx file's worksheets, and its settings.
fn workbook_part(bytes: &[u8]) -> Option<String> {
    io::read_to_string(ZipArchive::new(Cursor::new(bytes)).ok()?.by_name("xl/workbook.xml").ok()?).ok()
}

/// Whether the program that wrote an xlsx file left its formulas for a spreadsheet to work out.
pub(super) fn awaits_calculation(bytes: &[u8]) -> bool {
    let is_set =
        |part: String| ["1", "true"].iter().any(|yes| part.contains(&format!("fullCalcOnLoad=\"{yes}\"")));
    workbook_part(bytes).is_some_and(is_set)
}

/// The error for a damaged workbook. The cause is dropped, since a zip or XML error would mean nothing to a bowler.
pub(super) fn damaged<Cause>(_: Cause) -> Error {
    let error = Error::from(ErrorKind::DamagedWorkbook)
        .because("the file may be incomplete, protected by a password, or not a spreadsheet");
    error.with_help("open it in a spreadsheet program, and save it without a password or as CSV")
}

pub(super) fn too_large(detail: &str) -> Error {
    let error = Error::from(ErrorKind::TooLarge).because(detail);
    error.with_help("delete any stray cells far from the table, or save it as CSV, which has no limit")
}

pub(super) fn too_many_cells() -> Error {
    too_large("the limit is 5,000,000 cells, empty ones included")
}

pub(super) fn too_much_text() -> Error {
    Error::from(ErrorKind::TooLarge)
        .because("the limit is 32 MiB of text in all its cells")
        .with_help("delete any long notes, or save it as CSV, which has no limit")
}

#[derive(PartialEq, Eq)]
pub(super) enum Archive {
    Xlsx,
    Ods,
}

/// Refuses an archive that would take too much memory to open.
pub(super) fn check_archive(bytes: &[u8]) -> Result<Archive, Error> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = MOST_UNPACKED_BYTES;
    for index in 0..archive.len() {
        // The size that an entry declares can be false, so it is also counted.
        let entry = archive.by_index(index).map_err(damaged)?;
        let size = if entry.size() > room {
            entry.size()
        } else {
            io::copy(&mut entry.take(room + 1), &mut io::sink()).map_err(damaged)?
        };
        room = room.checked_sub(size).ok_or_else(|| too_large("the limit is 256 MiB once unpacked"))?;
    }
    match archive.by_name("content.xml") {
        Ok(content) => check_ods_extent(content).map(|()| Archive::Ods),
        Err(_) => check_worksheets(workbook_part(bytes).map_or(0, |part| part.matches("<sheet ").count()))
            .map(|()| Archive::Xlsx),
    }
}

/// An ods file can repeat a cell a billion times in a few bytes, and calamine would store each.
fn check_ods_extent(content: impl Read) -> Result<(), Error> {
    let number = |element: &BytesStart<'_>, name: &str| {
        element
            .try_get_attribute(name)
            .ok()
            .flatten()
            .and_then(|attribute| attribute.value.parse::<usize>().ok())
            .unwrap_or(1)
    };
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(io::BufReader::new(content)), Vec::new());
    let (mut earlier, mut rows, mut column, mut width, mut height) =
        (0_usize, 0_usize, 0_usize, 0_usize, 0_usize);
    // How many times the current row stands, and the current cell; and the bytes of text so far.
    let (mut row_copies, mut copies, mut text) = (1_usize, 0_usize, 0_usize);
    loop {
        if text > MOST_TEXT {
            return Err(too_much_text());
        }
        buffer.clear();
        let element = match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) | Event::Empty(element) => element,
            Event::Eof => return Ok(()),
            Event::Text(words) => {
                text = text.saturating_add(words.len().saturating_mul(copies));
                continue;
            }
            Event::GeneralRef(_) => {
                text = text.saturating_add(copies);
                continue;
            }
            Event::End(element) if element.name().0.ends_with("table-cell") => {
                copies = 0;
                continue;
            }
            _ => continue,
        };
        match element.name().0 {
            "table:table" => (earlier, rows, width, height) = (earlier + width * height, 0, 0, 0),
            "table:table-row" => {
                row_copies = number(&element, "table:number-rows-repeated");
                (rows, column) = (rows.saturating_add(row_copies), 0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let repeats = number(&element, "table:number-columns-repeated");
                (column, copies) = (column.saturating_add(repeats), 0);
                let holds = |name: &str| name.starts_with("office:") || name == "table:formula";
                for attribute in element.attributes().flatten().filter(|attribute| holds(attribute.key.0)) {
                    (width, height, copies) = (width.max(column), rows, repeats.saturating_mul(row_copies));
                    if matches!(
                        attribute.key.0,
                        "office:string-value" | "office:date-value" | "office:time-value" | "table:formula"
                    ) {
                        text = text.saturating_add(attribute.value.len().saturating_mul(copies));
                    }
                }
            }
            "text:s" => text = text.saturating_add(number(&element, "text:c").saturating_mul(copies)),
            "text:p" | "text:tab" | "text:line-break" => text = text.saturating_add(copies),
            _ => {}
        }
        if width.saturating_mul(height) > MOST_CELLS - earlier {
            return Err(too_many_cells());
        }
    }
}

/// An xls file stores a text once, and calamine copies it for each cell that shows it. See [MS-XLS] 2.4.265.
pub(super) fn check_xls_text(bytes: &[u8]) -> Result<(), Error> {
    const SHARED_STRINGS: usize = 0xFC;
    const CELL_OF_SHARED_STRING: usize = 0xFD;
    const CONTINUE: usize = 0x3C;

    let (mut file, mut content) = (cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?, Vec::new());
    let stream = file.open_stream("Workbook").or_else(|_| file.open_stream("Book")).map_err(damaged)?;
    stream.take(MOST_BYTES).read_to_end(&mut content).map_err(damaged)?;
    let mut rest = &content[..];
    let mut records = std::iter::from_fn(|| {
        let (kind, length) = (take_number(&mut rest, 2)?, take_number(&mut rest, 2)?);
        Some((kind, rest.split_off(..length)?))
    })
    .peekable();
    let (mut lengths, mut text) = (Vec::new(), 0);
    while let Some((kind, body)) = records.next() {
        if kind == SHARED_STRINGS {
            let parts = std::iter::from_fn(|| Some(records.next_if(|(kind, _)| *kind == CONTINUE)?.1));
            lengths = string_lengths(body.get(8..).unwrap_or_default(), parts);
        } else if kind == CELL_OF_SHARED_STRING {
            let index = body.get(6..).and_then(|mut index| take_number(&mut index, 4));
            text += index.and_then(|index| lengths.get(index)).unwrap_or(&0);
        }
        if text > MOST_TEXT {
            return Err(too_much_text());
        }
    }
    Ok(())
}

/// The length of each string of a table that begins with `rest` and goes on in `parts`.
fn string_lengths<'a>(mut rest: &'a [u8], mut parts: impl Iterator<Item = &'a [u8]>) -> Vec<usize> {
    let next_length = || {
        if rest.is_empty() {
            rest = parts.next()?;
        }
        let (length, mut flags) = (take_number(&mut rest, 2)?, take_number(&mut rest, 1)?);
        let runs = take_number(&mut rest, if flags & 8 == 0 { 0 } else { 2 })?;
        let mut extra = take_number(&mut rest, if flags & 4 == 0 { 0 } else { 4 })?.saturating_add(4 * runs);
        // Characters are one byte or two, and each part says afresh which.
        let mut left = length;
        while rest.split_off(..left << (flags & 1)).is_none() {
            left -= rest.len() >> (flags & 1);
            rest = parts.next()?;
            flags = take_number(&mut rest, 1)?;
        }
        while rest.split_off(..extra).is_none() {
            extra -= rest.len();
            rest = parts.next()?;
        }
        Some(length)
    };
    std::iter::from_fn(next_length).collect()
}

fn take_number(bytes: &mut &[u8], length: usize) -> Option<usize> {
    Some(bytes.split_off(..length)?.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_shared_string_may_change_width_between_parts() {
        let (first, second) = (b"\x02\0\0ab\x03\0\x08\x01\0c", b"\x01d\0e\0runs\x01\0\0f");
        assert_eq!(super::string_lengths(first, [&second[..]].into_iter()), [2, 3, 1]);
    }
}
