//! One line of notation, as `grammar.md` describes it.
//!
//! `label` and `readings` list what a line could mean. `grammar` parses each reading into the tree of `syntax`,
//! `replay` puts the tree through the rules, `played` ranks it, `choose` keeps the best, and `diagnose` explains
//! a refusal. `known` remembers what all that made of each frame's text, for speed.

pub(crate) mod choose;
pub(crate) mod date;
pub(crate) mod diagnose;
pub(crate) mod grammar;
mod known;
pub(crate) mod label;
pub(crate) mod lexer;
mod memo;
pub(crate) mod played;
mod print;
mod readings;
pub(crate) mod replay;
pub(crate) mod syntax;
pub(crate) mod word;

/// The most bytes in a line, or in a CSV record.
pub(crate) const LONGEST_LINE: usize = 64 * 1024;
