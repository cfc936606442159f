//! Begins and ends the parts of an input: tables, worksheets, and the input itself.

use std::sync::Arc;

use super::Binder;
use super::occasion::Occasion;
use crate::sheet::part::account::HeaderAccount;
use crate::sheet::part::item::Item;
use crate::sheet::source::Row;
use crate::{Error, Role};

impl Binder {
    /// Reports a table that was not understood, at its header. The first that `could_hold_games` becomes the error
    /// of the whole input.
    pub(in crate::sheet) fn unplaced(&mut self, header: Row<'_>, error: Error, could_hold_games: bool) {
        let error = self.context.draft(header).locate(error, 0..header.text.len());
        match (could_hold_games, &self.unplaced) {
            (false, _) => drop(self.unplaced_without_games.get_or_insert(error)),
            (true, None) => self.unplaced = Some(error),
            (true, Some(_)) => self.out.note(error),
        }
    }

    /// Takes a header, which ends everything before it. The name above it applies to its table only if it
    /// `is_named`.
    pub(in crate::sheet) fn header(
        &mut self,
        row: Row<'_>,
        reason: &str,
        columns: Option<HeaderAccount>,
        is_named: bool,
    ) {
        self.end_run();
        if columns.is_none() {
            self.unread_in_header(row);
        }
        self.names.pass_header(is_named);
        self.occasion.pass_header();
        self.teams.add_header(row);
        self.out.seen.headers += 1;
        if self.out.wants_accounts() {
            self.out.account(row, Role::Header, reason, columns, &self.context);
        }
    }

    /// Ends a run of games, as a header or a name does.
    pub(super) fn end_run(&mut self) {
        self.flush_pending_totals();
        self.release_held();
        self.end_turns();
        (self.is_in_series, self.leaderboard_until) = (false, 0);
    }

    /// Ends a worksheet, or the input, and adds a note after all that it held.
    pub(in crate::sheet) fn end_worksheet(&mut self, notes: impl IntoIterator<Item = Error>) {
        self.end_run();
        self.out.end_worksheet();
        self.teams.end_worksheet();
        (self.last_bowling, self.last_message) = (0, 0);
        self.unread.take_note().into_iter().chain(notes).for_each(|note| self.out.note(note));
    }

    pub(in crate::sheet) fn begin_worksheet(&mut self, name: Arc<str>, has_others: bool) {
        self.begin_section(&name, has_others);
        self.out.emit(Item::Worksheet(name.clone()));
        self.context.worksheet = Some(name);
    }

    /// Begins a worksheet, or the lines that are its transcript.
    pub(in crate::sheet) fn begin_section(&mut self, name: &str, has_others: bool) {
        self.end_worksheet(None);
        self.names.begin_worksheet(name, has_others);
        self.occasion = Occasion::of_worksheet(name);
        self.context.options = self.options;
        self.heading_rule = None;
        self.follow_stated_rule(name);
    }

    /// Ends the input. It is an error for it to have held no game.
    pub(in crate::sheet) fn end(&mut self, notes: impl IntoIterator<Item = Error>) -> Result<(), Error> {
        self.end_worksheet(notes);
        match (self.unplaced.take(), self.unplaced_without_games.take(), self.out.has_had_games()) {
            (Some(error), ..) | (None, Some(error), false) => return Err(error),
            (None, None, false) if self.out.seen.skipped == 0 => return Err(self.out.seen.nothing()),
            (None, Some(note), true) => self.out.note(note),
            (None, None, _) => {}
        }
        Ok(())
    }
}
