//! `scores`: a recap or a log, which has each game's score and no marks.

use super::common::{Layout, Proposals, label_of_sums};
use super::whole::may_hold_games;
use crate::notation::date::is_whole_date;
use crate::notation::known::whole_figure;
use crate::notation::word::is_counting;
use crate::sheet::found::{Desk, Found, Founds, Naming};
use crate::sheet::guess::block::{Block, MOST_GAMES_A_ROW};
use crate::sheet::guess::columns::Columns;
use crate::sheet::guess::header::{Header, is_header};
use crate::sheet::guess::heading::Heading;
use crate::sheet::guess::occasion;
use crate::sheet::guess::plan::{GameColumns, Plan, Side};
use crate::sheet::guess::profile::{ColumnRole, is_wordy};
use crate::sheet::keywords::{Likelihood, Term, is_all_terms, is_error_value, is_missing, terms};
use crate::sheet::part::figure::{is_score, pins, value};
use crate::sheet::part::item::Kind;
use crate::sheet::source::Row;
use crate::sheet::source::cells::{Cell, Delimiter, cell, filled};
use crate::sheet::text::chat::is_long_game;
use crate::sheet::text::names::likelihood;
use crate::{Error, ErrorKind};

struct Scores {
    header: Header,
    games: Vec<GameColumns>,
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
    let holds_scores = |&column: &usize| {
        block.column(column).any(|text| {
            matches!(whole_figure(text), Some(Some(11..=300))) || matches!(pins(text), Some(100..=300))
        })
    };
    let (mut around, mut columns) = (
        Columns::by_words(header, &(0..header.width).collect::<Vec<_>>()).with_date_by_content(block, header),
        numbered(block, header),
    );
    // Under weeks, small numbers are points.
    let is_few = |column: usize| block.is_mostly(column, |text| value(text) < Some(50));
    if columns.iter().all(|&(column, _)| {
        occasion::of(&header.texts[column]).is_some() && (is_few(column) || !holds_scores(&column))
    }) {
        columns.clear();
    }
    if columns.is_empty() {
        let score = around.total.or(header.columns(Heading::Pins).next()).or(around.game);
        // A column that is mostly past 300 is the pinfall of standings.
        let is_pinfall = |&column: &usize| {
            let count = |range: std::ops::Range<i32>| {
                block.column(column).filter_map(value).filter(|pins| range.contains(pins)).count()
            };
            count(301..i32::MAX) > count(1..301)
        };
        // The same header again, after another column of names, is the other side's.
        let same = |first: usize| {
            (first..header.texts.len()).filter(move |&column| {
                column == first
                    || (header.texts[column] == header.texts[first] && block.is_mostly(column - 1, is_wordy))
            })
        };
        columns.extend(
            score.filter(|column| !is_pinfall(column)).into_iter().flat_map(same).map(|column| (column, 1)),
        );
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
    let (mut games, mut start): (Vec<GameColumns>, _) = (Vec::new(), 0);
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
        games.extend(run.iter().map(|&(column, _)| GameColumns {
            span: column..column + 1,
            scores: vec![column],
            around: around.clone(),
        }));
    }
    vec![Box::new(Scores::new(block, header, games))]
}

/// A column for each bowler, headed by the name, beside the number or the date of each game.
fn by_bowler(block: &Block<'_>, header: &Header, around: &Columns) -> Option<Vec<GameColumns>> {
    let around = around.clone().with_names_by_content(block, header, 0..header.width, 0..0);
    let is_bowler = |&column: &usize| {
        let is_game = |text: &&str| matches!(value(text), Some(50..=300));
        header.heading(column) == Heading::Other
            && likelihood(&header.texts[column]) > Likelihood::No
            && !is_all_terms(&header.texts[column])
            && block.is_mostly(column, |text| is_score(text) || is_missing(text))
            && 2 * block.column(column).filter(is_game).count()
                >= block.column(column).filter(|text| !text.is_empty()).count()
    };
    let game = |column: usize| {
        let around =
            Columns { names: vec![column], date: around.date, game: around.game, ..Columns::default() };
        GameColumns { span: column..column + 1, scores: vec![column], around }
    };
    let mut games: Vec<GameColumns> = (0..header.width).filter(is_bowler).map(game).collect();
    let is_table = around.names.is_empty()
        && around.date.or(around.game).is_some()
        && (2..=MOST_GAMES_A_ROW).contains(&games.len());
    let mut after = games.last().filter(|_| is_table)?.span.end..header.width;
    games.extend(
        after.find(|&column| is_team(header.heading(column)) && block.is_mostly(column, is_score)).map(game),
    );
    Some(games)
}

/// Whether a column after the bowlers' own may add them up.
fn is_team(heading: Heading) -> bool {
    matches!(heading, Heading::Team | Heading::Total | Heading::Scratch)
}

/// The columns of games and their numbers: `Game 1`, unknown words that count from 1 as `Spiel 1` to `Spiel 3` do, or
/// `Score` several times running.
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
    let is_repeated = |column: usize| {
        let text = &header.texts[column];
        matches!(Term::of(text), Some(Term::Score | Term::Game | Term::Pins))
            && [column.wrapping_sub(1), column + 1].iter().any(|&other| header.texts.get(other) == Some(text))
    };
    let repeated = || (0..header.width).filter(|&column| is_repeated(column)).zip(1..).collect();
    match games.is_empty() {
        true => Some(others()).filter(|games| games.len() > 1).unwrap_or_else(repeated),
        false => games,
    }
}

/// Whether, in most rows, these columns are the last games again, each raised by the same number of pins.
fn is_raised(block: &Block<'_>, games: &[GameColumns], run: &[(usize, u32)]) -> bool {
    let earlier = &games[games.len().saturating_sub(run.len())..];
    let is_even = |row: usize| {
        let rise = |(game, &(column, _)): (&GameColumns, &(usize, u32))| {
            Some(value(block.cell(row, column))? - value(block.cell(row, game.span.start))?)
        };
        let rises: Vec<i32> = earlier.iter().zip(run).filter_map(rise).collect();
        (rises.len() > 1).then(|| rises.iter().all(|&rise| rise == rises[0]))
    };
    let all = || block.table_rows().filter_map(is_even);
    2 * all().filter(|&is_even| is_even).count() > all().count()
}

impl Layout for Scores {
    fn read(&self, row: Row<'_>, cells: &[Cell], desk: &mut Desk) -> Founds {
        let text = |column: usize| &row.text[cell(cells, column)];
        let has_game = (0..cells.len()).any(|column| {
            may_hold_games(self.header.heading(column)) && is_long_game(text(column), desk.options)
        });
        let has_figures =
            self.figures.iter().any(|&column| is_score(text(column)) || is_error_value(text(column)));
        let is_spaced = self.header.delimiter == Delimiter::Spaces;
        // A heading such as `Lane 2` may stand over a column of scores, but a mistyped score is no heading.
        let is_worded = |&column: &usize| {
            !text(column).contains(char::is_numeric) || text(column).matches(char::is_alphabetic).count() > 2
        };
        if has_game
            || cells.len() > self.header.width + 4
            || (!has_figures
                && is_header(row.text, cells)
                && self.figures.iter().all(|&column| text(column) != "-"))
            || (is_spaced && !self.is_spaced_row(row, cells))
        {
            Founds::new()
        } else if !has_figures && self.figures.iter().all(is_worded) {
            (!is_spaced).then_some(Found::Text("a row of the table with no scores")).into_iter().collect()
        } else {
            self.plan.sides.iter().map(|side| self.read_side(side, row, cells, desk)).collect()
        }
    }

    fn header(&self) -> Option<&Header> {
        Some(&self.header)
    }

    fn plan(&self) -> Option<&Plan> {
        Some(&self.plan)
    }

    fn role(&self, column: usize) -> Option<ColumnRole> {
        let role = |game: &GameColumns| {
            if game.span.contains(&column) { Some(ColumnRole::Score) } else { game.around.role(column) }
        };
        self.plan.role(column).or_else(|| self.games.iter().find_map(role))
    }

    fn doubt(&self) -> Option<Error> {
        let is_weekly_sum = |(column, text): &(usize, &String)| {
            self.plan.heading(0).is_some_and(|own| !own.date.is_empty())
                && self.role(*column).is_none()
                && terms(text).any(Term::is_sum)
        };
        let weekly = self.header.texts.iter().enumerate().find(is_weekly_sum).map(|(_, text)| {
            Error::from(ErrorKind::UncheckedSum).because(format!("`{text:.40}` adds up only some of its row"))
        });
        self.games[0].around.doubt(&self.header).or(weekly)
    }
}

impl Scores {
    fn new(block: &Block<'_>, header: &Header, games: Vec<GameColumns>) -> Self {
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

    /// One bowler's part of a row, or a sum.
    fn read_side(&self, side: &Side, row: Row<'_>, cells: &[Cell], desk: &mut Desk) -> Found {
        let games = &self.games[side.places.clone()];
        let mut entry = games[0].around.entry(&self.header, row, cells, side.places.start, desk);
        let mut labels = side.span.clone();
        if self.are_names_above {
            entry.draft.name.clear();
            self.header.delimiter.unescape(&self.header.texts[games[0].span.start], &mut entry.draft.name);
            (entry.naming, labels) = (Naming::Own, 0..cells.len());
        }
        let scores = || games.iter().map(|game| cell(cells, game.span.start)).filter(|cell| !cell.is_empty());
        let texts = || scores().map(|cell| &row.text[cell]);
        let are_sums = entry.draft.name.is_empty()
            && scores().count() > 1
            && texts().all(|text| value(text) > Some(300));
        let is_few = |text: &str| text.replace(',', ".").parse().is_ok_and(|points: f32| points <= 5.0);
        let are_points = scores().count() > 1 && texts().all(is_few) && texts().any(|text| text != "0");
        match label_of_sums(&self.header, &games[0].around, row.text, cells, labels) {
            None | Some((Kind::Sum, _))
                if self.are_names_above && is_team(self.header.heading(games[0].span.start)) =>
            {
                entry.labelled((Kind::SumAcross, &self.header.texts[games[0].span.start]))
            }
            Some(label) => entry.labelled(label),
            None if are_sums => entry.labelled((Kind::Sum, "")),
            None if are_points => entry.labelled((Kind::Aside, "")),
            None => entry.scores(scores().next().unwrap_or(0..row.text.len())),
        }
    }

    /// With only spaces between cells, a title such as `Week 12` or a line of marks could pass for a row.
    fn is_spaced_row(&self, row: Row<'_>, cells: &[Cell]) -> bool {
        let (label, filled) = (&row.text[cell(cells, 0)], filled(cells));
        let is_title = terms(label)
            .next_back()
            .is_some_and(|term| !term.is_sum() && !matches!(term, Term::Blind | Term::Name));
        let is_signed = |column: usize| {
            let text = &row.text[cell(cells, column)];
            text.contains(['=', '/']) && (self.games[0].around.date != Some(column) || !is_whole_date(text))
        };
        let has_signs = (0..cells.len()).any(is_signed);
        let is_scrap = label.is_empty()
            && cells.iter().filter(|cell| is_score(&row.text[(*cell).clone()])).count() < 2
            && self.games.len() > 1;
        // With more numbers than the table has columns, the first would be taken for the name.
        let is_crowded = self.header.heading(0) != Heading::Aside
            && label.rsplit(' ').next().is_some_and(|last| value(last) > Some(9));
        !has_signs
            && !is_scrap
            && !is_crowded
            && !label.contains(':')
            && !label.split(' ').any(|word| word == "X")
            && (filled > 2 || !(is_title || is_counting(label, false)))
    }
}

#[cfg(test)]
mod tests {
    use super::super::common::tests::found;

    #[test]
    fn a_word_for_a_sum_counts_only_in_the_place_of_a_name() {
        let text = "Type,Name,G1,G2\nHandicap,Ann,150,160\n,Won,1,0\n,Total,150,160\nOwls,,Lane 2,";
        assert_eq!(found(super::propose, true, text), ["Bowler Ann", "Aside Won", "Sum Total", "text"]);
    }
}
