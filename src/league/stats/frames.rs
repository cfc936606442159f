//! Statistics that are counted frame by frame, and so include Baker games: leaves, strikes and spares.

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

/// One bowler's strikes and spares, including their frames in Baker games.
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
