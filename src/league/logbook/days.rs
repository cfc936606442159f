//! Turns written dates into days of the calendar. Which of two numbers is the month is never guessed: another date
//! or the user must show it.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use jiff::ToSpan;
use jiff::civil::Date;

use super::texts::TextId;
use super::years::{self, BowlerDate};
use crate::error::Place;
use crate::notation::date::{WrittenDate, is_vague_date};
use crate::sheet::keywords::is_week;
use crate::{Error, ErrorKind};

/// Spreadsheets store a date as the number of days since this one.
const SPREADSHEET_DAY_ZERO: Date = Date::constant(1899, 12, 30);

/// A year outside this range is a typing mistake.
pub(crate) const YEARS: Range<u16> = 1900..2200;

/// The counts of days that a spreadsheet shows for a date that has lost its format, from 1982 to 2064.
const SPREADSHEET_DAY_NUMBERS: Range<i32> = 30_000..60_000;

/// A date with no year is checked against a leap year, so that 29 February is valid.
const LEAP_YEAR: u16 = 2024;

/// A day of the calendar. It is displayed and parsed as `2026-03-10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day(Date);

impl Day {
    fn new(year: u16, [month, day]: [u8; 2]) -> Option<Self> {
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

    /// Reads any date that has a year and cannot be read in two ways.
    fn from_str(text: &str) -> Result<Self, Error> {
        let day = |date: WrittenDate| Self::new(date.year?, month_and_day(date, order_of(date))?);
        read(text).and_then(day).ok_or_else(|| invalid_date(text).with_help("write it as `2026-03-10`"))
    }
}

/// Where and when one bowler bowled some games.
#[derive(Clone, Copy, Debug)]
pub(super) struct Occasion {
    pub(super) source: usize,
    pub(super) worksheet: TextId,
    pub(super) line: u64,
    pub(super) bowler: usize,
    pub(super) team: TextId,
    pub(super) date: TextId,
    /// The heading that gives its week or weekday, if it has no date.
    pub(super) period: TextId,
    pub(super) day: Option<Day>,
}

/// Which way round a date such as `3/10` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum DateOrder {
    /// The third of October.
    #[cfg_attr(feature = "serde", serde(rename = "dmy"))]
    DayFirst,
    /// The tenth of March.
    #[cfg_attr(feature = "serde", serde(rename = "mdy"))]
    MonthFirst,
}

fn invalid_date(text: &str) -> Error {
    Error::from(ErrorKind::BadDate).because(format!("`{text:.40}` is not a valid date"))
}

/// Reads a date, or a spreadsheet's count of days.
fn read(text: &str) -> Option<WrittenDate> {
    let serial =
        text.split('.').next()?.parse::<i32>().ok().filter(|days| SPREADSHEET_DAY_NUMBERS.contains(days));
    let Some(days) = serial else { return WrittenDate::of(text) };
    let date = SPREADSHEET_DAY_ZERO.checked_add(days.days()).ok()?;
    let numbers = [date.month() as u8, date.day() as u8];
    Some(WrittenDate { year: Some(date.year() as u16), numbers, is_ordered: true })
}

/// The order that a date shows by itself.
fn order_of(date: WrittenDate) -> Option<DateOrder> {
    match date.numbers {
        _ if date.is_ordered => None,
        [13..=u8::MAX, _] => Some(DateOrder::DayFirst),
        [_, 13..=u8::MAX] => Some(DateOrder::MonthFirst),
        _ => None,
    }
}

fn month_and_day(date: WrittenDate, order: Option<DateOrder>) -> Option<[u8; 2]> {
    let [first, second] = date.numbers;
    match order {
        _ if date.is_ordered || first == second => Some([first, second]),
        Some(DateOrder::MonthFirst) => Some([first, second]),
        Some(DateOrder::DayFirst) => Some([second, first]),
        None => None,
    }
}

/// The order that these dates agree on, if any of them shows one.
fn agreed_order<'a>(inputs: impl IntoIterator<Item = &'a InputDates>) -> Option<DateOrder> {
    let shown: HashSet<DateOrder> = inputs.into_iter().flat_map(InputDates::shown_orders).collect();
    shown.iter().next().copied().filter(|_| shown.len() == 1)
}

/// The dates of all inputs, which get their days once the last has been read.
#[derive(Clone, Debug, Default)]
pub(super) struct Calendar {
    /// The order and year that the user gave. They apply to the dates that are added from now on.
    pub(super) order: Option<DateOrder>,
    pub(super) year: Option<u16>,
    inputs: Vec<InputDates>,
}

/// The dates of one input.
#[derive(Clone, Debug, Default)]
struct InputDates {
    order: Option<DateOrder>,
    year: Option<u16>,
    /// Each date that it has, or `None` for text that is no day.
    dates: HashMap<TextId, Option<WrittenDate>>,
    /// The occasions that wait for their days, with the years of the heading above each.
    waiting: Vec<(usize, Option<[u16; 2]>)>,
    /// The error for its first date that could be either way round.
    ambiguous_date: Option<Error>,
}

impl Calendar {
    pub(super) fn begin_input(&mut self) {
        self.inputs.push(InputDates::default());
    }

    /// Adds the date of the nth occasion. Returns an error the first time that an invalid date is seen.
    pub(super) fn add_date(
        &mut self,
        nth: usize,
        (id, text): (TextId, &str),
        years: Option<[u16; 2]>,
        place: impl Fn() -> Place,
    ) -> Option<Error> {
        let input = self.inputs.last_mut()?;
        input.order = self.order;
        input.year = self.year;
        input.waiting.push((nth, years));
        if input.dates.contains_key(&id) {
            return None;
        }
        let Some(date) = *input.dates.entry(id).or_insert(read(text)) else {
            return unreadable(text).map(|note| note.at(place()));
        };
        let Some(numbers) = month_and_day(date, self.order.or(order_of(date))) else {
            let why = format!("it is not clear whether `{text:.40}` has its day or its month first");
            input
                .ambiguous_date
                .get_or_insert_with(|| Error::from(ErrorKind::AmbiguousDate).because(why).at(place()));
            return None;
        };
        if Day::new(date.year.unwrap_or(LEAP_YEAR), numbers).is_some() {
            return None;
        }
        input.dates.insert(id, None);
        Some(
            invalid_date(text)
                .with_help("its games were counted without a date; correct the date on the sheet")
                .at(place()),
        )
    }

    /// Gives the occasions their days. Returns an error, with the input's index, for each input whose date order is
    /// not known.
    pub(super) fn assign_days(self, occasions: &mut [Occasion]) -> Vec<(usize, Error)> {
        let common_order = agreed_order(&self.inputs);
        let mut errors = Vec::new();
        for (source, input) in self.inputs.into_iter().enumerate() {
            let shown_order =
                if input.shown_orders().next().is_some() { agreed_order([&input]) } else { common_order };
            let order = input.order.or(shown_order);
            input.assign_days(order, occasions);
            if let (None, Some(ambiguous_date)) = (order, input.ambiguous_date) {
                errors.push((source, ambiguous_date));
            }
        }
        errors
    }
}

/// The note for a date that cannot be read. A week, a weekday or a word is not meant as a date, and gets none.
fn unreadable(text: &str) -> Option<Error> {
    if !text.contains(char::is_numeric) || is_week(text) || is_vague_date(text) {
        return None;
    }
    let note = Error::from(ErrorKind::Undated).because(format!("`{text:.40}` could not be read as one date"));
    Some(note.with_help("write it as `2026-03-10`"))
}

impl InputDates {
    fn shown_orders(&self) -> impl Iterator<Item = DateOrder> {
        self.dates.values().flatten().copied().filter_map(order_of)
    }

    fn assign_days(&self, order: Option<DateOrder>, occasions: &mut [Occasion]) {
        let dated = |&(nth, heading): &(usize, Option<[u16; 2]>)| {
            let Occasion { bowler, date, .. } = occasions[nth];
            let date = self.dates[&date]?;
            let month_and_day = month_and_day(date, order.or(order_of(date)))?;
            Some((nth, BowlerDate { bowler, year: date.year, month_and_day, heading }))
        };
        let (places, dates): (Vec<usize>, Vec<BowlerDate>) = self.waiting.iter().filter_map(dated).unzip();
        for ((nth, date), year) in places.into_iter().zip(&dates).zip(years::of(&dates, self.year)) {
            occasions[nth].day = year.and_then(|year| Day::new(year, date.month_and_day));
        }
    }
}
