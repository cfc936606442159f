//! The list of a season as CSV, with a row for each game or for each frame.

use std::io::{self, Write};

use super::csv::{CsvWriter, cell, guarded};
use super::{Csv, GameDetails};
use crate::{Frame, Listed};

const WHERE_AND_WHEN: &str = "source,worksheet,line,name,team,game,date,day";
const FRAME: &str = "frame,marks,ball1,ball2,ball3,running,leave,split";
const GAME: &str = "score,handicap,notation,kind,status,scoring,no_tap,leaves,bowlers";

impl<W: Write> Csv<W> {
    /// Writes the whole table of `tenpin games`.
    pub fn of_listed<'a>(out: W, has_bom: bool, games: impl Iterator<Item = Listed<'a>>) -> io::Result<W> {
        let mut table = CsvWriter::new(out, has_bom, &[WHERE_AND_WHEN, GAME].join(","))?;
        for game in games {
            let mut row = where_and_when(&game, game.name(), game.team());
            row.extend(game_cells(&game));
            table.safe_row(&row)?;
        }
        table.finish()
    }

    /// Writes the whole table of `tenpin games --frames`. Brackets keep a spreadsheet from making dates of the leaves.
    pub fn of_listed_frames<'a>(
        out: W,
        has_bom: bool,
        games: impl Iterator<Item = Listed<'a>>,
    ) -> io::Result<W> {
        let mut table = CsvWriter::new(out, has_bom, &[WHERE_AND_WHEN, FRAME, GAME].join(","))?;
        for game in games {
            let of_game = game_cells(&game);
            for frame in game.frames() {
                let mut row = where_and_when(&game, frame.bowler, frame.team());
                row.extend([frame.number.to_string(), marks(frame.frame)]);
                row.extend(frame.balls().map(cell));
                let leave = frame.leave.map(|leave| format!("[{leave}]"));
                row.extend([cell(frame.running), cell(leave), frame.is_split.to_string()]);
                row.extend_from_slice(&of_game);
                table.safe_row(&row)?;
            }
        }
        table.finish()
    }
}

fn where_and_when(game: &Listed<'_>, name: Option<&str>, team: Option<&str>) -> Vec<String> {
    let text = |text: Option<&str>| guarded(text.unwrap_or_default());
    vec![
        guarded(game.source()),
        text(game.worksheet()),
        game.line().to_string(),
        text(name),
        text(team),
        text(game.game_number()),
        text(game.date()),
        cell(game.day()),
    ]
}

fn game_cells(game: &Listed<'_>) -> [String; 9] {
    let [scoring, no_tap, leaves, bowlers] = GameDetails::of_listed(game).cells();
    [
        cell(game.score()),
        cell(game.handicap()),
        guarded(&cell(game.marks())),
        game.kind().code().to_owned(),
        game.status().code().to_owned(),
        scoring,
        no_tap,
        leaves,
        guarded(&bowlers),
    ]
}

/// A spreadsheet would turn `9-` into −9 and `9/8` into a date, so those get an apostrophe too.
fn marks(frame: Frame) -> String {
    let marks = frame.to_string();
    match marks.as_bytes() {
        [b'1'..=b'9', b'-'] | [b'1'..=b'9', b'/', b'1'..=b'9'] => format!("'{marks}"),
        _ => guarded(&marks),
    }
}
