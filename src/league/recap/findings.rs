//! Puts the mistakes that the sums show into words, each with whatever else could explain it.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::blocks;
use super::group::Origin;
use super::other_causes::OtherCauses;
use super::rows::RecapRow;
use super::scope::SumLayout;
use super::sums::{NodeId, NodeKind, SumGraph};
use crate::card::finding::MAX_RIVALS;
use crate::check::cause;
use crate::sheet::part::item::Item;
use crate::sheet::part::slot::{Extent, Pins, heading};
use crate::{Correction, Finding, FindingKind, HandicapRule, Part};

/// A sum of more terms than this is too long to write out in a message.
const MAX_TERMS_SHOWN: usize = 12;

/// A score is in a sum across and a sum down. Two that agree on it are proof, and enough to show.
const SUMS_FOR_PROOF: usize = 2;

/// What would explain the sheet as well as a finding does.
#[derive(Default)]
struct Rivals {
    /// Causes that are not a figure, such as a missing row.
    causes: Vec<String>,
    /// Other figures, each with the value that it would need.
    figures: Vec<(NodeId, i32)>,
}

/// The mistakes in one batch of rows.
pub(super) struct RecapFindings<'a> {
    pub(super) rows: &'a [RecapRow],
    pub(super) worksheet: Option<&'a Arc<str>>,
    pub(super) layout: SumLayout,
    pub(super) rule: HandicapRule,
    pub(super) ids: HashMap<Origin, NodeId>,
    origins: HashMap<NodeId, Origin>,
    pub(super) findings: HashMap<NodeId, Finding>,
    /// Figures whose right value is uncertain. So is that of every sum that they are in.
    uncertain: HashSet<NodeId>,
    /// Whether each figure takes part in some comparison.
    pub(super) checked: Vec<bool>,
    /// For each row, a line of its block that was not read.
    unread: Vec<Option<u64>>,
}

impl<'a> RecapFindings<'a> {
    /// Solves the sums. Each card among `items` whose frames a sum confirms is marked as confirmed.
    pub(super) fn new(
        rows: &'a [RecapRow],
        mut layout: SumLayout,
        rule: HandicapRule,
        asides: &[RecapRow],
        items: &mut [Item],
        worksheet: Option<&'a Arc<str>>,
    ) -> Self {
        let miscopies = layout.sums.solve();
        let mut all = Self {
            rows,
            worksheet,
            rule,
            ids: layout.placed.iter().copied().collect(),
            origins: layout.placed.iter().map(|&(origin, id)| (id, origin)).collect(),
            findings: HashMap::new(),
            uncertain: HashSet::new(),
            checked: layout.sums.checked(),
            unread: Vec::new(),
            layout,
        };
        all.unread = blocks::unread_lines(rows, items, all.lines_with_bad_scores());
        for miscopy in miscopies {
            all.add_miscopy(miscopy.figure, miscopy.rivals);
        }
        for (id, rivals) in all.wrong_sums(asides) {
            let problem = format!("{}, the sheet says {}", all.arithmetic(id), all.written(id));
            all.add(id, FindingKind::WrongSum, &problem, rivals);
        }
        for id in 0..all.sums().nodes.len() {
            if all.sums().nodes[id].kind == NodeKind::Card && all.sums().error(id) != 0 {
                all.add_card_mismatch(id, items);
            }
        }
        all
    }

    pub(super) fn sums(&self) -> &SumGraph {
        &self.layout.sums
    }

    pub(super) fn worksheet_name(&self) -> Option<&str> {
        self.worksheet.map(|name| &**name)
    }

    /// What a figure should be.
    pub(super) fn right(&self, id: NodeId) -> i32 {
        self.sums().nodes[id].right
    }

    /// What the sheet says that a figure is.
    fn written(&self, id: NodeId) -> i32 {
        self.right(id) + self.sums().error(id)
    }

    /// Whether a figure's right value is certain: it is right as written, or depends on nothing uncertain.
    pub(super) fn is_certain(&self, id: NodeId) -> bool {
        let node = &self.sums().nodes[id];
        if self.uncertain.is_empty() || node.written == Some(node.right) {
            return true;
        }
        !self.uncertain.contains(&id) && node.ways.iter().flatten().all(|&term| self.is_certain(term))
    }

    /// A line that was not read, in the same block as this figure, its terms or its sums.
    pub(super) fn unread_line(&self, id: NodeId) -> Option<u64> {
        let related =
            [id].into_iter().chain(self.sums().leaves(id).into_keys()).chain(self.sums().within(id));
        related.filter_map(|id| self.origins.get(&id)).find_map(|origin| self.unread[origin.row()])
    }

    /// The lines with an impossible score whose right value the sums do not show.
    fn lines_with_bad_scores(&self) -> BTreeSet<u64> {
        let mut lines = BTreeSet::new();
        for (place, row) in self.rows.iter().enumerate().filter(|(_, row)| !row.is_sum()) {
            let is_explained = |nth: usize| {
                self.ids.get(&Origin::Figure(place, nth)).is_some_and(|&id| self.sums().error(id) != 0)
            };
            if (0..row.figures.len()).any(|nth| row.figures[nth].is_impossible() && !is_explained(nth)) {
                lines.insert(row.owner.line);
            }
        }
        lines
    }

    /// Each wrong sum, and what else could explain it.
    fn wrong_sums(&mut self, asides: &[RecapRow]) -> Vec<(NodeId, Rivals)> {
        let wrong: Vec<NodeId> =
            (0..self.sums().nodes.len()).filter(|&id| self.sums().is_mistake(id)).collect();
        let rival_figures: Vec<_> = wrong.iter().map(|&sum| self.layout.sums.rivals(sum)).collect();
        let other_causes =
            LazyCell::new(|| OtherCauses::new(self.rows, asides, self.sums(), &self.ids, self.rule));
        let mut all = Vec::new();
        for (sum, figures) in wrong.into_iter().zip(rival_figures) {
            let causes = match self.origins[&sum] {
                Origin::Figure(row, nth) => other_causes.of(row, nth, sum),
                _ => Vec::new(),
            };
            all.push((sum, Rivals { causes, figures }));
        }
        all
    }

    /// Adds the finding for a figure. Its message is the figure's name, then `problem`, then the likely causes.
    fn add(
        &mut self,
        id: NodeId,
        kind: FindingKind,
        problem: &str,
        Rivals { mut causes, mut figures }: Rivals,
    ) {
        // A score that is compared with its card depends on no sum, so an unread line cannot matter.
        if self.sums().nodes[id].kind != NodeKind::Card
            && let Some(line) = self.unread_line(id)
        {
            causes.push(format!("line {line}, which could not be read,"));
        }
        // Figures that are a common writing mistake away, such as two swapped digits, come first.
        figures.sort_by_key(|&(id, right)| cause::of_digits(self.right(id), right).is_none());
        let rivals = causes.into_iter().chain(figures.iter().map(|&rival| self.describe_rival(rival)));

        let mut message = format!("{}: {problem}", self.name(id));
        if let Some(cause) = cause::of_digits(self.written(id), self.right(id)) {
            message += &format!("; {cause}");
        }
        let [written, right] =
            [self.written(id), self.right(id)].map(|pins| u16::try_from(pins).unwrap_or(u16::MAX));
        let mut finding = Finding::of_figure(kind, written, right, message).among(rivals);
        finding.rival_corrections =
            figures.iter().take(MAX_RIVALS).filter_map(|&rival| self.correction(rival)).collect();
        if kind == FindingKind::MissingScore {
            finding.written = None;
        }
        if !finding.is_certain() {
            self.uncertain.insert(id);
        }
        self.findings.insert(id, finding);
    }

    /// Adds the finding for a score or handicap that the sums show to be miscopied or missing.
    fn add_miscopy(&mut self, figure: NodeId, rival_figures: Vec<(NodeId, i32)>) {
        let sums = self.sums();
        let kind = sums.nodes[figure].kind;
        let confirms = |&sum: &NodeId| sums.terms(sum).contains(&figure) && sums.error(sum) == 0;
        let proofs: Vec<String> = sums
            .within(figure)
            .filter(confirms)
            .take(SUMS_FOR_PROOF)
            .map(|sum| self.arithmetic(sum))
            .collect();
        let mut needed = format!("but the totals need {}", self.right(figure));
        if !proofs.is_empty() {
            needed += &format!(": {}", proofs.join(" and "));
        }

        let mut rivals = Rivals { causes: Vec::new(), figures: rival_figures };
        // With only one sum, the blank could be a missed game and the sum wrong.
        if kind == NodeKind::Blank && proofs.len() < SUMS_FOR_PROOF {
            rivals.causes.push("a wrong sum".to_owned());
        }
        // Frames and blanks are never changed, so neither is any sum that depends on one.
        if matches!(kind, NodeKind::Marks | NodeKind::Blank) {
            self.uncertain.insert(figure);
        }
        let written = self.written(figure);
        let (kind, problem) = match kind {
            NodeKind::Blank => (FindingKind::MissingScore, format!("it is blank, {needed}")),
            NodeKind::Marks => (FindingKind::WrongScore, format!("the frames add up to {written}, {needed}")),
            _ => (FindingKind::WrongScore, format!("the sheet says {written}, {needed}")),
        };
        self.add(figure, kind, &problem, rivals);
    }

    /// Deals with a card that disagrees with its written total, or with its score on the recap.
    ///
    /// A sum that agrees with the card's frames shows that the frames are right.
    fn add_card_mismatch(&mut self, id: NodeId, items: &mut [Item]) {
        let is_confirmed_by_sum = self.sums().within(id).any(|sum| self.sums().error(sum) == 0);
        match self.origins[&id] {
            Origin::Card(row, nth) => {
                let Item::Part(Part::Card(card)) = &mut items[self.rows[row].cards[nth].item] else { return };
                if is_confirmed_by_sum {
                    card.sums.get_or_insert_default().confirms_frames = true;
                } else if self.checked[id] && !card.check().corrections().iter().all(Correction::is_sure) {
                    self.uncertain.insert(id);
                }
            }
            Origin::Figure(row, nth) => {
                let Some(card) = self.rows[row].figures[nth].card else { return };
                let mut rivals = Rivals::default();
                rivals.causes.extend(card.doubt.map(str::to_owned));
                if !card.is_confirmed && !is_confirmed_by_sum {
                    rivals.causes.push("a miscopied ball on the card".to_owned());
                }
                let problem = format!(
                    "the card on line {} adds up to {}, the recap says {}",
                    card.line,
                    self.right(id),
                    self.written(id)
                );
                self.add(id, FindingKind::WrongScore, &problem, rivals);
            }
            Origin::Blank(..) => {}
        }
    }

    /// A figure's name, such as `Zoë, series`.
    fn name(&self, id: NodeId) -> String {
        let origin = self.origins[&id];
        let row = &self.rows[origin.row()];
        let slot = match origin {
            Origin::Figure(_, nth) => row.figures[nth].slot,
            Origin::Card(_, nth) => (Extent::Game(row.cards[nth].game), Pins::Scratch),
            Origin::Blank(_, game) => (Extent::Game(game), Pins::Scratch),
        };
        let mut column = heading(slot, row.width == 1).to_lowercase();
        if column == "game" && row.owner.facts.game.parse::<u8>().is_ok() {
            column = format!("game {}", row.owner.facts.game);
        }
        let label = &row.owner.name;
        if label.is_empty() {
            column
        } else if row.is_sum() && row.figures.len() == 1 {
            format!("{label:.60}")
        } else {
            format!("{label:.60}, {column}")
        }
    }

    /// A sum written out, such as `150 + 160 = 310`.
    fn arithmetic(&self, sum: NodeId) -> String {
        let terms: Vec<_> = self.sums().terms(sum).iter().map(|&term| self.right(term).to_string()).collect();
        let right = self.right(sum);
        match terms.len() {
            1 => format!("it should be {right}"),
            2..=MAX_TERMS_SHOWN => format!("{} = {right}", terms.join(" + ").replace("+ -", "− ")),
            count => format!("{count} figures add up to {right}"),
        }
    }

    fn describe_rival(&self, (id, right): (NodeId, i32)) -> String {
        match self.sums().nodes[id].kind {
            NodeKind::Marks => format!("a miscopied ball, making {right} for {},", self.name(id)),
            _ => format!("{right} for {}", self.name(id)),
        }
    }

    fn correction(&self, (id, right): (NodeId, i32)) -> Option<Correction> {
        let Origin::Figure(row, nth) = self.origins[&id] else { return None };
        let place = self.rows[row].figures[nth].place(self.worksheet_name());
        Correction::new(place, right - self.right(id), false)
    }
}
