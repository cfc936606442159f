//! A line of figures that is in no table, such as `Series: 480` or `Ann 150 161 142 = 453`.

use super::name_alone;
use crate::Card;
use crate::notation::label;
use crate::notation::word::{Class, Word, is_counting, words};
use crate::sheet::bind::{Binder, Naming, Unmarked};
use crate::sheet::cells::Cell;
use crate::sheet::recap::{Over, Pins, Slot, is_score, value};
use crate::sheet::source::Row;
use crate::sheet::vocabulary::{Term, is_other_figure, terms};

/// What the card's line is, if it is a label and figures. The card gets the label as its name.
pub(super) fn of_line(card: &mut Card) -> Option<Unmarked> {
    let text = card.text.split(" #").next()?;
    let all = figures_and_words(text);
    let (figures, others) = sums(&all).map_or_else(
        || (last_figures(&all), 0),
        |run| {
            let rest = all.iter().filter(|word| word.span.start > run[run.len() - 1].span.start);
            (run, rest.filter(|word| is_figure(word)).count() as u64)
        },
    );
    let first = figures.first()?.span.clone();
    let before = text[..first.start].trim_end_matches([' ', '=']);
    let label = label::name(before);
    if let Some(sum) = Unmarked::of_label(label).filter(|_| label.split(' ').count() < 6) {
        return Some(sum.with_figures(slots(text, figures, true), others));
    }
    let values = || figures.iter().map(|word| value(word.text.trim_matches(['(', ')'])));
    let naming = Naming::of_label(label);
    let is_named = name_alone(label.split(" (").next()?).is_some() || naming == Naming::Game;
    let is_marked = figures.len() > 1 || before != label || &text[before.len()..first.start] != " ";
    let are_scores = figures.len() <= 10
        && values().any(|value| value.is_none_or(|value| value > 99))
        && values().all(|value| value < Some(300 * figures.len() as i32 + 700));
    // `Ann 150 + 30` and `Ann 150 = 180` are sums of something else.
    let is_other_sum = match figures.len() {
        1 => text.contains('+'),
        2 => text.contains(['+', '=']),
        _ => false,
    };
    let scores = Unmarked::scores(naming, first).with_figures(slots(text, figures, false), others);
    let name = (is_named && is_marked && are_scores && !is_other_sum).then(|| label.to_owned())?;
    card.name = name;
    Some(scores)
}

/// The name, if any, and the score of a line such as `Ann 150` or `150`. Only a list of them shows what they are.
pub(super) fn listed(text: &str) -> Option<(&str, Cell, i32)> {
    let last =
        words(text, 0..text.len()).take(6).last().filter(|last| text[last.span.end..].trim().is_empty())?;
    let (name, pins) =
        (text[..last.span.start].trim(), value(last.text).filter(|pins| (20..1000).contains(pins))?);
    (name.is_empty()
        || (name_alone(name) == Some(name)
            && terms(name).next().is_none()
            && !name.contains(char::is_numeric)))
    .then_some((name, last.span, pins))
}

pub(super) fn read_listed(row: Row<'_>, out: &mut Binder) -> Option<bool> {
    let ((name, score, _), mut card) = (listed(row.text)?, out.card(row));
    card.name.push_str(name);
    let figures = vec![((Over::Game(0), Pins::Scratch), score.clone())];
    Some(out.unmarked(card, 0, Unmarked::scores(Naming::of_label(name), score).with_figures(figures, 0)))
}

/// The words of a line, without its signs, and with `1,808` as one.
fn figures_and_words(text: &str) -> Vec<Word<'_>> {
    let mut all: Vec<Word<'_>> = Vec::new();
    for word in words(text, 0..text.len()).take(40).filter(|word| !["=", "+", "-"].contains(&word.text)) {
        let is_thousands = |last: &Word<'_>| {
            last.text.len() == 1
                && &text[last.span.end..word.span.start] == ","
                && value(&text[last.span.start..word.span.end]) > Some(999)
        };
        let start = all.pop_if(|last| is_thousands(last)).map_or(word.span.start, |last| last.span.start);
        all.push(Word { text: &text[start..word.span.end], span: start..word.span.end });
    }
    all
}

fn is_figure(word: &Word<'_>) -> bool {
    let is_word = word.class() == Class::Name && !word.text.contains(char::is_numeric);
    is_score(word.text.trim_matches(['(', ')'])) && !is_word
}

/// The figures that follow a word for a sum, though a remark comes after them, as in `Series: 480 (avg 160)`.
fn sums<'a, 'b>(all: &'b [Word<'a>]) -> Option<&'b [Word<'a>]> {
    let label = all.iter().take(5).position(|word| terms(word.text).any(Term::is_sum))?;
    let is_pins = |word: &Word<'_>| is_figure(word) && word.text.len() > 1;
    let start = label + all[label..].iter().take(5).position(is_pins)?;
    let run = &all[start..start + all[start..].iter().take_while(|word| is_figure(word)).count()];
    let is_after_scores = all[..label].iter().any(|word| is_figure(word) && word.text.len() > 2);
    let is_remarked = all
        .get(start + run.len())
        .is_none_or(|next| is_other_figure(next.text) || terms(next.text).next().is_some());
    (!is_after_scores && is_remarked).then_some(run)
}

/// The scores that end a line, without a number that belongs to its label, as in `Game 2 150`.
fn last_figures<'a, 'b>(all: &'b [Word<'a>]) -> &'b [Word<'a>] {
    let first = all.iter().rposition(|word| !is_figure(word)).map_or(0, |last| last + 1);
    let is_counted = first > 0
        && first + 1 < all.len()
        && all[first].text.len() < 3
        && is_counting(all[first - 1].text, true);
    &all[first + usize::from(is_counted)..]
}

/// What each figure is: games, then perhaps their series, then perhaps `+ handicap = total`.
fn slots(text: &str, figures: &[Word<'_>], is_sum: bool) -> Vec<(Slot, Cell)> {
    let follows = |nth: usize, sign: char| {
        nth > 0 && text[figures[nth - 1].span.end..figures[nth].span.start].contains(sign)
    };
    let pins = |nth: usize| value(figures[nth].text.trim_matches(['(', ')'])).unwrap_or(0);
    let count = figures.len();
    let has_handicap = count > 2
        && follows(count - 1, '=')
        && follows(count - 2, '+')
        && !follows(count - 3, '+')
        && (count > 3 || is_sum || pins(1) < 100);
    let last = count - 1 - 2 * usize::from(has_handicap);
    let (sum, most) = ((0..last).map(pins).sum::<i32>(), (0..last).map(pins).max().unwrap_or(0));
    let is_near = match pins(last) {
        301.. => 2 * pins(last) > sum + most,
        pins => pins == sum || (last > 2 && 5 * (pins - sum).abs() <= sum),
    };
    let has_series =
        follows(last, '=') || (last > 0 && figures[last].text.starts_with('(')) || (last > 1 && is_near);
    let over = |nth: usize| {
        if (nth >= last && has_series) || (last == 0 && is_sum) || (nth > last && last > 0) {
            Over::Series
        } else {
            Over::Game(nth.min(last))
        }
    };
    let slot =
        |nth: usize| (over(nth), [Pins::Scratch, Pins::Handicap, Pins::Total][nth.saturating_sub(last)]);
    figures.iter().enumerate().map(|(nth, word)| (slot(nth), word.span.clone())).collect()
}
