//! Feats, statistics, the live board and drawn cards.

mod support;

use pretty_assertions::assert_eq;
use proptest::prelude::*;
use support::{GAME, finished, joined, seeded};
use tenpin::{Board, Feat, Game, Rate, Scoring, Stats, StreakNames};

fn game(notation: &str) -> Game {
    notation.parse().unwrap()
}

#[test]
fn each_feat_has_its_code() {
    let cases = [
        ("9- X 9- X 9- X 9- X 9- 9-", ""),
        ("X X X 72 (8)/ F9 X 7/ 9- XX8", "turkey double"),
        ("9- X X X X 9- X X 9- -/X", "hambone double"),
        ("9- X X X X X 9- 9- 9- 9-", "5-bagger"),
        ("X X X X X X X X X 9-", "golden-turkey front-9"),
        ("9- 9- 9- 9- 9- 9- X X X XXX", "six-pack back-6 striking-out"),
        ("9- 9- 9- 9- 9- 9- 9- 9- 9/ XXX", "turkey striking-out"),
        ("X X X X X X X X X XX9", "11-bagger front-11 clean"),
        ("X X X X X X X X X XXX", "12-bagger striking-out clean perfect"),
        ("X 5/ X 5/ X 5/ X 5/ X 5/X", "clean dutch-200"),
        ("-/ X 5/ X 5/ X 5/ X 5/ X5/", "clean dutch-200"),
        ("X 5/ X 5/ X 5/ X 5/ X 5/9", "clean"),
        ("5/ 5/ 5/ 5/ 5/ 5/ 5/ 5/ 54 X5/", ""),
        ("X X X X", "hambone front-4"),
    ];
    for (notation, codes) in cases {
        assert_eq!(joined(game(notation).feats().map(Feat::code), " "), codes, "{notation}");
    }
}

#[test]
fn the_birds_name_every_streak() {
    let names = joined((1..=12).map(|strikes| Feat::Streak(strikes).name(StreakNames::Birds)), ", ");
    assert_eq!(
        names,
        "Duck, Duck, Turkey, Goose, Chicken, Turducken, Penguin, Flamingo, Turkey Vulture, Woodpecker, Eagle, Turkey Hawk"
    );
}

#[test]
fn statistics_follow_their_definitions() {
    let mut stats = Stats::new();
    assert_eq!((stats.average(), stats.handicap(220, 90), stats.first_ball_average()), (None, None, None));
    assert!(stats.add(&game("X 5/")).is_err());
    stats.add(&game("X (7)2 9/ 9- (8)/ -- F/ X X X9/")).unwrap();
    stats.add(&game("X X X X X X X X X XX(8)")).unwrap();
    let rate = |made, chances| Rate { made, chances };
    assert_eq!(
        (stats.games(), stats.pinfall(), stats.average(), stats.high()),
        (2, 463, Some(231), Some(298))
    );
    assert_eq!(
        [stats.strikes(), stats.spares(), stats.single_pin_spares(), stats.splits()],
        [rate(15, 23), rate(4, 7), rate(2, 3), rate(1, 2)]
    );
    assert_eq!((stats.clean_games(), stats.first_ball_average()), (1, Some(200.0 / 23.0)));
    assert_eq!(
        [stats.handicap(220, 90), stats.handicap(250, 90), stats.handicap(241, 70)],
        [Some(0), Some(17), Some(7)]
    );
}

#[test]
fn a_bad_entry_changes_nothing() {
    let mut board = Board::new(["Ann"], Scoring::Traditional).unwrap();
    board.enter("7").unwrap();
    let before = board.clone();
    let refusals = [
        ("4", "too-many-pins"),
        ("X", "misplaced-strike"),
        ("-1", "negative-roll"),
        ("(2)", "impossible-split"),
        ("2 2", "unknown-mark"),
        ("?", "unreadable"),
    ];
    for (entry, code) in refusals {
        assert_eq!((board.enter(entry).unwrap_err().code(), &board), (code, &before));
    }
}

#[test]
fn the_board_announces_each_feat_as_it_is_made() {
    let mut board = Board::new(["Ann"], Scoring::CurrentFrame).unwrap();
    let announced: Vec<String> =
        (0..10).map(|_| joined(board.enter("x").unwrap().into_iter().map(Feat::code), " ")).collect();
    assert_eq!(announced[..4], ["strike", "double", "turkey", "hambone front-4"]);
    assert_eq!(announced[9], "10-bagger clean perfect");
    assert_eq!((board.turn(), board.to_string().parse()), (None, Ok(board.clone())));
}

#[test]
fn other_text_is_refused_as_a_saved_game() {
    let board: Board = "Ann: 15\nLane 3: Bo:\n".parse().unwrap();
    assert_eq!(board.bowlers().collect::<Vec<_>>(), [("Ann", &game("15")), ("Lane 3: Bo", &Game::new())]);
    for text in [
        "",
        GAME,
        "Ann: X = 10",
        "Ann: X # note",
        "Ann: 78",
        "year: 2024",
        "Ann: X\nAnn: X",
        "Week 3\nAnn: X",
        "# Ann: X",
    ] {
        assert_eq!(text.parse::<Board>().unwrap_err().code(), "not-a-saved-game", "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_ball_is_saved_and_can_be_undone(games in prop::collection::vec(finished(true), 1..4)) {
        let mut board = Board::new(["Fox", "12", "X: X"].into_iter().take(games.len()), Scoring::Traditional).unwrap();
        let mut history = Vec::new();
        for (frame, (bowler, sample)) in (0..10).flat_map(|frame| games.iter().enumerate().map(move |game| (frame, game))) {
            for ball in &sample.frames[frame] {
                prop_assert_eq!((board.turn(), board.to_string().parse()), (Some(bowler), Ok(board.clone())));
                history.push(board.clone());
                board.enter(&ball.mark).unwrap();
            }
        }
        prop_assert!(board.bowlers().map(|(_, game)| *game).eq(games.iter().map(support::Sample::game)));
        while board.undo() {
            prop_assert_eq!(Some(&board), history.last());
            history.pop();
        }
        prop_assert!(history.is_empty());
    }
}

#[cfg(feature = "render")]
#[test]
fn a_name_stays_text_in_every_drawing() {
    use tenpin::render::{Color, Html, Scorecard, svg};
    use unicode_width::UnicodeWidthStr;

    let name = format!("<script>&\u{1b}[2J\u{202e}\u{ffff} {}", "李雷".repeat(50));
    let card = Scorecard::new(Some(&name), &game(GAME), StreakNames::Classic);
    let mut page = Html::begin(Vec::new()).unwrap();
    page.card(&card).unwrap();
    for markup in
        [String::from_utf8(page.finish(Some("<b>")).unwrap()).unwrap(), svg(std::slice::from_ref(&card))]
    {
        assert!(
            markup.contains("&lt;script&gt;&amp;\u{fffd}[2J\u{fffd}\u{fffd}") && !markup.contains("<b>"),
            "{markup}"
        );
    }
    let text = card.to_text(Color::Off);
    assert!(!text.contains('\u{1b}') && text.matches('李').count() == 50);
    assert!(text.lines().filter(|line| line.starts_with('│')).all(|line| line.width() == 76), "{text}");
}
