//! A short list on the stack, so that reading a line allocates nothing.

use std::ops::{Deref, DerefMut};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Few<T, const N: usize> {
    items: [T; N],
    length: u8,
}

impl<T: Copy + Default, const N: usize> Few<T, N> {
    pub(crate) fn of(item: T) -> Self {
        Self { items: [item; N], length: 1 }
    }

    /// Adds an item, in place of the last if there is no room.
    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) {
        self.push_mut(item);
    }

    /// The same, and gives the item to be changed.
    #[inline(always)]
    pub(crate) fn push_mut(&mut self, item: T) -> &mut T {
        let place = usize::from(self.length).min(N - 1);
        self.length = place as u8 + 1;
        self.items[place] = item;
        &mut self.items[place]
    }

    /// Adds all of `other`, if it fits.
    pub(crate) fn add(&mut self, other: &[T]) -> bool {
        let fits = self.len() + other.len() <= N;
        if fits {
            self.extend(other.iter().copied());
        }
        fits
    }

    pub(crate) fn clear(&mut self) {
        self.length = 0;
    }

    pub(crate) fn is_full(&self) -> bool {
        self.len() == N
    }
}

impl<T: Copy + Default, const N: usize> Extend<T> for Few<T, N> {
    #[inline]
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        let mut length = usize::from(self.length);
        for item in items {
            length = length.min(N - 1);
            self.items[length] = item;
            length += 1;
        }
        self.length = length as u8;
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
        few.extend(items);
        few
    }
}

impl<T, const N: usize> Deref for Few<T, N> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..usize::from(self.length)]
    }
}

impl<T, const N: usize> DerefMut for Few<T, N> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..usize::from(self.length)]
    }
}

impl<T: PartialEq, const N: usize> PartialEq for Few<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}
