//! The cards of a sheet as boxes to fill in. Which box is next follows from the text, unless the user has chosen one.

mod bowlers;
mod deck;
mod grid;
mod keys;
mod rules;
mod totals;
mod turns;

use serde::{Deserialize, Serialize};
use tenpin::Error;

use self::rules::Rules;
use crate::draft::{Draft, Notes, drafts};
use crate::settings::Settings;
use crate::text::{Edit, Text};

/// A box of the grid. All count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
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
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Pad {
    /// The box that was chosen.
    cursor: Option<Cursor>,
    /// Whether the next count is to be ringed as a split.
    is_ringed: bool,
    is_live: bool,
    /// The card of each ball of a live game, as they were entered. Once somebody has missed a turn, the cards cannot tell.
    order: Vec<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Step {
    Key(String),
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
    Rename {
        card: usize,
        name: String,
    },
    Remove(usize),
    /// Skips this bowler or the one who is up, or gives them their turns back.
    Away(Option<usize>),
    NextGame,
    /// Sets the rule of the live game, and of those after it.
    NoTap(Option<u8>),
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Pressed {
    Done { edits: Vec<Edit>, pad: Pad },
    Refused { refused: Refusal },
}

/// Why nothing was changed, as the user is told it.
type Refusal = &'static str;

pub(crate) struct Keypad<'a> {
    settings: &'a Settings,
    text: &'a Text<'a>,
    all: Vec<Draft>,
}

impl<'a> Keypad<'a> {
    pub(crate) fn new(settings: &'a Settings, text: &'a Text<'a>) -> Result<Self, Error> {
        Ok(Self { settings, text, all: drafts(settings, text.all)? })
    }

    fn rules(&self, card: usize) -> Rules {
        Rules::of(&self.all[card])
    }

    pub(crate) fn press(&self, mut pad: Pad, step: Step) -> Pressed {
        if !matches!(step, Step::Key(_) | Step::Standing(_)) {
            (pad.cursor, pad.is_ringed) = (None, false);
        }
        let edits = match step {
            Step::Key(key) => self.key(&mut pad, &key),
            Step::Standing(pins) => self.leave(&mut pad, &pins),
            Step::Add(name) => self.add(&mut pad, &name, Notes::default()),
            Step::AddTeam { name, order } => self.add_team(&mut pad, &name, &order),
            Step::Reorder { card, order } => self.reorder(card, &order),
            Step::Rename { card, name } => self.rename(card, &name),
            Step::Remove(card) => self.remove(&mut pad, card),
            Step::Away(card) => self.toggle_away(card.or(self.up(&pad).map(|up| up.card))),
            Step::NextGame => self.next_game(),
            Step::NoTap(pins) => self.set_no_tap(pins),
        };
        edits.map_or_else(|refused| Pressed::Refused { refused }, |edits| Pressed::Done { edits, pad })
    }

    /// The box that a key goes to, if there is one.
    fn cursor(&self, pad: &Pad) -> Option<Cursor> {
        match pad.cursor {
            Some(cursor) => {
                let card = cursor.card.min(self.all.len().checked_sub(1)?);
                Some(self.rules(card).nearest(&self.all[card], Cursor { card, ..cursor }))
            }
            None if pad.is_live => self.up(pad),
            None => self.first_gap(),
        }
    }

    fn next_box(&self, card: usize) -> Option<Cursor> {
        let (frame, ball) = self.rules(card).next_box(&self.all[card])?;
        Some(Cursor { card, frame, ball, ..Cursor::default() })
    }

    /// Where the copying of paper cards has got to.
    fn first_gap(&self) -> Option<Cursor> {
        (0..self.all.len()).find_map(|card| {
            let typed = self.all[card].totals.iter().rposition(Option::is_some);
            let frame = typed.map(|last| last + 1).or((card + 1 == self.all.len()).then_some(0));
            let total = |frame| Cursor { card, frame, is_total: true, ..Cursor::default() };
            self.next_box(card).or(frame.filter(|&frame| frame < 10).map(total))
        })
    }
}
