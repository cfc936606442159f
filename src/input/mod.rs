//! The public way to read a whole input. It joins the sheet's reader to the check of a recap's sums.

mod copy;
mod excerpt;
mod hints;
mod sheet;
mod transcript;

pub use self::copy::{corrected_copy, corrections};
pub use self::excerpt::excerpt;
pub use self::hints::Hints;
pub use self::sheet::Sheet;
pub use self::transcript::transcript;
