//! What many games add up to: the sums of a night's recap, the list of a season, statistics and handicaps.

pub(crate) mod handicap;
#[cfg(feature = "sheet")]
pub(crate) mod logbook;
#[cfg(feature = "sheet")]
mod period;
#[cfg(feature = "sheet")]
pub(crate) mod recap;
pub(crate) mod stats;
