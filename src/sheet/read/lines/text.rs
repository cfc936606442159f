//! A line with no game and no scores: a date, a team, a heading, a comment, or perhaps a name.

use super::{Line, Lines};
use crate::notation::date::{Mention, find_date, is_whole_date};
use crate::notation::lexer::{fold, is_separator};
use crate::sheet::found::{Found, Founds, Name, NameSource};
use crate::sheet::keywords::{
    Likelihood, PRINTING, Term, is_all_terms, is_leaderboard_heading, spelled_words,
};
use crate::sheet::skip_reason::SkipReason;
use crate::sheet::text::heading::{Day, is_earlier_day, opens};
use crate::sheet::text::names::{is_numbered, likelihood, name_on};
use crate::sheet::text::sorting::tells_of_balls;

impl Lines {
    pub(super) fn read_text(&self, line: Line<'_>) -> Founds {
        let text = line.text();
        if is_comment(text) && name_on(text).likelihood < Likelihood::Sure {
            return read_comment(text);
        } else if tells_of_balls(text) {
            return Found::Skipped(SkipReason::BALLS_IN_WORDS).alone();
        } else if line.has_sender {
            return read_talk(text);
        } else if let Some(found) = read_declared(text) {
            return found;
        }
        let day = match Day::of(text, self.has_dates) {
            Day::Date(_) if self.has_dates_beneath => Day::Unreadable,
            day => day,
        };
        let mut found = day.found(text);
        let name = name_on(text);
        found.push(match day {
            _ if is_leaderboard_heading(text) && !self.habits.heads_each_game() => Found::Honours,
            _ if spelled_words(text).next().is_some_and(|word| PRINTING.has(word)) => {
                Found::Text("it says when the sheet was made")
            }
            Day::Date(date) if name.likelihood < Likelihood::Sure && name.source != NameSource::Sender => {
                words_beside_date(text, &date)
            }
            _ if self.may_be_name(&name, text) => Found::Name(Box::new(self.habits.judge(name))),
            _ => Found::Text("text, with too few frames to be a game"),
        });
        found
    }

    /// Where every game has its name above it, any words may be one that is written oddly.
    fn may_be_name(&self, name: &Name, text: &str) -> bool {
        name.likelihood > Likelihood::No
            || (self.habits.heads_each_game() && text.contains(char::is_alphabetic) && !is_all_terms(text))
    }
}

/// A message with no game may give the games on its later lines another day than its stamp has.
fn read_talk(text: &str) -> Founds {
    let mut found = match Day::of(text, false) {
        Day::Date(date) if is_whole_date(text) => Found::date(&text[date.span]).alone(),
        Day::Nothing if !is_earlier_day(text) => Founds::new(),
        _ => Found::UnreadDate.alone(),
    };
    found.push(Found::Text("a message with no game"));
    found
}

pub(super) fn is_comment(text: &str) -> bool {
    text.starts_with('#') && !is_numbered(text)
}

/// A comment says nothing, unless it is a Markdown heading.
fn read_comment(text: &str) -> Founds {
    let title = text.trim_start_matches('#').trim();
    let day = Day::of(title, true);
    let is_heading = match &day {
        _ if text.starts_with("##") => true,
        Day::Date(date) => opens(title, date) || is_all_terms(&title[..date.span.start]),
        Day::Nothing => true,
        Day::Unreadable => false,
    };
    let mut found = if is_heading { day.found(title) } else { Founds::new() };
    // A heading that is no name and no day still ends the games of the last name.
    if text.starts_with("## ") && found.is_empty() {
        found.push(Found::Boundary);
    }
    found.push(Found::Comment);
    found
}

/// `Team: Owls`, or `Date: 3/17`.
fn read_declared(text: &str) -> Option<Founds> {
    let (key, value) = text.split_once(':')?;
    let value = value.trim_matches(|c| is_separator(c) || c == '"');
    Some(match Term::of(key)? {
        Term::Team => [
            Found::Facts { date: None, team: Some(value.to_owned()) },
            Found::Text("the team of the games below"),
        ]
        .into(),
        Term::Date => {
            let date = find_date(value).map_or(value, |(date, _)| &value[date]);
            [Found::date(date), Found::Text("the date of the games below")].into()
        }
        _ => return None,
    })
}

/// The words of `Nov 6 - Riverside` are never taken for a bowler, but the last name is not carried past them.
fn words_beside_date(text: &str, date: &Mention) -> Found {
    let words = text[date.span.end..].trim_matches(|c| is_separator(c) || "-:()".contains(fold(c)));
    if likelihood(words) == Likelihood::Sure {
        Found::Name(Box::new(Name {
            text: words.to_owned(),
            likelihood: Likelihood::Maybe,
            source: NameSource::Stray,
        }))
    } else {
        Found::Text("the date of the games below")
    }
}
