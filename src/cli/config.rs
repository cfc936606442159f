//! Finds and reads `tenpin.toml`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};

use clap::Args;
use tenpin::Settings;
use tenpin::render::{Severity, printable};

use super::console::{Console, Status};

pub(super) const FILE_NAME: &str = "tenpin.toml";

#[derive(Debug, Args)]
pub(super) struct Config {
    /// Take the settings from this file, in place of tenpin.toml in the current folder
    #[arg(long = "config", value_name = "FILE", display_order = 59)]
    file: Option<PathBuf>,

    /// Use no tenpin.toml
    #[arg(long, conflicts_with = "file", display_order = 59)]
    no_config: bool,

    #[arg(skip)]
    pub(super) settings: Settings,
}

impl Config {
    pub(super) fn path(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new(FILE_NAME))
    }

    /// Reads the settings, if there are any. Returns false, after reporting why, if they cannot be used.
    pub(super) fn load(&mut self, console: &Console) -> io::Result<bool> {
        if self.no_config || (self.file.is_none() && !self.path().exists()) {
            return Ok(true);
        }
        let origin = self.path().to_string_lossy().into_owned();
        match read(self.path()).map(|text| Settings::parse(&text)) {
            Ok(Ok(settings)) => {
                self.settings = settings;
                console.say(&format!("note: using the settings in {}\n", printable(&origin)));
                return Ok(true);
            }
            Ok(Err(mistake)) => console.report(Severity::Error, &mistake, &origin)?,
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                console.fail(Status::Unusable, &format!("`{origin}` is not UTF-8 text; save it as UTF-8"));
            }
            Err(error) => console.fail(Status::Unusable, &format!("cannot open `{origin}`: {error}")),
        }
        console.raise(Status::Unusable);
        Ok(false)
    }

    /// An input's path as the settings would write it, which is from their own folder.
    pub(super) fn relative(&self, input: &str) -> String {
        let within = || {
            let (input, own) = (path::absolute(input).ok()?, path::absolute(self.path()).ok()?);
            Some(input.strip_prefix(own.parent()?).ok()?.to_string_lossy().replace(path::MAIN_SEPARATOR, "/"))
        };
        within().unwrap_or_else(|| input.to_owned())
    }
}

fn read(path: &Path) -> io::Result<String> {
    io::read_to_string(File::open(path)?.take(Settings::LONGEST as u64 + 1))
}
