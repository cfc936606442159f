//! Finds the columns for a game's bowler, date, team and number, by their headers or else by their cells.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use super::block::{Block, is_half};
use super::sketch::Sketch;
use crate::notation::date::find_date;
use crate::notation::facts::Facts;
use crate::notation::label;
use crate::sheet::keywords::{Label, Likelihood, Term, is_all_terms, is_other_date, is_surname};
use crate::sheet::table::ColumnRole;
use crate::sheet::text::cells::is_wordy;
use crate::sheet::text::column_heading::Heading;
use crate::sheet::text::kinds::is_of_kinds;
use crate::sheet::text::names::likelihood;
use crate::{Error, ErrorKind};

/// `3/10` may be a frame or a rate, so a date must be longer to show that its column holds dates.
const SHORTEST_DATE: usize = 5;

/// Whether a column's header could be a bowler's name.
pub(super) fn is_a_name(block: &Block<'_>, column: usize) -> bool {
    let text = block.header.text(column);
    let is_unknown = block.heading(column) == Heading::Other && !is_all_terms(text);
    is_surname(text) || (is_unknown && likelihood(text) > Likelihood::No)
}

/// Whether a cell only says what its row is, as `Game 2` and `Pinfalls` do.
fn is_row_label(text: &str) -> bool {
    let is_game =
        text.contains(char::is_numeric) && !label::split(text, &mut String::new(), &mut Facts::default());
    is_game || (matches!(Term::of(text), Some(Term::Marks | Term::Pins | Term::Game)) && !is_surname(text))
}

impl Sketch<'_> {
    pub(super) fn add_labels(&mut self) -> Result<(), Error> {
        let games: Vec<Range<usize>> =
            self.groups()?.iter().flat_map(|group| &group.games).map(|game| game.span()).collect();
        let first = games.iter().map(|game| game.start).min().unwrap_or(0);
        let last = games.iter().map(|game| game.end).max().unwrap_or(0);
        let others: Vec<usize> = (0..first).chain(last..self.block.width()).collect();
        if !self.add_worded_names(&others) && !self.has_named_columns() {
            self.add_names_by_content(first, last);
        }
        self.note_other_names(first);
        self.add_facts(&others);
        for pair in games.windows(2) {
            let between: Vec<usize> = (pair[0].end..pair[1].start).collect();
            if self.may_begin_another_side(&pair[0], &pair[1]) && self.add_second_names(&between) {
                self.add_facts(&between);
            }
        }
        // A second `Name` after several games may be the bowler of some of them. Giving it that role makes the
        // description invalid, so the table is reported.
        if let Some(column) = self.find(last..self.block.width(), Heading::Name)
            && games.len() > 1
            && (0..first).any(|before| self.block.header.text(before) == self.block.header.text(column))
        {
            self.set(column, ColumnRole::Name);
        }
        self.add_corner_name(first);
        self.add_label_beside_names(first);
        Ok(())
    }

    /// Notes a second column of names before the `first` game, as in `Name,Bowler`. Either may be the bowlers'.
    fn note_other_names(&mut self, first: usize) {
        let block = self.block;
        let has_names =
            |&column: &usize| block.heading(column) == Heading::Name && block.is_mostly(column, is_wordy);
        if let Some(other) = self.free(0..first).into_iter().find(has_names) {
            let header = block.header.text(other);
            let note = Error::from(ErrorKind::AmbiguousLayout)
                .because(format!(
                    "the bowlers' names were read from another column, but `{header:.40}` could hold them"
                ))
                .with_help("change the header of the column that is not the bowlers' to `Notes`");
            self.notes.push((other, note));
        }
    }

    /// Whether the table has names, by a header or by a column's content.
    pub(super) fn could_have_names(&self) -> bool {
        let has_header =
            self.block.header.headings.iter().any(|heading| heading.role() == Some(ColumnRole::Name));
        has_header
            || self.has(ColumnRole::Name)
            || self.all_free().into_iter().any(|column| self.variety(column, false).is_some())
    }

    /// The first column that is headed as a date, or that holds dates which are not birthdays or the like.
    pub(super) fn date_column(&self) -> Option<usize> {
        let block = self.block;
        let is_date =
            |text: &str| find_date(text).is_some_and(|(_, all)| all.start == 0 && all.end >= SHORTEST_DATE);
        let holds_dates = |column: &usize| {
            let header = block.header.text(*column);
            let says_date =
                header.split(|c: char| !c.is_alphabetic()).any(|word| Term::of(word) == Some(Term::Date));
            let has_fitting_header = block.heading(*column).is_unknown() && !is_other_date(header);
            has_fitting_header && (says_date || block.is_mostly(*column, is_date))
        };
        self.find(0..block.width(), Heading::Date).or_else(|| self.all_free().into_iter().find(holds_dates))
    }

    pub(super) fn add_facts(&mut self, among: &[usize]) {
        for (heading, role) in [
            (Heading::Date, ColumnRole::Date),
            (Heading::Team, ColumnRole::Team),
            (Heading::Game(None), ColumnRole::Game),
        ] {
            if let Some(column) = self.find(among.iter().copied(), heading) {
                self.set(column, role);
            }
        }
        if let Some(column) = self.date_column().filter(|_| !self.has(ColumnRole::Date)) {
            self.set(column, ColumnRole::Date);
        }
    }

    /// Takes `Name`, or the parts of one. Returns whether the table now has names.
    pub(super) fn add_worded_names(&mut self, among: &[usize]) -> bool {
        let find = |heading| self.find(among.iter().copied(), heading);
        let mut columns = self.free(among.iter().copied());
        columns.retain(|&column| self.block.heading(column) == Heading::NamePart);
        match (find(Heading::Name), columns.len()) {
            // Beside `Surname`, `Name` is the first name.
            (Some(name), 1) => columns.push(name),
            (Some(name), _) => columns = vec![name],
            (None, 0) if !self.has(ColumnRole::Name) => columns.extend(find(Heading::Opponent)),
            (None, _) => {}
        }
        for column in columns {
            self.set(column, ColumnRole::Name);
        }
        self.has(ColumnRole::Name)
    }

    /// Picks the column with the most different names, nearest the games. Notes usually follow the games, so a
    /// column there must have capitals on every word.
    pub(super) fn add_names_by_content(&mut self, first: usize, last: usize) {
        let before = self.most_varied(self.free((0..first).rev()), false);
        let columns = if before.is_empty() {
            self.most_varied(self.free(last..self.block.width()), true)
        } else {
            before
        };
        let Some(&column) = columns.first() else { return };
        let has_labels = self.block.column(column).any(is_row_label);
        self.set(column, if has_labels { ColumnRole::Label } else { ColumnRole::Name });
        if let Some(&other) = columns.get(1) {
            let [taken, other] = [column, other].map(|column| self.block.header.text(column));
            let why = format!("the names were taken from `{taken:.40}`, but could be in `{other:.40}`");
            let note = Error::from(ErrorKind::AmbiguousLayout)
                .because(why)
                .with_help("change the header of the bowlers' column to `Name`");
            self.notes.push((column, note));
        }
    }

    /// Between `Game 1` and `Game 2` no other bowler begins.
    fn may_begin_another_side(&self, before: &Range<usize>, after: &Range<usize>) -> bool {
        match (self.block.heading(before.start), self.block.heading(after.start)) {
            (Heading::Game(Some(before)), Heading::Game(Some(after))) => after <= before,
            _ => !self.has_named_columns(),
        }
    }

    /// Finds the names of another side, between two games. Returns whether there are any.
    fn add_second_names(&mut self, between: &[usize]) -> bool {
        let role = if self.has(ColumnRole::Label) { ColumnRole::Label } else { ColumnRole::Name };
        let has_names = |sketch: &Self| between.iter().any(|&column| sketch.role(column) == Some(role));
        self.add_worded_names(between);
        let opponent = self.find(between.iter().copied(), Heading::Opponent);
        let by_content =
            || self.most_varied(self.free(between.iter().copied().rev()), false).first().copied();
        if let Some(column) = opponent.or_else(by_content).filter(|_| !has_names(self)) {
            self.set(column, role);
        }
        has_names(self)
    }

    /// Of these columns, the ones that hold the most different names.
    fn most_varied(&self, columns: Vec<usize>, is_strict: bool) -> Vec<usize> {
        let mut all: Vec<_> = columns
            .into_iter()
            .filter_map(|column| Some((Reverse(self.variety(column, is_strict)?), column)))
            .collect();
        all.sort_by_key(|&(variety, _)| variety);
        all.iter().take_while(|(variety, _)| *variety == all[0].0).map(|&(_, column)| column).collect()
    }

    /// How many different names a column has, if it holds names.
    fn variety(&self, column: usize, is_strict: bool) -> Option<usize> {
        let block = self.block;
        let is_open = block.heading(column).is_unknown()
            || matches!(block.heading(column), Heading::FrameNumber | Heading::Marks);
        let is_name = |text| is_wordy(text) && (!is_strict || likelihood(text) == Likelihood::Sure);
        let holds_names =
            is_open && !is_of_kinds(block.header.text(column)) && is_half(block.filled(column).map(is_name));
        holds_names.then(|| block.filled(column).collect::<HashSet<_>>().len())
    }

    /// The first header is the bowler of the whole table, if the cells below it only say which game each row is.
    fn add_corner_name(&mut self, first_game: usize) {
        let block = self.block;
        let Some(column) = block.header.texts.iter().position(|text| !text.is_empty()) else { return };
        let text = block.header.text(column);
        let is_name = block.heading(column) == Heading::Other
            && likelihood(text) == Likelihood::Sure
            && !is_of_kinds(text);
        let is_label =
            |text: &str| is_all_terms(text) || !label::split(text, &mut String::new(), &mut Facts::default());
        let has_other_names = self.has_named_columns()
            || (0..block.width()).any(|other| other != column && self.role(other) == Some(ColumnRole::Name));
        let is_unused = matches!(self.role(column), None | Some(ColumnRole::Label | ColumnRole::Name));
        if is_name && is_unused && !has_other_names && block.filled(column).all(is_label) {
            self.set(column, ColumnRole::Label).role = ColumnRole::Label;
            self.set(first_game, ColumnRole::Marks).name = Some(text.to_owned());
        }
    }

    /// A column beside the names that calls some rows `Score` or `Total`.
    fn add_label_beside_names(&mut self, first_game: usize) {
        let block = self.block;
        let calls_totals = |column: &usize| {
            block.heading(*column).is_unknown()
                && block.column(*column).any(|text| matches!(Label::of(text), Label::Totals | Label::Sums))
        };
        let has_marks = !self.has(ColumnRole::Score) && self.has(ColumnRole::Name);
        if let Some(column) =
            self.free((0..first_game).rev()).into_iter().find(calls_totals).filter(|_| has_marks)
        {
            self.set(column, ColumnRole::Label);
        }
    }
}
