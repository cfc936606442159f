//! `tenpin games` and `tenpin stats`.

use std::io::{self, Write};

use tenpin::record::{BowlerRecord, Csv, FramesRecord, LeaveRecord, ListedFrameRecord, ListedRecord};
use tenpin::render::{self, Handout, Html, Racks, Season, Severity, SquadMisses, printable};
use tenpin::{Bowler, Error, ErrorKind, Games, Listed, Reading, Status};

use super::args::{self, GamesFormat, StatsFormat};
use super::console::Console;
use super::json;
use super::parts::Reader;

pub(super) fn games(args: &args::Games, console: &Console) -> io::Result<()> {
    let games = read(&args.season, console)?;
    match args.format {
        _ if args.frames => list_frames(args, &games, console)?,
        GamesFormat::Sheet => render::write_games(console, games.iter())?,
        GamesFormat::Json => {
            games.iter().try_for_each(|game| json::line(console, &ListedRecord::from(game)))?
        }
        GamesFormat::Csv => drop(Csv::of_listed(console, args.season.bom, games.iter())?),
    }
    let needs_days = args.season.since.or(args.season.until).is_some();
    report(&args.season, &games, games.notes(), needs_days, console)
}

fn list_frames(args: &args::Games, games: &Games, mut console: &Console) -> io::Result<()> {
    match args.format {
        GamesFormat::Sheet => render::write_frames(console, games.iter())?,
        GamesFormat::Json => {
            for frame in games.iter().flat_map(Listed::frames) {
                json::line(console, &ListedFrameRecord::from(frame))?;
            }
        }
        GamesFormat::Csv => drop(Csv::of_listed_frames(console, args.season.bom, games.iter())?),
    }
    console.flush()?;
    match games.iter().filter(|game| game.status() == Status::Bowled && game.marks().is_none()).count() {
        0 => {}
        1 => console.say("note: 1 game has only a score, so it has no frames to list\n"),
        count => {
            console.say(&format!("note: {count} games have only a score, so they have no frames to list\n"))
        }
    }
    Ok(())
}

pub(super) fn stats(args: &args::Stats, console: &Console) -> io::Result<()> {
    let mut games = read(&args.season, console)?;
    if let Some(count) = args.last {
        games.keep_last(count);
    }
    let mut bowlers = games.bowlers(args.by());
    if let Some(sort) = args.sort() {
        sort.apply(&mut bowlers);
    }
    if args.leaves {
        racks(args, Racks::Leaves(&games.leaves()), console)?;
    } else if args.frames {
        racks(args, Racks::Frames(&games.frames()), console)?;
    } else {
        averages(args, &games, &bowlers, console)?;
    }
    // These notes speak of an ambiguous date only if it has left games out.
    report(&args.season, &games, games.notes_by(args.by()), true, console)?;
    match bowlers.iter().map(Bowler::unfinished).sum::<u64>() {
        0 => {}
        1 => console.say("note: 1 unfinished game was left out\n"),
        games => console.say(&format!("note: {games} unfinished games were left out\n")),
    }
    Ok(())
}

fn averages(args: &args::Stats, games: &Games, bowlers: &[Bowler], mut console: &Console) -> io::Result<()> {
    let handicap = args.season.inputs.settings().handicap.rule();
    match args.format {
        StatsFormat::Sheet => console.write_all(Season::new(bowlers, handicap).to_text().as_bytes()),
        StatsFormat::Json => {
            bowlers.iter().try_for_each(|bowler| json::line(console, &BowlerRecord::new(bowler, handicap)))
        }
        StatsFormat::Csv => Csv::of_groups(console, args.season.bom, bowlers, args.by(), handicap).map(drop),
        StatsFormat::Html => {
            let mut page = Html::titled(console, args.title())?;
            page.handout(
                &Handout::new(games, handicap).titled(args.title()).by(args.by()).sorted(args.sort()),
            )?;
            page.finish(None).map(drop)
        }
    }
}

fn racks(args: &args::Stats, racks: Racks<'_>, mut console: &Console) -> io::Result<()> {
    match racks {
        Racks::Leaves([]) => console.say("note: no game that counts has a leave, such as `9[10]/`\n"),
        Racks::Frames([]) => {
            console.say("note: no game that counts has marks, and a bowler for its frames\n")
        }
        _ => {}
    }
    match (args.format, racks) {
        (StatsFormat::Sheet, Racks::Leaves(all)) => {
            let misses = SquadMisses::new(all).to_text();
            write!(console, "{}{}{misses}", racks.to_text(), if misses.is_empty() { "" } else { "\n" })
        }
        (StatsFormat::Sheet, _) => console.write_all(racks.to_text().as_bytes()),
        (StatsFormat::Json, Racks::Leaves(all)) => {
            all.iter().try_for_each(|own| json::line(console, &LeaveRecord::from(own)))
        }
        (StatsFormat::Json, Racks::Frames(all)) => {
            all.iter().try_for_each(|own| json::line(console, &FramesRecord::from(own)))
        }
        (StatsFormat::Csv, Racks::Leaves(all)) => Csv::of_leaves(console, args.season.bom, all).map(drop),
        (StatsFormat::Csv, Racks::Frames(all)) => Csv::of_frames(console, args.season.bom, all).map(drop),
        (StatsFormat::Html, _) => {
            let mut page = Html::titled(console, args.title())?;
            page.racks(args.title(), racks)?;
            page.finish(None).map(drop)
        }
    }
}

fn read(args: &args::Season, console: &Console) -> io::Result<Games> {
    let mut logbook = args.aliases.logbook(&args.inputs);
    let (reader, mut last) = (Reader::new(&args.inputs, args.inputs.options(Reading::Auto), console), 0);
    Reader { asking: &|hints| args.aliases.add_to(hints).recaps(true), ..reader }.placed_parts(
        |part, origin, place| {
            if std::mem::replace(&mut last, place) != place {
                logbook.begin(if origin == "<stdin>" { "-" } else { origin });
            }
            logbook.add(part);
            Ok(())
        },
    )?;
    Ok(logbook.finish(args.since, args.until))
}

fn report(
    args: &args::Season,
    games: &Games,
    notes: Vec<(&str, Error)>,
    needs_days: bool,
    mut console: &Console,
) -> io::Result<()> {
    console.flush()?;
    for (source, note) in notes {
        let severity = match note.kind() {
            ErrorKind::BadDate | ErrorKind::CopiesDiffer => Severity::Error,
            ErrorKind::AmbiguousDate if needs_days => Severity::Error,
            ErrorKind::UnknownBowler => args.inputs.severity_of_warnings(),
            _ => Severity::Note,
        };
        console.report(severity, &note, if source == "-" { "<stdin>" } else { source })?;
    }
    for (earlier, name, note) in games.similar_names() {
        let alias = format!("{name}={earlier}").replace('\'', r"'\''");
        console.report(Severity::Note, &note.with_help(format!("`--alias '{alias}'` joins them")), "")?;
    }
    for name in games.unused_aliases() {
        console.say(&format!("note: nobody is called `{}`, so its alias did nothing\n", printable(name)));
    }
    Ok(())
}
