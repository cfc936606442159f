//! One bowler has one record, and each game counts once however many inputs have it.
#![cfg(feature = "cli")]

mod support;

use support::program::{Run, run_in};
use support::{GAME, joined};

const CARDS: &str =
    "Ann: 4/ 81 9/ 9- 6- X 9- 7/ 6/ 9-\nAnn: X X X 9- 7- 7/ 62 9- X 25\nAnn: 7/ 9- X X 9- 9- 9- 9- X XXX\n";

fn run_on(args: &[&str], inputs: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let names: Vec<String> = (1..=inputs.len()).map(|nth| format!("input{nth}")).collect();
    for (name, text) in names.iter().zip(inputs) {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    run_in(folder.path(), &[args, &["--format", "json"], &names].concat(), "")
}

/// Each bowler's games and pinfall, and the exit status.
fn counted(inputs: &[&str]) -> (String, i32) {
    let run = run_on(&["stats"], inputs);
    let each = run
        .records()
        .into_iter()
        .map(|row| format!("{} {}/{}", row["name"].as_str().unwrap(), row["pinfall"], row["games"]));
    (joined(each, ", "), run.status)
}

fn statuses(inputs: &[&str]) -> String {
    let records = run_on(&["games"], inputs).records();
    joined(records.iter().map(|game| format!("{} {}", game["score"], game["status"].as_str().unwrap())), ", ")
}

#[test]
fn a_note_on_a_name_makes_no_second_bowler() {
    for name in
        ["Pat Singh (pre-bowl)", "Pat Singh - sub", "Pat Singh*", "\u{200e}Pat Singh", "pat singh [PB]"]
    {
        assert_eq!(
            counted(&[&format!("Name,G1\nPat Singh,150\n{name},160\n")]),
            ("Pat Singh 310/2".into(), 0)
        );
    }
    assert_eq!(
        counted(&[&format!("Bob (Sr): {GAME}\n\nName,G1\nBob (Jr),167\n")]).0,
        "Bob (Sr) 167/1, Bob (Jr) 167/1"
    );
}

#[test]
fn names_that_may_be_one_bowler_get_a_note() {
    let are_similar = |one: &str, other: &str| {
        run_on(&["stats"], &[&format!("Name;G1\n{one};150\n{other};160\n")]).err.contains("similar-names")
    };
    for other in [
        "Sam Ortiz for Jen",
        "Sam Ortiz (Jr)",
        "Samuel Ortiz",
        "Ortiz, Sally",
        "Sam Otriz",
        "Sam Ortis",
        "Sam",
    ] {
        assert!(are_similar("Sam Ortiz", other) && are_similar(other, "Sam Ortiz"), "{other}");
    }
    for (one, other) in
        [("Dee Adams", "Eve Adams"), ("Ann Lee", "Ann Fox"), ("Ann B", "Ann C"), ("Dan", "Don")]
    {
        assert!(!are_similar(one, other), "{other}");
    }
}

#[test]
fn aliases_chain_in_any_order() {
    for aliases in [["A=Bo", "Bo=Cy"], ["Bo=Cy", "A=Bo"]] {
        let run = run_on(
            &["stats", "--alias", aliases[0], "--alias", aliases[1], "--alias", "Cy=A"],
            &["Name,G1\nA,150\nBo,160\nCy,170\n"],
        );
        assert_eq!((run.records().len(), &run.records()[0]["name"]), (1, &"Cy".into()));
    }
    let run = run_on(
        &["stats", "--alias", "Ann=Ann Quist"],
        &[&format!("{CARDS}\nName,G1,G2,G3\nAnn Quist,133,151,172\n")],
    );
    assert_eq!(run.records()[0]["games"], 3);
}

#[test]
fn a_blind_may_have_a_name_or_no_score() {
    for name in ["BLIND (Carol)", "Blind - Carol", "Absent: Carol", "BLIND Carol", "Blind for Carol"] {
        assert_eq!(
            statuses(&[&format!("Name,G1\nAnn,150\n{name},140\n")]),
            "150 bowled, 140 blind",
            "{name}"
        );
    }
    assert_eq!(statuses(&["Name,G1\nBlind Mice,150\n"]), "150 bowled");
    assert_eq!(
        statuses(&["Name,G1,G2\nAnn,150,A\nBo,B,v\n"]),
        "150 bowled, null blind, null blind, null blind"
    );
    assert_eq!(statuses(&[r#"{"name": "Ann", "games": [150, "A"]}"#]), "150 bowled, null blind");
}

#[test]
fn a_repeated_input_is_a_copy() {
    let night = "Name,G1,G2\nAnn,193,b150\n";
    assert_eq!(statuses(&[night, night]), "193 bowled, 150 blind, 193 copy, 150 copy");
    assert_eq!(
        counted(&["Ann: 150 160\n", "Bo: 120 130\n", "Ann: 150 160\n"]),
        ("Ann 310/2, Bo 250/2".into(), 0)
    );
}

#[test]
fn two_bare_scores_that_differ_are_refused() {
    for (header, date) in [("Date,", "2026-03-17,"), ("", "")] {
        let night = |score| format!("{header}Name,G1,G2\n{date}Ann,193,150\n{date}Bo,223,{score}\n");
        let inputs = [&*night(157), &*night(175)];
        assert_eq!(counted(&inputs), ("Ann 343/2, Bo 223/1".into(), 1));
        assert!(statuses(&inputs).starts_with("193 bowled, 150 bowled, 223 bowled, null refused, 193 copy"));
        let run = run_on(&["stats"], &inputs);
        assert!(run.err.contains("[copies-differ]") && run.records()[1]["high_series"].is_null(), "{run:?}");
    }
}

#[test]
fn a_card_wins_over_its_recap() {
    let cards = format!("2026-03-17\n{CARDS}");
    let recap =
        |score| format!("Date,Name,G1,G2,G3\n2026-03-17,Ann,133,{score},172\n2026-03-17,Bo,100,110,120\n");
    for (score, status) in [(151, 0), (201, 1)] {
        let recap = recap(score);
        assert_eq!(counted(&[&recap, &cards]), ("Ann 456/3, Bo 330/3".into(), status));
        assert_eq!(counted(&[&cards, &recap]), ("Ann 456/3, Bo 330/3".into(), status));
        let ann = &run_on(&["stats"], &[&recap, &cards]).records()[0];
        assert!(ann["games_with_marks"] == 3 && ann["high_series"] != 506, "{ann}");
    }
    assert_eq!(counted(&[&recap(201), &recap(115), &cards]), ("Ann 456/3, Bo 330/3".into(), 1));
}

#[test]
fn different_nights_all_count() {
    let night = |date: &str, scores: &str| format!("Date,Name,G1,G2,G3\n{date},Ann,{scores}\n");
    assert_eq!(
        counted(&[&night("2026-03-04", "150,160,170"), &night("2026-04-03", "150,160,171")]),
        ("Ann 961/6".into(), 0)
    );
    assert_eq!(
        counted(&[&night("2026-03-04", "150,160,170"), &night("2026-03-04", "150,120,130")]),
        ("Ann 880/6".into(), 0)
    );
    assert_eq!(counted(&["Name,G1,G2,G3\nAnn,150,160,170\n", "Name,G1\nAnn,160\n"]), ("Ann 640/4".into(), 0));
}

#[test]
fn a_card_is_no_copy_of_another_weeks_score() {
    let sheet = |week| format!("Week 1\nAnn: {GAME}\nWeek {week}\nAnn: 167 150 128\n");
    assert_eq!([2, 1].map(|week| counted(&[&sheet(week)]).0), ["Ann 612/4", "Ann 445/3"]);
}

#[test]
fn an_ambiguous_date_is_an_error_only_where_it_leaves_games_out() {
    let status = |args: &[&str]| run_on(args, &["Date,Name,G1\n3/4/2026,Ann,150\n"]).status;
    assert_eq!(
        [
            &["games"][..],
            &["stats"],
            &["stats", "--by", "team"],
            &["stats", "--by", "date", "--date-order", "dmy"]
        ]
        .map(status),
        [0; 4]
    );
    assert_eq!(
        [
            &["stats", "--by", "date"][..],
            &["stats", "--by", "month"],
            &["games", "--since", "2026-01-01"],
            &["stats", "--until", "2027-01-01"]
        ]
        .map(status),
        [1; 4]
    );
}

#[test]
fn a_row_with_marks_may_be_a_blind() {
    assert_eq!(statuses(&[&format!("Name,Game,Total\nAl (abs),{GAME},167\n")]), "167 blind");
    assert_eq!(statuses(&["Name,G1\nCarol Blind,150\nVic Abs,140\n"]), "150 bowled, 140 bowled");
}

#[test]
fn a_recap_that_includes_the_handicap_is_a_copy_of_its_cards() {
    let cards = format!("2026-03-17\n{CARDS}");
    // The second score is right, miscopied, and without its handicap.
    for (score, status) in [(171, 0), (117, 1), (151, 1)] {
        let recap = format!("Date,Name,Hdcp,G1,G2,G3\n2026-03-17,Ann,20,153,{score},192\n");
        for inputs in [[&*cards, &*recap], [&*recap, &*cards]] {
            assert_eq!(counted(&inputs), ("Ann 456/3".into(), status));
            let series = &run_on(&["stats"], &inputs).records()[0]["high_series"];
            assert!(*series == 456 || (status == 1 && series.is_null()), "{series}");
        }
    }
}

#[test]
fn games_that_may_count_twice_get_a_note() {
    let dated = "Date,Name,G1,G2,G3\n2026-03-17,Ann,133,115,172\n";
    let undated = "Name,G1,G2,G3\nAnn,133,151,172\n";
    let pasted = undated.repeat(2);
    let short = "Name,G1,G2\nAnn,133,151\n".repeat(2);
    let cases: [(&[&str], _); 4] =
        [(&[CARDS, dated], 6), (&[dated, undated], 6), (&[&pasted], 6), (&[&short], 4)];
    for (inputs, games) in cases {
        let run = run_on(&["stats"], inputs);
        assert_eq!(run.records()[0]["games"], games);
        assert!(run.err.contains("[repeated-games]") && run.err.contains("both were counted"), "{run:?}");
    }
}

#[test]
fn different_weeks_are_different_nights() {
    let week = |heading: &str, score: u16| format!("{heading}\nName,G1,G2,G3\nAnn,167,158,{score}\n");
    assert_eq!(counted(&[&week("Week 1", 195), &week("Week 2", 180)]), ("Ann 1025/6".into(), 0));
    assert_eq!(counted(&[&week("Week 1", 195), &week("Week 2", 195)]), ("Ann 1040/6".into(), 0));
    assert_eq!(counted(&[&week("Week 1", 195), &week("Wk 1", 195)]), ("Ann 520/3".into(), 0));
}

#[test]
fn a_warning_says_that_the_card_was_counted() {
    let run = run_on(&["stats"], &[&format!("{CARDS}\nName,G1,G2,G3\nAnn,133,115,172\n")]);
    assert_eq!(run.records()[0]["pinfall"], 456);
    assert!(run.err.contains("the card's score was counted") && !run.err.contains("as written"), "{run:?}");
}
