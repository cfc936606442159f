//! Cards as one self-contained picture, in black and white.

use std::fmt::{self, Write};

use html_escape::encode_text;

use super::layout::{FrameBox, Scorecard};
use super::plain::wrap;
use super::racks::{TRIANGLE, triangle};

// All in pixels.
const MARGIN: usize = 16;
const FRAME: usize = 64;
const TENTH: usize = 96;
const WIDTH: usize = 9 * FRAME + TENTH;
const HEADER: usize = 20;
const SLOT: usize = 28;
const TOTAL: usize = 34;
const LINE: usize = 20;

// A picture cannot wrap its own text. These counts of columns fit even if the letters are wide ones.
const NAME_COLUMNS: usize = 44;
const NOTE_COLUMNS: usize = 88;

const STYLE: &str = "text{font:16px sans-serif;text-anchor:middle;fill:#000}\
rect,circle{fill:none;stroke:#000}.pins circle{fill:#000;stroke:none}\
.page{fill:#fff;stroke:none}.head{fill:#e8e8e8}.frame{stroke-width:1.5}.number{font-size:12px}\
.total{font-size:19px;font-weight:700}.name{font-weight:700;text-anchor:start}\
.note{font:12px monospace;text-anchor:start;white-space:pre}.wrong{stroke:#b00020;stroke-width:3}";

/// The cards, one below another, as an SVG document.
pub fn svg(cards: &[Scorecard]) -> String {
    let mut canvas = Canvas { body: String::new(), y: MARGIN };
    // Writing to a `String` cannot fail.
    let _ = cards.iter().try_for_each(|card| canvas.card(card));
    let (width, height) = (WIDTH + 2 * MARGIN, canvas.y);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\">\n\
         <title>Bowling scoresheet</title>\n<style>{STYLE}</style>\n\
         <rect class=\"page\" width=\"{width}\" height=\"{height}\"/>\n{}</svg>\n",
        canvas.body
    )
}

struct Canvas {
    body: String,
    /// The top of what is drawn next.
    y: usize,
}

/// The left edge and the width of a frame, from 1.
fn left_and_width(frame: usize) -> (usize, usize) {
    (MARGIN + (frame - 1) * FRAME, if frame == 10 { TENTH } else { FRAME })
}

impl Canvas {
    fn rect(&mut self, class: &str, [x, y, width, height]: [usize; 4]) -> fmt::Result {
        writeln!(
            self.body,
            "<rect class=\"{class}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"/>"
        )
    }

    fn text(&mut self, class: &str, [x, y]: [usize; 2], text: &str) -> fmt::Result {
        writeln!(self.body, "<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{}</text>", encode_text(text))
    }

    fn lines(&mut self, class: &str, text: &str, columns: usize) -> fmt::Result {
        for line in wrap(text, columns) {
            self.y += LINE;
            self.text(class, [MARGIN, self.y - 5], line)?;
        }
        Ok(())
    }

    fn card(&mut self, card: &Scorecard) -> fmt::Result {
        self.lines("name", &card.name, NAME_COLUMNS)?;
        for (frame, drawn) in (1..).zip(&card.boxes) {
            self.frame(frame, drawn)?;
        }
        self.y += HEADER + SLOT + TOTAL + 2;
        self.bowlers_and_leaves(&card.boxes)?;
        if let Some((heading, totals)) = card.right_totals {
            self.lines("note", heading, NOTE_COLUMNS)?;
            for (frame, total) in (1..).zip(totals) {
                self.total(frame, self.y, total)?;
            }
            self.y += LINE + 8;
        }
        card.notes.iter().try_for_each(|note| self.lines("note", note, NOTE_COLUMNS))?;
        self.y += MARGIN;
        Ok(())
    }

    /// Beneath the frames, their bowlers and then their leaves.
    fn bowlers_and_leaves(&mut self, boxes: &[FrameBox; 10]) -> fmt::Result {
        if boxes.iter().any(|drawn| !drawn.bowler.is_empty()) {
            self.y += LINE;
            for ((x, width), drawn) in (1..).map(left_and_width).zip(boxes) {
                self.text(
                    "number",
                    [x + width / 2, self.y - 7],
                    wrap(&drawn.bowler, 8).first().unwrap_or(&""),
                )?;
            }
        }
        for ((x, width), drawn) in (1..).map(left_and_width).zip(boxes) {
            let left = x + width.saturating_sub(drawn.leaves.len() * (TRIANGLE[0] + 4)) / 2 + 2;
            for (nth, &leave) in drawn.leaves.iter().enumerate() {
                writeln!(self.body, "{}", triangle(leave, [left + nth * (TRIANGLE[0] + 4), self.y + 2]))?;
            }
        }
        self.y += (TRIANGLE[1] + 4) * usize::from(boxes.iter().any(|drawn| !drawn.leaves.is_empty()));
        Ok(())
    }

    fn total(&mut self, frame: usize, top: usize, total: Option<u16>) -> fmt::Result {
        let (x, width) = left_and_width(frame);
        total.map_or(Ok(()), |total| self.text("total", [x + width / 2, top + 24], &total.to_string()))
    }

    fn frame(&mut self, frame: usize, drawn: &FrameBox) -> fmt::Result {
        let ((x, width), top) = (left_and_width(frame), self.y + HEADER);
        self.rect("head", [x, self.y, width, HEADER])?;
        self.text("number", [x + width / 2, self.y + 14], &frame.to_string())?;
        self.rect("frame", [x, self.y, width, HEADER + SLOT + TOTAL])?;
        let slots = drawn.slots(frame);
        let slot = width / slots.len();
        for (place, glyph) in slots.into_iter().enumerate() {
            let left = x + place * slot;
            if place > 0 {
                self.rect("corner", [left, top, slot, SLOT])?;
            }
            let Some(glyph) = glyph else { continue };
            self.text("mark", [left + slot / 2, top + 20], &glyph.text)?;
            if glyph.is_split {
                writeln!(
                    self.body,
                    "<circle cx=\"{}\" cy=\"{}\" r=\"11\"/>",
                    left + slot / 2,
                    top + SLOT / 2
                )?;
            }
        }
        self.total(frame, top + SLOT, drawn.total)?;
        if drawn.marks_are_wrong {
            self.rect("wrong", [x + 2, top + 2, width - 4, SLOT - 3])?;
        }
        if drawn.total_is_wrong {
            self.rect("wrong", [x + 2, top + SLOT + 2, width - 4, TOTAL - 4])?;
        }
        Ok(())
    }
}
