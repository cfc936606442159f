//! The records that the program prints under `--format json`.

use serde::{Deserialize, Serialize};
use tenpin::record::{
    AccountRecord, BowlerRecord, Diagnostic, FramesRecord, LeaveRecord, ListedFrameRecord, ListedRecord,
    Record,
};
use tenpin::{Card, Error, ErrorKind, Hints, Listed, Part, RollCall};

use crate::fault::Fault;
use crate::input::Input;
use crate::job::Job;
use crate::season;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Command {
    Score,
    Check,
    /// The last input is a recap of the cards in the others.
    CheckAgainst,
    Games,
    GameFrames,
    Stats,
    Leaves,
    Frames,
    Read,
}

/// What the program would say on standard error, and no record holds.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Note<'a> {
    /// The name of the input that it is about, if it is about one.
    source: Option<&'a str>,
    #[serde(flatten)]
    diagnostic: Diagnostic<'a>,
}

/// A JSON array with a record to a line, and the notes that go with it.
#[derive(Default)]
pub(crate) struct Records {
    lines: Vec<String>,
    notes: Vec<(String, Error)>,
    /// What the program gives exit status 2 for.
    fault: Option<Error>,
}

pub(crate) fn of(job: &Job<'_>, command: Command) -> Result<Vec<u8>, Fault> {
    let mut all = Records::default();
    let mut roll_call = job.roll_call();
    match command {
        Command::Score => job.inputs.iter().try_for_each(|input| all.score(input, &mut roll_call))?,
        Command::Read => job.inputs.iter().try_for_each(|input| all.read(input))?,
        Command::Check | Command::CheckAgainst => {
            let recap = (command == Command::CheckAgainst).then(|| job.inputs.len().saturating_sub(1));
            for (nth, input) in job.inputs.iter().enumerate() {
                let mut hints = job.check_hints(input);
                if recap == Some(nth) {
                    let cards: Vec<Card> = job.inputs[..nth].iter().flat_map(Input::cards).collect();
                    hints = hints.against(&cards);
                }
                all.check(input, hints, &mut roll_call)?;
            }
        }
        _ => all.season(job, command)?,
    }
    if let Some(fault) = all.fault {
        return Err(fault.into());
    }
    let notes = all.notes.iter().map(|(source, note)| Note {
        source: Some(source.as_str()).filter(|source| !source.is_empty()),
        diagnostic: note.into(),
    });
    let notes = serde_json::to_string(&notes.collect::<Vec<_>>())?;
    Ok(format!(r#"{{"records":{},"notes":{notes}}}"#, all.array()).into())
}

impl Records {
    fn score(&mut self, input: &Input<'_>, roll_call: &mut RollCall) -> serde_json::Result<()> {
        for mut part in input.scored(false) {
            self.call_roll(input, &mut part, roll_call);
            if let Ok(Part::Card(card)) = &part {
                let record = Record::of_card(card).with_feats(input.flags.streak_names());
                self.add([if input.flags.explain { record.with_weights() } else { record }])?;
            }
        }
        Ok(())
    }

    pub(crate) fn check(
        &mut self,
        input: &Input<'_>,
        hints: Hints,
        roll_call: &mut RollCall,
    ) -> serde_json::Result<()> {
        for mut part in input.checked(hints) {
            self.call_roll(input, &mut part, roll_call);
            match &part {
                Ok(Part::Card(card)) => self.add([Record::of_audit(card, &card.check())])?,
                Ok(Part::Tally(tally)) => self.add(Record::of_tally(tally))?,
                _ => {}
            }
        }
        Ok(())
    }

    fn read(&mut self, input: &Input<'_>) -> serde_json::Result<()> {
        for part in input.read() {
            self.note_all_of(input, &part);
            if let Ok(Part::Account(account)) = &part {
                self.add([AccountRecord::from(&**account)])?;
            }
        }
        Ok(())
    }

    fn season(&mut self, job: &Job<'_>, command: Command) -> Result<(), Fault> {
        let games = job.games(|input, part| self.note_all_of(input, &part))?;
        let is_list = matches!(command, Command::Games | Command::GameFrames);
        let notes = if is_list { games.notes() } else { games.notes_by(job.flags.by()) };
        self.notes.extend(notes.into_iter().map(|(source, note)| (source.to_owned(), note)));
        self.notes.extend(games.similar_names().into_iter().map(|(.., note)| (String::new(), note)));
        match command {
            Command::Games => self.add(games.iter().map(ListedRecord::from))?,
            Command::GameFrames => {
                self.add(games.iter().flat_map(Listed::frames).map(ListedFrameRecord::from))?
            }
            Command::Leaves => self.add(games.leaves().iter().map(LeaveRecord::from))?,
            Command::Frames => self.add(games.frames().iter().map(FramesRecord::from))?,
            _ => {
                let bowlers = season::bowlers(job, &games);
                self.add(bowlers.iter().map(|bowler| BowlerRecord::new(bowler, job.handicap())))?;
            }
        }
        Ok(())
    }

    fn add(&mut self, records: impl IntoIterator<Item = impl Serialize>) -> serde_json::Result<()> {
        for record in records {
            self.lines.push(serde_json::to_string(&record)?);
        }
        Ok(())
    }

    /// Gives a part its listed names, and keeps what its record will not hold.
    fn call_roll(&mut self, input: &Input<'_>, part: &mut Result<Part, Error>, roll_call: &mut RollCall) {
        if let Ok(part) = part {
            self.note(input, &roll_call.apply(part));
        }
        self.note_input(input, part);
    }

    /// Keeps all that is wrong with a part that gets no record.
    fn note_all_of(&mut self, input: &Input<'_>, part: &Result<Part, Error>) {
        match part {
            Ok(Part::Card(card)) => self.note(input, card.warnings().iter().chain(card.errors())),
            Ok(Part::Tally(tally)) => self.note(input, tally.warnings().iter().chain(tally.errors())),
            _ => self.note_input(input, part),
        }
    }

    /// Keeps a note or a fault that is about the input as a whole.
    fn note_input(&mut self, input: &Input<'_>, part: &Result<Part, Error>) {
        match part {
            Err(error) if !matches!(error.kind(), ErrorKind::Empty | ErrorKind::UnplacedColumns) => {
                self.fault = Some(error.clone());
            }
            Err(note) | Ok(Part::Note(note)) => self.note(input, [note]),
            Ok(_) => {}
        }
    }

    fn note<'e>(&mut self, input: &Input<'_>, notes: impl IntoIterator<Item = &'e Error>) {
        self.notes.extend(notes.into_iter().map(|note| (input.name.to_owned(), note.clone())));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub(crate) fn array(&self) -> String {
        format!("[\n{}\n]\n", self.lines.join(",\n"))
    }
}
