//! What a key does to a card, and which box comes after it.

use super::rules::SMUDGE;
use super::{Cursor, Keypad, Pad, Refusal};
use crate::draft::{Draft, edits};
use crate::text::Edit;

impl Keypad<'_> {
    pub(super) fn key(&self, pad: &mut Pad, key: &str) -> Result<Vec<Edit>, Refusal> {
        let at = match self.cursor(pad) {
            at if key == "back" && !at.is_some_and(|at| at.is_total || self.is_filled(at)) => {
                let card = if pad.is_live { self.last_up(pad) } else { at.map(|at| at.card) };
                card.and_then(|card| self.last_ball(card)).ok_or("There is no ball to erase.")?
            }
            Some(at) => at,
            None if self.all.is_empty() => return Err("Add a bowler first."),
            None if pad.is_live => {
                return Err("Nobody is up. Start the next game, or tap a frame to change it.");
            }
            None => return Err("Every box is filled. Tap one to change it."),
        };
        let (mut wanted, is_ringed) = (self.all[at.card].clone(), std::mem::take(&mut pad.is_ringed));
        let before = self.before(at);
        let next = match key {
            // A frame of nothing but smudges is any frame, even a strike.
            "next" if before == [SMUDGE] && !self.is_filled(at) => return self.key(pad, SMUDGE),
            "next" => self.after_ball(&wanted, at),
            _ if at.is_total => self.type_total(&mut wanted, at, key),
            "back" => erase(&mut wanted, at),
            "split" if !self.is_filled(at) && self.rules(at.card).bowled(at.frame, before, "X").is_some() => {
                pad.is_ringed = !is_ringed;
                at
            }
            "split" => self.ring(&mut wanted, at, pad.is_live)?,
            _ => {
                let is_ringed = is_ringed && matches!(key.parse(), Ok(1..=8_u8));
                let mark = match key {
                    _ if is_ringed => format!("({key})"),
                    "0" => "-".into(),
                    _ => key.into(),
                };
                let usual = self.rules(at.card).bowled(at.frame, before, &mark);
                // A paper is copied as it stands, but a count that no-tap makes a strike can only be read back as one.
                let mark =
                    if pad.is_live { usual } else { usual.filter(|usual| usual == "X").or(Some(mark)) };
                self.rules(at.card).put(&mut wanted, at, mark.ok_or("That ball cannot be bowled here.")?);
                self.after_ball(&wanted, at)
            }
        };
        let edits = edits(self.settings, self.text, &self.all, at.card, &wanted);
        pad.cursor = Some(next);
        if pad.is_live {
            self.keep_order(pad, at, &wanted);
            // The turn goes on as soon as the frame that was tapped is mended.
            let is_smudged = wanted.frames.get(at.frame).is_some_and(|marks| marks.contains(&SMUDGE.into()));
            pad.cursor =
                pad.cursor.filter(|_| is_smudged || (key == "next") || (at.is_total && next.is_typing));
        }
        edits.ok_or("That box cannot be changed from here. Change it in the text above.")
    }

    /// The marks of a box's frame that stand before it.
    pub(super) fn before(&self, at: Cursor) -> &[String] {
        let marks = self.all[at.card].frames.get(at.frame).filter(|_| !at.is_total);
        marks.map_or(&[], |marks| &marks[..at.ball.min(marks.len())])
    }

    fn is_filled(&self, at: Cursor) -> bool {
        self.all[at.card].frames.get(at.frame).is_some_and(|marks| at.ball < marks.len())
    }

    fn last_ball(&self, card: usize) -> Option<Cursor> {
        let (last, earlier) = self.all[card].frames.split_last()?;
        Some(Cursor { card, frame: earlier.len(), ball: last.len().checked_sub(1)?, ..Cursor::default() })
    }

    fn after_ball(&self, draft: &Draft, at: Cursor) -> Cursor {
        let marks = draft.frames.get(at.frame).map_or(&[][..], Vec::as_slice);
        let has_more = at.ball + 1 < marks.len() || !self.rules(at.card).is_complete(at.frame, marks);
        if has_more && !at.is_total { Cursor { ball: at.ball + 1, ..at } } else { self.after_frame(at) }
    }

    /// A paper card is copied marks first, and then totals.
    pub(super) fn after_frame(&self, Cursor { card, frame, is_total, .. }: Cursor) -> Cursor {
        let (card, frame, is_total) = match frame {
            ..9 => (card, frame + 1, is_total),
            _ if !is_total => (card, 0, true),
            _ if card + 1 < self.all.len() => (card + 1, 0, false),
            _ => (card, frame, true),
        };
        Cursor { card, frame, is_total, ..Cursor::default() }
    }

    /// Rings the frame's last count at a full rack, or takes its ring off.
    fn ring(&self, draft: &mut Draft, at: Cursor, must_fit: bool) -> Result<Cursor, Refusal> {
        const NO_SPLIT: Refusal = "Only a first ball of 1 to 8 pins can leave a split.";
        let marks = draft.frames.get_mut(at.frame).ok_or(NO_SPLIT)?;
        let is_first = |&ball: &usize| {
            marks[ball].contains(char::is_numeric) && self.rules(at.card).fits(at.frame, &marks[..ball], "X")
        };
        let ball = (0..marks.len().min(at.ball + 1)).rfind(is_first).ok_or(NO_SPLIT)?;
        let mark = Some(&marks[ball])
            .filter(|_| !marks.concat().contains('['))
            .ok_or("The pins that were left say whether it is a split.")?;
        marks[ball] = if mark.len() > 1 { mark.replace(['(', ')'], "") } else { format!("({mark})") };
        (!must_fit || self.rules(at.card).fits(at.frame, &marks[..ball], &marks[ball]))
            .then_some(at)
            .ok_or(NO_SPLIT)
    }

    /// Notes a ball that a card has gained at its end, and forgets any that it has lost there.
    fn keep_order(&self, pad: &mut Pad, at: Cursor, wanted: &Draft) {
        let own = &self.all[at.card];
        if at.frame + 1 >= own.frames.len() {
            let [old, new] = [own, wanted].map(|draft| draft.frames.concat().len());
            pad.order.extend((old..new).map(|_| at.card));
            for _ in new..old {
                if let Some(last) = pad.order.iter().rposition(|&card| card == at.card) {
                    pad.order.remove(last);
                }
            }
        }
    }
}

/// The card's last mark goes, and any other becomes a smudge.
fn erase(draft: &mut Draft, at: Cursor) -> Cursor {
    let (is_last_frame, marks) = (at.frame + 1 == draft.frames.len(), &mut draft.frames[at.frame]);
    if is_last_frame && at.ball + 1 == marks.len() {
        marks.pop();
        draft.frames.pop_if(|marks| marks.is_empty());
    } else {
        marks[at.ball] = SMUDGE.into();
        marks.resize(marks.len().max(2), SMUDGE.into());
    }
    at
}
