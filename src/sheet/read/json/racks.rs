//! Reads the rest of a game's record: its kind, its leaves, and the bowler of each frame.

use std::ops::Range;

use super::tree::Node;
use crate::card::draft::Draft;
use crate::sheet::read::lineup;
use crate::sheet::text::column_heading::Heading;
use crate::sheet::text::kinds::{KindCell, kind_asked_by};
use crate::sheet::text::leaves::{LeaveCell, LeaveHeading};
use crate::{Error, ErrorKind, GameKind, Leave, Left, NoTap};

/// The kind that a record's values give it, and the rule in one such as `"no_tap": 9`.
pub(super) fn kind(text: &str, record: &Node) -> (GameKind, Option<NoTap>) {
    let is_open = |value: &&Node| {
        value.is_scalar() && !matches!(value.heading, Heading::Name | Heading::NamePart | Heading::Team)
    };
    let values = || record.entries().iter().filter(is_open).map(|value| (value.key, value.text(text)));
    let rule = values().find_map(|(key, value)| {
        NoTap::new(value.parse().ok()?).filter(|_| kind_asked_by(key) == Some(GameKind::NoTap))
    });
    (values().filter_map(|(key, value)| KindCell::under(key).kind_in(value)).max().unwrap_or_default(), rule)
}

/// The values of an object whose keys mean a leave or a split.
fn leave_values<'a>(node: &Node<'a>) -> impl Iterator<Item = (LeaveHeading, &'a Node<'a>)> {
    node.entries().iter().filter_map(|value| match value.heading {
        Heading::Left(asked) => Some((asked, value)),
        _ => None,
    })
}

/// Gives a draft, whose text begins at byte `start`, the leaves in its `record` and in the frames or balls of its `marks`.
/// Returns the bytes that they take.
pub(super) fn add_leaves(
    draft: &mut Draft,
    text: &str,
    start: usize,
    record: &Node,
    marks: &Node,
) -> Vec<Range<usize>> {
    let (mut all, within) = (Vec::new(), |node: &Node| node.span.start - start..node.span.end - start);
    let number = |node: &Node, wanted: Heading| {
        node.headed(|key| key == wanted).find_map(|value| value.text(text).parse().ok())
    };
    for (asked, list) in leave_values(record) {
        let leaving = balls_that_left_pins(draft);
        for (item, place) in list.items().iter().zip(1..=11) {
            // An object says which ball it belongs to. Other items go by position, in a list that has an item for
            // every frame, or for every ball that left pins.
            match (
                number(item, Heading::FrameNumber),
                item.headed(|key| matches!(key, Heading::Pins | Heading::Left(_))).next(),
            ) {
                (Some(frame), Some(pins)) => all.push(LeaveCell {
                    ball: number(item, Heading::BallNumber),
                    ..asked.at(within(pins), frame)
                }),
                _ if list.items().len() == draft.frames().len() => all.push(asked.at(within(item), place)),
                _ if list.items().len() == leaving.len() => {
                    let (frame, ball) = leaving[usize::from(place) - 1];
                    all.push(LeaveCell { ball: Some(ball), ..asked.at(within(item), frame) })
                }
                _ => {}
            }
        }
    }
    let inner = marks
        .items()
        .iter()
        .filter(|item| !item.is_scalar())
        .flat_map(|item| item.entries().iter().flat_map(Node::items).chain(item.items()));
    for object in marks.items().iter().chain(inner).filter(|object| leave_values(object).next().is_some()) {
        let balls = (1..).zip(draft.frames().iter()).flat_map(|(frame, written)| {
            (1..).zip(written.marks()).map(move |(ball, mark)| (frame, ball, mark))
        });
        let balls_within: Vec<_> =
            balls.filter(|(.., mark)| within(object).contains(&mark.span().start)).collect();
        for (asked, value) in leave_values(object) {
            let ball = asked
                .ball
                .or(asked.frame)
                .or(balls_within.first().filter(|_| balls_within.len() == 1).map(|&(_, ball, _)| ball));
            all.extend(
                balls_within.first().map(|&(frame, ..)| LeaveCell { ball, ..asked.at(within(value), frame) }),
            );
        }
    }
    draft.add_leaves(&all);
    all.iter().map(|leave| leave.moved(start).cell).collect()
}

/// The frame and the ball, both from 1, of each first ball that was no strike.
fn balls_that_left_pins(draft: &Draft) -> Vec<(u8, u8)> {
    let mut leaving = Vec::new();
    for (frame, written) in (1..=10).zip(draft.frames().iter()) {
        leaving.extend(
            written
                .first_balls()
                .iter()
                .filter(|(_, count)| *count < 10)
                .map(|&(ball, _)| (frame, ball as u8 + 1)),
        );
    }
    leaving
}

/// Gives a draft the bowlers that its frames name, or that its record lists for them.
pub(super) fn add_bowlers(draft: &mut Draft, text: &str, record: &Node, marks: &Node) {
    fn names<'a>(node: &Node<'a>) -> impl Iterator<Item = &'a Node<'a>> {
        node.headed(|key| key == Heading::Name)
    }
    let mut each: Vec<&Node> = marks.items().iter().filter_map(|frame| names(frame).next()).collect();
    let is_baker = draft.facts.kind == GameKind::Baker || draft.options.baker;
    if each.is_empty() {
        let is_order = |list: &&Node| {
            list.heading != Heading::Marks && !list.is_scalar() && lineup::is_word_for(list.key)
        };
        let orders = record.entries().iter().filter(is_order);
        each.extend(
            names(record).chain(orders).map(Node::items).find(|list| !list.is_empty()).unwrap_or_default(),
        );
    } else if each.len() != marks.items().len() {
        return;
    }
    let each: Vec<String> =
        each.iter().filter(|name| name.is_scalar()).map(|name| name.text(text).to_owned()).collect();
    let is_baker_order = is_baker && (1..=10).contains(&each.len());
    let names_every_frame = || each.len() == draft.frames().len() && lineup::count(&each) > 1;
    if is_baker_order || names_every_frame() {
        draft.set_bowlers(each);
    }
}

/// Gives a draft, whose text begins at byte `start`, the `leaves` and `bowlers` of a record that tenpin wrote.
/// Returns the bytes of the leaves.
pub(super) fn add_stated(draft: &mut Draft, text: &str, start: usize, record: &Node) -> Option<Range<usize>> {
    let bowlers = record.get("bowlers").map(Node::items).unwrap_or_default();
    draft.bowlers = bowlers.iter().map(|name| name.text(text).to_owned()).collect();

    let list = record.get("leaves")?;
    let span = list.span.start - start..list.span.end - start;
    let number = |node: &Node| node.text(text).parse::<u8>().ok();
    let read = |item: &Node| {
        let pins: Vec<u8> = item.get("pins")?.items().iter().map(number).collect::<Option<_>>()?;
        Some(Left {
            frame: number(item.get("frame")?)?,
            ball: number(item.get("ball")?)?,
            leave: Leave::new(pins)?,
        })
    };
    match list.items().iter().map(read).collect::<Option<Vec<Left>>>() {
        Some(leaves) => draft.add_stated_leaves(&leaves, span),
        None => {
            let warning = Error::from(ErrorKind::WrongLeave)
                .because("a leave is incomplete, so this game's leaves were not counted")
                .with_help("give each leave its `frame`, `ball` and `pins`");
            draft.doubt(warning, span);
        }
    }
    Some(list.span.clone())
}
