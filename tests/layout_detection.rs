//! Layouts that must be detected from their content. No game is lost, invented or misnamed, and every line gets a
//! role.
#![cfg(feature = "sheet")]

#[cfg(feature = "render")]
#[path = "support/properties.rs"]
mod properties;
mod support;

use proptest::prelude::*;
use support::{GAME, Sample, Thrown, digit, finished, joined, seeded};
use tenpin::{Card, Hints, Options, Part, Role, Sheet};

/// Each bowler's name and two games.
type Night = Vec<(&'static str, [Sample; 2])>;

/// A game of open frames, which is all digits and so looks like totals.
fn beginner() -> impl Strategy<Value = Sample> {
    let frame = (1..7_u8, 1..4_u8)
        .prop_map(|pins| [pins.0, pins.1].map(|pins| Thrown { pins, mark: digit(pins) }).to_vec());
    prop::collection::vec(frame, 10).prop_map(|frames| Sample { frames })
}

fn night() -> impl Strategy<Value = Night> {
    let names = vec!["Ada", "Xu", "Ball", "Lane", "Page", "#12 Bo", "Tom F", "李雷", "Jo-Ann", "G. Fox"];
    let game = || prop_oneof![3 => finished(false), 1 => beginner()];
    prop::sample::subsequence(names, 2..5).prop_shuffle().prop_flat_map(move |names| {
        prop::collection::vec([game(), game()], names.len())
            .prop_map(move |games| names.iter().copied().zip(games).collect())
    })
}

fn numbers(form: impl Fn(usize) -> String) -> String {
    joined((1..=10).map(form), ",")
}

/// `header`, then what `rows` makes of each game, with its bowler and its number.
fn by_game(night: &Night, header: &str, rows: impl Fn(&str, usize, &Sample) -> String) -> String {
    let games = night.iter().flat_map(|(name, games)| (1..).zip(games).map(move |game| (*name, game)));
    games.fold(header.to_owned(), |text, (name, (number, game))| text + &rows(name, number, game) + "\n")
}

fn by_frame(night: &Night, header: &str, rows: impl Fn(&str, &[Thrown], u16) -> String) -> String {
    by_game(night, header, |name, number, game| {
        let frames = (1..).zip(&game.frames).zip(game.running());
        joined(
            frames.map(|((frame, balls), total)| rows(&format!("{name},{number},{frame}"), balls, total)),
            "\n",
        )
    })
}

fn down_the_page(night: &Night) -> Vec<String> {
    let pins = |balls: &[Thrown]| {
        joined((0..3).map(|ball| balls.get(ball).map_or(String::new(), |ball| ball.pins.to_string())), ",")
    };
    let a_ball_a_row = |place: &str, balls: &[Thrown], _| {
        joined((1..).zip(balls).map(|(number, ball)| format!("{place},{number},{}", ball.pins)), "\n")
    };
    let bowlers_across = |game: usize| {
        let row =
            |frame: usize| joined(night.iter().map(|(_, games)| games[game].items()[frame].clone()), ",");
        let names = joined(night.iter().map(|(name, _)| name), ",");
        format!(
            "Frame,{names}\n{}\n",
            joined((0..10).map(|frame| format!("{},{}", frame + 1, row(frame))), "\n")
        )
    };
    vec![
        by_frame(night, "Name,Game,Frame,Ball 1,Ball 2,Ball 3,Score\n", |place, balls, total| {
            format!("{place},{},{total}", pins(balls))
        }),
        by_frame(night, "Jugador,Partida,Cuadro,Tiro 1,Tiro 2,Tiro 3\n", |place, balls, _| {
            format!("{place},{}", pins(balls))
        }),
        by_frame(night, "Bowler,Game,Frame,Result\n", |place, balls, _| {
            format!("{place},{}", joined(balls.iter().map(|ball| &ball.mark), ""))
        }),
        by_frame(night, "Bowler,Game,Frame,First,Second,Third\n", |place, balls, _| {
            format!("{place},{}", pins(balls))
        }),
        by_frame(night, "Player,Game,Frame,Roll,Score\n", a_ball_a_row),
        bowlers_across(0) + "\n" + &bowlers_across(1),
    ]
}

fn across_the_page(night: &Night) -> Vec<String> {
    let (frames, cells) = (numbers(|frame| frame.to_string()), |game: &Sample| game.items().join(","));
    let by_bowler = |header: String, row: &dyn Fn(&str, &[Sample; 2]) -> String| {
        header + "\n" + &joined(night.iter().map(|(name, games)| row(name, games)), "\n")
    };
    vec![
        by_game(night, &format!("Name,{frames},Total\n"), |name, number, game| {
            format!("{},{},{}", if number == 1 { name } else { "" }, cells(game), game.total())
        }),
        by_game(
            night,
            &format!("Nr,Spieler,{},Ergebnis\n", numbers(|frame| format!("Feld {frame}"))),
            |name, number, game| format!("{number},{name},{},{}", cells(game), game.total()),
        ),
        by_game(night, &format!("Name,{frames}\n"), |name, _, game| {
            format!("{name},{}", joined(game.items().iter().map(|item| format!("=\"{item}\"")), ","))
        }),
        by_bowler(format!("Name,{frames},Total,Name,{frames},Total"), &|name, games| {
            joined(games.iter().map(|game| format!("{name},{},{}", cells(game), game.total())), ",")
        }),
        by_bowler("Name,Game 1,Score 1,Game 2,Score 2,Series".into(), &|name, games| {
            let cells = joined(games.iter().map(|game| format!("{},{}", game.notation(), game.total())), ",");
            format!("{name},{cells},{}", games[0].total() + games[1].total())
        }),
    ]
}

fn texts(night: &Night) -> Vec<String> {
    let json = night.iter().flat_map(|(name, games)| {
        games.iter().map(move |game| serde_json::json!({"name": name, "rolls": game.rolls()}))
    });
    vec![
        by_game(night, "Tuesday doubles, week 3\n\n", |name, _, game| format!("{name}: {}", game.notation())),
        by_game(night, "", |name, _, game| {
            format!("{name}\n{}\n{}\n", game.notation(), joined(game.running(), " "))
        }),
        by_game(night, "", |name, number, game| {
            format!(
                "{}Game {number}: {}",
                if number == 1 { format!("{name}\n") } else { String::new() },
                game.notation()
            )
        }),
        by_game(night, "", |name, _, game| {
            format!("Name: {name}\nGame: {}\nScore: {}\n", game.notation(), game.total())
        }),
        by_game(night, "", |name, _, game| {
            format!(
                "## {name}\n\n|{}|\n{}|\n|{}|\n",
                joined(1..=10, "|"),
                "|---".repeat(10),
                game.items().join("|")
            )
        }),
        joined(json.clone(), "\n"),
        serde_json::to_string_pretty(&json.collect::<Vec<_>>()).unwrap(),
    ]
}

#[derive(Debug, Default)]
struct Read {
    cards: Vec<Card>,
    notes: Vec<&'static str>,
    roles: Vec<(u64, Role)>,
}

fn read_with(input: impl AsRef<[u8]>, hints: Hints) -> Read {
    let (sheet, mut read) =
        (Sheet::with_hints(input.as_ref(), Options::new(), hints.accounts(true)), Read::default());
    for part in sheet {
        match part {
            Ok(Part::Card(card)) => read.cards.push(*card),
            Ok(Part::Account(account)) => read.roles.push((account.line(), account.role())),
            Ok(Part::Note(note)) | Err(note) => read.notes.push(note.code()),
            Ok(other) => panic!("{other:?}"),
        }
    }
    read
}

/// Each card as `name=notation` or `name=code`, and then the codes of the notes.
fn outline_with(input: impl AsRef<[u8]>, hints: Hints) -> Vec<String> {
    let read = read_with(input, hints);
    let cards = read.cards.iter().map(|card| {
        let game = card.game().map_or_else(|error| error.code().to_owned(), ToString::to_string);
        let warnings = joined(card.warnings().iter().map(|warning| format!(" {}", warning.code())), "");
        format!("{}={game}{warnings}", card.name().unwrap_or_default())
    });
    cards.chain(read.notes.iter().map(ToString::to_string)).collect()
}

fn outline(input: impl AsRef<[u8]>) -> Vec<String> {
    outline_with(input, Hints::new())
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_game_reaches_its_bowler_and_every_line_has_a_role(night in night()) {
        let tables = down_the_page(&night).into_iter().chain(across_the_page(&night));
        let separated = tables.flat_map(|text| [text.replace(',', ";"), text.replace(',', "\t"), text]);
        let games = night.iter().flat_map(|(name, games)| games.iter().map(move |game| format!("{name}={}", game.notation())));
        let mut wanted: Vec<String> = games.collect();
        wanted.sort();
        for text in separated.chain(texts(&night)) {
            let mut found = outline(&text);
            found.sort();
            prop_assert_eq!(&found, &wanted, "{}", text);
            let filled = (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty()).map(|(number, _)| number);
            prop_assert!(read_with(&text, Hints::new()).roles.iter().map(|role| role.0).eq(filled), "{}", text);
        }
    }
}

#[cfg(feature = "render")]
proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_game_added_anywhere_is_scored_or_reported(
        night in night(),
        planted in finished(false),
        places in prop::collection::vec(any::<usize>(), 6),
    ) {
        let recaps = ["Name,Avg,G1,G2,Series,Notes\nAnn,150,160,170,330,late\nTotal,,160,170,330,\n", "Week 3\nAnn: 160 170 = 330 new ball\n"];
        let chat = format!("[19:02] Ann: {GAME} not bad\n[19:03] Bo: well bowled\n");
        let tables = down_the_page(&night).into_iter().chain(across_the_page(&night));
        for text in tables.chain(texts(&night)).chain(recaps.map(String::from)).chain([chat]) {
            places.iter().for_each(|&place| properties::planted(&text, &planted.game(), place));
        }
    }
}

/// [`GAME`] a row a frame, without the frames in `left_out`.
fn frame_rows(start: impl Fn(usize) -> String, left_out: &[usize]) -> String {
    let rows = (1..).zip(GAME.split(' ')).filter(|(frame, _)| !left_out.contains(frame));
    rows.fold(String::new(), |text, (frame, marks)| format!("{text}{},{frame},{marks}\n", start(frame)))
}

#[test]
fn a_missing_frame_or_an_abandoned_game_shifts_no_other() {
    let games = [(1, &[4][..]), (2, &[4, 5, 6, 7, 8, 9, 10]), (3, &[])];
    let rows = games.map(|(game, left_out)| frame_rows(|_| format!("Ann,{game}"), left_out)).concat();
    assert_eq!(
        outline(format!("Name,Game,Frame,Marks\n{rows}")),
        ["Ann=missing-frame", "Ann=X 7/ 9-", &format!("Ann={GAME}")]
    );
}

#[test]
fn a_baker_game_is_the_teams() {
    let rows = frame_rows(|frame| format!("Owls,{}", ["Ann", "Bo", "Cy", "Di", "Ed"][(frame - 1) % 5]), &[]);
    assert_eq!(outline(format!("Team,Bowler,Frame,Marks\n{rows}")), [format!("Owls={GAME}")]);
}

#[test]
fn a_mistyped_name_or_game_number_does_not_split_a_game() {
    let rows = frame_rows(|frame| if frame == 4 { "Anne,1" } else { "Ann,１" }.to_owned(), &[]);
    assert_eq!(outline(format!("Name,Game,Frame,Marks\n{rows}")), [format!("={GAME} mixed-names")]);
}

#[test]
fn a_possible_new_name_stops_the_old_one_with_a_warning() {
    assert_eq!(outline("Ann\nX 7/\n\nbo\n\nX 9-\n"), ["Ann=X 7/", "bo=X 9-"]);
    for words in ["van dijk", "nice one"] {
        assert_eq!(outline(format!("Ann\nX 7/\n{words}\nX 9-\n")), ["Ann=X 7/", "=X 9- mixed-names"]);
    }
    assert_eq!(outline("Ann\nX 7/\nX 8/\nnice one!\nX 9-\n"), ["Ann=X 7/", "Ann=X 8/", "Ann=X 9-"]);
}

#[test]
fn a_bad_turn_is_always_reported() {
    let rest = "Bo\t7\nBo\t3\nAnn\t9\nAnn\t0\n";
    assert_eq!(outline(format!("Ann\tn/a\n{rest}")), ["Ann=unknown-mark", "Bo=7/"]);
    assert_eq!(outline(format!("{rest}Bo\t\nAnn\t10\n")), ["=skipped", "Bo=7/", "Ann=9- X"]);
}

#[test]
fn other_columns_may_stand_before_frames_that_run_down() {
    assert_eq!(outline("Game,Frame,Ann,Bo\n1,1,X,9-\n1,2,7/,X\n1,3,9-,81\n"), ["Ann=X 7/ 9-", "Bo=9- X 81"]);
}

#[test]
fn frames_may_be_counted_from_zero_or_not_at_all() {
    let rows = |row: &dyn Fn(usize, &str) -> String| {
        joined(GAME.split(' ').enumerate().map(|(frame, marks)| row(frame, marks)), "\n")
    };
    let [ann, bo] = ["Ann", "Bo"].map(|name| format!("{name}={GAME}"));
    assert_eq!(
        outline(format!("name,frame,marks\n{}", rows(&|frame, marks| format!("Ann,{frame},{marks}")))),
        [ann.as_str()]
    );
    assert_eq!(
        outline(format!("Ann,Bo\n{}", rows(&|_, marks| format!("{marks},{marks}")))),
        [ann.as_str(), &bo]
    );
    assert_eq!(outline(rows(&|_, marks| format!("Ann: {marks}\nBo: {marks}"))), [ann, bo]);
}

#[test]
fn each_key_of_a_json_map_keeps_its_game() {
    let rolls = [1; 20];
    for names in [["Lane", "Page"], ["ann", "bo"]] {
        let text = serde_json::json!({names[0]: rolls, names[1]: rolls}).to_string();
        assert_eq!(outline(text), names.map(|name| format!("{name}={}", ["11"; 10].join(" "))));
    }
}

#[test]
fn a_name_made_of_mark_letters_may_end_a_row() {
    let text = format!("{},Total,Name\n{},167,Fox\n", joined(1..=10, ","), GAME.replace(' ', ","));
    assert_eq!(outline(text), [format!("Fox={GAME}")]);
}

#[test]
fn the_largest_row_number_does_not_overflow() {
    assert_eq!(outline(format!("4294967295. Ann: {GAME}\n1. Bo: {GAME}\n")).len(), 2);
    assert_eq!(outline("Name,Ball,Pins\nAnn,Ball 4294967295,7\nAnn,1,2\n"), ["Ann=72"]);
}

#[test]
fn names_match_despite_case_width_or_a_full_stop() {
    assert_eq!(outline("Zoë\t10\nZoe\u{308}\t10\nZoë\t7\n"), ["Zoë=X X 7"]);
    assert_eq!(outline("Ann\t10\nBo\t10\nＡＮＮ\t10\nBo.\t10\nAnn\t7\n"), ["Ann=X X 7", "Bo=X X"]);
}

#[test]
fn a_bowlers_totals_may_stand_before_the_marks() {
    assert_eq!(outline("Total,Ann,Frame\n20,X,1\n39,7/,2\n48,9-,3\n"), ["Ann=X 7/ 9-"]);
}

#[test]
fn two_columns_of_names_keep_people_apart() {
    assert_eq!(outline("Name,Surname,Game\nAnn,Lee,X 7/\nAnn,Day,X 9-\n"), ["Ann Lee=X 7/", "Ann Day=X 9-"]);
}

#[test]
fn a_line_break_in_a_header_invents_no_game() {
    let header = numbers(|frame| format!("\"Frame\n{frame}\""));
    assert_eq!(outline(format!("Name,{header}\nAnn,{}\n", GAME.replace(' ', ","))), [format!("Ann={GAME}")]);
}

#[test]
fn a_commented_game_stays_out_and_bare_frames_stay_apart() {
    assert_eq!(outline(format!("# {GAME}\n9-\n7/\n")), ["=9-", "=7/"]);
}

#[test]
fn a_member_number_will_do_for_a_name() {
    assert_eq!(outline("Ann10000\t10\nBo\t7\nBo\t3\nAnn10000\t9\n"), ["Ann10000=X 9", "Bo=7/"]);
}

#[test]
fn a_number_sign_is_part_of_a_name_unless_it_counts_the_rows() {
    assert_eq!(outline("#12 Bo: X 7/\n#7 Bo: X 9-\n"), ["#12 Bo=X 7/", "#7 Bo=X 9-"]);
    assert_eq!(outline("#1 Bo: X 7/\n#2 Bo: X 9-\n"), ["Bo=X 7/", "Bo=X 9-"]);
}

#[test]
fn hints_overrule_the_guess() {
    let text = "Name,Driver,Game\nOwls,Ben,X 7/ 9-\n";
    assert_eq!(outline(text), ["Owls=X 7/ 9-"]);
    assert_eq!(outline_with(text, Hints::new().column("name", "driver").unwrap()), ["Ben=X 7/ 9-"]);
    assert_eq!(
        outline_with(text, Hints::new().column("name", "Pilot").unwrap()),
        ["Owls=X 7/ 9-", "bad-hint"]
    );
    assert_eq!(
        outline_with(b"\xa3ucja: X 7/", Hints::new().encoding("windows-1250").unwrap()),
        ["Łucja=X 7/"]
    );
    let turns = "Ann\t10\nAnn\t7\nAnn\t3\n";
    assert_eq!(outline_with(turns, Hints::new().layout("turns").unwrap()), ["Ann=X 7/"]);
    assert_eq!(Hints::new().layout("sideways").unwrap_err().code(), "bad-hint");
}

#[cfg(feature = "xlsx")]
#[test]
fn hidden_worksheets_and_bad_cells_are_reported() {
    let table = "Name,F1,F2,F3\nAnn,8/,-9,X\nBo,8/,#REF!,X\nCy,8/,81,X";
    assert_eq!(
        outline(support::workbook(&[(table, false)])),
        ["Ann=8/ -9 X negative-cell", "Bo=bad-cell", "Cy=8/ 81 X"]
    );
    let book = support::workbook(&[("Ann: X 7/", false), ("Bo: X 9-", true)]);
    assert_eq!(outline(&book), ["Ann=X 7/", "hidden-sheet"]);
    assert_eq!(outline_with(&book, Hints::new().hidden(true)), ["Ann=X 7/", "Bo=X 9-"]);
}
