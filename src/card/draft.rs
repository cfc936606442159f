//! Everything that has been read of one game, before it is checked for errors and becomes a card.

use std::ops::Range;
use std::sync::Arc;

use super::games_above::GamesAbove;
use crate::error::Place;
use crate::notation::boxes::Placed;
use crate::notation::choose::{Choice, Judge};
use crate::notation::facts::Facts;
use crate::notation::label;
use crate::notation::played::Rank;
use crate::notation::syntax::{Frames, WrittenLine};
use crate::notation::totals::Totals;
use crate::{Error, Game, GameKind, Options, Scoring};

#[derive(Clone, Debug)]
pub(crate) struct Draft {
    /// The row of marks, then any further rows that belong to the game, with line feeds between them.
    pub(crate) text: String,
    pub(crate) number: u64,
    /// Where each further row begins in `text`, and its line number.
    pub(crate) further_rows: Vec<(usize, u64)>,
    pub(crate) worksheet: Option<Arc<str>>,
    /// Its place among the games of its row, from 0.
    pub(crate) place: usize,
    /// The place of its bowler's first game in that row. Names and dates are carried down each side by itself.
    pub(crate) side: usize,
    pub(crate) name: String,
    /// Whether the name only says which game it is, as `Game 2` does, and is no bowler's.
    pub(crate) is_only_labelled: bool,
    pub(crate) facts: Facts,
    /// In a Baker game, who bowled each frame.
    pub(crate) bowlers: Vec<String>,
    pub(crate) options: Options,
    pub(crate) choice: Choice,
    /// The totals that stand anywhere but in the line's own tail.
    pub(crate) totals: Totals,
    /// The handicap that the game's total includes on the sheet. `totals` has it taken off.
    pub(crate) handicap_in_total: i32,
    pub(crate) earlier: GamesAbove,
    /// An error that the sheet reader found, which stops the game from being scored.
    pub(crate) fault: Option<Error>,
    /// The warnings that the sheet reader found.
    pub(crate) doubts: Vec<Error>,
}

impl Draft {
    pub(crate) fn new(options: Options) -> Self {
        Self {
            text: String::new(),
            number: 1,
            further_rows: Vec::new(),
            worksheet: None,
            place: 0,
            side: 0,
            name: String::new(),
            is_only_labelled: false,
            facts: Facts::default(),
            bowlers: Vec::new(),
            options,
            choice: Choice::default(),
            totals: Totals::NONE,
            handicap_in_total: 0,
            earlier: GamesAbove::default(),
            fault: None,
            doubts: Vec::new(),
        }
    }

    /// The draft of a text that is read as one line, to see what it would be.
    pub(crate) fn of_line(text: &str, options: Options) -> Self {
        let mut draft = Self::new(options);
        draft.reset(text, 1);
        draft.read_line(0..text.len(), options);
        draft
    }

    /// Starts again on a new row, and keeps the buffers.
    pub(crate) fn reset(&mut self, text: &str, number: u64) {
        self.text.clear();
        self.text.push_str(text);
        self.further_rows.clear();
        self.name.clear();
        self.doubts.clear();
        self.bowlers.clear();
        self.facts.clear();
        self.handicap_in_total = 0;
        self.number = number;
        self.place = 0;
        self.side = 0;
        self.is_only_labelled = false;
        self.totals.running = None;
        self.totals.game = None;
        self.fault = None;
    }

    /// Adds a row that belongs to the game, and returns where it begins in the text.
    pub(crate) fn add_row(&mut self, text: &str, number: u64) -> usize {
        self.text.push('\n');
        self.further_rows.push((self.text.len(), number));
        self.text.push_str(text);
        self.text.len() - text.len()
    }

    pub(crate) fn first_row(&self) -> &str {
        &self.text[..self.further_rows.first().map_or(self.text.len(), |(start, _)| start - 1)]
    }

    pub(crate) fn written(&self) -> &WrittenLine {
        &self.choice.best.line
    }

    pub(crate) fn frames(&self) -> &Frames {
        &self.written().frames
    }

    /// The game as far as it is legal, under its own scoring.
    pub(crate) fn game(&self) -> Game {
        self.choice.best.replay.game.rescored(self.options.scoring)
    }

    /// Takes the scoring that its record states, unless the caller has chosen one.
    pub(crate) fn set_scoring(&mut self, scoring: Scoring) {
        if !self.options.is_scoring_chosen {
            self.options.scoring = scoring;
        }
    }

    /// Every total that is written for it.
    pub(crate) fn totals(&self) -> Totals {
        self.totals.or(self.written().tail.total)
    }

    /// Whether the game's total stands on another line than its first marks.
    pub(crate) fn has_total_line(&self) -> bool {
        self.totals.game.is_some_and(|total| total.span().start > self.first_row().len())
    }

    /// A scratch total for the whole game, as the sheet would write it.
    pub(crate) fn as_on_sheet(&self, scratch: u16) -> u16 {
        u16::try_from(i32::from(scratch) + self.handicap_in_total).unwrap_or(0)
    }

    /// What to say after the marks' score where the sheet's total has the handicap in it.
    pub(crate) fn with_handicap(&self, scratch: u16) -> String {
        match self.handicap_in_total {
            0 => String::new(),
            _ => format!(" ({} with the handicap)", self.as_on_sheet(scratch)),
        }
    }

    /// The name, unless it is only a label.
    pub(crate) fn bowler(&self) -> &str {
        if self.is_only_labelled { "" } else { &self.name }
    }

    /// Makes this the draft of a row whose marks cannot be found at all.
    pub(crate) fn refuse(&mut self, error: Error) {
        self.choice = Choice::default();
        self.totals = Totals::NONE;
        self.fault = Some(error);
    }

    /// Adds a warning at `span` of the text.
    pub(crate) fn doubt(&mut self, warning: Error, span: Range<usize>) {
        self.doubts.push(self.locate(warning, span));
    }

    pub(crate) fn judge(&self) -> Judge<'_> {
        Judge { text: &self.text, options: self.options, totals: &self.totals }
    }

    /// Reads `line` of the text as notation, with the bowler, date and game number of its label.
    pub(crate) fn read_line(&mut self, line: Range<usize>, options: Options) {
        Judge { text: &self.text, options, totals: &self.totals }.recall_line(line, &mut self.choice);
        self.read_label();
    }

    fn read_label(&mut self) {
        self.name.clear();
        self.is_only_labelled = false;
        if let Some(span) = self.written().label() {
            self.is_only_labelled = !label::split(&self.text[span], &mut self.name, &mut self.facts);
        }
    }

    /// Reads the game in `cells` of the text. If `are_balls`, each holds one ball.
    pub(crate) fn read_boxes(&mut self, cells: &[Placed], are_balls: bool) {
        let judge = Judge { text: &self.text, options: self.options, totals: &self.totals };
        judge.recall_cells(cells, are_balls, &mut self.choice);
    }

    /// Adds totals that were written apart from the frames. They may decide between two readings, and even change
    /// where the name ends.
    pub(crate) fn add_totals(&mut self, totals: Totals) {
        self.totals.running = totals.running.or(self.totals.running);
        self.totals.game = self.totals.game.or(totals.game.filter(|_| self.written().tail.total.is_none()));
        let label = self.written().label.clone();
        Judge { text: &self.text, options: self.options, totals: &self.totals }.again(&mut self.choice);
        if self.written().label != label {
            self.read_label();
        }
    }

    /// Whether there is certainly nothing to report. `game` is [`Self::game`]. This runs for every card, so it uses
    /// `|` to avoid branches.
    pub(super) fn is_plainly_right(&self, game: &Game) -> bool {
        let best = &self.choice.best;
        let has_totals =
            self.totals.running.is_some() || self.totals.game.is_some() || best.line.tail.total.is_some();
        let has_warning_or_error = best.replay.has_warnings
            | self.choice.rival.is_some()
            | self.fault.is_some()
            | !self.doubts.is_empty();
        let is_right = match best.rank {
            Rank::AllTotalsFit => best.score.is_some(),
            Rank::Finished => !has_totals,
            // A list of balls may have a doubtful `10`, and a game that is called no-tap a doubtful 9.
            Rank::Unfinished => !has_totals && !self.frames().are_balls && self.facts.kind != GameKind::NoTap,
            _ => false,
        };
        is_right && !has_warning_or_error && game.balls().len() == best.replay.game.balls().len()
    }

    /// Where the row that holds byte `at` begins, and its line number.
    pub(super) fn row_at(&self, at: usize) -> (usize, u64) {
        let known = self.further_rows.iter().rev().find(|(start, _)| *start <= at);
        let (start, number) = known.copied().unwrap_or((0, self.number));
        // A quoted cell can take a CSV record over several lines.
        let before = self.text.get(start..at).unwrap_or_default();
        (
            before.rfind('\n').map_or(start, |end| start + end + 1),
            number + before.matches('\n').count() as u64,
        )
    }

    /// Places `error` at `span` of the card's text.
    pub(crate) fn locate(&self, error: Error, span: Range<usize>) -> Error {
        error.at(self.place_of(span))
    }

    pub(crate) fn place_of(&self, span: Range<usize>) -> Place {
        let (start, line) = self.row_at(span.start);
        Place::within(
            &self.text[start..],
            line,
            self.worksheet.as_deref(),
            span.start - start..span.end - start,
        )
    }
}
