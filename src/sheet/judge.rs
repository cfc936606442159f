//! Tells a line that was meant as a game, typos and all, from a title, a date or chat.

use crate::Card;
use crate::notation::date::is_short_date;
use crate::notation::lexer::{fold, is_separator, mark_of};
use crate::notation::syntax::Mark;
use crate::notation::word::{Class, Word, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Game,
    /// A game only if it is all of the input: twenty dashes, `2024`, `G1`.
    GameIfAlone,
    Chat,
}

/// Whether the line is only the ruling of a table or a heading.
pub(super) fn is_rule(text: &str) -> bool {
    let is_ruling =
        |c| matches!(fold(c), '-' | '=' | '+' | ':' | '_' | '*' | '~' | '`' | '.' | '\u{2500}'..='\u{257f}');
    if !text.chars().all(|c| is_ruling(c) || is_separator(c)) {
        return false;
    }
    // Misses are dashes too, but come in ones and twos, and twenty of them are a game.
    let is_miss =
        |word: &Word<'_>| word.text.chars().count() <= 2 && word.text.chars().all(|c| fold(c) == '-');
    let lone_dashes = words(text, 0..text.len()).filter(|word| word.class() == Class::Dash).count();
    !words(text, 0..text.len()).all(|word| is_miss(&word)) || (lone_dashes > 3 && lone_dashes != 20)
}

/// The name that has a row of a grid to itself, if that is what `text` is.
pub(super) fn boxed_name(text: &str) -> Option<&str> {
    let bar = text.trim_start().chars().next().filter(|&c| fold(c) == '|')?;
    let inner = text.trim().strip_prefix(bar)?.strip_suffix(bar)?;
    // In the box that `score` draws, anything is a name. Elsewhere a table of one column may hold games.
    let frames = words(inner, 0..inner.len()).filter(|word| word.class() == Class::Frame).count();
    let is_name =
        if bar == '│' { !inner.contains(bar) } else { !inner.contains(|c| fold(c) == '|') && frames < 2 };
    is_name.then(|| inner.trim())
}

/// Whether a label is one that numbers other than marks follow, as in `Lanes 7 8` or `ball: 15`.
pub(super) fn is_heading(label: &str) -> bool {
    const HEADINGS: [&str; 24] = [
        "average", "avg", "ball", "date", "frame", "handicap", "hdcp", "id", "lane", "lanes", "league",
        "month", "page", "phone", "points", "score", "scores", "season", "series", "team", "time", "total",
        "week", "year",
    ];
    let last = label.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or_default();
    HEADINGS.iter().any(|heading| heading.eq_ignore_ascii_case(last))
}

/// How many words of each sort a stretch of a line has.
#[derive(Debug, Default)]
struct Census {
    /// Frames and small numbers.
    marks: usize,
    /// Those of them that only bowlers write: `X`, `7/`, `9-`.
    telling: usize,
    typos: usize,
    dashes: usize,
    pluses: usize,
    others: usize,
}

impl Census {
    fn of(text: &str, from: usize) -> Self {
        let mut census = Self::default();
        let is_note = |word: &Word<'_>| word.text == "#" || word.text == "=";
        for word in words(text, from..text.len()).take_while(|word| !is_note(word)) {
            let length = word.text.chars().count();
            match word.class() {
                // These are English sooner than marks or typos.
                _ if ["I", "a", "of", "go", "off"].contains(&word.text) => census.others += 1,
                Class::Number if length <= 2 || word.text.ends_with(".0") => census.marks += 1,
                Class::Frame if length <= 9 || word.text.contains(['X', 'x']) => {
                    census.marks += 1;
                    census.telling += usize::from(length <= 3 || word.text.contains(['X', '(']));
                }
                Class::Typo if length > 1 || census.marks > 0 || word.span.start == from => census.typos += 1,
                Class::Dash => census.dashes += 1,
                Class::Tag if word.text == "+" => census.pluses += 1,
                Class::Doubtful if length <= 2 => census.typos += 1,
                _ => census.others += 1,
            }
        }
        census
    }
}

/// Judges a card that was read as a line of notation and is not a finished game.
pub(super) fn judge(card: &Card) -> Verdict {
    let (text, line) = (card.text.as_str(), card.written());
    let label = &text[..line.label.end];
    let (whole, after) = (Census::of(text, 0), Census::of(text, label.len()));
    let is_arithmetic = after.pluses > 0 && after.pluses + 3 >= after.marks && !text.contains(['X', '/']);
    let frames = after.marks + after.typos;
    let mut rest = words(text, label.len()..text.len());

    let is_most_of_a_game = whole.marks >= 9
        || (whole.marks >= 6 && whole.telling >= 3)
        || words(text, 0..text.len()).any(is_run_together);
    let is_prose = after.telling == 0 && after.typos + after.others > 2;
    let is_headed_figures =
        is_heading(label) && frames < 5 && after.telling < 2 && !line.marks.has(Mark::Strike);

    let is_game = if is_most_of_a_game && !is_arithmetic {
        true
    } else if line.marks.is_empty() || is_arithmetic || is_prose || is_headed_figures {
        false
    } else if let (Some(only), None) = (rest.next(), rest.next()) {
        return judge_lone(&only, label, card.is_punctuated());
    } else if label.is_empty() {
        !card.choice.is_refused() && (after.marks + after.dashes > 0)
            || (frames > after.others && after.marks > 0)
    } else if card.is_punctuated() {
        (frames > after.others && after.marks > 0) || (!card.choice.is_refused() && after.others == 0)
    } else {
        let is_short_game = after.telling > 0 && after.others == 0 && label.split_whitespace().count() <= 3;
        (frames >= 4 && frames > after.others) || (is_short_game && !is_chatty(label))
    };
    if is_game { Verdict::Game } else { Verdict::Chat }
}

/// Names are capitalised; `love you x` is not a strike.
fn is_chatty(label: &str) -> bool {
    label.split_whitespace().next_back().is_some_and(|last| last.starts_with(char::is_lowercase))
        && label.trim().contains(' ')
}

/// Whether a word is long enough, and of marks enough, to be most of a game with no separators.
fn is_run_together(word: Word<'_>) -> bool {
    let length = word.text.chars().count();
    let marks = word.text.chars().filter(|&c| mark_of(c).is_some()).count();
    let is_worded = word.text.chars().all(|c| c.is_alphabetic() && !matches!(c, 'X' | 'x'));
    let least = if word.text.contains(['X', 'x']) { 10 } else { 17 };
    length >= least && marks + 2 >= length && !is_worded && word.class() != Class::Date
}

/// Judges a line that has only one word after its label.
fn judge_lone(word: &Word<'_>, label: &str, is_punctuated: bool) -> Verdict {
    let (class, length) = (word.class(), word.text.chars().count());
    let is_reference = length > 3 && word.text.chars().all(|c| c.is_ascii_digit() || c == '-' || c == '/');
    let starts_as_frame = word.text.starts_with(|c| mark_of(c).is_some());
    let is_game = match class {
        Class::Name | Class::Date | Class::Tag => false,
        Class::Doubtful if word.text == "F" => is_punctuated || label.is_empty(),
        _ if label.is_empty() && (class == Class::Doubtful || is_short_date(word.text)) => {
            return Verdict::GameIfAlone;
        }
        Class::Frame if word.text.chars().all(char::is_lowercase) && word.text.contains(['g', 'o']) => false,
        Class::Typo if label.is_empty() => starts_as_frame,
        _ if label.is_empty() => true,
        Class::Typo => is_punctuated && starts_as_frame && length == 2,
        Class::Frame if is_punctuated => !is_reference,
        Class::Frame => {
            let is_result = word.text.trim_matches(|c: char| c.is_ascii_digit()) == "-" && length > 2;
            !is_reference && !is_result && !is_chatty(label) && !word.text.chars().all(char::is_lowercase)
        }
        Class::Dash => is_punctuated,
        Class::Number | Class::Doubtful => false,
    };
    if is_game { Verdict::Game } else { Verdict::Chat }
}

impl Card {
    pub(super) fn is_punctuated(&self) -> bool {
        crate::notation::label::is_punctuated(&self.text[self.written().label.clone()])
    }
}

impl crate::notation::syntax::Marks {
    /// The runs of marks that nothing parts.
    pub(super) fn item_count(&self) -> usize {
        self.chunk_by(|a, b| a.span().end == b.span().start).count()
    }

    pub(super) fn are_boxed(&self) -> bool {
        self.are_balls && self.first().is_some_and(|first| first.bond == crate::notation::syntax::Bond::Opens)
    }

    /// Whether these could be written totals and not marks at all.
    pub(super) fn are_numbers(&self) -> bool {
        self.iter()
            .all(|token| matches!(token.mark, Mark::Pins(_) | Mark::Miss | Mark::Empty | Mark::Unreadable))
    }
}
