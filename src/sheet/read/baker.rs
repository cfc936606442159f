//! `baker`: a line for each frame of a team's game, with its bowler and its marks.

use super::turns::name_and_value;
use super::{LineReader, Support};
use crate::notation::boxes::Placed;
use crate::notation::characters::is_separator;
use crate::notation::few::Few;
use crate::notation::leaves::bare_length;
use crate::sheet::keywords::is_all_terms;
use crate::sheet::read::lineup;
use crate::sheet::row_item::{Entry, Naming, RowContext, RowItem, RowItems, Turn, TurnContents};
use crate::sheet::source::cells::{Cell, Delimiter};
use crate::sheet::source::{Form, Row};
use crate::sheet::text::cells::number;
use crate::sheet::text::column_heading::Heading;
use crate::sheet::text::kinds::is_baker_heading;
use crate::sheet::text::word_counts::is_prose;

/// A frame with its number, its bowler and its total takes fewer bytes than this.
const LONGEST_TURN: usize = 80;

struct BakerLines {
    delimiter: Delimiter,
    /// Whether the user or the sheet says that these are Baker games. If not, only a tenth frame can show it.
    is_declared: bool,
}

pub(crate) fn propose(
    all: &[Row<'_>],
    in_workbook: bool,
    options: crate::Options,
) -> Vec<Box<dyn LineReader>> {
    let rows = || {
        all.iter()
            .filter(|row| row.form == Form::Plain && row.text.len() < LONGEST_TURN && !is_prose(row.text))
    };
    let is_declared = options.baker || rows().any(|row| is_baker_heading(row.text));
    let layout = |&delimiter: &Delimiter| {
        let reader = BakerLines { delimiter, is_declared };
        let turn = |row: &Row<'_>| {
            reader
                .parts(row.text)
                .map(|(name, marks, _)| (row.text[name].to_owned(), has_fill(&row.text[marks])))
        };
        let (names, fills): (Vec<String>, Vec<bool>) = rows().filter_map(turn).unzip();
        // A fill ball shows a Baker game if it comes in the team's tenth frame, but not in that bowler's tenth.
        let shows_baker = |&nth: &usize| {
            fills[nth] && names[..=nth].iter().filter(|name| **name == names[nth]).count() % 10 != 0
        };
        let are_turns = lineup::count(&names) > 1
            && (is_declared
                || (9..names.len())
                    .step_by(10)
                    .any(|nth| shows_baker(&nth) && names[nth - 9..nth].contains(&names[nth])));
        are_turns.then(|| Box::new(reader) as Box<dyn LineReader>)
    };
    Delimiter::candidates(in_workbook).iter().filter_map(layout).collect()
}

/// The frame of a line that begins `3.` or `Frame 3:`, and the byte at which the rest begins.
fn frame_number(text: &str) -> Option<(u32, usize)> {
    let end = text.find(|c: char| c.is_ascii_digit())?;
    let rest = text[end..].trim_start_matches(|c: char| c.is_ascii_digit());
    let frame = number(text[..text.len() - rest.len()].trim_start_matches(is_separator))
        .filter(|_| rest.len() > 2)?;
    Some((frame, text.len() - rest.trim_start_matches(|c| is_separator(c) || ".:)-".contains(c)).len()))
}

fn has_fill(marks: &str) -> bool {
    bare_length(marks, |c| !"()".contains(c)) == 3 && marks.contains(['X', 'x', '/'])
}

impl BakerLines {
    /// A line's name and marks, and any running total after them.
    fn parts(&self, text: &str) -> Option<(Cell, Cell, Option<Cell>)> {
        self.delimiter.may_cut(text).then_some(())?;
        let start = text.trim_end_matches(|c: char| c.is_ascii_digit()).len();
        let before = Some(text[..start].trim_end_matches(is_separator))
            .filter(|before| before.len() < start && start < text.len());
        // In `Ann 7 2` the last number is a ball, and in `Ann 7 /` there is none.
        let totalled = before
            .and_then(|before| self.turn(before))
            .filter(|(_, marks)| marks.len() > 1 || &text[marks.clone()] == "X");
        let ((name, marks), running) = match totalled {
            Some(turn) => (turn, Some(start..text.len())),
            None => (self.turn(text)?, None),
        };
        Some((name, marks, running))
    }

    fn turn(&self, text: &str) -> Option<(Cell, Cell)> {
        let start = frame_number(text).map_or(0, |(_, start)| start);
        let parts = name_and_value(self.delimiter, &text[start..], &mut Vec::new());
        let parts = parts
            .map(|parts| <[Cell; 2]>::from(parts).map(|part| start + part.start..start + part.end).into());
        // `Lane 7` and `Total 98` are not turns, but `Lane X` is.
        let is_heading = |(name, marks): &(Cell, Cell)| {
            (is_all_terms(&text[name.clone()]) || text[name.clone()].eq_ignore_ascii_case("lane"))
                && text[marks.clone()].parse::<u8>().is_ok()
        };
        parts.filter(|parts| !is_heading(parts) && !is_baker_heading(text))
    }
}

impl LineReader for BakerLines {
    fn read(&self, row: Row<'_>, context: &mut RowContext) -> RowItems {
        let Some((name, marks, running)) = self.parts(row.text) else {
            let title = row.text.trim_matches(|c: char| !c.is_alphanumeric());
            let is_heading =
                is_baker_heading(row.text) || matches!(Heading::of(title), Heading::Game(Some(_)));
            let number = &title[title.trim_end_matches(char::is_numeric).len()..];
            return is_heading.then(|| RowItem::NextGame(number.to_owned())).into_iter().collect();
        };
        let frame = frame_number(row.text).map(|(frame, _)| frame);
        let turn = Turn {
            frame,
            is_numbered: frame.is_some(),
            cells: Few::of(Placed::new(marks, 0)),
            contents: TurnContents::Frame,
            is_by_place: true,
            running,
            thrower: Some(self.delimiter.text(&row.text[name])),
            ..Turn::default()
        };
        RowItem::Turn(Entry { draft: context.draft(row), naming: Naming::Unstated }, Box::new(turn)).alone()
    }

    fn support(&self) -> Support {
        if self.is_declared { Support::MARKS_HEADER } else { Support::IN_PLACE }
    }
}

#[cfg(test)]
mod tests {
    use crate::sheet::read::tests::found;

    #[test]
    fn a_line_is_the_next_frame_whoever_bowls_it() {
        let wanted = ["nextgame", "turn  None: X", "turn  None: 81"];
        assert_eq!(
            found(
                |rows| super::propose(rows, false, crate::Options::new()),
                "Baker 1\nAnn X\nLane 7\nBaker 81"
            ),
            wanted
        );
    }
}
