//! The program, run as a user runs it.
#![cfg(feature = "cli")]

mod support;

use std::fs;
use std::io::{BufRead, BufReader, Write};

use pretty_assertions::assert_eq;
use serde_json::json;
use support::program::{Run, command, run, run_in};
use support::{GAME, RUNNING};

fn quiet(out: &str) -> Run {
    Run { out: out.to_owned(), err: String::new(), status: 0 }
}

#[test]
fn a_refusal_is_shown_as_a_compiler_shows_it() {
    let err = "\
error[too-many-pins]: Pin count exceeds pins on the lane
 --> <stdin>:2:11
  |
2 | 李雷: X 7/ 78 X
  |             ^ frame 3, ball 2: only 3 pins were standing
  |
  = help: if all 3 fell, write `7/`

error[unfinished]: Score cannot be taken until the end of the game
 --> <stdin>:3:5
  |
3 | X 5/
  |     ^ frame 3, ball 1: this ball is still to come

";
    let input = format!("{GAME}\n李雷: X 7/ 78 X\nX 5/\n{GAME}\n");
    assert_eq!(
        run(&["score", "--format", "total"], input),
        Run { out: "167\n\n\n167\n".into(), err: err.into(), status: 1 }
    );
}

#[test]
fn a_warning_is_a_refusal_only_under_strict() {
    let (lenient, strict) = (run(&["notation", "X 55"], ""), run(&["notation", "X 55", "--strict"], ""));
    assert_eq!((lenient.out.as_str(), lenient.status), ("X 5/\n", 0));
    assert_eq!((strict.out.as_str(), strict.status), ("\n", 1));
    assert_eq!(lenient.err.replacen("warning", "error", 1), strict.err);
}

#[test]
fn the_json_record_has_every_key() {
    let records =
        run(&["score", "--format=json", "--explain", "--streak-names", "birds"], "Ann: X X 9-\n78 X\n")
            .records();
    let scored = json!({
        "game": null, "line": 1, "name": "Ann", "notation": "X X 9-", "rolls": [10, 10, 9, 0], "running": [29, 48, 57], "total": null,
        "frames": ["X", "X", "9-"], "min": 57, "max": 267, "warnings": [], "error": null, "feats": ["double"], "feat_names": ["Duck"], "weights": [1, 2, 3, 2],
    });
    let refused = json!({
        "game": null, "line": 2, "name": null, "notation": null, "rolls": null, "running": null, "total": null, "max": null,
        "frames": null, "min": null, "warnings": [], "feats": [], "feat_names": [], "weights": null,
        "error": {
            "code": "too-many-pins", "frame": 1, "ball": 2, "line": 2, "column": 2, "end_column": 3, "cell": null,
            "message": "Pin count exceeds pins on the lane", "detail": "only 3 pins were standing",
            "help": "if all 3 fell, write `7/`",
        },
    });
    assert_eq!(records, [scored, refused]);
}

#[test]
fn a_game_may_begin_with_a_dash_wherever_the_flags_stand() {
    assert_eq!(
        run(&["rolls", "-5 X", "--from", "marks", "-- X", "--X7/", "-/"], ""),
        quiet("0 5 10\n0 0 10\n0 0 10 7 3\n0 10\n")
    );
    assert_eq!(run(&["rolls", "--", "-5 X"], ""), quiet("0 5 10\n"));
    assert_eq!(run(&["rolls", "X 7/", "-"], "9-\n"), quiet("10 7 3\n9 0\n"));
    assert_eq!(run(&["rolls", "--formt", "X"], "").status, 2);
    assert!(run(&["rolls", "-X"], "").err.starts_with("error[misplaced-strike]"));
}

#[test]
fn unquoted_frames_are_refused_with_advice() {
    for args in [
        &["score", "X", "--", "9-"][..],
        &["notation", "10", "5", "5"],
        &["score", "--format", "total", "Ann:", "X", "-5"],
    ] {
        let run = run(args, "");
        assert_eq!((run.out.as_str(), run.status), ("", 2));
        assert!(run.err.contains("must be in quotes"), "{}", run.err);
    }
}

#[test]
fn a_mistyped_path_is_reported_as_a_missing_file_and_the_rest_is_read() {
    for path in ["mondya.csv", "scores", "league/week 3", "./x", "2026-01-19.txt", "week3"] {
        let err = format!("error: cannot open `{path}`: no such file\n");
        assert_eq!(run(&["rolls", path, "X 7/"], ""), Run { out: "10 7 3\n".into(), err, status: 2 });
    }
    for text in ["9k", "X 7/ 9k", "Ann: X 7/ oops/ 9-"] {
        assert_eq!(run(&["rolls", text], "").status, 1, "{text}");
    }
    assert_eq!(run(&["rolls", "src"], "").err, "error: cannot open `src`: it is a folder\n");
}

#[cfg(feature = "xlsx")]
#[test]
fn a_workbook_that_panics_its_reader_is_reported_as_damaged() {
    let mut book = include_bytes!("sheets/league.xls").to_vec();
    book[1657] = 127;
    let run = run(&["rolls", "-", "X X"], book);
    assert_eq!((run.out.as_str(), run.status), ("10 10\n", 2));
    assert!(
        run.err.starts_with("error[damaged-workbook]") && run.err.contains("may be incomplete"),
        "{}",
        run.err
    );
}

#[test]
fn a_file_wins_over_text_of_the_same_name() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["X", "81", "-5"] {
        fs::write(folder.path().join(name), "9-").unwrap();
    }
    assert_eq!(run_in(folder.path(), &["rolls", "X", "81", "-5"], ""), quiet("9 0\n9 0\n9 0\n"));
}

#[test]
fn notation_takes_bare_numbers_as_rolls() {
    let run = run(&["notation"], "10 5 5 9 0\n81 72 63\n10 10\n11\n-1\n10 7 30\n");
    assert_eq!((run.out.as_str(), run.status), ("X 5/ 9-\n81 72 63\nX X\n\n\n\n", 1));
    assert!(run.err.contains("Negative roll is invalid"));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for args in [
        &["score"][..],
        &["score", "--format", "csv"],
        &["score", "--format", "html"],
        &["check", "--format", "json"],
        &["completions", "bash"],
    ] {
        let mut child = command().args(args).spawn().unwrap();
        drop(child.stdout.take());
        let _ = child.stdin.take().unwrap().write_all(format!("{GAME}\n").repeat(5000).as_bytes());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{args:?}");
    }
}

#[test]
fn csv_output_reads_back_unchanged_and_runs_nothing() {
    let names =
        ["", "=1+1", "+Ann", "-Bo", "@Kit", "'=x", "Lind, \"Bo\"", "# 1", "Total", "Name", "Fox", "12"];
    let games = [GAME, "-5 X", "81 72", "7", "--", "1- 7/", "F1 F2 F3"];
    let rows = names.iter().flat_map(|name| {
        games.iter().map(move |game| format!("\"'{}\",{game}\n", name.replace('"', "\"\"")))
    });
    let rows = rows.map(|row| {
        if row[2..].starts_with(['=', '+', '-', '@', '\'']) { row } else { row.replacen('\'', "", 1) }
    });
    let input = "Name,Notation\n".to_owned() + &rows.collect::<String>();
    let written = run(&["score", "--format", "csv"], &input);
    assert_eq!((written.out.lines().count(), written.err.as_str()), (1 + names.len() * games.len(), ""));
    assert!(written.out.split(['\n', ',']).all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
    assert_eq!(run(&["score", "--format", "csv"], &written.out), written);
    let read = run(&["score", "--format", "json"], &written.out).records();
    assert!(
        read.iter().step_by(games.len()).map(|record| record["name"].as_str().unwrap_or_default()).eq(names)
    );
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let input = format!("An\u{1b}[2J\u{9b}\u{7f}n: {GAME} = 170\nB\u{1b}]0;o\u{7}: X 7\u{1b}\n");
    let formats =
        [("score", "sheet json csv svg html"), ("check", "sheet json csv html"), ("stats", "sheet json csv")];
    for (command, format) in formats
        .into_iter()
        .flat_map(|(command, formats)| formats.split(' ').map(move |format| (command, format)))
    {
        let run = run(&[command, "--format", format], &input);
        assert!(run.out.contains("An"), "{run:?}");
        assert!(!(run.out + &run.err).contains(|c: char| c.is_control() && c != '\n'), "{command} {format}");
    }
    assert_eq!(run(&["score", "--format", "json"], &input).records()[0]["name"], "An\u{1b}[2J\u{9b}\u{7f}n");
}

#[test]
fn json_is_never_coloured() {
    assert!(run(&["score", "--color", "always", GAME], "").out.contains("\u{1b}["));
    assert!(run(&["score", "--color", "always", "78"], "").err.contains("\u{1b}["));
    assert!(!run(&["score", "--color", "always", "--format", "json", GAME], "").out.contains('\u{1b}'));
}

#[test]
fn right_cards_print_only_the_summary() {
    let input = format!("{GAME}\n{RUNNING}\n{GAME} = 167\n{GAME}\n");
    assert_eq!(
        run(&["check"], input),
        quiet(
            "3 cards: 2 right, 0 wrong, 0 unreadable, 1 with no totals to check\n11 figures checked, 0 not checked; 0 findings\n"
        )
    );
}

#[test]
fn check_reports_in_every_format() {
    let input = format!(
        "Ann: {GAME}\n{}\nBo: {GAME}\nKit: X 7/ ?- X -8 8/ -6 X X X81 = 167\n",
        RUNNING.replace(" 48", " 84")
    );
    let csv = "\
line,name,notation,total,verdict,totals_checked,code,frame,written,expected,message,likeliest_repair
1,Ann,G,167,wrong,10,wrong-total,3,84,48,\"frame 3: 39 + 9 + 0 = 48, the card says 84; two digits were swapped\",
3,Bo,G,167,unchecked,0,,,,,,
4,Kit,,167,unreadable,1,unreadable,3,,,\"one game fits the unreadable balls, and it scores 167\",G
";
    assert_eq!(
        run(&["check", "--format", "csv"], &input),
        Run { status: 1, ..quiet(&csv.replace('G', GAME)) }
    );
    let smudged = &run(&["check", "--format", "json"], &input).records()[2];
    assert_eq!(
        [&smudged["fits"], &smudged["total"], &smudged["error"], &smudged["repairs"]],
        [&json!("1"), &json!(167), &json!(null), &json!([GAME])]
    );
    let html = run(&["check", "--format", "html"], &input).out;
    assert!(
        html.contains(r#"<td class="wrong">84</td>"#)
            && !html.contains("Bo<")
            && html.contains("<footer>3 cards")
    );
    assert!(run(&["score"], &input).err.contains("`tenpin check` can work it out"));
}

#[test]
fn stats_leave_unfinished_games_out_and_say_so() {
    let run = run(
        &["stats", "--format", "json", "--basis", "220", "--percent", "90"],
        format!("Bo: X 5/\nAnn: {GAME}\n"),
    );
    assert_eq!((run.err.as_str(), run.status), ("note: 1 unfinished game was left out\n", 0));
    let ann = json!({
        "name": "Ann", "games": 1, "pinfall": 167, "average": 167, "high": 167, "handicap": 47, "first_ball_average": 7.45,
        "clean_games": 0, "strikes": [5, 11], "spares": [2, 6], "single_pin_spares": [0, 1], "splits": [0, 0], "unfinished": 0,
        "high_series": null, "games_with_marks": 1, "entering_average": null, "handicap_from": "average",
    });
    assert_eq!((&run.records()[0]["games"], &run.records()[1]), (&json!(0), &ann));
}

#[test]
fn play_explains_a_bad_entry_and_asks_again() {
    let run = run(
        &["play", "Ann", "Bo", "--format", "json"],
        b"undo\nX\n7\n5\n\xff\n/\n9\nUNDO\n8\n\n1\nquit\nX\n",
    );
    let games: Vec<_> =
        run.records().iter().map(|record| (record["name"].clone(), record["notation"].clone())).collect();
    assert_eq!((games, run.status), (vec![(json!("Ann"), json!("X 81")), (json!("Bo"), json!("7/"))], 0));
    assert_eq!(run.err.lines().count(), 3);
    assert!(run.err.contains("only 3 pins were standing); enter `/` for a spare"));
}

#[test]
fn a_killed_game_resumes_from_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut child =
        command().current_dir(folder.path()).args(["play", "Ann", "Bo", "--save", "game"]).spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(b"1\n5\n7\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == "Bo, frame 1, ball 2, 3 pins standing"));
    child.kill().unwrap();
    child.wait().unwrap();
    let saved = || fs::read_to_string(folder.path().join("game")).unwrap();
    // Without its heading, this would be read as two scores.
    assert_eq!(saved(), "# keypad: cards\nAnn: 15\nBo: 7\n");
    assert_eq!(run_in(folder.path(), &["play", "--save", "game"], "/\nX\n").status, 0);
    assert_eq!((saved().as_str(), fs::read_dir(folder.path()).unwrap().count()), ("Ann: 15 X\nBo: 7/\n", 1));
}

#[test]
fn play_never_overwrites_another_file() {
    let folder = tempfile::tempdir().unwrap();
    let cases: [(&[u8], &[&str]); 4] = [
        (b"Dear diary\n", &[]),
        (b"\xff\xfe", &[]),
        (b"Ann: X\n", &["Bo"]),
        (b"Ann: X\n", &["--scoring", "world"]),
    ];
    for (content, args) in cases {
        fs::write(folder.path().join("file"), content).unwrap();
        let run = run_in(folder.path(), &[&["play", "--save", "file"], args].concat(), "X\n");
        assert!(run.status == 2 && run.err.starts_with("error: will not overwrite `file`"), "{run:?}");
        assert_eq!(fs::read(folder.path().join("file")).unwrap(), content);
    }
}

#[test]
fn play_goes_on_when_it_cannot_save() {
    let folder = tempfile::tempdir().unwrap();
    let run = run_in(folder.path(), &["play", "--save", "nowhere/game", "--format", "json"], "X\n7\n");
    assert!(run.status == 0 && run.err.starts_with("warning: could not save to `nowhere/game`"), "{run:?}");
    assert_eq!(run.records()[0]["notation"], "X 7");
}

#[test]
fn every_command_has_examples_and_completions() {
    let completions = run(&["completions", "zsh"], "").out;
    for command in ["score", "rolls", "notation", "check", "stats", "read", "play", "completions"] {
        assert!(run(&[command, "--help"], "").out.contains(&format!("  tenpin {command} ")), "{command}");
        assert!(completions.contains(command));
    }
}

#[test]
fn csv_stays_text_in_any_locale() {
    let written = run(&["score", "--format", "csv"], "Name,Game\n＝1+2,X 7/\n\"a;=1+2;\",X 9-\n").out;
    let rows: Vec<&str> = written.lines().collect();
    assert!(rows[1].starts_with("'＝1+2,") && rows[2].starts_with("a;'=1+2;,"), "{written}");
    let records = run(&["score", "--format", "json"], &written).records();
    assert_eq!([&records[0]["name"], &records[1]["name"]], ["＝1+2", "a;=1+2;"]);
    for command in ["score", "check", "stats"] {
        let plain = run(&[command, "--format", "csv"], GAME).out;
        assert_eq!(run(&[command, "--format", "csv", "--bom"], GAME).out, format!("\u{feff}{plain}"));
    }
}

#[test]
fn a_picture_of_too_many_cards_points_to_html() {
    let run = run(&["score", "--format", "svg"], format!("{GAME}\n").repeat(10_001));
    assert_eq!((run.status, run.out.as_str()), (2, ""));
    assert!(run.err.contains("10,000 cards") && run.err.contains("--format html"), "{}", run.err);
}

#[test]
fn a_save_clears_its_own_leftovers_and_names_a_missing_folder() {
    let folder = tempfile::tempdir().unwrap();
    for name in [".game.txt.tenpin-a1B2c3", ".other.txt.tenpin-a1B2c3"] {
        fs::write(folder.path().join(name), "half").unwrap();
    }
    assert_eq!(run_in(folder.path(), &["play", "Ann", "--save", "game.txt"], "7\n").status, 0);
    let mut names: Vec<_> =
        folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, [".other.txt.tenpin-a1B2c3", "game.txt"]);
    let lost = run_in(folder.path(), &["play", "Ann", "--save", "week3/game.txt"], "7\n").err;
    assert!(lost.contains("there is no folder `week3`"), "{lost}");
}
