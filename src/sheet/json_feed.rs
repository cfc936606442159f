//! Reads a row that is one JSON value, and passes its items to the binder.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use bumpalo::Bump;

use super::bind::Binder;
use super::read::json::{Contents, Json, NotJson};
use super::row_item::RowItem;
use super::source::{LONGEST_JSON, Row};
use super::unread;
use crate::{Error, ErrorKind, Role};

/// It keeps its buffers from one row to the next.
#[derive(Default)]
pub(super) struct JsonFeeder {
    /// The row that is being read.
    json: Option<Json>,
    /// The first byte and the number of its first line that has no account yet.
    line: (usize, u64),
    contents: Contents,
    /// The mutex is never locked. It only lets a sheet be `Sync`, which an arena is not.
    arena: Mutex<Bump>,
}

impl JsonFeeder {
    /// Begins a row. Returns false if it is notation, and not JSON.
    pub(super) fn open(&mut self, row: Row<'_>, binder: &mut Binder) -> Result<bool, Error> {
        if row.text.len() >= LONGEST_JSON {
            let error = Error::from(ErrorKind::TooLarge)
                .because(format!("the JSON that begins on line {} is over the limit of 32 MiB", row.number));
            return Err(
                error.with_help("save it as JSON Lines, with one game on each line, which has no limit")
            );
        }
        self.line = (0, row.number);
        match Json::open(row) {
            Ok(json) => self.json = Some(json),
            Err(NotJson::Notation) => return Ok(false),
            Err(NotJson::Damaged(line, at, error)) => {
                let before = row.text.split_inclusive('\n').take((line.number - row.number) as usize);
                account_lines(row.text, &mut self.line, before.map(str::len).sum(), Role::Text, binder);
                let refusal = binder.context.refusal(line, at..at, error);
                binder.take_row(line, refusal.alone(), None);
                account_lines(row.text, &mut self.line, row.text.len() + 1, Role::Text, binder);
            }
        }
        Ok(true)
    }

    /// Whether a row has been begun, and not read to its end.
    pub(super) fn is_open(&self) -> bool {
        self.json.is_some()
    }

    /// Reads the next short value of the row's `text`, or closes the row if there is none.
    pub(super) fn read_next(&mut self, text: &str, binder: &mut Binder) {
        let Self { json: Some(json), line, contents, arena } = self else { return };
        let arena = arena.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some(span) = json.next(text, &mut binder.context, arena, contents) else {
            account_lines(text, line, text.len() + 1, Role::Text, binder);
            self.json = None;
            return;
        };
        add_unread(text, span, contents);
        contents.found.sort_by_key(|(span, _)| span.start);
        for (span, item) in contents.found.drain(..) {
            account_lines(text, line, span.start, Role::Text, binder);
            let (row, within) = json.row(text, span.clone(), &item);
            if let RowItem::Skipped(why) = item {
                account_lines(text, line, span.start + 1, Role::Doubtful, binder);
                binder.skip(row, (within, why));
            } else {
                let role = if matches!(item, RowItem::ScoresOnly(..)) { Role::Scores } else { Role::Marks };
                account_lines(text, line, span.end, role, binder);
                binder.forget_facts();
                binder.take_row(row, item.alone(), None);
            }
        }
    }
}

/// Adds an item for any frames in `span` that were not read, and empties the list of what was.
fn add_unread(text: &str, span: Range<usize>, Contents { found, used }: &mut Contents) {
    for used in used.iter_mut() {
        *used = used.start.saturating_sub(span.start)..used.end.saturating_sub(span.start);
    }
    while let Some((unused, why)) = unread::unused_marks(&text[span.clone()], used) {
        found.push((span.start + unused.start..span.start + unused.end, RowItem::Skipped(why)));
        used.push(0..unused.end);
    }
    used.clear();
}

/// Gives `role` to each line of JSON that ends before byte `end`. Any role but `Text` also goes to the line that
/// contains `end`.
fn account_lines(text: &str, line: &mut (usize, u64), end: usize, role: Role, binder: &mut Binder) {
    let reason = match role {
        Role::Marks => "a game in JSON",
        Role::Scores => "scores in JSON",
        Role::Doubtful => "JSON that could be a game, but was not read",
        _ => "JSON with no game in it",
    };
    while let Some(rest) = text.get(line.0..).filter(|_| line.0 < end && binder.wants_accounts()) {
        let length = match memchr::memchr(b'\n', &rest.as_bytes()[..rest.len().min(end - line.0)]) {
            Some(length) => length,
            None if role != Role::Text || end > text.len() => rest.find('\n').unwrap_or(rest.len()),
            None => break,
        };
        if !rest[..length].trim().is_empty() {
            binder.account(Row::plain(&rest[..length], line.1), role, reason);
        }
        *line = (line.0 + length + 1, line.1 + 1);
    }
}
