//! Remembers what a rule made of a short text. A season of games has only a few hundred different frames.

use std::cell::RefCell;

/// The most bytes in a text that is remembered.
pub(super) const LONGEST: usize = 7;

/// The key of a place that holds no text.
const FREE: u64 = u64::MAX;

/// Each place holds a text, packed into a number, and its value.
pub(super) struct Places<T>([(u64, Option<T>); 1024]);

/// Each thread has its own, so that reading takes no lock and no allocation.
pub(super) type Memo<T> = RefCell<Places<T>>;

pub(super) const fn new<T>() -> Memo<T> {
    RefCell::new(Places([const { (FREE, None) }; 1024]))
}

impl<T: Copy> Places<T> {
    /// The same as `rule()`, which must depend on nothing but `text` and `variant`.
    pub(super) fn recall(
        &mut self,
        text: &str,
        variant: bool,
        rule: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        let packed = || text.bytes().rev().fold(0, |packed, byte| packed << 8 | u64::from(byte));
        if text.len() > LONGEST {
            rule()
        } else {
            self.recall_packed(packed(), text.len(), variant, |_, _| rule()).copied()
        }
    }

    /// The same for the text in the lowest `length` bytes of `packed`, which `rule` is given with the variant.
    #[inline(always)]
    pub(super) fn recall_packed(
        &mut self,
        packed: u64,
        length: usize,
        variant: bool,
        rule: impl FnOnce(&[u8], bool) -> Option<T>,
    ) -> Option<&T> {
        let key = (packed & !(u64::MAX << (8 * length))) << 8 | (length as u64) << 1 | u64::from(variant);
        let place = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54) as usize;
        let place = if self.0[place].0 == key { place } else { self.learn(place, key, rule) % 1024 };
        self.0[place].1.as_ref()
    }

    /// Takes the first of a few places that has `key` or is free, or else overwrites `place`.
    #[cold]
    fn learn(&mut self, place: usize, key: u64, rule: impl FnOnce(&[u8], bool) -> Option<T>) -> usize {
        let is_apt = |&other: &usize| [key, FREE].contains(&self.0[other].0);
        let (place, bytes) =
            ((place..place + 5).map(|other| other % 1024).find(is_apt).unwrap_or(place), key.to_le_bytes());
        if self.0[place].0 != key {
            self.0[place] = (key, rule(&bytes[1..][..usize::from(bytes[0] >> 1)], key & 1 == 1));
        }
        place
    }
}
