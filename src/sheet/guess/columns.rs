//! The columns around a game's marks: its name, totals, date, team and number. Words place them, or else content.

use std::collections::HashSet;
use std::ops::Range;

use super::block::Block;
use super::header::Header;
use super::heading::Heading;
use super::profile::{ColumnRole, is_wordy};
use crate::card::draft::Draft;
use crate::notation::date::find_date;
use crate::notation::known::whole_figure;
use crate::notation::label;
use crate::notation::totals::Total;
use crate::sheet::found::{Desk, Entry, Naming};
use crate::sheet::keywords::{Likelihood, Term, is_ditto, is_missing};
use crate::sheet::part::figure::handicap;
use crate::sheet::read::lineup;
use crate::sheet::source::Row;
use crate::sheet::source::cells::{Cell, cell};
use crate::sheet::text::kinds::is_of_kinds;
use crate::sheet::text::names::likelihood;
use crate::{Error, ErrorKind, GameKind};

#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    /// The parts of the name or, if `are_throwers`, who threw each ball.
    pub(crate) names: Vec<usize>,
    pub(crate) are_throwers: bool,
    pub(crate) date: Option<usize>,
    pub(crate) team: Option<usize>,
    pub(crate) game: Option<usize>,
    pub(crate) total: Option<usize>,
    pub(crate) handicap: Option<usize>,
    /// The total with its handicap.
    pub(crate) sum: Option<usize>,
    /// Whether a blank name means no name, as in tenpin's own CSV, and not the name above.
    pub(crate) keeps_blanks: bool,
    /// Another column that could as well hold the names.
    pub(crate) rival: Option<usize>,
}

impl Columns {
    /// The columns of each game of a row. `games` gives the first and last column of each one's marks, in order, and
    /// `score` the score of the nth game in a row of the block.
    pub(crate) fn around(
        block: &Block<'_>,
        header: &Header,
        games: &[Range<usize>],
        score: impl Fn(usize, usize) -> Option<u16>,
    ) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::with_capacity(games.len());
        let width = block.width().max(header.headings.len());
        for (place, marks) in games.iter().enumerate() {
            let before = place.checked_sub(1).map_or(0, |last| games[last].end)..marks.start;
            let after = marks.end..games.get(place + 1).map_or(width, |next| next.start);
            let is_only = games.len() == 1;
            let near: Vec<usize> = if is_only { (0..width).collect() } else { before.clone().collect() };
            let mut columns = Self::by_words(header, &near);
            if place == 0 {
                columns = columns.with_date_by_content(block, header);
                columns.date.take_if(|date| games.iter().any(|marks| marks.contains(date)));
            }
            if columns.names.is_empty() {
                (columns.names, columns.rival) =
                    name_column(block, header, before, if is_only { after.clone() } else { 0..0 });
            }
            if let Some(last) = all.last() {
                columns.names = if columns.names.is_empty() { last.names.clone() } else { columns.names };
                (columns.date, columns.team) = (columns.date.or(last.date), columns.team.or(last.team));
            }
            // One total after several games is theirs together.
            let is_shared = place > 0 && all.iter().take(1).all(|first| first.total.is_none());
            if !is_only {
                let own = Self::by_words(header, &after.clone().filter(|_| !is_shared).collect::<Vec<_>>());
                let numbered =
                    || header.columns(Heading::ScoreAt(place as u32 + 1)).next().filter(|_| marks.len() == 1);
                (columns.total, columns.sum) =
                    (own.total.or_else(|| numbered().filter(|_| games.len() < 20)), own.sum);
                columns.handicap = own.handicap;
            }
            let candidates = if is_only { 0..width } else { after };
            columns.find_total(block, header, candidates.filter(|column| !marks.contains(column)), |row| {
                score(place, row)
            });
            columns.game = columns.game.filter(|column| !marks.contains(column));
            all.push(columns);
        }
        all
    }

    /// What the headers of the columns `among` say.
    pub(crate) fn by_words(header: &Header, among: &[usize]) -> Self {
        let all = |wanted| among.iter().copied().filter(move |&column| header.heading(column) == wanted);
        let first = |wanted| all(wanted).next();
        let (parts, throwers): (Vec<usize>, Vec<usize>) =
            (all(Heading::NamePart).collect(), all(Heading::Thrower).collect());
        let are_throwers = first(Heading::Name).is_none() && parts.is_empty() && !throwers.is_empty();
        let names = match first(Heading::Name) {
            // Beside `Surname`, `Name` is the first name.
            Some(name) if parts.len() == 1 => vec![name, parts[0]],
            Some(name) => vec![name],
            None if are_throwers => throwers,
            None if parts.is_empty() => first(Heading::Opponent).into_iter().collect(),
            None => parts,
        };
        let total = first(Heading::Scratch).or(first(Heading::Total));
        let handicap = first(Heading::Handicap);
        let is_own = |start: &[&str]| {
            header.texts.iter().map(String::as_str).take(start.len()).eq(start.iter().copied())
        };
        Self {
            names,
            are_throwers,
            date: first(Heading::Date),
            team: first(Heading::Team),
            game: first(Heading::Game(None)),
            total,
            handicap,
            sum: all(Heading::Total).next_back().filter(|&last| handicap.is_some() && Some(last) != total),
            keeps_blanks: is_own(&["name", "notation", "frame1_score"])
                || is_own(&["line", "name", "notation"]),
            rival: None,
        }
    }

    /// The column whose numbers are mostly the scores is the total, whatever its header says.
    fn find_total(
        &mut self,
        block: &Block<'_>,
        header: &Header,
        candidates: impl Iterator<Item = usize>,
        score: impl Fn(usize) -> Option<u16>,
    ) {
        let may_be = |&column: &usize| {
            header.heading(column).is_unknown()
                || matches!(header.heading(column), Heading::Pins | Heading::Running)
        };
        let mut candidates = candidates.filter(may_be).take(64).peekable();
        if self.total.is_some() || candidates.peek().is_none() {
            return;
        }
        let scores: Vec<(usize, u16)> =
            (0..block.rows.len()).filter_map(|row| Some((row, score(row)?))).collect();
        let matches = |column| {
            scores
                .iter()
                .filter(|&&(row, score)| whole_figure(block.cell(row, column)) == Some(Some(score)))
                .count()
        };
        let best = candidates
            .map(|column| (matches(column), column))
            .reduce(|best, next| if next.0 > best.0 { next } else { best });
        self.total =
            best.filter(|&(count, _)| count > 0 && 2 * count >= scores.len()).map(|(_, column)| column);
        self.total = self.total.or(header.columns(Heading::Pins).next());
    }

    pub(crate) fn read_name(&self, header: &Header, text: &str, cells: &[Cell], name: &mut String) {
        let mut parts =
            self.names.iter().map(|&column| &text[cell(cells, column)]).filter(|part| !part.is_empty());
        name.clear();
        if self.are_throwers {
            // A Baker game, which several bowlers share, is no one bowler's.
            let only = parts.next().filter(|first| parts.all(|other| other == *first));
            return header.delimiter.unescape(
                only.unwrap_or_else(|| self.team.map_or("", |team| &text[cell(cells, team)])),
                name,
            );
        }
        for (place, part) in parts.enumerate() {
            name.extend((place > 0).then_some(' '));
            header.delimiter.unescape(part, name);
        }
    }

    /// A draft of the row, with its name, date, team and number, for the game in this place across it.
    #[inline]
    pub(crate) fn entry(
        &self,
        header: &Header,
        row: Row<'_>,
        cells: &[Cell],
        place: usize,
        desk: &mut Desk,
    ) -> Entry {
        let mut draft = desk.draft(row);
        let Draft { name, facts, .. } = &mut *draft;
        self.read_name(header, row.text, cells, name);
        if is_ditto(name) && !self.keeps_blanks {
            name.clear();
        }
        for (column, fact) in
            [(self.date, &mut facts.date), (self.team, &mut facts.team), (self.game, &mut facts.game)]
        {
            if let Some(column) = column {
                header.delimiter.unescape(&row.text[cell(cells, column)], fact);
            }
        }
        let is_labelled =
            || self.names.first().is_some_and(|&column| header.heading(column) != Heading::Name);
        let naming = match name.is_empty() {
            _ if self.keeps_blanks || self.are_throwers => Naming::Own,
            true => Naming::Blank,
            false if is_labelled() => labelled(&mut draft),
            false => Naming::Own,
        };
        draft.place = place;
        if self.are_throwers {
            self.read_throwers(header, cells, &mut draft);
        }
        Entry { draft, naming }
    }

    /// Several throwers make a Baker game. Where each ball has one, those of a frame are the same.
    fn read_throwers(&self, header: &Header, cells: &[Cell], draft: &mut Draft) {
        let name = |&column: &usize| header.delimiter.text(&draft.text[cell(cells, column)]);
        let mut each: Vec<String> = self.names.iter().map(name).filter(|name| !name.is_empty()).collect();
        if self.names.len() > 10 {
            each.dedup();
        }
        if lineup::count(&each) > 1 {
            draft.facts.kind = GameKind::Baker;
            draft.bowlers = Some(each).filter(|each| each.len() == 10).unwrap_or_default();
        }
    }

    /// Gives a draft the totals of its row. It comes before the marks are read, so that it can settle a tie.
    pub(crate) fn add_totals(&self, draft: &mut Draft, cells: &[Cell]) {
        draft.totals.game = self.total.and_then(|column| read_total(draft, cell(cells, column)));
    }

    /// With no other total, this one may include the handicap. It does if that brings it nearer the marks.
    pub(crate) fn take_off_handicap(&self, header: &Header, draft: &mut Draft, cells: &[Cell]) {
        let Some((total, column)) = draft.totals.game.zip(self.handicap).filter(|_| self.sum.is_none())
        else {
            return;
        };
        let (text, score) = (&draft.text[cell(cells, column)], draft.game().min_score());
        let signs = if text.starts_with('(') { &[1, -1][..] } else { &[1] };
        let scratches = signs
            .iter()
            .filter_map(|sign| u16::try_from(i32::from(total.value) - sign * handicap(text)?).ok());
        let Some(scratch) = scratches.min_by_key(|scratch| scratch.abs_diff(score)) else { return };
        let is_scratch = self.total.is_some_and(|column| header.heading(column) == Heading::Scratch);
        if !is_scratch
            && draft.choice.best.is_legal()
            && scratch.abs_diff(score) < total.value.abs_diff(score)
        {
            draft.totals.game = Some(Total::new(scratch, total.span()));
            draft.add_totals(draft.totals);
        }
    }

    pub(crate) fn role(&self, column: usize) -> Option<ColumnRole> {
        let roles = [
            (self.date, ColumnRole::Date),
            (self.team, ColumnRole::Team),
            (self.game, ColumnRole::GameNumber),
            (self.total, ColumnRole::Total),
            (self.handicap, ColumnRole::Handicap),
            (self.sum, ColumnRole::Sum),
        ];
        let role = roles.into_iter().find_map(|(own, role)| (own == Some(column)).then_some(role));
        self.names.contains(&column).then_some(ColumnRole::Name).or(role)
    }

    /// A note that two columns could equally hold the names.
    pub(crate) fn doubt(&self, header: &Header) -> Option<Error> {
        let [taken, other] = [*self.names.first()?, self.rival?]
            .map(|column| header.texts.get(column).map_or("", String::as_str));
        let note = Error::from(ErrorKind::AmbiguousLayout)
            .because(format!("the names were taken from `{taken:.40}`, but could be in `{other:.40}`"));
        Some(note.with_help("head the right column `Name`"))
    }

    /// A column of dates is the games' own, whatever else its header calls it, unless that is a birthday.
    pub(crate) fn with_date_by_content(mut self, block: &Block<'_>, header: &Header) -> Self {
        let is_dated = |&column: &usize| {
            let words = header.texts[column].to_lowercase();
            let is_date = |text: &str| find_date(text).is_some_and(|(_, all)| all.start == 0 && all.end > 4);
            header.heading(column).is_unknown()
                && !["birth", "born", "dob", "join", "expir"].iter().any(|word| words.contains(word))
                && (words.split(|c: char| !c.is_alphabetic()).any(|word| word == "date")
                    || block.is_mostly(column, is_date))
        };
        self.date = self.date.or_else(|| (0..header.width.min(64)).find(is_dated));
        self
    }

    pub(crate) fn with_names_by_content(
        mut self,
        block: &Block<'_>,
        header: &Header,
        before: Range<usize>,
        after: Range<usize>,
    ) -> Self {
        if self.names.is_empty() {
            (self.names, self.rival) = name_column(block, header, before, after);
        }
        self
    }
}

/// What a name says that stood in a column with no header for names. It may be only a label, such as `Game 2`.
pub(crate) fn labelled(draft: &mut Draft) -> Naming {
    if draft.name.contains(|c: char| c.is_ascii_digit()) {
        let mut facts = draft.facts.clone();
        if !label::split(&draft.name, &mut String::new(), &mut facts) {
            (draft.facts, draft.is_only_labelled) = (facts, true);
        }
    }
    Naming::of(draft)
}

/// The column of most different names, nearest the marks, and another that has as many. After the marks, where
/// notes usually are, every word must have its capital.
fn name_column(
    block: &Block<'_>,
    header: &Header,
    before: Range<usize>,
    after: Range<usize>,
) -> (Vec<usize>, Option<usize>) {
    let variety = |column: usize, is_strict: bool| {
        let is_open = header.heading(column).is_unknown() || header.heading(column) == Heading::FrameNumber;
        let texts: Vec<&str> = block.column(column).filter(|text| !text.is_empty()).collect();
        let is_name = |text: &&&str| is_wordy(text) && (!is_strict || likelihood(text) == Likelihood::Sure);
        let has_kinds = || header.texts.get(column).is_some_and(|own| is_of_kinds(own));
        (is_open && !has_kinds() && 2 * texts.iter().filter(is_name).count() > texts.len())
            .then(|| texts.iter().collect::<HashSet<_>>().len())
    };
    let columns = before
        .rev()
        .take(64)
        .map(|column| (column, false))
        .chain(after.take(64).map(|column| (column, true)));
    let mut found: Vec<_> = columns
        .filter_map(|(column, is_after)| {
            Some((is_after, std::cmp::Reverse(variety(column, is_after)?), column))
        })
        .collect();
    found.sort_by_key(|&(is_after, variety, _)| (is_after, variety));
    let rival = found.get(1).filter(|second| (second.0, second.1) == (found[0].0, found[0].1));
    (found.first().map(|first| first.2).into_iter().collect(), rival.map(|second| second.2))
}

/// The number in a cell, if that is what it holds.
pub(crate) fn figure(text: &str, cell: Cell) -> Option<Total> {
    Some(Total::new(whole_figure(&text[cell.clone()])??, cell))
}

/// The total in a cell of the draft's row. Anything else that is written there earns a warning.
pub(crate) fn read_total(draft: &mut Draft, cell: Cell) -> Option<Total> {
    let written = &draft.text[cell.clone()];
    let number = whole_figure(written);
    if number.is_none() && !is_missing(written) && Term::of(written) != Some(Term::Blind) {
        let warning = Error::from(ErrorKind::BadTotal).because("it was not compared with the marks");
        draft.doubt(warning, cell.clone());
    }
    Some(Total::new(number??, cell))
}
