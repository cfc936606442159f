//! Collects errors and notes while a season is read, and counts those that say the same thing.

use std::collections::HashMap;

use crate::{Error, ErrorKind};

#[derive(Clone, Debug, Default)]
pub(super) struct NoteList {
    /// The first note of each kind in each source, and how many more there were.
    pub(super) counted: Vec<(usize, Error, u64)>,
    /// The place in `counted` for each source, kind and help.
    places: HashMap<(usize, ErrorKind, Option<String>), usize>,
    pub(super) in_full: Vec<(usize, Error)>,
}

impl NoteList {
    pub(super) fn add(&mut self, source: usize, note: Option<&Error>) {
        let Some(note) = note else { return };
        let key = (source, note.kind(), note.help().map(str::to_owned));
        let place = *self.places.entry(key).or_insert(self.counted.len());
        match self.counted.get_mut(place) {
            Some((.., more)) => *more += 1,
            None => self.counted.push((source, note.clone(), 0)),
        }
    }

    /// Adds an error that the user must act on, and so is never merged with others like it.
    pub(super) fn add_in_full(&mut self, source: usize, error: Error) {
        self.in_full.push((source, error));
    }
}
