//! The last line of plain text, which may name the bowler of the marks below it.

use super::judge::is_heading;
use super::role::Role;
use crate::Card;
use crate::notation::word::{Class, classify};

#[derive(Debug, Default)]
pub(super) struct Caption {
    name: String,
    /// Its line, if it has a row of a grid to itself.
    boxed: Option<u64>,
    /// Whether it stands among the rows of a table, and so is no title.
    is_in_table: bool,
}

impl Caption {
    pub(super) fn set(&mut self, text: &str, is_in_table: bool) {
        // `Ann:` is a name, but `games:` and `oil: heavy` are keys.
        let name =
            text.strip_suffix(':').filter(|name| !name.starts_with(char::is_lowercase)).unwrap_or(text);
        let is_name = !name.contains(':') && !is_heading(name) && classify(name) != Class::Date;
        *self =
            Self { name: if is_name { name.to_owned() } else { String::new() }, boxed: None, is_in_table };
    }

    /// A long name may take several rows of its box.
    pub(super) fn set_boxed(&mut self, name: &str, line: u64) {
        let continues = self.boxed == Some(line - 1) && self.name.len() < 1024;
        let name = if continues { format!("{} {name}", self.name) } else { name.to_owned() };
        *self = Self { name, boxed: Some(line), is_in_table: true };
    }

    /// Text above a header is the table's title, unless it is boxed.
    pub(super) fn pass_header(&mut self) {
        self.is_in_table = self.boxed.is_some();
    }

    /// Names a card whose own row is labelled `Pinfalls`, or is a row of a table that has no name.
    pub(super) fn name(&self, card: &mut Card) {
        if (card.name.is_empty() && self.is_in_table) || Role::labels_marks(&card.name) {
            card.name.clone_from(&self.name);
        }
    }
}
