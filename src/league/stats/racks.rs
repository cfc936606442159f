//! What bowlers make of each rack, whoever's game it is: their leaves, and their frames.

use super::Rate;
use crate::Leave;

/// How often one bowler made the spare from one leave.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeaveFigures<'a> {
    /// The bowler.
    pub name: Option<&'a str>,
    /// The pins.
    pub leave: Leave,
    /// Spares, out of the times that it got a second ball.
    pub spares: Rate,
}

/// What one bowler did in the frames that were their own, Baker frames among them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameFigures<'a> {
    /// The bowler.
    pub name: Option<&'a str>,
    /// How many there were.
    pub frames: u64,
    /// Strikes, out of every ball at a full rack.
    pub strikes: Rate,
    /// Spares, out of every leave that got a second ball.
    pub spares: Rate,
}
