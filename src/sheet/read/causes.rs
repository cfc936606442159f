//! Recognises the ways in which spreadsheets damage frames, so that an error can name the real cause.

use crate::card::draft::Draft;
use crate::notation::boxes::Placed;
use crate::notation::diagnose::{lone_ball, lone_ball_before};
use crate::notation::replay::Replay;
use crate::notation::syntax::{Frames, Mark, ParsedFrame, Shape, WrittenMark};
use crate::sheet::keywords::{bad_cell, is_error_value};
use crate::sheet::source::NEGATIVE;
use crate::{Error, ErrorKind};

/// What a spreadsheet puts between the cells of a CSV.
const CELL_EDGES: [char; 4] = [',', ';', '\t', '\n'];

impl Draft {
    /// If a spreadsheet damaged one of an unfinished card's `cells`, refuses the card with that cause. `are_frames`
    /// is whether each cell is a whole frame.
    pub(crate) fn explain_cell_damage(&mut self, cells: &[Placed], are_frames: bool) {
        if self.choice.is_finished() {
            return;
        }
        if let Some(cell) = cells.iter().find(|cell| is_error_value(&self.text[cell.span()])) {
            let error = bad_cell(&self.text[cell.span()]);
            let error = if cell.frame > 0 { error.in_frame(cell.frame.min(10), None) } else { error };
            self.fault = Some(self.locate(error, cell.span()));
        } else if are_frames
            && !self.text.trim_start().starts_with(|c| crate::notation::characters::fold(c) == '|')
        {
            self.fault = self.lost_zero(cells);
        }
    }

    /// The error for a frame's cell that holds a single digit, if that is what is wrong with the card.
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

    /// Whether it has a frame such as `9-`.
    pub(crate) fn has_trailing_minus(&self) -> bool {
        let is_dash = |mark: WrittenMark| &self.text[mark.span()] == "-";
        self.frames().iter().any(|frame| {
            matches!(frame.shape(), Shape::Open(pins, miss) if matches!(pins.mark, Mark::Pins(1..)) && is_dash(miss))
        })
    }

    /// Whether a miss and a count are a cell that holds a negative number. A CSV does not say which cells were numbers.
    fn is_negative_cell(&self, minus: WrittenMark, pins: WrittenMark) -> bool {
        if self.worksheet.is_some() {
            return &self.text[minus.span()] == NEGATIVE;
        }
        let after = self.text[pins.span().end..].chars().next();
        let is_whole_cell = self.text[..minus.span().start].ends_with(CELL_EDGES)
            && after.is_none_or(|c| CELL_EDGES.contains(&c));
        is_whole_cell && self.text.get(minus.span().start..pins.span().start) == Some("-")
    }

    /// A spreadsheet saves both `9-` and `-9` as the number -9. This uses the totals to decide which was typed.
    pub(crate) fn settle_negative_cells(&mut self) {
        let negative = |(place, frame): (usize, &ParsedFrame)| match frame.shape() {
            Shape::Open(minus, pins)
                if matches!(pins.mark, Mark::Pins(_)) && self.is_negative_cell(minus, pins) =>
            {
                Some((place, minus, pins))
            }
            _ => None,
        };
        let frames: Vec<_> = self.frames().iter().take(10).enumerate().filter_map(negative).collect();
        if frames.is_empty() || self.choice.is_refused() {
            return;
        }
        // Each bit of `swaps` says whether to swap the two balls of one of those frames.
        let with_swaps = |swaps: u32| {
            let mut all: Frames = *self.frames();
            for (_, &(place, mut first, mut second)) in
                frames.iter().enumerate().filter(|(nth, _)| swaps >> nth & 1 == 1)
            {
                std::mem::swap(&mut first.mark, &mut second.mark);
                all[place] = ParsedFrame::new(Shape::Open(first, second), None, true);
            }
            (all, Replay::of(&all))
        };
        let (totals, game) = (self.totals(), |replay: Replay| replay.game.rescored(self.options.scoring));
        let fitting = (0..1 << frames.len())
            .filter(|_| !totals.is_empty())
            .find(|&swaps| totals.all_fit(&game(with_swaps(swaps).1)));
        let matters =
            |nth: &usize| game(with_swaps(1 << nth).1).min_score() != game(with_swaps(0).1).min_score();
        let warning = |nth: usize, how: fn(char) -> String| {
            let (place, _, pins) = frames[nth];
            let warning = Error::from(ErrorKind::NegativeCell)
                .in_frame(place as u8 + 1, None)
                .because(how(pins.mark.symbol()))
                .with_help("format the column as text, then type the frame again");
            self.locate(warning, self.frames()[place].span())
        };
        match fitting {
            Some(0) => {}
            Some(swaps) => {
                // In a CSV it may have been typed so, and the total be what is wrong.
                let how = |pins| format!("it was read as `{pins}-`, which fits the totals");
                let warning = self.worksheet.is_none().then(|| warning(swaps.trailing_zeros() as usize, how));
                (self.choice.best.line.frames, self.choice.best.replay) = with_swaps(swaps);
                self.add_totals(self.totals);
                self.doubts.extend(warning);
            }
            None => {
                let how = |pins| {
                    format!(
                        "it was read as `-{pins}`, but may have been typed as `{pins}-`, which a spreadsheet saves the same way"
                    )
                };
                let warning = (0..frames.len()).find(matters).map(|nth| warning(nth, how));
                self.doubts.extend(warning);
            }
        }
    }
}
