//! The patterns of `inputs`: the files that one matches, and the pattern that `init` writes for a file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

/// `*.csv` takes `WEEK3.CSV` too.
const MATCHING: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: true,
    require_literal_leading_dot: false,
};

/// The files that a pattern matches from `folder`, in order of name, with `week2` before `week10`.
pub(super) fn files(folder: &Path, pattern: &str) -> Result<Vec<PathBuf>, String> {
    // A name such as `league [2026].csv` need not be written as a pattern.
    if folder.join(pattern).is_file() {
        return Ok(vec![folder.join(pattern)]);
    }
    let whole = Path::new(&Pattern::escape(&folder.to_string_lossy())).join(pattern);
    let matches = glob::glob_with(&whole.to_string_lossy(), MATCHING)
        .map_err(|error| format!("`{pattern}`: {error}"))?;
    let mut files = Vec::new();
    for path in matches {
        let path =
            path.map_err(|error| format!("cannot open `{}`: {}", error.path().display(), error.error()))?;
        if !path.is_dir() && !is_ignored(&path) {
            files.push(path);
        }
    }
    alphanumeric_sort::sort_path_slice(&mut files);
    Ok(files)
}

/// Whether it is a hidden file, the one that Excel makes beside a workbook while that is open, or the settings.
fn is_ignored(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name.starts_with("~$") || name.ends_with(".toml")
}

/// Patterns for these files, whose paths are from `folder`, that should match next week's file too.
///
/// Each is a pattern such as `*.csv`, if that matches no other file. Otherwise only the number in the name may vary.
pub(super) fn for_files(folder: &Path, given: &[String]) -> Vec<String> {
    let given_paths: HashSet<PathBuf> = given.iter().map(|file| folder.join(file)).collect();
    let mut too_wide = HashSet::new();
    let mut patterns: Vec<String> = Vec::new();
    for file in given {
        let (parent, name) = file.split_at(file.rfind('/').map_or(0, |slash| slash + 1));
        let Some((stem, extension)) = name.rsplit_once('.') else {
            patterns.push(Pattern::escape(file));
            continue;
        };
        let with = |stem: &str| format!("{}{stem}.{}", Pattern::escape(parent), Pattern::escape(extension));
        let wide = with("*");
        if patterns.contains(&wide) {
            continue;
        }
        let is_all_given =
            |found: Vec<PathBuf>| !found.is_empty() && found.iter().all(|path| given_paths.contains(path));
        let pattern = if !too_wide.contains(&wide) && files(folder, &wide).is_ok_and(is_all_given) {
            wide
        } else {
            too_wide.insert(wide);
            with(&with_any_number(stem))
        };
        if !patterns.contains(&pattern) {
            patterns.push(pattern);
        }
    }
    patterns
}

/// `week*` for `week1`, and `[0-9]*` for `2026-09-01`.
fn with_any_number(stem: &str) -> String {
    match stem.find(|c: char| c.is_ascii_digit()) {
        None => Pattern::escape(stem),
        Some(0) => "[0-9]*".to_owned(),
        Some(number) => Pattern::escape(&stem[..number]) + "*",
    }
}
