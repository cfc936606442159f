//! The rules, through `roll`.

mod support;

use std::collections::HashSet;

use pretty_assertions::assert_eq;
use proptest::prelude::*;
use support::{begun, finished, seeded};
use tenpin::{Card, Frame, Game, Options, Scoring};

fn game(notation: &str) -> Game {
    notation.parse().unwrap()
}

fn running(game: &Game) -> Vec<u16> {
    game.running_totals().collect()
}

#[test]
fn the_four_messages_are_exact() {
    let refusal = |rolls: &[i32]| Game::from_rolls(rolls.iter().copied()).unwrap_err().to_string();
    assert_eq!(refusal(&[-1]), "Negative roll is invalid");
    assert_eq!(refusal(&[11]), "Pin count exceeds pins on the lane");
    assert_eq!(refusal(&[5, 6]), "Pin count exceeds pins on the lane");
    assert_eq!(refusal(&[256]), "Pin count exceeds pins on the lane");
    assert_eq!(refusal(&[0; 21]), "Cannot roll after game is over");
    assert_eq!(
        Game::new().score().unwrap_err().to_string(),
        "Score cannot be taken until the end of the game"
    );
}

#[test]
fn worked_values() {
    assert_eq!(running(&game("X 5/ 9-")), [20, 39, 48]);
    for (notation, total) in [("X 36", 28), ("X X 9-", 57), ("X X X -9", 78), ("X X 42", 46), ("7/ 42", 20)] {
        assert_eq!(running(&game(notation)).last(), Some(&total), "{notation}");
    }
    for (tenth, worth) in [("X1/", 20), ("XXX", 30)] {
        assert_eq!(game(&("-- ".repeat(9) + tenth)).score(), Ok(worth));
    }
}

#[test]
fn a_strike_or_spare_is_pending_until_its_bonus_exists() {
    assert!(running(&game("X X")).is_empty());
    assert_eq!(running(&game("X X 7")), [27]);
    assert_eq!(running(&game("81 7/")), [9]);
    assert_eq!(
        (Game::new().max_score(), game("81 7").max_score(), game("X 5/ 9-").max_score()),
        (300, 269, 258)
    );
}

/// Every way to bowl on from `game` until `is_done`.
fn continuations(game: Game, is_done: fn(&Game) -> bool) -> Vec<Game> {
    let after = (-1..=12).filter_map(|pins| {
        let mut next = game;
        next.roll(pins).ok().map(|()| next)
    });
    after.flat_map(|next| if is_done(&next) { vec![next] } else { continuations(next, is_done) }).collect()
}

#[test]
fn a_frame_has_66_shapes_and_the_tenth_241() {
    let frames = continuations(Game::new(), |game| game.next_ball() == Some((2, 1)));
    let tenths = continuations(Game::from_rolls([0; 18]).unwrap(), Game::is_over);
    for (games, shapes) in [(&frames, 66), (&tenths, 241)] {
        assert_eq!(games.iter().map(Game::to_string).collect::<HashSet<_>>().len(), shapes);
        for shape in games {
            assert_eq!(game(&shape.to_string()), *shape);
        }
    }
    for tenth in tenths {
        assert_eq!(tenth.score(), Ok(tenth.rolls().map(u16::from).sum()));
    }
}

#[test]
fn the_tenth_prints_by_its_racks() {
    for (rolls, printed) in
        [([0, 10, 5], "-/5"), ([7, 3, 7], "7/7"), ([10, 0, 10], "X-/"), ([0, 10, 10], "-/X")]
    {
        let game = Game::from_rolls([0; 18].into_iter().chain(rolls)).unwrap();
        assert_eq!(game.frames().last().unwrap().to_string(), printed);
    }
    assert_eq!(Game::new().to_string(), "");
    assert_eq!(format!("{:>6}", game("X 7/")), "  X 7/");
}

#[test]
fn frames_are_typed() {
    let frames: Vec<Frame> = game("X (8)/ F9 X X X X X X X7/").frames().collect();
    assert_eq!(frames[0], Frame::Strike);
    assert!(matches!(frames[1], Frame::Spare(first, second) if first.is_split() && second.pins() == 2));
    assert!(matches!(frames[2], Frame::Open(first, _) if first.is_foul()));
    assert!(matches!(frames[9], Frame::Tenth(first, _, third) if first.is_strike() && third.is_spare()));
    let last = |notation: &str| game(&("X ".repeat(9) + notation)).frames().last().unwrap();
    assert!(matches!(last("X"), Frame::InProgress(_, None)));
    assert!(matches!(last("7/"), Frame::InProgress(_, Some(_))));
    assert!(matches!(last("72"), Frame::Open(..)));
}

#[test]
fn only_some_balls_can_leave_a_split() {
    for (rolls, can) in
        [(&[][..], false), (&[0], false), (&[1], true), (&[8], true), (&[9], false), (&[3, 4], false)]
    {
        assert_eq!(Game::from_rolls(rolls.iter().copied()).unwrap().mark_split().is_ok(), can, "{rolls:?}");
    }
}

#[test]
fn ten_strikes_make_300_under_current_frame_scoring() {
    let mut game = Game::with_scoring(Scoring::CurrentFrame);
    (0..10).for_each(|_| game.roll(10).unwrap());
    assert_eq!((game.score(), game.frames().last()), (Ok(300), Some(Frame::Strike)));
    assert_eq!(game.roll(0).unwrap_err().code(), "game-over");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn scores_agree_with_a_decision_table(sample in finished(true)) {
        prop_assert_eq!(running(&sample.game()), sample.running());
        prop_assert_eq!(sample.game().score(), Ok(sample.total()));
    }

    #[test]
    fn scores_agree_with_a_weighted_sum(sample in finished(true)) {
        let (rolls, mut end) = (sample.rolls(), 0);
        let mut weights = vec![1; rolls.len()];
        for frame in &sample.frames[..9] {
            end += frame.len();
            if frame.iter().map(|ball| ball.pins).sum::<u8>() == 10 {
                weights[end..end + 3 - frame.len()].iter_mut().for_each(|weight| *weight += 1);
            }
        }
        let total = rolls.iter().zip(&weights).map(|(&pins, &weight)| u16::from(pins * weight)).sum();
        prop_assert_eq!(sample.game().score(), Ok(total));
        prop_assert_eq!(sample.game().weights().collect::<Vec<_>>(), weights);
    }

    #[test]
    fn current_frame_scoring_looks_only_at_the_frame(sample in finished(true)) {
        let scores = sample.frames.iter().map(|frame| match (frame[0].pins, frame.get(1).map_or(0, |ball| ball.pins)) {
            (10, _) => 30,
            (first, second) if first + second == 10 => 10 + u16::from(first),
            (first, second) => u16::from(first + second),
        });
        let card = Card::parse(&sample.notation(), Options::new().scoring(Scoring::CurrentFrame));
        let game = card.game().unwrap();
        prop_assert_eq!(game.frame_scores().collect::<Vec<_>>(), scores.collect::<Vec<_>>());
        prop_assert_eq!(game.score(), Ok(game.rolls().zip(game.weights()).map(|(pins, weight)| u16::from(pins * weight)).sum()));
        prop_assert_eq!(card.warnings().len(), usize::from(sample.frames[9].len() == 3));
    }

    #[test]
    fn a_refused_roll_changes_nothing(sample in begun(true), pins in any::<i32>(), small in -2..13) {
        for pins in [pins, small] {
            let mut game = sample.game();
            let is_legal = !game.is_over() && (0..=game.standing().into()).contains(&pins);
            prop_assert_eq!(game.roll(pins).is_ok(), is_legal);
            prop_assert_eq!(game == sample.game(), !is_legal);
        }
    }

    #[test]
    fn no_ending_beats_the_best_possible_score(sample in finished(false), balls in 0..22_usize) {
        let so_far = sample.cut(balls).game();
        prop_assert!(so_far.max_score() >= sample.total());
        prop_assert!(sample.running().starts_with(&running(&so_far)));
    }
}
