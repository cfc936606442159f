//! `tenpin check --corrected`. The copy is written before the report, since a pipe such as `| head` may cut that
//! short.

use std::ffi::OsStr;
use std::fmt::Write as _;
use std::fs::Permissions;
use std::io;
use std::path::Path;

use same_file::Handle;
use tenpin::render::{Severity, printable};
use tenpin::{Correction, Hints, Options, Sheet, corrected_copy, corrections};

use super::args::CheckArgs;
use super::config::Config;
use super::console::{Console, Status};
use super::input::BufferedInput;
use super::replace;

/// Reads an input into memory, and gives its permissions if it is a file. Fails if the copy would replace it.
fn buffer_input(
    arg: &OsStr,
    copy: &Path,
    console: &Console,
) -> Result<(BufferedInput, Option<Permissions>), String> {
    let file = if arg == "-" { Handle::stdin() } else { Handle::from_path(arg) }.ok();
    if file.is_some() && Handle::from_path(copy).ok() == file {
        return Err(format!(
            "`{}` is the input, which is never changed; give the copy another name",
            copy.display()
        ));
    }
    let metadata = file.and_then(|file| file.as_file().metadata().ok()).filter(|metadata| metadata.is_file());
    Ok((BufferedInput::new(arg, None, console)?, metadata.map(|metadata| metadata.permissions())))
}

pub(super) struct CorrectedCopy<'a> {
    path: &'a Path,
    input: BufferedInput,
    /// The recap of `--against`, which is then what is copied.
    recap: Option<BufferedInput>,
    /// The permissions of the file that is copied.
    permissions: Option<Permissions>,
}

impl<'a> CorrectedCopy<'a> {
    pub(super) fn new(path: &'a Path, args: &CheckArgs, console: &Console) -> Result<Self, String> {
        let arg = match &args.inputs.inputs[..] {
            [] => "-".as_ref(),
            [only] => only.as_os_str(),
            _ => return Err("`--corrected` copies one input at a time; name the one to copy".into()),
        };
        if path == Path::new("-") || (path.exists() && !path.is_file()) {
            return Err(format!("cannot write `{}`: it is not a file", path.display()));
        }
        let (input, mut permissions) = buffer_input(arg, path, console)?;
        let mut recap = None;
        if let Some(arg) = &args.against {
            let (buffered, recap_permissions) = buffer_input(arg, path, console)?;
            recap = Some(buffered);
            permissions = recap_permissions;
        }
        if path.exists() && !args.force {
            return Err(format!(
                "`{}` exists already; give the copy another name, or `--force` to replace it",
                path.display()
            ));
        }
        Ok(Self { path, input, recap, permissions })
    }

    pub(super) fn buffered(&self) -> impl Iterator<Item = &BufferedInput> {
        [&self.input].into_iter().chain(&self.recap)
    }

    /// Writes the copy. Returns a report of which figures were changed and which were not.
    pub(super) fn write(
        &self,
        options: Options,
        hints: Hints,
        config: &Config,
        console: &Console,
    ) -> io::Result<String> {
        let mut hints = hints.file(&config.relative(&self.input.origin));
        let path = printable(&self.path.to_string_lossy()).into_owned();
        // The report that follows says what is wrong with the input.
        let not_written = |input: &BufferedInput| {
            Ok(format!(
                "Did not write {path}, since no game could be read from {}.\n",
                printable(&input.origin)
            ))
        };
        if let Some(recap) = &self.recap {
            if corrections(&self.input.bytes, options, &hints).is_err() {
                return not_written(&self.input);
            }
            let cards = Sheet::with_hints(&self.input.bytes[..], options, hints.clone()).cards().flatten();
            hints = cards.fold(hints.against([]), |hints, card| hints.against([&card]));
            hints = hints.file(&config.relative(&recap.origin));
        }
        let copied = self.recap.as_ref().unwrap_or(&self.input);
        let Ok(all) = corrections(&copied.bytes, options, &hints) else { return not_written(copied) };
        let (sure, unsure): (Vec<_>, Vec<_>) = all.into_iter().partition(Correction::is_sure);
        let write = |copy: Vec<u8>| replace::replace(self.path, &copy, self.permissions.as_ref());
        let heading = match corrected_copy(&copied.bytes, &hints, &sure).map(write) {
            Ok(Ok(())) if sure.is_empty() => format!("Wrote {path}, with no figure changed."),
            Ok(Ok(())) => format!("Wrote {path}, with these figures changed:"),
            Ok(Err(error)) => {
                console.fail(Status::Unusable, &format!("cannot write `{path}`: {error}"));
                return Ok(String::new());
            }
            Err(error) => {
                console.raise(Status::Unusable);
                console.report(Severity::Error, &error, &copied.origin)?;
                if sure.is_empty() {
                    "No figure needs to be changed by hand."
                } else {
                    "Change these figures by hand:"
                }
                .to_owned()
            }
        };
        let mut text = format!("{heading}\n{}", list(&sure));
        if !unsure.is_empty() {
            text += "Not changed, since a ball or another figure may be wrong instead:\n";
            text += &list(&unsure);
            let recomputed = corrections(&copied.bytes, options.recompute(true), &hints).unwrap_or_default();
            if recomputed.iter().filter(|correction| correction.is_sure()).count() > sure.len() {
                text += "If the frames and game scores are right, add `--recompute` to correct the totals.\n";
            }
        }
        Ok(text)
    }
}

/// One line of text for each line of the input, or for each cell of a workbook.
fn list(corrections: &[Correction]) -> String {
    let mut text = String::new();
    for group in corrections.chunk_by(|a, b| (a.line(), a.cell()) == (b.line(), b.cell())) {
        let place = group[0].cell().unwrap_or_else(|| format!("line {}", group[0].line()));
        let changes: Vec<String> = group.iter().map(Correction::to_string).collect();
        // Writing to a `String` cannot fail.
        let _ = writeln!(text, "  {}", printable(&format!("{place}: {}", changes.join(", "))));
    }
    text
}
