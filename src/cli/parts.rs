//! Reads every INPUT as a sheet, and reports all that is wrong on the way.

use std::ffi::OsString;
use std::io::{self, Write};

use tenpin::render::Severity;
use tenpin::{Card, Error, ErrorKind, Hints, Options, Part, RollCall, Sheet};

use super::args::Inputs;
use super::console::{Console, Status};
use super::input::{Held, open_among, or_standard_input};

pub(super) struct Reader<'a> {
    pub(super) args: &'a Inputs,
    pub(super) inputs: &'a [OsString],
    pub(super) options: Options,
    pub(super) console: &'a Console,
    /// The refusals and notes that the caller deals with, and that are not to be reported.
    pub(super) expected: &'a [ErrorKind],
    /// Whether nothing is reported but an input that cannot be read at all.
    pub(super) is_quiet: bool,
    /// Asks the sheet for whatever else the caller needs.
    pub(super) asking: &'a dyn Fn(Hints) -> Hints,
    /// The inputs that have been read already.
    pub(super) held: &'a [&'a Held],
}

/// Gives every card of every input to `each`, with the input's name.
pub(super) fn for_each_card(
    args: &Inputs,
    options: Options,
    console: &Console,
    each: impl FnMut(&Card, &str) -> io::Result<()>,
) -> io::Result<()> {
    Reader::new(args, options, console).cards(each)
}

impl<'a> Reader<'a> {
    pub(super) fn new(args: &'a Inputs, options: Options, console: &'a Console) -> Self {
        Self {
            args,
            inputs: &args.inputs,
            options,
            console,
            expected: &[],
            is_quiet: false,
            asking: &|hints| hints,
            held: &[],
        }
    }

    fn cards(&self, mut each: impl FnMut(&Card, &str) -> io::Result<()>) -> io::Result<()> {
        let mut roll_call = self.args.settings().roll_call();
        self.parts(|part, origin| {
            self.call_roll(&mut roll_call, part, origin)?;
            if let Part::Card(card) = part { each(card, origin) } else { Ok(()) }
        })
    }

    /// Gives a part the name and team that the settings list, and warns of a name that they do not.
    #[inline]
    pub(super) fn call_roll(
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
        self.placed_parts(|part, origin, _| each(part, origin))
    }

    /// The same, with the place of each part's input among all, from 1.
    pub(super) fn placed_parts(
        &self,
        mut each: impl FnMut(&mut Part, &str, usize) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut console = self.console;
        let inputs = or_standard_input(self.inputs);
        let hints = match self.args.hints() {
            Ok(hints) => (self.asking)(hints),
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
                match open_among(self.held, arg, (inputs.len() > 1).then_some(place), console) {
                    Ok(opened) => opened,
                    Err(message) => {
                        console.flush()?;
                        console.fail(Status::Unusable, &message);
                        continue;
                    }
                };
            let hints = hints.clone().file(&self.args.config.relative(&origin));
            let (mut sheet, mut run) = (Sheet::with_hints(reader, self.options, hints), Run::default());
            while let Some(part) = sheet.next() {
                match part {
                    Ok(mut part) => {
                        self.report(&part, &origin, &mut run)?;
                        each(&mut part, &origin, place)?;
                        if let Part::Card(card) = part {
                            sheet.recycle(card);
                            games += 1;
                            games.is_multiple_of(4096).then(|| console.progress(games));
                        }
                    }
                    Err(error) => {
                        run.end(console, &origin)?;
                        if !matches!(error.kind(), ErrorKind::Empty | ErrorKind::UnplacedColumns) {
                            console.raise(Status::Unusable);
                        } else if self.is_quiet {
                            continue;
                        }
                        console.report(Severity::Error, &error, &origin)?;
                    }
                }
            }
            run.end(console, &origin)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn report(&self, part: &Part, origin: &str, run: &mut Run) -> io::Result<()> {
        let is_unexpected = |error: &Error| !self.expected.contains(&error.kind());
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
            Part::Note(note) if is_unexpected(note) => run.add(note, self.console, origin),
            _ => Ok(()),
        }
    }
}

/// A run of like notes, of which only the first is shown.
#[derive(Default)]
struct Run {
    last: Option<Error>,
    more: u64,
}

impl Run {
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
