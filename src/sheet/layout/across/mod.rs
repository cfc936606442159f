//! `across`: a game runs across its row, with a column for each frame or each ball. A row may hold several.

mod group;

use self::group::{Group, groups};
use super::chat::{Sort, sort};
use super::scores::sum_row;
use super::{Block, Layout, Proposals, open};
use crate::notation::boxes::Placed;
use crate::notation::syntax::Mark;
use crate::notation::word::{Class, classify};
use crate::sheet::bind::{Binder, Holding, Label, Naming, Numbers, Otherwise, Turn, Unmarked};
use crate::sheet::cells::{Cell, Delimiter, cell, filled};
use crate::sheet::columns::{Columns, read_total};
use crate::sheet::header::Header;
use crate::sheet::heading::Heading;
use crate::sheet::plan::{Game, Plan};
use crate::sheet::source::Row;
use crate::{Card, Error, Options};

#[derive(Clone)]
struct Across {
    header: Header,
    groups: Vec<Group>,
    /// The column that says which ball of each frame a row holds, if each has its own row.
    layer: Option<usize>,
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
        ways.extend(self::groups(block, &shifted).ok().map(|groups| (shifted, groups)));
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
        let games: Vec<Game> = groups.iter().map(Group::game).collect();
        let plan =
            Plan::new(block, &header, &games, |game, row| groups[game].score(block, row).map(i32::from));
        Box::new(Across { header, groups, layer, plan }) as Box<dyn Layout>
    };
    ways.into_iter().map(complete).collect()
}

/// Why the header's frames do not make games, if it has frames.
pub(super) fn fault(block: &Block<'_>, header: &Header) -> Option<String> {
    groups(block, header).err().flatten()
}

/// `1`, `2nd` or `Ball 3`.
fn layer_of(text: &str) -> Option<u32> {
    match Heading::of(text) {
        Heading::Numbered { number: ball @ 1..=3, .. } | Heading::Roll(ball @ 1..=3) => Some(ball),
        _ => None,
    }
}

impl Across {
    fn fill(&self, group: &Group, card: &mut Card, cells: &[Cell]) -> Naming {
        let naming = group.around.label(&self.header, card, cells);
        card.totals.running =
            group.running.map(|columns| columns.map(|column| read_total(card, cell(cells, column?))));
        group.around.add_totals(card, cells);
        let end = group.marks[group.marks.len() - 1].0 + 1;
        group.read_marks(card, cells, Some(end).filter(|&end| end >= self.header.width));
        group.around.take_off_handicap(&self.header, card, cells);
        naming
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
    fn is_a_line(&self, row: Row<'_>, cells: &[Cell], card: Option<&Card>) -> bool {
        let is_grid = self.header.delimiter == Delimiter::Bar;
        let (is_wider, is_one_cell) = (is_grid && cells.len() > self.header.texts.len(), filled(cells) == 1);
        if !is_wider && !is_one_cell && cells.len() >= self.header.width {
            return false;
        }
        let line = super::whole::read(row.text, Options::new());
        let unknown =
            |card: &Card| card.frames().marks().filter(|written| written.mark == Mark::Unknown).count();
        let is_title = is_one_cell && card.is_some_and(|card| card.frames().is_empty() || unknown(card) > 2);
        is_title || line.choice.is_finished() || (is_wider && matches!(sort(&line, false), Sort::Game))
    }

    fn read_layer(&self, ball: u32, row: Row<'_>, cells: &[Cell], out: &mut Binder) {
        let (group, mut card) = (&self.groups[0], out.card(row));
        let naming = group.around.label(&self.header, &mut card, cells);
        let placed: Vec<Placed> =
            group.marks.iter().map(|&(column, frame)| Placed::new(cell(cells, column), frame)).collect();
        let total = group.around.total.map(|column| cell(cells, column));
        out.turn(
            card,
            naming,
            &Turn { cells: &placed, holding: Holding::Layer, ball: Some(ball), total, ..Turn::default() },
        );
    }
}

impl Layout for Across {
    fn read(&self, row: Row<'_>, cells: &mut Vec<Cell>, out: &mut Binder) -> bool {
        open!(&self.header, row, cells, out);
        if let Some(ball) = self.layer.and_then(|column| layer_of(&row.text[cell(cells, column)])) {
            self.read_layer(ball, row, cells, out);
            return true;
        }
        let mut is_read = false;
        for (lane, group) in self.groups.iter().enumerate() {
            let sums = || sum_row(&self.header, row, cells, 0..cells.len());
            let has_mark = |&(column, _): &(usize, u8)| {
                matches!(row.text.as_bytes()[cell(cells, column)].last(), Some(b'X' | b'/'))
            };
            if !group.marks.iter().any(has_mark)
                && let Some(totals) = group.numbers(row.text, cells)
            {
                if !is_read && (is_header(row, cells) || self.is_a_line(row, cells, None)) {
                    return false;
                }
                let numbers =
                    Numbers { label: self.label_of(group, row.text, cells), totals, lane, is_placed: true };
                is_read = out.numbers(row, numbers, |card| {
                    let naming = self.fill(group, card, cells);
                    sums()
                        .filter(|_| card.choice.is_refused())
                        .map_or(Otherwise::Game(naming), Otherwise::Unmarked)
                });
                continue;
            }
            let mut card = out.card(row);
            let naming = self.fill(group, &mut card, cells);
            if !card.choice.is_finished()
                && !is_read
                && (self.is_a_line(row, cells, Some(&card)) || is_header(row, cells))
            {
                return false;
            } else if let Some(sums) =
                (card.choice.is_refused() && !group.marks.iter().any(has_mark)).then(sums).flatten()
            {
                is_read = out.unmarked(card, lane, sums);
            } else if !card.frames().is_empty() || card.fault.is_some() {
                is_read = out.game(card, lane, naming, "marks under the headers of frames");
            } else if let Some(unmarked) = sums().or_else(|| Unmarked::of_card(&card, naming)) {
                is_read = out.unmarked(card, lane, unmarked);
            }
        }

        is_read
            || (!is_header(row, cells)
                && out.account(row, crate::Role::Text, "a row of the table with no marks and no total"))
    }

    fn header(&self) -> Option<&Header> {
        Some(&self.header)
    }

    fn role(&self, column: usize) -> &'static str {
        let of_group = |group: &Group| match () {
            () if group.marks.iter().any(|&(own, _)| own == column) => Some("marks"),
            () if group.running.is_some_and(|running| running.contains(&Some(column))) => Some("running"),
            () => group.around.role(column),
        };
        let own = (self.layer == Some(column)).then_some("ball").or(self.plan.role(column));
        own.or_else(|| self.groups.iter().find_map(of_group)).unwrap_or("ignore")
    }

    fn plan(&self) -> Option<&Plan> {
        Some(&self.plan)
    }

    fn doubt(&self) -> Option<Error> {
        self.groups.iter().find_map(|group| group.around.doubt(&self.header))
    }

    fn worth_of_header(&self) -> usize {
        8
    }
}

/// Whether a row has several of the words of a header, and so may begin another table.
pub(super) fn is_header(row: Row<'_>, cells: &[Cell]) -> bool {
    let texts = || cells.iter().map(|cell| &row.text[cell.clone()]).filter(|text| !text.is_empty());
    let is_word = |text: &&str| !crate::sheet::header::is_marks(text) && !Heading::of(text).is_unknown();
    let numbers = texts().filter_map(super::down::number).skip_while(|&number| number != 1);
    let counts_up = numbers.take(10).zip(1..).filter(|(number, place)| number == place).count() > 9;
    counts_up
        || (!texts().any(|text| text.contains('/') || text == "X")
            && (texts().filter(is_word).count() > 1
                || (texts().count() > 2 && texts().all(|text| classify(text) == Class::Name))))
}
