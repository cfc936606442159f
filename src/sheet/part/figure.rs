//! One written figure of a recap, and what it stands for.

use std::ops::Range;
use std::sync::Arc;

use crate::card::finding::grouped;
use crate::error::Place;
use crate::notation::facts::{Facts, Status};
use crate::notation::lexer::whole_figure;
use crate::sheet::keywords::{Term, is_missing, terms};
use crate::sheet::part::slot::{Extent, Pins, Slot};
use crate::{Error, ErrorKind};

pub(crate) const PERFECT: i32 = 300;
/// A number of three digits cannot be a frame, and is seldom a handicap, an age or a lane.
pub(crate) const LEAST_HIGH_SCORE: i32 = 100;

/// Nearly all games score in this range, and few handicaps, lanes or points are in it.
pub(crate) const USUAL_SCORES: std::ops::RangeInclusive<i32> = 50..=PERFECT;

/// Whether a cell is a score, even one that nobody bowled or that cannot be: `167`, `b130`, `blind`, `450`.
pub(crate) fn is_score(text: &str) -> bool {
    value(text).is_some() || is_blind(text)
}

/// A cell from its first digit to its last.
fn digits_of(text: &str) -> &str {
    text.trim_matches(|c: char| !c.is_numeric())
}

/// Whatever is written around a cell's digits, without brackets at either end.
fn around_digits(text: &str) -> String {
    text.replacen(digits_of(text), "", 1).trim_matches([' ', '(', ')']).to_owned()
}

/// The digits of a cell, if they are one number and could be a score.
fn score_in(text: &str) -> Option<Option<u16>> {
    whole_figure(Some(digits_of(text)).filter(|number| number.len() > 1)?)
}

/// Whether a cell says that nobody bowled: `blind`, `A` or `b130`.
pub(crate) fn is_blind(text: &str) -> bool {
    let says_blind = |words: &str| {
        ["b", "a", "v"].iter().any(|initial| words.eq_ignore_ascii_case(initial))
            || terms(words).eq([Term::Blind])
    };
    match digits_of(text) {
        "" => says_blind(text.trim_matches([' ', '(', ')'])),
        _ => score_in(text).is_some() && says_blind(&around_digits(text)),
    }
}

/// The pins of a score with a letter or two beside it. After two digits, a letter may be a mistyped third.
fn marked(text: &str) -> Option<i32> {
    let (score, letters) = (score_in(text)??, around_digits(text));
    let is_typo = digits_of(text).len() < 3 && letters.contains(['O', 'o', 'I', 'l']);
    let is_coded = (1..3).contains(&letters.len()) && letters.bytes().all(|byte| byte.is_ascii_alphabetic());
    (is_coded && !is_typo).then_some(score.into())
}

/// The pins in a game's cell, ignoring letters and signs: `150`, `b150`, `150p`, `(150)` or `150*`.
pub(crate) fn pins(text: &str) -> Option<i32> {
    value(text).or_else(|| value(text.trim_matches(['(', ')', '*']))).or_else(|| marked(text))
}

pub(crate) fn value(text: &str) -> Option<i32> {
    let plain = grouped(text).map(|(value, _)| value).or_else(|| whole_figure(text)?);
    plain.or_else(|| score_in(text).filter(|_| is_blind(text))?).map(i32::from)
}

/// A handicap, which may be below 0. One in brackets is taken to be above, until a total shows otherwise.
pub(crate) fn handicap(text: &str) -> Option<i32> {
    let text = text.trim_matches(['(', ')', '*', '\'']);
    match text.strip_prefix(['-', '−', '–']) {
        Some(pins) => value(pins).map(|pins| -pins),
        None => value(text.trim_start_matches('+')),
    }
}

/// A number that may have a fraction, after a point or a comma.
pub(crate) fn decimal(text: &str) -> Option<f64> {
    /// Whole figures are held in 16 bits, and one with a fraction gets the same limit.
    const TOO_LARGE: f64 = 65_536.0;
    let with_fraction = || text.replace(',', ".").parse().ok().filter(|pins: &f64| pins.abs() < TOO_LARGE);
    handicap(text).map(f64::from).or_else(with_fraction)
}

/// The card of a game whose score is also on a recap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MatchedCard {
    pub(crate) line: u64,
    /// `None` if it is refused or unfinished.
    pub(crate) score: Option<i32>,
    /// Whether its own totals confirm its marks.
    pub(crate) is_confirmed: bool,
    /// Another possible cause of a difference between the two, such as the card being for a different game.
    pub(crate) doubt: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub(crate) slot: Slot,
    /// `None` if it is smudged, or is not a number.
    pub(crate) value: Option<i32>,
    pub(crate) is_blind: bool,
    /// Whether it has a letter other than a blind's, as `p155` does, or its row has an unclear note about absence.
    pub(crate) is_marked: bool,
    /// The date and number at the top of its column, if that has any.
    pub(crate) heading: Option<Arc<Facts>>,
    /// The card of the same game, if it is a bare score that has one.
    pub(crate) card: Option<MatchedCard>,
    line: u64,
    pub(crate) row: Arc<str>,
    span: Range<usize>,
}

impl Figure {
    /// The figure at `span` of a row, unless that says there is none.
    pub(crate) fn read(slot: Slot, line: u64, row: &Arc<str>, span: Range<usize>) -> Option<Self> {
        let text = &row[span.clone()];
        let value = match slot.1 {
            Pins::Handicap => handicap(text),
            _ => value(text).or_else(|| value(text.trim_matches(['(', ')', '*']))),
        };
        let is_plain = text.bytes().all(|byte| byte.is_ascii_digit());
        let is_none = is_missing(text) || (!is_plain && Term::of(text) == Some(Term::Unbowled));
        let is_blind = !is_plain && is_blind(text);
        let marked = (value.is_none() && matches!(slot, (Extent::Game(_), Pins::Scratch)))
            .then(|| marked(text))
            .flatten();
        let (value, is_marked) = (value.or(marked), marked.is_some());
        (!is_none).then(|| Self {
            slot,
            value,
            is_blind,
            is_marked,
            heading: None,
            card: None,
            line,
            row: row.clone(),
            span,
        })
    }

    pub(crate) fn blinded(self, is_blind: bool) -> Self {
        Self { is_blind: self.is_blind || is_blind, ..self }
    }

    pub(crate) fn marked(self, is_marked: bool) -> Self {
        Self { is_marked: self.is_marked || is_marked, ..self }
    }

    /// The same figure without the handicap that is in it.
    pub(crate) fn less(self, handicap: i32) -> Self {
        Self { value: self.value.map(|pins| (pins - handicap).max(0)), ..self }
    }

    pub(crate) fn text(&self) -> &str {
        &self.row[self.span.clone()]
    }

    pub(crate) fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// Its pins by its card, or else as it is written.
    pub(crate) fn pins(&self) -> Option<i32> {
        self.card.and_then(|card| card.score).or(self.value)
    }

    /// The whole row that it stands in.
    pub(crate) fn row(&self) -> &str {
        &self.row
    }

    pub(crate) fn place(&self, worksheet: Option<&str>) -> Place {
        Place::within(&self.row, self.line, worksheet, self.span.clone())
    }

    pub(crate) fn is_game(&self) -> bool {
        matches!(self.slot, (Extent::Game(_), Pins::Scratch))
    }

    /// Whether it is a pacer's score or an extra game, as `p155` and `x180` are. Neither is in the team's total.
    pub(crate) fn is_extra(&self) -> bool {
        self.is_marked && matches!(&*around_digits(self.text()), "p" | "P" | "x" | "X")
    }

    /// Whether it cannot possibly be one bowler's score.
    pub(crate) fn is_impossible(&self) -> bool {
        let is_smudged = self.text().contains('?') && !self.text().starts_with('#');
        let is_out_of_range = match self.value {
            Some(pins) => pins > PERFECT,
            None => !self.is_blind && !is_smudged,
        };
        self.is_game() && is_out_of_range
    }
}

impl Figure {
    /// Like `status`, for a score by itself. `answer` is what its record says about absence.
    pub(crate) fn status_of(score: &str, answer: Option<Status>) -> (Status, Option<Error>) {
        let figure = Self::read((Extent::Game(0), Pins::Scratch), 0, &score.into(), 0..score.len());
        figure.map_or((Status::Refused, None), |figure| {
            figure.marked(answer.is_some()).blinded(answer == Some(Status::Blind)).status()
        })
    }

    /// Whether it counts as a bowler's score, and a note if that could surprise the user.
    pub(crate) fn status(&self) -> (Status, Option<Error>) {
        let marked = |outcome: &str, help: &str| {
            Some(
                Error::from(ErrorKind::MarkedScore)
                    .because(format!("`{:.20}` {outcome}", self.text()))
                    .with_help(help),
            )
        };
        match self.value {
            Some(pins) if pins > PERFECT => (Status::Refused, None),
            _ if self.is_blind => (Status::Blind, None),
            None => (Status::Refused, None),
            _ if self.card.is_some_and(|card| card.score.is_some()) => (Status::Copy, None),
            _ if self.is_marked => {
                let help = "leagues use such letters and notes in different ways; remove the letter or note if the game counts, or write `b` before a blind score";
                (Status::Marked, marked("was not counted", help))
            }
            Some(0) => {
                let note = Error::from(ErrorKind::ZeroScore).because("it was not counted");
                (
                    Status::Blind,
                    Some(
                        note.with_help("if it really was a game of 0, write `--` for each of its ten frames"),
                    ),
                )
            }
            _ if self.text().contains(['(', '*']) => {
                (Status::Bowled, marked("was counted", "if it is a blind score, write `b` before it"))
            }
            _ => (Status::Bowled, None),
        }
    }
}
