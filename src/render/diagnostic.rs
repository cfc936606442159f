//! An error as a compiler shows one: the headline, the line with its fault underlined, and the fix.

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use super::Color;
use super::plain::printable;
use crate::Error;
use crate::error::Place;

/// A label of this length would run off the end of its line, so it is shown as a note beneath.
const LONG_LABEL_BYTES: usize = 100;

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The game, or the whole input, was refused.
    Error,
    /// The game was scored all the same.
    Warning,
    /// Something was passed over.
    Note,
}

/// The most characters of a line that are shown on each side of a fault, or of the fault itself.
const CONTEXT: usize = 100;

/// Holds the place of the input's name while a diagnostic is rendered.
const PATH: &str = "<path>";

/// Shows `error`, found in the input called `origin`. The text ends with a line feed.
///
/// ```
/// use tenpin::render::{Color, Severity, diagnostic};
///
/// let error = "Ann: X 7/ 78 X".parse::<tenpin::Game>().unwrap_err();
/// assert_eq!(diagnostic(&error, Severity::Error, "monday.txt", Color::Off), "\
/// error[too-many-pins]: Pin count exceeds pins on the lane
///  --> monday.txt:1:12
///   |
/// 1 | Ann: X 7/ 78 X
///   |            ^ frame 3, ball 2: only 3 pins were standing
///   |
///   = help: if all 3 fell, write `7/`
/// ");
/// ```
pub fn diagnostic(error: &Error, severity: Severity, origin: &str, color: Color) -> String {
    let level = match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let title = level.primary_title(error.kind().to_string()).id(error.code());
    let (origin, label) = (printable(origin), printable(&error.label()).into_owned());
    let help = error.help().map(|help| Level::HELP.message(printable(help)));
    let note = |text: String| (!text.is_empty()).then(|| Level::NOTE.message(text));
    let renderer = if color == Color::On { Renderer::styled() } else { Renderer::plain() };
    let Some(place) = error.place() else {
        let group = title
            .elements((!origin.is_empty()).then(|| Origin::path(origin)))
            .elements(note(label))
            .elements(help);
        return renderer.render(&[group]) + "\n";
    };

    let (beside, below) =
        if label.len() < LONG_LABEL_BYTES { (label, String::new()) } else { (String::new(), label) };
    let [before, fault, after] = excerpt(place);
    let underline = AnnotationKind::Primary.span(before.len()..before.len() + fault.len());
    let snippet = Snippet::source(format!("{before}{fault}{after}"))
        .path(PATH)
        .line_start(place.line as usize)
        .annotation(underline.label(Some(beside).filter(|label| !label.is_empty())));
    let text = renderer.render(&[title.element(snippet).elements(note(below)).elements(help)]) + "\n";

    // The renderer counts columns in the excerpt and knows nothing of cells, so the place is put in afterwards.
    let (head, rest) = text.split_once(PATH).unwrap_or((&text, ""));
    let rest = rest.trim_start_matches(|c: char| c == ':' || c.is_ascii_digit());
    match error.cell() {
        Some(cell) => format!("{head}{origin}, {}{rest}", printable(&cell)),
        None => format!("{head}{origin}:{}:{}{rest}", place.line, error.column().unwrap_or(1)),
    }
}

/// The text before the fault, the fault, and the text after it, cut short and safe to print.
fn excerpt(place: &Place) -> [String; 3] {
    let part = |span: std::ops::Range<usize>| place.text.get(span).unwrap_or_default();
    let (before, fault, after) =
        (part(0..place.span.start), part(place.span.clone()), part(place.span.end..place.text.len()));
    let before = match before.char_indices().nth_back(CONTEXT) {
        Some((cut, _)) => format!("…{}", &before[cut..]),
        None => before.to_owned(),
    };
    let cut_end = |text: &str| match text.char_indices().nth(CONTEXT) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    };
    let between_cells = if place.worksheet.is_some() { " | " } else { "\t" };
    [before, cut_end(fault), cut_end(after)]
        .map(|part| part.split('\t').map(printable).collect::<Vec<_>>().join(between_cells))
}
