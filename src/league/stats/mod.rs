//! What games add up to: the feats of one, and the averages of many.

pub(crate) mod bowler;
mod feats;
pub(crate) mod names;
mod racks;
mod roster;
mod season;
#[cfg(feature = "sheet")]
mod similar;

pub use bowler::{Bowler, By};
pub use feats::{Feat, StreakNames};
pub use racks::{FrameFigures, LeaveFigures};
pub use roster::Roster;
pub use season::{Rate, Stats};
