//! `tenpin init`.

use std::io::{self, Write};
use std::path::{self, Path};

use tenpin::render::{Severity, printable};
use tenpin::{ErrorKind, Part, Reading, SettingsDraft};

use super::args::InitArgs;
use super::console::{Console, Status};
use super::parts::InputReader;
use super::patterns;
use super::replace::replace;

pub(super) fn run(args: &InitArgs, mut console: &Console) -> io::Result<()> {
    let config = &args.inputs.config;
    let shown = printable(&config.path().to_string_lossy()).into_owned();
    if config.path().exists() && !args.force {
        console.fail(
            Status::Unusable,
            &format!("`{shown}` exists already; edit it, or add `--force` to replace it"),
        );
        return Ok(());
    }
    if let Err(error) = config.settings.check() {
        let why = [error.detail(), error.help()].into_iter().flatten().collect::<Vec<_>>().join("; ");
        console.fail(Status::Unusable, &format!("`{shown}` was not written: {}", printable(&why)));
        return Ok(());
    }
    let mut settings = config.settings.clone();
    settings.inputs = patterns::for_files(config.folder(), &files(args));
    let listed = settings.inputs.join(", ");
    let mut draft = SettingsDraft::starting_from(settings);
    let reader = InputReader {
        extra_hints: &|hints| hints.accounts(true).recaps(true),
        is_quiet: true,
        ..InputReader::new(&args.inputs, args.inputs.options(Reading::Auto), console)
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
    writeln!(console, "Wrote {shown}.")?;
    if !listed.is_empty() {
        writeln!(console, "It lists the inputs as {}.", printable(&listed))?;
    }
    let tables = match draft.tables() {
        0 => "No table with a header was found, so it describes none.".to_owned(),
        1 => "It describes 1 table.".to_owned(),
        count => format!("It describes {count} tables."),
    };
    let next = match draft.open_columns() {
        0 => "Open it, and check the handicap rule, the bowlers and the role of each column.",
        _ => "It is not clear what some columns hold. Open it, and replace each ? with a role.",
    };
    writeln!(console, "{tables}\n{next}")
}

/// The inputs that are files, as the settings would write them.
fn files(args: &InitArgs) -> Vec<String> {
    let paths =
        args.inputs.inputs.iter().map(Path::new).filter(|path| path.as_os_str() != "-" && path.is_file());
    let written = |path: &Path| {
        let outside =
            || Some(path::absolute(path).ok()?.to_string_lossy().replace(path::MAIN_SEPARATOR, "/"));
        args.inputs.config.path_from_folder(path).or_else(outside)
    };
    paths.filter_map(written).collect()
}
