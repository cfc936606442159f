//! Bowlers' figures as tables, and their scores as charts.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use super::Html;
use super::columns::{self, escaped};
use crate::{Bowler, Rate, Stats};

/// The figures of some bowlers, laid out for drawing.
#[derive(Clone, Copy, Debug)]
pub struct Season<'a> {
    bowlers: &'a [Bowler],
    handicap: crate::HandicapRule,
}

type Column<'a> = (&'static str, &'a dyn Fn(&Stats) -> Option<String>);

fn name(bowler: &Bowler) -> &str {
    bowler.name().unwrap_or("(no name)")
}

impl<'a> Season<'a> {
    /// With the handicaps that this rule gives.
    pub fn new(bowlers: &'a [Bowler], handicap: impl Into<crate::HandicapRule>) -> Self {
        Self { bowlers, handicap: handicap.into() }
    }

    /// Two tables, so that each fits in 80 columns: what scores show, and what only marks do.
    fn tables(&self, label: fn(&str) -> String) -> Vec<Vec<Vec<String>>> {
        fn shown(figure: Option<impl ToString>) -> Option<String> {
            figure.map(|figure| figure.to_string())
        }
        let marked = |stats: &Stats| Some(stats.games_with_marks()).filter(|&games| games > 0);
        let rate = |stats: &Stats, Rate { made, chances }| {
            let percent = (100 * made + chances / 2).checked_div(chances);
            marked(stats).map(|_| {
                percent.map_or("0/0     ".to_owned(), |percent| format!("{made}/{chances} {percent:>3}%"))
            })
        };
        let scores: [Column<'_>; 8] = [
            ("Games", &|stats| shown(Some(stats.games()))),
            ("Pinfall", &|stats| shown(Some(stats.pinfall()))),
            ("Average", &|stats| shown(stats.average())),
            ("High", &|stats| shown(stats.high())),
            ("High series", &|stats| shown(stats.high_series())),
            ("Handicap", &|stats| shown(stats.average().and_then(|average| self.handicap.of(average)))),
            ("First ball", &|stats| {
                stats.first_ball_average().map(|pins| format!("{:.2}", (pins * 100.0).round() / 100.0))
            }),
            ("Clean", &|stats| shown(marked(stats).map(|_| stats.clean_games()))),
        ];
        let rates: [Column<'_>; 5] = [
            ("With marks", &|stats| shown(marked(stats))),
            ("Strikes", &|stats| rate(stats, stats.strikes())),
            ("Spares", &|stats| rate(stats, stats.spares())),
            ("Single pins", &|stats| rate(stats, stats.single_pin_spares())),
            ("Splits", &|stats| rate(stats, stats.splits())),
        ];
        let table = |columns: &[Column<'_>]| {
            let is_used = |(_, figure): &&Column<'_>| {
                self.bowlers.iter().any(|bowler| figure(bowler.stats()).is_some())
            };
            let columns: Vec<_> = columns.iter().filter(is_used).collect();
            let headers =
                ["Bowler"].into_iter().chain(columns.iter().map(|(header, _)| *header)).map(String::from);
            let row = |bowler: &Bowler| {
                let figures = columns.iter().map(|(_, figure)| figure(bowler.stats()).unwrap_or_default());
                [label(name(bowler))].into_iter().chain(figures).collect()
            };
            (!columns.is_empty())
                .then(|| [headers.collect()].into_iter().chain(self.bowlers.iter().map(row)).collect())
        };
        table(&scores).into_iter().chain(table(&rates)).collect()
    }

    /// The tables for a terminal. A column that nobody has a figure in is left out.
    pub fn to_text(&self) -> String {
        self.tables(str::to_owned).iter().map(|rows| columns::text(rows)).collect::<Vec<_>>().join("\n")
    }

    /// The tables, and a `<figure>` for each bowler with a chart of the scores and the running average.
    pub fn to_html(&self) -> String {
        let mut html: String = self.tables(escaped).iter().map(|rows| columns::html(rows)).collect();
        // One scale for all, so that bowlers can be compared.
        let scores = || self.bowlers.iter().flat_map(Bowler::scores);
        let (Some(low), Some(high)) = (scores().min(), scores().max()) else { return html };
        let low = (low / 50 * 50).min(250);
        html.push_str("<p class=\"key\">Dots are games, in order. The heavy line is the average so far.</p>\n<div class=\"charts\">\n");
        for bowler in self.bowlers.iter().filter(|bowler| bowler.stats().games() > 0) {
            // Writing to a `String` cannot fail.
            let _ = chart(&mut html, bowler, low, (high.div_ceil(50) * 50).max(low + 50));
        }
        html + "</div>\n"
    }
}

/// The edges of a chart's plot, within a picture of 320 by 150.
const LEFT: f64 = 34.0;
const RIGHT: f64 = 312.0;
const TOP: f64 = 8.0;
const BOTTOM: f64 = 128.0;

/// Past this, only every nth game is drawn. The average is still of all.
const MOST_DOTS: usize = 400;

fn chart(out: &mut String, bowler: &Bowler, low: u16, high: u16) -> fmt::Result {
    let (games, stats) = (bowler.games_by_date(), bowler.stats());
    let x = |nth: usize| LEFT + (RIGHT - LEFT) * (nth as f64 + 0.5) / games.len() as f64;
    let y = |pins: f64| BOTTOM - (BOTTOM - TOP) * (pins - f64::from(low)) / f64::from(high - low);
    let (average, best, plural) =
        (stats.average().unwrap_or(0), stats.high().unwrap_or(0), if games.len() == 1 { "" } else { "s" });
    let summary = format!("{} game{plural}, average {average}, high {best}", games.len());
    write!(out, "<figure><figcaption><b dir=\"auto\">{}</b> {summary}</figcaption>", escaped(name(bowler)))?;
    write!(out, r#"<svg viewBox="0 0 320 150" role="img" aria-label="Scores in order: {summary}">"#)?;
    for pins in (low..=high).step_by(50) {
        let y = y(pins.into());
        write!(
            out,
            r#"<path class="rule" d="M{LEFT} {y:.1}H{RIGHT}"/><text x="29" y="{:.1}" text-anchor="end">{pins}</text>"#,
            y + 3.5
        )?;
    }
    let (step, radius) = (games.len().div_ceil(MOST_DOTS), if games.len() > 60 { 1.5 } else { 2.8 });
    let (mut line, mut pinfall) = (String::new(), 0.0);
    for (nth, &(date, score)) in games.iter().enumerate() {
        pinfall += f64::from(score);
        if nth % step == 0 || nth + 1 == games.len() {
            let title = escaped(format!("{score} {date:.24}").trim_end());
            write!(
                out,
                r#"<circle cx="{:.1}" cy="{:.1}" r="{radius}"><title>{title}</title></circle>"#,
                x(nth),
                y(score.into())
            )?;
            write!(line, "{:.1},{:.1} ", x(nth), y(pinfall / (nth + 1) as f64))?;
        }
    }
    write!(out, r#"<polyline points="{}"/>"#, line.trim_end())?;
    let label = |nth: usize| {
        Some(escaped(&format!("{:.24}", games[nth].0)))
            .filter(|date| !date.is_empty())
            .unwrap_or(format!("Game {}", nth + 1))
    };
    let (first, last) = (label(0), label(games.len() - 1));
    write!(out, r#"<text x="{LEFT}" y="144">{first}</text>"#)?;
    if last != first {
        write!(out, r#"<text x="{RIGHT}" y="144" text-anchor="end">{last}</text>"#)?;
    }
    writeln!(out, "</svg></figure>")
}

impl<W: Write> Html<W> {
    /// Writes the tables and charts of a season.
    pub fn season(&mut self, season: &Season<'_>) -> io::Result<()> {
        write!(self.out, "<h1>Bowling statistics</h1>\n{}", season.to_html())
    }
}
