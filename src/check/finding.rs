//! A mistake on a card, in a scorekeeper's words.

use std::fmt::{self, Write};

use super::cause::cause;
use super::fill::Fills;
use super::repair::Repair;
use super::slips::Slip;
use crate::notation::syntax::Mark;
use crate::totals::Totals;
use crate::{Card, Game, Scoring};

/// The sort of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// This frame was added wrongly, and the later totals build on it.
    CarriedSlip,
    /// This frame's total alone is wrong.
    WrongTotal,
    /// No single slip explains the totals, and one different mark does.
    WrongMark,
    /// The final total written for the game is wrong.
    WrongGameTotal,
    /// The card has `?` marks.
    Unreadable,
    /// The card stops before the game is over.
    Unfinished,
    /// The card adds up under the other way of scoring, or as no-tap.
    OtherScoring,
    /// Each frame's own score stands where its running total should.
    FrameScores,
}

impl FindingKind {
    /// The name that scripts can rely on, such as `carried-slip`.
    pub fn code(self) -> &'static str {
        match self {
            Self::CarriedSlip => "carried-slip",
            Self::WrongTotal => "wrong-total",
            Self::WrongMark => "wrong-mark",
            Self::WrongGameTotal => "wrong-game-total",
            Self::Unreadable => "unreadable",
            Self::Unfinished => "unfinished",
            Self::OtherScoring => "other-scoring",
            Self::FrameScores => "frame-scores",
        }
    }
}

/// One mistake. Its `Display` reads `frame 8: 112 + 10 + 8 = 130, the card says 140; it is off by ten`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    kind: FindingKind,
    frame: Option<u8>,
    written: Option<u16>,
    expected: Option<u16>,
    message: String,
}

impl Finding {
    /// The sort of mistake.
    pub fn kind(&self) -> FindingKind {
        self.kind
    }

    /// Short for `kind().code()`.
    pub fn code(&self) -> &'static str {
        self.kind.code()
    }

    /// The frame, from 1, unless the mistake is one of the whole card.
    pub fn frame(&self) -> Option<u8> {
        self.frame
    }

    /// The total that the card gives there.
    pub fn written(&self) -> Option<u16> {
        self.written
    }

    /// The total that it should give, building on any earlier slip that was carried.
    pub fn expected(&self) -> Option<u16> {
        self.expected
    }

    fn new(kind: FindingKind, frame: Option<u8>, message: String) -> Self {
        Self { kind, frame, written: None, expected: None, message }
    }

    fn of_slip(kind: FindingKind, slip: &Slip, message: String) -> Self {
        Self {
            written: Some(slip.written),
            expected: slip.expected.try_into().ok(),
            ..Self::new(kind, slip.frame, message)
        }
    }

    pub(super) fn slip(game: &Game, totals: &Totals, slip: &Slip, remark: &str) -> Self {
        let mut message = String::with_capacity(192);
        // Writing to a `String` cannot fail.
        let _ = write_slip(&mut message, game, totals, slip);
        message.push_str(remark);
        Self::of_slip(slip.kind, slip, message)
    }

    pub(super) fn wrong_mark(game: &Game, totals: &Totals, likeliest: &Repair, repairs: usize) -> Self {
        let frame = likeliest.frame();
        let others = match repairs {
            1 => String::new(),
            2 => "; so would one other change".to_owned(),
            _ => format!("; so would {} other changes", repairs - 1),
        };
        Self {
            written: totals.at(frame).map(|total| total.value),
            expected: game.running_totals().nth(usize::from(frame) - 1),
            ..Self::new(
                FindingKind::WrongMark,
                Some(frame),
                format!("a mark looks miscopied: {likeliest} would make every total right{others}"),
            )
        }
    }

    pub(super) fn other_scoring(message: String, first: Option<&Slip>) -> Self {
        let kind = FindingKind::OtherScoring;
        match first {
            Some(slip) => Self::of_slip(kind, slip, message),
            None => Self::new(kind, None, message),
        }
    }

    pub(super) fn frame_scores(first: &Slip) -> Self {
        let message = "the totals are each frame's own score, all of them right, and not running totals";
        Self::of_slip(FindingKind::FrameScores, first, message.to_owned())
    }

    pub(super) fn unfinished(game: &Game, written: Option<u16>) -> Self {
        let lane = game.lane();
        let total = written.map(|total| format!(", yet it gives a total of {total}")).unwrap_or_default();
        let message = format!("the card stops before ball {} of frame {}{total}", lane.ball, lane.frame);
        Self { written, ..Self::new(FindingKind::Unfinished, Some(lane.frame), message) }
    }

    pub(super) fn unreadable(card: &Card, fills: &Fills) -> Self {
        let frame =
            card.written().frames().position(|frame| frame.marks().any(|(mark, _)| mark == Mark::Unreadable));
        let message = match (fills.count, fills.score) {
            (0, _) => "no game fits the marks that can be read and the written totals".to_owned(),
            (1, Some(score)) => format!("one game fits the unreadable marks, and it scores {score}"),
            (1, None) => "one game fits the unreadable marks".to_owned(),
            (count, Some(score)) => format!("{count} games fit the unreadable marks, and all score {score}"),
            (count, None) => format!("{count} games fit the unreadable marks, with no one final score"),
        };
        Self::new(FindingKind::Unreadable, frame.map(|index| index.min(9) as u8 + 1), message)
    }
}

fn write_slip(out: &mut String, game: &Game, totals: &Totals, slip: &Slip) -> fmt::Result {
    let sum = slip.frame.and_then(|frame| game.sums().nth(usize::from(frame) - 1));
    match sum {
        Some(sum) => {
            write!(out, "frame {}: ", sum.frame())?;
            let before = (sum.frame() > 1).then(|| slip.expected - i32::from(sum.score().unwrap_or(0)));
            // A strike or spare is 10 to a scorekeeper, however many balls it took.
            let (pins, own): (Vec<i32>, _) = (sum.pins().flatten().map(i32::from).collect(), sum.own().len());
            let ten = (pins.len() == 3).then(|| pins[..own].iter().sum());
            let terms = before
                .into_iter()
                .chain(ten)
                .chain(pins[if ten.is_some() { own } else { 0 }..].iter().copied());
            for (place, term) in terms.enumerate() {
                write!(out, "{}{term}", if place == 0 { "" } else { " + " })?;
            }
            write!(out, " = {}", slip.expected)?;
        }
        None if game.final_score().map(i32::from) == Some(slip.expected) => {
            write!(out, "the marks make {}", slip.expected)?
        }
        None => write!(out, "the running totals end at {}", slip.expected)?,
    }
    write!(out, ", the card says {}", slip.written)?;
    if let Some(cause) = cause(game, slip) {
        write!(out, "; {cause}")?;
    }
    if let Some(frame) = slip.frame.filter(|&frame| frame > 1 && totals.at(frame - 1).is_none()) {
        let since =
            (1..frame).rev().take_while(|&earlier| totals.at(earlier).is_none()).last().unwrap_or(frame);
        write!(out, "; with no total before it, the slip may be as early as frame {since}")?;
    }
    Ok(())
}

pub(super) fn adds_up_under(scoring: Scoring) -> String {
    let name = match scoring {
        Scoring::Traditional => "traditional",
        Scoring::CurrentFrame => "current-frame",
    };
    format!("the card adds up under {name} scoring")
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.message)
    }
}
