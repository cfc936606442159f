//! An input as the text that the reader sees, for an editor to show.

use super::hints::Hints;
use crate::Error;
use crate::sheet::WORKSHEET;
use crate::sheet::source::{Next, Source};

/// `input` decoded, with every line at its own number, so that the places of errors and corrections hold in it.
///
/// Each worksheet of a workbook follows a line of `# ` and its name, or `# worksheet: ` if there are several, and has
/// tabs between its cells. A hidden one is left out, unless the hints ask for it.
///
/// ```
/// assert_eq!(tenpin::transcript(b"Ren\xe9e:\r\n\r\nX 7/", &tenpin::Hints::new())?, "Renée:\n\nX 7/\n");
/// # Ok::<(), tenpin::Error>(())
/// ```
///
/// # Errors
///
/// Any error in the whole input, such as a damaged workbook.
pub fn transcript(input: &[u8], hints: &Hints) -> Result<String, Error> {
    let (mut source, mut text, mut line) = (Source::new(input, hints.request.encoding), String::new(), 1);
    loop {
        match source.advance()? {
            Next::Row => {
                let row = source.row();
                text.extend((line..row.number).map(|_| "\n").chain([row.text, "\n"]));
                line = row.number + 1 + row.text.matches('\n').count() as u64;
            }
            Next::Worksheet { name, .. } if hints.request.skips_worksheet(&name) => source.skip_worksheet(),
            Next::Worksheet { is_hidden: true, .. } if !hints.request.hidden => source.skip_worksheet(),
            Next::Worksheet { name, filled, shown, .. } => {
                let has_others = (if hints.request.hidden { filled } else { shown }) > 1;
                text.extend([
                    if has_others { WORKSHEET } else { "# " },
                    &name.replace(['\n', '\r'], " "),
                    "\n",
                ]);
                line = 1;
            }
            Next::End => return Ok(text),
        }
    }
}
