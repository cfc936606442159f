//! Marks in the cells of a table, which show where each frame begins. Each cell goes to the one grammar.

use std::ops::Range;

use crate::Card;
use crate::few::Few;
use crate::notation::choose::Judge;
use crate::notation::grammar::{Grammar, Style, whole_ball};
use crate::notation::label::Last;
use crate::notation::lexer::{gap, is_zero, unplayed};
use crate::notation::syntax::{Bond, Item, Mark, Marks, Token, WrittenLine};
use crate::notation::word::words;

/// The bytes of one cell, and its frame from 1. In a plain list of balls the frame is not known, and is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placed {
    start: u32,
    end: u32,
    pub(super) frame: u8,
}

impl Placed {
    pub(super) fn new(span: Range<usize>, frame: u8) -> Self {
        Self { start: span.start as u32, end: span.end as u32, frame }
    }

    pub(super) fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The marks of one frame's cells, with room for some too many.
type Boxed = Few<Token, 8>;

impl Card {
    /// Reads the game in `cells` of the card's text. If `are_balls`, each holds one ball.
    pub(super) fn read_boxes(&mut self, cells: &[Placed], are_balls: bool) {
        let (text, judge) =
            (&self.text, Judge { text: &self.text, options: self.options, totals: &self.totals });
        let plain = || {
            let words = cells.iter().flat_map(|cell| words(text, cell.span())).map(|word| word.text);
            let parse = |grammar: Grammar| {
                Some(WrittenLine { marks: grammar.boxes(text, cells)?, ..WrittenLine::default() })
            };
            judge.in_any_style(words, are_balls, Last::Sure, parse).unwrap_or_default()
        };
        match <&[Placed; 10]>::try_from(cells) {
            Ok(frames) if !are_balls && frames[9].frame == 10 => {
                judge.recall_cells(&frames.each_ref().map(|cell| cell.span()), &mut self.choice, plain);
            }
            _ => self.choice = plain(),
        }
    }
}

impl Grammar {
    /// The game in `cells`, unless they are not written in this style.
    fn boxes(self, text: &str, cells: &[Placed]) -> Option<Marks> {
        match self.style {
            Style::Run => return Self::new(Style::Frames, self.tens).boxes(text, cells),
            Style::Padded if cells.iter().any(|cell| cell.frame > 0) => return None,
            Style::Dashed | Style::FixedWidth => return None,
            _ => {}
        }
        let used =
            cells.iter().rposition(|cell| unplayed(&text[cell.span()]).is_err()).map_or(0, |last| last + 1);
        let (mut cells, mut marks) = (&cells[..used], Marks::default());
        marks.are_balls = self.style != Style::Frames;
        while let Some(first) = cells.first() {
            let (number, is_list) = (marks.frame_count() + 1, first.frame == 0);
            let is_strike = || whole_ball(&text[first.span()]).is_some_and(Mark::is_ten);
            let count = match number {
                _ if !is_list => cells.iter().take_while(|cell| cell.frame == first.frame).count(),
                10.. => cells.len(),
                _ if self.style != Style::Padded && is_strike() => 1,
                _ => cells.len().min(2),
            };
            let (own, later) = cells.split_at(count);
            let is_loose = is_list && self.style != Style::Padded;
            // A table with rows for frames 11 and 12 keeps the fill balls there, and pads the tenth like any other.
            let frame = self.boxed(text, own, number >= 10 && !later.is_empty(), is_loose)?;
            for (place, &token) in frame.iter().enumerate() {
                match place == 0 && number <= 10 {
                    true => marks.add_frame(&Item::of(token)),
                    false => marks.extend_frame(&Item::of(token)),
                }
            }
            cells = later;
        }
        Some(marks)
    }

    /// One frame's marks. Empty cells count only if marks follow them, and not beside a strike or before a fill ball.
    fn boxed(self, text: &str, cells: &[Placed], drops_pads: bool, is_loose: bool) -> Option<Boxed> {
        let (mut frame, mut empty) = (Boxed::default(), None);
        for cell in cells {
            let marks = self.cell(text, cell.span())?;
            if marks.is_empty() {
                empty = empty.or(Some(Token::new(Mark::Empty, cell.span())));
            }
            for &token in &*marks {
                let after_strike = frame.last().is_some_and(|last| last.mark.is_ten());
                let is_unused = after_strike || frame.len() > 1 || (frame.is_empty() && token.mark.is_ten());
                empty.take().filter(|_| !is_unused).into_iter().for_each(|empty| frame.push(empty));
                let is_nought = token.mark == Mark::Miss && text[token.span()].starts_with(is_zero);
                let may_pad = is_nought
                    && (after_strike || (frame.len() > 1 && self.style != Style::Frames) || cell.frame > 10);
                let bond = match token.bond {
                    _ if may_pad && after_strike && drops_pads => continue,
                    _ if is_loose => Bond::Loose,
                    Bond::Joint => Bond::Joint,
                    _ if may_pad => Bond::Pad,
                    _ if frame.is_empty() && cell.frame <= 10 => Bond::Opens,
                    _ => Bond::Follows,
                };
                frame.push(token.bound(bond));
            }
        }
        empty.filter(|_| frame.is_empty() || is_loose).into_iter().for_each(|empty| frame.push(empty));
        Some(frame)
    }

    fn cell(self, text: &str, span: Range<usize>) -> Option<Boxed> {
        let (cell, grammar) = (&text[span.clone()], self.ending_at(span.end));
        if matches!(self.style, Style::Balls | Style::Padded)
            && let Some(mark) = whole_ball(cell)
        {
            return Some(Boxed::of(Token::new(mark, span)));
        }
        let (mut rest, mut marks) = (gap(cell).ok()?.0, Boxed::default());
        while !rest.is_empty() && marks.len() <= 4 {
            let Ok((later, piece)) = grammar.piece(rest) else { return unplayed(rest).ok().map(|_| marks) };
            marks.take(&piece);
            rest = later;
        }
        Some(marks)
    }
}
