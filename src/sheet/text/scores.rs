//! The grammar of a line of scores, such as `Ann: 150 161 142 = 453 (new ball)`. It takes all of the line, or fails.
//!
//! It only finds the parts. `figures` says what they stand for.

use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{
    tag, tag_no_case, take_till, take_till1, take_while, take_while_m_n, take_while1,
};
use nom::character::complete::satisfy;
use nom::combinator::{eof, fail, not, opt, peek, recognize, rest, rest_len, value, verify};
use nom::multi::{many_m_n, many0_count};
use nom::sequence::{delimited, preceded, terminated};

use crate::notation::characters::{fold, is_separator};
use crate::notation::date::{date, short};
use crate::notation::lexer::{Parsed, Rule, digit, digits, one_of, spanned, word_end};
use crate::notation::tail::LEAST_PLAIN_SCORE;
use crate::notation::time::time;
use crate::notation::vocabulary::is_counting;
use crate::sheet::keywords::{Term, labels_average};
use crate::sheet::part::figure::{is_score, pins};

/// The most figures in a row: a block of twelve games, their sum, and a few more beside them.
const MOST_FIGURES: usize = 16;

/// With more words, what stands before a number is a sentence, and need not be read to its end.
const MOST_LABEL_PARTS: usize = 16;

type Span = Range<usize>;

/// The parts of a line of scores, as bytes of its row.
#[derive(Debug)]
pub(crate) struct ScoreLine {
    pub(crate) label: Span,
    pub(crate) figures: Vec<Span>,
    pub(crate) separator: Separator,
    /// The figure after `=` or a word such as `total`.
    pub(crate) sum: Option<Span>,
    /// The two figures of `+ 60 = 513`.
    pub(crate) handicap: Option<(Span, Span)>,
    /// A figure in brackets or after a dash, which may be the sum or an average.
    pub(crate) aside: Option<Span>,
    pub(crate) remark: Span,
}

/// What stands between the figures. One line keeps to one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Gap,
    /// `150-161` or `150/161`.
    Stroke,
    /// `150 - 161`
    SpacedDash,
    Plus,
}

impl ScoreLine {
    /// `scores = [ place ], label, figure, { separator, figure }, [ sum ], [ handicap ], [ aside ], remark`
    pub(crate) fn of(text: &str, line: Span) -> Option<Self> {
        let text = &text[..line.end];
        let (input, (_, _, label)) =
            (gap, opt(place), spanned(text, label)).parse(&text[line.start..]).ok()?;
        let (input, (separator, figures)) = figures(text, input).ok()?;
        let (_, (sum, handicap, aside, remark)) =
            (opt(sum(text)), opt(handicap(text)), opt(aside(text)), remark(text)).parse(input).ok()?;
        Some(Self { label, figures, separator, sum, handicap, aside, remark })
    }
}

/// `place = digit, " " | digit, digit, " "` before a name, unless it begins a date.
fn place(input: &str) -> Parsed<'_, ()> {
    let before_name = value((), (small_number, gap1, peek(satisfy(char::is_alphabetic))));
    preceded(not(date), alt((before_name, lone_digit))).parse(input)
}

/// `label = { date | time | bracketed | counted | lone_digit | word }`, each with the signs after it.
fn label(input: &str) -> Parsed<'_, ()> {
    let (mut input, mut follows_one_space) = (input, false);
    for nth in 0..MOST_LABEL_PARTS {
        // A first word such as `R2D2` or `b52` is a name. A digit is part of one only after a single space.
        let first_word = verify(word, |word: &str| nth == 0 && word.starts_with(char::is_alphabetic));
        let mut part = alt((
            value((), (alt((date, short)), word_end)),
            value((), (time, word_end)),
            value((), (one_of("(["), take_till(|c| ")]".contains(fold(c))), one_of(")]"))),
            counted,
            value((), (digits(1, 2), one_of(":.)"), not(digit))),
            verify(lone_digit, move |()| follows_one_space),
            value((), first_word),
            value((), preceded(not(first_figure), word)),
        ));
        let Ok((after, ())) = part.parse(input) else { break };
        let (after, signs) = take_while(|c| is_gap(c) || ":=".contains(fold(c))).parse(after)?;
        input = after;
        follows_one_space = signs == " ";
    }
    Ok((input, ()))
}

fn word(input: &str) -> Parsed<'_, &str> {
    take_till1(|c| is_gap(c) || ":=(".contains(fold(c))).parse(input)
}

/// `counted = counting_word, " ", small_number, [ ( "-" | "/" | "&" ), small_number ]`: `Week 12` or `Lanes 11-12`.
fn counted(input: &str) -> Parsed<'_, ()> {
    let word = verify(take_while1(char::is_alphabetic), |word: &str| is_counting(word, false));
    let range = opt((one_of("-/&"), small_number));
    value((), (word, opt(one_of(".")), one_of(" "), small_number, range, not(thousands))).parse(input)
}

/// The 2 of `Bob 2 150 160`. Several in a row are figures, as handicaps or points are.
fn lone_digit(input: &str) -> Parsed<'_, ()> {
    let nonzero = verify(digits(1, 1), |&digit| digit > 0);
    value((), (nonzero, not(thousands), gap1, not(eof), not((digits(1, 1), word_end)))).parse(input)
}

fn small_number(input: &str) -> Parsed<'_, u32> {
    terminated(verify(digits(1, 2), |&number| number < LEAST_PLAIN_SCORE), word_end).parse(input)
}

/// `figure, { separator, figure }`, where the first separator sets the kind of all.
fn figures<'a>(text: &'a str, input: &'a str) -> Parsed<'a, (Separator, Vec<Span>)> {
    let (input, first) = spanned(text, first_figure).parse(input)?;
    let kind = separator(input).map_or(Separator::Gap, |(_, kind)| kind);
    let next = preceded(verify(separator, |&next| next == kind), spanned(text, later_figure));
    let (input, mut all) = many_m_n(0, MOST_FIGURES, next).parse(input)?;
    all.insert(0, first);
    // `212-555-1234` is a telephone number.
    if kind == Separator::Stroke && all.iter().any(|span| digits(4, 9).parse(&text[span.clone()]).is_ok()) {
        return fail().parse(input);
    }
    Ok((input, (kind, all)))
}

/// `separator = "+" | "-" | "/" | " - " | gap, [ "and" | "&" ]`
fn separator(input: &str) -> Parsed<'_, Separator> {
    let and = opt((alt((tag("and"), tag("&"))), gap1));
    alt((
        value(Separator::Plus, (spaces, one_of("+"), spaces)),
        value(Separator::Stroke, alt((one_of("-"), delimited(spaces, one_of("/"), spaces)))),
        value(Separator::SpacedDash, (one_of(" "), one_of("-"), one_of(" "))),
        value(Separator::Gap, (gap1, and)),
    ))
    .parse(input)
}

/// `figure = number | annotated | mistyped`: `150`, `1,480`, `b130`, `140*`, `1?0` or `18O`.
fn figure(input: &str) -> Parsed<'_, &str> {
    let grouped = value((), (digits(1, 1), thousands));
    let is_part = |c: char| {
        c.is_numeric() || c.is_ascii_alphabetic() || matches!(c, '?' | '*' | '\u{fe0f}' | '\u{20e3}')
    };
    let plain = value((), (verify(take_while_m_n(1, 12, is_part), is_figure), opt((tag(".0"), not(digit)))));
    // `160.5`, `90%` and `7:30` are other things.
    let goes_on = alt((value((), (one_of(".:"), digit)), value((), one_of("%$£€:"))));
    let (after, _) = (alt((grouped, plain)), word_end, not(goes_on)).parse(input)?;
    Ok((after, &input[..input.len() - after.len()]))
}

fn thousands(input: &str) -> Parsed<'_, ()> {
    value((), (one_of(","), digits(3, 3), not((one_of(","), digit)))).parse(input)
}

fn is_figure(word: &str) -> bool {
    // Only a frame or a telephone number has a 0 in front.
    if word.len() > 1 && word.starts_with('0') {
        return false;
    }
    is_score(word) || Term::of(word) == Some(Term::Unbowled) || is_mistyped(word)
}

/// A score with a letter in it or beside it. It stays among the figures, so that it is refused or noted.
fn is_mistyped(word: &str) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let has_one_other = digits + 1 == word.len();
    match digits {
        _ if word.starts_with('G') || word.contains(['X', 'x']) => false,
        1 => has_one_other && word.starts_with(|c: char| c.is_ascii_digit()),
        2 => has_one_other,
        _ => has_one_other || pins(word).is_some(),
    }
}

/// A row of figures begins with one that has digits, so `Blind` before it is a label.
fn first_figure(input: &str) -> Parsed<'_, &str> {
    let digit_ahead = peek((take_while(char::is_alphabetic), digit));
    preceded(digit_ahead, figure).parse(input)
}

/// A figure, unless it begins a remark, as those of `3 splits`, `7-10 split`, `160 avg` and `1/15/2026` do.
fn later_figure(input: &str) -> Parsed<'_, &str> {
    let letters = || take_while1(char::is_alphabetic);
    let count = value(
        (),
        (
            small_number,
            alt((value((), (spaces, letters())), value((), (one_of("-/"), digits(1, 2), spaces, letters())))),
        ),
    );
    let average = (figure, spaces, verify(letters(), labels_average), not((take_while(is_sign), digit)));
    let unbowled = terminated(recognize(one_of("-")), peek((gap1, alt((figure, tag("="))))));
    // `A` is a blind's letter, but not in `a good night` or `and a 98`.
    let article = alt((
        value((), (satisfy(char::is_alphabetic), one_of(" "), not(figure), letters())),
        value((), (tag("a "), digit)),
    ));
    preceded(not(alt((count, value((), average), article, value((), (date, eof))))), alt((figure, unbowled)))
        .parse(input)
}

/// `sum = ( "=" | "->" | "=>" | "→" | sum_word, [ ":" | "=" ] | "for", [ "a" ] ), figure`
fn sum(text: &str) -> impl Rule<'_, Span> {
    let is_sum_word = |word: &str| matches!(Term::of(word), Some(Term::Total | Term::Series | Term::Scratch));
    let sign = alt((
        value((), (one_of("=-"), one_of(">"))),
        value((), one_of("=→")),
        value(
            (),
            (
                opt((one_of("-("), spaces)),
                verify(take_while1(char::is_alphabetic), is_sum_word),
                take_while(is_sign),
            ),
        ),
        value((), (tag_no_case("for a"), peek((spaces, digits(3, 4))))),
    ));
    delimited((gap, sign, spaces), spanned(text, figure), opt(one_of(")")))
}

/// `handicap = "+", figure, [ word ], "=", figure`
fn handicap(text: &str) -> impl Rule<'_, (Span, Span)> {
    let equals = (spaces, take_while(char::is_alphabetic), spaces, one_of("="), spaces);
    (preceded((spaces, one_of("+"), spaces), spanned(text, figure)), preceded(equals, spanned(text, figure)))
}

/// `aside = "(", figure, ")" | "-", figure`. After a dash it must end the line.
fn aside(text: &str) -> impl Rule<'_, Span> {
    let bracketed = spanned(text, (one_of("("), figure, one_of(")")));
    let dashed = delimited((one_of("-"), spaces), spanned(text, figure), eof);
    preceded(gap, alt((bracketed, dashed)))
}

/// `remark`: the rest of the line. It begins apart from the last figure, and not with a mark or a number alone.
fn remark(text: &str) -> impl Rule<'_, Span> {
    let ending = alt((value((), eof), value((), (opt(one_of("-")), one_of(" \t,;|.!(・")))));
    let lone_number = (gap, not((date, eof)), digit, take_till(char::is_alphabetic), eof);
    let checks = (peek(ending), not(lone_number), gap);
    preceded(checks, (rest_len, rest)).map(|(length, _)| text.len() - length..text.len())
}

/// Japanese separates scores with middle dots.
fn is_gap(c: char) -> bool {
    is_separator(c) || matches!(c, '・' | '･' | '·' | '"')
}

fn is_sign(c: char) -> bool {
    matches!(fold(c), ' ' | ':' | '=' | '.')
}

fn gap(input: &str) -> Parsed<'_, usize> {
    many0_count(gap1).parse(input)
}

fn gap1(input: &str) -> Parsed<'_, &str> {
    take_while1(is_gap).parse(input)
}

fn spaces(input: &str) -> Parsed<'_, &str> {
    take_while(|c| fold(c) == ' ').parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The label, the figures, the sum, the aside and the remark, with bars between them.
    fn parts(text: &str) -> Option<String> {
        let line = ScoreLine::of(text, 0..text.len())?;
        let figures: Vec<&str> = line.figures.into_iter().map(|span| &text[span]).collect();
        let [label, sum, aside, remark] = [Some(line.label), line.sum, line.aside, Some(line.remark)]
            .map(|span| text[span.unwrap_or(0..0)].trim());
        Some([label, &figures.join(" "), sum, aside, remark].join("|"))
    }

    #[test]
    fn each_part_of_a_line_is_found() {
        let cases = [
            ("Ann: 166 120 = 286 - 3 splits", "Ann:|166 120|286||- 3 splits"),
            ("Ann 166 120 3 splits", "Ann|166 120|||3 splits"),
            ("Ann 166, 120 and 140, 142 avg", "Ann|166 120 140|||142 avg"),
            ("Ann 166 120 - 200 next time", "Ann|166 120|||- 200 next time"),
            ("• Marlo (168) 222-183-221=626 (209)", "• Marlo (168)|222 183 221|626|(209)|"),
            ("Week 12 Jan 6 156・172 total: 328", "Week 12 Jan 6|156 172|328||"),
            ("3) 148 (forgot the frames)", "3)|148|||(forgot the frames)"),
            ("12 Bob 2 b130 18O DNB", "Bob 2|b130 18O DNB|||"),
            ("Series: 1,480", "Series:|1,480|||"),
            ("Handicap 5 5 15", "Handicap|5 5 15|||"),
        ];
        for (text, wanted) in cases {
            assert_eq!(parts(text).as_deref(), Some(wanted), "{text}");
        }
    }

    #[test]
    fn a_line_that_only_partly_matches_fails() {
        for text in
            ["Week 12", "Pat Jones 555-0142", "Dues $150", "Ann 150 160/170", "Ann 81 72 9-", "90% of"]
        {
            assert_eq!(parts(text), None, "{text}");
        }
    }
}
