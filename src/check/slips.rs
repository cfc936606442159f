//! Explains a card's wrong totals by as few slips of addition as will do.

use std::ops::Range;

use crate::notation::totals::Totals;
use crate::{FindingKind, Game};

#[derive(Clone, Copy, Debug)]
pub(super) struct Slip {
    pub(super) kind: FindingKind,
    /// `None` for the total of the whole game.
    pub(super) frame: Option<u8>,
    pub(super) written: u16,
    /// The right total, given any slip already carried.
    pub(super) expected: i32,
}

impl Slip {
    pub(super) fn error(&self) -> i32 {
        i32::from(self.written) - self.expected
    }
}

/// A written total beside the one that the marks give.
#[derive(Clone, Copy)]
struct Pair {
    frame: Option<u8>,
    written: u16,
    right: u16,
}

impl Pair {
    fn error(&self) -> i32 {
        i32::from(self.written) - i32::from(self.right)
    }

    /// A game's total that is right is not blamed for failing to repeat a slip.
    fn follows(&self, carried: i32) -> bool {
        self.error() == carried || (self.frame.is_none() && self.error() == 0)
    }
}

fn pairs(game: &Game, totals: &Totals) -> Vec<Pair> {
    let frames = (1..).zip(game.running_totals());
    let frames = frames.filter_map(|(frame, right)| {
        Some(Pair { frame: Some(frame), written: totals.at(frame)?.value, right })
    });
    let whole = totals.game.zip(game.final_score()).map(|(total, right)| Pair {
        frame: None,
        written: total.value,
        right,
    });
    frames.chain(whole).collect()
}

/// The indexes of the frames of which one alone could put every total right. A frame has a part in no score but its own
/// and those of the two before it, so the totals can go astray only there.
pub(super) fn reach(game: &Game, totals: &Totals) -> Range<usize> {
    let (mut reach, mut before) = (0..10, (0, 0));
    for pair in pairs(game, totals) {
        let frame = usize::from(pair.frame.unwrap_or(10));
        if pair.error() != before.1 {
            reach = before.0..reach.end.min(frame + 2);
        }
        before = (frame, pair.error());
    }
    reach
}

/// The frame whose running total was left out, if the later ones would be right a frame further on.
pub(super) fn left_out(game: &Game, totals: &Totals) -> Option<(u8, u16)> {
    let (frame, _, right) = totals.first_wrong_frame(game)?;
    let mut running = totals.running.filter(|running| running[9].is_none())?;
    running[usize::from(frame) - 1..].rotate_right(1);
    Totals { running: Some(running), ..*totals }.are_all_confirmed_by(game).then_some((frame, right))
}

pub(super) fn find(game: &Game, totals: &Totals) -> Vec<Slip> {
    let pairs = pairs(game, totals);
    let (mut slips, mut carried) = (Vec::new(), 0);
    for (index, pair) in pairs.iter().enumerate() {
        if pair.follows(carried) {
            continue;
        }
        let (later, expected) = (&pairs[index + 1..], i32::from(pair.right) + carried);
        let is_built_on =
            later.first().is_some_and(|next| next.frame.is_some() || next.error() == pair.error());
        let kind = if pair.frame.is_none() {
            FindingKind::WrongGameTotal
        } else if is_built_on && fewest(later, pair.error()) <= fewest(later, carried) {
            carried = pair.error();
            FindingKind::CarriedSlip
        } else {
            FindingKind::WrongTotal
        };
        slips.push(Slip { kind, frame: pair.frame, written: pair.written, expected });
    }
    slips
}

/// The fewest slips that explain `pairs`, when the totals before them are out by `carried`.
fn fewest(pairs: &[Pair], carried: i32) -> usize {
    match pairs {
        [] => 0,
        [pair, later @ ..] if pair.follows(carried) => fewest(later, carried),
        [pair, later @ ..] => 1 + fewest(later, carried).min(fewest(later, pair.error())),
    }
}
