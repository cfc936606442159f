//! Cuts text into cells when its columns are lined up with spaces.
//!
//! A cell goes under the header that it lines up with. A row that does not line up is taken in order.

use std::ops::Range;

/// The bytes of a cell.
type Cell = Range<usize>;

/// How certainly the cells of a row stand under their headers. Only text that spaces align leaves any doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    Exact,
    /// They do not line up, but there is one for each header.
    InOrder,
    /// They do not line up, and are too few. Nothing shows which is missing.
    Short,
}

/// The bytes of each stretch of `text` between gaps of at least `gap` spaces.
pub(crate) fn stretches(text: &str, gap: usize) -> Vec<Cell> {
    let mut all: Vec<Cell> = Vec::new();
    for word in text.split_whitespace() {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        match all.last_mut() {
            Some(last) if text[last.end..start].chars().count() < gap => last.end = start + word.len(),
            _ => all.push(start..start + word.len()),
        }
    }
    all
}

/// Where each of these cells stands in its line, in characters. They must be in order.
pub(crate) fn positions(text: &str, cells: &[Cell]) -> Vec<Range<usize>> {
    let (mut byte, mut position) = (0, 0);
    let mut advance_to = |next: usize| {
        position += text[byte..next].chars().count();
        byte = next;
        position
    };
    cells.iter().map(|cell| advance_to(cell.start)..advance_to(cell.end)).collect()
}

/// Whether a header lists the letters of its column, as `M/F` does.
pub(super) fn lists_letters(header: &str) -> bool {
    header.contains('/') && header.split('/').all(|letter| letter.chars().count() == 1)
}

/// The cells of a row whose headers stand at these positions. If the table `has_letters`, one is not part of a name.
pub(super) fn cut(text: &str, headers: &[Range<usize>], has_letters: bool) -> (Vec<Cell>, Fit) {
    let spaced = stretches(text, 2);
    if spaced.len() > 1
        && let Some(cells) = by_position(text, headers)
    {
        return (cells, Fit::Exact);
    }
    let mut cells = if spaced.len() >= headers.len() { spaced } else { words_and_figures(text, has_letters) };
    cells.retain(|cell| &text[cell.clone()] != "=");
    if cells.len() >= headers.len() {
        return (cells, Fit::InOrder);
    }
    // A row of sums usually lacks the columns next to its label.
    if let Some(first) = cells.first().cloned() {
        let blanks = std::iter::repeat_n(first.end..first.end, headers.len() - cells.len());
        cells.splice(1..1, blanks);
    }
    (cells, Fit::Short)
}

/// The cells, if each lines up with a header of its own. What follows the last header is one more cell.
fn by_position(text: &str, headers: &[Range<usize>]) -> Option<Vec<Cell>> {
    let words = stretches(text, 1);
    let places = positions(text, &words);
    let mut cells: Vec<Cell> = Vec::new();
    let mut next = 0;
    while next < words.len() {
        let first = next;
        next += 1;
        // After a single space the cell goes on, unless that word lines up with a later header.
        let goes_on = |word: usize| {
            let column = column_of(&places[word], headers);
            places[word].start == places[word - 1].end + 1
                && column.is_none_or(|column| headers[column].start < places[word - 1].end)
        };
        while next < words.len() && goes_on(next) {
            next += 1;
        }
        let place = places[first].start..places[next - 1].end;
        let is_beyond = place.start > headers.last()?.end && cells.len() >= headers.len();
        let column = if is_beyond { cells.len() } else { column_of(&place, headers)? };
        let runs_into_next = headers.get(column + 1).is_some_and(|header| place.end > header.start);
        if column < cells.len() || (runs_into_next && has_figure(&text[words[next - 1].clone()])) {
            return None;
        }
        let start = words[first].start;
        cells.resize(column, start..start);
        cells.push(start..words[next - 1].end);
    }
    cells.resize(cells.len().max(headers.len()), text.len()..text.len());
    Some(cells)
}

/// The header that a cell shares its left or right edge with, or is centred under.
fn column_of(cell: &Range<usize>, headers: &[Range<usize>]) -> Option<usize> {
    let column = headers.partition_point(|header| header.end <= cell.start);
    let lines_up = |header: &Range<usize>| {
        let is_within = header.start <= cell.start && cell.end <= header.end;
        let is_around = cell.start <= header.start && header.end <= cell.end;
        is_within || is_around
    };
    headers.get(column).is_some_and(lines_up).then_some(column)
}

fn has_figure(word: &str) -> bool {
    word.contains(char::is_numeric) || !word.contains(char::is_alphabetic)
}

/// Each figure is a cell, and so is each run of words, such as a name.
fn words_and_figures(text: &str, has_letters: bool) -> Vec<Cell> {
    let mut cells: Vec<Cell> = Vec::new();
    let mut is_in_words = false;
    for word in stretches(text, 1) {
        let is_separate_letter = has_letters && word.len() == 1;
        let is_word = !has_figure(&text[word.clone()]) && !is_separate_letter;
        match cells.last_mut() {
            Some(last) if is_word && is_in_words && word.start == last.end + 1 => last.end = word.end,
            _ => cells.push(word),
        }
        is_in_words = is_word;
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut_under(header: &str, row: &str) -> (String, Fit) {
        let (cells, fit) = cut(row, &positions(header, &stretches(header, 2)), false);
        (cells.into_iter().map(|cell| &row[cell]).collect::<Vec<_>>().join("|"), fit)
    }

    #[test]
    fn a_blank_cell_keeps_its_column() {
        let header = "Date         Name      G1   G2  Notes";
        assert_eq!(
            cut_under(header, "13 Mar 2026  Zoë Hart      160  left 7-10"),
            ("13 Mar 2026|Zoë Hart||160|left 7-10".to_owned(), Fit::Exact)
        );
    }

    #[test]
    fn a_row_that_does_not_line_up_is_taken_in_order() {
        let header = "Name  Hdcp  G1  G2";
        assert_eq!(cut_under(header, "Ann Lee 20 196 209"), ("Ann Lee|20|196|209".to_owned(), Fit::InOrder));
        assert_eq!(cut_under(header, "Total 396 409"), ("Total||396|409".to_owned(), Fit::Short));
    }
}
