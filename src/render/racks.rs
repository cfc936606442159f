//! Pins as small triangles, and the tables of leaves and of frames.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::columns::{self, escaped};
use crate::game::spot;
use crate::{FrameFigures, Leave, LeaveFigures, Rate};

/// The most leaves that are drawn for a bowler.
const MAX_MISSES: usize = 6;

/// The most leaves that are listed for the whole squad.
const MAX_SQUAD_MISSES: usize = 10;

/// The size of a triangle, in pixels.
pub(super) const TRIANGLE: [usize; 2] = [36, 32];

/// A leave as the bowler sees it, with the standing pins filled. It takes the colour of the text around it.
pub(super) fn triangle(leave: Leave, [x, y]: [usize; 2]) -> String {
    let pin = |pin: u8| {
        let (row, place) = spot(pin);
        let (x, y) = (4.5 + 4.5 * f32::from(place), 28 - 8 * row);
        let look = if leave.has(pin) { "r=\"3.8\"" } else { "r=\"1.2\" opacity=\".55\"" };
        format!("<circle cx=\"{x}\" cy=\"{y}\" {look}/>")
    };
    let ([width, height], pins) = (TRIANGLE, (1..=10).map(pin).collect::<String>());
    format!(
        "<svg class=\"pins\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\">\
         <title>Left {leave}</title><g fill=\"currentColor\">{pins}</g></svg>"
    )
}

impl Leave {
    /// A small triangle of pins as an `<svg>`, in the colour of the text around it.
    pub fn to_svg(self) -> String {
        triangle(self, [0, 0])
    }
}

pub(super) fn rate(Rate { made, chances }: Rate) -> String {
    let percent = (100 * made + chances / 2).checked_div(chances);
    percent.map_or("0/0     ".to_owned(), |percent| format!("{made}/{chances} {percent:>3}%"))
}

/// The figures of `tenpin stats --leaves` or `--frames`, laid out for drawing.
#[derive(Clone, Copy, Debug)]
pub enum Racks<'a> {
    /// A row for each bowler and leave.
    Leaves(&'a [LeaveFigures<'a>]),
    /// A row for each bowler.
    Frames(&'a [FrameFigures<'a>]),
}

impl Racks<'_> {
    fn rows(self, label: fn(&str) -> String, drawn: fn(Leave) -> String) -> Vec<Vec<String>> {
        let name = |name: Option<&str>| label(name.unwrap_or("(no name)"));
        let (headers, rows): (_, Vec<_>) = match self {
            Self::Leaves(all) => {
                let split = |leave: Leave| if leave.is_split() { "split" } else { "" }.to_owned();
                let row = |figures: &LeaveFigures<'_>| {
                    vec![name(figures.name), drawn(figures.leave), split(figures.leave), rate(figures.spares)]
                };
                (["Bowler", "Leave", "Split", "Made"], all.iter().map(row).collect())
            }
            Self::Frames(all) => {
                let row = |figures: &FrameFigures<'_>| {
                    vec![
                        name(figures.name),
                        figures.frames.to_string(),
                        rate(figures.strikes),
                        rate(figures.spares),
                    ]
                };
                (["Bowler", "Frames", "Strikes", "Spares"], all.iter().map(row).collect())
            }
        };
        [headers.map(String::from).to_vec()].into_iter().chain(rows).collect()
    }

    /// The table for a terminal.
    pub fn to_text(self) -> String {
        columns::text(&self.rows(str::to_owned, |leave| leave.to_string()))
    }

    /// The table as HTML, with a triangle for each leave.
    pub fn to_html(self) -> String {
        columns::html(&self.rows(escaped, |leave| format!("{leave} {}", leave.to_svg())))
    }
}

/// The leaves that were missed most often by all of some bowlers together. It is empty for a single bowler.
#[derive(Clone, Debug)]
pub struct SquadMisses(Vec<Miss>);

impl SquadMisses {
    /// From every bowler's leaves.
    pub fn new(leaves: &[LeaveFigures<'_>]) -> Self {
        let is_squad = leaves.iter().any(|figures| figures.name != leaves[0].name);
        Self(if is_squad { commonest_misses(leaves, MAX_SQUAD_MISSES) } else { Vec::new() })
    }

    /// A table for a terminal, under a heading.
    pub fn to_text(&self) -> String {
        if self.0.is_empty() {
            return String::new();
        }
        let mut rows = vec![["Leave", "Split", "Missed"].map(String::from).to_vec()];
        for Miss { leave, missed, chances } in &self.0 {
            let split = if leave.is_split() { "split" } else { "" };
            rows.push(vec![leave.to_string(), split.to_owned(), format!("{missed} of {chances}")]);
        }
        format!("The whole squad's commonest misses\n{}", columns::text(&rows))
    }

    /// A `<figure>`, with a triangle for each leave.
    pub fn to_html(&self) -> String {
        figure("The whole squad's", &self.0)
    }
}

#[derive(Clone, Copy, Debug)]
struct Miss {
    leave: Leave,
    missed: u64,
    chances: u64,
}

fn commonest_misses(leaves: &[LeaveFigures<'_>], most: usize) -> Vec<Miss> {
    let mut all: BTreeMap<Leave, Miss> = BTreeMap::new();
    for &LeaveFigures { leave, spares, .. } in leaves {
        let miss = all.entry(leave).or_insert(Miss { leave, missed: 0, chances: 0 });
        miss.missed += spares.chances - spares.made;
        miss.chances += spares.chances;
    }
    let mut misses: Vec<Miss> = all.into_values().filter(|miss| miss.missed > 0).collect();
    misses.sort_by_key(|miss| Reverse((miss.missed, miss.chances)));
    misses.truncate(most);
    misses
}

fn figure(whose: &str, misses: &[Miss]) -> String {
    if misses.is_empty() {
        return String::new();
    }
    let item = |Miss { leave, missed, chances }: &Miss| {
        format!("<li>{}<b>{leave}</b>{missed} of {chances}</li>", leave.to_svg())
    };
    format!(
        "<figure><figcaption><b dir=\"auto\">{}</b> commonest misses</figcaption><ul class=\"misses\">{}</ul></figure>\n",
        escaped(whose),
        misses.iter().map(item).collect::<String>()
    )
}

/// A `<figure>` for each bowler, with the leaves that they missed most.
pub(super) fn misses(leaves: &[LeaveFigures<'_>]) -> String {
    let of_each = leaves.chunk_by(|a, b| a.name == b.name);
    of_each
        .map(|leaves| figure(leaves[0].name.unwrap_or("(no name)"), &commonest_misses(leaves, MAX_MISSES)))
        .collect()
}
