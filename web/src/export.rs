//! The files that the page downloads.

use serde::Deserialize;
use tenpin::Part;
use tenpin::record::{Csv, Record};

use crate::fault::Fault;
use crate::records::{Command, Records};
use crate::season;
use crate::settings::Input;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Format {
    Games,
    Findings,
    Bowlers,
    Listed,
    Leaves,
    Frames,
    Json,
    Corrected,
}

/// The file, or no bytes if it would have no rows.
pub(crate) fn file(input: &Input<'_>, format: Format) -> Result<Vec<u8>, Fault> {
    let bytes = content(input, format)?;
    let has_rows = matches!(format, Format::Corrected) || bytes.trim_ascii_end().contains(&b'\n');
    Ok(if has_rows { bytes } else { Vec::new() })
}

/// A table begins with a byte-order mark, since it is likeliest to be opened in Excel.
fn content(input: &Input<'_>, format: Format) -> Result<Vec<u8>, Fault> {
    Ok(match format {
        Format::Games => {
            let mut csv = Csv::of_games(Vec::new(), true)?;
            input.cards().try_for_each(|card| csv.add(&Record::of_card(&card)))?;
            csv.finish()?
        }
        Format::Findings => {
            let mut csv = Csv::of_findings(Vec::new(), true)?;
            input.checked().flatten().try_for_each(|part| match part {
                Part::Card(card) => csv.add(&Record::of_audit(&card, &card.check())),
                Part::Tally(tally) => Record::of_tally(&tally).iter().try_for_each(|record| csv.add(record)),
                _ => Ok(()),
            })?;
            csv.finish()?
        }
        Format::Bowlers => {
            let (by, games) = (input.settings.by(), season::games(input, |_, _| ())?);
            Csv::of_groups(Vec::new(), true, &games.bowlers(by), by, input.settings.handicap())?
        }
        Format::Listed => Csv::of_listed(Vec::new(), true, season::games(input, |_, _| ())?.iter())?,
        Format::Leaves => Csv::of_leaves(Vec::new(), true, &season::games(input, |_, _| ())?.leaves())?,
        Format::Frames => Csv::of_frames(Vec::new(), true, &season::games(input, |_, _| ())?.frames())?,
        Format::Json => match Records::of(input, Command::Check)? {
            records if records.is_empty() => Vec::new(),
            records => records.array().into(),
        },
        Format::Corrected => input.corrected()?,
    })
}
