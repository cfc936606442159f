//! What a card shows, apart from how it is drawn.

use super::explain::explanation;
use super::plain::printable;
use crate::notation::syntax::Mark;
use crate::{Audit, Card, Feat, FindingKind, Game, GameKind, Leave, StreakNames};

/// One bowler's card, laid out for drawing: a name, ten boxes, and notes beneath.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scorecard {
    pub(super) name: String,
    pub(super) boxes: [FrameBox; 10],
    /// Beneath the written totals of a checked card: what the row is, and the right totals.
    pub(super) right_totals: Option<(&'static str, [Option<u16>; 10])>,
    pub(super) notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct FrameBox {
    pub(super) marks: Vec<Glyph>,
    pub(super) total: Option<u16>,
    pub(super) leaves: Vec<Leave>,
    /// Who bowled it, in a Baker game.
    pub(super) bowler: String,
    pub(super) marks_are_wrong: bool,
    pub(super) total_is_wrong: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Glyph {
    pub(super) text: String,
    pub(super) is_split: bool,
}

impl FrameBox {
    /// What stands in each of the small boxes of a printed card. A lone strike goes in the corner.
    pub(super) fn slots(&self, frame: usize) -> Vec<Option<&Glyph>> {
        let mut slots: Vec<_> = self.marks.iter().map(Some).collect();
        if frame < 10 && matches!(&self.marks[..], [only] if only.text == "X") {
            slots.insert(0, None);
        }
        slots.resize(slots.len().clamp(if frame < 10 { 2 } else { 3 }, 4), None);
        slots
    }
}

fn running_totals(game: &Game) -> [Option<u16>; 10] {
    let mut totals = game.running_totals();
    std::array::from_fn(|_| totals.next())
}

/// The most repairs that are shown under a card.
const MAX_REPAIRS_SHOWN: usize = 5;

impl Scorecard {
    /// The card of a game, with its result and its feats beneath.
    pub fn new(name: Option<&str>, game: &Game, names: StreakNames) -> Self {
        let mut card = Self::bare(name, game);
        let result = match game.final_score() {
            Some(score) => format!("Scored {score}"),
            None => format!("Unfinished, best possible score {}", game.max_score()),
        };
        let result = game.no_tap().map_or(result.clone(), |rule| format!("{result} in {rule}"));
        // Only the birds have a name for one strike on its own.
        let streaks =
            game.streaks().filter(|&strikes| strikes > 1 || names == StreakNames::Birds).map(Feat::Streak);
        let feats = streaks.chain(game.feats().filter(|feat| !matches!(feat, Feat::Streak(_))));
        let feats: Vec<_> = feats.map(|feat| feat.name(names)).collect();
        card.notes.push(if feats.is_empty() {
            result
        } else {
            format!("{result} · {}", feats.join(" · "))
        });
        card
    }

    /// The card as [`new`](Self::new) makes it or, if it was refused, as it was written, with the reason.
    pub fn from_card(card: &Card, names: StreakNames) -> Self {
        match card.game() {
            Ok(game) => Self::new(card.name(), game, names).with_leaves_and_bowlers(card),
            Err(_) => Self::as_written(card),
        }
    }

    /// Adds the card's leaves, and the bowlers of its frames.
    fn with_leaves_and_bowlers(mut self, card: &Card) -> Self {
        card.leaves().for_each(|left| self.boxes[usize::from(left.frame) - 1].leaves.push(left.leave));
        for (drawn, bowler) in self.boxes.iter_mut().zip(card.bowlers()) {
            drawn.bowler = printable(bowler).into_owned();
        }
        if let Some(result) = self.notes.first_mut().filter(|_| card.kind() == GameKind::Baker) {
            result.push_str(" · Baker game");
        }
        self
    }

    /// The card as it was written, with the mistakes of `audit` marked and the right totals beneath.
    pub fn from_audit(card: &Card, audit: &Audit) -> Self {
        let mut drawn = Self::as_written(card);
        if card.game().is_err_and(|error| error.kind() == crate::ErrorKind::Unreadable) {
            drawn.notes.clear();
        }
        for finding in audit.findings() {
            let marked = &mut drawn.boxes[usize::from(finding.frame().unwrap_or(10)) - 1];
            match finding.kind() {
                FindingKind::WrongMark
                | FindingKind::WrongLeave
                | FindingKind::Unreadable
                | FindingKind::Unfinished => marked.marks_are_wrong = true,
                FindingKind::OtherScoring
                | FindingKind::FrameScores
                | FindingKind::WrongSum
                | FindingKind::WrongScore
                | FindingKind::MissingScore
                | FindingKind::WrongHandicap => {}
                FindingKind::MissingTotal => marked.total_is_wrong = true,
                // The sheet's figure may have a handicap in it.
                _ if marked.total.map(|total| card.draft.as_on_sheet(total)) == finding.written() => {
                    marked.total = finding.written();
                    marked.total_is_wrong = true;
                }
                _ => marked.total_is_wrong = marked.total == finding.written(),
            }
            drawn.notes.push(printable(&format!("{}: {finding}", finding.code())).into_owned());
        }
        drawn.right_totals = match (card.game(), audit.repairs()) {
            (Ok(_), _) if audit.findings().is_empty() => None,
            (Ok(game), _) => Some(("By the marks as written", running_totals(game))),
            (Err(_), [only]) => Some(("By the one game that fits", running_totals(only))),
            (Err(_), _) => None,
        };
        let (repairs, count) = (audit.repairs(), audit.fits().unwrap_or(audit.repairs().len() as u64));
        if count > 0 {
            let what = match audit.steps {
                0 => "Games that fit",
                1 => "Games that fit with one change, most likely first",
                _ => "Games that fit with two balls changed, most likely first",
            };
            let some = if repairs.len() > MAX_REPAIRS_SHOWN {
                format!(" ({MAX_REPAIRS_SHOWN} of {count})")
            } else {
                String::new()
            };
            drawn.notes.push(format!("{what}{some}:"));
            drawn.notes.extend(repairs.iter().take(MAX_REPAIRS_SHOWN).map(|repair| format!("  {repair}")));
        }
        if !audit.suspects.is_empty() && audit.findings().iter().any(|finding| !finding.is_certain()) {
            let frames: Vec<String> = audit.suspects.iter().map(u8::to_string).collect();
            let plural = if frames.len() > 1 { "s" } else { "" };
            drawn.notes.push(format!(
                "This is not certain. On the original card, check frame{plural} {}.",
                frames.join(", ")
            ));
        }
        drawn
    }

    /// Adds each frame's sum, the balls that gave its bonus, and how many times each ball counts.
    #[must_use]
    pub fn explained(mut self, game: &Game) -> Self {
        self.notes.extend(explanation(game));
        self
    }

    /// The lines that go beneath the card.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(super) fn bare(name: Option<&str>, game: &Game) -> Self {
        let mut boxes = running_totals(game).map(|total| FrameBox { total, ..FrameBox::default() });
        for (drawn, frame) in boxes.iter_mut().zip(game.frames()) {
            drawn.marks.extend(
                frame.balls().map(|ball| Glyph { text: ball.symbol().into(), is_split: ball.is_split() }),
            );
        }
        Self {
            name: printable(name.unwrap_or_default()).into_owned(),
            boxes,
            right_totals: None,
            notes: Vec::new(),
        }
    }

    fn as_written(card: &Card) -> Self {
        let mut drawn =
            Self::bare(card.name(), card.game().unwrap_or(&Game::new())).with_leaves_and_bowlers(card);
        for (drawn, total) in drawn.boxes.iter_mut().zip(card.written_running_totals()) {
            drawn.total = total;
        }
        drawn.boxes[9].total = drawn.boxes[9].total.or(card.written_total());
        if card.game().is_err() {
            for (frame, written) in card.written().frames().enumerate() {
                let drawn = &mut drawn.boxes[frame.min(9)];
                for (mark, span) in written.marks().filter(|(mark, _)| *mark != Mark::Empty) {
                    let text = match mark.symbol() {
                        '?' => format!("{:.3}", printable(&card.text()[span])),
                        symbol => symbol.into(),
                    };
                    drawn.marks.push(Glyph { text, is_split: matches!(mark, Mark::Split(_)) });
                    drawn.marks_are_wrong |= mark == Mark::Unreadable;
                }
            }
        }
        for error in card.errors() {
            if let Some(frame) = error.frame() {
                drawn.boxes[usize::from(frame.clamp(1, 10)) - 1].marks_are_wrong = true;
            }
            drawn.notes.push(printable(&format!("{}: {error}", error.code())).into_owned());
        }
        drawn
    }
}
