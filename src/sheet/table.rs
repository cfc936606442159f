//! The description of a table: what each of its columns holds.
//!
//! It is a plain value. A user may write one, or `guess` may, and `read::table` follows either in the same way.

use crate::GameKind;

/// Declares each role beside its name in `tenpin.toml`, so that none can lack one.
macro_rules! roles {
    ($($(#[$doc:meta])* $role:ident $code:literal,)*) => {
        /// What a column of a [`Table`] holds.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[non_exhaustive]
        pub enum ColumnRole {
            $($(#[$doc])* #[cfg_attr(feature = "serde", serde(rename = $code))] $role,)*
        }

        impl ColumnRole {
            pub(crate) const ALL: &[Self] = &[$(Self::$role,)*];

            /// The name that `tenpin.toml` and `--column` use, such as `frame-number`.
            pub fn code(self) -> &'static str {
                match self {
                    $(Self::$role => $code,)*
                }
            }
        }
    };
}

roles! {
    /// The bowler. Several are joined. One that follows marks or scores begins another bowler's columns.
    Name "name",
    /// Words such as `Game 2`, `Pinfalls` or `Score` that say what a row is. With no `Name` it may hold names too.
    Label "label",
    /// The team.
    Team "team",
    /// The date or the week.
    Date "date",
    /// The game's number.
    Game "game",
    /// A whole game's marks. A number of three digits is its score.
    Marks "marks",
    /// The same, but a number of two digits is a score too, and not a first frame.
    MarksOrScore "marks-or-score",
    /// One frame's marks.
    Frame "frame",
    /// One ball.
    Ball "ball",
    /// The frame that this row is.
    FrameNumber "frame-number",
    /// The ball of its frame that this row is.
    BallNumber "ball-number",
    /// The running total of the frame before it.
    Running "running",
    /// The pins that the frame or ball before it left standing.
    Leave "leave",
    /// Whether the frame or ball before it left a split.
    Split "split",
    /// The total of the game whose marks are in this row.
    Total "total",
    /// The score of a game that has no marks.
    Score "score",
    /// The sum of the bowler's games.
    Series "series",
    /// The handicap for one game.
    Handicap "handicap",
    /// The handicap for all of the row's games together.
    SeriesHandicap "series-handicap",
    /// A game or a series with its handicap added.
    HandicapTotal "handicap-total",
    /// The sum of a row in which each bowler has a column.
    TeamTotal "team-total",
    /// The average that the handicap comes from.
    Average "average",
    /// Yes if the bowler was absent.
    Blind "blind",
    /// No if the bowler was absent.
    Present "present",
    /// Whether a substitute bowled, or who did.
    Sub "sub",
    /// A word such as `absent`.
    Status "status",
    /// Whether the game is no-tap or Baker.
    Kind "kind",
    /// Free text. Only words such as `absent` and `no-tap` are read in it.
    Note "note",
    /// Nothing that matters.
    #[default]
    Ignore "ignore",
}

impl ColumnRole {
    pub(crate) fn of(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|role| role.code().eq_ignore_ascii_case(code))
    }

    /// Whether it holds a game or part of one.
    pub(crate) fn holds_a_game(self) -> bool {
        matches!(
            self,
            Self::Marks | Self::MarksOrScore | Self::Frame | Self::Ball | Self::Score | Self::TeamTotal
        )
    }

    /// Whether it holds bowling, and not only text beside it.
    pub(crate) fn is_read(self) -> bool {
        !matches!(self, Self::Note | Self::Ignore)
    }
}

/// One column of a [`Table`]. Most need only a header and a role.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[non_exhaustive]
pub struct Column {
    /// The text at its top, which is empty for a blank cell. It is `None` if the table has no header.
    pub header: Option<String>,
    /// What it holds.
    pub role: ColumnRole,
    /// The frame that it is about, from 1 to 10. On a `Name`, it makes that the bowler of one Baker frame.
    pub frame: Option<u8>,
    /// The ball that it is about, from 1, where the order of the columns does not say.
    pub ball: Option<u8>,
    /// The bowler of the game in it.
    pub name: Option<String>,
    /// The date of the game in it.
    pub date: Option<String>,
    /// The number of the game in it.
    pub game: Option<u32>,
    /// The kind of the game in it. On a `Kind`, it is the kind that a yes stands for.
    pub kind: Option<GameKind>,
    /// On a `FrameNumber`, the number that the first frame has, if that is not 1.
    pub first: Option<u8>,
}

impl Column {
    /// A column with this header and role.
    pub fn new(header: &str, role: ColumnRole) -> Self {
        Self { header: Some(header.to_owned()), role, ..Self::default() }
    }

    /// A column of a table that has no header.
    pub fn unheaded(role: ColumnRole) -> Self {
        Self { role, ..Self::default() }
    }
}

/// Says what each column of a table holds. Give it to [`Hints::table`](crate::Hints::table).
///
/// It applies wherever a row has exactly these headers, ignoring case and spacing, until the table ends.
///
/// ```
/// use tenpin::{Column, ColumnRole, Hints, Options, Sheet, Table};
///
/// let table = Table::new([Column::new("Wer", ColumnRole::Name), Column::new("Spiel", ColumnRole::Marks)]);
/// let sheet = Sheet::with_hints(&b"Wer;Spiel\nAnn;X 7/ 9-\n"[..], Options::new(), Hints::new().table(table)?);
/// assert_eq!(sheet.cards().next().unwrap()?.name(), Some("Ann"));
/// # Ok::<(), tenpin::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields, rename_all = "kebab-case")
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[non_exhaustive]
pub struct Table {
    /// A pattern such as `log*.csv` for the inputs that it is for. With none it is for all.
    pub file: Option<String>,
    /// Its columns, from the left.
    pub columns: Vec<Column>,
    /// A row is dropped if it has a cell with one of these texts.
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub skip_rows: Vec<String>,
    /// Whether the bowlers of a Baker team have a row each, with only their own frames in it.
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub staggered: bool,
}

impl Table {
    /// A table of these columns.
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        Self { columns: columns.into_iter().collect(), ..Self::default() }
    }

    /// The role of a column. Cells past the table's end are only searched for games, as notes are.
    #[inline]
    pub(crate) fn role(&self, column: usize) -> ColumnRole {
        self.columns.get(column).map_or(ColumnRole::Note, |column| column.role)
    }

    pub(crate) fn has_header(&self) -> bool {
        self.columns.iter().any(|column| column.header.as_ref().is_some_and(|header| !header.is_empty()))
    }
}
