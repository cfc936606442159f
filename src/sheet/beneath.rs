//! Decides whether a row of numbers is the running totals of the card above it.

use std::ops::Range;

use super::decode::Row;
use super::outbox::Outbox;
use super::role::Role;
use crate::notation::grammar::whole_figure;
use crate::notation::lexer::is_divider;
use crate::notation::word::{Class, words};
use crate::totals::{Total, Totals};
use crate::{Card, ErrorKind, Options, Reading};

/// What a row's label says of its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Labelled {
    Not,
    /// `Score` or `Running total`.
    Totals,
    /// `Total`, which may also head the sums of a whole team.
    Sums,
    /// The name of the bowler above.
    Same,
}

impl Labelled {
    /// `None` if the label makes the row something else.
    pub(super) fn of(label: &str, above: &Card) -> Option<Self> {
        if label.is_empty() {
            Some(Self::Not)
        } else if label == above.name {
            Some(Self::Same)
        } else if Role::of(label.strip_prefix(&above.name).unwrap_or(label)) != Role::Total {
            None
        } else {
            let lower = label.to_lowercase();
            Some(if ["tot", "ttl", "sum"].iter().any(|sum| lower.starts_with(sum)) {
                Self::Sums
            } else {
                Self::Totals
            })
        }
    }
}

/// A row of numbers, placed under the frames of the card above. Spans are bytes of the row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Numbers {
    pub(super) label: Labelled,
    pub(super) totals: Totals,
}

impl Numbers {
    /// A quick test that most games fail: no strike or spare near the start of the row.
    pub(super) fn may_be(text: &str) -> bool {
        // With a fixed length and no early exit, this is a few vector instructions.
        let start = text.as_bytes().first_chunk::<16>();
        start.is_none_or(|start| {
            !start.iter().fold(false, |found, &byte| found | (byte == b'X') | (byte == b'/'))
        })
    }

    /// Reads `text` as a label, if any, and at most eleven numbers.
    pub(super) fn of_line(text: &str, above: &Card, options: Options) -> Option<Self> {
        let end = text.find(" #").unwrap_or(text.len());
        let first = text.find(|c: char| c.is_numeric() || c == '?').filter(|&first| first < end)?;
        let label = text[..first].trim_matches(|c: char| c != '-' && !c.is_alphanumeric());
        let label = if text[..first].contains('=') && label.is_empty() {
            Labelled::Totals
        } else {
            Labelled::of(label, above)?
        };

        let (mut found, mut count, mut game_total_is_next) = ([const { (None, 0..0) }; 11], 0, false);
        let mut totals = Totals::NONE;
        for word in words(text, first..end) {
            match whole_figure(word.text.trim_matches(['(', ')', '*'])) {
                Some(value) if game_total_is_next => {
                    totals.game = value.map(|value| Total::new(value, word.span))
                }
                None if word.text == "=" || Role::of(word.text) == Role::Total => game_total_is_next = true,
                None if word.class() != Class::Dash => return None,
                value => {
                    *found.get_mut(count)? = (value.flatten(), word.span);
                    count += 1;
                }
            }
        }
        let total = |(value, span): &(Option<u16>, Range<usize>)| Some(Total::new((*value)?, span.clone()));
        if count == 1 || count == 11 {
            count -= 1;
            totals.game = total(&found[count]);
        }
        if count > 0 {
            totals.running = Some(std::array::from_fn(|frame| total(found[..count].get(frame)?)));
        }
        if (2..10).contains(&count) {
            totals = by_position(text, totals, above, options).unwrap_or(totals);
        }
        Some(Self { label, totals })
    }

    /// Whether the numbers are the totals of `above`, whatever else the row could be.
    fn are_totals_of(&self, above: &Card, options: Options) -> bool {
        self.label == Labelled::Totals
            || above
                .choice
                .game(options)
                .is_some_and(|game| self.totals.mostly_fit(&game) || self.totals.are_frame_scores(&game))
    }

    fn values(&self) -> impl Iterator<Item = u16> {
        self.totals.running.iter().flatten().chain([&self.totals.game]).flatten().map(|total| total.value)
    }

    /// Whether it is one number, too large to be one game's.
    fn are_a_series(&self) -> bool {
        self.totals.running.is_none() && self.values().any(|value| value > 300)
    }

    /// Whether `above` lacks totals such as these.
    fn have_room_on(&self, above: &Card) -> bool {
        match self.totals.running {
            Some(_) => above.totals().running.is_none(),
            None => above.totals().game.is_none(),
        }
    }

    /// Whether numbers that do not fit the card above make a game of their own, read as `card`.
    fn are_a_game(&self, card: &Card) -> bool {
        let marks = card.tokens();

        // Running totals never fall, so smudged frames such as `81 ?? 72` are not taken for them.
        let is_smudged_game =
            card.choice.best.replay.refusal.is_some_and(|fault| fault.kind == ErrorKind::Unreadable)
                && marks.item_count() == 10
                && (!self.values().is_sorted() || (self.totals.count() == 0 && !marks.are_balls));
        let is_list = marks.are_balls && !marks.are_boxed() && self.totals.count() > 0;
        match self.label {
            Labelled::Totals | Labelled::Sums => false,
            Labelled::Same => true,
            Labelled::Not => card.choice.is_finished() || is_list || is_smudged_game,
        }
    }

    fn attach(self, row: Row<'_>, above: &mut Card) {
        let start = above.add_row(row.text, row.number);
        let moved = |total: Option<Total>| {
            total.map(|total| Total::new(total.value, start + total.span().start..start + total.span().end))
        };
        above.add_totals(Totals {
            running: self.totals.running.map(|running| running.map(moved)),
            game: moved(self.totals.game),
        });
    }
}

impl Outbox {
    /// Gives the numbers to the card above if their label or its marks show that they are its totals.
    pub(super) fn take_fitting_totals(&mut self, row: Row<'_>, numbers: Numbers) -> bool {
        let Some(above) = self.pending.as_mut().filter(|above| numbers.have_room_on(above)) else {
            return false;
        };
        // Under one list of balls, `0 0` is the next list, however well it fits.
        let is_under_a_list = above.tokens().are_balls && !above.tokens().are_boxed();
        let is_next_list =
            is_under_a_list && numbers.label == Labelled::Not && numbers.values().all(|value| value <= 10);
        let fits = numbers.are_totals_of(above, self.options) && !is_next_list && !numbers.are_a_series();
        if fits {
            numbers.attach(row, above);
        }
        fits
    }

    /// Takes numbers that do not fit the card above, and were read as `card`, unless they are a game.
    pub(super) fn take_other_totals(&mut self, row: Row<'_>, numbers: Numbers, card: &Card) -> bool {
        let Some(above) = self.pending.as_mut() else { return false };
        let is_labelled = numbers.label != Labelled::Not;
        let are_rolls =
            matches!(self.options.reading, Reading::Rolls | Reading::PreferRolls) || row.text.contains('[');
        if numbers.are_a_game(card) || (!is_labelled && (are_rolls || !numbers.have_room_on(above))) {
            return false;
        }
        // Under the last of several games, a `Total` that does not fit it is theirs together.
        let is_a_sum = numbers.label == Labelled::Sums && self.is_in_series && !above.choice.is_refused();
        if is_labelled && (is_a_sum || numbers.are_a_series() || !numbers.have_room_on(above)) {
            self.end_series();
        } else {
            numbers.attach(row, above);
        }
        true
    }
}

/// Places a row that has gaps by where each number stands, if that fits as well as their order does.
fn by_position(text: &str, in_order: Totals, above: &Card, options: Options) -> Option<Totals> {
    let is_edge = |c| is_divider(c) || c == '\t';
    let in_cells = text.contains(is_edge);
    if !in_cells && !text.trim_end().contains("    ") {
        return None;
    }
    let position = |before: &str| before.chars().filter(|&c| !in_cells || is_edge(c)).count();
    let starts: Vec<usize> =
        above.written().frames().take(10).map(|frame| position(&above.text[..frame.span().start])).collect();
    let mut running = [None; 10];
    for total in in_order.running?.into_iter().flatten() {
        let end = position(&text[..total.span().end]).checked_sub(usize::from(!in_cells))?;
        if running[starts.iter().rposition(|&start| start <= end)?].replace(total).is_some() {
            return None;
        }
    }
    let by_position = Totals { running: Some(running), ..in_order };
    let game = above.choice.game(options).unwrap_or_default();
    let matches = |totals: &Totals| {
        (1..)
            .zip(game.running_totals())
            .filter(|&(frame, right)| totals.at(frame).is_some_and(|total| total.value == right))
            .count()
    };
    (matches(&by_position) >= matches(&in_order)).then_some(by_position)
}
