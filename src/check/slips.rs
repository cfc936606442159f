//! Explains a card's wrong totals by as few slips of addition as will do.

use crate::totals::Totals;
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

pub(super) fn find(game: &Game, totals: &Totals) -> Vec<Slip> {
    let frames = (1..).zip(game.running_totals());
    let frames = frames.filter_map(|(frame, right)| {
        Some(Pair { frame: Some(frame), written: totals.at(frame)?.value, right })
    });
    let whole = totals.game.zip(game.final_score()).map(|(total, right)| Pair {
        frame: None,
        written: total.value,
        right,
    });
    let pairs: Vec<Pair> = frames.chain(whole).collect();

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
