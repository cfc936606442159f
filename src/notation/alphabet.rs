//! What each character stands for.

use super::marks::{Kind, Mark};

/// The ASCII twin of a full-width form or a look-alike. NFKC would not do: it turns `⑧` into `8`.
#[inline]
pub(crate) const fn fold(c: char) -> char {
    match c {
        '\0'..='\x7f' => c,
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
    const fn ascii(c: u8) -> Option<Mark> {
        Some(match c {
            b'1'..=b'9' => Mark::new(Kind::Digit, (c - b'0') as i8),
            b'X' | b'x' => Mark::new(Kind::Strike, 10),
            b'/' | b'\\' => Mark::of(Kind::Spare),
            b'-' => Mark::of(Kind::Dash),
            b'0' => Mark::of(Kind::Zero),
            b'G' | b'g' | b'O' | b'o' => Mark::of(Kind::Gutter),
            b'F' | b'f' => Mark::of(Kind::Foul),
            b'?' => Mark::of(Kind::Unreadable),
            _ => return None,
        })
    }
    // Marks come in no order that a processor can predict, so a table beats a `match`.
    static TABLE: [Option<Mark>; 128] = {
        let (mut table, mut c) = ([None; 128], 0);
        while c < 128 {
            table[c] = ascii(c as u8);
            c += 1;
        }
        table
    };
    match c {
        '①'..='⑩' => Some(Mark::new(Kind::Split, (c as u32 - '①' as u32 + 1) as i8)),
        _ => *TABLE.get(fold(c) as usize)?,
    }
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
