//! What games add up to: the feats of one, and the averages of many.

pub(crate) mod bowler;
mod feats;
mod frames;
#[cfg(feature = "roster")]
pub(crate) mod names;
#[cfg(feature = "roster")]
mod roster;
mod season;
#[cfg(feature = "sheet")]
mod similar;
#[cfg(feature = "sheet")]
mod sort;

pub use bowler::{Bowler, By};
pub use feats::{Feat, StreakNames};
pub use frames::{FrameFigures, LeaveFigures};
#[cfg(feature = "roster")]
pub use roster::Roster;
pub use season::{Rate, Stats};
#[cfg(all(feature = "sheet", feature = "render"))]
pub(crate) use sort::Alphabetical;
#[cfg(feature = "sheet")]
pub use sort::Sort;
