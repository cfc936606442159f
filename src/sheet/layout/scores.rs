//! `scores`: a recap or a log, which has each game's score and no marks.

use std::ops::Range;

use super::across::is_header;
use super::whole::{is_long_game, may_hold_games};
use super::{Block, Layout, MOST_GAMES_A_ROW, Proposals, name_alone, open};
use crate::notation::known::whole_figure;
use crate::sheet::bind::{Binder, Naming, Unmarked};
use crate::sheet::cells::{Cell, Delimiter, cell, filled};
use crate::sheet::columns::{Columns, is_missing};
use crate::sheet::header::Header;
use crate::sheet::heading::Heading;
use crate::sheet::plan::{Game, Plan};
use crate::sheet::recap::{is_score, value};
use crate::sheet::source::Row;
use crate::sheet::vocabulary::{Term, terms};
use crate::{Error, Role};

struct Scores {
    header: Header,
    games: Vec<Game>,
    plan: Plan,
    /// The columns of scores and of their sums.
    figures: Vec<usize>,
    /// Whether the header has the bowlers' names.
    are_names_above: bool,
}

pub(super) fn propose(block: &Block<'_>) -> Proposals {
    let has_marks = |heading: &Heading| {
        matches!(heading, Heading::Frame(_) | Heading::Ball { .. } | Heading::Roll(_) | Heading::FrameNumber)
    };
    let Some(header) = block.header.filter(|header| !header.headings.iter().any(has_marks)) else {
        return Vec::new();
    };
    // A column of only small numbers is pins, and one of only large numbers is sums.
    let holds_scores =
        |&column: &usize| block.column(column).any(|text| matches!(whole_figure(text), Some(Some(11..=300))));
    let (mut around, mut columns) =
        (Columns::by_words(header, &(0..header.width).collect::<Vec<_>>()), numbered(block, header));
    if columns.is_empty() {
        let score = around.total.or(header.columns(Heading::Pins).next()).or(around.game);
        columns.extend(score.map(|column| (column, 1)));
    } else {
        (around.handicap, around.sum) = (None, None);
    }
    if let Some(games) = by_bowler(block, header, &around)
        .filter(|_| !columns.iter().map(|(column, _)| column).any(holds_scores))
    {
        return vec![Box::new(Scores { are_names_above: true, ..Scores::new(block, header, games) })];
    } else if !columns.iter().map(|(column, _)| column).any(holds_scores) || columns.len() > MOST_GAMES_A_ROW
    {
        return Vec::new();
    }
    around.game.take_if(|game| columns.iter().any(|(column, _)| column == game));
    around.total = None;

    // Where the numbers start again, another bowler stands beside the first, or the same games have their handicap.
    let (mut games, mut start): (Vec<Game>, _) = (Vec::new(), 0);
    let is_rising = columns.iter().all(|(_, number)| *number >= columns[0].1);
    for run in columns.chunk_by(|a, b| if is_rising { a.1 < b.1 } else { a.1 > b.1 }) {
        let before = start..run[0].0;
        if start > 0 || columns.len() > run.len() {
            around.names = Columns::by_words(header, &before.clone().collect::<Vec<_>>()).names;
        }
        let after = if run.len() == columns.len() { run[run.len() - 1].0 + 1..header.width } else { 0..0 };
        around = around.with_names_by_content(block, header, before, after);
        start = run[run.len() - 1].0 + 1;
        if let Some(last) = games.last().filter(|_| around.names.is_empty()) {
            if is_raised(block, &games, run) {
                continue;
            }
            around.names = last.around.names.clone();
        }
        let mut run = run.to_vec();
        run.sort_by_key(|&(_, number)| number);
        games.extend(run.iter().map(|&(column, _)| Game {
            span: column..column + 1,
            scores: vec![column],
            around: around.clone(),
        }));
    }
    vec![Box::new(Scores::new(block, header, games))]
}

/// A column for each bowler, headed by the name, beside the number or the date of each game.
fn by_bowler(block: &Block<'_>, header: &Header, around: &Columns) -> Option<Vec<Game>> {
    let around = around.clone().with_names_by_content(block, header, 0..header.width, 0..0);
    let is_bowler = |&column: &usize| {
        let is_game = |text: &&str| matches!(value(text), Some(50..=300));
        header.heading(column) == Heading::Other
            && name_alone(&header.texts[column]).is_some()
            && block.is_mostly(column, |text| is_score(text) || is_missing(text))
            && 2 * block.column(column).filter(is_game).count()
                >= block.column(column).filter(|text| !text.is_empty()).count()
    };
    let game = |column: usize| {
        let around =
            Columns { names: vec![column], date: around.date, game: around.game, ..Columns::default() };
        Game { span: column..column + 1, scores: vec![column], around }
    };
    let games: Vec<Game> = (0..header.width).filter(is_bowler).map(game).collect();
    (around.names.is_empty()
        && around.date.or(around.game).is_some()
        && (2..=MOST_GAMES_A_ROW).contains(&games.len()))
    .then_some(games)
}

/// The columns of games and their numbers: `Game 1`, or unknown words that count from 1, as `Spiel 1` to `Spiel 3` do.
fn numbered(block: &Block<'_>, header: &Header) -> Vec<(usize, u32)> {
    let worded = |column: usize| match header.heading(column) {
        Heading::Game(Some(number)) | Heading::ScoreAt(number) => Some((column, number)),
        _ => None,
    };
    let unworded = |column: usize| match header.heading(column) {
        Heading::Numbered { number, second: None, .. } if block.is_mostly(column, is_score) => {
            Some((column, number))
        }
        _ => None,
    };
    let (games, mut last): (Vec<_>, _) = ((0..header.width).filter_map(worded).collect(), 0);
    let counts = |&(_, number): &(usize, u32)| {
        number == std::mem::replace(&mut last, number).saturating_add(1) || number == 1
    };
    let others = || (0..header.width).filter_map(unworded).take_while(counts).collect::<Vec<_>>();
    if games.is_empty() { Some(others()).filter(|games| games.len() > 1).unwrap_or_default() } else { games }
}

/// Whether, in most rows, these columns are the last games again, each raised by the same number of pins.
fn is_raised(block: &Block<'_>, games: &[Game], run: &[(usize, u32)]) -> bool {
    let earlier = &games[games.len().saturating_sub(run.len())..];
    let is_even = |row: usize| {
        let rise = |(game, &(column, _)): (&Game, &(usize, u32))| {
            Some(value(block.cell(row, column))? - value(block.cell(row, game.span.start))?)
        };
        let rises: Vec<i32> = earlier.iter().zip(run).filter_map(rise).collect();
        (rises.len() > 1).then(|| rises.iter().all(|&rise| rise == rises[0]))
    };
    let all = || block.table_rows().filter_map(is_even);
    2 * all().filter(|&is_even| is_even).count() > all().count()
}

/// What a row is if, among `columns`, it is labelled as a sum or as something else that is nobody's score.
pub(super) fn sum_row(
    header: &Header,
    row: Row<'_>,
    cells: &[Cell],
    columns: Range<usize>,
) -> Option<Unmarked> {
    let is_label = |&column: &usize| header.heading(column) != Heading::Aside || column == 0;
    columns.take(8).filter(is_label).find_map(|column| Unmarked::of_label(&row.text[cell(cells, column)]))
}

impl Layout for Scores {
    fn read(&self, row: Row<'_>, cells: &mut Vec<Cell>, out: &mut Binder) -> bool {
        open!(&self.header, row, cells, out);
        let text = |column: usize| &row.text[cell(cells, column)];
        let has_game = (0..cells.len()).any(|column| {
            may_hold_games(self.header.heading(column)) && is_long_game(text(column), out.options)
        });
        let has_figures = self.figures.iter().any(|&column| is_score(text(column)));
        if has_game
            || cells.len() > self.header.width + 4
            || (!has_figures
                && is_header(row, cells)
                && self.figures.iter().all(|&column| text(column) != "-"))
        {
            return false;
        } else if !has_figures && self.figures.iter().all(|&column| !text(column).contains(char::is_numeric))
        {
            return self.header.delimiter != Delimiter::Spaces
                && out.account(row, Role::Text, "a row of the table with no scores");
        } else if self.header.delimiter == Delimiter::Spaces && !self.is_spaced_row(row, cells) {
            return false;
        }
        for side in &self.plan.sides {
            let (games, mut card) = (&self.games[side.lanes.clone()], out.card(row));
            let (mut naming, mut labels) =
                (games[0].around.label(&self.header, &mut card, cells), side.span.clone());
            if self.are_names_above {
                card.name.clear();
                self.header.delimiter.unescape(&self.header.texts[games[0].span.start], &mut card.name);
                (naming, labels) = (Naming::Own, 0..cells.len());
            }
            let scores =
                || games.iter().map(|game| cell(cells, game.span.start)).filter(|cell| !cell.is_empty());
            let are_sums = card.name.is_empty()
                && scores().count() > 1
                && scores().all(|cell| value(&row.text[cell]) > Some(300));
            let first = scores().next().unwrap_or(0..row.text.len());
            let unmarked = sum_row(&self.header, row, cells, labels).or(are_sums.then(|| Unmarked::sum("")));
            out.unmarked(card, side.lanes.start, unmarked.unwrap_or_else(|| Unmarked::scores(naming, first)));
        }
        true
    }

    fn header(&self) -> Option<&Header> {
        Some(&self.header)
    }

    fn plan(&self) -> Option<&Plan> {
        Some(&self.plan)
    }

    fn role(&self, column: usize) -> &'static str {
        let role =
            |game: &Game| if game.span.contains(&column) { Some("score") } else { game.around.role(column) };
        self.plan.role(column).or_else(|| self.games.iter().find_map(role)).unwrap_or("ignore")
    }

    fn doubt(&self) -> Option<Error> {
        self.games[0].around.doubt(&self.header)
    }
}

impl Scores {
    fn new(block: &Block<'_>, header: &Header, games: Vec<Game>) -> Self {
        let plan =
            Plan::new(block, header, &games, |game, row| value(block.cell(row, games[game].span.start)));
        Self {
            header: header.clone(),
            games,
            figures: plan.columns().collect(),
            plan,
            are_names_above: false,
        }
    }

    /// With only spaces between cells, a title such as `Week 12` or a line of marks could pass for a row.
    fn is_spaced_row(&self, row: Row<'_>, cells: &[Cell]) -> bool {
        let (label, filled) = (&row.text[cell(cells, 0)], filled(cells));
        let is_title = terms(label)
            .next_back()
            .is_some_and(|term| !term.is_sum() && !matches!(term, Term::Blind | Term::Name));
        !label.contains([':', '/']) && !label.split(' ').any(|word| word == "X") && (filled > 2 || !is_title)
    }
}
