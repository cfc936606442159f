//! Rewrites marks so that each stands for one ball. Which rewrite applies is decided in `reading`.

use super::marks::{Gap, Kind, Mark, Marks, Token, span_of};

/// The value of an item that is a number, with or without a minus sign.
pub(crate) fn number(item: &[Token]) -> Option<i32> {
    let (sign, digits) = match item {
        [minus, digits @ ..] if minus.mark.kind == Kind::Dash && !digits.is_empty() => (-1, digits),
        digits => (1, digits),
    };
    let add = |n: i32, token: &Token| {
        token.mark.is_digit().then(|| n.saturating_mul(10).saturating_add(token.mark.pins.into()))
    };
    Some(sign * digits.iter().try_fold(0, add)?)
}

pub(super) fn is_ten(tokens: &[Token]) -> bool {
    matches!(tokens, [one, zero] if one.mark == Mark::new(Kind::Digit, 1) && zero.mark.kind == Kind::Zero)
}

fn one_ball(tokens: &[Token], pins: i32) -> Token {
    Token::new(Mark::number(pins), tokens[0].gap, span_of(tokens))
}

/// Takes each number as the pins of one ball.
pub(super) fn as_rolls(marks: &Marks) -> Marks {
    let mut rolls = Marks::new();
    for item in marks.items() {
        match number(item) {
            Some(pins) => rolls.push(one_ball(item, pins)),
            None => item.iter().for_each(|&token| rolls.push(token)),
        }
    }
    rolls
}

/// Cuts an item into what was thrown at each rack: a strike, or two marks.
fn racks(mut item: &[Token]) -> impl Iterator<Item = &[Token]> {
    std::iter::from_fn(move || {
        let length = if item.first()?.mark.kind == Kind::Strike { 1 } else { item.len().min(2) };
        item.split_off(..length)
    })
}

/// The first `10` that could be a strike. One in the same item as an `X` is not: its writer had `X` for that.
pub(super) fn first_ten(marks: &Marks) -> Option<usize> {
    let items = marks.items().filter(|item| item.iter().all(|token| token.mark.kind != Kind::Strike));
    let ten = items.flat_map(racks).find(|rack| is_ten(rack))?;
    marks.iter().position(|token| *token == ten[0])
}

/// Takes each `10` that is alone at a rack as ten pins.
pub(super) fn tens_as_strikes(marks: &Marks) -> Marks {
    let mut tidied = Marks::new();
    for rack in marks.items().flat_map(racks) {
        match is_ten(rack) {
            true => tidied.push(one_ball(rack, 10)),
            false => rack.iter().for_each(|&token| tidied.push(token)),
        }
    }
    tidied
}

/// Gives each split letter to a ball thrown at a full rack: the next in `72s81`, the last in `81s`.
pub(super) fn place_split_letters(marks: &mut Marks) {
    let mut at_full_rack = true;
    for index in 0..marks.len() {
        let Token { mark, gap, .. } = marks[index];
        at_full_rack |= gap != Gap::None;
        if mark.kind == Kind::Lettered && !at_full_rack {
            let next = marks.get(index + 1).filter(|next| next.gap == Gap::None && next.mark.is_digit());
            let owner = if next.is_some() { index + 1 } else { index - 1 };
            if marks[owner].mark.is_digit() {
                marks[owner].mark.kind = Kind::Split;
                marks[index].mark.kind = Kind::Digit;
            }
        }
        at_full_rack = !at_full_rack || mark.kind == Kind::Strike;
    }
}

/// Takes the dash of each item such as `7-2` as a hyphen. Returns whether there was one.
pub(super) fn find_hyphens(marks: &mut Marks) -> bool {
    let counts = |mark: Mark| mark.is_count() || mark.kind == Kind::Foul;
    let mut found = false;
    for item in marks.chunk_by_mut(|_, next| next.gap == Gap::None) {
        if let [first, dash, second] = item
            && counts(first.mark)
            && dash.mark.kind == Kind::Dash
            && (counts(second.mark) || matches!(second.mark.kind, Kind::Spare | Kind::Unreadable))
        {
            (dash.mark.kind, found) = (Kind::Hyphen, true);
        }
    }
    found
}

/// Drops the 0 after each strike of a list that gives frames 1 to 9 two places each.
/// Returns the place of the first such strike too, or `None` if the list is not of that form.
pub(super) fn without_pads(marks: &Marks) -> Option<(Marks, usize)> {
    let (frames, tenth) = marks.split_at_checked(18)?;
    let (mut tidied, mut first_strike) = (Marks::new(), None);
    for frame in frames.chunks(2) {
        tidied.push(frame[0]);
        if !frame[0].mark.is_ten() {
            tidied.push(frame[1]);
        } else if frame[1].mark.can_pad() {
            first_strike.get_or_insert(tidied.len() - 1);
        } else {
            return None;
        }
    }
    tenth.iter().for_each(|&token| tidied.push(token));
    Some((tidied, first_strike?))
}
