//! Joins what the rows hold into cards: a name from above, totals from below, and turns into games.

mod bare;
mod figures;
mod games;
mod kinds;
mod names;
mod numbers;
mod occasion;
mod output;
mod sections;
mod team_name;
mod teams;
mod throwers;
mod totals;
mod turns;
mod unread;

use std::ops::Range;

pub(crate) use self::names::NamedBowler;
use self::names::Names;
use self::occasion::Occasion;
use self::output::Output;
use self::teams::Teams;
use self::turns::Turns;
use self::unread::UnreadLines;
use super::keywords::is_all_terms;
use super::row_item::{Message, Name, NameSource, Naming, NumberRow, RowContext, RowItem};
use super::source::Row;
use super::unread::{LeftOver, unused_marks};
use crate::card::draft::Draft;
use crate::sheet::part::item::Item;
use crate::{Card, Error, ErrorKind, GameKind, NoTap, Options, Role};

/// The bytes of a row that were read. It is `None` when unread text is not reported, as while a layout is being
/// tried.
pub(super) type Used<'a> = Option<&'a mut Vec<Range<usize>>>;

/// Numbers that may be the totals of the game on the next line.
#[derive(Debug)]
struct PendingTotals {
    text: String,
    number: u64,
    numbers: Box<NumberRow>,
    used: Option<Vec<Range<usize>>>,
}

/// Holds everything that carries from one row to the next.
#[derive(Debug)]
pub(super) struct Binder {
    pub(super) context: RowContext,
    /// The options with which each worksheet begins.
    options: Options,
    names: Names,
    occasion: Occasion,
    teams: Teams,
    /// The no-tap rule that a heading has stated, which ends when its kind does.
    heading_rule: Option<NoTap>,
    turns: Turns,
    out: Output,
    /// The games of the last row, by position across it. They are held back because their totals may come next.
    held: Vec<Option<Box<Draft>>>,
    held_line: Option<u64>,
    /// Unread text from that line or later. It is reported after that line's cards.
    left_over: Vec<(String, u64, LeftOver)>,
    /// The last line that had marks, totals or scores, or was refused for them.
    last_bowling: u64,
    /// The last line that was a chat message, which heads no team.
    last_message: u64,
    /// The byte of that line at which what was said begins.
    message_start: usize,
    unread: UnreadLines,
    /// Whether a line of text has come since the held games.
    has_text_between: bool,
    /// Whether other games come before the held ones, with no totals or header in between.
    is_in_series: bool,
    pending: Option<PendingTotals>,
    /// The last line that could still be part of a list such as `High game`.
    leaderboard_until: u64,
    /// The number that a heading has given the next game of turns.
    next_game: String,
    /// Errors for tables that were not understood: the first that could hold games, and the first that could not.
    unplaced: Option<Error>,
    unplaced_without_games: Option<Error>,
}

impl Binder {
    pub(super) fn new(
        options: Options,
        given: NamedBowler,
        wants_accounts: bool,
        wants_figures: bool,
    ) -> Self {
        Self {
            context: RowContext::new(options, None),
            options,
            names: Names::new(given),
            occasion: Occasion::default(),
            teams: Teams::default(),
            heading_rule: None,
            last_bowling: 0,
            last_message: 0,
            message_start: 0,
            unread: UnreadLines::default(),
            turns: Turns::default(),
            out: Output::new(wants_accounts, wants_figures),
            held: Vec::new(),
            held_line: None,
            left_over: Vec::new(),
            has_text_between: false,
            is_in_series: false,
            pending: None,
            leaderboard_until: 0,
            next_game: String::new(),
            unplaced: None,
            unplaced_without_games: None,
        }
    }

    /// An empty binder, on which a layout can be tried.
    pub(super) fn for_trial(&self) -> Self {
        let mut binder = Self::new(
            self.context.options.strict(false).compare_totals(false),
            NamedBowler::Nobody,
            false,
            false,
        );
        binder.context.worksheet.clone_from(&self.context.worksheet);
        binder
    }

    pub(super) fn in_workbook(&self) -> bool {
        self.context.worksheet.is_some()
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

    #[inline(always)]
    pub(super) fn take_item(&mut self) -> Option<Item> {
        self.teams.next_of(&mut self.out.items)
    }

    pub(super) fn recycle(&mut self, card: Box<Card>) {
        self.out.recycle(card);
    }

    /// Stops the date and team of earlier rows from carrying down, as they normally do for merged cells.
    pub(super) fn forget_facts(&mut self) {
        self.occasion.forget_carried();
    }

    /// Returns any error that ends the input.
    pub(super) fn fault(&mut self) -> Result<(), Error> {
        self.turns.fault.take().map_or(Ok(()), Err)
    }

    /// Takes a row's items, and then reports any frames in the row that were not read. Returns false if no item was
    /// used.
    #[inline(always)]
    pub(super) fn take_row(
        &mut self,
        row: Row<'_>,
        items: impl IntoIterator<Item = RowItem>,
        mut used: Used<'_>,
    ) -> bool {
        let mut is_taken = false;
        for item in items {
            is_taken |= self.take(row, item, &mut used);
        }
        // Pending totals are searched later, once it is known what they are.
        let is_pending = || self.pending.as_ref().is_some_and(|pending| pending.number == row.number);
        if let Some(used) = used.filter(|_| is_taken && !is_pending())
            && let Some(left) = unused_marks(row.text, used)
        {
            self.skip(row, left);
        }
        is_taken
    }

    #[inline(always)]
    fn take(&mut self, row: Row<'_>, item: RowItem, used: &mut Used<'_>) -> bool {
        if let Some(used) = used {
            item.add_spans(used);
        }
        match item {
            RowItem::Game(entry, reason) => self.game(row, entry, reason),
            item => return self.take_other(row, item, used),
        }
        true
    }

    fn take_other(&mut self, row: Row<'_>, item: RowItem, used: &mut Used<'_>) -> bool {
        let is_in_leaderboard = row.number <= self.leaderboard_until && item.has_one_figure_at_most();
        let is_words = matches!(item, RowItem::Name(_) | RowItem::Text(_) | RowItem::Comment);
        let is_heading = is_words && self.read_kind(row);
        let is_bowling = item.is_bowling();
        if is_words && !is_heading && row.number != self.last_message {
            self.teams.add_words(row);
        }
        match item {
            RowItem::Name(_) if is_heading => self.text(row, "it says what kind of games are below"),
            RowItem::Leaves(place, all) => self.leaves(row, place, &all),
            RowItem::Lineup(lineup) => self.lineup(row, lineup),
            RowItem::NextGame(number) => {
                self.end_run();
                self.next_game = number;
                self.account(row, Role::Header, "the start of a Baker game");
            }
            RowItem::Game(entry, reason) => self.game(row, entry, reason),
            RowItem::Turn(entry, turn) => self.turn(row, entry, &turn),
            RowItem::TurnTotal(total, place) => return self.total_of_turns(row, place, total),
            RowItem::Numbers(numbers) => self.numbers(row, numbers, used),
            RowItem::Figures(..) if is_in_leaderboard => self.leaderboard_line(row),
            RowItem::Figures(entry, figures) => self.figures(row, entry, *figures),
            RowItem::ScoreRow(score_row) => self.out.emit(Item::ScoreRow(score_row)),
            RowItem::Name(name) => self.name(row, *name, used),
            RowItem::Facts { date, team } => {
                self.flush_pending_totals();
                if let Some(date) = date {
                    self.occasion.set_date(&date);
                }
                if let Some(team) = team {
                    self.occasion.set_team(team);
                }
            }
            RowItem::Period(week) => {
                self.flush_pending_totals();
                self.occasion.begin_period(row.text, week);
            }
            RowItem::UnreadDate => self.unread_date(row),
            RowItem::Unread { span, is_sure } => self.unread_in_remark(row, span, is_sure),
            RowItem::ScoresOnly(entry, scores) => self.bare(row, entry, scores),
            RowItem::Years(years) => self.occasion.set_years(years),
            RowItem::ChatStamp(message) => self.message(row, message),
            RowItem::Boundary => self.names.forget(),
            RowItem::Leaderboard => {
                // A blank line may come between the heading and its list.
                self.leaderboard_until = row.number + 2;
                self.text(row, "the heading of a list, such as high games, that only repeats scores");
            }
            RowItem::Rule => {
                used.iter_mut().for_each(|used| used.push(0..row.text.len()));
                self.account(row, Role::Text, "a divider line");
            }
            RowItem::Comment => {
                used.iter_mut().for_each(|used| used.push(0..row.text.len()));
                self.text(row, "a comment");
            }
            RowItem::NotBowling(why) => {
                self.end_rule_at_setting(row);
                self.text(row, why);
            }
            RowItem::Text(why) => self.unrecognised_line(row, why, used),
            RowItem::Skipped(why) => {
                let start = row.text.len() - row.text.trim_start().len();
                self.skip_all(row, (start..row.text.trim_end().len(), why), used);
            }
            RowItem::LeftOut(role, why) => {
                used.iter_mut().for_each(|used| used.push(0..row.text.len()));
                self.flush_pending_totals();
                self.account(row, role, why);
            }
        }
        if is_bowling {
            self.last_bowling = row.number;
        }
        self.end_rule_with_kind();
        true
    }

    /// Applies a chat message's date and sender to its text, and to the lines that continue it.
    fn message(&mut self, row: Row<'_>, Message { date, sender, start }: Message) {
        self.flush_pending_totals();
        (self.last_message, self.message_start) = (row.number, start);
        if !date.is_empty() {
            self.occasion.set_date(&row.text[date]);
        }
        if !sender.is_empty() {
            self.names.set_sender(&row.text[sender], row.number);
        }
    }

    fn unread_date(&mut self, row: Row<'_>) {
        self.flush_pending_totals();
        let note = Error::from(ErrorKind::Undated)
            .because("this line may hold a date that tenpin cannot read, so the games below it have no date")
            .with_help("write their date alone on a line, as in `17 March 2026`, or put `#` before a note");
        self.occasion.lose_date(self.context.locate(row, 0..row.text.len(), note));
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

    fn leaderboard_line(&mut self, row: Row<'_>) {
        self.leaderboard_until = row.number + 1;
        self.text(row, "part of a list such as high games or averages");
    }

    fn text(&mut self, row: Row<'_>, reason: &str) {
        self.flush_pending_totals();
        if self.occasion.kind() != GameKind::Standard && is_all_terms(row.text) {
            self.occasion.end_night();
        }
        self.has_text_between |= row.text.contains(char::is_alphanumeric);
        self.out.seen.texts += 1;
        self.account(row, Role::Text, reason);
    }

    /// Reports an unread part of a row. A game on the same row goes on waiting for its totals, but an earlier one
    /// stops.
    pub(super) fn skip(&mut self, row: Row<'_>, left: LeftOver) {
        self.left_over.push((row.text.to_owned(), row.number, left));
        if self.held_line != Some(row.number) {
            self.release_held();
        }
    }

    #[inline(always)]
    pub(super) fn account(&mut self, row: Row<'_>, role: Role, reason: &str) {
        if self.out.wants_accounts() {
            self.flush_pending_totals();
            self.out.account(row, role, reason, None, &self.context);
        }
    }

    fn name(&mut self, row: Row<'_>, name: Name, used: &mut Used<'_>) {
        self.flush_pending_totals();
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
            false => self.unrecognised_line(row, "words that do not look like a bowler's name here", used),
        }
    }

    pub(super) fn note_at(&mut self, row: Row<'_>, span: Range<usize>, note: Error) {
        self.flush_pending_totals();
        self.release_held();
        self.out.note(self.context.locate(row, span, note));
    }
}
