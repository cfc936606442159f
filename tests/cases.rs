//! Each file of `tests/sheets/cases` shows why one rule of the guesser exists. Its snapshot is how it is read.
//!
//! After a change, `INSTA_UPDATE=always cargo test --test cases` rewrites the snapshots, for you to review.
#![cfg(all(feature = "settings", feature = "xlsx"))]

use std::fs;

use pretty_assertions::assert_eq;
use tenpin::{Column, Error, Hints, Logbook, Options, Part, Settings, SettingsDraft, Sheet};

fn parts(input: &[u8], hints: Hints) -> Vec<Result<Part, Error>> {
    Sheet::with_hints(input, Options::new(), hints.accounts(true).recaps(true)).collect()
}

fn games(parts: &[Result<Part, Error>]) -> Vec<String> {
    let mut logbook = Logbook::new();
    logbook.begin("sheet");
    parts.iter().flatten().for_each(|part| logbook.add(part));
    let games = logbook.finish(None, None);
    let shown = games.iter().map(|game| {
        let score = game.score().map(|score| score.to_string());
        let facts = [game.name(), game.team(), game.date(), score.as_deref()];
        let facts: Vec<&str> = facts.into_iter().flatten().collect();
        format!(
            "line {}: {} ({}, {})",
            game.line(),
            facts.join(", "),
            game.kind().code(),
            game.status().code()
        )
    });
    shown.collect()
}

fn role(column: &Column) -> String {
    let keys = [column.frame.map(|frame| frame.to_string()), column.name.clone(), column.date.clone()];
    keys.into_iter().flatten().fold(column.role.code().to_owned(), |role, key| format!("{role}:{key}"))
}

/// The roles of each table, and all that is reported.
fn remarks(part: &Result<Part, Error>) -> Vec<String> {
    let at = |error: &Error| format!("line {}: {}", error.line().unwrap_or(0), error.code());
    match part {
        Ok(Part::Account(account)) => {
            let roles =
                account.table().map(|table| table.columns.iter().map(role).collect::<Vec<_>>().join(" "));
            Vec::from_iter(roles.map(|roles| format!("line {}: {roles}", account.line())))
        }
        Ok(Part::Card(card)) => card.errors().iter().chain(card.warnings()).map(at).collect(),
        Ok(Part::Tally(tally)) => tally.errors().iter().chain(tally.warnings()).map(at).collect(),
        Ok(Part::Note(note)) | Err(note) => vec![at(note)],
        Ok(_) => Vec::new(),
    }
}

#[test]
fn each_sheet_reads_as_its_snapshot() {
    insta::glob!("sheets/cases/*.*", |path| {
        let parts = parts(&fs::read(path).unwrap(), Hints::new());
        let remarks: Vec<String> = parts.iter().flat_map(remarks).collect();
        insta::with_settings!(
            { snapshot_path => "sheets/cases/snapshots", prepend_module_to_snapshot => false, omit_expression => true },
            { insta::assert_snapshot!("case", format!("{}\n\n{}", remarks.join("\n"), games(&parts).join("\n"))) }
        );
    });
}

#[test]
fn each_sheet_reads_the_same_under_the_description_that_init_writes() {
    insta::glob!("sheets/cases/*.*", |path| {
        let input = fs::read(path).unwrap();
        let (guessed, mut draft) = (parts(&input, Hints::new()), SettingsDraft::new());
        guessed.iter().flatten().for_each(|part| draft.add(part, "sheet"));
        match Settings::parse(&draft.to_string()) {
            Ok(settings) => {
                let described = parts(&input, settings.hints().unwrap().file("sheet"));
                assert_eq!(games(&described), games(&guessed), "{}\n{draft}", path.display());
            }
            Err(error) => assert_eq!(
                (error.detail(), draft.open_columns() > 0),
                (Some("this column has no role yet"), true),
                "{}",
                path.display()
            ),
        }
    });
}
