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

type StatsColumn<'a> = (&'static str, &'a dyn Fn(&Bowler) -> Option<String>);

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

    /// Two tables, so that each fits in 80 columns: the figures that need only scores, and those that need frames.
    fn tables(&self, label: fn(&str) -> String) -> Vec<Vec<Vec<String>>> {
        fn shown(figure: Option<impl ToString>) -> Option<String> {
            figure.map(|figure| figure.to_string())
        }
        let games_with_frames = |stats: &Stats| Some(stats.games_with_marks()).filter(|&games| games > 0);
        let rate = |stats: &Stats, rate| games_with_frames(stats).map(|_| racks::rate(rate));
        let handicap = |bowler: &Bowler, stats: &Stats| shown(bowler.handicap(self.handicap, stats));
        // Where there is an average to date, the handicap rests on that.
        let has_no_average_to_date = |bowler: &Bowler| bowler.to_date().is_none();
        let has_entering = self.has_entering_averages();
        let handicap_from = |bowler: &Bowler| match bowler
            .base_average(self.handicap, bowler.stats())
            .filter(|_| has_entering)?
        {
            BaseAverage::Entering(pins) => Some(format!("entering {pins}")),
            BaseAverage::Earned(_) => Some("average".to_owned()),
        };
        let scores: [StatsColumn<'_>; 11] = [
            ("Games", &|bowler| shown(Some(bowler.stats().games()))),
            ("Pinfall", &|bowler| shown(Some(bowler.stats().pinfall()))),
            ("Average", &|bowler| shown(bowler.stats().average())),
            ("High", &|bowler| shown(bowler.stats().high())),
            ("High series", &|bowler| {
                shown(bowler.stats().high_series().filter(|_| has_no_average_to_date(bowler)))
            }),
            ("Handicap", &|bowler| {
                handicap(bowler, bowler.stats()).filter(|_| has_no_average_to_date(bowler))
            }),
            ("Avg to date", &|bowler| shown(bowler.to_date()?.average())),
            ("Hdcp to date", &|bowler| handicap(bowler, bowler.to_date()?)),
            ("From", &handicap_from),
            ("First ball", &|bowler| {
                let pins = bowler.stats().first_ball_average().filter(|_| bowler.group.is_none())?;
                Some(format!("{:.2}", (pins * 100.0).round() / 100.0))
            }),
            ("Clean", &|bowler| {
                shown(
                    games_with_frames(bowler.stats())
                        .filter(|_| bowler.group.is_none())
                        .map(|_| bowler.stats().clean_games()),
                )
            }),
        ];
        let rates: [StatsColumn<'_>; 5] = [
            ("With frames", &|bowler| shown(games_with_frames(bowler.stats()))),
            ("Strikes", &|bowler| rate(bowler.stats(), bowler.stats().strikes())),
            ("Spares", &|bowler| rate(bowler.stats(), bowler.stats().spares())),
            ("Single pins", &|bowler| rate(bowler.stats(), bowler.stats().single_pin_spares())),
            ("Splits", &|bowler| rate(bowler.stats(), bowler.stats().splits())),
        ];
        let group = self.bowlers.first().and_then(|first| first.group.as_ref()).map(|group| match group.by {
            By::Date => "Date",
            By::Month => "Month",
            By::Team => "Team",
            By::Source => "Source",
        });
        let table = |columns: &[StatsColumn<'_>]| {
            let is_used =
                |(_, figure): &&StatsColumn<'_>| self.bowlers.iter().any(|bowler| figure(bowler).is_some());
            let columns: Vec<_> = columns.iter().filter(is_used).collect();
            let headers =
                ["Bowler"].into_iter().chain(group).chain(columns.iter().map(|(header, _)| *header));
            let row = |bowler: &Bowler| {
                let title = bowler.title();
                let labels = [title.as_str()].into_iter().chain(group.map(|_| bowler.group().unwrap_or("")));
                labels
                    .map(label)
                    .chain(columns.iter().map(|(_, figure)| figure(bowler).unwrap_or_default()))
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

    /// The part that follows a handout. The handout has the formula already, and all the figures unless there are
    /// groups or frames.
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
