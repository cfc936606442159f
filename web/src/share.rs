//! What a link may hold: the least text that gives the same games, scores and mistakes.

use std::collections::HashSet;

use serde::Serialize;
use tenpin::record::Csv;
use tenpin::{Card, Error, ErrorKind, Finding, Games, Part, Role, Status, Table, excerpt};

use crate::fault::Fault;
use crate::input::Input;
use crate::job::Job;

/// The words that the page itself writes beside games.
const KEYWORDS: [&str; 14] = [
    "score",
    "total",
    "game",
    "week",
    "baker",
    "away",
    "no",
    "tap",
    "off",
    "scoring",
    "current",
    "frame",
    "traditional",
    "keypad",
];

/// A line may have one other word, such as `abs` or `Series`, if it has no more bytes than this.
const LONGEST_LABEL: usize = 12;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Shared {
    text: String,
    /// If not, it is only the list of its games, which needs no hints to be read.
    whole: bool,
    /// How many things that may be games were not read, and so are not in it.
    unread: usize,
    /// How many games and scores were refused, and are in it as they were written.
    refused: usize,
    /// The user's descriptions that it is read by.
    tables: Vec<Table>,
}

pub(crate) fn of(job: &Job<'_>, input: &Input<'_>) -> Result<Shared, Fault> {
    let kept = excerpt(input.text, input.options, &input.text_hints);
    let short = input.with_text(&kept);
    let games = job.games_of(input);
    let whole = gist(job, input) == gist(job, &short) && !has_prose(&short, &games);
    let unread = input.cards().filter(is_unread).count();
    let legal = games.iter().filter(|game| game.status() != Status::Refused);
    let refused = (games.iter().len() - legal.clone().count()).saturating_sub(unread);
    if whole {
        return Ok(Shared { text: kept.clone(), whole, unread, refused, tables: descriptions(job, &short) });
    }
    let mut text = String::new();
    if legal.clone().next().is_some() {
        text = String::from_utf8_lossy(&Csv::of_listed(Vec::new(), false, legal)?).into();
    }
    Ok(Shared { text, whole, unread: unread + refused, refused: 0, tables: Vec::new() })
}

/// Each is without its `file` and `skip-rows`, which may have names that are not in the text.
fn descriptions(job: &Job<'_>, input: &Input<'_>) -> Vec<Table> {
    let accounts = input.read().flatten().filter_map(|part| match part {
        Part::Account(account) => account.table().cloned(),
        _ => None,
    });
    let used: Vec<Table> = accounts.collect();
    let is_used = |table: &&Table| used.iter().any(|used| used.columns.ends_with(&table.columns));
    let mut tables: Vec<Table> =
        job.settings.tables.iter().chain(&input.flags.tables).filter(is_used).cloned().collect();
    for table in &mut tables {
        table.file = None;
        table.skip_rows.clear();
    }
    tables
}

fn is_unread(card: &Card) -> bool {
    card.errors().iter().any(|error| error.kind() == ErrorKind::Skipped)
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// Whether a line that is no header has words other than names, dates and marks. A refused game or a heading may.
fn has_prose(input: &Input<'_>, games: &Games) -> bool {
    let mut known: HashSet<String> = KEYWORDS.map(Into::into).into();
    for game in games.iter() {
        let about = [game.name(), game.team(), game.date(), game.worksheet()];
        known.extend(
            about
                .into_iter()
                .flatten()
                .chain(game.frames().into_iter().filter_map(|frame| frame.bowler))
                .flat_map(words),
        );
    }
    let is_marks = |word: &str| word.chars().all(|c| "xfg".contains(c)) || word.len() == 1;
    input.read().flatten().any(|part| {
        let Part::Account(account) = part else { return false };
        let others: Vec<String> =
            words(account.text()).filter(|word| !known.contains(word) && !is_marks(word)).collect();
        let is_label = others.len() <= 1 && others.concat().len() <= LONGEST_LABEL;
        account.role() != Role::Header && !is_label
    })
}

/// All that checking and counting a sheet tell, but for the places.
fn gist(job: &Job<'_>, input: &Input<'_>) -> Vec<String> {
    let found = |findings: &[Finding]| -> Vec<_> {
        findings.iter().map(|finding| (finding.code(), finding.written(), finding.expected())).collect()
    };
    let mut gist = Vec::new();
    for part in input.checked(input.with_recaps(input.hints.clone()).handicaps(job.handicap())).flatten() {
        match part {
            Part::Card(card) if !is_unread(&card) => {
                let about = [card.name(), card.date(), card.team(), card.game_number()];
                let totals = (card.written_total(), card.written_running_totals());
                let racks = (card.kind(), card.leaves().collect::<Vec<_>>(), card.bowlers());
                let game = card.game().map_err(Error::code);
                gist.push(format!("{:?}", (about, racks, game, totals, found(card.check().findings()))));
            }
            Part::Tally(tally) => {
                gist.push(format!("{:?}", (tally.name(), tally.scores(), found(tally.findings()))))
            }
            _ => {}
        }
    }
    let games = job.games_of(input);
    let counted = games.iter().filter(|game| game.status() == Status::Bowled);
    gist.extend(counted.map(|game| format!("{:?}", (game.name(), game.day(), game.score()))));
    gist
}
