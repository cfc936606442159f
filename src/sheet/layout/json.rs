//! JSON of roll lists, frames or notation, at any depth. Its keys are read as headers are.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;

use crate::notation::LONGEST_LINE;
use crate::notation::boxes::Placed;
use crate::sheet::bind::{Binder, Naming};
use crate::sheet::columns::figure;
use crate::sheet::heading::Heading;
use crate::sheet::source::{Form, Row};
use crate::sheet::vocabulary::{Term, is_surname};
use crate::totals::Total;
use crate::{Error, ErrorKind, Role};

/// No export nests deeper, and each level parses its text again.
const DEEPEST: usize = 16;

/// A JSON value and its bytes. Those of a string leave out its quotes.
struct Node {
    span: Range<usize>,
    value: Value,
}

enum Value {
    Null,
    Text(String),
    Other,
    List(Vec<Node>),
    Object(Vec<(String, Node)>),
}

/// What the objects around a game say of it.
#[derive(Clone, Default)]
struct Context {
    name: String,
    facts: [String; 3],
}

/// How one game's marks are given.
enum Marks {
    Notation(Range<usize>),
    Cells { cells: Vec<Placed>, are_balls: bool, running: Vec<Option<Total>> },
}

struct Reader<'a, 'b> {
    row: Row<'a>,
    out: &'b mut Binder,
    /// The first byte and the number of the first line that has no account yet.
    line: (usize, u64),
}

pub(crate) fn read(row: Row<'_>, out: &mut Binder) -> bool {
    let text = row.text.trim_end_matches([',', ' ']);
    let root = match serde_json::from_str::<&RawValue>(text) {
        Ok(root) => node(row.text, root, 0),
        // Brackets are notation too.
        Err(_) if !text.contains('\n') && !text.contains("\":") => return false,
        Err(error) => {
            let line = row.text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
            let at = (0..error.column().min(line.len()))
                .rfind(|&at| line.is_char_boundary(at))
                .filter(|&at| at < LONGEST_LINE)
                .unwrap_or(0);
            let shown = Row {
                text: if line.len() > LONGEST_LINE { "…" } else { line },
                number: row.number + error.line().max(1) as u64 - 1,
                form: Form::Plain,
            };
            let cause = error.to_string();
            let error =
                Error::from(ErrorKind::BadJson).because(cause.split(" at line").next().unwrap_or_default());
            let mut reader = Reader { row, out, line: (0, row.number) };
            reader.account_for(line.as_ptr() as usize - row.text.as_ptr() as usize, Role::Text);
            reader.out.refuse(
                shown,
                at.min(shown.text.len())..at.min(shown.text.len()),
                error.with_help("export the file again, whole"),
            );
            return reader.account_for(row.text.len() + 1, Role::Text);
        }
    };
    let mut reader = Reader { row, out, line: (0, row.number) };
    reader.walk(&root, None, &Context::default());
    reader.account_for(row.text.len() + 1, Role::Text)
}

fn node(text: &str, raw: &RawValue, depth: usize) -> Node {
    let (json, start) = (raw.get(), raw.get().as_ptr() as usize - text.as_ptr() as usize);
    let (span, inner) = (start..start + json.len(), |raw| node(text, raw, depth + 1));
    let value = match json.as_bytes()[0] {
        b'[' if depth < DEEPEST => Value::List(
            serde_json::from_str::<Vec<&RawValue>>(json).unwrap_or_default().into_iter().map(inner).collect(),
        ),
        b'{' if depth < DEEPEST => {
            let entries = serde_json::from_str::<BTreeMap<String, &RawValue>>(json).unwrap_or_default();
            let mut entries: Vec<_> = entries.into_iter().map(|(key, raw)| (key, inner(raw))).collect();
            entries.sort_by_key(|(_, node)| node.span.start);
            Value::Object(entries)
        }
        b'"' => {
            return Node {
                span: start + 1..span.end - 1,
                value: Value::Text(serde_json::from_str(json).unwrap_or_default()),
            };
        }
        b'n' => return Node { span: start..start, value: Value::Null },
        _ => Value::Other,
    };
    Node { span, value }
}

fn is_name(key: &str) -> bool {
    is_surname(key) || (Heading::of(key).is_unknown() && key.starts_with(char::is_uppercase))
}

impl Node {
    fn is_scalar(&self) -> bool {
        !matches!(self.value, Value::List(_) | Value::Object(_))
    }

    fn get(&self, wanted: impl Fn(Heading) -> bool) -> impl Iterator<Item = &Self> {
        let entries = if let Value::Object(entries) = &self.value { &entries[..] } else { &[] };
        entries.iter().filter(move |(key, _)| wanted(Heading::of(key))).map(|(_, node)| node)
    }

    /// The balls of one frame: a string, a list, or an object that has either or has a key for each ball.
    fn balls(&self) -> Option<Vec<&Self>> {
        let ball = |node: &'_ Self| -> Option<usize> { node.is_scalar().then_some(0) };
        match &self.value {
            Value::List(items) if items.len() <= 3 => items
                .iter()
                .map(|item| {
                    ball(item)
                        .map(|_| item)
                        .or_else(|| item.get(|key| key == Heading::Pins).find(|pins| pins.is_scalar()))
                })
                .collect(),
            Value::List(_) => None,
            Value::Object(_) => {
                let numbered: Vec<_> = self
                    .get(|key| matches!(key, Heading::Roll(1..=3)))
                    .filter(|node| node.is_scalar())
                    .collect();
                let listed =
                    || self.get(|key| matches!(key, Heading::Marks | Heading::Pins)).find_map(Self::balls);
                if numbered.is_empty() { listed() } else { Some(numbered) }
            }
            _ => Some(vec![self]),
        }
    }
}

impl Reader<'_, '_> {
    fn walk(&mut self, node: &Node, key: Option<&str>, around: &Context) {
        let mut context = around.clone();
        if let Some(key) = key.filter(|key| is_name(key)) {
            context.name = key.to_owned();
        }
        if let Some(marks) = self.marks(node, key) {
            return self.game(node, node, marks, &context);
        }
        match &node.value {
            Value::List(items) => items
                .iter()
                .for_each(|item| self.walk(item, key.filter(|key| Term::of(key).is_some()), &context)),
            Value::Object(entries) => {
                let text = |wanted: Heading| {
                    node.get(move |key| key == wanted)
                        .find(|value| value.is_scalar())
                        .map(|value| self.text_of(value))
                };
                for (fact, wanted) in
                    context.facts.iter_mut().zip([Heading::Date, Heading::Team, Heading::Game(None)])
                {
                    text(wanted)
                        .filter(|text| {
                            text.len() < 80 && (wanted != Heading::Game(None) || text.parse::<u32>().is_ok())
                        })
                        .into_iter()
                        .for_each(|text| *fact = text);
                }
                let parts: Vec<String> =
                    node.get(|key| key == Heading::NamePart).map(|part| self.text_of(part)).collect();
                if let Some(name) = text(Heading::Name).or((!parts.is_empty()).then(|| parts.join(" "))) {
                    // The name around a bowler's is the team's.
                    let outer = std::mem::replace(&mut context.name, name);
                    context.facts[1] =
                        if context.facts[1].is_empty() { outer } else { context.facts[1].clone() };
                }
                // tenpin's own records give the same game in several ways, and the notation keeps fouls and splits.

                let found = entries
                    .iter()
                    .filter(|(key, _)| !is_name(key))
                    .filter_map(|(key, value)| Some((key, value, self.marks(value, Some(key))?)));
                let found: Vec<_> = found.collect();
                let are_several = found.len() > 1
                    && found.iter().all(|(key, ..)| {
                        matches!(
                            Heading::of(key),
                            Heading::Game(Some(_)) | Heading::Other | Heading::Numbered { .. }
                        )
                    });
                match found.into_iter().min_by_key(|(key, _, marks)| {
                    (Heading::of(key) != Heading::Marks, !matches!(marks, Marks::Notation(_)))
                }) {
                    Some((_, value, marks)) if !are_several => self.game(node, value, marks, &context),
                    _ if entries
                        .iter()
                        .any(|(key, value)| key == "notation" && matches!(value.value, Value::Null)) =>
                    {
                        self.doubt(node, "its `notation` is null, as that of a refused game is")
                    }
                    _ => {
                        for (key, value) in entries {
                            // Where each key has a game and nothing else names them, the keys do.
                            let is_named =
                                are_several && context.name.is_empty() && Heading::of(key).is_unknown();
                            let named = is_named.then(|| Context { name: key.clone(), ..context.clone() });
                            self.walk(value, Some(key), named.as_ref().unwrap_or(&context));
                        }
                    }
                }
            }
            _ => {}
        }
    }

    fn text_of(&self, node: &Node) -> String {
        if let Value::Text(text) = &node.value {
            text.clone()
        } else {
            self.row.text[node.span.clone()].to_owned()
        }
    }

    /// The marks of `node`, if it is one game. Under a key that is no word for marks, it must be long enough to tell.
    fn marks(&self, node: &Node, key: Option<&str>) -> Option<Marks> {
        let (text, heading) =
            (self.row.text, key.map(|key| if is_name(key) { Heading::Other } else { Heading::of(key) }));
        let is_worded = heading.is_none_or(|heading| matches!(heading, Heading::Marks | Heading::Pins));
        if matches!(heading, Some(Heading::Aside | Heading::Running | Heading::Name | Heading::Date))
            || key == Some("repairs")
        {
            return None;
        }
        let items = match &node.value {
            Value::Text(game)
                if (is_worded && key.is_some() && !game.is_empty())
                    || super::whole::is_long_game(game, self.out.options) =>
            {
                return Some(Marks::Notation(node.span.clone()));
            }
            Value::List(items) if (if is_worded { 1 } else { 9 }..=48).contains(&items.len()) => items,
            _ => return None,
        };
        let frames: Vec<Vec<&Node>> = items.iter().map(Node::balls).collect::<Option<_>>()?;
        let texts =
            || frames.iter().flatten().map(|ball| &text[ball.span.clone()]).filter(|ball| !ball.is_empty());
        let is_flat = items
            .iter()
            .all(|item| item.is_scalar() || item.get(|key| key == Heading::Pins).any(Node::is_scalar));
        let are_balls = !frames
            .iter()
            .flatten()
            .any(|ball| matches!(&ball.value, Value::Text(text) if !super::down::is_ball(text)));
        let fitting = texts()
            .filter(|ball| if are_balls { super::down::is_ball(ball) } else { super::down::is_frame(ball) })
            .count();
        let frame_of = |place: usize| if is_flat && are_balls { 0 } else { place.min(13) as u8 };
        let cells = (1..).zip(&frames).flat_map(|(place, balls)| {
            balls.iter().map(move |ball| Placed::new(ball.span.clone(), frame_of(place)))
        });
        let is_cumulative =
            |key: &str| key.to_lowercase().contains("cumul") || key.to_lowercase().contains("running");
        let running = items.iter().map(|item| match &item.value {
            Value::Object(entries) if !is_flat => entries
                .iter()
                .find(|(key, _)| is_cumulative(key))
                .and_then(|(_, total)| figure(text, total.span.clone())),
            _ => None,
        });
        (2 * fitting > texts().count()).then(|| Marks::Cells {
            cells: cells.collect(),
            are_balls,
            running: running.collect(),
        })
    }

    /// Makes a card of `marks`, which are the value `own` of `record`.
    fn game(&mut self, record: &Node, own: &Node, marks: Marks, context: &Context) {
        let text = self.row.text;
        let total = record
            .get(|key| matches!(key, Heading::Total | Heading::Scratch))
            .find_map(|total| figure(text, total.span.clone()));
        let listed = record
            .get(|key| key == Heading::Running)
            .find_map(|list| if let Value::List(items) = &list.value { Some(items) } else { None });
        let listed =
            listed.map(|items| items.iter().map(|item| figure(text, item.span.clone())).collect::<Vec<_>>());
        let fits = record.span.len() <= LONGEST_LINE;
        let span = if fits { record.span.clone() } else { own.span.clone() };
        self.account_for(span.start, Role::Text);
        // The card begins with its line, unless that holds a whole file.
        let start = Some(self.line.0)
            .filter(|&start| start <= span.start && span.start - start < 1024)
            .unwrap_or(span.start);
        let number = self.line.1 - u64::from(self.line.0 > span.start);
        let mut card = self.out.card(Row { text: &text[start..span.end], number, form: Form::Plain });
        let moved = |total: Option<Total>| {
            total
                .filter(|total| fits || own.span.contains(&total.span().start))
                .map(|total| Total::new(total.value, total.span().start - start..total.span().end - start))
        };
        let running = match &marks {
            Marks::Cells { running, .. } if running.iter().any(Option::is_some) => Some(running),
            _ => listed.as_ref(),
        };
        card.totals.running = running.map(|running| std::array::from_fn(|frame| moved(*running.get(frame)?)));
        card.totals.game = moved(total);
        match marks {
            Marks::Notation(span) => card.read_line(span.start - start..span.end - start, self.out.options),
            Marks::Cells { cells, are_balls, .. } => {
                let cells: Vec<Placed> = cells
                    .iter()
                    .map(|cell| Placed::new(cell.span().start - start..cell.span().end - start, cell.frame))
                    .collect();
                card.read_boxes(&cells, are_balls);
            }
        }
        if !context.name.is_empty() {
            card.name.clone_from(&context.name);
        }
        card.facts.clone_from(&context.facts);
        self.account_for(span.end + 1, Role::Marks);
        self.out.game(card, 0, Naming::Own, "a game in JSON");
    }

    fn doubt(&mut self, node: &Node, why: &'static str) {
        self.account_for(node.span.start, Role::Text);
        let text = self.row.text[node.span.clone()].lines().next().unwrap_or_default();
        self.out.account(Row { text, number: self.line.1, form: Form::Plain }, Role::Doubtful, why);
    }

    /// Gives a role to each line that ends before byte `end`, and for marks to the line that holds it too.
    fn account_for(&mut self, end: usize, role: Role) -> bool {
        while let Some(rest) = self.row.text.get(self.line.0..).filter(|_| self.line.0 < end) {
            let within = &rest.as_bytes()[..rest.len().min(end - self.line.0)];
            let length = match memchr::memchr(b'\n', within) {
                Some(length) => length,
                None if role == Role::Marks || end > self.row.text.len() => {
                    rest.find('\n').unwrap_or(rest.len())
                }
                None => break,
            };
            let row = Row { text: &rest[..length], number: self.line.1, form: Form::Plain };
            if !row.text.trim().is_empty() {
                self.out.account(
                    row,
                    role,
                    if role == Role::Marks { "a game in JSON" } else { "JSON that holds no marks" },
                );
            }
            self.line = (self.line.0 + length + 1, self.line.1 + 1);
        }
        true
    }
}
