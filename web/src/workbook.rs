//! Turns the edited text of a workbook back into a workbook.
//!
//! Worksheets matter: their names give dates and bowlers, some are left out, and a game on two of them counts once.
//! Reading a workbook again, and not its text, means that correcting one figure changes nothing else.

use std::collections::HashSet;
use std::io::{Cursor, Write};

use quick_xml::escape::escape;
use zip::write::{SimpleFileOptions, ZipWriter};

/// Begins each worksheet of a transcript that has several. A lone worksheet has only `# ` before its name.
const HEADING: &str = "# worksheet: ";

const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// A worksheet's name, and its rows with tabs between their cells.
type Worksheet<'a> = (&'a str, Vec<&'a str>);

pub(crate) fn worksheets(text: &str) -> Vec<Worksheet<'_>> {
    let has_several = text.lines().any(|line| line.starts_with(HEADING));
    let mut all: Vec<Worksheet<'_>> = Vec::new();
    for line in text.lines() {
        let is_lone_heading = !has_several && all.is_empty();
        let name = line.strip_prefix(if is_lone_heading { "# " } else { HEADING });
        match (name, all.last_mut()) {
            (Some(name), _) => all.push((name, Vec::new())),
            (None, Some((_, rows))) => rows.push(line),
            (None, None) => all.push(("Top", vec![line])),
        }
    }
    all
}

/// An xlsx file whose transcript is `text`. There is none if two worksheets have one name.
pub(crate) fn from_text(text: &str) -> Option<Vec<u8>> {
    let worksheets = worksheets(text);
    let names: HashSet<&str> = worksheets.iter().map(|(name, _)| *name).collect();
    if names.len() < worksheets.len() {
        return None;
    }
    let (mut files, mut list, mut links) = (Vec::new(), String::new(), String::new());
    for ((name, rows), nth) in worksheets.iter().zip(1..) {
        let path = format!("worksheets/sheet{nth}.xml");
        list += &format!(r#"<sheet name="{}" sheetId="{nth}" r:id="r{nth}"/>"#, escape(*name));
        links += &link(nth, "worksheet", &path);
        files.push((format!("xl/{path}"), worksheet_xml(rows)));
    }
    let book = format!(r#"<workbook xmlns:r="{RELATIONSHIPS}"><sheets>{list}</sheets></workbook>"#);
    let root = link(0, "officeDocument", "xl/workbook.xml");
    files.push(("xl/workbook.xml".into(), book));
    files.push(("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")));
    files.push(("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")));

    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (path, content) in files {
        archive.start_file(path, options).ok()?;
        archive.write_all(content.as_bytes()).ok()?;
    }
    Some(archive.finish().ok()?.into_inner())
}

fn link(id: usize, kind: &str, target: &str) -> String {
    format!(r#"<Relationship Id="r{id}" Type="{RELATIONSHIPS}/{kind}" Target="{target}"/>"#)
}

/// Rows and cells with no address follow one another. Every cell is text, as it is in the transcript.
fn worksheet_xml(rows: &[&str]) -> String {
    let mut xml = String::from("<worksheet><sheetData>");
    for row in rows {
        xml += "<row>";
        for cell in row.split('\t') {
            xml.extend([r#"<c t="inlineStr"><is><t xml:space="preserve">"#, &escape(cell), "</t></is></c>"]);
        }
        xml += "</row>";
    }
    xml + "</sheetData></worksheet>"
}
