//! Tells a line that was meant as a game, typos and all, from a name, a title or chat.

use std::ops::Range;

use super::names::likelihood;
use crate::Options;
use crate::card::draft::Draft;
use crate::notation::date::is_short_date;
use crate::notation::label::is_punctuated;
use crate::notation::lexer::{fold, is_separator, mark_of};
use crate::notation::syntax::Mark;
use crate::notation::word::{Class, Word, classify, is_counting, is_english, words};
use crate::sheet::keywords::{Likelihood, Term, is_surname, terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Game,
    /// A game only if it is all of the input: twenty dashes, `2024`, `G1`.
    GameIfAlone,
    /// Perhaps a game, for this reason.
    Doubtful(&'static str),
    Text,
}

/// Whether the line is only the ruling of a table or a heading.
pub(crate) fn is_rule(text: &str) -> bool {
    let is_ruling =
        |c| matches!(fold(c), '-' | '=' | '+' | ':' | '_' | '*' | '~' | '`' | '.' | '\u{2500}'..='\u{257f}');
    if !text.chars().all(|c| is_ruling(c) || is_separator(c)) {
        return false;
    }
    // Misses are dashes too, but come in ones and twos, and twenty of them are a game.
    let parts = || text.split(is_separator).filter(|part| !part.is_empty());
    let is_miss = |part: &str| part.chars().count() <= 2 && part.chars().all(|c| fold(c) == '-');
    let lone_dashes = parts().filter(|part| classify(part) == Class::Dash).count();
    !parts().all(is_miss) || (lone_dashes > 3 && lone_dashes != 20 && !text.contains('│'))
}

/// How many words of each sort a stretch of a line has.
#[derive(Debug, Default)]
struct Counts {
    /// Frames and small numbers.
    marks: usize,
    /// Those of them that only bowlers write: `X`, `7/`, `9-`, `08`.
    telling: usize,
    typos: usize,
    dashes: usize,
    pluses: usize,
    others: usize,
}

impl Counts {
    fn of(text: &str, from: usize) -> Self {
        let mut counts = Self::default();
        for word in
            words(text, from..text.len()).take(200).take_while(|word| word.text != "#" && word.text != "=")
        {
            let length = word.text.chars().count();
            match word.class() {
                _ if is_english(word.text) => counts.others += 1,
                // A frame that is still to be played speaks for a game, and not against it.
                _ if word.text == "__" => {}
                Class::Number if length <= 2 || word.text.ends_with(".0") => {
                    counts.marks += 1;
                    counts.telling += usize::from(length == 2 && word.text.starts_with('0'));
                }
                Class::Frame | Class::Doubtful
                    if crate::notation::styles::is_marks(word.text) && length > 1 && length <= 3 =>
                {
                    (counts.marks, counts.telling) = (counts.marks + 1, counts.telling + 1);
                }
                Class::Frame if length <= 9 || word.text.contains(['X', 'x']) => {
                    counts.marks += 1;
                    counts.telling += usize::from(length <= 3 || word.text.contains(['X', '(']));
                }
                Class::Typo if length > 1 || counts.marks > 0 || word.span.start == from => counts.typos += 1,
                Class::Dash => counts.dashes += 1,
                Class::Tag if word.text == "+" => counts.pluses += 1,
                Class::Doubtful if length <= 2 => counts.typos += 1,
                _ => counts.others += 1,
            }
        }
        counts
    }
}

/// Sorts a draft that was read as a line of notation. `among_named` is whether the sheet's games go by names.
pub(crate) fn sort(draft: &Draft, among_named: bool) -> Sort {
    let (text, marks) = (draft.text.as_str(), draft.frames());
    let Range { start, end } = draft.written().label;
    let (text, label) = (&text[start..], &text[start..end]);
    let (whole, after) = (Counts::of(text, 0), Counts::of(text, label.len()));
    let frames = after.marks + after.typos;
    let is_arithmetic = after.pluses > 0 && after.pluses + 3 >= after.marks && !text.contains(['X', '/']);
    let is_dense = whole.others < whole.marks / 2 + 6;
    let is_most_of_a_game = (is_dense && (whole.marks >= 9 || (whole.marks >= 6 && whole.telling >= 3)))
        || words(text, 0..text.len()).take(8).any(is_run_together);
    let is_prose = after.telling == 0 && after.typos + after.others > 2;
    // `Lane: 11 12` is a heading, unless Lane is one of the bowlers.
    let last = label.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or_default();
    let is_heading = match Term::of(last).filter(|_| last.len() > 1) {
        _ if is_surname(last) => (!among_named || frames < 2) && label.split_whitespace().count() == 1,
        term => term.is_some_and(|term| {
            !matches!(term, Term::Name | Term::Game | Term::Marks | Term::Pins | Term::Title | Term::Blind)
        }),
    };
    let is_headed_figures = is_heading && frames < 5 && after.telling < 2 && !marks.has(Mark::Strike);
    let is_legal = draft.choice.best.is_legal();
    let mut rest = words(text, label.len()..text.len());

    let is_sparse = (2..4).contains(&frames) && (marks.has(Mark::Empty) || text.trim().contains("\t\t\t"));
    let is_among_figures = whole.marks >= 9 && after.others + after.typos > 2 && !is_legal;
    if whole.telling == 0 && !is_arithmetic && !is_heading && (is_sparse || is_among_figures) {
        return Sort::Doubtful("its numbers stand among other figures or empty cells, and make no game");
    }
    let is_game = if is_most_of_a_game && !is_arithmetic {
        true
    } else if marks.is_empty() || is_arithmetic || is_prose || is_headed_figures {
        false
    } else if let (Some(only), None) = (rest.next(), rest.next()) {
        return sort_lone(&only, label, among_named);
    } else if label.is_empty() {
        (is_legal && after.marks + after.dashes > 0) || (frames > after.others && after.marks > 0)
    } else if is_punctuated(label) {
        (frames > after.others && after.marks > 0) || (is_legal && after.others == 0)
    } else {
        let is_short_game =
            after.others == 0 && (after.telling > 0 || (among_named && is_legal && !marks.are_balls));
        (frames >= 4 && frames > after.others) || (is_short_game && !is_chatty(label))
    };
    let spoken = terms(text).filter(|term| *term == Term::Spoken).count();
    match () {
        () if is_game => Sort::Game,
        () if is_arithmetic => Sort::Text,
        () if spoken >= 3 && spoken + whole.marks >= 5 && !text.contains('+') => {
            Sort::Doubtful("it tells of balls in words, which are not read")
        }
        () if whole.telling >= 3 => {
            Sort::Doubtful("it has several marks, but too many other words for a game")
        }
        () if after.marks + after.dashes >= 2
            && after.others == 0
            && !marks.is_empty()
            && (!is_heading || after.telling > 0)
            && !is_chatty(label) =>
        {
            Sort::Doubtful("a few small numbers may be frames, balls or scores")
        }
        () => Sort::Text,
    }
}

/// Whether a cell is enough of a game to show that its column holds games.
pub(crate) fn is_long_game(text: &str, options: Options) -> bool {
    if text.len() < 12
        || !text.contains(|c: char| c.is_numeric() || c == 'X' || c == 'x' || !c.is_ascii() || c == '-')
    {
        return false;
    }
    let draft = Draft::of_line(text, options);
    let is_list_of_totals = draft.choice.is_refused() && !text.contains(['X', 'x', '/', '-']);
    draft.choice.is_finished()
        || (draft.frames().len() > 4 && !is_list_of_totals && sort(&draft, false) == Sort::Game)
}

/// Names are capitalised; `love you x` is not a strike.
fn is_chatty(label: &str) -> bool {
    let mut words = label.split_whitespace().rev();
    words.next().is_some_and(|last| last.starts_with(char::is_lowercase) && !is_counting(last, false))
        && words.next().is_some()
}

/// Whether a word is long enough, and of marks enough, to be most of a game with no separators.
fn is_run_together(word: Word<'_>) -> bool {
    let length = word.text.chars().count();
    let marks = word.text.chars().filter(|&c| mark_of(c).is_some()).count();
    let is_worded = word.text.chars().all(|c| c.is_alphabetic() && !matches!(c, 'X' | 'x' | 'G'));
    let least = if word.text.contains(['X', 'x']) { 10 } else { 17 };
    length >= least && length - marks <= 2.max(length / 10) && !is_worded && word.class() != Class::Date
}

/// Sorts a line that has only one word after its label.
fn sort_lone(word: &Word<'_>, label: &str, among_named: bool) -> Sort {
    let (class, length, is_punctuated) = (word.class(), word.text.chars().count(), is_punctuated(label));
    let is_reference = length > 3 && word.text.chars().all(|c| c.is_ascii_digit() || c == '-' || c == '/');
    let starts_as_frame = word.text.starts_with(|c| mark_of(c).is_some());
    let is_game = match class {
        Class::Name | Class::Date | Class::Tag => false,
        Class::Doubtful if word.text == "F" => is_punctuated || label.is_empty(),
        _ if label.is_empty() && (class == Class::Doubtful || is_short_date(word.text)) => {
            return Sort::GameIfAlone;
        }
        Class::Frame if word.text.chars().all(char::is_lowercase) && word.text.contains(['g', 'o']) => false,
        Class::Typo if label.is_empty() => starts_as_frame,
        _ if label.is_empty() => true,
        Class::Typo => is_punctuated && starts_as_frame && length == 2,
        Class::Frame if is_punctuated => !is_reference,
        Class::Frame => {
            let is_result = word.text.trim_matches(|c: char| c.is_ascii_digit()) == "-" && length > 2;
            !is_reference && !is_result && !is_chatty(label) && !word.text.chars().all(char::is_lowercase)
        }
        Class::Dash => is_punctuated,
        Class::Doubtful => is_punctuated && crate::notation::styles::is_marks(word.text),
        Class::Number
            if (is_punctuated || (among_named && length == 2))
                && length <= 2
                && likelihood(label.trim_end_matches([':', ' '])) == Likelihood::Sure =>
        {
            return Sort::Doubtful("one small number after a name may be a frame, a ball or a score");
        }
        Class::Number => false,
    };
    if is_game { Sort::Game } else { Sort::Text }
}
