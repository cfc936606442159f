//! The time stamp and sender that a chat export puts before what was said.

use std::ops::Range;

use crate::notation::date::stamp;
use crate::notation::word::words;

/// A message of a chat export: `[21:41] Ann: X 7/`.
pub(crate) struct Message {
    pub(crate) date: Option<Range<usize>>,
    pub(crate) sender: Option<Range<usize>>,
    /// The byte at which what was said begins.
    pub(crate) start: usize,
}

impl Message {
    pub(crate) fn of(text: &str) -> Option<Self> {
        // Every line is asked this. With a fixed length the search is a few vector instructions.
        let has_colon = |head: &[u8; 24]| head.iter().fold(false, |found, &byte| found | (byte == b':'));
        let may_be = text.as_bytes().first_chunk().is_none_or(has_colon)
            && !text.starts_with(|c: char| c.is_ascii_alphabetic());
        let (date, start) = may_be.then(|| stamp(text))??;
        let head = text[start..].split_once(':').map(|(head, _)| head.trim_end());
        let sender = head.filter(|head| {
            head.len() < 60 && !words(head, 0..head.len()).any(|word| word.text.ends_with('/'))
        });
        let said = sender.and_then(|_| text[start..].find(':')).map_or(start, |colon| start + colon + 1);
        Some(Self { date, sender: sender.map(|sender| start..start + sender.len()), start: said })
    }
}
