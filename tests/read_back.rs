//! What tenpin writes reads back as the same games, or is refused. What a spreadsheet did to a file is reported.
#![cfg(feature = "cli")]

mod support;

use proptest::prelude::*;
use serde_json::{Value, json};
use support::program::{run, run_in};
use support::{GAME, Sample, begun, cards, joined, seeded};
use tenpin::record::{Csv, ListedRecord, Record};
use tenpin::{Card, Games, Hints, Logbook, Options, Sheet};

const CURRENT_FRAME: &str = "# scoring: current-frame\nAnn: X 7/ 9- X -8 8/ -6 X X 81\n";

/// The keys that say which game a record is.
fn essentials(record: &Value) -> Value {
    let keys = ["name", "team", "date", "game", "notation", "scoring", "kind", "no_tap", "leaves", "bowlers"];
    let rest = ["total", "score", "day", "status", "error"];
    keys.iter().chain(&rest).map(|&key| (key.to_owned(), record[key].clone())).collect()
}

fn scored(cards: &[Card]) -> Vec<Value> {
    cards.iter().map(|card| essentials(&json!(Record::of_card(card)))).collect()
}

fn list(text: &[u8]) -> Games {
    let mut logbook = Logbook::new();
    logbook.begin("no-tap night.txt");
    Sheet::with_hints(text, Options::new(), Hints::new().recaps(true))
        .for_each(|part| logbook.add(&part.unwrap()));
    logbook.finish(None, None)
}

fn listed(games: &Games) -> Vec<Value> {
    games.iter().map(|game| essentials(&json!(ListedRecord::from(game)))).collect()
}

/// The JSON and the CSV of `score`, and those of `games`.
fn outputs(cards: &[Card], games: &Games) -> [Vec<u8>; 4] {
    let mut csv = Csv::of_games(Vec::new(), false).unwrap();
    cards.iter().for_each(|card| csv.add(&Record::of_card(card)).unwrap());
    [
        joined(cards.iter().map(|card| serde_json::to_string(&Record::of_card(card)).unwrap()), "\n").into(),
        csv.finish().unwrap(),
        joined(games.iter().map(|game| serde_json::to_string(&ListedRecord::from(game)).unwrap()), "\n")
            .into(),
        Csv::of_listed(Vec::new(), true, games.iter()).unwrap(),
    ]
}

/// The notation with a leave after some of the first balls. `first_pin` says which pins stand.
fn with_leaves(game: &Sample, first_pin: u8, no_tap: u8) -> String {
    let frame = |(nth, balls): (usize, &Vec<support::Thrown>)| {
        let standing = 10 - balls[0].pins;
        let first = first_pin.min(11 - standing);
        let has_leave = (1..10).contains(&standing) && nth % 3 != 0 && !balls[0].mark.starts_with('(');
        let leave =
            if has_leave { format!("[{}]", joined(first..first + standing, "-")) } else { String::new() };
        // Under no-tap, such a first ball ends its frame. Then the tenth is left unfinished.
        let rest = if standing > 0 && balls[0].pins >= no_tap { &[][..] } else { &balls[1..] };
        let rest = if no_tap < 10 && balls[0].pins == 10 { &[][..] } else { rest };
        format!("{}{leave}{}", balls[0].mark, joined(rest.iter().map(|ball| &ball.mark), ""))
    };
    joined(game.frames.iter().enumerate().map(frame), " ")
}

/// A game of any kind and scoring, as a line of JSON with every fact that a game can have.
fn any_game() -> impl Strategy<Value = String> {
    let of = |texts: &'static [&str]| prop::option::of(prop::sample::select(texts));
    let name = of(&["Ann", "Lee, Bo", "a;=1+2;b", "Total", "#1 \"Fan\"", "=Zoë", "Pins"]);
    let facts = (
        name,
        of(&["Owls", "No Tap Kings", "x;@y"]),
        of(&["2026-03-17", "25/3/2026", "Week 3"]),
        of(&["1", "12"]),
    );
    let bowlers =
        prop::option::weighted(0.3, prop::sample::subsequence(&["Al", "Cy; Jr", "Fox, Di", r"E\d"], 2..=4));
    let rules = (any::<bool>(), prop_oneof![Just(10_u8), 7..10_u8], bowlers);
    (begun(true), 1..=10_u8, facts, rules).prop_map(|(game, first_pin, (name, team, date, number), (is_current, no_tap, bowlers))| {
        let record = json!({
            "name": name, "team": team, "date": date, "game": number, "notation": with_leaves(&game, first_pin, no_tap),
            "scoring": is_current.then_some("current-frame"), "no_tap": (no_tap < 10).then_some(no_tap),
            "baker": bowlers.is_some(), "lineup": bowlers,
        });
        record.to_string()
    })
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn any_game_reads_back_the_same(games in prop::collection::vec(any_game(), 1..4)) {
        let text = games.join("\n");
        let (first, games) = (cards(&text), list(text.as_bytes()));
        prop_assert!(first.iter().all(|card| card.game().is_ok()), "{text}");
        for (nth, output) in outputs(&first, &games).iter().enumerate() {
            let shown = String::from_utf8_lossy(output);
            prop_assert_eq!(listed(&list(output)), listed(&games), "{}", shown);
            if nth < 2 {
                prop_assert_eq!(scored(&cards(output)), scored(&first), "{}", shown);
            }
        }
    }
}

#[test]
fn the_program_keeps_each_fact_through_each_format() {
    let cases = [
        (CURRENT_FRAME, json!({"total": 187, "scoring": "current-frame"})),
        (
            "Date,Team,Name,Game,Marks\n2026-03-17,Owls,Ann,2,X 7/\n",
            json!({"date": "2026-03-17", "team": "Owls", "game": "2"}),
        ),
        (
            "# no-tap: 9\nAnn: 9[10] X",
            json!({"name": "Ann", "no_tap": 9, "leaves": [{"frame": 1, "ball": 1, "pins": [10]}]}),
        ),
        ("Ann: 9[1]/ 81", json!({"game": null, "leaves": [{"frame": 1, "ball": 1, "pins": [1]}]})),
        (
            "Owls: X 9/ 72 # baker: Ann, Ben",
            json!({"name": "Owls", "kind": "baker", "bowlers": ["Ann", "Ben", "Ann"]}),
        ),
    ];
    for (sheet, wanted) in cases {
        for [command, format] in [["score", "json"], ["score", "csv"], ["games", "json"], ["games", "csv"]] {
            let again = run(&["score", "--format", "json"], run(&[command, "--format", format], sheet).out);
            assert_eq!((again.status, again.err.as_str()), (0, ""), "{command} {format}");
            for (key, value) in wanted.as_object().unwrap() {
                assert_eq!(&again.records()[0][key], value, "{command} {format} {key}");
            }
        }
    }
}

#[test]
fn a_table_of_the_last_release_keeps_its_kind_and_score() {
    let header = format!(
        "name,notation,{},total,error",
        joined((1..=10).map(|frame| format!("frame{frame}_score")), ",")
    );
    let rows = "Owls (baker),X 7/,20,,,,,,,,,,,\nAnn,X 7/ 9- X -8 8/ -6 X X 81,30,47,56,86,94,112,118,148,178,187,187,";
    let records = run(&["score", "--format", "json"], format!("{header}\n{rows}\n")).records();
    assert_eq!(
        json!([records[0]["name"], records[0]["kind"], records[1]["total"]]),
        json!(["Owls", "baker", 187])
    );
}

#[test]
fn any_other_output_has_the_same_scores_or_is_refused() {
    let read_back = |args: &[&str]| run(&["games", "--format", "json"], run(args, CURRENT_FRAME).out);
    for args in [&["score"][..], &["check", "--format", "json"], &["check", "--format", "csv"]] {
        let again = read_back(args);
        assert_eq!(
            json!([again.records()[0]["name"], again.records()[0]["score"], again.status]),
            json!(["Ann", 187, 0]),
            "{args:?}"
        );
    }
    for args in
        [&["games"][..], &["stats"], &["stats", "--format", "csv"], &["stats", "--by", "source"], &["read"]]
    {
        assert_eq!(read_back(args).status, 1, "{args:?}");
    }
}

#[test]
fn a_saved_game_reads_as_played_whatever_the_names() {
    for name in ["Pins", "Game", "Total", "Game 2", "Bo"] {
        let folder = tempfile::tempdir().unwrap();
        let in_folder = |args: &[&str], input: &str| run_in(folder.path(), args, input);
        in_folder(&["play", "Ann", name, "--scoring", "world", "--save", "game"], "X\n9\n");
        in_folder(&["play", "--save", "game"], "-\n");
        let records = in_folder(&["score", "--format", "json", "game"], "").records();
        let games: Vec<Value> =
            records.iter().map(|game| json!([game["name"], game["notation"], game["min"]])).collect();
        assert_eq!(games, [json!(["Ann", "X", 30]), json!([name, "9-", 9])]);
    }
}

#[test]
fn a_name_stays_text_in_every_column() {
    for command in ["score", "games", "check", "stats"] {
        let sheet = json!({"name": "a;=1+2;b", "team": "c; @d", "notation": GAME}).to_string();
        let table = run(&[command, "--format", "csv"], sheet).out;
        assert!(table.contains("a;'=1+2;b") && !table.contains("; @"), "{table}");
    }
}

#[test]
fn a_csv_whose_minus_may_have_moved_gets_a_warning() {
    let read = |rows: &str| {
        let card = cards(format!("Name,1,2,3,4,5,6,7,8,9,10,Total\n{rows}\n")).pop().unwrap();
        (card.score().unwrap(), joined(card.warnings().iter().map(|warning| warning.code()), " "))
    };
    let row = "Ann,X,7/,-9,X,-8,8/,-6,X,X,X81";
    assert_eq!(read(row), (158, "negative-cell".into()));
    assert_eq!(read(&format!("{row},167")), (167, "negative-cell".into()));
    assert_eq!(read(&format!("{row},158")), (158, String::new()));
    assert_eq!(read(&format!("Bo,9-,X,X,X,X,X,X,X,X,XXX\n{row}")), (158, String::new()));
}

/// LibreOffice saved both. Ann's third game links to a blank text on another worksheet, and Bo's second to that link.
#[cfg(feature = "xlsx")]
#[test]
fn a_formula_that_links_to_a_blank_is_blank() {
    for file in ["tests/sheets/blank-link.ods", "tests/sheets/blank-link.xls"] {
        let run = run(&["games", "--format", "json", file], "");
        assert_eq!(
            (joined(run.records().iter().map(|game| &game["score"]), " "), run.status),
            ("150 160 140 170".into(), 0)
        );
    }
}
