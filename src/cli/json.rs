//! JSON Lines that are safe to show on a terminal.

use std::io::{self, Write};

use serde::Serialize;
use tenpin::render::printable;

use super::console::Console;

/// Writes one record. serde_json leaves DEL and the C1 controls unescaped, and a terminal would act on them.
pub(super) fn line(console: &Console, record: &impl Serialize) -> io::Result<()> {
    console.append(|out| {
        let start = out.len();
        serde_json::to_writer(&mut *out, record)?;
        if !out[start..].is_ascii() || out[start..].contains(&0x7f) {
            let written = out.split_off(start);
            let text = String::from_utf8_lossy(&written);
            for (c, shown) in text.chars().zip(printable(&text).chars()) {
                match c == shown {
                    true => out.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
                    false => write!(out, "\\u{:04x}", u32::from(c))?,
                }
            }
        }
        out.write_all(b"\n")
    })
}
