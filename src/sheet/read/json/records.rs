//! Finds the games in a JSON value, and whose they are. Its keys are read as headers are.

use std::ops::Range;

use bumpalo::Bump;
use bumpalo::collections::{CollectIn, Vec as ArenaVec};

use super::inherited::{Inherited, is_name_alone, is_scored_record, other_name};
use super::marks::JsonGame;
use super::tree::{Node, Value};
use super::{racks, scores};
use crate::card::draft::Draft;
use crate::notation::date::is_whole_date;
use crate::notation::totals::Total;
use crate::sheet::keywords::{Term, is_other_figure};
use crate::sheet::part::figure::PERFECT;
use crate::sheet::read::own_output;
use crate::sheet::row_item::{Entry, Naming, RowContext, RowItem};
use crate::sheet::skip_reason::SkipReason;
use crate::sheet::source::Row;
use crate::sheet::text::cells::figure;
use crate::sheet::text::column_heading::Heading;
use crate::{Error, ErrorKind};

/// A whole file may be one line, so the start of a line is looked for only this far back.
const MOST_BYTES_BEFORE: usize = 1024;
/// Lower numbers are more likely to be points, lanes or weeks. A key such as `score` makes that less likely.
const LEAST_LABELLED_SCORE: u16 = 20;
const LEAST_UNLABELLED_SCORE: u16 = 50;
/// To see quickly whether a value holds games, only its first few values are tried, and only a few levels down.
const VALUES_SAMPLED: usize = 4;
const GAME_DEPTH: usize = 2;

/// Finds the line number of a byte, counting from the last byte that was asked about.
#[derive(Clone, Copy)]
pub(super) struct LineCounter {
    pub(super) at: usize,
    pub(super) number: u64,
}

impl LineCounter {
    /// Returns `span` as a row, and the byte at which the row begins. That is the start of its line, unless the
    /// line is very long.
    pub(super) fn row<'a>(&mut self, text: &'a str, span: Range<usize>) -> (Row<'a>, usize) {
        let count = |span: Range<usize>| memchr::memchr_iter(b'\n', &text.as_bytes()[span]).count() as u64;
        self.number = if span.start < self.at {
            self.number - count(span.start..self.at)
        } else {
            self.number + count(self.at..span.start)
        };
        self.at = span.start;
        let near = span.start.saturating_sub(MOST_BYTES_BEFORE);
        let line = memchr::memrchr(b'\n', &text.as_bytes()[near..span.start]).map(|end| near + end + 1);
        let start = line.unwrap_or(if near == 0 { 0 } else { span.start });
        (Row::plain(&text[start..span.end], self.number), start)
    }
}

/// The items in one value, each with the bytes of its record, and all the bytes that were read.
#[derive(Default)]
pub(crate) struct Contents {
    pub(crate) found: Vec<(Range<usize>, RowItem)>,
    pub(crate) used: Vec<Range<usize>>,
}

pub(super) struct Walker<'a> {
    pub(super) arena: &'a Bump,
    pub(super) text: &'a str,
    pub(super) context: &'a mut RowContext,
    pub(super) lines: &'a mut LineCounter,
    pub(super) contents: &'a mut Contents,
}

impl<'a> Walker<'a> {
    /// Reads `node`, which stands under `key`. Returns whether it gave anything.
    pub(super) fn walk(
        &mut self,
        node: &Node<'a>,
        key: Option<&'a str>,
        is_name: bool,
        around: &Inherited<&'a str>,
    ) -> bool {
        let marks = self.marks(node, key, is_name);
        if marks.is_none() && node.is_scalar() {
            return false;
        }
        let (inherited, before) = (around.under_key(key, is_name), self.contents.found.len());
        match (&node.value, marks) {
            _ if matches!(node.heading, Heading::Left(_)) && around.within_game => {}
            (_, Some(marks)) => self.game(node, &[(node, marks)], &inherited),
            (Value::TooDeep, _) => self.skip(node, SkipReason::JSON_TOO_DEEP),
            (Value::List(items), _)
                if key.is_some_and(|key| is_name_alone(key) || is_whole_date(key))
                    && !around.within_game
                    && scores::as_scores(self.text, *items).is_some() =>
            {
                self.bare(node, &scores::as_scores(self.text, *items).unwrap_or_default(), None, &inherited)
            }
            (Value::List(items), _) => {
                self.list(items, key.filter(|key| Term::of(key).is_some() && !is_name), inherited)
            }
            (Value::Object(_), _) => self.record(node, &inherited.inside(self.arena, self.text, node)),
            _ => {}
        }
        self.contents.found.len() > before
    }

    fn marks(&self, node: &Node, key: Option<&str>, is_name: bool) -> Option<JsonGame<'a>> {
        let heading = key
            .map(|key| if is_name || is_name_alone(key) { Heading::Other } else { node.heading_under(key) });
        let are_frames = key.is_some_and(|key| key.eq_ignore_ascii_case("frames"));
        JsonGame::of(self.arena, self.text, node, heading, are_frames, self.context.options)
    }

    fn list(&mut self, items: &[Node<'a>], key: Option<&'a str>, mut inherited: Inherited<&'a str>) {
        inherited.among_named =
            items.iter().any(|item| item.headed(|key| key == Heading::Name).next().is_some());
        let arena = self.arena;
        let gave =
            &*arena.alloc_slice_fill_iter(items.iter().map(|item| self.walk(item, key, false, &inherited)));
        for (item, _) in items
            .iter()
            .zip(gave)
            .filter(|(item, gave)| !**gave && !item.span.is_empty() && item.entries().is_empty())
        {
            if gave.contains(&true)
                && self.text[item.span.clone()].contains(|c: char| c.is_ascii_digit() || c == 'X')
            {
                self.skip(item, SkipReason::JSON_ITEM_NOT_A_GAME);
            }
        }
    }

    fn record(&mut self, record: &Node<'a>, inherited: &Inherited<&'a str>) {
        let entries = record.entries();
        if ["status", "kind", "frame", "ball1"].iter().all(|key| record.get(key).is_some()) {
            return self.skip(record, SkipReason::FRAME_RECORD);
        }
        // tenpin's own records have other games among their repairs and messages.
        let is_own_output = is_scored_record(record);
        self.contents.used.extend(is_own_output.then(|| record.span.clone()));
        let is_worded = |entry: &Node| {
            matches!(entry.heading, Heading::Marks | Heading::Pins) && !is_name_alone(entry.key)
        };
        let has_game = |entry: &&Node| !is_worded(entry) && self.holds_games(entry, GAME_DEPTH);
        let others = entries.iter().filter(has_game).count();
        let has_name = || record.headed(|key| key == Heading::Name).any(Node::is_scalar);
        let has_unknown_key = |entry: &Node| Term::of(entry.key).is_none() && entry.heading.is_unknown();
        let keys_are_names =
            others > 1 && !has_name() && entries.iter().filter(has_game).any(has_unknown_key);
        let is_copy =
            |entry: &&Node| is_worded(entry) || (others < 2 && !is_name_alone(entry.key) && !is_own_output);
        let mut copies: ArenaVec<(&Node, JsonGame)> = entries
            .iter()
            .filter(is_copy)
            .filter_map(|entry| Some((entry, self.marks(entry, Some(entry.key), false)?)))
            .collect_in(self.arena);
        // Notation comes first, because it keeps fouls and splits.
        copies.sort_by_key(|(value, marks)| {
            (value.heading != Heading::Marks, !matches!(marks, JsonGame::Notation(_)))
        });
        let count = copies.iter().take_while(|(value, _)| value.heading == Heading::Marks).count().max(1);
        let (mut within, before) = (*inherited, self.contents.found.len());
        within.within_game |= !copies.is_empty();
        if !copies.is_empty() {
            self.game(record, &copies[..count], inherited);
        } else if is_own_output {
            self.skip(record, SkipReason::REFUSED_RECORD);
        }
        let is_read = |value: &Node| is_own_output || copies.iter().any(|(copy, _)| copy.span == value.span);
        for value in entries.iter().filter(|value| !is_read(value)) {
            let is_name = keys_are_names
                && !matches!(value.heading, Heading::Game(_) | Heading::Marks | Heading::Numbered { .. });
            self.walk(value, Some(value.key), is_name && self.holds_games(value, GAME_DEPTH), &within);
        }
        if self.contents.found.len() > before || inherited.within_game {
            return;
        }
        if inherited.stated.listed.is_some() {
            self.bare(
                record,
                &record.headed(|key| key == Heading::Total).collect::<Vec<_>>(),
                None,
                inherited,
            );
        } else if let Some((scores, series)) = scores::of(self.text, record, !inherited.name.is_empty()) {
            self.bare(record, &scores, series, inherited);
        } else if self.has_scores(record) {
            self.skip(record, SkipReason::JSON_UNREADABLE_RECORD);
        }
    }

    /// Adds a record that has these `scores` and no marks.
    fn bare(&mut self, record: &Node, scores: &[&Node], series: Option<&Node>, inherited: &Inherited<&str>) {
        let (text, (row, start)) = (self.text, self.lines.row(self.text, record.span.clone()));
        let (mut draft, within) =
            (self.context.draft(row), |node: &Node| node.span.start - start..node.span.end - start);
        give(inherited, &mut draft, record, start);
        draft.facts.absence = inherited.stated.absence;
        let sum: i32 = scores.iter().filter_map(|score| scores::pins(text, score)).sum();
        let sums = [0, 1, scores.len() as i32]
            .map(|times| Some(sum + times * inherited.stated.handicap.unwrap_or(0)));
        if let Some(series) = series.filter(|series| !sums.contains(&scores::pins(text, series))) {
            draft.doubt(
                Error::from(ErrorKind::UncheckedSum)
                    .because(format!("the scores beside it add up to {sum}"))
                    .with_help("check the series and each score"),
                within(series),
            );
        }
        self.contents.used.extend(scores.iter().map(|score| score.span.clone()));
        let scores = scores.iter().map(|score| (scores::pins(text, score), within(score)));
        self.contents.found.push((record.span.clone(), Entry { draft, naming: Naming::OnRow }.bare(scores)));
    }

    /// Whether a value is a game, or has one within `depth` levels.
    fn holds_games(&self, node: &Node, depth: usize) -> bool {
        let has_game =
            || node.entries().iter().any(|entry| self.marks(entry, Some(entry.key), false).is_some());
        let inner = || node.items().iter().chain(node.entries());
        self.marks(node, Some(""), true).is_some()
            || has_game()
            || (depth > 0 && inner().take(VALUES_SAMPLED).any(|inner| self.holds_games(inner, depth - 1)))
    }

    /// Whether a record has a game's score, two numbers that could be scores, or something under a word for marks.
    fn has_scores(&self, record: &Node) -> bool {
        let scores = |value: &Node, least: u16| {
            let is_score = |node: &&Node| {
                figure(self.text, node.span.clone())
                    .is_some_and(|score| score.value >= least && i32::from(score.value) <= PERFECT)
            };
            value.items().iter().chain([value]).filter(is_score).count()
        };
        let weight = |value: &Node| match value.heading {
            Heading::Total | Heading::Scratch | Heading::ScoreAt(_) | Heading::Game(Some(_)) => {
                2 * scores(value, LEAST_LABELLED_SCORE)
            }
            Heading::Marks | Heading::Frame(_) | Heading::Ball { .. } => {
                2 * usize::from(
                    !value.items().is_empty()
                        || matches!(&value.value, Value::Text(text) if !text.is_empty()),
                )
            }
            Heading::Aside | Heading::Left(_) | Heading::Handicap => 0,
            _ if is_other_figure(value.key) => 0,
            _ => scores(value, LEAST_UNLABELLED_SCORE),
        };
        record.entries().iter().map(weight).sum::<usize>() > 1
    }

    /// Makes a draft of the first of a record's `copies`, which the others must agree with.
    fn game(&mut self, record: &Node, copies: &[(&Node, JsonGame)], inherited: &Inherited<&str>) {
        let (text, (row, start)) = (self.text, self.lines.row(self.text, record.span.clone()));
        let moved =
            |total: Total| Total::new(total.value, total.span().start - start..total.span().end - start);
        let listed =
            record.headed(|key| key == Heading::Running).map(Node::items).find(|items| !items.is_empty());
        let figures = |items: &[Node]| {
            &*self.arena.alloc_slice_fill_iter(items.iter().map(|item| figure(text, item.span.clone())))
        };
        let running = match copies[0].1 {
            JsonGame::Cells { running, .. } if running.iter().any(Option::is_some) => Some(running),
            _ => listed.map(figures),
        };
        let mut draft = self.context.draft(row);
        draft.options.no_tap = inherited.stated.no_tap.or(draft.options.no_tap);
        inherited.stated.scoring.into_iter().for_each(|scoring| draft.set_scoring(scoring));
        draft.totals.running =
            running.map(|running| std::array::from_fn(|frame| running.get(frame)?.map(moved)));
        draft.totals.game = record
            .headed(|key| matches!(key, Heading::Total | Heading::Scratch))
            .find_map(|total| figure(text, total.span.clone()))
            .map(moved);
        let used = &mut self.contents.used;
        used.extend(running.into_iter().flatten().flatten().map(|total| total.span()));
        copies[0].1.read(&mut draft, start, used);
        for (value, marks) in &copies[1..] {
            let mut copy = self.context.draft(row);
            copy.options = draft.options;
            marks.read(&mut copy, start, used);
            let (ours, theirs) = (draft.game(), copy.game());
            if draft.choice.best.is_legal()
                && (!copy.choice.best.is_legal() || ours.rolls().ne(theirs.rolls()))
            {
                let frame = ours
                    .frames()
                    .zip(theirs.frames())
                    .take_while(|(a, b)| {
                        a.balls().map(|ball| ball.pins()).eq(b.balls().map(|ball| ball.pins()))
                    })
                    .count();
                let error = Error::from(ErrorKind::CopiesDiffer)
                    .in_frame(frame.min(9) as u8 + 1, None)
                    .because(format!("the record also has this game as `{ours}`"));
                draft.fault = Some(draft.locate(
                    error.with_help("delete the copy that is wrong"),
                    value.span.start - start..value.span.end - start,
                ));
            }
            self.context.recycle(copy);
        }
        give(inherited, &mut draft, record, start);
        if draft.facts.listed.is_some() {
            draft.is_only_labelled = is_scored_record(record) && own_output::is_label(&draft);
            own_output::infer_scoring(&mut draft);
            self.contents.used.extend(racks::add_stated(&mut draft, text, start, record));
        } else {
            self.contents.used.extend(racks::add_leaves(&mut draft, text, start, record, copies[0].0));
            racks::add_bowlers(&mut draft, text, record, copies[0].0);
        }
        self.contents.found.push((
            record.span.clone(),
            RowItem::Game(Entry { draft, naming: Naming::OnRow }, "a game in JSON"),
        ));
    }

    fn skip(&mut self, node: &Node, why: SkipReason) {
        self.contents.used.push(node.span.clone());
        self.contents.found.push((node.span.clone(), RowItem::Skipped(why)));
    }
}

/// Gives a draft, whose text begins at byte `start`, what its record inherits. It warns of a second name or
/// date, and leaves such a date out.
fn give(inherited: &Inherited<&str>, draft: &mut Draft, record: &Node, start: usize) {
    inherited.give(draft);
    let within = |node: &Node| node.span.start - start..node.span.end - start;
    if let Some(other) = other_name(record, inherited.name) {
        let warning = Error::from(ErrorKind::MixedNames)
            .because(format!(
                "{:.60} was taken for the bowler, but this could be the bowler too",
                inherited.name
            ))
            .with_help("keep the bowler under `name`, and rename the other key to `note`");
        draft.doubt(warning, within(other));
    }
    if let Some(other) = inherited.other_day(record) {
        let around = std::mem::take(&mut draft.facts.date);
        let warning = Error::from(ErrorKind::Undated)
            .because(format!(
                "this date differs from {around}, which is given around the record, so neither was used"
            ))
            .with_help("put the day on which it was bowled under the key `date`, in this record");
        draft.doubt(warning, within(other));
    }
}
