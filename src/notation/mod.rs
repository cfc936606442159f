//! One line of notation, as `grammar.md` describes it.
//!
//! `grammar` finds the marks, `reading` chooses what they mean, `replay` plays them through the
//! rules, and `diagnose` explains a refusal. `line` drives them all, with `label` for the name.

pub(crate) mod alphabet;
pub(crate) mod date;
pub(crate) mod diagnose;
pub(crate) mod grammar;
pub(crate) mod label;
pub(crate) mod line;
pub(crate) mod marks;
mod print;
pub(crate) mod reading;
pub(crate) mod replay;
pub(crate) mod tidy;
pub(crate) mod word;

/// The most bytes in a line, or in a CSV record.
pub(crate) const LONGEST_LINE: usize = 64 * 1024;
