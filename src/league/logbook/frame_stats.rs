//! The figures of single frames and leaves, each credited to whoever threw the ball.

use std::collections::BTreeMap;

use super::games::Games;
use crate::notation::facts::{Status, given};
use crate::{Frame, FrameFigures, GameKind, LeaveFigures, Left, Rate};

impl Games {
    /// Each frame of the games that count, other than no-tap games, with its bowler and its leaves.
    fn each_frame(&self) -> impl Iterator<Item = (usize, Frame, impl Iterator<Item = &Left>)> {
        let counted = self
            .entries
            .iter()
            .filter(|entry| entry.status == Status::Bowled && entry.kind != GameKind::NoTap);
        counted.flat_map(move |entry| {
            let details = entry.details.as_deref();
            (1..).zip(entry.marks.iter().flat_map(|game| game.frames())).filter_map(
                move |(number, frame): (u8, _)| {
                    let bowler = match entry.kind {
                        GameKind::Baker => *details?.bowlers.get(usize::from(number) - 1)?,
                        _ => self.occasions[entry.occasion].bowler,
                    };
                    let leaves = details.into_iter().flat_map(|details| &details.leaves);
                    Some((bowler, frame, leaves.filter(move |left| left.frame == number)))
                },
            )
        })
    }

    /// Each bowler's strikes and spares, including their frames in Baker games. No-tap games are left out.
    pub fn frames(&self) -> Vec<FrameFigures<'_>> {
        let mut all: Vec<_> = self
            .names
            .all
            .iter()
            .map(|name| FrameFigures { name: given(name), ..FrameFigures::default() })
            .collect();
        for (bowler, frame, _) in self.each_frame() {
            let figures = &mut all[bowler];
            figures.frames += 1;
            for ball in frame.balls() {
                let rate = if ball.is_at_full_rack() { &mut figures.strikes } else { &mut figures.spares };
                rate.count(ball.cleared());
            }
        }
        all.retain(|figures| figures.frames > 0);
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
