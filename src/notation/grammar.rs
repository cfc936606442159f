//! The grammar of `grammar.md`, top down. It knows syntax only: it accepts `78`, and the replay refuses it.

use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while, take_while_m_n, take_while1};
use nom::combinator::{all_consuming, cond, eof, map_opt, not, opt, rest, value, verify};
use nom::multi::many1_count;
use nom::sequence::{delimited, preceded, terminated};

use super::lexer::*;
use super::memo::{self, Memo};
use super::syntax::{Bond, Item, Mark, Marks, Opening, Tail, Token, WrittenLine};
use super::word::is_remark;
use crate::totals::Total;

/// A way of setting out the marks of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Style {
    /// `X 7/ 9-`
    #[default]
    Frames,
    /// `X7/9-`
    Run,
    /// `X 7/9-`
    FixedWidth,
    /// `10 7 3 9 0`
    Balls,
    /// `10 0 7 3 9 0`
    Padded,
    /// `10-7-3-9-0`
    Dashed,
    /// `10 7/3 9/0`, or with a dash.
    Joined(&'static str),
}

/// The rules, for one way of reading a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Grammar {
    pub(crate) style: Style,
    /// Whether `10` among frames is one ball.
    pub(crate) tens: bool,
    /// The byte at which the input ends. Places come from lengths, because nom's `Offset` fails at a text's end.
    end: usize,
}

impl Grammar {
    pub(crate) fn new(style: Style, tens: bool) -> Self {
        Self { style, tens, end: 0 }
    }

    pub(crate) fn ending_at(self, end: usize) -> Self {
        Self { end, ..self }
    }

    /// `line = label, game, tail`. Where the game begins and ends is for `readings` to suggest.
    pub(super) fn line(self, text: &str, line: Range<usize>, game: Range<usize>) -> Option<WrittenLine> {
        let (_, tail) = self.ending_at(line.end).tail(&text[game.end..line.end]).ok()?;
        let inside = undressed(text, game.clone());
        let (_, marks) = self.ending_at(inside.end).game(&text[inside]).ok()?;
        Some(WrittenLine { label: line.start..game.start, marks, tail })
    }

    /// `game = { frame }, [ tenth, { frame } ], unplayed`
    fn game(self, input: &str) -> Parsed<'_, Marks> {
        let mut marks = Marks::default();
        marks.are_balls = !matches!(self.style, Style::Frames | Style::Run | Style::FixedWidth);
        let (mut input, _) = gap(input)?;
        // Marks past the tenth are kept to be refused, and a few are enough for that.
        for number in 1..=36 {
            let frame = if number == 10 { self.tenth(input) } else { self.frame(input) };
            let Ok((rest, frame)) = frame else { return value(marks, unplayed).parse(input) };
            marks.add_frame(&frame);
            input = rest;
        }
        value(marks, rest).parse(input)
    }

    /// `frame = [ empty ], strike, pad | ball, [ ball ] | item`
    fn frame(self, input: &str) -> Parsed<'_, Item> {
        let lone = || verify(|input| self.piece(input), |piece: &Item| piece.len() == 1);
        let (rest, first) = self.piece(input)?;
        match *first {
            [ball] if ball.mark.is_ten() => value(first, |input| self.pad(input)).parse(rest),
            [ball] => match lone().parse(rest) {
                Ok((_, next)) if ball.mark == Mark::Empty && next[0].mark.is_ten() => self.frame(rest),
                Ok((rest, next)) => Ok((rest, [ball, next[0]].into_iter().collect())),
                Err(_) => Ok((rest, first)),
            },
            _ => Ok((rest, first)),
        }
    }

    /// `tenth = piece, [ piece, [ piece ] ]`, up to three balls. An empty place before a fill ball is padding.
    fn tenth(self, input: &str) -> Parsed<'_, Item> {
        let is_strike = |piece: &Item| matches!(**piece, [ball] if ball.mark.is_ten());
        let unused = || opt(|input| self.empty(input));
        let piece = || |input| self.piece(input);
        let (mut input, mut tenth) =
            alt((preceded(unused(), verify(piece(), is_strike)), piece())).parse(input)?;
        while tenth.len() < 3 {
            let mut fill = preceded(cond(tenth.len() == 2 || is_strike(&tenth), unused()), piece());
            match fill.parse(input) {
                Ok((rest, fill)) if tenth.take(&fill) => input = rest,
                _ => break,
            }
        }
        Ok((input, tenth))
    }

    /// What a style writes at a stroke, and what parts it from the next.
    pub(crate) fn piece(self, input: &str) -> Parsed<'_, Item> {
        let empty = (|input| self.empty(input)).map(Item::of);
        let dash = alt((value((), (one_of("-"), not(eof))), unplayed));
        match self.style {
            Style::Frames => alt((terminated(|input| self.item(input), space), empty)).parse(input),
            Style::Balls | Style::Padded => {
                alt((terminated(|input| self.ball(input), space), empty)).parse(input)
            }
            Style::Run | Style::FixedWidth => self.rack(input),
            Style::Dashed => delimited(not(one_of("-")), self.token(count), dash).map(Item::of).parse(input),
            Style::Joined(joint) => terminated(|input| self.joined(joint, input), gap).parse(input),
        }
    }

    /// What follows a strike in place of a second ball.
    fn pad(self, input: &str) -> Parsed<'_, ()> {
        match self.style {
            Style::FixedWidth => value((), one_of(" ")).parse(input),
            Style::Padded => value((), (one_of("0-"), opt(point_zero), not(word), space)).parse(input),
            _ => value((), opt(|input| self.empty(input))).parse(input),
        }
    }

    /// `empty = ( divider | blank ), { filler }`, before the end of the game.
    fn empty(self, input: &str) -> Parsed<'_, Token> {
        let blank = value((), (take_while1(|c| c == '_'), not(word), space));
        let place = alt((value((), (divider, fillers)), blank));
        let (rest, ()) = terminated(place, not(unplayed)).parse(input)?;
        let start = self.end - input.len();
        Ok((rest, Token::new(Mark::Empty, start..start + input.chars().next().map_or(0, char::len_utf8))))
    }

    /// `item`: the marks of one word. They depend on nothing else, so they are remembered.
    fn item(self, input: &str) -> Parsed<'_, Item> {
        thread_local!(static MEMO: Memo<(Item, usize)> = const { memo::new() });
        let (_, word) = word(input)?;
        let parse =
            || self.ending_at(word.len()).word_of_marks(word).ok().map(|(rest, item)| (item, rest.len()));
        let known = MEMO.with_borrow_mut(|memo| memo.recall(word, self.tens, parse));
        let (mut item, left) = known.ok_or(nom::Err::Error(()))?;
        item.iter_mut().for_each(|token| token.shift((self.end - input.len()) as i32));
        Ok((&input[word.len() - left..], item))
    }

    /// `item = hyphenated | strike, { strike } | rack, { rack }`. A run of strikes comes one at a time.
    fn word_of_marks(self, word: &str) -> Parsed<'_, Item> {
        let rack = || |input| self.rack(input);
        let strike = || verify(rack(), |rack: &Item| rack[0].mark.is_ten());
        if all_consuming(many1_count(strike())).parse(word).is_ok() {
            let (rest, strike) = strike().parse(word)?;
            return Ok((rest, if rest.is_empty() { strike } else { Item::of(strike[0].bound(Bond::Opens)) }));
        } else if let Ok(hyphenated) = self.hyphenated(word) {
            return Ok(hyphenated);
        }
        let (mut rest, mut item) = preceded(not(unplayed), rack()).parse(word)?;
        while let Ok((later, more)) = self.rack(rest)
            && item.take(&more)
        {
            rest = later;
        }
        let is_padded = item.len() == 2 && item[0].mark.is_ten() && word[item[1].span()].starts_with(is_zero);
        Ok((rest, bound(item, if is_padded { Bond::Pad } else { Bond::Follows })))
    }

    /// `hyphenated = count, "-", count, "-", count | first, "-", second`: all of a word such as `X-8-1` or `7-2`.
    fn hyphenated(self, word: &str) -> Parsed<'_, Item> {
        let three = verify(|input| self.joined("-", input), |balls: &Item| balls.len() == 3);
        let is_count = |mark: &Mark| matches!(mark, Mark::Pins(_) | Mark::Split(_) | Mark::Foul);
        let first = || alt((value(Mark::Miss, one_of("0")), verify(mark, is_count)));
        let second = alt((first(), value(Mark::Spare, one_of("/\\")), value(Mark::Unreadable, one_of("?"))));
        let two = (self.token(first()), self.token(value(Mark::Miss, one_of("-"))), self.token(second));
        let two = two.map(|tokens| bound(<[Token; 3]>::from(tokens).into_iter().collect(), Bond::Joint));
        alt((all_consuming(three), all_consuming(two))).parse(word)
    }

    /// `joined = strike | count, joint, count, [ joint, count ]`
    fn joined<'a>(self, joint: &'static str, input: &'a str) -> Parsed<'a, Item> {
        let next = || preceded((fillers, one_of(joint), fillers), self.token(count));
        let balls = (self.token(count), opt(next()), opt(next()), not(word));
        let item =
            balls.map(|(first, second, third, ())| [first].into_iter().chain(second).chain(third).collect());
        let is_frame = |item: &Item| item.len() > 1 || item[0].mark.is_ten();
        verify(item, is_frame).map(|item| bound(item, Bond::Follows)).parse(input)
    }

    /// `rack = strike | mark, [ mark ]`. A split's letter goes with the first ball, wherever it stands.
    fn rack(self, input: &str) -> Parsed<'_, Item> {
        let letter = || one_of("Ss");
        let ten = map_opt(cond(self.tens, ten), |ten| ten);
        let first = alt((ten, terminated(digit, letter()).map(Mark::Split), mark));
        let (rest, mut first) = self.token(first).parse(input)?;
        if first.mark.is_ten() {
            return Ok((rest, Item::of(first)));
        }
        let (mut rest, second) = opt(self.token(mark)).parse(rest)?;
        if let (Mark::Pins(pins), Ok((later, _))) = (first.mark, (letter(), not(digit)).parse(rest)) {
            (first.mark, rest) = (Mark::Split(pins), later);
        }
        Ok((rest, [first].into_iter().chain(second).collect()))
    }

    /// `ball = pins | item`: a word in which a number is one ball.
    fn ball(self, input: &str) -> Parsed<'_, Item> {
        alt((terminated(self.token(pins), not(word)).map(Item::of), |input| self.item(input))).parse(input)
    }

    /// `tail = [ "-" ], [ total ], [ "." ], [ remark ], [ "#", note ]`, which must end the line.
    pub(super) fn tail(self, input: &str) -> Parsed<'_, Tail> {
        let total = |input| self.total(input);
        let dashed = preceded((one_of("-"), not(word), gap), total)
            .map(|tail| Tail { opening: Opening::Dash, ..tail });
        let ending = || (gap, opt((one_of("."), gap)), opt((one_of("#"), rest)), eof);
        let remark = || verify(rest, is_remark);
        let after_total = alt((value((), ending()), value((), (not(digit), remark()))));
        let tail = alt((
            terminated(alt((total, dashed)), after_total),
            value(Tail::default(), ending()),
            value(Tail { opening: Opening::Remark, ..Tail::default() }, remark()),
        ));
        alt((value(Tail::default(), eof), preceded(gap, tail))).parse(input)
    }

    /// `total = ( [ sign ], figure | "(", figure, ")" ), [ "pins" ], [ handicap ]`
    fn total(self, input: &str) -> Parsed<'_, Tail> {
        let bare = verify(|input| self.figure(input), Option::is_some).map(|total| (total, Opening::Number));
        let signed = preceded((sign, gap), |input| self.figure(input)).map(|total| (total, Opening::Sign));
        // One digit in parentheses is also a split.
        let bracketed = delimited(one_of("("), |input| self.figure(input), one_of(")")).map(|total| {
            (total, if total.is_some_and(|total| total.value < 10) { Opening::Number } else { Opening::Sign })
        });
        let (rest, (total, opening)) = alt((bare, signed, bracketed)).parse(input)?;
        let handicap = preceded(opt((gap, tag_no_case("pins"))), opt(|input| self.handicap(input)));
        let (rest, added) = alt((value(None, eof), handicap)).parse(rest)?;
        let (handicap, sum) = added.unwrap_or_default();
        Ok((rest, Tail { total, handicap, sum, opening }))
    }

    /// `handicap = "+", figure, [ word ], [ "=", figure ] | figure, figure`
    fn handicap(self, input: &str) -> Parsed<'_, (Option<Total>, Option<Total>)> {
        let figure = || preceded(gap, |input| self.figure(input));
        let sum = preceded((gap, take_while(char::is_alphabetic), gap, one_of("=")), figure());
        alt(((preceded((gap, one_of("+")), figure()), opt(sum).map(Option::flatten)), (figure(), figure())))
            .parse(input)
    }

    fn figure(self, input: &str) -> Parsed<'_, Option<Total>> {
        let (rest, number) = figure(input)?;
        Ok((rest, number.map(|number| Total::new(number, self.end - input.len()..self.end - rest.len()))))
    }

    /// Gives the mark of `rule` its place.
    fn token<'a>(
        self,
        mut rule: impl Parser<&'a str, Output = Mark, Error = ()>,
    ) -> impl Parser<&'a str, Output = Token, Error = ()> {
        move |input: &'a str| {
            let (rest, mark) = rule.parse(input)?;
            Ok((rest, Token::new(mark, self.end - input.len()..self.end - rest.len())))
        }
    }
}

/// Marks that are written together belong to one frame, though `/5` may end a tenth that began before it.
fn bound(mut item: Item, second: Bond) -> Item {
    let first = if item.len() == 1 || item[0].mark == Mark::Spare { Bond::Loose } else { Bond::Opens };
    let bonds = [first, second, Bond::Follows, Bond::Follows];
    item.iter_mut().zip(bonds).for_each(|(token, bond)| token.bond = bond);
    item
}

/// `mark = split | strike, [ "_" ] | digit, point_zero | symbol`, or else any one character, as an unknown mark.
fn mark(input: &str) -> Parsed<'_, Mark> {
    let strike = value(Mark::Strike, (one_of("Xx"), opt(one_of("_"))));
    let whole = terminated(digit, point_zero).map(|pins| Mark::count(pins.into()));
    let symbol = glyph.map(|c| mark_of(c).unwrap_or(Mark::Unknown));
    preceded(not(edge), alt((split, strike, whole, symbol))).parse(input)
}

/// `split = "(", digit, ")" | letter, digit | digit, "*"`
fn split(input: &str) -> Parsed<'_, Mark> {
    let starred = terminated(digit, (not(edge), one_of("*")));
    alt((delimited(one_of("("), digit, one_of(")")), preceded(one_of("Ss"), digit), starred))
        .map(Mark::Split)
        .parse(input)
}

fn ten(input: &str) -> Parsed<'_, Mark> {
    value(Mark::Pins(10), (one_of("1"), one_of("0"), opt(point_zero))).parse(input)
}

/// `count = "10" | mark`
fn count(input: &str) -> Parsed<'_, Mark> {
    alt((ten, mark)).parse(input)
}

/// `pins = [ "-" ], digits, [ point_zero ]`
pub(super) fn pins(input: &str) -> Parsed<'_, Mark> {
    let number = (opt(one_of("-")), digits(1, 9), opt(point_zero));
    number
        .map(|(minus, pins, _)| if minus.is_some() && pins > 0 { Mark::Negative } else { Mark::count(pins) })
        .parse(input)
}

/// `sign = "=" | "=>" | "->" | "→" | total_word, [ total_word ], [ ":" | "=" ]`
fn sign(input: &str) -> Parsed<'_, ()> {
    let word = || alt((tag_no_case("total"), tag_no_case("score"), tag_no_case("final"), tag_no_case("ttl")));
    let worded = value((), (word(), gap, opt((word(), gap)), opt(one_of(":="))));
    alt((value((), (one_of("=-"), one_of(">"))), value((), one_of("=→")), worded)).parse(input)
}

/// `figure = digits, [ point_zero ] | smudge`: a written total, or `None` if it cannot be read.
fn figure(input: &str) -> Parsed<'_, Option<u16>> {
    let number = terminated(digits(1, 4), alt((value((), eof), point_zero, not(one_of("?")))));
    let smudge = verify(take_while_m_n(1, 3, |c| matches!(fold(c), '?' | '0'..='9')), |text: &str| {
        text.contains(['?', '？'])
    });
    alt((number.map(|number| Some(number as u16)), value(None, smudge))).parse(input)
}

/// The inside of a pasted tuple such as `(10, 7, 3)`, or of a chat's `*…*`. The parentheses of `(8)/, (7)` are splits.
fn undressed(text: &str, game: Range<usize>) -> Range<usize> {
    let trimmed = text[game.clone()].trim_start();
    let inside = |open, close| trimmed.trim_end().strip_prefix(open)?.strip_suffix(close);
    let tuple = inside('(', ')').filter(|inside| inside.contains(',') && !inside.contains(['(', ')']));
    let stressed =
        || inside('*', '*').or(inside('_', '_')).filter(|inside| !inside.starts_with(['*', '_', ' ']));
    let start = game.end - trimmed.len() + 1;
    tuple.or_else(stressed).map_or(game, |inside| start..start + inside.len())
}

/// `text` as a written total and nothing else, even as a spreadsheet dresses it: `9,0` or `1.67E+02`.
/// The inner `None` is a `?`.
pub(crate) fn whole_figure(text: &str) -> Option<Option<u16>> {
    thread_local!(static MEMO: Memo<Option<u16>> = const { memo::new() });
    let dressed = || {
        let exponent = (one_of("eE"), opt(one_of("+")), digits(1, 2));
        all_consuming((digits(1, 4), opt((one_of(".,"), digits(1, 9))), opt(exponent))).parse(text).ok()?;
        let number: f64 = text.replace(',', ".").parse().ok()?;
        (number.fract() == 0.0 && number < 10_000.0).then_some(Some(number as u16))
    };
    let parse = || all_consuming(figure).parse(text).ok().map(|(_, figure)| figure).or_else(dressed);
    MEMO.with_borrow_mut(|memo| memo.recall(text, false, parse))
}

/// `text` as one ball and nothing else: a cell of a ball column, or an entry in play.
pub(crate) fn whole_ball(text: &str) -> Option<Mark> {
    thread_local!(static MEMO: Memo<Mark> = const { memo::new() });
    let parse = || match (marks_of(text, true), all_consuming(pins).parse(text)) {
        ((item, true), _) if item.len() == 1 && item[0].mark != Mark::Unknown => Some(item[0].mark),
        (_, Ok((_, pins))) => Some(pins),
        _ => Some(Mark::count(whole_figure(text)??.into())),
    };
    MEMO.with_borrow_mut(|memo| memo.recall(text, false, parse))
}

/// Whether `text` begins with a total and its sign.
pub(super) fn is_signed_total(text: &str) -> bool {
    (sign, gap, figure).parse(text).is_ok()
}

/// The marks that `word` begins with, and whether they are all of it.
pub(super) fn marks_of(word: &str, tens: bool) -> (Item, bool) {
    let item = Grammar::new(Style::Frames, tens).ending_at(word.len()).item(word);
    item.map_or((Item::default(), true), |(rest, item)| (item, rest.is_empty()))
}

/// Whether all of `word` is marks.
pub(crate) fn is_marks(word: &str) -> bool {
    let rack = |input| Grammar::default().ending_at(word.len()).rack(input);
    let is_known = |rack: &Item| rack.iter().all(|token| token.mark != Mark::Unknown);
    all_consuming(many1_count(verify(rack, is_known))).parse(word).is_ok()
}

#[cfg(test)]
mod tests;
