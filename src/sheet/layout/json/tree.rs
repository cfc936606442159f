//! JSON values with their bytes, in the order in which they were written. A repeated key keeps all its values.

use std::ops::Range;

use serde_json::value::RawValue;

/// No export nests deeper, and each level parses its text again.
pub(super) const DEEPEST: usize = 16;

/// A JSON value and its bytes. Those of a string leave out its quotes.
pub(super) struct Node {
    pub(super) span: Range<usize>,
    pub(super) value: Value,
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
pub(super) struct Items {
    at: usize,
    has_keys: bool,
}

impl Items {
    /// Those of the value at byte `start`, unless it is neither.
    pub(super) fn of(text: &str, start: usize) -> Option<Self> {
        matches!(text.as_bytes()[start], b'[' | b'{')
            .then(|| Self { at: start + 1, has_keys: text.as_bytes()[start] == b'{' })
    }

    /// The next key, if it is an object's, and the bytes of its value.
    pub(super) fn next(&mut self, text: &str) -> Option<(Option<String>, Range<usize>)> {
        let key = if self.has_keys {
            serde_json::from_str(&text[self.value(text)?]).ok().or(Some(String::new()))
        } else {
            None
        };
        Some((key, self.value(text)?))
    }

    pub(super) fn all(mut self, text: &str) -> impl Iterator<Item = (Option<String>, Range<usize>)> {
        std::iter::from_fn(move || self.next(text))
    }

    fn value(&mut self, text: &str) -> Option<Range<usize>> {
        let rest = text[self.at..].trim_start_matches([' ', '\t', '\n', '\r', ',', ':']);
        let start = Some(text.len() - rest.len()).filter(|_| !rest.starts_with([']', '}']))?;
        let raw: &RawValue = serde_json::Deserializer::from_str(rest).into_iter().next()?.ok()?;
        self.at = start + raw.get().len();
        Some(start..self.at)
    }
}

impl Node {
    /// The value at `span`, which stands `depth` levels down.
    pub(super) fn new(text: &str, span: Range<usize>, depth: usize) -> Self {
        let inner = |span| Self::new(text, span, depth + 1);
        let value = match (Items::of(text, span.start), text.as_bytes()[span.start]) {
            (Some(_), _) if depth >= DEEPEST => Value::TooDeep,
            (Some(items), b'[') => Value::List(items.all(text).map(|(_, span)| inner(span)).collect()),
            (Some(items), _) => Value::Object(
                items.all(text).map(|(key, span)| (key.unwrap_or_default(), inner(span))).collect(),
            ),
            (None, b'"') => {
                let value = Value::Text(serde_json::from_str(&text[span.clone()]).unwrap_or_default());
                return Self { span: span.start + 1..span.end - 1, value };
            }
            (None, b'n') => return Self { span: span.start..span.start, value: Value::Null },
            (None, _) => Value::Other,
        };
        Self { span, value }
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
