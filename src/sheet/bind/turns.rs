//! Gathers games that run down the page, a ball or a frame at a time, with their bowlers taking turns.

use std::collections::{BTreeMap, HashMap};

use super::throwers::Throwers;
use crate::card::draft::Draft;
use crate::card::games_above::LOWEST_LIKELY_SCORE;
use crate::card::name::NameKey;
use crate::notation::boxes::Placed;
use crate::notation::characters::fold;
use crate::notation::styles::whole_ball;
use crate::notation::syntax::Mark;
use crate::notation::totals::Total;
use crate::sheet::row_item::{RowContext, Turn, TurnContents};
use crate::sheet::source::Row;
use crate::sheet::source::cells::Cell;
use crate::sheet::text::cells::figure;
use crate::sheet::text::leaves::LeaveCell;
use crate::{Error, ErrorKind, Game, Scoring};

/// Cards are output in the order of their first balls, so a finished game waits for earlier ones. Once this many
/// are waiting they are output anyway, so that one abandoned game cannot keep the whole input in memory.
const MOST_WAITING: usize = 1000;

/// The most games that can be going on at once.
const MOST_BOWLERS: usize = 10_000;

/// Twelve frames of three balls, and one more to be refused.
const MOST_CELLS: usize = 37;

/// Frames 11 and 12 may hold fill balls. All later ones are refused alike.
const PAST_LAST_FRAME: u32 = 13;
/// Frame and ball numbers are capped here, far above any real one, so that adding to them cannot overflow.
const HIGHEST_COUNT: u32 = 99;

/// Whose game a turn is part of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Owner {
    Bowler(NameKey),
    /// A place across the row.
    Place(usize),
}

/// A game that may still get more turns.
#[derive(Debug)]
struct OpenGame {
    draft: Box<Draft>,
    key: Owner,
    cells: Vec<Placed>,
    are_balls: bool,
    /// The last frame and ball, by the sheet's numbers or else by the rules.
    frame: u32,
    ball: u32,
    /// The balls so far, where only the rules say when a game ends. `None` once one has been refused.
    game: Option<Game>,
    turns: usize,
    throwers: Throwers,
    leaves: Vec<LeaveCell>,
    /// Whether each bowler's frames have a row to themselves.
    is_staggered: bool,
}

#[derive(Debug, Default)]
pub(super) struct Turns {
    /// Open and closed games are both keyed by the order of their first balls.
    open: BTreeMap<u64, OpenGame>,
    closed: BTreeMap<u64, Box<Draft>>,
    by_key: HashMap<Owner, u64>,
    begun: u64,
    /// The last game before the latest row of totals.
    totalled: u64,
    last: Option<u64>,
    /// The last game of each team, where teams take turns.
    by_team: HashMap<String, u64>,
    /// An error that ends the input.
    pub(super) fault: Option<Error>,
}

impl OpenGame {
    /// Whether a numbered turn begins the bowler's next game.
    fn is_ended_by(&self, draft: &Draft, turn: &Turn) -> bool {
        let differs = |new: &str, old: &str| {
            !new.is_empty() && !old.is_empty() && new.chars().map(fold).ne(old.chars().map(fold))
        };
        let (new, old) = (&draft.facts, &self.draft.facts);
        let starts_again = turn.frame == Some(1) && turn.ball.is_none_or(|ball| ball == 1) && self.frame > 1;
        let is_new_layer = match turn.contents {
            TurnContents::BallOfEachFrame => turn.ball == Some(1),
            TurnContents::OneBowlersFrames { .. } => return turn.cells[0].frame == 1,
            _ => false,
        };
        let begins_frame = turn.ball == Some(1) || !turn.is_by_ball();
        let is_eleventh = turn.frame.is_none() && self.frame >= 10 && begins_frame;
        let is_other_game = differs(&new.date, &old.date) || differs(&new.game, &old.game);
        let is_first_ball = starts_again || is_new_layer;
        is_other_game || is_first_ball || is_eleventh
    }

    /// The frame and ball of a turn that comes next in this game.
    fn place_of(&self, turn: &Turn) -> (u32, u32) {
        let frame = match (turn.frame, turn.contents, self.game.and_then(|game| game.next_ball())) {
            (Some(frame), ..) => frame,
            (None, TurnContents::Ball, Some((frame, _))) if !turn.is_numbered => frame.into(),
            (None, TurnContents::Ball | TurnContents::BallOfEachFrame, _) => {
                (self.frame + u32::from(turn.ball == Some(1))).max(1)
            }
            (None, ..) => self.frame + 1,
        };
        (frame, turn.ball.unwrap_or(if frame == self.frame { self.ball + 1 } else { 1 }))
    }

    fn expects(&self, turn: &Turn) -> bool {
        let (frame, ball) = self.place_of(turn);
        let is_next_frame = frame == self.frame + 1 && ball == 1;
        let is_next_ball = turn.is_by_ball() && frame == self.frame && ball == self.ball + 1;
        is_next_frame || is_next_ball
    }

    /// Adds a turn whose row begins at byte `start` of the card's text.
    fn add(&mut self, turn: &Turn, thrower: &str, start: usize) {
        let ((frame, ball), moved) =
            (self.place_of(turn), |cell: &Cell| start + cell.start..start + cell.end);
        let has_numbers = turn.is_numbered || turn.ball.is_some();
        if has_numbers && !self.expects(turn) && self.draft.fault.is_none() {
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
                .with_help("add the missing row, or delete the repeated one");
            self.draft.fault = Some(self.draft.locate(error, start..self.draft.text.len()));
        }
        self.frame = frame.min(HIGHEST_COUNT);
        self.ball = ball.min(HIGHEST_COUNT);
        let frame_of = |cell: &Placed| {
            if cell.frame > 0 { cell.frame } else { frame.clamp(1, PAST_LAST_FRAME) as u8 }
        };
        self.cells.extend(turn.cells.iter().map(|cell| Placed::new(moved(&cell.span()), frame_of(cell))));
        let frames =
            turn.cells.iter().map(frame_of).filter(|_| turn.contents != TurnContents::BallOfEachFrame);
        frames.for_each(|frame| self.throwers.add(frame.into(), thrower, start..self.draft.text.len()));
        let ball = (turn.contents == TurnContents::Ball)
            .then_some((self.ball + self.frame.saturating_sub(10)) as u8);
        let standing = |leave: &LeaveCell| LeaveCell {
            frame: frame.min(10) as u8,
            ball: ball.or(leave.ball),
            ..leave.moved(start)
        };
        self.leaves.extend(turn.leaves.iter().map(standing));
        let total = |cell: &Option<Cell>| figure(&self.draft.text, moved(cell.as_ref()?));
        let (running, total) = (total(&turn.running), total(&turn.total));
        if running.is_some() && (1..=10).contains(&frame) {
            self.draft.totals.running.get_or_insert_default()[frame as usize - 1] = running;
        }
        self.draft.totals.game = total.filter(|_| frame <= 10).or(self.draft.totals.game);
        if let (TurnContents::Ball, Some(game), [cell]) = (turn.contents, &mut self.game, &*turn.cells) {
            // An impossible split only gets a warning, so it must not stop the count of balls.
            let mark = whole_ball(&self.draft.text[moved(&cell.span())])
                .map(|mark| if let Mark::Split(pins) = mark { Mark::Pins(pins) } else { mark });
            if mark.is_none_or(|mark| game.roll_mark(mark).is_err()) {
                self.game = None;
            }
        }
    }

    /// What its marks make so far.
    fn score(&self) -> i32 {
        let mut cells = self.cells.clone();
        cells.sort_by_key(|cell| cell.frame);
        let mut draft = self.draft.clone();
        draft.read_boxes(&cells, self.are_balls);
        draft.game().min_score().into()
    }

    /// The error for a staggered game in which a frame has no bowler, or two.
    fn misplaced_frame(&self) -> Option<Error> {
        let most = |frame: u8| if self.are_balls { 2 + usize::from(frame == 10) } else { 1 };
        let mut frames =
            self.cells.chunk_by(|a, b| a.frame == b.frame).zip(1..).filter(|_| self.is_staggered);
        let (cells, frame) =
            frames.find(|&(cells, frame)| cells[0].frame != frame || cells.len() > most(frame))?;
        let why = if cells[0].frame == frame { "is in two rows" } else { "is missing from every row" };
        let error = Error::from(ErrorKind::MissingFrame).because(format!("frame {frame} {why}"));
        Some(self.draft.locate(
            error.with_help("give each frame to one bowler, and put the lead-off's row first"),
            cells[cells.len() - 1].span(),
        ))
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
    fn game_of(&mut self, key: &Owner, draft: &Draft, turn: &Turn) -> Option<u64> {
        let current = self.by_key.get(key).copied();
        // In a Baker game the bowlers share the frames, and the card belongs to the team.
        let last = self
            .by_team
            .get(&draft.facts.team)
            .copied()
            .or(self.last.filter(|_| draft.facts.team.is_empty()));
        let is_free = current.is_none_or(|current| Some(current) != last && self.open[&current].frame >= 10);
        let is_later_frame = turn.frame.is_some_and(|frame| (2..PAST_LAST_FRAME).contains(&frame));
        let shared = last.filter(|_| is_free && !turn.is_by_place && is_later_frame);
        if let Some(open) = shared
            .and_then(|last| self.open.get_mut(&last))
            .filter(|open| open.expects(turn) && !open.is_ended_by(draft, turn))
            && (current.is_none() || turn.frame <= Some(10) || open.draft.name == open.draft.facts.team)
        {
            open.draft.name = open.draft.facts.team.clone();
            return shared;
        }
        if current != self.last
            && turn.is_unnumbered_ball()
            && let Some(last) = self.last.and_then(|last| self.open.get_mut(&last))
        {
            last.pass_turn();
        }
        let open = &self.open[&current?];
        // A refused game cannot say when it is over, but its bowler has only ten turns.
        let has_had_all_turns = open.game.is_none() && open.turns >= 10;
        let is_spent = !turn.is_numbered && has_had_all_turns && current != self.last;
        if is_spent || open.is_ended_by(draft, turn) {
            self.close(current?);
            return None;
        }
        current
    }

    fn close(&mut self, order: u64) {
        let Some(mut open) = self.open.remove(&order) else { return };
        self.by_key.remove(&open.key);
        if self.by_team.get(&open.draft.facts.team) == Some(&order) {
            self.by_team.remove(&open.draft.facts.team);
        }
        open.cells.sort_by_key(|cell| cell.frame);
        let fault = open.draft.fault.take().or_else(|| open.misplaced_frame());
        let OpenGame { mut draft, cells, are_balls, throwers, leaves, .. } = open;
        if let Some(fault) = fault {
            draft.refuse(fault);
        } else {
            draft.read_boxes(&cells, are_balls);
            draft.explain_cell_damage(&cells, !are_balls);
            draft.add_leaves(&leaves);
        }
        throwers.settle(&mut draft);
        // A bowler's column may be empty.
        if !draft.frames().is_empty() || draft.fault.is_some() {
            self.closed.insert(order, draft);
        }
    }

    /// The next card that is ready to be output.
    pub(super) fn pop(&mut self) -> Option<Box<Draft>> {
        let first = *self.closed.first_key_value()?.0;
        let waits = self.open.first_key_value().is_some_and(|(&open, _)| open < first);
        (!waits || self.closed.len() > MOST_WAITING).then(|| self.closed.remove(&first))?
    }

    /// Ends the one game that is going on, if it is staggered, so that running totals can stand under its frames.
    pub(super) fn take_staggered(&mut self) -> Option<Box<Draft>> {
        let (&order, _) =
            self.open.first_key_value().filter(|(_, open)| open.is_staggered && self.open.len() == 1)?;
        self.close(order);
        self.closed.remove(&order)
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
    pub(super) fn add(&mut self, draft: Box<Draft>, turn: &Turn, context: &mut RowContext) {
        let key = if turn.is_by_place {
            Owner::Place(draft.place)
        } else {
            Owner::Bowler(NameKey::of(&draft.name))
        };
        let thrower = turn.thrower.clone().unwrap_or_else(|| draft.name.clone());
        let (order, start) = match self
            .game_of(&key, &draft, turn)
            .and_then(|order| Some((order, self.open.get_mut(&order)?)))
        {
            Some((order, open)) => {
                // The game is refused already, so what is left of it need not be kept.
                let is_refused =
                    (turn.is_unnumbered_ball() && open.game.is_none()) || open.cells.len() >= MOST_CELLS;
                let start = (!is_refused).then(|| open.draft.add_row(draft.first_row(), draft.number));
                open.draft.facts.kind = open.draft.facts.kind.max(draft.facts.kind);
                context.recycle(draft);
                (order, start)
            }
            None => (self.begin(draft, key, turn), Some(0)),
        };
        let is_new_turn = self.last.replace(order) != Some(order);
        if let Some(open) = self.open.get_mut(&order) {
            open.turns += usize::from(is_new_turn);
            if let Some(start) = start {
                open.add(turn, &thrower, start);
            }
            if !open.draft.facts.team.is_empty() {
                self.by_team.insert(open.draft.facts.team.clone(), order);
            }
            // A numbered game stays open, for the rows of its fill balls or its total.
            if !turn.is_numbered && open.game.is_some_and(|game| game.is_over()) {
                self.close(order);
            }
        }
        self.make_room();
    }

    fn begin(&mut self, draft: Box<Draft>, key: Owner, turn: &Turn) -> u64 {
        self.begun += 1;
        self.by_key.insert(key.clone(), self.begun);
        let mut throwers = Throwers::default();
        throwers.are_apart = turn.thrower.is_some();
        let open = OpenGame {
            game: Some(Game::with_rules(Scoring::Traditional, draft.options.no_tap)),
            draft,
            throwers,
            key,
            cells: Vec::new(),
            leaves: Vec::new(),
            are_balls: matches!(
                turn.contents,
                TurnContents::Ball | TurnContents::Balls | TurnContents::OneBowlersFrames { are_balls: true }
            ),
            is_staggered: matches!(turn.contents, TurnContents::OneBowlersFrames { .. }),
            frame: 0,
            ball: 0,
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
                    .because("the limit is 10,000 unfinished games at a time");
                self.fault = Some(error.with_help("sort the rows by bowler, or split the file"));
                // None of their games can be trusted to be whole.
                self.open.clear();
                self.by_key.clear();
                self.by_team.clear();
            }
            done.into_iter().for_each(|order| self.close(order));
        }
    }

    /// Gives the game at a place across the row, or the last game, its total. Returns false if it has one.
    pub(super) fn add_total(&mut self, row: Row<'_>, place: Option<usize>, total: Total) -> bool {
        let order = place.map_or(self.last, |place| self.by_key.get(&Owner::Place(place)).copied());
        let Some(open) =
            order.and_then(|order| self.open.get_mut(&order)).filter(|open| open.draft.totals.game.is_none())
        else {
            return false;
        };
        // Under several games, a total that is far too high for the last one is the sum of them all.
        let has_several = self.begun > self.totalled + 1;
        self.totalled = self.begun;
        if place.is_none() && has_several && i32::from(total.value) >= open.score() + LOWEST_LIKELY_SCORE {
            return false;
        }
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
        self.totalled = self.begun;
    }
}
