//! Compares the names on some sheets with the bowlers that the settings list.

use std::collections::HashSet;
use std::sync::Arc;

use super::members::Members;
use super::nearest::NearestName;
use super::stats::names::Aliases;
use crate::card::name::NameKey;
use crate::error::Place;
use crate::notation::facts::Facts;
use crate::sheet::absence::is_absent;
use crate::{Card, Error, ErrorKind, GameKind, Part};

/// Gives cards and scores the names and teams that the settings list, and warns once about each name that is not
/// listed.
///
/// `Settings::roll_call` makes one. A [`Logbook`](crate::Logbook) needs none, since it does the same itself.
#[derive(Clone, Debug, Default)]
pub struct RollCall {
    aliases: Aliases,
    /// The names that have had their warning.
    unknown: HashSet<NameKey>,
    /// It is made when it is first needed.
    nearest: Option<NearestName>,
}

/// A line of a sheet, for a warning to point into.
struct SourceLine<'a> {
    number: u64,
    worksheet: Option<&'a str>,
    text: &'a str,
}

impl RollCall {
    pub(crate) fn new(members: Arc<Members>) -> Self {
        Self { aliases: Aliases::with_members(members), ..Self::default() }
    }

    /// Treats `name` as `bowler`, whatever the settings say.
    pub fn alias(&mut self, name: &str, bowler: &str) {
        self.aliases.add(name, bowler);
    }

    /// Gives a card or a line of scores its bowler's listed name, and their team if it has none.
    ///
    /// Returns the warning [`UnknownBowler`](ErrorKind::UnknownBowler) for each name that is not listed, the first time that it
    /// comes. If no bowlers are listed, it does nothing.
    #[inline]
    pub fn apply(&mut self, part: &mut Part) -> Vec<Error> {
        if self.aliases.members.all.is_empty() {
            return Vec::new();
        }
        let warnings = self.unknown_in(part);
        match part {
            Part::Card(card) if card.kind() == GameKind::Baker => self.rename_baker_bowlers(card),
            Part::Card(card) if !card.draft.is_only_labelled => {
                self.rename(&mut card.draft.name, &mut card.draft.facts);
            }
            Part::Tally(tally) if tally.has_bowler() => self.rename(&mut tally.name, &mut tally.facts),
            _ => {}
        }
        warnings
    }

    fn rename(&mut self, name: &mut String, facts: &mut Facts) {
        // In `Ann (absent)`, the name is all that makes the game a blind.
        if let Some(member) = self.aliases.member(name).filter(|_| !is_absent(name)) {
            name.clone_from(&member.name);
            if facts.team.is_empty() {
                facts.team.push_str(member.team().unwrap_or_default());
            }
        }
    }

    fn rename_baker_bowlers(&mut self, card: &mut Card) {
        let listed = |name| self.aliases.member(name).map_or(name, |member| &member.name).to_owned();
        card.draft.bowlers = card.bowlers().into_iter().map(listed).collect();
    }

    /// The warnings of [`apply`](Self::apply). A Baker game has a team's name, so only the bowlers of its frames count.
    pub(crate) fn unknown_in(&mut self, part: &Part) -> Vec<Error> {
        if self.aliases.members.all.is_empty() {
            return Vec::new();
        }
        let (names, line) = match part {
            Part::Card(card) => (
                if card.kind() == GameKind::Baker { card.bowlers() } else { vec![card.draft.bowler()] },
                SourceLine { number: card.line(), worksheet: card.worksheet(), text: card.text() },
            ),
            Part::Tally(tally) if tally.has_bowler() => (
                vec![tally.name.as_str()],
                SourceLine { number: tally.line, worksheet: tally.worksheet(), text: &tally.row },
            ),
            _ => return Vec::new(),
        };
        names.into_iter().filter_map(|name| self.warning(name, &line)).collect()
    }

    fn warning(&mut self, name: &str, line: &SourceLine<'_>) -> Option<Error> {
        if name.is_empty() || is_absent(name) || self.aliases.member(name).is_some() {
            return None;
        }
        if !self.unknown.insert(NameKey::of(&self.aliases.bowler(name))) {
            return None;
        }
        let members = &self.aliases.members;
        let mut why = format!("`{name:.60}` was counted as a new bowler");
        if let Some(nearest) = self.nearest.get_or_insert_with(|| NearestName::new(members)).to(name) {
            why += &format!("; the nearest listed name is `{:.60}`", members.all[nearest].name);
        }
        let span = line.text.find(name).map_or(0..0, |start| start..start + name.len());
        let warning = Error::from(ErrorKind::UnknownBowler).because(why).with_help(
            "if this is a listed bowler, correct the spelling or add it to their `aliases`; if not, add a `[[bowler]]`",
        );
        Some(warning.at(Place::within(line.text, line.number, line.worksheet, span)))
    }
}

impl crate::Tally {
    /// Whether its name is that of a bowler who has scores on it, and not a sum's label or a Baker team's.
    fn has_bowler(&self) -> bool {
        !self.scored.is_empty() && !self.is_only_labelled && self.facts.kind != GameKind::Baker
    }
}
