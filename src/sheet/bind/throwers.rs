//! Who threw the frames of a game that runs down the page: one bowler, or a Baker team.

use crate::card::draft::Draft;
use crate::card::name::NameKey;
use crate::sheet::read::lineup::{self, MOST_IN_A_TEAM};
use crate::sheet::source::cells::Cell;
use crate::{Error, ErrorKind};

#[derive(Debug, Default)]
pub(super) struct Throwers {
    /// The bowler of each frame.
    each: Vec<String>,
    /// Where the row is at which the name first changed.
    change: Option<Cell>,
    /// Whether these names are separate from the name of the game.
    pub(super) are_apart: bool,
}

impl Throwers {
    /// Notes who bowled a frame, by the row at these bytes. A blank name is the one above.
    pub(super) fn add(&mut self, frame: u32, name: &str, row: Cell) {
        let last = self.each.iter().rfind(|name| !name.is_empty());
        let is_new = last
            .is_none_or(|last| !name.is_empty() && last != name && NameKey::of(last) != NameKey::of(name));
        let name = last.filter(|_| !is_new).map_or(name, String::as_str).to_owned();
        if is_new && last.is_some() {
            self.change.get_or_insert(row);
        }
        let place = frame.clamp(1, 10) as usize - 1;
        self.each.resize(self.each.len().max(place + 1), String::new());
        if self.each[place].is_empty() {
            self.each[place] = name;
        }
    }

    /// Gives the draft its bowlers. In a Baker game the bowler changes every frame; any other change of name gets a
    /// warning.
    pub(super) fn settle(mut self, draft: &mut Draft) {
        let Some(change) = self.change else {
            if let Some(only) = self.each.pop().filter(|only| self.are_apart && !only.is_empty()) {
                (draft.name, draft.is_only_labelled) = (only, false);
            }
            return;
        };
        let has_repeat = self.each.windows(2).any(|pair| pair[0] == pair[1]) || lineup::count(&self.each) < 2;
        let warning = |why: &str, help: &str| Error::from(ErrorKind::MixedNames).because(why).with_help(help);
        if has_repeat && !draft.options.baker {
            let why = "the bowler's name changes in the middle of this game";
            return draft
                .doubt(warning(why, "if it is one bowler, spell the name the same in each row"), change);
        } else if lineup::count(&self.each) > MOST_IN_A_TEAM {
            let why = "this game has more bowlers than a Baker team can have";
            draft.doubt(warning(why, "keep each team's frames together, under its name"), change);
        }
        draft.set_bowlers(self.each);
    }
}
