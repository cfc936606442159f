//! Makes a tally of scores that are not in a table with sums, such as those in JSON or in a list of games.

use std::ops::Range;

use crate::card::draft::Draft;
use crate::notation::facts::Status;
use crate::sheet::part::ScoredGame;
use crate::sheet::part::figure::{Figure, PERFECT, is_blind};
use crate::{Error, ErrorKind, Tally};

/// A longer list of scores is a season or a log, so its sum is not a series.
const GAMES_IN_A_SERIES: std::ops::RangeInclusive<usize> = 2..=12;

pub(super) fn tally(draft: &Draft, scores: Vec<(Option<i32>, Range<usize>)>) -> Tally {
    let (mut errors, count) = (Vec::new(), scores.len());
    let scored = |(place, (pins, span)): (usize, (Option<i32>, Range<usize>))| {
        let (score, text) = (
            pins.and_then(|pins| u16::try_from(pins).ok()).filter(|&pins| i32::from(pins) <= PERFECT),
            &draft.text[span.clone()],
        );
        let (status, note) = match (draft.facts.listed.as_ref().map(|listed| listed.status), score) {
            (Some(Status::Bowled) | None, None) if is_blind(text) => (Status::Blind, None),
            (Some(Status::Bowled) | None, None) => {
                let error = Error::from(ErrorKind::BadScore)
                    .because(format!("`{text:.20}` is not a whole number from 0 to 300"))
                    .with_help("correct the score, or delete it");
                errors.push(draft.locate(error, span.clone()));
                (Status::Refused, None)
            }
            (Some(status), _) => (status, None),
            (None, _) => Figure::status_of(text, draft.facts.absence),
        };
        let (place, note) =
            ((count > 1).then_some(place), note.map(|note| Box::new(draft.locate(note, span))));
        ScoredGame { score, status, handicap: draft.facts.handicap, place, heading: None, note }
    };
    let scored: Vec<ScoredGame> = scores.into_iter().enumerate().map(scored).collect();
    let bowled =
        scored.iter().map(|game| game.score.filter(|_| game.status == Status::Bowled).map(u32::from));
    let tally = Tally {
        line: draft.number,
        worksheet: draft.worksheet.clone(),
        name: draft.name.clone(),
        facts: draft.facts.clone(),
        row: draft.text.as_str().into(),
        series: bowled.sum::<Option<u32>>().filter(|_| GAMES_IN_A_SERIES.contains(&count)),
        errors,
        ..Tally::default()
    };
    tally.with_scored(scored)
}
