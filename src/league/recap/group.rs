//! The arithmetic of one bowler's row, or of one set of sums: across, down, and scratch plus handicap.

use std::collections::{BTreeMap, HashMap};

use super::rows::RecapRow;
use super::sums::{NodeId, NodeKind, SumGraph};
use crate::sheet::part::figure::{Figure, PERFECT};
use crate::sheet::part::slot::{Extent, Pins, Slot};

/// The terms of one way to add up a figure. It is `None` if one of them cannot be known.
///
/// A function that returns `Option<Terms>` gives `None` if the figure cannot be added up that way at all.
type Terms = Option<Vec<NodeId>>;

const ALL_PINS: [Pins; 3] = [Pins::Scratch, Pins::Handicap, Pins::Total];

/// Where a figure of the sums is on the sheet.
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

/// One bowler's row, or some rows of sums together with all that they add up.
#[derive(Clone, Debug, Default)]
pub(super) struct RowGroup {
    /// The first and last rows that it covers. The last row of scores gives it its name and date.
    pub(super) first: usize,
    pub(super) last: usize,
    pub(super) last_bowler_row: usize,
    /// 0 for a bowler's row, and one more than its members for a sum.
    pub(super) depth: usize,
    pub(super) width: usize,
    /// The node for each slot. `None` is a figure that exists but cannot be known.
    pub(super) slots: BTreeMap<Slot, Option<NodeId>>,
    /// For each game that has no slot, the node that takes its place in the sums of scratch pins.
    pub(super) blanks: BTreeMap<usize, NodeId>,
    /// The node of each of its figures on the sheet.
    pub(super) placed: Vec<(Origin, NodeId)>,
}

/// The figures that are written for a group, by the slot that each is read as.
pub(super) type WrittenFigures<'a> = BTreeMap<Slot, (Origin, &'a Figure)>;

impl RowGroup {
    pub(super) fn of_bowler(
        place: usize,
        row: &RecapRow,
        written: &WrittenFigures<'_>,
        sums: &mut SumGraph,
    ) -> Self {
        let mut group =
            Self { first: place, last: place, last_bowler_row: place, width: row.width, ..Self::default() };
        for (nth, card) in row.cards.iter().enumerate() {
            let kind = if card.written.is_some() { NodeKind::Card } else { NodeKind::Marks };
            let id =
                card.score.or(card.written).map(|right| sums.add(kind, right, card.written.or(Some(right))));
            group.slots.insert((Extent::Game(card.game), Pins::Scratch), id);
            group.placed.extend(id.map(|id| (Origin::Card(place, nth), id)));
        }
        let has = |game: usize| {
            group.slots.contains_key(&(Extent::Game(game), Pins::Scratch))
                || written.contains_key(&(Extent::Game(game), Pins::Scratch))
        };
        let has_games = (0..row.width).any(has);
        let blanks = (0..row.width).filter(|&game| has_games && !has(game));
        group.blanks = blanks.map(|game| (game, sums.add(NodeKind::Blank, 0, None))).collect();
        group.placed.extend(group.blanks.iter().map(|(&game, &id)| (Origin::Blank(place, game), id)));
        let extra: Vec<Extent> =
            row.figures.iter().filter(|figure| figure.is_extra()).map(|figure| figure.slot.0).collect();
        if row.has_extra_and_regular_games() && series_leaves_out(row, &extra) {
            let mut written = written.clone();
            written.retain(|slot, _| !extra.contains(&slot.0));
            group.fill(&written, sums, |_| None);
        } else {
            group.fill(written, sums, |_| None);
            group.leave_out(&extra, sums);
        }
        group
    }

    /// Keeps these games out of the team's sums, although the bowler's series includes them.
    fn leave_out(&mut self, games: &[Extent], sums: &mut SumGraph) {
        if games.is_empty() {
            return;
        }
        self.slots.retain(|slot, _| slot.0 != Extent::Series && !games.contains(&slot.0));
        if !self.slots.keys().any(|slot| matches!(slot, (Extent::Game(_), Pins::Scratch))) {
            self.slots.clear();
            self.blanks.clear();
        }
        for slot in ALL_PINS.map(|pins| (Extent::Series, pins)) {
            if let Some(terms) = self.across(slot) {
                self.slots.insert(slot, terms.map(|terms| sums.add_sum(None, vec![terms])));
            }
        }
    }

    /// The sums of `members`. A team's handicap may be worked out from its average, and not be theirs added up.
    pub(super) fn of_sums(
        members: &[&Self],
        rows: &[RecapRow],
        written: &WrittenFigures<'_>,
        has_separate_handicap: bool,
        sums: &mut SumGraph,
    ) -> Self {
        let offsets = game_offsets(members, rows, written);
        let placed = || members.iter().zip(offsets.iter().copied());
        let widths = written.keys().map(|slot| if let Extent::Game(game) = slot.0 { game + 1 } else { 0 });
        let mut group = Self {
            first: members[0].first,
            last: members[members.len() - 1].last,
            last_bowler_row: members[members.len() - 1].last_bowler_row,
            depth: 1 + members.iter().map(|member| member.depth).max().unwrap_or(0),
            width: placed().map(|(member, offset)| member.width + offset).chain(widths).max().unwrap_or(1),
            ..Self::default()
        };
        group.fill(written, sums, |slot| {
            let is_added_up = slot.1 == Pins::Scratch || !has_separate_handicap;
            if is_added_up { down(members, &offsets, slot) } else { None }
        });
        group
    }

    /// The written sums of one sort of pins.
    pub(super) fn compared(&self, pins: Pins, sums: &SumGraph) -> impl Iterator<Item = NodeId> {
        let ids = self.slots.iter().filter(move |(slot, _)| slot.1 == pins).filter_map(|(_, id)| *id);
        ids.filter(|&id| sums.is_compared(id))
    }

    fn get(&self, slot: Slot) -> Option<Option<NodeId>> {
        self.slots.get(&slot).copied()
    }

    /// What a game adds to a sum.
    fn term(&self, game: usize, pins: Pins) -> Option<Option<NodeId>> {
        let blank = || self.blanks.get(&game).filter(|_| pins == Pins::Scratch).map(|&id| Some(id));
        self.get((Extent::Game(game), pins)).or_else(blank)
    }

    /// Works out every slot in turn. `down` gives a slot's terms from the rows above.
    fn fill(
        &mut self,
        written: &WrittenFigures<'_>,
        sums: &mut SumGraph,
        down: impl Fn(Slot) -> Option<Terms>,
    ) {
        let extents = (0..self.width).map(Extent::Game).chain([Extent::Series]);
        let slots = extents.flat_map(|extent| ALL_PINS.map(|pins| (extent, pins)));
        for slot in [(Extent::Each, Pins::Handicap)].into_iter().chain(slots) {
            let figure = written.get(&slot);
            let ways = [down(slot), self.across(slot), self.scratch_plus_handicap(slot)];
            if figure.is_none() && ways.iter().all(Option::is_none) {
                continue;
            }
            let has_scratch_and_handicap = matches!(ways, [.., Some(Some(_))]);
            let mut ways: Vec<Vec<NodeId>> = ways.into_iter().flatten().flatten().collect();
            // The first way decides. For a total that is its own handicap, since those of the rows above may be missing.
            if has_scratch_and_handicap {
                ways.rotate_right(1);
            }
            let value = figure.and_then(|(_, figure)| figure.value);
            let card_score = figure.and_then(|(_, figure)| figure.card?.score);
            let id = match (value, card_score) {
                _ if !ways.is_empty() => Some(sums.add_sum(value, ways)),
                (Some(value), Some(right)) => Some(sums.add(NodeKind::Card, right, Some(value))),
                (Some(value), None) => Some(sums.add(self.kind_of_leaf(slot, value), value, Some(value))),
                (None, _) => None,
            };
            self.slots.insert(slot, id);
            if let (Some(&(origin, _)), Some(_), Some(id)) = (figure, value, id) {
                self.placed.push((origin, id));
            }
        }
    }

    fn kind_of_leaf(&self, slot: Slot, value: i32) -> NodeKind {
        match slot {
            (_, Pins::Handicap) => NodeKind::Bare,
            (Extent::Game(_), Pins::Scratch) if self.depth == 0 && value > PERFECT => NodeKind::Impossible,
            (Extent::Game(_), Pins::Scratch) if self.depth == 0 => NodeKind::Bare,
            _ => NodeKind::Sum,
        }
    }

    /// The terms from the same row. A series adds up its games, and each game that was bowled gets the per-game
    /// handicap.
    fn across(&self, (extent, pins): Slot) -> Option<Terms> {
        let is_bowled = |&game: &usize| self.get((Extent::Game(game), Pins::Scratch)).is_some();
        match (extent, pins) {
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

    /// The terms of a total, which are the scratch pins and the handicap beside it.
    fn scratch_plus_handicap(&self, (extent, pins): Slot) -> Option<Terms> {
        if pins != Pins::Total {
            return None;
        }
        let scratch = self.get((extent, Pins::Scratch))?;
        let handicap = self.get((extent, Pins::Handicap)).flatten();
        Some(scratch.zip(handicap).map(|(scratch, handicap)| vec![scratch, handicap]))
    }
}

/// Whether the row's series is nearer to its games without these than with them.
fn series_leaves_out(row: &RecapRow, games: &[Extent]) -> bool {
    let series = row.figures.iter().find(|figure| figure.slot == (Extent::Series, Pins::Scratch));
    let Some(series) = series.and_then(|figure| figure.value) else { return false };
    let with: i32 = row.scores().sum();
    let others = (0..row.width).filter(|&game| !games.contains(&Extent::Game(game)));
    let without: i32 = others.filter_map(|game| row.score(game)).sum();
    series.abs_diff(without) < series.abs_diff(with)
}

/// The game at which each member begins. With one game on each row, a bowler's second row is the second game.
fn game_offsets(members: &[&RowGroup], rows: &[RecapRow], written: &WrittenFigures<'_>) -> Vec<usize> {
    let has_sum_for_each_game = written.keys().any(|(extent, _)| *extent != Extent::Series);
    let are_single_games = members.iter().all(|member| member.width == 1 && member.depth == 0);
    if !has_sum_for_each_game || !are_single_games {
        return vec![0; members.len()];
    }
    let mut games_so_far: HashMap<&str, usize> = HashMap::new();
    let mut offsets = Vec::new();
    for member in members {
        let games = games_so_far.entry(&rows[member.last_bowler_row].owner.name).or_default();
        offsets.push(*games);
        *games += 1;
    }
    offsets
}

/// The terms of a slot from the rows above it. `offsets` are those of [`game_offsets`].
fn down(members: &[&RowGroup], offsets: &[usize], (extent, pins): Slot) -> Option<Terms> {
    let members = || members.iter().zip(offsets.iter().copied());
    if let Extent::Game(game) = extent {
        let has_game = |(member, offset): (&&RowGroup, usize)| {
            game >= offset && member.get((Extent::Game(game - offset), pins)).is_some()
        };
        if !members().any(has_game) {
            return None;
        }
    }
    let term = |(member, offset): (&&RowGroup, usize)| match extent {
        Extent::Game(game) => member.term(game.checked_sub(offset)?, pins),
        Extent::Each if offset > 0 => None,
        _ => member.get((extent, pins)),
    };
    let terms: Terms = members().filter_map(term).collect();
    if terms.as_ref().is_some_and(Vec::is_empty) { None } else { Some(terms) }
}
