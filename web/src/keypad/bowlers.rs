//! Who is bowling: the lines that come and go as bowlers do.

use super::nights::{date_line, empty_cards};
use super::turns::Round;
use super::{BY_HAND, Cursor, Keypad, Pad, Refusal};
use crate::draft::{Draft, HEADING, Notes};
use crate::text::Edit;

const TWICE: Refusal = "That bowler is in this game already. Add an initial to tell the two apart.";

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

fn has_bowler(cards: &[Draft], name: &str) -> bool {
    cards.iter().any(|card| card.name.as_deref() == Some(name))
}

impl Keypad<'_> {
    pub(super) fn add_bowler(&self, pad: &mut Pad, name: &str) -> Result<Vec<Edit>, Refusal> {
        self.add(pad, name, Notes::default())
    }

    pub(super) fn add_team(&self, pad: &mut Pad, name: &str, order: &str) -> Result<Vec<Edit>, Refusal> {
        self.add(pad, name, Notes { order: in_order(order)?, is_away: false })
    }

    /// A newcomer joins the game that is shown or, if the last one is over, the others in the next.
    fn add(&self, pad: &mut Pad, name: &str, notes: Notes) -> Result<Vec<Edit>, Refusal> {
        let round = self.round(pad);
        let others = round.as_ref().map_or(&[][..], |round| &self.all[round.cards.clone()]);
        let title = if notes.order.is_empty() { "Player" } else { "Team" };
        let unused_name = || (1..).map(|nth| format!("{title} {nth}")).find(|name| !has_bowler(others, name));
        let name = Some(tidy(name)).filter(|name| !name.is_empty()).or_else(unused_name);
        let is_taken = others.iter().any(|other| other.name == name);
        let card = Draft { name, notes, ..Draft::default() };
        match round {
            Some(round) if pad.is_live && pad.round.is_none() && self.is_over(&round) => {
                self.next_game(pad, Some(card))
            }
            Some(_) if pad.is_live && is_taken => Err(TWICE),
            Some(round) if pad.is_live => self.join(pad, &round, card),
            _ => {
                if !pad.is_live && others.iter().all(|other| other.next_box().is_none()) {
                    pad.cursor = Some(Cursor { card: self.all.len(), ..Cursor::default() });
                }
                self.append(pad, card)
            }
        }
    }

    /// Puts a card beneath the others of its game.
    fn join(&self, pad: &mut Pad, round: &Round, card: Draft) -> Result<Vec<Edit>, Refusal> {
        let end = self.text.line(self.all[round.cards.end - 1].last_line()).end;
        let list = self.text.all[..end].rsplit("\n\n").next().unwrap_or_default();
        let heading = if list.contains(HEADING) { String::new() } else { format!("\n\n{HEADING}cards") };
        let lines = heading + &empty_cards(std::slice::from_ref(&card));
        let mut wanted = self.all.clone();
        wanted.insert(round.cards.end, card);
        pad.order.iter_mut().for_each(|other| *other += usize::from(*other >= round.cards.end));
        self.verified(vec![(end..end, lines)], &wanted)
    }

    /// Puts a card at the end of the text, under a heading. The first of a day has the date above it.
    fn append(&self, pad: &Pad, card: Draft) -> Result<Vec<Edit>, Refusal> {
        let all = self.text.all;
        let heading = format!("{HEADING}{}", if pad.is_live { "game 1" } else { "cards" });
        let line = empty_cards(std::slice::from_ref(&card));
        let mut list = all.trim_end().lines().rev().take_while(|line| !line.is_empty());
        let is_in_list = list.find(|line| line.starts_with("# ")) == Some(&heading);
        // Any other text may have a date of its own, or scores from another day.
        let is_blank = all.lines().all(|line| line.trim().is_empty() || line.starts_with("# "));
        let last_date = self.all.last().and_then(|card| card.date.as_deref());
        let date = pad.new_date.as_deref().filter(|date| is_blank || (is_in_list && last_date != Some(date)));
        let change = match date.map(date_line).transpose()? {
            None if is_in_list => (all.trim_end().len()..all.len(), line + "\n"),
            date => self.paragraph_at(all.len(), &(date.unwrap_or_default() + &heading + &line)),
        };
        self.verified(vec![change], &[&self.all[..], &[card]].concat())
    }

    /// Renames a bowler in every game, so that their series stays whole.
    pub(super) fn rename(&self, card: usize, name: &str) -> Result<Vec<Edit>, Refusal> {
        let old = self.all.get(card).and_then(|draft| draft.name.as_deref()).ok_or(BY_HAND)?;
        let new = tidy(name);
        let has_both = |cards: &[Draft]| has_bowler(cards, old) && has_bowler(cards, &new);
        if new != old && self.rounds().into_iter().any(|round| has_both(&self.all[round.cards])) {
            return Err(TWICE);
        }
        self.name_cards(&new, |other| self.all[other].name.as_deref() == Some(old))
    }

    pub(super) fn give(&self, pad: &Pad, card: usize, name: &str) -> Result<Vec<Edit>, Refusal> {
        let new = tidy(name);
        let game = self.round(pad).filter(|_| pad.is_live);
        if game.is_some_and(|game| has_bowler(&self.all[game.cards], &new)) {
            return Err(TWICE);
        }
        self.name_cards(&new, |other| other == card)
    }

    fn name_cards(&self, name: &str, is_chosen: impl Fn(usize) -> bool) -> Result<Vec<Edit>, Refusal> {
        let (mut wanted, mut changes) = (self.all.clone(), Vec::new());
        for (_, draft) in wanted.iter_mut().enumerate().filter(|(card, _)| is_chosen(*card)) {
            let line = self.text.line(draft.line);
            changes.push(match draft.name.replace(name.to_owned()) {
                Some(old) => {
                    let start = line.start + self.text.all[line].find(&old).ok_or(BY_HAND)?;
                    (start..start + old.len(), name.to_owned())
                }
                None => (line.start..line.start, format!("{name}: ")),
            });
        }
        self.verified(changes, &wanted)
    }

    pub(super) fn remove(&self, pad: &mut Pad, card: usize) -> Result<Vec<Edit>, Refusal> {
        let mut wanted = self.all.clone();
        let draft = (card < wanted.len()).then(|| wanted.remove(card)).ok_or(BY_HAND)?;
        let last = draft.last_line();
        let is_alone = self.is_heading(draft.line - 1)
            && self.all.get(card + 1).is_none_or(|next| next.line != last + 1);
        let lines = self.text.line(draft.line - u64::from(is_alone)).start..self.text.line(last + 1).start;
        pad.order.retain(|&other| other != card);
        pad.order.iter_mut().for_each(|other| *other -= usize::from(*other > card));
        self.verified(vec![(lines, String::new())], &wanted)
    }

    pub(super) fn toggle_away(&self, card: Option<usize>) -> Result<Vec<Edit>, Refusal> {
        self.annotate(card.ok_or("Nobody is up.")?, |notes| notes.is_away ^= true)
    }

    pub(super) fn reorder(&self, card: usize, order: &str) -> Result<Vec<Edit>, Refusal> {
        let (draft, mut order) = (self.all.get(card).ok_or(BY_HAND)?, in_order(order)?);
        // The frames that have begun keep their bowlers.
        if !draft.frames.is_empty() {
            let each = draft.notes.bowlers().take(draft.frames.len());
            let new = Notes { order, is_away: false };
            order = each.chain(new.bowlers().skip(draft.frames.len())).collect::<Vec<_>>().join(", ");
        }
        self.annotate(card, |notes| notes.order = order)
    }

    pub(super) fn substitute(&self, card: usize, out: &str, name: &str) -> Result<Vec<Edit>, Refusal> {
        let team = self.all.get(card).ok_or(BY_HAND)?;
        let name = tidy(&name.replace([',', ';', '#'], " "));
        if name.is_empty() || team.notes.lineup().split(", ").any(|bowler| bowler == name) {
            return Err("Give the name of a bowler who is not in the order already.");
        }
        // The frames that have begun keep their bowlers. With none begun, the short order will do.
        let begun = team.frames.len();
        let count = if begun == 0 { team.notes.order.split(',').count() } else { usize::MAX };
        let mut each: Vec<&str> = team.notes.bowlers().take(count).collect();
        if !each.iter().skip(begun).any(|bowler| *bowler == out) {
            return Err(
                "That bowler has no frame left in this game. Bring the substitute in for the next one.",
            );
        }
        each.iter_mut().skip(begun).filter(|bowler| **bowler == out).for_each(|bowler| *bowler = &name);
        self.annotate(card, |notes| notes.order = each.join(", "))
    }

    fn annotate(&self, card: usize, change: impl FnOnce(&mut Notes)) -> Result<Vec<Edit>, Refusal> {
        let mut wanted = self.all.clone();
        let draft = wanted.get_mut(card).ok_or(BY_HAND)?;
        let old = draft.line_end(self.text)..self.text.line(draft.line).end;
        change(&mut draft.notes);
        self.verified(vec![(old, draft.notes.to_text())], &wanted)
    }
}
