//! What the keypad shows: some cards as boxes, the keys that fit, and a live night's series.

use std::iter::repeat;

use serde::Serialize;
use tenpin::{Finding, Leave, Mark};

use super::{Cursor, Keypad, Pad};
use crate::draft::Draft;
use crate::marks::{Entry, rules_in_words};
use crate::report::{self, Problem};

const SYMBOLS: &str = "123456789-X/F?";

/// The most paper cards that are on the grid at once. A live game shows all of its own.
const PAGE: usize = 8;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Grid<'a> {
    rows: Vec<GridRow<'a>>,
    count: usize,
    cursor: Option<Cursor>,
    fits: Vec<char>,
    /// The pins that may be standing before the ball.
    pins: Vec<u8>,
    /// The number and date of each live game, and the place among them of the one that is shown.
    games: Vec<(u32, Option<&'a str>)>,
    round: Option<usize>,
    /// The date of the cards that are shown.
    date: Option<&'a str>,
    is_begun: bool,
    is_over: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct GridRow<'a> {
    index: usize,
    name: Option<&'a str>,
    is_away: bool,
    /// A Baker team's bowlers, in their order and for each frame.
    order: String,
    bowlers: Vec<&'a str>,
    /// The name of its rules, unless they are the usual ones.
    rules: Option<String>,
    frames: Vec<Vec<String>>,
    /// Each frame's leaves, drawn.
    leaves: Vec<String>,
    written: [Option<u16>; 10],
    running: Vec<u16>,
    score: Option<u16>,
    best: Option<u16>,
    /// In a live game, the bowler's finished games of that night, up to this one.
    series: Vec<u16>,
    wrong_frames: Vec<u8>,
    problems: Vec<Problem>,
}

impl Keypad<'_> {
    pub(crate) fn grid(&self, pad: &Pad) -> Grid<'_> {
        let cursor = self.cursor(pad);
        let round = self.round(pad).filter(|_| pad.is_live);
        let rounds = if pad.is_live { self.rounds() } else { Vec::new() };
        let shown = self.shown_card(pad);
        let first = shown.unwrap_or(0) / PAGE * PAGE;
        let cards =
            round.as_ref().map_or(first..self.all.len().min(first + PAGE), |round| round.cards.clone());
        let is_typed = |card| cursor.is_some_and(|at| at.card == card && at.is_typing);
        Grid {
            count: self.all.len(),
            cursor,
            fits: SYMBOLS
                .chars()
                .filter(|&symbol| cursor.is_some_and(|at| self.fits(pad, at, symbol)))
                .collect(),
            pins: cursor.filter(|at| !at.is_total).map(|at| self.rack(at)).unwrap_or_default(),
            games: rounds
                .iter()
                .map(|round| (round.number, self.all[round.cards.start].date.as_deref()))
                .collect(),
            round: rounds.iter().position(|round| round.cards == cards),
            date: shown.and_then(|card| self.all[card].date.as_deref()),
            is_begun: round.as_ref().is_some_and(|round| self.is_begun(round)),
            is_over: round.is_some_and(|round| self.is_over(&round)),
            rows: cards.map(|card| self.row(card, pad.is_live, is_typed(card))).collect(),
        }
    }

    fn fits(&self, pad: &Pad, at: Cursor, symbol: char) -> bool {
        let (rules, before) = (self.rules(at.card), self.before(at));
        Entry::of_symbol(symbol).is_some_and(|entry| match pad.is_live {
            true => rules.bowled(at.frame, before, &entry).is_some(),
            false => rules.fits(at.frame, before, &entry),
        })
    }

    /// Half a total is no mistake, so a card is not checked while one `is_typed`.
    fn row(&self, index: usize, is_live: bool, is_typed: bool) -> GridRow<'_> {
        let (draft, earlier) = (&self.all[index], &self.all[..index]);
        let checked = draft.card.as_deref().filter(|_| !is_typed).map(|card| (card, card.check()));
        let (mut game, mut wrong_frames, mut problems) = (draft.game(), Vec::new(), Vec::new());
        if let Some((card, audit)) = &checked {
            let findings = audit.findings().iter().filter(|finding| finding.code() != "unfinished");
            wrong_frames.extend(
                card.errors()
                    .iter()
                    .filter_map(tenpin::Error::frame)
                    .chain(findings.filter_map(Finding::frame)),
            );
            problems = report::mistakes(
                self.input,
                self.text,
                card,
                audit,
                earlier.iter().filter(|other| other.card.is_some()).count(),
            );
            if let (Err(_), [only]) = (card.game(), audit.repairs()) {
                game = Some(*only).filter(|_| audit.score().is_some()).unwrap_or(game);
            }
        }
        let is_of_series = |other: &&Draft| is_live && other.name == draft.name && other.date == draft.date;
        let series = self.all[..=index].iter().filter(is_of_series);
        let is_legal = draft.card.as_ref().is_some_and(|card| card.game().is_ok());
        GridRow {
            index,
            name: draft.name.as_deref(),
            is_away: draft.notes.is_away,
            order: draft.notes.lineup(),
            rules: rules_in_words(&game),
            bowlers: draft.notes.bowlers().collect(),
            frames: shown(draft),
            leaves: leaves(draft)
                .map(|leaves| leaves.into_iter().flatten().map(Leave::to_svg).collect())
                .collect(),
            written: draft.totals,
            running: game.running_totals().collect(),
            score: checked.and_then(|(_, audit)| audit.score()).or(game.score().ok().filter(|_| is_legal)),
            best: is_legal.then(|| game.max_score()),
            series: series.filter_map(|other| other.card.as_ref()?.score().ok()).collect(),
            wrong_frames,
            problems,
        }
    }
}

fn leaves(draft: &Draft) -> impl Iterator<Item = [Option<Leave>; 3]> {
    draft.card.iter().flat_map(|card| card.written().frames().map(|frame| frame.leaves()))
}

/// The marks without their leaves, but ringed where those are splits.
fn shown(draft: &Draft) -> Vec<Vec<String>> {
    let symbol = |(entry, leave): (&Entry, Option<Leave>)| match leave.filter(|leave| leave.is_split()) {
        Some(split) if entry.mark != Mark::Strike => Entry::new(Mark::Split(split.count())).to_string(),
        _ => Entry::new(entry.mark).to_string(),
    };
    let frames = draft.frames.iter().zip(leaves(draft).chain(repeat([None; 3])));
    frames
        .map(|(entries, leaves)| {
            entries.iter().zip(leaves.into_iter().chain(repeat(None))).map(symbol).collect()
        })
        .collect()
}
