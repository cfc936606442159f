//! What the page shows beside its cards: the text of a file, each line's role, and conversions.

use std::ops::Range;

use serde::Serialize;
use tenpin::record::AccountRecord;
use tenpin::{Error, ErrorKind, Hints, Part, Sheet, transcript};

use crate::input::Input;

/// More than an editor is pleasant with, and many seasons.
const LONGEST_TEXT: usize = 8 << 20;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Opened {
    text: String,
    is_workbook: bool,
}

/// The text has the worksheets that the settings leave out too, so that they can be put back.
pub(crate) fn open(input: &Input<'_>) -> Result<Opened, Error> {
    let mut hints = Hints::new().hidden(input.flags.hidden);
    if let Some(label) = &input.encoding {
        hints = hints.encoding(label)?;
    }
    let text = transcript(&input.bytes, &hints)?;
    if text.len() > LONGEST_TEXT {
        let help =
            "this page takes 8 MB of text, which is over 50,000 games; split the file, or use the program";
        return Err(Error::from(ErrorKind::TooLarge).with_help(help));
    }
    let is_workbook =
        Sheet::with_hints(&*input.bytes, input.options, hints.accounts(true)).find_map(|part| match part {
            Ok(Part::Account(account)) => Some(account.worksheet().is_some()),
            _ => None,
        });
    Ok(Opened { text, is_workbook: is_workbook == Some(true) })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Lines<'a> {
    lines: Vec<(String, AccountRecord<'a>)>,
    count: usize,
    layouts: Vec<&'static str>,
}

pub(crate) fn lines(input: &Input<'_>, shown: Range<usize>) -> serde_json::Result<Vec<u8>> {
    let (mut accounts, mut count) = (Vec::new(), 0);
    for part in input.read().flatten() {
        if let Part::Account(account) = part {
            if shown.contains(&count) {
                accounts.push(account);
            }
            count += 1;
        }
    }
    let lines = accounts.iter().map(|account| (format!("{:.200}", account.text()), (&**account).into()));
    serde_json::to_vec(&Lines { lines: lines.collect(), count, layouts: Hints::layouts().collect() })
}

/// A line of each for every game, which is empty for a refused one.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Converted {
    notation: String,
    rolls: String,
    count: usize,
    refused: usize,
}

pub(crate) fn convert(input: &Input<'_>) -> Converted {
    let (mut notation, mut rolls, mut refused) = (Vec::new(), Vec::new(), 0);
    for card in input.cards() {
        let game = card.game().ok();
        let pins: Vec<String> =
            game.iter().flat_map(|game| game.rolls()).map(|pins| pins.to_string()).collect();
        notation.push(game.map(ToString::to_string).unwrap_or_default());
        rolls.push(pins.join(" "));
        refused += usize::from(game.is_none());
    }
    Converted { count: notation.len(), notation: notation.join("\n"), rolls: rolls.join("\n"), refused }
}
