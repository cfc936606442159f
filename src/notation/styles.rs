//! The ways of setting out marks. Each cuts a text into the pieces that `grammar` makes frames of.

use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::combinator::{all_consuming, eof, not, opt, peek, value, verify};
use nom::multi::many1_count;
use nom::sequence::{delimited, preceded, terminated};

use super::lexer::*;
use super::syntax::{Mark, WrittenMark};
use crate::NoTap;
use crate::notation::few::Few;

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

impl Style {
    pub(super) fn is_of_balls(self) -> bool {
        !matches!(self, Self::Frames | Self::Run | Self::FixedWidth)
    }
}

/// One way of reading a text's marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dialect {
    pub(crate) style: Style,
    /// Whether `10` among frames is one ball.
    pub(crate) tens: bool,
    pub(crate) no_tap: Option<NoTap>,
}

/// The marks of one frame or less, with room for one too many.
pub(super) type Marks = Few<WrittenMark, 4>;

/// Marks that are written together.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Piece {
    pub(super) marks: Marks,
    /// The dash of `7-2`.
    pub(super) hyphen: Option<WrittenMark>,
    /// Whether they were set apart as a frame.
    pub(super) is_apart: bool,
}

impl Piece {
    pub(super) fn of(only: WrittenMark) -> Self {
        Self { marks: Marks::of(only), ..Self::default() }
    }

    pub(super) fn together(marks: Marks) -> Self {
        Self { marks, hyphen: None, is_apart: marks.len() > 1 }
    }
}

/// Ten frames take 33 at most, with their empty places. So a text that fills this is refused, and never cut short.
pub(super) type Pieces = Few<Piece, 36>;

impl Dialect {
    pub(super) fn new(style: Style, tens: bool) -> Self {
        Self { style, tens, no_tap: None }
    }

    /// `pieces = gap, { piece }, unplayed`, which must be all of `text[span]`.
    pub(super) fn pieces(self, text: &str, span: Range<usize>) -> Option<Pieces> {
        let mut pieces = Pieces::default();
        self.add_pieces(text, span, &mut pieces)?;
        give_strikes(&mut pieces, self.no_tap);
        Some(pieces)
    }

    pub(super) fn add_pieces(self, text: &str, span: Range<usize>, pieces: &mut Pieces) -> Option<()> {
        // Only in a run does each rack that is cut begin at a full one.
        let no_tap = self.no_tap.filter(|_| self.style == Style::Run);
        let (cutter, (mut input, ())) =
            (Cutter { no_tap, ..Cutter::new(self.tens, span.end) }, gap(&text[span]).ok()?);
        while unplayed(input).is_err() && !pieces.is_full() {
            let (rest, piece) = cutter.piece(self.style, pieces.len(), input).ok()?;
            pieces.push(piece);
            input = rest;
        }
        Some(())
    }
}

/// Marks the counts that no-tap makes strikes, so that frames end after them.
pub(super) fn give_strikes(pieces: &mut [Piece], no_tap: Option<NoTap>) {
    let (Some(no_tap), mut is_full) = (no_tap, true) else { return };
    for piece in pieces {
        is_full |= piece.is_apart;
        for written in piece.marks.iter_mut().filter(|written| written.mark != Mark::Empty) {
            written.mark = if is_full { given(written.mark, no_tap) } else { written.mark };
            is_full = !is_full || written.mark.is_ten();
        }
        // After such a strike the dash of `9-5` is a miss, as it is in `X-5`.
        if let Some(miss) = piece.hyphen.take_if(|_| piece.marks[0].mark.is_ten()) {
            piece.marks = Marks::from_iter([piece.marks[0], miss, piece.marks[1]]);
            is_full = piece.marks[2].mark == Mark::Spare;
        }
    }
}

fn given(mark: Mark, no_tap: NoTap) -> Mark {
    mark.pins().filter(|&pins| no_tap.gives(pins.into())).map_or(mark, Mark::Given)
}

/// The rules, for an input that ends at byte `end`. Places come from lengths, since nom's `Offset` fails at the end.
#[derive(Clone, Copy)]
struct Cutter {
    tens: bool,
    no_tap: Option<NoTap>,
    end: usize,
}

impl Cutter {
    fn new(tens: bool, end: usize) -> Self {
        Self { tens, no_tap: None, end }
    }
    /// The nth piece of a game, and what parts it from the next.
    fn piece(self, style: Style, nth: usize, input: &str) -> Parsed<'_, Piece> {
        let loose = |marks| Piece { marks, ..Piece::default() };
        match style {
            Style::Frames => alt((self.empty(), terminated(self.word(), space))).parse(input),
            Style::Balls => alt((self.empty(), terminated(self.ball(), space))).parse(input),
            Style::Padded => {
                let ball = || {
                    terminated(self.ball(), space)
                        .map_opt(|ball| (ball.marks.len() == 1).then(|| ball.marks[0]))
                };
                (ball(), opt(ball()))
                    .map(|(a, b)| Piece::together([a].into_iter().chain(b).collect()))
                    .parse(input)
            }
            Style::FixedWidth if nth < 9 => {
                let other = verify(self.rack(), |rack: &Marks| !rack[0].mark.is_ten());
                alt((terminated(self.strike(), one_of(" ")), other)).map(loose).parse(input)
            }
            Style::Run | Style::FixedWidth => self.rack().map(loose).parse(input),
            Style::Dashed => {
                let dash = alt((value((), (one_of("-"), not(eof))), unplayed));
                delimited(not(one_of("-")), self.placed(count), dash).map(Piece::of).parse(input)
            }
            Style::Joined(joint) => terminated(self.joined(joint), gap).map(Piece::together).parse(input),
        }
    }

    /// `empty = divider, { filler } | "_", { "_" }, space`
    fn empty<'a>(self) -> impl Rule<'a, Piece> {
        let blank = value((), (take_while1(|c| c == '_'), not(word), space));
        let place = peek(self.placed(value(Mark::Empty, glyph)));
        terminated(place, alt((value((), (divider, fillers)), blank))).map(|mut empty| {
            empty.may_pad = true;
            Piece::of(empty)
        })
    }

    /// `word_of_marks = strike, { strike } | hyphenated | rack, { rack }`. Strikes come one at a time.
    fn word<'a>(self) -> impl Rule<'a, Piece> {
        let strikes = terminated(self.strike(), peek((many1_count(self.strike()), not(word))));
        let racks = move |input| {
            let (mut rest, mut marks) = self.rack().parse(input)?;
            while let Ok((later, more)) = self.rack().parse(rest)
                && marks.add(&more)
            {
                rest = later;
            }
            Ok((rest, Piece::together(marks)))
        };
        alt((strikes.map(|marks| Piece { marks, hyphen: None, is_apart: true }), self.hyphenated(), racks))
    }

    /// `hyphenated = count, "-", count, "-", count | first, "-", second`: all of a word such as `X-8-1` or `7-2`.
    fn hyphenated<'a>(self) -> impl Rule<'a, Piece> {
        let next = move || preceded(one_of("-"), self.placed(count));
        let three = (self.placed(count), next(), next())
            .map(|(a, b, c)| Piece::together(Marks::from_iter([a, b, c])));
        let is_count = |mark: &Mark| matches!(mark, Mark::Pins(_) | Mark::Split(_) | Mark::Foul);
        let first = move || alt((value(Mark::Miss, one_of("0")), verify(mark, is_count)));
        let second = alt((first(), value(Mark::Spare, one_of("/\\")), value(Mark::Unreadable, one_of("?"))));
        let two = (self.placed(first()), self.placed(value(Mark::Miss, one_of("-"))), self.placed(second))
            .map(|(a, dash, b)| Piece { hyphen: Some(dash), ..Piece::together(Marks::from_iter([a, b])) });
        alt((terminated(three, not(word)), terminated(two, not(word))))
    }

    /// `joined = strike | count, joint, count, [ joint, count ]`
    fn joined<'a>(self, joint: &'static str) -> impl Rule<'a, Marks> {
        let next = move || preceded((fillers, one_of(joint), fillers), self.placed(count));
        let balls = (self.placed(count), opt(next()), opt(next()), not(word));
        let marks = balls.map(|(a, b, c, ())| [a].into_iter().chain(b).chain(c).collect());
        verify(marks, |marks: &Marks| marks.len() > 1 || marks[0].mark.is_ten())
    }

    /// `ball = pins | word_of_marks`: a word in which a number is one ball.
    fn ball<'a>(self) -> impl Rule<'a, Piece> {
        alt((terminated(self.placed(pins), not(word)).map(Piece::of), self.word()))
    }

    fn strike<'a>(self) -> impl Rule<'a, Marks> {
        verify(self.first_ball(), |first| first.mark.is_ten()).map(Marks::of)
    }

    fn first_ball<'a>(self) -> impl Rule<'a, WrittenMark> {
        let ten = verify(ten, move |_| self.tens);
        self.placed(alt((ten, terminated(digit, one_of("Ss")).map(Mark::Split), mark)))
    }

    /// `rack = strike | mark, [ mark ]`. A split's letter goes with the first ball, wherever it stands.
    fn rack<'a>(self) -> impl Rule<'a, Marks> {
        move |input| {
            let (rest, mut first) = self.first_ball().parse(input)?;
            if self.no_tap.map_or(first.mark, |no_tap| given(first.mark, no_tap)).is_ten() {
                return Ok((rest, Marks::of(first)));
            }
            let (mut rest, second) = opt(self.placed(mark)).parse(rest)?;
            if let (Mark::Pins(pins), Ok((later, _))) = (first.mark, (one_of("Ss"), not(digit)).parse(rest)) {
                (first.mark, rest) = (Mark::Split(pins), later);
            }
            Ok((rest, [first].into_iter().chain(second).collect()))
        }
    }

    /// `placed = mark, [ leave ]`. It gives the mark its place, from which `leaves` finds what stands after it.
    fn placed<'a>(self, mut rule: impl Rule<'a, Mark>) -> impl Rule<'a, WrittenMark> {
        move |input: &'a str| {
            let (rest, mark) = rule.parse(input)?;
            let written = spelt(mark, input, self.end - input.len()..self.end - rest.len());
            opt(leave).map(|_| written).parse(rest)
        }
    }
}

/// The mark that `text` begins with, at `span`.
pub(super) fn spelt(mark: Mark, text: &str, span: Range<usize>) -> WrittenMark {
    let mut written = WrittenMark::new(mark, span);
    written.may_pad = mark == Mark::Miss && text.starts_with(is_zero);
    written
}

/// The one piece that all of `word` is, if it is one.
pub(super) fn piece_of(word: &str, tens: bool) -> Option<Piece> {
    let cutter = Cutter::new(tens, word.len());
    all_consuming(alt((cutter.empty(), cutter.word()))).parse(word).ok().map(|(_, piece)| piece)
}

/// `text` as one ball and nothing else: a cell of a ball column, or an entry in play.
pub(super) fn ball_alone(text: &str) -> Option<Mark> {
    let is_ball = |mark: &Mark| !matches!(mark, Mark::Unknown | Mark::Empty);
    let lone = || text.parse().ok().and_then(mark_of).filter(is_ball);
    let dressed = || {
        piece_of(text, true)
            .filter(|piece| piece.marks.len() == 1)
            .map(|piece| piece.marks[0].mark)
            .filter(is_ball)
    };
    let count = || all_consuming(pins).parse(text).ok().map(|(_, pins)| pins);
    lone().or_else(dressed).or_else(count).or_else(|| Some(Mark::count(figure_alone(text)??.into())))
}

/// Whether all of `word` is marks.
pub(crate) fn is_marks(word: &str) -> bool {
    // A character that is a mark alone is one among others too, and most words are only those.
    let is_known = |rack: &Marks| rack.iter().all(|written| written.mark != Mark::Unknown);
    let mut racks = all_consuming(many1_count(verify(Cutter::new(false, word.len()).rack(), is_known)));
    (!word.is_empty() && word.chars().all(|c| mark_of(c).is_some())) || racks.parse(word).is_ok()
}
