//! Sorts one bowler's columns into games.

use std::ops::Range;
use std::sync::Arc;

use super::refusal::{bad_roles, called};
use crate::Error;
use crate::notation::facts::Facts;
use crate::sheet::table::{Column, ColumnRole};
use crate::sheet::text::leaves::LeaveHeading;

/// A frame takes three balls at most, and some sheets add a column for a fill ball.
const MOST_BALLS_A_FRAME: usize = 4;

/// The most columns of marks in one game: twelve frames of three balls, and a few to be refused.
pub(crate) const MOST_MARK_COLUMNS: usize = 40;

/// What the cells of a game hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holds {
    Score,
    /// The sum of the other bowlers' scores in its row.
    TeamTotal,
    WholeGame {
        may_be_low_score: bool,
    },
    Frames,
    Balls,
}

/// A column and its frame. The frame is 0 in a plain list of balls, and when each row is a frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InFrame {
    pub(crate) column: usize,
    pub(crate) frame: u8,
}

/// The columns of one game.
#[derive(Clone, Debug)]
pub(crate) struct GameColumns {
    pub(crate) holds: Holds,
    /// Whether each row holds only one frame or ball of it.
    pub(crate) runs_down: bool,
    /// Its place among the games of its row, from 0.
    pub(crate) place: usize,
    /// Its marks in the order in which they were bowled, or its one cell.
    pub(crate) cells: Vec<InFrame>,
    pub(super) running: Vec<InFrame>,
    pub(super) leaves: Vec<(InFrame, LeaveHeading)>,
    /// Who threw each frame or ball of a Baker game.
    pub(super) throwers: Vec<usize>,
    pub(super) total: Option<usize>,
    pub(super) handicap: Option<usize>,
    pub(super) handicap_total: Option<usize>,
    /// The date, number and kind that the description gives it.
    pub(super) facts: Arc<Facts>,
}

/// The games in some columns. If the rows `are_numbered`, each is a frame or a ball.
pub(super) fn games_among(
    columns: &[Column],
    span: Range<usize>,
    are_numbered: bool,
) -> Result<Vec<GameColumns>, Error> {
    let mut games: Vec<GameColumns> = Vec::new();
    for place in span.clone() {
        let column = &columns[place];
        check_keys(columns, place)?;
        let Some(holds) = holds(column.role) else { continue };
        match games.last_mut().filter(|game| game.goes_on_with(columns, column, are_numbered)) {
            Some(game) => game.add(place, column),
            None => games.push(GameColumns::new(holds, place, column)),
        }
    }
    for (game, nth) in games.iter_mut().zip(0..) {
        game.sort_and_check(columns, are_numbered, nth)?;
    }
    attach_totals(&mut games, columns, span.clone())?;
    for place in span.filter(|&place| is_about_a_frame(&columns[place])) {
        let owner = games.iter().rposition(|game| game.span().start < place).unwrap_or(0);
        games[owner].attach(columns, place)?;
    }
    games.iter_mut().try_for_each(|game| game.number_attached(columns))?;
    if games.iter().all(|game| game.facts.date.is_empty()) {
        games.sort_by_key(|game| columns[game.cells[0].column].game.filter(|_| game.holds == Holds::Score));
    }
    Ok(games)
}

fn is_about_a_frame(column: &Column) -> bool {
    let is_thrower = column.role == ColumnRole::Name && column.frame.is_some();
    is_thrower || matches!(column.role, ColumnRole::Running | ColumnRole::Leave | ColumnRole::Split)
}

fn holds(role: ColumnRole) -> Option<Holds> {
    Some(match role {
        ColumnRole::Score => Holds::Score,
        ColumnRole::TeamTotal => Holds::TeamTotal,
        ColumnRole::Marks => Holds::WholeGame { may_be_low_score: false },
        ColumnRole::MarksOrScore => Holds::WholeGame { may_be_low_score: true },
        ColumnRole::Frame => Holds::Frames,
        ColumnRole::Ball => Holds::Balls,
        _ => return None,
    })
}

fn check_keys(columns: &[Column], place: usize) -> Result<(), Error> {
    let column = &columns[place];
    let is_about_a_game = column.name.is_some() || column.date.is_some() || column.game.is_some();
    if column.frame.is_some_and(|frame| !(1..=10).contains(&frame)) {
        let why = format!("the `frame` of {} is not from 1 to 10", called(columns, place));
        Err(bad_roles(why, "write `frame = 10` for a fill ball"))
    } else if is_about_a_game && !column.role.holds_a_game() {
        let why = format!(
            "{} has a `name`, `date` or `game`, but its role does not hold a game",
            called(columns, place)
        );
        Err(bad_roles(why, "move that key to the column that holds the score or the frames"))
    } else {
        Ok(())
    }
}

/// With a total for each game, they go to the games in order. Otherwise each goes to the game before it.
fn attach_totals(games: &mut [GameColumns], columns: &[Column], span: Range<usize>) -> Result<(), Error> {
    let totals: Vec<usize> = span.filter(|&column| columns[column].role == ColumnRole::Total).collect();
    for (nth, &total) in totals.iter().enumerate() {
        let before = || games.iter().rposition(|game| game.span().start < total).unwrap_or(0);
        let game = &mut games[if totals.len() == games.len() { nth } else { before() }];
        if game.total.replace(total).is_some() || game.holds == Holds::Score {
            let why = format!(
                "{} is a `total`, but there are no frames for it to be the total of",
                called(columns, total)
            );
            let help = "use `score` for a game without frames, `series` for the sum of several games, or `handicap-total`";
            return Err(bad_roles(why, help));
        }
    }
    Ok(())
}

impl GameColumns {
    fn new(holds: Holds, place: usize, column: &Column) -> Self {
        let facts = Facts {
            date: column.date.clone().unwrap_or_default(),
            game: column.game.map(|number| number.to_string()).unwrap_or_default(),
            kind: column.kind.unwrap_or_default(),
            ..Facts::default()
        };
        let mut game = Self {
            holds,
            runs_down: false,
            place: 0,
            cells: Vec::new(),
            running: Vec::new(),
            leaves: Vec::new(),
            throwers: Vec::new(),
            total: None,
            handicap: None,
            handicap_total: None,
            facts: Arc::new(facts),
        };
        game.add(place, column);
        game
    }

    fn add(&mut self, place: usize, column: &Column) {
        let next = if self.holds == Holds::Frames { self.last_frame() + 1 } else { 0 };
        self.cells.push(InFrame { column: place, frame: column.frame.unwrap_or(next) });
    }

    fn last_frame(&self) -> u8 {
        self.cells.last().map_or(0, |cell| cell.frame)
    }

    /// From its first column of marks to its last.
    pub(crate) fn span(&self) -> Range<usize> {
        let columns = || self.cells.iter().map(|cell| cell.column);
        columns().min().unwrap_or(0)..columns().max().unwrap_or(0) + 1
    }

    /// Whether its marks take a column for each frame or ball.
    pub(crate) fn has_boxes(&self) -> bool {
        matches!(self.holds, Holds::Frames | Holds::Balls)
    }

    /// Whether `next` holds more of this game. The next game begins where the frames start again.
    fn goes_on_with(&self, columns: &[Column], next: &Column, are_numbered: bool) -> bool {
        let first = &columns[self.cells[0].column];
        let has_other_number = next.game.is_some() && next.game != first.game;
        let has_other_date = next.date.is_some() && next.date != first.date;
        let starts_again = match next.frame {
            Some(frame) => (next.frame, next.ball) == (first.frame, first.ball) && frame != self.last_frame(),
            None if self.holds == Holds::Frames => are_numbered || self.last_frame() == 10,
            None => next.ball.is_some() && next.ball == first.ball,
        };
        let is_other_game = has_other_number || has_other_date || starts_again;
        self.has_boxes() && next.role == first.role && !is_other_game
    }

    /// Sorts the game's columns, and checks that none is missing. It is its bowler's `nth` game.
    fn sort_and_check(&mut self, columns: &[Column], are_numbered: bool, nth: usize) -> Result<(), Error> {
        let first = called(columns, self.cells[0].column);
        let is_one_frame = match self.holds {
            Holds::Frames => self.cells.len() == 1,
            _ => self.cells.len() <= MOST_BALLS_A_FRAME && self.last_frame() == 0,
        };
        self.runs_down = self.has_boxes() && is_one_frame;
        if are_numbered && !self.runs_down {
            let why = format!(
                "with a `frame-number` column each row is one frame, but the columns from {first} hold more than that"
            );
            return Err(bad_roles(
                why,
                "use one `frame` column, or up to three `ball` columns with no `frame =`",
            ));
        } else if self.cells.len() > MOST_MARK_COLUMNS {
            let why = format!("the game that begins at {first} has too many columns");
            return Err(bad_roles(why, "write `game = 2` on the column that begins the next game"));
        }
        // Balls with no number of their own stay in the order of their columns.
        let are_numbered_balls = self.cells.iter().all(|cell| columns[cell.column].ball.is_some());
        self.cells.sort_by_key(|cell| (cell.frame, columns[cell.column].ball.filter(|_| are_numbered_balls)));
        let is_left_over = nth > 0 && !are_numbered && self.facts.game.is_empty();
        if self.holds == Holds::Frames && is_left_over && self.last_frame() < 10 {
            let why = format!("{first} begins another game, which has only {} frames", self.last_frame());
            return Err(bad_roles(why, "if it holds fill balls, write `frame = 10` on it"));
        } else if self.runs_down {
            self.cells.iter_mut().for_each(|cell| cell.frame = 0);
        }
        let has = |frame: u8| self.cells.iter().any(|cell| cell.frame == frame);
        let help = "write `frame = 1` to `frame = 10` on all of the game's columns, or on none";
        match (1..self.last_frame()).find(|&frame| !has(frame)) {
            Some(missing) => Err(bad_roles(format!("there is no column for frame {missing}"), help)),
            None if has(0) && self.last_frame() > 0 => {
                Err(bad_roles("some `ball` columns have a `frame`, and some do not", help))
            }
            None => Ok(()),
        }
    }

    /// Adds a column of running totals, leaves or throwers. It belongs to the frame before it, unless it names a
    /// frame.
    fn attach(&mut self, columns: &[Column], place: usize) -> Result<(), Error> {
        let column = &columns[place];
        let before = self.cells.iter().filter(|cell| cell.column < place).max_by_key(|cell| cell.column);
        let cell =
            InFrame { column: place, frame: column.frame.or(before.map(|cell| cell.frame)).unwrap_or(0) };
        match column.role {
            ColumnRole::Running => self.running.push(cell),
            ColumnRole::Name => self.throwers.push(place),
            role => self.leaves.push((
                cell,
                LeaveHeading { is_flag: role == ColumnRole::Split, frame: None, ball: column.ball },
            )),
        }
        if self.holds == Holds::Score {
            let why = format!("{} belongs to a frame, but the game has only a score", called(columns, place));
            return Err(bad_roles(why, "give it the role `ignore`"));
        }
        Ok(())
    }

    /// Numbers ten running totals in order, gives each of a frame's several leaves its ball, and checks the rest.
    fn number_attached(&mut self, columns: &[Column]) -> Result<(), Error> {
        if self.running.len() == 10 {
            for (cell, frame) in self.running.iter_mut().zip(1..) {
                cell.frame = columns[cell.column].frame.unwrap_or(frame);
            }
        }
        for same in self.leaves.chunk_by_mut(|(a, _), (b, _)| a.frame == b.frame) {
            let has_several = same.iter().filter(|(_, asked)| asked.is_flag == same[0].1.is_flag).count() > 1;
            for (leave, asked) in same.iter_mut().filter(|_| has_several) {
                let balls =
                    self.cells.iter().filter(|cell| cell.frame == leave.frame && cell.column < leave.column);
                asked.ball = asked.ball.or(Some(balls.count() as u8));
            }
        }
        let repeated =
            self.running.windows(2).find(|pair| pair[0].frame == pair[1].frame).map(|pair| &pair[1]);
        let mut attached = self.running.iter().chain(self.leaves.iter().map(|(cell, _)| cell));
        match repeated.or_else(|| attached.find(|cell| cell.frame == 0 && !self.runs_down)) {
            Some(cell) => Err(bad_roles(
                format!("it is not clear which frame {} belongs to", called(columns, cell.column)),
                "add the frame's number, as in `frame = 3`, or give the column the role `ignore`",
            )),
            None => Ok(()),
        }
    }
}
