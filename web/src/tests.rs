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

/// A text, and what the page keeps beside it.
struct Desk {
    text: String,
    pad: Value,
}

impl Desk {
    fn new(text: &str, cursor: Value, is_live: bool) -> Self {
        Self { text: text.into(), pad: json!({"cursor": cursor, "isLive": is_live}) }
    }

    fn with(names: &[&str]) -> Self {
        let mut desk = Self::new("", Value::Null, true);
        names.iter().for_each(|name| desk.step(json!({"add": name})).unwrap());
        desk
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
            '<' => json!({"key": "back"}),
            '>' => json!({"key": "next"}),
            's' => json!({"key": "split"}),
            'a' => json!({"away": null}),
            'n' => json!("nextGame"),
            key => json!({"key": key}),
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
    Desk::new(text, cursor, is_live).keys(keys).into()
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
    let mut desk = Desk::with(&["Total", "Pins"]);
    desk.keys(&("X".repeat(21) + "73"));
    assert_eq!(desk.grid()["isOver"], false);
    desk.keys("X");
    assert!(desk.key('X').unwrap_err().contains("Nobody is up"));
    let first = "# keypad: game 1\nTotal: X X X X X X X X X XXX\nPins: X X X X X X X X X 7/X\n";
    assert_eq!(desk.keys("n 9"), format!("{first}\n# keypad: game 2\nTotal: 9 __\nPins:\n"));
    assert_eq!((&desk.grid()["game"], &desk.grid()["rows"][1]["series"]), (&json!(2), &json!([277])));
    assert_eq!(
        desk.keys("<< 8"),
        format!("{}\n# keypad: game 2\nTotal:\nPins:\n", first.replace("/X", "/8"))
    );
}

#[test]
fn a_bowler_who_was_away_catches_up_and_erase_takes_the_last_ball_entered() {
    let mut desk = Desk::with(&["Ann", "Bo", "Cy"]);
    assert!(desk.keys("X a X X s7").ends_with("Ann: X X\nBo: # away\nCy: X (7)\n"));
    desk.step(json!({"away": 1})).unwrap();
    assert!(desk.keys("1 X X <").ends_with("Ann: X X\nBo: X\nCy: X (7)1\n"));
    assert!(desk.keys("<<").ends_with("Ann: X X\nBo:\nCy: X (7)\n"));
    desk.step(json!({"rename": {"card": 2, "name": "X: 7/"}})).unwrap();
    desk.step(json!({"remove": 1})).unwrap();
    assert!(desk.keys("<").ends_with("Ann: X X\nX: 7/: X\n"));
}

#[test]
fn low_totals_a_smudged_strike_and_a_third_ball_can_be_copied() {
    let copied = typed("Ann:", Value::Null, "21 2- 1- ?> 9- 9- 9- 9- 9- 72 3 5 6", false);
    assert_eq!(copied, "Ann: 21 2- 1- ?? 9- 9- 9- 9- 9- 72\nScore 3 5 6 _ _ _ _ _ _ _");
    let mut desk = Desk::new(&copied.replace("??", "X"), json!({"frame": 9, "ball": 2}), false);
    assert!(desk.keys("5").contains("9- 725\n"));
    assert_eq!(desk.grid()["rows"][0]["running"][3], 25);
}

#[test]
fn a_link_holds_only_bowling() {
    let shared = |text: &str| ask(json!({"ask": "share"}), text);
    let recap = "Call 555-0100\nName,Phone,G1,G2,Series,Notes\nAnn,555-0134,150,160,301,owes 5\n";
    assert_eq!(shared(recap)["text"], "Name,Phone,G1,G2,Series,Notes\nAnn,,150,160,301,\n");
    let spaced =
        "Name  G1   G2   Total  Email\nAnn   150  160  310    ann@example.org\n\nName,Phone\nCy,555-0134\n";
    assert_eq!(shared(spaced)["text"], "Name  G1   G2   Total  Email\nAnn   150  160  310\n");
    let chat = format!("[21:41] Ann: I got {GAME} = 167 # door 4417\n[21:42] Bo: ring me later\n");
    assert_eq!(shared(&chat)["text"], format!("[21:41] Ann: {GAME} = 167\n"));
    let json = shared(&format!(r#"{{"name": "Ann", "phone": "555-0134", "notation": "{GAME}"}}"#));
    assert!(json["whole"] == false && json.to_string().contains(GAME) && !json.to_string().contains("555"));
}

#[test]
fn a_link_keeps_leaves_bowlers_and_no_tap() {
    let text = "# no-tap: 9\nAnn: 9 7[3-6-10]2\n# no-tap: off\nOwls: X 9/ # baker: Ann, Bo\n";
    assert_eq!(ask(json!({"ask": "share"}), &format!("ring me\n{text}"))["text"], text);
}

#[test]
fn a_ball_is_entered_as_the_pins_that_stand() {
    let mut desk = Desk::with(&["Ann"]);
    desk.step(json!({"standing": [10, 7]})).unwrap();
    let grid = desk.grid();
    assert_eq!((&grid["pins"], &grid["rows"][0]["frames"]), (&json!([7, 10]), &json!([["(8)"]])));
    assert!(desk.step(json!({"standing": [1, 2, 3]})).is_err());
    let all: Vec<u8> = (1..=10).collect();
    for pins in [&[7][..], &[], &all, &[], &[10], &[10]] {
        desk.step(json!({"standing": pins})).unwrap();
    }
    assert!(desk.keys("< /").ends_with("Ann: 8[7-10]1 X -/ 9[10]/\n"));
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
    let mut desk = Desk::with(&[]);
    assert!(desk.step(json!({"addTeam": {"name": "Owls", "order": "Ann"}})).is_err());
    desk.step(json!({"addTeam": {"name": "Owls", "order": "Ann,Bo , Cy"}})).unwrap();
    assert_eq!(desk.keys("7"), "# keypad: game 1\nOwls: 7 __ # baker: Ann, Bo, Cy\n");
    assert_eq!(desk.grid()["rows"][0]["bowlers"][9], "Ann");
    assert!(
        desk.keys("/ XXXXXXXXXXX n")
            .ends_with("XXX # baker: Ann, Bo, Cy\n\n# keypad: game 2\nOwls: # baker: Ann, Bo, Cy\n")
    );
    desk.step(json!({"reorder": {"card": 1, "order": "Cy, Ann"}})).unwrap();
    assert!(desk.keys("X").ends_with("Owls: X # baker: Cy, Ann\n"));
    desk.step(json!({"reorder": {"card": 1, "order": "Di, Ann"}})).unwrap();
    assert!(desk.text.ends_with("# baker: Cy, Ann, Di, Ann, Di, Ann, Di, Ann, Di, Ann\n"));
}

#[test]
fn no_tap_begins_with_the_live_game_that_it_is_chosen_for() {
    let mut desk = Desk::with(&["Ann"]);
    desk.keys("9-");
    assert!(desk.step(json!({"noTap": 9})).is_err());
    desk.keys(&("9-".repeat(9) + "n"));
    [7, 9].into_iter().for_each(|pins| desk.step(json!({"noTap": pins})).unwrap());
    assert!(desk.keys("9").ends_with("9- 9-\n\n# no-tap: 9\n# keypad: game 2\nAnn: X\n"));
}

#[test]
fn only_the_marks_that_fit_are_offered() {
    let fits =
        |text: &str| Desk::new(text, Value::Null, false).grid()["fits"].to_string().replace(['"', ','], "");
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
        let mut desk = Desk::new(&format!("{heading}Ann:\nBo:\n"), Value::Null, is_live);
        for refusal in keys.chars().filter_map(|key| desk.key(key).err()) {
            prop_assert!(!refusal.contains("cannot be changed"), "{}", refusal);
        }
        prop_assert_eq!(&desk.grid()["count"], 2);
    }
}
