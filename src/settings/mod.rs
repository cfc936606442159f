//! `tenpin.toml`: what a user has said about their sheets, once.

mod draft;
mod mistakes;

use serde::{Deserialize, Serialize};

pub use self::draft::SettingsDraft;
use crate::{Error, Hints, Table};

/// The content of a `tenpin.toml`. It is a plain value, and opens no file.
///
/// ```
/// use tenpin::{Options, Settings, Sheet};
///
/// let settings = Settings::parse(
///     r#"
///     [[table]]
///     columns = [{ header = "Wer", role = "name" }, { header = "Spiel", role = "marks" }]
///     "#,
/// )?;
/// let sheet = Sheet::with_hints(&b"Wer;Spiel\nAnn;X 7/ 9-\n"[..], Options::new(), settings.hints()?);
/// assert_eq!(sheet.cards().next().unwrap()?.name(), Some("Ann"));
/// # Ok::<(), tenpin::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Settings {
    /// The heading of a report.
    pub title: Option<String>,
    /// Patterns such as `Standings*` for the worksheets that are not to be read.
    pub skip_worksheets: Vec<String>,
    /// The descriptions of tables. Where several fit a table, the first is used.
    #[serde(rename = "table")]
    pub tables: Vec<Table>,
}

impl Settings {
    /// The most bytes that [`parse`](Self::parse) takes. That is room for tens of thousands of lines.
    pub const LONGEST: usize = 4 * 1024 * 1024;

    /// Reads the text of a `tenpin.toml`.
    ///
    /// # Errors
    ///
    /// [`BadConfig`](crate::ErrorKind::BadConfig), with its line, for the first mistake.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        if text.len() > Self::LONGEST {
            return Err(mistakes::too_long());
        }
        let settings: Self = toml::from_str(text).map_err(|error| mistakes::of_toml(&error, text))?;
        for (nth, table) in settings.tables.iter().enumerate() {
            mistakes::check_table(table).map_err(|error| mistakes::at_table(error, nth, text))?;
        }
        Ok(settings)
    }

    /// The hints that read a sheet as these settings say.
    ///
    /// # Errors
    ///
    /// [`BadConfig`](crate::ErrorKind::BadConfig) if a table's roles cannot make a game.
    pub fn hints(&self) -> Result<Hints, Error> {
        let hints = self.tables.iter().cloned().try_fold(Hints::new(), Hints::table)?;
        Ok(self.skip_worksheets.iter().fold(hints, |hints, pattern| hints.skip_worksheets(pattern)))
    }
}
