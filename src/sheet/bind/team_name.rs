//! Finds the team name in a line that may be a team's heading.

use crate::sheet::keywords::{DIVISIONS, Likelihood, Term, VENUES, alphabetic_words, is_all_terms, terms};
use crate::sheet::text::names::likelihood;

/// A line with more words is a sentence or a title.
const MOST_WORDS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TeamName {
    pub(super) text: String,
    /// Whether the line calls it a team, as `Team 2 - Hawks` does.
    pub(super) is_declared: bool,
}

impl TeamName {
    /// The team in `Owls`, `Lane 3: Owls`, `Team 3` or `Team 3 - Owls`. A line with two names has none.
    pub(super) fn on_line(line: &str) -> Option<Self> {
        if alphabetic_words(line).nth(MOST_WORDS).is_some() || line.starts_with("# ") {
            return None;
        }
        let declared: Vec<&str> = parts(line).filter(|part| is_numbered_team(part)).collect();
        let names: Vec<&str> = parts(line).filter(|part| may_be_a_team(part)).collect();
        match (&names[..], &declared[..]) {
            ([text], [] | [_]) | ([], [text]) => {
                Some(Self { text: (*text).to_owned(), is_declared: !declared.is_empty() })
            }
            _ => None,
        }
    }

    /// The team in the first cell of a header, as in `Owls,G1,G2`.
    pub(super) fn in_corner(header: &str) -> Option<Self> {
        Self::on_line(parts(header).next()?)
    }
}

/// The cells of a line, and the pieces that brackets, colons and dashes set apart.
fn parts(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', '\t', '|', ':', '(', ')', '–', '—'])
        .flat_map(|part| part.split("  "))
        .flat_map(|part| part.split(" - "))
        .map(|part| part.trim_matches([' ', '"', '#', '*', '=', '-', '_']))
        .filter(|part| !part.is_empty())
}

/// `Team 3`, `Team #3` or `Team B`.
fn is_numbered_team(text: &str) -> bool {
    let Some((word, number)) = text.split_once(' ') else { return false };
    let is_letter = number.len() == 1 && number.starts_with(char::is_uppercase);
    Term::of(word) == Some(Term::Team)
        && (is_letter || number.trim_start_matches(['#', ' ']).parse::<u8>().is_ok())
}

fn may_be_a_team(text: &str) -> bool {
    // Teams are often named for a kind of ball, as `Gutter Balls` is.
    let is_label = is_all_terms(text) && !terms(text).any(|term| term == Term::Spoken);
    let is_other_heading = VENUES.are_in(text) || DIVISIONS.are_in(text);
    let is_written_as_a_name = likelihood(text) > Likelihood::No && !text.starts_with(char::is_lowercase);
    is_written_as_a_name && !is_label && !is_other_heading
}

#[cfg(test)]
mod tests {
    use super::TeamName;

    #[test]
    fn a_heading_has_one_team_at_most() {
        let team = |line| TeamName::on_line(line).map(|name| name.text);
        for line in [
            "Night Owls,,,",
            "Lane 3: Night Owls",
            "## Night Owls",
            "Team 2 - Night Owls",
            "Night Owls (lane 3)",
        ] {
            assert_eq!(team(line).as_deref(), Some("Night Owls"), "{line}");
        }
        for line in ["Week 3", "Owls,,,Hawks", "Sunset Lanes", "Women", "Team totals", "rain delay", "# Owls"]
        {
            assert_eq!(team(line), None, "{line}");
        }
    }
}
