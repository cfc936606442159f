//! Says where a `tenpin.toml` is wrong, and what was probably meant.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use crate::error::Place;
use crate::{Error, ErrorKind};

/// The role that `tenpin init` writes where the user must choose one.
pub(super) const UNDECIDED_ROLE: &str = "?";

/// In TOML, a key belongs to the heading above it, so these are easily put in the wrong place.
const TOP_KEYS: [&str; 8] =
    ["title", "inputs", "date-order", "year", "scoring", "encoding", "all-by", "skip-worksheets"];
const HANDICAP_KEYS: [&str; 5] = ["basis", "percent", "max", "negative", "entering-games"];
const BOWLER_KEYS: [&str; 4] = ["name", "aliases", "team", "entering-average"];

/// How toml's messages about text with no quotes begin. It treats `Tuesday` as a mistyped `true`, and `Ned` as
/// `nan`.
const UNQUOTED: [&str; 3] = ["string values must be quoted", "invalid boolean", "invalid float"];

/// What serde says that it expected, and the same in a user's words.
const EXPECTED: [(&str, &str); 9] = [
    ("u8", "a whole number, with no quotes"),
    ("u16", "a whole number, with no quotes"),
    ("u32", "a whole number, with no quotes"),
    ("f64", "a number, with no quotes"),
    ("a boolean", "`true` or `false`"),
    ("a string", "text in quotes"),
    ("a sequence", r#"a list in brackets, as in `["one", "two"]`"#),
    ("struct HandicapSettings", "`[handicap]`, with one pair of brackets, and its keys beneath it"),
    ("struct Member", "`[[bowler]]` for each bowler, with their `name` beneath it"),
];

/// Two words are alike from this Jaro-Winkler similarity on. It is the one that clap uses for its own tips.
const ALIKE: f64 = 0.7;

/// One step of the path to a value in the settings.
#[derive(Clone, Copy, Debug)]
pub(super) enum PathStep {
    Key(&'static str),
    Nth(usize),
}

/// A mistake in settings that are well formed, and the way to the value that has it.
#[derive(Debug)]
pub(super) struct Mistake {
    pub(super) error: Error,
    pub(super) path: Vec<PathStep>,
}

impl Mistake {
    /// The error, at its place in the text that the settings were read from.
    pub(super) fn placed_in(self, text: &str) -> Error {
        let span = span_of(&self.path, text).unwrap_or_default();
        at(self.error, span, text)
    }
}

fn span_of(path: &[PathStep], text: &str) -> Option<Range<usize>> {
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let mut value = &root;
    let mut span = None;
    for step in path {
        let inner = match *step {
            PathStep::Key(key) => value.get(key)?,
            PathStep::Nth(nth) => value.get(nth)?,
        };
        span = Some(inner.span());
        value = inner.get_ref();
    }
    span
}

pub(super) fn bad_config(why: impl Into<String>) -> Error {
    Error::from(ErrorKind::BadConfig).because(why)
}

fn at(error: Error, span: Range<usize>, text: &str) -> Error {
    error.at(Place::within(text, 1, None, span))
}

pub(super) fn too_long() -> Error {
    bad_config("the file is larger than the limit of 4 MiB").with_help("check that it is the right file")
}

/// A mistake in the TOML itself, or a key or value that is not one of ours.
pub(super) fn of_toml(error: &toml::de::Error, text: &str) -> Error {
    let message = error.message();
    let span = error.span().unwrap_or_default();
    let line = line_at(text, span.start);
    if let Some(heading) = heading_with_single_brackets(text).filter(|_| line.starts_with('[')) {
        return at(needs_two_brackets(), heading, text);
    }
    let mistake = match message {
        _ if line.starts_with("percent")
            && line.split('#').next().is_some_and(|setting| setting.contains('%')) =>
        {
            bad_config("the percent must be a plain number")
                .with_help("leave out the `%`, as in `percent = 90`")
        }
        "invalid type: map, expected a sequence" => needs_two_brackets(),
        "missing field `name`" => {
            bad_config("this bowler has no name").with_help(r#"add one, as in `name = "Ann Lee"`"#)
        }
        "duplicate key" => bad_config("this is given twice")
            .with_help("delete one, or put `[[bowler]]` above each bowler and `[[table]]` above each table"),
        _ if text.get(span.clone()) == Some("[[handicap]]") => {
            bad_config("there is only one handicap, so it needs one pair of brackets")
                .with_help("write `[handicap]`")
        }
        _ if message.starts_with("missing escaped value") || message.starts_with("too few unicode") => {
            bad_config("a `\\` has a special meaning in quotes")
                .with_help("write `/` between folders, as in `recaps/*.csv`")
        }
        _ if UNQUOTED.iter().any(|start| message.starts_with(start)) => {
            bad_config("this is not a number, and is not in quotes")
                .with_help(r#"put text in straight quotes, as in `"Owls"`"#)
        }
        _ => unknown_word(message).or_else(|| wrong_type(message)).unwrap_or_else(|| {
            bad_config(message)
                .with_help(r#"text goes in quotes, and a list in brackets, as in `skip-rows = ["Avg"]`"#)
        }),
    };
    at(mistake, span, text)
}

fn needs_two_brackets() -> Error {
    bad_config("there may be several of these, so it needs two brackets")
        .with_help("begin each with two brackets, as in `[[bowler]]` or `[[table]]`")
}

/// The line that holds byte `at`, without its indentation.
fn line_at(text: &str, at: usize) -> &str {
    let start = text.get(..at).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    text[start..].lines().next().unwrap_or_default().trim_start()
}

/// The first `[bowler]` or `[table]`. If another heading of that name follows, toml blames the later one.
fn heading_with_single_brackets(text: &str) -> Option<Range<usize>> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if ["[bowler]", "[table]"].iter().any(|heading| line.trim_start().starts_with(heading)) {
            return Some(start..start + line.trim_end().len());
        }
        start += line.len();
    }
    None
}

/// Rewrites serde's "invalid type: string "90", expected f64".
fn wrong_type(message: &str) -> Option<Error> {
    let (found, expected) = message.rsplit_once(", expected ")?;
    let (_, wanted) = EXPECTED.iter().find(|(name, _)| *name == expected)?;
    let why = if found.starts_with("invalid value: integer") {
        "this number is out of range"
    } else {
        "this is the wrong sort of value"
    };
    Some(bad_config(why).with_help(format!("write {wanted}")))
}

/// Says where a key goes, if it is one of ours.
fn where_key_belongs(key: &str) -> Option<&'static str> {
    let sections: [(&[&str], &str); 4] = [
        (&TOP_KEYS, "move it to the top of the file, above every line that begins with `[`"),
        (&HANDICAP_KEYS, "put it under the line `[handicap]`"),
        (&BOWLER_KEYS, "put it under the bowler's line `[[bowler]]`"),
        (&["columns", "file", "skip-rows"], "put it under the table's line `[[table]]`"),
    ];
    sections.into_iter().find(|(keys, _)| keys.contains(&key)).map(|(_, advice)| advice)
}

/// Rewrites serde's "unknown field `a`, expected one of `b`, `c`", with the nearest of the valid words.
fn unknown_word(message: &str) -> Option<Error> {
    let (category, rest) = message.strip_prefix("unknown ")?.split_once(" `")?;
    let (given, expected) = rest.rsplit_once("`, expected")?;
    let valid: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
    let (what, all) = match category {
        "field" => ("key", "keys here"),
        _ if valid.contains(&"ignore") => ("role", "roles"),
        _ => ("value", "values"),
    };
    let listed = format!("the {all} are {}", valid.join(", "));
    if given == UNDECIDED_ROLE {
        return Some(
            bad_config("this column has no role yet").with_help(format!("replace the `?`; {listed}")),
        );
    }
    if let Some(advice) = where_key_belongs(given).filter(|_| category == "field") {
        return Some(bad_config(format!("`{given}` does not belong here")).with_help(advice));
    }
    let likeness = |word: &str| strsim::jaro_winkler(word, &given.to_lowercase());
    let nearest = valid
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|word| likeness(word) >= ALIKE);
    let help = nearest.map_or(listed, |word| format!("did you mean `{word}`?"));
    Some(bad_config(format!("there is no {what} `{given:.40}`")).with_help(help))
}
