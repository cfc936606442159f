//! Turns each row into the items that it holds. A reader keeps nothing from one row to the next.

pub(super) mod baker;
mod causes;
pub(super) mod json;
pub(super) mod keypad;
pub(super) mod leaves;
pub(super) mod lines;
pub(super) mod lineup;
pub(super) mod own_output;
pub(super) mod turns;
