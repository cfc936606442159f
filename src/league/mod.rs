//! What many games add up to: the sums of a night's recap, the list of a season, statistics and handicaps.

#[cfg(feature = "sheet")]
pub(crate) mod earlier_games;
pub(crate) mod handicap;
#[cfg(feature = "sheet")]
pub(crate) mod logbook;
#[cfg(feature = "roster")]
pub(crate) mod members;
#[cfg(feature = "sheet")]
mod nearest;
#[cfg(feature = "sheet")]
mod period;
#[cfg(feature = "sheet")]
pub(crate) mod recap;
#[cfg(feature = "sheet")]
pub(crate) mod roll_call;
pub(crate) mod stats;
