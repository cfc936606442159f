//! Finds the rows that each sum adds up. A sheet seldom says, so each likely set of rows (a scope) is tried, and the
//! best fit is kept.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::group::{Origin, RowGroup};
use super::reading::{SumReading, figures_by_slot, mentions, pins_by_label, readings};
use super::rows::RecapRow;
use super::sums::{NodeId, SumGraph};
use crate::check::cause;
use crate::notation::facts::Facts;
use crate::sheet::keywords::{Term, terms};
use crate::sheet::part::item::RowKind;
use crate::sheet::part::slot::{Extent, Pins};

/// A scope other than the most likely one has at most this many members. This keeps the search linear.
const MAX_MEMBERS: usize = 64;

/// The most games in one bowler's series.
pub(super) const LONGEST_SERIES: usize = 12;

/// Sums of sums go this deep: series, team, match.
const MAX_DEPTH: usize = 4;

/// No team has this many rows, so a longer scope at the start of a batch probably began in the batch before.
const MORE_THAN_A_TEAM: usize = 16;

/// When this many sums all disagree with some rows, they are sums of something else, and not mistakes.
const TOO_MANY_WRONG_SUMS: usize = 3;

/// A mistake in adding seldom makes a sum more than this many times too large or too small.
const MAX_MISTAKE_FACTOR: f64 = 2.5;

/// Which rows each sum adds up, and the arithmetic that follows from that.
#[derive(Debug, Default)]
pub(super) struct SumLayout {
    pub(super) sums: SumGraph,
    /// The node of each figure on the sheet.
    pub(super) placed: Vec<(Origin, NodeId)>,
    /// The first of each set of sum rows that adds up nothing on the sheet.
    pub(super) unmatched_sums: Vec<usize>,
    /// Rows that a sum shows to be one bowler's series.
    pub(super) series: Vec<Vec<usize>>,
    pub(super) groups: Vec<RowGroup>,
    /// The groups that no sum covers yet.
    open: Vec<usize>,
    /// The bowlers' rows that are not yet part of a series. A later sum may refer to them by name.
    outside_series: Vec<usize>,
}

/// How well one reading of some sums fits.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScopeFit {
    is_compared: bool,
    /// How many sums are right, or are wrong only because one of their terms is.
    explained: usize,
    pub(super) right: usize,
    distance: Reverse<u64>,
    compared: usize,
    /// Whether every mistake is of a size that adding up could make.
    is_plausible: bool,
}

impl SumLayout {
    /// `rows` are in order, one side at a time. If `follows_earlier_batch`, earlier rows were in another batch, so a sum may cover
    /// more rows than these.
    pub(super) fn of(rows: &[RecapRow], follows_earlier_batch: bool, are_scores_right: bool) -> Self {
        let mut layout = Self::default();
        let mut next = 0;
        layout.sums.are_scores_right = are_scores_right;
        let mut bowlers: HashMap<(&str, &str), Vec<usize>> = HashMap::new();
        while let Some(row) = rows.get(next) {
            if next > 0 && rows[next - 1].side != row.side {
                layout.open.clear();
                layout.outside_series.clear();
            }
            if row.owner.kind == RowKind::SumAcross {
                next += 1;
                continue;
            } else if row.is_sum() {
                next += layout.add_sums(rows, next, follows_earlier_batch);
                continue;
            }
            // With one game on each row, a series covers other rows too, so `add_series_column` deals with it.
            let mut written = figures_by_slot(next, row, |slot| slot);
            written.retain(|slot, _| row.width > 1 || slot.0 != Extent::Series);
            let group = RowGroup::of_bowler(next, row, &written, &mut layout.sums);
            let group = layout.keep(group);
            layout.open.push(group);
            layout.outside_series.push(group);
            if row.width == 1 {
                bowlers.entry((&row.owner.name, &row.owner.facts.date)).or_default().push(group);
            }
            next += 1;
        }
        let mut bowlers: Vec<_> = bowlers.into_values().collect();
        bowlers.sort_unstable();
        bowlers.iter().for_each(|groups| layout.add_series_column(rows, groups));
        layout.add_team_column(rows);
        layout
    }

    /// Stores a group, and returns its index.
    pub(super) fn keep(&mut self, mut group: RowGroup) -> usize {
        self.placed.append(&mut group.placed);
        self.groups.push(group);
        self.groups.len() - 1
    }

    /// Adds the sum rows from `first` that go together, and returns how many they are.
    fn add_sums(&mut self, rows: &[RecapRow], first: usize, follows_earlier_batch: bool) -> usize {
        let (count, readings) = readings(rows, first);
        let scopes = self.scopes(rows, &rows[first]);
        let best = self.best(rows, &scopes, &readings).filter(|&(scope, _, fit)| {
            fit.explained > 0 || !follows_earlier_batch || !self.may_begin_in_earlier_batch(&scopes[scope])
        });
        if best.is_none() && count == 1 && pins_by_label(&rows[first]) == [Pins::Handicap] {
            return count;
        }
        // Sums that fit nothing still end the rows above them.
        if best.is_none() {
            self.unmatched_sums.push(first);
        }
        let scope = best.map_or(0, |(scope, ..)| scope);
        let reading = best.map(|(_, reading, _)| &readings[reading]);
        let Some(members) = scopes.get(scope) else { return count };
        let group = self.build(rows, members, reading.unwrap_or(&SumReading::default()));
        let group = self.keep(RowGroup { last: first + count - 1, ..group });
        if members.iter().all(|member| self.open.binary_search(member).is_ok()) {
            self.open.retain(|open| members.binary_search(open).is_err());
            self.open.push(group);
        }
        self.note_series(rows, members);
        count
    }

    fn may_begin_in_earlier_batch(&self, members: &[usize]) -> bool {
        let start = &self.groups[members[0]];
        start.first == 0 && (start.depth > 0 || members.len() >= MORE_THAN_A_TEAM)
    }

    /// Records the members of a sum as a series, if they are single games of one bowler.
    pub(super) fn note_series(&mut self, rows: &[RecapRow], members: &[usize]) {
        let covered: Vec<usize> = members.iter().map(|&member| self.groups[member].last_bowler_row).collect();
        let is_game_of_same_bowler =
            |&row: &usize| rows[row].width == 1 && rows[row].owner.name == rows[covered[0]].owner.name;
        if covered.iter().all(is_game_of_same_bowler)
            && members.iter().all(|&member| self.groups[member].depth == 0)
        {
            self.outside_series.retain(|group| members.binary_search(group).is_err());
            if (2..=LONGEST_SERIES).contains(&covered.len()) {
                self.series.push(covered);
            }
        }
    }

    /// What a sum may add up, most likely first: a bowler or team that it names, or a run that ends just above it.
    fn scopes(&self, rows: &[RecapRow], sum: &RecapRow) -> Vec<Vec<usize>> {
        let Some(&last) = self.open.last() else { return Vec::new() };
        let owner = |group: usize| &rows[self.groups[group].last_bowler_row].owner;
        let is_same_depth = |group: usize| self.groups[group].depth == self.groups[last].depth;
        let with_same = |fact: fn(&Facts) -> &str| {
            self.last_run(|group, _| {
                is_same_depth(group) && fact(&owner(group).facts) == fact(&owner(last).facts)
            })
        };
        let same_bowler =
            self.last_run(|group, _| is_same_depth(group) && owner(group).name == owner(last).name);
        let is_labelled_series = terms(&sum.owner.name).any(|term| term == Term::Series);
        let has_no_gap = |group: usize, next: usize| {
            rows[self.groups[group].last].last_line + 1 >= rows[self.groups[next].first].owner.line
        };
        let candidates = [
            self.named_by(sum, rows, |row| &row.owner.name),
            self.named_by(sum, rows, |row| &row.owner.facts.team),
            if is_labelled_series && same_bowler.len() > 1 { same_bowler.clone() } else { Vec::new() },
            self.last_run(|group, _| is_same_depth(group)),
            self.last_run(has_no_gap),
            with_same(|facts| &facts.date),
            with_same(|facts| &facts.team),
            with_same(|facts| &facts.game),
            same_bowler,
            self.last_run(|_, _| true),
            if self.groups[last].depth > 0 { vec![last] } else { Vec::new() },
        ];
        let mut scopes: Vec<Vec<usize>> = Vec::new();
        for members in candidates {
            let is_small_enough = scopes.is_empty() || members.len() <= MAX_MEMBERS;
            if !members.is_empty() && is_small_enough && !scopes.contains(&members) {
                scopes.push(members);
            }
        }
        scopes.retain(|members| members.iter().all(|&member| self.groups[member].depth < MAX_DEPTH));
        scopes
    }

    /// The recent rows, all of one date, whose bowler or team is mentioned on the line of `sum`. The longest name wins.
    fn named_by(&self, sum: &RecapRow, rows: &[RecapRow], name_of: fn(&RecapRow) -> &str) -> Vec<usize> {
        let text = sum.figures.first().map_or("", |figure| figure.row());
        let name = |group: usize| name_of(&rows[self.groups[group].last_bowler_row]);
        let date = |group: usize| &rows[self.groups[group].last_bowler_row].owner.facts.date;
        let recent =
            self.outside_series[self.outside_series.len().saturating_sub(MAX_MEMBERS)..].iter().copied();
        let mentioned = recent.clone().filter(|&group| mentions(text, name(group)));
        let Some(best) = mentioned.max_by_key(|&group| name(group).len()) else { return Vec::new() };
        recent.filter(|&group| name(group) == name(best) && date(group) == date(best)).collect()
    }

    /// The last open groups, going back for as long as each one `goes_with` the one after it.
    fn last_run(&self, goes_with: impl Fn(usize, usize) -> bool) -> Vec<usize> {
        let length = self.open.windows(2).rev().take_while(|pair| goes_with(pair[0], pair[1])).count();
        self.open[self.open.len() - length - 1..].to_vec()
    }

    pub(super) fn build(
        &mut self,
        rows: &[RecapRow],
        members: &[usize],
        reading: &SumReading<'_>,
    ) -> RowGroup {
        let members: Vec<&RowGroup> = members.iter().map(|&member| &self.groups[member]).collect();
        RowGroup::of_sums(&members, rows, &reading.written, reading.has_separate_handicap, &mut self.sums)
    }

    /// The indexes of the scope and the reading that fit best, unless even those are too far off to be what was
    /// meant.
    pub(super) fn best(
        &mut self,
        rows: &[RecapRow],
        scopes: &[Vec<usize>],
        readings: &[SumReading<'_>],
    ) -> Option<(usize, usize, ScopeFit)> {
        let mut best: Option<(usize, usize, ScopeFit)> = None;
        let mut is_first_scope_compared = false;
        for (scope, members) in scopes.iter().enumerate() {
            for (nth, reading) in readings.iter().enumerate() {
                if reading.has_separate_handicap && !self.may_have_separate_handicap(rows, members, reading) {
                    continue;
                }
                let fit = self.trial(rows, members, reading, fit);
                is_first_scope_compared |= scope == 0 && fit.is_compared;
                if best.is_none_or(|(.., best)| fit.beats(best)) {
                    best = Some((scope, nth, fit));
                }
            }
            if best.is_some_and(|(.., fit)| fit.is_compared && fit.explained == fit.compared) {
                break;
            }
        }
        best.filter(|(.., fit)| fit.explained > 0 || (is_first_scope_compared && fit.could_be_mistakes()))
    }

    /// Adds the sums, lets `judge` look at them, and takes them out again.
    fn trial<T>(
        &mut self,
        rows: &[RecapRow],
        members: &[usize],
        reading: &SumReading<'_>,
        judge: impl Fn(&SumGraph, &RowGroup) -> T,
    ) -> T {
        let before = self.sums.nodes.len();
        let group = self.build(rows, members, reading);
        let judged = judge(&self.sums, &group);
        self.sums.nodes.truncate(before);
        judged
    }

    /// Whether the team's handicap may be something other than its bowlers' handicaps added up. A league may work it
    /// out from the team's average, which rounds differently, or give only the difference between the teams. In that
    /// case every handicap figure differs from the bowlers' sum, and no mistake in a bowler's total explains the
    /// difference.
    fn may_have_separate_handicap(
        &mut self,
        rows: &[RecapRow],
        members: &[usize],
        reading: &SumReading<'_>,
    ) -> bool {
        let added = SumReading { written: reading.written.clone(), has_separate_handicap: false };
        let errors: Option<Vec<i32>> = self.trial(rows, members, &added, |sums, group| {
            let expected_difference = |id: NodeId| {
                let error = sums.error(id);
                let could_be_rounding = error.abs() < sums.leaves(id).into_values().sum::<i32>();
                let could_be_difference = -2 * error > sums.nodes[id].right;
                (error != 0 && (could_be_rounding || could_be_difference)).then_some(error)
            };
            group.compared(Pins::Handicap, sums).map(expected_difference).collect()
        });
        let Some(&first) = errors.as_ref().and_then(|errors| errors.first()) else { return false };
        let mut totals =
            members.iter().flat_map(|&member| self.groups[member].compared(Pins::Total, &self.sums));
        !totals.any(|id| self.sums.is_mistake(id) && self.sums.error(id) % first == 0)
    }
}

impl ScopeFit {
    /// Whether the sums could be meant for these rows even though none of them is right.
    fn could_be_mistakes(self) -> bool {
        self.compared < TOO_MANY_WRONG_SUMS && self.is_plausible
    }

    fn beats(self, other: Self) -> bool {
        let key = |fit: Self| (fit.is_compared, fit.explained, fit.right, fit.distance);
        key(self) > key(other)
    }
}

fn fit(sums: &SumGraph, group: &RowGroup) -> ScopeFit {
    let compared = || group.placed.iter().map(|&(_, id)| id).filter(|&id| sums.is_compared(id));
    let is_plausible = |id: NodeId| {
        let right = sums.nodes[id].right;
        let written = right + sums.error(id);
        let is_near = f64::from(right.max(written)) <= MAX_MISTAKE_FACTOR * f64::from(right.min(written));
        is_near || cause::of_digits(written, right).is_some()
    };
    ScopeFit {
        is_compared: compared().next().is_some(),
        explained: compared().filter(|&id| !sums.is_mistake(id)).count(),
        right: compared().filter(|&id| sums.error(id) == 0).count(),
        distance: Reverse(compared().map(|id| u64::from(sums.error(id).unsigned_abs())).sum()),
        compared: compared().count(),
        is_plausible: compared().next().is_some() && compared().all(is_plausible),
    }
}
