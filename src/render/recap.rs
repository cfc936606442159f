//! Draws a recap with its wrong figures highlighted, and their sums written out beneath.

use std::io::{self, Write};

use super::columns::{self, escaped};
use super::plain::printable;
use super::{Html, text};
use crate::Recap;
use crate::sheet::part::ShownFigure;

fn rows(
    recap: &Recap,
    label: impl Fn(&str) -> String,
    figure: impl Fn(&ShownFigure) -> String,
) -> Vec<Vec<String>> {
    let (headers, rows) = recap.table();
    let row = |(name, cells): (&str, Vec<Option<&ShownFigure>>)| {
        [label(name)]
            .into_iter()
            .chain(cells.into_iter().map(|cell| cell.map(&figure).unwrap_or_default()))
            .collect()
    };
    [["Name".to_owned()].into_iter().chain(headers).collect()]
        .into_iter()
        .chain(rows.into_iter().map(row))
        .collect()
}

impl Recap {
    /// The rows for a terminal. A mistake reads `>474<`, and a figure that only carries one `(2195)`.
    pub fn to_text(&self) -> String {
        let figure = |shown: &ShownFigure| match shown.right {
            _ if shown.is_mistake => format!(">{}<", shown.written),
            Some(_) => format!("({})", shown.written),
            None => format!("{} ", shown.written),
        };
        let mut rows = rows(self, |label| format!("{label:.40}"), figure);
        rows[0].iter_mut().skip(1).for_each(|header| header.push(' '));
        let is_carried = |shown: &&ShownFigure| shown.right.is_some() && !shown.is_mistake;
        let has_carried = self.table().1.iter().flat_map(|(_, cells)| cells).flatten().any(is_carried);
        let key = has_carried.then_some("Figures in brackets are wrong only because of a mistake elsewhere.");
        let notes: Vec<_> = self.notes.iter().map(String::as_str).chain(key).map(printable).collect();
        columns::text(&rows) + &text::hanging(notes.iter().map(|note| &**note))
    }

    /// The rows as a `<div>` with a table, whose wrong figures are struck through beside the right ones.
    pub fn to_html(&self) -> String {
        let figure = |shown: &ShownFigure| {
            let (written, class) =
                (escaped(&shown.written), if shown.is_mistake { "mistake" } else { "carried" });
            match shown.right {
                Some(right) => {
                    format!("<span class=\"{class}\"><del>{written}</del> <ins>{right}</ins></span>")
                }
                None if shown.is_mistake => format!("<span class=\"{class}\"><del>{written}</del></span>"),
                None => written,
            }
        };
        columns::html(&rows(self, escaped, figure))
    }
}

impl<W: Write> Html<W> {
    /// Writes one recap, and its findings.
    pub fn recap(&mut self, recap: &Recap) -> io::Result<()> {
        write!(self.out, "<section>\n{}", recap.to_html())?;
        recap.notes.iter().try_for_each(|note| writeln!(self.out, "<p>{}</p>", escaped(note)))?;
        writeln!(self.out, "</section>")
    }
}
