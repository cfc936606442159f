//! Weeks or dates across the top of a table, each over one game or several.

use super::heading::Heading;
use crate::notation::date::is_whole_date;
use crate::notation::facts::Facts;
use crate::sheet::keywords::is_week;

/// The date or the week of a header such as `6 Jan 2026` or `Wk1 G2`, and the number of its game if it has one.
pub(crate) fn of(header: &str) -> Option<Facts> {
    let starts = header.rmatch_indices([' ', '_']).take(2).map(|(at, _)| at);
    let numbered = starts.filter_map(|at| match Heading::of(&header[at + 1..]) {
        Heading::Game(Some(game)) => Some((header[..at].trim_end_matches([' ', '-', ',']), game.to_string())),
        _ => None,
    });
    let is_occasion = |(date, _): &(&str, String)| is_week(date) || is_whole_date(date);
    let (date, game) = numbered.chain([(header, String::new())]).find(is_occasion)?;
    Some(Facts { date: date.to_owned(), game, ..Facts::default() })
}

/// Makes games of such columns, in a table that has several of them beside its names. Returns whether it has.
pub(super) fn head_games(texts: &[String], headings: &mut [Heading]) -> bool {
    let has_names = headings[0] == Heading::Blank
        || headings.iter().any(|heading| matches!(heading, Heading::Name | Heading::NamePart));
    let is_occasion = |&column: &usize| has_names && texts[column].len() < 40 && of(&texts[column]).is_some();
    let columns: Vec<usize> = (0..texts.len()).filter(is_occasion).collect();
    for (&column, number) in columns.iter().zip(1..).filter(|_| columns.len() > 1) {
        headings[column] = Heading::Game(Some(number));
    }
    columns.len() > 1
}
