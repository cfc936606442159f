//! Finds the rows that each sum adds up. A sheet seldom says, so the natural runs are tried, and the best fit kept.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::reading::{Reading, labelled, mentions, readings, written};
use super::rows::Row;
use super::sums::{Id, Sums};
use super::unit::{Origin, Unit};
use crate::check::cause;
use crate::notation::facts::Facts;
use crate::sheet::keywords::{Term, terms};
use crate::sheet::part::item::RowKind;
use crate::sheet::part::slot::{Extent, Pins};

/// The most rows or sums that are tried for a sum, other than all since the last.
const MOST_MEMBERS: usize = 64;

/// The most games in one bowler's series.
pub(super) const LONGEST_SERIES: usize = 12;

/// Sums of sums go this deep: series, team, match.
const DEEPEST: usize = 4;

/// The system of sums that some rows make.
#[derive(Debug, Default)]
pub(super) struct Ledger {
    pub(super) sums: Sums,
    pub(super) placed: Vec<(Origin, Id)>,
    /// The first of each set of sum rows that adds up nothing on the sheet.
    pub(super) unplaced: Vec<usize>,
    /// Rows that a sum shows to be one bowler's series.
    pub(super) series: Vec<Vec<usize>>,
    pub(super) units: Vec<Unit>,
    /// The units that no sum covers yet, and the bowlers' rows that no sum has named.
    open: Vec<usize>,
    unnamed: Vec<usize>,
}

/// How well one reading of some sums fits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    is_compared: bool,
    /// The figures that are right, or that only carry a mistake.
    explained: usize,
    pub(super) right: usize,
    distance: Reverse<u64>,
    compared: usize,
    /// Whether every mistake is of a size that adding up could make.
    is_plausible: bool,
}

impl Ledger {
    /// `rows` are in order, a side at a time. If they are `cut` from earlier ones, a sum may cover more than they show.
    pub(super) fn of(rows: &[Row], is_cut: bool, are_scores_right: bool) -> Self {
        let (mut ledger, mut next) = (Self::default(), 0);
        ledger.sums.are_scores_right = are_scores_right;
        let mut bowlers: HashMap<(&str, &str), Vec<usize>> = HashMap::new();
        while let Some(row) = rows.get(next) {
            if next > 0 && rows[next - 1].side != row.side {
                (ledger.open, ledger.unnamed) = Default::default();
            }
            if row.head.kind == RowKind::SumAcross {
                next += 1;
                continue;
            } else if row.is_sum() {
                next += ledger.add_sums(rows, next, is_cut);
                continue;
            }
            // With a game to a row, a series takes in other rows.
            let mut written = written(next, row, |slot| slot);
            written.retain(|slot, _| row.width > 1 || slot.0 != Extent::Series);
            let unit = Unit::of_bowler(next, row, &written, &mut ledger.sums);
            let unit = ledger.keep(unit);
            ledger.open.push(unit);
            ledger.unnamed.push(unit);
            bowlers
                .entry((&row.head.name, &row.head.facts.date))
                .or_default()
                .extend((row.width == 1).then_some(unit));
            next += 1;
        }
        let mut bowlers: Vec<_> = bowlers.into_values().collect();
        bowlers.sort_unstable();
        bowlers.iter().for_each(|units| ledger.add_series_column(rows, units));
        ledger.add_team_column(rows);
        ledger
    }

    pub(super) fn keep(&mut self, mut unit: Unit) -> usize {
        self.placed.append(&mut unit.placed);
        self.units.push(unit);
        self.units.len() - 1
    }

    /// Adds the sum rows from `first` that go together, and returns how many they are.
    fn add_sums(&mut self, rows: &[Row], first: usize, is_cut: bool) -> usize {
        let (count, readings) = readings(rows, first);
        let scopes = self.scopes(rows, &rows[first]);
        // Sums of all that is open may have begun before the cut.
        let best = self.best(rows, &scopes, &readings).filter(|&(scope, _, fit)| {
            let start = &self.units[scopes[scope][0]];
            fit.explained > 0 || !is_cut || start.first > 0 || (start.depth == 0 && scopes[scope].len() < 16)
        });
        if best.is_none() && count == 1 && labelled(&rows[first]) == [Pins::Handicap] {
            return count;
        }
        // Sums that fit nothing still end the rows above them.
        self.unplaced.extend(best.is_none().then_some(first));
        let (scope, reading) = (best.map_or(0, |best| best.0), best.map(|best| &readings[best.1]));
        let Some(members) = scopes.get(scope) else { return count };
        let unit = self.build(rows, members, reading.unwrap_or(&Reading::default()));
        let unit = self.keep(Unit { last: first + count - 1, ..unit });
        if members.iter().all(|member| self.open.binary_search(member).is_ok()) {
            self.open.retain(|open| members.binary_search(open).is_err());
            self.open.push(unit);
        }
        self.note_series(rows, members);
        count
    }

    pub(super) fn note_series(&mut self, rows: &[Row], members: &[usize]) {
        let covered: Vec<usize> = members.iter().map(|&member| self.units[member].last_scores).collect();
        let is_own = |&row: &usize| rows[row].width == 1 && rows[row].head.name == rows[covered[0]].head.name;
        if covered.iter().all(is_own) && members.iter().all(|&member| self.units[member].depth == 0) {
            self.unnamed.retain(|unit| members.binary_search(unit).is_err());
            self.series.extend((2..=LONGEST_SERIES).contains(&covered.len()).then_some(covered));
        }
    }

    /// What a sum may add up, likeliest first: a bowler or team that it names, or a run that ends just above it.
    fn scopes(&self, rows: &[Row], sum: &Row) -> Vec<Vec<usize>> {
        let head = |unit: usize| &rows[self.units[unit].last_scores].head;
        let Some(&top) = self.open.last() else { return Vec::new() };
        let text = sum.figures.first().map_or("", |figure| figure.row());
        let named = |name: fn(&Row) -> &str| {
            let name = |unit: usize| name(&rows[self.units[unit].last_scores]);
            let recent = &self.unnamed[self.unnamed.len().saturating_sub(MOST_MEMBERS)..];
            let last = recent
                .iter()
                .filter(|&&unit| mentions(text, name(unit)))
                .max_by_key(|&&unit| name(unit).len());
            let is_same = |&unit: &usize| {
                last.is_some_and(|&last| {
                    name(unit) == name(last) && head(unit).facts.date == head(last).facts.date
                })
            };
            recent.iter().copied().filter(is_same).collect()
        };
        let run = |goes_on: &dyn Fn(usize, usize) -> bool| {
            let length = self.open.windows(2).rev().take_while(|pair| goes_on(pair[0], pair[1])).count();
            self.open[self.open.len() - length - 1..].to_vec()
        };
        let is_level = |unit: usize| self.units[unit].depth == self.units[top].depth;
        let of_fact = |fact: fn(&Facts) -> &str| {
            run(&|unit, _| is_level(unit) && fact(&head(unit).facts) == fact(&head(top).facts))
        };
        let own = run(&|unit, _| is_level(unit) && head(unit).name == head(top).name);
        let is_series = terms(&sum.head.name).any(|term| term == Term::Series);
        let mut scopes = vec![
            named(|row| &row.head.name),
            named(|row| &row.head.facts.team),
            if is_series && own.len() > 1 { own.clone() } else { Vec::new() },
            run(&|unit, _| is_level(unit)),
            run(&|unit, next| {
                rows[self.units[unit].last].last_line + 1 >= rows[self.units[next].first].head.line
            }),
            of_fact(|facts| &facts.date),
            of_fact(|facts| &facts.team),
            of_fact(|facts| &facts.game),
            own,
            run(&|_, _| true),
            if self.units[top].depth > 0 { vec![top] } else { Vec::new() },
        ];
        let mut seen = Vec::new();
        scopes.retain(|members: &Vec<usize>| {
            let is_new = !members.is_empty()
                && !seen.contains(members)
                && (seen.is_empty() || members.len() <= MOST_MEMBERS);
            seen.extend(is_new.then(|| members.clone()));
            is_new && members.iter().all(|&member| self.units[member].depth < DEEPEST)
        });
        scopes
    }

    pub(super) fn build(&mut self, rows: &[Row], members: &[usize], reading: &Reading<'_>) -> Unit {
        let members: Vec<&Unit> = members.iter().map(|&member| &self.units[member]).collect();
        Unit::of_sums(&members, rows, &reading.written, reading.has_own_handicap, &mut self.sums)
    }

    /// The scope and the reading that fit best, unless even they are too far off to be what was meant.
    pub(super) fn best(
        &mut self,
        rows: &[Row],
        scopes: &[Vec<usize>],
        readings: &[Reading<'_>],
    ) -> Option<(usize, usize, Fit)> {
        let (mut best, mut is_first_known): (Option<(usize, usize, Fit)>, _) = (None, false);
        for (scope, members) in scopes.iter().enumerate() {
            for (nth, reading) in readings.iter().enumerate() {
                if reading.has_own_handicap && !self.may_have_own_handicap(rows, members, reading) {
                    continue;
                }
                let fit = self.trial(rows, members, reading, fit);
                is_first_known |= scope == 0 && fit.is_compared;
                if best.is_none_or(|(.., best)| fit.beats(best)) {
                    best = Some((scope, nth, fit));
                }
            }
            if best.is_some_and(|(.., fit)| fit.is_compared && fit.explained == fit.compared) {
                break;
            }
        }
        best.filter(|(.., fit)| fit.explained > 0 || (is_first_known && fit.compared < 3 && fit.is_plausible))
    }

    fn trial<T>(
        &mut self,
        rows: &[Row],
        members: &[usize],
        reading: &Reading<'_>,
        judge: impl Fn(&Sums, &Unit) -> T,
    ) -> T {
        let before = self.sums.nodes.len();
        let unit = self.build(rows, members, reading);
        let judged = judge(&self.sums, &unit);
        self.sums.nodes.truncate(before);
        judged
    }

    /// A league may work out a team's handicap from its average, which rounds otherwise, or give only the
    /// difference between the teams. Then no figure of it is the members' added up, and no member's total says why.
    fn may_have_own_handicap(&mut self, rows: &[Row], members: &[usize], reading: &Reading<'_>) -> bool {
        let added = Reading { written: reading.written.clone(), has_own_handicap: false };
        let errors: Option<Vec<i32>> = self.trial(rows, members, &added, |sums, unit| {
            let own = |id: Id| {
                let (error, terms) = (sums.error(id), sums.leaves(id).into_values().sum());
                (error != 0 && (error.abs() < terms || -2 * error > sums.nodes[id].right)).then_some(error)
            };
            unit.compared(Pins::Handicap, sums).map(own).collect()
        });
        let Some(&first) = errors.as_ref().and_then(|errors| errors.first()) else { return false };
        let mut totals =
            members.iter().flat_map(|&member| self.units[member].compared(Pins::Total, &self.sums));
        !totals.any(|id| self.sums.is_mistake(id) && self.sums.error(id) % first == 0)
    }
}

impl Fit {
    fn beats(self, other: Self) -> bool {
        let key = |fit: Self| (fit.is_compared, fit.explained, fit.right, fit.distance);
        key(self) > key(other)
    }
}

fn fit(sums: &Sums, unit: &Unit) -> Fit {
    let compared = || unit.placed.iter().map(|&(_, id)| id).filter(|&id| sums.is_compared(id));
    let is_plausible = |id: Id| {
        let (right, written) = (sums.nodes[id].right, sums.nodes[id].right + sums.error(id));
        2 * right.max(written) <= 5 * right.min(written) || cause::of_digits(written, right).is_some()
    };
    Fit {
        is_compared: compared().next().is_some(),
        explained: compared().filter(|&id| !sums.is_mistake(id)).count(),
        right: compared().filter(|&id| sums.error(id) == 0).count(),
        distance: Reverse(compared().map(|id| u64::from(sums.error(id).unsigned_abs())).sum()),
        compared: compared().count(),
        is_plausible: compared().next().is_some() && compared().all(is_plausible),
    }
}
