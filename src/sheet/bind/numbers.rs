//! Decides whether a row of numbers is a game's running totals, or something of its own.

use std::ops::Range;

use super::{Binder, Otherwise};
use crate::notation::known::whole_figure;
use crate::notation::lexer::is_divider;
use crate::notation::word::{Class, words};
use crate::sheet::account::Role;
use crate::sheet::source::Row;
use crate::sheet::vocabulary::Term;
use crate::totals::{Total, Totals};
use crate::{Card, ErrorKind, Reading};

/// What a row's label says of its numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    None,
    /// `Score` or `Running total`.
    Totals,
    /// `Total`, which may also head the sum of several games.
    Sums,
    /// A bowler's name, or a word of another language.
    Word(String),
}

impl Label {
    pub(crate) fn of(label: &str) -> Self {
        let last = label.rsplit(|c: char| !c.is_alphabetic()).find(|word| word.len() > 1);
        match Term::of(label).filter(|_| label.len() > 1).or(last.and_then(Term::of)) {
            _ if label.is_empty() => Self::None,
            Some(Term::Score | Term::Running) => Self::Totals,
            Some(Term::Total | Term::Scratch) => Self::Sums,
            _ => Self::Word(label.to_owned()),
        }
    }
}

/// A row of numbers, as totals. Spans are bytes of the row.
#[derive(Clone, Debug)]
pub(crate) struct Numbers {
    pub(crate) label: Label,
    pub(crate) totals: Totals,
    pub(crate) lane: usize,
    /// Whether a table has put each number under its frame.
    pub(crate) is_placed: bool,
}

impl Numbers {
    /// Reads `text[span]` as a label, if any, and at most eleven numbers.
    pub(crate) fn of_line(text: &str, span: Range<usize>) -> Option<Self> {
        // Most games have a strike or a spare near their end. With a fixed length this is a few vector instructions.
        let bytes = &text.as_bytes()[span.clone()];
        let has_mark =
            |end: &[u8; 16]| end.iter().fold(false, |found, &byte| found | (byte == b'X') | (byte == b'/'));
        if bytes.last_chunk().is_some_and(has_mark)
            || bytes.windows(2).any(|pair| pair[0].is_ascii_digit() && matches!(pair[1], b'/' | b'-'))
        {
            return None;
        }
        let end = text[span.clone()].find(" #").map_or(span.end, |length| span.start + length);
        let is_number = |text: &str| whole_figure(text.trim_matches(['(', ')', '*'])).is_some();
        let first = words(text, span.start..end)
            .take(8)
            .find(|word| is_number(word.text.trim_start_matches('=')))?
            .span
            .start;
        let label = text[span.start..first].trim_matches(|c: char| !c.is_alphanumeric());
        if words(text, span.start..first)
            .any(|word| !matches!(word.class(), Class::Name | Class::Tag | Class::Doubtful))
            || text[span.start..].trim_start().starts_with('#')
        {
            return None;
        }
        let first = first + usize::from(text[first..].starts_with('='));
        let label = if label.is_empty() && text[span.start..first].contains('=') {
            Label::Totals
        } else {
            Label::of(label)
        };

        let (mut found, mut count, mut is_game_total, mut totals) = ([None; 11], 0, false, Totals::NONE);
        for word in words(text, first..end) {
            match whole_figure(word.text.trim_matches(['(', ')', '*']))
                .map(|value| value.map(|value| Total::new(value, word.span.clone())))
            {
                Some(total) if is_game_total => totals.game = total,
                None if word.text == "=" || matches!(Label::of(word.text), Label::Totals | Label::Sums) => {
                    is_game_total = true
                }
                None if word.class() != Class::Dash && !word.text.starts_with('_') => return None,
                total => {
                    *found.get_mut(count)? = total.flatten();
                    count += 1;
                }
            }
        }
        if count == 1 || count == 11 {
            count -= 1;
            totals.game = totals.game.or(found[count]);
        }
        totals.running = (count > 0).then(|| std::array::from_fn(|frame| *found[..count].get(frame)?));
        Some(Self { label, totals, lane: 0, is_placed: false })
    }

    fn values(&self) -> impl Iterator<Item = u16> + Clone {
        self.totals.running.iter().flatten().chain([&self.totals.game]).flatten().map(|total| total.value)
    }

    /// Whether there are several, they never fall, and they pass any frame's number.
    pub(crate) fn look_like_totals(&self) -> bool {
        self.values().count() > 4 && self.values().is_sorted() && self.values().any(|value| value > 21)
    }

    /// Whether it is one number, too large to be one game's.
    fn are_a_series(&self) -> bool {
        self.totals.running.is_none() && self.values().any(|value| value > 300)
    }

    fn have_room_on(&self, card: &Card) -> bool {
        if self.totals.running.is_some() {
            card.totals.running.is_none()
        } else {
            card.totals().game.is_none()
        }
    }

    /// Whether most of them, or most of the steps between them, fit some reading of the card's marks.
    fn fit(&self, card: &Card) -> bool {
        let readings =
            [&card.choice.best].into_iter().chain(card.choice.rival.iter().map(|(_, rival)| &**rival));
        let mut games = readings
            .filter(|played| played.is_legal())
            .map(|played| played.replay.game.rescored(card.options.scoring));
        games.any(|game| self.totals.mostly_fit(&game) || self.totals.are_frame_scores(&game))
    }

    /// Whether, read as `card`, they are a game sooner than totals that went wrong.
    fn are_a_game(&self, card: &Card) -> bool {
        let (marks, best) = (card.frames(), &card.choice.best);
        // Running totals never fall, so smudged frames such as `81 ?? 72` are not taken for them.
        let is_smudged =
            best.replay.refusal.is_some_and(|fault| fault.kind == ErrorKind::Unreadable) && marks.len() == 10;
        let is_list = marks.are_balls && !self.is_placed && self.totals.count() > 0;
        let falls = !self.values().is_sorted() || (self.totals.count() == 0 && !marks.are_balls);
        best.score.is_some() || is_list || (falls && (is_smudged || best.is_legal()))
    }
}

impl Binder {
    /// A row of numbers. Unless it is plainly some game's totals, `otherwise` reads it on a card of its own.
    pub(crate) fn numbers(
        &mut self,
        row: Row<'_>,
        mut numbers: Numbers,
        otherwise: impl FnOnce(&mut Card) -> Otherwise,
    ) -> bool {
        self.settle_early();
        if numbers.totals.running.is_none()
            && matches!(numbers.label, Label::Totals | Label::Sums)
            && self.held_line.is_none()
            && let Some(total) = numbers.totals.game
            && self.turns.has_one_to_total()
        {
            return self.total_of_turns(row, None, total);
        }
        if let Some(above) = self.above(&numbers) {
            numbers.totals = by_position(row.text, &numbers, above).unwrap_or(numbers.totals);
            // Under one list of balls, `0 0` is the next list, however well it fits. Nor do totals begin `09`.
            let is_next_list =
                above.frames().are_balls && !numbers.is_placed && numbers.values().all(|value| value <= 10);
            let is_two_balls =
                |total: &Total| total.span().len() == 2 && row.text[total.span()].starts_with('0');
            let are_frames = numbers.values().count() < 5
                && numbers.totals.running.iter().flatten().flatten().any(is_two_balls);
            let is_sure = match &numbers.label {
                Label::Totals => !self.is_parted || numbers.totals.running.is_some() || numbers.fit(above),
                Label::Word(word) if *word != above.name => {
                    numbers.values().count() > 1
                        && numbers.fit(above)
                        && (numbers.values().count() > 4
                            || above.name.is_empty()
                            || numbers.is_placed && !are_frames)
                }
                _ => numbers.fit(above) && !is_next_list && !are_frames,
            };
            if is_sure && !numbers.are_a_series() {
                return self.attach(row, &numbers);
            }
        }
        let mut card = self.card(row);
        let otherwise = otherwise(&mut card);
        if numbers.look_like_totals() && !matches!(numbers.label, Label::Word(_)) && self.lanes.len() == 1 {
            self.early = Some(Box::new((numbers, card, otherwise)));
            return true;
        }
        self.take_unfitting(numbers, card, otherwise)
    }

    fn above(&self, numbers: &Numbers) -> Option<&Card> {
        self.lanes.get(numbers.lane)?.card.as_deref().filter(|above| numbers.have_room_on(above))
    }

    /// The numbers from the line before, and their row, if they are the totals of `card`.
    pub(super) fn totals_above(&mut self, card: &Card) -> Option<(Numbers, Box<Card>)> {
        let Some(early) = self.early.take_if(|early| early.0.have_room_on(card) && early.0.fit(card)) else {
            self.settle_early();
            return None;
        };
        let (numbers, row, _) = *early;
        self.record(row.first_row(), Role::Totals, "they fit the game beneath", Vec::new());
        Some((numbers, row))
    }

    pub(super) fn settle_early(&mut self) {
        if let Some((numbers, card, otherwise)) = self.early.take().map(|early| *early) {
            self.take_unfitting(numbers, card, otherwise);
        }
    }

    /// Numbers that fit no game are one of their own, a sum, or else the wrong totals of the game above.
    fn take_unfitting(&mut self, numbers: Numbers, card: Box<Card>, otherwise: Otherwise) -> bool {
        let are_rolls =
            matches!(self.options.reading, Reading::Rolls | Reading::PreferRolls) || card.text.contains('[');
        let are_totals = self.above(&numbers).is_some_and(|above| match &numbers.label {
            _ if numbers.are_a_series() || (self.is_parted && !numbers.look_like_totals()) => false,
            // Under the last of several games, a `Total` that does not fit it is theirs together.
            Label::Sums => {
                !self.is_in_series
                    || above.choice.is_refused()
                    || numbers.look_like_totals() && !matches!(otherwise, Otherwise::Unmarked(_))
            }
            Label::Totals => true,
            Label::None => !are_rolls && !numbers.are_a_game(&card),
            Label::Word(word) => {
                numbers.look_like_totals()
                    && card.choice.is_refused()
                    && (*word == above.name || above.name.is_empty() || self.lanes[numbers.lane].is_borrowed)
            }
        });
        match otherwise {
            _ if are_totals => self.attach(card.first_row(), &numbers),
            Otherwise::Game(_)
                if matches!(numbers.label, Label::Totals | Label::Sums) && !card.choice.is_finished() =>
            {
                self.settle(card, numbers.lane, Otherwise::Doubtful("totals with no game above them"))
            }
            otherwise => self.settle(card, numbers.lane, otherwise),
        }
    }

    pub(super) fn attach(&mut self, row: Row<'_>, numbers: &Numbers) -> bool {
        let lane = &mut self.lanes[numbers.lane];
        let Some(card) = &mut lane.card else { return false };
        let start = card.add_row(row);
        let moved = |total: Option<Total>| total.map(|total| total.moved(start));
        card.add_totals(Totals {
            running: numbers.totals.running.map(|running| running.map(moved)),
            game: moved(numbers.totals.game),
        });
        if let Label::Word(name) = &numbers.label
            && lane.is_borrowed
            && crate::sheet::vocabulary::terms(name).next().is_none()
        {
            card.name.clone_from(name);
            lane.name.clone_from(name);
        }
        self.record(row, Role::Totals, "the totals of the game above", Vec::new())
    }
}

/// Places a row that has gaps by where each number stands, if that fits as well as their order does.
fn by_position(text: &str, numbers: &Numbers, above: &Card) -> Option<Totals> {
    let is_edge = |c| is_divider(c) || c == '\t';
    let in_order = numbers.totals.running.filter(|running| !numbers.is_placed && running[9].is_none())?;
    let in_cells = text.contains(is_edge);
    if !in_cells && !text.trim_end().contains("    ") {
        return None;
    }
    let position = |before: &str| before.chars().filter(|&c| !in_cells || is_edge(c)).count();
    let starts: Vec<usize> =
        above.written().frames().take(10).map(|frame| position(&above.text[..frame.span().start])).collect();
    let mut running = [None; 10];
    for total in in_order.into_iter().flatten() {
        let end = position(&text[..total.span().end]).checked_sub(usize::from(!in_cells))?;
        if running[starts.iter().rposition(|&start| start <= end)?].replace(total).is_some() {
            return None;
        }
    }
    let game = above.choice.game(above.options).unwrap_or_default();
    let matches = |running: &[Option<Total>; 10]| {
        running
            .iter()
            .zip(game.running_totals())
            .filter(|(total, right)| total.is_some_and(|total| total.value == *right))
            .count()
    };
    (matches(&running) >= matches(&in_order)).then_some(Totals { running: Some(running), ..numbers.totals })
}
