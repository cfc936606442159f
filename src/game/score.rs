//! Both ways of scoring. Under either, a frame is worth the sum of two or three balls.

use std::ops::Range;

use super::Game;
use crate::{Error, ErrorKind};

/// A way of scoring.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// A strike is 10 plus the next two balls, a spare 10 plus the next one.
    #[default]
    Traditional,
    /// World Bowling: a strike is 30, a spare 10 plus its own first ball, and there are no fill balls.
    CurrentFrame,
}

/// The sum that scores one frame. Its `Display` reads `frame 1: 10 + 5 + 5 = 20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sum<'a> {
    game: &'a Game,
    scoring: Scoring,
    frame: u8,
    start: usize,
    end: usize,
}

impl Sum<'_> {
    /// The frame, from 1.
    pub fn frame(&self) -> u8 {
        self.frame
    }

    /// The frame's own one or two balls, as places in [`Game::balls`], thrown yet or not.
    pub fn own(&self) -> Range<usize> {
        self.start..self.end
    }

    /// The balls that its strike or spare earns, as places in [`Game::balls`], thrown yet or not.
    /// In the tenth they are the fill balls.
    pub fn bonus(&self) -> impl Iterator<Item = usize> + use<> {
        self.terms().into_iter().take(2 + usize::from(self.earns_bonus())).skip(self.own().len())
    }

    /// What the frame is worth, once every ball that it counts has been thrown.
    pub fn score(&self) -> Option<u16> {
        let [_, second, third] = self.terms();
        let last = second.max(third * usize::from(self.earns_bonus()));
        (last < self.game.balls().len()).then(|| self.so_far())
    }

    pub(crate) fn earns_bonus(&self) -> bool {
        self.game.balls[self.start].cleared() | self.game.balls[self.start + 1].cleared()
    }

    /// The three balls that a strike or spare adds up. An open frame takes the first two.
    fn terms(&self) -> [usize; 3] {
        let first = self.start;
        match self.scoring {
            Scoring::Traditional => [first, first + 1, first + 2],
            // 30 is the strike three times over, and a spare counts its first ball again.
            Scoring::CurrentFrame => [first, self.own().end - 1, first],
        }
    }

    /// The score if every ball still to come misses.
    fn so_far(&self) -> u16 {
        let [first, second, third] = self.terms().map(|index| u16::from(self.game.balls[index].pins()));
        first + second + third * u16::from(self.earns_bonus())
    }

    /// The pins of each ball that counts, or `None` for one still to come.
    pub(crate) fn pins(&self) -> impl Iterator<Item = Option<u8>> {
        self.own().chain(self.bonus()).map(|index| self.game.balls().get(index).map(|ball| ball.pins()))
    }
}

impl Game {
    /// The sum behind each frame that has begun.
    ///
    /// ```
    /// let game: tenpin::Game = "X 5/".parse()?;
    /// let sums: Vec<String> = game.sums().map(|sum| sum.to_string()).collect();
    /// assert_eq!(sums, ["frame 1: 10 + 5 + 5 = 20", "frame 2: 5 + 5 + ?"]);
    /// # Ok::<(), tenpin::Error>(())
    /// ```
    pub fn sums(&self) -> impl Iterator<Item = Sum<'_>> {
        self.all_sums().take_while(|sum| sum.start < self.balls().len())
    }

    /// The sums of all ten frames. One that has not begun adds up to nothing.
    pub(crate) fn all_sums(&self) -> impl Iterator<Item = Sum<'_>> {
        self.sums_under(self.scoring)
    }

    #[inline(always)]
    fn sums_under(&self, scoring: Scoring) -> impl Iterator<Item = Sum<'_>> {
        let mut end = 0;
        (1..11).map(move |frame| {
            let start = end;
            end += 2 - usize::from(self.balls[start].is_strike());
            Sum { game: self, scoring, frame, start, end }
        })
    }

    /// The score of each settled frame. A strike or spare is pending until its bonus balls exist.
    pub fn frame_scores(&self) -> impl Iterator<Item = u16> + use<> {
        self.settled(|_, score| score)
    }

    /// The running total at each settled frame.
    pub fn running_totals(&self) -> impl Iterator<Item = u16> + use<> {
        self.settled(|before, score| before + score)
    }

    /// A figure for each settled frame, from the figure before it and its own score.
    fn settled<F: Fn(u16, u16) -> u16>(&self, figure: F) -> impl Iterator<Item = u16> + use<F> {
        let (mut figures, mut last) = ([0; 10], 0);
        for (place, sum) in figures.iter_mut().zip(self.all_sums()) {
            last = figure(last, sum.so_far());
            *place = last;
        }
        let count = if self.is_over() { 10 } else { self.all_sums().map_while(|sum| sum.score()).count() };
        figures.into_iter().take(count)
    }

    /// The final score.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Unfinished`] until the game is over.
    pub fn score(&self) -> Result<u16, Error> {
        self.final_score().ok_or_else(|| ErrorKind::Unfinished.into())
    }

    /// The highest score still possible, which is the final score once the game is over.
    pub fn max_score(&self) -> u16 {
        let mut best = *self;
        while best.bowl(best.standing().into()).is_ok() {}
        best.min_score()
    }

    /// How many times each ball counts so far. Pins times weights add up to the score.
    pub fn weights(&self) -> impl Iterator<Item = u8> + use<> {
        let mut weights = [0; super::PLACES];
        for index in self.sums().flat_map(|sum| sum.own().chain(sum.bonus())) {
            weights[index] += 1;
        }
        weights.into_iter().take(self.balls().len())
    }

    pub(crate) fn final_score(&self) -> Option<u16> {
        self.is_over().then(|| self.min_score())
    }

    /// The lowest score still possible, which is the score if every ball to come misses.
    pub fn min_score(&self) -> u16 {
        // With the scoring known beforehand, the ten sums need no branches.
        match self.scoring {
            Scoring::Traditional => self.total(Scoring::Traditional),
            Scoring::CurrentFrame => self.total(Scoring::CurrentFrame),
        }
    }

    #[inline(always)]
    fn total(&self, scoring: Scoring) -> u16 {
        let mut total = 0;
        for sum in self.sums_under(scoring) {
            total += sum.so_far();
        }
        total
    }
}
