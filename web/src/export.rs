//! The files that the page downloads.

use serde::Deserialize;
use tenpin::record::{Csv, Record};
use tenpin::{Correction, Part, corrected_copy, corrections};

use crate::fault::Fault;
use crate::input::Input;
use crate::job::Job;
use crate::pairing::Partners;
use crate::records::Records;
use crate::season;

/// The first four are about one sheet, and the rest about all.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Format {
    Games,
    Findings,
    Json,
    Corrected,
    Bowlers,
    Listed,
    GameFrames,
    Leaves,
    Frames,
}

/// The file, or no bytes if it would have no rows.
pub(crate) fn file(job: &Job<'_>, input: &Input<'_>, format: Format) -> Result<Vec<u8>, Fault> {
    let bytes = content(job, input, format)?;
    let has_rows = matches!(format, Format::Corrected) || bytes.trim_ascii_end().contains(&b'\n');
    Ok(if has_rows { bytes } else { Vec::new() })
}

/// A table begins with a byte-order mark, since it is likeliest to be opened in Excel.
fn content(job: &Job<'_>, input: &Input<'_>, format: Format) -> Result<Vec<u8>, Fault> {
    let hints = || Partners::of(job, input).add_to(job.check_hints(input));
    let games = || job.games(|_, _| ());
    let mut roll_call = job.roll_call();
    Ok(match format {
        Format::Games => {
            let mut csv = Csv::of_games(Vec::new(), true)?;
            for mut part in input.scored(false).flatten() {
                roll_call.apply(&mut part);
                if let Part::Card(card) = part {
                    csv.add(&Record::of_card(&card))?;
                }
            }
            csv.finish()?
        }
        Format::Findings => {
            let mut csv = Csv::of_findings(Vec::new(), true)?;
            for mut part in input.checked(hints()).flatten() {
                roll_call.apply(&mut part);
                match part {
                    Part::Card(card) => csv.add(&Record::of_audit(&card, &card.check()))?,
                    Part::Tally(tally) => {
                        Record::of_tally(&tally).iter().try_for_each(|record| csv.add(record))?
                    }
                    _ => {}
                }
            }
            csv.finish()?
        }
        Format::Json => {
            let mut records = Records::default();
            records.check(input, hints(), &mut roll_call)?;
            if records.is_empty() { Vec::new() } else { records.array().into() }
        }
        Format::Corrected => {
            let hints = hints();
            let mut certain = corrections(&input.bytes, input.check_options(), &hints)?;
            certain.retain(Correction::is_sure);
            corrected_copy(&input.bytes, &input.hints, &certain)?
        }
        Format::Bowlers => Csv::of_groups(
            Vec::new(),
            true,
            &season::bowlers(job, &games()?),
            job.flags.by(),
            job.handicap(),
        )?,
        Format::Listed => Csv::of_listed(Vec::new(), true, games()?.iter())?,
        Format::GameFrames => Csv::of_listed_frames(Vec::new(), true, games()?.iter())?,
        Format::Leaves => Csv::of_leaves(Vec::new(), true, &games()?.leaves())?,
        Format::Frames => Csv::of_frames(Vec::new(), true, &games()?.frames())?,
    })
}
