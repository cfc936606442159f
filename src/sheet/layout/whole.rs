//! `whole`: a cell holds a whole game. A row may have several such columns, which are found by their content.

use super::common::{Layout, Proposals, label_of_sums};
use super::weights::{Support, UNDER_MARKS};
use crate::Error;
use crate::card::draft::Draft;
use crate::notation::boxes::Placed;
use crate::notation::label::{self, LabelEnd, Last};
use crate::notation::word::{Class, classify};
use crate::sheet::found::{Desk, Entry, Found, Founds, Naming, Numbers};
use crate::sheet::guess::block::{Block, MOST_GAMES_A_ROW};
use crate::sheet::guess::columns::Columns;
use crate::sheet::guess::header::{Header, is_header, number};
use crate::sheet::guess::heading::Heading;
use crate::sheet::guess::plan::{GameColumns, Plan};
use crate::sheet::guess::profile::ColumnRole;
use crate::sheet::keywords::{Label, Likelihood, is_error_value, is_missing};
use crate::sheet::part::figure::{is_score, pins, value};
use crate::sheet::source::Row;
use crate::sheet::source::cells::{Cell, Delimiter, cell, filled};
use crate::sheet::text::chat::{Sort, is_long_game, sort};
use crate::sheet::text::names::likelihood;

struct Whole {
    header: Header,
    games: Vec<(usize, Columns)>,
    plan: Plan,
    /// The columns that have shown no game so far, and might.
    others: Vec<usize>,
    /// Whether each column of games is headed by its bowler.
    are_names_above: bool,
}

pub(super) fn propose(block: &Block<'_>) -> Proposals {
    let Some((header, columns)) = block.header.map(|header| (header, game_columns(block, header))) else {
        return Vec::new();
    };
    if columns.is_empty() || columns.len() > MOST_GAMES_A_ROW {
        return Vec::new();
    }
    let score = |game: usize, row: usize| {
        Draft::of_line(block.cell(row, columns[game]), block.options).choice.best.score
    };
    let around = Columns::around(
        block,
        header,
        &columns.iter().map(|&column| column..column + 1).collect::<Vec<_>>(),
        score,
    );
    let game = |(&column, around): (&usize, &Columns)| GameColumns {
        span: column..column + 1,
        scores: [column].into_iter().chain(around.total).collect(),
        around: around.clone(),
    };
    let pins = |game, row| score(game, row).map(i32::from).or(value(block.cell(row, columns[game])));
    let plan = Plan::new(block, header, &columns.iter().zip(&around).map(game).collect::<Vec<_>>(), pins);
    let others = (0..header.width)
        .filter(|column| may_hold_games(header.heading(*column)) && columns.binary_search(column).is_err())
        .collect();
    let is_name = |&column: &usize| {
        header.heading(column) == Heading::Other && likelihood(&header.texts[column]) == Likelihood::Sure
    };
    let are_names_above = columns.len() > 1
        && columns.iter().all(is_name)
        && around.iter().all(|around| around.names.is_empty());
    vec![Box::new(Whole {
        are_names_above,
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
    let are_scores = cells().filter(|text| value(text) > Some(10) || pins(text) > Some(99)).count()
        > cells().filter(|text| !is_missing(text) && !is_score(text) && pins(text) < Some(100)).count();
    let is_short_game = |text: &str| {
        let draft = Draft::of_line(text, block.options);
        is_error_value(text)
            || (draft.name.is_empty()
                && value(text).is_none()
                && (text != "-" || block.rows.len() == 1)
                && (!are_scores
                    || (text.len() > 1
                        && pins(text) < Some(100)
                        && text.contains([' ', 'X', '/'])
                        && draft.choice.best.is_legal()))
                && !matches!(classify(text), Class::Number | Class::Doubtful | Class::Date)
                && matches!(sort(&draft, false), Sort::Game))
    };
    let is_by_row = header
        .columns(Heading::FrameNumber)
        .any(|column| block.is_mostly(column, |text| number(text).is_some()));
    let holds_games = |&column: &usize| match header.heading(column) {
        Heading::Marks if is_by_row => false,
        // Under `Frames` or `Balls`, nothing but whole numbers are counts.
        Heading::Marks
            if header.texts[column].ends_with(['s', 'S'])
                && block.column(column).all(|text| text.parse::<u16>().is_ok()) =>
        {
            false
        }
        Heading::Marks => !block.is_mostly(column, |text| text.parse::<u16>().is_ok_and(|count| count > 99)),
        heading if !may_hold_games(heading) => false,
        heading => block.column(column).filter(|text| !is_series(text)).any(|text| {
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

/// Whether a cell has several scores, as `150/160/170` has, which can also be read as marks.
fn is_series(text: &str) -> bool {
    text.contains(['/', ' '])
        && text.len() > 6
        && text.split(['/', ' ']).all(|part| matches!(value(part), Some(50..=300)))
        && text.split(['/', ' ']).any(|part| part.len() == 3)
}

impl Whole {
    /// The game in the nth column of games.
    fn entry(&self, place: usize, row: Row<'_>, cells: &[Cell], desk: &mut Desk) -> Entry {
        let (column, around) = &self.games[place];
        let (Entry { mut draft, mut naming }, marks) =
            (around.entry(&self.header, row, cells, place, desk), cell(cells, *column));
        if self.are_names_above {
            (draft.name, naming) = (self.header.texts[*column].clone(), Naming::Own);
        }
        around.add_totals(&mut draft, cells);
        let (name, is_only_labelled) = (std::mem::take(&mut draft.name), draft.is_only_labelled);
        draft.read_line(marks.clone(), draft.options);
        if let Some(span) = draft.written().label() {
            if draft.frames().is_empty() || !(name.is_empty() || label::is_punctuated(&draft.text[span])) {
                // A word in this column is not the name, so it is a fault and not a label.
                let unlabelled = LabelEnd { end: marks.start, last: Last::Sure };
                draft.choice = draft.judge().after(unlabelled, marks.clone()).unwrap_or_default();
                draft.name.clear();
            } else if name.is_empty() {
                naming = Naming::of(&draft);
            }
        }
        if !name.is_empty() || draft.name.is_empty() {
            (draft.name, draft.is_only_labelled) = (name, is_only_labelled);
        }
        draft.facts.kind = self.plan.heading(place).map(|own| own.kind).unwrap_or_default();
        if let Some(own) = self.plan.heading(place).filter(|own| !own.date.is_empty()) {
            (draft.facts.date, draft.facts.game) = (own.date.clone(), own.game.clone());
        } else if let Heading::Game(Some(number)) = self.header.heading(*column) {
            draft.facts.game = number.to_string();
        }
        around.take_off_handicap(&self.header, &mut draft, cells);
        draft.name_cause(&[Placed::new(marks, 0)], false);
        Entry { draft, naming }
    }
}

impl Layout for Whole {
    fn read(&self, row: Row<'_>, cells: &[Cell], desk: &mut Desk) -> Founds {
        let (mut found, text) = (Founds::new(), |column: usize| &row.text[cell(cells, column)]);
        let has_spilt = self.header.is_exceeded_by(cells) && cells.len() > self.header.width + 2;
        if has_spilt
            || (!row.text.contains(['/', 'X'])
                && is_header(row.text, cells)
                && self.games.iter().all(|&(column, _)| pins(text(column)) < Some(100)))
            || self.others.iter().any(|&column| is_long_game(text(column), desk.options))
        {
            return found;
        }
        // Under `Notation`, a number of one or two digits is a frame.
        let is_sure = |column: usize| self.header.heading(column) == Heading::Marks;
        let is_bare = |column: usize| {
            let is_dressed = || pins(text(column)) > Some(99) && !text(column).contains(['X', '/', '-']);
            text(column).len() < 12
                && (is_score(text(column)) || is_dressed())
                && (!is_sure(column) || text(column).len() > 2)
        };
        if self.games.iter().all(|&(column, _)| text(column).is_empty() || is_bare(column))
            && let Some(label) =
                label_of_sums(&self.header, &self.games[0].1, row.text, cells, 0..cells.len())
        {
            let sums = |place: usize| {
                Columns::default().entry(&self.header, row, cells, place, desk).labelled(label)
            };
            return self.plan.sides.iter().map(|side| side.places.start).map(sums).collect();
        }
        for (place, (column, around)) in self.games.iter().enumerate() {
            let (marks, is_bare) = (cell(cells, *column), is_bare(*column));
            if let Some(numbers) =
                (!is_sure(*column) && !is_bare).then(|| Numbers::of_line(row.text, marks.clone())).flatten()
            {
                let mut name = String::new();
                around.read_name(&self.header, row.text, cells, &mut name);
                found.push(Found::Numbers(Box::new(Numbers {
                    label: Label::of(&name),
                    place,
                    is_placed: true,
                    ..numbers
                })));
                continue;
            }
            let entry = self.entry(place, row, cells, desk);
            if is_bare {
                found.push(entry.scores(marks));
            } else if !marks.is_empty() && (filled(cells) > 1 || entry.draft.choice.best.is_legal()) {
                found.push(Found::Game(entry, "a game in a column of games"));
            } else {
                found.extend(entry.total_alone());
            }
        }
        if found.is_empty() && filled(cells) > 1 {
            found.push(Found::Text("a row of the table with no marks and no total"));
        }
        found
    }

    fn instead(&self, row: Row<'_>, cells: &[Cell], place: usize, desk: &mut Desk) -> Founds {
        Found::Game(self.entry(place, row, cells, desk), "marks").alone()
    }

    fn header(&self) -> Option<&Header> {
        Some(&self.header)
    }

    fn role(&self, column: usize) -> Option<ColumnRole> {
        let role = |(own, around): &(usize, Columns)| {
            if *own == column { Some(ColumnRole::Game) } else { around.role(column) }
        };
        self.plan.role(column).or_else(|| self.games.iter().find_map(role))
    }

    fn plan(&self) -> Option<&Plan> {
        Some(&self.plan)
    }

    fn doubt(&self) -> Option<Error> {
        self.games.iter().find_map(|(_, around)| around.doubt(&self.header))
    }

    fn support(&self) -> Support {
        Support::of(UNDER_MARKS)
    }
}

#[cfg(test)]
mod tests {
    use super::super::common::tests::found;

    #[test]
    fn each_column_of_games_gives_its_own() {
        let text = "Name,Game 1,Game 2\nAnn,X 7/ 9-,150\nTotal,48,150";
        assert_eq!(found(super::propose, true, text), ["game Ann: X 7/ 9-", "Bowler Ann", "Sum Total"]);
    }
}
