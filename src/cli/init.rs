//! `tenpin init`.

use std::io::{self, Write};

use tenpin::render::{Severity, printable};
use tenpin::{ErrorKind, Part, Reading, SettingsDraft};

use super::args::Init;
use super::console::{Console, Status};
use super::parts::Reader;
use super::replace::replace;

pub(super) fn run(args: &Init, mut console: &Console) -> io::Result<()> {
    let config = &args.inputs.config;
    let shown = printable(&config.path().to_string_lossy()).into_owned();
    if config.path().exists() && !args.force {
        console.fail(
            Status::Unusable,
            &format!("`{shown}` exists already; edit it, or add `--force` to replace it"),
        );
        return Ok(());
    }
    let mut draft = SettingsDraft::new();
    let reader = Reader {
        asking: &|hints| hints.accounts(true).recaps(true),
        is_quiet: true,
        ..Reader::new(&args.inputs, args.inputs.options(Reading::Auto), console)
    };
    reader.parts(|part, origin| {
        draft.add(part, &config.relative(origin));
        match part {
            // Once a table is described, these are no longer reported.
            Part::Note(note)
                if matches!(note.kind(), ErrorKind::UnreadColumn | ErrorKind::AmbiguousLayout) =>
            {
                console.report(Severity::Note, note, origin)
            }
            _ => Ok(()),
        }
    })?;
    if console.status() == Status::Unusable {
        return Ok(());
    } else if let Err(error) = replace(config.path(), draft.to_string().as_bytes(), None) {
        console.fail(Status::Unusable, &format!("cannot write `{shown}`: {error}"));
        return Ok(());
    }
    let tables = match draft.tables() {
        0 => {
            return writeln!(
                console,
                "Wrote {shown}. No table with a header was found, so it describes none."
            );
        }
        1 => "1 table".to_owned(),
        count => format!("{count} tables"),
    };
    let next = match draft.open_columns() {
        0 => "Open it, and check the role of each column.",
        _ => "Some columns could not be worked out. Open it, and replace each ? with a role.",
    };
    writeln!(console, "Wrote {shown}, which describes {tables}. {next}")
}
