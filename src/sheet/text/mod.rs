//! Works out what a piece of text is: a name, a header, a date, a chat message, numbers or scores.

pub(super) mod cells;
pub(super) mod column_heading;
pub(super) mod figures;
pub(super) mod habits;
pub(super) mod heading;
pub(super) mod kinds;
pub(super) mod label;
pub(super) mod leaves;
mod message;
pub(super) mod names;
pub(super) mod numbers;
pub(super) mod scores;
pub(super) mod verdict;
pub(super) mod word_counts;
