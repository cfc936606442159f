//! Plays written frames through the rules, which alone decide what is legal.
//!
//! The replay adds what only notation can get wrong: a mark in the wrong place, and a frame that
//! does not end where the card says it does.

use std::iter::successors;

use super::syntax::{Frames, Mark, WrittenMark};
use crate::{Error, ErrorKind, Game, Scoring};

/// A mark that was refused or warned of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fault {
    pub(crate) kind: ErrorKind,
    pub(crate) mark: WrittenMark,
    /// Its place among the written frames, from 0.
    pub(crate) frame: usize,
    /// The game that it met.
    pub(crate) before: Game,
}

impl Fault {
    /// Whether the frame before this mark stopped a ball short.
    pub(crate) fn follows_lone_ball(&self) -> bool {
        self.kind == ErrorKind::MissingBall && self.mark.mark != Mark::Empty
    }
}

/// What came of playing some frames. The game is traditional whatever the scoring, so that fill balls are checked too.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Replay {
    /// As far as it got.
    pub(crate) game: Game,
    pub(crate) refusal: Option<Fault>,
    pub(crate) has_warnings: bool,
}

impl Replay {
    pub(crate) fn of(frames: &Frames) -> Self {
        Self::from_frame(frames, 0, drop)
    }

    /// Plays the frames from `first` on, up to a refusal.
    fn from_frame(frames: &Frames, first: usize, mut warn: impl FnMut(Fault)) -> Self {
        let game = Game::after_frames(first, Scoring::Traditional, frames.no_tap);
        let mut replay = Self { game, refusal: None, has_warnings: false };
        for (frame, written) in frames.iter().enumerate().skip(first) {
            for (place, mark) in written.marks().enumerate() {
                match play(&mut replay.game, mark.mark, written.is_apart.then_some(place), frames.are_balls) {
                    Ok(None) => {}
                    Ok(Some(kind)) => {
                        let mut before = replay.game;
                        before.undo();
                        replay.has_warnings = true;
                        warn(Fault { kind, mark, frame, before });
                    }
                    Err(kind) => {
                        replay.refusal = Some(Fault { kind, mark, frame, before: replay.game });
                        return replay;
                    }
                }
            }
        }
        replay
    }
}

impl Frames {
    /// The game that a replay of them begins with.
    pub(crate) fn no_balls(&self) -> Game {
        Game::with_rules(Scoring::Traditional, self.no_tap)
    }
}

pub(crate) fn warnings(frames: &Frames) -> Vec<Fault> {
    let mut warnings = Vec::new();
    Replay::from_frame(frames, 0, |warning| warnings.push(warning));
    warnings
}

/// The frames after a refusal that are impossible too. Only one that was set apart can be judged on its own.
pub(crate) fn later_refusals(frames: &Frames, first: Fault) -> impl Iterator<Item = Fault> {
    let length = |fault: &Fault| frames[fault.frame].marks().count();
    let next = move |fault: &Fault| {
        // A long word may be several frames, or prose.
        let is_lost = length(fault) > 3 && !frames.are_boxed;
        let resume = fault.frame + usize::from(!fault.follows_lone_ball());
        (resume < 10 && !is_lost).then(|| Replay::from_frame(frames, resume, drop).refusal)?
    };
    let is_sure = move |fault: &Fault| match fault.kind {
        _ if !frames[fault.frame].is_apart => false,
        ErrorKind::Unreadable => false,
        // These may only mean that the first fault has put the count of frames out.
        ErrorKind::GameOver => frames.len() == 10,
        ErrorKind::ExtraBall => frames.len() == 10 || length(fault) == 2,
        _ => true,
    };
    successors(Some(first), next).skip(1).filter(is_sure)
}

/// Plays one mark, and gives the warning that it earns. `place` is where it stands in a frame that was set apart.
#[inline(always)]
pub(crate) fn play(
    game: &mut Game,
    mark: Mark,
    place: Option<usize>,
    among_balls: bool,
) -> Result<Option<ErrorKind>, ErrorKind> {
    let lane = game.lane();
    match place.filter(|_| !lane.is_over()) {
        Some(0) if !lane.full_rack => return Err(ErrorKind::MissingBall),
        Some(1..) if lane.ball == 1 => return Err(ErrorKind::ExtraBall),
        _ => {}
    }
    let warning = bowl(game, mark)?;
    let is_spare_as_count =
        !lane.full_rack && matches!(mark, Mark::Pins(pins) | Mark::Split(pins) if pins == lane.standing);
    Ok(warning.or((is_spare_as_count && !among_balls).then_some(ErrorKind::SpareAsDigits)))
}

/// Bowls the ball that `mark` stands for. A ring that cannot be is dropped, with a warning.
#[inline(always)]
fn bowl(game: &mut Game, mark: Mark) -> Result<Option<ErrorKind>, ErrorKind> {
    let lane = game.lane();
    let pins = match mark {
        Mark::Unknown => return Err(ErrorKind::UnknownMark),
        Mark::Negative => -1,
        _ if lane.is_over() => 0,
        Mark::Empty => return Err(ErrorKind::MissingBall),
        Mark::Unreadable => return Err(ErrorKind::Unreadable),
        Mark::Spare if lane.full_rack => return Err(ErrorKind::MisplacedSpare),
        Mark::Strike if !lane.full_rack => return Err(ErrorKind::MisplacedStrike),
        Mark::Strike | Mark::Spare => lane.standing.into(),
        Mark::Miss => 0,
        Mark::Foul => return game.foul().map(|()| None).map_err(|error| error.kind()),
        Mark::Pins(pins) | Mark::Split(pins) | Mark::Given(pins) => pins.into(),
    };
    game.bowl(pins)?;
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
