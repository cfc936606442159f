//! Several sheets as one league, tables, edited workbooks and links.

use serde_json::{Value, json};

use super::{GAME, ask, ask_about};

fn named<'a>(name: &str, text: &'a str) -> (Value, &'a str) {
    (json!({"name": name}), text)
}

fn report(flags: Value, sheets: &[(Value, &str)]) -> Value {
    ask_about(
        json!({"ask": "report", "sheet": 0, "view": {"start": 0, "count": 9, "onlyFaults": false}}),
        flags,
        sheets,
    )
}

fn codes(report: &Value) -> Vec<&str> {
    report["problems"].as_array().unwrap().iter().map(|problem| problem["code"].as_str().unwrap()).collect()
}

#[test]
fn a_recap_is_compared_with_the_cards_of_its_own_night() {
    let recap = "Date,Name,G1\n2026-03-17,Ann,176\n2026-03-17,Bo,150\n";
    let cards = format!("2026-03-10\nAnn: X X X X X X X X X XXX\n\n2026-03-17\nAnn: {GAME} = 167\n");
    let checked = report(json!({}), &[named("recap", recap), named("cards", &cards)]);
    assert_eq!(codes(&checked), ["wrong-score"]);
    assert_eq!((&checked["compared"], &checked["comparedWith"]), (&json!(1), &json!(["cards"])));
    let other_night =
        report(json!({}), &[named("recap", &recap.replace("17", "24")), named("cards", &cards)]);
    assert_eq!((codes(&other_night).len(), &other_night["compared"]), (0, &Value::Null));
}

#[test]
fn cards_with_no_date_are_compared_only_if_most_agree() {
    let cards = format!("Ann: {GAME}\nBo: {GAME}\nCy: {GAME}\n");
    let compared = |recap| report(json!({}), &[named("recap", recap), named("cards", &cards)]);
    assert_eq!(codes(&compared("Name,Score\nAnn,167\nBo,167\nCy,176\n")), ["wrong-score"]);
    assert_eq!(compared("Name,Score\nAnn,167\nBo,120\nCy,176\n")["compared"], Value::Null);
}

#[test]
fn the_league_is_checked_in_every_other_sheet() {
    let sheets = [named("1", "Ann: 150 160 = 310"), named("2", "Name,G1,G2,Series\nAnne,150,170,302")];
    let flags = json!({"settings": {"bowler": [{"name": "Ann"}]}});
    let checked = ask_about(json!({"ask": "league", "except": 0}), flags, &sheets);
    assert_eq!(
        (&checked["reports"][0], codes(&checked["reports"][1])),
        (&Value::Null, vec!["unknown-bowler", "wrong-sum"])
    );
}

#[test]
fn a_roster_has_everyone_and_the_names_that_were_joined() {
    let sheets = [
        named("1", "Name,Team,Avg,G1,G2\nAnn,Owls,141,150,160\nBob,Owls,120,130,140"),
        named("2", "Robert: 170 180"),
    ];
    let roster = ask_about(json!({"ask": "roster"}), json!({"aliases": {"Robert": "Bob"}}), &sheets);
    let bob = json!({"name": "Bob", "aliases": ["Robert"], "team": "Owls", "entering-average": 120});
    assert_eq!((roster.as_array().unwrap().len(), &roster[1]), (2, &bob));
}

#[test]
fn a_handicap_is_checked_against_the_earlier_weeks() {
    let handicap = json!({"basis": 200, "percent": 100, "entering-games": 2});
    let flags =
        json!({"settings": {"handicap": handicap, "bowler": [{"name": "Ann", "entering-average": 120}]}});
    let week =
        |day: u8, handicap: u8| format!("Date,Name,Hdcp,G1,G2\n2026-03-{day},Ann,{handicap},150,1{day}\n");
    let second =
        |handicap| report(flags.clone(), &[named("2", &week(17, handicap)), named("1", &week(10, 80))]);
    assert_eq!((codes(&second(70)), codes(&second(80))), (vec![], vec!["wrong-handicap"]));
}

#[test]
fn an_edited_workbook_keeps_its_worksheets() {
    let text = "# worksheet: Week 1\nName\tG1\tG2\tG3\n\nA & <B>\t150\t160\t170\n# worksheet: Summary\nName\tG1\tG2\tG3\nA & <B>\t150\t160\t170\n";
    let bytes = crate::workbook::from_text(text).unwrap();
    assert_eq!(tenpin::transcript(&bytes, &tenpin::Hints::new()).unwrap(), text);
    let sheet = (json!({"name": "league.xlsx", "isWorkbook": true}), text);
    let stats = ask_about(json!({"ask": "records", "command": "stats"}), json!({}), &[sheet]);
    assert_eq!(stats["records"][0]["games"], 3);
}

#[test]
fn a_table_is_shown_as_cells_whether_or_not_it_was_read() {
    let tables = |flags: Value, text| {
        ask_about(json!({"ask": "tables", "isWorkbook": false}), flags, &[named("sheet", text)])["tables"]
            .clone()
    };
    let odd = tables(json!({}), "Runde 3\n\nPl.;Navn;Første;Andre\n1;\"Lee; Ann\";150;161\n2;Bo;130;128\n");
    assert_eq!(odd[0]["description"]["columns"][2]["header"], "Første");
    assert_eq!(
        (&odd[0]["rows"][0]["cells"], &odd[0]["rowCount"]),
        (&json!(["1", "Lee; Ann", "150", "161"]), &json!(2))
    );

    let headless = "Owls,Ann,7,150\nOwls,Bo,8,130\n";
    assert_eq!(
        (&tables(json!({}), headless)[0]["hasHeader"], &tables(json!({}), headless)[0]["rowCount"]),
        (&json!(false), &json!(2))
    );
    let columns = ["team", "name", "ignore", "score"].map(|role| json!({"role": role}));
    let described = tables(json!({"tables": [{"columns": columns}]}), headless);
    assert_eq!(
        (&described[0]["rows"][0]["games"], &described[0]["rowCount"]),
        (&json!("Ann: 150"), &json!(2))
    );
    assert_eq!(tables(json!({}), &format!("# keypad: game 1\nOwls: {GAME} # baker: Ann, Bo\n")), json!([]));
}

#[test]
fn a_link_never_holds_a_sentence() {
    let chats = [
        format!(
            "[21:41] Ann: {GAME}\n[21:42] Bo: X X 7/ and then I dropped the ball on my secret toe 9- X\n"
        ),
        format!("See you on 2026-03-17 at the secret place by the river\nAnn: {GAME}\n"),
        format!("Ann: {GAME}\nBo: 150 160 170 my secret new ball is great\n"),
        format!("Ann: {GAME}\nBo: X 78 9- X X 7/ // that secret lane was far too oily\n"),
        format!("17/03/2026, 21:41 - Ann: {GAME}\n17/03/2026, 21:44 - Bo: my secret is that I got {GAME}\n"),
    ];
    for chat in chats {
        let shared = ask(json!({"ask": "share"}), &chat)["text"].to_string();
        assert!(shared.contains(GAME) && !shared.contains("secret"), "{shared}");
    }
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
