//! `across`: a game runs across its row, with a column for each frame or each ball. A row may hold several.

use std::ops::Range;

use super::chat::{Sort, sort};
use super::scores::sum_row;
use super::{Block, Layout, MOST_GAMES_A_ROW, Proposals, open};
use crate::few::Few;
use crate::notation::choose::Tie;
use crate::notation::grammar::{Style, whole_figure};
use crate::notation::syntax::Mark;
use crate::notation::word::{Class, classify};
use crate::sheet::bind::{Binder, Holding, Label, Naming, Numbers, Otherwise, Turn, Unmarked};
use crate::sheet::boxes::Placed;
use crate::sheet::cells::{Cell, Delimiter, cell, filled};
use crate::sheet::columns::{Columns, figure, is_missing, read_total};
use crate::sheet::header::Header;
use crate::sheet::heading::Heading;
use crate::sheet::plan::{Game, Plan};
use crate::sheet::source::Row;
use crate::totals::Totals;
use crate::{Card, Error, Options};

/// The columns of one game.
#[derive(Clone, Debug, Default)]
struct Group {
    /// Each column of marks, and its frame. In a plain list of balls that is 0.
    marks: Vec<(usize, u8)>,
    are_balls: bool,
    running: Option<[Option<usize>; 10]>,
    around: Columns,
}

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

/// The games that the headers make. A new one begins where the frames start again.
fn groups(block: &Block<'_>, header: &Header) -> Result<Vec<Group>, Option<String>> {
    let count = |test: fn(&Heading) -> bool| header.headings.iter().filter(|heading| test(heading)).count();
    let (frames, balls) = (
        count(|heading| matches!(heading, Heading::Frame(..=10))),
        count(|heading| matches!(heading, Heading::Ball { .. })),
    );
    let place = |column: usize| match header.heading(column) {
        Heading::Ball { frame, ball } if balls > frames.max(3) => Some((frame, ball)),
        Heading::Frame(frame @ 11..=12) if balls > 3 || frames > 2 => Some((frame, 0)),
        Heading::Frame(frame @ 1..=10) if frames > 2 && balls <= frames => Some((frame, 0)),
        Heading::Roll(ball)
            if frames <= 2 && balls <= 3 && count(|heading| *heading == Heading::Roll(4)) > 0 =>
        {
            Some((0, ball))
        }
        _ => None,
    };
    let has_rolls = header.headings.contains(&Heading::Roll(4));
    let placed = (0..header.width)
        .filter(|&column| has_rolls || !matches!(header.heading(column), Heading::Roll(_)))
        .take(40 * MOST_GAMES_A_ROW);
    let mut runs: Vec<Vec<(usize, (u32, u32))>> = Vec::new();
    for (column, place) in placed.filter_map(|column| Some((column, place(column)?))) {
        match runs.last_mut() {
            Some(run) if run.len() > 40 => return Err(Some("a game has too many columns".into())),
            Some(run) if run[0].1 != place || run.iter().all(|(_, other)| *other == place) => {
                run.push((column, place))
            }
            _ => runs.push(vec![(column, place)]),
        }
    }
    if runs.len() > MOST_GAMES_A_ROW {
        return Err(Some(format!("a row may hold {MOST_GAMES_A_ROW} games at most")));
    }
    let mut groups: Vec<Group> = Vec::new();
    for run in runs {
        let group = Group::of(header, run).map_err(Some)?;
        // The numbers 1 to 10 a second time may head the running totals.
        match groups.last_mut().filter(|last| last.running.is_none() && group.holds_totals(block)) {
            Some(last) => last.running = Some(std::array::from_fn(|frame| Some(group.marks[frame].0))),
            None => groups.push(group),
        }
    }
    let ends: Vec<usize> =
        groups.iter().skip(1).map(|next| next.span().start).chain([header.width]).collect();
    for (place, (group, end)) in groups.iter_mut().zip(ends).enumerate() {
        group.running = group.running.or_else(|| {
            group.running_columns(block, header, if place == 0 { 0 } else { group.span().start }..end)
        });
    }
    if groups.is_empty() { Err(None) } else { Ok(groups) }
}

impl Group {
    fn of(header: &Header, mut run: Vec<(usize, (u32, u32))>) -> Result<Self, String> {
        run.sort_by_key(|&(column, place)| (place, column));
        let has = |place| run.iter().any(|(_, own)| *own == place);
        let (are_balls, last) = (run[0].1.1 > 0, run[run.len() - 1].1);
        // A table may stop short of the tenth, as one of games in progress does, unless it has a total.
        let frames = if are_balls || header.headings.contains(&Heading::Total) { 10 } else { last.0.min(10) };
        let needed: Vec<(u32, u32)> = match last.0 {
            0 => (1..=last.1.min(99)).map(|ball| (0, ball)).collect(),
            _ if are_balls => (1..=frames).flat_map(|frame| [(frame, 1), (frame, 2)]).collect(),
            _ => (1..=frames).map(|frame| (frame, 0)).collect(),
        };
        let named = |(frame, ball): (u32, u32)| match (frame, ball) {
            (0, _) => format!("ball {ball}"),
            (_, 0) => format!("frame {frame}"),
            _ => format!("frame {frame}, ball {ball}"),
        };
        if let Some(&missing) = needed.iter().find(|&&place| !has(place)) {
            return Err(format!("there is no column for {}", named(missing)));
        } else if let Some(pair) = run.windows(2).find(|pair| {
            pair[0].1 == pair[1].1 && pair[0].1.0 <= 10 && (are_balls || pair[0].0 + 1 < pair[1].0)
        }) {
            return Err(format!("there are two columns for {}", named(pair[0].1)));
        }
        let mut marks: Vec<(usize, u8)> =
            run.iter().map(|&(column, (frame, _))| (column, frame.min(10) as u8)).collect();
        // A frame's number may head the blank columns beside it too.
        let is_blank = |column: usize| header.heading(column) == Heading::Blank;
        if !are_balls
            && marks.len() > 1
            && marks.is_sorted()
            && marks[..marks.len() - 1].iter().all(|&(column, _)| is_blank(column + 1))
        {
            let spread = |&(column, frame): &(usize, u8)| {
                (column..=column + 1 + usize::from(frame == 10))
                    .take_while(move |&own| own == column || is_blank(own))
                    .map(move |own| (own, frame))
            };
            marks = marks.iter().flat_map(spread).collect();
        }
        Ok(Self { marks, are_balls, ..Self::default() })
    }

    fn span(&self) -> Range<usize> {
        let columns = || self.marks.iter().map(|&(column, _)| column);
        columns().min().unwrap_or(0)..columns().max().unwrap_or(0) + 1
    }

    fn score(&self, block: &Block<'_>, row: usize) -> Option<u16> {
        let mut card = block.card(block.rows[row].text);
        self.read_marks(&mut card, &block.cells[row], None);
        card.choice.best.score
    }

    /// The game among a night's figures. With no column for its total, a sum may stand under its tenth frame.
    fn game(&self) -> Game {
        let tenth = self.marks.last().map(|&(column, _)| column).filter(|_| self.around.total.is_none());
        let scores = [self.around.total, self.running.and_then(|running| running[9]), tenth];
        let ends = self.running.into_iter().flatten().flatten().map(|column| column + 1);
        let span = self.span().start..ends.fold(self.span().end, usize::max);
        Game { span, scores: scores.into_iter().flatten().collect(), around: self.around.clone() }
    }

    fn holds_totals(&self, block: &Block<'_>) -> bool {
        self.marks.len() == 10
            && rises(block, &self.marks.iter().map(|&(column, _)| column).collect::<Vec<_>>())
    }

    /// `Score 1` to `Score 10`, a `Score` after each frame, or any ten numbered columns that rise.
    fn running_columns(
        &self,
        block: &Block<'_>,
        header: &Header,
        among: Range<usize>,
    ) -> Option<[Option<usize>; 10]> {
        let named = |heading: fn(u32) -> Heading| -> [_; 10] {
            std::array::from_fn(|frame| {
                among.clone().find(|&column| header.heading(column) == heading(frame as u32 + 1))
            })
        };
        let after = std::array::from_fn(|frame| {
            let (last, _) = self.marks.iter().rfind(|&&(_, own)| usize::from(own) == frame + 1)?;
            Some(last + 1).filter(|&next| {
                matches!(header.heading(next), Heading::Total | Heading::Running | Heading::Other)
            })
        });
        let is_whole = |columns: &[Option<usize>; 10]| columns.iter().flatten().count() > 5;
        let rise = |columns: &[Option<usize>; 10]| {
            is_whole(columns) && rises(block, &columns.iter().flatten().copied().collect::<Vec<_>>())
        };
        let is_worded = |columns: &[Option<usize>; 10]| {
            is_whole(columns)
                && columns.iter().flatten().all(|&column| header.heading(column) != Heading::Other)
        };
        let unworded = [after, named(Heading::Roll), named(Heading::Frame)]
            .into_iter()
            .filter(|columns| !columns.contains(&Some(self.marks[0].0)));
        [named(Heading::ScoreAt), after]
            .into_iter()
            .find(is_worded)
            .or_else(|| unworded.into_iter().find(rise))
    }

    /// Reads the marks of a row. Unheaded cells from `beyond` on are more of the game, or its total.
    fn read_marks(&self, card: &mut Card, cells: &[Cell], beyond: Option<usize>) {
        // The usual table has just ten cells of marks, which need no longer list.
        if let (Ok(ten), true) =
            (<&[_; 10]>::try_from(&self.marks[..]), beyond.is_none_or(|beyond| beyond >= cells.len()))
        {
            return self
                .read_placed(card, &ten.map(|(column, frame)| Placed::new(cell(cells, column), frame)));
        }
        let mut placed = Few::<Placed, 48>::default();
        self.marks.iter().for_each(|&(column, frame)| placed.push(Placed::new(cell(cells, column), frame)));
        for extra in cells
            .get(beyond.unwrap_or(usize::MAX)..)
            .unwrap_or_default()
            .iter()
            .take_while(|cell| !cell.is_empty())
            .take(4)
        {
            match figure(&card.text, extra.clone()) {
                Some(total) if total.value > 10 => {
                    card.totals.game.get_or_insert(total);
                    break;
                }
                _ if matches!(
                    classify(&card.text[extra.clone()]),
                    Class::Frame | Class::Number | Class::Dash
                ) =>
                {
                    placed.push(Placed::new(extra.clone(), self.marks[self.marks.len() - 1].1))
                }
                _ => break,
            }
        }
        self.read_placed(card, &placed);
    }

    fn read_placed(&self, card: &mut Card, placed: &[Placed]) {
        card.read_boxes(placed, self.are_balls);
        // In ball columns a 0 beside a strike is usual, and earns a warning only if the game ends either way.
        let is_usual = card.choice.best.grammar.style == Style::Padded || card.choice.best.score.is_none();
        card.choice.rival.take_if(|(tie, rival)| *tie == Tie::Padding && (is_usual || rival.score.is_none()));
        card.name_cause(placed, self.marks.len() <= 12);
    }

    /// The row as running totals: the one number, if any, under each frame.
    fn numbers(&self, text: &str, cells: &[Cell]) -> Option<Totals> {
        let mut running = [None; 10];
        for &(column, frame) in
            self.marks.iter().filter(|&&(column, _)| !is_missing(&text[cell(cells, column)]))
        {
            whole_figure(&text[cell(cells, column)])?;
            let place = running.get_mut(usize::from(frame).checked_sub(1)?)?;
            if place.replace(figure(text, cell(cells, column))).is_some() {
                return None;
            }
        }
        let game = self.around.total.and_then(|column| figure(text, cell(cells, column)));
        (self.running.is_none() && running.iter().any(Option::is_some))
            .then(|| Totals { running: Some(running.map(Option::flatten)), game })
    }
}

/// Whether, in most rows, these columns hold numbers that never fall and that end too high for pins.
fn rises(block: &Block<'_>, columns: &[usize]) -> bool {
    let values = |row: usize| {
        columns
            .iter()
            .map(|&column| block.cell(row, column))
            .filter(|text| !text.is_empty())
            .map(|text| whole_figure(text).flatten())
            .collect::<Option<Vec<_>>>()
    };
    let rows = || {
        (0..block.rows.len())
            .map(values)
            .filter(|values| values.as_ref().is_none_or(|values| values.len() > 1))
    };
    2 * rows().flatten().filter(|values| values.is_sorted() && values[values.len() - 1] > 10).count()
        > rows().count()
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
        let unknown = |card: &Card| card.tokens().iter().filter(|token| token.mark == Mark::Unknown).count();
        let is_title = is_one_cell && card.is_some_and(|card| card.tokens().is_empty() || unknown(card) > 2);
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
            } else if !card.tokens().is_empty() || card.fault.is_some() {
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
