//! What the text of one cell is: a ball, a frame, a number or words.

use crate::card::draft::Draft;
use crate::notation::leaves::bare_length;
use crate::notation::lexer::whole_figure;
use crate::notation::styles::{self, whole_ball};
use crate::notation::syntax::Mark;
use crate::notation::totals::Total;
use crate::notation::word::{Class, classify};
use crate::sheet::keywords::{Term, is_error_value, is_missing};
use crate::sheet::source::cells::Cell;
use crate::{Error, ErrorKind};

/// A tenth frame of three tens, `10 10 10`, has this many characters besides its spaces.
const LONGEST_FRAME: usize = 6;

/// A name may have a number in it, but text with more digits than this is a date or a code.
const MOST_DIGITS_IN_A_NAME: usize = 4;

pub(crate) fn is_ball(text: &str) -> bool {
    whole_ball(text).is_some_and(|mark| !matches!(mark, Mark::Pins(11..) | Mark::Negative))
}

pub(crate) fn is_frame(text: &str) -> bool {
    let is_short = bare_length(text, |c| !" ()-/".contains(c)) <= LONGEST_FRAME;
    is_error_value(text)
        || (is_short && text.split_whitespace().all(|word| is_marks(word) || styles::is_marks(word)))
}

/// Whether a cell is nothing but marks, numbers or dates. A lone `F` may head a column, but beside a ball it is a foul.
pub(crate) fn is_marks(text: &str) -> bool {
    let is_mark = |word| match classify(word) {
        Class::Frame | Class::Number | Class::Date | Class::Dash => true,
        Class::Doubtful => text.len() > 1 && styles::is_marks(word),
        _ => false,
    };
    !text.is_empty() && text.split_whitespace().all(is_mark)
}

/// Whether a cell has a word in it that could be a name.
pub(crate) fn is_wordy(text: &str) -> bool {
    let has_word =
        text.split_whitespace().any(|word| matches!(classify(word), Class::Name | Class::Doubtful));
    let is_code = || text.matches(|c: char| c.is_ascii_digit()).count() > MOST_DIGITS_IN_A_NAME;
    let is_flag = matches!(text, "true" | "false" | "TRUE" | "FALSE");
    let is_a_value = || is_marks(text) || is_code() || is_flag;
    has_word && !is_a_value()
}

/// The number of a frame or a ball: `3`, `3rd`, `Frame 3` or `Ball 2`.
pub(crate) fn number(text: &str) -> Option<u32> {
    if let Some(number) = whole_figure(text) {
        return number.map(u32::from);
    }
    let digits = text.trim_matches(|c: char| !c.is_ascii_digit());
    let (before, after) = text.split_once(digits)?;
    let after =
        ["st", "nd", "rd", "th"].iter().find_map(|ending| after.strip_prefix(ending)).unwrap_or(after);
    let counts = |word: &str| {
        !word.contains(char::is_alphabetic) || matches!(Term::of(word), Some(Term::Frame | Term::Ball))
    };
    digits.parse().ok().filter(|_| counts(before) && counts(after))
}

/// The number in a cell, if that is what it holds.
pub(crate) fn figure(text: &str, cell: Cell) -> Option<Total> {
    Some(Total::new(whole_figure(&text[cell.clone()])??, cell))
}

/// The total in a cell of the draft's row. Anything else that is written there gets a warning.
pub(crate) fn read_total(draft: &mut Draft, cell: Cell) -> Option<Total> {
    let written = &draft.text[cell.clone()];
    let number = whole_figure(written);
    if number.is_none() && !is_missing(written) && Term::of(written) != Some(Term::Blind) {
        let warning = Error::from(ErrorKind::BadTotal)
            .because("it was not checked against the frames")
            .with_help("write the total as a number, or leave the cell empty");
        draft.doubt(warning, cell.clone());
    }
    Some(Total::new(number??, cell))
}
