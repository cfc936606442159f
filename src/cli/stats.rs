//! `tenpin stats`.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::Serialize;
use tenpin::render::printable;
use tenpin::{Rate, Reading, Stats};
use unicode_width::UnicodeWidthStr;

use super::args::{self, StatsFormat};
use super::console::Console;
use super::input::for_each_card;
use super::json;
use super::table::{Table, cell};

#[derive(Debug, Default)]
struct Bowler {
    name: String,
    stats: Stats,
    unfinished: u64,
}

#[derive(Debug, Serialize)]
struct Figures<'a> {
    name: Option<&'a str>,
    games: u64,
    pinfall: u64,
    average: Option<u16>,
    high: Option<u16>,
    handicap: Option<u32>,
    first_ball_average: Option<f64>,
    clean_games: u64,
    strikes: [u64; 2],
    spares: [u64; 2],
    single_pin_spares: [u64; 2],
    splits: [u64; 2],
    unfinished: u64,
}

impl<'a> Figures<'a> {
    fn new(Bowler { name, stats, unfinished }: &'a Bowler, args: &args::Stats) -> Self {
        let pair = |rate: Rate| [rate.made, rate.chances];
        Self {
            name: Some(name.as_str()).filter(|name| !name.is_empty()),
            games: stats.games(),
            pinfall: stats.pinfall(),
            average: stats.average(),
            high: stats.high(),
            handicap: args
                .basis
                .zip(args.percent)
                .and_then(|(basis, percent)| stats.handicap(basis, percent)),
            first_ball_average: stats.first_ball_average().map(|average| (average * 100.0).round() / 100.0),
            clean_games: stats.clean_games(),
            strikes: pair(stats.strikes()),
            spares: pair(stats.spares()),
            single_pin_spares: pair(stats.single_pin_spares()),
            splits: pair(stats.splits()),
            unfinished: *unfinished,
        }
    }

    /// The figures that are one number each, from `games` to `clean_games`.
    fn counts(&self) -> [String; 7] {
        let first_ball = cell(self.first_ball_average.map(|average| format!("{average:.2}")));
        let (games, pinfall, clean) =
            (self.games.to_string(), self.pinfall.to_string(), self.clean_games.to_string());
        [games, pinfall, cell(self.average), cell(self.high), cell(self.handicap), first_ball, clean]
    }

    fn rates(&self) -> [[u64; 2]; 4] {
        [self.strikes, self.spares, self.single_pin_spares, self.splits]
    }
}

pub(super) fn run(args: &args::Stats, mut console: &Console) -> io::Result<()> {
    let (mut bowlers, mut places) = (Vec::<Bowler>::new(), HashMap::new());
    for_each_card(&args.inputs, args.inputs.options(Reading::Auto), console, |card, _| {
        let name = card.name().unwrap_or_default();
        let place = places.get(name).copied().unwrap_or_else(|| {
            places.insert(name.to_owned(), bowlers.len());
            bowlers.push(Bowler { name: name.to_owned(), ..Bowler::default() });
            bowlers.len() - 1
        });
        let bowler = &mut bowlers[place];
        bowler.unfinished += u64::from(card.game().is_ok_and(|game| bowler.stats.add(game).is_err()));
        Ok(())
    })?;

    let figures: Vec<Figures<'_>> = bowlers.iter().map(|bowler| Figures::new(bowler, args)).collect();
    match args.format {
        StatsFormat::Sheet => sheet(&figures, args.basis.is_some(), console)?,
        StatsFormat::Json => figures.iter().try_for_each(|figures| {
            console.append(|out| json::value(out, figures).and_then(|()| out.write_all(b"\n")))
        })?,
        StatsFormat::Csv => csv(&figures, console)?,
    }
    console.flush()?;
    match bowlers.iter().map(|bowler| bowler.unfinished).sum::<u64>() {
        0 => {}
        1 => console.say("note: 1 unfinished game was left out\n"),
        games => console.say(&format!("note: {games} unfinished games were left out\n")),
    }
    Ok(())
}

/// Made and chances get a column each, because a spreadsheet would take `4/11` for a date.
fn csv(figures: &[Figures<'_>], console: &Console) -> io::Result<()> {
    let headers = "name,games,pinfall,average,high,handicap,first_ball_average,clean_games,strikes,strike_chances,\
                   spares,spare_chances,single_pin_spares,single_pin_chances,splits,split_chances,unfinished";
    let mut table = Table::new(console, headers.split(','))?;
    for figures in figures {
        let numbers = figures
            .rates()
            .into_iter()
            .flatten()
            .chain([figures.unfinished])
            .map(|number| number.to_string());
        table.row([cell(figures.name)].into_iter().chain(figures.counts()).chain(numbers))?;
    }
    table.finish()
}

/// Two tables, so that each fits in 80 columns.
fn sheet(figures: &[Figures<'_>], has_handicap: bool, mut console: &Console) -> io::Result<()> {
    if figures.is_empty() {
        return Ok(());
    }
    let handicap = if has_handicap { "Handicap" } else { "" };
    let headers = ["Games", "Pinfall", "Average", "High", handicap, "First ball", "Clean"];
    columns(&headers, figures.iter().map(|figures| (figures.name, figures.counts().to_vec())), console)?;
    writeln!(console)?;
    let rate = |[made, chances]: [u64; 2]| match (100 * made + chances / 2).checked_div(chances) {
        Some(percent) => format!("{made}/{chances} {percent:>3}%"),
        None => "0/0     ".to_owned(),
    };
    let rates = figures.iter().map(|figures| (figures.name, figures.rates().map(rate).to_vec()));
    columns(&["Strikes", "Spares", "Single pins", "Splits"], rates, console)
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
