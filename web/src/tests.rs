//! The keypad and the repairs, driven as the page drives them.

use proptest::prelude::*;
use serde_json::{Value, json};

const GAME: &str = "X 7/ 9- X -8 8/ -6 X X X81";
const RUNNING: &str = "20 39 48 66 74 84 90 120 148 167";

fn ask(request: Value, text: &str) -> Value {
    serde_json::from_slice(&crate::ask(&request.to_string(), "{}", text, None).unwrap()).unwrap()
}

fn edited(text: &str, edits: &Value) -> Option<String> {
    let mut units: Vec<u16> = text.encode_utf16().collect();
    for edit in edits.as_array()?.iter().rev() {
        let [from, to] = ["from", "to"].map(|end| edit[end].as_u64().unwrap() as usize);
        units.splice(from..to, edit["insert"].as_str().unwrap().encode_utf16());
    }
    String::from_utf16(&units).ok()
}

/// `<`, `>` and `s` stand for erase, next and split. A key that is refused panics.
fn typed(text: &str, mut cursor: Value, keys: &str, takes_turns: bool) -> String {
    keys.chars().filter(|&key| key != ' ').fold(text.into(), |text, key| {
        let key = match key {
            '<' => "back".into(),
            '>' => "next".into(),
            's' => "split".into(),
            key => key.to_string(),
        };
        let pressed =
            ask(json!({"ask": "press", "cursor": cursor, "key": key, "takesTurns": takes_turns}), &text);
        cursor = pressed["cursor"].clone();
        edited(&text, &pressed["edits"]).unwrap_or_else(|| panic!("{key} after {text:?}"))
    })
}

#[test]
fn a_paper_card_is_copied_marks_first_and_then_totals() {
    let keys = format!("{GAME} 20 39 48 66 74 84 90 120 148 167 78");
    assert_eq!(
        typed("Zoë 🎳:\nBo:\n", Value::Null, &keys, false),
        format!("Zoë 🎳: {GAME}\nScore: {RUNNING}\nBo: 78 __\n")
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
fn only_the_marks_that_fit_are_offered() {
    let fits = |text: &str| {
        ask(json!({"ask": "grid", "cursor": null}), text)["fits"].to_string().replace(['"', ','], "")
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
    fn whatever_is_on_the_paper_can_be_entered(keys in "[1-9X/F?s<>-]{1,50}", takes_turns: bool) {
        let text = typed("Ann:\nBo:\n", Value::Null, &keys, takes_turns);
        prop_assert_eq!(&ask(json!({"ask": "grid", "cursor": null}), &text)["count"], 2);
    }
}
