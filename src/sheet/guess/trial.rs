//! Reads a block of rows with each possible layout, and keeps the one that scores best.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::block::Block;
use super::header::Header;
use super::sketch::{Note, Sketch};
use super::unplaced::Unplaced;
use super::{LAYOUTS, across, bowlers, down, given, scores, whole};
use crate::sheet::bind::Binder;
use crate::sheet::feed::{Layout, RowFeeder};
use crate::sheet::read::lines::Lines;
use crate::sheet::read::own_output::{Field, OwnOutputTable, Writer};
use crate::sheet::read::{LineReader, Support, baker, turns};
use crate::sheet::source::{Form, Row};
use crate::sheet::text::column_heading::Heading;
use crate::{Card, Error, ErrorKind, Status};

/// The points that each row earns by how its game comes out. Marks check themselves, so they count for more than scores.
const FINISHED: usize = 6;
const UNFINISHED: usize = 2;
const REFUSED: usize = 1;
const TOTALS_FIT: usize = 2;

/// Rows of frames need no header. A game may take this many rows, with its totals and its name.
const ROWS_A_GAME: usize = 3;

/// The rows from a header, or from a line that the layout in use does not know, up to the next header.
pub(crate) struct Trial<'a> {
    pub(crate) header: Option<&'a Header>,
    pub(crate) rows: &'a [Row<'a>],
    /// Reads whatever a layout does not.
    pub(crate) lines: &'a Lines,
    pub(crate) binder: &'a Binder,
    /// The only layout to try, if the user has named one.
    pub(crate) only: Option<&'static str>,
}

/// The current layout, and the evidence for it.
pub(crate) struct ActiveLayout {
    pub(crate) layout: Layout,
    pub(crate) support: Support,
}

impl ActiveLayout {
    pub(crate) fn is_described(&self) -> bool {
        matches!(&self.layout, Layout::Table(reader) if !reader.is_guessed)
    }

    /// Whether it is described with no header, so that no header ends it either.
    pub(crate) fn is_for_all_rows(&self) -> bool {
        matches!(&self.layout, Layout::Table(reader) if !reader.is_guessed && !reader.table.has_header())
    }
}

/// How to read a block.
pub(crate) enum LayoutDecision {
    Layout {
        in_use: ActiveLayout,
        reason: String,
        notes: Vec<Note>,
    },
    Unplaced(Unplaced),
    /// Its first row is a header, but the rows below read as lines of notation.
    Lines,
    /// As the rows before it were read.
    NoChange,
}

struct Candidate {
    name: &'static str,
    in_use: ActiveLayout,
    notes: Vec<Note>,
    result: TrialResult,
}

/// The result of reading a block with one layout.
#[derive(Debug, Default)]
struct TrialResult {
    points: usize,
    games: usize,
    legal: usize,
    confirmed: usize,
    score_rows: usize,
    /// The games that have strikes or spares, and those of them that are finished. No other figures look like that.
    with_marks: usize,
    finished: usize,
    /// A hash of the games, to tell whether two layouts that tie read anything differently.
    digest: u64,
}

impl TrialResult {
    fn count(&mut self, card: &Card, support: Support) {
        let (game, totals) = (card.game().ok(), card.totals());
        let is_confirmed = game.is_some_and(|game| !totals.is_empty() && totals.mostly_fit(game));
        let is_over = game.is_some_and(|game| game.is_over());
        let points = match game {
            _ if is_over => FINISHED + support.points,
            _ if support.must_finish => 0,
            Some(_) => UNFINISHED + support.points,
            None => REFUSED + support.points,
        };
        self.points +=
            (1 + card.draft.further_rows.len()) * (points + TOTALS_FIT * usize::from(is_confirmed));
        self.games += 1;
        self.legal += usize::from(game.is_some());
        self.confirmed += usize::from(is_confirmed);
        self.with_marks += usize::from(card.text().contains(['X', '/']) && game.is_some());
        self.finished += usize::from(is_over && !card.frames().are_balls);
        let mut hasher = DefaultHasher::new();
        (self.digest, game).hash(&mut hasher);
        self.digest = hasher.finish();
    }

    /// A layout under which nothing is legal loses to any other, whatever its headers say.
    fn rank(&self) -> (bool, usize) {
        (self.legal + self.score_rows > 0, self.points)
    }
}

impl Trial<'_> {
    /// Chooses how to read the block. The layout `in_use` continues, unless a recognised header or a better result
    /// ends it.
    pub(crate) fn choose(&self, in_use: Option<&ActiveLayout>) -> LayoutDecision {
        let block = self.header.map(|header| Block::new(header, self.rows, self.binder.context.options));
        if let Some(table) = block.as_ref().and_then(|block| self.own_output(block)) {
            let in_use =
                ActiveLayout { layout: Layout::OwnOutput(Box::new(table)), support: Support::CERTAIN };
            return LayoutDecision::Layout {
                in_use,
                reason: "layout `listed`: tenpin wrote it".into(),
                notes: Vec::new(),
            };
        }
        let (mut candidates, fault) = block.as_ref().map(|block| self.tables(block)).unwrap_or_default();
        candidates.extend(self.lists_of_turns());
        candidates.retain(|candidate| self.only.is_none_or(|name| name == candidate.name));
        candidates.sort_by_key(|candidate| {
            (Reverse(candidate.result.rank()), LAYOUTS.iter().position(|name| *name == candidate.name))
        });
        if block.is_none() && candidates.is_empty() {
            return LayoutDecision::NoChange;
        }
        let begins_a_table = |block: &Block<'_>| {
            block.header.is_sure() || (block.header.width() > 1 && block.is_as_wide_as_its_header())
        };
        let in_use = in_use.filter(|_| !block.as_ref().is_some_and(begins_a_table));
        let usual = self.try_layout(in_use);
        let is_headed = self.header.is_some_and(|header| header.known() > usize::from(in_use.is_some()));
        let is_requested = self.only.is_some() || self.header.is_some_and(Header::has_given_games);
        let beats_usual = |best: &Candidate| {
            let has_points = best.result.points > 0 || best.result.games == 0;
            let is_as_good = is_headed && (best.result.points >= usual.points || usual.legal == 0);
            has_points && (is_requested || is_as_good || best.result.points > usual.points)
        };
        if candidates.first().is_some_and(beats_usual) {
            return winner(candidates);
        }
        let Some(block) = block.filter(|_| in_use.is_none()) else { return LayoutDecision::NoChange };
        let as_lines = if fault.is_some() { usual.finished } else { usual.finished.max(usual.with_marks) };
        let fault = fault.or(self.only.map(|name| format!("it does not have the layout `{name}`")));
        let reads_as_lines = self.only.is_none() && ROWS_A_GAME * as_lines >= block.rows().len();
        match Unplaced::is_a_table(&block) && !reads_as_lines {
            true => LayoutDecision::Unplaced(Unplaced::new(&block, fault)),
            false if is_headed => LayoutDecision::Lines,
            false => LayoutDecision::NoChange,
        }
    }

    /// The table, if tenpin itself wrote it. That is a format, like JSON, and needs no description.
    fn own_output(&self, block: &Block<'_>) -> Option<OwnOutputTable> {
        let header = block.header;
        let is_overruled =
            self.only.is_some_and(|name| name != "listed") || header.given.iter().any(Option::is_some);
        let table = OwnOutputTable::of(&header.texts, &header.cutter).filter(|_| !is_overruled)?;
        let has_statuses = |column| block.is_mostly(column, |text| Status::of(text).is_some());
        (table.writer != Writer::Games || table.column(Field::Status).is_some_and(has_statuses))
            .then_some(table)
    }

    /// Each possible description of the block, and the reason if one that its headers suggest is invalid.
    fn tables(&self, block: &Block<'_>) -> (Vec<Candidate>, Option<String>) {
        let header = block.header;
        let shifted = header.shifted();
        let lacks_name_cell = block.width() > header.width() && !header.has(Heading::Name);
        let shifted = lacks_name_cell.then(|| block.under(&shifted));
        let mut fault = None;
        let mut sketches: Vec<Sketch<'_>> = Vec::new();
        if header.has_given_games() {
            sketches.extend(given::sketches(block));
        } else {
            sketches.extend(across::sketches(block).unwrap_or_else(|why| {
                fault = Some(why);
                Vec::new()
            }));
            sketches.extend(shifted.iter().flat_map(across::sketches).flatten());
            sketches.extend(
                [whole::sketch, bowlers::sketch, scores::sketch].iter().filter_map(|sketch| sketch(block)),
            );
            sketches.extend(down::sketches(block));
        }
        let mut candidates = Vec::new();
        for sketch in sketches {
            match sketch.finish() {
                Ok(guess) => {
                    let name = guess.reader.layout();
                    candidates.push(self.candidate(
                        name,
                        Layout::Table(Box::new(guess.reader)),
                        guess.support,
                        guess.notes,
                    ));
                }
                Err(error) => fault = fault.or(error.detail().map(str::to_owned)),
            }
        }
        (candidates, fault)
    }

    /// The ways to read lines of one ball or frame each, which have no header.
    fn lists_of_turns(&self) -> Vec<Candidate> {
        let (options, in_workbook) = (self.binder.context.options, self.binder.context.worksheet.is_some());
        let may_be_turns = !self.header.is_some_and(Header::is_sure);
        let may_be_baker =
            self.header.is_none_or(|header| header.width() <= 2 && !header.has(Heading::FrameNumber));
        let turns = may_be_turns
            .then(|| turns::propose(self.rows, in_workbook))
            .into_iter()
            .flatten()
            .map(|reader| ("turns", reader));
        let baker = may_be_baker
            .then(|| baker::propose(self.rows, in_workbook, options))
            .into_iter()
            .flatten()
            .map(|reader| ("baker", reader));
        let candidate = |(name, reader): (_, Box<dyn LineReader>)| {
            let support = reader.support();
            self.candidate(name, Layout::Lines(reader), support, Vec::new())
        };
        turns.chain(baker).map(candidate).collect()
    }

    fn candidate(&self, name: &'static str, layout: Layout, support: Support, notes: Vec<Note>) -> Candidate {
        let in_use = ActiveLayout { layout, support };
        Candidate { name, result: self.try_layout(Some(&in_use)), in_use, notes }
    }

    /// Reads the block with a layout, or as plain lines, and scores the result.
    fn try_layout(&self, in_use: Option<&ActiveLayout>) -> TrialResult {
        let (layout, support) =
            (in_use.map(|in_use| &in_use.layout), in_use.map_or(Support::NONE, |in_use| in_use.support));
        let (mut binder, mut feed, mut taken) =
            (self.binder.for_trial(), RowFeeder::for_trial(), HashSet::new());
        for &row in self.rows.iter().filter(|row| row.form == Form::Plain) {
            if layout.is_some_and(|layout| feed.read(layout, row, &mut binder)) {
                taken.insert(row.number);
            } else {
                feed.read_lines(self.lines, row, &mut binder);
            }
        }
        binder.end_worksheet(None);
        let mut result = TrialResult::default();
        while let Some(item) = binder.take_item() {
            if let Some(card) = item.card() {
                result.count(card, if taken.contains(&card.line()) { support } else { Support::NONE });
            }
        }
        if let Some(Layout::Table(_)) = layout {
            result.score_rows = binder.score_rows();
            result.points += support.for_scores * result.score_rows;
        }
        result
    }
}

/// Picks the first candidate. Adds a note if another scores the same but gives different games.
fn winner(mut candidates: Vec<Candidate>) -> LayoutDecision {
    let Candidate { name, in_use, mut notes, result } = candidates.remove(0);
    let is_rival = |other: &&Candidate| {
        other.result.rank() == (true, result.points) && other.result.digest != result.digest
    };
    if let Some(Candidate { name: other, .. }) = candidates.iter().find(is_rival) {
        let why = format!(
            "it was read with the layout `{name}`, but `{other}` fits just as well and gives different games"
        );
        let note = Error::from(ErrorKind::AmbiguousLayout).because(why).with_help(
            "give each column a header that says what it holds, such as `Name`, `Frame` or `Pins`",
        );
        notes.insert(0, (usize::MAX, note));
    }
    let reason = match result {
        TrialResult { games: 0, .. } => format!("layout `{name}`, going by its headers"),
        TrialResult { games, legal, confirmed, .. } => {
            format!(
                "layout `{name}`: {legal} of the first {games} games are valid, and {confirmed} match their totals"
            )
        }
    };
    LayoutDecision::Layout { in_use, reason, notes }
}
