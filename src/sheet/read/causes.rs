//! What spreadsheets do to marks, named as the cause of a game's fault.

use crate::card::draft::Draft;
use crate::notation::boxes::Placed;
use crate::notation::diagnose::{lone_ball, lone_ball_before};
use crate::notation::replay::Replay;
use crate::notation::syntax::{Frames, Mark, ParsedFrame, Shape};
use crate::sheet::keywords::{bad_cell, is_error_value};
use crate::sheet::source::NEGATIVE;
use crate::{Error, ErrorKind};

impl Draft {
    /// Refuses an unfinished card for what a spreadsheet did to one of its `cells`, which may be whole frames.
    pub(crate) fn name_cause(&mut self, cells: &[Placed], are_frames: bool) {
        if self.choice.is_finished() {
            return;
        }
        if let Some(cell) = cells.iter().find(|cell| is_error_value(&self.text[cell.span()])) {
            let error = bad_cell(&self.text[cell.span()]);
            let error = if cell.frame > 0 { error.in_frame(cell.frame.min(10), None) } else { error };
            self.fault = Some(self.locate(error, cell.span()));
        } else if are_frames
            && !self.text.trim_start().starts_with(|c| crate::notation::lexer::fold(c) == '|')
        {
            self.fault = self.lost_zero(cells);
        }
    }

    /// The refusal for a frame's cell that holds one digit, if that is the card's fault.
    fn lost_zero(&self, cells: &[Placed]) -> Option<Error> {
        let (frames, replay) = (self.frames(), &self.choice.best.replay);
        let lone = match replay.refusal {
            Some(fault) => lone_ball_before(frames, fault)?,
            // The last cell may be a frame in progress, but hardly in the tenth or beside a total.
            None if replay.game.lane().frame == 10 || self.totals.game.is_some() => frames.marks().last()?,
            None => return None,
        };
        let span = Some(lone.span()).filter(|span| cells.iter().any(|cell| cell.span() == *span))?;
        let pins = self.text[span.clone()]
            .parse::<u8>()
            .ok()
            .filter(|&pins| pins < 10 && replay.game.lane().ball == 2)?;
        let error = lone_ball(&replay.game)
            .because(format!("a spreadsheet drops the leading zero of `0{pins}`, or a ball was left out"));
        Some(self.locate(
            error.with_help(format!(
                "format the column as text, then type both balls, such as `0{pins}` or `{pins}-`"
            )),
            span,
        ))
    }

    /// A spreadsheet makes the number -9 of `9-` as well as of `-9`. The totals may say which it was.
    pub(crate) fn settle_negative_cells(&mut self) {
        let negative = |(place, frame): (usize, &ParsedFrame)| match frame.shape() {
            Shape::Open(minus, pins)
                if &self.text[minus.span()] == NEGATIVE && matches!(pins.mark, Mark::Pins(_)) =>
            {
                Some((place, minus, pins))
            }
            _ => None,
        };
        let frames: Vec<_> = self.frames().iter().take(10).enumerate().filter_map(negative).collect();
        if frames.is_empty() || self.choice.is_refused() {
            return;
        }
        let turned = |which: u32| {
            let mut all: Frames = *self.frames();
            for (_, &(place, mut first, mut second)) in
                frames.iter().enumerate().filter(|(nth, _)| which >> nth & 1 == 1)
            {
                std::mem::swap(&mut first.mark, &mut second.mark);
                all[place] = ParsedFrame::new(Shape::Open(first, second), None, true);
            }
            (all, Replay::of(&all))
        };
        let (totals, game) = (self.totals(), |replay: Replay| replay.game.rescored(self.options.scoring));
        let fitting = (0..1 << frames.len())
            .filter(|_| !totals.is_empty())
            .map(turned)
            .find(|(_, replay)| totals.all_fit(&game(*replay)));
        let changed = (0..frames.len())
            .find(|place| game(turned(1 << place).1).min_score() != game(turned(0).1).min_score());
        if let Some((marks, replay)) = fitting {
            (self.choice.best.line.frames, self.choice.best.replay) = (marks, replay);
            self.add_totals(self.totals);
        } else if let Some((place, _, pins)) = changed.map(|nth| frames[nth]) {
            let (pins, frame) = (pins.mark.symbol(), place as u8 + 1);
            let warning = Error::from(ErrorKind::NegativeCell).in_frame(frame, None).because(format!(
                "it was read as `-{pins}`, but a spreadsheet makes the same number of `{pins}-`"
            ));
            self.doubts.push(self.locate(
                warning.with_help("format the column as text, then type the frame again"),
                self.frames()[place].span(),
            ));
        }
    }
}
