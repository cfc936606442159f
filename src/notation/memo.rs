//! Remembers what a rule made of a short text. A season of games has only a few hundred different frames.

use std::cell::RefCell;

/// The most bytes in a text that is remembered.
pub(super) const LONGEST: usize = 7;

/// Each place holds the last text that hashed to it, packed into a number, and its value.
pub(super) struct Places<T>([Option<(u64, T)>; 1024]);

/// Each thread has its own, so that reading takes no lock and no allocation.
pub(super) type Memo<T> = RefCell<Places<T>>;

pub(super) const fn new<T>() -> Memo<T> {
    RefCell::new(Places([const { None }; 1024]))
}

impl<T> Places<T> {
    /// The same as `rule()`, which must depend on nothing but `text` and `variant`.
    pub(super) fn recall(&mut self, text: &[u8], variant: bool, rule: impl FnOnce() -> T) -> &T {
        let length = text.len();
        let packed = match length {
            // Three bytes cover the commonest lengths with no loop.
            1..=3 => {
                u64::from(text[0]) << 16 | u64::from(text[length / 2]) << 8 | u64::from(text[length - 1])
            }
            ..=LONGEST => text.iter().fold(0, |packed, &byte| packed << 8 | u64::from(byte)),
            _ => return &self.0[0].insert((u64::MAX, rule())).1,
        };
        let key = packed << 4 | (length as u64) << 1 | u64::from(variant);
        let place = &mut self.0[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54) as usize];
        if place.as_ref().is_some_and(|(known, _)| *known != key) {
            *place = None;
        }
        &place.get_or_insert_with(|| (key, rule())).1
    }
}
