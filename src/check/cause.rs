//! Names the mistake that a scorekeeper most likely made, from the size of the slip.

use super::slips::Slip;
use crate::{Game, Scoring, Sum};

pub(super) fn cause(game: &Game, slip: &Slip) -> Option<&'static str> {
    let sum = game.sums().nth(usize::from(slip.frame.unwrap_or(10)) - 1)?;
    let written = i32::from(slip.written);
    let error = slip.error();
    if slip.frame.is_some_and(|frame| frame > 1) && sum.score() == Some(slip.written) {
        Some("the frame's score was written instead of the running total")
    } else if slip.frame.is_none() && written == game.rolls().map(i32::from).sum::<i32>() {
        Some("the bonuses were left out")
    } else {
        of_bonus(game, &sum, error).or_else(|| of_digits(written, slip.expected))
    }
}

/// A mistake that could be made in any sum.
pub(crate) fn of_digits(written: i32, right: i32) -> Option<&'static str> {
    match (written - right).abs() {
        _ if are_swapped(written, right) => Some("two digits were swapped"),
        10 => Some("it is off by ten"),
        100 => Some("it is off by a hundred"),
        _ => None,
    }
}

fn of_bonus(game: &Game, sum: &Sum<'_>, error: i32) -> Option<&'static str> {
    let pins = |index: usize| game.balls().get(index).map_or(0, |ball| i32::from(ball.pins()));
    let balls: Vec<i32> = sum.bonus().map(pins).collect();
    let (&last, bonus) = (balls.last()?, balls.iter().sum::<i32>());
    let next_frame = game.frame_scores().nth(sum.frame().into()).map(i32::from);
    let is_tenth = sum.frame() == 10;
    if error == -bonus {
        Some(if is_tenth && game.scoring() == Scoring::Traditional {
            "the fill balls were left out"
        } else {
            "the bonus was left out"
        })
    } else if game.scoring() != Scoring::Traditional {
        None
    } else if balls.len() == 2 && error == -last {
        Some("only one bonus ball was counted for the strike")
    } else if is_tenth {
        (balls.contains(&error) || error == bonus).then_some("a fill ball was counted twice")
    } else if balls.len() == 1 && error == pins(sum.own().end + 1) {
        Some("two bonus balls were counted for the spare")
    } else {
        (next_frame == Some(bonus + error)).then_some("the whole next frame was added as the bonus")
    }
}

/// Whether swapping two neighbouring digits of `a` gives `b`.
fn are_swapped(a: i32, b: i32) -> bool {
    let swapped = |place_value: i32| a + 9 * place_value * (a / place_value % 10 - a / place_value / 10 % 10);
    [1, 10, 100]
        .into_iter()
        .any(|place_value| (place_value == 1 || a >= 10 * place_value) && swapped(place_value) == b)
}
