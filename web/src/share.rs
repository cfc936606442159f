//! What a link may hold: the least text that gives the same games, scores and mistakes.

use serde::Serialize;
use tenpin::record::Csv;
use tenpin::{Error, ErrorKind, Finding, Part, Status, excerpt};

use crate::fault::Fault;
use crate::season;
use crate::settings::Input;

#[derive(Serialize)]
pub(crate) struct Shared {
    text: String,
    /// If not, it is only the list of its games, which needs no hints to be read.
    whole: bool,
    /// How many things that may be games were not read, and so are not in it.
    unread: usize,
    /// How many games and scores were refused, and are in it as they were written.
    refused: usize,
}

pub(crate) fn of(input: &Input<'_>, text: &str) -> Result<Shared, Fault> {
    let kept = excerpt(text, input.settings.options(), &Input::new(input.settings, text, None)?.hints);
    let (own, theirs) = (gist(input), gist(&Input::new(input.settings, &kept, None)?));
    let unread = input.cards().filter(|card| card.errors().iter().any(is_unread)).count();
    let whole = own == theirs;
    let games = season::games(input, |_, _| ())?;
    let legal = games.iter().filter(|game| game.status() != Status::Refused);
    let refused = (games.iter().len() - legal.clone().count()).saturating_sub(unread);
    if whole || legal.clone().next().is_none() {
        return Ok(Shared { text: if whole { kept } else { String::new() }, whole, unread, refused });
    }
    let text = String::from_utf8_lossy(&Csv::of_listed(Vec::new(), false, legal)?).into();
    Ok(Shared { text, whole, unread: unread + refused, refused: 0 })
}

fn is_unread(error: &Error) -> bool {
    error.kind() == ErrorKind::Skipped
}

/// All that checking a sheet tells, but for the places.
fn gist(input: &Input<'_>) -> Vec<String> {
    let found = |findings: &[Finding]| -> Vec<_> {
        findings.iter().map(|finding| (finding.code(), finding.written(), finding.expected())).collect()
    };
    let told = |part: Part| match part {
        Part::Card(card) if !card.errors().iter().any(is_unread) => {
            let about = [card.name(), card.date(), card.team(), card.game_number()];
            let totals = (card.written_total(), card.written_running_totals());
            let racks = (card.kind(), card.leaves().collect::<Vec<_>>(), card.bowlers());
            Some(format!(
                "{:?}",
                (about, racks, card.game().map_err(Error::code), totals, found(card.check().findings()))
            ))
        }
        Part::Tally(tally) => Some(format!("{:?}", (tally.name(), tally.scores(), found(tally.findings())))),
        _ => None,
    };
    input.checked().flatten().filter_map(told).collect()
}
