//! A mistake on a card, in a scorekeeper's words.

use std::fmt::{self, Write};

use super::cause::{cause, of_digits};
use super::fill::Fills;
use super::repair::Repair;
use super::slips::Slip;
use crate::card::draft::Draft;
use crate::notation::syntax::Mark;
use crate::notation::totals::Totals;
use crate::{Card, Error, Finding, FindingKind, Game, Scoring};

/// Nearly every message about a slip fits in this, so it is allocated only once.
const USUAL_MESSAGE_BYTES: usize = 192;

impl Finding {
    fn of_slip(kind: FindingKind, slip: &Slip, message: String) -> Self {
        Self {
            written: Some(slip.written),
            expected: slip.expected.try_into().ok(),
            ..Self::new(kind, slip.frame, message)
        }
    }

    pub(super) fn slip(game: &Game, totals: &Totals, slip: &Slip) -> Self {
        let mut message = String::with_capacity(USUAL_MESSAGE_BYTES);
        // Writing to a `String` cannot fail.
        let _ = write_slip(&mut message, game, totals, slip);
        Self::of_slip(slip.kind, slip, message)
    }

    /// A wrong total for the whole game that has the handicap in it, in the sheet's own figures.
    pub(super) fn total_with_handicap(draft: &Draft, written: u16, score: u16) -> Self {
        let written = draft.as_on_sheet(written);
        let expected = draft.as_on_sheet(score);
        let mut message =
            format!("the frames add up to {score}{}, the card says {written}", draft.with_handicap(score));
        if let Some(cause) = of_digits(written.into(), expected.into()) {
            message += &format!("; {cause}");
        }
        Self::of_figure(FindingKind::WrongGameTotal, written, expected, message)
    }

    /// The findings for the slips in the most likely of these games. If another game has its first slip elsewhere,
    /// they are uncertain.
    pub(super) fn slips_of_fills(totals: &Totals, fills: &[(Game, Vec<Slip>)]) -> Vec<Self> {
        let Some((game, slips)) = fills.first() else { return Vec::new() };
        let frame = |slips: &[Slip]| slips[0].frame.unwrap_or(10);
        let other = fills.iter().find(|(_, other)| frame(other) != frame(slips));
        let rival = match other {
            Some((_, other)) => {
                Some(format!("other pins for the `?` and an adding mistake in frame {}", frame(other)))
            }
            None => fills
                .iter()
                .any(|(_, other)| other[0].expected != slips[0].expected)
                .then(|| "other pins for the `?` and a different total".to_owned()),
        };
        slips.iter().map(|slip| Self::slip(game, totals, slip).among(&rival)).collect()
    }

    /// A finding for each step of a repair.
    pub(super) fn wrong_marks(game: &Game, totals: &Totals, repair: &Repair<'_>) -> Vec<Self> {
        let steps = repair.steps();
        let with = if steps.len() > 1 { ", with one more change," } else { "" };
        let what = if repair.found.rewrite.is_some() { "frame" } else { "ball" };
        let finding = |(frame, step): (u8, String)| Self {
            written: totals.at(frame).map(|total| total.value),
            expected: game.running_totals().nth(usize::from(frame) - 1),
            ..Self::new(
                FindingKind::WrongMark,
                Some(frame),
                format!("a {what} looks miscopied: {step}{with} would make every total right"),
            )
        };
        steps.into_iter().map(finding).collect()
    }

    pub(super) fn missing_total((frame, right): (u8, u16)) -> Self {
        let message = format!(
            "frame {frame}: its total of {right} was left out, so the later totals are each one frame too early"
        );
        Self { expected: Some(right), ..Self::new(FindingKind::MissingTotal, Some(frame), message) }
    }

    pub(super) fn other_scoring(message: String, first: Option<&Slip>) -> Self {
        let kind = FindingKind::OtherScoring;
        match first {
            Some(slip) => Self::of_slip(kind, slip, message),
            None => Self::new(kind, None, message),
        }
    }

    pub(super) fn wrong_leave(error: &Error) -> Self {
        let frame = error.frame().map(|frame| frame.to_string()).unwrap_or_default();
        let detail = error.detail().unwrap_or_default();
        let help = error.help().unwrap_or_default();
        Self::new(FindingKind::WrongLeave, error.frame(), format!("frame {frame}: {detail}; {help}"))
    }

    pub(super) fn frame_scores(first: &Slip) -> Self {
        let message =
            "the card has each frame's score instead of a running total; all of those scores are right";
        Self::of_slip(FindingKind::FrameScores, first, message.to_owned())
    }

    pub(super) fn unfinished(game: &Game, written: Option<u16>) -> Self {
        let lane = game.lane();
        let total = written.map(|total| format!(", but gives a total of {total}")).unwrap_or_default();
        let message = format!("the card stops before ball {} of frame {}{total}", lane.ball, lane.frame);
        Self { written, ..Self::new(FindingKind::Unfinished, Some(lane.frame), message) }
    }

    pub(super) fn unreadable(card: &Card, fills: &Fills, near: &[(Game, Vec<Slip>)]) -> Self {
        let frame =
            card.written().frames().position(|frame| frame.marks().any(|(mark, _)| mark == Mark::Unreadable));
        let message = match (fills.count, fills.score) {
            (0, _) => match near {
                [] => "no game fits both the readable balls and the written totals".to_owned(),
                [(game, _)] => {
                    format!("no game fits every total; if the adding was wrong, this one fits: `{game}`")
                }
                [(game, _), ..] => {
                    format!(
                        "no game fits every total; if the adding was wrong, several fit, such as `{game}`"
                    )
                }
            },
            (1, Some(score)) => format!("one game fits the unreadable balls, and it scores {score}"),
            (1, None) => "one game fits the unreadable balls".to_owned(),
            (count, Some(score)) => format!("{count} games fit the unreadable balls, and all score {score}"),
            (count, None) => {
                format!("{count} games fit the unreadable balls, so the final score is not known")
            }
        };
        let rivals = fills.games.iter().skip(1).take(1).map(|game| format!("`{game}`")).collect();
        Self {
            rivals,
            ..Self::new(FindingKind::Unreadable, frame.map(|index| index.min(9) as u8 + 1), message)
        }
    }
}

fn write_slip(out: &mut String, game: &Game, totals: &Totals, slip: &Slip) -> fmt::Result {
    let sum = slip.frame.and_then(|frame| game.sums().nth(usize::from(frame) - 1));
    match sum {
        Some(sum) => {
            write!(out, "frame {}: ", sum.frame())?;
            let before = (sum.frame() > 1).then(|| slip.expected - i32::from(sum.score().unwrap_or(0)));
            // A strike or spare is 10 to a scorekeeper, however many balls it took.
            let pins: Vec<i32> = sum.pins().flatten().map(i32::from).collect();
            let balls_in_frame = sum.own().len();
            let ten = (pins.len() == 3).then(|| pins[..balls_in_frame].iter().sum());
            let terms = before
                .into_iter()
                .chain(ten)
                .chain(pins[if ten.is_some() { balls_in_frame } else { 0 }..].iter().copied());
            for (place, term) in terms.enumerate() {
                write!(out, "{}{term}", if place == 0 { "" } else { " + " })?;
            }
            write!(out, " = {}", slip.expected)?;
        }
        None if game.final_score().map(i32::from) == Some(slip.expected) => {
            write!(out, "the frames add up to {}", slip.expected)?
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
        write!(out, "; the totals before it are blank, so the mistake may be as early as frame {since}")?;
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
