//! What each column of a table is to its layout, and what the books should make of those that it does not read.

use super::block::Block;
use super::header::{Header, is_marks};
use super::heading::Heading;
use crate::GameKind;
use crate::notation::facts::Facts;
use crate::notation::known::{whole_ball, whole_figure};
use crate::notation::label;
use crate::notation::leaves::bare_length;
use crate::notation::styles;
use crate::notation::syntax::Mark;
use crate::notation::word::{Class, classify};
use crate::sheet::keywords::{
    Likelihood, Term, is_all_terms, is_error_value, is_missing, is_other_figure, terms,
};
use crate::sheet::part::figure::{is_score, value};
use crate::sheet::read::leaves::Asked;
use crate::sheet::text::kinds;
use crate::sheet::text::names::likelihood;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColumnRole {
    Name,
    Date,
    Team,
    GameNumber,
    FrameNumber,
    BallNumber,
    /// A frame or a ball.
    Marks,
    /// A whole game.
    Game,
    /// A game's score, with no marks.
    Score,
    Running,
    Total,
    Handicap,
    Series,
    /// A total with its handicap.
    Sum,
    /// Whether the games of its row count.
    Status,
    /// Whether they are no-tap, or Baker games.
    Kind,
    /// The score of a no-tap or Baker game, beside those that the layout reads.
    OtherScore,
    /// A leave, or whether there was a split.
    Leave,
    /// Not read, but understood by its header, or filled with values that could not be bowling.
    Passed,
    /// Not read, though it could be this. It gets one note.
    Unread(&'static str),
    /// Free text, or a cell here and there. The books look at each.
    Loose,
}

impl ColumnRole {
    /// The name that `tenpin read` gives it.
    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Date => "date",
            Self::Team => "team",
            Self::GameNumber => "game",
            Self::FrameNumber => "frame",
            Self::BallNumber => "ball",
            Self::Marks | Self::Game => "marks",
            Self::Score | Self::OtherScore => "score",
            Self::Kind => "kind",
            Self::Leave => "leave",
            Self::Running => "running",
            Self::Total => "total",
            Self::Handicap => "handicap",
            Self::Series => "series",
            Self::Sum => "sum",
            Self::Status => "status",
            Self::Passed | Self::Unread(_) | Self::Loose => "ignore",
        }
    }

    pub(crate) fn is_read(self) -> bool {
        !matches!(self, Self::Passed | Self::Unread(_) | Self::Loose)
    }

    /// The role of each column, given those that a layout reads.
    pub(crate) fn of_all(
        block: &Block<'_>,
        header: &Header,
        read: impl Fn(usize) -> Option<Self>,
    ) -> Vec<Self> {
        let read: Vec<_> = (0..header.width.max(block.width().min(header.width + 4))).map(read).collect();
        let has = |role| read.contains(&Some(role));
        let wanted = Wanted { names: !has(Self::Name), running: has(Self::Marks) && !has(Self::Running) };
        (0..)
            .zip(&read)
            .map(|(column, role)| role.unwrap_or_else(|| unread(block, header, column, wanted)))
            .collect()
    }
}

/// What a table has no column for.
#[derive(Clone, Copy)]
struct Wanted {
    names: bool,
    running: bool,
}

/// What a column that no layout reads could be, from its header and its cells.
fn unread(block: &Block<'_>, header: &Header, column: usize, wanted: Wanted) -> ColumnRole {
    let (heading, text) = (header.heading(column), header.texts.get(column).map_or("", String::as_str));
    let filled = || block.column(column).filter(|text| !is_missing(text));
    let is_usual = 3 * filled().count() >= block.table_rows().count();
    let is_mostly = |test: &dyn Fn(&str) -> bool| {
        is_usual && block.is_mostly(column, |text| is_missing(text) || test(text))
    };
    let numbers = || filled().filter_map(|text| whole_figure(text)?);
    let rises = || numbers().zip(numbers().skip(1)).filter(|(a, b)| a < b && b - a <= 30).count();
    let says_kind = |cell| kinds::answered(text, cell) > Some(GameKind::Standard);
    let are_marks = || {
        is_mostly(&is_frame) && filled().filter(|text| text.contains('X') || text.ends_with('/')).count() > 1
    };
    match heading {
        Heading::Remark => ColumnRole::Loose,
        Heading::Left(Asked { frame: Some(_), is_flag: false, .. }) if filled().next().is_some() => {
            ColumnRole::Unread("leaves that fit no marks")
        }
        Heading::Left(_) if filled().any(|text| text.trim_matches('-').contains('-')) => {
            ColumnRole::Unread("leaves that fit no marks")
        }
        Heading::Total | Heading::Pins if are_marks() => ColumnRole::Unread("marks"),
        _ if is_other_game(block, header, column) && !wanted.names => ColumnRole::OtherScore,
        _ if kinds::asked_by(text).is_some() && filled().all(|cell| cell.len() < 3 || !is_score(cell)) => {
            ColumnRole::Kind
        }
        _ if filled().any(says_kind) => ColumnRole::Kind,
        _ if filled().next().is_none() || column >= header.width => ColumnRole::Loose,
        _ if !heading.is_unknown()
            && !matches!(heading, Heading::Marks | Heading::Game(_) | Heading::Frame(_)) =>
        {
            ColumnRole::Passed
        }
        _ if is_other_figure(text) => ColumnRole::Passed,
        _ if are_marks() => ColumnRole::Unread("marks"),
        _ if wanted.running
            && numbers().count() > 8
            && 4 * rises() >= 3 * numbers().count()
            && numbers().any(|number| number > 50) =>
        {
            ColumnRole::Unread("running totals")
        }
        _ if is_mostly(&|text| matches!(whole_figure(text), Some(Some(50..=300)))) => {
            ColumnRole::Unread("scores")
        }
        _ if wanted.names && is_mostly(&|text| is_wordy(text) && likelihood(text) >= Likelihood::Maybe) => {
            ColumnRole::Unread("the bowlers' names")
        }
        _ if is_usual => ColumnRole::Passed,
        _ => ColumnRole::Loose,
    }
}

/// Whether a column has scores, under a header that calls them no-tap or Baker games.
fn is_other_game(block: &Block<'_>, header: &Header, column: usize) -> bool {
    let text = header.texts.get(column).map_or("", String::as_str);
    kinds::spoken_of(text).is_some()
        && header.heading(column) != Heading::Aside
        && !is_other_figure(text)
        && !terms(text).any(Term::is_sum)
        && block.is_mostly(column, |text| matches!(value(text), Some(31..=300)) || is_missing(text))
}

/// The headings as the cells beneath bear them out, if that differs. `R1` is a round where it is over scores, and
/// frames that have only their pins hold no balls, so that the scores beside them are all there is to read.
pub(crate) fn reheaded(block: &Block<'_>, header: &Header) -> Option<Vec<Heading>> {
    let all =
        |wanted: fn(Heading) -> bool| (0..header.width).filter(move |&column| wanted(header.heading(column)));
    let (rolls, frames) =
        (|| all(|own| matches!(own, Heading::Roll(_))), || all(|own| matches!(own, Heading::Frame(_))));
    let are_rounds =
        rolls().count() > 0 && rolls().all(|column| block.is_mostly(column, |text| value(text) > Some(30)));
    let are_pins = frames().count() > 9
        && all(|own| matches!(own, Heading::ScoreAt(_))).count() == frames().count() / 10
        && frames()
            .all(|column| block.column(column).all(|text| matches!(whole_figure(text), Some(Some(..=10)))));
    let has_scores =
        all(|own| matches!(own, Heading::Game(Some(_)) | Heading::Total | Heading::Scratch | Heading::Pins))
            .any(|column| block.is_mostly(column, |text| value(text) <= Some(300)));
    let mut games = 1..;
    let heading = |(column, &heading): (usize, &Heading)| match heading {
        Heading::Roll(number) if are_rounds => Heading::Game(Some(number)),
        Heading::Frame(_) if are_pins => Heading::Aside,
        _ if !has_scores && is_other_game(block, header, column) => Heading::Game(games.next()),
        heading => heading,
    };
    Some(header.headings.iter().enumerate().map(heading).collect()).filter(|own| *own != header.headings)
}

/// The name in a header's first cell, if the cells beneath it only say which game each row is.
pub(crate) fn name_in_corner(block: &Block<'_>, header: &Header, roles: &[ColumnRole]) -> Option<String> {
    let column = header.texts.iter().position(|text| !text.is_empty())?;
    let is_label =
        |text: &str| !label::split(text, &mut String::new(), &mut Facts::default()) || is_all_terms(text);
    let is_corner = header.heading(column) == Heading::Other
        && likelihood(&header.texts[column]) == Likelihood::Sure
        && !kinds::is_of_kinds(&header.texts[column])
        && roles.iter().enumerate().all(|(other, role)| other == column || *role != ColumnRole::Name)
        && block.column(column).all(|text| text.is_empty() || is_label(text));
    is_corner.then(|| header.texts[column].clone())
}

pub(crate) fn is_ball(text: &str) -> bool {
    whole_ball(text).is_some_and(|mark| !matches!(mark, Mark::Pins(11..) | Mark::Negative))
}

pub(crate) fn is_frame(text: &str) -> bool {
    let is_short = bare_length(text, |c| !" ()-/".contains(c)) <= 6;
    is_error_value(text)
        || (is_short && text.split_whitespace().all(|word| is_marks(word) || styles::is_marks(word)))
}

/// Whether a cell has a word in it that could be a name.
pub(crate) fn is_wordy(text: &str) -> bool {
    let is_word = |word| matches!(classify(word), Class::Name | Class::Doubtful);
    let is_date = || text.matches(|c: char| c.is_ascii_digit()).count() > 4;
    !is_marks(text)
        && text.split_whitespace().any(is_word)
        && !is_date()
        && !matches!(text, "true" | "false" | "TRUE" | "FALSE")
}
