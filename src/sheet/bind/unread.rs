//! Reports lines in which nothing was recognised, if they could be bowling.

use std::ops::Range;

use super::{Binder, Used};
use crate::sheet::skip_reason::SkipReason;
use crate::sheet::source::Row;
use crate::sheet::text::names::boxed_name;
use crate::sheet::unread::{LeftOver, bare_score, is_row_of_figures, unused_marks};
use crate::{Error, ErrorKind, Role};

/// The note lists no more lines than this, and counts the rest.
const MOST_LISTED: usize = 10;

/// The lines that have an unread number which could be a score. One note lists them all.
#[derive(Debug, Default)]
pub(super) struct UnreadLines {
    /// The note, placed at the first of them.
    note: Option<Error>,
    listed: Vec<String>,
    count: usize,
}

impl UnreadLines {
    pub(super) fn take_note(&mut self) -> Option<Error> {
        let Self { note, listed, count } = std::mem::take(self);
        let lines = match count - listed.len() {
            0 if count == 1 => format!("line {} has", listed[0]),
            0 => format!("lines {} each have", listed.join(", ")),
            more => format!("lines {} and {more} more each have", listed.join(", ")),
        };
        let help = "write a score as `Ann: 150`, or put `#` before a note";
        Some(
            note?
                .because(format!("{lines} a number from 50 to 300 that was not read as a score"))
                .with_help(help),
        )
    }
}

impl Binder {
    /// Takes a line that no rule recognised. Frames on it are reported as errors, and so is a score directly under
    /// a game.
    pub(super) fn unrecognised_line(&mut self, row: Row<'_>, reason: &str, used: &mut Used<'_>) {
        let Some(spans) = used else { return self.text(row, reason) };
        if let Some(left) = unused_marks(row.text, spans) {
            return self.skip_all(row, left, used);
        }
        match self.unread_score(row) {
            Some(_) if is_row_of_figures(row.text) => {
                let start = row.text.len() - row.text.trim_start().len();
                self.skip_all(row, (start..row.text.trim_end().len(), SkipReason::ROW_OF_NUMBERS), used);
            }
            Some(_) if row.number <= self.leaderboard_until => self.leaderboard_line(row),
            Some(span) if row.number == self.last_bowling + 1 && self.last_bowling > 0 => {
                self.skip_all(row, (span, SkipReason::SCORE_IN_TEXT), used);
            }
            Some(span) => {
                self.list_unread(row, span);
                self.text(row, reason);
            }
            None => self.text(row, reason),
        }
    }

    /// Reports a number in the remark of a line that was otherwise read.
    pub(super) fn unread_in_remark(&mut self, row: Row<'_>, span: Range<usize>, is_sure: bool) {
        if is_sure {
            self.skip(row, (span, SkipReason::SCORES_IN_REMARK));
        } else {
            self.list_unread(row, span);
        }
    }

    /// The number of `Ann (150)` may be an average, or a score.
    pub(super) fn unread_beside_name(&mut self, row: Row<'_>, used: &Used<'_>) {
        if let Some(span) = bare_score(row.text).filter(|_| used.is_some() && boxed_name(row.text).is_none())
        {
            self.list_unread(row, span);
        }
    }

    /// Words that were taken for a header, and head no table, may have a score among them.
    pub(super) fn unread_in_header(&mut self, row: Row<'_>) {
        if let Some(span) = bare_score(row.text).filter(|_| !row.text.starts_with('#')) {
            self.list_unread(row, span);
        }
    }

    fn list_unread(&mut self, row: Row<'_>, span: Range<usize>) {
        if self.unread.note.is_none() {
            self.unread.note = Some(self.context.locate(row, span, ErrorKind::UnreadLines.into()));
        }
        if self.unread.count < MOST_LISTED {
            self.unread.listed.push(row.number.to_string());
        }
        self.unread.count += 1;
    }

    /// Reports a whole row as unread. It is reported once, whatever else is on it.
    pub(super) fn skip_all(&mut self, row: Row<'_>, left: LeftOver, used: &mut Used<'_>) {
        self.flush_pending_totals();
        self.account(row, Role::Doubtful, left.1.why);
        if let Some(used) = used {
            used.push(0..row.text.len());
            self.skip(row, left);
        }
    }

    /// The first number on a line that could be a score. A chat's sender may be a telephone number, which is not one.
    fn unread_score(&self, row: Row<'_>) -> Option<Range<usize>> {
        let start = if row.number == self.last_message { self.message_start } else { 0 };
        bare_score(row.text.get(start..)?).map(|span| start + span.start..start + span.end)
    }
}
