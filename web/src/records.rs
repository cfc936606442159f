//! The records that the program prints under `--format json`.

use serde::{Deserialize, Serialize};
use tenpin::record::{
    AccountRecord, BowlerRecord, Diagnostic, FramesRecord, LeaveRecord, ListedRecord, Record,
};
use tenpin::{Error, ErrorKind, Part, SettingsDraft};

use crate::fault::Fault;
use crate::season;
use crate::settings::Input;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Command {
    Score,
    Check,
    Games,
    Stats,
    Leaves,
    Frames,
    Read,
}

/// A JSON array with a record to a line, and what the program would say on standard error that no record holds.
#[derive(Default)]
pub(crate) struct Records {
    lines: Vec<String>,
    notes: Vec<Error>,
    fault: Option<Error>,
}

impl Records {
    pub(crate) fn of(input: &Input<'_>, command: Command) -> Result<Self, Fault> {
        let (mut all, settings) = (Self::default(), input.settings);
        match command {
            Command::Games | Command::Stats | Command::Leaves | Command::Frames => {
                let games = season::games(input, |_, part| all.note(&part, false))?;
                let notes =
                    if command == Command::Games { games.notes() } else { games.notes_by(settings.by()) };
                all.notes.extend(notes.into_iter().map(|(_, note)| note));
                all.notes.extend(games.similar_names().into_iter().map(|(.., note)| note));
                match command {
                    Command::Games => games.iter().try_for_each(|game| all.add(&ListedRecord::from(game)))?,
                    Command::Leaves => {
                        games.leaves().iter().try_for_each(|own| all.add(&LeaveRecord::from(own)))?
                    }
                    Command::Frames => {
                        games.frames().iter().try_for_each(|own| all.add(&FramesRecord::from(own)))?
                    }
                    _ => games
                        .bowlers(settings.by())
                        .iter()
                        .try_for_each(|own| all.add(&BowlerRecord::new(own, settings.handicap())))?,
                }
            }
            Command::Check => input.checked().try_for_each(|part| {
                all.note(&part, true);
                match &part {
                    Ok(Part::Card(card)) => all.add(&Record::of_audit(card, &card.check())),
                    Ok(Part::Tally(tally)) => {
                        Record::of_tally(tally).iter().try_for_each(|record| all.add(record))
                    }
                    _ => Ok(()),
                }
            })?,
            Command::Score => input.scored(false).try_for_each(|part| {
                all.note(&part, true);
                let Ok(Part::Card(card)) = &part else { return Ok(()) };
                let record = Record::of_card(card).with_feats(settings.streak_names());
                all.add(&if settings.explain { record.with_weights() } else { record })
            })?,
            Command::Read => input.read().try_for_each(|part| {
                all.note(&part, false);
                let Ok(Part::Account(account)) = &part else { return Ok(()) };
                all.add(&AccountRecord::from(&**account))
            })?,
        }
        all.fault.take().map_or(Ok(all), |fault| Err(fault.into()))
    }

    fn add(&mut self, record: &impl Serialize) -> serde_json::Result<()> {
        serde_json::to_string(record).map(|line| self.lines.push(line))
    }

    /// A fault is what the program gives exit status 2 for.
    fn note(&mut self, part: &Result<Part, Error>, has_record: bool) {
        match part {
            Err(error) if !matches!(error.kind(), ErrorKind::Empty | ErrorKind::UnplacedColumns) => {
                self.fault = Some(error.clone())
            }
            Err(note) | Ok(Part::Note(note)) => self.notes.push(note.clone()),
            Ok(Part::Card(card)) if !has_record => {
                self.notes.extend(card.warnings().iter().chain(card.errors()).cloned())
            }
            Ok(Part::Tally(tally)) if !has_record => {
                self.notes.extend(tally.warnings().iter().chain(tally.errors()).cloned())
            }
            Ok(_) => {}
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub(crate) fn array(&self) -> String {
        format!("[\n{}\n]\n", self.lines.join(",\n"))
    }
}

pub(crate) fn of(input: &Input<'_>, command: Command) -> Result<Vec<u8>, Fault> {
    let records = Records::of(input, command)?;
    let notes = serde_json::to_string(&records.notes.iter().map(Diagnostic::from).collect::<Vec<_>>())?;
    Ok(format!(r#"{{"records":{},"notes":{notes}}}"#, records.array()).into())
}

/// The text that `tenpin init` would write.
pub(crate) fn first_settings(input: &Input<'_>) -> Result<String, Error> {
    let mut draft = SettingsDraft::new();
    for part in input.read() {
        match part {
            Ok(part) => draft.add(&part, input.settings.file_name()),
            Err(error) if matches!(error.kind(), ErrorKind::Empty | ErrorKind::UnplacedColumns) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(draft.to_string())
}
