//! Chooses between the readings that marks can have: frames or balls, padded or not, `10` or `1-`.

use super::marks::{Gap, Kind, Marks, Token};
use super::replay::{Fault, Replay};
use super::tidy;
use crate::totals::Totals;
use crate::{ErrorKind, Game, Options, Reading};

/// Which reading was taken of a list that can be padded as `10 0`, and where its first strike is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Padding {
    Dropped(usize),
    Possible(usize),
}

/// What came of reading a card's marks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcome {
    pub(crate) replay: Replay,
    pub(crate) fault: Option<Fault>,
    pub(crate) padding: Option<Padding>,
}

impl Outcome {
    pub(crate) const NONE: Self = Self { replay: Replay::START, fault: None, padding: None };

    fn of(marks: &Marks) -> Self {
        let mut outcome = Self::NONE;
        outcome.play(marks);
        outcome
    }

    #[inline]
    fn play(&mut self, marks: &Marks) {
        (self.replay, self.padding) = (Replay::START, None);
        self.fault = self.replay.run(marks, 0..marks.len()).err();
    }

    /// Reads `marks`, and leaves them as they were taken: one mark to a ball, padding aside.
    #[inline]
    pub(crate) fn read(&mut self, marks: &mut Marks, options: Options, totals: &Totals) {
        if marks.has(Kind::Lettered) {
            tidy::place_split_letters(marks);
        }
        if !marks.are_balls()
            && (marks.has(Kind::Zero) || marks.are_numeric())
            && are_rolls(marks, options.reading)
        {
            *marks = tidy::as_rolls(marks);
        }
        self.play(marks);
        if marks.are_balls() {
            if !marks.are_boxed() {
                self.try_padded(marks, options);
            }
        } else if self.fault.is_some() || marks.item_count() == 1 || marks.has(Kind::Zero) {
            self.try_other_frames(marks, options, totals);
        }
    }

    #[inline(never)]
    fn try_padded(&mut self, marks: &mut Marks, options: Options) {
        let Some((unpadded, strike)) = tidy::without_pads(marks) else { return };
        let padded = Self::of(&unpadded);
        if padded.is_finished(options) && self.is_finished(options) {
            self.padding = Some(Padding::Possible(strike));
        } else if padded.is_finished(options) {
            (*marks, *self) = (unpadded, Self { padding: Some(Padding::Dropped(strike)), ..padded });
        }
    }

    #[inline(never)]
    fn try_other_frames(&mut self, marks: &mut Marks, options: Options, totals: &Totals) {
        // `7-2` is never legal as three balls of one frame, so only a refused card or a lone item can hold one.
        if (self.fault.is_some() || marks.item_count() == 1) && tidy::find_hyphens(marks) {
            self.play(marks);
        }
        if options.reading != Reading::Marks {
            *self = settle_tens(marks, *self, options, totals);
            *self = self.fault.and_then(|_| blame_a_roll(marks)).unwrap_or(*self);
        }
    }

    #[inline]
    pub(crate) fn game(&self, options: Options) -> Option<Game> {
        self.fault.is_none().then(|| self.replay.game.rescored(options.scoring))
    }

    #[inline]
    pub(crate) fn is_finished(&self, options: Options) -> bool {
        self.fault.is_none() && self.replay.game.is_over_under(options.scoring)
    }

    pub(crate) fn failed_as(&self, kind: ErrorKind) -> bool {
        self.fault.is_some_and(|fault| fault.kind == kind)
    }
}

/// Among numbers that are nearly all single balls, a `12` is a mistyped ball and not a frame.
#[cold]
fn blame_a_roll(marks: &mut Marks) -> Option<Outcome> {
    let others = marks.items().filter(|item| item.len() > 1 && !tidy::is_ten(item)).count();
    let singles = marks.items().filter(|item| item.len() == 1).count();
    let rolls = (others > 0 && 3 * others <= singles && are_rolls(marks, Reading::Rolls))
        .then(|| tidy::as_rolls(marks))?;
    let outcome = Some(Outcome::of(&rolls)).filter(|outcome| outcome.fault.is_some())?;
    *marks = rolls;
    Some(outcome)
}

/// Whether each number among the marks is one ball.
#[inline(never)]
fn are_rolls(marks: &Marks, reading: Reading) -> bool {
    let bare_numbers = || {
        let is_number = |item: &[Token]| tidy::number(item).is_some() || item[0].mark.kind == Kind::Blank;
        marks.are_numeric() && !marks.are_boxed() && marks.items().all(is_number)
    };
    let look_like_frames = || marks.item_count() > 1 && marks.items().all(|item| item.len() == 2);
    let balls_and_tens =
        || marks.has(Kind::Zero) && marks.items().all(|item| item.len() == 1 || tidy::is_ten(item));
    match reading {
        Reading::Marks => false,
        Reading::Auto => balls_and_tens(),
        Reading::Rolls => balls_and_tens() || bare_numbers(),
        Reading::PreferRolls => balls_and_tens() || (bare_numbers() && !look_like_frames()),
    }
}

/// Decides whether `10` among frames is a strike. `as_marks` is the outcome if it is a 1 and a miss.
fn settle_tens(marks: &mut Marks, as_marks: Outcome, options: Options, totals: &Totals) -> Outcome {
    let Some(index) = tidy::first_ten(marks) else { return as_marks };
    // A card that was refused before its first `10` is refused there under either reading.
    let refused_earlier =
        as_marks.fault.is_some_and(|fault| fault.index < index && fault.kind != ErrorKind::Unreadable);
    if refused_earlier || has_early_x(marks) {
        return as_marks;
    }
    let strikes = tidy::tens_as_strikes(marks);
    let as_strikes = Outcome::of(&strikes);
    let settled_by = |fits: fn(&Totals, &Game) -> bool| {
        let [marks, strikes] = [as_marks, as_strikes]
            .map(|reading| reading.game(options).is_some_and(|game| fits(totals, &game)));
        (totals.count() > 0 && marks != strikes).then_some(strikes)
    };
    let chosen = (options.reading == Reading::Rolls).then_some(true);
    match chosen
        .or_else(|| settled_by(Totals::mostly_fit))
        .or_else(|| settled_by(|totals, game| totals.mostly_fit(game) && totals.all_fit(game)))
    {
        Some(true) => {
            *marks = strikes;
            as_strikes
        }
        Some(false) => as_marks,
        None => Outcome { fault: Some(Fault { kind: ErrorKind::Ambiguous, index }), ..as_marks },
    }
}

/// Whether an `X` stands in frames 1 to 9, which shows that the writer does not use `10` for a strike.
fn has_early_x(marks: &Marks) -> bool {
    marks.iter().position(|token| token.mark.kind == Kind::Strike).is_some_and(|index| {
        let mut replay = Replay::START;
        match replay.run(marks, 0..index) {
            Ok(()) => replay.game.lane().frame < 10,
            Err(_) => {
                marks[..=index].iter().filter(|token| token.gap >= marks.frame_gap().max(Gap::Apart)).count()
                    < 10
            }
        }
    })
}
