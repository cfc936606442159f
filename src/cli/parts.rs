//! Reads every INPUT as a sheet, and reports its errors, warnings and notes on the way.

use std::ffi::OsString;
use std::io::{self, Write};

use tenpin::render::Severity;
use tenpin::{Card, Error, ErrorKind, Hints, Options, Part, RollCall, Sheet};

use super::advice;
use super::args::InputArgs;
use super::console::{Console, Status};
use super::input::{BufferedInput, open_or_reuse, or_standard_input};

/// Updating the progress line reads the clock, which is too slow to do for every game.
const GAMES_PER_PROGRESS_UPDATE: u64 = 4096;

/// Reads a command's inputs in order, and hands each part to the command.
pub(super) struct InputReader<'a> {
    pub(super) args: &'a InputArgs,
    pub(super) inputs: &'a [OsString],
    pub(super) options: Options,
    pub(super) console: &'a Console,
    /// The kinds of error and note that the command shows in its own way, and that are not reported here.
    pub(super) handled_kinds: &'a [ErrorKind],
    /// Whether to report only the inputs that cannot be read at all.
    pub(super) is_quiet: bool,
    /// Whether the command has no use for a score without its frames.
    pub(super) needs_frames: bool,
    /// Adds to the hints, to ask the sheet for whatever else the command needs.
    pub(super) extra_hints: &'a dyn Fn(Hints) -> Hints,
    /// The inputs that have been read already.
    pub(super) buffered: &'a [&'a BufferedInput],
}

/// Gives every card of every input to `each`, with the input's name.
pub(super) fn for_each_card(
    args: &InputArgs,
    options: Options,
    console: &Console,
    each: impl FnMut(&Card, &str) -> io::Result<()>,
) -> io::Result<()> {
    InputReader { needs_frames: true, ..InputReader::new(args, options, console) }.cards(each)
}

impl<'a> InputReader<'a> {
    pub(super) fn new(args: &'a InputArgs, options: Options, console: &'a Console) -> Self {
        Self {
            args,
            inputs: &args.inputs,
            options,
            console,
            handled_kinds: &[],
            is_quiet: false,
            needs_frames: false,
            extra_hints: &|hints| hints,
            buffered: &[],
        }
    }

    fn cards(&self, mut each: impl FnMut(&Card, &str) -> io::Result<()>) -> io::Result<()> {
        let mut roll_call = self.args.settings().roll_call();
        self.parts(|part, origin| {
            self.match_listed_bowlers(&mut roll_call, part, origin)?;
            if let Part::Card(card) = part { each(card, origin) } else { Ok(()) }
        })
    }

    /// Gives a part the name and team that the settings list, and warns of a name that they do not.
    #[inline]
    pub(super) fn match_listed_bowlers(
        &self,
        roll_call: &mut RollCall,
        part: &mut Part,
        origin: &str,
    ) -> io::Result<()> {
        for warning in roll_call.apply(part) {
            self.console.report(self.args.severity_of_warnings(), &warning, origin)?;
        }
        Ok(())
    }

    pub(super) fn parts(&self, mut each: impl FnMut(&mut Part, &str) -> io::Result<()>) -> io::Result<()> {
        self.numbered_parts(|part, origin, _| each(part, origin))
    }

    /// Like [`parts`](Self::parts), but also gives the number of each part's input, from 1.
    pub(super) fn numbered_parts(
        &self,
        mut each: impl FnMut(&mut Part, &str, usize) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut console = self.console;
        let inputs = or_standard_input(self.inputs);
        let hints = match self.args.hints() {
            Ok(hints) => (self.extra_hints)(hints),
            Err(error) => {
                console.fail(
                    Status::Unusable,
                    &format!("{}; {}", error.detail().unwrap_or_default(), error.help().unwrap_or_default()),
                );
                return Ok(());
            }
        };
        let mut games = 0_u64;
        for (place, arg) in (1..).zip(inputs.iter()) {
            let (origin, reader) =
                match open_or_reuse(self.buffered, arg, (inputs.len() > 1).then_some(place), console) {
                    Ok(opened) => opened,
                    Err(message) => {
                        console.flush()?;
                        console.fail(Status::Unusable, &message);
                        continue;
                    }
                };
            let hints = hints.clone().file(&self.args.config.relative(&origin));
            let mut sheet = Sheet::with_hints(reader, self.options, hints);
            let mut repeats = RepeatedNotes::default();
            while let Some(part) = sheet.next() {
                match part {
                    Ok(mut part) => {
                        self.report(&part, &origin, &mut repeats)?;
                        each(&mut part, &origin, place)?;
                        if let Part::Card(card) = part {
                            sheet.recycle(card);
                            games += 1;
                            if games.is_multiple_of(GAMES_PER_PROGRESS_UPDATE) {
                                console.progress(games);
                            }
                        }
                    }
                    Err(error) => {
                        repeats.end(console, &origin)?;
                        if !matches!(error.kind(), ErrorKind::Empty | ErrorKind::UnplacedColumns) {
                            console.raise(Status::Unusable);
                        } else if self.is_quiet {
                            continue;
                        }
                        let error =
                            if self.needs_frames { advice::when_frames_are_needed(error) } else { error };
                        console.report(Severity::Error, &error, &origin)?;
                    }
                }
            }
            repeats.end(console, &origin)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn report(&self, part: &Part, origin: &str, repeats: &mut RepeatedNotes) -> io::Result<()> {
        let is_unexpected = |error: &Error| !self.handled_kinds.contains(&error.kind());
        match part {
            _ if self.is_quiet => Ok(()),
            Part::Card(card) => {
                card.warnings()
                    .iter()
                    .try_for_each(|warning| self.console.report(Severity::Warning, warning, origin))?;
                let mut errors = card.errors().iter().filter(|error| is_unexpected(error));
                errors.try_for_each(|error| self.console.report(Severity::Error, error, origin))
            }
            Part::Tally(tally) => {
                let severity = self.args.severity_of_warnings();
                let mut warnings = tally.warnings().iter().filter(|warning| is_unexpected(warning));
                warnings.try_for_each(|warning| self.console.report(severity, warning, origin))?;
                tally
                    .errors()
                    .iter()
                    .try_for_each(|error| self.console.report(Severity::Error, error, origin))
            }
            Part::Note(note) if is_unexpected(note) => repeats.add(note, self.console, origin),
            _ => Ok(()),
        }
    }
}

/// Notes in a row that say the same thing. Only the first is shown, and the rest are counted.
#[derive(Default)]
struct RepeatedNotes {
    last: Option<Error>,
    more: u64,
}

impl RepeatedNotes {
    fn add(&mut self, note: &Error, console: &Console, origin: &str) -> io::Result<()> {
        if self.last.as_ref().is_some_and(|last| (last.kind(), last.detail()) == (note.kind(), note.detail()))
        {
            self.more += 1;
        } else {
            self.end(console, origin)?;
            console.report(Severity::Note, note, origin)?;
        }
        self.last = Some(note.clone());
        Ok(())
    }

    fn end(&mut self, mut console: &Console, origin: &str) -> io::Result<()> {
        if let (Some(last), more @ 1..) = (self.last.take(), std::mem::take(&mut self.more)) {
            let place = last.cell().map_or_else(
                || format!("{origin}:{}", last.line().unwrap_or(0)),
                |cell| format!("{origin}, {cell}"),
            );
            let (code, plural) = (last.code(), if more == 1 { "" } else { "s" });
            console.flush()?;
            console.say(&format!(
                "note[{code}]: and {more} more line{plural} like it, the last at {}\n\n",
                tenpin::render::printable(&place)
            ));
        }
        Ok(())
    }
}
