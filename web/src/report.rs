//! A checked sheet as the page shows it: a summary, every problem with its place and fixes, and some of the cards.

use std::ops::Range;

use serde::Serialize;
use tenpin::render::Scorecard;
use tenpin::{
    Audit, Card, Correction, Error, ErrorKind, Finding, FindingKind, Game, NoTap, Options, Part, Recap,
    Scoring, Summary, Verdict,
};

use crate::settings::Input;
use crate::text::{Edit, Text};

/// The most problems that are listed and underlined, unless more cards are asked for, and the most repairs offered for one.
const MOST_PROBLEMS: usize = 500;
const MOST_REPAIRS: usize = 5;

/// The most corrections that are spelt out after a download.
const MOST_SPELT: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
enum Severity {
    Error,
    Warning,
    Info,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
enum Fix {
    Figures {
        changes: Vec<String>,
        edits: Vec<Edit>,
    },
    /// Its edits are worked out only if it is chosen, since that reads the sheet again.
    Repair {
        card: usize,
        notation: String,
        frames: Vec<(usize, String)>,
    },
}

#[derive(Clone, Serialize)]
pub(crate) struct Problem {
    severity: Severity,
    code: &'static str,
    name: Option<String>,
    message: String,
    help: Option<String>,
    /// The line, row or cell, in words, and the place in the text.
    place: Option<String>,
    span: Option<(usize, usize)>,
    /// The card or recap that it is shown under, counting them all.
    item: Option<usize>,
    fixes: Vec<Fix>,
}

#[derive(Default, Serialize)]
struct Item {
    index: usize,
    /// `None` for a recap.
    state: Option<&'static str>,
    name: Option<String>,
    facts: Vec<String>,
    score: Option<u16>,
    html: String,
    /// The result and the feats, and then the sums explained.
    notes: Vec<String>,
    problems: Vec<Problem>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Report {
    cards: usize,
    /// The rules at the end of the sheet, which its own lines may have changed.
    is_current_frame: bool,
    no_tap: Option<u8>,
    right: u64,
    unfinished: usize,
    without_totals: u64,
    /// How many cards were compared with their scores, if the sheet has a recap.
    compared: Option<u64>,
    checked: u64,
    unchecked: u64,
    errors: usize,
    warnings: usize,
    problems: Vec<Problem>,
    items: Vec<Item>,
    /// How many items there are to show, and how many in all.
    count: usize,
    all: usize,
    /// Every correction that is beyond doubt, and the count of the rest.
    corrections: Vec<Edit>,
    doubtful: usize,
    /// The first few of each, in words.
    changed: Vec<String>,
    left: Vec<String>,
}

struct Reporter<'a> {
    input: &'a Input<'a>,
    text: &'a Text<'a>,
    shown: Range<usize>,
    only_faults: bool,
    report: Report,
    /// The problems of the lines whose recap is still to come, and the corrections that only carry a mistake.
    waiting: Vec<Problem>,
    carried: Vec<Edit>,
}

pub(crate) fn of(input: &Input<'_>, text: &Text<'_>, shown: Range<usize>, only_faults: bool) -> Report {
    let (mut own, mut summary) =
        (Reporter { shown, only_faults, ..Reporter::new(input, text) }, Summary::new());
    if input.settings.has_recap() {
        summary.expect_recap();
    }
    for part in input.checked() {
        match part {
            Ok(Part::Card(card)) => {
                let audit = card.check();
                summary.add(&card, &audit);
                own.card(&card, &audit);
            }
            Ok(Part::Tally(tally)) => {
                let (worksheet, corrections) = (tally.worksheet(), tally.corrections());
                let errors =
                    tally.errors().iter().map(|error| own.of_error(Severity::Error, error, worksheet));
                let mut problems: Vec<_> =
                    errors.map(|problem| Problem { name: tally.name().map(Into::into), ..problem }).collect();
                problems.extend(
                    tally
                        .findings()
                        .iter()
                        .map(|finding| own.of_finding(finding, worksheet, tally.line(), corrections)),
                );
                let is_carried = |correction: &&Correction| {
                    !tally.findings().iter().any(|finding| is_of(finding, correction))
                };
                let carried: Vec<_> = corrections
                    .iter()
                    .filter(is_carried)
                    .map(|carried| own.edit(carried, worksheet))
                    .collect();
                own.carried.extend(carried);
                own.waiting.extend(problems);
                own.count_corrections(corrections, worksheet);
            }
            Ok(Part::Recap(recap)) => {
                summary.add_recap(&recap);
                own.recap(&recap);
            }
            Ok(Part::Note(note)) => own.list(&[own.of_error(Severity::Warning, &note, None)]),
            Err(error) => own.list(&[own.of_error(Severity::Error, &error, None)]),
            Ok(_) => {}
        }
    }
    let (right, without_totals) = (summary.cards(Verdict::Right), summary.cards(Verdict::Unchecked));
    let rules = *Card::parse("X", text.all.lines().fold(input.settings.options(), Options::beneath))
        .game()
        .unwrap_or(&Game::new());
    (own.report.is_current_frame, own.report.no_tap) =
        (rules.scoring() == Scoring::CurrentFrame, rules.no_tap().map(NoTap::pins));
    Report {
        right,
        without_totals,
        compared: summary.compared(),
        checked: summary.checked(),
        unchecked: summary.unchecked(),
        ..own.report
    }
}

/// What is wrong on the nth card of the text.
pub(crate) fn mistakes(
    input: &Input<'_>,
    text: &Text<'_>,
    card: &Card,
    audit: &Audit,
    nth: usize,
) -> Vec<Problem> {
    let mut problems = Reporter::new(input, text).problems(card, audit, nth);
    problems.retain(|problem| problem.severity == Severity::Error);
    problems
}

fn is_sum(finding: &Finding) -> bool {
    use FindingKind::{MissingScore, WrongHandicap, WrongScore, WrongSum};
    matches!(finding.kind(), WrongSum | WrongScore | MissingScore | WrongHandicap)
}

fn is_of(finding: &Finding, correction: &Correction) -> bool {
    finding.written() == correction.written().replace([',', '.'], "").parse().ok()
}

fn place(worksheet: Option<&str>, line: u64) -> String {
    worksheet.map_or_else(|| format!("line {line}"), |worksheet| format!("{worksheet}, row {line}"))
}

fn placed(correction: &Correction, worksheet: Option<&str>) -> String {
    format!("{correction} on {}", place(worksheet, correction.line()))
}

impl<'a> Reporter<'a> {
    fn new(input: &'a Input<'a>, text: &'a Text<'a>) -> Self {
        let (report, waiting, carried) = Default::default();
        Self { input, text, shown: 0..0, only_faults: false, report, waiting, carried }
    }

    fn edit(&self, correction: &Correction, worksheet: Option<&str>) -> Edit {
        let span = self.text.span(self.text.number(worksheet, correction.line()), correction.span());
        self.text.edit((span, correction.right().into()))
    }

    fn span(&self, worksheet: Option<&str>, line: u64, span: Range<usize>) -> (usize, usize) {
        let edit = self.text.edit((self.text.span(self.text.number(worksheet, line), span), String::new()));
        (edit.from, edit.to)
    }

    fn of_error(&self, severity: Severity, error: &Error, worksheet: Option<&str>) -> Problem {
        let cell = error.cell();
        let worksheet = worksheet.or(cell.as_ref().and_then(|cell| Some(cell.rsplit_once('!')?.0)));
        Problem {
            severity,
            code: error.code(),
            name: None,
            message: error.to_string(),
            help: error.help().map(Into::into),
            span: error.line().zip(error.span()).map(|(line, span)| self.span(worksheet, line, span)),
            place: cell.or(error.line().map(|line| place(None, line))),
            item: None,
            fixes: Vec::new(),
        }
    }

    /// A finding that names a figure points at it, and offers its correction.
    fn of_finding(
        &self,
        finding: &Finding,
        worksheet: Option<&str>,
        line: u64,
        corrections: &[Correction],
    ) -> Problem {
        let own = corrections.iter().find(|correction| is_of(finding, correction));
        let (line, span) = own.map_or((line, 0..usize::MAX), |own| (own.line(), own.span()));
        let rival = |rival: &Correction| Fix::Figures {
            changes: vec![placed(rival, worksheet)],
            edits: vec![self.edit(rival, worksheet)],
        };
        Problem {
            severity: if finding.kind() == FindingKind::Unfinished {
                Severity::Info
            } else {
                Severity::Error
            },
            code: finding.code(),
            name: None,
            message: finding.to_string(),
            help: (!finding.is_certain() && finding.kind() != FindingKind::Unreadable)
                .then(|| "this is not certain, so look at the paper before you choose".into()),
            place: own.and_then(Correction::cell).or(Some(place(worksheet, line))),
            span: Some(self.span(worksheet, line, span)),
            item: None,
            fixes: own
                .map(|own| self.fix(&[own], worksheet))
                .into_iter()
                .chain(finding.rival_corrections().iter().map(rival))
                .collect(),
        }
    }

    fn fix(&self, corrections: &[&Correction], worksheet: Option<&str>) -> Fix {
        let edits = corrections.iter().map(|correction| self.edit(correction, worksheet)).collect();
        Fix::Figures { changes: corrections.iter().map(ToString::to_string).collect(), edits }
    }

    fn count_corrections(&mut self, corrections: &[Correction], worksheet: Option<&str>) {
        let sure: Vec<_> =
            corrections.iter().filter(|own| own.is_sure()).map(|own| self.edit(own, worksheet)).collect();
        self.report.doubtful += corrections.len() - sure.len();
        self.report.corrections.extend(sure);
        for own in corrections {
            let spelt = if own.is_sure() { &mut self.report.changed } else { &mut self.report.left };
            spelt.extend((spelt.len() < MOST_SPELT).then(|| placed(own, worksheet)));
        }
    }

    fn list(&mut self, problems: &[Problem]) {
        let count = |severity| problems.iter().filter(|problem| problem.severity == severity).count();
        self.report.errors += count(Severity::Error);
        self.report.warnings += count(Severity::Warning);
        let room = MOST_PROBLEMS.max(self.shown.len()) - self.report.problems.len();
        self.report
            .problems
            .extend(problems.iter().filter(|problem| problem.severity != Severity::Info).take(room).cloned());
    }

    /// Counts an item, and draws it only if it is among those shown.
    fn add(&mut self, mut problems: Vec<Problem>, draw: impl FnOnce() -> Item) {
        let index = self.report.all;
        problems.iter_mut().for_each(|problem| problem.item = Some(index));
        self.list(&problems);
        self.report.all += 1;
        if !self.only_faults || problems.iter().any(|problem| problem.severity != Severity::Info) {
            self.report.items.extend(self.shown.contains(&self.report.count).then(|| Item {
                index,
                problems,
                ..draw()
            }));
            self.report.count += 1;
        }
    }

    fn recap(&mut self, recap: &Recap) {
        let (mut problems, carried) = (std::mem::take(&mut self.waiting), std::mem::take(&mut self.carried));
        // With one mistake, every figure that carries one carries that.
        if let [Problem { fixes, .. }] = &mut problems[..]
            && let [Fix::Figures { edits, .. }, ..] = &mut fixes[..]
        {
            edits.extend(carried);
        }
        if recap.line() > 0 {
            self.add(problems, || Item {
                facts: vec![format!("from {}", place(recap.worksheet(), recap.line()))],
                html: recap.to_html(),
                ..Item::default()
            });
        }
    }

    fn problems(&self, card: &Card, audit: &Audit, nth: usize) -> Vec<Problem> {
        let errors = || card.errors().iter().filter(|error| error.kind() != ErrorKind::Unreadable);
        let (worksheet, error) = (card.worksheet(), errors().next());
        let mut problems: Vec<_> =
            errors().map(|error| self.of_error(Severity::Error, error, worksheet)).collect();
        for finding in audit.findings() {
            let mut problem = self.of_finding(finding, worksheet, card.line(), audit.corrections());
            let frame = finding.frame().and_then(|frame| card.written().frames().nth(usize::from(frame) - 1));
            if let Some(frame) =
                frame.filter(|_| matches!(finding.kind(), FindingKind::WrongMark | FindingKind::Unreadable))
            {
                let (line, span) = card.place(frame.span());
                (problem.span, problem.fixes) = (Some(self.span(worksheet, line, span)), Vec::new());
            } else if !is_sum(finding) && !problem.fixes.is_empty() {
                // A slip is carried to the end of the card, so its totals are mended together.
                problem.fixes = vec![self.fix(&audit.corrections().iter().collect::<Vec<_>>(), worksheet)];
            }
            problems
                .push(Problem { name: card.name().filter(|_| !is_sum(finding)).map(Into::into), ..problem });
        }
        if let Some(first) = problems.first_mut().filter(|first| first.severity == Severity::Error) {
            first.name = first.name.take().or(error.and(card.name()).map(Into::into));
            first.fixes.extend(audit.repairs().iter().take(MOST_REPAIRS).filter_map(|repair| {
                let frames = crate::draft::changed_frames(card, repair);
                (!frames.is_empty()).then(|| Fix::Repair { card: nth, notation: repair.to_string(), frames })
            }));
        }
        problems
    }

    fn card(&mut self, card: &Card, audit: &Audit) {
        let (worksheet, mut problems) = (card.worksheet(), self.problems(card, audit, self.report.cards));
        let is_wrong = problems.iter().any(|problem| problem.severity == Severity::Error);
        let is_unfinished = !is_wrong && !problems.is_empty();
        problems.extend(
            card.warnings().iter().map(|warning| self.of_error(Severity::Warning, warning, worksheet)),
        );
        self.count_corrections(audit.corrections(), worksheet);
        self.report.cards += 1;
        self.report.unfinished += usize::from(is_unfinished);
        let names = self.input.settings.streak_names();
        self.add(problems, || {
            let played = card.game().ok().map(|game| Scorecard::from_card(card, names).explained(game));
            let is_misadded = card.game().is_err() || (is_wrong && !audit.findings().iter().all(is_sum));
            let game = card.game_number().map(|number| format!("game {number}"));
            Item {
                state: Some(if is_unfinished { "unfinished" } else { audit.verdict().code() }),
                name: card.name().map(Into::into),
                facts: card
                    .team()
                    .into_iter()
                    .chain(card.date())
                    .map(Into::into)
                    .chain(game)
                    .chain([place(worksheet, card.line())])
                    .collect(),
                score: audit.score(),
                html: played
                    .clone()
                    .filter(|_| !is_misadded)
                    .unwrap_or_else(|| Scorecard::from_audit(card, audit))
                    .to_html(),
                notes: played.map(|played| played.notes().to_vec()).unwrap_or_default(),
                ..Item::default()
            }
        });
    }
}
