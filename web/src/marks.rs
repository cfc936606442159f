//! The boxes of a card as typed values, and what the rules say about one frame of them.

use std::fmt::{self, Display};

use tenpin::{Ball, Card, Error, ErrorKind, Frame, Game, Leave, Mark, Options, Reading};

/// The place of the tenth frame, from 0.
pub(crate) const TENTH: usize = 9;

/// What is written in one box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) mark: Mark,
    /// The pins in brackets after it, as they are written, whether or not they fit. It is empty if there are none.
    pub(crate) leave: String,
}

/// The boxes of each frame.
pub(crate) type Frames = Vec<Vec<Entry>>;

impl Entry {
    pub(crate) const SMUDGE: Self = Self::new(Mark::Unreadable);
    pub(crate) const STRIKE: Self = Self::new(Mark::Strike);

    pub(crate) const fn new(mark: Mark) -> Self {
        Self { mark, leave: String::new() }
    }

    /// The box that a key such as `X` or `7` fills.
    pub(crate) fn of_symbol(symbol: char) -> Option<Self> {
        Some(Self::new(match symbol {
            'X' => Mark::Strike,
            '/' => Mark::Spare,
            '-' | '0' => Mark::Miss,
            'F' => Mark::Foul,
            '?' => Mark::Unreadable,
            _ => Mark::Pins(symbol.to_digit(10)? as u8),
        }))
    }

    /// A mark of a card. Marks that mean the same, such as `10` and `X`, give the same entry.
    pub(crate) fn written(mark: Mark, leave: &str) -> Self {
        let mark = match mark {
            Mark::Given(pins) | Mark::Split(pins) if !leave.is_empty() => Mark::Pins(pins),
            Mark::Split(1..=9) => mark,
            _ => Self::of_symbol(mark.symbol()).map_or(Mark::Unreadable, |entry| entry.mark),
        };
        Self { mark, leave: leave.to_owned() }
    }

    pub(crate) fn of_ball(ball: Ball) -> Self {
        let mark = match ball.pins() {
            _ if ball.is_strike() => Mark::Strike,
            _ if ball.is_spare() => Mark::Spare,
            _ if ball.is_foul() => Mark::Foul,
            pins if ball.is_split() => Mark::Split(pins),
            pins => Mark::Pins(pins),
        };
        Self::written(mark, "")
    }

    pub(crate) fn of_leave(leave: Leave) -> Self {
        Self::written(Mark::Pins(leave.count()), &format!("[{leave}]"))
    }

    pub(crate) fn is_smudge(&self) -> bool {
        self.mark == Mark::Unreadable
    }
}

impl Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mark {
            Mark::Split(pins) => write!(f, "({pins}){}", self.leave),
            mark => write!(f, "{}{}", mark.symbol(), self.leave),
        }
    }
}

pub(crate) fn notation(entries: &[Entry]) -> String {
    entries.iter().map(Entry::to_string).collect()
}

pub(crate) fn frames_of(game: &Game) -> Frames {
    game.frames().map(|frame| frame.balls().map(Entry::of_ball).collect()).collect()
}

/// The name of a game's rules, unless they are the usual ones.
pub(crate) fn rules_in_words(game: &Game) -> Option<String> {
    let is_world = game.scoring() == tenpin::Scoring::CurrentFrame;
    match game.no_tap().map(|rule| format!("{}-pin no-tap", rule.pins())) {
        Some(no_tap) if is_world => Some(format!("World Bowling, {no_tap}")),
        None if is_world => Some("World Bowling".to_owned()),
        no_tap => no_tap,
    }
}

/// The rules of a game, as they are asked about one frame at a time, so that a fault in another does not matter.
#[derive(Clone, Copy)]
pub(crate) struct Rules(Options);

impl Rules {
    pub(crate) fn new(options: Options) -> Self {
        Self(options.reading(Reading::Marks))
    }

    /// A game with no balls.
    pub(crate) fn game(self) -> Game {
        let mut game = Card::parse("X", self.0).game().copied().unwrap_or_default();
        game.undo();
        game
    }

    pub(crate) fn play(self, frame: usize, entries: &[Entry]) -> Result<Frame, Error> {
        Frame::parse(&notation(entries), frame, self.0)
    }

    fn play_next(self, frame: usize, before: &[Entry], entry: &Entry) -> Result<Frame, Error> {
        self.play(frame, &[before, std::slice::from_ref(entry)].concat())
    }

    /// The usual entry for that ball, if it can be bowled: `/` for a 3 after a 7, and `X` for a 9 in no-tap.
    pub(crate) fn bowled(self, frame: usize, before: &[Entry], entry: &Entry) -> Option<Entry> {
        let ball = self.play_next(frame, before, entry).ok()?.balls().last()?;
        Some(if entry.leave.is_empty() || ball.is_strike() { Entry::of_ball(ball) } else { entry.clone() })
    }

    /// Whether `entry` can follow these entries of a frame, just as it is written.
    pub(crate) fn fits(self, frame: usize, before: &[Entry], entry: &Entry) -> bool {
        match self.play_next(frame, before, entry) {
            Ok(played) => played.balls().last().is_some_and(Ball::is_spare) == (entry.mark == Mark::Spare),
            Err(error) => error.kind() == ErrorKind::Unreadable,
        }
    }

    /// Whether all ten pins stand after these entries.
    pub(crate) fn has_full_rack(self, frame: usize, before: &[Entry]) -> bool {
        self.bowled(frame, before, &Entry::STRIKE) == Some(Entry::STRIKE)
    }

    /// How many pins stand after these entries: the most that the next ball can knock down.
    pub(crate) fn standing(self, frame: usize, before: &[Entry]) -> u8 {
        let can_fall = |&pins: &u8| {
            let marks = before.iter().map(|entry| entry.mark).chain([Mark::Pins(pins)]);
            Frame::from_marks(marks, frame, self.0).is_ok()
        };
        (1..=10).rfind(can_fall).unwrap_or(10)
    }

    /// A frame that cannot be played is complete once it has filled the boxes that it surely has.
    pub(crate) fn is_complete(self, frame: usize, entries: &[Entry]) -> bool {
        let earns_a_fill = |entry: &Entry| matches!(entry.mark, Mark::Strike | Mark::Spare);
        match self.play(frame, entries) {
            Ok(played) => !matches!(played, Frame::InProgress(..)),
            Err(_) if frame == TENTH && entries.iter().any(earns_a_fill) => entries.len() >= 3,
            Err(_) => entries.len() >= 2,
        }
    }
}

/// Whether only the paper can say if this frame has a third ball, as with a tenth of `7?`.
pub(crate) fn may_have_fill(frame: usize, entries: &[Entry]) -> bool {
    frame == TENTH && entries.len() == 2 && entries.iter().any(Entry::is_smudge)
}
