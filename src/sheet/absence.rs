//! Reads whether a bowler was absent, from the cells beside their scores.

use crate::notation::facts::Status;
use crate::sheet::keywords::{Term, alphabetic_words, is_all_terms, is_missing, terms};

/// Under `Absent`, a number up to this may count weeks missed. A higher one is the bowler's blind score.
const MOST_WEEKS_MISSED: u16 = 12;

/// The question that a column's header, or a JSON key, asks about the bowler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Absent,
    Present,
    Status,
    /// Whether somebody stood in, or who did.
    Substitute,
    Other,
}

impl Question {
    pub(crate) fn of(header: &str) -> Self {
        let is = |word: &str| header.trim_end_matches('?').eq_ignore_ascii_case(word);
        match header {
            _ if ["present", "attended", "attendance"].into_iter().any(is) => Self::Present,
            _ if is("status") => Self::Status,
            _ if is("sub") || is("substitute") => Self::Substitute,
            _ if terms(header).eq([Term::Blind]) => Self::Absent,
            _ => Self::Other,
        }
    }

    /// The status that this answer gives the scores, or `None` if they were bowled. An unclear answer gives
    /// `Marked`.
    pub(crate) fn answered(self, cell: &str) -> Option<Status> {
        // `absent - used avg` means that the bowler was absent, but `Blind Squirrels` does not.
        if cell.split(['-', ',', ';', ':', '(']).next().is_some_and(is_blind) {
            return Some(Status::Blind);
        } else if self == Self::Other || is_missing(cell) {
            return None;
        }
        match (self, cell.trim_end_matches(".0").to_lowercase().as_str()) {
            (Self::Present, "n" | "no" | "false" | "f" | "0" | "a") | (Self::Absent, "a" | "b" | "v") => {
                Some(Status::Blind)
            }
            (_, "n" | "no" | "false" | "f" | "0") | (Self::Present, "p") => None,
            _ if is_yes(cell) => (self == Self::Absent).then_some(Status::Blind),
            // A number is the score that the bowler would get, or a count of weeks.
            (_, other)
                if other
                    .trim_end_matches('%')
                    .parse::<u16>()
                    .is_ok_and(|pins| pins > MOST_WEEKS_MISSED || self != Self::Absent) =>
            {
                None
            }
            (Self::Status, other) => ["b", "v"].contains(&other).then_some(Status::Marked),
            (Self::Substitute, "s" | "sub") => None,
            _ => Some(Status::Marked),
        }
    }
}

/// Whether a cell says yes, or is ticked.
pub(crate) fn is_yes(cell: &str) -> bool {
    let answers = ["y", "yes", "true", "t", "1", "x", "✓", "✔"];
    answers.iter().any(|yes| yes.eq_ignore_ascii_case(cell.trim_end_matches(".0")))
}

/// Combines several answers. A clear `Blind` wins over an unclear one.
pub(crate) fn clearest(answers: impl Iterator<Item = Status>) -> Option<Status> {
    answers.max_by_key(|&status| status == Status::Blind)
}

fn is_blind(word: &str) -> bool {
    Term::of(word) == Some(Term::Blind)
}

/// Whether a name says that nobody bowled: `Vacant`, `Ann (abs)`, `Ann - absent` or `BLIND (Ann)`, but not `Vic Abs`.
pub(crate) fn is_absent(name: &str) -> bool {
    if !alphabetic_words(name).any(is_blind) {
        return false;
    }
    let mut parts =
        name.trim_matches(|c: char| !c.is_alphabetic()).split(['(', ')', '[', ']', '-', '–', ',', ':', '*']);
    // `Blind, Ann` is a surname and a first name.
    let has_first_note = !name.contains(',') && parts.clone().next().is_some_and(is_blind);
    // A word in a different letter case from the name is a note, as in `Ann ABSENT`.
    let stands_out = |word: &str| {
        word.starts_with(char::is_lowercase)
            || (!word.contains(char::is_lowercase) && name.contains(char::is_lowercase))
    };
    let has_last_note = parts.next_back().is_some_and(is_blind);
    let stands_in = || name.split_once(" for ").is_some_and(|(first, _)| is_blind(first));
    let has_no_name = || is_all_terms(name) && terms(name).any(|term| term == Term::Blind);
    let has_inner_note = || name.split(' ').any(|word| is_blind(word) && stands_out(word));
    has_first_note || has_last_note || stands_in() || has_no_name() || has_inner_note()
}
