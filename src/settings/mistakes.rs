//! Says where a `tenpin.toml` is wrong, and what was probably meant.

use std::ops::Range;

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use crate::error::Place;
use crate::sheet::described::Described;
use crate::{Error, ErrorKind, Table};

/// The role that `tenpin init` writes where the user must choose one.
pub(super) const OPEN_ROLE: &str = "?";

/// In TOML, a key belongs to the table above it, so these are easily put in the wrong place.
const TOP_KEYS: [&str; 2] = ["title", "skip-worksheets"];

/// Two words are alike from this Jaro-Winkler similarity on. It is the one that clap uses for its own tips.
const ALIKE: f64 = 0.7;

fn bad_config(why: impl Into<String>) -> Error {
    Error::from(ErrorKind::BadConfig).because(why)
}

fn at(error: Error, span: Range<usize>, text: &str) -> Error {
    error.at(Place::within(text, 1, None, span))
}

pub(super) fn too_long() -> Error {
    bad_config("it is past the limit of 4 MiB").with_help("check that it is the right file")
}

/// A mistake in the TOML itself, or a key or value that is not one of ours.
pub(super) fn of_toml(error: &toml::de::Error, text: &str) -> Error {
    let help = match error.message() {
        "invalid type: map, expected a sequence" => "begin each table with two brackets, as in `[[table]]`",
        _ => r#"text goes in quotes, and a list in brackets, as in `skip-rows = ["Avg"]`"#,
    };
    let mistake =
        unknown_word(error.message()).unwrap_or_else(|| bad_config(error.message()).with_help(help));
    at(mistake, error.span().unwrap_or_default(), text)
}

/// Rewrites serde's "unknown field `a`, expected one of `b`, `c`", with the nearest of the valid words.
fn unknown_word(message: &str) -> Option<Error> {
    let (sort, rest) = message.strip_prefix("unknown ")?.split_once(" `")?;
    let (given, expected) = rest.rsplit_once("`, expected")?;
    let valid: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
    let (what, all) = match sort {
        "field" => ("key", "keys here"),
        _ if valid.contains(&"ignore") => ("role", "roles"),
        _ => ("value", "values"),
    };
    let listed = format!("the {all} are {}", valid.join(", "));
    if given == OPEN_ROLE {
        return Some(
            bad_config("this column has no role yet").with_help(format!("replace the `?`; {listed}")),
        );
    }
    if sort == "field" && TOP_KEYS.contains(&given) {
        return Some(
            bad_config(format!("`{given}` is not a key of a table"))
                .with_help("move it above the first `[[table]]`"),
        );
    }
    let likeness = |word: &str| strsim::jaro_winkler(word, &given.to_lowercase());
    let nearest = valid
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|word| likeness(word) >= ALIKE);
    let help = nearest.map_or(listed, |word| format!("did you mean `{word}`?"));
    Some(bad_config(format!("there is no {what} `{given:.40}`")).with_help(help))
}

/// Checks that a description makes games, and can be told from the other tables of a folder.
pub(super) fn check_table(table: &Table) -> Result<(), Error> {
    Described::new(table.clone())?;
    if table.has_header() || table.file.is_some() {
        return Ok(());
    }
    let help = r#"give its columns their `header`, or say which inputs it is for, as in `file = "log*.csv"`"#;
    Err(bad_config("this table has no headers and no `file`").with_help(help))
}

/// Places an error at the line that begins the nth table.
pub(super) fn at_table(error: Error, nth: usize, text: &str) -> Error {
    #[derive(Deserialize)]
    struct Places {
        table: Vec<Spanned<IgnoredAny>>,
    }
    let span = toml::from_str(text).ok().and_then(|places: Places| Some(places.table.get(nth)?.span()));
    at(error, span.unwrap_or_default(), text)
}
