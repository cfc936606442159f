//! What games add up to: the feats of one, and the averages of many.

mod dates;
mod feats;
#[cfg(feature = "sheet")]
mod names;
mod roster;
mod season;

pub use feats::{Feat, StreakNames};
pub use roster::{Bowler, Roster};
pub use season::{Rate, Stats};
