//! A checked sheet as the page shows it: a summary, every problem with its place and fixes, and some of the cards.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tenpin::render::Scorecard;
use tenpin::{
    Audit, Card, Correction, Error, ErrorKind, Finding, FindingKind, NoTap, Options, Part, Recap, Scoring,
    Summary, Tally, Verdict,
};

use crate::input::Input;
use crate::job::Job;
use crate::marks::{Rules, rules_in_words};
use crate::pairing::Partners;
use crate::text::{Edit, Text};

/// The most problems that are listed and underlined, unless more cards are asked for, and the most repairs offered for one.
const MOST_PROBLEMS: usize = 500;
const MOST_REPAIRS: usize = 5;

/// The most corrections that are listed after a download.
const MOST_LISTED: usize = 6;

/// The cards and recaps that are to be drawn.
#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct View {
    start: usize,
    count: usize,
    only_faults: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum Severity {
    Error,
    Warning,
    Info,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
struct Item {
    index: usize,
    /// `None` for a recap.
    #[cfg_attr(test, ts(type = r#""right" | "wrong" | "unreadable" | "unchecked" | "unfinished" | null"#))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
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
    /// The other sheets that those cards are in.
    compared_with: Vec<String>,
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

pub(crate) fn of(job: &Job<'_>, input: &Input<'_>, view: View) -> Report {
    let text = Text::new(input.text);
    let shown = view.start..view.start + view.count;
    let mut reporter = Reporter { shown, only_faults: view.only_faults, ..Reporter::new(input, &text) };
    let (mut summary, mut roll_call) = (Summary::new(), job.roll_call());
    let partners = Partners::of(job, input);
    let has_partners = !partners.sheets.is_empty();
    if input.flags.is_own_recap || has_partners {
        summary.expect_recap();
    }
    for mut part in input.checked(partners.add_to(job.check_hints(input))) {
        for warning in part.iter_mut().flat_map(|part| roll_call.apply(part)) {
            reporter.note(Severity::Warning, &warning);
        }
        match part {
            Ok(Part::Card(card)) => {
                let audit = card.check();
                summary.add(&card, &audit);
                reporter.card(&card, &audit);
            }
            Ok(Part::Tally(tally)) => reporter.tally(&tally),
            Ok(Part::Recap(recap)) => {
                summary.add_recap(&recap);
                reporter.recap(&recap);
            }
            Ok(Part::Note(note)) if has_partners && is_score_without_card(&note) => {}
            Ok(Part::Note(note)) => reporter.note(Severity::Warning, &note),
            Err(error) => reporter.note(Severity::Error, &error),
            Ok(_) => {}
        }
    }
    let rules = Rules::new(input.text.lines().fold(input.options, Options::beneath)).game();
    Report {
        is_current_frame: rules.scoring() == Scoring::CurrentFrame,
        no_tap: rules.no_tap().map(NoTap::pins),
        right: summary.cards(Verdict::Right),
        without_totals: summary.cards(Verdict::Unchecked),
        compared: summary.compared(),
        compared_with: partners.sheets.into_iter().map(Into::into).collect(),
        checked: summary.checked(),
        unchecked: summary.unchecked(),
        ..reporter.report
    }
}

/// A league often has the cards of only one team, and the other teams' scores are then no fault.
fn is_score_without_card(note: &Error) -> bool {
    note.kind() == ErrorKind::Unmatched && note.line().is_some()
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

pub(crate) fn place(worksheet: Option<&str>, line: u64) -> String {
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
            let listed = if own.is_sure() { &mut self.report.changed } else { &mut self.report.left };
            if listed.len() < MOST_LISTED {
                listed.push(placed(own, worksheet));
            }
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

    fn note(&mut self, severity: Severity, note: &Error) {
        self.list(&[self.of_error(severity, note, None)]);
    }

    /// Keeps the problems of a line of scores until its recap comes.
    fn tally(&mut self, tally: &Tally) {
        let (worksheet, corrections) = (tally.worksheet(), tally.corrections());
        for error in tally.errors() {
            let problem = self.of_error(Severity::Error, error, worksheet);
            self.waiting.push(Problem { name: tally.name().map(Into::into), ..problem });
        }
        for finding in tally.findings() {
            self.waiting.push(self.of_finding(finding, worksheet, tally.line(), corrections));
        }
        for correction in corrections {
            if !tally.findings().iter().any(|finding| is_of(finding, correction)) {
                self.carried.push(self.edit(correction, worksheet));
            }
        }
        self.count_corrections(corrections, worksheet);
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
        let names = self.input.flags.streak_names();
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
                    .chain(card.game().ok().and_then(rules_in_words))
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
