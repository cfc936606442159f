//! Keeps a user's text as text, and fits it to a width.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

/// Ordinary text, even with an accent on every letter, has fewer bytes than this for each column.
const MAX_BYTES_PER_COLUMN: usize = 8;

/// `text` with nothing in it that a terminal or a page would act on.
///
/// Line ends and tabs become spaces. Other control characters, and those that reorder text, become `�`.
/// Each character becomes exactly one, so columns keep their numbers.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let stand_in = |c: char| if c.is_whitespace() { ' ' } else { char::REPLACEMENT_CHARACTER };
    text.chars().map(|c| if is_unsafe(c) { stand_in(c) } else { c }).collect()
}

/// Breaks `text` into lines of at most `width` columns, between words where it can.
pub(super) fn wrap(text: &str, width: usize) -> Vec<&str> {
    let (mut lines, mut rest) = (Vec::new(), text);
    while let Some(overflow) = overflow(rest, width) {
        let end =
            if rest[overflow..].starts_with(' ') { Some(overflow) } else { rest[..overflow].rfind(' ') };
        let (line, later) = rest.split_at(end.filter(|&end| end > 0).unwrap_or(overflow));
        lines.push(line);
        rest = later.trim_start_matches(' ');
    }
    lines.extend(Some(rest).filter(|rest| !rest.is_empty()));
    lines
}

/// The first byte of `text` that does not fit in `width` columns, if any.
pub(super) fn overflow(text: &str, width: usize) -> Option<usize> {
    // No character is more than two columns wide, so the first half of the width is sure to fit.
    let ends = text.char_indices().map(|(at, c)| (at, at + c.len_utf8())).skip(width / 2);
    // A run of combining marks takes no room, but is cut too so that it need not be measured for ever.
    ends.into_iter()
        .find(|&(_, end)| end > MAX_BYTES_PER_COLUMN * width || text[..end].width() > width)
        .map(|(at, _)| at)
}
