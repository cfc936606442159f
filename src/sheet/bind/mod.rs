//! Joins what the rows hold into cards: a name from above, totals from beneath, and turns into games.

mod bare;
mod figures;
mod kinds;
mod names;
mod numbers;
mod occasion;
mod output;
mod team_name;
mod teams;
mod throwers;
mod totals;
mod turns;
mod unread;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use self::names::Given;
use self::names::Names;
use self::occasion::Occasion;
use self::output::Output;
use self::teams::Teams;
use self::turns::Turns;
use self::unread::UnreadLines;
use super::found::{Desk, Entry, Found, Founds, Name, NameSource, Naming, Numbers, Turn};
use super::keywords::is_all_terms;
use super::source::Row;
use super::unread::{LeftOver, unused_marks};
use crate::card::draft::Draft;
use crate::notation::totals::Total;
use crate::sheet::part::account::HeaderAccount;
use crate::sheet::part::item::Item;
use crate::{Card, Error, ErrorKind, GameKind, NoTap, Options, Role};

/// The bytes of a row that were used. It is `None` where no books are kept, as on a trial.
pub(super) type Used<'a> = Option<&'a mut Vec<Range<usize>>>;

/// Numbers that may be the totals of the game on the next line.
#[derive(Debug)]
struct Early {
    text: String,
    number: u64,
    numbers: Box<Numbers>,
    used: Option<Vec<Range<usize>>>,
}

#[derive(Debug)]
pub(super) struct Binder {
    pub(super) desk: Desk,
    /// The options with which each worksheet begins.
    options: Options,
    names: Names,
    occasion: Occasion,
    teams: Teams,
    /// The no-tap rule that a heading has stated, which ends when its kind does.
    heading_rule: Option<NoTap>,
    turns: Turns,
    out: Output,
    /// The drafts of the last row of games, by their places across it. They may yet get totals from beneath.
    held: Vec<Option<Box<Draft>>>,
    held_line: Option<u64>,
    /// What the books found on or after that line, which follows its cards.
    left_over: Vec<(String, u64, LeftOver)>,
    /// The last line that had marks, totals or scores, or was refused for them.
    last_bowling: u64,
    unread: UnreadLines,
    /// Whether text has come since.
    is_parted: bool,
    /// Whether other games precede those with no totals or header between them.
    is_in_series: bool,
    early: Option<Early>,
    /// The last line on which a list such as `High game` may go on.
    honours_until: u64,
    /// The number that a heading has given the next game of turns.
    next_game: String,
    /// The first table that could not be worked out and could hold games, and the first that could not.
    unplaced: Option<Error>,
    gameless: Option<Error>,
}

impl Binder {
    pub(super) fn new(options: Options, given: Given, wants_accounts: bool, wants_figures: bool) -> Self {
        Self {
            desk: Desk::new(options, None),
            options,
            names: Names::new(given),
            occasion: Occasion::default(),
            teams: Teams::default(),
            heading_rule: None,
            last_bowling: 0,
            unread: UnreadLines::default(),
            turns: Turns::default(),
            out: Output::new(wants_accounts, wants_figures),
            held: Vec::new(),
            held_line: None,
            left_over: Vec::new(),
            is_parted: false,
            is_in_series: false,
            early: None,
            honours_until: 0,
            next_game: String::new(),
            unplaced: None,
            gameless: None,
        }
    }

    /// An empty binder, on which a layout can be tried.
    pub(super) fn for_trial(&self) -> Self {
        let mut binder =
            Self::new(self.desk.options.strict(false).compare_totals(false), Given::Nobody, false, false);
        binder.desk.worksheet.clone_from(&self.desk.worksheet);
        binder
    }

    pub(super) fn in_workbook(&self) -> bool {
        self.desk.worksheet.is_some()
    }

    /// Reports a table that could not be worked out, at its header. The first that `could_hold_games` is the input's fault.
    pub(super) fn unplaced(&mut self, header: Row<'_>, error: Error, could_hold_games: bool) {
        let error = self.desk.draft(header).locate(error, 0..header.text.len());
        match (could_hold_games, &self.unplaced) {
            (false, _) => drop(self.gameless.get_or_insert(error)),
            (true, None) => self.unplaced = Some(error),
            (true, Some(_)) => self.out.note(error),
        }
    }

    pub(super) fn score_rows(&self) -> usize {
        self.out.seen.scores as usize
    }

    pub(super) fn wants_figures(&self) -> bool {
        self.out.wants_figures()
    }

    pub(super) fn wants_accounts(&self) -> bool {
        self.out.wants_accounts()
    }

    pub(super) fn take_item(&mut self) -> Option<Item> {
        self.teams.next_of(&mut self.out.items)
    }

    pub(super) fn recycle(&mut self, card: Box<Card>) {
        self.out.recycle(card);
    }

    /// Stops the date and team of the rows above from holding for the next, as they do under a merged cell.
    pub(super) fn forget_facts(&mut self) {
        self.occasion.forget_carried();
    }

    /// A fault that ends the input.
    pub(super) fn fault(&mut self) -> Result<(), Error> {
        self.turns.fault.take().map_or(Ok(()), Err)
    }

    /// Takes all that a row holds, and then keeps the books on it. Returns false if it had no use for any of it.
    #[inline(always)]
    pub(super) fn take_row(&mut self, row: Row<'_>, founds: Founds, mut used: Used<'_>) -> bool {
        let mut is_taken = false;
        for found in founds {
            is_taken |= self.take(row, found, &mut used);
        }
        if let Some(used) =
            used.filter(|_| is_taken && self.early.as_ref().is_none_or(|early| early.number != row.number))
            && let Some(left) = unused_marks(row.text, used)
        {
            self.skip(row, left);
        }
        is_taken
    }

    #[inline(always)]
    fn take(&mut self, row: Row<'_>, found: Found, used: &mut Used<'_>) -> bool {
        if let Some(used) = used {
            found.add_spans(used);
        }
        match found {
            Found::Game(entry, reason) => self.game(row, entry, reason),
            found => return self.take_other(row, found, used),
        }
        true
    }

    fn take_other(&mut self, row: Row<'_>, found: Found, used: &mut Used<'_>) -> bool {
        let is_honour = row.number <= self.honours_until && found.has_one_figure_at_most();
        let is_words = matches!(found, Found::Name(_) | Found::Text(_) | Found::Comment);
        let is_heading = is_words && self.read_kind(row);
        let is_bowling = found.is_bowling();
        if is_words && !is_heading {
            self.teams.add_words(row);
        }
        match found {
            Found::Name(_) if is_heading => self.text(row, "it says what kind of games are below"),
            Found::Leaves(place, all) => self.leaves(row, place, &all),
            Found::Lineup(lineup) => self.lineup(row, lineup),
            Found::NextGame(number) => {
                self.end_run();
                self.next_game = number;
                self.account(row, Role::Header, "the start of a Baker game");
            }
            Found::Game(entry, reason) => self.game(row, entry, reason),
            Found::Turn(entry, turn) => self.turn(row, entry, &turn),
            Found::TurnTotal(total, place) => return self.total_of_turns(row, place, total),
            Found::Numbers(numbers) => self.numbers(row, numbers, used),
            Found::Figures(..) if is_honour => self.honour(row),
            Found::Figures(entry, figures) => self.figures(row, entry, *figures),
            Found::ScoreRow(score_row) => self.out.emit(Item::ScoreRow(score_row)),
            Found::Name(name) => self.name(row, *name, used),
            Found::Facts { date, team } => {
                self.settle_early();
                if let Some(date) = date {
                    self.occasion.set_date(&date);
                }
                if let Some(team) = team {
                    self.occasion.set_team(team);
                }
            }
            Found::Period(week) => {
                self.settle_early();
                self.occasion.begin_period(row.text, week);
            }
            Found::UnreadDate => self.unread_date(row),
            Found::Unread { span, is_sure } => self.unread_in_remark(row, span, is_sure),
            Found::Bare(entry, scores) => self.bare(row, entry, scores),
            Found::Years(years) => self.occasion.set_years(years),
            Found::Stamp { date, sender, .. } => self.message(&row.text[date], &row.text[sender], row.number),
            Found::Boundary => self.names.forget(),
            Found::Honours => {
                self.honours_until = row.number + 2;
                self.text(row, "the heading of a list, such as high games, that only repeats scores");
            }
            Found::Rule => {
                used.iter_mut().for_each(|used| used.push(0..row.text.len()));
                self.account(row, Role::Text, "a divider line");
            }
            Found::Comment => {
                used.iter_mut().for_each(|used| used.push(0..row.text.len()));
                self.text(row, "a comment");
            }
            Found::Passed(why) => {
                self.end_rule_at_setting(row);
                self.text(row, why);
            }
            Found::Text(why) => self.gave_nothing(row, why, used),
            Found::Skipped(why) => {
                let start = row.text.len() - row.text.trim_start().len();
                self.skip_all(row, (start..row.text.trim_end().len(), why), used);
            }
            Found::LeftOut(role, why) => {
                used.iter_mut().for_each(|used| used.push(0..row.text.len()));
                self.settle_early();
                self.account(row, role, why);
            }
        }
        if is_bowling {
            self.last_bowling = row.number;
        }
        self.end_rule_with_kind();
        true
    }

    /// A chat message gives its date and its sender to what it says, and to the lines that go on with it.
    fn message(&mut self, date: &str, sender: &str, line: u64) {
        self.settle_early();
        if !date.is_empty() {
            self.occasion.set_date(date);
        }
        if !sender.is_empty() {
            self.names.set_sender(sender, line);
        }
    }

    fn unread_date(&mut self, row: Row<'_>) {
        self.settle_early();
        let note = Error::from(ErrorKind::Undated)
            .because("this line may hold a date that tenpin cannot read, so the games below it have no date")
            .with_help("write their date alone on a line, as in `17 March 2026`, or put `#` before a note");
        self.occasion.lose_date(self.desk.locate(row, 0..row.text.len(), note));
    }

    /// Gives a draft its bowler, date, team and kind.
    #[inline(always)]
    fn give(&mut self, draft: &mut Draft, naming: Naming) {
        if let Some(note) = self.occasion.give(draft) {
            self.out.note(note);
        }
        self.names.give(draft, naming);
        self.teams.add_bowler(draft);
        self.last_bowling = draft.number;
    }

    fn honour(&mut self, row: Row<'_>) {
        self.honours_until = row.number + 1;
        self.text(row, "part of a list such as high games or averages");
    }

    fn text(&mut self, row: Row<'_>, reason: &str) {
        self.settle_early();
        if self.occasion.kind() != GameKind::Standard && is_all_terms(row.text) {
            self.occasion.end_night();
        }
        self.is_parted |= row.text.contains(char::is_alphanumeric);
        self.out.seen.texts += 1;
        self.account(row, Role::Text, reason);
    }

    /// Refuses what is left over of a row. The game above still waits for its totals, but not for ever.
    pub(super) fn skip(&mut self, row: Row<'_>, left: LeftOver) {
        self.left_over.push((row.text.to_owned(), row.number, left));
        if self.held_line != Some(row.number) {
            self.release();
        }
    }

    #[inline(always)]
    pub(super) fn account(&mut self, row: Row<'_>, role: Role, reason: &str) {
        if self.out.wants_accounts() {
            self.settle_early();
            self.out.account(row, role, reason, None, &self.desk);
        }
    }

    fn name(&mut self, row: Row<'_>, name: Name, used: &mut Used<'_>) {
        self.settle_early();
        if name.source == NameSource::Sender {
            self.occasion.begin_message(row.text);
        }
        match self.names.offer(name, row.number) {
            true => {
                self.end_run();
                self.out.seen.names += 1;
                self.unread_beside_name(row, used);
                self.account(row, Role::Name, "the bowler of the games below");
            }
            false => self.gave_nothing(row, "words that do not look like a bowler's name here", used),
        }
    }

    /// A game that is all on one row.
    #[inline(always)]
    fn game(&mut self, row: Row<'_>, Entry { mut draft, naming }: Entry, reason: &str) {
        let early = if self.early.is_some() { self.totals_above(&draft) } else { None };
        let place = draft.place;
        if self.held_line != Some(draft.number) || self.held.get(place).is_some_and(Option::is_some) {
            self.release();
        }
        self.account(row, Role::Marks, reason);
        self.give(&mut draft, naming);
        while place >= self.held.len() {
            self.held.push(None);
        }
        (self.held_line, self.is_parted, self.held[place]) = (Some(draft.number), false, Some(draft));
        if let Some(early) = early {
            self.attach(Row::plain(&early.text, early.number), &early.numbers);
        }
    }

    /// Takes a line as the rest of the unfinished game above it, if the two together make a game.
    #[inline(always)]
    pub(super) fn join(&mut self, row: Row<'_>) -> bool {
        let [Some(above)] = &mut self.held[..] else { return false };
        let is_joined =
            above.choice.best.score.is_none() && above.number + 1 == row.number && totals::join(above, row);
        if is_joined {
            self.account(row, Role::Marks, "the rest of the game above");
        }
        is_joined
    }

    fn turn(&mut self, row: Row<'_>, Entry { mut draft, naming }: Entry, turn: &Turn) {
        self.settle_early();
        self.release();
        self.account(row, Role::Marks, "one frame or ball of a game that takes several rows");
        self.give(&mut draft, naming);
        if !self.next_game.is_empty() {
            draft.facts.game = std::mem::take(&mut self.next_game);
        }
        self.turns.add(draft, turn, &mut self.desk);
        self.deliver_turns();
    }

    fn total_of_turns(&mut self, row: Row<'_>, place: Option<usize>, total: Total) -> bool {
        let is_taken = self.turns.add_total(row, place, total);
        if is_taken {
            self.account(row, Role::Totals, "the total of the game above");
        }
        is_taken
    }

    /// A header ends all that came before it. The name above it is its bowler's only if it `is_named`.
    pub(super) fn header(
        &mut self,
        row: Row<'_>,
        reason: &str,
        columns: Option<HeaderAccount>,
        is_named: bool,
    ) {
        self.end_run();
        if columns.is_none() {
            self.unread_in_header(row);
        }
        self.names.pass_header(is_named);
        self.occasion.pass_header();
        self.teams.add_header(row);
        self.out.seen.headers += 1;
        if self.out.wants_accounts() {
            self.out.account(row, Role::Header, reason, columns, &self.desk);
        }
    }

    pub(super) fn note_at(&mut self, row: Row<'_>, span: Range<usize>, note: Error) {
        self.settle_early();
        self.release();
        self.out.note(self.desk.locate(row, span, note));
    }

    /// Hands out the cards that were waiting for totals, and then what was left over.
    fn release(&mut self) {
        if self.held_line.take().is_some() {
            for mut draft in self.held.iter_mut().filter_map(Option::take) {
                self.names.overrule(&mut draft);
                self.is_in_series = draft.further_rows.is_empty();
                self.out.card(draft, &mut self.desk);
            }
            self.held.clear();
        }
        if !self.left_over.is_empty() {
            for (text, number, (span, why)) in self.left_over.drain(..) {
                self.out.skipped(Row::plain(&text, number), span, why, &mut self.desk);
            }
        }
    }

    fn deliver_turns(&mut self) {
        while let Some(mut draft) = self.turns.pop() {
            self.names.overrule(&mut draft);
            self.is_in_series = draft.further_rows.is_empty();
            self.out.card(draft, &mut self.desk);
        }
    }

    fn end_turns(&mut self) {
        self.turns.close_all();
        self.deliver_turns();
    }

    /// Ends a run of games, as a header or a name does.
    fn end_run(&mut self) {
        self.settle_early();
        self.release();
        self.end_turns();
        (self.is_in_series, self.honours_until) = (false, 0);
    }

    /// Ends a worksheet, or the input, and adds a note after all that it held.
    pub(super) fn end_worksheet(&mut self, notes: impl IntoIterator<Item = Error>) {
        self.end_run();
        self.out.end_worksheet();
        self.teams.end_worksheet();
        self.last_bowling = 0;
        self.unread.take_note().into_iter().chain(notes).for_each(|note| self.out.note(note));
    }

    pub(super) fn begin_worksheet(&mut self, name: Arc<str>, has_others: bool) {
        self.begin_section(&name, has_others);
        self.out.emit(Item::Worksheet(name.clone()));
        self.desk.worksheet = Some(name);
    }

    /// Begins a worksheet, or the lines that are its transcript.
    pub(super) fn begin_section(&mut self, name: &str, has_others: bool) {
        self.end_worksheet(None);
        self.names.begin_worksheet(name, has_others);
        self.occasion = Occasion::of_worksheet(name);
        self.desk.options = self.options;
        self.heading_rule = None;
        self.follow_stated_rule(name);
    }

    /// Ends the input. It is an error for it to have held no game.
    pub(super) fn end(&mut self, notes: impl IntoIterator<Item = Error>) -> Result<(), Error> {
        self.end_worksheet(notes);
        match (self.unplaced.take(), self.gameless.take(), self.out.has_had_games()) {
            (Some(error), ..) | (None, Some(error), false) => return Err(error),
            (None, None, false) if self.out.seen.skipped == 0 => return Err(self.out.seen.nothing()),
            (None, Some(note), true) => self.out.note(note),
            (None, None, _) => {}
        }
        Ok(())
    }
}
