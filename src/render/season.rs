//! Bowlers' figures as tables.

use std::io::{self, Write};

use super::Html;
use super::chart::charts;
use super::columns::{self, escaped};
use super::racks::{self, Racks, SquadMisses};
use crate::league::handicap::BaseAverage;
use crate::{Bowler, By, LeaveFigures, Stats};

/// The figures of some bowlers, laid out for drawing.
#[derive(Clone, Copy, Debug)]
pub struct Season<'a> {
    bowlers: &'a [Bowler],
    handicap: crate::HandicapRule,
    title: &'a str,
    leaves: &'a [LeaveFigures<'a>],
}

type Column<'a> = (&'static str, &'a dyn Fn(&Bowler) -> Option<String>);

impl<'a> Season<'a> {
    /// With the handicaps that this rule gives.
    pub fn new(bowlers: &'a [Bowler], handicap: crate::HandicapRule) -> Self {
        Self { bowlers, handicap, title: "Bowling statistics", leaves: &[] }
    }

    /// With this heading on its page.
    #[must_use]
    pub fn titled(self, title: &'a str) -> Self {
        Self { title, ..self }
    }

    /// With each bowler's commonest misses among these, as triangles on its page.
    #[must_use]
    pub fn with_leaves(self, leaves: &'a [LeaveFigures<'a>]) -> Self {
        Self { leaves, ..self }
    }

    fn has_entering_averages(&self) -> bool {
        self.bowlers.iter().any(|bowler| bowler.entering_average().is_some())
    }

    /// Two tables, so that each fits in 80 columns: what scores show, and what only marks do.
    fn tables(&self, label: fn(&str) -> String) -> Vec<Vec<Vec<String>>> {
        fn shown(figure: Option<impl ToString>) -> Option<String> {
            figure.map(|figure| figure.to_string())
        }
        let marked = |stats: &Stats| Some(stats.games_with_marks()).filter(|&games| games > 0);
        let rate = |stats: &Stats, rate| marked(stats).map(|_| racks::rate(rate));
        let handicap = |own: &Bowler, stats: &Stats| shown(own.handicap(self.handicap, stats));
        // Where there is an average to date, the handicap rests on that.
        let alone = |own: &Bowler| Some(()).filter(|()| own.to_date().is_none());
        let has_entering = self.has_entering_averages();
        let handicap_from =
            |own: &Bowler| match own.base_average(self.handicap, own.stats()).filter(|_| has_entering)? {
                BaseAverage::Entering(pins) => Some(format!("entering {pins}")),
                BaseAverage::Own(_) => Some("average".to_owned()),
            };
        let scores: [Column<'_>; 11] = [
            ("Games", &|own| shown(Some(own.stats().games()))),
            ("Pinfall", &|own| shown(Some(own.stats().pinfall()))),
            ("Average", &|own| shown(own.stats().average())),
            ("High", &|own| shown(own.stats().high())),
            ("High series", &|own| shown(alone(own).and(own.stats().high_series()))),
            ("Handicap", &|own| alone(own).and(handicap(own, own.stats()))),
            ("Avg to date", &|own| shown(own.to_date()?.average())),
            ("Hdcp to date", &|own| handicap(own, own.to_date()?)),
            ("From", &handicap_from),
            ("First ball", &|own| {
                let pins = own.stats().first_ball_average().filter(|_| own.group.is_none())?;
                Some(format!("{:.2}", (pins * 100.0).round() / 100.0))
            }),
            ("Clean", &|own| {
                shown(marked(own.stats()).filter(|_| own.group.is_none()).map(|_| own.stats().clean_games()))
            }),
        ];
        let rates: [Column<'_>; 5] = [
            ("With frames", &|own| shown(marked(own.stats()))),
            ("Strikes", &|own| rate(own.stats(), own.stats().strikes())),
            ("Spares", &|own| rate(own.stats(), own.stats().spares())),
            ("Single pins", &|own| rate(own.stats(), own.stats().single_pin_spares())),
            ("Splits", &|own| rate(own.stats(), own.stats().splits())),
        ];
        let group = self.bowlers.first().and_then(|first| first.group.as_ref()).map(|group| match group.by {
            By::Date => "Date",
            By::Month => "Month",
            By::Team => "Team",
            By::Source => "Source",
        });
        let table = |columns: &[Column<'_>]| {
            let is_used =
                |(_, figure): &&Column<'_>| self.bowlers.iter().any(|bowler| figure(bowler).is_some());
            let columns: Vec<_> = columns.iter().filter(is_used).collect();
            let headers =
                ["Bowler"].into_iter().chain(group).chain(columns.iter().map(|(header, _)| *header));
            let row = |own: &Bowler| {
                let title = own.title();
                let labels = [title.as_str()].into_iter().chain(group.map(|_| own.group().unwrap_or("")));
                labels
                    .map(label)
                    .chain(columns.iter().map(|(_, figure)| figure(own).unwrap_or_default()))
                    .collect()
            };
            let rows = [headers.map(String::from).collect()].into_iter().chain(self.bowlers.iter().map(row));
            (!columns.is_empty()).then(|| rows.collect())
        };
        table(&scores).into_iter().chain(table(&rates)).collect()
    }

    /// The tables for a terminal. A column that nobody has a figure in is left out.
    pub fn to_text(&self) -> String {
        self.tables(str::to_owned).iter().map(|rows| columns::text(rows)).collect::<Vec<_>>().join("\n")
    }

    /// The tables, the handicap's formula, and a `<figure>` for each bowler with a chart of the scores and the running average.
    pub fn to_html(&self) -> String {
        let mut html = self.tables_html();
        if let Some(formula) = self.handicap.in_words() {
            let entering =
                if self.has_entering_averages() { self.handicap.entering_in_words() } else { String::new() };
            html += &format!("<p class=\"key\">{}</p>\n", format!("{formula} {entering}").trim_end());
        }
        html + &self.pictures_html()
    }

    /// The same under a handout. That has the formula, and all the figures unless there are groups or marks.
    pub(super) fn to_html_after_handout(self) -> String {
        let has_more = |bowler: &Bowler| bowler.group.is_some() || bowler.stats().games_with_marks() > 0;
        let tables = if self.bowlers.iter().any(has_more) { self.tables_html() } else { String::new() };
        tables + &self.pictures_html()
    }

    fn tables_html(&self) -> String {
        self.tables(escaped).iter().map(|rows| columns::html(rows)).collect()
    }

    fn pictures_html(&self) -> String {
        let mut html = String::new();
        // Writing to a `String` cannot fail.
        let _ = charts(&mut html, self.bowlers);
        html + &racks::misses(self.leaves)
    }
}

impl<W: Write> Html<W> {
    /// Writes the tables and charts of a season.
    pub fn season(&mut self, season: &Season<'_>) -> io::Result<()> {
        write!(self.out, "<h1 dir=\"auto\">{}</h1>\n{}", escaped(season.title), season.to_html())
    }

    /// Writes the table of leaves or of frames, under this heading. The squad's commonest misses follow the leaves.
    pub fn racks(&mut self, title: &str, racks: Racks<'_>) -> io::Result<()> {
        write!(self.out, "<h1 dir=\"auto\">{}</h1>\n{}", escaped(title), racks.to_html())?;
        match racks {
            Racks::Leaves(leaves) => self.out.write_all(SquadMisses::new(leaves).to_html().as_bytes()),
            Racks::Frames(_) => Ok(()),
        }
    }
}
