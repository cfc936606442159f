//! Puts dates in order, however a sheet spells them.

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// The year, month and day, with the day first or not where numbers leave it open.
fn parse(text: &str, is_day_first: bool) -> Option<[u32; 3]> {
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    let numbers: Vec<u32> = numbers.collect();
    let is_month = |month: &&str| {
        text.split(|c: char| !c.is_alphabetic()).any(|word| word.to_lowercase().starts_with(*month))
    };
    let named = MONTHS.iter().zip(1..).find(|(month, _)| is_month(month)).map(|(_, month)| month);
    let date = match (named, &numbers[..]) {
        (Some(month), &[year @ (32..), day, ..] | &[day, year, ..]) => [year, month, day],
        (None, &[year @ (32..), month, day, ..]) => [year, month, day],
        (None, &[day, month, year, ..]) if is_day_first => [year, month, day],
        (None, &[month, day, year, ..]) => [year, month, day],
        _ => return None,
    };
    (date[1] <= 12 && date[2] <= 31).then_some([
        if date[0] < 100 { date[0] + 2000 } else { date[0] },
        date[1],
        date[2],
    ])
}

/// The places of `dates`, earliest first. They stay as they came unless every one is a date. Where day and month
/// could be either way round, a way that finds them in order already, or in reverse, is taken.
pub(super) fn order(dates: &[&str]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..dates.len()).collect();
    let keys = |is_day_first| dates.iter().map(|date| parse(date, is_day_first)).collect::<Option<Vec<_>>>();
    let keys = match (keys(true), keys(false)) {
        (Some(one), Some(other)) if one != other => {
            let (forwards, backwards) =
                (one.is_sorted() || other.is_sorted(), |keys: &Vec<[u32; 3]>| keys.iter().rev().is_sorted());
            [one, other].into_iter().find(backwards).filter(|_| !forwards)
        }
        (one, other) => one.or(other),
    };
    keys.into_iter().for_each(|keys| places.sort_by_key(|&place| keys[place]));
    places
}

#[cfg(test)]
mod tests {
    use super::order;

    #[test]
    fn dates_are_ordered_only_where_their_order_is_plain() {
        assert_eq!(order(&["2026-02-01", "3 Jan 2026", "Jan 19, 2026"]), [1, 2, 0]);
        assert_eq!(order(&["2/3/26", "19/1/26", "1/3/26"]), [1, 2, 0]);
        assert_eq!(order(&["3/2/26", "3/1/26", "2/9/26"]), [2, 1, 0]);
        assert_eq!(order(&["2/3/26", "3/1/26"]), [0, 1]);
        assert_eq!(order(&["2026-02-01", "week 2"]), [0, 1]);
    }
}
