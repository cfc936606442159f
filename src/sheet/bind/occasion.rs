//! Carries the date, team and kind from headings to the games below. Nothing else carries them between rows.

use crate::card::draft::Draft;
use crate::notation::date::{find_date, find_years, relative_day};
use crate::notation::facts::Facts;
use crate::sheet::text::kinds::kind_mentioned_in;
use crate::{Error, GameKind};

#[derive(Debug, Default)]
pub(super) struct Occasion {
    /// What lines above have given.
    facts: Facts,
    /// The date and team that were last written on a game's own row, at each place across the row.
    carried: Vec<Facts>,
    /// The week that goes with the date in `facts`, and whether a game has had that date.
    week: Option<u32>,
    is_date_used: bool,
    /// Whether the date came with the last sender's name, and so holds for that message alone.
    is_date_of_message: bool,
    /// The note for the next game, if it has no date because a line could not be read.
    unread_date: Option<Error>,
    /// Whether the kind in `facts` came from the title, and so applies to the whole sheet rather than one night.
    is_kind_titled: bool,
    is_kind_used: bool,
}

impl Occasion {
    /// What a worksheet's name says.
    pub(super) fn of_worksheet(name: &str) -> Self {
        let mut occasion = Self::default();
        occasion.facts.years = find_years(name);
        if let Some(kind) = kind_mentioned_in(name) {
            occasion.set_kind(kind, true);
        }
        if let Some((date, _)) = find_date(name) {
            name[date].clone_into(&mut occasion.facts.date);
        }
        occasion
    }

    pub(super) fn pass_header(&mut self) {
        if self.facts.kind == GameKind::Baker {
            self.end_night();
        }
        self.carried.clear();
    }

    pub(super) fn set_date(&mut self, date: &str) {
        self.end_night();
        date.clone_into(&mut self.facts.date);
        self.facts.period = None;
        self.week = None;
        self.is_date_used = false;
        self.is_date_of_message = false;
        self.unread_date = None;
        self.carried.iter_mut().for_each(|carried| carried.date.clear());
    }

    /// Clears the date at a line that may hold a new one. The next game without a date gets the `note`.
    pub(super) fn lose_date(&mut self, note: Error) {
        self.set_date("");
        self.unread_date = Some(note);
    }

    /// Follows a line that gives a message's sender and time. With no date, it may say `Today`, `Yesterday` or nothing.
    pub(super) fn begin_message(&mut self, line: &str) {
        if find_date(line).is_some() {
            self.is_date_of_message = true;
        } else if self.is_date_of_message
            || line.match_indices(' ').any(|(at, _)| relative_day(&line[at + 1..]).is_ok())
        {
            self.set_date("");
        }
    }

    /// A heading such as `Week 2` ends the date of the games above it. One right under a date belongs to that date, and
    /// so does the same week again.
    pub(super) fn begin_period(&mut self, heading: &str, week: Option<u32>) {
        let is_new = self.week.zip(week).map_or(self.is_date_used, |(last, week)| last != week);
        if is_new {
            self.set_date("");
        }
        self.week = week.or(self.week);
        if self.facts.date.is_empty() {
            self.facts.period = Some(heading.trim_matches(|c: char| !c.is_alphanumeric()).into());
        }
    }

    pub(super) fn set_team(&mut self, team: String) {
        self.facts.team = team;
        self.carried.iter_mut().for_each(|carried| carried.team.clear());
    }

    pub(super) fn set_years(&mut self, years: [u16; 2]) {
        self.facts.years = Some(years);
    }

    pub(super) fn forget_carried(&mut self) {
        self.carried.iter_mut().for_each(Facts::clear);
    }

    /// Sets the kind of the games below. Returns whether it applies to the whole sheet, as a title does.
    pub(super) fn set_kind(&mut self, kind: GameKind, may_be_title: bool) -> bool {
        let is_first = !self.is_date_used && self.facts.date.is_empty();
        let repeats_title = self.is_kind_titled && kind == self.facts.kind;
        self.is_kind_titled = repeats_title || (may_be_title && is_first);
        self.facts.kind = kind;
        self.is_kind_used = false;
        self.is_kind_titled
    }

    pub(super) fn kind(&self) -> GameKind {
        self.facts.kind
    }

    /// Ends a kind that was only one night's.
    pub(super) fn end_night(&mut self) {
        if self.is_kind_used && !self.is_kind_titled {
            self.facts.kind = GameKind::Standard;
        }
    }

    /// Fills in what a draft's row lacks. Returns a note if it has no date because a date above could not be read.
    #[inline(always)]
    pub(super) fn give(&mut self, draft: &mut Draft) -> Option<Error> {
        if draft.facts.listed.is_some() {
            return None;
        }
        if draft.side >= self.carried.len() {
            self.carried.resize_with(draft.side + 1, Facts::default);
        }
        let (on_row, last, above) = (&mut draft.facts, &mut self.carried[draft.side], &self.facts);
        on_row.years = above.years;
        on_row.kind = on_row.kind.max(above.kind);
        on_row.period = above.period.clone();
        fill(&mut on_row.date, &mut last.date, &above.date);
        fill(&mut on_row.team, &mut last.team, &above.team);
        self.is_date_used = true;
        self.is_kind_used = true;
        self.unread_date.take().filter(|_| on_row.date.is_empty())
    }
}

/// A date or a team that is written once, or in a merged cell, holds for the rows below.
#[inline(always)]
fn fill(on_row: &mut String, last: &mut String, above: &str) {
    if !on_row.is_empty() {
        last.clone_from(on_row);
    } else if last.is_empty() {
        on_row.push_str(above);
    } else {
        on_row.push_str(last);
    }
}
