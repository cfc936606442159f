//! The program's flags as an object, and an input that is read by them.

use std::collections::BTreeMap;

use serde::Deserialize;
use tenpin::{Card, Error, Hints, Options, Part, Reading, Roster, Scoring, Sheet, StreakNames};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum System {
    Traditional,
    #[serde(alias = "world")]
    CurrentFrame,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Numbers {
    #[default]
    Auto,
    Marks,
    Rolls,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Streaks {
    #[default]
    Classic,
    Birds,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Settings {
    scoring: Option<System>,
    from: Numbers,
    strict: bool,
    /// The role of each header.
    columns: BTreeMap<String, String>,
    layout: Option<String>,
    encoding: Option<String>,
    /// The bowler of every game that has none.
    name: String,
    hidden: bool,
    pub(crate) explain: bool,
    streak_names: Streaks,
    basis: Option<u16>,
    percent: Option<u8>,
    /// The bowler whom each name stands for.
    aliases: BTreeMap<String, String>,
}

impl Settings {
    pub(crate) fn options(&self) -> Options {
        let reading = match self.from {
            Numbers::Auto => Reading::Auto,
            Numbers::Marks => Reading::Marks,
            Numbers::Rolls => Reading::Rolls,
        };
        let options = Options::new().reading(reading).strict(self.strict);
        match self.scoring {
            None => options,
            Some(System::Traditional) => options.scoring(Scoring::Traditional),
            Some(System::CurrentFrame) => options.scoring(Scoring::CurrentFrame),
        }
    }

    pub(crate) fn streak_names(&self) -> StreakNames {
        match self.streak_names {
            Streaks::Classic => StreakNames::Classic,
            Streaks::Birds => StreakNames::Birds,
        }
    }

    pub(crate) fn handicap(&self) -> Option<(u16, u8)> {
        self.basis.zip(self.percent)
    }
}

pub(crate) struct Input<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) bytes: &'a [u8],
    pub(crate) hints: Hints,
}

impl<'a> Input<'a> {
    /// The file if there is one, and else the text, which needs no decoding.
    pub(crate) fn new(settings: &'a Settings, text: &'a str, file: Option<&'a [u8]>) -> Result<Self, Error> {
        let mut hints = settings.columns.iter().try_fold(
            Hints::new().name(&settings.name).hidden(settings.hidden),
            |hints, (header, role)| hints.column(role, header),
        )?;
        hints = settings.layout.iter().try_fold(hints, |hints, layout| hints.layout(layout))?;
        hints = settings
            .encoding
            .iter()
            .filter(|_| file.is_some())
            .try_fold(hints, |hints, label| hints.encoding(label))?;
        Ok(Self { settings, bytes: file.unwrap_or(text.as_bytes()), hints })
    }

    fn parts(&self, options: Options, hints: Hints) -> impl Iterator<Item = Result<Part, Error>> {
        Sheet::with_hints(self.bytes, options, hints)
    }

    /// The parts as `tenpin score` and `tenpin read` see them.
    pub(crate) fn scored(&self, accounts: bool) -> impl Iterator<Item = Result<Part, Error>> {
        self.parts(self.settings.options(), self.hints.clone().accounts(accounts))
    }

    /// The parts as `tenpin check` sees them.
    pub(crate) fn checked(&self) -> impl Iterator<Item = Result<Part, Error>> {
        self.parts(self.settings.options().compare_totals(false), self.hints.clone().recaps(true))
    }

    pub(crate) fn cards(&self) -> impl Iterator<Item = Box<Card>> {
        self.scored(false).filter_map(|part| if let Ok(Part::Card(card)) = part { Some(card) } else { None })
    }

    /// The bowlers of `tenpin stats`. `each` sees every part on the way.
    pub(crate) fn roster(&self, mut each: impl FnMut(Result<Part, Error>)) -> Roster {
        let mut roster = Roster::new();
        self.settings.aliases.iter().for_each(|(name, bowler)| roster.alias(name, bowler));
        for part in self.parts(self.settings.options(), self.hints.clone().recaps(true)) {
            match &part {
                Ok(Part::Card(card)) => roster.add(card),
                Ok(Part::Tally(tally)) => roster.add_tally(tally),
                _ => {}
            }
            each(part);
        }
        roster
    }
}
