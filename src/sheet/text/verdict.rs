//! Decides whether a line was meant as a game, even with typos, or is a name, a title or chat.
//!
//! A finished game needs no such test. Any other line is judged by its words and its label.

use std::ops::Range;

use super::names::likelihood;
use super::word_counts::{
    MOST_OF_A_GAME, RUN_OF_NUMBERS, SEVERAL_MARKS, SHORTEST_GAME, WordCounts, WordKind, is_plainly_text,
    is_prose,
};
use crate::Options;
use crate::card::draft::Draft;
use crate::notation::characters::{fold, has_cells, is_separator, mark_of};
use crate::notation::date::{is_short_date, is_whole_date};
use crate::notation::label::is_punctuated;
use crate::notation::styles::{Style, is_marks};
use crate::notation::syntax::{Mark, WrittenMark};
use crate::notation::vocabulary::is_counting;
use crate::notation::word::{Class, classify, words};
use crate::sheet::keywords::{Likelihood, Term, alphabetic_words, is_surname};
use crate::sheet::skip_reason::SkipReason;

/// Whether a line was meant as a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineVerdict {
    Game,
    /// A game only if it is all of the input: twenty dashes, `2024`, `G1`.
    GameIfAlone,
    /// Perhaps a game, for this reason.
    Doubtful(SkipReason),
    Text,
}

pub(crate) const ONE_NUMBER: LineVerdict = LineVerdict::Doubtful(SkipReason::ONE_SMALL_NUMBER);

/// The sort of label that comes before the marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LabelShape {
    Nothing,
    /// A label that ends in a colon or a dash.
    Closed,
    /// Words that may be a name.
    Open,
    /// A word that numbers usually follow: `Lanes 11 12`, or `ball: 15`.
    Heading,
    /// Words in lower case: `love you x`.
    Talk,
}

impl LabelShape {
    /// `may_be_bowler` is whether a keyword such as `Lane` may be a name here.
    fn of(label: &str, may_be_bowler: bool) -> Self {
        let Some(last) = alphabetic_words(label).next_back() else {
            return if label.is_empty() { Self::Nothing } else { Self::Closed };
        };
        let is_one_word = alphabetic_words(label).count() == 1;
        let is_heading = match Term::of(last) {
            None | Some(Term::Name | Term::Game | Term::Marks | Term::Pins | Term::Title | Term::Blind) => {
                false
            }
            _ if is_surname(last) => is_one_word && !may_be_bowler,
            _ => last.len() > 1 && likelihood(label.trim_end_matches([':', ' '])) != Likelihood::Sure,
        };
        match last.starts_with(char::is_lowercase) {
            _ if is_heading => Self::Heading,
            _ if is_punctuated(label) => Self::Closed,
            true if !is_one_word && !is_counting(last, false) => Self::Talk,
            _ => Self::Open,
        }
    }
}

/// Whether a line is several legal frames with spaces between them, one of them no plain number, and nothing after.
pub(crate) fn is_plainly_begun(draft: &Draft) -> bool {
    let (frames, text) = (draft.frames(), draft.text.trim_end());
    let is_no_number = |written: WrittenMark| match written.mark {
        Mark::Miss => !frames.are_balls && &text[written.span()] == "-",
        Mark::Spare => !frames.are_balls,
        mark => mark == Mark::Strike,
    };
    let is_only_reading = draft.choice.best.is_legal()
        && draft.choice.rival.is_none()
        && matches!(draft.choice.best.dialect.style, Style::Frames | Style::Balls);
    let has_several_frames = is_only_reading && frames.len() >= SEVERAL_MARKS;
    let is_all_frames = || frames[frames.len() - 1].span().end == text.len() && !has_cells(text);
    has_several_frames && is_all_frames() && frames.marks().any(is_no_number)
}

/// Judges a draft that was read as a line of notation. `among_named` is whether the sheet's games have names.
pub(crate) fn judge_line(draft: &Draft, among_named: bool) -> LineVerdict {
    let Range { start, end } = draft.written().label;
    let (label, marks) = (&draft.text[start..end], &draft.text[end..]);
    if is_plainly_begun(draft)
        && !matches!(LabelShape::of(label, among_named), LabelShape::Heading | LabelShape::Talk)
    {
        return LineVerdict::Game;
    }
    let (line, body) = (WordCounts::of(&draft.text[start..]), WordCounts::of(marks));
    let shape = LabelShape::of(label, among_named && body.frames() > 1);
    let mut all = words(marks, 0..marks.len());
    let lone_word = all.next().filter(|_| all.next().is_none());
    if body.is_arithmetic() {
        LineVerdict::Text
    } else if line.sure == 0 && shape != LabelShape::Heading && are_among_figures(draft, &body) {
        LineVerdict::Doubtful(SkipReason::NUMBERS_AMONG_CELLS)
    } else if line.is_most_of_a_game() {
        LineVerdict::Game
    } else if draft.frames().is_empty() {
        LineVerdict::Text
    } else if let Some(word) = lone_word {
        judge_one_word(word.text, label, shape, among_named)
    } else {
        match judge_few_words(draft, &body, shape, among_named) {
            LineVerdict::Text if line.sure >= SEVERAL_MARKS => {
                LineVerdict::Doubtful(SkipReason::FRAMES_AMONG_WORDS)
            }
            verdict => verdict,
        }
    }
}

/// Whether bare numbers look like a row of some table: a few with gaps between them, or many beside larger ones.
fn are_among_figures(draft: &Draft, body: &WordCounts) -> bool {
    match body.frames() {
        2..RUN_OF_NUMBERS => draft.frames().has(Mark::Empty) || draft.text.trim().contains("\t\t\t"),
        MOST_OF_A_GAME.. => body.others + body.typos > 2 && !draft.choice.best.is_legal(),
        _ => false,
    }
}

/// Judges a line that has a few words after its label.
fn judge_few_words(draft: &Draft, body: &WordCounts, shape: LabelShape, among_named: bool) -> LineVerdict {
    let is_legal = draft.choice.best.is_legal();
    let is_prose = body.sure == 0 && body.typos + body.others > 2;
    let is_mostly_marks = body.marks > 0 && body.frames() > body.others && !is_prose;
    let is_all_marks = body.others == 0;
    let is_game = match shape {
        LabelShape::Nothing | LabelShape::Closed => {
            is_mostly_marks || (is_legal && (is_all_marks || body.marks > 0))
        }
        _ if !is_mostly_marks => false,
        LabelShape::Heading => {
            body.frames() > RUN_OF_NUMBERS || body.sure > 1 || draft.frames().has(Mark::Strike)
        }
        _ if body.frames() >= RUN_OF_NUMBERS => true,
        LabelShape::Talk => false,
        LabelShape::Open if body.sure > 0 => is_all_marks,
        LabelShape::Open => among_named && is_legal && !draft.frames().are_balls,
    };
    match shape {
        _ if is_game => LineVerdict::Game,
        LabelShape::Open if is_all_marks && body.marks + body.dashes > 1 => {
            LineVerdict::Doubtful(SkipReason::FEW_SMALL_NUMBERS)
        }
        _ => LineVerdict::Text,
    }
}

/// Judges a line that has only one word after its label.
fn judge_one_word(word: &str, label: &str, shape: LabelShape, among_named: bool) -> LineVerdict {
    let is_short = word.chars().count() <= 2;
    // `555-0134` and `3-1` are a telephone number and a result, and `gg` and `Over 60s` are words.
    let is_numbers = word.split(['-', '/']).all(|part| part.parse::<u32>().is_ok());
    let is_mistyped_date = is_numbers && word.matches('/').count() == 2;
    let is_chat = match shape {
        LabelShape::Open => word.ends_with(char::is_lowercase) && !word.contains(['X', '/']),
        _ => word.chars().all(char::is_lowercase) && word.contains(['g', 'o']),
    };
    let is_game = match (classify(word), shape) {
        (Class::Name | Class::Date | Class::Tag, _) | (_, LabelShape::Talk) => false,
        (_, LabelShape::Heading) => word.contains('X'),
        (Class::Doubtful, LabelShape::Nothing | LabelShape::Closed) if word == "F" => true,
        (Class::Doubtful, LabelShape::Nothing) => return LineVerdict::GameIfAlone,
        (_, LabelShape::Nothing) if is_short_date(word) || is_mistyped_date => {
            return LineVerdict::GameIfAlone;
        }
        (Class::Frame, _) if is_chat => false,
        (Class::Typo, LabelShape::Nothing) => word.starts_with(|c| mark_of(c).is_some()),
        (_, LabelShape::Nothing) => true,
        (Class::Number, _) => {
            let is_placed = shape == LabelShape::Closed || (among_named && word.len() == 2);
            let is_bowler = likelihood(label.trim_end_matches([':', ' '])) == Likelihood::Sure;
            return if is_short && is_placed && is_bowler { ONE_NUMBER } else { LineVerdict::Text };
        }
        (Class::Frame, LabelShape::Closed) => {
            !is_numbers || !(is_whole_date(word) || word.len() > "7-2".len())
        }
        (Class::Frame, _) => !is_numbers,
        (Class::Typo, LabelShape::Closed) => is_short && word.starts_with(|c| mark_of(c).is_some()),
        (Class::Dash | Class::Doubtful, LabelShape::Closed) => is_marks(word),
        _ => false,
    };
    if is_game { LineVerdict::Game } else { LineVerdict::Text }
}

/// Whether its marks are so few and so unclear that they may be a page number, a date, a time or kisses: `- 1 -`,
/// `1/2`, `8:15?`, `:-/`, `xx`. Among whole games, and in chat, they are read as such.
pub(crate) fn has_only_stray_marks(draft: &Draft) -> bool {
    /// A longer run of marks is unlikely to be an accident.
    const MOST_BYTES: usize = 9;
    let marks = draft.text[draft.written().label.end..].trim_matches(is_separator);
    let mut all = words(marks, 0..marks.len());
    if marks.len() > MOST_BYTES || all.clone().count() >= RUN_OF_NUMBERS {
        return false;
    }
    let is_plain_frame = |word: &str| {
        let is_pair =
            word.len() == 2 && word.contains(char::is_numeric) && WordKind::of(word) == WordKind::Sure;
        is_pair || (word.contains(|c| fold(c) == 'X') && is_marks(word))
    };
    let are_whole_frames =
        !draft.choice.is_refused() && !draft.frames().are_balls && draft.game().lane().ball == 1;
    match all.clone().count() {
        _ if all.any(|word| is_plain_frame(word.text)) => false,
        1 if marks.bytes().all(|byte| byte == b'x' || byte.is_ascii_digit()) => true,
        1 if is_short_date(marks) || marks.contains(':') || marks.len() <= "7-2".len() => true,
        _ => !are_whole_frames,
    }
}

/// Whether a cell is enough of a game to show that its column holds games.
pub(crate) fn is_long_game(text: &str, options: Options) -> bool {
    if text.len() < SHORTEST_GAME || is_prose(text) || is_plainly_text(text) {
        return false;
    }
    let draft = Draft::of_line(text, options);
    let is_list_of_totals = draft.choice.is_refused() && !text.contains(['X', 'x', '/', '-']);
    match draft.frames().len() {
        _ if draft.choice.is_finished() => true,
        ..=RUN_OF_NUMBERS => false,
        _ => !is_list_of_totals && judge_line(&draft, false) == LineVerdict::Game,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict_of(text: &str) -> LineVerdict {
        judge_line(&Draft::of_line(text, Options::new()), false)
    }

    #[test]
    fn a_line_that_is_mostly_marks_is_a_game() {
        for text in ["X", "Ann X 7/", "Ann: X 7/ 9k", "Jo Best: 81 72", "81 72 63", "Ann: X7/9-X-88/k6XXX81"]
        {
            assert_eq!(verdict_of(text), LineVerdict::Game, "{text}");
        }
        let texts = [
            "Lanes 11 12",
            "love you x",
            "Owls 3-1",
            "50/50 winner: Sue",
            "17 Mar 26 (week 2)",
            "Week 2 - 7/7",
        ];
        for text in texts {
            assert_eq!(verdict_of(text), LineVerdict::Text, "{text}");
        }
    }

    #[test]
    fn stray_marks_have_no_whole_frame() {
        let is_one = |text| has_only_stray_marks(&Draft::of_line(text, Options::new()));
        assert!(["- 1 -", "1/2", "23", "7-2", "xx", "?", ":-/", "can we do 8:15?"].into_iter().all(is_one));
        assert!(!["X", "7/", "81 72", "7/9-8/", "x 7/"].into_iter().any(is_one));
    }
}
