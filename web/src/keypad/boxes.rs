//! The boxes of one card: which are free, and filling one.

use tenpin::Game;

use super::Cursor;
use crate::draft::Draft;
use crate::marks::{Entry, TENTH, may_have_fill};

impl Draft {
    pub(super) fn entries(&self, frame: usize) -> &[Entry] {
        self.frames.get(frame).map_or(&[], Vec::as_slice)
    }

    /// The frame and ball of its first empty box, unless it is full.
    pub(super) fn next_box(&self) -> Option<(usize, usize)> {
        let count = self.frames.len();
        match count.checked_sub(1) {
            Some(last @ ..=TENTH) if !self.rules().is_complete(last, self.entries(last)) => {
                Some((last, self.entries(last).len()))
            }
            _ => (count <= TENTH).then_some((count, 0)),
        }
    }

    /// The nearest box that can be filled. A paper's tenth may have a third mark.
    pub(super) fn nearest(&self, cursor: Cursor) -> Cursor {
        let cursor = Cursor { frame: cursor.frame.min(TENTH), ..cursor };
        let (frame, ball) = match self.next_box() {
            _ if cursor.is_total => return cursor,
            Some(next) if next <= (cursor.frame, cursor.ball) => next,
            _ => {
                let entries = self.entries(cursor.frame);
                let is_short_tenth = cursor.frame == TENTH && entries.len() == 2;
                let has_room = is_short_tenth || !self.rules().is_complete(cursor.frame, entries);
                (cursor.frame, cursor.ball.min(entries.len().saturating_sub(usize::from(!has_room))))
            }
        };
        Cursor { frame, ball, ..cursor }
    }

    pub(super) fn put(&mut self, Cursor { frame, ball, .. }: Cursor, mut entry: Entry) {
        let rules = self.rules();
        self.frames.resize(self.frames.len().max(frame + 1), Vec::new());
        let is_last_frame = frame + 1 == self.frames.len();
        let entries = &mut self.frames[frame];
        // A leave that was written at this box stays, if it still can.
        if let Some(old) = entries.get(ball).filter(|_| entry.leave.is_empty()) {
            let with_leave = Entry { mark: entry.mark, leave: old.leave.clone() };
            if !matches!(entry.mark, tenpin::Mark::Split(_))
                && rules.fits(frame, &entries[..ball], &with_leave)
            {
                entry = with_leave;
            }
        }
        entries.splice(ball..entries.len().min(ball + 1), [entry]);
        let ends_at = |&count: &usize| {
            let keeps_fill = count < entries.len() && may_have_fill(frame, &entries[..count]);
            rules.is_complete(frame, &entries[..count]) && !keeps_fill
        };
        match (ball + 1..=entries.len()).find(ends_at) {
            Some(count) => entries.truncate(count),
            // A box cannot stay empty with frames after it.
            None if !is_last_frame => entries.push(Entry::SMUDGE),
            None => {}
        }
    }

    /// Its last mark goes, and any other becomes a smudge.
    pub(super) fn erase(&mut self, at: Cursor) {
        let is_last_frame = at.frame + 1 == self.frames.len();
        let entries = &mut self.frames[at.frame];
        if is_last_frame && at.ball + 1 == entries.len() {
            entries.pop();
            self.frames.pop_if(|entries| entries.is_empty());
        } else {
            entries[at.ball] = Entry::SMUDGE;
            entries.resize(entries.len().max(2), Entry::SMUDGE);
        }
    }

    /// Its game, up to its first fault.
    pub(super) fn game(&self) -> Game {
        if let Some(Ok(game)) = self.card.as_deref().map(tenpin::Card::game) {
            return *game;
        }
        let rules = self.rules();
        let mut game = rules.game();
        for (frame, entries) in self.frames.iter().enumerate() {
            let played =
                (1..=entries.len()).rev().find_map(|count| rules.play(frame, &entries[..count]).ok());
            let balls: Vec<_> = played.into_iter().flat_map(tenpin::Frame::balls).collect();
            let are_bowled = balls.iter().all(|ball| game.roll(ball.pins().into()).is_ok());
            if !are_bowled || balls.len() < entries.len() || !rules.is_complete(frame, entries) {
                break;
            }
        }
        game
    }
}
