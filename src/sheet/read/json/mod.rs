//! JSON of roll lists, frames or notation, at any depth. A long list is read an item at a time.

mod inherited;
mod marks;
mod racks;
mod records;
mod scores;
mod tree;

use std::ops::Range;

use bumpalo::Bump;
use bumpalo::collections::{CollectIn, Vec as ArenaVec};
use serde::Deserializer as _;
use serde::de::IgnoredAny;

use self::inherited::Inherited;
pub(crate) use self::records::Contents;
use self::records::{LineCounter, Walker};
use self::tree::{Children, DEEPEST, Node, Value, keep};
use crate::notation::LONGEST_LINE;
use crate::sheet::keywords::Term;
use crate::sheet::row_item::{RowContext, RowItem};
use crate::sheet::source::Row;
use crate::{Error, ErrorKind};

/// In an object that is too long to read whole, only this many values of this size are searched for a name or a date.
const MOST_SHORT_VALUES: usize = 256;
const LONGEST_SHORT_VALUE: usize = 256;
/// A whole file may be one line, so a message quotes no more of a value than this.
const MOST_BYTES_QUOTED: usize = 1024;

/// A row that is one JSON value, as far as it has been read.
pub(crate) struct Json {
    /// The whole value, until it is begun.
    root: Option<Range<usize>>,
    /// The long lists and objects that have been begun, outermost first.
    open: Vec<OpenValue>,
    lines: LineCounter,
}

struct OpenValue {
    items: Children,
    /// The key of a list, which holds for its items.
    key: Option<String>,
    inherited: Inherited<String>,
}

/// Why a row that began as JSON is not.
pub(crate) enum NotJson<'a> {
    /// Brackets are notation too.
    Notation,
    /// The line and byte at which it fails.
    Damaged(Row<'a>, usize, Error),
}

impl Json {
    pub(crate) fn open(row: Row<'_>) -> Result<Self, NotJson<'_>> {
        let text = row.text.trim_end_matches([',', ' ']);
        let error = match check(text) {
            Ok(()) => {
                let (start, lines) =
                    (text.len() - text.trim_start().len(), LineCounter { at: 0, number: row.number });
                return Ok(Self { root: Some(start..text.trim_end().len()), open: Vec::new(), lines });
            }
            Err(_) if !text.contains('\n') && !text.contains("\":") => return Err(NotJson::Notation),
            Err(error) => error,
        };
        let line = row.text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
        let line = if line.len() > LONGEST_LINE { "…" } else { line };
        let at = (0..error.column().min(line.len())).rfind(|&at| line.is_char_boundary(at)).unwrap_or(0);
        let cause = Error::from(ErrorKind::BadJson)
            .because(error.to_string().split(" at line").next().unwrap_or_default());
        let row = Row::plain(line, row.number + error.line().max(1) as u64 - 1);
        Err(NotJson::Damaged(
            row,
            at,
            cause.with_help("export the file again, and check that all of it was saved"),
        ))
    }

    /// Adds what the next value holds to `contents`, and gives its bytes. A long value is read an item at a time.
    pub(crate) fn next(
        &mut self,
        text: &str,
        context: &mut RowContext,
        arena: &mut Bump,
        contents: &mut Contents,
    ) -> Option<Range<usize>> {
        loop {
            arena.reset();
            let (arena, depth) = (&*arena, self.open.len());
            let (key, span, inherited) = match (self.root.take(), self.open.last_mut()) {
                (Some(root), _) => (None, root, Inherited::default()),
                (None, open) => {
                    let OpenValue { items, key: list_key, inherited } = open?;
                    let Some((key, span)) = items.next(text) else {
                        self.open.pop();
                        continue;
                    };
                    (
                        key.map(|key| keep(arena, key)).or(list_key.as_deref()),
                        span,
                        inherited.map(String::as_str),
                    )
                }
            };
            let is_long = span.len() > LONGEST_LINE && depth < DEEPEST;
            match Children::of(text, span.start) {
                Some(items) if is_long => {
                    let record = Node::of(span, Value::Object(short_entries(arena, text, items)));
                    let inherited = inherited.under_key(key, false).inside(arena, text, &record);
                    let key = key.filter(|key| Term::of(key).is_some()).map(str::to_owned);
                    let inherited = inherited.map(|&text| text.to_owned());
                    self.open.push(OpenValue { items, key, inherited });
                }
                None if is_long => return Some(span),
                _ => {
                    let mut walker = Walker { arena, text, context, lines: &mut self.lines, contents };
                    walker.walk(&Node::new(arena, text, span.start, depth), key, false, &inherited);
                    return Some(span);
                }
            }
        }
    }

    /// The row of what was found at `span`, and those bytes within it. A game's row is its draft's.
    pub(crate) fn row<'a>(
        &mut self,
        text: &'a str,
        span: Range<usize>,
        item: &RowItem,
    ) -> (Row<'a>, Range<usize>) {
        let end = memchr::memchr(b'\n', &text.as_bytes()[span.clone()])
            .map_or(span.end, |length| span.start + length);
        let end = if matches!(item, RowItem::Game(..)) {
            end
        } else {
            (span.start..=end.min(span.start + MOST_BYTES_QUOTED))
                .rfind(|&at| text.is_char_boundary(at))
                .unwrap_or(end)
        };
        let (row, start) = self.lines.row(text, span.start..end);
        (row, span.start - start..end - start)
    }
}

/// Checks that a text is JSON. `serde_json::from_str` would allocate for each record that has a list.
fn check(text: &str) -> serde_json::Result<()> {
    let mut json = serde_json::Deserializer::from_str(text);
    json.deserialize_any(IgnoredAny)?;
    json.end()
}

/// The short values of a long object. Its name and date may come after its games.
fn short_entries<'a>(arena: &'a Bump, text: &'a str, entries: Children) -> &'a [Node<'a>] {
    let is_short =
        |span: &Range<usize>| span.len() < LONGEST_SHORT_VALUE && Children::of(text, span.start).is_none();
    let short =
        entries.all(text).map_while(|(key, span)| Some((key?, span))).filter(|(_, span)| is_short(span));
    let nodes = short
        .take(MOST_SHORT_VALUES)
        .map(|(key, span)| Node::new(arena, text, span.start, 0).under(keep(arena, key)));
    nodes.collect_in::<ArenaVec<_>>(arena).into_bump_slice()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;
    use crate::sheet::read::tests::in_short;

    fn found(text: &str) -> Vec<String> {
        let (Ok(mut json), mut context) =
            (Json::open(Row::plain(text, 1)), RowContext::new(Options::new(), None))
        else {
            panic!()
        };
        let (mut arena, mut contents) = (Bump::new(), Contents::default());
        while json.next(text, &mut context, &mut arena, &mut contents).is_some() {}
        contents.found.iter().map(|(_, found)| in_short(found)).collect()
    }

    #[test]
    fn no_record_vanishes() {
        let text = r#"[{"name": "Ann", "rolls": [7, 2], "rival": {"name": "Bo", "rolls": [10]}}, {"name": "Cy", "score": 150}]"#;
        assert_eq!(found(text), ["game Ann: 72", "game Bo: X", "scoresonly"]);
    }

    #[test]
    fn a_long_list_keeps_the_name_that_follows_it() {
        let games = vec![r#"{"rolls": [10, 7, 3]}"#; 4000].join(",");
        assert_eq!(found(&format!(r#"{{"games": [{games}], "name": "Ann"}}"#)), vec!["game Ann: X 7/"; 4000]);
    }
}
