//! A written figure and the value that it should have.

use std::fmt;
use std::ops::Range;

use crate::error::Place;
use crate::notation::characters::fold;
use crate::notation::lexer::whole_figure;

/// A figure to correct. It is never a ball. Its `Display` reads `140 → 130`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Correction {
    pub(crate) place: Place,
    right: String,
    pub(crate) is_sure: bool,
}

impl Correction {
    /// Adds `change` to the number at `place`, keeping its script and anything around it, such as the `b` of `b130`.
    /// It takes a change and not a value, because a cell may hold a handicap as well as the score.
    pub(crate) fn new(mut place: Place, change: i32, is_sure: bool) -> Option<Self> {
        let (text, is_digit) = (place.text.get(place.span.clone())?, |c: char| fold(c).is_ascii_digit());
        if let Some((written, separator)) = grouped(text) {
            let mut right = u16::try_from(i32::from(written) + change).ok()?.to_string();
            if right.len() > 3 {
                right.insert(right.len() - 3, separator);
            }
            place.span.end -= text.len() - whole_part(text).len();
            return Some(Self { place, right, is_sure });
        }
        let start = text.find(is_digit)?;
        let end = text[start..].find(|c| !is_digit(c)).map_or(text.len(), |length| start + length);
        let (digits, whole) = (whole_figure(&text[start..end])??, whole_figure(text).flatten());
        let first = text[start..].chars().next()?;
        let zero = u32::from(first) - fold(first).to_digit(10)?;
        let right = u16::try_from(i32::from(whole.unwrap_or(digits)) + change).ok()?.to_string();
        let right = right.chars().filter_map(|digit| char::from_u32(zero + digit.to_digit(10)?)).collect();
        if whole.is_none_or(|whole| whole == digits) {
            place.span = place.span.start + start..place.span.start + end;
        }
        Some(Self { place, right, is_sure })
    }

    /// The line or spreadsheet row, from 1.
    pub fn line(&self) -> u64 {
        self.place.line
    }

    /// The bytes of the figure within that line.
    pub fn span(&self) -> Range<usize> {
        self.place.span.clone()
    }

    /// The worksheet and cell in a workbook, such as `Week 3!D5`.
    pub fn cell(&self) -> Option<String> {
        self.place.cell()
    }

    /// The figure as it is written.
    pub fn written(&self) -> &str {
        &self.place.text[self.span()]
    }

    /// What to write in its place.
    pub fn right(&self) -> &str {
        &self.right
    }

    /// Whether it follows from findings that are all [certain](crate::Finding::is_certain).
    pub fn is_sure(&self) -> bool {
        self.is_sure
    }
}

impl fmt::Display for Correction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} → {}", self.written(), self.right)
    }
}

fn whole_part(number: &str) -> &str {
    [".00", ",00", ".0", ",0"].into_iter().find_map(|zeros| number.strip_suffix(zeros)).unwrap_or(number)
}

/// Reads a number with a thousands separator, such as `1,808`, `2.195` or `1,808.00`. Gives the separator too.
pub(crate) fn grouped(text: &str) -> Option<(u16, char)> {
    let text = whole_part(text);
    let separator = text.chars().nth(1).filter(|separator| ",.' \u{a0}\u{202f}".contains(*separator))?;
    let (thousands, rest) = text.split_once(separator).filter(|(_, rest)| rest.len() == 3)?;
    Some((
        format!("{thousands}{rest}").parse().ok().filter(|value| thousands.len() == 1 && *value > 999)?,
        separator,
    ))
}
