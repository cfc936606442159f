//! Rows of text that know where they came from.

use std::io;
use std::ops::Range;

use crate::notation::LONGEST_LINE;
use crate::notation::characters::is_separator;
use crate::{Error, ErrorKind};

/// The sign of a negative number in a workbook's row, which sets it apart from text such as `-9`.
pub(crate) const NEGATIVE: &str = "−";

/// The bytes that show what sort of input it is.
pub(super) const OPENING: usize = 4096;

/// A line that is not blank, a record of several lines, or a workbook's row with tabs between its cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row<'a> {
    pub(crate) text: &'a str,
    pub(crate) number: u64,
    pub(crate) form: Form,
}

impl<'a> Row<'a> {
    pub(crate) fn plain(text: &'a str, number: u64) -> Self {
        Self { text, number, form: Form::Plain }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Plain,
    /// One whole JSON value.
    Json,
    /// A quote at this byte would open a CSV cell, and nothing closes it, or nothing within a record's limit.
    Unclosed {
        quote: u32,
        is_too_long: bool,
    },
    TooLong,
}

#[derive(Debug, Default)]
pub(super) struct Rows {
    pub(super) text: String,
    pub(super) places: Vec<(Range<usize>, u64, Form)>,
}

impl Rows {
    pub(super) fn get(&self, index: usize) -> Option<Row<'_>> {
        let (span, number, form) = self.places.get(index)?;
        let form = if span.len() > LONGEST_LINE && *form != Form::Json { Form::TooLong } else { *form };
        Some(Row { text: &self.text[span.clone()], number: *number, form })
    }

    #[inline(always)]
    pub(super) fn add(&mut self, span: Range<usize>, number: u64, form: Form) {
        if span.len() > LONGEST_LINE || !self.text[span.clone()].chars().all(is_separator) {
            self.places.push((span, number, form));
        }
    }

    /// Adds a workbook's cell after `tabs` tabs. Its own tabs and line ends become spaces.
    #[cfg(feature = "xlsx")]
    pub(super) fn add_cell(&mut self, number: u64, tabs: usize, cell: &str) {
        if cell.trim().is_empty() && tabs == 0 {
            return;
        } else if self.places.last().is_none_or(|(_, last, _)| *last != number) {
            self.places.push((self.text.len()..0, number, Form::Plain));
        }
        self.text.extend(std::iter::repeat_n('\t', tabs));
        let mut parts = cell.split(['\t', '\n', '\r']);
        self.text.extend(parts.next().into_iter().chain(parts.flat_map(|part| [" ", part])));
        if let Some((span, ..)) = self.places.last_mut() {
            span.end = self.text.len();
        }
    }

    #[cfg(feature = "xlsx")]
    pub(super) fn replace_text(&mut self, from: &str, to: &str) {
        let old = std::mem::take(self);
        for (span, number, form) in old.places {
            let start = self.text.len();
            self.text.push_str(&old.text[span].replace(from, to));
            self.places.push((start..self.text.len(), number, form));
        }
    }
}

pub(super) fn io_error(error: io::Error) -> Error {
    Error::from(ErrorKind::Io).because(error.to_string())
}
