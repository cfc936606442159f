//! Turns the dates of one input into days. Neither their order nor their year is ever guessed.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::str::FromStr;

use jiff::ToSpan;
use jiff::civil::Date;

use super::words::Id;
use crate::error::Place;
use crate::notation::date::WrittenDate;
use crate::{Error, ErrorKind};

/// A day of the calendar. It is displayed and parsed as `2026-03-10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day(Date);

impl Day {
    fn new(year: u16, [month, day]: [u8; 2]) -> Option<Self> {
        // A year outside these is a slip of the finger.
        const YEARS: std::ops::Range<u16> = 1900..2200;
        if !YEARS.contains(&year) {
            return None;
        }
        Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok().map(Self)
    }

    pub(super) fn first_of_month(self) -> Self {
        Self(self.0.first_of_month())
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.0.year(), self.0.month(), self.0.day())
    }
}

impl FromStr for Day {
    type Err = Error;

    /// Reads any date that has its year, and cannot be the other way round.
    fn from_str(text: &str) -> Result<Self, Error> {
        let day = |spelt: WrittenDate| Self::new(spelt.year?, month_and_day(spelt, order_of(spelt))?);
        spelt(text).and_then(day).ok_or_else(|| no_day(text).with_help("write it as `2026-03-10`"))
    }
}

/// Where and when one bowler bowled some games.
#[derive(Clone, Copy, Debug)]
pub(super) struct Occasion {
    pub(super) source: usize,
    pub(super) worksheet: Id,
    pub(super) line: u64,
    pub(super) bowler: usize,
    pub(super) team: Id,
    pub(super) date: Id,
    pub(super) day: Option<Day>,
}

/// Which way round a date such as `3/10` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DateOrder {
    /// The third of October.
    DayFirst,
    /// The tenth of March.
    MonthFirst,
}

fn no_day(text: &str) -> Error {
    Error::from(ErrorKind::BadDate).because(format!("`{text:.40}` is no day of the calendar"))
}

/// A spreadsheet that has lost a date's format shows its count of days.
fn spelt(text: &str) -> Option<WrittenDate> {
    let counted = text.split('.').next()?.parse::<i32>().ok().filter(|days| (30_000..60_000).contains(days));
    let Some(days) = counted else { return WrittenDate::of(text) };
    let date = Date::constant(1899, 12, 30).checked_add(days.days()).ok()?;
    Some(WrittenDate {
        year: Some(date.year() as u16),
        numbers: [date.month() as u8, date.day() as u8],
        is_ordered: true,
    })
}

/// The order that a date shows by itself.
fn order_of(spelt: WrittenDate) -> Option<DateOrder> {
    match spelt.numbers {
        _ if spelt.is_ordered => None,
        [13..=u8::MAX, _] => Some(DateOrder::DayFirst),
        [_, 13..=u8::MAX] => Some(DateOrder::MonthFirst),
        _ => None,
    }
}

fn month_and_day(
    WrittenDate { numbers: [first, second], is_ordered, .. }: WrittenDate,
    order: Option<DateOrder>,
) -> Option<[u8; 2]> {
    match order {
        _ if is_ordered || first == second => Some([first, second]),
        Some(DateOrder::MonthFirst) => Some([first, second]),
        Some(DateOrder::DayFirst) => Some([second, first]),
        None => None,
    }
}

#[derive(Debug, Default)]
pub(super) struct Calendar {
    pub(super) order: Option<DateOrder>,
    pub(super) year: Option<u16>,
    /// Each date of the input, unless it is none.
    dates: HashMap<Id, Option<WrittenDate>>,
    /// The occasions that wait for their days, with the years of the heading above each.
    waiting: Vec<(usize, Option<[u16; 2]>)>,
    /// The first date that could be either way round.
    doubt: Option<Error>,
}

impl Calendar {
    /// Notes the date of the nth occasion. The first time that it is met, it is refused if it cannot be.
    pub(super) fn note(
        &mut self,
        nth: usize,
        (id, text): (Id, &str),
        years: Option<[u16; 2]>,
        place: impl Fn() -> Place,
    ) -> Option<Error> {
        self.waiting.push((nth, years));
        if self.dates.contains_key(&id) {
            return None;
        }
        let own = self.dates.entry(id).or_insert(spelt(text));
        let (spelt, leap_year) = ((*own)?, 2024);
        let Some(numbers) = month_and_day(spelt, self.order.or(order_of(spelt))) else {
            let doubt = || {
                Error::from(ErrorKind::AmbiguousDate).because(format!(
                    "nothing in this input says whether `{text:.40}` has its day or its month first"
                ))
            };
            self.doubt.get_or_insert_with(|| doubt().at(place()));
            return None;
        };
        own.take_if(|_| Day::new(spelt.year.unwrap_or(leap_year), numbers).is_none())?;
        Some(no_day(text).with_help("its games count, but have no day").at(place()))
    }

    /// Gives the input's occasions their days, and starts afresh. Returns a note if some could be either way round.
    pub(super) fn settle(&mut self, occasions: &mut [Occasion]) -> Option<Error> {
        let Self { dates, waiting, doubt, .. } =
            std::mem::replace(self, Self { order: self.order, year: self.year, ..Self::default() });
        let shown: HashSet<DateOrder> = dates.values().flatten().copied().filter_map(order_of).collect();
        let order = self.order.or(shown.iter().next().copied().filter(|_| shown.len() == 1));
        let mut years = Years { last: self.year.map(|year| (year, None)), ..Years::default() };
        for (nth, heading) in waiting {
            let own = &mut occasions[nth];
            let Some(spelt) = dates[&own.date] else { continue };
            let numbers = month_and_day(spelt, order.or(order_of(spelt)));
            let year = years.of(own, spelt.year, heading, numbers.map(|[month, _]| month));
            own.day = year.zip(numbers).and_then(|(year, numbers)| Day::new(year, numbers));
        }
        doubt.filter(|_| order.is_none())
    }
}

/// Follows the year down an input.
#[derive(Default)]
struct Years {
    /// The year of the last date or heading, and that date's month.
    last: Option<(u16, Option<u8>)>,
    heading: Option<[u16; 2]>,
    /// The bowlers so far, and the year that each date was first given.
    bowlers: HashSet<usize>,
    first: HashMap<Id, u16>,
}

impl Years {
    fn of(
        &mut self,
        own: &Occasion,
        written: Option<u16>,
        heading: Option<[u16; 2]>,
        month: Option<u8>,
    ) -> Option<u16> {
        if let Some([first, last]) = heading.filter(|_| heading != self.heading) {
            // A season such as 2025-26 begins in the summer.
            let year = if month.is_some_and(|month| month < 7) { last } else { first };
            *self = Self { last: Some((year, None)), heading, ..Self::default() };
        }
        // Each bowler may have the season over again.
        let again = self.bowlers.insert(own.bowler).then(|| self.first.get(&own.date).copied()).flatten();
        let year = written.or(again).or_else(|| {
            let (year, last) = self.last?;
            Some(match last.zip(month) {
                Some((last, month)) if month + 2 < last => year.saturating_add(1),
                // The newest may come first.
                Some((last, month)) if month >= last + 10 => year.saturating_sub(1),
                _ => year,
            })
        })?;
        self.last = Some((year, month));
        self.first.entry(own.date).or_insert(year);
        Some(year)
    }
}
