//! The figures of single frames and leaves, each credited to whoever threw the ball.

use std::collections::BTreeMap;

use super::games::Games;
use crate::notation::facts::{Status, given};
use crate::{Frame, FrameFigures, GameKind, LeaveFigures, Left, Rate};

impl Games {
    /// Each frame of the games that count and are not no-tap: its bowler, and the leaves of its balls.
    fn each_frame(&self) -> impl Iterator<Item = (usize, Frame, impl Iterator<Item = &Left>)> {
        let counted = self
            .entries
            .iter()
            .filter(|entry| entry.status == Status::Bowled && entry.kind != GameKind::NoTap);
        counted.flat_map(move |entry| {
            let racks = entry.racks.as_deref();
            (1..).zip(entry.marks.iter().flat_map(|game| game.frames())).filter_map(
                move |(number, frame): (u8, _)| {
                    let bowler = match entry.kind {
                        GameKind::Baker => *racks?.bowlers.get(usize::from(number) - 1)?,
                        _ => self.occasions[entry.occasion].bowler,
                    };
                    let leaves = racks.into_iter().flat_map(|racks| &racks.leaves);
                    Some((bowler, frame, leaves.filter(move |left| left.frame == number)))
                },
            )
        })
    }

    /// Each bowler's own frames, over all games that count but no-tap ones.
    pub fn frames(&self) -> Vec<FrameFigures<'_>> {
        let mut all: Vec<_> = self
            .names
            .all
            .iter()
            .map(|name| FrameFigures { name: given(name), ..FrameFigures::default() })
            .collect();
        for (bowler, frame, _) in self.each_frame() {
            let own = &mut all[bowler];
            own.frames += 1;
            for ball in frame.balls() {
                (if ball.is_at_full_rack() { &mut own.strikes } else { &mut own.spares })
                    .count(ball.cleared());
            }
        }
        all.retain(|own| own.frames > 0);
        all
    }

    /// Each bowler's leaves in the same frames, the commonest first.
    pub fn leaves(&self) -> Vec<LeaveFigures<'_>> {
        let mut rates = BTreeMap::<_, Rate>::new();
        for (bowler, frame, leaves) in self.each_frame() {
            for (left, second) in leaves.filter_map(|left| Some((left, frame.balls().nth(left.ball.into())?)))
            {
                rates.entry((bowler, left.leave)).or_default().count(second.is_spare());
            }
        }
        let mut all: Vec<_> = rates.into_iter().collect();
        all.sort_by_key(|&((bowler, _), rate)| (bowler, std::cmp::Reverse(rate.chances)));
        all.into_iter()
            .map(|((bowler, leave), spares)| LeaveFigures {
                name: given(&self.names.all[bowler]),
                leave,
                spares,
            })
            .collect()
    }
}
