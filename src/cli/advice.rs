//! Adds the flags and commands that would help with an error. The library's messages never name them.
//!
//! Advice is chosen by an error's kind and place, and never by its wording. It must make sense after any help that the
//! library gives, and it must work for every sort of input.

use tenpin::{Error, ErrorKind, Finding, FindingKind};

/// `error`, with the program's advice after the library's.
pub(super) fn with_advice(error: &Error) -> Error {
    let is_about_a_line = error.line().is_some();
    let is_in_a_workbook = error.cell().is_some();
    let advice = match error.kind() {
        ErrorKind::Ambiguous => "`--from rolls` reads numbers as pins, and `--from marks` as frames",
        ErrorKind::Unreadable => "`tenpin check` can work it out from the written totals",
        ErrorKind::TotalsDisagree => "run `tenpin check` to find the mistake",
        // This does not suggest `--corrected`, which cannot copy a workbook or an HTML page.
        ErrorKind::WrongFigure => "run `tenpin check` to see which figures to correct",
        ErrorKind::NoBalls => "`tenpin check` and `tenpin stats` can use scores that have no frames",
        ErrorKind::Skipped | ErrorKind::UnreadLines => "`tenpin read` shows how each line was read",
        ErrorKind::MixedNames if is_about_a_line => {
            "if one bowler bowled all the games, name them with `--all-by`"
        }
        ErrorKind::AmbiguousDate => {
            "add `--date-order dmy` (day first) or `--date-order mdy` (month first), or set `date-order` in tenpin.toml"
        }
        ErrorKind::Undated if !is_about_a_line => {
            "`tenpin games` lists each game's date; `--year` and `--date-order` fill in what a sheet leaves out"
        }
        ErrorKind::Unmatched => "if a bowler has two names, join them with `--alias`",
        ErrorKind::HiddenSheet => "add `--hidden` to read it",
        ErrorKind::AssumedEncoding => "to choose the encoding, add a flag such as `--encoding shift_jis`",
        ErrorKind::UnplacedColumns if is_in_a_workbook => {
            "run `tenpin init` on this file, and say in tenpin.toml what each column holds, or add the worksheet to `skip-worksheets`"
        }
        ErrorKind::UnplacedColumns => {
            "run `tenpin init` on this file, and say in tenpin.toml what each column holds"
        }
        ErrorKind::AmbiguousLayout | ErrorKind::UnreadColumn => {
            "to say what a column holds, use `--column` or `tenpin init`"
        }
        _ => return error.clone(),
    };
    append(error, advice)
}

/// The error for a whole input, as a command that needs frames reports it.
pub(super) fn when_frames_are_needed(error: Error) -> Error {
    // Only an input that has some text has a detail.
    if error.kind() == ErrorKind::Empty && error.detail().is_some() {
        append(&error, "`tenpin check` and `tenpin stats` can use a sheet that has only scores")
    } else {
        error
    }
}

pub(super) fn for_finding(finding: &Finding) -> Option<&'static str> {
    match finding.kind() {
        FindingKind::OtherScoring => Some("to check it under other rules, add `--scoring` or `--no-tap`"),
        _ => None,
    }
}

fn append(error: &Error, advice: &str) -> Error {
    let help = match error.help() {
        Some(help) => format!("{help}; {advice}"),
        None => advice.to_owned(),
    };
    error.clone().with_help(help)
}
