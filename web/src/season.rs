//! A league's statistics.

use std::collections::HashMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use tenpin::record::Diagnostic;
use tenpin::render::{Handout, Racks, Season, SquadMisses, games_html};
use tenpin::{Bowler, Error, Games, Status};

use crate::fault::Fault;
use crate::job::Job;

/// The most names that can be chosen from, to count one as another, and the most pairs that are suggested.
const MOST_NAMES: usize = 2000;
const MOST_SIMILAR: usize = 20;

/// What the Stats tab has a row for.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Listing {
    Bowlers,
    Listed,
    Leaves,
    Frames,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Statistics<'a> {
    html: String,
    count: usize,
    /// How many games of each status do not count.
    left_out: Vec<(&'static str, usize)>,
    /// Each with the name of its sheet.
    notes: Vec<(&'a str, Diagnostic<'a>)>,
    names: Vec<&'a str>,
    /// A name, and a later one that is nearly the same.
    similar: Vec<(&'a str, &'a str)>,
}

/// Each bowler's figures, in the order that was asked for.
pub(crate) fn bowlers(job: &Job<'_>, games: &Games) -> Vec<Bowler> {
    let mut bowlers = games.bowlers(job.flags.by());
    if let Some(sort) = job.flags.sort {
        sort.apply(&mut bowlers);
    }
    bowlers
}

fn some<T>(all: &[T], shown: Range<usize>) -> &[T] {
    &all[shown.start.min(all.len())..shown.end.min(all.len())]
}

/// The Stats tab, with some of the rows of its table.
pub(crate) fn panel(job: &Job<'_>, shown: Range<usize>, table: Listing) -> Result<Vec<u8>, Fault> {
    let games = job.games(|_, _| ())?;
    let all = bowlers(job, &games);
    let each: Vec<&[Bowler]> = all.chunk_by(|a, b| a.name() == b.name()).collect();
    let (html, count) = match table {
        Listing::Listed => (games_html(games.iter().skip(shown.start).take(shown.len())), games.iter().len()),
        Listing::Bowlers => {
            let rows = |bowlers: usize| each.iter().take(bowlers).map(|groups| groups.len()).sum::<usize>();
            let season = Season::new(&all[rows(shown.start)..rows(shown.end)], job.handicap());
            // Those who have bowled only in Baker games have no row, and come with the last who has.
            let places: HashMap<_, _> = each.iter().map(|groups| groups[0].name()).zip(0..).collect();
            let last = each.len().saturating_sub(1);
            let mut leaves = games.leaves();
            leaves.retain(|leave| shown.contains(places.get(&leave.name).unwrap_or(&last)));
            (season.with_leaves(&leaves).to_html(), each.len())
        }
        Listing::Leaves => {
            let all = games.leaves();
            (Racks::Leaves(some(&all, shown)).to_html() + &SquadMisses::new(&all).to_html(), all.len())
        }
        Listing::Frames => {
            let all = games.frames();
            (Racks::Frames(some(&all, shown)).to_html(), all.len())
        }
    };
    let notes = if table == Listing::Bowlers { games.notes_by(job.flags.by()) } else { games.notes() };
    let left_out = [Status::Blind, Status::Marked, Status::Unfinished, Status::Refused, Status::Copy]
        .map(|status| (status.code(), games.iter().filter(|game| game.status() == status).count()));
    let mut names: Vec<&str> = each.iter().filter_map(|groups| groups[0].name()).take(MOST_NAMES).collect();
    names.dedup();
    crate::json(&Statistics {
        html,
        count,
        left_out: left_out.into(),
        notes: notes.iter().map(|(sheet, note)| (*sheet, note.into())).collect(),
        names,
        similar: games
            .similar_names()
            .iter()
            .take(MOST_SIMILAR)
            .map(|&(first, later, _)| (first, later))
            .collect(),
    })
}

/// The page that a secretary prints each week.
pub(crate) fn handout(job: &Job<'_>, title: &str) -> Result<String, Error> {
    let games = job.games(|_, _| ())?;
    Ok(Handout::new(&games, job.handicap()).titled(title).by(job.flags.by()).sorted(job.flags.sort).to_html())
}
