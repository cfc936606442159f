//! What each character stands for: its ASCII twin, its mark, or a gap between words.

use super::bits::{self, ByteSet};
use super::syntax::Mark;

/// The zero of each script's decimal digits in Unicode's basic plane. The other nine follow it.
const ZEROS: [u32; 35] = [
    0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xde6, 0xe50, 0xed0,
    0xf20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x1946, 0x19d0, 0x1a80, 0x1a90, 0x1b50, 0x1bb0, 0x1c40, 0x1c50,
    0xa620, 0xa8d0, 0xa900, 0xa9d0, 0xa9f0, 0xaa50, 0xabf0,
];

/// The marks that no name begins with. `F`, `G` and `x` are left out for that reason.
pub(crate) static PLAIN_MARKS: ByteSet = ByteSet::of(b"X/-0123456789");

/// The ASCII twin of a digit, a full-width form or a look-alike. NFKC would not do: it turns `⑧` into `8`.
#[inline]
pub(crate) fn fold(c: char) -> char {
    if c.is_ascii() { c } else { twin(c) }
}

#[cold]
fn twin(c: char) -> char {
    let digit = || {
        let zero = ZEROS.iter().take_while(|&&zero| zero <= u32::from(c)).last()?;
        char::from_digit(u32::from(c) - zero, 10)
    };
    match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        '×' | '✕' | '✖' | '❌' | '❎' | 'Х' | 'х' => 'X',
        '‐'..='―' | '﹘' | '﹣' | '−' | 'ー' | 'ｰ' | '➖' => '-',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '、' | '،' => ',',
        '。' => '.',
        '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => digit().unwrap_or(c),
    }
}

/// The mark that a character is on its own.
#[inline]
pub(crate) fn mark_of(c: char) -> Option<Mark> {
    Some(match fold(c) {
        digit @ '1'..='9' => Mark::Pins(digit as u8 - b'0'),
        'X' | 'x' => Mark::Strike,
        '/' | '\\' => Mark::Spare,
        '-' | '0' | 'G' | 'g' | 'O' | 'o' => Mark::Miss,
        'F' | 'f' => Mark::Foul,
        '?' => Mark::Unreadable,
        '①'..='⑩' => Mark::Split((u32::from(c) - u32::from('①')) as u8 + 1),
        '🔟' => Mark::Pins(10),
        _ => return None,
    })
}

/// `0` or `-`, with which some cards fill the unused box of a strike.
pub(crate) fn is_zero(c: char) -> bool {
    matches!(fold(c), '0' | '-')
}

/// The variation selectors and the keycap, which only change how the character before them looks.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}')
}

/// Two of these with nothing between them leave an empty place.
#[inline]
pub(crate) fn is_divider(c: char) -> bool {
    let c = fold(c);
    (c == ',') | (c == '|') | (c == ';')
}

/// Whether a text has a divider or a tab, as a row of cells does.
pub(crate) fn has_cells(text: &str) -> bool {
    let ends_cell = |c: char| is_divider(c) | (c == '\t');
    // ASCII needs no decoding, which would take several times as long as the test.
    let is_ascii_end = |byte: u8| ends_cell(char::from(byte & 0x7f));
    match text.len() > 1 && text.is_ascii() {
        true => bits::has_pair(text.as_bytes(), |a, b| is_ascii_end(a) | is_ascii_end(b)),
        false => text.contains(ends_cell),
    }
}

/// Whether it parts two words.
#[inline]
pub(crate) fn is_separator(c: char) -> bool {
    u8::try_from(fold(c)).is_ok_and(is_separator_byte)
}

/// The same for ASCII alone.
pub(crate) fn is_separator_byte(byte: u8) -> bool {
    static SEPARATORS: ByteSet = ByteSet::of(b" \t\n\x0b\x0c\r,|;");
    SEPARATORS.has(byte)
}

/// A letter, a digit, `-`, `.` or `/`: what nearly all of a word is, and no gap begins with.
pub(crate) fn is_plain_byte(byte: u8) -> bool {
    matches!(byte, b'-'..=b'9') | (byte | 0x20).is_ascii_lowercase()
}

/// The brackets and quotes of a pasted list, and the backticks of Markdown.
pub(crate) fn is_wrapper(c: char) -> bool {
    matches!(fold(c), '[' | ']' | '{' | '}' | '\'' | '"' | '`')
}
