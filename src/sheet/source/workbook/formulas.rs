//! Tells a formula that was never worked out from one whose result is blank, in an xls or ods workbook.
//!
//! The files do not show which it is: xlwt saves an empty text for every formula, and LibreOffice saves an empty text,
//! or in ods no value, for one that gives `""`. So the formulas themselves must show it.

use std::collections::{HashMap, HashSet};
use std::io::Cursor;

use calamine::{Data, Reader, Sheet};

use super::cells_of;
use crate::Error;
use crate::sheet::source::bounds::damaged;

/// A longer chain of links is taken for a circle, and refused.
const MOST_LINKS: usize = 64;

/// The place of a worksheet among the others, and a row and column from 0.
pub(super) type Address = (usize, (u32, u32));

/// The cells whose formulas have no saved result, and would not give a blank.
pub(super) fn unsaved<'a>(
    book: &mut impl Reader<Cursor<&'a [u8]>>,
    sheets: &[Sheet],
) -> Result<Vec<Address>, Error> {
    let places: HashMap<&str, usize> = sheets.iter().map(|sheet| sheet.name.as_str()).zip(0..).collect();
    // Each formula that shows nothing, with the cell that it links to if that is all it does.
    let mut links: HashMap<Address, Option<Address>> = HashMap::new();
    let mut with_empty_text = Vec::new();
    let mut is_calculated = false;
    for (place, sheet) in sheets.iter().enumerate() {
        let formulas = book.worksheet_formula(&sheet.name).map_err(damaged)?;
        if formulas.is_empty() {
            continue;
        }
        let values = book.worksheet_range(&sheet.name).map_err(damaged)?;
        for (cell, formula) in cells_of(&formulas) {
            let value = values.get_value(cell);
            if is_filled(value) {
                is_calculated = true;
            } else if !formula.contains("\"\"") {
                links.insert((place, cell), link(formula, place, &places));
                with_empty_text.extend(matches!(value, Some(Data::String(_))).then_some((place, cell)));
            }
        }
    }
    // A program that saved the results of other formulas means it when it saves an empty text.
    if is_calculated {
        for address in &with_empty_text {
            links.remove(address);
        }
    }
    let filled = filled_among(book, sheets, links.values().flatten().copied())?;
    let is_blank = |mut address: Address| {
        for _ in 0..MOST_LINKS {
            match links.get(&address) {
                Some(Some(target)) => address = *target,
                Some(None) => return false,
                None => return !filled.contains(&address),
            }
        }
        false
    };
    Ok(links.keys().copied().filter(|&address| !is_blank(address)).collect())
}

fn is_filled(value: Option<&Data>) -> bool {
    value.is_some_and(|value| *value != Data::Empty && *value != "")
}

fn filled_among<'a>(
    book: &mut impl Reader<Cursor<&'a [u8]>>,
    sheets: &[Sheet],
    addresses: impl Iterator<Item = Address>,
) -> Result<HashSet<Address>, Error> {
    let mut addresses: Vec<Address> = addresses.collect();
    addresses.sort_unstable();
    let mut filled = HashSet::new();
    for of_sheet in addresses.chunk_by(|a, b| a.0 == b.0) {
        let values = book.worksheet_range(&sheets[of_sheet[0].0].name).map_err(damaged)?;
        filled.extend(of_sheet.iter().filter(|(_, cell)| is_filled(values.get_value(*cell))));
    }
    Ok(filled)
}

/// The cell that a formula such as `'Week 1'!$D$2` or `of:=[$'Week 1'.D2]` links to, if that is all it does.
fn link(formula: &str, current_sheet: usize, places: &HashMap<&str, usize>) -> Option<Address> {
    let reference = formula.trim_start_matches("of:").trim_start_matches('=');
    let (sheet, cell) = match reference.strip_prefix('[') {
        Some(inside) => inside.strip_suffix(']')?.trim_start_matches('$').rsplit_once('.')?,
        None => reference.rsplit_once('!').unwrap_or(("", reference)),
    };
    let sheet = match sheet.trim_matches('\'').replace("''", "'").as_str() {
        "" => current_sheet,
        name => *places.get(name)?,
    };
    let cell = cell.replace('$', "");
    let (letters, digits) = cell.split_at(cell.find(|c: char| !c.is_ascii_uppercase())?);
    let add_letter =
        |column: u32, letter: u8| column.checked_mul(26)?.checked_add(u32::from(letter - b'A') + 1);
    let column = letters.bytes().try_fold(0, add_letter)?.checked_sub(1)?;
    let row = digits.parse::<u32>().ok().filter(|_| !digits.starts_with('+'))?.checked_sub(1)?;
    Some((sheet, (row, column)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_a_formula_that_is_only_one_cell() {
        let places = HashMap::from([("Recap", 0), ("Jo's week", 1)]);
        let link = |formula| link(formula, 0, &places);
        assert_eq!(["$AA$2", "of:=[.AA2]"].map(link), [Some((0, (1, 26))); 2]);
        assert_eq!(["'Jo''s week'!B3", "of:=[$'Jo''s week'.$B$3]"].map(link), [Some((1, (2, 1))); 2]);
        assert_eq!(
            ["A1+B1", "SUM(A1:B1)", "of:=[.A1]+[.B1]", "of:=[.A1:.B1]", "Lost!A1", "150"].map(link),
            [None; 6]
        );
    }
}
