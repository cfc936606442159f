//! Lists the bowlers of some sheets, with their teams and entering averages, for a first `tenpin.toml`.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};

use crate::card::name::NameKey;
use crate::settings::writing::{one_line, quoted};
use crate::sheet::absence::is_absent;
use crate::{GameKind, Games, Listed, Logbook, Member, Part};

const ABOUT_BOWLERS: &str = "
# Each [[bowler]] is one of the league's. Any other name on a sheet gets a warning. Each may have:
#   aliases = [\"Dave\", \"Dave K\"]    other names that the sheets have for them
#   team = \"Owls\"                   their team, where a sheet gives none
#   entering-average = 166          the average that they begin the season with
";

/// Its [`Display`] is each `[[bowler]]`.
#[derive(Clone, Debug, Default)]
pub(super) struct BowlersDraft {
    logbook: Logbook,
    file: Option<String>,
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
    }

    /// Those with games of their own come first, and then any who bowled only in Baker games.
    fn members(&self, games: &Games) -> Vec<Member> {
        let mut members = Vec::new();
        for places in games.of_each_bowler(|game| game.kind() != GameKind::Baker) {
            let games: Vec<Listed<'_>> = places.into_iter().map(|nth| games.get(nth)).collect();
            let name = games[0].name().unwrap_or_default();
            members.push(Member { team: only_team(&games), ..Member::new(name) });
        }
        members.extend(games.iter().flat_map(|game| game.bowlers()).map(Member::new));
        // No name is nobody's, and a bowler with games of two kinds is listed once.
        let mut seen = HashSet::from([NameKey::default()]);
        members.retain(|member| !is_absent(&member.name) && seen.insert(NameKey::of(&member.name)));
        members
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
            // Two listed bowlers are never questioned, so a name that may be a slip is left for the user to decide.
            match earlier_names.get(member.name.as_str()) {
                Some(earlier) => {
                    writeln!(
                        f,
                        "# If this is {}, add the name to their aliases. If not, switch these lines on.",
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
