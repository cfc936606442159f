//! What the keypad shows: some cards as boxes, the keys that fit, and a live night's series.

use std::iter::repeat;

use serde::Serialize;
use tenpin::{Finding, Leave};

use super::{Cursor, Keypad, Pad};
use crate::draft::{Draft, Frames, parted};
use crate::report::{self, Problem};
use crate::settings::Input;

const MARKS: [&str; 14] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "-", "X", "/", "F", "?"];

/// The most paper cards that are on the grid at once. A live game shows all of its own.
const PAGE: usize = 8;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Grid<'a> {
    rows: Vec<Row<'a>>,
    count: usize,
    cursor: Option<Cursor>,
    fits: Vec<&'static str>,
    /// The pins that may be standing before the ball.
    pins: Vec<u8>,
    /// The number of the live game.
    game: Option<u32>,
    is_over: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row<'a> {
    index: usize,
    name: Option<&'a str>,
    is_away: bool,
    /// A Baker team's bowlers, as they are written and for each frame.
    order: &'a str,
    bowlers: Vec<&'a str>,
    frames: Frames,
    /// Each frame's leaves, drawn.
    leaves: Vec<String>,
    written: [Option<u16>; 10],
    running: Vec<u16>,
    score: Option<u16>,
    best: Option<u16>,
    /// In a live game, the bowler's finished games up to this one.
    series: Vec<u16>,
    wrong_frames: Vec<u8>,
    problems: Vec<Problem>,
}

impl Keypad<'_> {
    pub(crate) fn grid(&self, input: &Input<'_>, pad: &Pad) -> Grid<'_> {
        let (cursor, round) = (self.cursor(pad), self.round().filter(|_| pad.is_live));
        let first = cursor.map_or(self.all.len().saturating_sub(1), |cursor| cursor.card) / PAGE * PAGE;
        let cards =
            round.as_ref().map_or(first..self.all.len().min(first + PAGE), |round| round.cards.clone());
        let fits = |mark: &&str| {
            cursor.is_some_and(|at| match pad.is_live {
                true => self.rules(at.card).bowled(at.frame, self.before(at), mark).is_some(),
                false => self.rules(at.card).fits(at.frame, self.before(at), mark),
            })
        };
        let is_typed = |card| cursor.is_some_and(|at| at.card == card && at.is_typing);
        Grid {
            rows: cards.map(|card| self.row(input, card, pad.is_live, is_typed(card))).collect(),
            count: self.all.len(),
            cursor,
            fits: MARKS.into_iter().filter(fits).collect(),
            pins: cursor.filter(|at| !at.is_total).map(|at| self.rack(at).1).unwrap_or_default(),
            game: round.as_ref().map(|round| round.number),
            is_over: round.is_some_and(|round| self.is_over(&round)),
        }
    }

    /// Half a total is no mistake, so a card is not checked while one `is_typed`.
    fn row(&self, input: &Input<'_>, index: usize, is_live: bool, is_typed: bool) -> Row<'_> {
        let (draft, earlier) = (&self.all[index], &self.all[..index]);
        let checked = draft.card.as_deref().filter(|_| !is_typed).map(|card| (card, card.check()));
        let (mut game, mut wrong_frames, mut problems) =
            (self.rules(index).game(draft), Vec::new(), Vec::new());
        if let Some((card, audit)) = &checked {
            let findings = audit.findings().iter().filter(|finding| finding.code() != "unfinished");
            wrong_frames.extend(
                card.errors()
                    .iter()
                    .filter_map(tenpin::Error::frame)
                    .chain(findings.filter_map(Finding::frame)),
            );
            problems = report::mistakes(
                input,
                self.text,
                card,
                audit,
                earlier.iter().filter(|other| other.card.is_some()).count(),
            );
            if let (Err(_), [only]) = (card.game(), audit.repairs()) {
                game = Some(*only).filter(|_| audit.score().is_some()).unwrap_or(game);
            }
        }
        let own = self.all[..=index].iter().filter(|other| is_live && other.name == draft.name);
        let is_legal = draft.card.as_ref().is_some_and(|card| card.game().is_ok());
        Row {
            index,
            name: draft.name.as_deref(),
            is_away: draft.notes.is_away,
            order: &draft.notes.order,
            bowlers: draft.notes.bowlers().collect(),
            frames: shown(draft),
            leaves: leaves(draft).map(|own| own.into_iter().flatten().map(Leave::to_svg).collect()).collect(),
            written: draft.totals,
            running: game.running_totals().collect(),
            score: checked.and_then(|(_, audit)| audit.score()).or(game.score().ok().filter(|_| is_legal)),
            best: is_legal.then(|| game.max_score()),
            series: own.filter_map(|other| other.card.as_ref()?.score().ok()).collect(),
            wrong_frames,
            problems,
        }
    }
}

fn leaves(draft: &Draft) -> impl Iterator<Item = [Option<Leave>; 3]> {
    draft.card.iter().flat_map(|card| card.written().frames().map(|frame| frame.leaves()))
}

/// The marks without their leaves, but ringed where those are splits.
fn shown(draft: &Draft) -> Frames {
    let spelt = |(mark, leave): (&String, Option<Leave>)| match leave.filter(|leave| leave.is_split()) {
        Some(split) if mark != "X" => format!("({})", split.count()),
        _ => parted(mark).0.into(),
    };
    let frames = draft.frames.iter().zip(leaves(draft).chain(repeat([None; 3])));
    frames
        .map(|(marks, leaves)| marks.iter().zip(leaves.into_iter().chain(repeat(None))).map(spelt).collect())
        .collect()
}
