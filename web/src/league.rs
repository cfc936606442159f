//! A league as a whole: the check of all its sheets, and its list of bowlers.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use tenpin::record::Diagnostic;
use tenpin::{Error, ErrorKind, GameKind, Member, SettingsDraft, Status};

use crate::input::Input;
use crate::job::Job;
use crate::pairing::Partners;
use crate::report::{self, Report, View};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LeagueCheck<'a> {
    /// The report of each input, with no cards drawn. The one that the page has already is left out.
    reports: Vec<Option<Report>>,
    /// What only shows when the games are counted together, with the name of its sheet.
    notes: Vec<(&'a str, Diagnostic<'a>)>,
}

pub(crate) fn check(job: &Job<'_>, except: usize) -> serde_json::Result<Vec<u8>> {
    let reports: Vec<Option<Report>> = (job.inputs.iter().enumerate())
        .map(|(nth, input)| (nth != except).then(|| report::of(job, input, View::default())))
        .collect();
    let notes = job.season().notes();
    let compared: HashSet<&str> = job.inputs.iter().flat_map(|input| compared_sheets(job, input)).collect();
    let is_news = |(sheet, note): &&(&str, Error)| match note.kind() {
        // A recap's own report says how it differs from its cards.
        ErrorKind::CopiesDiffer | ErrorKind::RepeatedGames => !compared.contains(sheet),
        kind => kind == ErrorKind::BadDate,
    };
    let notes = notes.iter().filter(is_news).map(|(sheet, note)| (*sheet, note.into())).collect();
    serde_json::to_vec(&LeagueCheck { reports, notes })
}

/// A recap and the sheets of its cards, if it has any.
fn compared_sheets<'a>(job: &Job<'a>, recap: &Input<'a>) -> Vec<&'a str> {
    let mut sheets = Partners::of(job, recap).sheets;
    if !sheets.is_empty() {
        sheets.push(recap.name);
    }
    sheets
}

/// What `tenpin init` would write for the inputs.
pub(crate) fn draft(job: &Job<'_>) -> Result<SettingsDraft, Error> {
    let mut draft = SettingsDraft::starting_from(job.settings.clone());
    for input in &job.inputs {
        for part in input.read() {
            match part {
                Ok(part) => draft.add(&part, input.name),
                Err(error) if matches!(error.kind(), ErrorKind::Empty | ErrorKind::UnplacedColumns) => {}
                Err(error) => return Err(error),
            }
        }
    }
    Ok(draft)
}

/// The listed bowlers, and then everyone else who has a game, with the names that were joined to theirs.
pub(crate) fn roster(job: &Job<'_>) -> Result<Vec<Member>, Error> {
    #[derive(Default, Deserialize)]
    struct Drafted {
        bowler: Vec<Member>,
    }
    // Only a draft knows the teams and entering averages that the sheets give. It has no `bowler` if they name nobody.
    let drafted: Drafted = toml::from_str(&draft(job)?.to_string()).unwrap_or_default();
    let mut roster = job.settings.bowlers.clone();
    let mut listed: HashSet<String> = roster.iter().map(|member| member.name.trim().to_owned()).collect();
    for game in job.season().iter().filter(|game| game.status() == Status::Bowled) {
        let names: Vec<&str> = match game.kind() {
            GameKind::Baker => game.frames().into_iter().filter_map(|frame| frame.bowler).collect(),
            _ => game.name().into_iter().collect(),
        };
        for name in names.into_iter().filter(|name| listed.insert((*name).to_owned())) {
            let known = drafted.bowler.iter().find(|member| member.name == name);
            let mut member = known.cloned().unwrap_or_else(|| Member::new(name));
            member.aliases.clear();
            roster.push(member);
        }
    }
    let aliases = &job.flags.aliases;
    for alias in aliases.keys() {
        // A name may have been joined to one that was later joined to a third.
        let chain = std::iter::successors(aliases.get(alias), |name| aliases.get(*name));
        let bowler = chain.take(aliases.len()).last().unwrap_or(alias);
        match roster.iter_mut().find(|member| member.name == *bowler) {
            Some(member) => member.aliases.push(alias.clone()),
            None => {
                let mut member = Member::new(bowler);
                member.aliases.push(alias.clone());
                roster.push(member);
            }
        }
    }
    Ok(roster)
}
