//! `tenpin stats`.

use std::io::{self, Write};

use tenpin::record::{BowlerRecord, Csv};
use tenpin::render::{Html, Season, Severity, printable};
use tenpin::{Bowler, Part, Reading, Roster};

use super::args::{self, StatsFormat};
use super::console::Console;
use super::json;
use super::parts::Reader;

pub(super) fn run(args: &args::Stats, mut console: &Console) -> io::Result<()> {
    let mut roster = Roster::new();
    args.alias.iter().for_each(|(name, bowler)| roster.alias(name, bowler));
    let reader = Reader::new(&args.inputs, args.inputs.options(Reading::Auto), console);
    Reader { asking: &|hints| hints.recaps(true), ..reader }.parts(|part, _| {
        match part {
            Part::Card(card) => roster.add(card),
            Part::Tally(tally) => roster.add_tally(tally),
            _ => {}
        }
        Ok(())
    })?;

    let (bowlers, handicap) = (roster.bowlers(), args.handicap.rule());
    match args.format {
        StatsFormat::Sheet => console.write_all(Season::new(bowlers, handicap).to_text().as_bytes())?,
        StatsFormat::Json => {
            bowlers.iter().try_for_each(|bowler| json::line(console, &BowlerRecord::new(bowler, handicap)))?
        }
        StatsFormat::Csv => drop(Csv::of_bowlers(console, args.bom, bowlers, handicap)?),
        StatsFormat::Html => {
            let mut page = Html::begin(console)?;
            page.season(&Season::new(bowlers, handicap))?;
            page.finish(None)?;
        }
    }
    console.flush()?;
    for (earlier, name, note) in roster.similar_names() {
        let alias = format!("{name}={earlier}").replace('\'', r"'\''");
        console.report(Severity::Note, &note.with_help(format!("`--alias '{alias}'` joins them")), "")?;
    }
    for name in roster.unused_aliases() {
        console.say(&format!("note: nobody is called `{}`, so its alias did nothing\n", printable(name)));
    }
    match bowlers.iter().map(Bowler::unfinished).sum::<u64>() {
        0 => {}
        1 => console.say("note: 1 unfinished game was left out\n"),
        games => console.say(&format!("note: {games} unfinished games were left out\n")),
    }
    Ok(())
}
