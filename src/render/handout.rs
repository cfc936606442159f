//! The page that a league's secretary prints or sends each week.

use std::io::{self, Write};

use super::columns::{self, escaped};
use super::{Html, Season};
use crate::league::handicap::BaseAverage;
use crate::league::stats::Alphabetical;
use crate::{Bowler, By, Games, HandicapRule, Listed, Sort, Status};

const NEXT_WEEKS_HANDICAP: &str = "Next week's handicap";

/// One table of every bowler, by team and then name, with next week's handicap. Charts follow on pages of their own.
///
/// ```
/// use tenpin::render::Handout;
/// use tenpin::{HandicapRule, Hints, Logbook, Options, Sheet};
///
/// let mut logbook = Logbook::new();
/// for part in Sheet::with_hints(&b"Ann: 150 170"[..], Options::new(), Hints::new().recaps(true)) {
///     logbook.add(&part?);
/// }
/// let games = logbook.finish(None, None);
/// assert!(Handout::new(&games, HandicapRule::new(210, 90.0)).to_html().contains("<b>45</b>"));
/// # Ok::<(), tenpin::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Handout<'a> {
    games: &'a Games,
    rule: HandicapRule,
    title: &'a str,
    by: Option<By>,
    sort: Option<Sort>,
    has_all_inputs: bool,
}

/// A longer block of rows may be split between two pages, or it would leave much of the first one empty.
const LARGEST_TEAM: usize = 8;

/// A header, and what a bowler has under it, as HTML.
type HandoutColumn = (&'static str, fn(&Bowler, HandicapRule) -> Option<String>);

const COLUMNS: [HandoutColumn; 10] = [
    ("Bowler", |bowler, _| Some(escaped(&bowler.title()))),
    ("Team", |bowler, _| bowler.team.as_deref().map(escaped)),
    ("Games", |bowler, _| Some(bowler.stats().games().to_string())),
    ("Pinfall", |bowler, _| Some(bowler.stats().pinfall().to_string())),
    ("Average", |bowler, _| Some(bowler.stats().average()?.to_string())),
    ("High", |bowler, _| Some(bowler.stats().high()?.to_string())),
    ("High series", |bowler, _| Some(bowler.stats().high_series()?.to_string())),
    ("Entering average", |bowler, _| Some(bowler.entering_average()?.to_string())),
    ("Handicap from", |bowler, rule| match bowler.base_average(rule, bowler.stats())? {
        BaseAverage::Entering(pins) => Some(format!("entering {pins}")),
        BaseAverage::Earned(pins) => Some(format!("average {pins}")),
    }),
    (NEXT_WEEKS_HANDICAP, |bowler, rule| Some(format!("<b>{}</b>", bowler.handicap(rule, bowler.stats())?))),
];

impl<'a> Handout<'a> {
    /// With the handicaps that this rule gives.
    pub fn new(games: &'a Games, rule: HandicapRule) -> Self {
        Self { games, rule, title: "Bowling statistics", by: None, sort: None, has_all_inputs: true }
    }

    /// With this heading.
    pub fn titled(self, title: &'a str) -> Self {
        Self { title, ..self }
    }

    /// With the figures of each of these groups on the later pages.
    pub fn by(self, by: Option<By>) -> Self {
        Self { by, ..self }
    }

    /// With the bowlers in this order, and not by team.
    pub fn sorted(self, sort: Option<Sort>) -> Self {
        Self { sort, ..self }
    }

    /// Says whether the games come from all of the league's inputs, as they do by default. If not, the handicaps are
    /// not called next week's.
    pub fn has_all_inputs(self, has_all_inputs: bool) -> Self {
        Self { has_all_inputs, ..self }
    }

    fn is_whole_season(&self) -> bool {
        self.has_all_inputs && !self.games.is_part_of_season()
    }

    /// All of it, from the heading on. [`Html::handout`] puts it in a page that has the styles for it.
    pub fn to_html(&self) -> String {
        let bowlers = self.bowlers(None);
        let has_teams = bowlers.iter().any(|bowler| bowler.team.is_some());
        let class = if has_teams { "handout teams" } else { "handout" };
        let mut html = format!("<div class=\"{class}\">\n<h1 dir=\"auto\">{}</h1>\n", escaped(self.title));
        html += &format!("<p>{}</p>\n", escaped(&self.games_covered()));
        if let Some(left_out) = self.games_left_out() {
            html += &format!("<p>{left_out}</p>\n");
        }
        if let Some(rule) = self.rule_in_words(&bowlers) {
            html += &format!("<p>{rule}</p>\n");
        }
        html += &self.table(&bowlers);
        html += "</div>\n";

        let groups = if self.by.is_some() { self.bowlers(self.by) } else { bowlers };
        let leaves = self.games.leaves();
        html + &Season::new(&groups, self.rule).with_leaves(&leaves).to_html_after_handout()
    }

    fn bowlers(&self, by: Option<By>) -> Vec<Bowler> {
        let mut bowlers = self.games.bowlers(by);
        self.sort.unwrap_or(Sort::Name).apply(&mut bowlers);
        // A bowler's groups may have different teams, and must stay together.
        if self.sort.is_none() && by.is_none() {
            bowlers.sort_by_cached_key(team);
        }
        bowlers
    }

    /// Each team is a `<tbody>`, so that it has a line beneath it and is kept on one page.
    fn table(&self, bowlers: &[Bowler]) -> String {
        if bowlers.is_empty() {
            return String::new();
        }
        let is_used =
            |(_, cell): &HandoutColumn| bowlers.iter().any(|bowler| cell(bowler, self.rule).is_some());
        let used: Vec<HandoutColumn> = COLUMNS.into_iter().filter(is_used).collect();
        let header = |&(header, _): &HandoutColumn| match header {
            NEXT_WEEKS_HANDICAP if !self.is_whole_season() => "Handicap from these games".to_owned(),
            _ => header.to_owned(),
        };
        let headers: Vec<String> = used.iter().map(header).collect();
        let mut html =
            format!("<div class=\"figures\" tabindex=\"0\"><table>\n{}", columns::header_html(&headers));
        for block in bowlers.chunk_by(|a, b| self.sort.is_some() || team(a) == team(b)) {
            html += if block.len() > LARGEST_TEAM { "<tbody class=\"long\">\n" } else { "<tbody>\n" };
            for bowler in block {
                let cells: Vec<String> =
                    used.iter().map(|(_, cell)| cell(bowler, self.rule).unwrap_or_default()).collect();
                html += &columns::row_html(&cells);
            }
            html += "</tbody>\n";
        }
        html + "</table></div>\n"
    }

    fn rule_in_words(&self, bowlers: &[Bowler]) -> Option<String> {
        let mut words = self.rule.in_words()?;
        if bowlers.iter().any(|bowler| bowler.entering_average().is_some()) {
            words = format!("{words} {}", self.rule.entering_in_words());
        }
        let purpose = if self.is_whole_season() {
            "The handicaps below are for next week."
        } else {
            "The handicaps below come from only part of the season, and are not for league play."
        };
        Some(format!("{purpose} {words}"))
    }

    /// A sentence on the games that should have counted and could not.
    fn games_left_out(&self) -> Option<String> {
        let is_left_out = |game: &Listed<'_>| matches!(game.status(), Status::Refused | Status::Unfinished);
        let games = match self.games.iter().filter(is_left_out).count() {
            0 => return None,
            1 => "1 game was".to_owned(),
            count => format!("{count} games were"),
        };
        Some(format!("{games} left out: unfinished, unreadable, or recorded twice with different scores."))
    }

    /// Such as `Games from 2026-09-01 to 2026-09-22.`
    fn games_covered(&self) -> String {
        let counted = || self.games.iter().filter(|game| game.status() == Status::Bowled);
        let which = match self.games.last_count().map(usize::from) {
            None => "Games".to_owned(),
            Some(1) => "Each bowler's last game,".to_owned(),
            Some(count) => format!("Each bowler's last {count} games,"),
        };
        let days = || counted().filter_map(|game| game.day());
        let written = || counted().filter_map(|game: Listed<'a>| game.date());
        let (dates, without_date) = match days().min().zip(days().max()) {
            Some((first, last)) => {
                (Some([first.to_string(), last.to_string()]), counted().count() - days().count())
            }
            None => {
                let dates = written().next().zip(written().last());
                (
                    dates.map(|(first, last)| [first.to_owned(), last.to_owned()]),
                    counted().count() - written().count(),
                )
            }
        };
        let others =
            if without_date > 0 { format!(", and {without_date} with no known date") } else { String::new() };
        match dates {
            Some([first, last]) if first == last => format!("{which} of {first:.40}{others}."),
            Some([first, last]) => format!("{which} from {first:.40} to {last:.40}{others}."),
            None if without_date == 0 => "No games have been bowled yet.".to_owned(),
            None => format!("{which} with no dates."),
        }
    }
}

fn team(bowler: &Bowler) -> Alphabetical {
    Alphabetical::new(bowler.team.as_deref())
}

impl<W: Write> Html<W> {
    /// Writes a handout.
    pub fn handout(&mut self, handout: &Handout<'_>) -> io::Result<()> {
        self.out.write_all(handout.to_html().as_bytes())
    }
}
