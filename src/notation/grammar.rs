//! The grammar of `grammar.md`, top down. It knows syntax only: it accepts `78`, and the replay refuses it.
//!
//! `styles` has cut the text into pieces, each of marks that are written together. So these rules are the same for
//! `X 7/`, `X7/`, `10 7 3`, `10-7-3` and the cells of a table.

use std::ops::Range;

use nom::branch::alt;
use nom::combinator::{map_opt, not, opt, verify};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::styles::{Dialect, Marks, Piece, Pieces, give_strikes};
use super::syntax::{Frames, Mark, ParsedFrame, Shape, WrittenLine, WrittenMark};
use super::tail::tail;
use crate::game::is_spare;

type Input<'a> = &'a [Piece];
type Parsed<'a, T> = IResult<Input<'a>, T, ()>;

/// `line = [ label ], game, tail`. Where the game begins and ends is for `readings` to suggest.
///
/// A line is large, so this fills in one that the caller has.
pub(super) fn line(
    text: &str,
    span: Range<usize>,
    marks: Range<usize>,
    dialect: Dialect,
    line: &mut WrittenLine,
) -> Option<()> {
    line.label = span.start..marks.start;
    line.tail = tail(text, marks.end..span.end)?;
    let mut pieces = Pieces::default();
    dialect.cut(text, without_brackets(text, marks), &mut pieces)?;
    give_strikes(&mut pieces, dialect.no_tap);
    game(&pieces, dialect, &mut line.frames);
    Some(())
}

/// `game = 9 * [ frame ], [ tenth ], { frame }`
pub(super) fn game(mut input: Input<'_>, dialect: Dialect, frames: &mut Frames) {
    frames.restart(dialect.style.is_of_balls(), dialect.no_tap);
    while !frames.all.is_full()
        && let Ok((rest, frame)) = one_frame(input, frames.len() == 9)
    {
        frames.all.push(frame);
        input = rest;
    }
}

/// The next `frame`, or the `tenth`.
#[inline(always)]
pub(super) fn one_frame(input: Input<'_>, is_tenth: bool) -> Parsed<'_, ParsedFrame> {
    let (rest, shape) = if is_tenth { tenth(input) } else { frame(input) }?;
    Ok((rest, as_written(shape, &input[..input.len() - rest.len()])))
}

/// `frame = strike | spare | open | begun | odd`
#[inline(always)]
fn frame(input: Input<'_>) -> Parsed<'_, Shape> {
    alt((strike, spare, open, begun, odd)).parse(input)
}

/// `tenth = filled | overfilled | frame`
fn tenth(input: Input<'_>) -> Parsed<'_, Shape> {
    let overfilled = verify(last_marks, |marks: &Marks| marks.len() > 2).map(shapeless);
    alt((filled, overfilled, frame)).parse(input)
}

/// `strike = [ empty ], ten, [ empty ] | ten_and_zero`
#[inline(always)]
fn strike(input: Input<'_>) -> Parsed<'_, Shape> {
    let ten = verify(lone, |written| written.mark.is_ten());
    let ten_and_zero =
        verify(pair, |(first, second)| matches!(first.mark, Mark::Strike | Mark::Pins(10)) && second.may_pad);
    alt((delimited(opt(empty), ten, opt(empty)), ten_and_zero.map(|(ten, _)| ten)))
        .map(Shape::Strike)
        .parse(input)
}

/// `spare = count, ( "/" | count )`, if that count is all that the first left.
#[inline(always)]
fn spare(input: Input<'_>) -> Parsed<'_, Shape> {
    verify(two, |&(first, second)| clear_the_rack(first, second))
        .map(|(a, b)| Shape::Spare(a, b))
        .parse(input)
}

/// `open = count, count`
#[inline(always)]
fn open(input: Input<'_>) -> Parsed<'_, Shape> {
    verify(two, |(first, second)| first.mark.is_count() && second.mark.is_count())
        .map(|(first, second)| Shape::Open(first, second))
        .parse(input)
}

/// `begun = count`, with nothing after it that goes on with its frame.
fn begun(input: Input<'_>) -> Parsed<'_, Shape> {
    terminated(verify(lone, |only| only.mark.is_count()), not(second_half)).map(Shape::Begun).parse(input)
}

/// `odd = lone, second_half | piece`: whatever stands where a frame should, kept so that it gets a place and a repair.
fn odd(input: Input<'_>) -> Parsed<'_, Shape> {
    let halves =
        (lone, second_half).map(|(first, rest)| [first].iter().chain(&**rest).copied().take(4).collect());
    alt((halves, piece.map(|marks| *marks))).map(shapeless).parse(input)
}

/// `filled = ten, ball, [ ball ] | spare, ball`
fn filled(input: Input<'_>) -> Parsed<'_, Shape> {
    let shape = |marks: Marks| match *marks {
        _ if marks.iter().any(|written| written.mark == Mark::Unreadable) => {
            (marks.len() > 2 || marks[0].mark.is_ten()).then(|| shapeless(marks))
        }
        [first, second] if first.mark.is_ten() => Some(Shape::Tenth(first, second, None)),
        [first, second, third] if first.mark.is_ten() || clear_the_rack(first, second) => {
            Some(Shape::Tenth(first, second, Some(third)))
        }
        _ => None,
    };
    map_opt(last_marks, shape).parse(input)
}

/// `last_marks = piece, { [ empty ], piece }`, up to a third ball. An empty place is padding only at a full rack.
fn last_marks(input: Input<'_>) -> Parsed<'_, Marks> {
    let ten = verify(piece, |marks: &Marks| matches!(**marks, [only] if only.mark.is_ten()));
    let (mut input, &(mut marks)) = alt((preceded(empty, ten), piece)).parse(input)?;
    while marks.len() < 3 {
        let may_skip = marks.len() == 2 || marks[0].mark.is_ten();
        let (rest, _) = opt(verify(empty, |_| may_skip)).parse(input)?;
        let is_mid_rack = marks.iter().filter(|written| !written.mark.is_ten()).count() == 1;
        match piece(rest) {
            Ok(_) if is_mid_rack && second_half(rest).is_err() => break,
            Ok((rest, next)) if marks.add(next) => input = rest,
            _ => break,
        }
    }
    Ok((input, marks))
}

/// `box = ( filled | frame ), { zero } | marks`: the pieces in one frame's cells, which can be no other frame's.
pub(super) fn boxed(input: Input<'_>, is_tenth: bool, has_zeros: bool) -> ParsedFrame {
    let is_unused = |piece: &Piece| matches!(*piece.marks, [only] if only.may_pad);
    let shape = match alt((verify(filled, |_| is_tenth), frame)).parse(input) {
        Ok(([], shape)) => shape,
        Ok((rest, shape))
            if (has_zeros || matches!(shape, Shape::Strike(_))) && rest.iter().all(is_unused) =>
        {
            shape
        }
        _ => shapeless(input.iter().flat_map(|piece| piece.marks.iter().copied()).take(4).collect()),
    };
    let mut frame = as_written(shape, input);
    frame.is_apart = true;
    frame
}

/// `two = pair | lone, lone`: `72` or `7-2`, or else `7 2`.
#[inline(always)]
fn two(input: Input<'_>) -> Parsed<'_, (WrittenMark, WrittenMark)> {
    alt((pair, (lone, lone))).parse(input)
}

/// What can go on with a frame after a gap. The `2` of `2 81` lacks a ball, but `7 /5` is one frame.
fn second_half(input: Input<'_>) -> Parsed<'_, &Marks> {
    verify(piece, |marks: &Marks| !input[0].is_apart || marks[0].mark == Mark::Spare).parse(input)
}

#[inline(always)]
fn pair(input: Input<'_>) -> Parsed<'_, (WrittenMark, WrittenMark)> {
    map_opt(piece, |marks| if let [first, second] = **marks { Some((first, second)) } else { None })
        .parse(input)
}

#[inline(always)]
fn empty(input: Input<'_>) -> Parsed<'_, WrittenMark> {
    verify(lone, |only| only.mark == Mark::Empty && only.may_pad).parse(input)
}

#[inline(always)]
fn lone(input: Input<'_>) -> Parsed<'_, WrittenMark> {
    map_opt(piece, |marks| if let [only] = **marks { Some(only) } else { None }).parse(input)
}

#[inline(always)]
fn piece(input: Input<'_>) -> Parsed<'_, &Marks> {
    input.split_first().map(|(first, rest)| (rest, &first.marks)).ok_or(nom::Err::Error(()))
}

#[inline(always)]
fn clear_the_rack(first: WrittenMark, second: WrittenMark) -> bool {
    let counts = first.mark.pins().zip(second.mark.pins());
    first.mark.is_count() && (second.mark == Mark::Spare || counts.is_some_and(|(a, b)| is_spare(a, b)))
}

fn shapeless(marks: Marks) -> Shape {
    let all = std::array::from_fn(|place| marks.get(place).copied());
    let is_smudged = marks.iter().any(|written| written.mark == Mark::Unreadable);
    if is_smudged { Shape::Unreadable(all) } else { Shape::Odd(all) }
}

/// A shape, with what the pieces that it was made from show besides.
#[inline(always)]
fn as_written(shape: Shape, pieces: Input<'_>) -> ParsedFrame {
    let (mut written, mut is_apart) = (0, false);
    for piece in pieces {
        written += piece.marks.len() + usize::from(piece.hyphen.is_some());
        is_apart |= piece.is_apart;
    }
    let padding = if written > shape.len() { padding(shape, pieces) } else { None };
    ParsedFrame::new(shape, padding, is_apart)
}

/// The first dash or zero that is no ball of the shape.
fn padding(shape: Shape, pieces: Input<'_>) -> Option<WrittenMark> {
    let mut written = pieces.iter().flat_map(|piece| piece.marks.iter().copied().chain(piece.hyphen));
    written.find(|&written| written.mark == Mark::Miss && !shape.marks().contains(&Some(written)))
}

/// The inside of a pasted tuple such as `(10, 7, 3)`, or of a chat's `*…*`. The parentheses of `(8)/, (7)` are splits.
fn without_brackets(text: &str, game: Range<usize>) -> Range<usize> {
    let trimmed = text[game.clone()].trim_start();
    let inside = |open, close| trimmed.trim_end().strip_prefix(open)?.strip_suffix(close);
    let tuple = inside('(', ')').filter(|inside| inside.contains(',') && !inside.contains(['(', ')']));
    let stressed =
        || inside('*', '*').or(inside('_', '_')).filter(|inside| !inside.starts_with(['*', '_', ' ']));
    let start = game.end - trimmed.len() + 1;
    tuple.or_else(stressed).map_or(game, |inside| start..start + inside.len())
}

#[cfg(test)]
mod tests;
