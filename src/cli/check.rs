//! `tenpin check`.

use std::io::{self, Write};

use tenpin::record::{Csv, Record};
use tenpin::render::{Html, Scorecard, printable};
use tenpin::{Audit, Card, ErrorKind, FindingKind, Hints, Options, Part, Reading, Recap, Summary, Tally};

use super::args::{CheckArgs, CheckFormat};
use super::console::{Console, Status};
use super::corrected::CorrectedCopy;
use super::input::BufferedInput;
use super::parts::InputReader;
use super::{advice, history, json};

/// One part of an input, checked and ready to print in any format.
enum CheckedPart<'a> {
    Card(&'a Card, &'a Audit),
    Tally(&'a Tally),
    Recap(&'a Recap),
}

impl<'a> CheckedPart<'a> {
    fn record(self) -> Option<Record<'a>> {
        match self {
            Self::Card(card, audit) => Some(Record::of_audit(card, audit)),
            Self::Tally(tally) => Record::of_tally(tally),
            Self::Recap(_) => None,
        }
    }
}

pub(super) fn run(args: &CheckArgs, mut console: &Console) -> io::Result<()> {
    let copy = match args.corrected.as_deref().map(|path| CorrectedCopy::new(path, args, console)).transpose()
    {
        Ok(copy) => copy,
        Err(message) => {
            console.fail(Status::Unusable, &message);
            return Ok(());
        }
    };
    let needs_season = history::is_needed(args);
    let streams =
        if needs_season && copy.is_none() { history::buffer_streams(args, console) } else { Vec::new() };
    let buffered: Vec<&BufferedInput> =
        copy.iter().flat_map(CorrectedCopy::buffered).chain(&streams).collect();
    // If the hints are invalid, `InputReader` reports that later.
    let rule = args.inputs.settings().handicap.rule();
    let mut hints =
        args.inputs.hints().ok().map(|hints| args.aliases.add_to(hints).recaps(true).handicaps(rule));
    if let Some(plain) = hints.take_if(|_| needs_season) {
        let season = history::season(args, options(args), &plain, &buffered, console);
        history::report_differing_copies(args, &season, console)?;
        hints = Some(plain.season(&season));
    }
    let changes = match (&copy, &hints) {
        (Some(copy), Some(hints)) => {
            copy.write(options(args), hints.clone(), &args.inputs.config, console)?
        }
        _ => String::new(),
    };
    let hints = hints.unwrap_or_default();
    let check = |each: &mut dyn FnMut(CheckedPart<'_>, &str) -> io::Result<()>| {
        check_all(args, &hints, &buffered, console, each)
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
                CheckedPart::Card(card, audit) if has_fault_to_draw(card, audit) => {
                    page.card(&Scorecard::from_audit(card, audit))
                }
                CheckedPart::Recap(recap) if recap.is_faulty() => page.recap(recap),
                _ => Ok(()),
            })?;
            page.finish(Some(&summary.to_string()))?;
        }
    }
    match args.format {
        _ if changes.is_empty() => Ok(()),
        CheckFormat::Sheet => write!(console, "\n{changes}"),
        _ => console.flush().map(|()| console.say(&changes)),
    }
}

fn options(args: &CheckArgs) -> Options {
    args.inputs.options(Reading::Auto).compare_totals(false).recompute(args.recompute)
}

/// Whether the card itself has a fault. A wrong sum on its line is drawn in its recap.
fn has_fault_to_draw(card: &Card, audit: &Audit) -> bool {
    let is_about_the_card = |finding: &tenpin::Finding| {
        !matches!(
            finding.kind(),
            FindingKind::WrongSum | FindingKind::MissingScore | FindingKind::WrongHandicap
        )
    };
    card.game().is_err() || audit.findings().iter().any(is_about_the_card)
}

fn draw(checked: &CheckedPart<'_>, origin: &str, console: &Console) -> io::Result<()> {
    let (worksheet, line, drawn) = match *checked {
        CheckedPart::Card(card, audit) if has_fault_to_draw(card, audit) => {
            let advice = audit.findings().iter().find_map(advice::for_finding);
            let advice = advice.map(|advice| format!("help: {advice}\n")).unwrap_or_default();
            (
                card.worksheet(),
                card.line(),
                Scorecard::from_audit(card, audit).to_text(console.color) + &advice,
            )
        }
        CheckedPart::Recap(recap) if recap.is_faulty() => (recap.worksheet(), recap.line(), recap.to_text()),
        _ => return Ok(()),
    };
    let place = match worksheet {
        Some(worksheet) => format!("{origin}, {worksheet}, row {line}"),
        None => format!("{origin}:{line}"),
    };
    console.append(|out| writeln!(out, "{}\n{drawn}", printable(&place)))
}

fn check_all(
    args: &CheckArgs,
    hints: &Hints,
    buffered: &[&BufferedInput],
    console: &Console,
    each: &mut dyn FnMut(CheckedPart<'_>, &str) -> io::Result<()>,
) -> io::Result<Summary> {
    let mut summary = Summary::new();
    let mut check = |summary: &mut Summary, part: &Part, origin: &str| match part {
        Part::Card(card) => {
            let audit = card.check();
            summary.add(card, &audit);
            each(CheckedPart::Card(card, &audit), origin)
        }
        Part::Tally(tally) => each(CheckedPart::Tally(tally), origin),
        Part::Recap(recap) => {
            summary.add_recap(recap);
            each(CheckedPart::Recap(recap), origin)
        }
        _ => Ok(()),
    };
    let reader = InputReader {
        handled_kinds: &[ErrorKind::Unreadable, ErrorKind::WrongFigure],
        extra_hints: &|_| hints.clone(),
        buffered,
        ..InputReader::new(&args.inputs, options(args), console)
    };
    let mut roll_call = args.inputs.settings().roll_call();
    args.aliases.alias.iter().for_each(|(name, bowler)| roll_call.alias(name, bowler));
    let mut against = hints.clone().against([]);
    let checked = reader.parts(|part, origin| {
        // This comes before the settings are applied, so that a team from the settings is not mistaken for one on
        // the card.
        if let (Part::Card(card), Some(_)) = (&*part, &args.against) {
            against = std::mem::take(&mut against).against([&**card]);
        }
        reader.match_listed_bowlers(&mut roll_call, part, origin)?;
        check(&mut summary, part, origin)
    });
    let checked = checked.and_then(|()| {
        if args.against.is_none() {
            return Ok(());
        }
        summary.expect_recap();
        let recap =
            InputReader { inputs: args.against.as_slice(), extra_hints: &|_| against.clone(), ..reader };
        recap.parts(|part, origin| {
            recap.match_listed_bowlers(&mut roll_call, part, origin)?;
            check(&mut summary, part, origin)
        })
    });
    // If the output was cut short, as by `head`, the exit status still covers what was checked.
    console.raise(if summary.mistakes() + summary.uncompared() > 0 {
        Status::FoundMistakes
    } else {
        Status::Success
    });
    checked?;
    if summary.uncompared() > 0 && matches!(args.format, CheckFormat::Json | CheckFormat::Csv) {
        console.say(&format!("{summary}\n"));
    }
    Ok(summary)
}
