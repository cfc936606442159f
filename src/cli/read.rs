//! `tenpin read`.

use std::io::{self, Write};

use tenpin::record::AccountRecord;
use tenpin::render::printable;
use tenpin::{Account, ErrorKind, Part, Reading};

use super::args::{PlainFormat, ReadArgs};
use super::console::Console;
use super::json;
use super::parts::InputReader;

/// With the line number and role before it, this much of a line fits in 80 columns.
const MAX_TEXT_WIDTH: usize = 62;

/// A longer run of columns with one role is shown as its first and last headers.
const MAX_LISTED_HEADERS: usize = 3;

pub(super) fn run(args: &ReadArgs, mut console: &Console) -> io::Result<()> {
    let reader = InputReader {
        extra_hints: &|hints| hints.accounts(true).recaps(true),
        handled_kinds: &[ErrorKind::WrongFigure],
        ..InputReader::new(&args.inputs, args.inputs.options(Reading::Auto), console)
    };
    let (mut heading, mut last_reason) = (String::new(), String::new());
    reader.parts(|part, origin| {
        let Part::Account(account) = part else { return Ok(()) };
        if args.format == PlainFormat::Json {
            return json::line(console, &AccountRecord::from(&**account));
        }
        let place = account
            .worksheet()
            .map_or_else(|| origin.to_owned(), |worksheet| format!("{origin}, {worksheet}"));
        if place != heading {
            writeln!(console, "{}{}", if heading.is_empty() { "" } else { "\n" }, printable(&place))?;
            heading = place;
        }
        let is_repeated =
            std::mem::replace(&mut last_reason, account.reason().to_owned()) == account.reason();
        show(account, is_repeated, console)
    })
}

/// Prints the line, and beneath it the reason for its role, unless the line before had the same reason.
fn show(account: &Account, is_repeated: bool, mut console: &Console) -> io::Result<()> {
    let text = printable(account.text().trim());
    let more = if text.chars().count() > MAX_TEXT_WIDTH { "…" } else { "" };
    writeln!(console, "{:>5}  {:<8}  {text:.MAX_TEXT_WIDTH$}{more}", account.line(), account.role().code())?;
    if !is_repeated {
        writeln!(console, "{:17}↳ {}", "", printable(account.reason()))?;
    }
    let columns: Vec<_> = account.columns().collect();
    for run in columns.chunk_by(|a, b| a.1 == b.1) {
        let mut headers: Vec<&str> =
            run.iter().map(|(header, _)| *header).filter(|header| !header.is_empty()).collect();
        if headers.len() > MAX_LISTED_HEADERS {
            headers = vec![headers[0], "…", headers[headers.len() - 1]];
        }
        let headers = if headers.is_empty() { "(no header)".to_owned() } else { headers.join(", ") };
        writeln!(console, "{:19}{}: {}", "", run[0].1, printable(&headers))?;
    }
    Ok(())
}
