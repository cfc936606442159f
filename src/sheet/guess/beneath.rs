//! Splits a row so that each of its cells stands beneath its header.

use super::header::{Header, is_marks};
use super::heading::Heading;
use crate::card::finding::grouped;
use crate::sheet::keywords::Term;
use crate::sheet::source::cells::{Cell, Delimiter, width};

impl Header {
    /// Replaces `cells` with those of a row beneath.
    pub(crate) fn split(&self, text: &str, cells: &mut Vec<Cell>) {
        self.delimiter.split(text, cells);
        if self.delimiter == Delimiter::Spaces && !cells.is_empty() {
            self.align(text, cells);
        } else if self.delimiter == Delimiter::Bar
            && self.texts[0].is_empty()
            && cells.len() < self.texts.len()
            && !cells[0].is_empty()
        {
            // Markdown lets a row leave out its first bar.
            cells.insert(0, 0..0);
        } else if cells.len() > self.width && self.delimiter == Delimiter::Csv(b',') {
            self.join_thousands(text, cells);
        }
    }

    /// Makes one cell again of each sum such as `1,789` that was saved with no quotes, and so made its row too long.
    fn join_thousands(&self, text: &str, cells: &mut Vec<Cell>) {
        for column in 0..self.width {
            let is_sum = matches!(self.heading(column), Heading::Total | Heading::Scratch | Heading::Series);
            if is_sum
                && width(cells) > self.width
                && grouped(&text[cells[column].start..cells[column + 1].end]).is_some()
            {
                cells[column].end = cells.remove(column + 1).end;
            }
        }
    }

    /// Makes one cell of the words of a name, and puts each value under its header.
    fn align(&self, text: &str, cells: &mut Vec<Cell>) {
        let is_value = |cell: &&Cell| {
            is_marks(&text[(*cell).clone()]) || text[(*cell).clone()].contains(|c: char| c.is_ascii_digit())
        };
        let is_blind = |cell: &&Cell| {
            Term::of(&text[(*cell).clone()]) == Some(Term::Blind) && !text[(*cell).clone()].starts_with('(')
        };
        // Words after the last of several values are a remark, but `=` only brings in their sum.
        cells.retain(|cell| &text[cell.clone()] != "=");
        let is_number = |cell: &Cell| is_value(&cell) && !text[cell.clone()].contains(char::is_alphabetic);
        let last = cells.windows(3).rposition(|three| three.iter().all(is_number));
        let is_remark = |cell: &Cell| !is_value(&cell) && !is_blind(&cell);
        if let Some(end) = last.map(|last| last + 3).filter(|&end| cells.get(end).is_some_and(is_remark)) {
            cells.truncate(end);
        }
        let count = cells.iter().rev().take_while(|cell| is_value(cell) || is_blind(cell)).count();
        // A letter between the name and the values has a column of its own, such as `M/F`, and they follow that.
        let has_letter = self.heading(1) == Heading::Other
            && count + 2 >= self.width
            && cells.len() > count + 1
            && cells[cells.len() - count - 1].len() == 1;
        if has_letter {
            let values = cells.split_off(cells.len() - count - 1);
            *cells = std::iter::once(cells[0].start..cells[cells.len() - 1].end).chain(values).collect();
            return;
        }
        let count = count.min(self.width - 1);
        let values = cells.split_off(cells.len() - count);
        let label = cells.first().zip(cells.last()).map_or(0..0, |(first, last)| first.start..last.end);
        *cells = vec![label.end..label.end; self.width];
        cells[0] = label;
        let (mut column, is_aligned) = (0, text.trim().contains("  ") && self.ends.len() == self.width);
        for (place, value) in values.into_iter().enumerate() {
            let (end, last) = (text[..value.end].chars().count(), self.width - (count - place));
            column = (column + 1..=last)
                .filter(|_| is_aligned)
                .min_by_key(|&column| self.ends[column].abs_diff(end))
                .unwrap_or(last);
            cells[column] = value;
        }
    }
}
