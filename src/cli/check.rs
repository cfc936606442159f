//! `tenpin check`.

use std::fmt;
use std::io::{self, Write};

use tenpin::record::Record;
use tenpin::render::{Html, Scorecard, printable};
use tenpin::{Audit, Card, ErrorKind, Finding, Reading, Verdict};

use super::args::{Check, CheckFormat};
use super::console::{Console, Status};
use super::parts::Reader;
use super::table::{Table, cell};
use super::{advice, json};

/// The count of cards with each verdict.
#[derive(Debug, Default)]
struct Summary([u64; 4]);

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [right, wrong, unreadable, unchecked] = self.0;
        let cards: u64 = self.0.iter().sum();
        let plural = if cards == 1 { "" } else { "s" };
        write!(
            f,
            "{cards} card{plural}: {right} right, {wrong} wrong, {unreadable} unreadable, {unchecked} with no totals to check"
        )
    }
}

pub(super) fn run(args: &Check, mut console: &Console) -> io::Result<()> {
    match args.format {
        CheckFormat::Sheet => {
            let summary = audit_all(args, console, |card, audit, verdict, origin| {
                if !verdict.is_faulty() {
                    return Ok(());
                }
                let place = match card.worksheet() {
                    Some(worksheet) => format!("{origin}, {worksheet}, row {}", card.line()),
                    None => format!("{origin}:{}", card.line()),
                };
                let drawn = Scorecard::from_audit(card, audit).to_text(console.color);
                let advice = audit.findings().iter().find_map(advice::for_finding);
                let advice = advice.map(|advice| format!("help: {advice}\n")).unwrap_or_default();
                console.append(|out| writeln!(out, "{}\n{drawn}{advice}", printable(&place)))
            })?;
            writeln!(console, "{summary}")
        }
        CheckFormat::Json => {
            audit_all(args, console, |card, audit, _, _| json::line(console, &Record::of_audit(card, audit)))
                .map(drop)
        }
        CheckFormat::Csv => {
            let mut table = Table::new(console, args.bom, HEADERS)?;
            audit_all(args, console, |card, audit, verdict, _| match audit.findings() {
                [] => table.row(row(card, audit, verdict, None)),
                findings => findings
                    .iter()
                    .try_for_each(|finding| table.row(row(card, audit, verdict, Some(finding)))),
            })?;
            table.finish()
        }
        CheckFormat::Html => {
            let mut page = Html::begin(console)?;
            let summary = audit_all(args, console, |card, audit, verdict, _| {
                if verdict.is_faulty() { page.card(&Scorecard::from_audit(card, audit)) } else { Ok(()) }
            })?;
            page.finish(Some(&summary.to_string())).map(drop)
        }
    }
}

fn audit_all(
    args: &Check,
    console: &Console,
    mut each: impl FnMut(&Card, &Audit, Verdict, &str) -> io::Result<()>,
) -> io::Result<Summary> {
    let (options, mut summary) =
        (args.inputs.options(Reading::Auto).compare_totals(false), Summary::default());
    let reader = Reader { expected: &[ErrorKind::Unreadable], ..Reader::new(&args.inputs, options, console) };
    reader.cards(|card, origin| {
        let audit = card.check();
        let verdict = audit.verdict();
        summary.0[verdict as usize] += 1;
        if verdict.is_faulty() {
            console.raise(Status::Found);
        }
        each(card, &audit, verdict, origin)
    })?;
    Ok(summary)
}

const HEADERS: [&str; 12] = [
    "line",
    "name",
    "notation",
    "total",
    "verdict",
    "totals_checked",
    "code",
    "frame",
    "written",
    "expected",
    "message",
    "likeliest_repair",
];

fn row(card: &Card, audit: &Audit, verdict: Verdict, finding: Option<&Finding>) -> [String; 12] {
    let error = card.game().err();
    [
        card.line().to_string(),
        cell(card.name()),
        cell(card.game().ok()),
        cell(audit.score()),
        verdict.code().to_owned(),
        audit.totals_checked().to_string(),
        cell(finding.map(Finding::code).or(error.map(|error| error.code()))),
        cell(finding.map_or(error.and_then(|error| error.frame()), Finding::frame)),
        cell(finding.and_then(Finding::written)),
        cell(finding.and_then(Finding::expected)),
        finding.map_or_else(|| cell(error), Finding::to_string),
        cell(audit.repairs().first()),
    ]
}
