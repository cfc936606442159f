//! The JSON record of a game.
//!
//! A season is a million of these, so the keys and numbers are written directly. serde_json writes the user's text.

use std::io::{self, Write};

use serde::Serialize;
use tenpin::{Audit, Card, Error, Game, StreakNames};

/// The digits of each number up to 999 with a comma after them, and how many digits those are.
/// The lengths of numbers vary in no predictable way, so a table is far quicker than dividing.
static DECIMALS: [([u8; 4], u8); 1000] = {
    let (mut table, mut n) = ([([0; 4], 0); 1000], 0);
    while n < 1000 {
        let [a, b, c] = [b'0' + (n / 100) as u8, b'0' + (n / 10 % 10) as u8, b'0' + (n % 10) as u8];
        table[n] = match n {
            100.. => ([a, b, c, b','], 3),
            10.. => ([b, c, b',', 0], 2),
            _ => ([c, b',', 0, 0], 1),
        };
        n += 1;
    }
    table
};

/// Adds a score or a count of pins.
#[inline]
pub(super) fn number(out: &mut Vec<u8>, number: u16) {
    let (digits, length) = &DECIMALS[usize::from(number)];
    let end = out.len() + usize::from(*length);
    out.extend_from_slice(digits);
    out.truncate(end);
}

/// Adds the scores or pins of one game, with commas between them.
#[inline]
fn numbers(out: &mut Vec<u8>, numbers: impl Iterator<Item = impl Into<u16>>) {
    // 21 rolls take 43 bytes at most. Taking the remainder spares a check of the bounds.
    let (mut text, mut end) = ([0; 68], 0);
    for number in numbers {
        let (digits, length) = &DECIMALS[usize::from(number.into())];
        text[end % 64..][..4].copy_from_slice(digits);
        end += usize::from(*length) + 1;
    }
    let end = out.len() + end.saturating_sub(1);
    out.extend_from_slice(&text);
    out.truncate(end);
}

/// Adds any value. serde_json leaves DEL and the C1 controls unescaped, and a terminal would act on them.
pub(super) fn value(out: &mut Vec<u8>, value: &impl Serialize) -> io::Result<()> {
    let start = out.len();
    serde_json::to_writer(&mut *out, value)?;
    if out[start..].iter().any(|&byte| byte >= 0x7f) {
        let written = out.split_off(start);
        let text = String::from_utf8_lossy(&written);
        for (c, shown) in text.chars().zip(tenpin::render::printable(&text).chars()) {
            if c == shown { write!(out, "{c}") } else { write!(out, "\\u{:04x}", u32::from(c)) }?;
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct Diagnostic<'a> {
    code: &'a str,
    frame: Option<u8>,
    ball: Option<u8>,
    line: Option<u64>,
    column: Option<usize>,
    cell: Option<String>,
    message: String,
    detail: Option<&'a str>,
    help: Option<&'a str>,
}

impl<'a> From<&'a Error> for Diagnostic<'a> {
    fn from(error: &'a Error) -> Self {
        Self {
            code: error.code(),
            frame: error.frame(),
            ball: error.ball(),
            line: error.line(),
            column: error.column(),
            cell: error.cell(),
            message: error.kind().to_string(),
            detail: error.detail(),
            help: error.help(),
        }
    }
}

#[derive(Serialize)]
struct Finding {
    code: &'static str,
    frame: Option<u8>,
    written: Option<u16>,
    expected: Option<u16>,
    message: String,
}

/// One record, from its opening brace on.
pub(super) struct Record<'a> {
    out: &'a mut Vec<u8>,
}

impl<'a> Record<'a> {
    /// Begins the record of a card that was read.
    #[inline]
    pub(super) fn of_card(out: &'a mut Vec<u8>, card: &Card) -> io::Result<Self> {
        let mut record = Self::begin(out, card.line(), card.name())?;
        let game = card.game().ok();
        record.game(game, game.filter(|game| game.is_over()).and_then(|_| card.score().ok()))?;
        record.diagnostics(card, card.game().err())?;
        Ok(record)
    }

    /// Begins the record of a game that was played live.
    pub(super) fn of_game(out: &'a mut Vec<u8>, line: u64, name: &str, game: &Game) -> io::Result<Self> {
        let mut record = Self::begin(out, line, Some(name))?;
        record.game(Some(game), game.score().ok())?;
        record.put(r#","warnings":[],"error":null"#);
        Ok(record)
    }

    /// The record of a checked card, where `?` is a finding and not an error.
    #[inline]
    pub(super) fn of_audit(out: &'a mut Vec<u8>, card: &Card, audit: &Audit) -> io::Result<Self> {
        let mut record = Self::begin(out, card.line(), card.name())?;
        record.game(card.game().ok(), audit.score())?;
        record.diagnostics(
            card,
            card.game().err().filter(|error| error.kind() != tenpin::ErrorKind::Unreadable),
        )?;
        record.list(r#","findings":["#, audit.findings(), |out, finding| {
            let (code, frame, message) = (finding.code(), finding.frame(), finding.to_string());
            value(
                out,
                &Finding { code, frame, written: finding.written(), expected: finding.expected(), message },
            )
        })?;
        record.put(r#","totals_checked":"#);
        number(record.out, audit.totals_checked() as u16);
        record.list(r#","repairs":["#, audit.repairs(), |out, repair| write!(out, "\"{repair}\""))?;
        if let Some(fits) = audit.fits() {
            write!(record.out, r#","fits":"{fits}""#)?;
        }
        Ok(record)
    }

    #[inline]
    fn put(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// Adds `opening`, which ends with `[`, then the items and the closing bracket.
    #[inline]
    fn list<T>(
        &mut self,
        opening: &str,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Vec<u8>, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.put(opening);
        for item in items {
            write(self.out, item)?;
            self.out.push(b',');
        }
        self.out.pop_if(|last| *last == b',');
        self.out.push(b']');
        Ok(())
    }

    #[inline]
    fn numbers(&mut self, opening: &str, items: impl Iterator<Item = impl Into<u16>>) {
        self.put(opening);
        numbers(self.out, items);
        self.put("]");
    }

    #[inline]
    fn optional(&mut self, key: &str, value: Option<u16>) {
        self.put(key);
        match value {
            Some(value) => number(self.out, value),
            None => self.put("null"),
        }
    }

    #[inline]
    fn begin(out: &'a mut Vec<u8>, line: u64, name: Option<&str>) -> io::Result<Self> {
        let mut record = Self { out };
        record.put(r#"{"line":"#);
        serde_json::to_writer(&mut *record.out, &line)?;
        record.put(r#","name":"#);
        match name {
            Some(name) => value(record.out, &name)?,
            None => record.put("null"),
        }
        Ok(record)
    }

    #[inline]
    fn game(&mut self, game: Option<&Game>, total: Option<u16>) -> io::Result<()> {
        match game {
            Some(game) => {
                self.put(r#","notation":""#);
                write!(self.out, "{game}")?;
                self.numbers(r#"","rolls":["#, game.rolls());
                self.numbers(r#","running":["#, game.running_totals());
            }
            None => self.put(r#","notation":null,"rolls":null,"running":null"#),
        }
        self.optional(r#","total":"#, total);
        self.optional(r#","max":"#, game.map(|game| total.unwrap_or_else(|| game.max_score())));
        Ok(())
    }

    #[inline]
    fn diagnostics(&mut self, card: &Card, error: Option<&Error>) -> io::Result<()> {
        self.list(r#","warnings":["#, card.warnings(), |out, warning| {
            value(out, &Diagnostic::from(warning))
        })?;
        match error {
            Some(error) => {
                self.put(r#","error":"#);
                value(self.out, &Diagnostic::from(error))?;
            }
            None => self.put(r#","error":null"#),
        }
        if let Some(worksheet) = card.worksheet() {
            self.put(r#","worksheet":"#);
            value(self.out, &worksheet)?;
        }
        Ok(())
    }

    /// Adds the codes of the feats, and their names too if other names were asked for.
    #[inline]
    pub(super) fn feats(&mut self, game: Option<&Game>, names: StreakNames) -> io::Result<()> {
        let game = game.copied().unwrap_or_default();
        // A code is letters, digits and hyphens, which need no escaping.
        self.list(r#","feats":["#, game.feats(), |out, feat| {
            ["\"", &feat.code(), "\""].into_iter().try_for_each(|part| out.write_all(part.as_bytes()))
        })?;
        if names != StreakNames::Classic {
            self.list(r#","feat_names":["#, game.feats(), |out, feat| value(out, &feat.name(names)))?;
        }
        Ok(())
    }

    pub(super) fn weights(&mut self, game: Option<&Game>) {
        match game {
            Some(game) => self.numbers(r#","weights":["#, game.weights()),
            None => self.put(r#","weights":null"#),
        }
    }

    #[inline]
    pub(super) fn end(mut self) {
        self.put("}\n");
    }
}
