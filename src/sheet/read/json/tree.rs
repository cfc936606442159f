//! JSON values with their bytes, in the order in which they were written. A repeated key keeps all its values.

use std::ops::Range;

use serde_json::value::RawValue;

use crate::sheet::text::column_heading::Heading;

/// No export nests deeper, and each level parses its text again.
pub(super) const DEEPEST: usize = 16;

/// A JSON value and its bytes. Those of a string leave out its quotes.
pub(super) struct Node {
    pub(super) span: Range<usize>,
    pub(super) value: Value,
    /// What its key says, if it is an object's.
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
    /// The value at `span`, which stands `depth` levels down.
    pub(super) fn new(text: &str, span: Range<usize>, depth: usize) -> Self {
        let (inner, heading) = (|span| Self::new(text, span, depth + 1), Heading::Blank);
        let value = match (Items::of(text, span.start), text.as_bytes()[span.start]) {
            (Some(_), _) if depth >= DEEPEST => Value::TooDeep,
            (Some(items), b'[') => Value::List(items.all(text).map(|(_, span)| inner(span)).collect()),
            (Some(items), _) => Value::Object(
                items.all(text).map(|(key, span)| inner(span).under(key.unwrap_or_default())).collect(),
            ),
            (None, b'"') => {
                let value = Value::Text(serde_json::from_str(&text[span.clone()]).unwrap_or_default());
                return Self { span: span.start + 1..span.end - 1, value, heading };
            }
            (None, b'n') => return Self { span: span.start..span.start, value: Value::Null, heading },
            (None, _) => Value::Other,
        };
        Self { span, value, heading }
    }

    /// The entry of an object that has it under `key`.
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
