//! Lists what a line could mean: where its game could end, and the styles that it could be written in.
//! `label` lists where it could begin. Nothing here plays a ball.

use std::ops::Range;

use super::lexer::{fold, is_separator, is_wrapper, mark_of, pins};
use super::styles::{Dialect, Style, piece_of};
use super::syntax::Opening;
use super::tail::tail;
use super::word::{Class, classify, words};
use crate::Reading;
use crate::notation::few::Few;

/// The words of a game, wherever they stand.
pub(crate) trait Words<'a>: Iterator<Item = &'a str> + Clone {}

impl<'a, T: Iterator<Item = &'a str> + Clone> Words<'a> for T {}

/// No game has this many words, and a long line of chat need not be tried at each of them.
const MOST_WORDS: usize = 64;

/// The bytes at which a game that begins `text[span]` could end, likeliest first.
pub(super) fn game_ends(text: &str, span: Range<usize>) -> Few<usize, 12> {
    let mut ends = Few::default();
    for &end in &*tails(text, span.clone()) {
        // The numbers and dashes before a tail may belong to it: `- 167`, `167 49 216`, `167 + 49 = 216`.
        let (mut before, first) = (&text[span.start..end], ends.len());
        ends.push(end);
        while let Some((rest, last)) = before.trim_end_matches(is_separator).rsplit_once(is_separator)
            && let last = last.trim_matches(|c| c == '*' || is_wrapper(c))
            && (last == "+" || matches!(classify(last), Class::Number | Class::Dash))
            && ends.len() < first + 6
        {
            ends.push(span.start + rest.len());
            // A last number that is too long for a frame is sooner a total.
            if ends.len() == first + 2 && last.len() > 2 {
                ends.swap(first, first + 1);
            }
            before = rest;
        }
    }
    ends
}

/// Where a tail could begin with something that is no mark. The last is a sure tail, or else the end.
fn tails(text: &str, span: Range<usize>) -> Few<usize, 4> {
    let is_stray = |c: char| mark_of(c).is_none() && !is_separator(c);
    let Some(first) = text[span.clone()].find(is_stray) else { return Few::of(span.end) };
    let from = span.start + text[span.start..span.start + first].trim_end_matches(|c| !is_separator(c)).len();
    let (mut starts, mut has_remark) = (Few::default(), false);
    for word in words(text, from..span.end).take(MOST_WORDS).filter(|word| word.text.contains(is_stray)) {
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

/// Whether each word of `game` is a number, and is meant as one ball.
pub(super) fn are_rolls<'a>(game: &str, mut words: impl Words<'a>, reading: Reading) -> bool {
    let opening = game.chars().take_while(|&c| is_wrapper(c) || is_separator(c)).filter(|&c| is_wrapper(c));
    let is_meant = match reading {
        Reading::Marks => false,
        _ if matches!(opening.last().map(fold), Some('[' | '{')) => true,
        Reading::Auto => false,
        Reading::Rolls => true,
        Reading::PreferRolls => words.clone().nth(1).is_none() || words.clone().any(|word| word.len() != 2),
    };
    is_meant && words.all(is_number)
}

/// The ordinary styles that `words` could be in, likeliest first. `tens` is whether `10` may be one ball.
pub(super) fn styles<'a>(mut words: impl Words<'a>, are_rolls: bool, tens: bool) -> Few<Dialect, 3> {
    if are_rolls || words.clone().all(|word| is_one_ball(word, tens)) {
        return [Style::Balls, Style::Padded].into_iter().map(|style| Dialect::new(style, false)).collect();
    }
    let has_ten = tens && words.clone().any(has_ten);
    let is_hyphenated = |word: &&str| piece_of(word, false).is_some_and(|piece| piece.hyphen.is_some());
    let only = words.next().filter(|first| words.next().is_none() && !is_hyphenated(first));
    let style = if only.is_some() { Style::Run } else { Style::Frames };
    let is_dashed = only.is_some_and(|only| only.matches(|c| fold(c) == '-').count() > 1);
    let listed = [(true, style, false), (has_ten, style, true), (is_dashed, Style::Dashed, false)];
    listed
        .into_iter()
        .filter_map(|(applies, style, tens)| applies.then_some(Dialect::new(style, tens)))
        .collect()
}

/// The styles that count only where no ordinary one gives a game.
pub(super) fn last_resorts<'a>(words: impl Words<'a>, tens: bool) -> Few<Dialect, 4> {
    // Among numbers that are nearly all single balls, a `12` is a mistyped ball and not a frame.
    let count = |test: fn(&str) -> bool| words.clone().filter(|word| test(word)).count();
    let is_list = tens
        && words.clone().all(is_number)
        && count(|word| is_one_ball(word, false)) > 2
        && count(|word| is_one_ball(word, true)) >= 3 * count(|word| !is_one_ball(word, true));
    let styles = [Style::Joined("/"), Style::Joined("-"), Style::FixedWidth];
    styles
        .into_iter()
        .chain(is_list.then_some(Style::Balls))
        .map(|style| Dialect::new(style, false))
        .collect()
}

fn is_one_ball(word: &str, tens: bool) -> bool {
    piece_of(word, tens).is_some_and(|piece| piece.marks.len() == 1)
}

fn is_number(word: &str) -> bool {
    matches!(pins(word), Ok(("", _)))
}

pub(super) fn has_ten(word: &str) -> bool {
    word.chars().zip(word.chars().skip(1)).any(|(one, zero)| fold(one) == '1' && fold(zero) == '0')
}
