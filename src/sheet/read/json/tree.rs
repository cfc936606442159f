//! JSON values with their bytes, in the order in which they were written. A repeated key keeps all its values.

use std::ops::Range;

use serde_json::value::RawValue;

use crate::sheet::text::column_heading::Heading;

/// No export nests deeper, and each level is searched for games again.
pub(super) const DEEPEST: usize = 16;

/// Room for the rolls of a game.
const USUAL_LIST: usize = 21;

/// A JSON value and its bytes. Those of a string leave out its quotes.
pub(super) struct Node {
    pub(super) span: Range<usize>,
    pub(super) value: Value,
    /// What its key means, if it is a value in an object.
    pub(super) heading: Heading,
}

pub(super) enum Value {
    Null,
    Text(String),
    /// A number, `true` or `false`.
    Other,
    List(Vec<Node>),
    Object(Vec<(String, Node)>),
    TooDeep,
}

/// The items of a list or an object in a text that is known to be JSON. They are found one at a time.
#[derive(Clone, Copy)]
pub(super) struct Children {
    at: usize,
    has_keys: bool,
}

impl Children {
    /// The children of the value at byte `start`, or `None` if it is not a list or an object.
    pub(super) fn of(text: &str, start: usize) -> Option<Self> {
        matches!(text.as_bytes()[start], b'[' | b'{')
            .then(|| Self { at: start + 1, has_keys: text.as_bytes()[start] == b'{' })
    }

    /// The next key, if it is an object's, and the bytes of its value.
    pub(super) fn next(&mut self, text: &str) -> Option<(Option<String>, Range<usize>)> {
        let (key, start) = self.begin_next(text)?;
        self.at = end_of_value(text, start);
        Some((key, start..self.at))
    }

    pub(super) fn all(mut self, text: &str) -> impl Iterator<Item = (Option<String>, Range<usize>)> {
        std::iter::from_fn(move || self.next(text))
    }

    /// The next key, and the byte at which its value begins. After the last, it stops at the closing bracket.
    fn begin_next(&mut self, text: &str) -> Option<(Option<String>, usize)> {
        let start = self.skip_gap(text)?;
        if !self.has_keys {
            return Some((None, start));
        }
        let (key, end) = string_at(text, start);
        self.at = end;
        Some((Some(key), self.skip_gap(text)?))
    }

    fn skip_gap(&mut self, text: &str) -> Option<usize> {
        let rest = &text.as_bytes()[self.at..];
        let gap =
            rest.iter().position(|&byte| !byte.is_ascii_whitespace() && !matches!(byte, b',' | b':'))?;
        self.at += gap;
        (!matches!(rest[gap], b']' | b'}')).then_some(self.at)
    }
}

/// The byte after the value that begins at `start`.
fn end_of_value(text: &str, start: usize) -> usize {
    let rest = &text[start..];
    let length = if rest.starts_with(['[', '{', '"']) {
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        values.next().and_then(Result::ok).map(|value| value.get().len())
    } else {
        rest.bytes().position(|byte| byte.is_ascii_whitespace() || matches!(byte, b',' | b']' | b'}'))
    };
    start + length.unwrap_or(rest.len())
}

/// The string that begins at `start`, and the byte after it. One with half of a surrogate pair is empty.
fn string_at(text: &str, start: usize) -> (String, usize) {
    let mut strings = serde_json::Deserializer::from_str(&text[start..]).into_iter();
    match strings.next() {
        Some(Ok(string)) => (string, start + strings.byte_offset()),
        _ => (String::new(), end_of_value(text, start)),
    }
}

/// What a key says, as a header would. Keys run to more words than headers do: `name_on_board`, `printed_cumulative`.
pub(super) fn heading_of(key: &str) -> Heading {
    match Heading::of(key) {
        Heading::Other if ["cumul", "running"].iter().any(|word| key.to_lowercase().contains(word)) => {
            Heading::Running
        }
        Heading::Other
            if key
                .split_once(['_', ' ', '-'])
                .is_some_and(|(first, _)| first.eq_ignore_ascii_case("name")) =>
        {
            Heading::NamePart
        }
        heading => heading,
    }
}

impl Node {
    /// The value that begins at byte `start`, and stands `depth` levels down.
    pub(super) fn new(text: &str, start: usize, depth: usize) -> Self {
        Self::read(text, start, depth).0
    }

    /// The same, and the byte after it.
    fn read(text: &str, start: usize, depth: usize) -> (Self, usize) {
        let node = |span, value| Self { span, value, heading: Heading::Blank };
        let Some(mut items) = Children::of(text, start).filter(|_| depth < DEEPEST) else {
            if text.as_bytes()[start] == b'"' {
                let (string, end) = string_at(text, start);
                return (node(start + 1..end - 1, Value::Text(string)), end);
            }
            let end = end_of_value(text, start);
            return match text.as_bytes()[start] {
                b'[' | b'{' => (node(start..end, Value::TooDeep), end),
                b'n' => (node(start..start, Value::Null), end),
                _ => (node(start..end, Value::Other), end),
            };
        };
        let mut list = Vec::with_capacity(if items.has_keys { 0 } else { USUAL_LIST });
        let mut entries = Vec::new();
        while let Some((key, start)) = items.begin_next(text) {
            let (item, end) = Self::read(text, start, depth + 1);
            items.at = end;
            match key {
                Some(key) => entries.push(item.under(key)),
                None => list.push(item),
            }
        }
        let value = if items.has_keys { Value::Object(entries) } else { Value::List(list) };
        (node(start..items.at + 1, value), items.at + 1)
    }

    /// What `key` says of it. An item of a list stands under the key of the list.
    pub(super) fn heading_under(&self, key: &str) -> Heading {
        if self.heading == Heading::Blank { heading_of(key) } else { self.heading }
    }

    /// Makes this the value of `key` in an object.
    pub(super) fn under(self, key: String) -> (String, Self) {
        let heading = heading_of(&key);
        (key, Self { heading, ..self })
    }

    pub(super) fn is_scalar(&self) -> bool {
        matches!(self.value, Value::Null | Value::Text(_) | Value::Other)
    }

    pub(super) fn entries(&self) -> &[(String, Self)] {
        if let Value::Object(entries) = &self.value { entries } else { &[] }
    }

    pub(super) fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// A string without its escapes, or any other value as it was written.
    pub(super) fn text<'a>(&'a self, source: &'a str) -> &'a str {
        if let Value::Text(text) = &self.value { text } else { &source[self.span.clone()] }
    }
}
