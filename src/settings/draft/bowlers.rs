//! Lists the bowlers of some sheets, with their teams and entering averages, for a first `tenpin.toml`.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};

use crate::card::name::NameKey;
use crate::settings::writing::{one_line, quoted};
use crate::sheet::absence::is_absent;
use crate::sheet::part::figure::PERFECT;
use crate::{GameKind, Games, Listed, Logbook, Member, Part, Tally};

const ABOUT_BOWLERS: &str = "
# Each [[bowler]] is a member of the league. Any other name on a sheet gets a warning. Each may have:
#   aliases = [\"Dave\", \"Dave K\"]    other names that the sheets have for them
#   team = \"Owls\"                   their team, where a sheet gives none
#   entering-average = 166          the average that they begin the season with
";

/// An input's name, and a worksheet of it.
type SheetName = (String, Option<String>);

/// Its [`Display`] is each `[[bowler]]`.
#[derive(Clone, Debug, Default)]
pub(super) struct BowlersDraft {
    logbook: Logbook,
    file: Option<String>,
    averages: HashMap<SheetName, AverageColumn>,
}

/// The averages that are written on one sheet.
#[derive(Clone, Debug, Default)]
struct AverageColumn {
    /// By line and bowler.
    all: HashMap<(u64, NameKey), u16>,
    /// How many of them are the average of the scores beside them.
    of_the_night: usize,
}

impl AverageColumn {
    fn add(&mut self, tally: &Tally, average: u16) {
        self.all.insert((tally.line(), NameKey::of(&tally.name)), average);
        let pins: usize = tally.scores().iter().copied().map(usize::from).sum();
        let games = tally.scores().len();
        // The fraction may have been dropped or rounded.
        self.of_the_night += usize::from((usize::from(average) * games).abs_diff(pins) < games);
    }

    /// Whether they are the averages that the bowlers started the night with, and not the averages of that night's
    /// games.
    fn are_from_before(&self) -> bool {
        2 * self.of_the_night <= self.all.len()
    }
}

impl BowlersDraft {
    pub(super) fn new(logbook: Logbook) -> Self {
        Self { logbook, ..Self::default() }
    }

    pub(super) fn add(&mut self, part: &Part, file: &str) {
        if self.file.as_deref() != Some(file) {
            self.logbook.begin(file);
            self.file = Some(file.to_owned());
        }
        self.logbook.add(part);
        if let Part::Tally(tally) = part
            && let Some(average) = tally.average.filter(|&pins| (1..=PERFECT).contains(&pins.into()))
        {
            let sheet = (file.to_owned(), tally.worksheet().map(str::to_owned));
            self.averages.entry(sheet).or_default().add(tally, average);
        }
    }

    /// Those with games of their own come first, and then any who bowled only in Baker games.
    fn members(&self, games: &Games) -> Vec<Member> {
        let mut members = Vec::new();
        for places in games.of_each_bowler(|game| game.kind() != GameKind::Baker) {
            let games: Vec<Listed<'_>> = places.into_iter().map(|nth| games.get(nth)).collect();
            let name = games[0].name().unwrap_or_default();
            let entering_average = self.entering_average(name, &games);
            members.push(Member { team: only_team(&games), entering_average, ..Member::new(name) });
        }
        members.extend(games.iter().flat_map(|game| game.bowlers()).map(Member::new));
        // An empty name is not listed, and a bowler with games of two kinds is listed once.
        let mut seen = HashSet::from([NameKey::default()]);
        members.retain(|member| !is_absent(&member.name) && seen.insert(NameKey::of(&member.name)));
        members
    }

    /// What stands beside the bowler's first game on a sheet that has averages. A new bowler may have none there.
    fn entering_average(&self, name: &str, games: &[Listed<'_>]) -> Option<u16> {
        let (column, line) = games.iter().find_map(|game| {
            let sheet = (game.source().to_owned(), game.worksheet().map(str::to_owned));
            Some((self.averages.get(&sheet).filter(|column| column.are_from_before())?, game.line()))
        })?;
        column.all.get(&(line, NameKey::of(name))).copied()
    }
}

/// A substitute who has bowled for several teams is given none.
fn only_team(games: &[Listed<'_>]) -> Option<String> {
    let mut teams = games.iter().filter_map(Listed::team);
    let first = teams.next()?;
    teams.all(|team| NameKey::of(team) == NameKey::of(first)).then(|| first.to_owned())
}

impl Display for BowlersDraft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = self.logbook.clone().finish(None, None);
        let members = self.members(&games);
        if !members.is_empty() {
            f.write_str(ABOUT_BOWLERS)?;
        }
        let earlier_names: HashMap<&str, &str> =
            games.similar_names().into_iter().map(|(earlier, name, _)| (name, earlier)).collect();
        for member in &members {
            let mut text = format!("[[bowler]]\nname = {}\n", quoted(&member.name));
            if let Some(team) = &member.team {
                text += &format!("team = {}\n", quoted(team));
            }
            if let Some(average) = member.entering_average {
                text += &format!("entering-average = {average}\n");
            }
            writeln!(f)?;
            // Two listed bowlers are never questioned, so a name that may be mistyped is left for the user to decide.
            match earlier_names.get(member.name.as_str()) {
                Some(earlier) => {
                    writeln!(
                        f,
                        "# If this is {}, add the name to their aliases. If not, delete the # before each line below.",
                        one_line(earlier)
                    )?;
                    text.lines().try_for_each(|line| writeln!(f, "# {line}"))?;
                }
                None => f.write_str(&text)?,
            }
        }
        Ok(())
    }
}
