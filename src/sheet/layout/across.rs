//! `across`: a game runs across its row, with a column for each frame or each ball. A row may hold several.

use super::common::{Layout, Proposals, label_of_sums};
use super::weights::{Support, UNDER_FRAMES};
use crate::card::draft::Draft;
use crate::notation::boxes::Placed;
use crate::notation::few::Few;
use crate::notation::known::whole_figure;
use crate::notation::syntax::Mark;
use crate::sheet::found::{Desk, Entry, Found, Founds, Holding, Naming, Numbers, Turn};
use crate::sheet::guess::block::Block;
use crate::sheet::guess::columns::{Columns, read_total};
use crate::sheet::guess::group::{Group, groups};
use crate::sheet::guess::header::{Header, is_header};
use crate::sheet::guess::heading::Heading;
use crate::sheet::guess::plan::{GameColumns, Plan};
use crate::sheet::guess::profile::ColumnRole;
use crate::sheet::keywords::{Label, Term, is_all_terms};
use crate::sheet::read::leaves::Asked;
use crate::sheet::read::lineup;
use crate::sheet::source::Row;
use crate::sheet::source::cells::{Cell, Delimiter, cell, filled};
use crate::sheet::text::chat::{Sort, sort};
use crate::{Error, Options};

#[derive(Clone)]
struct Across {
    header: Header,
    groups: Vec<Group>,
    /// The column that says which ball of each frame a row holds, if each has its own row.
    layer: Option<usize>,
    /// Whether the bowlers of a Baker team have a row each, with only their own frames filled.
    is_staggered: bool,
    plan: Plan,
}

pub(super) fn propose(block: &Block<'_>) -> Proposals {
    let Some(header) = block.header.filter(|header| header.delimiter != Delimiter::Spaces) else {
        return Vec::new();
    };
    let Ok(groups) = groups(block, header) else { return Vec::new() };
    let mut ways = vec![(header.clone(), groups.clone())];
    // A frame's number may stand over its second ball, and a header may have no cell above the names.
    let first = groups[0].span().start;
    if groups[0].marks.len() > 18 && first > 0 && header.heading(first - 1) == Heading::Blank {
        let earlier = |group: &Group| Group {
            marks: group.marks.iter().map(|&(column, frame)| (column - 1, frame)).collect(),
            ..group.clone()
        };
        ways.push((header.clone(), groups.iter().map(earlier).collect()));
    }
    if block.width() > header.width && header.columns(Heading::Name).next().is_none() {
        let shifted = header.shifted();
        ways.extend(crate::sheet::guess::group::groups(block, &shifted).ok().map(|groups| (shifted, groups)));
    }
    let complete = |(mut header, mut groups): (Header, Vec<Group>)| {
        for column in groups.iter().flat_map(|group| group.running).flatten().flatten() {
            header.headings[column] = Heading::Aside;
        }
        let score = |game: usize, row: usize| groups[game].score(block, row);
        let spans: Vec<_> = groups.iter().map(Group::span).collect();
        for (around, place) in Columns::around(block, &header, &spans, score).into_iter().zip(0..) {
            groups[place].around = around;
        }
        let is_layer = |&column: &usize| {
            block.column(column).any(|text| layer_of(text) == Some(2))
                && block.is_mostly(column, |text| layer_of(text).is_some())
        };
        let layer = header
            .columns(Heading::BallNumber)
            .chain(header.columns(Heading::Blank).filter(|&column| {
                column < spans[0].start && block.column(column).all(|text| text.len() != 1)
            }))
            .find(is_layer);
        let games: Vec<GameColumns> = groups.iter().map(Group::game).collect();
        let plan =
            Plan::new(block, &header, &games, |game, row| groups[game].score(block, row).map(i32::from));
        let first_frame =
            |row: usize| Some(own_frames(&groups[0], block.rows[row].text, &block.cells[row])?[0].frame);
        let is_staggered = groups.len() == 1
            && block
                .table_rows()
                .any(|row| first_frame(row) == Some(2) && row > 0 && first_frame(row - 1) == Some(1));
        Box::new(Across { header, groups, layer, is_staggered, plan }) as Box<dyn Layout>
    };
    ways.into_iter().map(complete).collect()
}

/// The cells of a row's frames, if it has some and no two of them are neighbours.
fn own_frames(group: &Group, text: &str, cells: &[Cell]) -> Option<Few<Placed, 40>> {
    let all = group.marks.iter().map(|&(column, frame)| Placed::new(cell(cells, column), frame));
    let own: Few<Placed, 40> = all.filter(|own| !own.span().is_empty()).collect();
    let are_apart = own.windows(2).all(|pair| pair[0].frame + 1 != pair[1].frame);
    let is_total = |own: &Placed| whole_figure(&text[own.span()]).flatten() > Some(99);
    (are_apart && own.first()?.frame > 0 && !own.iter().any(is_total)).then_some(own)
}

/// `1`, `2nd` or `Ball 3`.
fn layer_of(text: &str) -> Option<u32> {
    match Heading::of(text) {
        Heading::Numbered { number: ball @ 1..=3, .. } | Heading::Roll(ball @ 1..=3) => Some(ball),
        _ => None,
    }
}

impl Across {
    /// The game in the columns of the nth group.
    #[inline(always)]
    fn entry(&self, place: usize, row: Row<'_>, cells: &[Cell], desk: &mut Desk) -> Entry {
        let group = &self.groups[place];
        let mut entry = group.around.entry(&self.header, row, cells, place, desk);
        let draft = &mut *entry.draft;
        draft.totals.running =
            group.running.map(|columns| columns.map(|column| read_total(draft, cell(cells, column?))));
        group.around.add_totals(draft, cells);
        let end = group.marks[group.marks.len() - 1].0 + 1;
        group.read_marks(draft, cells, Some(end).filter(|&end| end >= self.header.width));
        group.around.take_off_handicap(&self.header, draft, cells);
        if !group.leaves.is_empty() {
            let standing =
                |&(column, asked, frame): &(usize, Asked, u8)| asked.at(cell(cells, column), frame);
            draft.add_leaves(&group.leaves.iter().map(standing).collect::<Vec<_>>());
        }
        entry
    }

    /// What a group's cells are: a game, or else a sum or a score with no marks.
    #[inline(always)]
    fn sort(&self, entry: Entry, has_marks: bool, row: Row<'_>, cells: &[Cell]) -> Option<Found> {
        let (draft, around) = (&entry.draft, &self.groups[entry.draft.place].around);
        let is_blank = draft.frames().is_empty() && draft.fault.is_none();
        let may_be_sums = is_blank || (!has_marks && draft.choice.is_refused());
        match may_be_sums
            .then(|| label_of_sums(&self.header, around, row.text, cells, 0..cells.len()))
            .flatten()
        {
            Some(label) => Some(entry.labelled(label)),
            None if is_blank => entry.total_alone(),
            None => Some(Found::Game(entry, "marks under the headers of frames")),
        }
    }

    /// The label of a row of numbers may have a column of its own beside the name, as in `Ann,Score,20,39`.
    fn label_of(&self, group: &Group, text: &str, cells: &[Cell]) -> Label {
        let mut name = String::new();
        group.around.read_name(&self.header, text, cells, &mut name);
        let others =
            (0..group.span().start).rev().take(4).filter(|column| !group.around.names.contains(column));
        let mut labels = others
            .filter(|&column| self.header.heading(column).is_unknown())
            .map(|column| Label::of(&text[cell(cells, column)]));
        labels.find(|label| matches!(label, Label::Totals | Label::Sums)).unwrap_or_else(|| Label::of(&name))
    }

    /// Whether a row of another shape than the table is a title, or reads better as a line, as one with bars
    /// between its balls does.
    fn is_a_line(&self, row: Row<'_>, cells: &[Cell], draft: Option<&Draft>) -> bool {
        let is_grid = self.header.delimiter == Delimiter::Bar;
        let (is_wider, is_one_cell) = (is_grid && cells.len() > self.header.texts.len(), filled(cells) == 1);
        if !is_wider && !is_one_cell && cells.len() >= self.header.width {
            return false;
        }
        let line = Draft::of_line(row.text, Options::new());
        let unknown =
            |draft: &Draft| draft.frames().marks().filter(|written| written.mark == Mark::Unknown).count();
        let most_typos = if cells.len() < 3 { 0 } else { 2 };
        let is_title = is_one_cell
            && draft.is_some_and(|draft| draft.frames().is_empty() || unknown(draft) > most_typos);
        is_title || line.choice.is_finished() || (is_wider && matches!(sort(&line, false), Sort::Game))
    }

    /// A row that is about the games beside it: their leaves, or who bowled each frame.
    fn read_about(&self, row: Row<'_>, cells: &[Cell], options: Options) -> Option<Founds> {
        let first = &self.groups[0];
        let frames = first.frames(row.text, cells);
        let mut labels = (0..first.span().start).rev().take(8).map(|column| &row.text[cell(cells, column)]);
        if lineup::are_words(&frames) {
            let is_said = options.baker
                || labels.any(|label| Term::of(label) == Some(Term::Name) || lineup::is_word_for(label));
            let names = frames.iter().map(|name| self.header.delimiter.text(name));
            return Some(match is_said || lineup::take_turns(&frames) {
                true => Found::Lineup(names.collect()).alone(),
                false => Found::Text("words about each frame").alone(),
            });
        }
        let asked = labels
            .filter_map(|label| Asked::of(label).or_else(|| Asked::of(label.rsplit(' ').next()?)))
            .next()?;
        let of_group = |(place, group): (usize, &Group)| Found::Leaves(place, group.standing(asked, cells));
        Some(self.groups.iter().enumerate().map(of_group).collect())
    }

    /// One bowler's frames of a Baker game. Whoever has the first frame begins a game.
    fn read_own_frames(&self, row: Row<'_>, cells: &[Cell], desk: &mut Desk) -> Option<Found> {
        let own = own_frames(&self.groups[0], row.text, cells)?;
        let mut entry = self.groups[0].around.entry(&self.header, row, cells, 0, desk);
        let thrower = Some(std::mem::take(&mut entry.draft.name))
            .filter(|name| !name.is_empty() && !is_all_terms(name))?;
        let holding = Holding::OwnFrames { are_balls: self.groups[0].are_balls };
        let turn = Turn { cells: own, holding, is_by_place: true, thrower: Some(thrower), ..Turn::default() };
        Some(Found::Turn(Entry { naming: Naming::Bare, ..entry }, Box::new(turn)))
    }

    fn read_layer(&self, ball: u32, row: Row<'_>, cells: &[Cell], desk: &mut Desk) -> Found {
        let group = &self.groups[0];
        let turn = Turn {
            cells: group
                .marks
                .iter()
                .map(|&(column, frame)| Placed::new(cell(cells, column), frame))
                .collect(),
            holding: Holding::BallOfEachFrame,
            ball: Some(ball),
            total: group.around.total.map(|column| cell(cells, column)),
            ..Turn::default()
        };
        Found::Turn(group.around.entry(&self.header, row, cells, 0, desk), Box::new(turn))
    }
}

impl Layout for Across {
    fn read(&self, row: Row<'_>, cells: &[Cell], desk: &mut Desk) -> Founds {
        if let Some(ball) = self.layer.and_then(|column| layer_of(&row.text[cell(cells, column)])) {
            return self.read_layer(ball, row, cells, desk).alone();
        }
        let mut found = Founds::new();
        for (place, group) in self.groups.iter().enumerate() {
            let is_mark = |&(column, _): &(usize, u8)| {
                matches!(row.text.as_bytes()[cell(cells, column)].last(), Some(b'X' | b'/'))
            };
            let has_marks = group.marks.iter().any(is_mark);
            let is_foreign =
                |draft| found.is_empty() && (is_header(row.text, cells) || self.is_a_line(row, cells, draft));
            if place == 0
                && !has_marks
                && let Some(about) = self.read_about(row, cells, desk.options)
            {
                return about;
            } else if self.is_staggered
                && let Some(turn) = self.read_own_frames(row, cells, desk)
            {
                return turn.alone();
            } else if !has_marks && let Some(totals) = group.numbers(row.text, cells) {
                if is_foreign(None) {
                    return found;
                }
                let numbers = Numbers {
                    label: self.label_of(group, row.text, cells),
                    totals,
                    place,
                    is_placed: true,
                    instead: None,
                };
                found.push(Found::Numbers(Box::new(numbers)));
                continue;
            }
            let entry = self.entry(place, row, cells, desk);
            if has_marks
                && !entry.draft.choice.is_finished()
                && let Some(about) = self.read_about(row, cells, desk.options)
            {
                return about;
            } else if !entry.draft.choice.is_finished() && is_foreign(Some(&entry.draft)) {
                return found;
            }
            if let Some(sorted) = self.sort(entry, has_marks, row, cells) {
                found.push(sorted);
            }
        }
        if found.is_empty() {
            found.push(Found::Text("a row of the table with no marks and no total"));
        }
        found
    }

    fn instead(&self, row: Row<'_>, cells: &[Cell], place: usize, desk: &mut Desk) -> Founds {
        self.sort(self.entry(place, row, cells, desk), false, row, cells).into_iter().collect()
    }

    fn header(&self) -> Option<&Header> {
        Some(&self.header)
    }

    fn role(&self, column: usize) -> Option<ColumnRole> {
        let of_group = |group: &Group| match () {
            () if group.marks.iter().any(|&(own, _)| own == column) => Some(ColumnRole::Marks),
            () if group.running.is_some_and(|running| running.contains(&Some(column))) => {
                Some(ColumnRole::Running)
            }
            () if group.leaves.iter().any(|own| own.0 == column) => Some(ColumnRole::Leave),
            () => group.around.role(column),
        };
        let own = (self.layer == Some(column)).then_some(ColumnRole::BallNumber).or(self.plan.role(column));
        own.or_else(|| self.groups.iter().find_map(of_group))
    }

    fn plan(&self) -> Option<&Plan> {
        Some(&self.plan)
    }

    fn doubt(&self) -> Option<Error> {
        self.groups.iter().find_map(|group| group.around.doubt(&self.header))
    }

    fn support(&self) -> Support {
        Support::of(UNDER_FRAMES)
    }
}

#[cfg(test)]
mod tests {
    use super::super::common::tests::found;

    #[test]
    fn a_row_is_a_game_its_totals_or_a_sum() {
        let text = "Name,1,2,3,4,5,6,7,8,9,10,Total\nAnn,X,7/,9-,,,,,,,,\n,20,39,48,,,,,,,,\nBo,,,,,,,,,,,150\nTotal,,,,,,,,,,,198";
        assert_eq!(
            found(super::propose, true, text),
            ["game Ann: X 7/ 9-", "numbers [20, 39, 48]", "Bowler Bo", "Sum Total"]
        );
    }
}
