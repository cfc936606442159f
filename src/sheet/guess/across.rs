//! `across`: a game runs across its row, with a column for each frame or each ball. A row may hold several.

use std::ops::Range;

use super::block::{Block, is_half};
use super::sketch::Sketch;
use crate::notation::lexer::whole_figure;
use crate::sheet::read::Support;
use crate::sheet::read::table::games::{GameColumns, MOST_MARK_COLUMNS};
use crate::sheet::source::cells::{CutRow, Delimiter};
use crate::sheet::table::ColumnRole;
use crate::sheet::text::cells::number;
use crate::sheet::text::column_heading::Heading;
use crate::sheet::text::leaves::LeaveHeading;

/// Ball numbers are capped here, far above any real one, so that a huge number in a header costs nothing.
const HIGHEST_BALL: u32 = 99;

/// `Ball 1` to `Ball 3` are the balls of one frame. It takes more to make a game.
const MOST_BALLS_A_FRAME: usize = 3;

/// A header that comes after this many frames is about each of them, and not about the game.
const REPEATS: usize = 3;

/// Running totals may lack a few frames, but not so many that fewer than this are left.
const LEAST_RUNNING_TOTALS: usize = 6;

/// A column of marks. `frame` is 0 in a plain list of balls, and `ball` is 0 in a column of whole frames.
#[derive(Clone, Copy, Debug)]
struct MarkColumn {
    column: usize,
    frame: u32,
    ball: u32,
}

/// The possible descriptions of the table. The error says why its frame headers do not make a game.
pub(super) fn sketches<'a>(block: &'a Block<'a>) -> Result<Vec<Sketch<'a>>, String> {
    let games = games(block)?;
    let Some(first) = games.first() else { return Ok(Vec::new()) };
    let mut all = vec![sketch(block, &games)];
    // A frame's number may stand over its second ball.
    let is_spread = first.len() > 10 && first[0].ball == 0;
    if is_spread
        && first[0].column.checked_sub(1).is_some_and(|before| block.heading(before) == Heading::Blank)
    {
        let earlier = |game: &Vec<MarkColumn>| {
            game.iter().map(|marks| MarkColumn { column: marks.column - 1, ..*marks }).collect()
        };
        all.push(sketch(block, &games.iter().map(earlier).collect::<Vec<_>>()));
    }
    Ok(all)
}

/// The columns of each game, in the order in which they stand. A new game begins where the frames start again.
fn games(block: &Block<'_>) -> Result<Vec<Vec<MarkColumn>>, String> {
    let header = block.header;
    let count = |test: fn(&Heading) -> bool| header.headings.iter().filter(|heading| test(heading)).count();
    let frames = count(|heading| matches!(heading, Heading::Frame(..=10)));
    let has_balls = count(|heading| matches!(heading, Heading::Ball { .. })) > frames.max(MOST_BALLS_A_FRAME);
    let has_frames = frames >= REPEATS && !has_balls;
    let has_list = header.has(Heading::Roll(4)) && !has_balls && !has_frames;
    let mut games: Vec<Vec<MarkColumn>> = Vec::new();
    for column in 0..header.width() {
        let (frame, ball) = match header.heading(column) {
            Heading::Ball { frame: frame @ 1.., ball } if has_balls => (frame, ball),
            Heading::Frame(frame @ 11..=12) if has_balls || has_frames => (frame, 0),
            Heading::Frame(frame @ 1..=10) if has_frames => (frame, 0),
            Heading::Roll(ball @ 1..) if has_list => (0, ball),
            _ => continue,
        };
        let is_like_first = |marks: &MarkColumn| (marks.frame, marks.ball) == (frame, ball);
        match games.last_mut() {
            Some(game) if game.len() > MOST_MARK_COLUMNS => return Err("a game has too many columns".into()),
            Some(game) if !is_like_first(&game[0]) || game.iter().all(is_like_first) => {
                game.push(MarkColumn { column, frame, ball })
            }
            _ => games.push(vec![MarkColumn { column, frame, ball }]),
        }
    }
    for game in &mut games {
        check(block, game)?;
        spread_over_blanks(block, game);
    }
    Ok(games)
}

/// Checks that no frame or ball is missing. A table may stop short of the tenth, unless it has a total.
fn check(block: &Block<'_>, game: &[MarkColumn]) -> Result<(), String> {
    let (last_frame, last_ball) =
        game.iter().map(|marks| (marks.frame, marks.ball)).max().unwrap_or_default();
    let are_balls = game.iter().any(|marks| marks.ball > 0);
    let frames = if block.header.has(Heading::Total) { 10 } else { last_frame.min(10) };
    let needed: Vec<(u32, u32, String)> = match last_frame {
        0 => (1..=last_ball.min(HIGHEST_BALL)).map(|ball| (0, ball, format!("ball {ball}"))).collect(),
        _ if are_balls => (1..=10)
            .flat_map(|frame| [1, 2].map(|ball| (frame, ball, format!("frame {frame}, ball {ball}"))))
            .collect(),
        _ => (1..=frames).map(|frame| (frame, 0, format!("frame {frame}"))).collect(),
    };
    for (frame, ball, called) in needed {
        let columns: Vec<usize> = game
            .iter()
            .filter(|marks| (marks.frame, marks.ball) == (frame, ball))
            .map(|marks| marks.column)
            .collect();
        // A merged header may be saved once for each of its cells.
        let are_merged = !are_balls && columns.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        match columns.len() {
            0 => return Err(format!("there is no column for {called}")),
            2.. if !are_merged => return Err(format!("there are two columns for {called}")),
            _ => {}
        }
    }
    Ok(())
}

/// If a blank header follows each frame's, the frame has that column too.
fn spread_over_blanks(block: &Block<'_>, game: &mut Vec<MarkColumn>) {
    let is_blank = |column: usize| block.heading(column) == Heading::Blank;
    let is_in_order = game.is_sorted_by_key(|marks| marks.frame);
    if is_in_order && game[..game.len() - 1].iter().all(|marks| marks.ball == 0 && is_blank(marks.column + 1))
    {
        let spread = |&marks: &MarkColumn| {
            let blanks = (marks.column + 1..)
                .take(if marks.frame == 10 { 2 } else { 1 })
                .take_while(|&column| is_blank(column));
            [marks].into_iter().chain(blanks.map(move |column| MarkColumn { column, ..marks }))
        };
        *game = game.iter().flat_map(spread).collect();
    }
}

fn sketch<'a>(block: &'a Block<'a>, games: &[Vec<MarkColumn>]) -> Sketch<'a> {
    // A game in aligned text also reads as a line, which does not depend on its lining up.
    let is_aligned = block.header.cutter.delimiter == Delimiter::Spaces;
    let mut sketch =
        Sketch::new(block, if is_aligned { Support::ALIGNED_MARKS } else { Support::FRAME_HEADERS });
    for (nth, game) in games.iter().enumerate() {
        let columns = || game.iter().map(|marks| marks.column);
        // The numbers 1 to 10 a second time may head the running totals.
        if nth > 0 && game.len() == 10 && rises(block, columns()) {
            sketch.set_running(&game.iter().map(|marks| (marks.column, marks.frame)).collect::<Vec<_>>());
            continue;
        }
        sketch.set_marks(game);
        let start = if nth == 0 { 0 } else { game[0].column };
        let among = start..games.get(nth + 1).map_or(block.width(), |next| next[0].column);
        sketch.add_running_totals(game, among.clone());
        sketch.add_throwers(among);
    }
    sketch.add_ball_numbers(games[0][0].column);
    if let Ok(groups) = sketch.groups() {
        let games: Vec<&GameColumns> = groups.iter().flat_map(|group| &group.games).collect();
        sketch.add_leaves(&games);
        sketch.table.staggered = matches!(games[..], [game] if is_staggered(block, game));
    }
    sketch
}

/// Whether a row with only frames such as 1 and 6 is followed by one with 2 and 7.
fn is_staggered(block: &Block<'_>, game: &GameColumns) -> bool {
    let firsts: Vec<Option<u8>> = block.rows().map(|row| Some(game.frames_apart(row)?[0].frame)).collect();
    firsts.windows(2).any(|pair| pair == [Some(1), Some(2)])
}

/// Whether, in most rows, these columns hold numbers that never fall and that end too high for pins.
fn rises(block: &Block<'_>, columns: impl Iterator<Item = usize> + Clone) -> bool {
    let row_rises = |row: CutRow<'_>| {
        let cells = columns.clone().map(|column| row.text(column)).filter(|text| !text.is_empty());
        let values: Vec<Option<u16>> = cells.map(|text| whole_figure(text).flatten()).collect();
        (values.len() > 1)
            .then(|| values[0].is_some() && values.is_sorted() && values[values.len() - 1] > Some(10))
    };
    is_half(block.rows().filter_map(row_rises))
}

impl Sketch<'_> {
    /// Gives a game's columns their roles, with only the keys that their order leaves open.
    fn set_marks(&mut self, game: &[MarkColumn]) {
        let are_balls = game.iter().any(|marks| marks.ball > 0);
        let is_in_order = game.is_sorted_by_key(|marks| (marks.frame, marks.ball));
        let has_a_column_a_frame =
            game.iter().zip(1..=10).all(|(marks, frame)| marks.frame == frame) && game.len() <= 10;
        for marks in game {
            let column = self.set(marks.column, if are_balls { ColumnRole::Ball } else { ColumnRole::Frame });
            column.frame = (marks.frame > 0 && !has_a_column_a_frame).then_some(marks.frame.min(10) as u8);
            // A fill ball comes after the tenth's own. A second list of balls begins where another ball 1 does.
            let ball = if marks.frame > 10 { marks.frame + marks.ball } else { marks.ball };
            let begins_list = (marks.frame, marks.ball) == (0, 1);
            column.ball = (!is_in_order || begins_list).then_some(ball.min(HIGHEST_BALL) as u8);
        }
    }

    fn set_running(&mut self, columns: &[(usize, u32)]) {
        let are_all_in_order = columns.len() == 10 && columns.is_sorted();
        for &(column, frame) in columns {
            self.set(column, ColumnRole::Running).frame = (!are_all_in_order).then_some(frame as u8);
        }
    }

    /// Finds the running totals: `Score 1` to `Score 10`, a `Score` after each frame, or any rising columns after
    /// the frames.
    fn add_running_totals(&mut self, game: &[MarkColumn], among: Range<usize>) {
        let block = self.block;
        let numbered = |heading: fn(u32) -> Heading| -> Vec<(usize, u32)> {
            (1..=10).filter_map(|frame| Some((self.find(among.clone(), heading(frame))?, frame))).collect()
        };
        let after = |headings: &[Heading]| -> Vec<(usize, u32)> {
            let next = |frame: u32| {
                Some((game.iter().rfind(|marks| marks.frame.min(10) == frame)?.column + 1, frame))
            };
            (1..=10)
                .filter_map(next)
                .filter(|(column, _)| headings.contains(&block.heading(*column)))
                .collect()
        };
        let is_enough = |columns: &Vec<(usize, u32)>| columns.len() >= LEAST_RUNNING_TOTALS;
        let by_words = [numbered(Heading::ScoreAt), after(&[Heading::Total, Heading::Running])]
            .into_iter()
            .find(is_enough);
        let others = [after(&[Heading::Other]), numbered(Heading::Roll), numbered(Heading::Frame)];
        let rising = others
            .into_iter()
            .filter(is_enough)
            .find(|columns| rises(block, columns.iter().map(|cell| cell.0)));
        self.set_running(&by_words.or(rising).unwrap_or_default());
    }

    /// Columns such as `Frame1Ball1Bowler`, where no other has the name.
    fn add_throwers(&mut self, among: Range<usize>) {
        let has_names =
            among.clone().any(|column| self.block.heading(column).role() == Some(ColumnRole::Name));
        for column in self.free(among).into_iter().filter(|_| !has_names) {
            if let Heading::Thrower(frame) = self.block.heading(column) {
                self.set(column, ColumnRole::Name).frame = Some(frame.clamp(1, 10) as u8);
            }
        }
    }

    /// A column before the marks that says which ball of each frame its row holds.
    fn add_ball_numbers(&mut self, first_mark: usize) {
        let block = self.block;
        let is_ball_number = |&column: &usize| {
            block.heading(column) == Heading::BallNumber
                && block.column(column).any(|text| number(text) == Some(2))
                && block.is_mostly(column, |text| matches!(number(text), Some(1..=3)))
        };
        if let Some(column) = self.free(0..first_mark).into_iter().find(is_ball_number) {
            self.set(column, ColumnRole::BallNumber);
        }
    }

    fn add_leaves(&mut self, games: &[&GameColumns]) {
        let block = self.block;
        for column in self.all_free() {
            let Heading::Left(asked) = block.heading(column) else { continue };
            let game = games.iter().rfind(|game| game.span().start < column).unwrap_or(&games[0]);
            let is_repeated = block.header.columns(Heading::Left(asked)).nth(REPEATS - 1).is_some();
            let before =
                game.cells.iter().rfind(|cell| cell.column < column && is_repeated).map(|cell| cell.frame);
            let Some(frame) = asked.frame.or(before).filter(|frame| (1..=10).contains(frame)) else {
                continue;
            };
            if fits_its_counts(block, game, column, asked, frame) {
                let described = self.set(column, asked.role());
                (described.frame, described.ball) = (asked.frame, asked.ball);
            }
        }
    }
}

/// A column that seldom fits the counts beside it holds something else, whatever its header says.
fn fits_its_counts(
    block: &Block<'_>,
    game: &GameColumns,
    column: usize,
    asked: LeaveHeading,
    frame: u8,
) -> bool {
    /// Enough rows to judge by, and the number of wrong leaves that could be typos however few rows there are.
    const ROWS_TRIED: usize = 32;
    const SLIPS: usize = 3;
    let rows = block.rows().filter(|row| !row.text(column).is_empty()).take(ROWS_TRIED);
    let is_wrong = |row: &CutRow<'_>| {
        let mut draft = game.draft(*row, block.options);
        draft.add_leaves(&[asked.at(row.span(column), frame)]);
        !draft.doubts.is_empty()
    };
    rows.clone().filter(is_wrong).count() <= SLIPS.max(3 * rows.count() / 4)
}
