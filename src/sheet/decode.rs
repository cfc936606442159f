//! Turns bytes into numbered lines of text, holding only a little of the input at a time.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::notation::LONGEST_LINE;
use crate::{Error, ErrorKind};

const CHUNK: usize = 32 * 1024;

/// Enough bytes to tell one kind of file from another.
const OPENING: usize = 64;

pub(super) fn io_error(error: io::Error) -> Error {
    Error::from(ErrorKind::Io).because(error.to_string())
}

/// Adds what `reader` has ready to `bytes`, and returns how much that was. Nothing means the end.
fn read_some(reader: &mut impl Read, bytes: &mut Vec<u8>) -> Result<usize, Error> {
    let held = bytes.len();
    bytes.resize(held + CHUNK, 0);
    let read = loop {
        match reader.read(&mut bytes[held..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => break result,
        }
    };
    bytes.truncate(held + read.as_ref().map_or(0, |&read| read));
    read.map_err(io_error)
}

/// The first bytes of the input, and whether they are all of it.
pub(super) fn opening(reader: &mut impl Read) -> Result<(Vec<u8>, bool), Error> {
    let mut bytes = Vec::new();
    while bytes.len() < OPENING {
        if read_some(reader, &mut bytes)? == 0 {
            return Ok((bytes, true));
        }
    }
    Ok((bytes, false))
}

/// The encoding that the opening shows, and the length of its byte-order mark.
fn encoding_of(opening: &[u8]) -> (&'static Encoding, usize) {
    // Without a mark, UTF-16 shows by the zero half of each ASCII character.
    let zeros = |half: usize| opening.iter().skip(half).step_by(2).filter(|&&byte| byte == 0).count();
    let is_high_half = |half| zeros(half) * 4 > opening.len() && zeros(1 - half) * 16 <= opening.len();
    Encoding::for_bom(opening).unwrap_or(match (is_high_half(1), is_high_half(0)) {
        (true, _) => (UTF_16LE, 0),
        (_, true) => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// A stray control character in a name does not make a file binary. One byte in twenty does.
fn is_binary(opening: &[u8]) -> bool {
    let sample = &opening[..opening.len().min(4096)];
    let controls = sample.iter().filter(|byte| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f)).count();
    let signatures: [&[u8]; 4] = [b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b"];
    (controls > 2 && controls * 20 > sample.len()) || signatures.iter().any(|start| sample.starts_with(start))
}

/// One line, without its line end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row<'a> {
    pub(super) text: &'a str,
    pub(super) number: u64,
}

pub(super) struct Lines<R> {
    reader: R,
    utf16: Option<Decoder>,
    /// Bytes of a line that has not ended yet.
    bytes: Vec<u8>,
    /// Whole lines, of which those from `next` on have not been handed out.
    text: String,
    next: usize,
    number: u64,
    /// A chunk can end between the halves of a CRLF.
    after_cr: bool,
    at_end: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(reader: R, mut opening: Vec<u8>, at_end: bool) -> Result<Self, Error> {
        let (encoding, mark) = encoding_of(&opening);
        opening.drain(..mark);
        let utf16 = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
        let mut lines = Self {
            reader,
            utf16,
            bytes: opening,
            text: String::new(),
            next: 0,
            number: 0,
            after_cr: false,
            at_end,
        };
        lines.transcode(0);
        if is_binary(&lines.bytes) {
            let error = Error::from(ErrorKind::NotText).because("it holds binary data");
            return Err(error.with_help("save the scores as text, CSV, xlsx, xls or ods"));
        }
        lines.decode(0);
        Ok(lines)
    }

    /// The next line. One that is too long comes cut short, but still longer than the limit.
    pub(super) fn next(&mut self) -> Result<Option<Row<'_>>, Error> {
        loop {
            let rest = &self.text.as_bytes()[self.next..];
            let Some(length) = memchr::memchr2(b'\n', b'\r', rest) else {
                if self.at_end {
                    return Ok(None);
                }
                self.refill()?;
                continue;
            };
            let (start, after_cr) = (self.next, self.after_cr);
            self.after_cr = rest[length] == b'\r';
            self.next += length + 1;
            if length > 0 || !after_cr || self.after_cr {
                self.number += 1;
                return Ok(Some(Row { text: &self.text[start..start + length], number: self.number }));
            }
        }
    }

    fn refill(&mut self) -> Result<(), Error> {
        self.text.clear();
        self.next = 0;
        self.bytes.truncate(LONGEST_LINE + 1);
        let held = self.bytes.len();
        self.at_end = read_some(&mut self.reader, &mut self.bytes)? == 0;
        self.transcode(held);
        self.decode(held);
        Ok(())
    }

    /// Replaces the UTF-16 from byte `from` on with UTF-8.
    fn transcode(&mut self, from: usize) {
        if let Some(decoder) = &mut self.utf16 {
            let mut text = String::with_capacity(2 * (self.bytes.len() - from) + 16);
            let _ = decoder.decode_to_string(&self.bytes[from..], &mut text, self.at_end);
            self.bytes.splice(from.., text.into_bytes());
        }
    }

    /// Moves the whole lines from `bytes` to `text`. No line ends before byte `from`.
    fn decode(&mut self, from: usize) {
        if self.at_end && !self.bytes.is_empty() {
            self.bytes.push(b'\n');
        }
        let Some(last) = memchr::memrchr2(b'\n', b'\r', &self.bytes[from..]) else { return };
        let whole = &self.bytes[..=from + last];
        match str::from_utf8(whole) {
            Ok(text) => self.text.push_str(text),
            // Each line is judged alone, since the first byte that is not UTF-8 may come at any point.
            Err(_) => {
                for line in whole.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
                    match str::from_utf8(line) {
                        Ok(text) => self.text.push_str(text),
                        Err(_) => self.text.push_str(&WINDOWS_1252.decode_without_bom_handling(line).0),
                    }
                }
            }
        }
        self.bytes.drain(..=from + last);
    }
}
