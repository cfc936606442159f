//! The tally of scores that stand in no table of sums, as those of JSON or of a list of games do.

use std::ops::Range;

use crate::card::draft::Draft;
use crate::notation::facts::Status;
use crate::sheet::part::ScoredGame;
use crate::sheet::part::figure::{Figure, is_blind};
use crate::{Error, ErrorKind, Tally};

pub(super) fn tally(draft: &Draft, scores: Vec<(Option<i32>, Range<usize>)>) -> Tally {
    let (mut errors, count) = (Vec::new(), scores.len());
    let scored = |(place, (pins, span)): (usize, (Option<i32>, Range<usize>))| {
        let (score, text) = (
            pins.and_then(|pins| u16::try_from(pins).ok()).filter(|&pins| pins <= 300),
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
    let own = scored.iter().map(|own| own.score.filter(|_| own.status == Status::Bowled).map(u32::from));
    let tally = Tally {
        line: draft.number,
        worksheet: draft.worksheet.clone(),
        name: draft.name.clone(),
        facts: draft.facts.clone(),
        row: draft.text.as_str().into(),
        series: own.sum::<Option<u32>>().filter(|_| (2..=12).contains(&count)),
        errors,
        ..Tally::default()
    };
    tally.with_scored(scored)
}
