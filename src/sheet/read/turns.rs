//! `turns`: a ball or a frame to a line with no header, after a bowler's name or the frame's number.

use std::collections::HashMap;

use super::{LineReader, Support};
use crate::notation::boxes::Placed;
use crate::notation::few::Few;
use crate::notation::leaves::bare_length;
use crate::notation::lexer::whole_figure;
use crate::notation::word::{Class, Word, classify, words};
use crate::sheet::keywords::{Term, is_all_terms, is_error_value, terms};
use crate::sheet::part::figure::LEAST_HIGH_SCORE;
use crate::sheet::row_item::{Entry, Naming, RowContext, RowItem, RowItems, Turn, TurnContents};
use crate::sheet::skip_reason::SkipReason;
use crate::sheet::source::cells::{Cell, Delimiter, cell, filled};
use crate::sheet::source::{Form, Row};
use crate::sheet::text::cells::number;
use crate::sheet::text::cells::{is_ball, is_frame, is_wordy};

/// `Ann⇥7`, with the bowlers taking turns.
struct ByName {
    delimiter: Delimiter,
    contents: TurnContents,
    /// Names that appear more than once. Whatever follows one of them is taken for a ball, however badly it is
    /// typed.
    regulars: Vec<String>,
    /// Whether each line could also be a separate game. If so, only finished games count in favour of this layout.
    must_finish: bool,
}

/// `Frame 1: 81`, or `1. 81`.
struct ByNumber {
    is_worded: bool,
}

/// A turn is a short line: a name, perhaps a frame's number, one frame, and a total.
const MOST_BYTES: usize = 200;
const MOST_WORDS: usize = 9;

const FRAMES: usize = 10;
/// A name of up to four words, and its ball.
const MOST_WORDS_WITH_NAME: usize = 5;
/// A tenth frame with signs between its balls, and a slip of the finger.
const LONGEST_FRAME: usize = 7;
/// Longer text beside a bowler's name is a remark, and not a mistyped ball.
const LONGEST_BAD_BALL: usize = 11;

/// The balls of a perfect game. Fewer, with no name that comes again, show nothing.
const LEAST_BALLS: usize = 12;

pub(crate) fn propose(all: &[Row<'_>], in_workbook: bool) -> Vec<Box<dyn LineReader>> {
    let is_short =
        |text: &str| text.len() < MOST_BYTES && words(text, 0..text.len()).nth(MOST_WORDS).is_none();
    let lines: Vec<Option<&str>> = all
        .iter()
        .map(|row| Some(row.text).filter(|text| row.form == Form::Plain && is_short(text)))
        .collect();
    let mut proposals: Vec<Box<dyn LineReader>> = Vec::new();
    for &delimiter in Delimiter::candidates(in_workbook) {
        for reader in ByName::propose(&lines, delimiter) {
            proposals.push(Box::new(reader));
        }
    }
    // With the word `Frame`, two lines show it. Without, it takes a whole game.
    for (is_worded, last) in [(true, 2), (false, FRAMES as u32)] {
        let reader = ByNumber { is_worded };
        let numbers: Vec<u32> =
            lines.iter().flatten().filter_map(|text| Some(reader.parts(text)?.1)).collect();
        if numbers.contains(&1) && numbers.contains(&last) {
            proposals.push(Box::new(reader));
        }
    }
    proposals
}

fn is_heading(label: &str) -> bool {
    (is_all_terms(label) || Term::of(label).is_some())
        && label.len() > 1
        && terms(label).all(|term| term != Term::Name)
}

/// The two parts of a line that is a name and one short word.
pub(super) fn name_and_value(
    delimiter: Delimiter,
    text: &str,
    cells: &mut Vec<Cell>,
) -> Option<(Cell, Cell)> {
    delimiter.split(text, cells);
    cells.retain(|cell| !cell.is_empty());
    let (name, value) = match (delimiter, &cells[..]) {
        (Delimiter::Spaces, [first, .., value])
            if cells.len() <= MOST_WORDS_WITH_NAME && !text.contains([',', ';', '\t', '|']) =>
        {
            let end = text[..cells[cells.len() - 2].end].trim_end_matches(':').len();
            (first.start..end.max(first.start), value.clone())
        }
        (Delimiter::Csv(_) | Delimiter::Bar | Delimiter::Worksheet, [name, value]) => {
            (name.clone(), value.clone())
        }
        _ => return None,
    };
    let is_turn = could_be_name(&text[name.clone()]) && could_be_turn(&text[value.clone()]);
    is_turn.then_some((name, value))
}

fn could_be_name(label: &str) -> bool {
    let has_marks = label
        .split(' ')
        .skip(1)
        .filter(|word| matches!(classify(word), Class::Frame | Class::Number))
        .count()
        > 1;
    // A membership number, such as `B1001`, can serve as a name.
    let is_member =
        label.starts_with(char::is_alphabetic) && label.len() > 3 && classify(label) == Class::Name;
    let has_signs = label.contains([':', '/']) || label.starts_with('#');
    (is_wordy(label) || is_member) && !has_signs && !has_marks
}

/// Whether a word is a ball or a frame. It may be mistyped, but the number in `Ann⇥167` is a total.
fn could_be_turn(written: &str) -> bool {
    let could_be_frame = || {
        bare_length(written, |_| true) <= LONGEST_FRAME
            && matches!(classify(written), Class::Typo | Class::Frame | Class::Number | Class::Doubtful)
            && whole_figure(written).flatten().map(i32::from) < Some(LEAST_HIGH_SCORE)
    };
    is_ball(written) || is_error_value(written) || could_be_frame()
}

impl ByName {
    /// The ways in which a block's `lines` could be turns. One that is too long to be a turn is `None`.
    fn propose(lines: &[Option<&str>], delimiter: Delimiter) -> Vec<Self> {
        let mut cells = Vec::new();
        let mut turns: Vec<Option<(String, &str)>> = Vec::new();
        for line in lines {
            turns.push(line.and_then(|text| {
                let (name, value) = name_and_value(delimiter, text, &mut cells)?;
                Some((text[name].to_lowercase(), &text[value]))
            }));
        }
        // Turns come one after another. `Guest 1` above a game is a name.
        if !turns.windows(2).any(|pair| pair.iter().all(Option::is_some)) {
            return Vec::new();
        }
        let mut counts = HashMap::<&str, usize>::new();
        for (name, _) in turns.iter().flatten() {
            *counts.entry(name).or_default() += 1;
        }
        // A heading such as `Lane 7` may come again, but not as often as a bowler called Lane does.
        counts.retain(|name, count| match Term::of(name) {
            _ if !is_heading(name) => true,
            Some(Term::Frame | Term::Ball | Term::Game) => false,
            _ => *count >= FRAMES,
        });
        let of_bowlers = turns.iter().flatten().filter(|(name, _)| counts.contains_key(name.as_str()));
        let values: Vec<&str> = of_bowlers.map(|(_, value)| *value).collect();
        let balls = values.iter().filter(|value| is_ball(value)).count();
        let regulars: Vec<String> =
            counts.iter().filter(|(_, count)| **count > 1).map(|(name, _)| (*name).to_owned()).collect();
        let is_spaced = delimiter == Delimiter::Spaces;
        if regulars.is_empty() && (is_spaced || balls < LEAST_BALLS) {
            return Vec::new();
        }
        let mut readers = Vec::new();
        if balls > 0 || !is_spaced {
            let labelled = lines.iter().flatten().filter(|text| text.contains(':')).count();
            let numbers = values.iter().filter(|value| whole_figure(value).is_some()).count();
            let may_be_games = is_spaced && (2 * labelled > values.len() || 2 * numbers < values.len());
            let must_finish = may_be_games || balls == 0;
            readers.push(Self {
                delimiter,
                contents: TurnContents::Ball,
                regulars: regulars.clone(),
                must_finish,
            });
        }
        if balls < values.len() && counts.values().any(|&count| count >= FRAMES) {
            readers.push(Self { delimiter, contents: TurnContents::Frame, regulars, must_finish: true });
        }
        readers
    }

    /// Reads a row whose name or ball is missing or mistyped. Ignoring it would shift every later ball.
    fn read_incomplete(
        &self,
        row: Row<'_>,
        cells: &mut Vec<Cell>,
        context: &mut RowContext,
    ) -> Option<RowItem> {
        self.delimiter.split(row.text, cells);
        let [name, value] = [0, 1].map(|column| cell(cells, column));
        let (label, written) = (&row.text[name.clone()], &row.text[value.clone()]);
        let has_two_cells = cells.len() >= 2 && filled(&cells[2..]) == 0;
        if self.delimiter == Delimiter::Spaces || !has_two_cells || label.starts_with('#') {
            return None;
        }
        let is_regular = self.regulars.contains(&label.to_lowercase());
        if is_regular && (1..=LONGEST_BAD_BALL).contains(&written.len()) && whole_figure(written).is_none() {
            return Some(self.turn(row, name, value, context));
        }
        let lacks_ball = is_regular && written.is_empty();
        let lacks_name = is_ball(written) && terms(label).next().is_none();
        (lacks_ball || lacks_name).then_some(RowItem::Skipped(SkipReason::INCOMPLETE_TURN))
    }

    fn turn(&self, row: Row<'_>, name: Cell, value: Cell, context: &mut RowContext) -> RowItem {
        let mut draft = context.draft(row);
        self.delimiter.unescape(&row.text[name], &mut draft.name);
        let turn = Turn { cells: Few::of(Placed::new(value, 0)), contents: self.contents, ..Turn::default() };
        RowItem::Turn(Entry { draft, naming: Naming::OnRow }, Box::new(turn))
    }
}

impl LineReader for ByName {
    fn read(&self, row: Row<'_>, context: &mut RowContext) -> RowItems {
        let mut cells = Vec::new();
        let Some((name, value)) = name_and_value(self.delimiter, row.text, &mut cells) else {
            return self.read_incomplete(row, &mut cells, context).into_iter().collect();
        };
        let label = &row.text[name.clone()];
        let is_bowler = !is_heading(label) || self.regulars.contains(&label.to_lowercase());
        is_bowler.then(|| self.turn(row, name, value, context)).into_iter().collect()
    }

    fn support(&self) -> Support {
        if self.must_finish { Support::CONTENT } else { Support::IN_PLACE }
    }
}

impl ByNumber {
    /// The name before the frame's number, that number, the marks, and any running total after them.
    fn parts(&self, text: &str) -> Option<(Cell, u32, Cell, Option<Cell>)> {
        let mut all = words(text, 0..text.len());
        let opening = match self.is_worded {
            true => {
                all.find(|word| word.text.len() > 1 && Term::of(word.text) == Some(Term::Frame))?.span.start
            }
            false => 0,
        };
        let frame = number(all.next()?.text.trim_end_matches([':', '.', ')']))?;
        let is_remark = |word: &Word<'_>| {
            word.text.strip_prefix('(').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
        };
        let rest: Vec<_> = all
            .take_while(|word| !is_remark(word))
            .filter(|word| !["=", "->", "→"].contains(&word.text))
            .take(6)
            .collect();
        let is_total = |word: &&Word<'_>| {
            let follows_sign = text[..word.span.start].trim_end().ends_with(['=', '>', '→', '\t', '|']);
            // One digit in brackets is a split.
            let is_bracketed = word.text.starts_with('(') && word.text.len() > "(8)".len();
            let follows_whole_frame = rest[0].text.len() > 1 || (rest[0].text == "X" && frame < 10);
            rest.len() > 1 && (follows_sign || is_bracketed || follows_whole_frame)
        };
        let total = rest
            .last()
            .filter(is_total)
            .map(|word| {
                word.span.start + usize::from(word.text.starts_with('('))
                    ..word.span.end - usize::from(word.text.ends_with(')') && word.text.len() > 1)
            })
            .filter(|span| whole_figure(&text[span.clone()]).is_some());
        let marks = rest.first()?.span.start..rest[rest.len() - 1 - usize::from(total.is_some())].span.end;
        let is_typo =
            self.is_worded && rest.len() == 1 && matches!(rest[0].class(), Class::Typo | Class::Doubtful);
        (frame <= 12 && (is_frame(&text[marks.clone()].replace(',', " ")) || is_typo)).then_some((
            0..opening,
            frame,
            marks,
            total,
        ))
    }
}

impl LineReader for ByNumber {
    fn read(&self, row: Row<'_>, context: &mut RowContext) -> RowItems {
        let Some((name, frame, marks, running)) = self.parts(row.text).filter(|_| !row.text.starts_with('#'))
        else {
            return RowItems::new();
        };
        let mut draft = context.draft(row);
        draft.name.push_str(crate::notation::label::name(row.text[name].trim_end_matches([' ', ',', '-'])));
        let naming = if draft.name.is_empty() { Naming::Unstated } else { Naming::OnRow };
        let cells = Few::of(Placed::new(marks, 0));
        let turn = Turn {
            cells,
            contents: TurnContents::Frame,
            frame: Some(frame),
            is_numbered: true,
            running,
            ..Turn::default()
        };
        RowItem::Turn(Entry { draft, naming }, Box::new(turn)).alone()
    }

    fn support(&self) -> Support {
        if self.is_worded { Support::HINT } else { Support::CONTENT }
    }
}

#[cfg(test)]
mod tests {
    use crate::sheet::read::tests::found;

    #[test]
    fn a_heading_is_no_turn_but_any_name_is() {
        let text = "Lane\t7\nJoy Week\t7\nJoy Week\t2\nTom 2\t10";
        let wanted = ["turn Joy Week None: 7", "turn Joy Week None: 2", "turn Tom 2 None: 10"];
        assert_eq!(found(|rows| super::propose(rows, false), text), wanted);
    }
}
