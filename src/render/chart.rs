//! A chart for each bowler: a dot for each game or group, and a line for the average so far.

use std::fmt::{self, Write};

use super::columns::escaped;
use crate::Bowler;

/// The pins between two lines of the grid.
const GRID_STEP: u64 = 50;

/// The grid starts at least one step below a perfect game.
const HIGHEST_BOTTOM_LINE: u64 = 300 - GRID_STEP;

/// More dots than this would overlap, so they are drawn smaller.
const MAX_LARGE_DOTS: usize = 60;

/// The edges of a chart's plot, within a picture of 320 by 150.
const LEFT: f64 = 34.0;
const RIGHT: f64 = 312.0;
const TOP: f64 = 8.0;
const BOTTOM: f64 = 128.0;

/// Past this, only every nth dot is drawn. The average is still of all.
const MAX_DOTS: usize = 400;

struct Dot<'a> {
    label: &'a str,
    games: u64,
    pinfall: u64,
}

/// The dots of one bowler, who has a record for each group or one in all.
fn dots(records: &[Bowler]) -> Vec<Dot<'_>> {
    if records[0].group.is_none() {
        return records[0]
            .games()
            .map(|(label, score)| Dot { label, games: 1, pinfall: score.into() })
            .collect();
    }
    let groups = records.iter().map(|record| (record.group().unwrap_or("none"), record.stats()));
    let dots = groups.map(|(label, stats)| Dot { label, games: stats.games(), pinfall: stats.pinfall() });
    dots.filter(|dot| dot.games > 0).collect()
}

pub(super) fn charts(out: &mut String, bowlers: &[Bowler]) -> fmt::Result {
    let each = bowlers.chunk_by(|a, b| a.group.is_some() && (a.name(), a.kind()) == (b.name(), b.kind()));
    let all: Vec<_> =
        each.map(|records| (records, dots(records))).filter(|(_, dots)| !dots.is_empty()).collect();
    // One scale for all, so that bowlers can be compared.
    let heights = || all.iter().flat_map(|(_, dots)| dots).map(|dot| dot.pinfall.div_ceil(dot.games));
    let (Some(low), Some(high)) = (heights().min(), heights().max()) else { return Ok(()) };
    let low = (low.saturating_sub(1) / GRID_STEP * GRID_STEP).min(HIGHEST_BOTTOM_LINE);
    let what = if bowlers[0].group.is_some() { "the average of each row above" } else { "games, in order" };
    writeln!(
        out,
        "<p class=\"key\">Dots are {what}. The heavy line is the average so far.</p>\n<div class=\"charts\">"
    )?;
    for (records, dots) in &all {
        chart(out, records, dots, low, (high.div_ceil(GRID_STEP) * GRID_STEP).max(low + GRID_STEP))?;
    }
    writeln!(out, "</div>")
}

fn chart(out: &mut String, records: &[Bowler], dots: &[Dot<'_>], low: u64, high: u64) -> fmt::Result {
    let x = |nth: usize| LEFT + (RIGHT - LEFT) * (nth as f64 + 0.5) / dots.len() as f64;
    let y = |pinfall: u64, games: u64| {
        BOTTOM - (BOTTOM - TOP) * (pinfall as f64 / games as f64 - low as f64) / (high - low) as f64
    };
    let (games, pinfall) =
        dots.iter().fold((0, 0), |(games, pinfall), dot| (games + dot.games, pinfall + dot.pinfall));
    let best = records.iter().filter_map(|record| record.stats().high()).max().unwrap_or(0);
    let summary = format!(
        "{games} game{}, average {}, high {best}",
        if games == 1 { "" } else { "s" },
        pinfall / games
    );
    let name = escaped(&records[0].title());
    write!(out, "<figure><figcaption><b dir=\"auto\">{name}</b> {summary}</figcaption>")?;
    write!(out, r#"<svg viewBox="0 0 320 150" role="img" aria-label="Scores in order: {summary}">"#)?;
    for pins in (low..=high).step_by(GRID_STEP as usize) {
        let y = y(pins, 1);
        write!(
            out,
            r#"<path class="rule" d="M{LEFT} {y:.1}H{RIGHT}"/><text x="29" y="{:.1}" text-anchor="end">{pins}</text>"#,
            y + 3.5
        )?;
    }
    let (step, radius) = (dots.len().div_ceil(MAX_DOTS), if dots.len() > MAX_LARGE_DOTS { 1.5 } else { 2.8 });
    let (mut line, mut games, mut pinfall) = (String::new(), 0, 0);
    for (nth, dot) in dots.iter().enumerate() {
        games += dot.games;
        pinfall += dot.pinfall;
        if nth % step == 0 || nth + 1 == dots.len() {
            let title = escaped(format!("{} {:.24}", dot.pinfall / dot.games, dot.label).trim_end());
            let x = x(nth);
            let dot_y = y(dot.pinfall, dot.games);
            write!(
                out,
                r#"<circle cx="{x:.1}" cy="{dot_y:.1}" r="{radius}"><title>{title}</title></circle>"#
            )?;
            write!(line, "{x:.1},{:.1} ", y(pinfall, games))?;
        }
    }
    write!(out, r#"<polyline points="{}"/>"#, line.trim_end())?;
    let label = |nth: usize| {
        Some(escaped(&format!("{:.24}", dots[nth].label)))
            .filter(|label| !label.is_empty())
            .unwrap_or(format!("Game {}", nth + 1))
    };
    let (first, last) = (label(0), label(dots.len() - 1));
    write!(out, r#"<text x="{LEFT}" y="144">{first}</text>"#)?;
    if last != first {
        write!(out, r#"<text x="{RIGHT}" y="144" text-anchor="end">{last}</text>"#)?;
    }
    writeln!(out, "</svg></figure>")
}
