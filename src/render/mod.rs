//! Cards as text, SVG and HTML, and errors as a compiler shows them.
//!
//! A [`Scorecard`] is the one layout that all three drawings follow.
//!
//! ```
//! use tenpin::render::{self, Color, Scorecard};
//!
//! let card = Scorecard::new(Some("Ann"), &"X 5/ 9-".parse()?, Default::default());
//! assert!(card.to_text(Color::Off).contains("│  20  │  39  │  48  │"));
//! assert!(render::svg(&[card]).starts_with("<svg"));
//! # Ok::<(), tenpin::Error>(())
//! ```

mod chart;
mod columns;
mod diagnostic;
mod explain;
#[cfg(feature = "sheet")]
mod handout;
mod html;
mod layout;
#[cfg(feature = "sheet")]
mod listing;
mod plain;
mod racks;
#[cfg(feature = "sheet")]
mod recap;
mod season;
mod svg;
mod text;

pub use diagnostic::{Severity, diagnostic};
#[cfg(feature = "sheet")]
pub use handout::Handout;
pub use html::Html;
pub use layout::Scorecard;
#[cfg(feature = "sheet")]
pub use listing::{games_html, write_frames, write_games};
pub use plain::printable;
pub use racks::{Racks, SquadMisses};
pub use season::Season;
pub use svg::svg;
pub use text::board;

/// Whether text for a terminal is coloured with escape codes. It reads the same without them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Color {
    /// Plain text.
    #[default]
    Off,
    /// Text with ANSI escape codes.
    On,
}
