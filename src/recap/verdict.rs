//! Puts what the sums show into words, and gives each row its share.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use super::figure::{Figure, PERFECT};
use super::reading::sort_rows;
use super::rows::{Item, Kind, Row, gather};
use super::scope::Ledger;
use super::sums::{Id, Source, Sums};
use super::unit::Origin;
use crate::check::cause;
use crate::finding::SumsVerdict;
use crate::part::slot::{Over, Pins, heading};
use crate::part::{Recap, Shown, Tally};
use crate::vocabulary::{bad_cell, is_error_value};
use crate::{Correction, Error, ErrorKind, Finding, FindingKind, Part};

/// The most terms that are spelt out, and the most rows in a recap.
const MOST_TERMS: usize = 12;
const MOST_ROWS: usize = 16;

/// Checks the sums among `items`, and hands them out with what was found.
pub(super) fn settle(
    mut items: Vec<Item>,
    is_cut: bool,
    worksheet: Option<&Arc<str>>,
    out: &mut VecDeque<Part>,
) {
    let mut added = Vec::new();
    if !items.iter().all(Item::is_plain) {
        let (mut rows, mut left) = gather(&mut items);
        rows.sort_by_key(|row| row.side);
        sort_rows(&mut rows);
        let doubts: Vec<_> =
            rows.iter().filter_map(|row| Some((row.item, Part::Note(doubt(row, worksheet)?)))).collect();
        let asides = rows.extract_if(.., |row| row.head.kind == Kind::Aside).flat_map(|row| row.figures);
        left += asides.filter(|figure| figure.value.is_some()).count() as u64;
        added = Verdict::new(&rows, Ledger::of(&rows, is_cut), &mut items, worksheet).share(&mut items, left);
        added.extend(doubts);
        added.sort_by_key(|&(after, _)| after);
    }
    let mut added = added.into_iter().peekable();
    for (place, item) in items.into_iter().enumerate() {
        out.extend(if let Item::Part(part) = item { Some(part) } else { None });
        out.extend(std::iter::from_fn(|| added.next_if(|(after, _)| *after <= place)).map(|(_, part)| part));
    }
}

fn doubt(row: &Row, worksheet: Option<&Arc<str>>) -> Option<Error> {
    let note = Error::from(ErrorKind::UncheckedSum)
        .because(row.doubt?)
        .with_help("if these are games, write the bowler's name more fully");
    Some(note.at(row.figures.first()?.place(worksheet.map(|name| &**name))))
}

struct Verdict<'a> {
    rows: &'a [Row],
    worksheet: Option<&'a Arc<str>>,
    ledger: Ledger,
    ids: HashMap<Origin, Id>,
    origins: HashMap<Id, Origin>,
    findings: HashMap<Id, Finding>,
    /// Figures whose right value is in doubt, and so that of every sum that they are in.
    doubted: HashSet<Id>,
    checked: Vec<bool>,
}

impl<'a> Verdict<'a> {
    fn new(rows: &'a [Row], mut ledger: Ledger, items: &mut [Item], worksheet: Option<&'a Arc<str>>) -> Self {
        let miscopies = ledger.sums.solve();
        let mut verdict = Self {
            rows,
            worksheet,
            ids: ledger.placed.iter().copied().collect(),
            origins: ledger.placed.iter().map(|&(origin, id)| (id, origin)).collect(),
            findings: HashMap::new(),
            doubted: HashSet::new(),
            checked: ledger.sums.checked(),
            ledger,
        };
        for miscopy in miscopies {
            verdict.find_miscopy(miscopy.figure, &miscopy.rivals);
        }
        for id in 0..verdict.sums().nodes.len() {
            if verdict.sums().is_mistake(id) {
                verdict.find_wrong_sum(id);
            } else if verdict.sums().nodes[id].source == Source::Card && verdict.sums().error(id) != 0 {
                verdict.judge_card(id, items);
            }
        }
        verdict
    }

    fn sums(&self) -> &Sums {
        &self.ledger.sums
    }

    /// A figure's name, such as `Zoë, series`.
    fn name(&self, id: Id) -> String {
        let (row, slot) = match self.origins[&id] {
            Origin::Figure(row, nth) => (&self.rows[row], self.rows[row].figures[nth].slot),
            Origin::Card(row, nth) => {
                (&self.rows[row], (Over::Game(self.rows[row].cards[nth].game), Pins::Scratch))
            }
        };
        let (label, column) = (&row.head.name, heading(slot, row.width == 1).to_lowercase());
        match label.is_empty() {
            true => column,
            false if row.is_sum() && row.figures.len() == 1 => format!("{label:.60}"),
            false => format!("{label:.60}, {column}"),
        }
    }

    fn spelt(&self, sum: Id) -> String {
        let terms: Vec<_> =
            self.sums().terms(sum).iter().map(|&term| self.sums().nodes[term].right.to_string()).collect();
        let right = self.sums().nodes[sum].right;
        match terms.len() {
            1 => format!("it should be {right}"),
            2..=MOST_TERMS => format!("{} = {right}", terms.join(" + ")),
            count => format!("{count} figures add up to {right}"),
        }
    }

    /// `words` makes the message from what the figure is written as.
    fn find(&mut self, id: Id, kind: FindingKind, words: impl Fn(i32) -> String, remark: &str) {
        let right = self.sums().nodes[id].right;
        let written = right + self.sums().error(id);
        let cause = cause::of_digits(written, right).map(|cause| format!("; {cause}")).unwrap_or_default();
        let message = format!("{}: {}{cause}{remark}", self.name(id), words(written));
        let [written, right] = [written, right].map(|pins| u16::try_from(pins).unwrap_or(u16::MAX));
        self.findings.insert(id, Finding::of_figure(kind, written, right, message));
    }

    fn find_miscopy(&mut self, figure: Id, rivals: &[(Id, i32)]) {
        let (sums, node) = (self.sums(), &self.sums().nodes[figure]);
        let is_witness = |&sum: &Id| sums.terms(sum).contains(&figure) && sums.error(sum) == 0;
        let witnesses: Vec<String> =
            sums.within(figure).filter(is_witness).take(2).map(|sum| self.spelt(sum)).collect();
        let says = if node.source == Source::Marks { "the marks make" } else { "the sheet says" };
        let colon = if witnesses.is_empty() { "" } else { ": " };
        let needed = format!("but its sums need {}{colon}{}", node.right, witnesses.join(" and "));
        let others: Vec<_> = rivals
            .iter()
            .take(3)
            .map(|&(rival, right)| format!("{right} for {}", self.name(rival)))
            .collect();
        let remark = match rivals.len() {
            0 => String::new(),
            1..=3 => format!("; {} would explain it equally well", others.join(", or ")),
            count => format!("; {count} other figures would explain it equally well, such as {}", others[0]),
        };
        if !rivals.is_empty() || sums.nodes[figure].source == Source::Marks {
            self.doubted.insert(figure);
        }
        self.find(figure, FindingKind::WrongScore, |written| format!("{says} {written}, {needed}"), &remark);
    }

    /// A sum that nothing crosses could as well be right, and one of its terms miscopied.
    fn find_wrong_sum(&mut self, sum: Id) {
        let mut suspects = self.sums().suspects(sum);
        suspects.retain(|&(figure, change)| self.ledger.sums.saving(figure, change, false) >= 0);
        let has_marks = suspects.iter().any(|&(figure, _)| self.sums().nodes[figure].source == Source::Marks);
        let remark = match (has_marks, suspects.is_empty()) {
            (true, _) => "; a miscopied mark would explain it equally well",
            (false, false) => "; a miscopied figure in the sum would explain it equally well",
            (false, true) => "",
        };
        self.doubted.extend(has_marks.then_some(sum));
        let spelt = self.spelt(sum);
        self.find(sum, FindingKind::WrongSum, |written| format!("{spelt}, the sheet says {written}"), remark);
    }

    /// A card that disagrees with its own total is cleared by a sum that agrees with its marks.
    fn judge_card(&mut self, id: Id, items: &mut [Item]) {
        let Origin::Card(row, nth) = self.origins[&id] else { return };
        let Item::Part(Part::Card(card)) = &mut items[self.rows[row].cards[nth].item] else { return };
        if self.sums().within(id).any(|sum| self.sums().error(sum) == 0) {
            card.sums.get_or_insert_default().bears_out_marks = true;
        } else if self.checked[id] && !card.check().corrections().iter().all(Correction::is_sure) {
            self.doubted.insert(id);
        }
    }

    /// Whether a figure's right value is beyond doubt: it is right as written, or rests on nothing doubted.
    fn is_sure(&self, id: Id) -> bool {
        let node = &self.sums().nodes[id];
        self.doubted.is_empty()
            || node.written == Some(node.right)
            || (!self.doubted.contains(&id) && node.ways.iter().flatten().all(|&term| self.is_sure(term)))
    }

    fn shown(&self, origin: Origin, written: String) -> Shown {
        let wrong = self.ids.get(&origin).filter(|&&id| self.sums().error(id) != 0);
        let is_mistake = wrong.is_some_and(|id| self.findings.contains_key(id));
        Shown { written, right: wrong.map(|&id| self.sums().nodes[id].right), is_mistake }
    }

    /// Gives the cards what concerns them. Returns the other parts, each with the item that it follows.
    fn share(self, items: &mut [Item], left: u64) -> Vec<(usize, Part)> {
        let (mut parts, mut recap, mut after) = (Vec::new(), self.recap(left), 0);
        let mut series: HashMap<usize, Option<u32>> = HashMap::new();
        let alone = (0..self.rows.len()).filter(|&row| self.rows[row].width > 1).map(|row| vec![row]);
        for covered in self.ledger.series.iter().cloned().chain(alone) {
            series.insert(
                covered[covered.len() - 1],
                pins_of_series(covered.iter().map(|&row| &self.rows[row])),
            );
        }
        for (place, row) in self.rows.iter().enumerate() {
            let before = &self.rows[place.saturating_sub(1)];
            let is_new = !row.is_sum() && (before.is_sum() || recap.rows.len() >= MOST_ROWS);
            if is_new || before.side != row.side {
                parts.push((after, Part::Recap(Box::new(std::mem::replace(&mut recap, self.recap(0))))));
            }
            let mut tally = self.tally(place, &mut recap);
            tally.series = series.get(&place).copied().flatten();
            after = row.cards.last().map_or(row.item, |card| card.item.max(row.item));
            if self.ledger.unplaced.contains(&place) {
                parts.extend(self.unplaced(row).map(|note| (after, Part::Note(note))));
            }
            match row.cards.last().map(|card| &mut items[card.item]) {
                Some(Item::Part(Part::Card(card))) => {
                    let bears_out_marks = card.sums.as_ref().is_some_and(|own| own.bears_out_marks);
                    let (findings, corrections) =
                        (std::mem::take(&mut tally.findings), std::mem::take(&mut tally.corrections));
                    let series = tally.series.take();
                    card.sums =
                        Some(Box::new(SumsVerdict { findings, corrections, bears_out_marks, series }));
                }
                _ => recap.mistakes += tally.findings.len() as u64,
            }
            if !row.figures.is_empty() || !tally.warnings.is_empty() {
                parts.push((after, Part::Tally(Box::new(tally))));
            }
        }
        parts.push((after, Part::Recap(Box::new(recap))));
        parts.retain(|(_, part)| !matches!(part, Part::Recap(recap) if recap.checked + recap.unchecked == 0));
        parts.sort_by_key(|&(after, _)| after);
        parts
    }

    fn recap(&self, unchecked: u64) -> Recap {
        Recap { worksheet: self.worksheet.cloned(), unchecked, ..Recap::default() }
    }

    /// A row's own share, which is also drawn and counted in `recap`.
    fn tally(&self, place: usize, recap: &mut Recap) -> Tally {
        let (row, worksheet) = (&self.rows[place], self.worksheet.map(|name| &**name));
        let is_own = |figure: &&Figure| {
            !row.is_sum() && figure.is_game() && !figure.is_blind && !figure.is_impossible()
        };
        let mut tally = Tally {
            line: row.head.line,
            worksheet: self.worksheet.cloned(),
            name: row.head.name.clone(),
            is_only_labelled: row.head.is_only_labelled,
            facts: row.head.facts.clone(),
            scores: row
                .figures
                .iter()
                .filter(is_own)
                .filter_map(|figure| figure.value?.try_into().ok())
                .collect(),
            series: None,
            findings: Vec::new(),
            errors: Vec::new(),
            corrections: Vec::new(),
            warnings: Vec::new(),
        };
        let mut cells = Vec::new();
        for (nth, card) in row.cards.iter().enumerate() {
            let (origin, written) = (Origin::Card(place, nth), card.written.or(card.score));
            tally.findings.extend(self.ids.get(&origin).and_then(|id| self.findings.get(id)).cloned());
            let shown = self.shown(origin, written.map_or("?".into(), |pins| pins.to_string()));
            cells.push(((Over::Game(card.game), Pins::Scratch), shown));
        }
        for (nth, figure) in row.figures.iter().enumerate() {
            let (origin, place) = (Origin::Figure(place, nth), || figure.place(worksheet));
            let (id, mut shown) =
                (self.ids.get(&origin).copied(), self.shown(origin, format!("{:.12}", figure.text())));
            let finding = id.and_then(|id| self.findings.get(&id));
            if let Some(id) = id.filter(|_| shown.right.is_some()) {
                tally.corrections.extend(Correction::new(place(), -self.sums().error(id), self.is_sure(id)));
            }
            let warning = |finding: &Finding| {
                Error::from(ErrorKind::WrongFigure).because(finding.to_string()).at(place())
            };
            tally.findings.extend(finding.cloned());
            tally.warnings.extend(finding.map(warning));
            if !row.is_sum() && figure.is_impossible() {
                let error = impossible(figure).at(place());
                recap.notes.extend(finding.is_none().then(|| format!("{}: {error}", error.code())));
                recap.mistakes += u64::from(finding.is_none());
                tally.errors.push(error);
                shown.is_mistake = true;
            }
            *if id.is_some_and(|id| self.checked[id]) { &mut recap.checked } else { &mut recap.unchecked } +=
                1;
            cells.push((figure.slot, shown));
        }
        recap.notes.extend(tally.findings.iter().map(|finding| format!("{}: {finding}", finding.code())));
        recap.line = if recap.rows.is_empty() { row.head.line } else { recap.line };
        recap.rows.push((row.head.name.clone(), cells));
        tally
    }

    fn unplaced(&self, row: &Row) -> Option<Error> {
        let note =
            Error::from(ErrorKind::UncheckedSum).because("the rows above it do not show what it adds up");
        Some(note.at(row.figures.first()?.place(self.worksheet.map(|name| &**name))))
    }
}

fn impossible(figure: &Figure) -> Error {
    if is_error_value(figure.text()) {
        return bad_cell(figure.text());
    }
    let error = Error::from(ErrorKind::BadScore)
        .because(format!("`{:.20}` is not a whole number from 0 to {PERFECT}", figure.text()));
    error.with_help(match figure.value {
        Some(_) => "if it adds up several games, label it `Series` or `Total`",
        None => "write `?` for a score that cannot be read, or leave it empty",
    })
}

/// The pins of one bowler's rows, if they are several games and all the bowler's own.
fn pins_of_series<'a>(rows: impl Iterator<Item = &'a Row>) -> Option<u32> {
    let mut scores = Vec::new();
    for row in rows {
        let bare = row.figures.iter().filter(|figure| figure.is_game());
        scores.extend(
            bare.map(|figure| {
                figure.value.filter(|&pins| pins <= PERFECT && !figure.is_blind && !row.is_sum())
            }),
        );
        scores.extend(row.cards.iter().map(|card| card.score));
    }
    let pins: Option<i32> = scores.iter().copied().sum();
    pins.filter(|_| scores.len() > 1)?.try_into().ok()
}
