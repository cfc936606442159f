//! Writes settings as TOML that is easy to edit.

use std::fmt::{self, Display};

use toml::Value;

use super::Settings;
use crate::{Column, Table};

impl Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The toml crate would give each column a heading and several lines.
        let without_tables = Self { tables: Vec::new(), ..self.clone() };
        f.write_str(&toml::to_string(&without_tables).map_err(|_| fmt::Error)?)?;
        for table in &self.tables {
            write!(f, "\n{}", table_start(table))?;
            for column in &table.columns {
                writeln!(f, "  {}", column_entry(column, column.role.code()))?;
            }
            writeln!(f, "]")?;
        }
        Ok(())
    }
}

/// The lines of a table, up to its first column.
pub(super) fn table_start(table: &Table) -> String {
    let Table { file, columns: _, skip_rows, staggered } = table;
    let mut text = "[[table]]\n".to_owned();
    if let Some(file) = file {
        text += &format!("file = {}\n", quoted(file));
    }
    if !skip_rows.is_empty() {
        text += &format!("skip-rows = {}\n", Value::from(skip_rows.clone()));
    }
    if *staggered {
        text += "staggered = true\n";
    }
    text + "columns = [\n"
}

/// A column as an entry of `columns`, with this role.
pub(super) fn column_entry(column: &Column, role: &str) -> String {
    let Column { header, role: _, frame, ball, name, date, game, kind, first } = column;
    let keys = [
        ("header", header.as_deref().map(quoted)),
        ("role", Some(quoted(role))),
        ("frame", frame.map(|frame| frame.to_string())),
        ("ball", ball.map(|ball| ball.to_string())),
        ("name", name.as_deref().map(quoted)),
        ("date", date.as_deref().map(quoted)),
        ("game", game.map(|game| game.to_string())),
        ("kind", kind.map(|kind| quoted(kind.code()))),
        ("first", first.map(|first| first.to_string())),
    ];
    let given: Vec<String> =
        keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?))).collect();
    format!("{{ {} }},", given.join(", "))
}

pub(super) fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

/// The text with spaces for its control characters, which would end a comment.
pub(super) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
