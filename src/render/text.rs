//! A card in box-drawing characters, 76 columns wide.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::Color;
use super::layout::{FrameBox, Scorecard};
use super::plain::{overflow, wrap};
use crate::Board;

const FRAME_WIDTHS: [usize; 10] = [6, 6, 6, 6, 6, 6, 6, 6, 6, 11];
/// Between the outer bars, less a space on each side.
const INNER_WIDTH: usize = 72;

const PLAIN: Style = Style::new();
const FAINT: Style = Style::new().dimmed();
const STRONG: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default();
const WRONG: Style = AnsiColor::Red.on_default().bold();

struct Grid {
    text: String,
    color: Color,
}

impl Grid {
    fn put(&mut self, style: Style, text: &str) {
        match self.color {
            Color::On if style != PLAIN => self.text.push_str(&format!("{style}{text}{style:#}")),
            _ => self.text.push_str(text),
        }
    }

    fn rule(&mut self, [left, between, right]: [char; 3]) {
        let middle = FRAME_WIDTHS.map(|width| "─".repeat(width)).join(&between.to_string());
        self.put(FAINT, &format!("{left}{middle}{right}"));
        self.text.push('\n');
    }

    fn cells(&mut self, cells: [(String, Style); 10]) {
        for ((text, style), width) in cells.into_iter().zip(FRAME_WIDTHS) {
            // A mistake is pointed at, so that it shows without colour too.
            let text = if style == WRONG { pointed(&text, width) } else { text };
            let text = &text[..overflow(&text, width).unwrap_or(text.len())];
            let room = width.saturating_sub(text.width());
            self.put(FAINT, "│");
            self.put(style, &format!("{}{text}{}", " ".repeat(room / 2), " ".repeat(room - room / 2)));
        }
        self.put(FAINT, "│");
        self.text.push('\n');
    }

    /// Text across the whole card, on as many rows as it needs.
    fn across(&mut self, style: Style, text: &str) {
        for line in wrap(&text.replace('│', "|"), INNER_WIDTH) {
            self.put(FAINT, "│ ");
            self.put(style, line);
            self.text.push_str(&" ".repeat(INNER_WIDTH.saturating_sub(line.width())));
            self.put(FAINT, " │");
            self.text.push('\n');
        }
    }

    fn frame_numbers(&mut self) {
        self.cells(std::array::from_fn(|frame| ((frame + 1).to_string(), FAINT)));
    }

    fn marks_and_totals(&mut self, boxes: &[FrameBox; 10]) {
        self.cells(boxes.each_ref().map(|frame| {
            let marks = frame
                .marks
                .iter()
                .map(|mark| if mark.is_split { format!("({})", mark.text) } else { mark.text.clone() });
            let marks = marks.collect::<Vec<_>>().join(" ");
            let style = if marks.contains(['X', '/']) { GOOD } else { PLAIN };
            (marks, if frame.marks_are_wrong { WRONG } else { style })
        }));
        self.cells(
            boxes
                .each_ref()
                .map(|frame| (number(frame.total), if frame.total_is_wrong { WRONG } else { STRONG })),
        );
    }
}

fn number(total: Option<u16>) -> String {
    total.map(|total| total.to_string()).unwrap_or_default()
}

fn pointed(text: &str, width: usize) -> String {
    if text.width() + 2 <= width { format!(">{text}<") } else { format!(">{}<", text.replace(' ', "")) }
}

impl Scorecard {
    /// The card for a terminal, within 80 columns. A `Sheet` reads it back.
    pub fn to_text(&self, color: Color) -> String {
        let mut grid = Grid { text: String::new(), color };
        if self.name.is_empty() {
            grid.rule(['┌', '┬', '┐']);
        } else {
            grid.rule(['┌', '─', '┐']);
            grid.across(STRONG, &self.name);
            grid.rule(['├', '┬', '┤']);
        }
        grid.frame_numbers();
        grid.rule(['├', '┼', '┤']);
        grid.marks_and_totals(&self.boxes);
        if let Some((heading, totals)) = self.right_totals {
            grid.rule(['├', '┴', '┤']);
            grid.across(FAINT, heading);
            grid.cells(totals.map(|total| (number(total), GOOD)));
        }
        grid.rule(['└', '┴', '┘']);
        let comments = self.leaves_and_bowlers();
        grid.text + &hanging(self.notes.iter().map(String::as_str)) + &comments
    }

    /// What a picture would draw. Each line begins with `#`, so that it is not read back as marks or as a name.
    fn leaves_and_bowlers(&self) -> String {
        let frames = || (1..).zip(&self.boxes);
        let leaves: Vec<String> = frames()
            .flat_map(|(frame, frame_box)| {
                frame_box.leaves.iter().map(move |leave| format!("{leave} in frame {frame}"))
            })
            .collect();
        let bowlers: Vec<&str> = frames()
            .map(|(_, frame_box)| frame_box.bowler.as_str())
            .filter(|name| !name.is_empty())
            .collect();
        let lines = [("Left", leaves.join("; ")), ("Bowled by", bowlers.join(", "))]
            .into_iter()
            .filter(|(_, list)| !list.is_empty());
        let commented = |(what, list)| {
            wrap(&format!("{what} {list}"), INNER_WIDTH + 2)
                .into_iter()
                .map(|line| format!("# {line}\n"))
                .collect::<String>()
        };
        lines.map(commented).collect()
    }
}

/// Wraps notes to 80 columns, and indents the later lines of each.
pub(super) fn hanging<'a>(notes: impl Iterator<Item = &'a str>) -> String {
    let lines = notes.flat_map(|note| wrap(note, INNER_WIDTH + 6).into_iter().enumerate());
    lines.flat_map(|(place, line)| [if place == 0 { "" } else { "  " }, line, "\n"]).collect()
}

/// A live board for a terminal: every bowler under one row of frame numbers, and an arrow at the one who is up.
pub fn board(board: &Board, color: Color) -> String {
    let mut grid = Grid { text: String::new(), color };
    grid.rule(['┌', '┬', '┐']);
    grid.frame_numbers();
    for (place, (name, game)) in board.bowlers().enumerate() {
        let (card, is_up) = (Scorecard::bare(Some(name), game), board.turn() == Some(place));
        let result = match game.final_score() {
            Some(score) => format!("scored {score}"),
            None => format!("best possible {}", game.max_score()),
        };
        let name = format!("{}{}", if is_up { "> " } else { "" }, card.name);
        let room = INNER_WIDTH.saturating_sub(name.width() + result.len()).max(2);
        grid.rule(['├', '┴', '┤']);
        grid.across(if is_up { STRONG } else { PLAIN }, &format!("{name}{}{result}", " ".repeat(room)));
        grid.marks_and_totals(&card.boxes);
    }
    grid.rule(['└', '┴', '┘']);
    grid.text
}
