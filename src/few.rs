//! A short list on the stack, so that reading a line allocates nothing.

use std::ops::{Deref, DerefMut};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Few<T, const N: usize> {
    items: [T; N],
    length: usize,
}

impl<T: Copy + Default, const N: usize> Few<T, N> {
    pub(crate) fn of(item: T) -> Self {
        Self { items: [item; N], length: 1 }
    }

    /// Adds an item, in place of the last if there is no room.
    pub(crate) fn push(&mut self, item: T) {
        self.length = N.min(self.length + 1);
        self.items[self.length - 1] = item;
    }

    /// Keeps the first `kept` items and adds those of `other`, if there is room for its whole capacity: a copy of
    /// fixed size needs no loop. `adjust` is given each copy and its original.
    pub(crate) fn put<const M: usize>(
        &mut self,
        kept: usize,
        other: &Few<T, M>,
        adjust: impl Fn(&mut T, &T),
    ) -> Option<()> {
        let room: &mut [T; M] = self.items.get_mut(kept..)?.first_chunk_mut()?;
        *room = other.items;
        room.iter_mut().zip(&other.items).for_each(|(copy, original)| adjust(copy, original));
        self.length = kept + other.length;
        Some(())
    }

    /// The same as `len`, with no slice to check.
    pub(crate) fn count(&self) -> usize {
        self.length
    }

    /// Adds all of `other`, if it fits.
    pub(crate) fn take(&mut self, other: &[T]) -> bool {
        let fits = self.length + other.len() <= N;
        other.iter().filter(|_| fits).for_each(|&item| self.push(item));
        fits
    }
}

impl<T: Copy + Default, const N: usize> Default for Few<T, N> {
    fn default() -> Self {
        Self { items: [T::default(); N], length: 0 }
    }
}

impl<T: Copy + Default, const N: usize> FromIterator<T> for Few<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut few = Self::default();
        items.into_iter().for_each(|item| few.push(item));
        few
    }
}

impl<T, const N: usize> Deref for Few<T, N> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..self.length]
    }
}

impl<T, const N: usize> DerefMut for Few<T, N> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.length]
    }
}

impl<T: PartialEq, const N: usize> PartialEq for Few<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}
