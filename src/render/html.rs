//! Cards as one self-contained page that prints well.

use std::fmt;
use std::io::{self, Write};

use html_escape::encode_text;

use super::columns::escaped;
use super::layout::Scorecard;

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body { font: 16px sans-serif; color: #000; background: #fff; max-width: 44em; margin: 1em auto; padding: 0 .5em }
section { margin-bottom: 1.4em; break-inside: avoid }
h2 { font-size: 1.05em; margin: 0 0 .25em; overflow-wrap: anywhere }
table { width: 100%; table-layout: fixed; border-collapse: collapse; text-align: center }
th, td { border: 1.5px solid #000; padding: 0 }
th { font-size: .75em; font-weight: 400; padding: .2em; background: #e8e8e8 }
th:nth-child(10) { width: 14.3% }
.marks td { border-bottom: 0 }
.marks div { display: flex; line-height: 1.75em; height: 1.75em }
.marks span { flex: 1; min-width: 0 }
.marks span + span { border: solid #000; border-width: 0 0 1px 1px }
.split { display: inline-block; width: 1.3em; line-height: 1.3em; font-weight: 400; border: 1px solid #000; border-radius: 50% }
.totals td { border-top: 0; font-size: 1.2em; font-weight: 700; height: 1.8em }
.right td { border: 0; font-weight: 700; height: 1.5em }
.right th { border: 0; background: none; text-align: left }
.wrong { outline: 3px solid #b00020; outline-offset: -4px }
.totals .wrong { text-decoration: line-through }
p { font: 13px monospace; margin: .3em 0 0; white-space: pre-wrap; overflow-wrap: anywhere }
h1 { font-size: 1.4em }
.figures { overflow-x: auto; margin-bottom: .8em }
.figures table { table-layout: auto; text-align: right; font-variant-numeric: tabular-nums }
.figures th, .figures td { width: auto; border-width: 0 0 1px; border-color: #bbb; padding: .3em .5em; white-space: pre }
.figures tr { break-inside: avoid }
.figures th:first-child { text-align: left }
.figures th[scope=row] { font-size: 1em; background: none; white-space: normal }
.figures ins { font-weight: 700; text-decoration: none }
.mistake { outline: 3px solid #b00020; padding: 0 .3em }
.key { font: .85em sans-serif; margin: 1.4em 0 .8em }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(17em, 1fr)); gap: 1em 1.5em }
figure { margin: 0; break-inside: avoid }
figcaption { font-size: .85em; overflow-wrap: anywhere }
svg { font-size: 10px; fill: #444 }
.rule { stroke: #ddd }
polyline { fill: none; stroke: #0b5cad; stroke-width: 2.5; stroke-linejoin: round }
.racks td { border: 0; padding-top: 2px; font-size: .75em; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.pins { max-width: 100%; vertical-align: middle }
.racks td:last-child .pins:not(:only-child) { max-width: 50% }
.misses { display: flex; flex-wrap: wrap; gap: .6em 1.4em; margin: .4em 0 1em; padding: 0; font-size: .8em }
.misses li { display: grid; justify-items: center }
.charts + figure { margin-top: 1em }
.handout h1 { margin: 0 0 .2em }
.handout p { font: .85em sans-serif; margin: .2em 0 }
.handout .figures { margin-top: .6em }
.handout .figures th[scope=col] { white-space: normal; vertical-align: bottom }
.handout th:nth-child(n+3) { width: 5% }
.handout .figures th[scope=row] { overflow-wrap: break-word }
.handout tbody { border-bottom: 2px solid #000; break-inside: avoid }
.handout tbody.long { break-inside: auto }
.handout.teams :is(th, td):nth-child(2) { text-align: left; white-space: normal }
.handout + * { break-before: page }
footer { font-weight: 700 }
@media print {
body { max-width: none; margin: 0 }
.figures { overflow: visible; font-size: 10pt }
.handout .figures :is(th, td) { padding: .2em .4em }
}
@media (max-width: 30em) { body { font-size: 12px } }
</style>
</head>
<body>
"#;

/// Writes a page of cards as they come, so that a season need not be held in memory.
///
/// ```
/// use tenpin::render::{Html, Scorecard};
///
/// let mut page = Html::begin(Vec::new())?;
/// page.card(&Scorecard::new(Some("<Ann>"), &"X 5/ 9-".parse()?, Default::default()))?;
/// assert!(String::from_utf8(page.finish(None)?)?.contains("&lt;Ann&gt;"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Html<W> {
    pub(super) out: W,
}

impl<W: Write> Html<W> {
    /// Writes the head of the page.
    ///
    /// # Errors
    ///
    /// Those of `out`, here and in the other methods.
    pub fn begin(out: W) -> io::Result<Self> {
        Self::titled(out, "Bowling scoresheet")
    }

    /// The same with a title of one's own.
    pub fn titled(mut out: W, title: &str) -> io::Result<Self> {
        out.write_all(HEAD.replace("{title}", &escaped(title)).as_bytes())?;
        Ok(Self { out })
    }

    /// Writes one card.
    pub fn card(&mut self, card: &Scorecard) -> io::Result<()> {
        writeln!(self.out, "<section>")?;
        if !card.name.is_empty() {
            writeln!(self.out, r#"<h2 dir="auto">{}</h2>"#, encode_text(&card.name))?;
        }
        self.out.write_all(card.to_html().as_bytes())?;
        card.notes.iter().try_for_each(|note| writeln!(self.out, "<p>{}</p>", encode_text(note)))?;
        writeln!(self.out, "</section>")
    }

    /// Ends the page, with a last line if there is one, and gives the writer back.
    pub fn finish(mut self, summary: Option<&str>) -> io::Result<W> {
        if let Some(summary) = summary {
            writeln!(
                self.out,
                "<footer>{}</footer>",
                summary.lines().map(escaped).collect::<Vec<_>>().join("<br>")
            )?;
        }
        writeln!(self.out, "</body>\n</html>")?;
        Ok(self.out)
    }
}

impl Scorecard {
    /// The ten frames as a `<table>`, without the name or the notes.
    pub fn to_html(&self) -> String {
        let mut html = String::with_capacity(2048);
        // Writing to a `String` cannot fail.
        let _ = self.write_html(&mut html);
        html
    }

    fn write_html(&self, out: &mut impl fmt::Write) -> fmt::Result {
        let cell = |is_wrong| if is_wrong { r#"<td class="wrong">"# } else { "<td>" };
        let number = |total: Option<u16>| total.map(|total| total.to_string()).unwrap_or_default();
        write!(out, "<table>\n<tr>")?;
        (1..=10).try_for_each(|frame| write!(out, r#"<th scope="col">{frame}</th>"#))?;
        write!(out, "</tr>\n<tr class=\"marks\">")?;
        for (frame, drawn) in (1..).zip(&self.boxes) {
            write!(out, "{}<div>", cell(drawn.marks_are_wrong))?;
            for glyph in drawn.slots(frame) {
                match glyph.map(|glyph| (encode_text(&glyph.text), glyph.is_split)) {
                    Some((text, true)) => {
                        write!(out, r#"<span><b class="split" title="split">{text}</b></span>"#)?
                    }
                    Some((text, false)) => write!(out, "<span>{text}</span>")?,
                    None => write!(out, "<span></span>")?,
                }
            }
            write!(out, "</div></td>")?;
        }
        write!(out, "</tr>\n<tr class=\"totals\">")?;
        self.boxes.iter().try_for_each(|drawn| {
            write!(out, "{}{}</td>", cell(drawn.total_is_wrong), number(drawn.total))
        })?;
        let bowlers = self.boxes.each_ref().map(|drawn| encode_text(&drawn.bowler).into_owned());
        let leaves =
            self.boxes.each_ref().map(|drawn| drawn.leaves.iter().map(|leave| leave.to_svg()).collect());
        for row in [bowlers, leaves].iter().filter(|row| row.iter().any(|cell| !cell.is_empty())) {
            write!(out, "</tr>\n<tr class=\"racks\">")?;
            row.iter().try_for_each(|cell| write!(out, "<td>{cell}</td>"))?;
        }
        if let Some((heading, totals)) = self.right_totals {
            write!(
                out,
                "</tr>\n<tr class=\"right\"><th colspan=\"10\">{heading}</th></tr>\n<tr class=\"right\">"
            )?;
            totals.into_iter().try_for_each(|total| write!(out, "<td>{}</td>", number(total)))?;
        }
        writeln!(out, "</tr>\n</table>")
    }
}
