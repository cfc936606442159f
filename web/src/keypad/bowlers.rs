//! Who is bowling: the lines that come and go as bowlers do, and the next game's.

use std::collections::HashSet;

use super::rules::Rules;
use super::{Keypad, Pad, Refusal};
use crate::draft::{Draft, HEADING, Notes, reads_as};
use crate::text::{Change, Edit};

const TWICE: Refusal = "That bowler is in this game already. Add an initial to tell the two apart.";
const BY_HAND: Refusal = "That cannot be changed from here. Change it in the text above.";

fn tidy(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").replace(" #", " no. ").replace("# ", "#")
}

/// A Baker team's bowlers, as its note has them.
fn in_order(names: &str) -> Result<String, Refusal> {
    let names: Vec<_> = names
        .split([',', ';'])
        .map(|name| tidy(&name.replace('#', " ")))
        .filter(|name| !name.is_empty())
        .collect();
    (names.len() > 1).then(|| names.join(", ")).ok_or("Give two bowlers or more, with commas between them.")
}

/// The order that a Baker game began with.
fn first_round(notes: &Notes) -> String {
    let mut seen = HashSet::new();
    notes.bowlers().take_while(|name| seen.insert(*name)).collect::<Vec<_>>().join(", ")
}

impl Keypad<'_> {
    /// The edits, if the changed text has just the cards that are wanted.
    fn verified(&self, changes: Vec<Change>, wanted: &[Draft]) -> Result<Vec<Edit>, Refusal> {
        reads_as(self.settings, self.text, &changes, wanted).then_some(()).ok_or(BY_HAND)?;
        Ok(changes.into_iter().map(|change| self.text.edit(change)).collect())
    }

    /// Adds empty cards at the end of the text, under a new heading if one is given.
    fn append(
        &self,
        heading: Option<String>,
        new: Vec<Draft>,
        mut changes: Vec<Change>,
    ) -> Result<Vec<Edit>, Refusal> {
        let (end, all) = (self.text.all.trim_end_matches([' ', '\n']).len(), self.text.all.len());
        let gap = if end == 0 { "" } else { "\n\n" };
        let mut added = heading.map(|heading| format!("{gap}{HEADING}{heading}")).unwrap_or_default();
        for draft in &new {
            added.extend(["\n", draft.name.as_deref().unwrap_or_default(), ":", &draft.notes.spelt()]);
        }
        changes.push((end..all, added + "\n"));
        self.verified(changes, &[self.all.clone(), new].concat())
    }

    pub(super) fn add_team(&self, pad: &mut Pad, name: &str, order: &str) -> Result<Vec<Edit>, Refusal> {
        self.add(pad, name, Notes { order: in_order(order)?, is_away: false })
    }

    pub(super) fn add(&self, pad: &mut Pad, name: &str, notes: Notes) -> Result<Vec<Edit>, Refusal> {
        let last = self.rounds().pop();
        let joined = last.clone().filter(|round| !self.is_over(round));
        let others = joined.as_ref().map_or(&[][..], |round| &self.all[round.cards.clone()]);
        let is_taken = |name: &String| others.iter().any(|other| other.name.as_ref() == Some(name));
        let name = Some(tidy(name)).filter(|name| !name.is_empty());
        let title = if notes.order.is_empty() { "Player" } else { "Team" };
        let name = name.or_else(|| (1..).map(|nth| format!("{title} {nth}")).find(|name| !is_taken(name)));
        let list = self.text.all.trim_end().rsplit("\n\n").next().unwrap_or_default();
        let heading = match joined {
            _ if pad.is_live && name.as_ref().is_some_and(is_taken) => return Err(TWICE),
            None if pad.is_live => {
                Some(format!("game {}", last.map_or(1, |last| last.number.saturating_add(1))))
            }
            Some(_) if pad.is_live && list.contains(HEADING) => None,
            _ if list.contains(&format!("{HEADING}cards")) => None,
            _ => Some("cards".into()),
        };
        if !pad.is_live && others.iter().all(|other| Rules::of(other).next_box(other).is_none()) {
            pad.cursor = Some(super::Cursor { card: self.all.len(), ..Default::default() });
        }
        self.append(heading, vec![Draft { name, notes, ..Draft::default() }], Vec::new())
    }

    pub(super) fn next_game(&self) -> Result<Vec<Edit>, Refusal> {
        let last =
            self.rounds().pop().filter(|round| self.is_over(round)).ok_or("This game is not over yet.")?;
        let bowlers = &self.all[last.cards];
        // If everyone had left, the next game is everyone's.
        let is_anyone_here = bowlers.iter().any(|draft| !draft.notes.is_away);
        let again = |draft: &Draft| Draft {
            name: Some(draft.name.clone().unwrap_or("Player 1".into())),
            notes: Notes { is_away: draft.notes.is_away && is_anyone_here, order: first_round(&draft.notes) },
            ..Draft::default()
        };
        let above = self.text.line(bowlers[0].line.saturating_sub(1));
        let is_unnumbered = self.text.all[above.clone()].strip_prefix(HEADING) == Some("cards");
        let numbered = is_unnumbered.then(|| (above, format!("{HEADING}game {}", last.number)));
        let heading = format!("game {}", last.number.saturating_add(1));
        self.append(Some(heading), bowlers.iter().map(again).collect(), numbered.into_iter().collect())
    }

    /// Writes the rule above the game that is going on or, if none is, at the end for the next.
    pub(super) fn set_no_tap(&self, pins: Option<u8>) -> Result<Vec<Edit>, Refusal> {
        const RULE: &str = "# no-tap: ";
        let (all, round) = (self.text.all, self.round().filter(|round| !self.is_over(round)));
        let first = round.map(|round| &self.all[round.cards.start]);
        let end = first.map_or(all.len(), |first| {
            self.text.line(first.line - u64::from(first.begins_game.is_some())).start
        });
        let last = all[..end].trim_end().rfind('\n').map_or(0, |at| at + 1);
        let start = if all[last..end].starts_with(RULE) { last } else { end };
        let gap = if start == 0 || all[..start].ends_with('\n') { "" } else { "\n" };
        let line = format!("{gap}{RULE}{}\n", pins.map_or("off".into(), |pins| pins.to_string()));
        self.verified(vec![(start..end, line)], &self.all)
            .map_err(|_| "This game has a ball that the other rule would change. Erase it first.")
    }

    /// Renames a bowler in every game, so that their series stays whole.
    pub(super) fn rename(&self, card: usize, name: &str) -> Result<Vec<Edit>, Refusal> {
        let (old, new) =
            (self.all.get(card).and_then(|draft| draft.name.clone()).ok_or(BY_HAND)?, tidy(name));
        let has =
            |cards: &[Draft], name: &String| cards.iter().any(|draft| draft.name.as_ref() == Some(name));
        let has_both = |cards: &[Draft]| has(cards, &old) && has(cards, &new);
        if new != old && self.rounds().into_iter().any(|round| has_both(&self.all[round.cards])) {
            return Err(TWICE);
        }
        let (mut wanted, mut changes) = (self.all.clone(), Vec::new());
        for draft in wanted.iter_mut().filter(|draft| draft.name.as_ref() == Some(&old)) {
            let line = self.text.line(draft.line);
            let start = line.start + self.text.all[line].find(&old).ok_or(BY_HAND)?;
            changes.push((start..start + old.len(), new.clone()));
            draft.name = Some(new.clone());
        }
        self.verified(changes, &wanted)
    }

    pub(super) fn remove(&self, pad: &mut Pad, card: usize) -> Result<Vec<Edit>, Refusal> {
        let mut wanted = self.all.clone();
        let own = (card < wanted.len()).then(|| wanted.remove(card)).ok_or(BY_HAND)?;
        let last = own.totals_line.unwrap_or(own.line);
        let is_heading = |line: u64| self.text.all[self.text.line(line)].starts_with(HEADING);
        let is_alone =
            is_heading(own.line - 1) && self.all.get(card + 1).is_none_or(|next| next.line != last + 1);
        let lines = self.text.line(own.line - u64::from(is_alone)).start..self.text.line(last + 1).start;
        pad.order.retain(|&other| other != card);
        pad.order.iter_mut().for_each(|other| *other -= usize::from(*other > card));
        self.verified(vec![(lines, String::new())], &wanted)
    }

    pub(super) fn toggle_away(&self, card: Option<usize>) -> Result<Vec<Edit>, Refusal> {
        self.annotate(card.ok_or("Nobody is up.")?, |notes| notes.is_away ^= true)
    }

    pub(super) fn reorder(&self, card: usize, order: &str) -> Result<Vec<Edit>, Refusal> {
        let (own, mut order) = (self.all.get(card).ok_or(BY_HAND)?, in_order(order)?);
        // The frames that have begun keep their bowlers.
        if !own.frames.is_empty() {
            let each = own.notes.bowlers().take(own.frames.len());
            let new = Notes { order, is_away: false };
            order = each.chain(new.bowlers().skip(own.frames.len())).collect::<Vec<_>>().join(", ");
        }
        self.annotate(card, |notes| notes.order = order)
    }

    fn annotate(&self, card: usize, change: impl FnOnce(&mut Notes)) -> Result<Vec<Edit>, Refusal> {
        let mut wanted = self.all.clone();
        let own = wanted.get_mut(card).ok_or(BY_HAND)?;
        let old = own.line_end(self.text)..self.text.line(own.line).end;
        change(&mut own.notes);
        self.verified(vec![(old, own.notes.spelt())], &wanted)
    }
}
