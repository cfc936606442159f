//! The values that a sheet returns.

pub(crate) mod account;
pub(crate) mod figure;
pub(crate) mod item;
pub(crate) mod slot;
mod tally;

pub use self::account::{Account, Role};
pub use self::tally::{Recap, Tally};
pub(crate) use self::tally::{ScoredGame, ShownFigure};
use crate::{Card, Error};

/// One thing found in a [`Sheet`](crate::Sheet).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Part {
    /// A game, which may have been refused.
    Card(Box<Card>),
    /// Something that the user should know of.
    Note(Error),
    /// How one line was read. These come in the order of the lines, if [`Hints::accounts`](crate::Hints::accounts) asks for them.
    Account(Box<Account>),
    /// A line of scores that have no marks, or of sums, if [`Hints::recaps`](crate::Hints::recaps) asks for them.
    Tally(Box<Tally>),
    /// Rows whose figures were checked together, if [`Hints::recaps`](crate::Hints::recaps) asks for them.
    Recap(Box<Recap>),
}
