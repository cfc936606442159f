//! No game is lost, invented or misnamed without a report. There is a case for each kind of fault.
#![cfg(feature = "sheet")]

mod support;

use support::{GAME, joined};
use tenpin::{Hints, Options, Part, Roster, Scoring, Sheet};

/// Each card as `name=score` or `name=code`, with its date and warnings, and the code of each note. `@` is a game of 167.
fn outline_with(text: &str, options: Options, hints: Hints) -> Vec<String> {
    let text = text.replace('@', GAME);
    let describe = |part| match part {
        Ok(Part::Card(card)) => {
            let score = card.score().map_or_else(|error| error.code().to_owned(), |score| score.to_string());
            let more = card.date().into_iter().chain(card.warnings().iter().map(|warning| warning.code()));
            joined(
                [format!("{}={score}", card.name().unwrap_or_default())]
                    .into_iter()
                    .chain(more.map(Into::into)),
                " ",
            )
        }
        Ok(Part::Note(note)) | Err(note) => note.code().to_owned(),
        Ok(other) => panic!("{other:?}"),
    };
    Sheet::with_hints(text.as_bytes(), options, hints).map(describe).collect()
}

fn outline(text: &str) -> String {
    outline_with(text, Options::new(), Hints::new()).join(", ")
}

/// Each bowler's games and pins, and then the code of each refusal and note.
fn counted(input: impl AsRef<[u8]>) -> String {
    let (mut roster, mut codes) = (Roster::new(), Vec::new());
    for part in Sheet::with_hints(input.as_ref(), Options::new(), Hints::new().recaps(true)) {
        match part {
            Ok(Part::Card(card)) => {
                roster.add(&card);
                codes.extend(card.errors().iter().map(|error| error.code()));
            }
            Ok(Part::Tally(tally)) => {
                roster.add_tally(&tally);
                codes.extend(tally.errors().iter().chain(tally.warnings()).map(|error| error.code()));
            }
            Ok(Part::Note(note)) | Err(note) => codes.push(note.code()),
            Ok(_) => {}
        }
    }
    let bowlers = roster.bowlers().iter().map(|bowler| {
        format!(
            "{}={}/{}",
            bowler.name().unwrap_or_default(),
            bowler.stats().pinfall(),
            bowler.stats().games()
        )
    });
    joined(bowlers.chain(codes.into_iter().map(Into::into)), ", ")
}

#[test]
fn position_decides_whether_words_are_a_name() {
    for name in ["Di Fall", "cy", "kim_7", "Q", "+4915112345678", "Bo (sub)", "April"] {
        assert_eq!(outline(&format!("Eve\n@\n{name}\n@\n")), format!("Eve=167, {name}=167"));
        assert_eq!(
            counted(format!("Eve: 150 160 = 310\n{name}: 140 150 = 290")),
            format!("Eve=310/2, {name}=290/2")
        );
    }
    let cases = [
        ("@ Eve\n@ = 167 (Cy)", "Eve=167, Cy=167"),
        ("Monday pairs\n@\n@", "=167, =167"),
        ("Eve\nrain delay\n@\nCy\n@", "=167 mixed-names, Cy=167"),
        ("Eve\n@\nPunkte 20 39 48 66 74 84 90 120 148 167", "Eve=167"),
        ("Eve @\nJo Round 81 7/ 9- X -8 8/ -6 X X X81", "Eve=167, Jo Round=156"),
        ("Opponent,Bowler,Game\nOwls,Eve,@", "Eve=167"),
        ("Bowler:,Eve\nNo,Notation\n1,@", "Eve=167"),
    ];
    for (text, wanted) in cases {
        assert_eq!(outline(text), wanted, "{text}");
    }
}

#[test]
fn a_date_a_time_or_a_number_is_no_part_of_a_name() {
    let cases = [
        ("Eve G1: @\nEve (game 2): @\n3 Feb 2026 Eve: @", "Eve=167, Eve=167, Eve=167 3 Feb 2026"),
        (
            "2/3/26, 8:05 PM - Eve: tonight\n@\n[20:07] Cy: I had @\n[20:08] Eve: xx",
            "Eve=167 2/3/26, Cy=167 2/3/26",
        ),
        ("Eve — 02/03/2026 8:05 PM\n@", "Eve=167 02/03/2026"),
        ("2026-02-03\nEve: @\nFeb 10, 2026\nEve: @", "Eve=167 2026-02-03, Eve=167 Feb 10, 2026"),
    ];
    for (text, wanted) in cases {
        assert_eq!(outline(text), wanted, "{text}");
    }
    assert_eq!(counted(format!("Game 1: {GAME}\n2026-02-03: {GAME}")), "=334/2");
    assert_eq!(outline_with("G1: @\nCy: @", Options::new(), Hints::new().name("Eve")), ["Eve=167", "Cy=167"]);
}

#[test]
fn unread_text_is_reported() {
    let frames = GAME.replace(' ', ",");
    let cases = [
        ("Name,Game,Notes\nEve,@,Cy had X 9- 8/".to_owned(), "Eve=167, =skipped"),
        (
            format!("Name,1,2,3,4,5,6,7,8,9,10,Notes\nEve,{},7/9", frames.replace("X81", "81")),
            "Eve=146, =skipped",
        ),
        ("Eve: @\nCy reckons he got 180, or was it 190".into(), "Eve=167, =skipped"),
        ("Name,Game,Zweites\nEve,@,150\nCy,@,160".into(), "unread-column, Eve=167, Cy=167"),
        ("Eve: X 7/ 9- X -8 8/\n-6 X X X81".into(), "Eve=167 wrapped-line"),
        ("Eve: X 7/ 9-\n20 39 48 66".into(), "Eve=unfinished totals-disagree"),
        ("- 2 -\nEve: @\n2/3\n# Cy: @".into(), "Eve=167"),
    ];
    for (text, wanted) in cases {
        assert_eq!(outline(&text), wanted, "{text}");
    }
}

#[test]
fn no_score_is_invented_or_lost() {
    let cases = [
        ("Eve: 180 165 190 felt fine", "Eve=535/3"),
        ("Feb 3 156 172 143", "=471/3"),
        ("Eve (170) 200-180-190=570 (190)", "Eve=570/3"),
        ("Eve 150 160 = 310\n\nSeason high\nEve 210\n\nAverages\nEve: 155", "Eve=310/2"),
        (
            "Team,Name,G1,G2\nBlind Mice,Eve,150,160\n,Vic Abs,140,150\n,Points,2,0",
            "Eve=310/2, Vic Abs=290/2",
        ),
        ("Name,G1,G2\nEve,70,80\nCy,60,75\nDi,130,155\nJo,99,101", "Eve=150/2, Cy=135/2, Di=285/2, Jo=200/2"),
        ("Name,G1,G2\nJo Set,150,160\nAve,120,190", "Jo Set=310/2, unchecked-sum"),
        ("Name,Gms,Pins,Avg\nEve,6,900,150\nCy,3,480,160", "unplaced-columns"),
    ];
    for (text, wanted) in cases {
        assert_eq!(counted(text), wanted, "{text}");
    }
}

#[test]
fn no_game_vanishes_from_json() {
    let deep = format!("{}{{\"notation\": \"@\"}}{}", "{\"a\": ".repeat(16), "}".repeat(16));
    let cases = [
        (r#"{"Eve": "@", "Eve": "@", "cy": "@"}"#, "Eve=167, Eve=167, cy=167"),
        (
            r#"{"name": "Eve", "notation": "@", "against": {"name": "Cy", "notation": "@"}}"#,
            "Eve=167, Cy=167",
        ),
        (r#"[{"name": "Eve", "notation": "@"}, {"name": "Cy", "score": 150}]"#, "Eve=167, no-balls"),
        (r#"{"name": "Eve", "notation": "X 7/", "rolls": [10, 7, 2]}"#, "Eve=copies-differ"),
        (r#"{"name": "Eve", "notation": "@", "note": "Cy: @"}"#, "Eve=167, =skipped"),
        (&deep, "=skipped"),
    ];
    for (text, wanted) in cases {
        assert_eq!(outline(text), wanted, "{text}");
    }
}

#[test]
fn a_sheet_says_how_it_is_scored_unless_the_caller_has() {
    let text = "# scoring: current-frame\nX 7/ 9- X -8 8/ -6 X 9- 81";
    assert_eq!(outline(text), "=166");
    assert_eq!(outline_with(text, Options::new().scoring(Scoring::Traditional), Hints::new()), ["=127"]);
}

#[test]
fn an_input_with_no_game_says_what_it_had() {
    let error = Sheet::new(&b"Week 3\nEve: 150 160"[..], Options::new()).find_map(Result::err).unwrap();
    assert_eq!(error.detail(), Some("it has only 1 row of scores without frames, 1 line of text"));
    let unmarked: Vec<u8> = GAME.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(counted(unmarked), "not-text");
}

#[cfg(feature = "xlsx")]
#[test]
fn a_workbook_names_its_bowlers_and_reports_bad_formulas() {
    let mut book = rust_xlsxwriter::Workbook::new();
    for name in ["Eve", "Cy"] {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        sheet.write_row(0, 0, ["Game", "Score"]).unwrap().write_row(1, 0, [1, 150]).unwrap();
        sheet.write(2, 0, 2).unwrap().write_formula(2, 1, "=B2+10").unwrap();
    }
    assert_eq!(counted(book.save_to_buffer().unwrap()), "Eve=150/1, Cy=150/1, bad-cell, bad-cell");
}

#[test]
fn a_game_with_an_unclear_bowler_gets_no_name() {
    let cases = [
        ("@\nEve\n@\nCy\n@\nDi", "=167, =167 mixed-names, =167 mixed-names"),
        ("Date,Eve,Cy\n,@,@\n,,@", "Eve=167, Cy=167, Cy=167"),
        ("Name,Game\nEve,@\nditto,@\n〃,@", "Eve=167, Eve=167, Eve=167"),
        ("@ - Eve\n@ - Cy (sub)\n@ - new ball", "Eve=167, Cy (sub)=167, =167"),
        ("[20:07] Cy: @\n[20:08] Eve: Cy got @", "Cy=167, =167 mixed-names"),
        ("Eve: @\nPrinted 2/3/2026 Page 1/2", "Eve=167"),
        ("Name,Game\n1/9,\nEve,@", "Eve=167"),
        (r#"{"player": {"name": "Eve"}, "frames": "@"}"#, "Eve=167"),
    ];
    for (text, wanted) in cases {
        assert_eq!(outline(text), wanted, "{text}");
    }
    let named = outline_with("House,Frames\nSunset,@", Options::new(), Hints::new().name("Eve"));
    assert_eq!(named, ["ambiguous-layout", "Sunset=167"]);
}

#[test]
fn sums_and_games_are_not_confused() {
    let cases = [
        ("Eve 150\nEve 141\nAll in\nEve 291", "Eve=291/2, unchecked-sum"),
        ("Home,Score,Away,Score\nEve,150,Cy,130\nDi,161,Jo,140", "Eve=150/1, Cy=130/1, Di=161/1, Jo=140/1"),
        (
            "Name,G1,G2,G3\nEve,120,131,142\nCy,130,140,150\nOwls,250,281,292",
            "Eve=393/3, Cy=420/3, wrong-figure, unchecked-sum",
        ),
        ("Eve 202 188 150 = 540\nSet 114 232 235 = 581", "Eve=540/3, unchecked-sum"),
        ("Eve 150 161 142 +60 = 513", "Eve=453/3"),
        ("[20:14] Eve: 150\n[20:15] Cy: got 195 tonight\n[20:16] Di: 170", "Eve=150/1, Di=170/1, skipped"),
    ];
    for (text, wanted) in cases {
        assert_eq!(counted(text), wanted, "{text}");
    }
}

#[test]
fn a_scoring_line_is_applied_or_reported() {
    let game = "Eve: X 7/ 9- X -8 8/ -6 X X 81";
    assert_eq!(outline(&format!("Scoring: current-frame (World Bowling)\n{game}")), "Eve=187");
    assert_eq!(outline(&format!("# scoring: curent-frame\n{game}")), "bad-hint, Eve=146");
}

#[cfg(feature = "xlsx")]
#[test]
fn a_hidden_worksheet_has_its_own_bowler_and_scoring() {
    let (mut book, game) = (rust_xlsxwriter::Workbook::new(), "X 7/ 9- X -8 8/ -6 X X 81");
    book.add_worksheet()
        .set_name("Eve")
        .unwrap()
        .write_column(0, 0, ["# scoring: current-frame", game])
        .unwrap();
    book.add_worksheet().set_name("Cy").unwrap().set_hidden(true).write(0, 0, game).unwrap();
    let bytes = book.save_to_buffer().unwrap();
    let cards =
        Sheet::with_hints(&bytes[..], Options::new(), Hints::new().hidden(true)).cards().map(Result::unwrap);
    assert_eq!(
        joined(cards.map(|card| format!("{}={}", card.name().unwrap(), card.score().unwrap())), " "),
        "Eve=187 Cy=146"
    );
}

#[test]
fn a_blank_before_a_ball_of_the_tenth_does_not_move_it_up() {
    let nine = joined((1..10).map(|frame| format!("Ann,{frame},9,0,\n")), "");
    let with = |tenth: &str| outline(&format!("Bowler,Frame,Ball 1,Ball 2,Ball 3\n{nine}Ann,10,{tenth}\n"));
    assert_eq!(with("10,7,3"), "Ann=101");
    for tenth in [",10,8", "10,,3"] {
        assert_eq!(with(tenth), with("9,,3"), "{tenth}");
        assert_ne!(with(tenth), with("10,3,"), "{tenth}");
    }
}

#[test]
fn a_sum_after_an_equals_sign_is_no_remark_under_a_header() {
    let table = "Name   Hdcp     G1     G2     G3  Series\nAnn      17    213    175     91     479\n";
    assert_eq!(
        counted(format!("{table}Bo 96 106 202 = 404\n")),
        counted("Ann 213 175 91 479\nBo 96 106 202 404\n")
    );
}

#[test]
fn a_third_game_that_is_the_sum_of_the_first_two_is_settled_by_other_lines_or_reported() {
    assert_eq!(counted("Ann 95 110 205"), "Ann=205/2, unchecked-sum");
    assert_eq!(counted("Ann 95 110 205\nBo 150 160 170"), "Ann=205/2, Bo=480/3, unchecked-sum");
    assert_eq!(counted("Ann 95 110 205\nBo 150 160 310"), "Ann=205/2, Bo=310/2");
    assert_eq!(counted("Ann 95 110 205\nBo 100 120 220"), "Ann=205/2, Bo=220/2");
    assert_eq!(counted("Ann 95 110 205\nBo 150 160 170\nCy 99 98 97"), "Ann=410/3, Bo=480/3, Cy=294/3");
    assert_eq!(counted("Ann 95 110 = 205"), "Ann=205/2");
    assert_eq!(counted("Ann 95 110 205 = 410"), "Ann=410/3");
}

#[test]
fn two_averages_under_an_unknown_label_are_reported() {
    let table = "Name,G1,G2\nAnn,150,160\nBo,170,180\n";
    assert_eq!(counted(format!("{table}Snitt,160,170")), "Ann=310/2, Bo=350/2, Snitt=330/2, unchecked-sum");
    assert_eq!(counted(format!("{table}Cy,160,175")), "Ann=310/2, Bo=350/2, Cy=335/2");
}

#[test]
fn a_game_in_json_is_its_senders_or_its_bowlers() {
    let chat = r#"{"name": "Chat", "messages": [{"from": "Ann", "text": "@"}, {"author": {"name": "Bo"}, "text": "@"}]}"#;
    assert_eq!(outline(chat), "Ann=167, Bo=167");
    assert_eq!(outline(r#"{"name": "Ann", "games": [{"from": "2026-01-19", "marks": "@"}]}"#), "Ann=167");
    assert_eq!(outline(r#"{"name": "Practice", "bowler": "Ann", "marks": "@"}"#), "Ann=167 mixed-names");
    assert_eq!(outline(r#"{"name": "Ann", "player": 7, "marks": "@"}"#), "Ann=167");
}

#[test]
fn only_a_message_has_a_sender() {
    assert_eq!(outline(r#"{"from": "Riverside", "name": "Ann", "marks": "@"}"#), "Ann=167");
    assert_eq!(outline(r#"{"author": "League Bot", "games": [{"marks": "@"}]}"#), "=167");
    for from in ["1", "null", r#""Riverside""#] {
        assert_eq!(
            outline(&format!(r#"{{"name": "Ann", "games": [{{"from": {from}, "marks": "@"}}]}}"#)),
            "Ann=167"
        );
    }
}

#[test]
fn a_slash_that_json_has_escaped_is_a_spare() {
    let escaped = GAME.replace('/', r"\/");
    assert_eq!(outline(&format!(r#"{{"name": "Ann", "notation": "{escaped}"}}"#)), "Ann=167");
    assert_eq!(outline(&format!(r#"{{"frames": ["{}"]}}"#, escaped.replace(' ', r#"", ""#))), "=167");
}

#[test]
fn a_doubtful_column_or_cell_of_names_is_reported() {
    assert_eq!(outline("Name,Bowler,Game\nPractice,Ann,@"), "ambiguous-layout, Practice=167");
    assert_eq!(
        outline("Date,Name,Game\n2026-01-19,Ann,@\nBo,2026-01-26,@"),
        "Ann=167 2026-01-19, 2026-01-26=167 Bo mixed-names"
    );
}

#[test]
fn the_key_of_the_marks_is_not_part_of_a_name() {
    assert_eq!(outline("Name: Ann, Game: @"), "Ann=167");
    assert_eq!(outline("{'name': 'Ann', 'marks': '@'}"), "Ann=167");
    assert_eq!(outline("Lee, Mark: @"), "Lee, Mark=167");
}

#[test]
fn a_message_about_another_day_or_a_relative_is_not_taken_as_it_stands() {
    assert_eq!(outline("[19/01/2026, 19:42] Bo: last week: @"), "undated, Bo=167");
    assert_eq!(outline("[19:42] Bo: my son got @"), "=167 mixed-names");
    assert_eq!(outline("[19:42] Bo: my best game: @"), "Bo=167");
}

#[test]
fn a_date_directly_after_ten_frames_is_the_games() {
    assert_eq!(outline("Bo: @ 2026-01-19"), "Bo=167 2026-01-19");
    assert_eq!(outline("Bo: X X X X X X X X X 7/2/2026"), "Bo=date-in-frame");
    assert!(!outline("Bo: @ 7/3/10").contains("167"));
}

#[test]
fn a_record_with_another_day_than_the_one_around_it_is_reported() {
    let night =
        |entry: &str| outline(&format!(r#"{{"date": "2026-03-01", "games": [{{{entry}, "marks": "@"}}]}}"#));
    assert_eq!(night(r#""played_at": "2026-01-19""#), "=167 undated");
    assert_eq!(night(r#""played_at": "2026-03-01T19:42:00Z""#), "=167 2026-03-01");
    assert_eq!(night(r#""birthday": "1990-01-19""#), "=167 2026-03-01");
}

#[test]
fn a_mistyped_game_before_a_series_is_not_a_remark() {
    assert_eq!(counted("Ben 124 157 i5 = 376\nAnn 120 148 213 = 481"), "Ann=481/3, skipped");
}
