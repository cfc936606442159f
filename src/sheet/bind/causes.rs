//! What spreadsheets do to marks, named as the cause of a card's fault.

use crate::notation::diagnose::lone_ball;
use crate::notation::replay::{self, Replay};
use crate::notation::syntax::{Mark, Marks};
use crate::sheet::boxes::Placed;
use crate::sheet::source::{NEGATIVE, UNSAVED};
use crate::{Card, Error, ErrorKind};

/// Whether a cell is what a spreadsheet shows for a formula that failed.
pub(crate) fn is_error_value(text: &str) -> bool {
    let is_shouted = |word: &str| {
        !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_uppercase() || b"/0_".contains(&byte))
    };
    text.strip_prefix('#').is_some_and(|word| {
        word == "N/A" || word == "DATA" || word.strip_suffix(['!', '?']).is_some_and(is_shouted)
    })
}

impl Card {
    /// Refuses an unfinished card for what a spreadsheet did to one of its `cells`, which may be whole frames.
    pub(crate) fn name_cause(&mut self, cells: &[Placed], are_frames: bool) {
        if self.choice.is_finished() {
            return;
        }
        if let Some(cell) = cells.iter().find(|cell| is_error_value(&self.text[cell.span()])) {
            let error = match &self.text[cell.span()] {
                UNSAVED => Error::from(ErrorKind::BadCell)
                    .because("its formula has no saved result")
                    .with_help("open the workbook in a spreadsheet, and save it again"),
                value => Error::from(ErrorKind::BadCell)
                    .because(format!("its formula failed with `{value}`"))
                    .with_help("mend the formula, or type the marks"),
            };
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
        let (marks, replay) = (self.tokens(), &self.choice.best.replay);
        let index = match replay.refusal {
            Some(fault) if fault.kind == ErrorKind::MissingBall => fault.index.checked_sub(1)?,
            // The last cell may be a frame in progress, but hardly in the tenth or beside a total.
            None if replay.game.lane().frame == 10 || self.totals.game.is_some() => {
                marks.len().checked_sub(1)?
            }
            _ => return None,
        };
        let span = Some(marks[index].span()).filter(|span| cells.iter().any(|cell| cell.span() == *span))?;
        let pins = self.text[span.clone()]
            .parse::<u8>()
            .ok()
            .filter(|&pins| pins < 10 && replay::before(marks, index).lane().ball == 1)?;
        let error = lone_ball(&replay::before(marks, index + 1))
            .because(format!("a spreadsheet drops the leading zero of `0{pins}`, or a ball was left out"));
        Some(self.locate(
            error.with_help(format!(
                "format the column as text, then type both balls, such as `0{pins}` or `{pins}-`"
            )),
            span,
        ))
    }

    /// A spreadsheet makes the number -9 of `9-` as well as of `-9`. The totals may say which it was.
    pub(super) fn settle_negative_cells(&mut self) {
        let is_negative = |frame: &std::ops::Range<usize>| matches!(self.tokens()[frame.clone()], [minus, pins] if &self.text[minus.span()] == NEGATIVE && matches!(pins.mark, Mark::Pins(_)));
        let frames: Vec<usize> =
            self.tokens().frame_ranges().take(10).filter(is_negative).map(|frame| frame.start).collect();
        if frames.is_empty() || self.choice.is_refused() {
            return;
        }
        let turned = |which: u32| {
            let mut marks: Marks = *self.tokens();
            for &start in
                frames.iter().enumerate().filter(|(place, _)| which >> place & 1 == 1).map(|(_, start)| start)
            {
                (marks[start].mark, marks[start + 1].mark) = (marks[start + 1].mark, marks[start].mark);
            }
            (marks, Replay::of(&marks))
        };
        let (totals, game) = (self.totals(), |replay: Replay| replay.game.rescored(self.options.scoring));
        let fitting = (0..1 << frames.len())
            .filter(|_| !totals.is_empty())
            .map(turned)
            .find(|(_, replay)| totals.all_fit(&game(*replay)));
        let changed = (0..frames.len())
            .find(|place| game(turned(1 << place).1).min_score() != game(turned(0).1).min_score());
        if let Some((marks, replay)) = fitting {
            (self.choice.best.line.marks, self.choice.best.replay) = (marks, replay);
            self.add_totals(self.totals);
        } else if let Some(start) = changed.map(|place| frames[place]) {
            let (pins, frame) =
                (self.tokens()[start + 1].mark.symbol(), replay::before(self.tokens(), start).lane().frame);
            let warning = Error::from(ErrorKind::NegativeCell).in_frame(frame, None).because(format!(
                "it was read as `-{pins}`, but a spreadsheet makes the same number of `{pins}-`"
            ));
            self.doubts.push(self.locate(
                warning.with_help("format the column as text, then type the frame again"),
                self.tokens()[start].span().start..self.tokens()[start + 1].span().end,
            ));
        }
    }
}
