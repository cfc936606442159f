//! `whole`: a cell holds a whole game. A row may have several such columns, which are found by their content.

use super::block::Block;
use super::labels::is_a_name;
use super::sketch::Sketch;
use crate::card::draft::Draft;
use crate::notation::word::{Class, classify};
use crate::sheet::keywords::is_error_value;
use crate::sheet::part::figure::{LEAST_HIGH_SCORE, USUAL_SCORES};
use crate::sheet::part::figure::{is_score, pins, value};
use crate::sheet::read::Support;
use crate::sheet::source::cells::Delimiter;
use crate::sheet::table::ColumnRole;
use crate::sheet::text::cells::number;
use crate::sheet::text::column_heading::Heading;
use crate::sheet::text::verdict::{LineVerdict, is_long_game, judge_line};

pub(super) fn sketch<'a>(block: &'a Block<'a>) -> Option<Sketch<'a>> {
    let header = block.header;
    let has_frames = header
        .headings
        .iter()
        .any(|heading| matches!(heading, Heading::Frame(3) | Heading::Ball { frame: 3, .. }));
    let is_by_frame = header
        .columns(Heading::FrameNumber)
        .any(|column| block.is_mostly(column, |text| number(text).is_some()));
    if has_frames || is_by_frame {
        return None;
    }
    let is_aligned = header.cutter.delimiter == Delimiter::Spaces;
    let mut sketch =
        Sketch::new(block, if is_aligned { Support::ALIGNED_MARKS } else { Support::MARKS_HEADER });
    let has_scores = are_mostly_scores(block);
    let mut columns: Vec<usize> =
        sketch.all_free().into_iter().filter(|&column| holds_games(block, column, has_scores)).collect();
    // Beside `Game 1`, `Game 2` is a game too, even if it has only scores so far.
    let is_numbered = |column: &usize| matches!(block.heading(*column), Heading::Game(Some(_)));
    if columns.iter().any(is_numbered) {
        columns.extend(sketch.all_free().into_iter().filter(is_numbered));
    }
    let are_names = columns.len() > 1
        && columns.iter().all(|&column| is_a_name(block, column))
        && !sketch.could_have_names();
    for &column in &columns {
        let has_low_score = block.heading(column) != Heading::Marks
            && block.column(column).any(|text| text.len() < 3 && is_score(text));
        let described =
            sketch.set_game(column, if has_low_score { ColumnRole::MarksOrScore } else { ColumnRole::Marks });
        described.name = are_names.then(|| header.text(column).to_owned());
        if let (Heading::Game(number), None) = (block.heading(column), &described.date) {
            described.game = number;
        }
    }
    (!columns.is_empty()).then_some(sketch)
}

/// Whether the columns that are headed as games have more scores than anything else.
fn are_mostly_scores(block: &Block<'_>) -> bool {
    let columns = (0..block.width()).filter(|&column| matches!(block.heading(column), Heading::Game(_)));
    let cells = columns.flat_map(|column| block.filled(column));
    let is_scored = |text: &&str| value(text) > Some(10) || pins(text) >= Some(LEAST_HIGH_SCORE);
    cells.clone().filter(is_scored).count() > cells.filter(|text| !is_score(text) && !is_scored(text)).count()
}

/// It takes several frames to show that a column holds games, unless its header says so.
fn holds_games(block: &Block<'_>, column: usize, has_scores: bool) -> bool {
    let has_long_game =
        || block.filled(column).any(|text| is_long_game(text, block.options) && !is_series(text));
    let is_count = |text: &str| text.parse::<u16>().is_ok();
    match block.heading(column) {
        // Under `Frames` or `Balls`, whole numbers are counts. Under `Mark`, they are the scores of a bowler called
        // Mark.
        Heading::Marks if block.header.text(column).ends_with(['s', 'S']) => {
            !block.filled(column).all(is_count) || block.rows().len() == 0
        }
        Heading::Marks => !block.is_mostly(column, |text| value(text) >= Some(LEAST_HIGH_SCORE)),
        Heading::Game(_) => {
            has_long_game() || block.column(column).any(|text| is_short_game(block, text, has_scores))
        }
        Heading::Total | Heading::Pins | Heading::FrameNumber | Heading::BallNumber => has_long_game(),
        heading => heading.is_unknown() && has_long_game(),
    }
}

fn is_short_game(block: &Block<'_>, text: &str, has_scores: bool) -> bool {
    let draft = Draft::of_line(text, block.options);
    let is_figure = value(text).is_some()
        || is_series(text)
        || matches!(classify(text), Class::Number | Class::Doubtful | Class::Date);
    let is_left_blank = text.is_empty() || (text == "-" && block.rows().len() > 1);
    // Among scores, `-5` and `?` are scores too, and not the start of a game.
    let has_signs_of_marks = text.len() > 1 && text.contains([' ', 'X', '/']);
    let is_plainly_marks =
        has_signs_of_marks && pins(text) < Some(LEAST_HIGH_SCORE) && draft.choice.best.is_legal();
    match is_figure || is_left_blank || (has_scores && !is_plainly_marks) {
        true => is_error_value(text),
        false => {
            is_error_value(text) || (draft.name.is_empty() && judge_line(&draft, false) == LineVerdict::Game)
        }
    }
}

/// Whether a cell has several scores, as `150/160/170` has, which can also be read as marks.
fn is_series(text: &str) -> bool {
    let parts = || text.split(['/', ' ']).map(|part| value(part).unwrap_or(0));
    parts().count() > 1
        && parts().all(|pins| USUAL_SCORES.contains(&pins))
        && parts().any(|pins| pins >= LEAST_HIGH_SCORE)
}
