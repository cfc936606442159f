//! Keeps each team, date or number once, since a season has each many times.

use std::collections::HashMap;

/// One of the [`Words`]. The default is the empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Id(u32);

#[derive(Clone, Debug, Default)]
pub(super) struct Words {
    all: Vec<String>,
    ids: HashMap<String, Id>,
}

impl Words {
    pub(super) fn id(&mut self, text: &str) -> Id {
        if text.is_empty() {
            return Id::default();
        }
        self.ids.get(text).copied().unwrap_or_else(|| {
            self.all.push(text.to_owned());
            *self.ids.entry(text.to_owned()).or_insert(Id(self.all.len() as u32))
        })
    }

    pub(super) fn text(&self, Id(id): Id) -> &str {
        (id as usize).checked_sub(1).map_or("", |place| &self.all[place])
    }
}
