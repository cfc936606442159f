//! Takes the rows that add to the games beside them: their leaves, their bowlers, or that they are no-tap.

use super::Binder;
use crate::card::baker;
use crate::card::no_tap::in_doubt;
use crate::sheet::skip_reason::SkipReason;
use crate::sheet::source::Row;
use crate::sheet::text::kinds::{
    find_no_tap, is_no_tap_heading, kind_mentioned_in, may_head_games, may_mention_kind, says_standard,
    stated_no_tap,
};
use crate::sheet::text::leaves::LeaveCell;
use crate::{GameKind, Role};

impl Binder {
    pub(super) fn leaves(&mut self, row: Row<'_>, place: usize, leaves: &[LeaveCell]) {
        self.hold_staggered();
        match self.held.get_mut(place) {
            Some(Some(draft)) => {
                let start = draft.add_row(row.text, row.number);
                draft.add_leaves(&leaves.iter().map(|leave| leave.moved(start)).collect::<Vec<_>>());
            }
            _ if leaves.iter().all(|leave| leave.cell.is_empty()) => {}
            _ => self.skip(row, (0..row.text.len(), SkipReason::LEAVES_WITHOUT_GAME)),
        }
        self.account(row, Role::Marks, "the leaves of the game above");
    }

    /// Takes a Baker lineup. A sheet puts its lineups either above its games or below each one.
    pub(super) fn lineup(&mut self, row: Row<'_>, lineup: Vec<String>) {
        self.flush_pending_totals();
        self.account(row, Role::Name, "the bowler of each frame of a Baker game");
        match self.held.first_mut() {
            Some(Some(draft)) if !self.names.has_lineup() && draft.bowlers.is_empty() => {
                draft.set_bowlers(lineup)
            }
            _ => self.names.set_lineup(lineup),
        }
    }

    /// Closes a staggered Baker game, so that the next row can add its totals or leaves.
    pub(super) fn hold_staggered(&mut self) {
        if let Some(draft) = self.turns.take_staggered() {
            self.deliver_turns();
            (self.held_line, self.has_text_between) = (Some(draft.number), false);
            self.held = vec![Some(draft)];
        }
    }

    /// Applies what a line without a game says about no-tap or Baker. Returns whether it is a heading that sets the
    /// kind.
    pub(super) fn read_kind(&mut self, row: Row<'_>) -> bool {
        if !may_mention_kind(row.text) && self.occasion.kind() == GameKind::Standard {
            return false;
        }
        let span = find_no_tap(row.text);
        // The cards that tenpin draws have their kind below them.
        if let Some(Some(draft)) = self.held.first_mut()
            && ["Scored ", "Unfinished, "].iter().any(|start| row.text.trim_start().starts_with(start))
        {
            let baker = row.text.contains("Baker game").then_some(GameKind::Baker);
            draft.facts.kind = span.map(|_| GameKind::NoTap).or(baker).unwrap_or(draft.facts.kind);
            return false;
        }
        let Some(span) = span else { return self.read_other_kind(row.text) };
        let is_heading = is_no_tap_heading(row.text);
        if self.context.options.no_tap != self.heading_rule {
            return is_heading;
        }
        let why = match is_heading.then(|| self.occasion.set_kind(GameKind::NoTap, true)) {
            Some(_) if self.follow_stated_rule(row.text) => return true,
            Some(true) => {
                "this title mentions no-tap, so all the games were left out of the standard averages"
            }
            Some(false) => {
                "this heading mentions no-tap, so the games up to the next date or heading were left out of the standard averages"
            }
            None => "this line mentions no-tap, but the games below were scored as standard",
        };
        if self.heading_rule.is_none() {
            self.note_at(row, span, in_doubt(why));
        }
        is_heading
    }

    /// Does the same for a line that does not mention no-tap. Baker needs no note, because every record shows it.
    fn read_other_kind(&mut self, text: &str) -> bool {
        if let ("", order) = baker::noted(text)
            && !order.is_empty()
        {
            // A single word, such as `off`, is not a lineup.
            self.names
                .set_lineup(order.iter().filter(|_| order.len() > 1).map(|&name| name.into()).collect());
            return true;
        }
        if !may_head_games(text) || text.starts_with(char::is_lowercase) {
            return false;
        }
        let ends_kind = self.occasion.kind() != GameKind::Standard && says_standard(text);
        let Some(kind) = kind_mentioned_in(text).or(ends_kind.then_some(GameKind::Standard)) else {
            return false;
        };
        self.occasion.set_kind(kind, !text.contains(char::is_numeric));
        true
    }

    /// Scores the games below by the rule that a heading states, unless the user has set one. Returns whether it does.
    pub(super) fn follow_stated_rule(&mut self, heading: &str) -> bool {
        let rule = stated_no_tap(heading).filter(|_| self.context.options.no_tap == self.heading_rule);
        if rule.is_some() {
            self.heading_rule = rule;
            self.context.options.no_tap = rule;
        }
        rule.is_some()
    }

    pub(super) fn end_rule_with_kind(&mut self) {
        if self.occasion.kind() != GameKind::NoTap && self.heading_rule.take().is_some() {
            self.context.options.no_tap = None;
        }
    }

    /// A line such as `# no-tap: off` takes over from a heading.
    pub(super) fn end_rule_at_setting(&mut self, row: Row<'_>) {
        if find_no_tap(row.text).is_some() && self.heading_rule.take().is_some() {
            self.occasion.set_kind(GameKind::Standard, false);
        }
    }
}
