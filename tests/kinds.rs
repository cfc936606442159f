//! Pin leaves, no-tap and Baker games.

mod support;

use proptest::prelude::*;
use support::{Sample, begun, joined, seeded};
use tenpin::{Board, Card, Game, Leave, NoTap, Options, Scoring};

/// The game with a leave after each count at a full rack, drawn from `order`, and those leaves.
fn with_leaves(sample: &Sample, order: &[u8]) -> (String, Vec<(u8, u8, Vec<u8>)>) {
    let (mut items, mut leaves) = (Vec::new(), Vec::new());
    for (frame, balls) in (1..).zip(&sample.frames) {
        let (mut item, mut is_full) = (String::new(), true);
        for (ball, thrown) in (1..).zip(balls) {
            item += &thrown.mark;
            if is_full && (1..10).contains(&thrown.pins) {
                let standing = order.iter().cycle().skip(frame.into()).take((10 - thrown.pins).into());
                let mut pins: Vec<u8> = standing.copied().collect();
                item += &format!("[{}]", joined(&pins, "-"));
                pins.sort_unstable();
                leaves.push((frame, ball, pins));
            }
            is_full = !is_full || thrown.pins == 10;
        }
        items.push(item);
    }
    (items.join(" "), leaves)
}

fn leaves_of(card: &Card) -> Vec<(u8, u8, Vec<u8>)> {
    card.leaves().map(|left| (left.frame, left.ball, left.leave.pins().collect())).collect()
}

/// A whole no-tap game from a supply of racks: its balls as they fell, frame by frame, and its score.
fn no_tap_game(racks: &[(u8, u8)], least: u8) -> (Vec<Vec<u8>>, u16) {
    let fell = |&(first, second): &(u8, u8)| match first >= least {
        true => vec![first],
        false => vec![first, second % (11 - first)],
    };
    let worth = |rack: &Vec<u8>| if rack.len() == 1 { vec![10] } else { rack.clone() };
    let mut frames: Vec<Vec<u8>> = racks.iter().map(fell).collect();
    let score = |frame: usize| {
        let from_here: Vec<u16> = frames[frame..].iter().flat_map(worth).map(u16::from).collect();
        let is_cleared = from_here[0] == 10 || from_here[0] + from_here[1] == 10;
        from_here[..if is_cleared { 3 } else { 2 }].iter().sum::<u16>()
    };
    let (total, is_cleared) = ((0..10).map(score).sum(), worth(&frames[9]).iter().sum::<u8>() == 10);
    let tenth = frames.split_off(9).concat();
    frames.push(tenth[..if is_cleared { 3 } else { 2 }].to_vec());
    (frames, total)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn leaves_are_read_and_print_back(sample in begun(false), order in Just((1..=10).collect::<Vec<u8>>()).prop_shuffle()) {
        let (line, leaves) = with_leaves(&sample, &order);
        let card = Card::parse(&format!("Ann: {line}"), Options::new().strict(true));
        prop_assert_eq!(card.game().map(|game| game.rolls().collect()), Ok(sample.rolls()), "{}", line);
        prop_assert_eq!(leaves_of(&card), leaves.clone(), "{}", line);
        let again = Card::parse(&card.notation_with_leaves().unwrap(), Options::new().strict(true));
        prop_assert_eq!((again.game(), leaves_of(&again)), (card.game(), leaves));
    }

    #[test]
    fn no_tap_agrees_with_an_independent_scorer(racks in prop::collection::vec((prop_oneof![0..=10_u8, 6..=10_u8], 0..=10_u8), 12), least in 7..=9_u8) {
        let ((frames, total), rule) = (no_tap_game(&racks, least), NoTap::new(least));
        let mut game = Game::with_rules(Scoring::Traditional, rule);
        frames.concat().into_iter().try_for_each(|pins| game.roll(pins.into()))?;
        prop_assert_eq!(game.score(), Ok(total));
        let options = Options::new().no_tap(rule);
        for line in [game.to_string(), format!("{:?}", frames.concat())] {
            prop_assert_eq!(Card::parse(&line, options).game().copied().map_err(|error| error.code()), Ok(game), "{}", line);
        }
    }
}

#[test]
fn a_split_has_a_gap_or_lacks_the_pin_ahead() {
    let is_split = |pins: &[u8]| Leave::new(pins.iter().copied()).unwrap().is_split();
    assert!([&[7, 10][..], &[3, 10], &[5, 6], &[4, 6, 7, 10], &[2, 4, 10]].into_iter().all(is_split));
    assert!(![&[10][..], &[1, 2, 10], &[2, 8], &[3, 6, 10], &[2, 4, 5, 8]].into_iter().any(is_split));
}

#[test]
fn a_ball_at_what_a_no_tap_strike_left_is_refused_with_its_place_and_fix() {
    for line in ["X 9/ 72", "X 9- 72"] {
        let card = Card::parse(line, Options::new().no_tap(Some(NoTap::Nine)));
        let error = card.game().unwrap_err();
        assert_eq!((error.frame(), error.help()), (Some(2), Some("write `9` alone, or `X`")));
    }
}

#[test]
fn a_dash_after_a_no_tap_strike_in_the_tenth_is_a_miss() {
    let card = Card::parse("X X X X X X X X X 9-5", Options::new().no_tap(Some(NoTap::Nine)));
    assert_eq!(card.score(), Ok(275));
}

#[test]
fn a_team_s_order_is_a_note_after_any_marks() {
    for marks in ["7 __", "-", "F", "(7) __", "X 7"] {
        let card = Card::parse(&format!("Owls: {marks} # baker: Ann, Bo"), Options::new());
        assert_eq!(
            (card.name(), card.game().is_ok(), card.bowlers()[0]),
            (Some("Owls"), true, "Ann"),
            "{marks}"
        );
    }
    assert_eq!(Card::parse("TEAM # 3: X 7/", Options::new()).name(), Some("TEAM # 3"));
}

#[test]
fn a_board_that_would_not_read_back_is_refused() {
    assert!(Board::new(["Ann # baker"], Scoring::Traditional).is_err());
    assert!(Board::baker("Owls", &["Mary Jo Lee"], Scoring::Traditional).is_err());
}

#[test]
fn a_saved_game_keeps_its_rule_and_its_order() {
    let mut board =
        Board::baker("Owls", &["Ann", "Bo"], Scoring::Traditional).unwrap().with_no_tap(Some(NoTap::Eight));
    ["8", "7", "3", "0"].iter().for_each(|entry| drop(board.enter(entry).unwrap()));
    assert_eq!(board.to_string(), "# no-tap: 8\nOwls: X 7/ - # baker: Ann, Bo\n");
    assert_eq!((board.thrower(), board.to_string().parse()), (Some("Ann"), Ok(board.clone())));
}

#[cfg(feature = "cli")]
mod sheets {
    use pretty_assertions::assert_eq;
    use serde_json::{Value, json};

    use super::leaves_of;
    use super::support::program::run;
    use super::support::{GAME, RUNNING, cards, joined};

    const ORDER: [&str; 10] = ["Ann", "Ben", "Cy", "Di", "Ed", "Ann", "Ben", "Cy", "Di", "Ed"];

    fn stats(flags: &[&str], sheet: &str, keys: &[&str]) -> Value {
        let records = run(&[&["stats", "--format", "json"], flags].concat(), sheet).records();
        records.iter().map(|record| keys.iter().map(|key| record[key].clone()).collect::<Value>()).collect()
    }

    #[test]
    fn leaves_are_read_from_a_column_a_row_and_json() {
        let sheets = [
            "Frame,Ball 1,Ball 2,Leave\n1,X,,\n2,8,1,10-Jul\n3,7,/,2/4/2007\n",
            "Frame,Ann,Leave\n1,X,\n2,81,46213\n3,7/,2-4-7\n",
            r#"{"notation": "X 81 7/", "leaves": ["7-10", "2-4-7"]}"#,
            "Name,F1,Leave 1,F2,Leave 2,F3,Leave 3\nAnn,X,,81,7-10,7/,\"2,4,7\"\n",
            "Name,1,2,3,4,5,6,7,8,9,10\nAnn,X,81,7/\nLeave,,7-10,2-4-7\n",
            r#"{"frames": [{"rolls": [10]}, {"rolls": [8, 1], "leave": [7, 10]}, {"rolls": [7, 3], "leave": [2, 4, 7]}]}"#,
        ];
        for sheet in sheets {
            let [card] = cards(sheet).try_into().unwrap();
            assert_eq!(card.game().unwrap().to_string(), "X (8)1 7/", "{sheet}");
            assert_eq!(leaves_of(&card), [(2, 1, vec![7, 10]), (3, 1, vec![2, 4, 7])], "{sheet}");
        }
    }

    #[test]
    fn a_leave_that_does_not_fit_is_a_finding_and_is_not_counted() {
        let sheet = format!("Ann: {}", GAME.replace("7/", "7[3-6]/").replace("9-", "9[10]-"));
        assert_eq!(
            run(&["check", "--format", "json"], &sheet).records()[0]["findings"][0]["code"],
            "wrong-leave"
        );
        assert_eq!(stats(&["--leaves"], &sheet, &["pins", "made", "chances"]), json!([[[10], 0, 1]]));
    }

    #[test]
    fn no_tap_never_mixes_into_a_standard_average() {
        let sheets = [
            format!("Ann: {GAME}\n# no-tap: 9\nAnn: 9 9 9 9 9 9 9 9 9 9 9 9\n"),
            "Name,Score,Type\nAnn,167,league\nAnn,300,9-pin no-tap\n".to_owned(),
            "Name,Score,No-tap?\nAnn,167,no\nAnn,300,yes\n".to_owned(),
            "Name,Game 1,No-tap\nAnn,167,300\n".to_owned(),
            "Ann: 167\nAnn (no-tap): 300\n".to_owned(),
            "Ann\nNo-tap game: 300\nGame 2: 167\n".to_owned(),
            "Name,Format,Score\nAnn,not no-tap,167\nAnn,NT,300\n".to_owned(),
            "Name,G1,G2\nNo-tap,,\nAnn,300,300\nRegular,,\nAnn,167,167\n".to_owned(),
            format!("# no-tap 9\nAnn: 9 9 9 9 9 9 9 9 9 999\n# no tap off\nAnn: {GAME}\n"),
            r#"[{"name": "Ann", "score": 167}, {"name": "Ann", "score": 300, "no_tap": true}]"#.to_owned(),
        ];
        for sheet in sheets {
            let wanted = json!([["Ann", null, 167], ["Ann", "no-tap", 300]]);
            assert_eq!(stats(&[], &sheet, &["name", "kind", "average"]), wanted, "{sheet}");
            let listed = run(&["games", "--format", "csv"], &sheet).out;
            assert_eq!(stats(&[], &listed, &["name", "kind", "average"]), wanted, "{listed}");
        }
    }

    #[test]
    fn what_a_sheet_calls_baker_is_in_no_standard_average() {
        let sheets = [
            "Name,Game,Score\nOwls,1,150\nOwls,Baker 1,200\n",
            "Name,Game 1,Baker 1\nOwls,150,200\n",
            "Baker games\nOwls: 200\nIndividual games\nOwls: 150\n",
            "Owls: 150\nOwls (baker): 200\n",
        ];
        for sheet in sheets {
            assert_eq!(
                stats(&[], sheet, &["kind", "average"]),
                json!([[null, 150], ["baker", 200]]),
                "{sheet}"
            );
        }
    }

    #[test]
    fn words_under_the_frames_are_not_always_bowlers() {
        let game = format!("Name,1,2,3,4,5,6,7,8,9,10\nAnn,{}\n", GAME.replace(' ', ","));
        let rows = [
            format!("Ball{}", ",Phaze,Zen".repeat(5)),
            ",Left,Right".repeat(5),
            "Hit,Pocket,Light,Pocket,Brooklyn,Gutter,High,Gutter,Pocket,Pocket,Flush".to_owned(),
        ];
        for row in rows {
            assert_eq!(
                stats(&[], &(game.clone() + &row), &["name", "kind"]),
                json!([["Ann", null]]),
                "{row}"
            );
        }
    }

    #[test]
    fn the_table_of_scores_keeps_each_kind() {
        let sheet =
            format!("Ann: {GAME}\nOwls: {GAME} # baker: Ann, Bo\n# no-tap: 9\nAnn: 9 9 9 9 9 9 9 9 9 999\n");
        let [original, again] = [&sheet, &run(&["score", "--format", "csv"], &sheet).out]
            .map(|sheet| stats(&[], sheet, &["name", "kind", "average"]));
        assert_eq!((original.as_array().unwrap().len(), &again), (3, &original));
    }

    #[test]
    fn a_series_may_include_a_no_tap_game() {
        assert_eq!(run(&["check"], "Name,Game 1,Game 2,No Tap,Series\nAnn,150,160,270,580\n").status, 0);
    }

    #[test]
    fn a_row_with_a_name_in_each_frame_is_no_part_of_the_header() {
        let cells = ORDER.iter().zip(GAME.split(' ')).map(|(name, marks)| format!("{name} {marks}"));
        let sheet = format!(
            "Team,1,2,3,4,5,6,7,8,9,10\nOwls,{}\nBo,{}\n",
            joined(cells, ","),
            GAME.replace(' ', ",")
        );
        assert_eq!(cards(sheet).iter().map(|card| card.game().is_ok()).collect::<Vec<_>>(), [false, true]);
    }

    #[test]
    fn a_column_of_kinds_names_no_bowler() {
        let found = stats(&[], "Type,Score\nLeague,150\nNo-tap,250\n", &["name", "kind"]);
        assert_eq!(found, json!([[null, null], [null, "no-tap"]]));
    }

    #[test]
    fn a_second_column_of_frames_is_reported() {
        let sheet = "Frame,Result,Frame,Result\n1,X,6,8/\n2,7/,7,-6\n3,9-,8,X\n4,X,9,X\n5,-8,10,X81\n";
        assert!(run(&["score"], sheet).err.contains("unread-column"));
    }

    #[test]
    fn a_baker_game_keeps_its_bowlers_in_every_layout() {
        let each = |row: fn(usize, &str, &str) -> String, between| {
            joined(GAME.split(' ').enumerate().map(|(at, marks)| row(at + 1, ORDER[at], marks)), between)
        };
        let staggered = (0..5).map(|bowler| {
            let cells =
                GAME.split(' ').enumerate().map(|(at, marks)| if at % 5 == bowler { marks } else { "" });
            format!("{},{}", ORDER[bowler], joined(cells, ","))
        });
        let sheets = [
            format!("Owls: {GAME} # baker: Ann, Ben, Cy, Di, Ed"),
            format!("Baker\n{}", each(|_, name, marks| format!("{name} {marks}"), "\n")),
            format!("# baker: Ann Ben Cy Di Ed\nOwls: {GAME}"),
            each(|frame, name, marks| format!("{frame}. {name} {marks}"), "\n"),
            each(
                |frame, name, marks| format!("{name} {marks} {}", RUNNING.split(' ').nth(frame - 1).unwrap()),
                "\n",
            ),
            format!(
                "Frame,Bowler,Marks\n{}",
                each(|frame, name, marks| format!("{frame},{name},{marks}"), "\n")
            ),
            format!(
                "Frame,1,2,3,4,5,6,7,8,9,10\nBowler,{}\nOwls,{}",
                ORDER.join(","),
                GAME.replace(' ', ",")
            ),
            format!("Name,1,2,3,4,5,6,7,8,9,10\n{}", joined(staggered, "\n")),
            format!(
                r#"{{"frames": [{}]}}"#,
                each(|_, name, marks| format!(r#"{{"bowler": "{name}", "marks": "{marks}"}}"#), ",")
            ),
        ];
        for sheet in sheets {
            let [card] = cards(&sheet).try_into().unwrap_or_else(|_| panic!("{sheet}"));
            assert_eq!((card.score(), card.bowlers()), (Ok(167), ORDER.to_vec()), "{sheet}");
            assert_eq!(stats(&[], &sheet, &["kind", "games"]), json!([["baker", 1]]), "{sheet}");
            let frames = stats(&["--frames"], &sheet, &["name", "frames", "strikes", "spares"]);
            assert_eq!(frames[4], json!(["Ed", 2, [1, 3], [0, 2]]), "{sheet}");
        }
    }

    #[test]
    fn a_record_reads_back_with_its_kind_its_leaves_and_its_bowlers() {
        let sheet = "# no-tap: 9\nAnn: 9 8[7-10]1\n# no-tap: off\nOwls: 9[10]/ X # baker: Ann, Bo\n";
        let first = run(&["score", "--format", "json"], sheet);
        let again = run(&["score", "--format", "json"], &first.out).records();
        for key in ["notation", "kind", "no_tap", "leaves", "bowlers"] {
            let values =
                |records: &[Value]| records.iter().map(|record| record[key].clone()).collect::<Vec<_>>();
            assert!(values(&again).iter().any(|value| !value.is_null()));
            assert_eq!(values(&again), values(&first.records()));
        }
    }

    #[test]
    fn a_card_draws_a_triangle_for_each_leave() {
        for format in ["svg", "html"] {
            let drawn = run(&["score", "--format", format], "8[7-10]1 X 9/[10]").out;
            assert_eq!(drawn.matches("<title>Left ").count(), 2);
            assert!(drawn.contains("<title>Left 7-10</title>"));
        }
    }
}
