//! Joins a header that takes two rows, as with `Frame 1` over `Ball 1` and `Ball 2`, or a date over `G1` and `G2`.

use super::header::{GivenRoles, Header};
use crate::sheet::source::cells::Delimiter;
use crate::sheet::text::column_heading::{Heading, occasion};

/// The second row is one of balls only if nearly every frame has its first and its second there.
const LEAST_FRAMES: usize = 9;

impl Header {
    /// The header that this one and the row below it make, if they make one.
    pub(crate) fn joined_to(&self, second: &str, given: &GivenRoles) -> Option<Self> {
        let (delimiter, mut cells) = (self.cutter.delimiter, Vec::new());
        delimiter.split(second, &mut cells);
        let mut below: Vec<String> = cells.into_iter().map(|cell| delimiter.text(&second[cell])).collect();
        below.resize(below.len().max(self.texts.len()), String::new());
        let joined =
            |texts| Self::new(self.cutter.clone(), texts, given).filter(|_| delimiter != Delimiter::Spaces);
        let by_ball = || joined(self.frames_over(&below)?).filter(Self::has_both_balls);
        let by_game = || {
            joined(self.dates_over(&below))
                .filter(|joined| joined.has_dated_games() && joined.texts != self.texts)
        };
        let by_number = || {
            joined(self.dates_over(&below))
                .filter(|joined| self.spans(&below) && joined.has_numbered_columns())
        };
        let header = by_ball().or_else(by_game).or_else(by_number)?;
        Some(Self { last_row: below.into_iter().map(Some).collect(), ..header })
    }

    fn frames_over(&self, below: &[String]) -> Option<Vec<String>> {
        let (mut frame, mut has_running, mut texts) = (None, false, Vec::new());
        for (column, below) in below.iter().enumerate() {
            let is_total = Heading::of(below) == Heading::Total;
            frame = match self.heading(column) {
                Heading::Ball { .. } => return None,
                // A bowler's name shows that the row is a game.
                Heading::Name if Heading::of(below) == Heading::Other => return None,
                Heading::Frame(number) => Some(number),
                // A total after the tenth is the game's, unless each frame has had one.
                Heading::Blank if frame == Some(10) && is_total && !has_running => None,
                Heading::Blank => frame,
                _ => None,
            };
            has_running |= is_total && frame.is_some();
            texts.push(match frame {
                _ if below.is_empty() => self.text(column).to_owned(),
                Some(frame) => format!("Frame {frame} {below}"),
                None if self.heading(column).is_unknown() => below.clone(),
                None => self.text(column).to_owned(),
            });
        }
        Some(texts)
    }

    fn has_both_balls(&self) -> bool {
        let is_ball =
            |heading: &Heading, wanted: u32| matches!(heading, Heading::Ball { ball, .. } if *ball == wanted);
        [1, 2]
            .into_iter()
            .all(|ball| self.headings.iter().filter(|heading| is_ball(heading, ball)).count() >= LEAST_FRAMES)
    }

    fn dates_over(&self, below: &[String]) -> Vec<String> {
        let (mut date, mut texts) = (None, Vec::new());
        for (column, below) in below.iter().enumerate() {
            let above = self.text(column);
            if !above.is_empty() {
                date = occasion(above).map(|_| above);
            }
            texts.push(match (date, below.as_bytes()) {
                (_, []) => above.to_owned(),
                (Some(date), [b'1'..=b'9']) => format!("{date} G{below}"),
                (Some(date), _) => format!("{date} {below}"),
                (None, _) => below.clone(),
            });
        }
        texts
    }

    /// Whether the header of the names takes both rows, and some other stands over several columns.
    fn spans(&self, below: &[String]) -> bool {
        let has_below = |column: usize| !below[column].is_empty();
        let spans_rows = self.columns(Heading::Name).any(|column| !has_below(column));
        spans_rows && (0..below.len()).any(|column| self.text(column).is_empty() && has_below(column))
    }

    fn has_numbered_columns(&self) -> bool {
        self.has(Heading::Game(Some(2))) || self.has(Heading::Frame(2))
    }

    fn has_dated_games(&self) -> bool {
        let count = |game| {
            self.texts
                .iter()
                .filter(|text| occasion(text).is_some_and(|(_, number)| number == Some(game)))
                .count()
        };
        count(1) > 1 && count(2) > 1
    }
}
