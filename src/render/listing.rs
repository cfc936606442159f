//! A season's games as a table, with a row for each game or for each frame.

use std::borrow::Cow;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::columns::{self, escaped};
use super::plain::printable;
use crate::{Listed, ListedFrame};

const HEADERS: [&str; 9] = ["Where", "Bowler", "Team", "Date", "Game", "Score", "Hdcp", "Status", "Marks"];
/// The order of [`HEADERS`] on a page. The bowler, score and status come first, so that a phone shows them.
const HTML_ORDER: [usize; 9] = [1, 5, 7, 3, 4, 6, 2, 8, 0];

/// The columns that are aligned right, in both tables.
const FIGURES: std::ops::Range<usize> = 4..7;

const FRAME_HEADERS: [&str; 10] =
    ["Where", "Bowler", "Team", "Date", "Game", "Frame", "Running", "Marks", "Leave", "Status"];

fn shown<'a>(figure: Option<impl ToString>) -> Cow<'a, str> {
    figure.map_or("".into(), |figure| figure.to_string().into())
}

fn text(text: Option<&str>) -> Cow<'_, str> {
    printable(text.unwrap_or_default())
}

fn frame_cells<'a>(frame: &ListedFrame<'a>) -> [Cow<'a, str>; 10] {
    let [place, _, _, date, number, _, _, status, _] = cells(&frame.game);
    [
        place,
        text(frame.bowler),
        text(frame.team()),
        date,
        number,
        shown(Some(frame.number)),
        shown(frame.running),
        shown(Some(frame.frame)),
        shown(frame.leave),
        status,
    ]
}

fn cells<'a>(game: &Listed<'a>) -> [Cow<'a, str>; 9] {
    [
        printable(&game.place()).into_owned().into(),
        text(game.name()),
        text(game.team()),
        game.day().map_or_else(|| text(game.date()), |day| day.to_string().into()),
        text(game.game_number()),
        shown(game.score()),
        shown(game.handicap()),
        game.kind()
            .unusual()
            .map_or(game.status().code().into(), |kind| format!("{}, {kind}", game.status().code()).into()),
        shown(game.marks()),
    ]
}

/// Writes the table for a terminal. A column that no game has anything in is left out.
///
/// # Errors
///
/// Those of `out`.
pub fn write_games<'a>(out: impl Write, games: impl Iterator<Item = Listed<'a>> + Clone) -> io::Result<()> {
    write_table(out, HEADERS, games.map(|game| cells(&game)))
}

/// The same with a row for each frame.
///
/// # Errors
///
/// Those of `out`.
pub fn write_frames<'a>(out: impl Write, games: impl Iterator<Item = Listed<'a>> + Clone) -> io::Result<()> {
    write_table(out, FRAME_HEADERS, games.flat_map(Listed::frames).map(|frame| frame_cells(&frame)))
}

fn write_table<'a, const COLUMNS: usize>(
    mut out: impl Write,
    headers: [&'a str; COLUMNS],
    rows: impl Iterator<Item = [Cow<'a, str>; COLUMNS]> + Clone,
) -> io::Result<()> {
    let mut widths = [0; COLUMNS];
    for row in rows.clone() {
        widths
            .iter_mut()
            .zip(&row)
            .for_each(|(width, cell)| *width = cell.width().min(columns::MAX_COLUMN_WIDTH).max(*width));
    }
    let mut line = String::new();
    let header_row = widths.iter().any(|&width| width > 0).then(|| headers.map(Cow::from));
    for row in header_row.into_iter().chain(rows) {
        line.clear();
        for (column, cell) in row.iter().enumerate().filter(|&(column, _)| widths[column] > 0) {
            let room = widths[column].max(headers[column].len()).saturating_sub(cell.width());
            let (before, after) = if FIGURES.contains(&column) { (room, 2) } else { (0, room + 2) };
            line.extend(
                std::iter::repeat_n(" ", before).chain([&**cell]).chain(std::iter::repeat_n(" ", after)),
            );
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// The same table as HTML, with the bowler first and the place last.
pub fn games_html<'a>(games: impl Iterator<Item = Listed<'a>>) -> String {
    let rows: Vec<_> = games.map(|game| cells(&game)).collect();
    let used: Vec<usize> = HTML_ORDER
        .into_iter()
        .filter(|&column| column == 1 || rows.iter().any(|row| !row[column].is_empty()))
        .collect();
    let rows = [HEADERS.map(Cow::from)].into_iter().chain(rows);
    columns::html(
        &rows.map(|row| used.iter().map(|&column| escaped(&row[column])).collect()).collect::<Vec<_>>(),
    )
}
