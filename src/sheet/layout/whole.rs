//! `whole`: a cell holds a whole game. A row may have several such columns, which are found by their content.

use super::across::is_header;
use super::chat::{Sort, sort};
use super::scores::sum_row;
use super::{Block, Layout, MOST_GAMES_A_ROW, Proposals, open};
use crate::notation::boxes::Placed;
use crate::notation::label::{self, Label as LineLabel, Last};
use crate::notation::word::{Class, classify};
use crate::sheet::bind::{Binder, Label, Naming, Numbers, Otherwise, Unmarked, is_error_value};
use crate::sheet::cells::{Cell, Delimiter, cell, filled};
use crate::sheet::columns::Columns;
use crate::sheet::header::Header;
use crate::sheet::heading::Heading;
use crate::sheet::plan::{Game, Plan};
use crate::sheet::recap::{is_score, value};
use crate::sheet::source::Row;
use crate::{Card, Error, Options, Role};

struct Whole {
    header: Header,
    games: Vec<(usize, Columns)>,
    plan: Plan,
    /// The columns that have shown no game so far, and might.
    others: Vec<usize>,
}

pub(super) fn propose(block: &Block<'_>) -> Proposals {
    let Some((header, columns)) = block.header.map(|header| (header, game_columns(block, header))) else {
        return Vec::new();
    };
    if columns.is_empty() || columns.len() > MOST_GAMES_A_ROW {
        return Vec::new();
    }
    let score =
        |game: usize, row: usize| read(block.cell(row, columns[game]), block.options).choice.best.score;
    let around = Columns::around(
        block,
        header,
        &columns.iter().map(|&column| column..column + 1).collect::<Vec<_>>(),
        score,
    );
    let game = |(&column, around): (&usize, &Columns)| Game {
        span: column..column + 1,
        scores: [column].into_iter().chain(around.total).collect(),
        around: around.clone(),
    };
    let pins = |game, row| score(game, row).map(i32::from).or(value(block.cell(row, columns[game])));
    let plan = Plan::new(block, header, &columns.iter().zip(&around).map(game).collect::<Vec<_>>(), pins);
    let others = (0..header.width)
        .filter(|column| may_hold_games(header.heading(*column)) && columns.binary_search(column).is_err())
        .collect();
    vec![Box::new(Whole {
        header: header.clone(),
        games: columns.into_iter().zip(around).collect(),
        plan,
        others,
    })]
}

pub(super) fn may_hold_games(heading: Heading) -> bool {
    heading.is_unknown()
        || matches!(
            heading,
            Heading::Game(_) | Heading::Total | Heading::Pins | Heading::FrameNumber | Heading::BallNumber
        )
}

/// It takes several frames to show that a column holds games, unless it is headed `Game`.
pub(super) fn game_columns(block: &Block<'_>, header: &Header) -> Vec<usize> {
    let is_by_frame = header
        .headings
        .iter()
        .any(|heading| matches!(heading, Heading::Frame(3) | Heading::Ball { frame: 3, .. }));
    if header.delimiter == Delimiter::Spaces || is_by_frame {
        return Vec::new();
    }
    // Among scores, `-5` and `?` are scores too, and not the start of a game.
    let cells = || {
        (0..header.width)
            .filter(|&column| matches!(header.heading(column), Heading::Game(_)))
            .flat_map(|column| block.column(column))
    };
    let are_scores = 2 * cells().filter(|text| value(text) > Some(10)).count()
        > cells().filter(|text| !text.is_empty()).count();
    let is_short_game = |text: &str| {
        let card = read(text, block.options);
        is_error_value(text)
            || (card.name.is_empty()
                && value(text).is_none()
                && (text != "-" || block.rows.len() == 1)
                && (!are_scores || text.contains([' ', 'X', '/']))
                && !matches!(classify(text), Class::Number | Class::Doubtful | Class::Date)
                && matches!(sort(&card, false), Sort::Game))
    };
    let is_by_row = header
        .columns(Heading::FrameNumber)
        .any(|column| block.is_mostly(column, |text| super::down::number(text).is_some()));
    let holds_games = |&column: &usize| match header.heading(column) {
        Heading::Marks if is_by_row => false,
        Heading::Marks => !block.is_mostly(column, |text| text.parse::<u16>().is_ok_and(|count| count > 99)),
        heading if !may_hold_games(heading) => false,
        heading => block.column(column).any(|text| {
            is_long_game(text, block.options)
                || (matches!(heading, Heading::Game(_))
                    && !is_by_row
                    && !text.is_empty()
                    && is_short_game(text))
        }),
    };
    let mut columns: Vec<usize> = (0..header.width.max(block.width().min(header.width + 1)))
        .filter(holds_games)
        .take(MOST_GAMES_A_ROW + 1)
        .collect();
    // Beside `Game 1`, `Game 2` is a game too, even if it has only scores so far.
    if columns.iter().any(|&column| matches!(header.heading(column), Heading::Game(Some(_)))) {
        columns.extend(
            (0..header.width).filter(|&column| matches!(header.heading(column), Heading::Game(Some(_)))),
        );
        columns.sort_unstable();
        columns.dedup();
    }
    columns
}

pub(super) fn is_long_game(text: &str, options: Options) -> bool {
    let card = || read(text, options);
    text.len() >= 12
        && text.contains(|c: char| c.is_numeric() || c == 'X' || c == 'x' || !c.is_ascii() || c == '-')
        && {
            let card = card();
            let is_list_of_totals = card.choice.is_refused() && !text.contains(['X', 'x', '/', '-']);
            card.choice.is_finished()
                || (card.frames().len() > 4 && !is_list_of_totals && matches!(sort(&card, false), Sort::Game))
        }
}

pub(super) fn read(text: &str, options: Options) -> Card {
    let mut card = Card::blank(options);
    card.reset(text, 1);
    card.read_line(0..text.len(), options);
    card
}

impl Whole {
    fn fill(&self, (column, around): &(usize, Columns), card: &mut Card, cells: &[Cell]) -> Naming {
        let (mut naming, marks) = (around.label(&self.header, card, cells), cell(cells, *column));
        around.add_totals(card, cells);
        let name = std::mem::take(&mut card.name);
        card.read_line(marks.clone(), card.options);
        if let Some(span) = card.written().label() {
            if card.frames().is_empty() || !(name.is_empty() || label::is_punctuated(&card.text[span])) {
                // A word in this column is not the name, so it is a fault and not a label.
                card.choice = card
                    .judge()
                    .after(LineLabel { end: marks.start, last: Last::Sure }, marks.clone())
                    .unwrap_or_default();
                card.name.clear();
            } else if name.is_empty() {
                naming = Naming::of_label(&card.name);
            }
        }
        if !name.is_empty() || card.name.is_empty() {
            card.name = name;
        }
        if let Heading::Game(Some(number)) = self.header.heading(*column) {
            card.facts[2] = number.to_string();
        }
        around.take_off_handicap(&self.header, card, cells);
        card.name_cause(&[Placed::new(marks, 0)], false);
        naming
    }
}

impl Layout for Whole {
    fn read(&self, row: Row<'_>, cells: &mut Vec<Cell>, out: &mut Binder) -> bool {
        open!(&self.header, row, cells, out);
        let text = |column: usize| &row.text[cell(cells, column)];
        let has_spilt = self.header.is_exceeded_by(cells) && cells.len() > self.header.width + 2;
        if has_spilt
            || (!row.text.contains(['/', 'X']) && is_header(row, cells))
            || self.others.iter().any(|&column| is_long_game(text(column), out.options))
        {
            return false;
        }
        // Under `Notation`, a number of one or two digits is a frame.
        let is_sure = |column: usize| self.header.heading(column) == Heading::Marks;
        let is_bare = |column: usize| {
            text(column).len() < 12 && is_score(text(column)) && (!is_sure(column) || text(column).len() > 2)
        };
        if self.games.iter().all(|&(column, _)| text(column).is_empty() || is_bare(column))
            && let Some(sums) = sum_row(&self.header, row, cells, 0..cells.len())
        {
            return self.plan.take_sums(row, &sums, out);
        }
        let mut is_read = false;
        for (lane, game @ (column, around)) in self.games.iter().enumerate() {
            let (marks, is_sure, is_bare) = (cell(cells, *column), is_sure(*column), is_bare(*column));
            let mut name = String::new();
            let numbers = (!is_sure && !is_bare).then(|| Numbers::of_line(row.text, marks.clone())).flatten();
            if let Some(numbers) = numbers {
                around.read_name(&self.header, row.text, cells, &mut name);
                let numbers = Numbers { label: Label::of(&name), lane, is_placed: true, ..numbers };
                is_read = out.numbers(row, numbers, |card| Otherwise::Game(self.fill(game, card, cells)));
                continue;
            }
            let mut card = out.card(row);
            let naming = self.fill(game, &mut card, cells);
            if is_bare {
                is_read = out.unmarked(card, lane, Unmarked::scores(naming, marks));
            } else if !marks.is_empty() && (filled(cells) > 1 || card.choice.best.is_legal()) {
                is_read = out.game(card, lane, naming, "a game in a column of games");
            } else if let Some(scores) = Unmarked::of_card(&card, naming) {
                is_read = out.unmarked(card, lane, scores);
            }
        }

        is_read
            || (filled(cells) > 1
                && out.account(row, Role::Text, "a row of the table with no marks and no total"))
    }

    fn header(&self) -> Option<&Header> {
        Some(&self.header)
    }

    fn role(&self, column: usize) -> &'static str {
        let role = |(own, around): &(usize, Columns)| {
            if *own == column { Some("marks") } else { around.role(column) }
        };
        self.plan.role(column).or_else(|| self.games.iter().find_map(role)).unwrap_or("ignore")
    }

    fn plan(&self) -> Option<&Plan> {
        Some(&self.plan)
    }

    fn doubt(&self) -> Option<Error> {
        self.games.iter().find_map(|(_, around)| around.doubt(&self.header))
    }

    fn worth_of_header(&self) -> usize {
        3
    }
}
