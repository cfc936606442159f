//! The places in a text at which a rule for words, dates or times is worth trying.

/// The bytes at which a word or a number begins.
pub(crate) fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices(char::is_alphanumeric).map(|(at, _)| at).filter(|&at| !is_within_word(&text[..at]))
}

/// The bytes at which each number begins, unless it is part of a word. Only these can begin a time.
pub(crate) fn number_starts(text: &str) -> impl Iterator<Item = usize> {
    first_digits(text).filter(|&start| !is_within_word(&text[..start]))
}

/// The same, and where each word that a number follows begins. Only these can begin a date.
pub(crate) fn starts_near_numbers(text: &str) -> impl Iterator<Item = usize> {
    first_digits(text)
        .flat_map(|number| {
            let before = text[..number].trim_end_matches(|c: char| !c.is_alphanumeric());
            let word =
                Some(before.trim_end_matches(char::is_alphabetic).len()).filter(|&word| word < before.len());
            word.into_iter().chain([number])
        })
        .filter(|&start| !is_within_word(&text[..start]))
}

fn first_digits(text: &str) -> impl Iterator<Item = usize> {
    let mut follows_digit = false;
    text.char_indices().filter_map(move |(at, c)| {
        let is_digit = c.is_numeric();
        (!std::mem::replace(&mut follows_digit, is_digit) && is_digit).then_some(at)
    })
}

/// Whether what comes after this text goes on with its last word. What follows `/`, or a colon in a time, does.
fn is_within_word(before: &str) -> bool {
    let is_in_time = before.strip_suffix(':').is_some_and(|hour| hour.ends_with(char::is_numeric));
    is_in_time || before.ends_with(|c: char| c.is_alphanumeric() || c == '/')
}
