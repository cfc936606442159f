//! What each character stands for.

use super::marks::{Kind, Mark, Plain};
use crate::game::ALL_STANDING;

/// The ASCII twin of a full-width form or a look-alike. NFKC would not do: it turns `⑧` into `8`.
#[inline]
pub(crate) const fn fold(c: char) -> char {
    if c.is_ascii() { c } else { twin(c) }
}

const fn twin(c: char) -> char {
    match c {
        '！'..='～' => (c as u32 - '！' as u32 + '!' as u32) as u8 as char,
        '×' | '✕' | 'Х' | 'х' => 'X',
        '‐' | '‑' | '–' | '—' | '−' | 'ー' | 'ｰ' => '-',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '、' => ',',
        '。' => '.',
        _ if c.is_whitespace() => ' ',
        '\u{200b}' | '\u{feff}' => ' ',
        _ => c,
    }
}

/// The mark that a character is on its own.
#[inline]
pub(crate) fn mark_of(c: char) -> Option<Mark> {
    match c {
        '①'..='⑩' => Some(Mark::new(Kind::Split, (c as u32 - '①' as u32 + 1) as i8)),
        _ => ascii_mark(u8::try_from(fold(c)).ok()?),
    }
}

const fn ascii_mark(byte: u8) -> Option<Mark> {
    Some(match byte {
        b'1'..=b'9' => Mark::new(Kind::Digit, (byte - b'0') as i8),
        b'X' | b'x' => Mark::new(Kind::Strike, 10),
        b'/' | b'\\' => Mark::new(Kind::Spare, ALL_STANDING),
        b'-' => Mark::of(Kind::Dash),
        b'0' => Mark::of(Kind::Zero),
        b'G' | b'g' | b'O' | b'o' => Mark::of(Kind::Gutter),
        b'F' | b'f' => Mark::of(Kind::Foul),
        b'?' => Mark::of(Kind::Unreadable),
        _ => return None,
    })
}

/// A space or an ASCII mark. They come in no order that a processor can predict, so a table beats a `match`.
#[inline]
pub(super) fn plain_byte(byte: u8) -> Option<&'static Plain> {
    static TABLE: [Option<Plain>; 256] = {
        let (mut table, mut byte) = ([None; 256], 0);
        while byte < 256 {
            if let Some(mark) = ascii_mark(byte as u8) {
                table[byte] = Some(Plain::mark(mark));
            }
            byte += 1;
        }
        table[b' ' as usize] = Some(Plain::SPACE);
        table
    };
    TABLE[usize::from(byte)].as_ref()
}

/// Two of these with nothing between them leave an empty place.
#[inline]
pub(crate) fn is_divider(c: char) -> bool {
    matches!(fold(c), ',' | '|' | ';')
}

/// Whether it parts two words.
#[inline]
pub(crate) fn is_separator(c: char) -> bool {
    matches!(fold(c), ' ' | '\t'..='\r') || is_divider(c)
}

/// The brackets and quotes of a pasted list, and the backticks of Markdown.
#[inline]
pub(crate) fn is_wrapper(c: char) -> bool {
    matches!(fold(c), '[' | ']' | '{' | '}' | '\'' | '"' | '`')
}
