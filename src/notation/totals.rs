//! The totals that somebody wrote on a card, and whether they fit a game.

use std::ops::Range;

use crate::Game;

/// A number on a card, and the bytes of the card's text that hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Total {
    pub(crate) value: u16,
    start: u32,
    end: u32,
}

impl Total {
    pub(crate) fn new(value: u16, span: Range<usize>) -> Self {
        Self { value, start: span.start as u32, end: span.end as u32 }
    }

    pub(crate) fn moved(self, by: usize) -> Self {
        Self::new(self.value, by + self.span().start..by + self.span().end)
    }

    pub(crate) fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    pub(crate) running: Option<[Option<Total>; 10]>,
    pub(crate) game: Option<Total>,
}

impl Totals {
    pub(crate) const NONE: Self = Self { running: None, game: None };

    /// The running total written for `frame`, from 1.
    pub(crate) fn at(&self, frame: u8) -> Option<Total> {
        self.running.as_ref()?[usize::from(frame) - 1]
    }

    /// These totals, with `game` for the whole game if they have none.
    pub(crate) fn or(&self, game: Option<Total>) -> Self {
        Self { game: self.game.or(game), ..*self }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.game.is_none() && (self.running.is_none() || self.count() == 0)
    }

    pub(crate) fn count(&self) -> usize {
        self.running.iter().flatten().flatten().count() + usize::from(self.game.is_some())
    }

    /// The first settled frame whose written total is wrong, with that total and the right one.
    pub(crate) fn first_wrong_frame(&self, game: &Game) -> Option<(u8, Total, u16)> {
        (1..).zip(self.running.as_ref()?).zip(game.running_totals()).find_map(|((frame, written), right)| {
            written.filter(|written| written.value != right).map(|written| (frame, written, right))
        })
    }

    /// The game's total, if it is wrong. A game in progress may be totted up with or without its pending frames.
    pub(crate) fn wrong_game_total(&self, game: &Game) -> Option<Total> {
        self.game.filter(|written| {
            written.value != game.min_score()
                && (game.is_over() || written.value != game.frame_scores().sum::<u16>())
        })
    }

    pub(crate) fn all_fit(&self, game: &Game) -> bool {
        (self.game.is_none() || self.wrong_game_total(game).is_none())
            && (self.running.is_none() || self.first_wrong_frame(game).is_none())
    }

    /// Whether every total is right, with none left over for a frame that the game has not settled.
    pub(crate) fn are_all_confirmed_by(&self, game: &Game) -> bool {
        let is_unsettled = |running: &[Option<Total>; 10]| {
            running[game.frame_scores().count()..].iter().any(Option::is_some)
        };
        self.all_fit(game) && !self.running.as_ref().is_some_and(is_unsettled)
    }

    /// Whether most of the totals fit, or most of the steps between them, as they do after one carried slip.
    pub(crate) fn mostly_fit(&self, game: &Game) -> bool {
        let game_total = usize::from(self.game.is_some() && self.wrong_game_total(game).is_none());
        let (mut totals, mut steps, mut carried) = (game_total, game_total, 0);
        for (written, right) in self.running.iter().flatten().zip(game.running_totals()) {
            if let Some(written) = written {
                let error = i32::from(written.value) - i32::from(right);
                totals += usize::from(error == 0);
                steps += usize::from(error == carried);
                carried = error;
            }
        }
        2 * totals.max(steps) > self.count()
    }

    /// Whether each frame's own score stands where its running total should.
    pub(crate) fn are_frame_scores(&self, game: &Game) -> bool {
        let compared = self.running.iter().flatten().zip(game.frame_scores());
        let mut fits = compared.filter_map(|(written, score)| written.map(|written| written.value == score));
        fits.try_fold(0, |count, fit| fit.then_some(count + 1)).is_some_and(|count| count > 2)
    }
}
