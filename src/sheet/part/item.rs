//! What the reader produces: public parts, and the figures from which a recap's sums are checked.

use std::ops::Range;
use std::sync::Arc;

use super::figure::Figure;
use super::slot::Slot;
use crate::card::draft::Draft;
use crate::notation::facts::Facts;
use crate::sheet::absence::is_absent;
use crate::{Card, Part};

/// One thing that the reader has found.
#[derive(Debug)]
pub(crate) enum Item {
    Part(Part),
    RowOwner(Box<RowOwner>),
    ScoreRow(Box<ScoreRow>),
    /// The end of a worksheet or of the input. No sum reaches past it.
    End,
    /// The name of the worksheet that begins here.
    Worksheet(Arc<str>),
}

/// What a row of figures holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowKind {
    Bowler,
    Sum,
    /// The sum of the bowlers beside it on its line, where each has a column.
    SumAcross,
    /// Numbers that are neither scores nor sums, such as averages.
    Aside,
}

/// Who or what a row of figures belongs to.
#[derive(Clone, Debug)]
pub(crate) struct RowOwner {
    pub(crate) kind: RowKind,
    pub(crate) line: u64,
    pub(crate) place: usize,
    /// The bowler's name, or the label of a sum.
    pub(crate) name: String,
    /// Whether the name only says which game it is.
    pub(crate) is_only_labelled: bool,
    pub(crate) facts: Facts,
}

/// The figures of a line, or of one side of it where teams stand side by side.
#[derive(Debug)]
pub(crate) struct ScoreRow {
    pub(crate) line: u64,
    pub(crate) side: usize,
    /// The places of its games across the line.
    pub(crate) places: Range<usize>,
    pub(crate) figures: Vec<Figure>,
    /// How many other numbers it has that no sum can check, such as an average.
    pub(crate) others: u64,
    pub(crate) average: Option<u16>,
}

impl ScoreRow {
    /// The figures of a line that is in no table.
    pub(crate) fn of_line(
        draft: &Draft,
        places: Range<usize>,
        figures: Vec<(Slot, Range<usize>)>,
        others: u64,
    ) -> Self {
        let (text, is_absent) = (Arc::from(draft.first_row()), is_absent(&draft.name));
        let read = |(slot, span)| Some(Figure::read(slot, draft.number, &text, span)?.blinded(is_absent));
        Self {
            line: draft.number,
            side: 0,
            places,
            figures: figures.into_iter().filter_map(read).collect(),
            others,
            average: None,
        }
    }
}

impl RowOwner {
    pub(crate) fn of(kind: RowKind, draft: &Draft) -> Self {
        let Draft { number: line, place, is_only_labelled, .. } = *draft;
        Self { kind, line, place, name: draft.name.clone(), is_only_labelled, facts: draft.facts.clone() }
    }
}

impl Item {
    pub(crate) fn into_part(self) -> Option<Part> {
        if let Self::Part(part) = self { Some(part) } else { None }
    }

    /// Its line, if it is any part of a row.
    pub(crate) fn line(&self) -> Option<u64> {
        match self {
            Self::Part(Part::Card(card)) => Some(card.line()),
            Self::Part(_) | Self::End | Self::Worksheet(_) => None,
            Self::RowOwner(head) => Some(head.line),
            Self::ScoreRow(score_row) => Some(score_row.line),
        }
    }

    pub(crate) fn card(&self) -> Option<&Card> {
        if let Self::Part(Part::Card(card)) = self { Some(card) } else { None }
    }

    /// Whether it holds no figure but a card's own totals.
    pub(crate) fn is_plain(&self) -> bool {
        matches!(self, Self::Part(_)) && self.card().is_none_or(|card| card.written().tail.handicap.is_none())
    }
}
