//! An error as a compiler shows one: the headline, the line with its fault underlined, and the fix.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::Color;
use super::plain::printable;
use crate::Error;
use crate::error::Place;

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
    let label = printable(&error.label()).into_owned();
    let mut group = Group::with_title(level.primary_title(error.kind().to_string()).id(error.code()));
    let path = |path: &str| Origin::path(printable(path).into_owned());
    group = group.element(match (error.cell(), error.line().zip(error.column())) {
        (Some(cell), _) => path(&format!("{origin}, {cell}")),
        (None, Some((line, column))) => path(origin).line(line as usize).char_column(column),
        (None, None) => path(origin),
    });
    // A long label would run off the end of its line, and reads better as a note.
    let (label, note) = if error.place().is_some() && label.len() < 100 {
        (label, None)
    } else {
        (String::new(), Some(label))
    };
    if let Some(place) = error.place() {
        let [before, fault, after] = excerpt(place);
        let underline = AnnotationKind::Primary.span(before.len()..before.len() + fault.len());
        let snippet = Snippet::source([before, fault, after].concat()).line_start(place.line as usize);
        group =
            group.element(snippet.annotation(underline.label(Some(label).filter(|label| !label.is_empty()))));
    }
    let note = note.filter(|note| !note.is_empty()).map(|note| Level::NOTE.message(note));
    let help = error.help().map(|help| Level::HELP.message(printable(help)));
    let renderer = if color == Color::On { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group.elements(note).elements(help)]) + "\n"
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
