//! The marks of a line: one game with its name before or after it, or several side by side.

use std::ops::Range;

use super::text::is_comment;
use super::{Line, Lines, with_date_in};
use crate::Options;
use crate::card::draft::Draft;
use crate::notation::boxes::Placed;
use crate::notation::characters::{fold, is_separator};
use crate::notation::vocabulary::is_counting;
use crate::notation::word::{Class, Word, words};
use crate::sheet::keywords::{Likelihood, Term, is_all_terms, is_error_value, is_surname};
use crate::sheet::row_item::{Entry, Found, Name, Naming, RowContext, RowItem, RowItems};
use crate::sheet::skip_reason::SkipReason;
use crate::sheet::source::Row;
use crate::sheet::text::habits::row_number;
use crate::sheet::text::heading::is_earlier_day;
use crate::sheet::text::label::{posted_for, read_game_label, talk};
use crate::sheet::text::leaves::LeaveHeading;
use crate::sheet::text::names::name_on;
use crate::sheet::text::verdict::{
    LineVerdict, ONE_NUMBER, has_only_stray_marks, is_long_game, is_plainly_begun, judge_line,
};
use crate::sheet::text::word_counts::{is_plainly_text, is_rule};

/// The most games that stand side by side on one line.
const MOST_SIDE_BY_SIDE: usize = 32;

/// More bowlers than a large league has.
const MOST_PLAIN_NAMES: usize = 1024;

/// A name begins another game only after this many bytes of marks, which two short frames take.
const LEAST_MARKS_BETWEEN_NAMES: usize = 4;

impl Lines {
    /// Reads a line that is clearly a game: a finished one, or several frames that cannot be anything else.
    #[inline(always)]
    pub(super) fn read_plain_game(&self, line: Line<'_>, context: &mut RowContext) -> Found {
        let entry = self.entry(line, line.row.text.len(), context);
        let is_game = match entry.draft.choice.best.score {
            _ if line.row.text[line.start..].trim_ascii_start().starts_with('#') => false,
            Some(score) => entry.draft.choice.is_finished() && (score > 0 || !is_rule(line.text())),
            None => {
                !self.habits.is_in_cells
                    && is_plainly_begun(&entry.draft)
                    && self.judge(line, &entry.draft) == LineVerdict::Game
            }
        };
        if !is_game {
            context.recycle(entry.draft);
            return Found::nothing();
        }
        self.game(line, entry, context)
    }

    /// The items for a game: the game, any date after it, and any nearby number that could be another score.
    #[inline(always)]
    pub(super) fn game(&self, line: Line<'_>, entry: Entry, context: &mut RowContext) -> Found {
        let why = if entry.draft.choice.is_finished() { "a finished game" } else { "the frames of a game" };
        let has_words = entry.naming == Naming::AfterTalk || marks_end(&entry.draft) < entry.draft.text.len();
        if !has_words || entry.draft.choice.is_refused() {
            return Found::Game(entry, why);
        }
        Found::Items(self.game_among_words(line, entry, why, context))
    }

    fn game_among_words(
        &self,
        line: Line<'_>,
        mut entry: Entry,
        why: &'static str,
        context: &mut RowContext,
    ) -> RowItems {
        let unread = self.unread_beside(&entry, line.row.text.len(), context);
        let remark = &line.row.text[marks_end(&entry.draft)..];
        if line.has_sender && entry.draft.name.is_empty() && posted_for(remark).is_some() {
            entry.naming = Naming::AfterTalk;
        }
        let is_of_another_day =
            entry.naming == Naming::AfterTalk && is_earlier_day(&line.row.text[talk(&entry.draft)]);
        let mut items = with_date_in(remark, entry, |entry| RowItem::Game(entry, why));
        if is_of_another_day {
            items.insert(0, RowItem::UnreadDate);
        }
        items.extend(unread);
        items
    }

    /// A number that could be another score, among the words beside a finished game. They stop at byte `end`.
    fn unread_beside(
        &self,
        Entry { draft, naming }: &Entry,
        end: usize,
        context: &mut RowContext,
    ) -> Option<RowItem> {
        draft.choice.is_finished().then_some(())?;
        let talk = if *naming == Naming::AfterTalk { talk(draft) } else { 0..0 };
        let is_this_games_score = |item: &RowItem| matches!(item, RowItem::Unread { span, .. } if draft.text[span.clone()].parse().ok() == draft.choice.best.score);
        [talk, marks_end(draft)..end].into_iter().find_map(|words| {
            let row = Row::plain(&draft.text[..words.end], draft.number);
            self.unread_in_remark(row, words, context).filter(|item| !is_this_games_score(item))
        })
    }

    /// Reads a line as marks, and judges whether it was meant as a game. Returns `None` if it clearly was not.
    pub(super) fn marks(&self, line: Line<'_>, context: &mut RowContext) -> Option<(LineVerdict, Entry)> {
        let text = line.text();
        let bad_cells = error_values(line);
        if is_comment(text) || (bad_cells.is_empty() && is_plainly_text(text)) {
            return None;
        }
        let mut entry = self.entry(line, line.row.text.len(), context);
        let verdict = match self.judge(line, &entry.draft) {
            LineVerdict::GameIfAlone if self.habits.is_alone && entry.draft.choice.best.is_legal() => {
                LineVerdict::Game
            }
            verdict => verdict,
        };
        let Some(first_bad) = bad_cells.first() else { return Some((verdict, entry)) };
        let before = &line.row.text[line.start..first_bad.span().start];
        if verdict != LineVerdict::Game && name_on(before).likelihood < Likelihood::Sure {
            return Some((verdict, entry));
        }
        entry.draft.explain_cell_damage(&bad_cells, false);
        Some((LineVerdict::Game, entry))
    }

    /// Judges whether a line was meant as a game, given the sheet's habits.
    fn judge(&self, line: Line<'_>, draft: &Draft) -> LineVerdict {
        let text = line.text();
        // A chat can contain anything. Among whole games, a few stray marks are a game only if they have a name.
        let is_chat = line.has_sender || self.habits.is_chat;
        let ignores_stray_marks =
            is_chat || (self.habits.has_whole_games && draft.written().label().is_none());
        if draft.frames().is_empty() {
            judge_line(draft, self.habits.has_names)
        } else if is_rule(text) {
            LineVerdict::GameIfAlone
        } else if draft.choice.is_finished() {
            LineVerdict::Game
        } else if LeaveHeading::of(&draft.name).is_some() {
            LineVerdict::Doubtful(SkipReason::LEAVES_ON_OWN_LINE)
        } else if is_chat && draft.written().label().is_some() && draft.frames().len() == 1 {
            // `thanks X`
            LineVerdict::Text
        } else if !ignores_stray_marks || !has_only_stray_marks(draft) {
            judge_line(draft, self.habits.has_names)
        } else if self.habits.heads_each_game() && is_frame_in_digits(text, draft) {
            ONE_NUMBER
        } else {
            LineVerdict::Text
        }
    }

    /// Reads a line up to byte `end` as notation, with the name that stands before or after its marks.
    #[inline(always)]
    fn entry(&self, line: Line<'_>, end: usize, context: &mut RowContext) -> Entry {
        let Line { row, start, has_sender } = line;
        let mut draft = context.draft(row);
        let is_numbered = self.habits.has_row_numbers && start == 0;
        let number_end = if is_numbered { row_number(&row.text[..end]).map(|(_, end)| end) } else { None };
        draft.read_line(
            number_end.unwrap_or(start)..end,
            Options { has_names: self.habits.has_names, ..context.options },
        );
        if draft.written().label().is_some() {
            let naming = self.read_label(&mut draft, has_sender, context);
            return Entry { draft, naming };
        }
        if let Some(name) = name_after(&draft).filter(|name| self.takes_name_after(name)) {
            draft.name = name.text;
            return Entry { draft, naming: Naming::After };
        }
        // A game that is set in from the edge stands under the name above it.
        let is_indented = start == 0 && row.text.starts_with(is_separator);
        Entry { draft, naming: if is_indented { Naming::Blank } else { Naming::Unstated } }
    }

    /// Reads the label before the marks. Most labels repeat an earlier bowler, so plain names are remembered to
    /// save time.
    #[inline(always)]
    fn read_label(&self, draft: &mut Draft, has_sender: bool, context: &mut RowContext) -> Naming {
        let has_bowlers = self.habits.style.has_bowlers;
        let label = &draft.text.as_bytes()[draft.written().label.clone()];
        let is_one_name = !draft.is_only_labelled && !label.windows(2).any(|pair| pair == b": ");
        let is_usual = has_bowlers && !has_sender && is_one_name;
        // Beside a date, a name may be a place.
        let known = &mut context.plain_names[usize::from(!draft.facts.date.is_empty())];
        if is_usual && known.contains(&draft.name) {
            return Naming::OnRow;
        }
        let length = draft.name.len();
        match read_game_label(draft, has_sender, has_bowlers) {
            Naming::Marks if self.habits.names_games_on_their_lines() => Naming::OnRow,
            Naming::OnRow if is_usual && draft.name.len() == length && known.len() < MOST_PLAIN_NAMES => {
                known.insert(draft.name.clone());
                Naming::OnRow
            }
            naming => naming,
        }
    }

    /// Words after the marks that are not certainly a name are a remark, unless the sheet's habits say otherwise.
    fn takes_name_after(&self, name: &Name) -> bool {
        let is_like_the_others = self.habits.names_games_on_their_lines() && !name.text.contains(' ');
        name.likelihood == Likelihood::Sure || self.habits.has_names_after || is_like_the_others
    }

    /// The games of a line that is several named ones, such as `Ann: X 7/ …   Bo: 9- X …`.
    pub(super) fn read_side_by_side(&self, line: Line<'_>, context: &mut RowContext) -> Option<RowItems> {
        let text = line.row.text;
        let mut starts = vec![line.start];
        let mut marks = 0;
        for word in words(text, line.start..text.len()) {
            if !begins_label(&word) {
                marks += word.text.len();
            } else if std::mem::take(&mut marks) >= LEAST_MARKS_BETWEEN_NAMES {
                starts.push(word.span.start);
            }
        }
        if !(2..=MOST_SIDE_BY_SIDE).contains(&starts.len()) {
            return None;
        }
        starts.push(text.len());
        let spans: Vec<Range<usize>> = starts.windows(2).map(|pair| pair[0]..pair[1]).collect();
        let games: Vec<Entry> = spans
            .iter()
            .map(|span| self.entry(Line { start: span.start, ..line }, span.end, context))
            .collect();
        let are_long = spans.iter().all(|span| is_long_game(&text[span.clone()], context.options));
        let are_whole = are_long && games.iter().all(is_nearly_whole);
        if !are_whole && !games.iter().all(is_labelled_and_begun) {
            return None;
        }
        let mut items = RowItems::new();
        for (place, (mut entry, span)) in games.into_iter().zip(spans).enumerate() {
            (entry.draft.place, entry.draft.side) = (place, place);
            let unread = self.unread_beside(&entry, span.end, context);
            items.push(RowItem::Game(entry, "several games side by side"));
            items.extend(unread);
        }
        Some(items)
    }
}

fn begins_label(word: &Word<'_>) -> bool {
    let is_keyword =
        Term::of(word.text).is_some() && !is_surname(word.text) && !is_counting(word.text, false);
    word.class() == Class::Name && !word.text.starts_with(char::is_lowercase) && !is_keyword
}

/// At most one frame is missing.
fn is_nearly_whole(game: &Entry) -> bool {
    game.draft.frames().len() >= 9
}

fn is_labelled_and_begun(Entry { draft, .. }: &Entry) -> bool {
    draft.choice.best.is_legal()
        && draft.frames().len() > 1
        && draft.text[draft.written().label.clone()].ends_with(':')
}

/// `81`
fn is_frame_in_digits(text: &str, draft: &Draft) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9', b'0'..=b'9']) && !draft.choice.is_refused()
}

/// What a spreadsheet shows for formulas that failed.
fn error_values(line: Line<'_>) -> Vec<Placed> {
    let text = line.row.text;
    if !text.contains('#') {
        return Vec::new();
    }
    let values = words(text, line.start..text.len()).filter(|word| is_error_value(word.text));
    values.map(|word| Placed::new(word.span, 0)).collect()
}

/// Whether a line has marks that no line of scores has, or a cell that failed.
pub(super) fn has_strike_or_spare(draft: &Draft) -> bool {
    let marks = words(&draft.text, draft.written().label.end..draft.text.len());
    let is_one = |word: Word<'_>| {
        word.class() == Class::Frame && (word.text.contains('X') || word.text.ends_with('/'))
    };
    draft.fault.is_some() || marks.take_while(|word| word.class() != Class::Name).any(is_one)
}

/// The byte after a game's marks and totals.
#[inline(always)]
fn marks_end(draft: &Draft) -> usize {
    let tail = draft.written().tail;
    match tail.sum.or(tail.handicap).or(tail.total) {
        Some(figure) => figure.span().end,
        None => draft.frames().last().map_or(draft.text.len(), |frame| frame.span().end),
    }
}

/// The words after a game's marks and totals, if they could be its bowler.
#[inline(always)]
pub(super) fn name_after(draft: &Draft) -> Option<Name> {
    let after = &draft.text[marks_end(draft)..];
    if after.is_empty() { None } else { name_in_tail(after) }
}

fn name_in_tail(tail: &str) -> Option<Name> {
    let words = tail.split('#').next()?.trim_matches(|c| is_separator(c) || "[]*-.\"".contains(fold(c)));
    let words = words.trim_start_matches([')', ' ']);
    let words = words.strip_prefix('(').map_or(words, |inside| inside.trim_end_matches(')'));
    let is_phrase =
        words.contains(' ') && !words.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase());
    Some(name_on(words)).filter(|name| name.likelihood > Likelihood::No && !is_all_terms(words) && !is_phrase)
}
