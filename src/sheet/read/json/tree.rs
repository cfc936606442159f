//! JSON values with their bytes, in the order in which they were written. A repeated key keeps all its values.
//!
//! They are kept in an arena, which is emptied for each record, so that reading one allocates nothing.

use std::borrow::Cow;
use std::ops::Range;

use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;
use serde_json::value::RawValue;

use crate::sheet::text::column_heading::Heading;

/// No export nests deeper, and each level is searched for games again.
pub(super) const DEEPEST: usize = 16;

/// Room for the rolls of a game.
const USUAL_LIST: usize = 21;

/// A JSON value and its bytes. Those of a string leave out its quotes.
pub(super) struct Node<'a> {
    pub(super) span: Range<usize>,
    pub(super) value: Value<'a>,
    /// Its key, and what that means, if it is a value in an object.
    pub(super) key: &'a str,
    pub(super) heading: Heading,
}

pub(super) enum Value<'a> {
    Null,
    Text(&'a str),
    /// A number, `true` or `false`.
    Other,
    List(&'a [Node<'a>]),
    Object(&'a [Node<'a>]),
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
    pub(super) fn next<'a>(&mut self, text: &'a str) -> Option<(Option<Cow<'a, str>>, Range<usize>)> {
        let (key, start) = self.begin_next(text)?;
        self.at = end_of_value(text, start);
        Some((key, start..self.at))
    }

    pub(super) fn all(mut self, text: &str) -> impl Iterator<Item = (Option<Cow<'_, str>>, Range<usize>)> {
        std::iter::from_fn(move || self.next(text))
    }

    /// The next key, and the byte at which its value begins. After the last, it stops at the closing bracket.
    #[inline(always)]
    fn begin_next<'a>(&mut self, text: &'a str) -> Option<(Option<Cow<'a, str>>, usize)> {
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
#[inline(always)]
fn end_of_value(text: &str, start: usize) -> usize {
    let rest = &text.as_bytes()[start..];
    let length = match rest {
        [b'[' | b'{' | b'"', ..] => length_of_enclosed(&text[start..]),
        _ => rest.iter().position(|byte| byte.is_ascii_whitespace() || matches!(byte, b',' | b']' | b'}')),
    };
    start + length.unwrap_or(rest.len())
}

/// The length of the list, object or string that `text` begins with.
fn length_of_enclosed(text: &str) -> Option<usize> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    Some(values.next()?.ok()?.get().len())
}

/// The string that begins at `start`, and the byte after it. One with half of a surrogate pair is empty.
fn string_at(text: &str, start: usize) -> (Cow<'_, str>, usize) {
    let mut strings = serde_json::Deserializer::from_str(&text[start..]).into_iter();
    match strings.next() {
        Some(Ok(JsonString(string))) => (string, start + strings.byte_offset()),
        _ => (Cow::default(), end_of_value(text, start)),
    }
}

/// A string that is copied only if it has an escape.
#[derive(serde::Deserialize)]
struct JsonString<'a>(#[serde(borrow)] Cow<'a, str>);

pub(super) fn keep<'a>(arena: &'a Bump, string: Cow<'a, str>) -> &'a str {
    match string {
        Cow::Borrowed(string) => string,
        Cow::Owned(string) => arena.alloc_str(&string),
    }
}

/// What a key says, as a header would. Keys run to more words than headers do: `name_on_board`, `printed_cumulative`.
pub(super) fn heading_of(key: &str) -> Heading {
    let has = |word: &str| {
        key.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    };
    match Heading::of(key) {
        Heading::Other if has("cumul") || has("running") => Heading::Running,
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

impl<'a> Node<'a> {
    /// The value that begins at byte `start`, and stands `depth` levels down.
    pub(super) fn new(arena: &'a Bump, text: &'a str, start: usize, depth: usize) -> Self {
        Self::read(arena, text, start, depth).0
    }

    /// A value that stands in no object.
    pub(super) fn of(span: Range<usize>, value: Value<'a>) -> Self {
        Self { span, value, key: "", heading: Heading::Blank }
    }

    /// The same as [`new`](Self::new), and the byte after it.
    #[inline(always)]
    fn read(arena: &'a Bump, text: &'a str, start: usize, depth: usize) -> (Self, usize) {
        if let Some(children) = Children::of(text, start).filter(|_| depth < DEEPEST) {
            return Self::read_children(arena, text, children, depth);
        } else if text.as_bytes()[start] == b'"' {
            let (string, end) = string_at(text, start);
            return (Self::of(start + 1..end - 1, Value::Text(keep(arena, string))), end);
        }
        let end = end_of_value(text, start);
        match text.as_bytes()[start] {
            b'[' | b'{' => (Self::of(start..end, Value::TooDeep), end),
            b'n' => (Self::of(start..start, Value::Null), end),
            _ => (Self::of(start..end, Value::Other), end),
        }
    }

    #[inline(never)]
    fn read_children(arena: &'a Bump, text: &'a str, mut children: Children, depth: usize) -> (Self, usize) {
        let opening = children.at - 1;
        let mut all = ArenaVec::with_capacity_in(if children.has_keys { 0 } else { USUAL_LIST }, arena);
        while let Some((key, start)) = children.begin_next(text) {
            let (item, end) = Self::read(arena, text, start, depth + 1);
            children.at = end;
            all.push(match key {
                Some(key) => item.under(keep(arena, key)),
                None => item,
            });
        }
        let all = all.into_bump_slice();
        let value = if children.has_keys { Value::Object(all) } else { Value::List(all) };
        (Self::of(opening..children.at + 1, value), children.at + 1)
    }

    /// What `key` says of it. An item of a list stands under the key of the list.
    pub(super) fn heading_under(&self, key: &str) -> Heading {
        if self.heading == Heading::Blank { heading_of(key) } else { self.heading }
    }

    /// Makes this the value of `key` in an object.
    pub(super) fn under(self, key: &'a str) -> Self {
        Self { key, heading: heading_of(key), ..self }
    }

    pub(super) fn is_scalar(&self) -> bool {
        matches!(self.value, Value::Null | Value::Text(_) | Value::Other)
    }

    /// The values of an object.
    pub(super) fn entries(&self) -> &'a [Self] {
        if let Value::Object(entries) = self.value { entries } else { &[] }
    }

    /// The first value of an object that has exactly this key.
    pub(super) fn get(&self, key: &str) -> Option<&'a Self> {
        self.entries().iter().find(|entry| entry.key == key)
    }

    /// The values of an object whose keys have a `wanted` heading.
    pub(super) fn headed<F: Fn(Heading) -> bool>(
        &self,
        wanted: F,
    ) -> impl Iterator<Item = &'a Self> + use<'a, F> {
        self.entries().iter().filter(move |entry| wanted(entry.heading))
    }

    pub(super) fn items(&self) -> &'a [Self] {
        if let Value::List(items) = self.value { items } else { &[] }
    }

    /// A string without its escapes, or any other value as it was written.
    pub(super) fn text(&self, source: &'a str) -> &'a str {
        if let Value::Text(text) = self.value { text } else { &source[self.span.clone()] }
    }
}
