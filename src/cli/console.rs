//! Standard output, standard error, the progress line, and the exit status that they add up to.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anstream::AutoStream;
use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressStyle};
use tenpin::Error;
use tenpin::render::{Color, Severity, diagnostic, printable};

use super::advice::with_advice;

/// A run that is shorter than this needs no progress line.
const PROGRESS_DELAY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Success = 0,
    /// A game could not be scored, or `check` found a mistake.
    FoundMistakes = 1,
    /// The command was wrong, or an input could not be opened.
    Unusable = 2,
}

/// Output is written once this many bytes are waiting, since a system call for each game is slow.
const BUFFER_BYTES: usize = 128 * 1024;

/// This many messages with the same code are enough to show what is wrong with an input. More would hide the others.
const MAX_MESSAGES_PER_CODE: u64 = 10;

/// Writing to a `&Console` writes to standard output, and never panics on a closed pipe as `println!` does.
#[derive(Debug)]
pub(super) struct Console {
    buffer: RefCell<Vec<u8>>,
    pub(super) color: Color,
    pub(super) error_color: Color,
    status: Cell<Status>,
    /// How many diagnostics of each code each input has had. It is `None` if they are all to be shown.
    counts: Option<RefCell<BTreeMap<(String, &'static str), u64>>>,
    started: Instant,
    progress: OnceCell<ProgressBar>,
}

impl Console {
    pub(super) fn new(choice: ColorChoice, limits_diagnostics: bool) -> Self {
        let color = |automatic| match choice {
            ColorChoice::Never => Color::Off,
            ColorChoice::Auto if automatic == anstream::ColorChoice::Never => Color::Off,
            _ => Color::On,
        };
        Self {
            buffer: RefCell::new(Vec::with_capacity(2 * BUFFER_BYTES)),
            color: color(AutoStream::choice(&io::stdout())),
            error_color: color(AutoStream::choice(&io::stderr())),
            status: Cell::new(Status::Success),
            counts: limits_diagnostics.then(RefCell::default),
            started: Instant::now(),
            progress: OnceCell::new(),
        }
    }

    /// Lets `write` add to standard output directly, which is quicker than many small writes.
    pub(super) fn append(&self, write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<()> {
        let mut buffer = self.buffer.borrow_mut();
        write(&mut buffer)?;
        if buffer.len() >= BUFFER_BYTES { self.send(&mut buffer) } else { Ok(()) }
    }

    fn send(&self, buffer: &mut Vec<u8>) -> io::Result<()> {
        // `always` passes every byte through, except on consoles that need colour translated.
        let mut stdout = AutoStream::always(io::stdout().lock());
        let sent = self.with_progress_hidden(|| stdout.write_all(buffer).and_then(|()| stdout.flush()));
        buffer.clear();
        sent
    }

    /// Hides the progress line while `write` runs, if they share a terminal.
    fn with_progress_hidden<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.progress.get().filter(|_| io::stdout().is_terminal()) {
            Some(progress) => progress.suspend(write),
            None => write(),
        }
    }

    /// Makes the exit status at least as bad as `status`.
    pub(super) fn raise(&self, status: Status) {
        self.status.set(self.status.get().max(status));
    }

    /// Writes to standard error. If that fails there is nowhere left to say so.
    pub(super) fn say(&self, text: &str) {
        let write = || drop(AutoStream::always(io::stderr().lock()).write_all(text.as_bytes()));
        match self.progress.get() {
            Some(progress) => progress.suspend(write),
            None => write(),
        }
    }

    /// Shows a diagnostic after the results that came before it.
    pub(super) fn report(&self, severity: Severity, error: &Error, origin: &str) -> io::Result<()> {
        if severity == Severity::Error {
            self.raise(Status::FoundMistakes);
        }
        if let Some(mut counts) = self.counts.as_ref().map(RefCell::borrow_mut) {
            let count = counts.entry((origin.to_owned(), error.code())).or_default();
            *count += 1;
            if *count > MAX_MESSAGES_PER_CODE {
                return Ok(());
            }
        }
        self.send(&mut self.buffer.borrow_mut())?;
        self.say(&(diagnostic(&with_advice(error), severity, origin, self.error_color) + "\n"));
        Ok(())
    }

    /// Says how many diagnostics were not shown.
    pub(super) fn report_omitted(&self) -> io::Result<()> {
        self.send(&mut self.buffer.borrow_mut())?;
        let counts = self.counts.as_ref().map(RefCell::take).unwrap_or_default();
        for ((origin, code), count) in counts.into_iter().filter(|(_, count)| *count > MAX_MESSAGES_PER_CODE)
        {
            let place = if origin.is_empty() { origin } else { format!(" in {}", printable(&origin)) };
            let more = count - MAX_MESSAGES_PER_CODE;
            self.say(&format!("note[{code}]: {more} more of these{place}; `--format json` shows them all\n"));
        }
        Ok(())
    }

    pub(super) fn status(&self) -> Status {
        self.status.get()
    }

    /// Reports a fault that has no place in any scoresheet.
    pub(super) fn fail(&self, status: Status, message: &str) {
        self.raise(status);
        self.say(&format!("error: {}\n", printable(message)));
    }

    /// Shows the count of games, on a terminal, once the run has passed a second.
    pub(super) fn progress(&self, games: u64) {
        if self.started.elapsed() > PROGRESS_DELAY && io::stderr().is_terminal() {
            let style = || ProgressStyle::with_template("{spinner} {human_pos} games, {elapsed}");
            let start = || {
                ProgressBar::new_spinner()
                    .with_style(style().unwrap_or_else(|_| ProgressStyle::default_spinner()))
            };
            self.progress.get_or_init(start).set_position(games);
        }
    }

    pub(super) fn finish(self) -> ExitCode {
        self.progress.get().inspect(|progress| progress.finish_and_clear());
        ExitCode::from(self.status.get() as u8)
    }
}

impl Write for &Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(|buffer| buffer.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send(&mut self.buffer.borrow_mut())
    }
}
