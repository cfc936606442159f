//! The `lines` layout: each line is a game, running totals, scores, a name or text. It also reads every row that is
//! not part of a table.

mod learning;
mod marks;
mod text;

use std::ops::Range;

use crate::notation::bits::ByteSet;
use crate::notation::characters::{PLAIN_MARKS, is_separator};
use crate::notation::date::{dates, find_date, find_years, is_misspelt_date, is_short_date, is_whole_date};
use crate::notation::word::words;
use crate::sheet::keywords::{Label, Likelihood};
use crate::sheet::part::item::RowKind;
use crate::sheet::read::LineReader;
use crate::sheet::read::own_output::is_sum_of_balls;
use crate::sheet::row_item::{
    Entry, Found, Message, Name, NameSource, NumberRow, RowContext, RowItem, RowItems,
};
use crate::sheet::skip_reason::SkipReason;
use crate::sheet::source::Row;
use crate::sheet::text::figures::{Certainty, FigureLine};
use crate::sheet::text::habits::Habits;
use crate::sheet::text::heading::{HeadingDate, mentions_date};
use crate::sheet::text::names::{boxed_name, name_on};
use crate::sheet::text::scores::ScoreLine;
use crate::sheet::text::verdict::LineVerdict;
use crate::sheet::text::word_counts::{is_prose, is_rule};
use crate::sheet::unread::bare_score;

/// A name with its marker and its note has no more words than this, and a date no more bytes.
const MOST_WORDS_ON_A_NAME_LINE: usize = 11;
const LONGEST_DATE: usize = 48;

/// Among whole games, a few numbers up to this one are a page's or a lane's, and no totals.
const HIGHEST_PAGE: u16 = 20;
const MOST_PAGE_NUMBERS: usize = 3;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lines {
    habits: Habits,
    /// Whether dates head its games, as in a diary, so that even `3/3` on a line is one.
    has_dates: bool,
    /// Whether dates may come below their games: the first game has none above it, and the last has one below. It
    /// is then unclear which date goes with which game.
    has_dates_beneath: bool,
}

/// A line, or what a chat message says.
#[derive(Clone, Copy)]
struct Line<'a> {
    row: Row<'a>,
    start: usize,
    has_sender: bool,
}

impl<'a> Line<'a> {
    fn of(row: Row<'a>, message: Option<&Message>) -> Self {
        let (start, has_sender) = message.map_or((0, false), |message| (message.start, message.has_sender()));
        Self { row, start, has_sender }
    }

    /// Its bytes without the empty cells and the quotes that a spreadsheet puts around a line.
    fn content(&self) -> Range<usize> {
        let text = self.row.text.trim_end_matches(is_separator);
        let content = text.get(self.start..).unwrap_or_default().trim_start_matches(is_separator);
        let span = text.len() - content.len()..text.len();
        match content.strip_prefix('"').and_then(|inside| inside.strip_suffix('"')) {
            Some(inside) if !inside.replace("\"\"", "").contains('"') => span.start + 1..span.end - 1,
            _ => span,
        }
    }

    fn text(&self) -> &'a str {
        &self.row.text[self.content()]
    }
}

impl Lines {
    /// Adapts the reader for the stray lines among a table's rows.
    pub(crate) fn among_a_table(mut self) -> Self {
        self.habits.has_whole_games = true;
        self
    }

    /// The game of a plain line that has a strike or a spare. Such a line can be nothing else, such as a header.
    pub(crate) fn unmistakable_game(&self, row: Row<'_>, context: &mut RowContext) -> Option<Entry> {
        let Found::Game(entry, _) = self.read_plain(row, context) else { return None };
        let has_mark = entry.draft.choice.best.replay.game.balls().iter().any(|ball| ball.cleared());
        has_mark.then_some(entry)
    }

    /// What the row holds if it is clearly a game, its totals or a message, and so begins no other layout.
    #[inline(always)]
    pub(crate) fn read_plain(&self, row: Row<'_>, context: &mut RowContext) -> Found {
        if let Some(message) = Message::of(row.text).filter(Message::has_sender) {
            return Found::Items(self.read_message(row, &message, context));
        }
        if !may_be_plain_game(row.text) {
            return Found::nothing();
        }
        match NumberRow::of_line(row.text, 0..row.text.len()) {
            Some(numbers) if numbers.look_like_totals() => {
                Found::Items(RowItem::Numbers(Box::new(numbers)).alone())
            }
            Some(_) => Found::nothing(),
            None => self.read_plain_game(Line::of(row, None), context),
        }
    }

    /// A message gives its sender and date to what it says, and to the lines that follow it.
    #[inline(never)]
    fn read_message(&self, row: Row<'_>, message: &Message, context: &mut RowContext) -> RowItems {
        let mut items = RowItem::ChatStamp(message.clone()).alone();
        match NumberRow::of_line(row.text, message.start..row.text.len()) {
            Some(mut numbers) => {
                if numbers.label == Label::None {
                    numbers.label = Label::Word(row.text[message.sender.clone()].to_owned());
                }
                items.push(RowItem::Numbers(Box::new(numbers)));
            }
            None => {
                let line = Line::of(row, Some(message));
                match may_be_plain_game(line.text()).then(|| self.read_plain_game(line, context)) {
                    Some(Found::Game(entry, reason)) => items.push(RowItem::Game(entry, reason)),
                    Some(Found::Items(game)) if !game.is_empty() => items.extend(game),
                    _ => items.extend(self.read_words(line, context)),
                }
            }
        }
        items
    }

    /// Reads a line that is not a game's totals.
    fn read_words(&self, line: Line<'_>, context: &mut RowContext) -> RowItems {
        let Some(mut items) = self.read_bowling(line, context) else { return self.read_text(line) };
        // A line that gives no game may still head the games below.
        if !line.has_sender && items.iter().all(|item| item.bowler().is_none()) {
            items.insert_many(
                0,
                HeadingDate::of(line.text(), self.has_dates).found_beside_figures(line.text()),
            );
        } else if !line.has_sender && has_unused_date(line.text(), &items) {
            items.insert(0, RowItem::UnreadDate);
        }
        items
    }

    /// Reads a line as bowling. It tries a finished game first, then scores, and then any other marks.
    fn read_bowling(&self, line: Line<'_>, context: &mut RowContext) -> Option<RowItems> {
        if is_prose(line.text()) {
            return None;
        }
        let Some((verdict, entry)) = self.marks(line, context) else {
            return self.read_scores(line, self.habits.least_certainty(false), context);
        };
        if verdict == LineVerdict::Game && entry.draft.choice.is_finished() {
            return Some(self.game(line, entry, context).into_items());
        }
        if self.habits.is_in_cells && entry.draft.name.is_empty() {
            return Some(RowItem::Skipped(SkipReason::CARD_CELL_ALONE).alone());
        }
        let is_legal = !entry.draft.choice.is_refused();
        if !is_legal && let Some(games) = self.read_side_by_side(line, context) {
            return Some(games);
        }
        // `Ann 150 X 7/` has an average before its marks.
        let has_marks = verdict == LineVerdict::Game && marks::has_strike_or_spare(&entry.draft);
        let least = self.habits.least_certainty(is_legal && verdict == LineVerdict::Game);
        if !has_marks && let Some(scores) = self.read_scores(line, least, context) {
            return Some(scores);
        }
        match verdict {
            LineVerdict::Game => Some(self.game(line, entry, context).into_items()),
            LineVerdict::Doubtful(why) => Some(RowItem::Skipped(why).alone()),
            LineVerdict::GameIfAlone | LineVerdict::Text => None,
        }
    }

    fn scores(&self, line: Line<'_>, context: &mut RowContext) -> Option<FigureLine> {
        let content = line.content();
        if !line.row.text[content.clone()].contains(char::is_numeric) || text::is_comment(line.text()) {
            return None;
        }
        let parts = ScoreLine::of(line.row.text, content)?;
        Some(FigureLine::of(parts, context.draft(line.row), self.habits.style))
    }

    /// The scores or sums on a line, if their certainty is at `least` this.
    fn read_scores(&self, line: Line<'_>, least: Certainty, context: &mut RowContext) -> Option<RowItems> {
        let scores = self.scores(line, context)?;
        if scores.certainty < least {
            let is_lost = scores.figures.slots.len() > 1 && scores.has_high_score();
            return is_lost.then(|| RowItem::Skipped(SkipReason::SCORES_IN_TEXT).alone());
        }
        if line.has_sender
            && let Some(why) = scores.skip_reason_in_chat()
        {
            return Some(RowItem::Skipped(why).alone());
        }
        let unread = self.unread_in_remark(line.row, scores.remark.clone(), context);
        let remark = &line.row.text[scores.remark.clone()];
        let is_bowlers = scores.figures.kind == RowKind::Bowler;
        let scored = |entry| RowItem::Figures(entry, Box::new(scores.figures));
        let mut items = with_date_in(if is_bowlers { remark } else { "" }, scores.entry, scored);
        items.extend(unread);
        Some(items)
    }

    /// Nothing in a remark is a score, but a number there that could be one is reported.
    fn unread_in_remark(
        &self,
        row: Row<'_>,
        remark: Range<usize>,
        context: &mut RowContext,
    ) -> Option<RowItem> {
        let text = row.text[remark.clone()].split('#').next()?;
        let score = bare_score(text)?;
        let scores = self.scores(Line { row, start: remark.start, has_sender: false }, context);
        let is_another_bowlers = scores.is_some_and(|scores| scores.is_surely_a_named_bowlers());
        Some(RowItem::Unread {
            span: remark.start + score.start..remark.start + score.end,
            is_sure: is_another_bowlers,
        })
    }

    /// Whether a line is only a date or a year, which would else pass for marks or a total. `7/3` is a tenth frame.
    fn is_date(&self, text: &str) -> bool {
        match text.len() {
            ..3 | LONGEST_DATE.. => false,
            3 => self.has_dates && is_whole_date(text),
            _ => is_whole_date(text) || (is_short_date(text) && find_years(text).is_some()),
        }
    }

    /// Whether a line is certainly a name, though it could be marks or totals too: `Joe X`, or `Ann (avg 150)`.
    fn is_name(&self, text: &str) -> bool {
        if self.habits.is_alone || words(text, 0..text.len()).nth(MOST_WORDS_ON_A_NAME_LINE).is_some() {
            return false;
        }
        let name = name_on(text);
        name.likelihood == Likelihood::Sure && (!name.text.ends_with(" X") || self.habits.heads_each_game())
    }

    /// Whether a line is a sentence, a date or a name, even if it could also be read as marks or totals.
    fn is_surely_text(&self, line: Line<'_>) -> bool {
        let is_date = || self.is_date(line.text()) || is_misspelt_date(line.text());
        is_prose(line.row.text) || is_date() || self.is_name(line.text())
    }

    fn may_be_totals(&self, numbers: &NumberRow) -> bool {
        let is_small = numbers.values().all(|value| value <= HIGHEST_PAGE)
            && numbers.values().count() <= MOST_PAGE_NUMBERS;
        !(self.habits.has_whole_games && numbers.label == Label::None && is_small)
    }
}

impl LineReader for Lines {
    fn read(&self, row: Row<'_>, context: &mut RowContext) -> RowItems {
        let line = Line::of(row, None);
        if is_rule(row.text) && !self.habits.is_alone {
            // The cards that tenpin draws each have their own name, or none.
            let is_border = row.text.trim_start().starts_with(['┌', '└']);
            if is_border { [RowItem::Boundary, RowItem::Rule].into() } else { RowItem::Rule.alone() }
        } else if is_sum_of_balls(row.text) {
            RowItem::NotBowling("it explains the card above").alone()
        } else if let Some(text) = boxed_name(row.text) {
            let name =
                Name { text: text.to_owned(), likelihood: Likelihood::Sure, source: NameSource::Boxed };
            RowItem::Name(Box::new(name)).alone()
        } else if let Some(message) = Message::of(row.text) {
            self.read_message(row, &message, context)
        } else if self.is_surely_text(line) {
            self.read_text(line)
        } else if let Some(numbers) =
            NumberRow::of_line(row.text, 0..row.text.len()).filter(|numbers| self.may_be_totals(numbers))
        {
            RowItem::Numbers(Box::new(numbers)).alone()
        } else {
            self.read_words(line, context)
        }
    }

    fn instead(&self, row: Row<'_>, context: &mut RowContext) -> RowItems {
        self.read_words(Line::of(row, Message::of(row.text).as_ref()), context)
    }
}

/// A remark that is only a date gives a game or scores their day. Any other date in it may or may not be theirs.
/// Either way, no date is carried past the line.
fn with_date_in(remark: &str, mut entry: Entry, make_item: impl FnOnce(Entry) -> RowItem) -> RowItems {
    let remark = remark.split('#').next().unwrap_or_default().trim_matches(|c: char| !c.is_alphanumeric());
    let date = &mut entry.draft.facts.date;
    if !date.is_empty() || !mentions_date(remark) {
        return make_item(entry).alone();
    }
    match find_date(remark).filter(|_| is_whole_date(remark)) {
        Some((span, _)) => {
            remark[span].clone_into(date);
            [make_item(entry), RowItem::UnreadDate].into()
        }
        None => [RowItem::UnreadDate, make_item(entry)].into(),
    }
}

/// Whether a short line has a full date that none of its items used. The previous date then no longer applies.
fn has_unused_date(text: &str, items: &[RowItem]) -> bool {
    /// A line of so many words may be a whole game, in which a spreadsheet has made a date of a frame.
    const WORDS_OF_A_GAME: usize = 10;
    let explains_it = |entry: &Entry| !entry.draft.facts.date.is_empty() || entry.draft.choice.is_finished();
    let is_explained = items
        .iter()
        .any(|item| matches!(item, RowItem::UnreadDate) || item.bowler().is_some_and(explains_it));
    if is_explained || words(text, 0..text.len()).count() >= WORDS_OF_A_GAME {
        return false;
    }
    dates(text).any(|mention| mention.date.year.is_some())
        && !matches!(HeadingDate::of(text, true), HeadingDate::Nothing)
}

/// Whether a line ends in a mark, or has digits and signs enough for ten frames. Most prose need not be parsed.
#[inline(always)]
fn may_be_plain_game(text: &str) -> bool {
    static MAY_BE_MARKS: ByteSet = ByteSet::of(b"Xx/\\-.GF0123456789").and_from(0xc0);
    text.bytes().next_back().is_some_and(|last| PLAIN_MARKS.has(last))
        || text.bytes().filter(|&byte| MAY_BE_MARKS.has(byte)).nth(9).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;
    use crate::sheet::read::tests::{found, in_short};

    fn read(text: &str) -> Vec<String> {
        found(|all| vec![Box::new(Lines::for_rows(all, Options::new(), false, None))], text)
    }

    #[test]
    fn each_line_is_one_kind_of_value() {
        let text =
            "Team: Owls\nAnn\nBo: X 7/\n20 39 48\nCy 150-160=310\nHigh game\n-----\nsee you all at the bar";
        assert_eq!(
            read(text),
            [
                "facts",
                "text",
                "name Ann",
                "game Bo: X 7/",
                "numbers [20, 39, 48]",
                "Bowler Cy",
                "leaderboard",
                "rule",
                "text"
            ]
        );
    }

    #[test]
    fn a_message_gives_its_date_and_sender_first() {
        let text = "3/14/26, 11:40 AM - +15551234567: X 7/";
        let found = Lines::default().read(Row::plain(text, 1), &mut RowContext::new(Options::new(), None));
        let [RowItem::ChatStamp(Message { date, sender, .. }), game] = &found[..] else {
            panic!("{found:?}")
        };
        assert_eq!((&text[date.clone()], &text[sender.clone()]), ("3/14/26", "+15551234567"));
        assert_eq!(in_short(game), "game : X 7/");
    }

    #[test]
    fn stray_marks_are_a_game_only_among_nameless_games() {
        assert_eq!(read("Ann: X X X X X X X X X XXX\n- 1 -")[1], "text");
        assert_eq!(read("X X X X X X X X X XXX\n- 1 -")[1], "game : -1 -");
    }
}
