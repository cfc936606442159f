//! Ten-pin bowling scoresheets.

mod card;
mod error;
mod game;
mod notation;
mod options;
#[cfg(feature = "sheet")]
mod sheet;
mod totals;
#[cfg(feature = "sheet")]
pub use sheet::{Entry, Sheet};
mod board;
mod check;
#[cfg(feature = "render")]
pub mod render;
mod stats;
pub use board::Board;
pub use check::{Audit, Finding, FindingKind};
pub use stats::{Feat, Rate, Stats, StreakNames};

pub use card::Card;
pub use error::{Error, ErrorKind};
pub use game::{Ball, Frame, Game, Scoring, Sum};
pub use options::{Options, Reading};
