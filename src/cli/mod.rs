//! Arguments, files, the terminal and exit codes.

mod advice;
mod args;
mod check;
mod config;
mod console;
mod convert;
mod corrected;
mod history;
mod init;
mod input;
mod json;
mod parts;
mod patterns;
mod play;
mod read;
mod replace;
mod save;
mod score;
mod stats;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Cli, Command};
use console::{Console, Status};

pub(crate) fn run(args: Vec<OsString>) -> ExitCode {
    keep_quiet_about_damaged_workbooks();
    let args = match input::protect_game_arguments(args) {
        Ok(args) => args,
        Err(advice) => Cli::command().error(clap::error::ErrorKind::TooManyValues, advice).exit(),
    };
    let mut command = Cli::parse_from(args).command;
    if let Command::Games(args::GamesArgs { season, .. }) | Command::Stats(args::StatsArgs { season, .. }) =
        &command
        && season.since.zip(season.until).is_some_and(|(since, until)| since > until)
    {
        Cli::command()
            .error(
                clap::error::ErrorKind::ArgumentConflict,
                "the `--since` date is after the `--until` date; swap them",
            )
            .exit();
    }
    let console = Console::new(command.color(), !command.writes_json());
    let done = dispatch(command, &console).and_then(|()| console.report_omitted());
    match done.and_then(|()| (&console).flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            console.fail(Status::Unusable, &format!("cannot write the output: {error}"));
        }
        _ => {}
    }
    console.finish()
}

/// Reads the settings, and puts them together with the flags. Returns false, after reporting why, if they cannot be used.
fn apply_settings(command: &mut Command, console: &Console) -> io::Result<bool> {
    let writes_settings = matches!(command, Command::Init(_));
    let reads_the_season = command.reads_the_season();
    let handicap = command.handicap();
    let Some(inputs) = command.inputs() else { return Ok(true) };
    let has_file = !writes_settings && inputs.config.is_used();
    if has_file && !inputs.config.load(console)? {
        return Ok(false);
    }
    inputs.apply_flags_to_settings();
    if let Some(Err(advice)) = handicap.map(|flags| flags.apply_to(&mut inputs.config.settings.handicap)) {
        console.fail(Status::Unusable, advice);
        return Ok(false);
    }
    let mut listed = Vec::new();
    if reads_the_season && inputs.inputs.is_empty() {
        match inputs.config.listed_files() {
            Ok(files) => listed = files,
            Err(message) => {
                console.fail(Status::Unusable, &message);
                return Ok(false);
            }
        }
    }
    if has_file {
        inputs.config.announce(listed.len(), console);
    }
    inputs.inputs.extend(listed);
    Ok(true)
}

fn dispatch(mut command: Command, mut console: &Console) -> io::Result<()> {
    if !apply_settings(&mut command, console)? {
        return Ok(());
    }
    match command {
        Command::Score(args) => score::run(&args, console),
        Command::Rolls(args) => convert::rolls(&args, console),
        Command::Notation(args) => convert::notation(&args, console),
        Command::Check(args) => check::run(&args, console),
        Command::Games(args) => stats::games(&args, console),
        Command::Stats(args) => stats::stats(&args, console),
        Command::Read(args) => read::run(&args, console),
        Command::Init(args) => init::run(&args, console),
        Command::Play(args) => play::run(&args, console),
        Command::Completions { shell } => {
            // Through a buffer, because `generate` panics if a write fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tenpin", &mut script);
            console.write_all(&script)
        }
    }
}

/// Hides calamine's panic messages. It panics on some damaged files, and the library already reports that as an
/// error.
fn keep_quiet_about_damaged_workbooks() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|location| location.file().contains("calamine")) {
            report(panic);
        }
    }));
}
