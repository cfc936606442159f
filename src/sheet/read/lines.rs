//! `lines`: each line is notation, running totals, scores, a name or chat. It also reads what no table accounts for.

use std::ops::Range;

use crate::Options;
use crate::card::draft::Draft;
use crate::notation::boxes::Placed;
use crate::notation::date::{find_date, find_years, has_date_like, is_short_date, is_whole_date};
use crate::notation::label::is_punctuated;
use crate::notation::lexer::{fold, is_divider, is_separator};
use crate::notation::word::{Class, classify, is_counting, words};
use crate::sheet::found::{Desk, Entry, Found, Founds, Name, NameSource, Naming, Numbers};
use crate::sheet::keywords::{
    Label, Likelihood, Term, is_all_terms, is_error_value, is_honours, is_other_figure, is_surname,
};
use crate::sheet::layout::common::Layout;
use crate::sheet::part::figure::value;
use crate::sheet::part::item::Kind;
use crate::sheet::read::leaves::Asked;
use crate::sheet::source::cells::Cell;
use crate::sheet::source::{Form, Row};
use crate::sheet::text::chat::{Sort, is_rule, sort};
use crate::sheet::text::figures::{self, Evidence, FigureLine};
use crate::sheet::text::habits::{Habits, LineKind, row_number};
use crate::sheet::text::message::Message;
use crate::sheet::text::names::{boxed_name, is_numbered, likelihood, name_on};

/// The most games that stand side by side on one line.
const MOST_SIDE_BY_SIDE: usize = 32;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lines {
    habits: Habits,
    /// Whether dates head its games, as in a diary, so that even `3/3` on a line is one.
    has_dates: bool,
}

impl Lines {
    /// Lines that are read by the habits of these rows, or by those from `before` if they show none.
    pub(crate) fn for_rows(rows: &[Row<'_>], options: Options, is_alone: bool, before: Self) -> Self {
        let openings = Habits::of_openings(rows).unwrap_or_else(|| before.habits.openings());
        let (plain, mut desk) = (Self { habits: openings, has_dates: false }, Desk::new(options, None));
        let kinds: Vec<LineKind> = rows
            .iter()
            .filter(|row| row.form == Form::Plain)
            .map(|&row| plain.kind(row, &mut desk))
            .collect();
        let mut habits = openings.with_lines(&kinds, before.habits);
        habits.is_alone = is_alone;
        Self {
            habits,
            has_dates: before.has_dates
                || habits.has_scores
                || rows.iter().any(|row| is_heading(row.text.trim())),
        }
    }

    /// The same, where they are only what the rows of a table are not.
    pub(crate) fn among_a_table(mut self) -> Self {
        self.habits.has_whole_games = true;
        self
    }

    fn kind(&self, row: Row<'_>, desk: &mut Desk) -> LineKind {
        let kind = match self.read(row, &[], desk).pop() {
            Some(Found::Game(Entry { draft, naming }, _)) if !is_scrap(&draft) => {
                let has_name_after = naming != Naming::Own && name_after(&draft).is_some();
                let is_named = naming == Naming::Own || Message::of(row.text).is_some();
                let kind =
                    LineKind::Game { is_named, is_finished: draft.choice.is_finished(), has_name_after };
                desk.recycle(draft);
                if matches!(kind, LineKind::Game { is_finished: true, .. }) {
                    return kind;
                }
                kind
            }
            Some(Found::Honours) => return LineKind::Words(Likelihood::Slight),
            Some(Found::Name(name)) => return LineKind::Words(name.likelihood),
            Some(Found::Text(_)) if row.text.contains(char::is_alphabetic) => LineKind::Words(Likelihood::No),
            Some(Found::Game(..)) if row.text.chars().all(char::is_alphabetic) => {
                LineKind::Words(likelihood(row.text))
            }
            _ => LineKind::Other,
        };
        let is_scores = |line: &FigureLine| {
            line.figures.kind == Kind::Bowler
                && (line.evidence > Evidence::Likely || !matches!(kind, LineKind::Game { .. }))
                && (line.evidence > Evidence::Listed
                    || matches!(value(&row.text[line.figures.first.clone()]), Some(100..=300)))
                && Numbers::of_line(row.text, 0..row.text.len())
                    .is_none_or(|numbers| !numbers.look_like_totals())
        };
        match figures::of_line(row.text, Message::of(row.text).map_or(0, |message| message.start), false)
            .filter(is_scores)
        {
            Some(line) => LineKind::Scores {
                is_named: !line.name.is_empty() && !line.is_only_labelled,
                evidence: line.evidence,
                series: line.series(row.text),
            },
            None => kind,
        }
    }

    /// What the row holds if it is plainly a finished game, its totals or a message, and so begins no other layout.
    #[inline]
    pub(crate) fn read_plain(&self, row: Row<'_>, desk: &mut Desk) -> Founds {
        if let Some(message) = Message::of(row.text).filter(|message| message.sender.is_some()) {
            return self.read_message(row, &message, desk);
        } else if let Some(numbers) = Numbers::of_line(row.text, 0..row.text.len()) {
            return if numbers.look_like_totals() {
                Found::Numbers(Box::new(numbers)).alone()
            } else {
                Founds::new()
            };
        }
        let entry = self.entry(row, 0..row.text.len(), desk);
        let (choice, text) = (&entry.draft.choice, row.text);
        if choice.is_finished() && !text.starts_with('#') && (choice.best.score > Some(0) || !is_rule(text)) {
            return Found::Game(entry, "a finished game").alone();
        }
        desk.recycle(entry.draft);
        Founds::new()
    }

    /// A message gives its sender and date to what it says, and to the lines that follow it.
    fn read_message(&self, row: Row<'_>, message: &Message, desk: &mut Desk) -> Founds {
        let (mut found, said) = (
            Found::Stamp(0..message.sender.as_ref().map_or(message.start, |sender| sender.start)).alone(),
            &row.text[message.start..],
        );
        found.extend(
            message
                .date
                .clone()
                .map(|date| Found::Facts { date: Some(row.text[date].to_owned()), team: None }),
        );
        let sender = message.sender.clone().map(|sender| &row.text[sender]);
        found.extend(sender.map(|sender| Found::Name(Box::new(Name::of_sender(sender)))));
        if sender.is_some()
            && !said.contains(|c| matches!(fold(c), '0'..='9' | 'X' | '-') || c.is_numeric() || c == '🔟')
            && !said.as_bytes().windows(3).any(|three| three == b"x x")
        {
            found.push(Found::Passed("a message with no marks"));
        } else if let Some(mut numbers) = Numbers::of_line(row.text, message.start..row.text.len()) {
            if numbers.label == Label::None {
                numbers.label = Label::Word(sender.unwrap_or_default().to_owned());
            }
            found.push(Found::Numbers(Box::new(numbers)));
        } else {
            found.extend(self.read_words(row, Some(message), desk));
        }
        found
    }

    /// A line, or what a message says, that is no game's totals.
    fn read_words(&self, row: Row<'_>, message: Option<&Message>, desk: &mut Desk) -> Founds {
        let (start, has_sender) =
            message.map_or((0, false), |message| (message.start, message.sender.is_some()));
        let mut entry = self.entry(row, start..row.text.len(), desk);
        let (text, is_finished) = (row.text[start..].trim_start(), entry.draft.choice.is_finished());
        if has_sender
            && entry.naming == Naming::Own
            && !is_punctuated(&row.text[entry.draft.written().label.clone()])
        {
            // In `Ann: I got X 7/`, the words before the marks are talk, unless they could well be another's name.
            entry.naming =
                if likelihood(&entry.draft.name) == Likelihood::Sure { Naming::After } else { Naming::Bare };
        }
        let is_tagged = is_finished
            && text.strip_prefix('#').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        if text.starts_with('#') && !is_numbered(text) && !is_tagged {
            // A Markdown heading that is no name still ends the games of the last.
            let title = text.trim_start_matches('#').trim();
            let date =
                is_whole_date(title).then(|| Found::Facts { date: Some(title.to_owned()), team: None });
            let when = date.or(find_years(title).filter(|_| title.split(' ').count() < 5).map(Found::Years));
            let boundary = (text.starts_with("## ") && !is_heading(title)).then_some(Found::Boundary);
            return boundary.into_iter().chain(when).chain([Found::Comment]).collect();
        }
        let sort = match () {
            () if is_rule(text) => Sort::GameIfAlone,
            () if is_finished => return Found::Game(entry, "marks").alone(),
            () if !entry.draft.frames().is_empty() && Asked::of(&entry.draft.name).is_some() => {
                Sort::Doubtful("on a line of marks, each leave goes in square brackets after its count")
            }
            () if (self.habits.has_whole_games || has_sender) && is_scrap(&entry.draft) => {
                let is_in_place = text.len() == 2
                    && !entry.draft.choice.is_refused()
                    && (has_sender || self.habits.heads_each_game());
                match is_in_place && text.bytes().all(|byte| byte.is_ascii_digit()) {
                    true => Sort::Doubtful("one small number after a name may be a frame, a ball or a score"),
                    false => Sort::Text,
                }
            }
            () => sort(&entry.draft, self.habits.has_names),
        };
        let is_legal = !entry.draft.choice.is_refused();
        if !is_legal && let Some(games) = self.read_side_by_side(row, start, desk) {
            return games;
        }
        let spoilt: Vec<Placed> = words(row.text, start..row.text.len())
            .filter(|word| is_error_value(word.text))
            .map(|word| Placed::new(word.span, 0))
            .collect();
        if !spoilt.is_empty()
            && (sort == Sort::Game
                || name_on(&row.text[start..spoilt[0].span().start]).likelihood == Likelihood::Sure)
        {
            entry.draft.name_cause(&spoilt, false);
            return Found::Game(entry, "marks").alone();
        }
        let least = match (sort, is_legal) {
            _ if self.habits.lists_scores => Evidence::Listed,
            _ if self.habits.has_scores
                || (self.has_dates && !is_legal && !row.text.contains(char::is_alphabetic)) =>
            {
                Evidence::Likely
            }
            (Sort::Game, true) => Evidence::AddsUp,
            _ => Evidence::Plain,
        };
        let scores = figures::of_line(row.text, start, self.habits.lack_series)
            .filter(|line| line.evidence >= least && (sort != Sort::Game || line.ends_in_figures(row.text)));
        match (sort, scores) {
            (_, Some(line)) => line.found(entry.draft).alone(),
            (Sort::Game, _) => Found::Game(entry, "marks").alone(),
            (Sort::GameIfAlone, _)
                if self.habits.is_alone
                    && entry.draft.choice.best.is_legal()
                    && !entry.draft.frames().is_empty() =>
            {
                Found::Game(entry, "marks").alone()
            }
            (Sort::Doubtful(why), _) => Found::Skipped(why).alone(),
            _ if has_sender && self.habits.are_scores_usual() && has_score(text) => {
                Found::Skipped("it stands among scores, and cannot be read as those").alone()
            }
            _ if has_sender => Found::Text("a message with no game").alone(),
            _ => self.read_text(text),
        }
    }

    /// A line with no game and no scores: a date, a team, a heading, or perhaps a name.
    fn read_text(&self, text: &str) -> Founds {
        let (key, rest) = text.split_once(':').map_or((None, text), |(key, rest)| (Term::of(key), rest));
        let (rest, name) = (rest.trim_matches(is_separator).to_owned(), name_on(text));
        let (mut is_all_date, years) = (false, find_years(text).map(Found::Years));
        let date =
            find_date(text).filter(|_| text.trim_matches(is_separator).len() > 3).map(|(date, all)| {
                let others = format!("{} {}", &text[..all.start], &text[all.end..]);
                let is_alone = find_date(&others).is_none();
                is_all_date = is_alone && (is_all_terms(&others) || !others.contains(char::is_alphabetic));
                // A diary's entry begins with its date. Among other words it may be the date of anything, but the last
                // one no longer holds.
                let is_first = is_alone && !text[..all.start].contains(char::is_alphanumeric);
                if is_all_date || is_first || name.source == NameSource::Sender {
                    text[date].to_owned()
                } else {
                    String::new()
                }
            });
        let found = match key {
            Some(Term::Team) => {
                return [
                    Found::Facts { date: None, team: Some(rest) },
                    Found::Text("the team of the games beneath"),
                ]
                .into();
            }
            Some(Term::Date) => {
                return [
                    Found::Facts { date: Some(rest), team: None },
                    Found::Text("the date of the games beneath"),
                ]
                .into();
            }
            _ if is_honours(text) && !self.habits.heads_each_game() => Found::Honours,
            _ if self.habits.has_scores
                && has_score(text)
                && !is_all_terms(text)
                && !is_other_figure(text) =>
            {
                Found::Skipped("it stands among scores, and cannot be read as those")
            }
            _ if is_all_date && name.source != NameSource::Sender => {
                Found::Text("the date of the games beneath")
            }
            _ if name.likelihood > Likelihood::No
                || (self.habits.heads_each_game()
                    && text.contains(char::is_alphabetic)
                    && !is_all_terms(text)) =>
            {
                Found::Name(Box::new(self.habits.judge(name)))
            }
            _ => Found::Text("too few marks for a game"),
        };
        date.or_else(|| has_date_like(text).then(String::new))
            .map(|date| Found::Facts { date: Some(date), team: None })
            .or(years)
            .into_iter()
            .chain([found])
            .collect()
    }

    /// Reads `line` of a row as notation, and tidies its name by the sheet's habits.
    #[inline(always)]
    fn entry(&self, row: Row<'_>, mut line: Range<usize>, desk: &mut Desk) -> Entry {
        let (mut draft, is_whole_row) = (desk.draft(row), line.start == 0);
        if self.habits.has_row_numbers
            && let Some(first) = words(row.text, line.clone())
                .next()
                .filter(|first| is_whole_row && row_number(first.text).is_some())
        {
            line.start = first.span.end;
        }
        draft.read_line(line, Options { has_names: self.habits.has_names, ..desk.options });
        if draft.written().label().is_some() {
            drop_stray_cells(&mut draft.name);
            draft.is_only_labelled |= !draft.facts.date.is_empty() && is_all_terms(&draft.name);
            return Entry { naming: Naming::of(&draft), draft };
        }
        let is_usual = |name: &Name| match name.likelihood {
            Likelihood::Sure => true,
            _ => self.habits.has_names_after || (self.habits.has_names && !name.text.contains(' ')),
        };
        if row.text.ends_with(|c: char| !c.is_ascii_digit() && !matches!(c, '/' | '-' | 'X'))
            && let Some(name) = name_after(&draft).filter(is_usual)
        {
            draft.name = name.text;
            return Entry { draft, naming: Naming::After };
        }
        // A game that is set in from the edge stands under the name above it.
        Entry {
            draft,
            naming: if is_whole_row && row.text.starts_with(is_separator) {
                Naming::Blank
            } else {
                Naming::Bare
            },
        }
    }

    /// The games of a line that is several named ones, such as `Ann: X 7/ …   Bo: 9- X …`.
    fn read_side_by_side(&self, row: Row<'_>, start: usize, desk: &mut Desk) -> Option<Founds> {
        let (mut starts, mut marks) = (vec![start], 0);
        for word in words(row.text, start..row.text.len()) {
            let is_name = word.class() == Class::Name
                && word.text.starts_with(|c: char| !c.is_lowercase())
                && (Term::of(word.text).is_none() || is_surname(word.text) || is_counting(word.text, false));
            starts.extend((is_name && marks > 2).then_some(word.span.start));
            marks = if is_name { 0 } else { marks + 1 + word.text.len() / 6 };
        }
        (2..=MOST_SIDE_BY_SIDE).contains(&starts.len()).then_some(())?;
        let ends = starts.iter().skip(1).copied().chain([row.text.len()]);
        let games: Vec<Entry> =
            starts.iter().zip(ends).map(|(&start, end)| self.entry(row, start..end, desk)).collect();
        let is_game = |draft: &Draft| {
            draft.choice.is_finished() || (draft.frames().len() > 8 && sort(draft, true) == Sort::Game)
        };
        let is_begun = |draft: &Draft| {
            draft.choice.best.is_legal()
                && draft.frames().len() > 1
                && row.text[draft.written().label.clone()].ends_with(':')
        };
        let are_all = |test: &dyn Fn(&Draft) -> bool| games.iter().all(|game| test(&game.draft));
        let found = |(place, mut entry): (usize, Entry)| {
            entry.draft.place = place;
            Found::Game(entry, "several games side by side")
        };
        (are_all(&is_begun) || are_all(&is_game)).then(|| games.into_iter().enumerate().map(found).collect())
    }
}

impl Layout for Lines {
    fn read(&self, row: Row<'_>, _: &[Cell], desk: &mut Desk) -> Founds {
        let name = || {
            Some(name_on(row.text)).filter(|name| {
                name.likelihood == Likelihood::Sure
                    && !self.habits.is_alone
                    && (!name.text.ends_with(" X") || self.habits.heads_each_game())
            })
        };
        let is_short = || words(row.text, 0..row.text.len()).nth(11).is_none();
        if is_rule(row.text) && !self.habits.is_alone {
            // The cards that tenpin draws each have their own name, or none.
            let is_border = row.text.trim_start().starts_with(['┌', '└']);
            is_border.then_some(Found::Boundary).into_iter().chain([Found::Rule]).collect()
        } else if self.has_dates && row.text.trim().len() == 3 && is_whole_date(row.text.trim()) {
            [
                Found::Facts { date: Some(row.text.trim().to_owned()), team: None },
                Found::Text("the date of the games beneath"),
            ]
            .into()
        } else if let Some(text) = boxed_name(row.text) {
            Found::Name(Box::new(Name {
                text: text.to_owned(),
                likelihood: Likelihood::Sure,
                source: NameSource::Boxed,
            }))
            .alone()
        } else if let Some(message) = Message::of(row.text) {
            self.read_message(row, &message, desk)
        } else if (is_short() && name().is_some()) || is_heading(row.text.trim()) {
            self.read_text(row.text)
        } else if let Some(numbers) = Numbers::of_line(row.text, 0..row.text.len()).filter(|numbers| {
            // Among whole games, a small number alone is a page's, and no total.
            !self.habits.has_whole_games
                || numbers.label != Label::None
                || numbers.values().any(|value| value > 20)
                || numbers.values().count() > 3
        }) {
            Found::Numbers(Box::new(numbers)).alone()
        } else {
            self.read_words(row, None, desk)
        }
    }

    fn instead(&self, row: Row<'_>, _: &[Cell], _: usize, desk: &mut Desk) -> Founds {
        self.read_words(row, Message::of(row.text).as_ref(), desk)
    }
}

/// Whether a line is only a date or a year, which would else pass for marks or a total. `7/3` is a tenth frame.
fn is_heading(text: &str) -> bool {
    (4..40).contains(&text.len())
        && (is_whole_date(text) || (is_short_date(text) && find_years(text).is_some()))
}

fn has_score(text: &str) -> bool {
    words(text, 0..text.len()).any(|word| matches!(value(word.text), Some(50..=300)))
}

/// Whether it is only a page's number, a date or kisses, which happen to be marks: `1/2`, `- 1 -`, `xx`.
fn is_scrap(draft: &Draft) -> bool {
    let marks = draft.text[draft.written().label.end..].trim_matches(is_separator);
    let is_kisses = marks.len() < 5 && marks.len() > 1 && marks.bytes().all(|byte| byte == b'x');
    let is_frames = !draft.choice.is_refused()
        && !draft.frames().are_balls
        && draft.game().lane().ball == 1
        && !marks.bytes().all(|byte| byte.is_ascii_digit())
        && !is_short_date(marks);
    let last = draft.text[draft.written().label.clone()].rsplit(' ').next().unwrap_or_default();
    let is_short = (last.is_empty() || (Term::of(last) == Some(Term::Aside) && marks.contains('/')))
        && words(marks, 0..marks.len()).nth(3).is_none()
        && marks.len() < 10;
    is_kisses || (is_short && !is_frames && !marks.contains(['X', 'x']))
}

/// The words after a game's marks and totals, if they could be its bowler.
fn name_after(draft: &Draft) -> Option<Name> {
    let tail = draft.written().tail;
    let end = tail
        .sum
        .or(tail.handicap)
        .or(tail.total)
        .map_or(draft.frames().last()?.span().end, |figure| figure.span().end);
    let words =
        draft.text[end..].split('#').next()?.trim_matches(|c| is_separator(c) || "[]*-.\"".contains(fold(c)));
    let words = words.trim_start_matches([')', ' ']);
    let words = words.strip_prefix('(').map_or(words, |inside| inside.trim_end_matches(')'));
    let is_phrase = words.contains(' ') && words.starts_with(char::is_lowercase);
    Some(name_on(words)).filter(|name| name.likelihood > Likelihood::No && !is_all_terms(words) && !is_phrase)
}

/// In a table with no header, the cells of numbers and dates beside a name are not part of it.
fn drop_stray_cells(name: &mut String) {
    let is_edge = |c: char| is_divider(c) || c == '\t';
    let is_figure = |cell: &&str| cell.is_empty() || matches!(classify(cell), Class::Number | Class::Date);
    if name.contains(is_edge) {
        let (figures, others): (Vec<&str>, Vec<&str>) =
            name.split(is_edge).map(str::trim).partition(is_figure);
        if let ([_, ..], [only]) = (&figures[..], &others[..]) {
            *name = (*only).to_owned();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sheet::layout::common::tests::found;

    fn read(text: &str) -> Vec<String> {
        found(
            |block| vec![Box::new(Lines::for_rows(block.rows, Options::new(), false, Lines::default()))],
            false,
            text,
        )
    }

    #[test]
    fn each_line_is_one_kind_of_value() {
        let text =
            "Team: Owls\nAnn\nBo: X 7/\n20 39 48\nCy 150-160=310\nHigh game\n-----\nsee you all at the bar";
        assert_eq!(
            read(text),
            [
                "facts",
                "text",
                "name Ann",
                "game Bo: X 7/",
                "numbers [20, 39, 48]",
                "Bowler Cy",
                "honours",
                "rule",
                "text"
            ]
        );
    }

    #[test]
    fn a_message_gives_its_date_and_sender_first() {
        assert_eq!(
            read("3/14/26, 11:40 AM - +15551234567: X 7/"),
            ["stamp", "facts", "name +15551234567", "game : X 7/"]
        );
    }

    #[test]
    fn a_scrap_is_a_game_only_among_nameless_ones() {
        assert_eq!(read("Ann: X X X X X X X X X XXX\n- 1 -")[1], "text");
        assert_eq!(read("X X X X X X X X X XXX\n- 1 -")[1], "game : -1 -");
    }
}
