//! The cards of a sheet as boxes to fill in. Which box is next follows from the text, unless the user has chosen one.

mod bowlers;
mod boxes;
mod deck;
mod grid;
mod keys;
mod nights;
mod totals;
mod turns;

use serde::{Deserialize, Serialize};

#[cfg(test)]
pub(crate) use self::grid::Grid;
use self::nights::RuleChoice;
use crate::draft::{Draft, drafts, reads_as};
use crate::input::Input;
use crate::marks::{Rules, TENTH};
use crate::text::{Change, Edit, Text};

/// A box of the grid. All count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Cursor {
    card: usize,
    frame: usize,
    ball: usize,
    is_total: bool,
    /// Whether a digit adds to the total in the box, and whether that total is replacing another.
    is_typing: bool,
    is_retyping: bool,
}

/// All that the text does not say.
#[derive(Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Pad {
    /// The box that was chosen.
    cursor: Option<Cursor>,
    /// The box that the last key corrected in a live game. Erase goes back to it.
    corrected: Option<Cursor>,
    /// The live game that was chosen, counting all of the sheet's from 0.
    round: Option<usize>,
    /// Whether the next count is to be ringed as a split.
    is_ringed: bool,
    is_live: bool,
    /// The card of each ball of a live game, as they were entered. Once somebody has missed a turn, the cards cannot tell.
    order: Vec<usize>,
    /// The date to write above a card that is added, if it is the sheet's first, or the first after a break.
    new_date: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Key {
    Erase,
    NextBox,
    Split,
    /// A mark such as `X`, or a digit.
    Symbol(char),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Step {
    Key(Key),
    /// A ball, as the pins that it left standing.
    Standing(Vec<u8>),
    Add(String),
    /// A Baker team, and its bowlers with commas between them.
    AddTeam {
        name: String,
        order: String,
    },
    Reorder {
        card: usize,
        order: String,
    },
    /// Gives a Baker bowler's remaining frames to another.
    Substitute {
        card: usize,
        out: String,
        name: String,
    },
    /// Renames a bowler on every card.
    Rename {
        card: usize,
        name: String,
    },
    /// Gives one card to another bowler.
    Give {
        card: usize,
        name: String,
    },
    Remove(usize),
    /// Skips this bowler or the one who is up, or gives them their turns back.
    Away(Option<usize>),
    NextGame,
    /// Begins game 1 again, under this date.
    NewNight(String),
    /// Changes the date of the night that is shown.
    Date(String),
    /// Sets the rules of the games that have not begun.
    Rules(RuleChoice),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(crate) enum Pressed {
    Done { edits: Vec<Edit>, pad: Pad },
    Refused { refused: Refusal },
}

/// Why nothing was changed, as the user is told it.
type Refusal = &'static str;

const BY_HAND: Refusal = "That cannot be changed from here. Change it in the sheet's text.";

pub(crate) struct Keypad<'a> {
    input: &'a Input<'a>,
    text: &'a Text<'a>,
    all: Vec<Draft>,
}

impl<'a> Keypad<'a> {
    pub(crate) fn new(input: &'a Input<'a>, text: &'a Text<'a>) -> Self {
        Self { input, text, all: drafts(input, text.all) }
    }

    fn rules(&self, card: usize) -> Rules {
        self.all[card].rules()
    }

    pub(crate) fn press(&self, mut pad: Pad, step: Step) -> Pressed {
        let shown_card = self.shown_card(&pad);
        if !matches!(step, Step::Key(_) | Step::Standing(_)) {
            pad.cursor = None;
            pad.is_ringed = false;
        }
        let edits = match step {
            Step::Key(key) => self.key(&mut pad, key),
            Step::Standing(pins) => self.leave(&mut pad, &pins),
            Step::Add(name) => self.add_bowler(&mut pad, &name),
            Step::AddTeam { name, order } => self.add_team(&mut pad, &name, &order),
            Step::Reorder { card, order } => self.reorder(card, &order),
            Step::Substitute { card, out, name } => self.substitute(card, &out, &name),
            Step::Rename { card, name } => self.rename(card, &name),
            Step::Give { card, name } => self.give(&pad, card, &name),
            Step::Remove(card) => self.remove(&mut pad, card),
            Step::Away(card) => self.toggle_away(card.or(self.up(&pad).map(|up| up.card))),
            Step::NextGame => self.next_game(&mut pad, None),
            Step::NewNight(date) => self.new_night(&mut pad, &date),
            Step::Date(date) => self.set_date(shown_card, &date),
            Step::Rules(choice) => self.set_rules(&pad, choice),
        };
        edits.map_or_else(|refused| Pressed::Refused { refused }, |edits| Pressed::Done { edits, pad })
    }

    /// The edits, if the changed text has just the cards that are wanted.
    fn verified(&self, changes: Vec<Change>, wanted: &[Draft]) -> Result<Vec<Edit>, Refusal> {
        if !reads_as(self.input, self.text, &changes, wanted) {
            return Err(BY_HAND);
        }
        Ok(changes.into_iter().map(|change| self.text.edit(change)).collect())
    }

    /// The box that a key goes to, if there is one.
    fn cursor(&self, pad: &Pad) -> Option<Cursor> {
        match pad.cursor {
            Some(cursor) => {
                let card = cursor.card.min(self.all.len().checked_sub(1)?);
                Some(self.all[card].nearest(Cursor { card, ..cursor }))
            }
            None if pad.is_live => self.up(pad),
            None => self.first_gap(),
        }
    }

    /// A card that is on the screen, if the sheet has any.
    fn shown_card(&self, pad: &Pad) -> Option<usize> {
        if pad.is_live {
            return self.round(pad).map(|round| round.cards.start);
        }
        self.cursor(pad).map(|at| at.card).or(self.all.len().checked_sub(1))
    }

    fn next_box(&self, card: usize) -> Option<Cursor> {
        let (frame, ball) = self.all[card].next_box()?;
        Some(Cursor { card, frame, ball, ..Cursor::default() })
    }

    /// Where the copying of paper cards has got to.
    fn first_gap(&self) -> Option<Cursor> {
        (0..self.all.len()).find_map(|card| self.next_box(card).or_else(|| self.next_total(card)))
    }

    /// A card with no totals is taken to have none on its paper, unless it is the last.
    fn next_total(&self, card: usize) -> Option<Cursor> {
        let frame = match self.all[card].totals.iter().rposition(Option::is_some) {
            Some(last) if last < TENTH => last + 1,
            None if card + 1 == self.all.len() => 0,
            _ => return None,
        };
        Some(Cursor { card, frame, is_total: true, ..Cursor::default() })
    }
}
