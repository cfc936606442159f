//! `tenpin stats`.

use std::io::{self, Write};

use tenpin::record::BowlerRecord;
use tenpin::render::printable;
use tenpin::{Bowler, Rate, Reading, Roster, Stats};
use unicode_width::UnicodeWidthStr;

use super::args::{self, StatsFormat};
use super::console::Console;
use super::json;
use super::parts::for_each_card;
use super::table::{Table, cell};

/// The basis and the percentage.
type Handicap = Option<(u16, u8)>;

pub(super) fn run(args: &args::Stats, mut console: &Console) -> io::Result<()> {
    let mut roster = Roster::new();
    for_each_card(&args.inputs, args.inputs.options(Reading::Auto), console, |card, _| {
        roster.add(card);
        Ok(())
    })?;

    let (bowlers, handicap) = (roster.bowlers(), args.basis.zip(args.percent));
    match args.format {
        StatsFormat::Sheet => sheet(bowlers, handicap, console)?,
        StatsFormat::Json => {
            bowlers.iter().try_for_each(|bowler| json::line(console, &BowlerRecord::new(bowler, handicap)))?
        }
        StatsFormat::Csv => csv(bowlers, handicap, args.bom, console)?,
    }
    console.flush()?;
    match bowlers.iter().map(Bowler::unfinished).sum::<u64>() {
        0 => {}
        1 => console.say("note: 1 unfinished game was left out\n"),
        games => console.say(&format!("note: {games} unfinished games were left out\n")),
    }
    Ok(())
}

/// The figures that are one number each, from the games to the clean games.
fn counts(stats: &Stats, handicap: Handicap) -> [String; 7] {
    [
        stats.games().to_string(),
        stats.pinfall().to_string(),
        cell(stats.average()),
        cell(stats.high()),
        cell(handicap.and_then(|(basis, percent)| stats.handicap(basis, percent))),
        cell(stats.first_ball_average().map(|average| format!("{:.2}", (average * 100.0).round() / 100.0))),
        stats.clean_games().to_string(),
    ]
}

fn rates(stats: &Stats) -> [Rate; 4] {
    [stats.strikes(), stats.spares(), stats.single_pin_spares(), stats.splits()]
}

/// Made and chances get a column each, because a spreadsheet would take `4/11` for a date.
fn csv(bowlers: &[Bowler], handicap: Handicap, has_bom: bool, console: &Console) -> io::Result<()> {
    let headers = "name,games,pinfall,average,high,handicap,first_ball_average,clean_games,strikes,strike_chances,\
                   spares,spare_chances,single_pin_spares,single_pin_chances,splits,split_chances,unfinished";
    let mut table = Table::new(console, has_bom, headers.split(','))?;
    for bowler in bowlers {
        let rates = rates(bowler.stats()).into_iter().flat_map(|rate| [rate.made, rate.chances]);
        let numbers = rates.chain([bowler.unfinished()]).map(|number| number.to_string());
        table
            .row([cell(bowler.name())].into_iter().chain(counts(bowler.stats(), handicap)).chain(numbers))?;
    }
    table.finish()
}

/// Two tables, so that each fits in 80 columns.
fn sheet(bowlers: &[Bowler], handicap: Handicap, mut console: &Console) -> io::Result<()> {
    if bowlers.is_empty() {
        return Ok(());
    }
    let headers =
        ["Games", "Pinfall", "Average", "High", handicap.map_or("", |_| "Handicap"), "First ball", "Clean"];
    let rows = bowlers.iter().map(|bowler| (bowler.name(), counts(bowler.stats(), handicap).to_vec()));
    columns(&headers, rows, console)?;
    writeln!(console)?;
    let rate = |Rate { made, chances }| match (100 * made + chances / 2).checked_div(chances) {
        Some(percent) => format!("{made}/{chances} {percent:>3}%"),
        None => "0/0     ".to_owned(),
    };
    let rows = bowlers.iter().map(|bowler| (bowler.name(), rates(bowler.stats()).map(rate).to_vec()));
    columns(&["Strikes", "Spares", "Single pins", "Splits"], rows, console)
}

/// Names at the left, and figures aligned right under each header that is not empty.
fn columns<'a>(
    headers: &[&str],
    rows: impl Iterator<Item = (Option<&'a str>, Vec<String>)>,
    mut console: &Console,
) -> io::Result<()> {
    let heading = ("Bowler".into(), headers.iter().map(ToString::to_string).collect());
    let rows: Vec<_> = [heading]
        .into_iter()
        .chain(rows.map(|(name, cells)| (printable(name.unwrap_or("(no name)")), cells)))
        .collect();
    let name_width =
        rows.iter().map(|(name, _)| name.width()).filter(|&width| width <= 40).max().unwrap_or(0);
    let widths: Vec<usize> = (0..headers.len())
        .map(|column| rows.iter().map(|(_, cells)| cells[column].len()).max().unwrap_or(0))
        .collect();
    for (name, cells) in &rows {
        let mut line = format!("{name}{}", " ".repeat(name_width.saturating_sub(name.width())));
        line.extend(
            cells
                .iter()
                .zip(&widths)
                .filter(|(_, width)| **width > 0)
                .map(|(cell, width)| format!("  {cell:>width$}")),
        );
        writeln!(console, "{}", line.trim_end())?;
    }
    Ok(())
}
