//! The program's flags as an object, and an input that is read by them.

use std::collections::BTreeMap;

use serde::Deserialize;
use tenpin::{
    By, Card, Correction, DateOrder, Error, HandicapRule, Hints, NoTap, Options, Part, Reading, Scoring,
    Sheet, StreakNames, corrected_copy, corrections,
};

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

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Group {
    Date,
    Month,
    Team,
    Source,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Order {
    Dmy,
    Mdy,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "u8")]
struct Tap(NoTap);

impl TryFrom<u8> for Tap {
    type Error = &'static str;

    fn try_from(pins: u8) -> Result<Self, Self::Error> {
        NoTap::new(pins).map(Self).ok_or("`noTap` must be 9, 8 or 7")
    }
}

/// Another sheet of the same season.
#[derive(Deserialize)]
pub(crate) struct Other {
    pub(crate) text: String,
    pub(crate) file: Option<Vec<u8>>,
    pub(crate) options: Settings,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Recap {
    Text(String),
    File(Vec<u8>),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Settings {
    scoring: Option<System>,
    no_tap: Option<Tap>,
    baker: bool,
    from: Numbers,
    strict: bool,
    /// The text of a `tenpin.toml`.
    config: String,
    /// The role of each header.
    columns: BTreeMap<String, String>,
    layout: Option<String>,
    encoding: Option<String>,
    /// The bowler of every game that has none.
    name: String,
    /// The bowler of every game, in place of `name`.
    all_by: String,
    hidden: bool,
    pub(crate) explain: bool,
    streak_names: Streaks,
    basis: Option<u16>,
    percent: Option<f64>,
    max_handicap: Option<u16>,
    negative_handicap: bool,
    recompute: bool,
    /// A recap whose scores are checked against the input's cards.
    against: Option<Recap>,
    /// Whether the input's own scores are such a recap.
    is_own_recap: bool,
    /// The bowler whom each name stands for.
    pub(crate) aliases: BTreeMap<String, String>,
    by: Option<Group>,
    pub(crate) since: Option<String>,
    pub(crate) until: Option<String>,
    date_order: Option<Order>,
    pub(crate) year: Option<u16>,
    /// What the input is called.
    pub(crate) source: Option<String>,
    pub(crate) others: Vec<Other>,
}

impl Settings {
    pub(crate) fn options(&self) -> Options {
        let reading = match self.from {
            Numbers::Auto => Reading::Auto,
            Numbers::Marks => Reading::Marks,
            Numbers::Rolls => Reading::Rolls,
        };
        let options = Options::new().reading(reading).strict(self.strict).recompute(self.recompute);
        let options = options.no_tap(self.no_tap.map(|Tap(rule)| rule)).baker(self.baker);
        match self.scoring {
            None => options,
            Some(System::Traditional) => options.scoring(Scoring::Traditional),
            Some(System::CurrentFrame) => options.scoring(Scoring::CurrentFrame),
        }
    }

    pub(crate) fn add_aliases(&self, hints: Hints) -> Hints {
        self.aliases.iter().fold(hints, |hints, (name, bowler)| hints.alias(name, bowler))
    }

    /// Whether `check` compares the cards with a recap.
    pub(crate) fn has_recap(&self) -> bool {
        self.is_own_recap || self.against.is_some()
    }

    /// What a table's `file` must fit.
    pub(crate) fn file_name(&self) -> &str {
        self.source.as_deref().unwrap_or("input")
    }

    pub(crate) fn by(&self) -> Option<By> {
        self.by.map(|by| match by {
            Group::Date => By::Date,
            Group::Month => By::Month,
            Group::Team => By::Team,
            Group::Source => By::Source,
        })
    }

    pub(crate) fn date_order(&self) -> Option<DateOrder> {
        self.date_order.map(|order| match order {
            Order::Dmy => DateOrder::DayFirst,
            Order::Mdy => DateOrder::MonthFirst,
        })
    }

    pub(crate) fn streak_names(&self) -> StreakNames {
        match self.streak_names {
            Streaks::Classic => StreakNames::Classic,
            Streaks::Birds => StreakNames::Birds,
        }
    }

    pub(crate) fn handicap(&self) -> HandicapRule {
        let rule = self.basis.zip(self.percent).map(|(basis, percent)| HandicapRule::new(basis, percent));
        rule.unwrap_or_default().at_most(self.max_handicap).negative(self.negative_handicap)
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
        let described = tenpin::Settings::parse(&settings.config)?.hints()?.file(settings.file_name());
        let named = match settings.all_by.trim() {
            "" => described.name(&settings.name),
            name => described.all_by(name),
        };
        let mut hints = settings
            .columns
            .iter()
            .try_fold(named.hidden(settings.hidden), |hints, (header, role)| hints.column(role, header))?;
        hints = settings.layout.iter().try_fold(hints, |hints, layout| hints.layout(layout))?;
        hints = settings
            .encoding
            .iter()
            .filter(|_| file.is_some())
            .try_fold(hints, |hints, label| hints.encoding(label))?;
        hints = settings.add_aliases(hints);
        Ok(Self { settings, bytes: file.unwrap_or(text.as_bytes()), hints })
    }

    fn parts(&self, options: Options, hints: Hints) -> impl Iterator<Item = Result<Part, Error>> {
        Sheet::with_hints(self.bytes, options, hints)
    }

    /// The parts as `tenpin read` sees them.
    pub(crate) fn read(&self) -> impl Iterator<Item = Result<Part, Error>> {
        self.parts(self.settings.options(), self.hints.clone().accounts(true).recaps(true))
    }

    /// The parts as `tenpin score` sees them, with the account of each line if that is wanted.
    pub(crate) fn scored(&self, accounts: bool) -> impl Iterator<Item = Result<Part, Error>> {
        self.parts(self.settings.options(), self.hints.clone().accounts(accounts))
    }

    /// The options and hints with which `tenpin check` reads the input.
    fn for_check(&self) -> (Options, Hints) {
        let hints = self.of_recaps(self.settings.is_own_recap).handicaps(self.settings.handicap());
        (self.settings.options().compare_totals(false), hints)
    }

    /// The parts as `tenpin check` sees them.
    pub(crate) fn checked(&self) -> impl Iterator<Item = Result<Part, Error>> {
        let (options, hints) = self.for_check();
        let recap = self.settings.against.as_ref().map(|recap| match recap {
            Recap::Text(text) => text.as_bytes(),
            Recap::File(bytes) => bytes,
        });
        let recap = recap.map(|recap| {
            Sheet::with_hints(recap, options, self.of_recaps(true).handicaps(self.settings.handicap()))
        });
        self.parts(options, hints).chain(recap.into_iter().flatten())
    }

    /// The input with each figure changed that is certainly wrong.
    pub(crate) fn corrected(&self) -> Result<Vec<u8>, Error> {
        let (options, hints) = self.for_check();
        let mut certain = corrections(self.bytes, options, &hints)?;
        certain.retain(Correction::is_sure);
        corrected_copy(self.bytes, &hints, &certain)
    }

    /// The hints for bare scores and sums, which are compared with the input's cards if they `have_cards`.
    fn of_recaps(&self, have_cards: bool) -> Hints {
        let hints = self.hints.clone().recaps(true);
        match have_cards {
            true => self.cards().fold(hints.against([]), |hints, card| hints.against([&*card])),
            false => hints,
        }
    }

    pub(crate) fn cards(&self) -> impl Iterator<Item = Box<Card>> {
        self.scored(false).filter_map(|part| if let Ok(Part::Card(card)) = part { Some(card) } else { None })
    }

    /// The parts as `tenpin games` and `tenpin stats` see them.
    pub(crate) fn counted(&self) -> impl Iterator<Item = Result<Part, Error>> {
        self.parts(self.settings.options(), self.of_recaps(self.settings.is_own_recap))
    }
}
