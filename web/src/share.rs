//! What a link may hold: the least text that gives the same games, scores and mistakes.

use serde::Serialize;
use tenpin::{Error, ErrorKind, Finding, Part, excerpt};

use crate::export::{self, Format};
use crate::fault::Fault;
use crate::settings::Input;

#[derive(Serialize)]
pub(crate) struct Shared {
    text: String,
    /// If not, it is only a table of the games' marks, which needs no hints to be read.
    whole: bool,
    /// How many things that may be games were not read, and so are not in it.
    unread: usize,
}

pub(crate) fn of(input: &Input<'_>, text: &str) -> Result<Shared, Fault> {
    let kept = excerpt(text, input.settings.options(), &Input::new(input.settings, text, None)?.hints);
    let (own, theirs) = (gist(input), gist(&Input::new(input.settings, &kept, None)?));
    let unread = input.cards().filter(|card| card.errors().iter().any(is_unread)).count();
    let whole = own == theirs;
    let text =
        if whole { kept } else { String::from_utf8_lossy(&export::file(input, Format::Games)?).into() };
    Ok(Shared { text: text.trim_start_matches('\u{feff}').into(), whole, unread })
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
            Some(format!(
                "{:?}",
                (about, card.game().map_err(Error::code), totals, found(card.check().findings()))
            ))
        }
        Part::Tally(tally) => Some(format!("{:?}", (tally.name(), tally.scores(), found(tally.findings())))),
        _ => None,
    };
    input.checked().flatten().filter_map(told).collect()
}
