//! Gathers games that run down the page, a ball or a frame at a time, with their bowlers taking turns.

use std::collections::{BTreeMap, HashMap};

use unicode_normalization::UnicodeNormalization;

use crate::card::draft::Draft;
use crate::notation::boxes::Placed;
use crate::notation::known::whole_ball;
use crate::notation::lexer::fold;
use crate::notation::syntax::Mark;
use crate::sheet::found::{Desk, Holding, Turn};
use crate::sheet::source::Row;
use crate::sheet::table::cells::Cell;
use crate::sheet::table::columns::figure;
use crate::totals::Total;
use crate::{Error, ErrorKind, Game};

/// Cards come out in the order of their first balls, so a finished one waits for those before it.
/// Past this many it stops waiting, so that one abandoned game cannot hold the whole input in memory.
const MOST_WAITING: usize = 1000;

/// The most games that can be going on at once.
const MOST_BOWLERS: usize = 10_000;

/// Twelve frames of three balls, and one more to be refused.
const MOST_CELLS: usize = 37;

#[derive(Debug)]
struct Open {
    draft: Box<Draft>,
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
    closed: BTreeMap<u64, Box<Draft>>,
    by_key: HashMap<String, u64>,
    begun: u64,
    last: Option<u64>,
    /// A fault that ends the input.
    pub(super) fault: Option<Error>,
}

impl Open {
    /// Whether a numbered turn begins the bowler's next game.
    fn is_ended_by(&self, draft: &Draft, turn: &Turn) -> bool {
        let differs = |new: &str, old: &str| {
            !new.is_empty() && !old.is_empty() && new.chars().map(fold).ne(old.chars().map(fold))
        };
        let (new, old) = (&draft.facts, &self.draft.facts);
        let starts_again = turn.frame == Some(1) && turn.ball.is_none_or(|ball| ball == 1) && self.frame > 1;
        let is_new_layer = turn.holding == Holding::BallOfEachFrame && turn.ball == Some(1);
        let is_eleventh = turn.frame.is_none()
            && self.frame >= 10
            && (turn.ball == Some(1)
                || turn.holding != Holding::Ball && turn.holding != Holding::BallOfEachFrame);
        differs(&new.date, &old.date)
            || differs(&new.game, &old.game)
            || starts_again
            || is_new_layer
            || is_eleventh
    }

    /// The frame and ball of a turn that comes next in this game.
    fn place_of(&self, turn: &Turn) -> (u32, u32) {
        let frame = match (turn.frame, turn.holding, self.game.and_then(|game| game.next_ball())) {
            (Some(frame), ..) => frame,
            (None, Holding::Ball, Some((frame, _))) if !turn.is_numbered => frame.into(),
            (None, Holding::Ball | Holding::BallOfEachFrame, _) => {
                (self.frame + u32::from(turn.ball == Some(1))).max(1)
            }
            (None, ..) => self.frame + 1,
        };
        (frame, turn.ball.unwrap_or(if frame == self.frame { self.ball + 1 } else { 1 }))
    }

    fn expects(&self, turn: &Turn) -> bool {
        let (frame, ball) = self.place_of(turn);
        let is_by_ball = matches!(turn.holding, Holding::Ball | Holding::BallOfEachFrame);
        (frame == self.frame + 1 && ball == 1) || (is_by_ball && frame == self.frame && ball == self.ball + 1)
    }

    /// Adds a turn whose row begins at byte `start` of the card's text.
    fn add(&mut self, turn: &Turn, start: usize) {
        let ((frame, ball), moved) =
            (self.place_of(turn), |cell: &Cell| start + cell.start..start + cell.end);
        if (turn.is_numbered || turn.ball.is_some()) && !self.expects(turn) && self.draft.fault.is_none() {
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
            self.draft.fault = Some(self.draft.locate(error, start..self.draft.text.len()));
        }
        (self.frame, self.ball) = (frame.min(99), ball.min(99));
        let frame_of = |cell: &Placed| {
            if turn.holding == Holding::BallOfEachFrame { cell.frame } else { frame.clamp(1, 13) as u8 }
        };
        self.cells.extend(turn.cells.iter().map(|cell| Placed::new(moved(&cell.span()), frame_of(cell))));
        let total = |cell: &Option<Cell>| figure(&self.draft.text, moved(cell.as_ref()?));
        let (running, total) = (total(&turn.running), total(&turn.total));
        if running.is_some() && (1..=10).contains(&frame) {
            self.draft.totals.running.get_or_insert_default()[frame as usize - 1] = running;
        }
        self.draft.totals.game = total.filter(|_| frame <= 10).or(self.draft.totals.game);
        if let (Holding::Ball, Some(game), [cell]) = (turn.holding, &mut self.game, &*turn.cells) {
            // A ring that cannot be is only warned of, so it does not stop the count.
            let mark = whole_ball(&self.draft.text[moved(&cell.span())])
                .map(|mark| if let Mark::Split(pins) = mark { Mark::Pins(pins) } else { mark });
            if mark.is_none_or(|mark| game.roll_mark(mark).is_err()) {
                self.game = None;
            }
        }
    }

    fn note_thrower(&mut self, key: String, turn: &Turn, start: usize) {
        if key == self.throwers.last {
            self.throwers.has_repeat |= turn.frame > Some(self.frame) && turn.frame <= Some(10);
        } else {
            self.throwers.last = key;
            self.throwers.change.get_or_insert(start..self.draft.text.len());
        }
    }

    /// Warns if the bowler left in the middle of a frame, since a lost line would shift every later ball.
    fn pass_turn(&mut self) {
        let (Some(lane), Some(last)) = (self.game.map(|game| game.lane()), self.cells.last()) else { return };
        if lane.ball > 1 && !lane.starts_fill() && self.draft.doubts.is_empty() {
            let warning = Error::from(ErrorKind::BrokenTurn)
                .in_frame(lane.frame, None)
                .because("the next line is another bowler's");
            self.draft
                .doubts
                .push(self.draft.locate(warning.with_help("check that no ball is missing"), last.span()));
        }
    }
}

impl Turns {
    /// The game that a turn belongs to, closing any that it ends.
    fn game_of(&mut self, key: &str, draft: &Draft, turn: &Turn) -> Option<u64> {
        let own = self.by_key.get(key).copied();
        // In a Baker game the bowlers share the frames, and the card is no one bowler's.
        let is_free = own.is_none_or(|own| Some(own) != self.last && self.open[&own].frame >= 10);
        let shared = self
            .last
            .filter(|_| is_free && !turn.is_by_place && turn.frame > Some(1) && turn.frame < Some(13));
        if let Some(open) = shared
            .and_then(|last| self.open.get_mut(&last))
            .filter(|open| open.expects(turn) && !open.is_ended_by(draft, turn))
            && (own.is_none() || turn.frame <= Some(10) || open.draft.name == open.draft.facts.team)
        {
            open.draft.name = open.draft.facts.team.clone();
            return shared;
        }
        if own != self.last
            && !turn.is_numbered
            && turn.holding == Holding::Ball
            && let Some(last) = self.last.and_then(|last| self.open.get_mut(&last))
        {
            last.pass_turn();
        }
        let open = &self.open[&own?];
        // A refused game cannot say when it is over, but its bowler has only ten turns.
        let is_spent = !turn.is_numbered && open.game.is_none() && open.turns >= 10 && own != self.last;
        if is_spent || open.is_ended_by(draft, turn) {
            self.close(own?);
            return None;
        }
        own
    }

    fn close(&mut self, order: u64) {
        let Some(Open { mut draft, key, mut cells, are_balls, throwers, .. }) = self.open.remove(&order)
        else {
            return;
        };
        self.by_key.remove(&key);
        if let Some(fault) = draft.fault.take() {
            draft.refuse(fault);
        } else {
            cells.sort_by_key(|cell| cell.frame);
            draft.read_boxes(&cells, are_balls);
            draft.name_cause(&cells, !are_balls);
        }
        if let Some(change) = throwers.change.filter(|_| throwers.has_repeat) {
            let warning = Error::from(ErrorKind::MixedNames)
                .because("the name changes here, so the game is no one bowler's");
            draft.doubts.push(draft.locate(
                warning.with_help("if it is one bowler, spell the name the same in each row"),
                change,
            ));
        }
        // A bowler's column may be empty.
        if !draft.frames().is_empty() || draft.fault.is_some() {
            self.closed.insert(order, draft);
        }
    }

    /// The next card that need wait no longer.
    pub(super) fn pop(&mut self) -> Option<Box<Draft>> {
        let first = *self.closed.first_key_value()?.0;
        let waits = self.open.first_key_value().is_some_and(|(&open, _)| open < first);
        (!waits || self.closed.len() > MOST_WAITING).then(|| self.closed.remove(&first))?
    }

    pub(super) fn has_one_to_total(&self) -> bool {
        self.open.len() == 1
            && self.open.values().all(|open| open.draft.totals.game.is_none() && open.frame >= 10)
    }

    /// Whether every game has reached its last frame.
    pub(super) fn are_all_at_their_ends(&self) -> bool {
        self.open.values().all(|open| open.frame >= 10)
    }

    /// Adds one row's part of a game. `draft` holds the row, and has its name and facts.
    pub(super) fn add(&mut self, draft: Box<Draft>, turn: &Turn, desk: &mut Desk) {
        let name = || draft.name.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect();
        let key = if turn.is_by_place { draft.place.to_string() } else { name() };
        let (order, start) = match self
            .game_of(&key, &draft, turn)
            .and_then(|order| Some((order, self.open.get_mut(&order)?)))
        {
            Some((order, open)) => {
                // The game is refused already, so what is left of it need not be kept.
                let is_spoilt = (!turn.is_numbered && turn.holding == Holding::Ball && open.game.is_none())
                    || open.cells.len() >= MOST_CELLS;
                let start = (!is_spoilt).then(|| open.draft.add_row(draft.first_row(), draft.number));
                if let Some(start) = start {
                    open.note_thrower(key, turn, start);
                }
                desk.recycle(draft);
                (order, start)
            }
            None => (self.begin(draft, key, turn), Some(0)),
        };
        let is_new_turn = self.last.replace(order) != Some(order);
        if let Some(open) = self.open.get_mut(&order) {
            open.turns += usize::from(is_new_turn);
            if let Some(start) = start {
                open.add(turn, start);
            }
            // A numbered game stays open, for the rows of its fill balls or its total.
            if !turn.is_numbered && open.game.is_some_and(|game| game.is_over()) {
                self.close(order);
            }
        }
        self.make_room();
    }

    fn begin(&mut self, draft: Box<Draft>, key: String, turn: &Turn) -> u64 {
        self.begun += 1;
        self.by_key.insert(key.clone(), self.begun);
        let open = Open {
            draft,
            throwers: Throwers { last: key.clone(), ..Throwers::default() },
            key,
            cells: Vec::new(),
            are_balls: matches!(turn.holding, Holding::Ball | Holding::Balls),
            frame: 0,
            ball: 0,
            game: Some(Game::new()),
            turns: 0,
        };
        self.open.insert(self.begun, open);
        self.begun
    }

    fn make_room(&mut self) {
        if self.open.len() > MOST_BOWLERS {
            let done = self.open.iter().filter(|(_, open)| open.frame >= 10).map(|(&order, _)| order);
            let done: Vec<u64> = done.take(MOST_BOWLERS / 2).collect();
            if done.len() < MOST_BOWLERS / 10 {
                let error = Error::from(ErrorKind::TooManyBowlers)
                    .because("the limit is 10,000 games going on at once");
                self.fault = Some(error.with_help("sort the rows by bowler, or split the file"));
                // None of their games can be trusted to be whole.
                self.open.clear();
                self.by_key.clear();
            }
            done.into_iter().for_each(|order| self.close(order));
        }
    }

    /// Gives the game at a place across the row, or the last game, its total. Returns false if it has one.
    pub(super) fn add_total(&mut self, row: Row<'_>, place: Option<usize>, total: Total) -> bool {
        let order = place.map_or(self.last, |place| self.by_key.get(&place.to_string()).copied());
        let Some(open) =
            order.and_then(|order| self.open.get_mut(&order)).filter(|open| open.draft.totals.game.is_none())
        else {
            return false;
        };
        let start = open.draft.add_row(row.text, row.number);
        open.draft.totals.game = Some(total.moved(start));
        true
    }

    /// Ends every game, finished or not.
    pub(super) fn close_all(&mut self) {
        while let Some(&order) = self.open.keys().next() {
            self.close(order);
        }
        self.last = None;
    }
}
