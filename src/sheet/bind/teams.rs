//! Gives a team to the bowlers below its name.
//!
//! A single such line could also be a title, or an absent bowler. So two are needed, in the same position and above
//! different bowlers. Rows wait here until that is known.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::team_name::TeamName;
use crate::Part;
use crate::card::draft::Draft;
use crate::card::name::NameKey;
use crate::sheet::part::item::Item;
use crate::sheet::source::Row;

/// How many bowlers show that a block is a team. The most is a team of five with some substitutes.
const TEAM_SIZES: RangeInclusive<usize> = 2..=8;

/// No more blocks or items than these wait, so that a long sheet is still read in little memory.
const MOST_BLOCKS: usize = 16;
const MOST_ITEMS: usize = 1024;

/// The lines of words, and any header, that stand above some bowlers.
#[derive(Clone, Debug, Default)]
struct TeamHeading {
    name: Option<TeamName>,
    /// The line of the last name, and whether there is another on the line before it.
    name_line: u64,
    has_two_names: bool,
    /// Whether a header comes between the name and the bowlers.
    is_above_header: bool,
    /// What the first cell of that header would call the team.
    corner: Option<TeamName>,
    /// Whether the name is on the line after a bowler's, as that of a bowler with no scores would be.
    follows_a_bowler: bool,
}

#[derive(Debug)]
struct TeamBlock {
    heading: TeamHeading,
    lines: RangeInclusive<u64>,
    bowlers: Vec<NameKey>,
}

impl TeamBlock {
    fn name(&self) -> Option<&TeamName> {
        self.heading.name.as_ref().filter(|_| !self.heading.has_two_names)
    }

    fn is_declared(&self) -> bool {
        self.heading.name.as_ref().is_some_and(|name| name.is_declared)
    }

    fn may_be_under_an_absent_bowler(&self) -> bool {
        self.heading.follows_a_bowler && !self.is_declared()
    }

    fn has_other_bowlers_than(&self, other: &Self) -> bool {
        let are_teams = [self, other].iter().all(|block| TEAM_SIZES.contains(&block.bowlers.len()));
        are_teams && !self.bowlers.iter().any(|bowler| other.bowlers.contains(bowler))
    }
}

/// Where a sheet keeps its teams' names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum NamePlacement {
    InCorner,
    AboveHeader,
    AboveBowlers,
}

impl NamePlacement {
    const ALL: [Self; 3] = [Self::InCorner, Self::AboveHeader, Self::AboveBowlers];

    fn name_of(self, block: &TeamBlock) -> Option<&TeamName> {
        match self {
            Self::InCorner => block.heading.corner.as_ref(),
            Self::AboveHeader => block.name().filter(|_| block.heading.is_above_header),
            Self::AboveBowlers => block.name().filter(|_| !block.heading.is_above_header),
        }
    }

    /// The placement under which two neighbouring blocks have different names and different bowlers.
    fn shown_by(blocks: &[TeamBlock]) -> Option<Self> {
        let shows = |placement: Self, one: &TeamBlock, next: &TeamBlock| {
            let names = placement.name_of(one).zip(placement.name_of(next));
            names.is_some_and(|(a, b)| NameKey::of(&a.text) != NameKey::of(&b.text))
                && one.has_other_bowlers_than(next)
        };
        Self::ALL
            .into_iter()
            .find(|&placement| blocks.windows(2).any(|pair| shows(placement, &pair[0], &pair[1])))
    }
}

#[derive(Debug, Default)]
pub(super) struct Teams {
    /// What has come since the last bowler.
    heading: Option<TeamHeading>,
    last_bowler_line: Option<u64>,
    has_had_header: bool,
    /// The blocks that are still undecided. Their items wait.
    blocks: Vec<TeamBlock>,
    /// Whether the next bowler belongs to the last of them, unless a heading comes first.
    is_block_open: bool,
    /// Where the worksheet's earlier blocks had their names.
    placement: Option<NamePlacement>,
    /// The lines of each team that has been found, in order.
    found: VecDeque<(RangeInclusive<u64>, String)>,
}

impl Teams {
    /// Takes a line that has only words.
    pub(super) fn add_words(&mut self, row: Row<'_>) {
        let heading = self.heading.get_or_insert_default();
        let Some(name) = TeamName::on_line(row.text) else { return };
        let follows_a_name = heading.name.is_some() && heading.name_line + 1 == row.number;
        if follows_a_name && heading.name.as_ref().is_some_and(|above| above.is_declared) {
            return;
        }
        // At the top of a sheet, the first of two names is its title. Further down, either may be an absent bowler.
        let is_at_top = !self.has_had_header && self.last_bowler_line.is_none();
        *heading = TeamHeading {
            has_two_names: follows_a_name && !is_at_top && !name.is_declared,
            follows_a_bowler: if follows_a_name {
                heading.follows_a_bowler
            } else {
                self.last_bowler_line.is_some_and(|line| line + 1 == row.number)
            },
            name: Some(name),
            name_line: row.number,
            is_above_header: false,
            corner: None,
        };
    }

    pub(super) fn add_header(&mut self, row: Row<'_>) {
        self.has_had_header = true;
        let heading = self.heading.get_or_insert_default();
        heading.is_above_header = true;
        heading.follows_a_bowler = false;
        heading.corner = TeamName::in_corner(row.text);
    }

    /// Takes a game or a row of scores, once it has its bowler.
    #[inline(always)]
    pub(super) fn add_bowler(&mut self, draft: &Draft) {
        self.last_bowler_line = Some(draft.number);
        if self.heading.is_some() || self.is_block_open {
            self.add_to_block(draft);
        }
    }

    fn add_to_block(&mut self, draft: &Draft) {
        if let Some(heading) = self.heading.take() {
            self.begin_block(heading, draft.number);
        }
        let Some(block) = self.blocks.last_mut().filter(|_| self.is_block_open) else { return };
        block.lines = *block.lines.start()..=draft.number;
        let bowler = NameKey::of(draft.bowler());
        let is_heading =
            |name: &Option<TeamName>| name.as_ref().is_some_and(|name| NameKey::of(&name.text) == bowler);
        let has_no_bowler =
            bowler.is_empty() || is_heading(&block.heading.name) || is_heading(&block.heading.corner);
        if !block.bowlers.contains(&bowler) {
            block.bowlers.push(bowler);
        }
        // One name cannot head two teams side by side, and tenpin's own output already states its teams.
        let needs_no_team = !draft.facts.team.is_empty() || draft.side > 0 || draft.facts.listed.is_some();
        if has_no_bowler || needs_no_team || block.bowlers.len() > *TEAM_SIZES.end() {
            self.blocks.pop();
            self.settle();
        }
    }

    fn begin_block(&mut self, heading: TeamHeading, line: u64) {
        if self.blocks.len() >= MOST_BLOCKS && !heading.follows_a_bowler {
            self.settle();
        }
        let has_name = heading.name.is_some() || heading.corner.is_some();
        let block = TeamBlock { heading, lines: line..=line, bowlers: Vec::new() };
        // Among bowlers who have no team, a name alone is another bowler's.
        self.is_block_open = has_name && (self.is_block_open || !block.may_be_under_an_absent_bowler());
        if self.is_block_open {
            self.blocks.push(block);
        }
    }

    pub(super) fn end_worksheet(&mut self) {
        self.settle();
        *self = Self { found: std::mem::take(&mut self.found), ..Self::default() };
    }

    /// Decides which of the blocks are teams.
    fn settle(&mut self) {
        self.is_block_open = false;
        let mut blocks = std::mem::take(&mut self.blocks);
        if !are_separated_only_by_names(&blocks) {
            blocks = without_absent_bowlers(blocks);
        }
        self.placement = NamePlacement::shown_by(&blocks).or(self.placement);
        for block in &blocks {
            let declared = [block.name(), block.heading.corner.as_ref()]
                .into_iter()
                .flatten()
                .find(|name| name.is_declared);
            if let Some(name) = declared.or_else(|| self.placement?.name_of(block)) {
                self.found.push_back((block.lines.clone(), name.text.clone()));
            }
        }
    }

    /// The first of `items`, with its team, unless it must wait.
    #[inline(always)]
    pub(super) fn next_of(&mut self, items: &mut VecDeque<Item>) -> Option<Item> {
        if self.blocks.is_empty() && self.found.is_empty() {
            items.pop_front()
        } else {
            self.next_with_team(items)
        }
    }

    fn next_with_team(&mut self, items: &mut VecDeque<Item>) -> Option<Item> {
        if items.len() > MOST_ITEMS {
            self.settle();
        }
        let Some(first) = items.front() else {
            // The next worksheet begins again at line 1.
            if self.last_bowler_line.is_none() {
                self.found.clear();
            }
            return None;
        };
        if self.blocks.first().is_some_and(|block| line_of(first) >= Some(*block.lines.start())) {
            return None;
        }
        let mut item = items.pop_front()?;
        self.give_team(&mut item);
        Some(item)
    }

    fn give_team(&mut self, item: &mut Item) {
        let Some(line) = line_of(item) else { return };
        let facts = match item {
            Item::Part(Part::Card(card)) => &mut card.draft.facts,
            Item::Part(Part::Tally(tally)) => &mut tally.facts,
            Item::RowOwner(head) => &mut head.facts,
            _ => return,
        };
        while self.found.front().is_some_and(|(lines, _)| *lines.end() < line) {
            self.found.pop_front();
        }
        if let Some((_, team)) = self.found.front().filter(|(lines, _)| lines.contains(&line)) {
            facts.team.clone_from(team);
        }
    }
}

fn line_of(item: &Item) -> Option<u64> {
    match item {
        Item::Part(Part::Tally(tally)) => Some(tally.line),
        _ => item.line(),
    }
}

/// Whether only a name separates each team from the one before. That is believed only if the teams are the same
/// size, give or take one bowler.
fn are_separated_only_by_names(blocks: &[TeamBlock]) -> bool {
    let [first, rest @ ..] = blocks else { return false };
    let sizes = || blocks.iter().map(|block| block.bowlers.len());
    let is_even = sizes().min().zip(sizes().max()).is_some_and(|(least, most)| most <= least + 1);
    is_even
        && !first.may_be_under_an_absent_bowler()
        && rest.iter().all(TeamBlock::may_be_under_an_absent_bowler)
}

/// Joins each block whose name may be an absent bowler's to the one above. If that makes too many for a team, it is none.
fn without_absent_bowlers(blocks: Vec<TeamBlock>) -> Vec<TeamBlock> {
    let mut joined: Vec<TeamBlock> = Vec::new();
    for block in blocks {
        if !block.may_be_under_an_absent_bowler() {
            joined.push(block);
        } else if let Some(above) = joined.last_mut() {
            above.lines = *above.lines.start()..=*block.lines.end();
            above.bowlers.extend(block.bowlers);
        }
    }
    joined.retain(|block| block.bowlers.len() <= *TEAM_SIZES.end());
    joined
}
