//! `check --corrected` changes only what is certain, and `--against` compares only what is the same game.
#![cfg(feature = "cli")]

mod support;

use proptest::prelude::*;
use support::program::{Run, run_in};
use support::{GAME, RUNNING, Sample, finished, joined, seeded};
use tenpin::{Correction, Hints, Options, Sheet, corrected_copy, corrections};

const NINETY: &str = "9- 9- 9- 9- 9- 9- 9- 9- 9- 9-";
const NINETY_RUNNING: &str = "9 18 27 36 45 54 63 72 81 90";
const CARDS: &str = "Ann: 4/ 81 9/ 9- 6- X 9- 7/ 6/ 9- = 133\nAnn: X X X 9- 7- 7/ 62 9- X 25 = 151\n\
                     Ann: 7/ 9- X X 9- 9- 9- 9- X XXX = 172\n";

/// Runs `check` on `in`, with a `recap` if that is not empty. Returns the copy too, if one was written.
fn check(input: &str, recap: &str, flags: &[&str]) -> (Run, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in"), input).unwrap();
    std::fs::write(folder.path().join("recap"), recap).unwrap();
    let against: &[&str] = if recap.is_empty() { &[] } else { &["--against", "recap"] };
    let run = run_in(folder.path(), &[&["check", "in", "--corrected", "out"], against, flags].concat(), "");
    (run, std::fs::read_to_string(folder.path().join("out")).ok())
}

#[track_caller]
fn assert_left_alone(input: &str, status: i32) {
    for flags in [&[][..], &["--recompute"]] {
        let (run, copy) = check(input, "", flags);
        assert_eq!((copy.as_deref(), run.status), (Some(input), status), "{flags:?} {run:?}");
    }
}

#[test]
fn a_total_under_several_games_is_their_sum() {
    let cards = format!("Ann: {NINETY}\n{NINETY_RUNNING}\nAnn: {GAME}\n{RUNNING}\n");
    assert_left_alone(&format!("{cards}Total: 257\n"), 0);
    assert_left_alone(&format!("Ann: {NINETY}\nTotal: 90\nAnn: {GAME}\nTotal: 257\n"), 0);
    assert_left_alone(&format!("{cards}Score: 257\n"), 1);
    assert_left_alone(&format!("Ann: {NINETY} = 90\nAnn: {GAME} = 257\n"), 1);
    assert_left_alone(
        &format!("Ann: {NINETY}\n{NINETY_RUNNING}\nAnn: {NINETY}\n99 108 117 126 135 144 153 162 171 180\n"),
        1,
    );
    assert_eq!(check(&format!("{cards}Total: 258\n"), "", &[]).1, Some(format!("{cards}Total: 257\n")));

    let frames = |name: &str| joined((1..=10).map(|frame| format!("{name},{frame},9-,{}\n", 9 * frame)), "");
    assert_left_alone(
        &format!("Name,Frame,Marks,Running total\n{}{}Total,,,180\n", frames("Ann"), frames("Bo")),
        0,
    );
}

#[test]
fn no_sum_is_changed_beside_what_was_not_read() {
    assert_left_alone(
        "Ann: X 7/ 78 X 9- 9- 81 X 72 9- = 150\nAnn: X X X 9- 7- 7/ 62 9- X 25 = 151\nTotal: 311\n",
        1,
    );
    assert_left_alone(
        "Ann: 193 150 128 = 471\nCy got 177, 160 or so\nBen: 223 157 178 = 558\nTotal: 416 307 306 = 1039\n",
        1,
    );
    assert_left_alone(
        "Name,G1,G2,Series\nAnn,150,160,310\nBo,140,150,290\nCy,130,,130\nTotal,290,310,600\n",
        1,
    );
    assert_left_alone("Name,G1,G2,Series\nAnn,150,1x0,310\nBo,140,150,290\nTotal,300,310,600\n", 1);
}

#[test]
fn another_block_is_still_corrected() {
    let sheet = |total| {
        format!(
            "Name,G1,G2,Series\nAnn,150,1x0,310\nBo,140,150,290\nTotal,290,310,600\nCy,150,160,310\nDi,140,150,290\nTotal,290,310,{total}\n"
        )
    };
    assert_eq!(check(&sheet(610), "", &[]).1, Some(sheet(600)));
}

#[test]
fn a_row_has_the_handicap_in_all_its_scores_or_in_none() {
    let recap = |row: &str| format!("Name,Hdcp,G1,G2,G3,Series\nAnn,10,{row}\n");
    let copy = |row: &str| check(CARDS, &recap(row), &[]).1.unwrap();
    assert_eq!(copy("143,151,172,456"), recap("133,151,172,456"));
    assert_eq!(copy("143,161,128,486"), recap("143,161,182,486"));
    assert_eq!(copy("143,161,182,456"), recap("143,161,182,456"));
    assert_eq!(copy("143,151,127,421"), recap("143,151,127,421"));
}

#[test]
fn a_card_is_compared_only_with_its_own_bowler_and_kind() {
    let cases = [
        (format!("Bob (Sr): {GAME} = 167\n"), "Name,G1\nBob (Jr),106\n"),
        (format!("Bob (no-tap): {GAME} = 167\n"), "Name,G1\nBob,106\n"),
        (format!("Ann: {GAME} = 167\n"), "Name,G1\nAnn Lee,106\nAnn Quist,167\n"),
        (format!("2026-03-04\nAnn: {GAME} = 167\n"), "Date,Name,G1\n2026-04-03,Ann,106\n"),
        (format!("Ann: {GAME} = 167\n"), "Name,G1\nAnn,?\nBo,150\nCy,160\n"),
    ];
    for (cards, recap) in cases {
        let (run, copy) = check(&cards, recap, &[]);
        assert_eq!((copy.as_deref(), run.status), (Some(recap), 1), "{run:?}");
        assert!(run.out.contains("0 of 1 card compared") && run.err.contains("[unmatched]"), "{run:?}");
    }
}

#[test]
fn a_first_name_is_compared_and_only_an_alias_makes_that_certain() {
    for (on_card, on_recap) in [("Ann", "Ann Quist"), ("Ann Quist", "Ann")] {
        let cards = format!("{on_card}: {GAME} = 167\n");
        let recap = |score| format!("Name,G1\n{on_recap},{score}\n");
        let (run, _) = check(&cards, &recap(167), &[]);
        assert!(run.status == 0 && run.out.contains("1 of 1 card compared"), "{run:?}");
        let (run, copy) = check(&cards, &recap(176), &[]);
        assert!(run.out.contains("wrong-score"), "{run:?}");
        assert_eq!((copy, run.status), (Some(recap(176)), 1));
        assert_eq!(check(&cards, &recap(176), &["--alias", "Ann=Ann Quist"]).1, Some(recap(167)));
    }
}

#[test]
fn an_input_with_no_game_replaces_no_file() {
    let inputs: [(&[u8], i32); 4] =
        [(b"", 1), (b"see you on Monday\n", 1), (b"\0\x01\x02\0\xff", 2), (b"PK\x03\x04 cut", 2)];
    for (input, status) in inputs {
        for inputs in [&["bad"][..], &["bad", "--against", "good"], &["good", "--against", "bad"]] {
            let folder = tempfile::tempdir().unwrap();
            for (name, content) in [("bad", input), ("good", CARDS.as_bytes()), ("out", b"kept")] {
                std::fs::write(folder.path().join(name), content).unwrap();
            }
            let run =
                run_in(folder.path(), &[&["check", "--corrected", "out", "--force"], inputs].concat(), "");
            assert_eq!(
                (std::fs::read(folder.path().join("out")).unwrap(), run.status),
                (b"kept".into(), status)
            );
        }
    }
}

#[test]
fn pacers_and_extra_games_are_not_in_the_teams_total() {
    let rows = "Name,G1,G2,Series\nAnn,150,160,310\nBo,140,x155,140\nCy,p120,p130,250\nDi,170,X180,350\nEd,110,120,230\n";
    let (run, _) = check(&format!("{rows}Total,570,280,850\n"), "", &[]);
    assert!(run.status == 0 && !run.err.contains("unchecked-sum"), "{run:?}");
    assert_eq!(
        check(&format!("{rows}Total,560,280,850\n"), "", &[]).1,
        Some(format!("{rows}Total,570,280,850\n"))
    );
    // A league that does count them keeps its figures.
    assert_left_alone(&format!("{rows}Total,690,745,1435\n"), 0);
}

/// One bowler's night: a handicap and some games.
type Night = (u16, Vec<Sample>);

const NAMES: [&str; 4] = ["Ann Quist", "Bob (Jr)", "Bob (Sr)", "Zoë"];

fn true_cards(nights: &[Night], style: u8) -> String {
    let mut text = String::new();
    for (name, (handicap, games)) in NAMES.iter().zip(nights) {
        let mut so_far = 0;
        for game in games {
            let (total, running) = (game.total(), joined(game.running(), " "));
            so_far += total;
            text += &format!("{name}: {}", game.notation());
            text += &match style {
                0 => format!(" = {total}\n"),
                1 | 2 => format!("\n{running}\n"),
                3 => format!("\nTotal: {total}\n"),
                4 => format!("\n{running}\nTotal: {so_far}\n"),
                _ => format!(" = {total} + {handicap} = {}\n", total + handicap),
            };
        }
        if style == 2 {
            text += &format!("Total: {so_far}\n");
        }
    }
    text
}

fn true_recap(nights: &[Night], style: u8) -> String {
    let count = nights[0].1.len();
    let mut text = format!("Name,Hdcp,{},Series\n", joined((1..=count).map(|game| format!("G{game}")), ","));
    let mut team = vec![0; count + 1];
    for (name, (handicap, games)) in NAMES.iter().zip(nights) {
        let in_scores = if style == 1 { *handicap } else { 0 };
        let mut row: Vec<u16> = games.iter().map(|game| game.total() + in_scores).collect();
        row.push(row.iter().sum::<u16>() + if style == 2 { handicap * count as u16 } else { 0 });
        team.iter_mut().zip(&row).for_each(|(sum, pins)| *sum += pins);
        text += &format!("{name},{handicap},{}\n", joined(row, ","));
    }
    if style < 3 {
        text += &format!("Total,,{}\n", joined(team, ","));
    }
    text
}

fn copy_of(text: &str, options: Options, hints: Hints) -> String {
    let hints = hints.recaps(true);
    let mut certain = corrections(text.as_bytes(), options, &hints).unwrap();
    certain.retain(Correction::is_sure);
    String::from_utf8(corrected_copy(text.as_bytes(), &hints, &certain).unwrap()).unwrap()
}

fn nights() -> impl Strategy<Value = Vec<Night>> {
    // A low game is as likely as any, since two of them together can pass for one.
    let game = || prop_oneof![finished(true), finished(false).prop_filter("high", |game| game.total() < 150)];
    (1..=3_usize).prop_flat_map(move |games| {
        prop::collection::vec((0..40_u16, prop::collection::vec(game(), games)), 1..=4)
    })
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_corrected_copy_of_a_true_sheet_is_the_same_file(nights in nights(), of_cards in 0..6_u8, of_recap in 0..4_u8) {
        let (cards, recap) = (true_cards(&nights, of_cards), true_recap(&nights, of_recap));
        for recompute in [false, true] {
            let options = Options::new().compare_totals(false).recompute(recompute);
            for text in [&cards, &recap, &format!("{cards}\n{recap}"), &format!("{recap}\n{cards}")] {
                prop_assert_eq!(&copy_of(text, options, Hints::new()), text);
            }
            let read: Vec<_> = Sheet::new(cards.as_bytes(), options).cards().map(Result::unwrap).collect();
            prop_assert_eq!(&copy_of(&recap, options, Hints::new().against(&read)), &recap);
        }
    }
}

#[test]
fn a_card_corrects_only_its_own_teams_score() {
    let hawks = format!("Hawks,Ann,{GAME},167\n");
    let recap = "Team,Name,Score\nOwls,Ann,90\n";
    let (run, copy) = check(&format!("Team,Name,Game,Total\n{hawks}"), recap, &[]);
    assert_eq!((copy.as_deref(), run.status), (Some(recap), 1), "{run:?}");

    let cards = format!("Team,Name,Game,Total\nOwls,Ann,{NINETY},90\n{hawks}");
    let recap = |score| format!("Team,Name,Score\nHawks,Ann,{score}\nOwls,Ann,90\n");
    for (score, status) in [(167, 0), (176, 1)] {
        let (run, copy) = check(&cards, &recap(score), &[]);
        assert_eq!((copy, run.status), (Some(recap(167)), status), "{run:?}");
    }
}

#[test]
fn a_total_with_handicap_may_include_the_games_above() {
    let row = |marks: &str, total: u16| format!("Ann,{},20,{total}\n", marks.replace(' ', ","));
    let sheet =
        |total| format!("Name,1,2,3,4,5,6,7,8,9,10,Hdcp,Total\n{}{}", row(GAME, 187), row(NINETY, total));
    assert_left_alone(&sheet(297), 1);
    assert_left_alone(&(sheet(297) + &row(GAME, 484)), 1);
    let (run, _) = check(&sheet(297), "", &["--format", "json"]);
    assert!(
        run.out.contains("the frames add up to 90 (110 with the handicap), the card says 297"),
        "{run:?}"
    );
    assert_eq!(check(&sheet(111), "", &["--recompute"]).1, Some(sheet(110)));
}

#[test]
fn recompute_is_suggested_only_where_it_changes_something() {
    let recap =
        "Name,Hdcp,G1,G2,G3,Total\nAnn,20,150,160,170,540\nBo,10,140,150,160,480\nCy,30,100,110,120,330\n";
    let (run, _) = check(recap, "", &[]);
    assert!(run.out.contains("Not changed") && !run.out.contains("--recompute"), "{run:?}");
    assert!(check("Ann: 105 160 170 = 480\n", "", &[]).0.out.contains("--recompute"));
}
