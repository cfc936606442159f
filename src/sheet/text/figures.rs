//! A line of figures that is in no table, such as `Series: 480` or `Ann 150 161 142 = 453`.

use std::ops::Range;

use super::kinds::without_no_tap;
use super::names::{likelihood, name_on};
use crate::card::draft::Draft;
use crate::notation::date::{find_date, is_vague_date, is_whole_date};
use crate::notation::facts::Facts;
use crate::notation::label;
use crate::notation::lexer::fold;
use crate::notation::styles::is_marks;
use crate::notation::word::{Class, Word, is_counting, words};
use crate::sheet::found::{Entry, Figures, Found, Naming};
use crate::sheet::keywords::{Likelihood, Term, is_all_terms, is_other_figure, is_week, terms};
use crate::sheet::part::figure::{is_score, value};
use crate::sheet::part::item::Kind;
use crate::sheet::part::slot::{Over, Pins, Slot};

/// No line of scores has this many words. A longer one is left to the books.
const MOST_WORDS: usize = 40;

/// A label, figures, and perhaps a remark.
#[derive(Debug)]
pub(crate) struct FigureLine {
    pub(crate) name: String,
    /// Whether the name only says which game it is.
    pub(crate) is_only_labelled: bool,
    pub(crate) facts: Facts,
    pub(crate) figures: Figures,
    pub(crate) evidence: Evidence,
}

impl FigureLine {
    /// Whether no marks follow its figures, as they do in `Ann 150 X 7/`.
    pub(crate) fn ends_in_figures(&self, text: &str) -> bool {
        let end = self.figures.own.last().map_or(0, |(_, span)| span.end);
        !words(text, end..text.len())
            .any(|word| word.class() == Class::Frame && word.text.contains(['X', '/']))
    }

    /// What it shows of the sheet's way with series, unless it has too few figures.
    pub(crate) fn series(&self, text: &str) -> Option<Series> {
        let series = self.figures.own.iter().find(|((over, _), _)| *over == Over::Series);
        (self.figures.own.len() > 2).then(|| match series {
            None => Series::None,
            Some((_, span)) if pins(&text[span.clone()]) > Some(300) || text.contains('=') => Series::Sure,
            Some(_) => Series::OrGame,
        })
    }

    /// What was found, given a draft of its row.
    pub(crate) fn found(self, mut draft: Box<Draft>) -> Found {
        (draft.name, draft.is_only_labelled, draft.facts) = (self.name, self.is_only_labelled, self.facts);
        let naming = if self.figures.kind == Kind::Bowler { Naming::of(&draft) } else { Naming::Own };
        Found::Figures(Entry { draft, naming }, Box::new(self.figures))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Series {
    None,
    /// The last figure is the sum of the others, and could be a game too.
    OrGame,
    Sure,
}

/// What a line shows by itself, worst first. The sheet's habits say how much is enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    /// One number, as in `Ann 150` or `150`. Only a list of them shows what they are.
    Listed,
    /// Low scores, or a label that may be no name. Other lines of scores must show what they are.
    Likely,
    Plain,
    /// Its series is the sum of its scores.
    AddsUp,
}

/// What a label says of a row's figures, if they are no bowler's: that they add up others, or are such as averages.
/// All of it must be keywords, but for a name before keywords that are not written as a surname: `Ann series`.
pub(crate) fn kind_of(label: &str) -> Option<Kind> {
    let keywords = match owner_and_rest(label) {
        _ if Term::of(label).is_some() => label,
        _ if is_all_terms(label) && likelihood(label) != Likelihood::Sure => label,
        Some(rest) if is_all_terms(rest) => rest,
        _ => return None,
    };
    match Term::of(keywords) {
        Some(Term::Running) => Some(Kind::Aside),
        Some(Term::Team) if keywords == label => Some(Kind::Sum),
        _ if is_other_figure(keywords) => Some(Kind::Aside),
        term => term.into_iter().chain(terms(keywords)).any(Term::is_sum).then_some(Kind::Sum),
    }
}

/// What follows the name in `Ann Lee series` or `Ann's Total`.
fn owner_and_rest(label: &str) -> Option<&str> {
    let mut spaces = label.match_indices(' ').map(|(at, _)| label.split_at(at));
    let (_, rest) = spaces.find(|(owner, rest)| {
        owner.ends_with("'s") || owner.ends_with("’s") || rest[1..].starts_with(char::is_lowercase)
    })?;
    label.starts_with(char::is_uppercase).then_some(rest)
}

/// `text` from byte `start`, if it is a line of figures. Where the sheet's lines `lack_series`, a last figure that could
/// be a game is one, even if the others add up to it.
pub(crate) fn of_line(text: &str, start: usize, lack_series: bool) -> Option<FigureLine> {
    let end = text[start..].find(" # ").map_or(text.len(), |length| start + length);
    let all = figures_and_words(text, start..end)?;
    let run = run_of_figures(text, &all)?;
    let remark = &all[run.end..];
    let (mut figures, mut others) = (&all[run], remark.iter().filter(|word| is_figure(word)).count() as u64);
    let mut label_end = figures[0].span.start;
    let kind = kind_of(label::name(text[start..label_end].trim_end_matches([' ', '=', '('])))
        .filter(|_| text[start..label_end].split(' ').count() < 7);
    let may_be_sum = !lack_series
        || kind.is_some()
        || text[label_end..].contains('=')
        || figures.last().is_some_and(|last| pins(last.text) > Some(300));
    if kind.is_none() {
        let scores = scores_among(text, figures, may_be_sum);
        // The 2 of `Bob 2` is part of the name.
        if scores.start > 0
            && figures[0].text.len() == 1
            && text[..label_end].strip_suffix(' ').is_some_and(|name| !name.ends_with(' '))
            && !text[start..label_end].contains(':')
        {
            label_end = figures[1].span.start;
        }
        (others, figures) = (others + (figures.len() - scores.len()) as u64, &figures[scores]);
    }
    let (label, own) = (
        text[start..label_end].trim_end_matches([' ', '=']),
        slots(text, figures, kind.is_some(), may_be_sum),
    );
    let (mut name, mut facts) = (String::new(), Facts::default());
    let is_only_labelled = match kind {
        Some(_) => {
            name.push_str(label::name(label));
            false
        }
        None => {
            !label::split(&without_no_tap(label), &mut name, &mut facts)
                || only_says_when(&name, &mut facts)
                || name.eq_ignore_ascii_case("game")
        }
    };
    let remark = remark.first().map_or("", |first| &text[first.span.start..end]);
    let after = name_on(remark.trim_matches(['(', ')', ' ']));
    if name.is_empty() && after.likelihood >= Likelihood::Maybe {
        name = after.text;
    }
    let evidence = match kind {
        Some(_) => {
            (remark.is_empty() || is_other_figure(remark) || terms(remark).next().is_some() || others == 0)
                .then_some(Evidence::Plain)?
        }
        None => {
            let is_marked = label.len() > label::name(label).len()
                || (!label.is_empty() && &text[start + label.len()..figures[0].span.start] != " ");
            let named =
                if is_only_labelled { Likelihood::Sure } else { likelihood(name.split(" (").next()?) };
            evidence(text, &own, &name, named, is_marked, remark)?
        }
    };
    let figures = Figures { kind: kind.unwrap_or(Kind::Bowler), first: figures[0].span.clone(), own, others };
    Some(FigureLine { name, is_only_labelled, facts, figures, evidence })
}

/// Whether what a label has for a name is the occasion: `1/6`, `Week 2`, `13th`, or `practice` after a date.
pub(crate) fn only_says_when(name: &str, facts: &mut Facts) -> bool {
    if !facts.date.is_empty() {
        return is_all_terms(name);
    } else if is_week(name) || is_whole_date(name) {
        facts.date.push_str(name);
    }
    !facts.date.is_empty() || (is_vague_date(name) && name.contains(char::is_numeric))
}

/// How plainly these figures are one bowler's scores, if they can be.
fn evidence(
    text: &str,
    own: &[(Slot, Range<usize>)],
    name: &str,
    named: Likelihood,
    is_marked: bool,
    remark: &str,
) -> Option<Evidence> {
    let of = |wanted: fn(Over) -> bool| {
        own.iter()
            .filter(move |(slot, _)| wanted(slot.0) && slot.1 == Pins::Scratch)
            .map(|(_, span)| pins(&text[span.clone()]))
    };
    let (scores, series) =
        (|| of(|over| over != Over::Series), of(|over| over == Over::Series).next().flatten());
    let (count, span) = (scores().count(), own[0].1.start..own[own.len() - 1].1.end);
    // `Ann 150 + 30` and `Ann 150 = 180` are sums of something else, and a remark must not hide more scores.
    let is_other_sum = own.len() < 3
        && text[span.start..].contains(['+', '='])
        && (own.len() == 2 || text[span.end..].contains('+'));
    let hides_scores = remark.split([' ', ',', '.']).any(|word| matches!(value(word), Some(50..=300)))
        && !is_other_figure(remark);
    // Only a frame is written `09`.
    let is_possible = own.len() <= 13
        && !text[span.clone()].split([' ', ',', '\t']).any(|word| word.len() == 2 && word.starts_with('0'))
        && scores().all(|pins| pins < Some(300 * own.len() as i32 + 700))
        && scores().any(|pins| pins.is_none_or(|pins| pins >= 20));
    if is_other_sum || hides_scores || !is_possible || (named == Likelihood::No && !name.is_empty()) {
        return None;
    }
    let is_high = scores()
        .chain([series].into_iter().filter(Option::is_some))
        .any(|pins| pins.is_none_or(|pins| pins > 99));
    Some(match count {
        2.. if series.is_some() && series == scores().sum() && (is_high || text[span].contains('=')) => {
            Evidence::AddsUp
        }
        1 if !remark.is_empty() && named < Likelihood::Sure => return None,
        1 if !name.is_empty() && is_all_terms(name) && named < Likelihood::Sure => return None,
        1 if !is_marked && own.len() == 1 => Evidence::Listed,
        _ if !is_high => Evidence::Likely,
        _ if named == Likelihood::Sure && (remark.is_empty() || count > 1) => Evidence::Plain,
        3.. if is_marked || scores().all(|pins| matches!(pins, Some(50..=300))) => Evidence::Plain,
        _ => Evidence::Likely,
    })
}

fn pins(figure: &str) -> Option<i32> {
    value(figure.trim_matches(['(', ')']))
}

/// The words of a line without its signs and its date, with `1,808` as one, and `150-161-142` as three.
fn figures_and_words(text: &str, span: Range<usize>) -> Option<Vec<Word<'_>>> {
    let date = find_date(&text[span.clone()])
        .map_or(0..0, |(date, _)| span.start + date.start..span.start + date.end);
    let mut all: Vec<Word<'_>> = Vec::new();
    for word in
        words(text, span).filter(|word| !matches!(word.text, "=" | "+") && word.class() != Class::Dash)
    {
        let is_thousands = |last: &Word<'_>| {
            last.text.len() == 1
                && &text[last.span.end..word.span.start] == ","
                && value(&text[last.span.start..word.span.end]) > Some(999)
        };
        let start = all.pop_if(|last| is_thousands(last)).map_or(word.span.start, |last| last.span.start);
        let is_sign = |c| matches!(fold(c), '-' | '/' | '+' | '=');
        let parts = || word.text.split(is_sign).filter(|part| !part.is_empty());
        if date.contains(&word.span.start) {
            all.push(Word { text: "date", span: word.span });
        } else if word.text.contains(is_sign)
            && parts().all(|part| !part.starts_with('0') && matches!(value(part), Some(20..=999)))
            && (parts().any(|part| part.len() > 2) || word.text.starts_with('+'))
        {
            let place = |part: &str| word.span.start + (part.as_ptr() as usize - word.text.as_ptr() as usize);
            all.extend(parts().map(|part| Word { text: part, span: place(part)..place(part) + part.len() }));
        } else {
            all.push(Word { text: &text[start..word.span.end], span: start..word.span.end });
        }
        if all.len() > MOST_WORDS {
            return None;
        }
    }
    Some(all)
}

fn is_figure(word: &Word<'_>) -> bool {
    let is_word = word.class() == Class::Name && !word.text.contains(char::is_numeric);
    is_score(word.text.trim_matches(['(', ')'])) && !is_word
}

/// The first figures in a row that could be more than a label's number. A score with a slip of the finger, such as
/// `18O`, stays among them, to be refused.
fn run_of_figures(text: &str, all: &[Word<'_>]) -> Option<Range<usize>> {
    let is_mistyped = |nth: usize| {
        let (word, digits) = (all[nth].text, all[nth].text.matches(|c: char| c.is_ascii_digit()).count());
        let is_beside =
            all.get(nth + 1).is_some_and(is_figure) || (nth > 1 && is_figure(&all[nth - 1]) && digits > 1);
        let is_like = word.len() <= 4
            && digits + 1 == word.len()
            && (digits > 1 || word.starts_with(|c: char| c.is_ascii_digit()));
        nth > 0
            && is_beside
            && is_like
            && (word.len() > 2 || !is_marks(word))
            && !word.contains(['X', '/', '-'])
            && all[nth].class() != Class::Tag
            && !word.ends_with(':')
            && !word.starts_with(['G', '#'])
    };
    let is_counted = |nth: usize| {
        nth > 0
            && all[nth].text.len() < 3
            && is_counting(all[nth - 1].text, true)
            && !text[..all[nth].span.start].ends_with(", ")
            && kind_of(all[nth - 1].text).is_none()
    };
    let is_in_run = |nth: usize| (is_figure(&all[nth]) && !is_counted(nth)) || is_mistyped(nth);
    let is_telling = |word: &Word<'_>| word.text.len() > 1 && !word.text.starts_with('(') || word.text == "?";
    let mut start = 0;
    loop {
        start = (start..all.len()).find(|&nth| is_in_run(nth))?;
        let end = (start..all.len()).find(|&nth| !is_in_run(nth)).unwrap_or(all.len());
        if all[start..end].iter().any(is_telling)
            || (start > 0 && kind_of(all[start - 1].text).is_some() && end == all.len())
        {
            return Some(start..end);
        }
        start = end;
    }
}

/// Which of a bowler's figures are scores and their sums. An average in brackets is not, nor is what a sum leaves out.
fn scores_among(text: &str, figures: &[Word<'_>], may_be_sum: bool) -> Range<usize> {
    let (pins, is_bracketed) =
        (|nth: usize| pins(figures[nth].text).unwrap_or(0), |nth: usize| figures[nth].text.starts_with('('));
    let mut own = (0..figures.len()).find(|&nth| !is_bracketed(nth)).unwrap_or(0)..figures.len();
    let highest = (own.start..own.end - 1).map(pins).max().unwrap_or(0);
    own.end -= usize::from(own.len() > 1 && is_bracketed(own.end - 1) && 2 * pins(own.end - 1) < 3 * highest);
    let follows_sign = |nth: &usize| text[figures[nth - 1].span.end..figures[*nth].span.start].contains('=');
    let series = (own.start + 1..own.end).find(follows_sign).unwrap_or(own.end - 1);
    let adds_up = |&first: &usize| may_be_sum && (first..series).map(pins).sum::<i32>() == pins(series);
    // Before real scores, a very small number is a week, a lane or a handicap.
    let is_too_small = |&first: &usize| {
        first + 2 < own.end
            && figures[first].text.len() < 3
            && pins(first) < 32
            && (first + 1..own.end).all(|nth| pins(nth) > 3 * pins(first).max(20))
    };
    let first = (own.start..series.saturating_sub(1))
        .find(adds_up)
        .unwrap_or(own.start + usize::from(is_too_small(&own.start)));
    first..own.end
}

/// What each figure is: games, then perhaps their series, then perhaps `+ handicap = total`.
fn slots(text: &str, figures: &[Word<'_>], is_sum: bool, may_be_sum: bool) -> Vec<(Slot, Range<usize>)> {
    let follows = |nth: usize, sign: char| {
        nth > 0 && text[figures[nth - 1].span.end..figures[nth].span.start].contains(sign)
    };
    let pins = |nth: usize| pins(figures[nth].text).unwrap_or(0);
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
    let has_series = follows(last, '=')
        || (last > 0 && figures[last].text.starts_with('('))
        || (last > 1 && may_be_sum && is_near);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_scores_and_their_sums_are_taken() {
        let cases = [
            ("Ann: 180 165 190 felt great", "Ann: 180 165 190"),
            ("Jan 6 156 172 143", "Jan 6: 156 172 143"),
            ("Marlo (168) 222-183-221=626 (209)", "Marlo: 222 183 221 =626"),
            ("Ann 155 58 196 209 209 = 614", "Ann: 196 209 209 =614"),
            ("Bob 2 150 160 (310)", "Bob 2: 150 160 =(310)"),
            ("150 160 = 310 - Ann", "Ann: 150 160 =310"),
            ("Ann 169 18O 199", "Ann: 169 18O 199"),
            ("Series: 1,480 (avg 160)", "Series: =1,480"),
        ];
        for (text, wanted) in cases {
            let line = of_line(text, 0, false).unwrap();
            let spelt = |((over, _), span): &(Slot, Range<usize>)| {
                format!(" {}{}", if *over == Over::Series { "=" } else { "" }, &text[span.clone()])
            };
            assert_eq!(
                format!("{}:{}", line.name, line.figures.own.iter().map(spelt).collect::<String>()),
                wanted
            );
        }
        for text in
            ["Ann (150)", "Ann 150 + 30", "Ann 177, 60 above her 117", "Week 12", "Sunset Lanes 555-0134"]
        {
            assert!(of_line(text, 0, false).is_none(), "{text}");
        }
    }
}
