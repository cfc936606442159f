//! What the words before a line's marks or scores are: a bowler, an occasion such as `Game 2`, or talk.

use std::ops::Range;

use super::kinds::without_no_tap;
use super::names::{is_numbered_heading, is_sentence, likelihood, without_note};
use crate::card::draft::Draft;
use crate::notation::characters::is_divider;
use crate::notation::date::{is_vague_date, is_whole_date};
use crate::notation::facts::Facts;
use crate::notation::label::{self, is_punctuated};
use crate::notation::word::{Class, classify};
use crate::sheet::keywords::{
    GAMES, Likelihood, OCCASIONS, TALK, Term, VENUES, VERBS, alphabetic_words, is_all_terms, is_keyword,
    is_other_figure, is_surname, is_week, terms,
};
use crate::sheet::part::item::RowKind;
use crate::sheet::row_item::Naming;

/// What the label of a line of scores is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LabelKind {
    None,
    /// It says which game or which day.
    Occasion,
    /// `is_set_off` is whether more than a space stands between it and the figures.
    Name {
        is_sure: bool,
        is_set_off: bool,
    },
    /// It says that the figures are sums, or such as averages.
    Figures(RowKind),
    /// A sentence, or anything else that is not a name.
    Talk,
}

/// Fills in the name, date and game number of a draft from the label of its scores.
pub(crate) fn read_score_label(span: Range<usize>, draft: &mut Draft, has_bowlers: bool) -> LabelKind {
    let written = draft.text[span].to_owned();
    let label = written.trim_end_matches([' ', '=']);
    // `High game: Ann` is all about the high game.
    let heading = label
        .split_once(':')
        .and_then(|(heading, _)| kind_of(heading))
        .filter(|&kind| kind == RowKind::Aside);
    if let Some(kind) = kind_of(label::name(label)).or(heading) {
        label::name(label).clone_into(&mut draft.name);
        return LabelKind::Figures(kind);
    }
    draft.is_only_labelled = !label::split(&without_no_tap(label), &mut draft.name, &mut draft.facts);
    draft.name.truncate(without_note(&draft.name).len());
    drop_stray_cells(&mut draft.name);
    mark_occasion(draft, has_bowlers);
    draft.is_only_labelled |= draft.name.trim_start_matches('#').parse::<u8>().is_ok();

    let name = draft.name.split(" (").next().unwrap_or_default();
    let is_set_off =
        !written.trim_end_matches(' ').ends_with(char::is_alphanumeric) || written.ends_with("  ");
    match likelihood(name) {
        _ if draft.is_only_labelled => LabelKind::Occasion,
        // The number of `3) 148` says which game it is, as a bullet does not.
        _ if name.is_empty() && label.contains(char::is_alphanumeric) => LabelKind::Occasion,
        _ if name.is_empty() => LabelKind::None,
        // `Team 2`, but not `Team 2 - Ann`.
        Likelihood::No if is_numbered_heading(name) && name.ends_with(char::is_numeric) => {
            LabelKind::Name { is_sure: false, is_set_off }
        }
        Likelihood::No => LabelKind::Talk,
        likelihood => LabelKind::Name { is_sure: likelihood == Likelihood::Sure, is_set_off },
    }
}

/// The kind of a row whose label shows that it is not a bowler's scores, but sums or numbers such as averages. The
/// label must be all keywords, except that a name may come before lower-case keywords: `Ann series`.
pub(crate) fn kind_of(label: &str) -> Option<RowKind> {
    let keywords = match owner_and_rest(label) {
        _ if Term::of(label).is_some() => label,
        _ if is_whole_date(label) => return None,
        _ if is_all_terms(label) && likelihood(label) != Likelihood::Sure => label,
        Some(rest) if is_all_terms(rest) => rest,
        _ => return None,
    };
    match Term::of(keywords) {
        Some(Term::Running) => Some(RowKind::Aside),
        Some(Term::Team) if keywords == label => Some(RowKind::Sum),
        _ if is_other_figure(keywords) => Some(RowKind::Aside),
        term => term.into_iter().chain(terms(keywords)).any(Term::is_sum).then_some(RowKind::Sum),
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

/// Cuts a draft's name down to the bowler, and returns what the label says about who that is.
pub(crate) fn read_game_label(draft: &mut Draft, has_sender: bool, has_bowlers: bool) -> Naming {
    drop_stray_cells(&mut draft.name);
    mark_occasion(draft, has_bowlers);
    if draft.is_only_labelled {
        return Naming::of(draft);
    }
    let label = &draft.text[draft.written().label.clone()];
    let is_closed = is_punctuated(label);
    if let Some((head, rest)) = label.split_once(": ").filter(|(_, rest)| rest.contains(char::is_alphabetic))
    {
        match (name_in(head), name_in(rest)) {
            // `Bowler: Ann X 7/`, or `Lane 7: Ann X 7/`.
            (None, Some(name)) => {
                draft.name = name;
                drop_stray_cells(&mut draft.name);
            }
            (Some(speaker), Some(said)) if !is_closed || likelihood(&said) < Likelihood::Sure => {
                draft.name = speaker;
                return Naming::AfterTalk;
            }
            _ => {}
        }
    }
    let is_talk = match has_sender {
        true => !is_closed || likelihood(&draft.name) < Likelihood::Sure,
        false => is_sentence(&draft.name),
    };
    if is_talk {
        draft.name.clear();
        return Naming::AfterTalk;
    }
    Naming::of(draft)
}

/// Part of a label without its date, time and game number, unless what is left is only a word such as `Bowler`.
fn name_in(part: &str) -> Option<String> {
    let mut name = String::new();
    let is_name = label::split(part, &mut name, &mut Facts::default());
    Some(name).filter(|name| is_name && !is_numbered_heading(name) && Term::of(name) != Some(Term::Name))
}

/// Marks a name that only says which game or day it is: `Week 2`, `13th`, `Spiel 1`, or `practice` after a date.
fn mark_occasion(draft: &mut Draft, has_bowlers: bool) {
    let name = &draft.name;
    let mut words = alphabetic_words(name).peekable();
    let Some(&first) = words.peek() else { return };
    let is_dated = !draft.facts.date.is_empty();
    // Where other lines have bowlers, one may be called Friday.
    let is_day = is_vague_date(name) && (!has_bowlers || name.contains(char::is_numeric));
    let is_place = is_dated && (is_all_terms(name) || VENUES.are_in(name));
    // `G` and `GM` alone may be initials.
    let is_game =
        (name != first || first.len() > 2) && words.all(|word| GAMES.has(word) || OCCASIONS.has(word));
    if (is_week(name) || is_day) && !is_dated {
        draft.facts.date.clone_from(name);
    }
    draft.is_only_labelled |= [is_week(name), is_day, is_place, is_game].contains(&true);
}

/// The bytes that stand between a speaker's name and the marks: the `I got` of `Ann: I got X 7/`.
pub(crate) fn talk(draft: &Draft) -> Range<usize> {
    let label = draft.written().label.clone();
    let colon = draft.text[label.clone()].trim_end_matches([':', ' ']).rfind(':');
    colon.map_or(label.start, |colon| label.start + colon + 1)..label.end
}

/// The word in some conversation that looks like a person's name: `Ben` in `and Ben got`, `Ben got` or `Ben's`.
pub(crate) fn person_in(talk: &str) -> Option<&str> {
    let words: Vec<&str> = alphabetic_words(talk).collect();
    let is_name = |word: &str| likelihood(word) == Likelihood::Sure && !TALK.has(word) && !VERBS.has(word);
    let is_person = |nth: usize| match (nth, words.get(nth + 1)) {
        (_, Some(next)) if VENUES.has(next) => false,
        // Any first word has a capital, so more must show that it is a name.
        (0, Some(&next)) => next == "s" || VERBS.has(next),
        _ => !is_keyword(words[nth]),
    };
    (0..words.len())
        .find(|&nth| is_name(words[nth]) && is_person(nth))
        .map(|nth| words[nth])
        .or_else(|| relative_in(&words))
        .or(posted_for(talk))
}

/// The `son` of `my son got`.
fn relative_in<'a>(words: &[&'a str]) -> Option<&'a str> {
    let is_subject =
        |three: &&[&str]| three[0].eq_ignore_ascii_case("my") && !is_keyword(three[1]) && VERBS.has(three[2]);
    words.windows(3).find(is_subject).map(|three| three[1])
}

/// The `cy` of `for cy`, at the end of some talk. There even a word with no capital may be a bowler.
pub(crate) fn posted_for(talk: &str) -> Option<&str> {
    let mut words = alphabetic_words(talk).rev();
    let (last, before) = (words.next()?, words.next()?);
    let may_be_name = last.len() > 1 && !TALK.has(last) && !is_keyword(last);
    (before.eq_ignore_ascii_case("for") && may_be_name).then_some(last)
}

/// In a table with no header, the cells of numbers and dates beside a name are not part of it. Nor is the key of the
/// marks in `Name: Ann, Game:`.
fn drop_stray_cells(name: &mut String) {
    let is_edge = |c: char| is_divider(c) || c == '\t';
    let is_key = |cell: &str| {
        matches!(Term::of(cell), Some(Term::Game | Term::Marks | Term::Pins))
            && cell.len() > 2
            && !is_surname(cell)
    };
    let is_figure = |cell: &&str| {
        cell.is_empty() || matches!(classify(cell), Class::Number | Class::Date) || is_key(cell)
    };
    if name.contains(is_edge) {
        let (figures, others): (Vec<&str>, Vec<&str>) =
            name.split(is_edge).map(|cell| cell.trim().trim_matches('\'')).partition(is_figure);
        if let ([_, ..], [only]) = (&figures[..], &others[..]) {
            *name = (*only).to_owned();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_capital_alone_makes_no_person() {
        for talk in ["and Ben got", "Ben got", "Ben's game", "Ben", "this one is for Ben"] {
            assert_eq!(person_in(talk), Some("Ben"), "{talk}");
        }
        for talk in ["I got", "Finally got", "Best yet", "Managed a", "on Friday I had", "at Sunset Lanes"] {
            assert_eq!(person_in(talk), None, "{talk}");
        }
    }

    #[test]
    fn a_name_that_holds_a_keyword_labels_no_sum() {
        for label in ["Total", "Team total", "Total w/ hdcp", "Ann Lee series", "Ann's Total"] {
            assert_eq!(kind_of(label), Some(RowKind::Sum), "{label}");
        }
        for label in ["High game", "Season Avg", "Ann avg"] {
            assert_eq!(kind_of(label), Some(RowKind::Aside), "{label}");
        }
        for label in ["Jo Set", "Kim Sum", "Bob Best", "Mark Best", "bob best"] {
            assert_eq!(kind_of(label), None, "{label}");
        }
    }
}
