//! `tenpin games` and `tenpin stats`.

use std::io::{self, Write};

use tenpin::record::{BowlerRecord, Csv, FramesRecord, LeaveRecord, ListedFrameRecord, ListedRecord};
use tenpin::render::{self, Handout, Html, Racks, Season, Severity, SquadMisses, printable};
use tenpin::{Bowler, Error, ErrorKind, Games, Listed, Reading, Status};

use super::args::{self, GamesFormat, StatsFormat};
use super::console::Console;
use super::json;
use super::parts::InputReader;

pub(super) fn games(args: &args::GamesArgs, console: &Console) -> io::Result<()> {
    let games = read_season(&args.season, console)?;
    match args.format {
        _ if args.frames => list_frames(args, &games, console)?,
        GamesFormat::Sheet => render::write_games(console, games.iter())?,
        GamesFormat::Json => {
            games.iter().try_for_each(|game| json::line(console, &ListedRecord::from(game)))?
        }
        GamesFormat::Csv => drop(Csv::of_listed(console, args.season.bom, games.iter())?),
    }
    let needs_days = args.season.since.or(args.season.until).is_some();
    report_notes(&args.season, &games, games.notes(), needs_days, console)
}

fn list_frames(args: &args::GamesArgs, games: &Games, mut console: &Console) -> io::Result<()> {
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

pub(super) fn stats(args: &args::StatsArgs, mut console: &Console) -> io::Result<()> {
    let mut games = read_season(&args.season, console)?;
    if let Some(count) = args.last {
        games.keep_last(count);
    }
    let mut bowlers = games.bowlers(args.by());
    if let Some(sort) = args.sort() {
        sort.apply(&mut bowlers);
    }
    if args.leaves {
        print_leaves_or_frames(args, Racks::Leaves(&games.leaves()), console)?;
    } else if args.frames {
        print_leaves_or_frames(args, Racks::Frames(&games.frames()), console)?;
    } else {
        print_averages(args, &games, &bowlers, console)?;
    }
    console.flush()?;
    if let Some(note) = part_of_season_note(args) {
        console.say(note);
    }
    // These notes report an ambiguous date only if games were left out because of it.
    report_notes(&args.season, &games, games.notes_by(args.by()), true, console)?;
    match bowlers.iter().map(Bowler::unfinished).sum::<u64>() {
        0 => {}
        1 => console.say("note: 1 unfinished game was left out\n"),
        games => console.say(&format!("note: {games} unfinished games were left out\n")),
    }
    Ok(())
}

fn has_all_inputs(args: &args::StatsArgs) -> bool {
    args.season.inputs.config.are_listed_files_among(&args.season.inputs.inputs)
}

/// A note if the figures could be mistaken for those of the whole season.
fn part_of_season_note(args: &args::StatsArgs) -> Option<&'static str> {
    let shows_handicaps =
        args.season.inputs.settings().handicap.basis.is_some() && !args.leaves && !args.frames;
    let is_filtered = args.last.is_some() || args.season.since.or(args.season.until).is_some();
    if !has_all_inputs(args) {
        Some(
            "note: the league's other files were left out, so these figures are not the season's; name no INPUT to read them all\n",
        )
    } else if shows_handicaps && is_filtered {
        Some(
            "note: the handicaps come from only the games that were counted here, and not from the whole season\n",
        )
    } else {
        None
    }
}

fn print_averages(
    args: &args::StatsArgs,
    games: &Games,
    bowlers: &[Bowler],
    mut console: &Console,
) -> io::Result<()> {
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
                &Handout::new(games, handicap)
                    .titled(args.title())
                    .by(args.by())
                    .sorted(args.sort())
                    .has_all_inputs(has_all_inputs(args)),
            )?;
            page.finish(None).map(drop)
        }
    }
}

fn print_leaves_or_frames(args: &args::StatsArgs, table: Racks<'_>, mut console: &Console) -> io::Result<()> {
    match table {
        Racks::Leaves([]) => console.say("note: no finished game has a leave; write the standing pins after the first ball, as in `9[10]/`\n"),
        Racks::Frames([]) => {
            console.say("note: there are no frames to count; they need a finished game, written frame by frame, with its bowler's name\n")
        }
        _ => {}
    }
    match (args.format, table) {
        (StatsFormat::Sheet, Racks::Leaves(all)) => {
            let misses = SquadMisses::new(all).to_text();
            write!(console, "{}{}{misses}", table.to_text(), if misses.is_empty() { "" } else { "\n" })
        }
        (StatsFormat::Sheet, _) => console.write_all(table.to_text().as_bytes()),
        (StatsFormat::Json, Racks::Leaves(all)) => {
            all.iter().try_for_each(|figures| json::line(console, &LeaveRecord::from(figures)))
        }
        (StatsFormat::Json, Racks::Frames(all)) => {
            all.iter().try_for_each(|figures| json::line(console, &FramesRecord::from(figures)))
        }
        (StatsFormat::Csv, Racks::Leaves(all)) => Csv::of_leaves(console, args.season.bom, all).map(drop),
        (StatsFormat::Csv, Racks::Frames(all)) => Csv::of_frames(console, args.season.bom, all).map(drop),
        (StatsFormat::Html, _) => {
            let mut page = Html::titled(console, args.title())?;
            page.racks(args.title(), table)?;
            page.finish(None).map(drop)
        }
    }
}

fn read_season(args: &args::SeasonArgs, console: &Console) -> io::Result<Games> {
    let mut logbook = args.aliases.logbook(&args.inputs);
    let reader = InputReader::new(&args.inputs, args.inputs.options(Reading::Auto), console);
    let mut current_input = 0;
    InputReader { extra_hints: &|hints| args.aliases.add_to(hints).recaps(true), ..reader }.numbered_parts(
        |part, origin, input_number| {
            if std::mem::replace(&mut current_input, input_number) != input_number {
                logbook.begin(if origin == "<stdin>" { "-" } else { origin });
            }
            logbook.add(part);
            Ok(())
        },
    )?;
    Ok(logbook.finish(args.since, args.until))
}

fn report_notes(
    args: &args::SeasonArgs,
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
        console.report(
            Severity::Note,
            &note.with_help(format!("if they are the same bowler, add `--alias '{alias}'`")),
            "",
        )?;
    }
    for name in games.unused_aliases() {
        console.say(&format!(
            "note: no sheet has the name `{}`, so its alias was not used; check the spelling\n",
            printable(name)
        ));
    }
    Ok(())
}
