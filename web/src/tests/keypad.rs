//! The keypad and the repairs, driven as the page drives them.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{GAME, RUNNING, ask};

fn edited(text: &str, edits: &Value) -> Option<String> {
    let mut units: Vec<u16> = text.encode_utf16().collect();
    for edit in edits.as_array()?.iter().rev() {
        let [from, to] = ["from", "to"].map(|end| edit[end].as_u64().unwrap() as usize);
        units.splice(from..to, edit["insert"].as_str().unwrap().encode_utf16());
    }
    String::from_utf16(&units).ok()
}

/// A text, and what the page keeps beside it.
struct Session {
    text: String,
    pad: Value,
}

impl Session {
    fn new(text: &str, cursor: Value, is_live: bool) -> Self {
        Self { text: text.into(), pad: json!({"cursor": cursor, "isLive": is_live}) }
    }

    fn with(names: &[&str]) -> Self {
        let mut session = Self::new("", Value::Null, true);
        names.iter().for_each(|name| session.step(json!({"add": name})).unwrap());
        session
    }

    fn step(&mut self, step: Value) -> Result<(), String> {
        let pressed = ask(json!({"ask": "press", "pad": self.pad, "step": step}), &self.text);
        let refusal = || format!("{}: {step} after {:?}", pressed["refused"], self.text);
        self.text = edited(&self.text, &pressed["edits"]).ok_or_else(refusal)?;
        self.pad = pressed["pad"].clone();
        Ok(())
    }

    /// `<`, `>`, `s`, `a` and `n` stand for erase, next box, split, skip and next game.
    fn key(&mut self, key: char) -> Result<(), String> {
        self.step(match key {
            '<' => json!({"key": "erase"}),
            '>' => json!({"key": "nextBox"}),
            's' => json!({"key": "split"}),
            'a' => json!({"away": null}),
            'n' => json!("nextGame"),
            key => json!({"key": {"symbol": key}}),
        })
    }

    fn keys(&mut self, keys: &str) -> &str {
        keys.chars().filter(|&key| key != ' ').for_each(|key| self.key(key).unwrap());
        &self.text
    }

    fn grid(&self) -> Value {
        ask(json!({"ask": "grid", "pad": self.pad}), &self.text)
    }
}

fn typed(text: &str, cursor: Value, keys: &str, is_live: bool) -> String {
    Session::new(text, cursor, is_live).keys(keys).into()
}

#[test]
fn a_paper_card_is_copied_marks_first_and_then_totals() {
    let keys = format!("{GAME} 20 39 48 66 74 84 90 120 148 167 78");
    assert_eq!(
        typed("Zoë 🎳:\nBo:\n", Value::Null, &keys, false),
        format!("Zoë 🎳: {GAME}\nScore {RUNNING}\nBo: 78 __\n")
    );
}

#[test]
fn a_live_game_passes_the_turn_and_takes_a_ball_back() {
    assert_eq!(typed("Ann:\nBo:\n", Value::Null, "X 8s/ F9 7 << 8 X", true), "Ann: X F8\nBo: (8)/ X\n");
}

#[test]
fn any_box_can_be_changed_and_the_rest_of_the_line_stays() {
    let text = format!("Ann: {GAME} = 167 # good\n");
    assert_eq!(typed(&text, json!({"frame": 0}), "7", false), text.replacen('X', "7?", 1));
    assert_eq!(typed(&text, json!({"frame": 0}), "72 X", false), text.replace("X 7/", "72 X"));
    assert_eq!(typed(&text, json!({"frame": 9}), "72", false), text.replace("X81", "72"));
}

#[test]
fn the_next_game_has_the_same_bowlers_and_their_series() {
    let mut session = Session::with(&["Total", "Pins"]);
    session.keys(&("X".repeat(21) + "73"));
    assert_eq!(session.grid()["isOver"], false);
    session.keys("X");
    assert!(session.key('X').unwrap_err().contains("Nobody is up"));
    let first = "# keypad: game 1\nTotal: X X X X X X X X X XXX\nPins: X X X X X X X X X 7/X\n";
    assert_eq!(session.keys("n 9"), format!("{first}\n# keypad: game 2\nTotal: 9 __\nPins:\n"));
    assert_eq!(
        (&session.grid()["games"][1][0], &session.grid()["rows"][1]["series"]),
        (&json!(2), &json!([277]))
    );
    assert_eq!(
        session.keys("<< 8"),
        format!("{}\n# keypad: game 2\nTotal:\nPins:\n", first.replace("/X", "/8"))
    );
}

#[test]
fn a_bowler_who_was_away_catches_up_and_erase_takes_the_last_ball_entered() {
    let mut session = Session::with(&["Ann", "Bo", "Cy"]);
    assert!(session.keys("X a X X s7").ends_with("Ann: X X\nBo: # away\nCy: X (7)\n"));
    session.step(json!({"away": 1})).unwrap();
    assert!(session.keys("1 X X <").ends_with("Ann: X X\nBo: X\nCy: X (7)1\n"));
    assert!(session.keys("<<").ends_with("Ann: X X\nBo:\nCy: X (7)\n"));
    session.step(json!({"rename": {"card": 2, "name": "X: 7/"}})).unwrap();
    session.step(json!({"remove": 1})).unwrap();
    assert!(session.keys("<").ends_with("Ann: X X\nX: 7/: X\n"));
}

#[test]
fn erase_after_a_correction_takes_back_the_corrected_ball() {
    let mut session = Session::with(&["Dee", "Eli"]);
    session.keys("X X X 72 81");
    session.pad["cursor"] = json!({"card": 1, "frame": 1});
    assert!(session.keys("63 <").ends_with("Dee: X X 81\nEli: X 6\n"), "{}", session.text);
    assert!(session.keys("2 X <").ends_with("Dee: X X 81\nEli: X 62\n"), "{}", session.text);
}

#[test]
fn low_totals_a_smudged_strike_and_a_third_ball_can_be_copied() {
    let copied = typed("Ann:", Value::Null, "21 2- 1- ?> 9- 9- 9- 9- 9- 72 3 5 6", false);
    assert_eq!(copied, "Ann: 21 2- 1- ?? 9- 9- 9- 9- 9- 72\nScore 3 5 6 _ _ _ _ _ _ _");
    let mut session = Session::new(&copied.replace("??", "X"), json!({"frame": 9, "ball": 2}), false);
    assert!(session.keys("5").contains("9- 725\n"));
    assert_eq!(session.grid()["rows"][0]["running"][3], 25);
}

#[test]
fn a_ball_is_entered_as_the_pins_that_stand() {
    let mut session = Session::with(&["Ann"]);
    session.step(json!({"standing": [10, 7]})).unwrap();
    let grid = session.grid();
    assert_eq!((&grid["pins"], &grid["rows"][0]["frames"]), (&json!([7, 10]), &json!([["(8)"]])));
    assert!(session.step(json!({"standing": [1, 2, 3]})).is_err());
    let all: Vec<u8> = (1..=10).collect();
    for pins in [&[7][..], &[], &all, &[], &[10], &[10]] {
        session.step(json!({"standing": pins})).unwrap();
    }
    assert!(session.keys("< /").ends_with("Ann: 8[7-10]1 X -/ 9[10]/\n"));
}

#[test]
fn a_leave_stays_with_its_frame_while_it_fits() {
    assert_eq!(typed("Ann: 9/[10] X", json!({"ball": 1}), "-", false), "Ann: 9-[10] X");
    assert_eq!(typed("Ann: 7[3-6]1 X", json!({"ball": 0}), "8", false), "Ann: 8[3-6]1 X");
    assert_eq!(typed("Ann: 8[3-6]1 X", json!({"ball": 0}), "7", false), "Ann: 71 X");
}

#[test]
fn the_keypad_follows_no_tap_from_the_line_that_says_it() {
    for is_live in [true, false] {
        assert_eq!(typed("# no-tap: 9\nAnn:", Value::Null, "9 -9 8/", is_live), "# no-tap: 9\nAnn: X -9 8/");
        let off = "# no-tap: 9\n# no-tap: off\nAnn:";
        assert_eq!(typed(off, Value::Null, "9-", is_live), format!("{off} 9-"));
    }
}

#[test]
fn a_baker_team_keeps_its_order_from_game_to_game() {
    let mut session = Session::with(&[]);
    assert!(session.step(json!({"addTeam": {"name": "Owls", "order": "Ann"}})).is_err());
    session.step(json!({"addTeam": {"name": "Owls", "order": "Ann,Bo , Cy"}})).unwrap();
    assert_eq!(session.keys("7"), "# keypad: game 1\nOwls: 7 __ # baker: Ann, Bo, Cy\n");
    assert_eq!(session.grid()["rows"][0]["bowlers"][9], "Ann");
    assert!(
        session
            .keys("/ XXXXXXXXXXX n")
            .ends_with("XXX # baker: Ann, Bo, Cy\n\n# keypad: game 2\nOwls: # baker: Ann, Bo, Cy\n")
    );
    session.step(json!({"reorder": {"card": 1, "order": "Cy, Ann"}})).unwrap();
    assert!(session.keys("X").ends_with("Owls: X # baker: Cy, Ann\n"));
    session.step(json!({"reorder": {"card": 1, "order": "Di, Ann"}})).unwrap();
    assert!(session.text.ends_with("# baker: Cy, Ann, Di, Ann, Di, Ann, Di, Ann, Di, Ann\n"));
}

#[test]
fn new_rules_begin_with_the_next_game() {
    let rules =
        |is_world: bool, pins: Option<u8>| json!({"rules": {"isCurrentFrame": is_world, "noTap": pins}});
    let mut session = Session::with(&["Ann"]);
    session.keys("9-");
    session.step(rules(false, Some(7))).unwrap();
    session.step(json!({"add": "Bo"})).unwrap();
    session.keys(&("9-".repeat(19) + "n"));
    assert!(
        session.text.ends_with("9- 9-\n\n# no-tap: 7\n# keypad: game 2\nAnn:\nBo:\n"),
        "{}",
        session.text
    );
    session.step(rules(true, None)).unwrap();
    session.keys(&"X".repeat(20));
    assert!(session.text.contains("9- 9-\n\n# scoring: current-frame\n# keypad: game 2\n"));
    session.step(rules(false, None)).unwrap();
    let card = &session.grid()["rows"][0];
    assert_eq!((&card["series"], &card["rules"]), (&json!([90, 300]), &json!("World Bowling")));
}

#[test]
fn two_nights_are_two_series() {
    let mut session = Session::new("", Value::Null, true);
    session.pad["newDate"] = "2026-03-10".into();
    session.step(json!({"add": "Ann"})).unwrap();
    session.keys(&("X".repeat(12) + "n"));
    session.step(json!({"newNight": "2026-03-17"})).unwrap();
    let first = "2026-03-10\n# keypad: game 1\nAnn: X X X X X X X X X XXX\n";
    assert_eq!(session.text, format!("{first}\n2026-03-17\n# keypad: game 1\nAnn:\n"));
    session.keys(&"9-".repeat(10));
    assert_eq!(session.grid()["rows"][0]["series"], json!([90]));
    session.step(json!({"date": "2026-03-18"})).unwrap();
    assert_eq!(session.grid()["games"], json!([[1, "2026-03-10"], [1, "2026-03-18"]]));
}

#[test]
fn a_paper_card_that_is_copied_a_week_later_has_its_own_date() {
    let first = "2026-03-10\n# keypad: cards\nAnn: X\n";
    let mut session = Session::new(first, Value::Null, false);
    session.pad["newDate"] = "2026-03-17".into();
    ["Ann", "Bo"].iter().for_each(|name| session.step(json!({"add": name})).unwrap());
    assert_eq!(session.text, format!("{first}\n2026-03-17\n# keypad: cards\nAnn:\nBo:\n"));
}

#[test]
fn a_game_that_was_left_unfinished_gets_no_ball_of_a_later_night() {
    let mut session = Session::new("2026-03-10\n# keypad: game 1\nAnn: X\n", Value::Null, true);
    session.step(json!({"newNight": "2026-03-17"})).unwrap();
    assert!(session.key('<').is_err());
    assert!(session.keys("X").ends_with("Ann: X\n\n2026-03-17\n# keypad: game 1\nAnn: X\n"));
}

#[test]
fn a_frame_that_is_retyped_keeps_the_cursor_until_it_is_whole() {
    assert_eq!(typed("Ann: 72 X\nBo: X", json!({"frame": 0}), "81 X", true), "Ann: 81 X\nBo: X X");
    assert_eq!(typed("Ann: X X\nBo: X", json!({"frame": 0}), "81 X", true), "Ann: 81 X\nBo: X X");
}

#[test]
fn an_earlier_game_is_opened_and_corrected() {
    let mut session = Session::with(&["Ann"]);
    session.keys(&("9-".repeat(10) + "n X"));
    session.pad["round"] = 0.into();
    assert!(session.key('<').is_err());
    session.pad["cursor"] = json!({"card": 0, "frame": 9});
    assert!(session.keys("8/X").ends_with("9- 8/X\n\n# keypad: game 2\nAnn: X\n"));
    assert_eq!(session.grid()["rows"][0]["score"], 101);
}

#[test]
fn a_newcomer_joins_the_others_in_the_next_game() {
    let mut session = Session::with(&["Ann"]);
    session.keys(&"X".repeat(12));
    session.step(json!({"add": "Bo"})).unwrap();
    assert!(session.text.ends_with("XXX\n\n# keypad: game 2\nAnn:\nBo:\n"));
}

#[test]
fn a_baker_substitute_replaces_one_bowler_and_stays_for_the_next_game() {
    let mut session = Session::with(&[]);
    session.step(json!({"addTeam": {"name": "Owls", "order": "Ann, Bo, Cy"}})).unwrap();
    session.keys("XXX");
    session.step(json!({"substitute": {"card": 0, "out": "Bo", "name": "Di"}})).unwrap();
    assert!(session.text.ends_with("# baker: Ann, Bo, Cy, Ann, Di, Cy, Ann, Di, Cy, Ann\n"));
    assert!(session.keys("XXXXXXXXX n").ends_with("game 2\nOwls: # baker: Ann, Di, Cy\n"));
}

#[test]
fn one_card_is_given_to_another_bowler() {
    let mut session = Session::new("# keypad: cards\nAnn: X\nAnn: 9-\n", Value::Null, false);
    session.step(json!({"give": {"card": 1, "name": "Bo"}})).unwrap();
    assert_eq!(session.text, "# keypad: cards\nAnn: X\nBo: 9-\n");
}

#[test]
fn the_tenth_can_be_smudged_and_erased() {
    let nine = format!("Ann: {}", "9- ".repeat(9).trim_end());
    assert_eq!(typed(&nine, Value::Null, "7? > 9", false), format!("{nine} 7?\nScore 9 _ _ _ _ _ _ _ _ _"));
    assert_eq!(typed(&nine, Value::Null, "7?X", false), format!("{nine} 7?X"));
    assert_eq!(typed(&format!("{nine} ?2\nBo:"), Value::Null, "X", false), format!("{nine} ?2\nBo: X"));
    assert_eq!(typed(&nine, Value::Null, "72 < 1", false), format!("{nine} 71"));
}

#[test]
fn only_the_marks_that_fit_are_offered() {
    let fits = |text: &str| {
        Session::new(text, Value::Null, false).grid()["fits"].to_string().replace(['"', ','], "")
    };
    assert_eq!([fits("Ann: 78 7"), fits("Ann:")], ["[12-/F?]", "[123456789-XF?]"]);
}

#[test]
fn a_repair_is_made_in_the_sheets_own_layout() {
    let sheets = [
        format!("Ann: {GAME}\n{RUNNING}\n"),
        format!(
            "Name,1,2,3,4,5,6,7,8,9,10\nAnn,{}\n,{}\n",
            GAME.replace(' ', ","),
            RUNNING.replace(' ', ",")
        ),
        format!("Name,Game,Total\nAnn,{GAME},167\n"),
        format!("Ann: 10 7 3 9 0 10 0 8 8 2 0 6 10 10 10 8 1\n{RUNNING}\n"),
    ];
    for sheet in sheets {
        let miscopied = sheet.replace("7/", "71").replace("7 3", "7 1");
        let edits = ask(json!({"ask": "repair", "card": 0, "notation": GAME}), &miscopied);
        assert_eq!(edited(&miscopied, &edits), Some(sheet));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

    #[test]
    fn whatever_is_on_the_paper_can_be_entered(keys in "[1-9X/F?s<>-]{1,50}", is_live: bool, is_listed: bool) {
        let heading = if is_listed { "# keypad: cards\n" } else { "" };
        let mut session = Session::new(&format!("{heading}Ann:\nBo:\n"), Value::Null, is_live);
        for refusal in keys.chars().filter_map(|key| session.key(key).err()) {
            prop_assert!(!refusal.contains("cannot be changed"), "{}", refusal);
        }
        prop_assert_eq!(&session.grid()["count"], 2);
    }
}
