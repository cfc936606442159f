//! Typing a paper's running totals, with no key between one and the next.

use super::{Cursor, Key, Keypad};
use crate::draft::Draft;

impl Keypad<'_> {
    /// Gives the box that the next key goes to.
    pub(super) fn type_total(&self, draft: &mut Draft, mut at: Cursor, key: Key) -> Cursor {
        let old = draft.totals[at.frame];
        let total = match key {
            Key::Symbol(digit @ '0'..='9') => {
                let typed = old.filter(|&total| at.is_typing && total < 100).unwrap_or(0);
                Some(10 * typed + u16::from(digit as u8 - b'0'))
            }
            Key::Symbol('?') => None,
            Key::Erase => old.map(|total| total / 10).filter(|&total| total > 0),
            _ => return at,
        };
        draft.totals[at.frame] = total;
        at.is_retyping = if at.is_typing { at.is_retyping } else { old.is_some() };
        let is_done = key != Key::Erase && total.is_none_or(|total| self.is_whole(draft, at, total));
        if is_done { self.after_frame(at) } else { Cursor { is_typing: true, ..at } }
    }

    /// Whether a total can have no more digits, since a frame adds 30 at most, or is nearer the marks with none.
    /// One that is typed over another gets no such help, so any can be entered.
    fn is_whole(&self, draft: &Draft, at: Cursor, total: u16) -> bool {
        let last = draft.totals[..at.frame].iter().flatten().next_back().copied().unwrap_or(0);
        let likely = draft.game().running_totals().nth(at.frame).unwrap_or(last + 20);
        let is_nearer =
            total >= last.min(likely) && total.abs_diff(likely) < (10 * total + 5).abs_diff(likely);
        usize::from(total) * 10 > 30 * (at.frame + 1) || total == 0 || (is_nearer && !at.is_retyping)
    }
}
