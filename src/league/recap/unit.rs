//! The arithmetic of one bowler's row, or of one set of sums: across, down, and scratch plus handicap.

use std::collections::{BTreeMap, HashMap};

use super::rows::Row;
use super::sums::{Id, Source, Sums};
use crate::sheet::part::figure::{Figure, PERFECT};
use crate::sheet::part::slot::{Extent, Pins, Slot};

/// What stands for a figure in the sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Origin {
    /// The nth figure of a row.
    Figure(usize, usize),
    /// The nth card of a row.
    Card(usize, usize),
    /// The nth game of a row, whose cell is empty.
    Blank(usize, usize),
}

impl Origin {
    pub(super) fn row(self) -> usize {
        let (Self::Figure(row, _) | Self::Card(row, _) | Self::Blank(row, _)) = self;
        row
    }
}

/// A row, or rows of sums, with all that can be worked out from it.
#[derive(Clone, Debug, Default)]
pub(super) struct Unit {
    /// The first and last rows that it covers. The last row of scores gives it its name and date.
    pub(super) first: usize,
    pub(super) last: usize,
    pub(super) last_scores: usize,
    /// 0 for a bowler's row, and one more than its members for a sum.
    pub(super) depth: usize,
    pub(super) width: usize,
    /// `None` is a figure that exists and cannot be known.
    pub(super) slots: BTreeMap<Slot, Option<Id>>,
    /// What stands in the sums of scratch pins for each game that has no slot.
    pub(super) blanks: BTreeMap<usize, Id>,
    pub(super) placed: Vec<(Origin, Id)>,
}

/// The written figures of a unit, by the slot that each is taken for.
pub(super) type Written<'a> = BTreeMap<Slot, (Origin, &'a Figure)>;

impl Unit {
    pub(super) fn of_bowler(place: usize, row: &Row, written: &Written<'_>, sums: &mut Sums) -> Self {
        let mut unit =
            Self { first: place, last: place, last_scores: place, width: row.width, ..Self::default() };
        for (nth, card) in row.cards.iter().enumerate() {
            let source = if card.written.is_some() { Source::Card } else { Source::Marks };
            let id = card
                .score
                .or(card.written)
                .map(|right| sums.add(source, right, card.written.or(Some(right))));
            unit.slots.insert((Extent::Game(card.game), Pins::Scratch), id);
            unit.placed.extend(id.map(|id| (Origin::Card(place, nth), id)));
        }
        let has = |game: usize| {
            unit.slots.contains_key(&(Extent::Game(game), Pins::Scratch))
                || written.contains_key(&(Extent::Game(game), Pins::Scratch))
        };
        let has_games = (0..row.width).any(has);
        let blanks = (0..row.width).filter(|&game| has_games && !has(game));
        unit.blanks = blanks.map(|game| (game, sums.add(Source::Blank, 0, None))).collect();
        unit.placed.extend(unit.blanks.iter().map(|(&game, &id)| (Origin::Blank(place, game), id)));
        let extra: Vec<Extent> =
            row.figures.iter().filter(|figure| figure.is_extra()).map(|figure| figure.slot.0).collect();
        if row.has_extra_and_own_games() && series_leaves_out(row, &extra) {
            let mut written = written.clone();
            written.retain(|slot, _| !extra.contains(&slot.0));
            unit.fill(&written, sums, |_| None);
        } else {
            unit.fill(written, sums, |_| None);
            unit.leave_out(&extra, sums);
        }
        unit
    }

    /// Keeps these games out of any sum of this unit and others, though its own series has them.
    fn leave_out(&mut self, games: &[Extent], sums: &mut Sums) {
        if games.is_empty() {
            return;
        }
        self.slots.retain(|slot, _| slot.0 != Extent::Series && !games.contains(&slot.0));
        if !self.slots.keys().any(|slot| matches!(slot, (Extent::Game(_), Pins::Scratch))) {
            self.slots.clear();
            self.blanks.clear();
        }
        for slot in [Pins::Scratch, Pins::Handicap, Pins::Total].map(|pins| (Extent::Series, pins)) {
            if let Some(terms) = self.across(slot) {
                self.slots.insert(slot, terms.map(|terms| sums.add_sum(None, vec![terms])));
            }
        }
    }

    /// The sums of `members`. A team's handicap may be worked out from its average, and not be theirs added up.
    pub(super) fn of_sums(
        members: &[&Self],
        rows: &[Row],
        written: &Written<'_>,
        has_own_handicap: bool,
        sums: &mut Sums,
    ) -> Self {
        // With a game to a row, a bowler's second row is the second game.
        let is_by_game = written.keys().any(|(over, _)| *over != Extent::Series)
            && members.iter().all(|member| member.width == 1 && member.depth == 0);
        let mut seen: HashMap<&str, usize> = HashMap::new();
        let mut offset = |member: &Self| {
            *seen.entry(&rows[member.last_scores].head.name).and_modify(|games| *games += 1).or_default()
        };
        let offsets: Vec<usize> =
            members.iter().map(|member| if is_by_game { offset(member) } else { 0 }).collect();
        let placed = || members.iter().zip(offsets.iter().copied());
        let widths = written.keys().map(|slot| if let Extent::Game(game) = slot.0 { game + 1 } else { 0 });
        let mut unit = Self {
            first: members[0].first,
            last: members[members.len() - 1].last,
            last_scores: members[members.len() - 1].last_scores,
            depth: 1 + members.iter().map(|member| member.depth).max().unwrap_or(0),
            width: placed().map(|(member, offset)| member.width + offset).chain(widths).max().unwrap_or(1),
            ..Self::default()
        };
        let down = |(over, pins): Slot| {
            let term = |(member, offset): (&&Self, usize)| match over {
                Extent::Game(game) => member.term(game.checked_sub(offset)?, pins),
                Extent::Each if offset > 0 => None,
                _ => member.get((over, pins)),
            };
            let terms: Option<Vec<Id>> = placed().filter_map(term).collect();
            let is_bowled = || {
                placed().any(|(member, offset)| matches!(over, Extent::Game(game) if game >= offset && member.get((Extent::Game(game - offset), pins)).is_some()))
            };
            (!matches!(over, Extent::Game(_)) || is_bowled()).then_some(())?;
            (pins == Pins::Scratch || !has_own_handicap)
                .then_some(terms)
                .filter(|terms| *terms != Some(Vec::new()))
        };
        unit.fill(written, sums, down);
        unit
    }

    /// The written sums of one sort of pins.
    pub(super) fn compared(&self, pins: Pins, sums: &Sums) -> impl Iterator<Item = Id> {
        let ids = self.slots.iter().filter(move |(slot, _)| slot.1 == pins).filter_map(|(_, id)| *id);
        ids.filter(|&id| sums.is_compared(id))
    }

    fn get(&self, slot: Slot) -> Option<Option<Id>> {
        self.slots.get(&slot).copied()
    }

    /// What a game adds to a sum.
    fn term(&self, game: usize, pins: Pins) -> Option<Option<Id>> {
        let blank = || self.blanks.get(&game).filter(|_| pins == Pins::Scratch).map(|&id| Some(id));
        self.get((Extent::Game(game), pins)).or_else(blank)
    }

    /// Works out every slot in turn. `down` gives the terms from the rows above, if there are any and all are known.
    fn fill(
        &mut self,
        written: &Written<'_>,
        sums: &mut Sums,
        down: impl Fn(Slot) -> Option<Option<Vec<Id>>>,
    ) {
        let overs = (0..self.width).map(Extent::Game).chain([Extent::Series]);
        let slots =
            overs.flat_map(|over| [Pins::Scratch, Pins::Handicap, Pins::Total].map(|pins| (over, pins)));
        for slot in [(Extent::Each, Pins::Handicap)].into_iter().chain(slots) {
            let (figure, ways) = (written.get(&slot), [down(slot), self.across(slot), self.parts(slot)]);
            if figure.is_none() && ways.iter().all(Option::is_none) {
                continue;
            }
            let (mut ways, value): (Vec<_>, _) =
                (ways.into_iter().flatten().flatten().collect(), figure.and_then(|(_, figure)| figure.value));
            // A total rests on its own handicap, where those of the rows above may be missing.
            ways.rotate_right(usize::from(slot.1 == Pins::Total && self.parts(slot).flatten().is_some()));
            let card = figure.and_then(|(_, figure)| figure.card?.score);
            let id = match value {
                _ if !ways.is_empty() => Some(sums.add_sum(value, ways)),
                Some(value) if card.is_some() => card.map(|right| sums.add(Source::Card, right, Some(value))),
                Some(value) => Some(sums.add(self.source(slot, value), value, Some(value))),
                None => None,
            };
            self.slots.insert(slot, id);
            self.placed.extend(figure.zip(value.and(id)).map(|(&(origin, _), id)| (origin, id)));
        }
    }

    fn source(&self, slot: Slot, value: i32) -> Source {
        match slot {
            (_, Pins::Handicap) => Source::Bare,
            (Extent::Game(_), Pins::Scratch) if self.depth == 0 && value > PERFECT => Source::Impossible,
            (Extent::Game(_), Pins::Scratch) if self.depth == 0 => Source::Bare,
            _ => Source::Sum,
        }
    }

    /// A series is its games, and a game that was bowled has the handicap of each.
    fn across(&self, (over, pins): Slot) -> Option<Option<Vec<Id>>> {
        let is_bowled = |&game: &usize| self.get((Extent::Game(game), Pins::Scratch)).is_some();
        match (over, pins) {
            (Extent::Game(game), Pins::Handicap) if is_bowled(&game) => {
                self.get((Extent::Each, pins)).map(|each| Some(vec![each?]))
            }
            (Extent::Series, _) => {
                let is_counted = |game: &usize| {
                    is_bowled(game) || (pins == Pins::Scratch && self.blanks.contains_key(game))
                };
                let games = || (0..self.width).filter(is_counted).map(|game| self.term(game, pins));
                games().any(|game| game.is_some()).then(|| games().map(Option::flatten).collect())
            }
            _ => None,
        }
    }

    fn parts(&self, (over, pins): Slot) -> Option<Option<Vec<Id>>> {
        let scratch = self.get((over, Pins::Scratch)).filter(|_| pins == Pins::Total)?;
        Some(
            scratch
                .zip(self.get((over, Pins::Handicap)).flatten())
                .map(|(scratch, handicap)| vec![scratch, handicap]),
        )
    }
}

/// Whether the row's series is nearer to its games without these than with them.
fn series_leaves_out(row: &Row, games: &[Extent]) -> bool {
    let series = row.figures.iter().find(|figure| figure.slot == (Extent::Series, Pins::Scratch));
    let Some(series) = series.and_then(|figure| figure.value) else { return false };
    let with: i32 = (0..row.width).filter_map(|game| row.score(game)).sum();
    let others = (0..row.width).filter(|&game| !games.contains(&Extent::Game(game)));
    let without: i32 = others.filter_map(|game| row.score(game)).sum();
    series.abs_diff(without) < series.abs_diff(with)
}
