//! Gives a role to each remaining column, and adds a note if one could hold something that matters.

use super::block::Block;
use super::sketch::Sketch;
use crate::notation::lexer::whole_figure;
use crate::sheet::absence::Question;
use crate::sheet::keywords::{Likelihood, Term, is_average, is_other_figure, terms};
use crate::sheet::part::figure::{USUAL_SCORES, is_score, value};
use crate::sheet::table::ColumnRole;
use crate::sheet::text::cells::{is_frame, is_wordy};
use crate::sheet::text::column_heading::Heading;
use crate::sheet::text::kinds::{KindCell, kind_asked_by, kind_mentioned_in};
use crate::sheet::text::leaves::LeaveHeading;
use crate::sheet::text::names::likelihood;
use crate::{Error, ErrorKind, GameKind};

/// A column that is filled in less than one row in this many does not hold games. Its cells are searched one by
/// one.
const SPARSE: usize = 3;

/// The most that one frame adds to a running total.
const MOST_A_FRAME: u16 = 30;
/// A game's running totals, of which one may be missing.
const TOTALS_OF_A_GAME: usize = 9;

impl Sketch<'_> {
    /// Columns of scores whose headers call them no-tap or Baker games.
    pub(super) fn add_other_kinds(&mut self) {
        for column in self.all_free() {
            let text = self.block.header.text(column);
            let is_other_figure = self.block.heading(column) == Heading::Aside
                || is_other_figure(text)
                || terms(text).any(Term::is_sum);
            if kind_mentioned_in(text).is_some() && !is_other_figure && self.block.could_be_scores(column) {
                self.set_game(column, ColumnRole::Score);
            }
        }
    }

    pub(super) fn add_the_rest(&mut self) {
        let block = self.block;
        for column in self.all_free() {
            let text = block.header.text(column);
            let says_kind = |cell| KindCell::under(text).kind_in(cell) > Some(GameKind::Standard);
            let asked = kind_asked_by(text)
                .filter(|_| block.filled(column).all(|cell| cell.len() < 3 || !is_score(cell)));
            let role = match Question::of(text) {
                Question::Absent => ColumnRole::Blind,
                Question::Present => ColumnRole::Present,
                Question::Substitute => ColumnRole::Sub,
                Question::Status => ColumnRole::Status,
                Question::Other if block.heading(column) == Heading::Remark => ColumnRole::Note,
                Question::Other if asked.is_some() || block.filled(column).any(says_kind) => ColumnRole::Kind,
                Question::Other if is_average(text) => ColumnRole::Average,
                Question::Other => self.role_of_unread(column),
            };
            self.set(column, role).kind = asked.filter(|_| role == ColumnRole::Kind);
        }
    }

    /// A column of words is a note, in which `absent` still counts. Any other is ignored.
    fn role_of_unread(&mut self, column: usize) -> ColumnRole {
        let block = self.block;
        if let Some(what) = self.could_be(column) {
            let called = match block.header.text(column) {
                "" => format!("column {}, which has no header,", column + 1),
                text => format!("`{text:.40}`"),
            };
            let note = Error::from(ErrorKind::UnreadColumn).because(format!("{called} could be {what}"));
            self.notes.push((
                column,
                note.with_help(
                    "if it is, give it a header that says so, such as `Name`, `Game 1` or `Running total`",
                ),
            ));
            return ColumnRole::Ignore;
        }
        let is_loose = block.heading(column).is_unknown() && is_sparse(block, column);
        if is_loose || block.filled(column).any(is_wordy) { ColumnRole::Note } else { ColumnRole::Ignore }
    }

    /// Whether a column beyond the last header continues the one before it, as more frames or the rest of a sum
    /// such as `1,789`.
    fn is_read_with_the_last(&self, column: usize) -> bool {
        let columns = self.block.header.texts.len();
        let has_boxes = self.has(ColumnRole::Frame) || self.has(ColumnRole::Ball);
        column >= columns && (has_boxes || self.block.heading(columns - 1).is_sum())
    }

    /// What a column that is not read could be, if that matters.
    pub(super) fn could_be(&self, column: usize) -> Option<&'static str> {
        let block = self.block;
        let has_names = self.has(ColumnRole::Name) || self.has(ColumnRole::Label) || self.has_named_columns();
        let lacks_running =
            !self.has(ColumnRole::Running) && (self.has(ColumnRole::Frame) || self.has(ColumnRole::Ball));
        let is_name = |text: &str| is_wordy(text) && likelihood(text) >= Likelihood::Maybe;
        let is_score = |text: &str| value(text).is_some_and(|pins| USUAL_SCORES.contains(&pins));
        match block.heading(column) {
            _ if self.is_read_with_the_last(column) => None,
            Heading::Left(asked) => {
                holds_leaves(block, column, asked).then_some("leaves, but they do not match any game's balls")
            }
            Heading::Total | Heading::Pins => holds_marks(block, column).then_some("frames"),
            _ if is_sparse(block, column) || is_other_figure(block.header.text(column)) => None,
            Heading::Blank
            | Heading::Other
            | Heading::Numbered { .. }
            | Heading::Marks
            | Heading::Game(_)
            | Heading::Frame(_) => match () {
                () if holds_marks(block, column) => Some("frames"),
                () if lacks_running && holds_running_totals(block, column) => Some("running totals"),
                () if block.is_mostly(column, is_score) => Some("scores"),
                () => (!has_names && block.is_mostly(column, is_name)).then_some("the bowlers' names"),
            },
            _ => None,
        }
    }
}

fn is_sparse(block: &Block<'_>, column: usize) -> bool {
    SPARSE * block.filled(column).count() < block.rows().len().max(1)
}

fn holds_leaves(block: &Block<'_>, column: usize, asked: LeaveHeading) -> bool {
    let is_numbered = asked.frame.is_some() && !asked.is_flag;
    block.filled(column).any(|text| is_numbered || text.trim_matches('-').contains('-'))
}

fn holds_marks(block: &Block<'_>, column: usize) -> bool {
    let marks = block.filled(column).filter(|text| text.contains('X') || text.ends_with('/'));
    block.is_mostly(column, is_frame) && marks.count() > 1
}

/// Whether it has a game's worth of numbers, which mostly rise by one frame's score.
fn holds_running_totals(block: &Block<'_>, column: usize) -> bool {
    let numbers: Vec<u16> = block.filled(column).filter_map(|text| whole_figure(text)?).collect();
    let rises = numbers
        .windows(2)
        .filter(|pair| (1..=MOST_A_FRAME).contains(&pair[1].saturating_sub(pair[0])))
        .count();
    numbers.len() >= TOTALS_OF_A_GAME
        && 4 * rises >= 3 * numbers.len()
        && numbers.iter().any(|&number| USUAL_SCORES.contains(&number.into()))
}
