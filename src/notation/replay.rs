//! Plays written marks through the rules, which alone decide what is legal.
//!
//! The replay adds what only notation can get wrong: a mark in the wrong place, and a frame that
//! does not end where the card says it does.

use super::syntax::{Bond, Mark, Marks, Token};
use crate::{Error, ErrorKind, Game};

/// A mark that was refused or warned of, by its place in the [`Marks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(crate) kind: ErrorKind,
    pub(crate) index: usize,
}

/// What came of playing some marks. The game is traditional whatever the scoring, so that fill balls are checked too.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Replay {
    /// As far as it got.
    pub(crate) game: Game,
    pub(crate) refusal: Option<Fault>,
    /// A bit for each mark that earned a warning.
    warned: u64,
}

impl From<Game> for Replay {
    fn from(game: Game) -> Self {
        Self { game, ..Self::default() }
    }
}

impl Replay {
    pub(crate) fn of(marks: &Marks) -> Self {
        Self::default().through(marks, 0..marks.len())
    }

    /// Plays the marks in `range`, and stops before the first that is refused.
    pub(crate) fn through(mut self, marks: &Marks, range: std::ops::Range<usize>) -> Self {
        for (index, &token) in range.clone().zip(&marks[range]) {
            match play(&mut self.game, token, marks.are_balls) {
                Ok(warning) => self.warned |= u64::from(warning.is_some()) << index,
                Err(kind) => return Self { refusal: Some(Fault { kind, index }), ..self },
            }
        }
        self
    }

    pub(crate) fn has_warnings(&self) -> bool {
        self.warned != 0
    }

    pub(crate) fn warns_of(&self, index: usize) -> bool {
        self.warned >> index & 1 == 1
    }

    /// The warnings that were earned on `marks`.
    pub(crate) fn warnings(&self, marks: &Marks) -> impl Iterator<Item = Fault> {
        (0..marks.len()).filter(|&index| self.warns_of(index)).filter_map(|index| {
            let kind = play(&mut before(marks, index), marks[index], marks.are_balls).ok()??;
            Some(Fault { kind, index })
        })
    }
}

/// The game that the marks before `index` make.
pub(crate) fn before(marks: &Marks, index: usize) -> Game {
    Replay::default().through(marks, 0..index).game
}

/// Plays one mark where it was written, and gives the warning that it earns.
fn play(game: &mut Game, token: Token, among_balls: bool) -> Result<Option<ErrorKind>, ErrorKind> {
    let lane = game.lane();
    match token.bond {
        Bond::Opens if !lane.full_rack && !lane.is_over() => return Err(ErrorKind::MissingBall),
        Bond::Follows if lane.ball == 1 && !lane.is_over() => return Err(ErrorKind::ExtraBall),
        Bond::Pad if lane.ball == 1 => return Ok(None),
        Bond::Joint if !lane.full_rack => return Ok(None),
        _ => {}
    }
    let warning = bowl(game, token.mark)?;
    let is_spare_as_count = !lane.full_rack
        && matches!(token.mark, Mark::Pins(pins) | Mark::Split(pins) if pins == lane.standing);
    Ok(warning.or((is_spare_as_count && !among_balls).then_some(ErrorKind::SpareAsDigits)))
}

/// Bowls the ball that `mark` stands for. A ring that cannot be is dropped, with a warning.
fn bowl(game: &mut Game, mark: Mark) -> Result<Option<ErrorKind>, ErrorKind> {
    let lane = game.lane();
    match mark {
        Mark::Unknown => Err(ErrorKind::UnknownMark),
        Mark::Negative => game.bowl(-1),
        _ if lane.is_over() => game.bowl(0),
        Mark::Empty => Err(ErrorKind::MissingBall),
        Mark::Unreadable => Err(ErrorKind::Unreadable),
        Mark::Spare if lane.full_rack => Err(ErrorKind::MisplacedSpare),
        Mark::Strike if !lane.full_rack => Err(ErrorKind::MisplacedStrike),
        Mark::Strike | Mark::Spare => game.bowl(lane.standing.into()),
        Mark::Miss => game.bowl(0),
        Mark::Foul => game.foul().map_err(|error| error.kind()),
        Mark::Pins(pins) | Mark::Split(pins) => game.bowl(pins.into()),
    }?;
    Ok(matches!(mark, Mark::Split(_)).then(|| game.mark_split().err()).flatten().map(|error| error.kind()))
}

impl Game {
    /// Bowls the ball that a written mark stands for.
    ///
    /// # Errors
    ///
    /// Those of [`roll`](Self::roll) and [`mark_split`](Self::mark_split), or that the mark cannot stand here.
    /// A refused mark leaves the game unchanged.
    pub fn roll_mark(&mut self, mark: Mark) -> Result<(), Error> {
        let mut game = *self;
        bowl(&mut game, mark)
            .and_then(|warning| warning.map_or(Ok(()), Err))
            .map_err(|kind| self.refusal(kind))?;
        *self = game;
        Ok(())
    }
}
