//! A line of numbers, which may be a game's totals.

use std::ops::Range;

use crate::notation::known::whole_figure;
use crate::notation::totals::{Total, Totals};
use crate::notation::word::{Class, words};
use crate::sheet::found::Numbers;
use crate::sheet::keywords::Label;

impl Numbers {
    /// Reads `text[span]` as a label, if any, and at most eleven numbers.
    pub(crate) fn of_line(text: &str, span: Range<usize>) -> Option<Self> {
        // Most games have a strike or a spare near their end. With a fixed length this is a few vector instructions.
        let bytes = &text.as_bytes()[span.clone()];
        let has_mark =
            |end: &[u8; 16]| end.iter().fold(false, |found, &byte| found | (byte == b'X') | (byte == b'/'));
        if bytes.last_chunk().is_some_and(has_mark)
            || bytes.windows(2).any(|pair| pair[0].is_ascii_digit() && matches!(pair[1], b'/' | b'-'))
        {
            return None;
        }
        let end = text[span.clone()].find(" #").map_or(span.end, |length| span.start + length);
        let is_number = |text: &str| whole_figure(text.trim_matches(['(', ')', '*'])).is_some();
        let first = words(text, span.start..end)
            .take(8)
            .find(|word| is_number(word.text.trim_start_matches('=')))?
            .span
            .start;
        let label = text[span.start..first].trim_matches(|c: char| !c.is_alphanumeric());
        if words(text, span.start..first)
            .any(|word| !matches!(word.class(), Class::Name | Class::Tag | Class::Doubtful))
            || text[span.start..].trim_start().starts_with('#')
        {
            return None;
        }
        let first = first + usize::from(text[first..].starts_with('='));
        let label = if label.is_empty() && text[span.start..first].contains('=') {
            Label::Totals
        } else {
            Label::of(label)
        };

        let (mut found, mut count, mut is_game_total, mut totals) = ([None; 11], 0, false, Totals::NONE);
        for word in words(text, first..end) {
            match whole_figure(word.text.trim_matches(['(', ')', '*']))
                .map(|value| value.map(|value| Total::new(value, word.span.clone())))
            {
                Some(total) if is_game_total => totals.game = total,
                None if word.text == "=" || matches!(Label::of(word.text), Label::Totals | Label::Sums) => {
                    is_game_total = true
                }
                None if word.class() != Class::Dash && !word.text.starts_with('_') => return None,
                total => {
                    *found.get_mut(count)? = total.flatten();
                    count += 1;
                }
            }
        }
        if count == 1 || count == 11 {
            count -= 1;
            totals.game = totals.game.or(found[count]);
        }
        totals.running = (count > 0).then(|| std::array::from_fn(|frame| *found[..count].get(frame)?));
        Some(Self { label, totals, place: 0, is_placed: false, instead: None })
    }
}
