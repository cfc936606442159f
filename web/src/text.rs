//! Places in the editor's text. The library counts lines and bytes, and JavaScript counts UTF-16 units.

use std::ops::Range;

use serde::Serialize;

/// Bytes of the text, and what to put in their place.
pub(crate) type Change = (Range<usize>, String);

/// The same, as the editor takes it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Edit {
    pub(crate) from: usize,
    pub(crate) to: usize,
    insert: String,
}

pub(crate) struct Text<'a> {
    pub(crate) all: &'a str,
    /// Where each line begins, in bytes and in UTF-16 units.
    starts: Vec<(usize, usize)>,
    /// The lines that may name a worksheet, and their numbers.
    headings: Vec<(&'a str, u64)>,
}

impl<'a> Text<'a> {
    pub(crate) fn new(all: &'a str) -> Self {
        let (mut text, mut start) = (Self { all, starts: Vec::new(), headings: Vec::new() }, (0, 0));
        for (line, number) in all.split('\n').zip(1..) {
            text.starts.push(start);
            text.headings.extend(
                line.strip_prefix("# worksheet: ").or(line.strip_prefix("# ")).map(|name| (name, number)),
            );
            start = (start.0 + line.len() + 1, start.1 + line.encode_utf16().count() + 1);
        }
        text
    }

    /// The number in the text of a worksheet's row.
    pub(crate) fn number(&self, worksheet: Option<&str>, row: u64) -> u64 {
        let heading = worksheet.and_then(|name| self.headings.iter().find(|(own, _)| *own == name));
        row + heading.map_or(0, |&(_, number)| number)
    }

    /// The bytes of a line, from 1.
    pub(crate) fn line(&self, number: u64) -> Range<usize> {
        let start = |nth: u64| self.starts.get(nth as usize).map_or(self.all.len() + 1, |start| start.0);
        start(number.saturating_sub(1)).min(self.all.len())..start(number.max(1)) - 1
    }

    /// `span` of a line, or all of it if it has no such bytes.
    pub(crate) fn span(&self, number: u64, span: Range<usize>) -> Range<usize> {
        let line = self.line(number);
        let is_within = self.all[line.clone()].get(span.clone()).is_some();
        if is_within { line.start + span.start..line.start + span.end } else { line }
    }

    pub(crate) fn edit(&self, (span, insert): Change) -> Edit {
        let units = |at: usize| {
            let (bytes, units) = self.starts[self.starts.partition_point(|start| start.0 <= at) - 1];
            units + self.all[bytes..at].encode_utf16().count()
        };
        Edit { from: units(span.start), to: units(span.end), insert }
    }

    /// The text after these changes, unless they overlap.
    pub(crate) fn changed(&self, changes: &[Change]) -> Option<String> {
        let (mut text, mut copied) = (String::with_capacity(self.all.len() + 64), 0);
        for (span, insert) in changes {
            text.extend([self.all.get(copied..span.start)?, insert]);
            copied = span.end;
        }
        Some(text + &self.all[copied..])
    }
}
