//! `tenpin check --corrected`.

use std::fmt::Write as _;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tenpin::render::{Severity, printable};
use tenpin::{Correction, corrected_copy};

use super::args::Inputs;
use super::console::{Console, Status};
use super::{input, replace};

/// The one input, held whole, and what is wrong with it.
pub(super) struct Copy {
    path: PathBuf,
    pub(super) origin: String,
    pub(super) input: Vec<u8>,
    pub(super) corrections: Vec<Correction>,
}

impl Copy {
    pub(super) fn new(path: &Path, args: &Inputs) -> Result<Self, String> {
        let arg = match &args.inputs[..] {
            [] => "-".as_ref(),
            [only] => only.as_os_str(),
            _ => return Err("`--corrected` copies one input at a time".into()),
        };
        let source = || if arg == "-" { Handle::stdin() } else { Handle::from_path(arg) };
        if path.exists() && !path.is_file() {
            return Err(format!("cannot write `{}`: it is not a file", path.display()));
        } else if Handle::from_path(path).is_ok_and(|copy| source().is_ok_and(|source| source == copy)) {
            return Err(format!(
                "`{}` is the input, which is never changed; give the copy another name",
                path.display()
            ));
        }
        let ((origin, mut reader), mut input) = (input::open(arg, None)?, Vec::new());
        reader.read_to_end(&mut input).map_err(|error| format!("cannot read `{origin}`: {error}"))?;
        Ok(Self { path: path.to_owned(), origin, input, corrections: Vec::new() })
    }

    /// Writes the copy and lists the changes: after the report if that is for people, and else on standard error.
    pub(super) fn finish(
        mut self,
        args: &Inputs,
        is_for_people: bool,
        mut console: &Console,
    ) -> io::Result<()> {
        let Ok(hints) = args.hints() else { return Ok(()) };
        self.corrections.sort_by_key(|own| own.cell().is_none().then(|| (own.line(), own.span().start)));
        let (sure, left): (Vec<_>, Vec<_>) = self.corrections.into_iter().partition(Correction::is_sure);
        let path = printable(&self.path.to_string_lossy()).into_owned();
        let heading = match corrected_copy(&self.input, &hints, &sure)
            .map(|copy| replace::replace(&self.path, &copy))
        {
            Ok(Ok(())) if sure.is_empty() => format!("Wrote {path}, with no figure changed."),
            Ok(Ok(())) => format!("Wrote {path}, with these figures changed:"),
            Ok(Err(error)) => {
                console.flush()?;
                console.fail(Status::Unusable, &format!("cannot write `{path}`: {error}"));
                return Ok(());
            }
            Err(error) => {
                console.raise(Status::Unusable);
                console.report(Severity::Error, &error, &self.origin)?;
                if sure.is_empty() { "There is no figure to type." } else { "Type these figures:" }.to_owned()
            }
        };
        let mut text = format!("\n{heading}\n{}", list(&sure));
        if !left.is_empty() {
            text += "These were left, since a mark or another figure could equally be at fault:\n";
            text += &list(&left);
        }
        if is_for_people {
            return console.write_all(text.as_bytes());
        }
        console.flush().map(|()| console.say(&text[1..]))
    }
}

/// A line for each line of the input, or for each cell of a workbook.
fn list(corrections: &[Correction]) -> String {
    corrections.chunk_by(|a, b| (a.line(), a.cell()) == (b.line(), b.cell())).fold(
        String::new(),
        |mut text, own| {
            let place = own[0].cell().unwrap_or_else(|| format!("line {}", own[0].line()));
            let changes: Vec<String> = own.iter().map(Correction::to_string).collect();
            let _ = writeln!(text, "  {}", printable(&format!("{place}: {}", changes.join(", "))));
            text
        },
    )
}
