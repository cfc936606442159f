//! Finds where a row of text ends: at its line feed, unless a quoted cell or a JSON value runs on.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag};
use nom::character::complete::char;
use nom::multi::many0_count;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::rows::Form;
use crate::notation::LONGEST_LINE;

/// The most bytes in one JSON value.
pub(crate) const LONGEST_JSON: usize = 32 << 20;

pub(super) struct Length {
    pub(super) bytes: usize,
    pub(super) lines: u64,
}

/// The first row of `text`, which is whole lines. `None` if there is none, or more lines are needed to tell.
#[inline(always)]
pub(super) fn first(text: &str, is_all: bool) -> Option<(Length, Form)> {
    let first = memchr::memchr2(b'\n', b'"', text.as_bytes())?;
    let has_quote = text.as_bytes()[first] == b'"';
    let line = &text[..if has_quote { memchr::memchr(b'\n', text.as_bytes())? } else { first }];
    let (bytes, form) = match line.trim_ascii_start().as_bytes().first() {
        Some(b'[' | b'{') if opens_json(line.trim()) => json(text, line, is_all)?,
        _ if has_quote => csv(text, line, is_all)?,
        _ => return Some((Length { bytes: line.len(), lines: 1 }, Form::Plain)),
    };
    let further_lines = memchr::memchr_iter(b'\n', &text.as_bytes()[line.len()..bytes]).count();
    Some((Length { bytes, lines: 1 + further_lines as u64 }, form))
}

/// A flat list on one line is notation, and so is a chat's `[7:32 PM]`.
fn opens_json(line: &str) -> bool {
    let rest = line[1..].trim_start();
    match line.as_bytes()[0] {
        b'{' => rest.is_empty() || (rest.starts_with('"') && rest.contains(':')),
        _ => rest.is_empty() || rest.starts_with(['{', '[']) || (rest.ends_with(',') && !rest.contains(']')),
    }
}

/// The value ends with the line on which its brackets close.
fn json(text: &str, line: &str, is_all: bool) -> Option<(usize, Form)> {
    let (mut depth, mut in_string, mut escaped) = (0, false, None);
    let bytes = &text.as_bytes()[..text.len().min(LONGEST_JSON)];
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'\n' if depth <= 0 || in_string => return Some((at, Form::Json)),
            b'\n' if at == line.len() && is_cut_short(line, &text[at + 1..]) => {
                return Some((at, Form::Json));
            }
            b'\\' | b'"' if escaped == Some(at) => {}
            b'\\' if in_string => escaped = Some(at + 1),
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth -= 1,
            _ => {}
        }
    }
    match text.len() > LONGEST_JSON {
        true => Some((text.len() - 1, Form::Json)),
        false => is_all.then_some((text.len() - 1, Form::Json)),
    }
}

/// Whether a `line` that leaves a bracket open is a record of JSON Lines, which must not take the `next` with it.
fn is_cut_short(line: &str, next: &str) -> bool {
    let line = line.trim();
    let mut later = next.lines().map(str::trim_end);
    let begins_record = |text: &&str| text.starts_with(&line[..1]);
    let Some(second) = later.next().filter(begins_record) else { return false };
    // A list may have a record to a line. Then there are commas between them.
    let awaits_value = ["[", ":", "},", "],"].iter().any(|ending| line.ends_with(ending));
    !awaits_value || (!second.ends_with([',', '[', '{']) && later.next().filter(begins_record).is_some())
}

/// A quote at the start of a cell takes in line ends, if it closes at the end of a cell. If not, only its line is lost.
fn csv(text: &str, line: &str, is_all: bool) -> Option<(usize, Form)> {
    const DELIMITERS: [char; 3] = [',', ';', '\t'];
    let (mut at, mut end) = (0, line.len());
    while let Some(quote) = text[at..end].find('"').map(|length| at + length) {
        let before = text[..quote].trim_end_matches(' ');
        at = quote + 1;
        if !before.is_empty() && !before.ends_with(DELIMITERS) {
            continue;
        }
        match quoted(&text[quote..])
            .ok()
            .map(|(rest, _)| (text.len() - rest.len(), rest.trim_start_matches(' ')))
        {
            Some((closed, _)) if closed <= end => at = closed,
            Some((closed, rest))
                if closed <= LONGEST_LINE
                    && (rest.starts_with(DELIMITERS) || (rest.starts_with('\n') && !before.is_empty())) =>
            {
                (at, end) = (closed, closed + text[closed..].find('\n')?);
            }
            None if !is_all && text.len() <= LONGEST_LINE => return None,
            closed => {
                let is_too_long = closed.map_or(text.len(), |(closed, _)| closed) > LONGEST_LINE;
                return Some((end, Form::Unclosed { quote: quote as u32, is_too_long }));
            }
        }
    }
    Some((end, Form::Plain))
}

/// A quoted cell, in which a quote is doubled.
pub(crate) fn quoted(input: &str) -> IResult<&str, usize, ()> {
    delimited(char('"'), many0_count(alt((is_not("\""), tag("\"\"")))), char('"')).parse(input)
}
