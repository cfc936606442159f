//! The flags and commands that would help with a fault. The library knows nothing of them.

use tenpin::{Error, ErrorKind, Finding, FindingKind};

/// `error` with any advice of the program's after its own.
pub(super) fn advised(error: &Error) -> Error {
    let advice = match error.kind() {
        ErrorKind::Ambiguous => "`--from rolls` reads numbers as pins, and `--from marks` as frames",
        ErrorKind::Unreadable => "`tenpin check` can work it out from the written totals",
        ErrorKind::TotalsDisagree => "`tenpin check` finds the mistake",
        ErrorKind::WrongFigure => {
            "`tenpin check --corrected` writes a copy, and changes the figures that are certain"
        }
        ErrorKind::NoBalls => "`tenpin check` and `tenpin stats` use scores that have no marks",
        ErrorKind::Skipped | ErrorKind::UnreadLines => "`tenpin read` shows how each line was read",
        ErrorKind::MixedNames => "if all the games are one bowler's, `--all-by` names that bowler",
        ErrorKind::AmbiguousDate => {
            "`--date-order dmy` or `mdy` says which, and so does `date-order` in tenpin.toml"
        }
        ErrorKind::Undated if error.line().is_none() => {
            "`tenpin games` shows which; `--year` and `--date-order` supply what a sheet leaves out"
        }
        ErrorKind::Unmatched => "`--alias` joins two names of one bowler",
        ErrorKind::HiddenSheet => "`--hidden` reads it",
        ErrorKind::AssumedEncoding => "`--encoding` names another, such as `shift_jis`",
        ErrorKind::NotText if error.help().is_some_and(|help| help.contains("encoding")) => {
            "`--encoding utf-16le` does that"
        }
        ErrorKind::Empty if error.detail().is_some_and(|seen| seen.contains("scores")) => {
            "`tenpin check` and `tenpin stats` use them"
        }
        ErrorKind::UnplacedColumns if error.cell().is_some() => {
            "run `tenpin init` on this file, and say in tenpin.toml what each column holds, or add the worksheet to `skip-worksheets`"
        }
        ErrorKind::UnplacedColumns => {
            "run `tenpin init` on this file, and say in tenpin.toml what each column holds"
        }
        ErrorKind::AmbiguousLayout | ErrorKind::UnreadColumn => "or say so with `tenpin init` or `--column`",
        _ => return error.clone(),
    };
    error
        .clone()
        .with_help(error.help().map_or_else(|| advice.to_owned(), |help| format!("{help}; {advice}")))
}

pub(super) fn for_finding(finding: &Finding) -> Option<&'static str> {
    (finding.kind() == FindingKind::OtherScoring && !finding.to_string().contains("no-tap"))
        .then_some("`--scoring` chooses the way of scoring")
}
