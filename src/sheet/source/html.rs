//! Reads an HTML page as one worksheet: a row for each row of its tables, and for each line of its other text.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::bounds::{MOST_CELLS, too_large, too_many_cells};
use super::workbook::{WorkbookRows, Worksheet};
use crate::Error;

/// The name of the one worksheet, as the place of an error shows it.
const WORKSHEET: &str = "HTML";

/// Emails set out their pages with tables inside tables, but nowhere near so many.
const DEEPEST: usize = 32;

/// A table of so few cells inside another is only the boxes of one frame, and stays in its cell.
const MOST_CELLS_IN_A_CELL: usize = 4;

/// The elements whose text is not shown, and those that begin and end a line.
const HIDDEN: [&str; 4] = ["script", "style", "title", "template"];
const BLOCKS: [&str; 19] = [
    "br", "p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "pre", "hr", "caption", "center", "section",
    "header", "footer", "dt", "dd",
];

pub(super) fn open(html: &str) -> Result<Vec<Worksheet>, Error> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut page = Page::default();
    page.book.begin(WORKSHEET, false);
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => page.start(&String::from_utf8_lossy(&tag.name), &tag)?,
            Token::EndTag(tag) => page.end(&String::from_utf8_lossy(&tag.name))?,
            Token::String(text) => page.add_text(&String::from_utf8_lossy(&text))?,
            _ => {}
        }
    }
    page.write_all()?;
    Ok(page.book.finish())
}

#[derive(Default)]
struct Page {
    book: WorkbookRows,
    /// The next row of the worksheet, from 0.
    row: u32,
    /// The tables that are open, outermost first.
    tables: Vec<HtmlTable>,
    /// The text so far of a line that is in no cell.
    line: String,
    is_hidden: bool,
    /// Whether spaces and line ends are kept, as in `<pre>`.
    keeps_spaces: bool,
    /// The cells so far, with those that others span.
    cells: usize,
}

#[derive(Default)]
struct HtmlTable {
    /// The rows that are not yet in the worksheet. Each cell has its column.
    rows: Vec<Vec<(usize, String)>>,
    /// How many rows it has begun, and the next column of the last.
    row: usize,
    column: usize,
    /// For each column, the last row that a cell above reaches into.
    spanned_until: Vec<usize>,
    is_in_cell: bool,
}

impl HtmlTable {
    fn begin_row(&mut self) {
        self.rows.push(Vec::new());
        (self.row, self.column, self.is_in_cell) = (self.row + 1, 0, false);
    }

    /// Begins a cell in the next free column. Like a merged cell of a workbook, it has its text in its first place only.
    fn begin_cell(&mut self, columns: usize, rows: usize) {
        if self.rows.is_empty() {
            self.begin_row();
        }
        while self.spanned_until.get(self.column).is_some_and(|&until| until >= self.row) {
            self.column += 1;
        }
        let taken = self.column..self.column + columns;
        self.spanned_until.resize(self.spanned_until.len().max(taken.end), 0);
        self.spanned_until[taken.clone()].fill(self.row + rows - 1);
        self.rows.last_mut().into_iter().for_each(|row| row.push((taken.start, String::new())));
        (self.column, self.is_in_cell) = (taken.end, true);
    }

    fn open_cell(&mut self) -> Option<&mut String> {
        Some(&mut self.rows.last_mut()?.last_mut().filter(|_| self.is_in_cell)?.1)
    }
}

impl Page {
    fn start(&mut self, name: &str, tag: &StartTag<()>) -> Result<(), Error> {
        // These limits are the HTML standard's.
        let span = |attribute: &str, most: usize| {
            let value = tag.attributes.get(attribute.as_bytes()).map(|value| String::from_utf8_lossy(value));
            value.and_then(|value| value.trim().parse().ok()).unwrap_or(1).clamp(1, most)
        };
        let depth = self.tables.len();
        match (name, self.tables.last_mut()) {
            ("table", _) if depth == DEEPEST => {
                return Err(too_large("the limit is 32 tables inside one another"));
            }
            ("table", _) => self.tables.push(HtmlTable::default()),
            ("tr", Some(table)) => table.begin_row(),
            ("td" | "th", Some(table)) => {
                let before = table.column;
                table.begin_cell(span("colspan", 1000), span("rowspan", 65_534));
                self.cells += table.column.saturating_sub(before);
            }
            _ if HIDDEN.contains(&name) => self.is_hidden = true,
            _ if BLOCKS.contains(&name) => self.end_line()?,
            _ => {}
        }
        self.keeps_spaces |= name == "pre";
        if self.cells > MOST_CELLS { Err(too_many_cells()) } else { Ok(()) }
    }

    fn end(&mut self, name: &str) -> Result<(), Error> {
        match (name, self.tables.last_mut()) {
            ("table", Some(_)) => self.end_table()?,
            ("td" | "th" | "tr", Some(table)) => table.is_in_cell = false,
            _ if HIDDEN.contains(&name) => self.is_hidden = false,
            _ if BLOCKS.contains(&name) => self.end_line()?,
            _ => {}
        }
        self.keeps_spaces &= name != "pre";
        Ok(())
    }

    fn add_text(&mut self, text: &str) -> Result<(), Error> {
        match self.tables.last_mut().and_then(HtmlTable::open_cell) {
            _ if self.is_hidden => {}
            Some(cell) if !self.keeps_spaces => cell.push_str(text),
            _ if self.keeps_spaces => {
                for line in text.split_inclusive('\n') {
                    self.line.push_str(line);
                    if line.ends_with('\n') {
                        self.write_all()?;
                    }
                }
            }
            _ => self.line.push_str(text),
        }
        Ok(())
    }

    /// Within a cell, the end of a line is only a space.
    fn end_line(&mut self) -> Result<(), Error> {
        match self.tables.last_mut().and_then(HtmlTable::open_cell) {
            Some(cell) if !self.keeps_spaces => cell.push(' '),
            _ => self.write_all()?,
        }
        Ok(())
    }

    fn end_table(&mut self) -> Result<(), Error> {
        if let [.., outer, inner] = &mut self.tables[..]
            && inner.rows.len() == inner.row
            && inner.rows.iter().map(Vec::len).sum::<usize>() <= MOST_CELLS_IN_A_CELL
            && let Some(cell) = outer.open_cell()
        {
            inner.rows.iter().flatten().for_each(|(_, text)| cell.extend([" ", text, " "]));
        } else {
            self.write_all()?;
            // A blank row ends the table.
            self.row += 1;
        }
        self.tables.pop();
        Ok(())
    }

    /// Moves the line and the rows so far into the worksheet. An open cell goes on in a row of its own.
    fn write_all(&mut self) -> Result<(), Error> {
        let line = std::mem::take(&mut self.line);
        if !line.trim().is_empty() {
            let text = if self.keeps_spaces { line.trim_end().to_owned() } else { shown(&line) };
            self.book.add_text((self.row, 0), &text)?;
            self.row += 1;
        }
        for table in &mut self.tables {
            let rest = table.is_in_cell.then(|| vec![(0, String::new())]);
            for row in std::mem::replace(&mut table.rows, Vec::from_iter(rest)) {
                for (column, text) in &row {
                    self.book.add_text((self.row, *column as u32), &shown(text))?;
                }
                self.row += u32::from(!matches!(&row[..], [(0, text)] if text.is_empty()));
            }
        }
        Ok(())
    }
}

/// Text as a browser shows it, with one space between its words.
fn shown(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
