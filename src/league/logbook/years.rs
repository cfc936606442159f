//! Finds the years of dates that have none, from the year that the sheet gives and the order of each bowler's dates.

use std::collections::HashMap;

/// A date that is no more than this many months out of order is a late entry or a postponed match, and does not
/// start a new year.
const MAX_MONTHS_OUT_OF_ORDER: i32 = 2;

/// One bowler's next date is seldom more than this many months from the last. Only such a step shows a direction.
const LONGEST_STEP: i32 = 3;

/// Under a heading such as `Scores 2026`, a step back of up to half a year is more likely than a new year.
const LONGEST_STEP_UNDER_A_HEADING: i32 = 6;

/// A season such as 2025-26 begins in this month.
const FIRST_MONTH_OF_A_SEASON: i32 = 7;

/// A bowler's date, as far as it is known.
#[derive(Clone, Copy, Debug)]
pub(super) struct BowlerDate {
    pub(super) bowler: usize,
    pub(super) year: Option<u16>,
    pub(super) month_and_day: [u8; 2],
    /// The first and last year of the heading above it.
    pub(super) heading: Option<[u16; 2]>,
}

impl BowlerDate {
    fn month(&self) -> i32 {
        self.month_and_day[0].into()
    }
}

/// A month of a known year.
#[derive(Clone, Copy, Debug)]
struct Month {
    year: u16,
    month: i32,
}

/// The year of each of an input's dates. `given` is the user's, for the first.
pub(super) fn of(dates: &[BowlerDate], given: Option<u16>) -> Vec<Option<u16>> {
    let mut years = Vec::with_capacity(dates.len());
    for run in dates.chunk_by(|one, next| one.heading == next.heading) {
        let mut tracker = YearTracker { is_newest_first: is_newest_first(run), ..YearTracker::default() };
        let first_year = run[0].heading.map(|[first, _]| first).or(given);
        years.extend(run.iter().map(|date| tracker.year_of(date, first_year)));
    }
    years
}

/// Whether more of the steps between a bowler's dates go back in time than forward.
fn is_newest_first(dates: &[BowlerDate]) -> bool {
    let longest = if dates[0].heading.is_some() { LONGEST_STEP_UNDER_A_HEADING } else { LONGEST_STEP };
    let mut last: HashMap<usize, &BowlerDate> = HashMap::new();
    let mut forward = 0;
    for date in dates {
        let Some(before) = last.insert(date.bowler, date) else { continue };
        forward += match date.month() - before.month() {
            0 => date.month_and_day.cmp(&before.month_and_day) as i32,
            // From January back to December.
            months if months >= 12 - LONGEST_STEP => -1,
            months if (-longest..0).contains(&months) => -1,
            _ => 1,
        };
    }
    forward < 0
}

/// Follows the year down the dates under one heading.
#[derive(Default)]
struct YearTracker {
    is_newest_first: bool,
    /// The month of the first date. Each bowler's dates may start again from here.
    start: Option<Month>,
    previous: Option<Month>,
    last_of_bowler: HashMap<usize, Month>,
}

impl YearTracker {
    fn year_of(&mut self, date: &BowlerDate, first_year: Option<u16>) -> Option<u16> {
        let year_before = self.year_before(date).filter(|_| first_year.is_none());
        let expected = year_before.or(self.expected(date)).or(first_year);
        let year = date.year.or(expected)?;
        if Some(year) != expected {
            // The sheet has jumped to another year, so the earlier dates say nothing about the later ones.
            self.start = None;
            self.last_of_bowler.clear();
        }
        let month = Month { year, month: date.month() };
        self.start.get_or_insert(month);
        self.previous = Some(month);
        self.last_of_bowler.insert(date.bowler, month);
        Some(year)
    }

    /// The year before the previous date's, if this one lies just across New Year from it: `Dec 29` under `Jan 5 2026`.
    fn year_before(&self, date: &BowlerDate) -> Option<u16> {
        let previous = self.previous?;
        let months_back = previous.month + 12 - date.month();
        // A bowler who has earlier dates may only have had a long break.
        let most = if self.last_of_bowler.contains_key(&date.bowler) { 1 } else { LONGEST_STEP };
        (months_back <= most).then(|| previous.year.saturating_sub(1))
    }

    fn expected(&self, date: &BowlerDate) -> Option<u16> {
        let (month, last) = (date.month(), self.last_of_bowler.get(&date.bowler).copied());
        match date.heading {
            // A summer date next to another of the bowler's stays in its year, whichever end of the season that is.
            Some([first, second]) if first != second => Some(match last {
                Some(last) if (month - last.month).abs() <= MAX_MONTHS_OUT_OF_ORDER => last.year,
                _ if month >= FIRST_MONTH_OF_A_SEASON => first,
                _ => second,
            }),
            _ => match self.previous {
                Some(previous) if previous.month == month => Some(previous.year),
                _ => last.or(self.start).map(|from| self.step(from, month)),
            },
        }
    }

    /// The year of a `month` that comes after `from` on the sheet.
    fn step(&self, from: Month, month: i32) -> u16 {
        let direction = if self.is_newest_first { -1 } else { 1 };
        let has_passed_new_year = self.start.is_some_and(|start| start.year != from.year);
        let years = match direction * (month - from.month) {
            months if months < -MAX_MONTHS_OUT_OF_ORDER => direction,
            // A late entry from just before the New Year that has been passed.
            months if months > 12 - MAX_MONTHS_OUT_OF_ORDER && has_passed_new_year => -direction,
            _ => 0,
        };
        from.year.saturating_add_signed(years as i16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The last digit of each year, for bowlers who each have these months.
    fn years(heading: [u16; 2], bowlers: &[&[u8]]) -> String {
        let mut dates = Vec::new();
        for (bowler, months) in bowlers.iter().enumerate() {
            let dated =
                |&month| BowlerDate { bowler, year: None, month_and_day: [month, 1], heading: Some(heading) };
            dates.extend(months.iter().map(dated));
        }
        of(&dates, None).into_iter().map(|year| (year.unwrap() % 10).to_string()).collect()
    }

    #[test]
    fn each_bowlers_dates_may_start_again() {
        assert_eq!(years([2025, 2025], &[&[9, 11, 1, 4], &[10, 2], &[1, 3]]), "55665666");
        assert_eq!(years([2025, 2025], &[&[1, 5, 9, 12], &[1, 12]]), "555555");
    }

    #[test]
    fn the_newest_may_come_first() {
        assert_eq!(years([2026, 2026], &[&[9, 8, 4], &[9, 3]]), "66666");
        assert_eq!(years([2026, 2026], &[&[2, 1, 12, 9], &[11, 10]]), "665555");
    }

    #[test]
    fn dates_under_a_season_heading_are_in_that_season() {
        assert_eq!(years([2025, 2026], &[&[1, 9, 4], &[4, 12, 8], &[5, 7]]), "65665566");
    }
}
