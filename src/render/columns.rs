//! A table of labels and figures, as text and as HTML.

use html_escape::encode_text;
use unicode_width::UnicodeWidthStr;

use super::plain::printable;

/// A wider cell sticks out of its column, so that one long name does not push every row off the screen.
pub(super) const MAX_COLUMN_WIDTH: usize = 40;

/// Labels at the left, and figures aligned right. The first row is the headers.
pub(super) fn text(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        let widths = rows.iter().map(|row| printable(&row[column]).width());
        widths.filter(|&width| width <= MAX_COLUMN_WIDTH).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let mut text = String::new();
    for row in rows {
        let mut line = String::new();
        for (column, (cell, width)) in row.iter().map(|cell| printable(cell)).zip(&widths).enumerate() {
            let room = " ".repeat(width.saturating_sub(cell.width()));
            line.extend(if column == 0 { [&*cell, &room, ""] } else { ["  ", &room, &cell] });
        }
        text.extend([line.trim_end(), "\n"]);
    }
    text
}

/// A user's text, as it can stand between tags.
pub(super) fn escaped(text: &str) -> String {
    encode_text(&printable(text)).into_owned()
}

/// The same table, from cells that are HTML already. It scrolls by itself on a narrow screen.
pub(super) fn html(rows: &[Vec<String>]) -> String {
    let mut html = String::from("<div class=\"figures\" tabindex=\"0\"><table>\n");
    html += &header_html(&rows[0]);
    html.extend(rows[1..].iter().map(|row| row_html(row)));
    html + "</table></div>\n"
}

/// It is a `<thead>`, so that it is repeated on each printed page.
pub(super) fn header_html(headers: &[String]) -> String {
    let cells: String = headers.iter().map(|header| format!("<th scope=\"col\">{header}</th>")).collect();
    format!("<thead><tr>{cells}</tr></thead>\n")
}

pub(super) fn row_html(row: &[String]) -> String {
    let figures: String = row[1..].iter().map(|cell| format!("<td>{cell}</td>")).collect();
    format!("<tr><th scope=\"row\" dir=\"auto\">{}</th>{figures}</tr>\n", row[0])
}
