//! Describing a table: `tenpin.toml`, `tenpin init`, and the flags that overrule a guess.
#![cfg(all(feature = "cli", feature = "xlsx"))]

mod support;

use std::fs;

use pretty_assertions::assert_eq;
use proptest::prelude::*;
use support::program::{Run, run, run_in};
use support::{GAME, seeded, workbook};
use tempfile::TempDir;
use tenpin::{ErrorKind, Hints, Options, Part, Settings, Sheet};

const NORWEGIAN: &str = "Pl.;Navn;Første;Andre\n1;Ann;150;161\n2;Bo;130;128\n;Snitt;140;144\n";

const DESCRIPTION: &str = r#"
[[table]]
skip-rows = ["snitt"]
columns = [
  { header = "Pl.", role = "ignore" },
  { header = "NAVN", role = "name" },
  { header = "Første", role = "score" },
  { header = "An dre", role = "score" },
]
"#;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn games(folder: &TempDir, args: &[&str]) -> Run {
    run_in(folder.path(), &[&["games", "--format", "json"], args].concat(), "")
}

fn scores(run: &Run) -> Vec<String> {
    let shown =
        |game: &serde_json::Value| format!("{} {}", game["name"].as_str().unwrap_or("-"), game["score"]);
    run.records().iter().map(shown).collect()
}

#[test]
fn a_description_is_obeyed_and_its_file_is_named() {
    let folder = folder(&[("week.csv", NORWEGIAN), ("tenpin.toml", DESCRIPTION)]);
    let run = games(&folder, &["week.csv"]);
    assert_eq!(scores(&run), ["Ann 150", "Ann 161", "Bo 130", "Bo 128"]);
    assert_eq!((run.err.as_str(), run.status), ("note: using the settings in tenpin.toml\n", 0));
}

#[test]
fn with_no_description_the_table_gets_one_error_that_points_to_init() {
    let folder = folder(&[("week.csv", NORWEGIAN), ("tenpin.toml", "broken")]);
    let run = games(&folder, &["week.csv", "--no-config"]);
    assert_eq!((run.out.as_str(), run.err.matches("error[").count(), run.status), ("", 1, 1));
    assert!(run.err.contains("unplaced-columns") && run.err.contains("tenpin init"), "{}", run.err);
}

#[test]
fn a_description_never_fits_a_table_whose_columns_have_moved() {
    let folder =
        folder(&[("week.csv", "Navn;Pl.;Første;Andre\nAnn;1;150;161\n"), ("tenpin.toml", DESCRIPTION)]);
    let run = games(&folder, &["week.csv"]);
    assert_eq!((scores(&run), run.status), (vec![], 1));
}

#[test]
fn a_description_that_nearly_fits_gets_a_note() {
    let settings = r#"table = [{ columns = [
        { header = "Name", role = "name" }, { header = "G 11", role = "score" }, { header = "G2", role = "ignore" },
    ] }]"#;
    let folder = folder(&[("week.csv", "Name,G1,G2\nAnn,150,161\n"), ("tenpin.toml", settings)]);
    assert!(
        games(&folder, &["week.csv"]).err.contains("almost matches this table, but it has the header `G 11`")
    );
}

#[test]
fn skip_rows_keeps_the_bowler_on_the_other_side_and_a_score_past_the_end_is_reported() {
    let settings = r#"table = [{ skip-rows = ["Snitt"], columns = [
        { header = "A", role = "name" }, { header = "B", role = "score" },
        { header = "C", role = "name" }, { header = "D", role = "score" },
    ] }]"#;
    let sheet = "A,B,C,D\nAnn,150,Bo,130,199\nCy,171,Snitt,133\nSnitt,160,,135\n";
    let run = games(&folder(&[("week.csv", sheet), ("tenpin.toml", settings)]), &["week.csv"]);
    let mut scores = scores(&run);
    scores.sort();
    assert_eq!(scores, ["- null", "Ann 150", "Bo 130", "Cy 171"]);
    assert!(run.err.contains("past the last column"), "{}", run.err);
}

#[test]
fn a_column_number_that_the_table_lacks_gets_a_note() {
    assert!(run(&["games", "--column", "name=#9"], "Name,G1\nAnn,150\n").err.contains("bad-hint"));
}

#[test]
fn a_flag_overrules_the_description() {
    let folder = folder(&[("week.csv", NORWEGIAN), ("tenpin.toml", DESCRIPTION)]);
    assert_eq!(scores(&games(&folder, &["week.csv", "--column", "score=Andre"])), ["Ann 161", "Bo 128"]);
}

#[test]
fn the_file_of_a_table_with_no_header_is_found_from_the_settings() {
    let settings = r#"[[table]]
file = "logs/*.csv"
columns = [{ role = "team" }, { role = "name" }, { role = "average" }, { role = "score" }]"#;
    let row = "Owls,Ann,170,150\n";
    let folder =
        folder(&[("league/own.toml", settings), ("league/logs/a.csv", row), ("other.csv", "Bo: 140 150\n")]);
    let run = games(&folder, &["league/logs/a.csv", "other.csv", "--config", "league/own.toml"]);
    assert_eq!(scores(&run), ["Ann 150", "Bo 140", "Bo 150"]);
}

#[test]
fn a_mistake_in_the_settings_has_its_line_and_the_nearest_word() {
    let mistake = |text: &str| {
        let error = Settings::parse(text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadConfig);
        format!("{}: {}; {}", error.line().unwrap(), error.detail().unwrap(), error.help().unwrap())
    };
    let table = |columns: &str| format!("\n[[table]]\ncolumns = [\n{columns}]\n");
    assert_eq!(
        mistake("\nskip-worksheet = []"),
        "2: there is no key `skip-worksheet`; did you mean `skip-worksheets`?"
    );
    assert_eq!(
        mistake(&table("{ header = 'A', role = 'scroe' }")),
        "4: there is no role `scroe`; did you mean `score`?"
    );
    assert!(mistake(&table("{ header = 'A', role = 'name' }")).starts_with("2: no column holds a game;"));
    assert!(mistake(&table("{ role = 'score' }")).starts_with("2: this table has no headers and no `file`;"));
    assert!(
        mistake(&table("{ header = 'A', role = 'score' }, { role = 'name' }"))
            .starts_with("2: a column has no `header`")
    );
}

#[test]
fn nothing_is_read_under_settings_that_have_a_mistake() {
    let folder = folder(&[("tenpin.toml", "titel = 'Ours'")]);
    let run = games(&folder, &[GAME]);
    assert_eq!((run.out.as_str(), run.status), ("", 2));
    assert!(run.err.contains("tenpin.toml:1:1"), "{}", run.err);
}

#[test]
fn init_leaves_open_what_it_could_not_work_out() {
    let folder = folder(&[("week.csv", "Navn;Første;Andre\nAnn;150;161\n")]);
    assert_eq!(run_in(folder.path(), &["init", "week.csv"], "").status, 0);
    let path = folder.path().join("tenpin.toml");
    let written = fs::read_to_string(&path).unwrap();
    assert!(
        written.contains(r#"{ header = "Første", role = "?" },"#) && written.contains("# 161"),
        "{written}"
    );
    assert_eq!(games(&folder, &["week.csv"]).status, 2);
    fs::write(&path, written.replace(r#""?""#, r#""score""#)).unwrap();
    assert_eq!(scores(&games(&folder, &["week.csv"])), ["Ann 150", "Ann 161"]);
}

#[test]
fn init_replaces_a_file_only_when_forced_and_only_if_it_read_every_input() {
    let folder = folder(&[("week.csv", "Name,G1,G2\nAnn,150,161\n"), ("tenpin.toml", "broken")]);
    let init = |args: &[&str]| {
        let status = run_in(folder.path(), &[&["init"], args].concat(), "").status;
        (status, fs::read_to_string(folder.path().join("tenpin.toml")).unwrap() == "broken")
    };
    assert_eq!(init(&["week.csv"]), (2, true));
    assert_eq!(init(&["week.csv", "gone.csv", "--force"]), (2, true));
    assert_eq!(init(&["week.csv", "--force"]), (0, false));
}

#[test]
fn init_describes_the_same_table_once() {
    let folder = folder(&[
        ("a.csv", "Name,G1,G2,Notes\nAnn,150,161,\n"),
        ("b.csv", "name;g1;g2;notes\nBo;130;128;late\n"),
    ]);
    assert!(run_in(folder.path(), &["init", "a.csv", "b.csv"], "").out.contains("describes 1 table."));
}

#[test]
fn a_worksheet_can_be_skipped() {
    let book = workbook(&[("Name,G1,G2\nAnn,150,161", false), ("Name,G1,G2\nBo,130,128", false)]);
    let sheet = Sheet::with_hints(&book[..], Options::new(), Hints::new().recaps(true).skip_worksheets("*2"));
    let name = |part| if let Part::Tally(tally) = part { tally.name().map(str::to_owned) } else { None };
    assert_eq!(sheet.flatten().filter_map(name).collect::<Vec<_>>(), ["Ann"]);
}

#[test]
fn a_table_that_lacks_the_layout_asked_for_is_an_error() {
    let run = run(&["games", "--layout", "down", "--format", "json"], "Name,G1,G2\nAnn,150,161\n");
    assert_eq!((run.out.as_str(), run.status), ("", 1));
    assert!(run.err.contains("layout `down`"), "{}", run.err);
}

#[test]
fn after_ten_diagnostics_of_a_code_the_rest_are_counted() {
    let input = "Ann: X 78 9- X\n".repeat(13);
    let shown = run(&["score"], &input);
    assert_eq!(shown.err.matches("error[too-many-pins]").count(), 10);
    assert!(shown.err.contains("note[too-many-pins]: 3 more of these in <stdin>"), "{}", shown.err);
    assert_eq!(run(&["score", "--format", "json"], &input).err.matches("error[too-many-pins]").count(), 13);
}

#[test]
fn an_unreadable_file_type_is_named_in_the_error() {
    let padded = |start: &[u8]| [start, &[0; 64]].concat();
    for (input, called) in [
        (b"%PDF-1.7\n".to_vec(), "PDFs"),
        (padded(b"\x89PNG\r\n\x1a\n"), "pictures"),
        (padded(b"SQLite format 3\0"), "SQLite databases"),
        (b"{\\rtf1 Ann 150}".to_vec(), "Word files"),
    ] {
        let run = run(&["score"], input);
        assert!(run.status == 2 && run.err.contains(called) && !run.err.contains("UTF-16"), "{}", run.err);
    }
}

#[test]
fn html_has_the_limits_of_a_workbook() {
    for page in ["<table><tr><td>".repeat(33), format!("<table>{}", "<tr><td colspan=1000>1".repeat(5001))] {
        let error = Sheet::new(page.as_bytes(), Options::new()).find_map(Result::err).unwrap();
        assert_eq!(error.kind(), ErrorKind::TooLarge);
    }
}

/// The words of `keywords.rs`, but for those that say that a bowler was absent.
fn keywords() -> Vec<String> {
    let source = include_str!("../src/sheet/keywords.rs");
    let texts =
        source.lines().filter(|line| !line.contains("Term::Blind")).filter_map(|line| line.split('"').nth(1));
    let words = texts
        .flat_map(str::split_whitespace)
        .filter(|word| word.len() > 1 && word.chars().all(|c| c.is_ascii_lowercase()));
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// The sample sheets in which both Ann and Bo are names alone.
fn sheets_with_two_bowlers() -> Vec<String> {
    let cases = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sheets/cases")).unwrap();
    let mut texts: Vec<String> =
        cases.filter_map(|case| fs::read_to_string(case.unwrap().path()).ok()).collect();
    texts.retain(|text| text.contains("Ann,") && text.contains("Bo,"));
    texts.sort();
    texts
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn renaming_the_bowlers_changes_only_the_names(
        sheet in prop::sample::select(sheets_with_two_bowlers()),
        one in prop::sample::select(keywords()),
        other in prop::sample::select(keywords()),
    ) {
        let renamed = |text: &str, end: &str| {
            text.replace(&format!("Ann{end}"), &format!("Ann {one}{end}")).replace(&format!("Bo{end}"), &format!("Bo {other}{end}"))
        };
        let listed = |text: &str| run(&["games", "--format", "json"], text);
        let (before, after) = (listed(&sheet), listed(&renamed(&sheet, ",")));
        prop_assert_eq!((renamed(&before.out, "\""), before.status), (after.out, after.status));
    }
}
