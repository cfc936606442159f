//! Lists what a line could mean: where its game could end, and the styles that it could be written in.
//! `label` lists where it could begin. Nothing here plays a ball.

use std::iter::successors;
use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};

use super::characters::{fold, is_separator, is_wrapper, is_zero, mark_of};
use super::lexer::{count, glyph, leave, one_of, pins, unplayed};
use super::styles::{Dialect, Style, is_hyphenated, one_mark, whole_ball};
use super::syntax::{Mark, Opening};
use super::tail::tail;
use super::word::{Class, classify, words};
use crate::notation::few::Few;
use crate::{Options, Reading};

/// No game has this many words, and a long line of chat need not be tried at each of them.
const MOST_WORDS: usize = 64;

/// The words of a game, wherever they stand. They are found once, and rule out most styles.
pub(super) type GameWords<'a> = Few<&'a str, MOST_WORDS>;

/// The first nine frames of a padded list take two balls each, and the tenth two or three.
const PADDED_BEFORE_TENTH: usize = 18;
pub(super) const FEWEST_PADDED: usize = PADDED_BEFORE_TENTH + 2;

/// The bytes at which a game that begins `text[span]` could end, likeliest first.
pub(super) fn game_ends(text: &str, span: Range<usize>) -> impl Iterator<Item = usize> {
    /// `- 167 + 49` is the longest run of numbers and signs that a tail begins with, and `216` may follow.
    const MOST_BEFORE_TAIL: usize = 5;
    let tails = tails(text, span.clone());
    (0..tails.len()).flat_map(move |nth| {
        // The numbers and dashes before a tail may belong to it: `- 167`, `167 49 216`, `167 + 49 = 216`.
        let (end, before_figure) = (tails[nth], move |end| before_last_figure(text, span.start..end));
        let shorter = before_figure(end);
        let shortest =
            successors(shorter, move |&(end, _)| before_figure(end)).take(MOST_BEFORE_TAIL).skip(1);
        // A last number that is too long for a frame is more likely a total.
        let likeliest = match shorter {
            Some((shorter, figure)) if figure.len() > 2 => [Some(shorter), Some(end)],
            _ => [Some(end), shorter.map(|(shorter, _)| shorter)],
        };
        likeliest.into_iter().flatten().chain(shortest.map(|(end, _)| end))
    })
}

/// The last word of `text[span]` and the end of what is before it, if that word could be part of a tail.
fn before_last_figure(text: &str, span: Range<usize>) -> Option<(usize, &str)> {
    let words = text[span.clone()].trim_end_matches(is_separator);
    let (rest, last) = words.rsplit_once(is_separator)?;
    let last = last.trim_matches(|c| c == '*' || is_wrapper(c));
    // With a short year it may be a tenth frame, as `7/3/10` is.
    let has_long_year = || last.split(|c: char| !c.is_numeric()).any(|number| number.len() == "2026".len());
    let is_of_tail = match classify(last) {
        Class::Number | Class::Dash => true,
        Class::Date => has_long_year(),
        _ => last == "+",
    };
    is_of_tail.then_some((span.start + rest.len(), last))
}

/// Where a tail could begin with something that is no mark. The last is a sure tail, or else the end.
fn tails(text: &str, span: Range<usize>) -> Few<usize, 4> {
    let Some(first) = find_stray(&text[span.clone()]) else { return Few::of(span.end) };
    let from = span.start + text[span.start..span.start + first].trim_end_matches(|c| !is_separator(c)).len();
    let (mut starts, mut has_remark) = (Few::default(), false);
    for word in words(text, from..span.end).take(MOST_WORDS).filter(|word| find_stray(word.text).is_some()) {
        // The `F` of `Final` is a mark too, and `X81=167` has no gap before its tail.
        let within = word
            .text
            .match_indices(|c: char| is_stray(c) && !c.is_alphabetic() && !"*)[]".contains(c))
            .take(2);
        for start in [0]
            .into_iter()
            .chain(within.map(|(at, _)| at).filter(|&at| at > 0))
            .map(|at| word.span.start + at)
        {
            let Some(tail) = tail(text, start..span.end) else { continue };
            if tail.opening == Opening::Sign || !has_remark {
                starts.push(start);
            }
            if tail.opening == Opening::Sign {
                return starts;
            }
            has_remark |= tail.opening == Opening::Remark;
        }
    }
    starts.push(span.end);
    starts
}

fn is_stray(c: char) -> bool {
    mark_of(c).is_none() && !is_separator(c)
}

/// The first character that is no mark, no separator, and no part of a count's leave.
fn find_stray(text: &str) -> Option<usize> {
    // Digits, spaces and canonical marks are nearly all of a game, and need no decoding.
    let mut start = text.bytes().position(|byte| !matches!(byte, b' ' | b'-' | b'/'..=b'9' | b'X'))?;
    loop {
        let at = start + text[start..].find(is_stray)?;
        match leave(&text[at..]) {
            Ok((rest, _)) if text[..at].ends_with(|c: char| c.is_ascii_digit()) => {
                start = text.len() - rest.len()
            }
            _ => return Some(at),
        }
    }
}

/// What a game's words show of its style, before any of them is cut into marks.
#[derive(Clone, Copy)]
pub(super) struct StyleClues<'a> {
    words: &'a [&'a str],
    /// Whether each word is one ball, or is meant as one.
    is_list: bool,
    may_be_padded: bool,
    /// Whether `10` may be one ball.
    tens: bool,
}

impl<'a> StyleClues<'a> {
    /// The clues in the `words` of a `game` on a line.
    pub(super) fn of_words(game: &str, words: &'a [&'a str], options: Options) -> Self {
        let tens = options.reading != Reading::Marks;
        let is_list =
            words.iter().all(|word| is_one_ball(word, tens)) || are_rolls(game, words, options.reading);
        let may_be_padded = words.len() >= FEWEST_PADDED && has_padded_strike(words.iter().copied(), options);
        Self { words, is_list, may_be_padded, tens }
    }

    /// The clues in some `cells`, and in the `words` in them. If they are `by_ball`, each holds one ball.
    pub(super) fn of_cells(
        cells: impl Iterator<Item = &'a str>,
        words: &'a [&'a str],
        by_ball: bool,
        options: Options,
    ) -> Self {
        let tens = options.reading != Reading::Marks;
        let is_list = by_ball || words.iter().all(|word| is_one_ball(word, tens));
        Self { words, is_list, may_be_padded: is_list && has_padded_strike(cells, options), tens }
    }

    pub(super) fn is_list_of_numbers(self) -> bool {
        self.is_list && self.words.iter().all(|word| word.starts_with(char::is_numeric))
    }

    /// The ordinary styles that the words could be in, likeliest first.
    pub(super) fn styles(self) -> Few<Dialect, 3> {
        let mut styles = Few::default();
        if self.is_list {
            styles.push(Dialect::new(Style::Balls, false));
            styles.extend(self.may_be_padded.then_some(Dialect::new(Style::Padded, false)));
            return styles;
        }
        let run = match *self.words {
            [only] if !is_hyphenated(only) => Some(only),
            _ => None,
        };
        let style = if run.is_some() { Style::Run } else { Style::Frames };
        styles.push(Dialect::new(style, false));
        if self.tens && self.words.iter().any(|word| has_ten(word)) {
            styles.push(Dialect::new(style, true));
        }
        if run.is_some_and(may_be_dashed) {
            styles.push(Dialect::new(Style::Dashed, false));
        }
        styles
    }

    /// The styles that count only where no ordinary one gives a game.
    pub(super) fn last_resorts(self) -> Few<Dialect, 4> {
        let has = |test: fn(char) -> bool| self.words.iter().any(|word| word.contains(test));
        let styles = [
            (Style::Joined("/"), has(|c| fold(c) == '/')),
            (Style::Joined("-"), has(|c| fold(c) == '-')),
            (Style::FixedWidth, has(|c| mark_of(c) == Some(Mark::Strike))),
            (Style::Balls, self.tens && self.is_mistyped_list()),
        ];
        styles
            .into_iter()
            .filter(|&(_, applies)| applies)
            .map(|(style, _)| Dialect::new(style, false))
            .collect()
    }

    /// Among numbers that are nearly all single balls, a `12` is a mistyped ball and not a frame.
    fn is_mistyped_list(self) -> bool {
        let balls = |tens| self.words.iter().filter(|word| is_one_ball(word, tens)).count();
        self.words.iter().all(|word| is_number(word))
            && balls(false) > 2
            && 4 * balls(true) >= 3 * self.words.len()
    }
}

/// Whether each word of `game` is a number, and is meant as one ball.
fn are_rolls(game: &str, words: &[&str], reading: Reading) -> bool {
    let opening = game.chars().take_while(|&c| is_wrapper(c) || is_separator(c)).filter(|&c| is_wrapper(c));
    let is_meant = match reading {
        Reading::Marks => false,
        _ if matches!(opening.last().map(fold), Some('[' | '{')) => true,
        Reading::Auto => false,
        Reading::Rolls => true,
        Reading::PreferRolls => words.len() < 2 || words.iter().any(|word| word.len() != 2),
    };
    is_meant && words.iter().all(|word| is_number(word))
}

/// Whether a list of balls has a strike that shares its two places with a zero or a blank. Without one, it reads the
/// same padded or not.
fn has_padded_strike<'a>(balls: impl Iterator<Item = &'a str>, options: Options) -> bool {
    let is_strike = |text: &str| {
        let is_given = |pins: u8| options.no_tap.is_some_and(|rule| rule.gives(pins.into()));
        whole_ball(text).is_some_and(|mark| mark.is_ten() || mark.pins().is_some_and(is_given))
    };
    let is_blank = |text: &str| unplayed(text).is_ok();
    let mut balls = balls.take(PADDED_BEFORE_TENTH);
    while let (Some(first), Some(second)) = (balls.next(), balls.next()) {
        let is_padding = second.starts_with(is_zero) || is_blank(second);
        if (is_padding && is_strike(first)) || (is_blank(first) && is_strike(second)) {
            return true;
        }
    }
    false
}

/// Whether a run begins with two balls that each have a dash after them. With only one dash, `10-7` is a frame.
fn may_be_dashed(run: &str) -> bool {
    let ball_and_dash = || (count, opt(leave), one_of("-"));
    (ball_and_dash(), ball_and_dash()).parse(run).is_ok()
}

fn is_one_ball(word: &str, tens: bool) -> bool {
    word.len() == 1 || (tens && word == "10") || one_mark(word, tens).is_some()
}

fn is_number(word: &str) -> bool {
    matches!(pins(word), Ok(("", _)))
}

/// Whether `10` stands anywhere but in a leave.
pub(super) fn has_ten(word: &str) -> bool {
    if word.bytes().all(|byte| byte.is_ascii() && byte != b'0') {
        return false;
    }
    let mut before = ' ';
    let mut rest = word;
    while let Ok((after, c)) = alt((value('[', leave), glyph)).parse(rest) {
        if (before, c) == ('1', '0') {
            return true;
        }
        (before, rest) = (c, after);
    }
    false
}
