//! What the page shows beside its cards: the text of a file, each line's role, and conversions.

use std::ops::Range;

use serde_json::{Value, json};
use tenpin::record::AccountRecord;
use tenpin::{Error, ErrorKind, Hints, Part, transcript};

use crate::settings::Input;

/// More than an editor is pleasant with, and many seasons.
const LONGEST_TEXT: usize = 8 << 20;

pub(crate) fn open(input: &Input<'_>) -> Result<Value, Error> {
    let text = transcript(input.bytes, &input.hints)?;
    if text.len() > LONGEST_TEXT {
        let help =
            "this page takes 8 MB of text, which is over 50,000 games; split the file, or use the program";
        return Err(Error::from(ErrorKind::TooLarge).with_help(help));
    }
    let is_in_worksheet = |part| matches!(part, Part::Account(account) if account.worksheet().is_some());
    let first = input.read().flatten().find(|part| matches!(part, Part::Account(_)));
    Ok(json!({ "text": text, "isWorkbook": first.is_some_and(is_in_worksheet) }))
}

pub(crate) fn lines(input: &Input<'_>, shown: Range<usize>) -> Value {
    let (mut lines, mut count) = (Vec::new(), 0);
    for part in input.read().flatten() {
        if let Part::Account(account) = part {
            let line = || json!({ "text": format!("{:.200}", account.text()), "account": AccountRecord::from(&*account) });
            lines.extend(shown.contains(&count).then(line));
            count += 1;
        }
    }
    json!({ "lines": lines, "count": count, "layouts": Hints::layouts().collect::<Vec<_>>() })
}

/// A line of each for every game, which is empty for a refused one.
pub(crate) fn convert(input: &Input<'_>) -> Value {
    let (mut notation, mut rolls, mut refused) = (Vec::new(), Vec::new(), 0);
    for card in input.cards() {
        let game = card.game().ok();
        notation.push(game.map(ToString::to_string).unwrap_or_default());
        rolls.push(
            game.iter()
                .flat_map(|game| game.rolls())
                .map(|pins| pins.to_string())
                .collect::<Vec<_>>()
                .join(" "),
        );
        refused += usize::from(game.is_none());
    }
    json!({ "notation": notation.join("\n"), "rolls": rolls.join("\n"), "count": notation.len(), "refused": refused })
}
