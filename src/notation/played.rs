//! One reading of a card, played: how well it ranks, and whether the game fits what the reading assumed.

use super::label::Last;
use super::replay::Replay;
use super::styles::{Dialect, Style};
use super::syntax::{Mark, Opening, ParsedFrame, Shape, WrittenLine, WrittenMark};
use crate::Scoring;
use crate::notation::totals::Totals;

/// How well a reading plays, worst first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    #[default]
    Empty,
    /// The best of these has ten frames, keeps its total, and gets furthest.
    Impossible {
        has_ten_frames: bool,
        has_total: bool,
        reach: u32,
    },
    Unfinished,
    FinishedWithWarnings,
    Finished,
    MostTotalsFit,
    AllTotalsFit,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Played {
    pub(crate) line: WrittenLine,
    pub(crate) dialect: Dialect,
    pub(crate) last: Last,
    pub(crate) replay: Replay,
    pub(crate) rank: Rank,
    /// The score, if the game is legal and over.
    pub(crate) score: Option<u16>,
}

impl Played {
    /// Scores and ranks the replay. `apart` are the totals that stand anywhere but in the line's own tail.
    pub(super) fn settle(&mut self, scoring: Scoring, apart: &Totals) {
        let (frames, played) = (&self.line.frames, &self.replay.game);
        let game = if played.scoring() == scoring { played } else { &played.rescored(scoring) };
        let (total, totals) = (apart.game.or(self.line.tail.total), || apart.or(self.line.tail.total));
        self.score = game.final_score().filter(|_| self.is_legal());
        let is_confirmed = || match (self.score, total) {
            (Some(score), Some(total)) if apart.running.is_none() => score == total.value,
            _ => (total.is_some() || !apart.is_empty()) && totals().all_fit(game),
        };
        self.rank = match self.replay.refusal {
            Some(fault) => Rank::Impossible {
                has_ten_frames: frames.len() == 10 && self.stray_balls() == 0,
                has_total: total.is_some(),
                reach: fault.mark.span().start as u32,
            },
            None if frames.is_empty() => Rank::Empty,
            None if is_confirmed() => Rank::AllTotalsFit,
            None if apart.running.is_some() && totals().mostly_fit(game) => Rank::MostTotalsFit,
            None if self.score.is_none() => Rank::Unfinished,
            None if self.replay.has_warnings => Rank::FinishedWithWarnings,
            None => Rank::Finished,
        };
    }

    pub(crate) fn is_legal(&self) -> bool {
        self.replay.refusal.is_none()
    }

    /// `X X 10` is a list of balls, but whoever writes `X` for a strike may mean a 1 and a miss by this `10`.
    pub(crate) fn ten_among_strikes(&self, text: &str) -> Option<WrittenMark> {
        let (frames, is_ten) =
            (&self.line.frames, |written: &WrittenMark| text[written.span()].starts_with('1'));
        let are_mixed = frames.are_balls
            && self.rank == Rank::Unfinished
            && self.replay.game.rolls().all(|pins| pins == 10)
            && frames.marks().any(|written| written.mark == Mark::Strike);
        are_mixed.then(|| frames.marks().find(is_ten))?
    }

    pub(super) fn is_credible(&self, text: &str) -> bool {
        self.fits_label() && self.fits_style() && self.fits_tail(text)
    }

    fn fits_label(&self) -> bool {
        let is_list = self.line.frames.are_balls;
        match self.last {
            Last::Sure | Last::Dash => true,
            Last::Frame => self.has_ten_frames(),
            Last::Ball => self.has_ten_frames() && !is_list,
            Last::Initial => self.has_ten_frames() || (is_list && self.rank >= Rank::Unfinished),
            Last::Strike => self.score.is_some(),
        }
    }

    fn fits_style(&self) -> bool {
        let (frames, is_over) = (&self.line.frames, self.score.is_some());
        let has_early_x = || frames.iter().take(9).any(|frame| frame.has(Mark::Strike));
        match self.dialect.style {
            Style::FixedWidth => is_over && has_early_x(),
            // In a table's columns an unfinished game may be padded too, and so may one with a single fault.
            Style::Padded => {
                let count =
                    |test: fn(Shape) -> bool| frames.iter().filter(|frame| test(frame.shape())).count();
                let are_padded = || {
                    count(|shape| matches!(shape, Shape::Strike(_)))
                        > count(|shape| matches!(shape, Shape::Odd(_)))
                };
                is_over || (frames.are_boxed && (self.is_legal() || are_padded()))
            }
            // On its own, a last frame of `7/2` is a tenth.
            Style::Joined(_) => {
                let is_joined = |(place, frame): (usize, &ParsedFrame)| {
                    frame.marks().count() > 1 + usize::from(place + 1 == frames.len())
                };
                self.is_legal() && frames.iter().enumerate().any(is_joined)
            }
            // An `X` in frames 1 to 9, or beside the `10`, shows how this writer marks a strike.
            _ if self.dialect.tens => {
                let mixes = |frame: &ParsedFrame| frame.has(Mark::Strike) && frame.has(Mark::Pins(10));
                frames.has(Mark::Pins(10)) && !has_early_x() && !frames.iter().any(mixes)
            }
            _ => true,
        }
    }

    fn fits_tail(&self, text: &str) -> bool {
        let (frames, tail) = (&self.line.frames, &self.line.tail);
        let Some(total) = tail.total.filter(|_| tail.opening != Opening::Sign) else {
            return tail.opening != Opening::Remark || self.has_ten_frames();
        };
        let (is_no_frame, is_the_score) = (total.value > 99, Some(total.value) == self.score);
        // A card that is refused either way keeps its total, for the sake of its repairs.
        let is_whole = self.score.is_some() || (!self.is_legal() && (is_no_frame || frames.len() == 10));
        let adds_up =
            tail.handicap.zip(tail.sum).is_none_or(|(more, sum)| total.value + more.value == sum.value);
        let mut with_a_miss = self.replay.game;
        match tail.opening {
            _ if text[total.span().end..].starts_with([']', '}']) => false,
            // The dash of `X8 - 167` is the last ball.
            Opening::Dash if is_no_frame => {
                is_whole || !(with_a_miss.roll(0).is_ok() && with_a_miss.is_over())
            }
            Opening::Dash if !frames.are_balls => is_whole,
            _ if total.value <= 10 => is_the_score && !frames.are_balls,
            _ => is_whole && total.value < 1000 && (adds_up || is_no_frame || is_the_score),
        }
    }

    /// Whether it is finished, or refused with frames enough to be.
    fn has_ten_frames(&self) -> bool {
        self.score.is_some() || (!self.is_legal() && self.line.frames.len() >= 10 && self.stray_balls() < 4)
    }

    /// How many balls that are no frame stand alone, and so make the count of frames unsure.
    fn stray_balls(&self) -> usize {
        let loose = self.line.frames.iter().filter(|frame| !frame.is_apart).flat_map(ParsedFrame::marks);
        let strays = loose.filter(|written| !written.mark.is_ten());
        if self.dialect.style == Style::Run { 0 } else { strays.count() }
    }
}
