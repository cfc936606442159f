//! A line with no game and no scores: a date, a team, a heading, a comment, or perhaps a name.

use super::{Line, Lines};
use crate::notation::characters::{fold, is_separator};
use crate::notation::date::{Mention, find_date, is_whole_date};
use crate::sheet::keywords::{
    Likelihood, PRINTING, Term, alphabetic_words, is_all_terms, is_leaderboard_heading,
};
use crate::sheet::row_item::{Name, NameSource, RowItem, RowItems};
use crate::sheet::skip_reason::SkipReason;
use crate::sheet::text::heading::{HeadingDate, is_earlier_day, opens};
use crate::sheet::text::names::{is_numbered, likelihood, name_on};
use crate::sheet::text::word_counts::has_balls_in_words;

impl Lines {
    pub(super) fn read_text(&self, line: Line<'_>) -> RowItems {
        let text = line.text();
        if is_comment(text) && name_on(text).likelihood < Likelihood::Sure {
            return read_comment(text);
        } else if has_balls_in_words(text) {
            return RowItem::Skipped(SkipReason::BALLS_IN_WORDS).alone();
        } else if line.has_sender {
            return read_talk(text);
        } else if let Some(items) = read_declared(text) {
            return items;
        }
        let day = match HeadingDate::of(text, self.has_dates) {
            HeadingDate::Date(_) if self.has_dates_beneath => HeadingDate::Unreadable,
            day => day,
        };
        let mut items = day.found(text);
        let name = name_on(text);
        items.push(match day {
            _ if is_leaderboard_heading(text) && !self.habits.heads_each_game() => RowItem::Leaderboard,
            _ if alphabetic_words(text).next().is_some_and(|word| PRINTING.has(word)) => {
                RowItem::Text("it says when the sheet was made")
            }
            HeadingDate::Date(date)
                if name.likelihood < Likelihood::Sure && name.source != NameSource::Sender =>
            {
                words_beside_date(text, &date)
            }
            _ if self.may_be_name(&name, text) => RowItem::Name(Box::new(self.habits.judge(name))),
            _ => RowItem::Text("text, with too few frames to be a game"),
        });
        items
    }

    /// Where every game has its name above it, any words may be one that is written oddly.
    fn may_be_name(&self, name: &Name, text: &str) -> bool {
        let has_other_words = || text.contains(char::is_alphabetic) && !is_all_terms(text);
        name.likelihood > Likelihood::No || (self.habits.heads_each_game() && has_other_words())
    }
}

/// Reads a message without a game. It may give the games on its later lines a different day from its time stamp.
fn read_talk(text: &str) -> RowItems {
    let mut items = match HeadingDate::of(text, false) {
        HeadingDate::Date(date) if is_whole_date(text) => RowItem::date(&text[date.span]).alone(),
        HeadingDate::Nothing if !is_earlier_day(text) => RowItems::new(),
        _ => RowItem::UnreadDate.alone(),
    };
    items.push(RowItem::Text("a message with no game"));
    items
}

pub(super) fn is_comment(text: &str) -> bool {
    text.starts_with('#') && !is_numbered(text)
}

/// Reads a comment. It has no effect unless it is a Markdown heading.
fn read_comment(text: &str) -> RowItems {
    let title = text.trim_start_matches('#').trim();
    let day = HeadingDate::of(title, true);
    let is_heading = match &day {
        _ if text.starts_with("##") => true,
        HeadingDate::Date(date) => opens(title, date) || is_all_terms(&title[..date.span.start]),
        HeadingDate::Nothing => true,
        HeadingDate::Unreadable => false,
    };
    let mut items = if is_heading { day.found(title) } else { RowItems::new() };
    // A heading that is neither a name nor a date still ends the previous bowler's games.
    if text.starts_with("## ") && items.is_empty() {
        items.push(RowItem::Boundary);
    }
    items.push(RowItem::Comment);
    items
}

/// `Team: Owls`, or `Date: 3/17`.
fn read_declared(text: &str) -> Option<RowItems> {
    let (key, value) = text.split_once(':')?;
    let value = value.trim_matches(|c| is_separator(c) || c == '"');
    Some(match Term::of(key)? {
        Term::Team => [
            RowItem::Facts { date: None, team: Some(value.to_owned()) },
            RowItem::Text("the team of the games below"),
        ]
        .into(),
        Term::Date => {
            let date = find_date(value).map_or(value, |(date, _)| &value[date]);
            [RowItem::date(date), RowItem::Text("the date of the games below")].into()
        }
        _ => return None,
    })
}

/// The words in `Nov 6 - Riverside` are never taken for a bowler, but they do stop the previous name from carrying
/// down.
fn words_beside_date(text: &str, date: &Mention) -> RowItem {
    let words = text[date.span.end..].trim_matches(|c| is_separator(c) || "-:()".contains(fold(c)));
    if likelihood(words) == Likelihood::Sure {
        RowItem::Name(Box::new(Name {
            text: words.to_owned(),
            likelihood: Likelihood::Maybe,
            source: NameSource::Stray,
        }))
    } else {
        RowItem::Text("the date of the games below")
    }
}
