//! What games add up to: the feats of one, and the averages of many.

mod feats;
mod roster;
mod season;

pub use feats::{Feat, StreakNames};
pub use roster::{Bowler, Roster};
pub use season::{Rate, Stats};
