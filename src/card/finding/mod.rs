//! What checking finds: a mistake, and a figure to correct. Cards and recaps both give these.

mod correction;

use std::fmt;

pub use self::correction::Correction;
#[cfg(feature = "sheet")]
pub(crate) use self::correction::grouped;

/// A finding lists at most this many other explanations, since a scorekeeper will not go through more.
pub(crate) const MAX_RIVALS: usize = 5;

/// The sort of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// This frame was added wrongly, and the later totals build on it.
    CarriedSlip,
    /// This frame's total alone is wrong.
    WrongTotal,
    /// One miscopied frame, two swapped frames or each of two marks explain the totals in fewer steps than slips do.
    WrongMark,
    /// The final total written for the game is wrong.
    WrongGameTotal,
    /// The card has `?` marks.
    Unreadable,
    /// The card stops before the game is over.
    Unfinished,
    /// The card adds up under the other way of scoring, or as no-tap.
    OtherScoring,
    /// Each frame's own score stands where its running total should.
    FrameScores,
    /// A series, a team total, or scratch plus handicap is added wrongly.
    WrongSum,
    /// A score or a handicap is miscopied: its row and its column are both out by the same amount, or its card differs.
    WrongScore,
    /// This frame's running total was left out, so that the later ones stand a frame too soon.
    MissingTotal,
    /// A score is blank, and its sums say what it was.
    MissingScore,
    /// A handicap does not follow from the average beside it.
    WrongHandicap,
    /// A leave does not match its ball's count, or has pins that do not exist.
    WrongLeave,
}

impl FindingKind {
    /// The name that scripts can rely on, such as `carried-slip`.
    pub fn code(self) -> &'static str {
        match self {
            Self::CarriedSlip => "carried-slip",
            Self::WrongTotal => "wrong-total",
            Self::WrongMark => "wrong-mark",
            Self::WrongGameTotal => "wrong-game-total",
            Self::Unreadable => "unreadable",
            Self::Unfinished => "unfinished",
            Self::OtherScoring => "other-scoring",
            Self::FrameScores => "frame-scores",
            Self::WrongSum => "wrong-sum",
            Self::WrongScore => "wrong-score",
            Self::MissingTotal => "missing-total",
            Self::MissingScore => "missing-score",
            Self::WrongHandicap => "wrong-handicap",
            Self::WrongLeave => "wrong-leave",
        }
    }
}

/// One mistake. Its `Display` reads `frame 8: 112 + 10 + 8 = 130, the card says 140; it is off by ten`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub(crate) kind: FindingKind,
    pub(crate) frame: Option<u8>,
    pub(crate) written: Option<u16>,
    pub(crate) expected: Option<u16>,
    pub(crate) message: String,
    pub(crate) rivals: Vec<String>,
    pub(crate) rival_corrections: Vec<Correction>,
}

impl Finding {
    /// The sort of mistake.
    pub fn kind(&self) -> FindingKind {
        self.kind
    }

    /// Short for `kind().code()`.
    pub fn code(&self) -> &'static str {
        self.kind.code()
    }

    /// The frame, from 1, unless the mistake is one of the whole card.
    pub fn frame(&self) -> Option<u8> {
        self.frame
    }

    /// The total that the card gives there.
    pub fn written(&self) -> Option<u16> {
        self.written
    }

    /// The total that it should give, building on any earlier slip that was carried.
    pub fn expected(&self) -> Option<u16> {
        self.expected
    }

    /// Whether nothing else explains the sheet in as few steps. Only then may a figure be changed.
    pub fn is_certain(&self) -> bool {
        self.rivals.is_empty()
    }

    /// The most likely few of the other explanations, in words, such as `134 for Ben, game 2`.
    pub fn rivals(&self) -> &[String] {
        &self.rivals
    }

    /// Those of the rivals that are one other figure of a recap. For a card, see [`Audit::repairs`](crate::Audit::repairs).
    pub fn rival_corrections(&self) -> &[Correction] {
        &self.rival_corrections
    }

    pub(crate) fn new(kind: FindingKind, frame: Option<u8>, message: String) -> Self {
        Self {
            kind,
            frame,
            written: None,
            expected: None,
            message,
            rivals: Vec::new(),
            rival_corrections: Vec::new(),
        }
    }

    /// Adds the other explanations that take as few steps, most likely first. Any of them makes the finding
    /// uncertain. One that has a comma inside it ends with a comma too, for use in the middle of the message.
    pub(crate) fn among(mut self, rivals: impl IntoIterator<Item = impl fmt::Display>) -> Self {
        let mut rivals = rivals.into_iter();
        self.rivals = rivals.by_ref().take(MAX_RIVALS).map(|rival| rival.to_string()).collect();
        self.message += &match &self.rivals[..] {
            [] => return self,
            few @ ([_] | [_, _]) => format!("; {} would explain it equally well", few.join(" or ")),
            [first, ..] => format!(
                "; several other mistakes would explain it equally well, such as {}",
                first.trim_end_matches(',')
            ),
        };
        self.rivals.iter_mut().for_each(|rival| rival.truncate(rival.trim_end_matches(',').len()));
        self
    }

    pub(crate) fn of_figure(kind: FindingKind, written: u16, expected: u16, message: String) -> Self {
        Self { written: Some(written), expected: Some(expected), ..Self::new(kind, None, message) }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.message)
    }
}

/// What checking a sheet's sums found about one card's row.
#[derive(Clone, Debug, Default)]
pub(crate) struct SumsResult {
    pub(crate) findings: Vec<Finding>,
    pub(crate) corrections: Vec<Correction>,
    /// Whether a sum agrees with the card's frames, which shows that they are right.
    pub(crate) confirms_frames: bool,
    /// The bowler's pins in a series that ends with this row.
    pub(crate) series: Option<u32>,
}
