//! A season's games as a table, one to a row.

use std::borrow::Cow;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::columns::{self, escaped};
use super::plain::printable;
use crate::Listed;

const HEADERS: [&str; 9] = ["Where", "Bowler", "Team", "Date", "Game", "Score", "Hdcp", "Status", "Marks"];
const FIGURES: std::ops::Range<usize> = 4..7;

fn cells<'a>(game: &Listed<'a>) -> [Cow<'a, str>; 9] {
    fn shown<'a>(figure: Option<impl ToString>) -> Cow<'a, str> {
        figure.map_or("".into(), |figure| figure.to_string().into())
    }
    let text = |text: Option<&'a str>| printable(text.unwrap_or_default());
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
pub fn write_games<'a>(
    mut out: impl Write,
    games: impl Iterator<Item = Listed<'a>> + Clone,
) -> io::Result<()> {
    let mut widths = [0; 9];
    for row in games.clone().map(|game| cells(&game)) {
        widths.iter_mut().zip(&row).for_each(|(width, cell)| *width = cell.width().min(40).max(*width));
    }
    let mut line = String::new();
    let headers = widths.iter().any(|&width| width > 0).then(|| HEADERS.map(Cow::from));
    for row in headers.into_iter().chain(games.map(|game| cells(&game))) {
        line.clear();
        for (column, cell) in row.iter().enumerate().filter(|&(column, _)| widths[column] > 0) {
            let room = widths[column].max(HEADERS[column].len()).saturating_sub(cell.width());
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
    let used: Vec<usize> = [1, 5, 7, 3, 4, 6, 2, 8, 0]
        .into_iter()
        .filter(|&column| column == 1 || rows.iter().any(|row| !row[column].is_empty()))
        .collect();
    let rows = [HEADERS.map(Cow::from)].into_iter().chain(rows);
    columns::html(
        &rows.map(|row| used.iter().map(|&column| escaped(&row[column])).collect()).collect::<Vec<_>>(),
    )
}
