//! Guesses the description of a table that the user has not described. A description is its only output.
//!
//! `header` recognises a row of headers. Each layout then sketches where the games could be. `labels`, `sums` and
//! `rest` give the other columns their roles. `trial` reads a block of rows with each sketch, and keeps the best. A
//! table that no sketch explains is `unplaced`.

mod across;
pub(super) mod block;
mod bowlers;
mod down;
mod given;
pub(super) mod header;
mod labels;
mod rest;
mod scores;
mod second_row;
mod sketch;
mod sums;
pub(super) mod trial;
pub(super) mod unplaced;
mod whole;

/// The values of `--layout`. Of two with the same evidence, the earlier is taken.
pub(crate) const LAYOUTS: [&str; 10] =
    ["listed", "across", "whole", "bowlers", "down", "turns", "baker", "scores", "unplaced", "lines"];
