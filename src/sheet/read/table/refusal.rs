//! The error of a description whose roles make no game.

use crate::sheet::table::Column;
use crate::{Error, ErrorKind};

pub(super) fn bad_roles(why: impl Into<String>, help: &str) -> Error {
    Error::from(ErrorKind::BadConfig).because(why).with_help(help)
}

/// A column as a message names it.
pub(super) fn called(columns: &[Column], column: usize) -> String {
    match columns[column].header.as_deref() {
        None | Some("") => format!("column {}", column + 1),
        Some(header) => format!("`{header:.40}`"),
    }
}
