//! Who bowled each frame of a Baker game.

use std::ops::Range;

use super::Card;
use crate::GameKind;

/// Begins the note that gives a team's order, as in `Owls: X 9/ # baker: Ann, Ben`.
pub(crate) const NOTE: &str = "# baker: ";

/// The bytes of a line's `# baker:` note, up to any other note.
pub(crate) fn note(line: &str) -> Option<Range<usize>> {
    let is_note = |&(at, _): &(usize, &str)| {
        line.get(at..at + NOTE.len()).is_some_and(|text| text.eq_ignore_ascii_case(NOTE))
    };
    let (start, _) = line.match_indices('#').find(is_note)?;
    Some(
        start..line[start + NOTE.len()..].find(" #").map_or(line.len(), |length| start + NOTE.len() + length),
    )
}

/// A line without that note, and the bowlers in it.
pub(crate) fn noted(line: &str) -> (&str, Vec<&str>) {
    let Some(note) = note(line) else { return (line, Vec::new()) };
    let names = &line[note.start + NOTE.len()..note.end];
    // Three words or more with no commas are a list of names, and not one name.
    let between = [',', ';', '/'].into_iter().find(|&separator| names.contains(separator));
    let names = names.split(between.unwrap_or(if names.split(' ').count() > 2 { ' ' } else { ',' }));
    (&line[..note.start], names.map(str::trim).filter(|name| !name.is_empty()).collect())
}

impl Card {
    /// For a Baker game, the bowler of each frame that has begun. It is empty if the sheet names none.
    ///
    /// ```
    /// let card = tenpin::Card::parse("Owls: X 9/ 72 # baker: Ann, Ben", Default::default());
    /// assert_eq!((card.bowlers(), card.kind()), (vec!["Ann", "Ben", "Ann"], tenpin::GameKind::Baker));
    /// ```
    pub fn bowlers(&self) -> Vec<&str> {
        let order = match &self.draft.bowlers[..] {
            [] => noted(self.draft.first_row()).1,
            each => each.iter().map(String::as_str).collect(),
        };
        order.into_iter().cycle().take(self.frames().len().min(10)).collect()
    }

    /// Whether it is no-tap, or else a team's Baker game.
    pub fn kind(&self) -> GameKind {
        let by_note = if self.bowlers().is_empty() { GameKind::Standard } else { GameKind::Baker };
        by_note.max(self.draft.facts.kind).max(GameKind::under(self.draft.options))
    }
}
