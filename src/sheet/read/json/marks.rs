//! The ways in which one JSON value can be a game: notation, a list of rolls, or a list of frames.

use std::ops::Range;

use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;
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
use crate::sheet::text::verdict::is_long_game;

/// Frames 11 and 12 may hold fill balls. All later ones are refused alike.
const PAST_LAST_FRAME: u8 = 13;

/// Under an unknown key, a list must be most of a game to be taken for one.
const LEAST_UNLABELLED_ITEMS: usize = 9;
/// A list of more than twice a game's balls is something else, and not a game with a mistake.
const MOST_ITEMS: usize = 48;

/// The bytes of `", "`. So short a gap between two balls can hide nothing, and counts as read.
const LONGEST_JOINT: usize = 4;

/// The values of one frame's balls.
type Balls<'a> = SmallVec<[&'a Node<'a>; 3]>;

/// The balls of one game, as JSON holds them.
pub(super) enum JsonGame<'a> {
    Notation(Range<usize>),
    Cells { cells: &'a [Placed], are_balls: bool, running: &'a [Option<Total>] },
}

/// The balls of one frame: a string, a list, or an object that has either or has a key for each ball.
fn balls<'a>(frame: &'a Node<'a>) -> Option<Balls<'a>> {
    match &frame.value {
        Value::List(items) if items.len() <= 3 => items.iter().map(ball).collect(),
        Value::List(_) | Value::TooDeep => None,
        Value::Object(_) => {
            let numbered: Balls<'_> = frame
                .headed(|key| matches!(key, Heading::Roll(1..=3)))
                .filter(|node| node.is_scalar())
                .collect();
            let listed = || frame.headed(|key| matches!(key, Heading::Marks | Heading::Pins)).find_map(balls);
            if numbered.is_empty() { listed() } else { Some(numbered) }
        }
        _ => Some(smallvec![frame]),
    }
}

/// A record that has a name is a game, however short, unless it has a frame number.
fn is_game(record: &Node) -> bool {
    let has = |wanted: Heading| record.headed(move |key| key == wanted).next().is_some();
    has(Heading::Name) && !has(Heading::FrameNumber)
}

fn ball<'a>(item: &'a Node<'a>) -> Option<&'a Node<'a>> {
    if item.is_scalar() {
        Some(item)
    } else {
        item.headed(|key| key == Heading::Pins).find(|pins| pins.is_scalar())
    }
}

/// `frameScore` is a frame's own score as often as not.
fn is_running_total(entry: &Node) -> bool {
    let is_of_frame =
        || entry.key.get(.."frame".len()).is_some_and(|start| start.eq_ignore_ascii_case("frame"));
    entry.heading == Heading::Running && !is_of_frame() && Term::of(entry.key) != Some(Term::Score)
}

impl<'a> JsonGame<'a> {
    /// The marks of `node`, if it is one game. If its key is not a word for marks, it must be long enough to be
    /// recognised.
    pub(super) fn of(
        arena: &'a Bump,
        text: &str,
        node: &Node,
        heading: Option<Heading>,
        are_frames: bool,
        options: Options,
    ) -> Option<Self> {
        let is_worded = heading.is_none_or(|heading| matches!(heading, Heading::Marks | Heading::Pins));
        let items = match node.value {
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
        let mut cells = ArenaVec::with_capacity_in(items.len(), arena);
        let mut are_balls = true;
        for (place, item) in (1..).zip(items) {
            let mut add = |ball: &Node| {
                are_balls &= !matches!(ball.value, Value::Text(text) if !is_ball(text));
                cells.push(Placed::new(ball.span.clone(), PAST_LAST_FRAME.min(place)));
            };
            match item.is_scalar() {
                true => add(item),
                false => balls(item).filter(|_| are_frames || !is_game(item))?.into_iter().for_each(add),
            }
        }
        if is_flat && are_balls {
            cells.iter_mut().for_each(|cell| cell.frame = 0);
        }
        let cells = cells.into_bump_slice();
        let texts = || cells.iter().filter(|cell| !cell.span().is_empty()).map(|cell| &text[cell.span()]);
        let fitting = texts().filter(|ball| if are_balls { is_ball(ball) } else { is_frame(ball) }).count();
        let running = |item: &Node| {
            figure(text, item.entries().iter().find(|entry| is_running_total(entry))?.span.clone())
        };
        let frames = if is_flat { &[] } else { items };
        let running = arena.alloc_slice_fill_iter(frames.iter().map(running));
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
                for cell in *cells {
                    match used.last_mut() {
                        Some(last) if (last.end..=last.end + LONGEST_JOINT).contains(&cell.span().start) => {
                            last.end = cell.span().end
                        }
                        _ => used.push(cell.span()),
                    }
                }
                let cells: SmallVec<[Placed; 32]> =
                    cells.iter().map(|cell| Placed::new(moved(cell.span()), cell.frame)).collect();
                draft.read_boxes(&cells, *are_balls);
            }
        }
    }
}
