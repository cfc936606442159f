//! Rows that say more of the games beside them: their leaves, their bowlers, or that they are no-tap.

use super::Binder;
use crate::card::baker;
use crate::card::no_tap::in_doubt;
use crate::sheet::read::leaves::Standing;
use crate::sheet::source::Row;
use crate::sheet::text::kinds::{find_no_tap, is_no_tap_heading, says_standard, spoken_of};
use crate::{GameKind, Role};

impl Binder {
    pub(super) fn leaves(&mut self, row: Row<'_>, place: usize, all: &[Standing]) {
        self.hold_staggered();
        match self.held.get_mut(place) {
            Some(Some(draft)) => {
                let start = draft.add_row(row.text, row.number);
                draft.add_leaves(&all.iter().map(|own| own.moved(start)).collect::<Vec<_>>());
            }
            _ if all.iter().all(|own| own.cell.is_empty()) => {}
            _ => self.skip(row, (0..row.text.len(), "leaves with no game above them")),
        }
        self.account(row, Role::Marks, "the leaves of the game above");
    }

    /// A sheet has its bowlers' names either above its games or beneath each.
    pub(super) fn lineup(&mut self, row: Row<'_>, lineup: Vec<String>) {
        self.settle_early();
        self.account(row, Role::Name, "the bowler of each frame of a Baker game");
        match self.held.first_mut() {
            Some(Some(draft)) if !self.names.has_lineup() && draft.bowlers.is_empty() => {
                draft.set_bowlers(lineup)
            }
            _ => self.names.set_lineup(lineup),
        }
    }

    /// A staggered Baker game is whole once a row about it comes.
    pub(super) fn hold_staggered(&mut self) {
        if let Some(draft) = self.turns.take_staggered() {
            self.deliver_turns();
            (self.held_line, self.is_parted) = (Some(draft.number), false);
            self.held = vec![Some(draft)];
        }
    }

    /// Hears what a line with no game says of kinds. Returns whether it is a heading that gives one.
    pub(super) fn hear_kind(&mut self, row: Row<'_>) -> bool {
        let span = find_no_tap(row.text);
        // The cards that tenpin draws have their kind beneath them.
        if let Some(Some(draft)) = self.held.first_mut()
            && ["Scored ", "Unfinished, "].iter().any(|start| row.text.trim_start().starts_with(start))
        {
            let baker = row.text.contains("Baker game").then_some(GameKind::Baker);
            draft.facts.kind = span.map(|_| GameKind::NoTap).or(baker).unwrap_or(draft.facts.kind);
            return false;
        }
        let Some(span) = span else { return self.hear_other_kind(row.text) };
        let is_heading = is_no_tap_heading(row.text);
        if self.desk.options.no_tap.is_none() {
            let why = match is_heading.then(|| self.names.set_kind(GameKind::NoTap, true)) {
                Some(true) => "by this title, all of them are kept out of the standard averages",
                Some(false) => "those up to the next date or heading are kept out of the standard averages",
                None => "this line speaks of it, and none was taken for that",
            };
            self.note_at(row, span, in_doubt(why));
        }
        is_heading
    }

    /// The same for a line that does not speak of no-tap. Every record shows that it is Baker, so that needs no note.
    fn hear_other_kind(&mut self, text: &str) -> bool {
        let is_heading =
            text.len() < 80 && !text.contains(['?', '!']) && !text.starts_with(char::is_lowercase);
        if let ("", order) = baker::noted(text)
            && !order.is_empty()
        {
            // One word, such as `off`, is no team.
            self.names
                .set_lineup(order.iter().filter(|_| order.len() > 1).map(|&name| name.into()).collect());
            return true;
        }
        let standard = (self.names.has_kind() && says_standard(text)).then_some(GameKind::Standard);
        let kind = spoken_of(text).or(standard).filter(|_| is_heading);
        kind.map(|kind| self.names.set_kind(kind, !text.contains(char::is_numeric))).is_some()
    }
}
