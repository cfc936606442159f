//! A copy of a text with some figures changed, and every other byte as it was.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::{Hints, Sheet};
use crate::sheet::source::encoding_of;
use crate::sheet::source::formats::{is_html, is_workbook};
use crate::{Correction, Error, ErrorKind, Options, Part};

/// Every figure of `input` that differs from what it should be, in order. Only those that are
/// [sure](Correction::is_sure) belong in a corrected copy.
///
/// # Errors
///
/// Any error in the whole input, or [`ErrorKind::Empty`] if it holds no game. There is then nothing to copy.
pub fn corrections(input: &[u8], options: Options, hints: &Hints) -> Result<Vec<Correction>, Error> {
    let mut all = Vec::new();
    let mut has_game = false;
    for part in Sheet::with_hints(input, options, hints.clone()) {
        match part? {
            Part::Card(card) => {
                has_game |= card.game().is_ok() || card.marks().next().is_some();
                all.extend_from_slice(card.check().corrections());
            }
            Part::Tally(tally) => {
                has_game |= !tally.scored.is_empty();
                all.extend_from_slice(tally.corrections());
            }
            _ => {}
        }
    }
    // The cells of a workbook stay in the order of its worksheets.
    all.sort_by_key(|correction| {
        correction.cell().is_none().then(|| (correction.line(), correction.span().start))
    });
    if has_game { Ok(all) } else { Err(ErrorKind::Empty.into()) }
}

/// `input` with these corrections made, in its own encoding. `hints` are those that it was read with.
///
/// ```
/// use tenpin::{Card, Hints, Options, corrected_copy};
///
/// let text = "X X X X X X X X X XXX = 300 + 5 = 350";
/// let audit = Card::parse(text, Options::new()).check();
/// let copy = corrected_copy(text.as_bytes(), &Hints::new(), audit.corrections())?;
/// assert!(copy.ends_with(b"= 300 + 5 = 305"));
/// # Ok::<(), tenpin::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::NoCopy`] if `input` is a workbook, or does not have a figure where its correction says.
pub fn corrected_copy(input: &[u8], hints: &Hints, corrections: &[Correction]) -> Result<Vec<u8>, Error> {
    if is_workbook(input) {
        let error = Error::from(ErrorKind::NoCopy)
            .because("a copy of a workbook would lose its formulas and formatting");
        return Err(error.with_help("type the correct numbers into its cells"));
    } else if is_html(input) && !corrections.is_empty() {
        let error = Error::from(ErrorKind::NoCopy).because("tenpin does not change HTML pages");
        return Err(error.with_help("correct the numbers in the program that made the page"));
    }
    let (encoding, start) = match Encoding::for_bom(input) {
        Some((encoding, start)) => (Some(encoding).filter(|encoding| !encoding.is_ascii_compatible()), start),
        None => (hints.request.encoding, 0),
    };
    let mut sorted: Vec<&Correction> = corrections.iter().collect();
    sorted.sort_by_key(|correction| (correction.line(), correction.span().start));
    sorted.dedup_by_key(|correction| (correction.line(), correction.span()));

    let (mut copy, mut copied) = (Vec::with_capacity(input.len() + 16), 0);
    let mut lines = (1..).zip(lines(input, start, encoding));
    for of_line in sorted.chunk_by(|a, b| a.line() == b.line()) {
        let lost = || {
            Error::from(ErrorKind::NoCopy)
                .because(format!("the number to correct was not found on line {}", of_line[0].line()))
                .with_help("correct that line by hand")
        };
        let (_, line) = lines.find(|(number, _)| *number == of_line[0].line()).ok_or_else(lost)?;
        let encoding = encoding.unwrap_or_else(|| encoding_of(&input[line.clone()]));
        let (text, ends) = decode(&input[line.clone()], encoding);
        for correction in of_line {
            let offset = text.find(&correction.place.text).ok_or_else(lost)?;
            let end = line.start + ends.get(offset + correction.span().end).ok_or_else(lost)?;
            let before = input
                .get(copied..end)
                .and_then(|rest| rest.strip_suffix(&encode(correction.written(), encoding)[..]));
            copy.extend(before.ok_or_else(lost)?);
            copy.extend(encode(correction.right(), encoding));
            copied = end;
        }
    }
    copy.extend(&input[copied..]);
    Ok(copy)
}

/// The bytes of each line from `start`, which ends with CR, LF or both.
fn lines(
    input: &[u8],
    mut start: usize,
    encoding: Option<&'static Encoding>,
) -> impl Iterator<Item = Range<usize>> {
    let ends = ["\r\n", "\r", "\n"].map(|end| encode(end, encoding.unwrap_or(encoding_rs::UTF_8)));
    std::iter::from_fn(move || {
        let ending = |at: usize| Some((at, ends.iter().find(|end| input[at..].starts_with(end))?.len()));
        let found = (start..input.len()).step_by(ends[2].len()).find_map(ending);
        let (end, length) = found.or((start < input.len()).then_some((input.len(), 0)))?;
        Some(std::mem::replace(&mut start, end + length)..end)
    })
}

/// A line's text and, for each length of that text, how many bytes it takes to make it.
fn decode(line: &[u8], encoding: &'static Encoding) -> (String, Vec<usize>) {
    let (mut decoder, mut text, mut ends) =
        (encoding.new_decoder_without_bom_handling(), String::new(), vec![0]);
    for (byte, taken) in line.iter().zip(1..) {
        // The decoder writes only into spare capacity, and one byte can complete several characters.
        text.reserve(16);
        let _ = decoder.decode_to_string(&[*byte], &mut text, taken == line.len());
        ends.resize(text.len() + 1, taken);
    }
    (text, ends)
}

/// encoding_rs reads UTF-16 and does not write it.
fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into_owned(),
    }
}
