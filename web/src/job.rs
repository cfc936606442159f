//! What a request is about: some inputs, and the settings that they share.

use std::borrow::Cow;
use std::cell::OnceCell;

use serde::Deserialize;
use tenpin::{Error, Games, HandicapRule, Hints, Logbook, Part, RollCall, Settings};

use crate::fault::Fault;
use crate::flags::Flags;
use crate::input::Input;
use crate::workbook;

/// The JSON that describes a job. The texts and files of its inputs come apart from it, one after another.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Manifest {
    flags: Flags,
    inputs: Vec<InputEntry>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
struct InputEntry {
    name: String,
    /// The flags that say how it is read, if they are not those of the job.
    flags: Option<Flags>,
    text_length: usize,
    /// The length of the file that the text was made from, if that has not been edited since.
    file_length: Option<usize>,
    /// Whether the text stands for a workbook.
    is_workbook: Option<bool>,
}

pub(crate) struct Job<'a> {
    pub(crate) flags: &'a Flags,
    pub(crate) settings: Settings,
    pub(crate) inputs: Vec<Input<'a>>,
    shared_hints: Hints,
    season: OnceCell<Games>,
    /// The shared hints, with every bowler's earlier games.
    season_hints: OnceCell<Hints>,
}

impl<'a> Job<'a> {
    pub(crate) fn new(manifest: &'a Manifest, mut content: &'a [u8]) -> Result<Self, Fault> {
        let flags = &manifest.flags;
        let settings = flags.settings()?;
        let shared_hints = shared_hints(&settings, flags)?;
        let mut inputs = Vec::new();
        for entry in &manifest.inputs {
            let mut take = |length| content.split_off(..length).ok_or_else(Fault::bad_request);
            let text = str::from_utf8(take(entry.text_length)?).map_err(|_| Fault::bad_request())?;
            let file = entry.file_length.map(take).transpose()?;
            let flags = entry.flags.as_ref().unwrap_or(flags);
            let encoding = file.and(flags.encoding.as_ref().or(settings.encoding.as_ref())).cloned();
            let hints = input_hints(&shared_hints, &entry.name, flags, encoding.as_deref())?;
            let text_hints = input_hints(&shared_hints, &entry.name, flags, None)?;
            let bytes = match file {
                Some(file) => file.into(),
                None if entry.is_workbook == Some(true) => {
                    workbook::from_text(text).map_or(text.as_bytes().into(), Cow::Owned)
                }
                None => text.as_bytes().into(),
            };
            let options = flags.options(&settings);
            inputs.push(Input {
                name: &entry.name,
                flags,
                text,
                bytes,
                encoding,
                options,
                hints,
                text_hints,
            });
        }
        Ok(Self {
            flags,
            settings,
            inputs,
            shared_hints,
            season: OnceCell::new(),
            season_hints: OnceCell::new(),
        })
    }

    pub(crate) fn input(&self, nth: usize) -> Result<&Input<'a>, Fault> {
        self.inputs.get(nth).ok_or_else(Fault::bad_request)
    }

    pub(crate) fn handicap(&self) -> HandicapRule {
        self.flags.handicap(&self.settings)
    }

    pub(crate) fn roll_call(&self) -> RollCall {
        let mut roll_call = self.settings.roll_call();
        for (name, bowler) in &self.flags.aliases {
            roll_call.alias(name, bowler);
        }
        roll_call
    }

    /// Lists the games of these inputs. `each` sees every part on the way.
    fn logbook(
        &self,
        inputs: &[Input<'_>],
        mut each: impl FnMut(&Input<'_>, Result<Part, Error>),
    ) -> Logbook {
        let mut logbook = self.settings.logbook();
        for (name, bowler) in &self.flags.aliases {
            logbook.alias(name, bowler);
        }
        for input in inputs {
            logbook.begin(input.name);
            let order = input.flags.date_order.or(self.settings.date_order);
            logbook.dates(order, input.flags.year.or(self.settings.year));
            for part in input.counted() {
                if let Ok(part) = &part {
                    logbook.add(part);
                }
                each(input, part);
            }
        }
        logbook
    }

    /// The games of `tenpin games`, within the bounds of the flags. `each` sees every part on the way.
    pub(crate) fn games(&self, each: impl FnMut(&Input<'_>, Result<Part, Error>)) -> Result<Games, Error> {
        let day = |day: &Option<String>| day.as_deref().map(str::parse).transpose();
        let mut games =
            self.logbook(&self.inputs, each).finish(day(&self.flags.since)?, day(&self.flags.until)?);
        if let Some(count) = self.flags.last {
            games.keep_last(count);
        }
        Ok(games)
    }

    /// Every game of every input. They are read only once, and only if this is called.
    pub(crate) fn season(&self) -> &Games {
        self.season.get_or_init(|| self.logbook(&self.inputs, |_, _| ()).finish(None, None))
    }

    /// Every game of one input.
    pub(crate) fn games_of(&self, input: &Input<'_>) -> Games {
        self.logbook(std::slice::from_ref(input), |_, _| ()).finish(None, None)
    }

    /// The hints with which `tenpin check` reads an input.
    pub(crate) fn check_hints(&self, input: &Input<'_>) -> Hints {
        // Reading the whole season is slow, and only a written handicap of a listed bowler needs it.
        let has_handicaps = || self.games_of(input).iter().any(|game| game.handicap().is_some());
        let mut hints = input.hints.clone();
        if !self.settings.bowlers.is_empty() && has_handicaps() {
            let shared = self.season_hints.get_or_init(|| self.shared_hints.clone().season(self.season()));
            // The same flags were taken when the job was made.
            hints = input_hints(shared, input.name, input.flags, input.encoding.as_deref()).unwrap_or(hints);
        }
        input.with_recaps(hints).handicaps(self.handicap())
    }
}

fn input_hints(shared: &Hints, name: &str, flags: &Flags, encoding: Option<&str>) -> Result<Hints, Error> {
    let hints = flags.add_to(shared.clone().file(name))?;
    encoding.into_iter().try_fold(hints, Hints::encoding)
}

/// The hints of every input. They have no encoding, since typed text needs none.
fn shared_hints(settings: &Settings, flags: &Flags) -> Result<Hints, Error> {
    let mut settings = settings.clone();
    settings.encoding = None;
    let mut hints = settings.hints()?;
    for (name, bowler) in &flags.aliases {
        hints = hints.alias(name, bowler);
    }
    Ok(hints)
}
