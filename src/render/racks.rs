//! Pins as small triangles, and the tables of leaves and of frames.

use super::columns::{self, escaped};
use crate::game::spot;
use crate::{FrameFigures, Leave, LeaveFigures, Rate};

/// The most leaves that are drawn for a bowler.
const MOST_MISSES: usize = 6;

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
                let row = |own: &LeaveFigures<'_>| {
                    vec![name(own.name), drawn(own.leave), split(own.leave), rate(own.spares)]
                };
                (["Bowler", "Leave", "Split", "Made"], all.iter().map(row).collect())
            }
            Self::Frames(all) => {
                let row = |own: &FrameFigures<'_>| {
                    vec![name(own.name), own.frames.to_string(), rate(own.strikes), rate(own.spares)]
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

/// A `<figure>` for each bowler, with the leaves that they missed most.
pub(super) fn misses(leaves: &[LeaveFigures<'_>]) -> String {
    let figure = |all: &[LeaveFigures<'_>]| {
        let missed = |own: &LeaveFigures<'_>| own.spares.chances - own.spares.made;
        let mut worst: Vec<_> = all.iter().filter(|own| missed(own) > 0).collect();
        worst.sort_by_key(|own| std::cmp::Reverse(missed(own)));
        let drawn = |own: &&LeaveFigures<'_>| {
            format!(
                "<li>{}<b>{}</b>{} of {}</li>",
                own.leave.to_svg(),
                own.leave,
                missed(own),
                own.spares.chances
            )
        };
        let (name, list) =
            (worst.first()?.name.unwrap_or("(no name)"), worst.iter().take(MOST_MISSES).map(drawn));
        Some(format!(
            "<figure><figcaption><b dir=\"auto\">{}</b> commonest misses</figcaption><ul class=\"misses\">{}</ul></figure>\n",
            escaped(name),
            list.collect::<String>()
        ))
    };
    leaves.chunk_by(|a, b| a.name == b.name).filter_map(figure).collect()
}
