//! Works out what a column holds from its header.

use super::cells::{is_wordy, number};
use crate::notation::characters::fold;
use crate::notation::date::is_whole_date;
use crate::sheet::keywords::{Term, is_error_value, is_week};
use crate::sheet::source::cells::CutRow;
use crate::sheet::table::ColumnRole;
use crate::sheet::text::leaves::LeaveHeading;

/// A longer text is a sentence, and no header.
const LONGEST_HEADER: usize = 48;

/// What the words of one header mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    Blank,
    Name,
    NamePart,
    /// Who threw one ball of this frame.
    Thrower(u32),
    Opponent,
    Team,
    Date,
    /// A whole game for certain.
    Marks,
    /// A whole game, its score, or only its number.
    Game(Option<u32>),
    /// A frame's number, or the label of a row of frames.
    FrameNumber,
    /// A ball's number, or its pins.
    BallNumber,
    /// One ball, or the pins of a whole game.
    Pins,
    /// The marks of a frame. From 11 they are fill balls.
    Frame(u32),
    Ball {
        frame: u32,
        ball: u32,
    },
    /// The nth ball of a game, or of a frame.
    Roll(u32),
    /// The score at one frame, or of one game among several.
    ScoreAt(u32),
    Running,
    Total,
    Scratch,
    Handicap,
    Series,
    /// A leave, or whether there was a split.
    Left(LeaveHeading),
    /// Known to be none of these.
    Aside,
    /// Free text.
    Remark,
    /// A number alone or with unknown words, which only its neighbours can explain.
    Numbered {
        number: u32,
        second: Option<u32>,
        is_bare: bool,
    },
    Other,
}

#[derive(Clone, Copy, Debug)]
enum HeaderPart {
    Word(Option<Term>),
    /// The `a`, `b` or `c` of a frame.
    Letter(u32),
    Number(u32),
}

/// Cuts `Frame 1 - Running Total` into `frame`, 1, `runningtotal`. `1st frame` and `first ball` have their number last.
fn parts(header: &str) -> Vec<HeaderPart> {
    let mut text: String = header.chars().map(fold).flat_map(char::to_lowercase).collect();
    for (word, ordinal) in [("first", " 1st "), ("second", " 2nd "), ("third", " 3rd ")] {
        if text.contains(word) {
            text = text.replace(word, ordinal);
        }
    }
    let chars: Vec<char> = text.trim().trim_end_matches(".0").chars().collect();
    let class = |c: &char| (c.is_ascii_digit(), c.is_alphabetic());
    let (mut runs, mut is_ordinal) = (Vec::<String>::new(), false);
    for run in chars.chunk_by(|a, b| class(a) == class(b)).filter(|run| run[0].is_alphanumeric()) {
        let (run, is_word) = (run.iter().collect::<String>(), run[0].is_alphabetic());
        match runs.last_mut().filter(|_| is_word).map(|last| (last.starts_with(char::is_alphabetic), last)) {
            Some((false, _)) if ["st", "nd", "rd", "th"].contains(&run.as_str()) => {
                is_ordinal = true;
                continue;
            }
            Some((false, _)) if is_ordinal => runs.insert(runs.len() - 1, run),
            Some((true, last)) => last.push_str(&run),
            _ => runs.push(run),
        }
        is_ordinal = false;
    }
    let part = |(place, run): (usize, &String)| match (run.parse(), run.as_bytes()) {
        (Ok(number), _) => HeaderPart::Number(number),
        (_, [letter @ b'a'..=b'c']) if place > 0 && place + 1 == runs.len() => {
            HeaderPart::Letter(u32::from(letter - b'a') + 1)
        }
        _ => HeaderPart::Word(Term::of(run)),
    };
    runs.iter().enumerate().map(part).collect()
}

impl Heading {
    pub(crate) fn of(header: &str) -> Self {
        match header.len() {
            0 => Self::Blank,
            length if length > LONGEST_HEADER => Self::Other,
            _ if header == "#" => Self::Aside,
            // League programs print the games as `-1-`, which is not a frame.
            3 if matches!(header.as_bytes(), [b'-', b'1'..=b'9', b'-']) => {
                Self::Game(header[1..2].parse().ok())
            }
            _ if header.contains('%') => Self::Aside,
            _ => match Term::of(header) {
                Some(term) if term != Term::Spoken => Self::of_term(term),
                _ => LeaveHeading::of(header).map_or_else(|| Self::of_parts(&parts(header)), Self::Left),
            },
        }
    }

    fn of_parts(parts: &[HeaderPart]) -> Self {
        use HeaderPart::{Number, Word};
        use Term::{Ball, Fill, Frame, Game, Name, Running, Score, Total};
        match *parts {
            [Word(Some(Game)), Number(game)] | [Number(game), Word(Some(Game))] => Self::Game(Some(game)),
            [Word(Some(Game)), Number(game), Word(Some(Score | Total))] => Self::ScoreAt(game),
            [Word(Some(Game)), Number(game), Word(Some(Term::Marks))] => Self::Game(Some(game)),
            [Word(Some(Game)), Number(_), ref rest @ ..] if rest.len() > 1 => Self::of_parts(rest),
            [Word(Some(Frame)), Number(frame), ref rest @ ..] => Self::in_frame(frame, rest),
            [Word(Some(Score | Total | Running)), Number(number)]
            | [Word(Some(Score | Total | Running)), Word(Some(Frame)), Number(number)] => {
                Self::ScoreAt(number)
            }
            [Word(Some(Ball)), Number(ball)] | [Word(Some(Ball)), Number(ball @ 3), Number(10)] => {
                Self::Roll(ball)
            }
            [Word(Some(Ball)), Number(ball), Word(Some(Frame)), Number(frame)] => Self::Ball { frame, ball },
            [Word(Some(Fill)), Number(1 | 2)] => Self::Frame(11),
            [Word(Some(Name)), Number(_)] => Self::Other,
            [Number(number)] => Self::Numbered { number, second: None, is_bare: true },
            [Word(None | Some(Term::Title)), Number(number)] | [Number(number), Word(None)] => {
                Self::Numbered { number, second: None, is_bare: false }
            }
            [Word(None), Number(number), Number(ball) | HeaderPart::Letter(ball)]
            | [Word(None), Number(number), Word(None), Number(ball)] => {
                Self::Numbered { number, second: Some(ball), is_bare: false }
            }
            [Number(frame), ref rest @ ..] => Some(Self::in_frame(frame, rest))
                .filter(|heading| *heading != Self::Aside)
                .unwrap_or(Self::Other),
            _ => Self::Other,
        }
    }

    fn in_frame(frame: u32, rest: &[HeaderPart]) -> Self {
        use HeaderPart::{Letter, Number, Word};
        match *rest {
            [] | [Word(Some(Term::Marks | Term::Frame))] => Self::Frame(frame),
            [Number(ball @ 1..=3) | Letter(ball)] | [Word(Some(Term::Ball)), Number(ball @ 1..=3)] => {
                Self::Ball { frame, ball }
            }
            [Word(Some(Term::Fill))] if frame == 10 => Self::Ball { frame, ball: 3 },
            [Word(Some(Term::Score | Term::Total | Term::Running))] => Self::ScoreAt(frame),
            [.., Word(Some(Term::Name))] => Self::Thrower(frame),
            _ => Self::Aside,
        }
    }

    fn of_term(term: Term) -> Self {
        match term {
            Term::Name => Self::Name,
            Term::NamePart => Self::NamePart,
            Term::Opponent => Self::Opponent,
            Term::Remark => Self::Remark,
            Term::Team => Self::Team,
            Term::Date => Self::Date,
            Term::Game => Self::Game(None),
            Term::Marks => Self::Marks,
            Term::Frame => Self::FrameNumber,
            Term::Ball => Self::BallNumber,
            Term::Fill => Self::Frame(11),
            Term::Pins => Self::Pins,
            Term::Score | Term::Total => Self::Total,
            Term::Running => Self::Running,
            Term::Scratch => Self::Scratch,
            Term::Handicap => Self::Handicap,
            Term::Series => Self::Series,
            Term::Aside => Self::Aside,
            Term::Title | Term::Spoken | Term::Blind | Term::Unbowled => Self::Other,
        }
    }

    /// The role that it means, if that can be decided without looking at other headers or cells.
    pub(crate) fn role(self) -> Option<ColumnRole> {
        Some(match self {
            Self::Name | Self::NamePart => ColumnRole::Name,
            Self::Team => ColumnRole::Team,
            Self::Date => ColumnRole::Date,
            Self::Marks => ColumnRole::Marks,
            Self::Total | Self::Scratch => ColumnRole::Total,
            Self::Handicap => ColumnRole::Handicap,
            Self::Series => ColumnRole::Series,
            _ => return None,
        })
    }

    /// The number of the game that it heads.
    pub(crate) fn game(self) -> Option<u32> {
        if let Self::Game(number) = self { number } else { None }
    }

    pub(crate) fn is_sum(self) -> bool {
        matches!(self, Self::Total | Self::Scratch | Self::Series)
    }

    /// Whether its words are not recognised, so that only its cells can show what it holds.
    pub(crate) fn is_unknown(self) -> bool {
        matches!(self, Self::Blank | Self::Other | Self::Numbered { .. })
    }
}

/// The date or the week of a header such as `6 Jan 2026` or `Wk1 G2`, and the number of its game if it has one.
pub(crate) fn occasion(header: &str) -> Option<(&str, Option<u32>)> {
    let starts = header.rmatch_indices([' ', '_']).take(2).map(|(at, _)| at);
    let numbered = starts.filter_map(|at| match Heading::of(&header[at + 1..]) {
        Heading::Game(Some(game)) => Some((header[..at].trim_end_matches([' ', '-', ',']), Some(game))),
        _ => None,
    });
    let is_occasion =
        |(date, _): &(&str, _)| date.len() <= LONGEST_HEADER && (is_week(date) || is_whole_date(date));
    numbered.chain([(header, None)]).find(is_occasion)
}

/// Whether a row of one table could be the header of another: it numbers the frames, or has only words.
pub(crate) fn may_begin_a_table(row: CutRow<'_>) -> bool {
    let numbers = row.filled().filter_map(number).skip_while(|&number| number != 1);
    if numbers.take(10).eq(1..=10) {
        return true;
    }
    let known = || row.filled().map(Heading::of).filter(|heading| !heading.is_unknown());
    let has_marks = row.filled().any(|text| text == "X" || text.ends_with('/') || is_error_value(text));
    let has_known_words =
        || known().any(|heading| Some(heading) != known().next()) && row.filled().any(is_wordy);
    !has_marks && (has_known_words() || row.filled().all(is_wordy))
}
