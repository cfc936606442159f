//! One reading of a card, played: how well it ranks, and whether the game bears out what it took for granted.

use super::grammar::{Grammar, Style};
use super::label::Last;
use super::replay::Replay;
use super::syntax::{Bond, Mark, Opening, WrittenFrame, WrittenLine};
use crate::Scoring;
use crate::totals::Totals;

/// How well a reading plays, worst first. `grammar.md` gives the same table.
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
    pub(crate) grammar: Grammar,
    pub(crate) last: Last,
    pub(crate) replay: Replay,
    pub(crate) rank: Rank,
    /// The score, if the game is legal and over.
    pub(crate) score: Option<u16>,
}

impl Played {
    /// Scores and ranks the replay. `apart` are the totals that stand anywhere but in the line's own tail.
    pub(super) fn settle(&mut self, scoring: Scoring, apart: &Totals) {
        let (marks, played) = (&self.line.marks, &self.replay.game);
        let game = if played.scoring() == scoring { played } else { &played.rescored(scoring) };
        let (total, totals) = (apart.game.or(self.line.tail.total), || apart.or(self.line.tail.total));
        self.score = game.final_score().filter(|_| self.is_legal());
        let is_confirmed = || match (self.score, total) {
            (Some(score), Some(total)) if apart.running.is_none() => score == total.value,
            _ => (total.is_some() || !apart.is_empty()) && totals().all_fit(game),
        };
        self.rank = match self.replay.refusal {
            Some(fault) => Rank::Impossible {
                has_ten_frames: marks.frame_count() == 10 && self.stray_balls() == 0,
                has_total: total.is_some(),
                reach: marks[fault.index].span().start as u32,
            },
            None if marks.is_empty() => Rank::Empty,
            None if is_confirmed() => Rank::AllTotalsFit,
            None if apart.running.is_some() && totals().mostly_fit(game) => Rank::MostTotalsFit,
            None if self.score.is_none() => Rank::Unfinished,
            None if self.replay.has_warnings() => Rank::FinishedWithWarnings,
            None => Rank::Finished,
        };
    }

    pub(crate) fn is_legal(&self) -> bool {
        self.replay.refusal.is_none()
    }

    pub(super) fn is_credible(&self, text: &str) -> bool {
        self.bears_out_label() && self.bears_out_style() && self.bears_out_tail(text)
    }

    fn bears_out_label(&self) -> bool {
        let is_list = self.line.marks.are_balls;
        match self.last {
            Last::Sure | Last::Dash => true,
            Last::Frame => self.has_ten_frames(),
            Last::Ball => self.has_ten_frames() && !is_list,
            Last::Initial => self.has_ten_frames() || (is_list && self.rank >= Rank::Unfinished),
            Last::Strike => self.score.is_some(),
        }
    }

    fn bears_out_style(&self) -> bool {
        let (marks, is_over) = (&self.line.marks, self.score.is_some());
        let has = |frame: &WrittenFrame<'_>, wanted| frame.marks().any(|(mark, _)| mark == wanted);
        let has_early_x = || marks.frames().take(9).any(|frame| has(&frame, Mark::Strike));
        match self.grammar.style {
            Style::FixedWidth => is_over && has_early_x(),
            // In a table's columns an unfinished game may be padded too.
            Style::Padded => {
                is_over || (self.is_legal() && marks.iter().any(|token| token.bond == Bond::Opens))
            }
            // On its own, a last frame of `7/2` is a tenth.
            Style::Joined(_) => {
                self.is_legal()
                    && marks
                        .frame_ranges()
                        .any(|frame| frame.len() > 1 + usize::from(frame.end == marks.len()))
            }
            // An `X` in frames 1 to 9, or beside the `10`, shows how this writer marks a strike.
            _ if self.grammar.tens => {
                let mixes = |frame| has(&frame, Mark::Strike) && has(&frame, Mark::Pins(10));
                marks.has(Mark::Pins(10)) && !has_early_x() && !marks.frames().any(mixes)
            }
            _ => true,
        }
    }

    fn bears_out_tail(&self, text: &str) -> bool {
        let (marks, tail) = (&self.line.marks, &self.line.tail);
        let Some(total) = tail.total.filter(|_| tail.opening != Opening::Sign) else {
            return tail.opening != Opening::Remark || self.has_ten_frames();
        };
        let (is_no_frame, is_the_score) = (total.value > 99, Some(total.value) == self.score);
        // A card that is refused either way keeps its total, for the sake of its repairs.
        let is_whole =
            self.score.is_some() || (!self.is_legal() && (is_no_frame || marks.frame_count() == 10));
        let adds_up =
            tail.handicap.zip(tail.sum).is_none_or(|(more, sum)| total.value + more.value == sum.value);
        let mut with_a_miss = self.replay.game;
        match tail.opening {
            _ if text[total.span().end..].starts_with([']', '}']) => false,
            // The dash of `X8 - 167` is the last ball.
            Opening::Dash if is_no_frame => {
                is_whole || !(with_a_miss.roll(0).is_ok() && with_a_miss.is_over())
            }
            Opening::Dash if !marks.are_balls => is_whole,
            _ if total.value <= 10 => is_the_score && !marks.are_balls,
            _ => is_whole && total.value < 1000 && (adds_up || is_no_frame || is_the_score),
        }
    }

    /// Whether it is finished, or refused with frames enough to be.
    fn has_ten_frames(&self) -> bool {
        self.score.is_some()
            || (!self.is_legal() && self.line.marks.frame_count() >= 10 && self.stray_balls() < 4)
    }

    /// How many balls that are no frame stand alone, and so make the count of frames unsure.
    fn stray_balls(&self) -> usize {
        let strays = self.line.marks.iter().filter(|token| token.bond == Bond::Loose && !token.mark.is_ten());
        if self.grammar.style == Style::Run { 0 } else { strays.count() }
    }
}
