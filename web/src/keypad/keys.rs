//! What a key does to a card, and which box comes after it.

use tenpin::Mark;

use super::{BY_HAND, Cursor, Key, Keypad, Pad, Refusal};
use crate::draft::{Draft, edits};
use crate::marks::{Entry, TENTH, may_have_fill};
use crate::text::Edit;

pub(super) const IMPOSSIBLE: Refusal = "That ball cannot be bowled here.";

impl Keypad<'_> {
    pub(super) fn key(&self, pad: &mut Pad, key: Key) -> Result<Vec<Edit>, Refusal> {
        let at = if key == Key::Erase { self.box_to_erase(pad)? } else { self.box_to_fill(pad)? };
        let is_ringed = std::mem::take(&mut pad.is_ringed);
        let mut wanted = self.all[at.card].clone();
        let is_free = !at.is_total && !self.is_filled(at);
        let next = match key {
            // A frame of nothing but smudges is any frame, even a strike.
            Key::NextBox if is_free && self.before(at) == [Entry::SMUDGE] => {
                wanted.put(at, Entry::SMUDGE);
                self.after_frame(at)
            }
            Key::NextBox if is_free && may_have_fill(at.frame, self.before(at)) => self.after_frame(at),
            Key::NextBox => self.after_ball(&wanted, at),
            _ if at.is_total => self.type_total(&mut wanted, at, key),
            Key::Erase => {
                wanted.erase(at);
                at
            }
            Key::Split if is_free && self.rules(at.card).has_full_rack(at.frame, self.before(at)) => {
                pad.is_ringed = !is_ringed;
                at
            }
            Key::Split => self.ring(&mut wanted, at, pad.is_live)?,
            Key::Symbol(symbol) => {
                let mut entry = Entry::of_symbol(symbol).ok_or(IMPOSSIBLE)?;
                if let (Mark::Pins(pins @ 1..=8), true) = (entry.mark, is_ringed) {
                    entry.mark = Mark::Split(pins);
                }
                return self.enter(pad, at, entry);
            }
        };
        self.finish(pad, (at, next), &wanted)
    }

    pub(super) fn enter(&self, pad: &mut Pad, at: Cursor, entry: Entry) -> Result<Vec<Edit>, Refusal> {
        let usual = self.rules(at.card).bowled(at.frame, self.before(at), &entry);
        let entry = match usual {
            _ if pad.is_live => usual.ok_or(IMPOSSIBLE)?,
            // A paper is copied as it stands, but a count that no-tap makes a strike can only be read back as one.
            Some(usual) if usual.mark == Mark::Strike => usual,
            _ => entry,
        };
        let mut wanted = self.all[at.card].clone();
        wanted.put(at, entry);
        self.finish(pad, (at, self.after_ball(&wanted, at)), &wanted)
    }

    /// Moves the cursor on, and gives the edits that make its card into `wanted`.
    fn finish(
        &self,
        pad: &mut Pad,
        (at, next): (Cursor, Cursor),
        wanted: &Draft,
    ) -> Result<Vec<Edit>, Refusal> {
        let was_chosen = pad.cursor.is_some();
        pad.cursor = Some(next);
        if pad.is_live {
            self.keep_order(pad, at, wanted);
            pad.corrected = Some(at).filter(|_| was_chosen && next != at);
            // A frame that was tapped keeps the cursor until its last box is typed. The turn then goes on.
            let is_in_frame = !next.is_total && (next.card, next.frame) == (at.card, at.frame);
            let smudge = wanted.entries(at.frame).iter().position(Entry::is_smudge);
            if !(was_chosen && is_in_frame) {
                pad.cursor = smudge.map(|ball| Cursor { ball, ..at });
            }
        }
        edits(self.input, self.text, &self.all, at.card, wanted).ok_or(BY_HAND)
    }

    pub(super) fn box_to_fill(&self, pad: &Pad) -> Result<Cursor, Refusal> {
        self.cursor(pad).ok_or(match () {
            () if self.all.is_empty() => "Add a bowler first.",
            () if pad.is_live => "Nobody is up. Start the next game, or tap a frame to change it.",
            () => "Every box is filled. Tap one to change it.",
        })
    }

    /// The box at the cursor if it has something in it, and else the last that was filled.
    fn box_to_erase(&self, pad: &Pad) -> Result<Cursor, Refusal> {
        let corrected = pad.corrected.filter(|&at| at.card < self.all.len() && self.is_filled(at));
        if let (None, Some(at)) = (pad.cursor, corrected) {
            return Ok(at);
        }
        let card = match self.cursor(pad) {
            Some(at) if self.is_filled(at) => return Ok(at),
            Some(at) if at.is_total && at.frame > 0 => {
                return Ok(Cursor { frame: at.frame - 1, is_typing: false, ..at });
            }
            Some(at) if pad.cursor.is_some() && !self.all[at.card].frames.is_empty() => Some(at.card),
            _ if pad.is_live && pad.round.is_some() => return Err("Tap the frame that you want to change."),
            _ if pad.is_live => self.last_up(pad),
            Some(at) if !self.all[at.card].frames.is_empty() => Some(at.card),
            // The cursor has left a card that is full.
            at => {
                let card = at.map_or(self.all.len(), |at| at.card).checked_sub(1);
                if let Some(total) = card.and_then(|card| self.last_total(card)) {
                    return Ok(total);
                }
                card
            }
        };
        card.and_then(|card| self.last_ball(card)).ok_or("There is no ball to erase.")
    }

    /// The entries of a box's frame that stand before it.
    pub(super) fn before(&self, at: Cursor) -> &[Entry] {
        let entries = if at.is_total { &[] } else { self.all[at.card].entries(at.frame) };
        &entries[..at.ball.min(entries.len())]
    }

    fn is_filled(&self, at: Cursor) -> bool {
        let draft = &self.all[at.card];
        if at.is_total { draft.totals[at.frame].is_some() } else { at.ball < draft.entries(at.frame).len() }
    }

    fn last_ball(&self, card: usize) -> Option<Cursor> {
        let (last, earlier) = self.all[card].frames.split_last()?;
        Some(Cursor { card, frame: earlier.len(), ball: last.len().checked_sub(1)?, ..Cursor::default() })
    }

    fn last_total(&self, card: usize) -> Option<Cursor> {
        let frame = self.all[card].totals.iter().rposition(Option::is_some)?;
        Some(Cursor { card, frame, is_total: true, ..Cursor::default() })
    }

    fn after_ball(&self, draft: &Draft, at: Cursor) -> Cursor {
        let entries = draft.entries(at.frame);
        let is_open = !draft.rules().is_complete(at.frame, entries) || may_have_fill(at.frame, entries);
        let has_more = at.ball + 1 < entries.len() || is_open;
        if has_more && !at.is_total { Cursor { ball: at.ball + 1, ..at } } else { self.after_frame(at) }
    }

    /// A paper card is copied marks first, and then totals.
    pub(super) fn after_frame(&self, Cursor { card, frame, is_total, .. }: Cursor) -> Cursor {
        let (card, frame, is_total) = match frame {
            ..TENTH => (card, frame + 1, is_total),
            _ if !is_total => (card, 0, true),
            _ if card + 1 < self.all.len() => (card + 1, 0, false),
            _ => (card, frame, true),
        };
        Cursor { card, frame, is_total, ..Cursor::default() }
    }

    /// Rings the frame's last count at a full rack, or takes its ring off.
    fn ring(&self, draft: &mut Draft, at: Cursor, must_fit: bool) -> Result<Cursor, Refusal> {
        const NO_SPLIT: Refusal = "Only a first ball of 1 to 8 pins can leave a split.";
        let rules = draft.rules();
        let entries = draft.frames.get_mut(at.frame).ok_or(NO_SPLIT)?;
        if entries.iter().any(|entry| !entry.leave.is_empty()) {
            return Err("The pins that were left say whether it is a split.");
        }
        let toggled = |ball: usize| match entries[ball].mark {
            _ if !rules.fits(at.frame, &entries[..ball], &Entry::STRIKE) => None,
            Mark::Pins(pins) => Some((ball, Entry::new(Mark::Split(pins)))),
            Mark::Split(pins) => Some((ball, Entry::new(Mark::Pins(pins)))),
            _ => None,
        };
        let (ball, entry) = (0..entries.len().min(at.ball + 1)).rev().find_map(toggled).ok_or(NO_SPLIT)?;
        if must_fit && !rules.fits(at.frame, &entries[..ball], &entry) {
            return Err(NO_SPLIT);
        }
        entries[ball] = entry;
        Ok(at)
    }

    /// Notes a ball that a card has gained at its end, and forgets any that it has lost there.
    fn keep_order(&self, pad: &mut Pad, at: Cursor, wanted: &Draft) {
        let draft = &self.all[at.card];
        if at.frame + 1 < draft.frames.len() || pad.round.is_some() {
            return;
        }
        let [old, new] = [draft, wanted].map(|draft| draft.frames.iter().flatten().count());
        pad.order.extend((old..new).map(|_| at.card));
        for _ in new..old {
            if let Some(last) = pad.order.iter().rposition(|&card| card == at.card) {
                pad.order.remove(last);
            }
        }
    }
}
