//! The arithmetic of a game, in words.

use crate::{Game, Scoring, Sum};

/// This many terms such as `10×3` fit in 80 columns.
const TERMS_PER_LINE: usize = 8;

pub(super) fn explanation(game: &Game) -> Vec<String> {
    let sums = game.sums().map(|sum| format!("{:<30}{}", sum.to_string(), reason(game, &sum)));
    let mut lines: Vec<String> = sums.collect();
    if !lines.is_empty() {
        let terms: Vec<String> =
            game.rolls().zip(game.weights()).map(|(pins, weight)| format!("{pins}×{weight}")).collect();
        let so_far = if game.is_over() { "" } else { " so far" };
        lines.push("Each ball, times how often it counts:".to_owned());
        for (row, terms) in terms.chunks(TERMS_PER_LINE).enumerate() {
            lines.push(format!("{:>8} {}", if row == 0 { "sum of" } else { "+" }, terms.join(" + ")));
        }
        lines.push(format!("{:>8} {} pins{so_far}", "=", game.min_score()));
    }
    lines
}

/// What sort of frame it was, and which balls gave its bonus.
fn reason(game: &Game, sum: &Sum<'_>) -> String {
    let bonus: Vec<usize> = sum.bonus().collect();
    let frames: Vec<u8> =
        bonus.iter().filter(|&&ball| ball < game.balls().len()).map(|&ball| game.frame_of(ball)).collect();
    let is_strike = sum.own().len() == 1;
    let source = match frames[..] {
        _ if bonus.is_empty() => {
            return if sum.score().is_some() { "open, so no bonus" } else { "still being bowled" }.to_owned();
        }
        _ if game.scoring() == Scoring::CurrentFrame && is_strike => "which counts three times".to_owned(),
        _ if game.scoring() == Scoring::CurrentFrame => "plus its own first ball again".to_owned(),
        _ if sum.score().is_none() => "waiting for its bonus".to_owned(),
        [_] if sum.frame() == 10 => "plus the fill ball".to_owned(),
        _ if sum.frame() == 10 => "plus both fill balls".to_owned(),
        [first, second] if first != second => format!("plus the first balls of frames {first} and {second}"),
        [frame, _] => format!("plus the first two balls of frame {frame}"),
        _ => format!("plus the first ball of frame {}", sum.frame() + 1),
    };
    format!("{}, {source}", if is_strike { "strike" } else { "spare" })
}
