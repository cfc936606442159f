//! `keypad`: lines of `Name: marks` under a heading that says so. Nothing is guessed there, so any name will do.

use super::LineReader;
use crate::sheet::keywords::{Label, Likelihood};
use crate::sheet::row_item::{Entry, Name, NameSource, Naming, NumberRow, RowContext, RowItem, RowItems};
use crate::sheet::source::Row;

pub(crate) struct Keypad {
    /// The number of its games, if they have one.
    game: String,
}

impl Keypad {
    /// The list that the line `# keypad: game 2` or `# keypad: cards` begins.
    pub(crate) fn under(heading: &str) -> Option<Self> {
        let about = heading.strip_prefix("# keypad:")?.trim();
        Some(Self { game: about.strip_prefix("game ").unwrap_or_default().to_owned() })
    }
}

impl LineReader for Keypad {
    fn read(&self, row: Row<'_>, context: &mut RowContext) -> RowItems {
        let text = row.text;
        let Some(first) = text.find(':').filter(|_| !text.starts_with("# ")) else {
            let totals =
                NumberRow::of_line(text, 0..text.len()).filter(|numbers| numbers.label == Label::Totals);
            return totals.map(|totals| RowItem::Numbers(Box::new(totals))).into_iter().collect();
        };
        let end = text[first..].find(" #").map_or(text.len(), |length| first + length);
        let colon = text[..end].rfind(':').unwrap_or(first);
        let name = text[..colon].trim().to_owned();
        if text[colon + 1..end].trim().is_empty() {
            let name = Name { text: name, likelihood: Likelihood::Sure, source: NameSource::Declared };
            return RowItem::Name(Box::new(name)).alone();
        }
        let mut draft = context.draft(row);
        draft.read_line(colon + 1..text.len(), context.options);
        draft.choice.best.line.label.start = 0;
        (draft.name, draft.is_only_labelled) = (name, false);
        draft.facts.game.clone_from(&self.game);
        RowItem::Game(Entry { draft, naming: Naming::OnRow }, "a name and a game").alone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sheet::read::tests::found;

    #[test]
    fn all_before_the_marks_is_the_name() {
        let text = "Total: 9\nScore 9 _\nX 7/: X # away: ill\nGame 2: a:\n# a note: X X X";
        assert_eq!(
            found(|_| vec![Box::new(Keypad::under("# keypad: cards").unwrap())], text),
            ["game Total: 9", "numbers [9]", "game X 7/: X", "name Game 2: a"]
        );
    }
}
