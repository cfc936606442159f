//! Gathers games that are written a ball to a line, with the bowlers taking turns.

use std::collections::{BTreeMap, HashMap};

use super::boxes;
use super::cells::Cell;
use super::decode::Row;
use crate::notation::choose::{Choice, Tie};
use crate::{Card, Error, ErrorKind};

/// Cards come out in the order of their first balls, so a finished one waits for those before it.
/// Past this many it stops waiting, so that one abandoned game cannot hold the whole input in memory.
const MOST_WAITING: usize = 1000;

/// Past this many bowlers at once, the game that began first is taken to be abandoned.
const MOST_BOWLERS: usize = 2000;

#[derive(Debug)]
struct Open {
    card: Box<Card>,
    turns: usize,
    balls: Vec<boxes::Cell>,
}

#[derive(Debug, Default)]
pub(super) struct Turns {
    /// Both by the line of the first ball.
    open: BTreeMap<u64, Open>,
    finished: BTreeMap<u64, Box<Card>>,
    /// By the name in lower case.
    by_name: HashMap<String, u64>,
    last: Option<u64>,
    /// Whether some bowler has had two balls. Until then the lines may be stray labelled numbers.
    is_sure: bool,
}

impl Turns {
    pub(super) fn is_empty(&self) -> bool {
        self.open.is_empty() && self.finished.is_empty()
    }

    pub(super) fn is_sure(&self) -> bool {
        self.is_sure
    }

    pub(super) fn is_bowling(&self, name: &str) -> bool {
        self.by_name.contains_key(&name.to_lowercase())
    }

    /// Adds the ball in `cell` to the game of `name`, or begins one on `blank`. Returns `blank` if it is not needed.
    pub(super) fn add(
        &mut self,
        name: &str,
        row: Row<'_>,
        cell: Cell,
        blank: Box<Card>,
    ) -> Option<Box<Card>> {
        let mut key = self.by_name.get(&name.to_lowercase()).copied();
        if key != self.last {
            self.pass_turn();
            // A refused game cannot say when it is over, but its bowler has only ten turns.
            if let Some(done) =
                key.filter(|key| self.open[key].turns >= 10 && self.open[key].card.choice.is_refused())
            {
                self.close(done);
                key = None;
            }
        }
        let mut blank = Some(blank);
        if let Some(mut card) = blank.take_if(|_| key.is_none()) {
            card.choice = Choice::default();
            card.name.push_str(name);
            self.by_name.insert(name.to_lowercase(), row.number);
            self.open.insert(row.number, Open { card, turns: 0, balls: Vec::new() });
        }
        let open = self.open.get_mut(&key.unwrap_or(row.number))?;
        let card = &mut open.card;
        open.turns += usize::from(key.is_none() || key != self.last);
        self.last = Some(card.number);
        self.is_sure |= key.is_some();
        if !card.choice.is_refused() {
            let start = if key.is_some() { card.add_row(row.text, row.number) } else { 0 };
            open.balls.push(boxes::Cell { span: start + cell.start..start + cell.end, frame: 0 });
            card.read_boxes(&open.balls, true);
            // Where the turn passes after each frame, a 0 after a strike is no padding.
            card.choice.rival.take_if(|(tie, _)| open.turns == 10 && *tie == Tie::Padding);
        }
        // Under current-frame scoring the fill balls of a traditional tenth may still follow.
        if !card.choice.is_refused() && card.choice.best.replay.game.is_over() {
            let key = card.number;
            self.close(key);
        } else if let Some((&oldest, _)) =
            self.open.first_key_value().filter(|_| self.open.len() > MOST_BOWLERS)
        {
            self.close(oldest);
        }
        blank
    }

    /// Warns if the last bowler left in the middle of a frame, since a lost line would shift every later ball.
    fn pass_turn(&mut self) {
        let Some(Open { card, .. }) = self.last.and_then(|last| self.open.get_mut(&last)) else { return };
        let (lane, marks) = (card.choice.best.replay.game.lane(), &card.tokens());
        if lane.ball > 1 && !lane.starts_fill() && !card.choice.is_refused() && card.doubts.is_empty() {
            let warning = Error::from(ErrorKind::BrokenTurn).in_frame(lane.frame, None);
            let warning = warning
                .because("the next line is another bowler's")
                .with_help("check that no ball is missing");
            card.doubts.push(card.locate(warning, marks[marks.len() - 1].span()));
        }
    }

    fn close(&mut self, key: u64) {
        if let Some(Open { card, .. }) = self.open.remove(&key) {
            self.by_name.remove(&card.name.to_lowercase());
            self.finished.insert(key, card);
        }
    }

    /// Ends every game, finished or not.
    pub(super) fn close_all(&mut self) {
        let is_sure = std::mem::take(&mut self.is_sure);
        while let Some((&key, open)) = self.open.first_key_value() {
            let is_stray = !is_sure
                && open.card.tokens().iter().all(|token| card_has_digit(&open.card.text[token.span()]));
            self.close(key);
            if is_stray {
                self.finished.remove(&key);
            }
        }
        self.last = None;
    }

    /// The next card that need wait no longer.
    pub(super) fn pop(&mut self) -> Option<Box<Card>> {
        let first = *self.finished.first_key_value()?.0;
        let waits = self.open.first_key_value().is_some_and(|(&open, _)| open < first);
        (!waits || self.finished.len() > MOST_WAITING).then(|| self.finished.remove(&first))?
    }
}

fn card_has_digit(mark: &str) -> bool {
    mark.contains(char::is_numeric)
}
