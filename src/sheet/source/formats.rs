//! Detects the type of a file from its first bytes, and refuses types that have no text to read.

use infer::MatcherType;

use crate::{Error, ErrorKind};

/// A stray control character in a name does not make a file binary. One byte in this many does.
const BYTES_FOR_EACH_CONTROL: usize = 20;

/// The tags that a page, or a piece of one, begins with. A chat's `<Ann>` is not one of them.
const FIRST_TAGS: [&str; 16] = [
    "!doctype", "!--", "html", "head", "body", "meta", "style", "title", "table", "div", "center", "p",
    "pre", "h1", "h2", "h3",
];

/// Whether an input begins as a zip file or a compound file does.
pub(crate) fn is_workbook(opening: &[u8]) -> bool {
    opening.starts_with(b"PK\x03\x04") || opening.starts_with(b"\xd0\xcf\x11\xe0")
}

/// Whether text begins as an HTML page does.
pub(crate) fn is_html(opening: &[u8]) -> bool {
    let text = String::from_utf8_lossy(opening).to_lowercase();
    let Some(rest) = text.trim_start_matches('\u{feff}').trim_start().strip_prefix('<') else { return false };
    let tag = rest.split(|c: char| c.is_whitespace() || c == '>').next().unwrap_or_default();
    let is_xhtml = tag == "?xml" && rest.contains("<html");
    FIRST_TAGS.contains(&tag) || tag.starts_with("!--") || is_xhtml
}

/// The error for an input that was opened as text, if it is not text.
pub(super) fn refusal_of_text(opening: &[u8]) -> Option<Error> {
    let controls = opening.iter().filter(|byte| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f)).count();
    let is_binary = controls > 2 && controls * BYTES_FOR_EACH_CONTROL > opening.len();
    // Text may begin as a picture does, with `BM`, but not with these.
    let has_signature = [&b"%PDF-"[..], b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b"]
        .iter()
        .any(|start| opening.starts_with(start));
    if is_binary || has_signature {
        let help = "save the scores as text, CSV, xlsx, xls or ods; if it is UTF-16 text, save it as UTF-8 or name its encoding";
        refusal_of_known_type(opening).or_else(|| Some(not_text("it holds binary data", help)))
    } else if opening.trim_ascii_start().starts_with(b"<?xml") && !is_html(opening) {
        Some(not_text(
            "it is XML, which some programs save as `.xls`",
            "open it in a spreadsheet program, and save it as xlsx or CSV",
        ))
    } else {
        None
    }
}

/// The error for a known type of file that cannot be read. It names the type and says what to do.
pub(super) fn refusal_of_known_type(bytes: &[u8]) -> Option<Error> {
    let kind = infer::get(bytes)?;
    let (what, help) = match (kind.extension(), kind.matcher_type()) {
        ("pdf", _) => ("PDFs", "copy the text and paste it"),
        ("doc" | "docx" | "odt" | "rtf", _) => {
            ("Word files or other documents", "copy the text or the table and paste it")
        }
        ("sqlite", _) => ("SQLite databases", "export the table of games as CSV"),
        ("gz", _) => ("compressed files", "unzip it first"),
        (_, MatcherType::Image) => {
            ("pictures", "type the games, as in `Ann: X 7/ 9-`, or the scores, as in `Ann: 150 161 142`")
        }
        _ => return None,
    };
    Some(not_text(&format!("tenpin cannot read {what}"), help))
}

fn not_text(why: &str, help: &str) -> Error {
    Error::from(ErrorKind::NotText).because(why).with_help(help)
}
