//! Checks the rules that settings must follow, beyond the types of their keys.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::mistakes::PathStep::{Key, Nth};
use super::mistakes::{Mistake, PathStep, bad_config};
use super::{HandicapSettings, Settings};
use crate::card::name::NameKey;
use crate::league::logbook::YEARS;
use crate::sheet::described::Described;
use crate::sheet::part::figure::PERFECT;
use crate::{Hints, Member, Table};

/// Even leagues for children use a basis of this or more. A lower one has lost a digit.
const LOWEST_BASIS: u16 = 100;

/// The same as the flag `--percent` takes.
const PERCENTS: RangeInclusive<f64> = 0.0..=255.0;

fn mistake(path: &[PathStep], why: impl Into<String>, help: impl Into<String>) -> Result<(), Mistake> {
    Err(Mistake { error: bad_config(why).with_help(help), path: path.to_vec() })
}

pub(super) fn check(settings: &Settings) -> Result<(), Mistake> {
    check_inputs(&settings.inputs)?;
    check_reading(settings)?;
    check_handicap(&settings.handicap)?;
    check_bowlers(&settings.bowlers)?;
    settings.tables.iter().enumerate().try_for_each(|(nth, table)| check_table(table, nth))
}

fn check_inputs(patterns: &[String]) -> Result<(), Mistake> {
    for (nth, pattern) in patterns.iter().enumerate() {
        if pattern.trim().is_empty() || glob::Pattern::new(pattern).is_err() {
            let help =
                "write a file's name, with `*` for any letters, as in `recaps/*.csv`; write `[[]` for a `[`";
            return mistake(
                &[Key("inputs"), Nth(nth)],
                format!("`{pattern:.60}` is not a pattern for file names"),
                help,
            );
        }
    }
    Ok(())
}

fn check_reading(settings: &Settings) -> Result<(), Mistake> {
    if let Some(year) = settings.year.filter(|year| !YEARS.contains(year)) {
        return mistake(
            &[Key("year")],
            format!("{year} cannot be the year"),
            "write all four digits, as in 2026",
        );
    }
    if let Some(label) = &settings.encoding
        && let Err(error) = Hints::new().encoding(label)
    {
        return mistake(
            &[Key("encoding")],
            format!("there is no encoding `{label:.40}`"),
            error.help().unwrap_or_default(),
        );
    }
    if settings.all_by.as_ref().is_some_and(|name| name.trim().is_empty()) {
        return mistake(&[Key("all-by")], "`all-by` is empty", "write the bowler's name, or delete the line");
    }
    Ok(())
}

fn check_handicap(handicap: &HandicapSettings) -> Result<(), Mistake> {
    let has_limits = handicap.max.is_some() || handicap.negative;
    let missing = match (handicap.basis, handicap.percent) {
        (Some(_), Some(percent)) if !PERCENTS.contains(&percent) => {
            let why = format!("{percent} cannot be the percent");
            return mistake(&[Key("handicap"), Key("percent")], why, "write a number such as 90 or 66.67");
        }
        (Some(_), None) => "`percent`",
        (None, Some(_)) => "`basis`",
        (None, None) if has_limits => "`basis` or `percent`",
        _ => return Ok(()),
    };
    mistake(
        &[Key("handicap")],
        format!("the handicap has no {missing}"),
        "give both, as in `basis = 210` and `percent = 90`",
    )
}

/// Refuses a handicap rule that can be worked out, but is surely mistyped: it would give every bowler a handicap of 0.
pub(super) fn check_handicap_is_likely(handicap: &HandicapSettings) -> Result<(), Mistake> {
    if let Some(percent) = handicap.percent.filter(|&percent| 0.0 < percent && percent < 1.0) {
        let why = format!("{percent} is less than one percent");
        return mistake(&[Key("handicap"), Key("percent")], why, "for 90%, write `percent = 90`");
    }
    if let Some(basis) = handicap.basis.filter(|&basis| basis < LOWEST_BASIS) {
        let why = format!("{basis} is too low to be the basis");
        return mistake(&[Key("handicap"), Key("basis")], why, "for 90% of 210, write `basis = 210`");
    }
    Ok(())
}

fn check_bowlers(bowlers: &[Member]) -> Result<(), Mistake> {
    let mut owners: HashMap<NameKey, usize> = HashMap::new();
    for (nth, bowler) in bowlers.iter().enumerate() {
        for (place, name) in bowler.names().enumerate() {
            let path: &[PathStep] = match place.checked_sub(1) {
                None => &[Key("bowler"), Nth(nth), Key("name")],
                Some(alias) => &[Key("bowler"), Nth(nth), Key("aliases"), Nth(alias)],
            };
            let key = NameKey::of(name);
            if key.is_empty() {
                return mistake(path, "this name is empty", "write the name, or delete it");
            }
            let owner = *owners.entry(key).or_insert(nth);
            if owner != nth {
                let why =
                    format!("`{name:.60}` is already a name of the bowler `{:.60}`", bowlers[owner].name);
                return mistake(
                    path,
                    why,
                    "a name can stand for only one bowler; delete one, or add an initial",
                );
            }
        }
        if let Some(average) = bowler.entering_average.filter(|&average| i32::from(average) > PERFECT) {
            let path = [Key("bowler"), Nth(nth), Key("entering-average")];
            return mistake(
                &path,
                format!("{average} cannot be an average"),
                format!("write a number from 0 to {PERFECT}"),
            );
        }
    }
    Ok(())
}

/// Checks that a description makes games, and says enough to recognise its table.
fn check_table(table: &Table, nth: usize) -> Result<(), Mistake> {
    let path = [Key("table"), Nth(nth)];
    Described::new(table.clone()).map_err(|error| Mistake { error, path: path.to_vec() })?;
    if table.has_header() || table.file.is_some() {
        return Ok(());
    }
    let help = r#"give its columns their `header`, or say which files it is for, as in `file = "log*.csv"`"#;
    mistake(&path, "this table has no headers and no `file`", help)
}
