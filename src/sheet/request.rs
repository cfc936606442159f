//! What the caller says about the input, and what it wants reported.

use encoding_rs::Encoding;
use glob::{MatchOptions, Pattern};

use super::described::Described;
use super::table::ColumnRole;

#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) layout: Option<&'static str>,
    /// The roles that single columns are given, each with its header.
    pub(crate) columns: Vec<(ColumnRole, String)>,
    pub(crate) tables: Vec<Described>,
    pub(crate) skipped_worksheets: Vec<String>,
    /// The bowler of every game that has none.
    pub(crate) name: String,
    /// Whether every game is that bowler's, whatever the sheet says.
    pub(crate) is_all_by: bool,
    /// Whether hidden worksheets are read.
    pub(crate) hidden: bool,
    /// Whether it returns the account of each line.
    pub(crate) accounts: bool,
    /// Whether it returns bare scores and sums.
    pub(crate) figures: bool,
    /// Whether it keeps the bowling of each row.
    pub(crate) excerpts: bool,
}

impl Request {
    pub(crate) fn allows(&self, layout: &str) -> bool {
        self.layout.is_none_or(|only| only == layout)
    }

    pub(crate) fn skips_worksheet(&self, name: &str) -> bool {
        self.skipped_worksheets.iter().any(|pattern| matches(pattern, name))
    }
}

/// Whether a name is the same as `pattern` or fits its wildcards, in any case.
pub(crate) fn matches(pattern: &str, name: &str) -> bool {
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    pattern == name || Pattern::new(pattern).is_ok_and(|pattern| pattern.matches_with(name.trim(), options))
}
