//! Turns bytes into numbered rows, a chunk at a time.

use std::io::{Chain, Cursor, Read, Take};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::formats;
use super::records::{self, LONGEST_JSON};
use super::rows::{OPENING, Rows, io_error};
use crate::Error;
use crate::notation::LONGEST_LINE;

const CHUNK: usize = 32 * 1024;

type Whole<R> = Chain<Cursor<Vec<u8>>, Take<R>>;

pub(super) struct TextInput<R> {
    decoded: DecodeReaderBytes<Whole<R>, Vec<u8>>,
    /// The start of a line that has not ended yet.
    bytes: Vec<u8>,
    /// How much of the rows' text has been cut into rows, and the number of the line that follows.
    cut: usize,
    number: u64,
    is_at_end: bool,
    /// The first line that was not UTF-8.
    pub(super) guessed: Option<u64>,
}

impl<R: Read> TextInput<R> {
    pub(super) fn open(
        opening: Vec<u8>,
        rest: R,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Error> {
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(encoding).bom_override(true).utf8_passthru(true).strip_bom(true);
        // A terminal would wait again at a second read past its end.
        let rest = rest.take(if opening.len() < OPENING { 0 } else { u64::MAX });
        let (mut decoded, mut bytes) =
            (builder.build(Cursor::new(opening).chain(rest)), Vec::with_capacity(2 * CHUNK));
        decoded.by_ref().take(OPENING as u64).read_to_end(&mut bytes).map_err(io_error)?;
        formats::refusal_of_text(&bytes)
            .map_or(Ok(Self { decoded, bytes, cut: 0, number: 1, is_at_end: false, guessed: None }), Err)
    }

    pub(super) fn is_html(&self) -> bool {
        formats::is_html(&self.bytes)
    }

    /// All of it, or its first `most` bytes.
    #[cfg(feature = "xlsx")]
    pub(super) fn into_bytes(mut self, most: u64) -> Result<Vec<u8>, Error> {
        self.decoded.take(most - self.bytes.len() as u64).read_to_end(&mut self.bytes).map_err(io_error)?;
        Ok(self.bytes)
    }

    /// Drops the first `done` of `rows` and adds more. Returns false once there are no more.
    pub(super) fn read(&mut self, rows: &mut Rows, done: usize) -> Result<bool, Error> {
        let kept = rows.places.get(done).map_or(self.cut, |(span, ..)| span.start);
        rows.places.drain(..done);
        if self.is_at_end {
            return Ok(false);
        }
        rows.text.drain(..kept);
        rows.places.iter_mut().for_each(|(span, ..)| *span = span.start - kept..span.end - kept);
        rows.places.reserve((CHUNK / 8).saturating_sub(rows.places.len()));
        self.cut -= kept;

        // An unfinished record is scanned again from its start. Reading at least as much again each time keeps the
        // total time linear.
        let wanted = CHUNK.max(rows.text.len() - self.cut).max(self.bytes.len());
        self.is_at_end =
            self.decoded.by_ref().take(wanted as u64).read_to_end(&mut self.bytes).map_err(io_error)?
                < wanted;
        self.take_lines(&mut rows.text);
        while let Some((length, form)) = records::first(&rows.text[self.cut..], self.is_at_end) {
            let span = self.cut..self.cut + length.bytes;
            rows.add(span, self.number, form);
            (self.cut, self.number) = (self.cut + length.bytes + 1, self.number + length.lines);
        }
        Ok(true)
    }

    /// Moves the whole lines from `bytes` to `text`, each with a line feed after it.
    fn take_lines(&mut self, text: &mut String) {
        if self.is_at_end {
            self.bytes.push(b'\n');
        }
        // A chunk can end between the halves of a CRLF.
        let sure = self.bytes.strip_suffix(b"\r").unwrap_or(&self.bytes);
        let whole = &self.bytes[..memchr::memrchr2(b'\n', b'\r', sure).map_or(0, |last| last + 1)];
        let start = text.len();
        text.reserve((3 * CHUNK).saturating_sub(start));
        match str::from_utf8(whole) {
            Ok(whole) => text.push_str(whole),
            // Each line is judged alone, since the first byte that is not UTF-8 may come at any point.
            Err(error) => {
                let before = whole[..error.valid_up_to()].iter().chain(&text.as_bytes()[self.cut..]);
                self.guessed
                    .get_or_insert(self.number + before.filter(|&&byte| byte == b'\n').count() as u64);
                let lines = whole.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
                text.extend(lines.map(|line| encoding_of(line).decode_without_bom_handling(line).0));
            }
        }
        if whole.contains(&b'\r') {
            let added = text.split_off(start);
            text.push_str(&added.replace("\r\n", "\n").replace('\r', "\n"));
        }
        self.bytes.drain(..whole.len());
        // A line that is too long is cut short, but is still longer than its limit.
        let longest =
            if matches!(self.bytes.first(), Some(b'[' | b'{')) { LONGEST_JSON } else { LONGEST_LINE };
        if self.bytes.len() > longest + 2 {
            self.bytes.drain(longest + 1..self.bytes.len() - 1);
        }
    }
}

/// The encoding of a line when nothing names one.
pub(crate) fn encoding_of(line: &[u8]) -> &'static Encoding {
    if str::from_utf8(line).is_ok() { UTF_8 } else { WINDOWS_1252 }
}
