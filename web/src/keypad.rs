//! The card grid: which marks fit a box, what a key does, and which box comes next.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tenpin::{Card, Error, ErrorKind, Reading};

use crate::draft::{Draft, drafts, edits};
use crate::settings::Settings;
use crate::text::Text;

const MARKS: &str = "123456789-X/F?";
const SMUDGE: &str = "?";

/// The most bowlers that are on the grid at once.
const PAGE: usize = 8;

/// A box of the grid. All count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Cursor {
    card: usize,
    frame: usize,
    ball: usize,
    is_total: bool,
    /// Whether a digit adds to the total in the box, and does not replace it.
    is_typing: bool,
}

/// The rules, as they are asked about one frame at a time, so that a fault in another frame does not matter.
struct Rules<'a>(&'a Settings);

impl Rules<'_> {
    fn play(&self, frame: usize, marks: &[String]) -> Card {
        Card::parse(&("9- ".repeat(frame) + &marks.concat()), self.0.options().reading(Reading::Marks))
    }

    fn fits(&self, frame: usize, marks: &[String]) -> bool {
        let card = self.play(frame, marks);
        let is_smudged = |error: &Error| error.kind() == ErrorKind::Unreadable;
        card.warnings().is_empty()
            && card.written().frames().count() == frame + 1
            && card.game().err().is_none_or(is_smudged)
    }

    /// A frame that cannot be played is complete once it has filled its boxes.
    fn is_complete(&self, frame: usize, marks: &[String]) -> bool {
        let may_fill = frame == 9 && marks.iter().any(|mark| ["X", "/", SMUDGE].contains(&mark.as_str()));
        match self.play(frame, marks).game() {
            Ok(game) => game.next_ball().is_none_or(|(next, _)| usize::from(next) > frame + 1),
            Err(_) => marks.len() >= 2 + usize::from(may_fill),
        }
    }

    /// The first empty box of a card, unless it is full.
    fn next_box(&self, draft: &Draft) -> Option<(usize, usize)> {
        let count = draft.frames.len();
        let open = draft.frames.last().filter(|marks| count <= 10 && !self.is_complete(count - 1, marks));
        open.map(|marks| (count - 1, marks.len())).or((count < 10).then_some((count, 0)))
    }

    /// The nearest box that can be filled. With none given, that of the bowler who is up.
    fn settle(&self, all: &[Draft], cursor: Option<Cursor>) -> Cursor {
        let up = || all.iter().position(|draft| self.next_box(draft).is_some()).unwrap_or(0);
        let mut cursor =
            cursor.unwrap_or_else(|| Cursor { card: up(), frame: 9, ball: 2, ..Cursor::default() });
        (cursor.card, cursor.frame) = (cursor.card.min(all.len().saturating_sub(1)), cursor.frame.min(9));
        if let Some(draft) = all.get(cursor.card).filter(|_| !cursor.is_total) {
            let marks = draft.frames.get(cursor.frame).map_or(0, Vec::len);
            (cursor.frame, cursor.ball) = match self.next_box(draft) {
                Some(next) if next <= (cursor.frame, cursor.ball) => next,
                _ => (cursor.frame, cursor.ball.min(marks.saturating_sub(1))),
            };
        }
        cursor
    }

    fn put(&self, draft: &mut Draft, Cursor { frame, ball, .. }: Cursor, mark: String) {
        draft.frames.resize(draft.frames.len().max(frame + 1), Vec::new());
        let (is_last, marks) = (frame + 1 == draft.frames.len(), &mut draft.frames[frame]);
        marks.splice(ball..marks.len().min(ball + 1), [mark]);
        match (ball + 1..=marks.len()).find(|&count| self.is_complete(frame, &marks[..count])) {
            Some(count) => marks.truncate(count),
            // A box cannot stay empty with frames after it.
            None => marks.extend((!is_last).then(|| SMUDGE.into())),
        }
    }

    fn advance(&self, all: &[Draft], cursor: Cursor, takes_turns: bool) -> Cursor {
        let (draft, start) = (&all[cursor.card], Cursor { card: cursor.card, ..Cursor::default() });
        let marks = draft.frames.get(cursor.frame).map_or(&[][..], Vec::as_slice);
        let page = cursor.card / PAGE * PAGE..all.len().min((cursor.card / PAGE + 1) * PAGE);
        let up = page
            .filter_map(|card| self.next_box(&all[card]).map(|(frame, ball)| (ball == 0, frame, card, ball)))
            .min();
        match (cursor.is_total, up) {
            (true, _) if cursor.frame < 9 => Cursor { frame: cursor.frame + 1, is_total: true, ..start },
            (true, _) if cursor.card + 1 < all.len() => Cursor { card: cursor.card + 1, ..start },
            (true, _) => Cursor { is_typing: false, ..cursor },
            _ if cursor.ball + 1 < marks.len() || !self.is_complete(cursor.frame, marks) => {
                Cursor { ball: cursor.ball + 1, ..cursor }
            }
            (_, Some((_, frame, card, ball))) if takes_turns => Cursor { card, frame, ball, ..start },
            _ if cursor.frame < 9 => Cursor { frame: cursor.frame + 1, ..start },
            _ if takes_turns => cursor,
            _ => Cursor { is_total: true, ..start },
        }
    }
}

pub(crate) fn grid(settings: &Settings, text: &Text<'_>, cursor: Option<Cursor>) -> Result<Value, Error> {
    let (all, rules) = (drafts(settings, text.all)?, Rules(settings));
    let cursor = rules.settle(&all, cursor);
    let before = all
        .get(cursor.card)
        .and_then(|draft| draft.frames.get(cursor.frame))
        .map_or(&[][..], |marks| &marks[..cursor.ball.min(marks.len())]);
    let fits = |mark: &String| rules.fits(cursor.frame, &[before, std::slice::from_ref(mark)].concat());
    let row = |(index, draft): (usize, &Draft)| {
        let game = draft.card.as_ref().and_then(|card| card.game().ok());
        let audit = draft.card.as_ref().map(|card| card.check());
        let findings =
            audit.iter().flat_map(|audit| audit.findings()).filter(|finding| finding.code() != "unfinished");
        let error = draft
            .card
            .as_ref()
            .and_then(|card| card.game().err())
            .filter(|error| error.kind() != ErrorKind::Unreadable);
        let faults = error
            .map(|error| (error.frame(), error.to_string()))
            .into_iter()
            .chain(findings.map(|own| (own.frame(), own.to_string())));
        json!({
            "index": index,
            "name": draft.name,
            "frames": draft.frames,
            "written": draft.totals,
            "running": game.iter().flat_map(|game| game.running_totals()).collect::<Vec<_>>(),
            "score": game.and_then(|game| game.score().ok()),
            "best": game.map(tenpin::Game::max_score),
            "faults": faults.map(|(frame, message)| json!({ "frame": frame, "message": message })).collect::<Vec<_>>(),
        })
    };
    Ok(json!({
        "rows": all.iter().enumerate().skip(cursor.card / PAGE * PAGE).take(PAGE).map(row).collect::<Vec<_>>(),
        "count": all.len(),
        "cursor": cursor,
        "fits": MARKS.chars().map(String::from).filter(fits).collect::<Vec<_>>(),
    }))
}

/// The edits that a key makes and the box that comes next, or null if the text cannot take it.
pub(crate) fn press(
    settings: &Settings,
    text: &Text<'_>,
    cursor: Option<Cursor>,
    key: &str,
    takes_turns: bool,
) -> Result<Value, Error> {
    let (all, rules) = (drafts(settings, text.all)?, Rules(settings));
    let mut cursor = rules.settle(&all, cursor);
    let Some(own) = all.get(cursor.card) else { return Ok(Value::Null) };
    let is_empty = own.frames.get(cursor.frame).is_none_or(|marks| cursor.ball >= marks.len());
    if ["back", "split"].contains(&key) && !cursor.is_total && is_empty {
        cursor = last_ball(&all, cursor, takes_turns);
    }
    let (mut wanted, mut advances) = (all[cursor.card].clone(), false);
    match key {
        "next" => advances = true,
        _ if cursor.is_total => advances = type_total(&mut wanted, &mut cursor, key),
        "back" => erase(&mut wanted, cursor),
        "split" => {
            let first = wanted.frames.get_mut(cursor.frame).and_then(|marks| {
                marks.iter_mut().take(cursor.ball + 1).rfind(|mark| mark.contains(char::is_numeric))
            });
            first.into_iter().for_each(|mark| {
                *mark = if mark.len() > 1 { mark.replace(['(', ')'], "") } else { format!("({mark})") }
            });
            advances = is_empty;
        }
        _ => {
            rules.put(&mut wanted, cursor, key.replace('0', "-"));
            advances = true;
        }
    }
    let Some(edits) = edits(settings, text, &all, cursor.card, &wanted) else { return Ok(Value::Null) };
    let mut all = all;
    all[cursor.card] = wanted;
    Ok(
        json!({ "edits": edits, "cursor": if advances { rules.advance(&all, cursor, takes_turns) } else { cursor } }),
    )
}

/// The ball that was entered last: the bowler's own or, between turns, that of the bowler before.
fn last_ball(all: &[Draft], cursor: Cursor, takes_turns: bool) -> Cursor {
    let page = (cursor.card / PAGE * PAGE..all.len())
        .take(PAGE)
        .filter(|&card| all[card].frames.len() <= cursor.frame + 1);
    let card = page
        .max_by_key(|&card| all[card].frames.len())
        .filter(|_| takes_turns && cursor.ball == 0)
        .unwrap_or(cursor.card);
    let frames = &all[card].frames;
    Cursor {
        card,
        frame: frames.len().saturating_sub(1),
        ball: frames.last().map_or(0, |marks| marks.len().saturating_sub(1)),
        ..cursor
    }
}

/// The card's last mark goes, and any other becomes a smudge.
fn erase(draft: &mut Draft, Cursor { frame, ball, .. }: Cursor) {
    let is_last_frame = frame + 1 == draft.frames.len();
    let Some(marks) = draft.frames.get_mut(frame).filter(|marks| ball < marks.len()) else { return };
    if is_last_frame && ball + 1 == marks.len() {
        marks.pop();
        draft.frames.pop_if(|marks| marks.is_empty());
    } else {
        marks[ball] = SMUDGE.into();
    }
}

/// Returns whether the total can have no more digits.
fn type_total(draft: &mut Draft, cursor: &mut Cursor, key: &str) -> bool {
    if key == "back" && draft.totals[cursor.frame].is_none() {
        cursor.frame = cursor.frame.saturating_sub(1);
    }
    let total = &mut draft.totals[cursor.frame];
    *total = match key.parse::<u16>() {
        Ok(digit) => Some(10 * total.filter(|&total| cursor.is_typing && total < 100).unwrap_or(0) + digit),
        Err(_) if key == "back" => total.map(|total| total / 10).filter(|&total| total > 0),
        Err(_) if key == SMUDGE => None,
        Err(_) => return false,
    };
    cursor.is_typing = true;
    // A frame adds 30 at most.
    key != "back" && total.is_none_or(|total| usize::from(total) * 10 > 30 * (cursor.frame + 1))
}
