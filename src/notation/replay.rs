//! Plays written marks through `roll`, which alone decides what is legal.
//!
//! The replay adds what only notation can get wrong: a mark in the wrong place, and a frame that
//! does not end where the card says it does.

use super::marks::{Gap, Kind, Mark, Marks};
use crate::game::sorts::{LEAVES_PINS, OPENS_FRAME, SPARE, STRIKE, WITHIN_FRAME};
use crate::{ErrorKind, Game};

/// A mark that was refused or warned of, by its place in the [`Marks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(crate) kind: ErrorKind,
    pub(crate) index: usize,
}

/// For each kind of mark, the sorts of ball that it stands for with no more ado.
const fn routine_sorts(of_a_number: u8) -> [u8; 16] {
    let mut table = [0; 16];
    table[Kind::Strike as usize] = STRIKE;
    table[Kind::Spare as usize] = SPARE;
    table[Kind::Digit as usize] = of_a_number;
    table[Kind::Number as usize] = of_a_number | STRIKE;
    table[Kind::Zero as usize] = LEAVES_PINS;
    table[Kind::Dash as usize] = LEAVES_PINS;
    table[Kind::Guess as usize] = LEAVES_PINS | SPARE | STRIKE;
    table
}

static AMONG_FRAMES: [u8; 16] = routine_sorts(LEAVES_PINS);
static IN_A_LIST: [u8; 16] = routine_sorts(LEAVES_PINS | SPARE);

/// The state of a replay. The game is traditional whatever the scoring, so that fill balls are checked too.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Replay {
    pub(crate) game: Game,
    /// One bit for each mark that earned the warning.
    spares_as_digits: u64,
    impossible_splits: u64,
}

impl Replay {
    pub(crate) const START: Self = Self { game: Game::new(), spares_as_digits: 0, impossible_splits: 0 };

    /// The replay of the marks before `index`, which are known to be good.
    pub(crate) fn before(marks: &Marks, index: usize) -> Self {
        let mut replay = Self::START;
        let _ = replay.run(marks, 0..index);
        replay
    }

    /// Plays the marks in `range`, and stops before the first that is refused.
    #[inline]
    pub(crate) fn run(&mut self, marks: &Marks, range: std::ops::Range<usize>) -> Result<(), Fault> {
        let (frame_gap, mut index) = (marks.frame_gap(), range.start);
        // Nearly every mark is the sort of ball that it says it is, with a gap before it if it opens a frame.
        // Those go straight to the rules, and `step` takes the rest.
        let by_kind = if marks.are_balls() { &IN_A_LIST } else { &AMONG_FRAMES };
        let may_open = |gap| if gap >= frame_gap { OPENS_FRAME } else { 0 };
        let by_gap =
            [WITHIN_FRAME | may_open(Gap::None), WITHIN_FRAME | may_open(Gap::Apart), 0, OPENS_FRAME];
        loop {
            index += self.game.bowl_while(&marks[index..range.end], |token| {
                (token.mark.pins, by_kind[token.mark.kind as usize] & by_gap[token.gap as usize])
            });
            if index == range.end {
                return Ok(());
            }
            self.step(marks, index, frame_gap).map_err(|kind| Fault { kind, index })?;
            index += 1;
        }
    }

    /// Plays any one mark, with every check.
    #[inline(never)]
    fn step(&mut self, marks: &Marks, index: usize, frame_gap: Gap) -> Result<(), ErrorKind> {
        let (token, lane) = (marks[index], self.game.lane());
        let opens_frame = lane.ball == 1;
        if token.gap < frame_gap && opens_frame {
            if self.is_padding(marks, index) {
                return Ok(());
            } else if !lane.is_over() && !is_run_of_strikes(marks, index) {
                return Err(ErrorKind::ExtraBall);
            }
        } else if token.gap == Gap::Frame && !opens_frame {
            return Err(ErrorKind::MissingBall);
        }
        if token.mark.is_filler() && self.is_padding(marks, index) {
            return Ok(());
        } else if token.mark.is_count()
            && !lane.full_rack
            && !lane.is_over()
            && token.mark.pins == lane.standing as i8
        {
            self.spare_as_digits(marks, index)?;
        }
        bowl_mark(&mut self.game, token.mark)?;
        if token.mark.is_split() && self.game.mark_split().is_err() {
            self.impossible_splits |= 1 << index;
        }
        Ok(())
    }

    /// A number that clears the rack is usual in a list of balls, and worth a warning among frames.
    fn spare_as_digits(&mut self, marks: &Marks, index: usize) -> Result<(), ErrorKind> {
        if marks.are_balls() {
            return Ok(());
        }
        if starts_late(marks, index) {
            return Err(ErrorKind::MissingBall);
        }
        // A card that says `?5` was not a spare, or it would say `?/`.
        if marks[index - 1].mark.kind == Kind::Guess {
            return Err(ErrorKind::SpareAsDigits);
        }
        self.spares_as_digits |= 1 << index;
        Ok(())
    }

    /// Whether the mark at `index` only fills a place in which no ball was thrown.
    #[cold]
    fn is_padding(&self, marks: &Marks, index: usize) -> bool {
        let (token, lane) = (marks[index], self.game.lane());
        let is_strike = |index: usize| marks.get(index).is_some_and(|token| token.mark.is_ten());
        let after_strike = index > 0
            && is_strike(index - 1)
            && self.game.balls().last().is_some_and(|ball| ball.is_strike());
        if token.mark.kind == Kind::Hyphen {
            // After a strike, which only a repair can put there, the dash is a miss again.
            return !lane.full_rack;
        } else if token.mark.kind == Kind::Blank {
            let before_strike = is_strike(index + 1) && marks[index + 1].gap != Gap::Frame;
            let is_unused = lane.full_rack && (after_strike || before_strike || lane.starts_fill());
            return token.gap != Gap::Frame && (lane.is_over() || is_unused);
        }
        // A ball column may hold a 0 for any ball that was not thrown. Elsewhere only `X-` pads.
        let is_padded_strike = after_strike
            && !lane.is_over()
            && marks.group(index, marks.frame_gap()) == (index - 1..index + 1);
        token.mark.can_pad() && (is_padded_strike || (marks.are_boxed() && marks.are_balls()))
    }

    /// The warnings earned so far.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = Fault> + use<> {
        let (digits, splits) = (self.spares_as_digits, self.impossible_splits);
        (0..(u64::BITS - (digits | splits).leading_zeros()) as usize).flat_map(move |index| {
            [(digits, ErrorKind::SpareAsDigits), (splits, ErrorKind::ImpossibleSplit)]
                .into_iter()
                .filter(move |(bits, _)| bits >> index & 1 == 1)
                .map(move |(_, kind)| Fault { kind, index })
        })
    }

    #[inline]
    pub(crate) fn has_warnings(&self) -> bool {
        self.spares_as_digits | self.impossible_splits != 0
    }
}

/// Bowls the ball that `mark` stands for.
#[inline]
pub(crate) fn bowl_mark(game: &mut Game, mark: Mark) -> Result<(), ErrorKind> {
    let lane = game.lane();
    match mark.kind {
        Kind::Unknown => Err(ErrorKind::UnknownMark),
        _ if lane.is_over() => game.bowl(mark.pins.into()),
        Kind::Blank => Err(ErrorKind::MissingBall),
        Kind::Unreadable => Err(ErrorKind::Unreadable),
        Kind::Spare if lane.full_rack => Err(ErrorKind::MisplacedSpare),
        Kind::Strike if !lane.full_rack => Err(ErrorKind::MisplacedStrike),
        Kind::Spare => game.bowl(lane.standing.into()),
        Kind::Foul => game.foul().map_err(|error| error.kind()),
        _ => game.bowl(mark.pins.into()),
    }
}

/// Only a run of `X` may span frames, and not in a table's cell.
fn is_run_of_strikes(marks: &Marks, index: usize) -> bool {
    !marks.are_boxed() && marks[marks.group(index, Gap::Apart)].iter().all(|token| token.mark.is_ten())
}

/// Whether the mark is in an item of several that begins with pins still standing, as `81` does in `7 81`.
pub(super) fn starts_late(marks: &Marks, index: usize) -> bool {
    let item = marks.group(index, Gap::Apart);
    if item.len() < 2 || marks[item.start].mark.kind == Kind::Spare {
        return false;
    }
    let lane = Replay::before(marks, item.start).game.lane();
    !lane.full_rack && !lane.is_over()
}
