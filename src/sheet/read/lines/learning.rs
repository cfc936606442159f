//! Reads a block of rows once with no habits, and learns the sheet's habits from what its lines turn out to be.

use super::{Line, Lines, marks};
use crate::Options;
use crate::notation::date::find_date;
use crate::sheet::keywords::{Label, Likelihood};
use crate::sheet::part::item::RowKind;
use crate::sheet::read::LineReader;
use crate::sheet::row_item::{Entry, Message, Naming, RowContext, RowItem};
use crate::sheet::source::{Form, Row};
use crate::sheet::text::figures::Certainty;
use crate::sheet::text::habits::{Habits, LineKind};
use crate::sheet::text::names::likelihood;
use crate::sheet::text::verdict::has_only_stray_marks;
use crate::sheet::text::word_counts::is_prose;

impl Lines {
    /// A reader that follows the habits of these rows, or the habits from `before` if the rows show none.
    pub(crate) fn for_rows(rows: &[Row<'_>], options: Options, is_alone: bool, before: Option<Self>) -> Self {
        let is_start = before.is_none();
        let before = before.unwrap_or_default();
        let openings = Habits::of_openings(rows).unwrap_or_else(|| before.habits.openings());
        let plain = Self { habits: openings, ..Self::default() };
        let mut context = RowContext::new(options, None);
        let lines = rows.iter().filter(|row| row.form == Form::Plain);
        let kinds: Vec<LineKind> = lines.map(|&row| plain.kind(row, &mut context)).collect();
        let mut habits = openings.with_lines(&kinds, before.habits);
        habits.is_alone = is_alone;
        habits.is_chat = rows.iter().any(|row| {
            Message::of(row.text).is_some_and(|message| message.has_sender() || !message.date.is_empty())
        });
        let is_date_line = |&row: &Row<'_>| plain.is_date(Line::of(row, None).text());
        let first_date = rows.iter().position(is_date_line);
        let has_undated_start = first_date.is_some_and(|first| {
            let is_dated = |row: &Row<'_>| find_date(row.text).is_some();
            kinds.iter().take(first).any(LineKind::is_bowling) && !rows[..first].iter().any(is_dated)
        });
        let ends_in_date = rows.last().is_some_and(is_date_line) && first_date != Some(rows.len() - 1);
        Self {
            habits,
            has_dates: before.has_dates || habits.has_scores || first_date.is_some(),
            has_dates_beneath: before.has_dates_beneath || (is_start && has_undated_start && ends_in_date),
        }
    }

    /// Classifies a row by itself. The habits are learnt from these results.
    fn kind(&self, row: Row<'_>, context: &mut RowContext) -> LineKind {
        if let Some(entry) = self.unmistakable_game(row, context) {
            return kind_of_game(entry, Line::of(row, None), context);
        } else if is_prose(row.text) {
            return LineKind::WordList(Likelihood::No);
        }
        let line = Line::of(row, Message::of(row.text).as_ref());
        let mut all = self.read(row, context);
        // `Guest 1` is a label and a total only under a game that it fits.
        if matches!(&all[..], [RowItem::Numbers(numbers)] if numbers.is_one_with_a_word()) {
            all = self.read_words(line, context);
        }
        // The words of `Nov 6 - Riverside` are never taken for a name, and show no habit of names.
        let is_dated = all.iter().any(|item| matches!(item, RowItem::Facts { date: Some(_), .. }));
        let item = all.into_iter().rfind(|item| !matches!(item, RowItem::Unread { .. }));
        let kind = match item {
            Some(RowItem::Game(entry, _)) => kind_of_game(entry, line, context),
            Some(RowItem::Numbers(numbers)) if numbers.look_like_totals() => return LineKind::Other,
            Some(RowItem::Numbers(numbers)) if numbers.label == Label::None => match numbers.values().max() {
                Some(0..=10) => LineKind::Cell,
                _ => LineKind::Number,
            },
            Some(RowItem::Leaderboard) => return LineKind::WordList(Likelihood::Slight),
            Some(RowItem::Name(name)) if is_dated && name.likelihood < Likelihood::Sure => LineKind::Other,
            Some(RowItem::Name(name)) => return LineKind::WordList(name.likelihood),
            Some(RowItem::Text(_)) if row.text.contains(char::is_alphabetic) => {
                LineKind::WordList(Likelihood::No)
            }
            _ => LineKind::Other,
        };
        let least = match kind {
            LineKind::Game { is_finished: true, .. } => return kind,
            LineKind::Game { .. } => Certainty::Plain,
            _ => Certainty::Listed,
        };
        let scores = self
            .scores(line, context)
            .filter(|scores| scores.figures.kind == RowKind::Bowler && scores.certainty >= least);
        match scores {
            Some(scores) if scores.certainty > Certainty::Listed || scores.has_high_score() => {
                LineKind::Scores {
                    is_named: line.has_sender || matches!(scores.entry.naming, Naming::OnRow | Naming::After),
                    certainty: scores.certainty,
                    ending: scores.ending,
                }
            }
            _ => kind,
        }
    }
}

fn kind_of_game(Entry { draft, naming }: Entry, line: Line<'_>, context: &mut RowContext) -> LineKind {
    let has_speaker = naming == Naming::AfterTalk && !draft.name.is_empty();
    let is_named = line.has_sender || naming == Naming::OnRow || has_speaker;
    let kind = match draft.frames().len() {
        // A name that is also marks: `G`.
        _ if has_only_stray_marks(&draft) && line.text().chars().all(char::is_alphabetic) => {
            LineKind::WordList(likelihood(line.text()))
        }
        1 if !is_named => LineKind::Cell,
        _ if has_only_stray_marks(&draft) => LineKind::Other,
        _ => LineKind::Game {
            is_named,
            is_finished: draft.choice.is_finished(),
            has_name_after: !is_named && marks::name_after(&draft).is_some(),
        },
    };
    context.recycle(draft);
    kind
}
