//! Recognises a row of headers.

use super::heading::Heading;
use super::occasion;
use crate::notation::known::whole_figure;
use crate::notation::styles;
use crate::notation::word::{Class, classify, words};
use crate::sheet::keywords::{Term, is_honours};
use crate::sheet::read::lineup::are_words;
use crate::sheet::source::cells::{Cell, Delimiter, cell, filled, width};
use crate::sheet::source::{Form, Row};
use crate::{Error, ErrorKind};

/// The headers, in lower case, whose roles the user has given.
pub(crate) type Given = [(Heading, String)];

/// The role of a game's score, of which a row may have several.
pub(crate) const SCORE: Heading = Heading::Game(Some(0));

/// The column, from 0, that `#3` stands for.
fn place_of(called: &str) -> Option<usize> {
    usize::from(called.strip_prefix('#')?.parse::<u16>().ok()?).checked_sub(1)
}

#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub(crate) delimiter: Delimiter,
    pub(crate) texts: Vec<String>,
    pub(crate) headings: Vec<Heading>,
    /// Where each header ends, in characters, for columns that only spaces align.
    pub(super) ends: Vec<usize>,
    /// The columns up to the last that is headed.
    pub(crate) width: usize,
}

impl Header {
    /// The header that `text` is, under whichever delimiter makes the most of it.
    pub(crate) fn find(text: &str, in_workbook: bool, hints: &Given, cells: &mut Vec<Cell>) -> Option<Self> {
        let is_frame = |word: &str| {
            word.starts_with('X')
                || ((2..=3).contains(&word.len())
                    && word.contains(['/', '-'])
                    && !matches!(word.as_bytes(), [b'-', _, b'-'] | [b'1'..=b'9', b'/', b'1'..=b'9']))
        };
        let frames = words(text, 0..text.len())
            .take(64)
            .filter(|word| is_frame(word.text) && word.class() == Class::Frame);
        if frames.take(3).count() == 3 {
            return None;
        }
        let headers = Delimiter::candidates(in_workbook).iter().rev().filter_map(|&delimiter| {
            if delimiter == Delimiter::Spaces
                && (text.contains([',', ';', '|', '\t', ':']) || is_honours(text))
            {
                return None;
            }
            delimiter.split(text, cells);
            if filled(cells) < 2 {
                return None;
            } else if delimiter == Delimiter::Spaces {
                join_spaced(text, cells);
            }
            let ends = cells
                .iter()
                .filter(|_| delimiter == Delimiter::Spaces)
                .take(64)
                .map(|cell| text[..cell.end].chars().count());
            let header = Self::new(
                delimiter,
                cells.iter().map(|cell| text[cell.clone()].to_owned()).collect(),
                hints,
            )?;
            let least = match delimiter {
                // Prose has spaces too, and commas with a space after each.
                Delimiter::Spaces if header.headings[0] == Heading::FrameNumber => 1,
                Delimiter::Spaces => (filled(cells) / 2 + 1).max(2),
                Delimiter::Csv(b',' | b';') if text.contains(", ") || text.contains("; ") => {
                    2 - usize::from(header.headings[0] != Heading::Other)
                }
                _ => 0,
            };
            (header.known() >= least).then(|| Self { ends: ends.collect(), ..header })
        });
        headers.max_by_key(Self::known)
    }

    fn new(delimiter: Delimiter, texts: Vec<String>, hints: &Given) -> Option<Self> {
        let mut headings: Vec<Heading> = texts.iter().map(|text| Heading::of(text)).collect();
        let has_occasions = occasion::head_games(&texts, &mut headings);
        number_balls(&mut headings);
        count_up(&mut headings)?;
        // `F3` and `4 1` are marks as well as headers. It takes the whole set, or a header in words, to tell.
        let has_tenth = headings.iter().any(|heading| {
            matches!(heading, Heading::Frame(10) | Heading::Ball { frame: 10, .. } | Heading::Roll(12))
        });
        let has_words = has_occasions
            || texts.iter().zip(&headings).any(|(text, heading)| !heading.is_unknown() && !is_marks(text))
            || headings.windows(2).any(|pair| pair == [Heading::Game(Some(1)), Heading::Game(Some(2))]);
        let known = headings.iter().filter(|heading| !heading.is_unknown()).count();
        let is_data = |(text, heading): (&String, &Heading)| {
            (is_marks(text)
                && (heading.is_unknown()
                    || matches!(heading, Heading::Aside | Heading::Remark | Heading::Left(_))
                    || !(has_tenth || has_words)))
                || (heading.is_unknown() && known < 2 && text.len() == 2 && classify(text) == Class::Typo)
        };
        // Among many words, a heading such as `9-` is a count of those frames.
        let allowed = if known > 2 && !has_tenth { texts.len() / 8 } else { 0 };
        if texts.iter().zip(&headings).filter(|pair| is_data(*pair)).count() > allowed {
            return None;
        }
        let mut header = Self { delimiter, texts, headings, ends: Vec::new(), width: 0 };
        let places = hints.iter().filter_map(|(_, called)| place_of(called));
        let count =
            places.filter(|_| known > 0).fold(header.texts.len(), |count, place| count.max(place + 1));
        header.texts.resize(count, String::new());
        header.headings.resize(count, Heading::Blank);
        let hinted = |column: usize| {
            // A place alone must not make a header of a row of names.
            let mut hints = hints.iter().filter(|(_, called)| {
                known > 0 || (count > 2 && delimiter != Delimiter::Spaces) || place_of(called).is_none()
            });
            hints.rfind(|(_, called)| header.is_called(column, called)).map(|(heading, _)| *heading)
        };
        let given: Vec<Option<Heading>> = (0..count).map(hinted).collect();
        let is_headed = |&column: &usize| given[column].is_some() || !header.texts[column].is_empty();
        header.width = (0..count).rfind(is_headed).map_or(0, |last| last + 1);
        let overruled: Vec<Heading> = given.iter().flatten().copied().collect();
        let mut games = 1..;
        for (heading, given) in header.headings.iter_mut().zip(given) {
            let like = match *heading {
                Heading::NamePart | Heading::Thrower => Heading::Name,
                Heading::Total => Heading::Scratch,
                Heading::Game(Some(_)) | Heading::ScoreAt(_) => SCORE,
                heading => heading,
            };
            *heading = match given {
                Some(SCORE) => Heading::Game(games.next()),
                given => given.unwrap_or(if overruled.contains(&like) { Heading::Aside } else { *heading }),
            };
        }
        Some(header)
    }

    /// Whether a user's hint means this column, by its header in lower case or as `#3`.
    pub(crate) fn is_called(&self, column: usize, called: &str) -> bool {
        self.texts[column].to_lowercase() == called
            || (place_of(called) == Some(column) && self.texts.iter().all(|text| text != called))
    }

    /// How many rows it takes, with any second row of headers or of units. A second row of headers is joined to it.
    pub(crate) fn take_second_row(&mut self, second: Option<&Row<'_>>, hints: &Given) -> usize {
        let Some(second) = second.filter(|second| second.form == Form::Plain) else { return 1 };
        if let Some(joined) = self.over(second.text, hints).or_else(|| self.over_games(second.text, hints)) {
            *self = joined;
            return 2;
        }
        let mut cells = Vec::new();
        self.split(second.text, &mut cells);
        let texts = || cells.iter().map(|cell| &second.text[cell.clone()]).filter(|text| !text.is_empty());
        // Dashes with no name beside them stand for "no unit", and not for a game of misses.
        let has_names = self.headings.contains(&Heading::Name);
        let is_frame = |&column: &usize| {
            matches!(self.heading(column), Heading::Frame(..=10) | Heading::Ball { ball: 1, .. })
        };
        let under_frames: Vec<&str> = (0..self.width)
            .filter(is_frame)
            .take(10)
            .map(|column| &second.text[cell(&cells, column)])
            .collect();
        let are_units = texts().all(|text| text == "-" && has_names)
            || (texts().count() > 9
                && texts().all(|text| classify(text) == Class::Name)
                && texts().flat_map(str::split_whitespace).all(|word| classify(word) != Class::Frame)
                && !are_words(&under_frames));
        let is_markdown =
            second.text.contains('|') && texts().all(|text| text.chars().all(|c| c == '-' || c == ':'));
        1 + usize::from(
            (are_units && self.known() > 9)
                || is_markdown
                || texts().eq(self.texts.iter().filter(|text| !text.is_empty())),
        )
    }

    /// The header that this and a second row make, as with `Frame 1` over `Ball 1` and `Ball 2`.
    fn over(&self, text: &str, hints: &Given) -> Option<Self> {
        let mut cells = Vec::new();
        self.delimiter.split(text, &mut cells);
        let (mut frame, mut has_running) = (None, false);
        let joined = (0..cells.len().max(self.texts.len())).map(|column| {
            let (above, below) =
                (self.texts.get(column).map_or("", String::as_str), &text[cell(&cells, column)]);
            let is_total = Heading::of(below) == Heading::Total;
            match self.heading(column) {
                Heading::Frame(number) => frame = Some(number),
                // A total after the tenth is the game's, unless each frame has had one.
                Heading::Blank if frame != Some(10) || !is_total || has_running => {}
                _ => frame = None,
            }
            has_running |= is_total && frame.is_some();
            match frame {
                _ if below.is_empty() => above.to_owned(),
                Some(frame) => format!("Frame {frame} {below}"),
                None if self.heading(column).is_unknown() => below.to_owned(),
                None => above.to_owned(),
            }
        });
        let is_named = self
            .columns(Heading::Name)
            .any(|column| Heading::of(&text[cell(&cells, column)]) == Heading::Other);
        let joined = Self::new(self.delimiter, joined.collect(), hints).filter(|_| !is_named)?;
        let balls = |header: &Self, wanted| {
            header
                .headings
                .iter()
                .filter(|heading| matches!(heading, Heading::Ball { ball, .. } if *ball == wanted))
                .count()
        };
        (balls(self, 1) == 0 && balls(&joined, 1) > 8 && balls(&joined, 2) > 8).then_some(joined)
    }

    /// The same for dates or weeks, each over its `G1`, `G2` and `G3`.
    fn over_games(&self, text: &str, hints: &Given) -> Option<Self> {
        let (mut cells, mut last) = (Vec::new(), None);
        self.delimiter.split(text, &mut cells);
        let below = |column: usize| &text[cell(&cells, column)];
        let is_number = |text: &str| text.len() == 1 && text.as_bytes()[0].is_ascii_digit();
        let joined = (0..cells.len().max(self.texts.len())).map(|column| {
            let above = self.texts.get(column).map_or("", String::as_str);
            last = if above.is_empty() { last } else { occasion::of(above).map(|_| above) };
            match (last, below(column)) {
                (_, "") => above.to_owned(),
                (Some(date), own) if is_number(own) => format!("{date} G{own}"),
                (Some(date), own) => format!("{date} {own}"),
                (None, own) => own.to_owned(),
            }
        });
        let joined = Self::new(self.delimiter, joined.collect(), hints)?;
        let firsts = joined.texts.iter().filter(|text| occasion::of(text).is_some_and(|own| own.game == "1"));
        let seconds =
            joined.texts.iter().filter(|text| occasion::of(text).is_some_and(|own| own.game == "2"));
        (firsts.count().min(seconds.count()) > 1 && joined.texts != self.texts).then_some(joined)
    }

    /// The same header with a blank one before it, for rows that begin with a name which it leaves out.
    pub(crate) fn shifted(&self) -> Self {
        let mut shifted = Self { width: self.width + 1, ..self.clone() };
        shifted.texts.insert(0, String::new());
        shifted.headings.insert(0, Heading::Blank);
        shifted
    }

    pub(crate) fn heading(&self, column: usize) -> Heading {
        self.headings.get(column).copied().unwrap_or(Heading::Blank)
    }

    pub(crate) fn columns(&self, wanted: Heading) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.headings.len()).filter(move |&column| self.headings[column] == wanted)
    }

    /// How many of the headers mean something.
    pub(crate) fn known(&self) -> usize {
        self.headings.iter().filter(|heading| !heading.is_unknown()).count()
    }

    /// Whether a row has cells past the table's last column.
    pub(crate) fn is_exceeded_by(&self, cells: &[Cell]) -> bool {
        width(cells) > self.width
    }

    pub(crate) fn unplaced(&self, why: &str) -> Error {
        let seen: Vec<String> = self
            .texts
            .iter()
            .filter(|text| !text.is_empty())
            .take(25)
            .map(|text| format!("`{text:.40}`"))
            .collect();
        let more = if seen.len() > 24 { ", …" } else { "" };
        Error::from(ErrorKind::UnplacedColumns)
            .because(format!("{why}; the headers are {}{more}", seen[..seen.len().min(24)].join(", ")))
            .with_help("head the columns `Frame 1` to `Frame 10`, or `F1 Ball 1` and so on, or `Notation`")
    }
}

/// Whether a cell is nothing but marks, numbers or dates. A lone `F` may head a column, but beside a ball it is a foul.
pub(crate) fn is_marks(text: &str) -> bool {
    let is_mark = |word| match classify(word) {
        Class::Frame | Class::Number | Class::Date | Class::Dash => true,
        Class::Doubtful => text.len() > 1 && styles::is_marks(word),
        _ => false,
    };
    !text.is_empty() && text.split_whitespace().all(is_mark)
}

/// Whether a row has several of the words of a header, and so may begin another table.
pub(crate) fn is_header(text: &str, cells: &[Cell]) -> bool {
    let texts = || cells.iter().map(|cell| &text[cell.clone()]).filter(|text| !text.is_empty());
    // `G1` is a frame too, but hardly beside `G2` and a word for names.
    let has_games = texts().any(|text| Heading::of(text) == Heading::Name)
        && texts().any(|text| text.eq_ignore_ascii_case("g2"));
    let is_word = |text: &&str| (has_games || !is_marks(text)) && !Heading::of(text).is_unknown();
    let numbers = texts().filter_map(number).skip_while(|&number| number != 1);
    let counts_up = numbers.take(10).zip(1..).filter(|(number, place)| number == place).count() > 9;
    counts_up
        || (!texts().any(|text| text.contains('/') || text == "X")
            && (texts().filter(is_word).count() > 1.max(texts().count() / 8)
                || (texts().count() > 2 && texts().all(|text| classify(text) == Class::Name))))
}

/// The number of a frame or a ball: `3`, `3rd` or `Frame 3`.
pub(crate) fn number(text: &str) -> Option<u32> {
    match whole_figure(text) {
        Some(number) => number.map(u32::from),
        None => match Heading::of(text) {
            Heading::Frame(number)
            | Heading::Roll(number)
            | Heading::Numbered { number, second: None, is_bare: true } => Some(number),
            _ => None,
        },
    }
}

/// Makes one header of `Game 1`, and gives the names a column if the header has none for them.
fn join_spaced(text: &str, cells: &mut Vec<Cell>) {
    let is_number =
        |cell: Option<&Cell>| cell.is_some_and(|cell| classify(&text[cell.clone()]) == Class::Number);
    let is_wide = text.trim().contains("  ")
        && cells.len() < 8
        && Term::of(&text[cells[0].clone()]) == Some(Term::Frame);
    let is_name = |cell: &Cell| Term::of(&text[cell.clone()]) == Some(Term::Name);
    let words = std::mem::take(cells);
    for (place, word) in words.iter().enumerate() {
        let is_lone_number = is_number(Some(word))
            && !is_number(words.get(place + 1))
            && place > 0
            && !is_number(words.get(place - 1));
        match cells.last_mut() {
            Some(last)
                if (is_lone_number || is_wide || [&*last, word].iter().all(|cell| is_name(cell)))
                    && last.end + 1 == word.start =>
            {
                last.end = word.end
            }
            _ => cells.push(word.clone()),
        }
    }
    if matches!(Heading::of(&text[cells[0].clone()]), Heading::Numbered { .. } | Heading::Game(Some(_))) {
        cells.insert(0, 0..0);
    }
}

/// Beside a name and a frame's number, `1st`, `2nd` and `3rd` are that frame's balls.
fn number_balls(headings: &mut [Heading]) {
    let bare = |number| Heading::Numbered { number, second: None, is_bare: true };
    let is_by_frame = headings.contains(&Heading::FrameNumber)
        && headings.contains(&Heading::Name)
        && !headings.contains(&bare(4));
    // `First` could also begin a name.
    let is_pair = |pair: &[Heading]| [bare(1), Heading::NamePart].contains(&pair[0]) && pair[1] == bare(2);
    let Some(first) = headings.windows(2).position(is_pair).filter(|_| is_by_frame) else { return };
    for (heading, ball) in headings[first..].iter_mut().zip(1..=3) {
        if ball < 3 || *heading == bare(3) {
            *heading = Heading::Roll(ball);
        }
    }
}

/// Numbered headers that count up from 1 are frames, balls or games, in whatever language.
/// Gives `None` if bare numbers do not, since they are then a row of scores.
fn count_up(headings: &mut [Heading]) -> Option<()> {
    for (wanted_bare, has_second) in [(true, false), (false, false), (false, true)] {
        let numbers = |heading: &Heading| match *heading {
            Heading::Numbered { number, second, is_bare }
                if (is_bare, second.is_some()) == (wanted_bare, has_second) =>
            {
                Some((number, second))
            }
            _ => None,
        };
        let mut seen: Vec<u32> = headings.iter().filter_map(numbers).map(|(number, _)| number).collect();
        let jumps = seen
            .windows(2)
            .filter(|pair| ![1, pair[0], pair[0].saturating_add(1)].contains(&pair[1]))
            .count();
        seen.sort_unstable();
        let count = seen.len();
        seen.dedup();
        let Some((&first, &last)) = seen.first().zip(seen.last()) else { continue };
        let are_games = last < 9
            && last as usize == count
            && count > 1
            && !has_second
            && headings
                .iter()
                .any(|heading| matches!(heading, Heading::Name | Heading::Series | Heading::Total));
        // One frame may be missing, so that the error can say which.
        let are_frames = (9..=21).contains(&seen.len())
            && jumps <= 2
            && first > 0
            && last.max(10) as usize <= seen.len() + 1;
        if !(are_frames || (are_games && first == 1)) {
            if wanted_bare { return None } else { continue }
        }
        for heading in headings.iter_mut() {
            *heading = match numbers(heading) {
                Some((frame, Some(ball))) => Heading::Ball { frame, ball },
                Some((number, None)) if are_games => Heading::Game(Some(number)),
                Some((number, None)) if last > 12 => Heading::Roll(number),
                Some((number, None)) => Heading::Frame(number),
                None => *heading,
            };
        }
    }
    Some(())
}
