//! The ways in which one JSON value can be a game: notation, a list of rolls, or a list of frames.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::tree::{Node, Value};
use crate::Options;
use crate::card::draft::Draft;
use crate::notation::boxes::Placed;
use crate::notation::totals::Total;
use crate::sheet::keywords::Term;
use crate::sheet::text::cells::figure;
use crate::sheet::text::cells::{is_ball, is_frame};
use crate::sheet::text::column_heading::Heading;
use crate::sheet::text::sorting::is_long_game;

/// Frames 11 and 12 may hold fill balls. All later ones are refused alike.
const PAST_LAST_FRAME: u8 = 13;

/// Under an unknown key, a list must be most of a game to be taken for one.
const LEAST_UNLABELLED_ITEMS: usize = 9;
/// A list of more than twice a game's balls is something else, and not a game with a mistake.
const MOST_ITEMS: usize = 48;

/// The values of one frame's balls.
type Balls<'a> = SmallVec<[&'a Node; 3]>;

/// The balls of one game, as JSON holds them.
pub(super) enum JsonGame {
    Notation(Range<usize>),
    Cells { cells: Vec<Placed>, are_balls: bool, running: Vec<Option<Total>> },
}

/// The values under the keys that have this heading.
pub(super) fn under(node: &Node, wanted: impl Fn(Heading) -> bool) -> impl Iterator<Item = &Node> {
    node.entries().iter().map(|(_, node)| node).filter(move |node| wanted(node.heading))
}

/// The balls of one frame: a string, a list, or an object that has either or has a key for each ball.
fn balls(frame: &Node) -> Option<Balls<'_>> {
    match &frame.value {
        Value::List(items) if items.len() <= 3 => items.iter().map(ball).collect(),
        Value::List(_) | Value::TooDeep => None,
        Value::Object(_) => {
            let numbered: Balls<'_> = under(frame, |key| matches!(key, Heading::Roll(1..=3)))
                .filter(|node| node.is_scalar())
                .collect();
            let listed = || under(frame, |key| matches!(key, Heading::Marks | Heading::Pins)).find_map(balls);
            if numbered.is_empty() { listed() } else { Some(numbered) }
        }
        _ => Some(smallvec![frame]),
    }
}

/// A record that has a name is a game, however short, unless it has a frame number.
fn is_game(record: &Node) -> bool {
    let has = |wanted: Heading| under(record, move |key| key == wanted).next().is_some();
    has(Heading::Name) && !has(Heading::FrameNumber)
}

fn ball(item: &Node) -> Option<&Node> {
    [item].into_iter().chain(under(item, |key| key == Heading::Pins)).find(|pins| pins.is_scalar())
}

impl JsonGame {
    /// The marks of `node`, if it is one game. If its key is not a word for marks, it must be long enough to be
    /// recognised.
    pub(super) fn of(
        text: &str,
        node: &Node,
        heading: Option<Heading>,
        are_frames: bool,
        options: Options,
    ) -> Option<Self> {
        let is_worded = heading.is_none_or(|heading| matches!(heading, Heading::Marks | Heading::Pins));
        let items = match &node.value {
            _ if matches!(
                heading,
                Some(
                    Heading::Aside
                        | Heading::Left(_)
                        | Heading::Remark
                        | Heading::Running
                        | Heading::Name
                        | Heading::Date
                )
            ) =>
            {
                return None;
            }
            Value::Text(game)
                if (is_worded && heading.is_some() && !game.is_empty()) || is_long_game(game, options) =>
            {
                return Some(Self::Notation(node.span.clone()));
            }
            Value::List(items)
                if (if is_worded { 1 } else { LEAST_UNLABELLED_ITEMS }..=MOST_ITEMS)
                    .contains(&items.len()) =>
            {
                items
            }
            _ => return None,
        };
        let is_flat = items.iter().all(|item| ball(item).is_some());
        let mut cells = Vec::with_capacity(items.len());
        let mut are_balls = true;
        for (place, item) in (1..).zip(items) {
            for ball in balls(item).filter(|_| are_frames || !is_game(item))? {
                are_balls &= !matches!(&ball.value, Value::Text(text) if !is_ball(text));
                cells.push(Placed::new(ball.span.clone(), PAST_LAST_FRAME.min(place)));
            }
        }
        if is_flat && are_balls {
            cells.iter_mut().for_each(|cell| cell.frame = 0);
        }
        let texts = || cells.iter().map(|cell| &text[cell.span()]).filter(|ball| !ball.is_empty());
        let fitting = texts().filter(|ball| if are_balls { is_ball(ball) } else { is_frame(ball) }).count();
        // `frameScore` is a frame's own score as often as not.
        let is_running = |key: &str, value: &Node| {
            value.heading == Heading::Running
                && !key.to_lowercase().starts_with("frame")
                && Term::of(key) != Some(Term::Score)
        };
        let running = |item: &Node| {
            item.entries()
                .iter()
                .find(|(key, value)| is_running(key, value))
                .and_then(|(_, total)| figure(text, total.span.clone()))
        };
        let running = if is_flat { Vec::new() } else { items.iter().map(running).collect() };
        (2 * fitting > texts().count()).then_some(Self::Cells { cells, are_balls, running })
    }

    /// Reads them into a draft whose text begins at byte `start`, and adds the bytes that it used.
    pub(super) fn read(&self, draft: &mut Draft, start: usize, used: &mut Vec<Range<usize>>) {
        let moved = |span: Range<usize>| span.start - start..span.end - start;
        match self {
            Self::Notation(span) => {
                draft.read_line(moved(span.clone()), draft.options);
                used.extend(Some(draft.frames().span()).map(|span| start + span.start..start + span.end));
            }
            Self::Cells { cells, are_balls, .. } => {
                used.extend(cells.iter().map(|cell| cell.span()));
                let cells: Vec<Placed> =
                    cells.iter().map(|cell| Placed::new(moved(cell.span()), cell.frame)).collect();
                draft.read_boxes(&cells, *are_balls);
            }
        }
    }
}
