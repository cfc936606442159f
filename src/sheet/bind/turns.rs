//! Gathers games that run down the page, a ball or a frame at a time, with their bowlers taking turns.

use std::collections::{BTreeMap, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::{Binder, Naming};
use crate::notation::boxes::Placed;
use crate::notation::known::whole_ball;
use crate::notation::lexer::fold;
use crate::notation::syntax::Mark;
use crate::sheet::account::Role;
use crate::sheet::cells::Cell;
use crate::sheet::columns::figure;
use crate::sheet::source::Row;
use crate::totals::Total;
use crate::{Card, Error, ErrorKind, Game};

/// Cards come out in the order of their first balls, so a finished one waits for those before it.
/// Past this many it stops waiting, so that one abandoned game cannot hold the whole input in memory.
const MOST_WAITING: usize = 1000;

/// The most games that can be going on at once.
const MOST_BOWLERS: usize = 10_000;

/// Twelve frames of three balls, and one more to be refused.
const MOST_CELLS: usize = 37;

/// What the cells of a turn hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Holding {
    #[default]
    Ball,
    /// The balls of one frame, a cell each.
    Balls,
    Frame,
    /// The first ball of every frame, or the second.
    Layer,
}

/// One row's part of a game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Turn<'a> {
    pub(crate) cells: &'a [Placed],
    pub(crate) holding: Holding,
    /// The game's column, if that and not a name says whose it is.
    pub(crate) lane: Option<usize>,
    /// Whether the sheet numbers its frames or balls, and those numbers if this row has them.
    pub(crate) is_numbered: bool,
    pub(crate) frame: Option<u32>,
    pub(crate) ball: Option<u32>,
    pub(crate) running: Option<Cell>,
    pub(crate) total: Option<Cell>,
}

#[derive(Debug)]
struct Open {
    card: Box<Card>,
    key: String,
    cells: Vec<Placed>,
    are_balls: bool,
    /// The last frame and ball, by the sheet's numbers or else by the rules.
    frame: u32,
    ball: u32,
    /// The balls so far, where only the rules say when a game ends. `None` once one has been refused.
    game: Option<Game>,
    turns: usize,
    throwers: Throwers,
}

/// Who threw a game's frames. In a Baker game each frame has another bowler than the last.
#[derive(Debug, Default)]
struct Throwers {
    last: String,
    /// Where the row is at which they first changed.
    change: Option<Cell>,
    /// Whether anyone threw two frames running.
    has_repeat: bool,
}

#[derive(Debug, Default)]
pub(super) struct Turns {
    /// Both by the order of their first balls.
    open: BTreeMap<u64, Open>,
    closed: BTreeMap<u64, Box<Card>>,
    by_key: HashMap<String, u64>,
    begun: u64,
    last: Option<u64>,
}

impl Open {
    /// Whether a numbered turn begins the bowler's next game.
    fn is_ended_by(&self, card: &Card, turn: &Turn<'_>) -> bool {
        let differs = |place: usize| {
            let [new, old] = [card, &self.card].map(|card| card.facts[place].chars().map(fold));
            !card.facts[place].is_empty() && !self.card.facts[place].is_empty() && new.ne(old)
        };
        let starts_again = turn.frame == Some(1) && turn.ball.is_none_or(|ball| ball == 1) && self.frame > 1;
        let is_new_layer = turn.holding == Holding::Layer && turn.ball == Some(1);
        let is_eleventh = turn.frame.is_none()
            && self.frame >= 10
            && (turn.ball == Some(1) || turn.holding != Holding::Ball && turn.holding != Holding::Layer);
        differs(0) || differs(2) || starts_again || is_new_layer || is_eleventh
    }

    /// The frame and ball of a turn that comes next in this game.
    fn place_of(&self, turn: &Turn<'_>) -> (u32, u32) {
        let frame = match (turn.frame, turn.holding, self.game.and_then(|game| game.next_ball())) {
            (Some(frame), ..) => frame,
            (None, Holding::Ball, Some((frame, _))) if !turn.is_numbered => frame.into(),
            (None, Holding::Ball | Holding::Layer, _) => {
                (self.frame + u32::from(turn.ball == Some(1))).max(1)
            }
            (None, ..) => self.frame + 1,
        };
        (frame, turn.ball.unwrap_or(if frame == self.frame { self.ball + 1 } else { 1 }))
    }

    fn expects(&self, turn: &Turn<'_>) -> bool {
        let (frame, ball) = self.place_of(turn);
        let is_by_ball = matches!(turn.holding, Holding::Ball | Holding::Layer);
        (frame == self.frame + 1 && ball == 1) || (is_by_ball && frame == self.frame && ball == self.ball + 1)
    }

    /// Adds a turn whose row begins at byte `start` of the card's text.
    fn add(&mut self, turn: &Turn<'_>, start: usize) {
        let ((frame, ball), moved) =
            (self.place_of(turn), |cell: &Cell| start + cell.start..start + cell.end);
        if (turn.is_numbered || turn.ball.is_some()) && !self.expects(turn) && self.card.fault.is_none() {
            let said = |frame, ball| {
                if turn.ball.is_some() {
                    format!("frame {frame}, ball {ball}")
                } else {
                    format!("frame {frame}")
                }
            };
            let cause = match self.frame {
                0 => format!("the game begins at {}", said(frame, ball)),
                _ => format!("{} comes straight after {}", said(frame, ball), said(self.frame, self.ball)),
            };
            let error = Error::from(ErrorKind::MissingFrame)
                .because(cause)
                .with_help("check that no row is missing or there twice");
            self.card.fault = Some(self.card.locate(error, start..self.card.text.len()));
        }
        (self.frame, self.ball) = (frame.min(99), ball.min(99));
        let frame_of = |cell: &Placed| {
            if turn.holding == Holding::Layer { cell.frame } else { frame.clamp(1, 13) as u8 }
        };
        self.cells.extend(turn.cells.iter().map(|cell| Placed::new(moved(&cell.span()), frame_of(cell))));
        let total = |cell: &Option<Cell>| figure(&self.card.text, moved(cell.as_ref()?));
        let (running, total) = (total(&turn.running), total(&turn.total));
        if running.is_some() && (1..=10).contains(&frame) {
            self.card.totals.running.get_or_insert_default()[frame as usize - 1] = running;
        }
        self.card.totals.game = total.filter(|_| frame <= 10).or(self.card.totals.game);
        if let (Holding::Ball, Some(game), [cell]) = (turn.holding, &mut self.game, turn.cells) {
            // A ring that cannot be is only warned of, so it does not stop the count.
            let mark = whole_ball(&self.card.text[moved(&cell.span())])
                .map(|mark| if let Mark::Split(pins) = mark { Mark::Pins(pins) } else { mark });
            if mark.is_none_or(|mark| game.roll_mark(mark).is_err()) {
                self.game = None;
            }
        }
    }

    fn note_thrower(&mut self, key: String, turn: &Turn<'_>, start: usize) {
        if key == self.throwers.last {
            self.throwers.has_repeat |= turn.frame > Some(self.frame) && turn.frame <= Some(10);
        } else {
            self.throwers.last = key;
            self.throwers.change.get_or_insert(start..self.card.text.len());
        }
    }

    /// Warns if the bowler left in the middle of a frame, since a lost line would shift every later ball.
    fn pass_turn(&mut self) {
        let (Some(lane), Some(last)) = (self.game.map(|game| game.lane()), self.cells.last()) else { return };
        if lane.ball > 1 && !lane.starts_fill() && self.card.doubts.is_empty() {
            let warning = Error::from(ErrorKind::BrokenTurn)
                .in_frame(lane.frame, None)
                .because("the next line is another bowler's");
            self.card
                .doubts
                .push(self.card.locate(warning.with_help("check that no ball is missing"), last.span()));
        }
    }
}

impl Turns {
    /// The game that a turn belongs to, closing any that it ends.
    fn game_of(&mut self, key: &str, card: &Card, turn: &Turn<'_>) -> Option<u64> {
        let own = self.by_key.get(key).copied();
        // In a Baker game the bowlers share the frames, and the card is no one bowler's.
        let is_free = own.is_none_or(|own| Some(own) != self.last && self.open[&own].frame >= 10);
        let shared = self
            .last
            .filter(|_| is_free && turn.lane.is_none() && turn.frame > Some(1) && turn.frame < Some(13));
        if let Some(open) = shared
            .and_then(|last| self.open.get_mut(&last))
            .filter(|open| open.expects(turn) && !open.is_ended_by(card, turn))
            && (own.is_none() || turn.frame <= Some(10) || open.card.name == open.card.facts[1])
        {
            open.card.name = open.card.facts[1].clone();
            return shared;
        }
        if own != self.last && !turn.is_numbered && turn.holding == Holding::Ball {
            self.last.and_then(|last| self.open.get_mut(&last)).into_iter().for_each(Open::pass_turn);
        }
        let open = &self.open[&own?];
        // A refused game cannot say when it is over, but its bowler has only ten turns.
        let is_spent = !turn.is_numbered && open.game.is_none() && open.turns >= 10 && own != self.last;
        if is_spent || open.is_ended_by(card, turn) {
            self.close(own?);
            return None;
        }
        own
    }

    fn close(&mut self, order: u64) {
        let Some(Open { mut card, key, mut cells, are_balls, throwers, .. }) = self.open.remove(&order)
        else {
            return;
        };
        self.by_key.remove(&key);
        if card.fault.is_none() {
            cells.sort_by_key(|cell| cell.frame);
            card.read_boxes(&cells, are_balls);
            card.name_cause(&cells, !are_balls);
        } else {
            card.fault.take().into_iter().for_each(|fault| card.refuse(fault));
        }
        if let Some(change) = throwers.change.filter(|_| throwers.has_repeat) {
            let warning = Error::from(ErrorKind::MixedNames)
                .because("the name changes here, so the game is no one bowler's");
            card.doubts.push(card.locate(
                warning.with_help("if it is one bowler, spell the name the same in each row"),
                change,
            ));
        }
        // A bowler's column may be empty.
        if !card.frames().is_empty() || card.fault.is_some() {
            self.closed.insert(order, card);
        }
    }

    /// The next card that need wait no longer.
    fn pop(&mut self) -> Option<Box<Card>> {
        let first = *self.closed.first_key_value()?.0;
        let waits = self.open.first_key_value().is_some_and(|(&open, _)| open < first);
        (!waits || self.closed.len() > MOST_WAITING).then(|| self.closed.remove(&first))?
    }

    pub(super) fn has_one_to_total(&self) -> bool {
        self.open.len() == 1
            && self.open.values().all(|open| open.card.totals.game.is_none() && open.frame >= 10)
    }
}

impl Binder {
    /// One row's part of a game. `card` holds the row, and the name and facts on it.
    pub(crate) fn turn(&mut self, mut card: Box<Card>, naming: Naming, turn: &Turn<'_>) -> bool {
        self.settle_early();
        self.release();
        self.record(card.first_row(), Role::Marks, "part of a game that runs down the page", Vec::new());
        self.give_name(&mut card, turn.lane.unwrap_or(0), naming);
        let name = || card.name.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect();
        let key = turn.lane.map_or_else(name, |lane| lane.to_string());
        let (turns, mut start) = (&mut self.turns, 0);
        let order = match turns
            .game_of(&key, &card, turn)
            .and_then(|order| Some((order, turns.open.get_mut(&order)?)))
        {
            Some((order, open)) => {
                let is_spoilt = !turn.is_numbered && turn.holding == Holding::Ball && open.game.is_none();
                start = if is_spoilt || open.cells.len() >= MOST_CELLS {
                    usize::MAX
                } else {
                    open.card.add_row(card.first_row())
                };
                if start < usize::MAX {
                    open.note_thrower(key, turn, start);
                }
                self.pool.push(card);
                self.pool.truncate(4);
                order
            }
            None => {
                turns.begun += 1;
                turns.by_key.insert(key.clone(), turns.begun);
                let are_balls = matches!(turn.holding, Holding::Ball | Holding::Balls);
                turns.open.insert(
                    turns.begun,
                    Open {
                        card,
                        throwers: Throwers { last: key.clone(), ..Throwers::default() },
                        key,
                        cells: Vec::new(),
                        are_balls,
                        frame: 0,
                        ball: 0,
                        game: Some(Game::new()),
                        turns: 0,
                    },
                );
                turns.begun
            }
        };
        let is_new_turn = turns.last.replace(order) != Some(order);
        if let Some(open) = turns.open.get_mut(&order) {
            open.turns += usize::from(is_new_turn);
            if start < usize::MAX {
                open.add(turn, start);
            }
            // A numbered game stays open, for the rows of its fill balls or its total.
            if !turn.is_numbered && open.game.is_some_and(|game| game.is_over()) {
                turns.close(order);
            }
        }
        self.make_room();
        self.deliver_turns();
        true
    }

    fn make_room(&mut self) {
        let turns = &mut self.turns;
        if turns.open.len() > MOST_BOWLERS {
            let done: Vec<u64> = turns
                .open
                .iter()
                .filter(|(_, open)| open.frame >= 10)
                .map(|(&order, _)| order)
                .take(MOST_BOWLERS / 2)
                .collect();
            if done.len() < MOST_BOWLERS / 10 {
                let error = Error::from(ErrorKind::TooManyBowlers)
                    .because("the limit is 10,000 games going on at once");
                self.fault = Some(error.with_help("sort the rows by bowler, or split the file"));
                // None of their games can be trusted to be whole.
                turns.open.clear();
                turns.by_key.clear();
            }
            done.into_iter().for_each(|order| turns.close(order));
        }
    }

    /// The total of the game in a column, or of the last game.
    pub(crate) fn total_of_turns(&mut self, row: Row<'_>, lane: Option<usize>, total: Total) -> bool {
        let order = lane.map_or(self.turns.last, |lane| self.turns.by_key.get(&lane.to_string()).copied());
        let Some(open) = order
            .and_then(|order| self.turns.open.get_mut(&order))
            .filter(|open| open.card.totals.game.is_none())
        else {
            return false;
        };
        let start = open.card.add_row(row);
        open.card.totals.game = Some(total.moved(start));
        self.record(row, Role::Totals, "the total of the game above", Vec::new())
    }

    /// Ends every game if each has reached its last frame, and says whether they had.
    pub(super) fn end_finished_turns(&mut self) -> bool {
        let are_finished = self.turns.open.values().all(|open| open.frame >= 10);
        are_finished.then(|| self.end_turns()).is_some()
    }

    /// Ends every game, finished or not.
    pub(super) fn end_turns(&mut self) {
        while let Some(&order) = self.turns.open.keys().next() {
            self.turns.close(order);
        }
        self.turns.last = None;
        self.deliver_turns();
    }

    fn deliver_turns(&mut self) {
        while let Some(card) = self.turns.pop() {
            self.deliver(card);
        }
    }
}
