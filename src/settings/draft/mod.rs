//! Writes a first `tenpin.toml` from the way in which some sheets were read.

mod bowlers;
mod tables;

use std::fmt::{self, Display};

use serde::Serialize;
use toml::Value;

use self::bowlers::BowlersDraft;
use self::tables::TablesDraft;
use super::Settings;
use crate::Part;

const INTRODUCTION: &str = "\
# Settings for tenpin. It uses this file whenever it is run in this folder.
# To switch a setting on, delete the # before it.
";

/// A first `tenpin.toml`, as `tenpin init` writes it. Its text is its [`Display`].
///
/// ```
/// use tenpin::{Hints, Options, Settings, SettingsDraft, Sheet};
///
/// let mut draft = SettingsDraft::new();
/// let hints = Hints::new().accounts(true).recaps(true);
/// for part in Sheet::with_hints(&b"Name,G1,G2\nAnn,150,161\n"[..], Options::new(), hints).flatten() {
///     draft.add(&part, "week1.csv");
/// }
/// let settings = Settings::parse(&draft.to_string())?;
/// assert_eq!((settings.tables[0].columns.len(), settings.bowlers[0].name.as_str()), (3, "Ann"));
/// # Ok::<(), tenpin::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SettingsDraft {
    known: Settings,
    tables: TablesDraft,
    bowlers: BowlersDraft,
    has_workbook: bool,
}

impl SettingsDraft {
    /// A draft with no inputs, tables or bowlers.
    pub fn new() -> Self {
        Self::default()
    }

    /// A draft that has all of these settings but their tables and bowlers, which it takes from the sheets.
    pub fn starting_from(mut known: Settings) -> Self {
        known.tables.clear();
        known.bowlers.clear();
        Self { bowlers: BowlersDraft::new(known.logbook()), known, ..Self::default() }
    }

    /// Takes in a part of the input called `file`, which must be read with [`accounts`](crate::Hints::accounts) and
    /// [`recaps`](crate::Hints::recaps).
    pub fn add(&mut self, part: &Part, file: &str) {
        self.has_workbook |= matches!(part, Part::Account(account) if account.worksheet().is_some());
        self.tables.add(part, file);
        self.bowlers.add(part, file);
    }

    /// How many tables it describes.
    pub fn tables(&self) -> usize {
        self.tables.described()
    }

    /// How many columns have `?` for a role. The file cannot be used until the user has replaced those.
    pub fn open_columns(&self) -> usize {
        self.tables.open_columns()
    }

    fn top_settings(&self) -> [Setting; 8] {
        let known = &self.known;
        let skipped = Setting::new(
            "skip-worksheets",
            non_empty(&known.skip_worksheets),
            "The worksheets that are not read.",
        );
        [
            Setting::new("title", known.title.as_ref(), "The heading of the handout.")
                .or_example(r#""Tuesday Mixed""#),
            Setting::new(
                "inputs",
                non_empty(&known.inputs),
                "The files that check, games and stats read. A * stands for any letters.",
            )
            .or_example(r#"["recaps/*.csv"]"#),
            Setting::new(
                "date-order",
                known.date_order,
                r#"How to read a date such as 3/10: "mdy" for March 10, or "dmy" for 3 October."#,
            )
            .or_example(r#""mdy""#),
            Setting::new("year", known.year, "The year of a file's first date, if its dates have no year."),
            Setting::new(
                "scoring",
                known.scoring,
                r#"How games are scored: "traditional" or "current-frame"."#,
            ),
            Setting::new("encoding", known.encoding.as_ref(), "The encoding of the text files."),
            Setting::new("all-by", known.all_by.as_ref(), "The bowler of every game."),
            if self.has_workbook { skipped.or_example(r#"["Roster", "Standings*"]"#) } else { skipped },
        ]
    }

    fn handicap_settings(&self) -> [Setting; 5] {
        let known = self.known.handicap;
        [
            Setting::new("basis", known.basis, "The handicap basis: the 210 in 90% of 210.")
                .or_example("210"),
            Setting::new("percent", known.percent, "The handicap is this percent of (basis - average).")
                .or_example("90"),
            Setting::new(
                "entering-games",
                known.entering_games,
                "A bowler's entering average is used until they have bowled this many games.",
            )
            .or_example("9"),
            Setting::new("max", known.max, "The highest handicap allowed, per game.").or_example("80"),
            Setting::new(
                "negative",
                known.negative.then_some(true),
                "An average above the basis gives a handicap below 0.",
            ),
        ]
    }
}

impl Display for SettingsDraft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{INTRODUCTION}")?;
        for text in self.top_settings().iter().filter_map(Setting::to_toml) {
            writeln!(f, "{text}")?;
        }
        writeln!(f, "[handicap]")?;
        for text in self.handicap_settings().iter().filter_map(Setting::to_toml) {
            f.write_str(&text)?;
        }
        write!(f, "{}{}", self.tables, self.bowlers)
    }
}

/// One key, with its comment.
struct Setting {
    key: &'static str,
    value: Option<Value>,
    comment: &'static str,
    /// What is written, switched off, if there is no value. Without either, the key is left out.
    example: Option<&'static str>,
}

impl Setting {
    fn new(key: &'static str, value: Option<impl Serialize>, comment: &'static str) -> Self {
        Self { key, value: value.and_then(|value| Value::try_from(value).ok()), comment, example: None }
    }

    fn or_example(self, example: &'static str) -> Self {
        Self { example: Some(example), ..self }
    }

    fn to_toml(&self) -> Option<String> {
        let Self { key, comment, .. } = self;
        Some(match &self.value {
            // A percent of 90 would be written as 90.0.
            Some(Value::Float(number)) => format!("# {comment}\n{key} = {number}\n"),
            Some(value) => format!("# {comment}\n{key} = {value}\n"),
            None => format!("# {comment}\n# {key} = {}\n", self.example?),
        })
    }
}

fn non_empty(list: &[String]) -> Option<&[String]> {
    Some(list).filter(|list| !list.is_empty())
}
