//! Writes and reads a card's leaves, bowlers and text as one cell of a CSV table.

use super::Left;
use crate::Leave;

/// Leaves as `3.1[7-10] 10.2[4]`: the frame, the ball and the pins. The brackets keep a spreadsheet from making dates.
pub(crate) fn write_leaves(leaves: impl Iterator<Item = Left>) -> String {
    let each = leaves.map(|Left { frame, ball, leave }| format!("{frame}.{ball}[{leave}]"));
    each.collect::<Vec<_>>().join(" ")
}

pub(crate) fn read_leaves(cell: &str) -> Option<Vec<Left>> {
    let read = |word: &str| {
        let (place, pins) = word.strip_suffix(']')?.split_once('[')?;
        let (frame, ball) = place.split_once('.')?;
        let pins: Vec<u8> = pins.split('-').map(|pin| pin.parse().ok()).collect::<Option<_>>()?;
        Some(Left { frame: frame.parse().ok()?, ball: ball.parse().ok()?, leave: Leave::new(pins)? })
    };
    cell.split_whitespace().map(read).collect()
}

/// Names as `Ann; Lee, Bo`. A `;` or a `\` within a name has a `\` before it.
pub(crate) fn write_names(names: &[&str]) -> String {
    let escaped = names.iter().map(|name| name.replace('\\', r"\\").replace(';', r"\;"));
    escaped.collect::<Vec<_>>().join("; ")
}

pub(crate) fn read_names(cell: &str) -> Vec<String> {
    let mut names = Vec::new();
    let mut name = String::new();
    let mut chars = cell.chars();
    while let Some(c) = chars.next() {
        match c {
            ';' => names.push(std::mem::take(&mut name).trim().to_owned()),
            '\\' => name.extend(chars.next()),
            _ => name.push(c),
        }
    }
    if !cell.is_empty() {
        names.push(name.trim().to_owned());
    }
    names
}

/// Whether a spreadsheet would treat this cell as a formula or a number, now or once its leading apostrophe is
/// removed.
pub(crate) fn is_formula(cell: &str) -> bool {
    cell.trim_start().trim_start_matches('\'').starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Where `;` divides cells, a spreadsheet cuts `a;=1+2` in two and runs the second part. Quotes stop that only in the
/// first column, so each such part gets an apostrophe.
pub(crate) fn with_inner_guards(cell: &str) -> String {
    change_inner_parts(cell, |part| format!("'{part}"))
}

pub(crate) fn without_inner_guards(cell: &str) -> String {
    change_inner_parts(cell, |part| part.strip_prefix('\'').unwrap_or(part).to_owned())
}

/// Changes each part after a `;` that is a formula.
fn change_inner_parts(cell: &str, change: impl Fn(&str) -> String) -> String {
    let mut parts = cell.split(';');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        text.push(';');
        // The quotes of a quoted cell are doubled, and a spreadsheet that cuts it here may drop them.
        let would_run = is_formula(part.trim_start_matches([' ', '\'', '"']));
        text.push_str(&if would_run { change(part) } else { part.to_owned() });
    }
    text
}
