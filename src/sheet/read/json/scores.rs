//! The scores of a JSON record that has no marks.

use super::tree::{Node, Value};
use crate::sheet::keywords::{Term, is_other_figure};
use crate::sheet::part::figure::{PERFECT, is_blind, value};
use crate::sheet::text::column_heading::Heading;

/// Below this, a number is likelier to be a ball, a frame or some points.
const LEAST_LIKELY_SCORE: i32 = 31;
/// This many rising numbers are one game's running totals.
const TOTALS_OF_A_GAME: usize = 9;

pub(super) fn pins(text: &str, node: &Node) -> Option<i32> {
    value(node.text(text)).filter(|_| node.is_scalar())
}

/// The values that are not null, if all are numbers and most could be a game's score. Ten that rise are running totals.
pub(super) fn as_scores<'a>(
    text: &str,
    nodes: impl IntoIterator<Item = &'a Node<'a>>,
) -> Option<Vec<&'a Node<'a>>> {
    let nodes: Vec<&Node> = nodes.into_iter().filter(|node| !matches!(node.value, Value::Null)).collect();
    let all: Vec<i32> = nodes
        .iter()
        .filter(|node| !is_blind(node.text(text)) || pins(text, node).is_some())
        .map(|node| pins(text, node))
        .collect::<Option<_>>()?;
    let likely = all.iter().filter(|pins| (LEAST_LIKELY_SCORE..=PERFECT).contains(*pins)).count();
    (2 * likely >= all.len().max(1) && !(all.len() >= TOTALS_OF_A_GAME && all.is_sorted())).then_some(nodes)
}

/// A record's scores, and its series if it gives one. The scores may have a key each, be in one list, or be a
/// single score.
pub(super) fn of<'a>(
    text: &str,
    record: &'a Node<'a>,
    is_named: bool,
) -> Option<(Vec<&'a Node<'a>>, Option<&'a Node<'a>>)> {
    let has_marks = |node: &Node| {
        !node.items().is_empty() || matches!(&node.value, Value::Text(text) if !text.is_empty())
    };
    if record
        .headed(|key| matches!(key, Heading::Marks | Heading::Frame(_) | Heading::Ball { .. }))
        .any(has_marks)
    {
        return None;
    }
    let is_list = |node: &&Node| {
        let key = node.key;
        let term = Term::of(key.trim_end_matches('s')).or(Term::of(key));
        matches!(term, Some(Term::Game | Term::Score | Term::Scratch | Term::Series | Term::Title))
            && !is_other_figure(key)
            && as_scores(text, node.items()).is_some()
    };
    let lists: Vec<&Node> = record.entries().iter().filter(is_list).collect();
    let keyed =
        as_scores(text, record.headed(|key| matches!(key, Heading::ScoreAt(_) | Heading::Game(Some(_)))));
    let sum = [Heading::Scratch, Heading::Series, Heading::Total]
        .into_iter()
        .find_map(|wanted| record.headed(move |key| key == wanted).find(|node| pins(text, node).is_some()));
    // Beside a count of games a total is the pinfall of standings, and with no bowler it may be a team's.
    let is_counted = record.entries().iter().any(|Node { key, .. }| {
        key.eq_ignore_ascii_case("games") || (!is_named && Term::of(key) == Some(Term::Total))
    });
    match (keyed, &lists[..]) {
        (Some(scores), []) => Some((scores, sum)),
        (None, [list]) => Some((as_scores(text, list.items())?, sum)),
        (None, []) => {
            Some((as_scores(text, sum.filter(|sum| sum.heading != Heading::Series && !is_counted))?, None))
        }
        _ => None,
    }
}
