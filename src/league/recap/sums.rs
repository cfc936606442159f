//! A sheet's figures as one system of sums, and the fewest mistakes that explain it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::card::games_above::LOWEST_LIKELY_SCORE;
use crate::sheet::part::figure::PERFECT;

/// The index of a figure in [`SumGraph::nodes`].
pub(super) type NodeId = usize;

/// If more figures than this could explain a wrong sum, none of them is worth suggesting.
const MAX_SUSPECTS: usize = 24;
/// A sum is compared with at most this many combinations of its terms' mistakes. This bounds the work.
const MAX_COMBINATIONS: usize = 32;

/// With more wrong terms than this, a sum is assumed to include all of their mistakes or none.
const MAX_WRONG_TERMS: usize = 3;

/// Looking for a second miscopied figure multiplies the work, so it is done only for this many suspects or fewer.
const MAX_SUSPECTS_TO_LOOK_AHEAD: usize = 2;

/// What a figure is, and so whether it could have been miscopied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NodeKind {
    /// A sum. If it has nothing to add up, it is trusted.
    Sum,
    /// A score or a handicap that is only a number.
    Bare,
    /// A bare score past 300, which is known to be wrong.
    Impossible,
    /// A card that has no written total to confirm its frames.
    Marks,
    /// A card with its total, which is checked by itself, or a bare score that has a card.
    Card,
    /// An empty cell among a bowler's games, which counts for nothing unless the sums need it.
    Blank,
}

/// One figure. `right` is what it should be.
#[derive(Clone, Debug)]
pub(super) struct SumNode {
    pub(super) kind: NodeKind,
    pub(super) right: i32,
    /// `None` for a sum that the sheet leaves out, and that others are built on.
    pub(super) written: Option<i32>,
    /// Each way of adding it up, such as across and down.
    pub(super) ways: Vec<Vec<NodeId>>,
}

/// A figure that the sums show to be miscopied, and the other figures and values that would explain them equally
/// well.
#[derive(Debug)]
pub(super) struct Miscopy {
    pub(super) figure: NodeId,
    pub(super) rivals: Vec<(NodeId, i32)>,
}

/// Every figure of a recap, with the terms of each sum. A term always comes before its sums.
#[derive(Debug, Default)]
pub(super) struct SumGraph {
    pub(super) nodes: Vec<SumNode>,
    /// The written sums that each figure is in, and how many times. It is filled only if something is wrong.
    within: Vec<Vec<(NodeId, i32)>>,
    /// Whether the user has said that the frames and the game scores are right.
    pub(super) are_scores_right: bool,
}

impl SumGraph {
    pub(super) fn add(&mut self, kind: NodeKind, right: i32, written: Option<i32>) -> NodeId {
        self.nodes.push(SumNode { kind, right, written, ways: Vec::new() });
        self.nodes.len() - 1
    }

    /// Adds a sum, which must have at least one way to add it up. Any way that gives a different result from the
    /// first is dropped.
    pub(super) fn add_sum(&mut self, written: Option<i32>, mut ways: Vec<Vec<NodeId>>) -> NodeId {
        let total =
            |way: &[NodeId]| way.iter().map(|&term| self.nodes[term].right).fold(0, i32::saturating_add);
        let right = total(&ways[0]);
        ways.retain(|way| total(way) == right);
        ways.dedup();
        if let (None, [way]) = (written, &ways[..])
            && let [only] = way[..]
        {
            return only;
        }
        self.nodes.push(SumNode { kind: NodeKind::Sum, right, written, ways });
        self.nodes.len() - 1
    }

    /// How much too high a figure is written.
    pub(super) fn error(&self, id: NodeId) -> i32 {
        self.nodes[id].written.map_or(0, |written| written - self.nodes[id].right)
    }

    pub(super) fn is_compared(&self, id: NodeId) -> bool {
        self.nodes[id].written.is_some() && !self.nodes[id].ways.is_empty()
    }

    /// Whether a sum is wrong by itself, and not only because of mistakes in its terms.
    pub(super) fn is_mistake(&self, id: NodeId) -> bool {
        let error = self.error(id);
        error != 0 && self.is_compared(id) && !self.carried(id).contains(&error)
    }

    /// What a sum would be out by, for each choice of written or right terms. The first has all as written.
    fn carried(&self, id: NodeId) -> Vec<i32> {
        let of_term = |&term: &NodeId| match self.nodes[term].written {
            Some(_) => (self.error(term) != 0).then(|| vec![self.error(term), 0]),
            None => Some(self.carried(term)).filter(|errors| errors.iter().any(|&error| error != 0)),
        };
        let of_way = |way: &Vec<NodeId>| {
            let wrong: Vec<Vec<i32>> = way.iter().filter_map(of_term).collect();
            let choices = if wrong.len() > MAX_WRONG_TERMS { 1 } else { MAX_COMBINATIONS };
            wrong.iter().fold(vec![0], |sums: Vec<i32>, errors| {
                let add = |sum: i32| errors.iter().take(choices).map(move |error| sum.saturating_add(*error));
                distinct(sums.into_iter().flat_map(add))
            })
        };
        distinct(self.nodes[id].ways.iter().flat_map(of_way).chain([0]))
    }

    /// The figures that a sum rests on, and how many times each counts.
    pub(super) fn leaves(&self, id: NodeId) -> BTreeMap<NodeId, i32> {
        let mut leaves = BTreeMap::new();
        let mut open = vec![id];
        while let Some(id) = open.pop() {
            match self.nodes[id].ways.first() {
                Some(way) => open.extend(way),
                None => *leaves.entry(id).or_default() += 1,
            }
        }
        leaves
    }

    /// The shortest way to a sum from figures that are on the sheet.
    pub(super) fn terms(&self, id: NodeId) -> Vec<NodeId> {
        let is_shown = |term: NodeId| self.nodes[term].written.is_some() || self.nodes[term].ways.is_empty();
        let visible_terms = |way: &Vec<NodeId>| -> Vec<NodeId> {
            let counted = way
                .iter()
                .filter(|&&term| self.nodes[term].kind != NodeKind::Blank || self.nodes[term].right != 0);
            counted.flat_map(|&term| if is_shown(term) { vec![term] } else { self.terms(term) }).collect()
        };
        self.nodes[id]
            .ways
            .iter()
            .map(visible_terms)
            .min_by_key(|terms| (terms.len() == 1, terms.len()))
            .unwrap_or_default()
    }

    /// Which figures take part in some comparison.
    pub(super) fn checked(&self) -> Vec<bool> {
        let mut checked: Vec<bool> = (0..self.nodes.len()).map(|id| self.is_compared(id)).collect();
        for (id, node) in self.nodes.iter().enumerate().rev() {
            for &term in node.ways.iter().flatten() {
                let is_trusted_sum =
                    self.nodes[term].kind == NodeKind::Sum && self.nodes[term].ways.is_empty();
                checked[term] |= checked[id] && !is_trusted_sum;
            }
        }
        checked
    }

    /// The written sums that a figure is in. It is empty unless [`solve`](Self::solve) found something wrong.
    pub(super) fn within(&self, figure: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        self.within.get(figure).into_iter().flatten().map(|&(sum, _)| sum)
    }

    /// Corrects each figure whose miscopying explains more than one wrong sum. Any sum that is still wrong was added
    /// wrongly.
    pub(super) fn solve(&mut self) -> Vec<Miscopy> {
        if (0..self.nodes.len()).all(|id| self.error(id) == 0) {
            return Vec::new();
        }
        let sums: Vec<NodeId> = (0..self.nodes.len()).filter(|&id| self.is_compared(id)).collect();
        self.within = vec![Vec::new(); self.nodes.len()];
        for &sum in &sums {
            self.leaves(sum).into_iter().for_each(|(leaf, times)| self.within[leaf].push((sum, times)));
        }
        sums.into_iter().filter_map(|sum| self.explain(sum)).collect()
    }

    /// Corrects the one figure that best explains this wrong sum, if that leaves fewer mistakes on the sheet.
    fn explain(&mut self, sum: NodeId) -> Option<Miscopy> {
        let suspects = Some(self.suspects(sum)).filter(|suspects| suspects.len() <= MAX_SUSPECTS)?;
        let looks_ahead = suspects.len() <= MAX_SUSPECTS_TO_LOOK_AHEAD;
        let mut ranked: Vec<_> = suspects
            .into_iter()
            .map(|(figure, change)| {
                let is_missing_game =
                    self.nodes[figure].kind == NodeKind::Blank && change >= LOWEST_LIKELY_SCORE;
                (Reverse(self.saving(figure, change, looks_ahead)), !is_missing_game, figure, change)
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
    pub(super) fn suspects(&self, sum: NodeId) -> Vec<(NodeId, i32)> {
        let leaves = if self.is_mistake(sum) { self.leaves(sum) } else { BTreeMap::new() };
        let suspect = |(leaf, times): (NodeId, i32)| {
            let node = &self.nodes[leaf];
            let change = self.error(sum) / times;
            let may_be_wrong = match node.kind {
                NodeKind::Bare | NodeKind::Marks => !self.are_scores_right,
                NodeKind::Impossible | NodeKind::Blank => true,
                NodeKind::Sum | NodeKind::Card => false,
            };
            let lowest = if node.right < 0 { -PERFECT } else { 0 };
            let is_possible_change =
                change * times == self.error(sum) && (lowest..=PERFECT).contains(&(node.right + change));
            let is_suspect = may_be_wrong && is_possible_change && self.is_only_in_wrong_sums(leaf);
            is_suspect.then_some((leaf, change))
        };
        leaves.into_iter().filter_map(suspect).collect()
    }

    /// Whether a figure has not been corrected yet, and no right sum confirms it.
    fn is_only_in_wrong_sums(&self, figure: NodeId) -> bool {
        self.error(figure) == 0 && self.within(figure).all(|sum| self.error(sum) != 0)
    }

    /// The first few figures whose miscopying would explain the sheet as well as this wrong sum does.
    pub(super) fn rivals(&mut self, sum: NodeId) -> Vec<(NodeId, i32)> {
        let mut suspects = self.suspects(sum);
        suspects.truncate(MAX_SUSPECTS);
        suspects.retain(|&(figure, change)| self.saving(figure, change, false) >= 0);
        suspects.into_iter().map(|(figure, change)| (figure, self.nodes[figure].right + change)).collect()
    }

    /// How many fewer mistakes the sheet has if this figure is miscopied. Two miscopied figures in one column save
    /// something only together, which `looks_ahead` finds.
    pub(super) fn saving(&mut self, figure: NodeId, change: i32, looks_ahead: bool) -> i32 {
        let mistakes =
            |sums: &Self| sums.within(figure).filter(|&sum| sums.is_mistake(sum)).collect::<Vec<_>>();
        let before = mistakes(self).len() as i32;
        self.change(figure, change);
        let after = mistakes(self);
        let mut saving =
            before - after.len() as i32 - i32::from(self.nodes[figure].kind != NodeKind::Impossible);
        if saving == 0 && looks_ahead {
            let next: Vec<_> =
                after.into_iter().flat_map(|sum| self.suspects(sum)).take(MAX_SUSPECTS).collect();
            saving =
                next.into_iter().map(|(next, change)| self.saving(next, change, false)).fold(0, i32::max);
        }
        self.change(figure, -change);
        saving
    }

    fn change(&mut self, figure: NodeId, change: i32) {
        self.nodes[figure].right += change;
        self.within[figure].iter().for_each(|&(sum, times)| self.nodes[sum].right += times * change);
    }
}

fn distinct(errors: impl Iterator<Item = i32>) -> Vec<i32> {
    let mut all = Vec::new();
    for error in errors {
        if all.len() < MAX_COMBINATIONS && !all.contains(&error) {
            all.push(error);
        }
    }
    all
}
