//! One line of notation, as `grammar.md` describes it.
//!
//! `label` and `readings` list what a line could mean. `styles` cuts each reading into pieces, as `boxes` does a table's
//! cells, and `grammar` makes of those the frames of `syntax`, to which `leaves` adds the pins left
//! standing. `replay` puts the frames through the rules, `played` ranks
//! them, `choose` keeps the best, and `diagnose` explains a refusal. `known` wraps all that in a cache.

pub(crate) mod bits;
pub(crate) mod boxes;
pub(crate) mod characters;
pub(crate) mod choose;
pub(crate) mod date;
pub(crate) mod diagnose;
pub(crate) mod facts;
pub(crate) mod few;
mod frame;
mod grammar;
pub(crate) mod known;
pub(crate) mod label;
pub(crate) mod leaves;
pub(crate) mod lexer;
pub(crate) mod played;
mod print;
mod readings;
pub(crate) mod replay;
pub(crate) mod starts;
pub(crate) mod styles;
pub(crate) mod syntax;
pub(crate) mod tail;
pub(crate) mod time;
pub(crate) mod totals;
pub(crate) mod vocabulary;
pub(crate) mod word;

/// The most bytes in a line, or in a CSV record.
pub(crate) const LONGEST_LINE: usize = 64 * 1024;
