//! Finds and reads `tenpin.toml`.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};

use clap::Args;
use tenpin::Settings;
use tenpin::render::{Severity, printable};

use super::console::{Console, Status};
use super::patterns;

pub(super) const FILE_NAME: &str = "tenpin.toml";

#[derive(Debug, Args)]
pub(crate) struct Config {
    /// Read the settings from this file instead of tenpin.toml in the current folder
    #[arg(long = "config", value_name = "FILE", display_order = 59)]
    file: Option<PathBuf>,

    /// Ignore tenpin.toml
    #[arg(long, conflicts_with = "file", display_order = 59)]
    no_config: bool,

    #[arg(skip)]
    pub(super) settings: Settings,
}

impl Config {
    pub(super) fn path(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new(FILE_NAME))
    }

    pub(super) fn folder(&self) -> &Path {
        self.path().parent().unwrap_or(Path::new(""))
    }

    /// Whether there is a file to read the settings from.
    pub(super) fn is_used(&self) -> bool {
        !self.no_config && (self.file.is_some() || self.path().exists())
    }

    /// Says that the settings are used, and how many files they have given the command to read.
    pub(super) fn announce(&self, files: usize, console: &Console) {
        let files = match files {
            0 => String::new(),
            1 => ", and the 1 file that they list".to_owned(),
            count => format!(", and the {count} files that they list"),
        };
        console.say(&format!(
            "note: using the settings in {}{files}\n",
            printable(&self.path().to_string_lossy())
        ));
    }

    /// The files of `inputs`, each once. Fails if a pattern matches none.
    pub(super) fn listed_files(&self) -> Result<Vec<OsString>, String> {
        let mut all = Vec::new();
        for pattern in &self.settings.inputs {
            let files = patterns::files(self.folder(), pattern)?;
            if files.is_empty() && self.folder().join(pattern).is_dir() {
                return Err(format!(
                    "`{pattern}` is a folder; in {}, change it to a pattern for its files, such as `{}/*.csv`",
                    self.path().display(),
                    pattern.trim_end_matches('/')
                ));
            } else if files.is_empty() {
                return Err(format!(
                    "no file matches `{pattern}`; put the files there, or change `inputs` in {}",
                    self.path().display()
                ));
            }
            all.extend(files.into_iter().map(OsString::from));
        }
        Ok(self.without_duplicates(all))
    }

    /// The files of `inputs` that exist, followed by any of `others` that are not among them.
    pub(super) fn listed_files_and(&self, others: impl Iterator<Item = OsString>) -> Vec<OsString> {
        let files = |pattern: &String| patterns::files(self.folder(), pattern).unwrap_or_default();
        let listed = self.settings.inputs.iter().flat_map(files).map(OsString::from);
        self.without_duplicates(listed.chain(others).collect())
    }

    /// Whether `inputs` include every file that the settings list.
    pub(super) fn are_listed_files_among(&self, inputs: &[OsString]) -> bool {
        self.listed_files_and(std::iter::empty()).iter().all(self.is_among(inputs))
    }

    /// Whether `inputs` are exactly the files that the settings list.
    pub(super) fn are_the_listed_files(&self, inputs: &[OsString]) -> bool {
        let listed = self.listed_files_and(std::iter::empty());
        !listed.is_empty()
            && listed.iter().all(self.is_among(inputs))
            && inputs.iter().all(self.is_among(&listed))
    }

    /// A test for whether a file is one of `files`, however its path is written.
    fn is_among(&self, files: &[OsString]) -> impl Fn(&OsString) -> bool {
        let paths: HashSet<String> =
            files.iter().map(|file| self.relative(&file.to_string_lossy())).collect();
        move |file| paths.contains(&self.relative(&file.to_string_lossy()))
    }

    fn without_duplicates(&self, mut files: Vec<OsString>) -> Vec<OsString> {
        let mut seen = HashSet::new();
        files.retain(|file| seen.insert(self.relative(&file.to_string_lossy())));
        files
    }

    /// Reads the settings. Returns false, after reporting why, if they cannot be used.
    pub(super) fn load(&mut self, console: &Console) -> io::Result<bool> {
        let origin = self.path().to_string_lossy().into_owned();
        match read(self.path()).map(|text| Settings::parse(&text)) {
            Ok(Ok(settings)) => {
                self.settings = settings;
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

    /// An input's path as the settings would write it: relative to their folder, if possible.
    pub(super) fn relative(&self, input: &str) -> String {
        self.path_from_folder(Path::new(input)).unwrap_or_else(|| input.to_owned())
    }

    /// The input's path relative to the folder of the settings, if it is inside that folder.
    pub(super) fn path_from_folder(&self, input: &Path) -> Option<String> {
        let input = path::absolute(input).ok()?;
        let settings_file = path::absolute(self.path()).ok()?;
        Some(
            input
                .strip_prefix(settings_file.parent()?)
                .ok()?
                .to_string_lossy()
                .replace(path::MAIN_SEPARATOR, "/"),
        )
    }
}

fn read(path: &Path) -> io::Result<String> {
    io::read_to_string(File::open(path)?.take(Settings::LONGEST as u64 + 1))
}
