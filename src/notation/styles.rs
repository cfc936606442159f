//! The ways of setting out marks. Each cuts a text into the pieces that `grammar` makes frames of.

use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::combinator::{all_consuming, cond, eof, not, opt, peek, value, verify};
use nom::multi::many1_count;
use nom::sequence::{delimited, preceded, terminated};

use super::characters::{is_zero, mark_of};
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

    /// `pieces = gap, { piece }, unplayed`, which must be all of `text[span]`. Adds them to `pieces`.
    pub(super) fn cut(self, text: &str, span: Range<usize>, pieces: &mut Pieces) -> Option<()> {
        // Only in a run does each rack that is cut begin at a full one.
        let no_tap = self.no_tap.filter(|_| self.style == Style::Run);
        let rules = PieceRules { tens: self.tens, no_tap, end: span.end };
        let (mut input, ()) = gap(&text[span]).ok()?;
        while unplayed(input).is_err() && !pieces.is_full() {
            input = rules.add_piece(self.style, input, pieces).ok()?;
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
struct PieceRules {
    tens: bool,
    no_tap: Option<NoTap>,
    end: usize,
}

impl PieceRules {
    fn for_word(word: &str, tens: bool) -> Self {
        Self { tens, no_tap: None, end: word.len() }
    }

    /// Adds the next piece of a game, and takes what parts it from the one after.
    #[inline(always)]
    fn add_piece<'a>(
        self,
        style: Style,
        input: &'a str,
        pieces: &mut Pieces,
    ) -> Result<&'a str, nom::Err<()>> {
        let is_before_tenth = pieces.len() < 9;
        let mut add = |(rest, piece)| {
            pieces.push(piece);
            rest
        };
        let loose = |(rest, marks)| (rest, Piece { marks, ..Piece::default() });
        Ok(match style {
            Style::Frames | Style::Balls if self.empty(input).is_ok() => add(self.empty(input)?),
            Style::Frames => space(add(self.word(input)?))?.0,
            Style::Balls => space(add(self.ball(input)?))?.0,
            Style::FixedWidth if is_before_tenth => add(loose(self.two_wide(input)?)),
            Style::Run | Style::FixedWidth => add(loose(self.rack(input)?)),
            Style::Padded => add(self.two_balls(input)?),
            Style::Dashed => add(self.ball_and_dash(input)?),
            Style::Joined(joint) => add(self.joined(joint, input)?),
        })
    }

    /// `empty = divider, { filler } | "_", { "_" }, space`
    #[inline(always)]
    fn empty(self, input: &str) -> Parsed<'_, Piece> {
        let (after_first, _) = one_of(",|;_").parse(input)?;
        let blank = value((), (take_while1(|c| c == '_'), at_edge, space));
        let (rest, ()) = alt((value((), (divider, fillers)), blank)).parse(input)?;
        let mut empty = WrittenMark::new(Mark::Empty, self.span(input, after_first));
        empty.may_pad = true;
        Ok((rest, Piece::of(empty)))
    }

    /// `word_of_marks = rack | long_word`
    #[inline(always)]
    fn word(self, input: &str) -> Parsed<'_, Piece> {
        let (rest, marks) = self.rack(input)?;
        if at_edge(rest).is_ok() { Ok((rest, Piece::together(marks))) } else { self.long_word(input) }
    }

    /// `long_word = strike, { strike } | hyphenated | rack, { rack }`. Strikes come one at a time.
    fn long_word(self, input: &str) -> Parsed<'_, Piece> {
        let strike = move |input| self.strike(input);
        let first_strike = terminated(strike, peek((many1_count(strike), at_edge))).map(|marks| Piece {
            marks,
            hyphen: None,
            is_apart: true,
        });
        let racks = move |input| {
            let (mut rest, mut marks) = self.rack(input)?;
            while let Ok((later, more)) = self.rack(rest)
                && marks.add(&more)
            {
                rest = later;
            }
            Ok((rest, Piece::together(marks)))
        };
        alt((first_strike, self.hyphenated_tenth(), self.hyphenated(), racks)).parse(input)
    }

    /// `hyphenated_tenth = count, "-", count, "-", count`: all of a word such as `X-8-1`.
    fn hyphenated_tenth<'a>(self) -> impl Rule<'a, Piece> {
        let next = move || preceded(one_of("-"), self.placed(count));
        (self.placed(count), next(), next(), at_edge)
            .map(|(a, b, c, ())| Piece::together(Marks::from_iter([a, b, c])))
    }

    /// `hyphenated = first, "-", second`: all of a word such as `7-2`.
    fn hyphenated<'a>(self) -> impl Rule<'a, Piece> {
        let is_count = |mark: &Mark| matches!(mark, Mark::Pins(_) | Mark::Split(_) | Mark::Foul);
        let first = move || alt((value(Mark::Miss, one_of("0")), verify(mark, is_count)));
        let second = alt((first(), value(Mark::Spare, one_of("/\\")), value(Mark::Unreadable, one_of("?"))));
        (self.placed(first()), self.placed(value(Mark::Miss, one_of("-"))), self.placed(second), at_edge)
            .map(|(a, dash, b, ())| Piece { hyphen: Some(dash), ..Piece::together(Marks::from_iter([a, b])) })
    }

    /// `joined = strike | count, joint, count, [ joint, count ]`
    fn joined<'a>(self, joint: &'static str, input: &'a str) -> Parsed<'a, Piece> {
        let next = move || preceded((fillers, one_of(joint), fillers), self.placed(count));
        let balls = (self.placed(count), opt(next()), opt(next()), at_edge);
        let marks = balls.map(|(a, b, c, ())| [a].into_iter().chain(b).chain(c).collect());
        let is_frame = |marks: &Marks| marks.len() > 1 || marks[0].mark.is_ten();
        terminated(verify(marks, is_frame), gap).map(Piece::together).parse(input)
    }

    /// `two_wide = strike, " " | mark, mark`
    fn two_wide(self, input: &str) -> Parsed<'_, Marks> {
        let (rest, marks) = self.rack(input)?;
        let (rest, _) = cond(marks[0].mark.is_ten(), one_of(" ")).parse(rest)?;
        Ok((rest, marks))
    }

    /// `two_balls = ball, space, [ ball, space ]`
    fn two_balls(self, input: &str) -> Parsed<'_, Piece> {
        let ball = || {
            terminated(move |input| self.ball(input), space)
                .map_opt(|ball: Piece| (ball.marks.len() == 1).then(|| ball.marks[0]))
        };
        (ball(), opt(ball())).map(|(a, b)| Piece::together([a].into_iter().chain(b).collect())).parse(input)
    }

    /// `ball_and_dash = count, ( "-" | unplayed )`
    fn ball_and_dash(self, input: &str) -> Parsed<'_, Piece> {
        let dash = alt((value((), (one_of("-"), not(eof))), unplayed));
        delimited(not(one_of("-")), self.placed(count), dash).map(Piece::of).parse(input)
    }

    /// `ball = pins | word_of_marks`: a word in which a number is one ball.
    #[inline(always)]
    fn ball(self, input: &str) -> Parsed<'_, Piece> {
        if let Ok(parsed) = pins(input) {
            let (rest, pins) = self.place(input, parsed);
            if at_edge(rest).is_ok() {
                return Ok((rest, Piece::of(pins)));
            }
        }
        self.long_word(input)
    }

    fn strike(self, input: &str) -> Parsed<'_, Marks> {
        verify(move |input| self.first_ball(input), |first| first.mark.is_ten()).map(Marks::of).parse(input)
    }

    /// `first_ball = "10" | digit, letter | mark`, where `10` is one ball only in some dialects.
    #[inline(always)]
    fn first_ball(self, input: &str) -> Parsed<'_, WrittenMark> {
        let parsed = if self.tens
            && let Ok(ten) = ten(input)
        {
            ten
        } else if let Ok((rest, pins)) = digit(input)
            && let Ok((rest, _)) = one_of("Ss").parse(rest)
        {
            (rest, Mark::Split(pins))
        } else {
            mark(input)?
        };
        Ok(self.place(input, parsed))
    }

    /// `rack = strike | mark, [ mark ]`. A split's letter goes with the first ball, wherever it stands.
    #[inline(always)]
    fn rack(self, input: &str) -> Parsed<'_, Marks> {
        let (mut rest, first) = self.first_ball(input)?;
        let mut marks = Marks::of(first);
        if self.no_tap.map_or(first.mark, |no_tap| given(first.mark, no_tap)).is_ten() {
            return Ok((rest, marks));
        }
        if let Ok(second) = mark(rest) {
            let (later, second) = self.place(rest, second);
            marks.push(second);
            rest = later;
        }
        if let Ok((later, _)) = one_of("Ss").parse(rest)
            && let (Mark::Pins(pins), Err(_)) = (first.mark, digit(later))
        {
            (marks[0].mark, rest) = (Mark::Split(pins), later);
        }
        Ok((rest, marks))
    }

    /// `placed = mark, [ leave ]`
    fn placed<'a>(self, mut rule: impl Rule<'a, Mark>) -> impl Rule<'a, WrittenMark> {
        move |input: &'a str| rule.parse(input).map(|parsed| self.place(input, parsed))
    }

    /// Gives a mark that `input` began with its place, and skips any leave. From that place `leaves` finds it again.
    #[inline(always)]
    fn place<'a>(self, input: &'a str, (rest, mark): (&'a str, Mark)) -> (&'a str, WrittenMark) {
        (maybe(leave(rest), rest).0, written_mark(mark, input, self.span(input, rest)))
    }

    fn span(self, input: &str, rest: &str) -> Range<usize> {
        self.end - input.len()..self.end - rest.len()
    }
}

/// The mark that `text` begins with, at `span`.
#[inline]
pub(super) fn written_mark(mark: Mark, text: &str, span: Range<usize>) -> WrittenMark {
    let mut written = WrittenMark::new(mark, span);
    written.may_pad = mark == Mark::Miss && text.starts_with(is_zero);
    written
}

/// The mark that all of `word` is, if it is only one. `tens` is whether `10` is.
pub(super) fn one_mark(word: &str, tens: bool) -> Option<Mark> {
    let rules = PieceRules::for_word(word, tens);
    match rules.rack(word) {
        _ if matches!(rules.empty(word), Ok(("", _))) => Some(Mark::Empty),
        Ok(("", marks)) if marks.len() == 1 => Some(marks[0].mark),
        _ => None,
    }
}

/// Whether all of `word` is one frame with a dash between its balls, such as `7-2`.
pub(super) fn is_hyphenated(word: &str) -> bool {
    all_consuming(PieceRules::for_word(word, false).hyphenated()).parse(word).is_ok()
}

/// `text` as one ball and nothing else: a cell of a ball column, or an entry in play.
#[inline]
pub(crate) fn whole_ball(text: &str) -> Option<Mark> {
    text.parse().ok().and_then(mark_of).or_else(|| longer_ball(text))
}

/// The same for a text of several characters.
fn longer_ball(text: &str) -> Option<Mark> {
    let is_ball = |mark: &Mark| !matches!(mark, Mark::Unknown | Mark::Empty);
    let count = || pins(text).ok().and_then(|(rest, pins)| rest.is_empty().then_some(pins));
    let dressed = || one_mark(text, true).filter(is_ball);
    count().or_else(dressed).or_else(|| Some(Mark::count(whole_figure(text)??.into())))
}

/// Whether all of `word` is marks.
pub(crate) fn is_marks(word: &str) -> bool {
    // A character that is a mark alone is one among others too, and most words are only those.
    let is_known = |rack: &Marks| rack.iter().all(|written| written.mark != Mark::Unknown);
    let rack = |input| PieceRules::for_word(word, false).rack(input);
    let mut racks = all_consuming(many1_count(verify(rack, is_known)));
    (!word.is_empty() && word.chars().all(|c| mark_of(c).is_some())) || racks.parse(word).is_ok()
}
