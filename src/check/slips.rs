//! Explains a card's wrong totals by as few mistakes in adding as possible.

use std::ops::Range;

use crate::notation::totals::Totals;
use crate::{FindingKind, Game};

/// One mistake in adding.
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
struct ComparedTotal {
    frame: Option<u8>,
    written: u16,
    right: u16,
}

impl ComparedTotal {
    fn error(&self) -> i32 {
        i32::from(self.written) - i32::from(self.right)
    }

    /// Whether it is out by exactly the mistake that was `carried` forward. A final total that is right also passes.
    fn follows(&self, carried: i32) -> bool {
        self.error() == carried || (self.frame.is_none() && self.error() == 0)
    }
}

fn compared_totals(game: &Game, totals: &Totals) -> Vec<ComparedTotal> {
    let frames = (1..).zip(game.running_totals());
    let frames = frames.filter_map(|(frame, right)| {
        Some(ComparedTotal { frame: Some(frame), written: totals.at(frame)?.value, right })
    });
    let whole = totals.game.zip(game.final_score()).map(|(total, right)| ComparedTotal {
        frame: None,
        written: total.value,
        right,
    });
    frames.chain(whole).collect()
}

/// The indexes of the frames where a single change could fix every total. A frame affects only its own score and
/// those of the two frames before it, so it must be near where the totals go wrong.
pub(super) fn suspect_frames(game: &Game, totals: &Totals) -> Range<usize> {
    let (mut suspect_frames, mut before) = (0..10, (0, 0));
    for compared in compared_totals(game, totals) {
        let frame = usize::from(compared.frame.unwrap_or(10));
        if compared.error() != before.1 {
            suspect_frames = before.0..suspect_frames.end.min(frame + 2);
        }
        before = (frame, compared.error());
    }
    suspect_frames
}

/// The frame whose running total was left out, if the later ones would be right a frame further on.
pub(super) fn left_out(game: &Game, totals: &Totals) -> Option<(u8, u16)> {
    let (frame, _, right) = totals.first_wrong_frame(game)?;
    let mut running = totals.running.filter(|running| running[9].is_none())?;
    running[usize::from(frame) - 1..].rotate_right(1);
    Totals { running: Some(running), ..*totals }.are_all_confirmed_by(game).then_some((frame, right))
}

pub(super) fn find(game: &Game, totals: &Totals) -> Vec<Slip> {
    let all = compared_totals(game, totals);
    let (mut slips, mut carried) = (Vec::new(), 0);
    for (index, compared) in all.iter().enumerate() {
        if compared.follows(carried) {
            continue;
        }
        let (later, expected) = (&all[index + 1..], i32::from(compared.right) + carried);
        let is_built_on =
            later.first().is_some_and(|next| next.frame.is_some() || next.error() == compared.error());
        let kind = if compared.frame.is_none() {
            FindingKind::WrongGameTotal
        } else if is_built_on && fewest(later, compared.error()) <= fewest(later, carried) {
            carried = compared.error();
            FindingKind::CarriedSlip
        } else {
            FindingKind::WrongTotal
        };
        slips.push(Slip { kind, frame: compared.frame, written: compared.written, expected });
    }
    slips
}

/// The fewest slips that explain `compared_totals`, when the totals before them are out by `carried`.
fn fewest(compared_totals: &[ComparedTotal], carried: i32) -> usize {
    match compared_totals {
        [] => 0,
        [compared, later @ ..] if compared.follows(carried) => fewest(later, carried),
        [compared, later @ ..] => 1 + fewest(later, carried).min(fewest(later, compared.error())),
    }
}
