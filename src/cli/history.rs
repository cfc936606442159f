//! Reads the whole season before `tenpin check`, so that each handicap can be checked against the games before it,
//! and the league's files against one another.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use tenpin::render::Severity;
use tenpin::{ErrorKind, Games, Hints, Options, Sheet};

use super::args::CheckArgs;
use super::console::Console;
use super::input::{BufferedInput, open_or_reuse, or_standard_input};

pub(super) fn is_needed(args: &CheckArgs) -> bool {
    let settings = args.inputs.settings();
    let checks_handicaps = settings.handicap.basis.is_some() && !settings.bowlers.is_empty();
    checks_handicaps || checks_whole_league(args)
}

fn checks_whole_league(args: &CheckArgs) -> bool {
    args.against.is_none() && args.inputs.config.are_the_listed_files(&args.inputs.inputs)
}

/// Reports each game that two of the league's files give different scores.
///
/// Any other input may differ from those files on purpose, as a corrected copy does, so then nothing is reported.
pub(super) fn report_differing_copies(args: &CheckArgs, season: &Games, console: &Console) -> io::Result<()> {
    if checks_whole_league(args) {
        for (source, note) in season.notes() {
            if note.kind() == ErrorKind::CopiesDiffer {
                console.report(Severity::Error, &note, source)?;
            }
        }
    }
    Ok(())
}

/// Reads each input that is not a file, and so may not be there to read a second time.
pub(super) fn buffer_streams(args: &CheckArgs, console: &Console) -> Vec<BufferedInput> {
    let inputs = checked_inputs(args);
    let streams = (1..).zip(&inputs).filter(|(_, arg)| *arg == "-" || !Path::new(arg).is_file());
    streams
        .filter_map(|(place, arg)| BufferedInput::new(arg, (inputs.len() > 1).then_some(place), console).ok())
        .collect()
}

/// The games of the files that the settings list, and of the inputs that are checked. Nothing is reported here.
pub(super) fn season(
    args: &CheckArgs,
    options: Options,
    hints: &Hints,
    buffered: &[&BufferedInput],
    console: &Console,
) -> Games {
    let config = &args.inputs.config;
    let mut logbook = args.aliases.logbook(&args.inputs);
    for arg in config.listed_files_and(checked_inputs(args).into_iter()) {
        let Ok((origin, reader)) = open_or_reuse(buffered, &arg, None, console) else { continue };
        let file = config.relative(&origin);
        logbook.begin(&file);
        for part in Sheet::with_hints(reader, options, hints.clone().file(&file)).flatten() {
            logbook.add(&part);
        }
    }
    logbook.finish(None, None)
}

fn checked_inputs(args: &CheckArgs) -> Vec<OsString> {
    or_standard_input(&args.inputs.inputs).iter().chain(&args.against).cloned().collect()
}
