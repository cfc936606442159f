//! `tenpin check`.

use std::fmt;
use std::io::{self, Write};

use tenpin::render::{Html, Scorecard, printable};
use tenpin::{Audit, Card, ErrorKind, Finding, Reading};

use super::args::{Check, CheckFormat};
use super::console::{Console, Status};
use super::input::for_each_card_except;
use super::json::Record;
use super::table::{Table, cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Right,
    Wrong,
    Unreadable,
    /// Legal and finished, but with no totals to check it against.
    Unchecked,
}

impl Verdict {
    fn of(card: &Card, audit: &Audit) -> Self {
        if audit.fits().is_some() {
            Self::Unreadable
        } else if card.game().is_err() || !audit.findings().is_empty() {
            Self::Wrong
        } else if audit.totals_checked() == 0 {
            Self::Unchecked
        } else {
            Self::Right
        }
    }

    fn is_faulty(self) -> bool {
        matches!(self, Self::Wrong | Self::Unreadable)
    }

    fn code(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Unreadable => "unreadable",
            Self::Unchecked => "unchecked",
        }
    }
}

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
                console.append(|out| writeln!(out, "{}\n{drawn}", printable(&place)))
            })?;
            writeln!(console, "{summary}")
        }
        CheckFormat::Json => {
            let record = |card: &Card, audit: &Audit| {
                console.append(|out| Record::of_audit(out, card, audit).map(Record::end))
            };
            audit_all(args, console, |card, audit, _, _| record(card, audit)).map(drop)
        }
        CheckFormat::Csv => {
            let mut table = Table::new(console, HEADERS)?;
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
    for_each_card_except(&args.inputs, options, console, Some(ErrorKind::Unreadable), |card, origin| {
        let audit = card.check();
        let verdict = Verdict::of(card, &audit);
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
