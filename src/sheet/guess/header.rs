//! Recognises a row of headers.

use std::cmp::Reverse;

use crate::notation::word::{Class, classify, words};
use crate::sheet::keywords::{Term, is_error_value, is_leaderboard_heading};
use crate::sheet::read::table::is_same_text;
use crate::sheet::source::aligned::stretches;
use crate::sheet::source::cells::{Cell, Delimiter, RowCutter, filled};
use crate::sheet::table::{ColumnRole, Table};
use crate::sheet::text::cells::is_marks;
use crate::sheet::text::column_heading::{Heading, occasion};

/// The roles that `--column` gives, each with its header or with a place such as `#3`.
pub(crate) type GivenRoles = [(ColumnRole, String)];

/// One header may be a word that we happen to know. With this many, the row is certainly a header.
const SURE_HEADINGS: usize = 2;

/// With this many frames such as `X` and `7/`, a row is a game whatever else it has.
const FRAMES_OF_A_GAME: usize = 3;

/// A sheet of statistics may head one column in so many with the frame that it counts, such as `9-`.
const HEADERS_FOR_EACH_FRAME: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub(crate) cutter: RowCutter,
    /// Each column's header. Where that takes two rows, their texts are joined.
    pub(crate) texts: Vec<String>,
    /// The cells of its last row, by which a description knows the table. A column may have no cell there.
    pub(super) last_row: Vec<Option<String>>,
    pub(super) headings: Vec<Heading>,
    /// The role that `--column` gives each column, if any.
    pub(super) given: Vec<Option<ColumnRole>>,
}

impl Header {
    /// Reads `text` as a header, with whichever delimiter gives the most recognised columns.
    pub(crate) fn find(text: &str, in_workbook: bool, given: &GivenRoles) -> Option<Self> {
        let frames = words(text, 0..text.len()).filter(|word| is_plainly_a_frame(word.text));
        if frames.take(FRAMES_OF_A_GAME).count() == FRAMES_OF_A_GAME {
            return None;
        }
        let delimiters = Delimiter::candidates(in_workbook).iter();
        let headers = delimiters.filter_map(|&delimiter| Self::cut_by(delimiter, text, given));
        headers.min_by_key(|header| Reverse(header.known()))
    }

    fn cut_by(delimiter: Delimiter, text: &str, given: &GivenRoles) -> Option<Self> {
        let mut cells = Vec::new();
        match delimiter {
            Delimiter::Spaces if text.contains([',', ';', '|', '\t', ':']) => return None,
            Delimiter::Spaces => cells = spaced_headers(text),
            _ => delimiter.split(text, &mut cells),
        }
        if filled(&cells) < 2 {
            return None;
        }
        let texts = cells.iter().map(|cell| delimiter.text(&text[cell.clone()])).collect();
        let header = Self::new(RowCutter::under(delimiter, text, &cells), texts, given)?;
        let is_prose = match delimiter {
            Delimiter::Spaces if stretches(text, 2).len() > 2 => false,
            Delimiter::Spaces => 2 * header.known() <= filled(&cells) || is_leaderboard_heading(text),
            Delimiter::Csv(b',' | b';') if text.contains(", ") || text.contains("; ") => {
                !header.is_sure() && (header.heading(0).is_unknown() || header.heading(0) == Heading::Aside)
            }
            _ => false,
        };
        (!is_prose || header.texts.iter().any(|text| is_given(text, given))).then_some(header)
    }

    /// The header with these texts, unless they are a row of games or scores.
    pub(super) fn new(cutter: RowCutter, texts: Vec<String>, given: &GivenRoles) -> Option<Self> {
        let mut headings: Vec<Heading> = texts.iter().map(|text| Heading::of(text)).collect();
        number_the_first(&mut headings);
        number_occasions(&texts, &mut headings);
        count_up(&mut headings);
        let last_row = texts.iter().cloned().map(Some).collect();
        let mut header = Self { cutter, given: Vec::new(), texts, last_row, headings };
        if header.has_data() && !header.texts.iter().any(|text| is_given(text, given)) {
            return None;
        }
        header.give_roles(given);
        Some(header)
    }

    /// Whether it has marks or numbers that are not headers. `F3` and `4 1` may be either, so the other cells decide.
    fn has_data(&self) -> bool {
        let cells = || self.texts.iter().zip(&self.headings);
        let has_tenth = cells().any(|(_, heading)| {
            matches!(heading, Heading::Frame(10) | Heading::Ball { frame: 10, .. } | Heading::Roll(12))
        });
        let has_words = cells().any(|(text, heading)| !heading.is_unknown() && !is_marks(text));
        let has_games = self.headings.iter().filter_map(|heading| heading.game()).take(2).eq([1, 2]);
        let is_data = |(text, heading): &(&String, &Heading)| match heading {
            Heading::Other if text.len() == 2 && !self.is_sure() => {
                is_marks(text) || classify(text) == Class::Typo
            }
            Heading::Other | Heading::Numbered { .. } | Heading::Aside | Heading::Left(_) => is_marks(text),
            _ => is_marks(text) && !(has_tenth || has_words || has_games),
        };
        let has_number =
            self.headings.iter().any(|heading| matches!(heading, Heading::Numbered { is_bare: true, .. }));
        let allowed =
            if self.is_sure() && !has_tenth { self.texts.len() / HEADERS_FOR_EACH_FRAME } else { 0 };
        let has_failed_formula = self.texts.iter().any(|text| is_error_value(text)) && !self.is_sure();
        has_number || has_failed_formula || cells().filter(is_data).count() > allowed
    }

    /// Applies the roles from `--column`. No other column then gets the same role from its header.
    fn give_roles(&mut self, given: &GivenRoles) {
        // A column number alone must not turn a name and a remark into a header.
        let takes_places =
            self.known() > 0 || (self.texts.len() > 2 && self.cutter.delimiter != Delimiter::Spaces);
        let places = given.iter().filter_map(|(_, called)| place_of(called)).filter(|_| takes_places);
        let width = places.fold(self.texts.len(), |width, place| width.max(place + 1));
        self.texts.resize(width, String::new());
        self.last_row.resize(width, Some(String::new()));
        self.headings.resize(width, Heading::Blank);
        let usable = || given.iter().filter(|(_, called)| takes_places || place_of(called).is_none());
        let role_of =
            |column| usable().rfind(|(_, called)| self.is_called(column, called)).map(|(role, _)| *role);
        self.given = (0..width).map(role_of).collect();
        for (heading, &role) in self.headings.iter_mut().zip(&self.given) {
            if role == Some(ColumnRole::Total) {
                *heading = Heading::Scratch;
            } else if role.is_some() || heading.role().is_some_and(|role| self.given.contains(&Some(role))) {
                *heading = Heading::Aside;
            }
        }
    }

    /// Whether `--column` means this column, by its header or as `#3`.
    pub(crate) fn is_called(&self, column: usize, called: &str) -> bool {
        let is_by_place = place_of(called) == Some(column) && self.texts.iter().all(|text| text != called);
        is_by_place || is_same_text(&self.texts[column], called)
    }

    /// This header with an extra first column, for tables whose rows begin with a name that has no header cell.
    pub(super) fn shifted(&self) -> Self {
        let mut shifted = self.clone();
        shifted.texts.insert(0, String::new());
        shifted.last_row.insert(0, None);
        shifted.headings.insert(0, Heading::Blank);
        shifted.given.insert(0, None);
        shifted
    }

    pub(super) fn heading(&self, column: usize) -> Heading {
        self.headings.get(column).copied().unwrap_or(Heading::Blank)
    }

    pub(super) fn text(&self, column: usize) -> &str {
        self.texts.get(column).map_or("", String::as_str)
    }

    pub(super) fn has(&self, heading: Heading) -> bool {
        self.headings.contains(&heading)
    }

    /// The columns with this heading.
    pub(super) fn columns(&self, wanted: Heading) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.headings.len()).filter(move |&column| self.headings[column] == wanted)
    }

    /// The number of columns up to the last that has a heading.
    pub(super) fn width(&self) -> usize {
        self.headings.iter().rposition(|heading| *heading != Heading::Blank).map_or(0, |last| last + 1)
    }

    /// How many of the headers mean something.
    pub(crate) fn known(&self) -> usize {
        self.headings.iter().filter(|heading| !heading.is_unknown()).count()
    }

    /// The column of names in a description of this table, if no header or flag said that it was one.
    pub(crate) fn guessed_names(&self, table: &Table) -> Option<usize> {
        let column = table.columns.iter().position(|column| column.role == ColumnRole::Name)?;
        self.heading(column).is_unknown().then_some(column)
    }

    /// Whether `--column` has said where the games are.
    pub(super) fn has_given_games(&self) -> bool {
        self.given.iter().flatten().any(|role| role.holds_a_game())
    }

    pub(crate) fn is_sure(&self) -> bool {
        self.known() >= SURE_HEADINGS
    }
}

fn is_given(text: &str, given: &GivenRoles) -> bool {
    !text.is_empty() && given.iter().any(|(_, called)| is_same_text(text, called))
}

/// The column, from 0, that `#3` stands for.
fn place_of(called: &str) -> Option<usize> {
    usize::from(called.strip_prefix('#')?.parse::<u16>().ok()?).checked_sub(1)
}

/// Whether a word is a frame that cannot be a header. `-1-` and the date `3/4` can be.
fn is_plainly_a_frame(word: &str) -> bool {
    let is_like_a_header = matches!(word.as_bytes(), [b'-', _, b'-'] | [b'1'..=b'9', b'/', b'1'..=b'9']);
    let has_sign = word.starts_with('X') || (matches!(word.len(), 2 | 3) && word.contains(['/', '-']));
    has_sign && !is_like_a_header && classify(word) == Class::Frame
}

/// The headers of a line that has only spaces between them. It gets a blank one for the names, if it begins with a game.
fn spaced_headers(text: &str) -> Vec<Cell> {
    let has_wide_gaps = stretches(text, 2).len() > 1;
    let heading = |cell: Cell| Heading::of(&text[cell]);
    let is_number = |cell: Cell| matches!(heading(cell), Heading::Numbered { is_bare: true, .. });
    let words = stretches(text, 1);
    let mut cells: Vec<Cell> = Vec::new();
    for (place, word) in words.iter().cloned().enumerate() {
        let Some(last) = cells.last_mut().filter(|last| last.end + 1 == word.start) else {
            cells.push(word);
            continue;
        };
        let (whole, second) = (last.start..word.end, heading(word.clone()));
        let is_one_header = match second {
            // `Game 1` is one header, but `Frame 1 2 3` is four.
            _ if is_number(word.clone()) => {
                !is_number(words[place - 1].clone()) && !words.get(place + 1).cloned().is_some_and(is_number)
            }
            _ if Term::of(&text[whole.clone()]).is_some() => true,
            Heading::Game(Some(_)) | Heading::Frame(_) => occasion(&text[whole]).is_some(),
            _ => {
                has_wide_gaps
                    && (second.is_unknown()
                        || heading(last.clone()).is_unknown()
                        || !heading(whole).is_unknown())
            }
        };
        if is_one_header {
            last.end = word.end;
        } else {
            cells.push(word);
        }
    }
    if matches!(cells.first().cloned().map(heading), Some(Heading::Numbered { .. } | Heading::Game(Some(_))))
    {
        cells.insert(0, 0..0);
    }
    cells
}

/// Before `Second`, `First` is a number and no part of a name.
fn number_the_first(headings: &mut [Heading]) {
    let bare = |number| Heading::Numbered { number, second: None, is_bare: true };
    if let Some(first) = headings.windows(2).position(|pair| pair == [Heading::NamePart, bare(2)]) {
        headings[first] = bare(1);
    }
}

/// Makes games of the columns that are headed by weeks or dates, if there are several beside the names.
fn number_occasions(texts: &[String], headings: &mut [Heading]) {
    let has_names = headings[0] == Heading::Blank
        || headings.iter().any(|heading| heading.role() == Some(ColumnRole::Name));
    let columns: Vec<usize> =
        (0..texts.len()).filter(|&column| has_names && occasion(&texts[column]).is_some()).collect();
    if columns.len() > 1 {
        columns
            .into_iter()
            .zip(1..)
            .for_each(|(column, number)| headings[column] = Heading::Game(Some(number)));
    }
}

/// Turns numbered headers that count up from 1 into frames, balls or games, in any language.
fn count_up(headings: &mut [Heading]) {
    /// Twelve columns may be frames with their fill balls, and 21 are a game's balls. One may be missing.
    /// One column that is out of place makes two jumps in the count.
    const MOST_JUMPS: usize = 2;
    const MOST_FRAMES: u32 = 12;
    const COLUMNS_OF_A_GAME: std::ops::RangeInclusive<usize> = 9..=21;
    let has =
        |headings: &[Heading], wanted: &[Heading]| headings.iter().any(|heading| wanted.contains(heading));
    let is_by_frame = has(headings, &[Heading::FrameNumber]) && has(headings, &[Heading::Name]);
    let has_bowlers = has(headings, &[Heading::Name, Heading::Series, Heading::Total]);
    // Each form is whether the number stands alone, and whether a second number follows: `3`, `Ruta 3`, `Ruta 3.1`.
    for form in [(true, false), (false, false), (false, true)] {
        let numbers = |heading: &Heading| match *heading {
            Heading::Numbered { number, second, is_bare } if (is_bare, second.is_some()) == form => {
                Some((number, second))
            }
            _ => None,
        };
        let all: Vec<u32> = headings.iter().filter_map(numbers).map(|(number, _)| number).collect();
        let jumps =
            all.windows(2).filter(|pair| ![1, pair[0], pair[0].saturating_add(1)].contains(&pair[1])).count();
        let distinct: std::collections::BTreeSet<u32> = all.iter().copied().collect();
        let Some(&last) = distinct.last().filter(|_| !distinct.contains(&0)) else { continue };
        let is_complete = last.max(10) as usize <= distinct.len() + 1;
        let are_frames = COLUMNS_OF_A_GAME.contains(&distinct.len()) && is_complete && jumps <= MOST_JUMPS;
        let are_few = (2..9).contains(&last) && all.len() == last as usize && distinct.len() == all.len();
        for heading in headings.iter_mut() {
            *heading = match numbers(heading) {
                Some((frame, Some(ball))) if are_frames => Heading::Ball { frame, ball },
                Some((number, None)) if are_frames && last > MOST_FRAMES => Heading::Roll(number),
                Some((number, None)) if are_frames => Heading::Frame(number),
                Some((number, None)) if are_few && is_by_frame && form.0 => Heading::Roll(number),
                Some((number, None)) if are_few && has_bowlers => Heading::Game(Some(number)),
                _ => *heading,
            };
        }
    }
}
