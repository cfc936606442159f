//! `lines`: each line is notation, running totals, a name or chat. It also reads what no table accounts for.

use std::ops::Range;

use super::chat::{Sort, boxed_name, is_numbered, is_rule, name_alone, sort};
use super::{Block, Layout, figures};
use crate::notation::boxes::Placed;
use crate::notation::date::is_date;
use crate::notation::lexer::{is_divider, is_separator};
use crate::notation::word::{Class, Word, classify, is_counting, words};
use crate::sheet::bind::{Binder, Naming, Numbers, Otherwise, is_error_value};
use crate::sheet::cells::Cell;
use crate::sheet::source::{Form, Row};
use crate::sheet::vocabulary::{Term, is_surname};
use crate::{Card, Options, Role};

/// The habits of a sheet: what most of its lines plainly are, the rest probably are.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lines {
    /// Each game begins with the number of its row.
    has_row_numbers: bool,
    /// Its games go by bowlers' names.
    has_names: bool,
    /// A label such as `Ann Game 2` is one bowler's second game.
    numbers_games: bool,
    /// It has no marks, and lists a score to a line.
    lists_scores: bool,
    /// This line is all of the input.
    is_alone: bool,
}

impl Lines {
    /// The habits that the block shows. One with no games keeps those from `before`.
    pub(crate) fn for_block(block: &Block<'_>, is_alone: bool, before: Self) -> Self {
        let is_game_long = |row: &&Row<'_>| {
            row.form == Form::Plain
                && (row.text.len() > 16 || row.text.contains(':'))
                && (!row.text.starts_with('#') || is_numbered(row.text))
        };
        let (mut games, mut counting, mut last, mut names, mut numbered) = (0, 0, None, 0, 0);
        for row in block.rows.iter().filter(is_game_long).filter(|row| {
            Numbers::of_line(row.text, 0..row.text.len()).is_none_or(|numbers| !numbers.look_like_totals())
        }) {
            let all = || words(row.text, 0..row.text.len());
            let is_mark = |word: &Word<'_>| {
                matches!(word.class(), Class::Frame | Class::Number | Class::Dash | Class::Doubtful)
            };
            if all().take(24).filter(is_mark).count() < 2
                && !all().take(8).any(|word| word.text.len() > 11 && is_mark(&word))
            {
                continue;
            }
            let number = all().next().and_then(|first| row_number(first.text));
            let is_next = number.is_some()
                && (last.and_then(|last: u32| last.checked_add(1)) == number
                    || (games == 0 && number == Some(1)));
            // In a list of balls the first number is a ball, unless a name follows it.
            let is_list = all()
                .skip(1)
                .take(6)
                .all(|word| word.text.len() == 1 && word.text != "X" || word.text == "10");
            (games, counting, last) =
                (games + 1, counting + usize::from(is_next && (!is_list || games > 1)), number);
            let label = all()
                .skip(usize::from(number.is_some()))
                .take_while(|word| word.class() == Class::Name)
                .last();
            let label = label.map(|word| (word.text.trim_end_matches(':'), word.span.start));
            let is_name =
                |word: &str| (Term::of(word).is_none() || is_surname(word)) && !is_counting(word, false);
            names += usize::from(
                label.is_some_and(|(word, _)| !word.starts_with(char::is_lowercase) && is_name(word)),
            );
            numbered += usize::from(
                label.is_some_and(|(word, start)| start > 0 && Term::of(word) == Some(Term::Game)),
            );
        }
        match games {
            0 => {
                let scores = block.rows.iter().filter_map(|row| figures::listed(row.text));
                let scores = scores.filter(|(.., pins)| (100..=300).contains(pins)).count();
                Self {
                    is_alone,
                    lists_scores: (scores > 1 && 3 * scores >= block.rows.len()) || before.lists_scores,
                    ..before
                }
            }
            _ => Self {
                has_row_numbers: counting > 1 && 3 * counting >= 2 * games,
                has_names: names > 0,
                numbers_games: numbered > 1,
                lists_scores: false,
                is_alone,
            },
        }
    }

    /// Reads the row if it is plainly a finished game or its totals, and so begins no other layout.
    pub(crate) fn read_finished(&self, row: Row<'_>, out: &mut Binder) -> bool {
        if let Some(numbers) = Numbers::of_line(row.text, 0..row.text.len()) {
            return numbers.look_like_totals() && self.read_numbers(row, numbers, out);
        }
        let mut card = out.card(row);
        let naming = self.fill(&mut card, 0..row.text.len());
        if card.choice.is_finished()
            && !row.text.starts_with('#')
            && (card.choice.best.score > Some(0) || !is_rule(row.text))
        {
            return out.game(card, 0, naming, "a finished game");
        }
        out.recycle(card);
        false
    }

    pub(crate) fn read(&self, row: Row<'_>, out: &mut Binder) {
        let trimmed = row.text.trim_start();
        if row.text.contains('\n') {
            // These lines only looked like one quoted cell.
            let lines =
                row.text.split('\n').zip(row.number..).filter(|(text, _)| !text.chars().all(is_separator));
            lines.for_each(|(text, number)| self.read(Row { text, number, form: Form::Plain }, out));
        } else if is_rule(row.text) && !self.is_alone {
            // The cards that tenpin draws each have their own name, or none.
            trimmed.starts_with(['┌', '└']).then(|| out.forget_names());
            out.account(row, Role::Text, "a rule");
        } else if self.lists_scores && figures::read_listed(row, out).is_some() {
        } else if let Some(name) = boxed_name(row.text) {
            out.name(row, name, true);
        } else if let Some(name) = name_alone(row.text).filter(|_| !self.is_alone) {
            out.name_above(row, name);
        } else if let Some(numbers) = Numbers::of_line(row.text, 0..row.text.len()) {
            self.read_numbers(row, numbers, out);
        } else {
            // A Markdown heading that is no name still ends the games of the last.
            row.text.starts_with("## ").then(|| out.forget_names());
            let mut card = out.card(row);
            let otherwise = self.sort(&mut card);
            if !card.choice.is_refused() || !self.read_side_by_side(row, out) {
                out.settle(card, 0, otherwise);
            }
        }
    }

    fn read_numbers(&self, row: Row<'_>, numbers: Numbers, out: &mut Binder) -> bool {
        out.numbers(row, numbers, |card| self.sort(card))
    }

    /// Reads a card's text as a line, and says what it is.
    fn sort(&self, card: &mut Card) -> Otherwise {
        let naming = self.fill(card, 0..card.text.len());
        let (text, is_finished) = (card.text.trim_start(), card.choice.is_finished());
        let is_tagged =
            is_finished && text.starts_with('#') && text[1..].starts_with(|c: char| c.is_ascii_digit());
        if text.starts_with('#') && !is_numbered(text) && !is_tagged {
            return Otherwise::Text("a comment");
        }
        let spoilt: Vec<Placed> = words(&card.text, 0..card.text.len())
            .take(40)
            .filter(|word| is_error_value(word.text))
            .map(|word| Placed::new(word.span, 0))
            .collect();
        let sort = if is_rule(text) {
            Sort::GameIfAlone
        } else if is_finished {
            Sort::Game
        } else {
            sort(card, self.has_names)
        };
        if !is_finished
            && !spoilt.is_empty()
            && (sort == Sort::Game || name_alone(&card.text[..spoilt[0].span().start]).is_some())
        {
            card.name_cause(&spoilt, false);
            return Otherwise::Game(naming);
        }
        if sort == Sort::Game && !card.choice.is_refused() {
            return Otherwise::Game(naming);
        }
        match (sort, figures::of_line(card)) {
            (_, Some(unmarked)) => Otherwise::Unmarked(unmarked),
            (Sort::Game, _) => Otherwise::Game(naming),
            (Sort::GameIfAlone, _)
                if self.is_alone && card.choice.best.is_legal() && !card.frames().is_empty() =>
            {
                Otherwise::Game(naming)
            }
            (Sort::Doubtful(why), _) => Otherwise::Doubtful(why),
            _ => fact(&card.text).map_or(Otherwise::Text("too few marks for a game"), |(place, span)| {
                Otherwise::Fact(place, span)
            }),
        }
    }

    /// Reads `line` of a card's text, and tidies its name by the sheet's habits.
    #[inline(always)]
    fn fill(&self, card: &mut Card, mut line: Range<usize>) -> Naming {
        if self.has_row_numbers
            && let Some(first) =
                words(&card.text, line.clone()).next().filter(|first| row_number(first.text).is_some())
        {
            line.start = first.span.end;
        }
        card.read_line(line.clone(), Options { lane_is_a_name: self.has_names, ..card.options });
        if card.written().label().is_none() {
            // A game that is set in from the edge stands under the name above it.
            return if card.text.starts_with(is_separator) { Naming::Blank } else { Naming::Bare };
        } else if !card.text[card.written().label.clone()]
            .bytes()
            .any(|byte| byte.is_ascii_digit() || byte == b',')
        {
            return Naming::of_label(&card.name);
        }
        self.take_facts(card);
        Naming::of_label(&card.name)
    }

    /// Takes the date, the game's number and any stray figures out of a card's name.
    fn take_facts(&self, card: &mut Card) {
        let label = || words(&card.text, card.written().label.clone());
        let date = label().find(|word| is_date(word.text) && !word.text.contains(':')).map(|word| word.span);
        let is_game = |word: &Word<'_>| word.text.len() > 1 && Term::of(word.text) == Some(Term::Game);
        let game = label()
            .zip(label().skip(1))
            .find(|(word, _)| is_game(word))
            .map(|(word, number)| (word.text.len(), number.span));
        card.facts[0].push_str(&card.text[date.unwrap_or_default()]);
        if let Some((_, number)) = game
            .filter(|(_, number)| classify(card.text[number.clone()].trim_end_matches(':')) == Class::Number)
        {
            card.facts[2].push_str(card.text[number].trim_end_matches(':'));
            let before =
                words(&card.name, 0..card.name.len()).find(is_game).map_or(0, |word| word.span.start);
            if self.numbers_games && before > 0 {
                card.name.truncate(
                    card.name[..before].trim_end_matches(|c| is_separator(c) || c == '-' || c == ':').len(),
                );
            }
        }
        // In a table with no header, the cells of numbers and dates beside a name are not part of it.
        let is_edge = |c: char| is_divider(c) || c == '\t';
        let is_figure = |cell: &&str| {
            cell.trim().is_empty() || matches!(classify(cell.trim()), Class::Number | Class::Date)
        };
        if card.name.split(is_edge).any(|cell| is_figure(&cell))
            && card.name.contains(is_edge)
            && let Some(name) = card.name.split(is_edge).find(|cell| !is_figure(cell))
            && card.name.split(is_edge).filter(|cell| !is_figure(cell)).count() == 1
        {
            card.name = name.trim().to_owned();
        }
    }

    /// Reads a line that is several named games, such as `Ann: X 7/ …   Bo: 9- X …`.
    fn read_side_by_side(&self, row: Row<'_>, out: &mut Binder) -> bool {
        let (mut starts, mut marks) = (vec![0], 0);
        for word in words(row.text, 0..row.text.len()).take(400) {
            let is_name = word.class() == Class::Name
                && word.text.starts_with(|c: char| !c.is_lowercase())
                && (Term::of(word.text).is_none() || is_surname(word.text) || is_counting(word.text, false));
            if is_name && marks > 2 {
                starts.push(word.span.start);
            }
            marks = if is_name { 0 } else { marks + 1 + word.text.len() / 6 };
        }
        let ends = starts.iter().skip(1).copied().chain([row.text.len()]);
        let read = |(start, end)| {
            let mut card = out.card(row);
            let naming = Self { has_row_numbers: self.has_row_numbers && start == 0, ..*self }
                .fill(&mut card, start..end);
            (card, naming)
        };
        let games: Vec<_> =
            starts.iter().copied().zip(ends).take(if starts.len() > 1 { 32 } else { 0 }).map(read).collect();
        let is_game = |card: &Card| {
            card.choice.is_finished() || (card.frames().len() > 8 && sort(card, true) == Sort::Game)
        };
        let are_legal = games.iter().all(|(card, _)| {
            card.choice.best.is_legal()
                && card.frames().len() > 1
                && card.text[card.written().label.clone()].ends_with(':')
        });
        let are_games =
            games.len() == starts.len() && (are_legal || games.iter().all(|(card, _)| is_game(card)));
        for (lane, (card, naming)) in games.into_iter().enumerate().filter(|_| are_games) {
            out.game(card, lane, naming, "several games side by side");
        }
        are_games
    }
}

impl Layout for Lines {
    fn read(&self, row: Row<'_>, _: &mut Vec<Cell>, out: &mut Binder) -> bool {
        self.read(row, out);
        true
    }
}

fn row_number(word: &str) -> Option<u32> {
    word.trim_start_matches('#')
        .trim_end_matches(['.', ')', ':'])
        .parse()
        .ok()
        .filter(|_| !word.starts_with(['0', '+']))
}

/// A line that gives the date or the team of the games beneath it, and which of a card's facts that is.
fn fact(text: &str) -> Option<(usize, Range<usize>)> {
    let (key, value) = text.split_once(':').map_or((None, text), |(key, value)| (Term::of(key), value));
    let start = text.len() - value.trim_start_matches(is_separator).len();
    let value = value.trim_matches(is_separator);
    let place = match key {
        Some(Term::Team) => 1,
        Some(Term::Date) => 0,
        _ => (is_date(value) && !text.contains(':')).then_some(0)?,
    };
    Some((place, start..start + value.len()))
}
