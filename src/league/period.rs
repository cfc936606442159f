//! Compares the headings that give a week or a weekday but no date.

use crate::notation::date::day_key;

/// Whether two such headings are of different nights. `Wk 2` is `Week 2`, and `Thu` is `Thursday`.
pub(super) fn periods_differ(one: &str, other: &str) -> bool {
    if one.is_empty() || other.is_empty() {
        return false;
    }
    let weekday = |period: &str| period.to_lowercase().chars().take(3).collect::<String>();
    match (day_key(one).first(), day_key(other).first()) {
        (Some(week), Some(other)) => week != other,
        (None, None) => weekday(one) != weekday(other),
        _ => false,
    }
}
