//! The JSON records of `docs/output.md`, as values that serde can write.
//!
//! ```
//! use tenpin::record::Record;
//! use tenpin::{Card, Options};
//!
//! let card = Card::parse("Ann: X 5/ 9-", Options::new());
//! let json = serde_json::to_value(Record::of_card(&card))?;
//! assert_eq!((&json["name"], &json["min"]), (&"Ann".into(), &48.into()));
//! # Ok::<(), serde_json::Error>(())
//! ```

#[cfg(feature = "csv")]
mod csv;
#[cfg(all(feature = "csv", feature = "sheet"))]
mod listing;
mod season;
#[cfg(feature = "csv")]
mod tables;

use std::borrow::Cow;
use std::fmt::Display;

use serde::{Serialize, Serializer};

pub use self::season::{BowlerRecord, FramesRecord, LeaveRecord};
#[cfg(feature = "sheet")]
pub use self::season::{ListedFrameRecord, ListedRecord};
#[cfg(feature = "csv")]
pub use self::tables::Csv;
use crate::{Audit, Card, Error, ErrorKind, Feat, Finding, Frame, Game, GameKind, Left, NoTap, StreakNames};

/// A value that is written as the string it displays as.
#[derive(Clone, Debug)]
struct AsText<T>(T);

impl<T: Display> Serialize for AsText<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

#[cfg(feature = "typescript")]
impl<T> ts_rs::TS for AsText<T> {
    type WithoutGenerics = String;
    type OptionInnerType = Self;

    fn name(config: &ts_rs::Config) -> String {
        String::name(config)
    }

    fn inline(config: &ts_rs::Config) -> String {
        String::inline(config)
    }
}

/// The record of one game.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "GameRecord"))]
#[must_use]
pub struct Record<'a> {
    #[serde(skip)]
    played: Option<&'a Game>,
    #[serde(skip)]
    #[cfg_attr(not(feature = "csv"), allow(dead_code))]
    refusal: Option<&'a Error>,
    line: u64,
    name: Option<&'a str>,
    notation: Option<AsText<&'a Game>>,
    frames: Option<Vec<AsText<Frame>>>,
    rolls: Option<Vec<u8>>,
    running: Option<Vec<u16>>,
    total: Option<u16>,
    min: Option<u16>,
    max: Option<u16>,
    warnings: Vec<Diagnostic<'a>>,
    error: Option<Diagnostic<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    more_errors: Vec<Diagnostic<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    worksheet: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    date: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    team: Option<&'a str>,
    /// It is always written, since a record without it reads back with its `line` as the game's number.
    game: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, type = r#""no-tap" | "baker""#))]
    kind: Option<&'static str>,
    #[serde(flatten)]
    details: GameDetails<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    feats: Option<Vec<Cow<'static, str>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    feat_names: Option<Vec<Cow<'static, str>>>,
    /// Absent unless asked for, and then null for a refused game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    weights: Option<Option<Vec<u8>>>,
    #[serde(flatten)]
    #[cfg_attr(feature = "typescript", ts(skip))]
    checked: Option<Checked<'a>>,
}

/// What a game's notation does not show. The records of `score` and `games` both have these keys, where they apply.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
struct GameDetails<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, type = r#""current-frame""#))]
    scoring: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_tap: Option<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "serialize_leaves")]
    #[cfg_attr(
        feature = "typescript",
        ts(optional, type = "{ frame: number, ball: number, pins: number[] }[]")
    )]
    leaves: Vec<Left>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    bowlers: Vec<&'a str>,
}

impl<'a> GameDetails<'a> {
    fn of_game(game: &Game) -> Self {
        Self { scoring: game.scoring().unusual(), no_tap: game.no_tap().map(NoTap::pins), ..Self::default() }
    }

    #[cfg(feature = "sheet")]
    fn of_listed(game: &crate::Listed<'a>) -> Self {
        let rules = game.marks().map(Self::of_game).unwrap_or_default();
        Self { leaves: game.leaves().to_vec(), bowlers: game.bowlers(), ..rules }
    }

    fn of_card(card: &'a Card) -> Self {
        Self {
            scoring: card.draft.options.scoring.unusual(),
            no_tap: card.draft.options.no_tap.map(NoTap::pins),
            leaves: card.leaves().collect(),
            bowlers: card.bowlers(),
        }
    }
}

fn serialize_leaves<S: Serializer>(leaves: &[Left], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct LeftRecord {
        frame: u8,
        ball: u8,
        pins: Vec<u8>,
    }

    let record =
        |&Left { frame, ball, leave }: &Left| LeftRecord { frame, ball, pins: leave.pins().collect() };
    serializer.collect_seq(leaves.iter().map(record))
}

/// The keys that `check` adds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Checked<'a> {
    #[cfg_attr(feature = "typescript", ts(type = r#""right" | "wrong" | "unreadable" | "unchecked""#))]
    verdict: &'static str,
    findings: Vec<FindingRecord<'a>>,
    totals_checked: usize,
    repairs: Vec<AsText<&'a Game>>,
    /// A string, because the count can pass what a JavaScript number holds exactly.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    fits: Option<AsText<u64>>,
}

/// Names the TypeScript type of the keys that `check` adds, which ts-rs cannot flatten out of an `Option`.
#[cfg(feature = "typescript")]
#[derive(Debug, ts_rs::TS)]
#[ts(as = "Checked<'static>")]
pub struct CheckKeys;

impl<'a> Record<'a> {
    /// The record of a game that was played and not read.
    pub fn of_game(line: u64, name: Option<&'a str>, game: &'a Game) -> Self {
        Self {
            played: Some(game),
            line,
            name,
            notation: Some(AsText(game)),
            frames: Some(game.frames().map(AsText).collect()),
            rolls: Some(game.rolls().collect()),
            running: Some(game.running_totals().collect()),
            total: game.final_score(),
            min: Some(game.min_score()),
            max: Some(game.max_score()),
            details: GameDetails::of_game(game),
            kind: game.no_tap().map(|_| GameKind::NoTap.code()),
            ..Self::default()
        }
    }

    /// The record of a card, refused or not.
    pub fn of_card(card: &'a Card) -> Self {
        let (line, name) = (card.line(), card.name());
        let record = match card.game() {
            Ok(game) => Self::of_game(line, name, game),
            Err(error) => {
                Self { line, name, refusal: Some(error), error: Some(error.into()), ..Self::default() }
            }
        };
        Self {
            more_errors: card.errors().iter().skip(1).map(Diagnostic::from).collect(),
            warnings: card.warnings().iter().map(Diagnostic::from).collect(),
            worksheet: card.worksheet(),
            date: card.date(),
            team: card.team(),
            game: card.game_number(),
            kind: card.kind().unusual(),
            details: GameDetails::of_card(card),
            ..record
        }
    }

    /// The record of a checked card, where a `?` is a finding and not an error.
    pub fn of_audit(card: &'a Card, audit: &'a Audit) -> Self {
        let record = Self::of_card(card);
        let checked = Checked {
            verdict: audit.verdict().code(),
            findings: audit.findings().iter().map(FindingRecord::from).collect(),
            totals_checked: audit.totals_checked(),
            repairs: audit.repairs().iter().map(AsText).collect(),
            fits: audit.fits().map(AsText),
        };
        let error = record.error.filter(|error| error.code != ErrorKind::Unreadable.code());
        Self { total: audit.score(), error, checked: Some(checked), ..record }
    }

    /// The record of a line of scores or sums, if it has a finding or an error.
    #[cfg(feature = "sheet")]
    pub fn of_tally(tally: &'a crate::Tally) -> Option<Self> {
        let (findings, errors) = (tally.findings(), tally.errors());
        let [date, team, game] = [&tally.facts.date, &tally.facts.team, &tally.facts.game]
            .map(|fact| crate::notation::facts::given(fact));
        (findings.len() + errors.len() > 0).then(|| Self {
            line: tally.line(),
            name: tally.name(),
            refusal: errors.first(),
            error: errors.first().map(Diagnostic::from),
            warnings: errors.iter().skip(1).map(Diagnostic::from).collect(),
            worksheet: tally.worksheet(),
            date,
            team,
            game,
            checked: Some(Checked {
                verdict: crate::Verdict::Wrong.code(),
                findings: findings.iter().map(FindingRecord::from).collect(),
                totals_checked: findings.len(),
                repairs: Vec::new(),
                fits: None,
            }),
            ..Self::default()
        })
    }

    /// Adds `feats`, and `feat_names` too unless the names are the classic ones.
    pub fn with_feats(self, names: StreakNames) -> Self {
        let feats = || self.played.into_iter().flat_map(Game::feats);
        let feat_names =
            (names != StreakNames::Classic).then(|| feats().map(|feat| feat.name(names)).collect());
        Self { feats: Some(feats().map(Feat::code).collect()), feat_names, ..self }
    }

    /// Adds `bowlers` to a game that was played, from the order of its Baker team.
    pub fn with_order(self, order: &'a [String]) -> Self {
        let bowlers =
            order.iter().map(String::as_str).cycle().take(self.frames.as_ref().map_or(0, Vec::len)).collect();
        Self {
            details: GameDetails { bowlers, ..self.details },
            kind: self.kind.or(order.first().map(|_| GameKind::Baker.code())),
            ..self
        }
    }

    /// Adds `weights`.
    pub fn with_weights(self) -> Self {
        Self { weights: Some(self.played.map(|game| game.weights().collect())), ..self }
    }
}

/// The record of a refusal, a warning or a note.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Diagnostic<'a> {
    code: &'static str,
    frame: Option<u8>,
    ball: Option<u8>,
    line: Option<u64>,
    column: Option<usize>,
    end_column: Option<usize>,
    cell: Option<String>,
    message: AsText<ErrorKind>,
    detail: Option<&'a str>,
    help: Option<&'a str>,
}

impl<'a> From<&'a Error> for Diagnostic<'a> {
    fn from(error: &'a Error) -> Self {
        Self {
            code: error.code(),
            frame: error.frame(),
            ball: error.ball(),
            line: error.line(),
            column: error.column(),
            end_column: error.end_column(),
            cell: error.cell(),
            message: AsText(error.kind()),
            detail: error.detail(),
            help: error.help(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Finding"))]
struct FindingRecord<'a> {
    code: &'static str,
    frame: Option<u8>,
    written: Option<u16>,
    expected: Option<u16>,
    message: AsText<&'a Finding>,
    certain: bool,
}

impl<'a> From<&'a Finding> for FindingRecord<'a> {
    fn from(finding: &'a Finding) -> Self {
        Self {
            code: finding.code(),
            frame: finding.frame(),
            written: finding.written(),
            expected: finding.expected(),
            message: AsText(finding),
            certain: finding.is_certain(),
        }
    }
}

/// The record of how one line was read.
#[cfg(feature = "sheet")]
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "LineRecord"))]
pub struct AccountRecord<'a> {
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    worksheet: Option<&'a str>,
    #[cfg_attr(
        feature = "typescript",
        ts(type = r#""marks" | "totals" | "scores" | "sum" | "header" | "name" | "text" | "doubtful""#)
    )]
    role: &'static str,
    reason: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    columns: Option<Vec<ColumnRecord<'a>>>,
}

#[cfg(feature = "sheet")]
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ColumnRecord<'a> {
    column: usize,
    header: &'a str,
    role: &'static str,
}

#[cfg(feature = "sheet")]
impl<'a> From<&'a crate::Account> for AccountRecord<'a> {
    fn from(account: &'a crate::Account) -> Self {
        let columns = || {
            account
                .numbered_columns()
                .map(|(column, header, role)| ColumnRecord { column, header, role })
                .collect()
        };
        Self {
            line: account.line(),
            worksheet: account.worksheet(),
            role: account.role().code(),
            reason: account.reason(),
            columns: (account.role() == crate::Role::Header).then(columns),
        }
    }
}
