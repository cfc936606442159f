//! Stores each team, date or game number once, since a season repeats each of them many times.

use std::collections::HashMap;

/// Refers to one text in a [`TextPool`]. The default is the empty text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct TextId(u32);

#[derive(Clone, Debug, Default)]
pub(super) struct TextPool {
    all: Vec<String>,
    ids: HashMap<String, TextId>,
}

impl TextPool {
    pub(super) fn id(&mut self, text: &str) -> TextId {
        if text.is_empty() {
            return TextId::default();
        }
        self.ids.get(text).copied().unwrap_or_else(|| {
            self.all.push(text.to_owned());
            *self.ids.entry(text.to_owned()).or_insert(TextId(self.all.len() as u32))
        })
    }

    pub(super) fn text(&self, TextId(id): TextId) -> &str {
        (id as usize).checked_sub(1).map_or("", |place| &self.all[place])
    }
}
