//! A sheet's figures as one system of sums, and the fewest mistakes that explain it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::card::games_above::LOWEST_LIKELY_SCORE;
use crate::sheet::part::figure::PERFECT;

pub(super) type Id = usize;

/// Past these, a sheet is too wrong for any one explanation to be worth giving.
const MOST_SUSPECTS: usize = 24;
const MOST_CARRIED: usize = 32;

/// With more wrong terms than this, a sum is taken to carry all of them or none.
const MOST_CHOICES: usize = 3;

/// What a figure is, and so whether it could have been miscopied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// A sum. With nothing to add up, it is taken at its word.
    Sum,
    /// A score or a handicap that is only a number.
    Bare,
    /// A bare score past 300, which is known to be wrong.
    Impossible,
    /// Marks with no total to vouch for them.
    Marks,
    /// A card with its total, which is checked by itself, or a bare score that has a card.
    Card,
    /// An empty cell among a bowler's games, which counts for nothing unless the sums need it.
    Blank,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) source: Source,
    pub(super) right: i32,
    /// `None` for a sum that the sheet leaves out, and that others are built on.
    pub(super) written: Option<i32>,
    /// Each way of adding it up, such as across and down.
    pub(super) ways: Vec<Vec<Id>>,
}

/// A figure that its sums show to be miscopied, and the others that would explain them as well.
#[derive(Debug)]
pub(super) struct Miscopy {
    pub(super) figure: Id,
    pub(super) rivals: Vec<(Id, i32)>,
}

/// Terms come before their sums.
#[derive(Debug, Default)]
pub(super) struct Sums {
    pub(super) nodes: Vec<Node>,
    /// The written sums that each figure is in, and how many times. It is filled only if something is wrong.
    within: Vec<Vec<(Id, i32)>>,
    /// Whether the user has said that the marks and bare scores are right.
    pub(super) are_scores_right: bool,
}

impl Sums {
    pub(super) fn add(&mut self, source: Source, right: i32, written: Option<i32>) -> Id {
        self.nodes.push(Node { source, right, written, ways: Vec::new() });
        self.nodes.len() - 1
    }

    /// Adds a sum that has at least one way. Ways that rest on other figures than the first are dropped.
    pub(super) fn add_sum(&mut self, written: Option<i32>, mut ways: Vec<Vec<Id>>) -> Id {
        let total = |way: &[Id]| way.iter().map(|&term| self.nodes[term].right).fold(0, i32::saturating_add);
        let right = total(&ways[0]);
        ways.retain(|way| total(way) == right);
        ways.dedup();
        if let (None, [way]) = (written, &ways[..])
            && let [only] = way[..]
        {
            return only;
        }
        self.nodes.push(Node { source: Source::Sum, right, written, ways });
        self.nodes.len() - 1
    }

    pub(super) fn error(&self, id: Id) -> i32 {
        self.nodes[id].written.map_or(0, |written| written - self.nodes[id].right)
    }

    pub(super) fn is_compared(&self, id: Id) -> bool {
        self.nodes[id].written.is_some() && !self.nodes[id].ways.is_empty()
    }

    /// Whether a sum is wrong, and not only by carrying mistakes in its terms.
    pub(super) fn is_mistake(&self, id: Id) -> bool {
        let error = self.error(id);
        error != 0 && self.is_compared(id) && !self.carried(id).contains(&error)
    }

    /// What a sum would be out by, for each choice of written or right terms. The first has all as written.
    fn carried(&self, id: Id) -> Vec<i32> {
        let of_term = |&term: &Id| match self.nodes[term].written {
            Some(_) => (self.error(term) != 0).then(|| vec![self.error(term), 0]),
            None => Some(self.carried(term)).filter(|errors| errors.iter().any(|&error| error != 0)),
        };
        let of_way = |way: &Vec<Id>| {
            let wrong: Vec<Vec<i32>> = way.iter().filter_map(of_term).collect();
            let choices = if wrong.len() > MOST_CHOICES { 1 } else { MOST_CARRIED };
            wrong.iter().fold(vec![0], |sums: Vec<i32>, errors| {
                let add = |sum: i32| errors.iter().take(choices).map(move |error| sum.saturating_add(*error));
                distinct(sums.into_iter().flat_map(add))
            })
        };
        distinct(self.nodes[id].ways.iter().flat_map(of_way).chain([0]))
    }

    /// The figures that a sum rests on, and how many times each counts.
    pub(super) fn leaves(&self, id: Id) -> BTreeMap<Id, i32> {
        let (mut leaves, mut open) = (BTreeMap::new(), vec![id]);
        while let Some(id) = open.pop() {
            match self.nodes[id].ways.first() {
                Some(way) => open.extend(way),
                None => *leaves.entry(id).or_default() += 1,
            }
        }
        leaves
    }

    /// The shortest way to a sum from figures that are on the sheet.
    pub(super) fn terms(&self, id: Id) -> Vec<Id> {
        let is_shown = |term: Id| self.nodes[term].written.is_some() || self.nodes[term].ways.is_empty();
        let spelt = |way: &Vec<Id>| -> Vec<Id> {
            let counted = way
                .iter()
                .filter(|&&term| self.nodes[term].source != Source::Blank || self.nodes[term].right != 0);
            counted.flat_map(|&term| if is_shown(term) { vec![term] } else { self.terms(term) }).collect()
        };
        self.nodes[id]
            .ways
            .iter()
            .map(spelt)
            .min_by_key(|terms| (terms.len() == 1, terms.len()))
            .unwrap_or_default()
    }

    /// Which figures take part in some comparison.
    pub(super) fn checked(&self) -> Vec<bool> {
        let mut checked: Vec<bool> = (0..self.nodes.len()).map(|id| self.is_compared(id)).collect();
        for (id, node) in self.nodes.iter().enumerate().rev() {
            for &term in node.ways.iter().flatten() {
                let is_at_its_word =
                    self.nodes[term].source == Source::Sum && self.nodes[term].ways.is_empty();
                checked[term] |= checked[id] && !is_at_its_word;
            }
        }
        checked
    }

    /// The written sums that a figure is in. It is empty unless [`solve`](Self::solve) found something wrong.
    pub(super) fn within(&self, figure: Id) -> impl Iterator<Item = Id> + Clone {
        self.within.get(figure).into_iter().flatten().map(|&(sum, _)| sum)
    }

    /// Puts right each figure whose miscopying explains more than one wrong sum. The rest are wrong sums.
    pub(super) fn solve(&mut self) -> Vec<Miscopy> {
        if (0..self.nodes.len()).all(|id| self.error(id) == 0) {
            return Vec::new();
        }
        let sums: Vec<Id> = (0..self.nodes.len()).filter(|&id| self.is_compared(id)).collect();
        self.within = vec![Vec::new(); self.nodes.len()];
        for &sum in &sums {
            self.leaves(sum).into_iter().for_each(|(leaf, times)| self.within[leaf].push((sum, times)));
        }
        sums.into_iter().filter_map(|sum| self.explain(sum)).collect()
    }

    fn explain(&mut self, sum: Id) -> Option<Miscopy> {
        let suspects = Some(self.suspects(sum)).filter(|suspects| suspects.len() <= MOST_SUSPECTS)?;
        let is_few = suspects.len() < 3;
        let mut ranked: Vec<_> = suspects
            .into_iter()
            .map(|(figure, change)| {
                let is_gap = self.nodes[figure].source == Source::Blank && change >= LOWEST_LIKELY_SCORE;
                (Reverse(self.saving(figure, change, is_few)), !is_gap, figure, change)
            })
            .collect();
        ranked.sort_unstable();
        // On a tie the mistake is in the sum, unless a blank stands where a game could.
        let &(best, _, figure, change) =
            ranked.first().filter(|(saving, is_filled, ..)| saving.0 >= i32::from(*is_filled))?;
        let rivals = ranked[1..].iter().filter(|(saving, ..)| *saving == best);
        let rivals = rivals.map(|&(.., rival, change)| (rival, self.nodes[rival].right + change)).collect();
        self.change(figure, change);
        Some(Miscopy { figure, rivals })
    }

    /// Each figure that could make a mistaken sum right, with the change. Every sum that it is in must be wrong.
    pub(super) fn suspects(&self, sum: Id) -> Vec<(Id, i32)> {
        let leaves = if self.is_mistake(sum) { self.leaves(sum) } else { BTreeMap::new() };
        let suspect = |(leaf, times): (Id, i32)| {
            let (node, change) = (&self.nodes[leaf], self.error(sum) / times);
            let may_be_wrong = match node.source {
                Source::Bare | Source::Marks => !self.are_scores_right,
                Source::Impossible | Source::Blank => true,
                Source::Sum | Source::Card => false,
            };
            let least = if node.right < 0 { -PERFECT } else { 0 };
            (may_be_wrong
                && self.error(leaf) == 0
                && change * times == self.error(sum)
                && (least..=PERFECT).contains(&(node.right + change))
                && self.within(leaf).all(|sum| self.error(sum) != 0))
            .then_some((leaf, change))
        };
        leaves.into_iter().filter_map(suspect).collect()
    }

    /// The first few figures whose miscopying would explain the sheet as well as this wrong sum does.
    pub(super) fn rivals(&mut self, sum: Id) -> Vec<(Id, i32)> {
        let mut suspects = self.suspects(sum);
        suspects.truncate(MOST_SUSPECTS);
        suspects.retain(|&(figure, change)| self.saving(figure, change, false) >= 0);
        suspects.into_iter().map(|(figure, change)| (figure, self.nodes[figure].right + change)).collect()
    }

    /// How many fewer mistakes the sheet has if this figure is one of them. Two in one column save something
    /// only together, which is seen by looking ahead.
    pub(super) fn saving(&mut self, figure: Id, change: i32, looks_ahead: bool) -> i32 {
        let mistakes =
            |sums: &Self| sums.within(figure).filter(|&sum| sums.is_mistake(sum)).collect::<Vec<_>>();
        let before = mistakes(self).len() as i32;
        self.change(figure, change);
        let after = mistakes(self);
        let mut saving =
            before - after.len() as i32 - i32::from(self.nodes[figure].source != Source::Impossible);
        if saving == 0 && looks_ahead {
            let next: Vec<_> =
                after.into_iter().flat_map(|sum| self.suspects(sum)).take(MOST_SUSPECTS).collect();
            saving =
                next.into_iter().map(|(next, change)| self.saving(next, change, false)).fold(0, i32::max);
        }
        self.change(figure, -change);
        saving
    }

    fn change(&mut self, figure: Id, change: i32) {
        self.nodes[figure].right += change;
        self.within[figure].iter().for_each(|&(sum, times)| self.nodes[sum].right += times * change);
    }
}

fn distinct(errors: impl Iterator<Item = i32>) -> Vec<i32> {
    let mut all = Vec::new();
    for error in errors {
        if all.len() < MOST_CARRIED && !all.contains(&error) {
            all.push(error);
        }
    }
    all
}
