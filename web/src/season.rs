//! A sheet and those that go with it, as one season.

use std::collections::HashMap;
use std::ops::Range;

use serde::Deserialize;
use serde_json::{Value, json};
use tenpin::record::Diagnostic;
use tenpin::render::{Racks, Season, games_html};
use tenpin::{Bowler, Error, Games, Logbook, Part, Status};

use crate::settings::Input;

/// The most names that can be chosen from, to count one as another.
const MOST_NAMES: usize = 2000;

/// The games of `tenpin games`. `each` sees every part on the way, with the place of its input from 0.
pub(crate) fn games(
    input: &Input<'_>,
    mut each: impl FnMut(usize, Result<Part, Error>),
) -> Result<Games, Error> {
    let own = input.settings;
    let mut logbook = Logbook::new();
    own.aliases.iter().for_each(|(name, bowler)| logbook.alias(name, bowler));
    let others = own.others.iter().map(|other| {
        let input = Input::new(&other.options, &other.text, other.file.as_deref())?;
        Ok(Input { hints: own.add_aliases(input.hints), ..input })
    });
    for (place, input) in [input].into_iter().chain(&others.collect::<Result<Vec<_>, Error>>()?).enumerate() {
        logbook.begin(input.settings.source.as_deref().unwrap_or("-"));
        logbook.dates(input.settings.date_order().or(own.date_order()), input.settings.year.or(own.year));
        for part in input.counted() {
            part.iter().for_each(|part| logbook.add(part));
            each(place, part);
        }
    }
    let [since, until] = [&own.since, &own.until].map(|day| day.as_deref().map(str::parse).transpose());
    Ok(logbook.finish(since?, until?))
}

/// What the Stats tab has a row for.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Table {
    Bowlers,
    Listed,
    Leaves,
    Frames,
}

fn some<T>(all: &[T], shown: Range<usize>) -> &[T] {
    &all[shown.start.min(all.len())..shown.end.min(all.len())]
}

/// The Stats tab, with some of the rows of its table.
pub(crate) fn panel(input: &Input<'_>, shown: Range<usize>, table: Table) -> Result<Value, Error> {
    let mut problems = vec![0; input.settings.others.len() + 1];
    let games = games(input, |place, part| {
        problems[place] += match part {
            Ok(Part::Card(card)) => card.errors().len() + card.warnings().len(),
            Ok(Part::Tally(tally)) => tally.errors().len() + tally.warnings().len(),
            Ok(Part::Note(_)) | Err(_) => 1,
            Ok(_) => 0,
        }
    })?;
    let (by, all) = (input.settings.by(), games.bowlers(input.settings.by()));
    let each: Vec<&[Bowler]> = all.chunk_by(|a, b| a.name() == b.name()).collect();
    let rows = |bowlers: usize| each.iter().take(bowlers).map(|own| own.len()).sum::<usize>();
    let (html, count) = match table {
        Table::Listed => (games_html(games.iter().skip(shown.start).take(shown.len())), games.iter().len()),
        Table::Bowlers => {
            let season = Season::new(&all[rows(shown.start)..rows(shown.end)], input.settings.handicap());
            // Those who have bowled only in Baker games have no row, and come with the last who has.
            let places: HashMap<_, _> = each.iter().map(|own| own[0].name()).zip(0..).collect();
            let mut leaves = games.leaves();
            leaves
                .retain(|own| shown.contains(places.get(&own.name).unwrap_or(&each.len().saturating_sub(1))));
            (season.with_leaves(&leaves).to_html(), each.len())
        }
        Table::Leaves => {
            let all = games.leaves();
            (Racks::Leaves(some(&all, shown)).to_html(), all.len())
        }
        Table::Frames => {
            let all = games.frames();
            (Racks::Frames(some(&all, shown)).to_html(), all.len())
        }
    };
    let notes = if table == Table::Bowlers { games.notes_by(by) } else { games.notes() };
    let left_out = [Status::Blind, Status::Marked, Status::Unfinished, Status::Refused, Status::Copy]
        .map(|status| (status.code(), games.iter().filter(|game| game.status() == status).count()));
    Ok(json!({
        "html": html,
        "count": count,
        "leftOut": left_out,
        "problems": problems[1..],
        "notes": notes.iter().map(|(source, note)| (source, Diagnostic::from(note))).collect::<Vec<_>>(),
        "names": each.iter().filter_map(|own| own[0].name()).take(MOST_NAMES).collect::<Vec<_>>(),
        "similar": games.similar_names().iter().take(20).map(|(earlier, name, _)| [earlier, name]).collect::<Vec<_>>(),
    }))
}
