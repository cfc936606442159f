//! `tenpin check`.

use std::io::{self, Write};

use tenpin::record::{Csv, Record};
use tenpin::render::{Html, Scorecard, printable};
use tenpin::{Audit, Card, ErrorKind, FindingKind, Part, Reading, Recap, Summary, Tally};

use super::args::{Check, CheckFormat};
use super::console::{Console, Status};
use super::corrected::Copy;
use super::parts::Reader;
use super::{advice, json};

/// What the formats are given.
enum Checked<'a> {
    Card(&'a Card, &'a Audit),
    Tally(&'a Tally),
    Recap(&'a Recap),
}

impl<'a> Checked<'a> {
    fn record(self) -> Option<Record<'a>> {
        match self {
            Self::Card(card, audit) => Some(Record::of_audit(card, audit)),
            Self::Tally(tally) => Record::of_tally(tally),
            Self::Recap(_) => None,
        }
    }
}

pub(super) fn run(args: &Check, mut console: &Console) -> io::Result<()> {
    let mut copy = match args.corrected.as_deref().map(|path| Copy::new(path, &args.inputs)).transpose() {
        Ok(copy) => copy,
        Err(message) => {
            console.fail(Status::Unusable, &message);
            return Ok(());
        }
    };
    let mut check = |each: &mut dyn FnMut(Checked<'_>, &str) -> io::Result<()>| {
        check_all(args, console, copy.as_mut(), each)
    };
    match args.format {
        CheckFormat::Sheet => {
            let summary = check(&mut |checked, origin| draw(&checked, origin, console))?;
            writeln!(console, "{summary}")?;
        }
        CheckFormat::Json => {
            check(&mut |checked, _| checked.record().map_or(Ok(()), |record| json::line(console, &record)))?;
        }
        CheckFormat::Csv => {
            let mut csv = Csv::of_findings(console, args.bom)?;
            check(&mut |checked, _| checked.record().map_or(Ok(()), |record| csv.add(&record)))?;
            csv.finish()?;
        }
        CheckFormat::Html => {
            let mut page = Html::begin(console)?;
            let summary = check(&mut |checked, _| match checked {
                Checked::Card(card, audit) if is_drawn(card, audit) => {
                    page.card(&Scorecard::from_audit(card, audit))
                }
                Checked::Recap(recap) if recap.is_faulty() => page.recap(recap),
                _ => Ok(()),
            })?;
            page.finish(Some(&summary.to_string()))?;
        }
    }
    copy.map_or(Ok(()), |copy| copy.finish(&args.inputs, args.format == CheckFormat::Sheet, console))
}

/// Whether the card itself has a fault. A wrong sum on its line is drawn in its recap.
fn is_drawn(card: &Card, audit: &Audit) -> bool {
    let is_own = |finding: &tenpin::Finding| finding.kind() != FindingKind::WrongSum;
    card.game().is_err() || audit.findings().iter().any(is_own)
}

fn draw(checked: &Checked<'_>, origin: &str, console: &Console) -> io::Result<()> {
    let (worksheet, line, drawn) = match *checked {
        Checked::Card(card, audit) if is_drawn(card, audit) => {
            let advice = audit.findings().iter().find_map(advice::for_finding);
            let advice = advice.map(|advice| format!("help: {advice}\n")).unwrap_or_default();
            (
                card.worksheet(),
                card.line(),
                Scorecard::from_audit(card, audit).to_text(console.color) + &advice,
            )
        }
        Checked::Recap(recap) if recap.is_faulty() => (recap.worksheet(), recap.line(), recap.to_text()),
        _ => return Ok(()),
    };
    let place = match worksheet {
        Some(worksheet) => format!("{origin}, {worksheet}, row {line}"),
        None => format!("{origin}:{line}"),
    };
    console.append(|out| writeln!(out, "{}\n{drawn}", printable(&place)))
}

fn check_all(
    args: &Check,
    console: &Console,
    copy: Option<&mut Copy>,
    each: &mut dyn FnMut(Checked<'_>, &str) -> io::Result<()>,
) -> io::Result<Summary> {
    let (options, mut summary) = (args.inputs.options(Reading::Auto).compare_totals(false), Summary::new());
    let (text, mut corrections) =
        copy.map(|copy| ((&*copy.origin, &copy.input[..]), &mut copy.corrections)).unzip();
    let reader = Reader {
        expected: &[ErrorKind::Unreadable, ErrorKind::WrongFigure],
        asking: |hints| hints.recaps(true),
        text,
        ..Reader::new(&args.inputs, options, console)
    };
    reader
        .parts(|part, origin| match part {
            Part::Card(card) => {
                let audit = card.check();
                summary.add(card, &audit);
                corrections.iter_mut().for_each(|all| all.extend_from_slice(audit.corrections()));
                each(Checked::Card(card, &audit), origin)
            }
            Part::Tally(tally) => {
                corrections.iter_mut().for_each(|all| all.extend_from_slice(tally.corrections()));
                each(Checked::Tally(tally), origin)
            }
            Part::Recap(recap) => {
                summary.add_recap(recap);
                each(Checked::Recap(recap), origin)
            }
            _ => Ok(()),
        })
        // A reader that stops early, as `head` does, still gets the status of what it saw.
        .inspect_err(|_| raise(&summary, console))?;
    raise(&summary, console);
    Ok(summary)
}

fn raise(summary: &Summary, console: &Console) {
    console.raise(if summary.mistakes() > 0 { Status::Found } else { Status::AllWell });
}
