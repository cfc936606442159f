//! Errors for a description whose roles do not make a game.

use crate::sheet::table::Column;
use crate::{Error, ErrorKind};

pub(super) fn bad_roles(why: impl Into<String>, help: &str) -> Error {
    Error::from(ErrorKind::BadConfig).because(why).with_help(help)
}

/// How a message refers to a column: by its header, or else by its number.
pub(super) fn called(columns: &[Column], column: usize) -> String {
    match columns[column].header.as_deref() {
        None | Some("") => format!("column {}", column + 1),
        Some(header) => format!("`{header:.40}`"),
    }
}
