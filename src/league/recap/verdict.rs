//! Puts what the sums show into words, and gives each row its share.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::gaps::Gaps;
use super::reading::labelled;
use super::rows::Row;
use super::scope::Ledger;
use super::sums::{Id, Source, Sums};
use super::unit::Origin;
use super::{blocks, handicaps};
use crate::card::finding::{MOST_RIVALS, SumsVerdict};
use crate::check::cause;
use crate::notation::facts::Status;
use crate::sheet::keywords::{bad_cell, is_error_value};
use crate::sheet::part::figure::{Figure, PERFECT};
use crate::sheet::part::item::Item;
use crate::sheet::part::slot::{Extent, Pins, heading};
use crate::sheet::part::{Recap, ShownFigure, Tally};
use crate::{Correction, Error, ErrorKind, Finding, FindingKind, HandicapRule, Part};

/// The most terms that are spelt out, and the most rows in a recap.
const MOST_TERMS: usize = 12;
const MOST_ROWS: usize = 16;

/// What would explain the sheet as well as a finding does: something left out, or another figure with another value.
struct Rivals {
    gaps: Vec<String>,
    figures: Vec<(Id, i32)>,
}

pub(super) struct Verdict<'a> {
    rows: &'a [Row],
    worksheet: Option<&'a Arc<str>>,
    ledger: Ledger,
    rule: HandicapRule,
    ids: HashMap<Origin, Id>,
    origins: HashMap<Id, Origin>,
    findings: HashMap<Id, Finding>,
    /// Figures whose right value is in doubt, and so that of every sum that they are in.
    doubted: HashSet<Id>,
    checked: Vec<bool>,
    /// For each row, a line of its block that was not read.
    unread: Vec<Option<u64>>,
}

impl<'a> Verdict<'a> {
    pub(super) fn new(
        rows: &'a [Row],
        mut ledger: Ledger,
        rule: HandicapRule,
        asides: &[Row],
        items: &mut [Item],
        worksheet: Option<&'a Arc<str>>,
    ) -> Self {
        let miscopies = ledger.sums.solve();
        let mut verdict = Self {
            rows,
            worksheet,
            rule,
            ids: ledger.placed.iter().copied().collect(),
            origins: ledger.placed.iter().map(|&(origin, id)| (id, origin)).collect(),
            findings: HashMap::new(),
            doubted: HashSet::new(),
            checked: ledger.sums.checked(),
            unread: Vec::new(),
            ledger,
        };
        verdict.unread = blocks::unread_lines(rows, items, verdict.bad_scores());
        for miscopy in miscopies {
            verdict.find_miscopy(miscopy.figure, &miscopy.rivals);
        }
        let ids = 0..verdict.sums().nodes.len();
        for (id, rivals) in verdict.rivals_of_sums(asides) {
            let spelt = verdict.spelt(id);
            verdict.find(
                id,
                FindingKind::WrongSum,
                |written| format!("{spelt}, the sheet says {written}"),
                rivals,
            );
        }
        for id in ids {
            if verdict.sums().nodes[id].source == Source::Card && verdict.sums().error(id) != 0 {
                verdict.judge_card(id, items);
            }
        }
        verdict
    }

    fn sums(&self) -> &Sums {
        &self.ledger.sums
    }

    /// The lines with a bare score that is impossible, and that the sums do not explain.
    fn bad_scores(&self) -> BTreeSet<u64> {
        let mut lines = BTreeSet::new();
        for (place, row) in self.rows.iter().enumerate().filter(|(_, row)| !row.is_sum()) {
            let is_explained = |nth: usize| {
                self.ids.get(&Origin::Figure(place, nth)).is_some_and(|&id| self.sums().error(id) != 0)
            };
            if row
                .figures
                .iter()
                .enumerate()
                .any(|(nth, figure)| figure.is_impossible() && !is_explained(nth))
            {
                lines.insert(row.head.line);
            }
        }
        lines
    }

    /// A line that was not read, in a block with this figure, its terms or its sums.
    fn unread_line(&self, id: Id) -> Option<u64> {
        let related =
            [id].into_iter().chain(self.sums().leaves(id).into_keys()).chain(self.sums().within(id));
        related.filter_map(|id| self.origins.get(&id)).find_map(|origin| self.unread[origin.row()])
    }

    /// A figure's name, such as `Zoë, series`.
    fn name(&self, id: Id) -> String {
        let (row, slot) = match self.origins[&id] {
            Origin::Figure(row, nth) => (&self.rows[row], self.rows[row].figures[nth].slot),
            Origin::Card(row, nth) => {
                (&self.rows[row], (Extent::Game(self.rows[row].cards[nth].game), Pins::Scratch))
            }
            Origin::Blank(row, game) => (&self.rows[row], (Extent::Game(game), Pins::Scratch)),
        };
        let (label, column) = (&row.head.name, heading(slot, row.width == 1).to_lowercase());
        let number =
            Some(&row.head.facts.game).filter(|number| column == "game" && number.parse::<u8>().is_ok());
        let column = number.map_or(column, |number| format!("game {number}"));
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
            2..=MOST_TERMS => format!("{} = {right}", terms.join(" + ").replace("+ -", "− ")),
            count => format!("{count} figures add up to {right}"),
        }
    }

    /// `words` makes the message from what the figure is written as.
    fn find(
        &mut self,
        id: Id,
        kind: FindingKind,
        words: impl Fn(i32) -> String,
        Rivals { mut gaps, mut figures }: Rivals,
    ) {
        // A score that is compared with its card rests on no sum.
        if self.sums().nodes[id].source != Source::Card {
            gaps.extend(self.unread_line(id).map(|line| format!("line {line}, which could not be read,")));
        }
        // A figure that is a usual slip of the pen away comes first.
        figures.sort_by_key(|&(id, right)| cause::of_digits(self.sums().nodes[id].right, right).is_none());
        let rivals = gaps.into_iter().chain(figures.iter().map(|&rival| self.spelt_rival(rival)));
        let right = self.sums().nodes[id].right;
        let written = right + self.sums().error(id);
        let cause = cause::of_digits(written, right).map(|cause| format!("; {cause}")).unwrap_or_default();
        let message = format!("{}: {}{cause}", self.name(id), words(written));
        let [written, right] = [written, right].map(|pins| u16::try_from(pins).unwrap_or(u16::MAX));
        let mut finding = Finding::of_figure(kind, written, right, message).among(rivals);
        finding.rival_corrections =
            figures.iter().take(MOST_RIVALS).filter_map(|&rival| self.correction(rival)).collect();
        finding.written.take_if(|_| kind == FindingKind::MissingScore);
        self.doubted.extend((!finding.is_certain()).then_some(id));
        self.findings.insert(id, finding);
    }

    fn find_miscopy(&mut self, figure: Id, rivals: &[(Id, i32)]) {
        let (sums, node) = (self.sums(), &self.sums().nodes[figure]);
        let is_witness = |&sum: &Id| sums.terms(sum).contains(&figure) && sums.error(sum) == 0;
        let witnesses: Vec<String> =
            sums.within(figure).filter(is_witness).take(2).map(|sum| self.spelt(sum)).collect();
        let colon = if witnesses.is_empty() { "" } else { ": " };
        let (source, needed) =
            (node.source, format!("but the totals need {}{colon}{}", node.right, witnesses.join(" and ")));
        // With one sum, a blank may as well be a game that was missed, and the sum wrong.
        let gaps = (source == Source::Blank && witnesses.len() < 2).then(|| "a wrong sum".to_owned());
        let rivals = Rivals { gaps: gaps.into_iter().collect(), figures: rivals.to_vec() };
        // Neither a mark nor a blank is ever changed, so nor is what rests on one.
        self.doubted.extend(matches!(source, Source::Marks | Source::Blank).then_some(figure));
        let kind = if source == Source::Blank { FindingKind::MissingScore } else { FindingKind::WrongScore };
        let words = |written| match source {
            Source::Blank => format!("it is blank, {needed}"),
            Source::Marks => format!("the frames add up to {written}, {needed}"),
            _ => format!("the sheet says {written}, {needed}"),
        };
        self.find(figure, kind, words, rivals);
    }

    fn spelt_rival(&self, (id, right): (Id, i32)) -> String {
        match self.sums().nodes[id].source {
            Source::Marks => format!("a miscopied ball, making {right} for {},", self.name(id)),
            _ => format!("{right} for {}", self.name(id)),
        }
    }

    fn correction(&self, (id, right): (Id, i32)) -> Option<Correction> {
        let Origin::Figure(row, nth) = self.origins[&id] else { return None };
        let place = self.rows[row].figures[nth].place(self.worksheet.map(|name| &**name));
        Correction::new(place, right - self.sums().nodes[id].right, false)
    }

    /// Each wrong sum, and what would explain the sheet as well if it were right.
    fn rivals_of_sums(&mut self, asides: &[Row]) -> Vec<(Id, Rivals)> {
        let wrong: Vec<Id> = (0..self.sums().nodes.len()).filter(|&id| self.sums().is_mistake(id)).collect();
        let figures: Vec<_> = wrong.iter().map(|&sum| self.ledger.sums.rivals(sum)).collect();
        let gaps =
            std::cell::LazyCell::new(|| Gaps::new(self.rows, asides, self.sums(), &self.ids, self.rule));
        let all = |(sum, figures): (Id, Vec<(Id, i32)>)| {
            let gaps = match self.origins[&sum] {
                Origin::Figure(row, nth) => gaps.of(row, nth, sum),
                _ => Vec::new(),
            };
            (sum, Rivals { gaps, figures })
        };
        wrong.into_iter().zip(figures).map(all).collect()
    }

    /// A card that disagrees with its own total, or with a recap's score, is cleared by a sum that agrees with its marks.
    fn judge_card(&mut self, id: Id, items: &mut [Item]) {
        let is_borne_out = self.sums().within(id).any(|sum| self.sums().error(sum) == 0);
        match self.origins[&id] {
            Origin::Card(row, nth) => {
                let Item::Part(Part::Card(card)) = &mut items[self.rows[row].cards[nth].item] else { return };
                if is_borne_out {
                    card.sums.get_or_insert_default().bears_out_marks = true;
                } else if self.checked[id] && !card.check().corrections().iter().all(Correction::is_sure) {
                    self.doubted.insert(id);
                }
            }
            Origin::Figure(row, nth) => {
                let Some(card) = self.rows[row].figures[nth].card else { return };
                let right = self.sums().nodes[id].right;
                let words = |written| {
                    format!("the card on line {} adds up to {right}, the recap says {written}", card.line)
                };
                let other = card.doubt.map(str::to_owned);
                let rival =
                    (!card.is_confirmed && !is_borne_out).then(|| "a miscopied ball on the card".to_owned());
                self.find(
                    id,
                    FindingKind::WrongScore,
                    words,
                    Rivals { gaps: other.into_iter().chain(rival).collect(), figures: Vec::new() },
                );
            }
            Origin::Blank(..) => {}
        }
    }

    /// Whether a figure's right value is beyond doubt: it is right as written, or rests on nothing doubted.
    fn is_sure(&self, id: Id) -> bool {
        let node = &self.sums().nodes[id];
        self.doubted.is_empty()
            || node.written == Some(node.right)
            || (!self.doubted.contains(&id) && node.ways.iter().flatten().all(|&term| self.is_sure(term)))
    }

    fn shown(&self, origin: Origin, written: String) -> ShownFigure {
        let wrong = self.ids.get(&origin).filter(|&&id| self.sums().error(id) != 0);
        let is_mistake = wrong.is_some_and(|id| self.findings.contains_key(id));
        ShownFigure { written, right: wrong.map(|&id| self.sums().nodes[id].right), is_mistake }
    }

    /// Gives the cards what concerns them. Returns the other parts, each with the item that it follows.
    pub(super) fn share(self, items: &mut [Item], left: u64) -> Vec<(usize, Part)> {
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
            parts.extend(self.unchecked(place).map(|note| (after, Part::Note(note))));
            for marked in &row.cards {
                if let Item::Part(Part::Card(card)) = &mut items[marked.item] {
                    card.draft.facts.handicap = row.handicap(marked.game);
                }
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
            if !row.figures.is_empty() || !tally.warnings.is_empty() || row.average.is_some() {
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
        let tally = Tally {
            line: row.head.line,
            worksheet: self.worksheet.cloned(),
            name: row.head.name.clone(),
            is_only_labelled: row.head.is_only_labelled,
            facts: row.head.facts.clone(),
            row: row.figures.first().map(|figure| figure.row.clone()).unwrap_or_default(),
            average: row.average,
            ..Tally::default()
        };
        let mut tally = tally.with_scored(row.scored(worksheet));
        let mut cells = Vec::new();
        for (nth, card) in row.cards.iter().enumerate() {
            let (origin, written) = (Origin::Card(place, nth), card.written.or(card.score));
            tally.findings.extend(self.ids.get(&origin).and_then(|id| self.findings.get(id)).cloned());
            let shown = self.shown(origin, written.map_or("?".into(), |pins| pins.to_string()));
            cells.push(((Extent::Game(card.game), Pins::Scratch), shown));
        }
        for game in 0..row.width {
            let origin = Origin::Blank(place, game);
            let Some((&id, finding)) = self.ids.get(&origin).and_then(|id| self.findings.get_key_value(id))
            else {
                continue;
            };
            let warning = Error::from(ErrorKind::WrongFigure).because(finding.to_string());
            tally.warnings.extend(row.figures.first().map(|first| warning.at(first.place(worksheet))));
            tally.findings.push(finding.clone());
            let shown = ShownFigure {
                written: " ".into(),
                right: Some(self.sums().nodes[id].right),
                is_mistake: true,
            };
            cells.push(((Extent::Game(game), Pins::Scratch), shown));
        }
        for (nth, figure) in row.figures.iter().enumerate() {
            let (origin, place) = (Origin::Figure(place, nth), || figure.place(worksheet));
            let (id, mut shown) =
                (self.ids.get(&origin).copied(), self.shown(origin, format!("{:.12}", figure.text())));
            let apart = handicaps::against_average(row, figure, self.rule)
                .or_else(|| handicaps::fractional_total(row, figure));
            let finding =
                id.and_then(|id| self.findings.get(&id)).or(apart.as_ref().and_then(Option::as_ref));
            shown.is_mistake |= finding.is_some();
            if let Some(id) = id.filter(|_| shown.right.is_some()) {
                let is_sure = self.is_sure(id) && !(row.is_sum() && self.unread_line(id).is_some());
                tally.corrections.extend(Correction::new(place(), -self.sums().error(id), is_sure));
            }
            let warning = |finding: &Finding| {
                let warning = Error::from(ErrorKind::WrongFigure).because(finding.to_string()).at(place());
                match figure.status().0 {
                    _ if row.is_sum() || !figure.is_game() => warning,
                    Status::Copy => warning.with_help("the card's score was counted"),
                    Status::Bowled => warning.with_help("it was counted as written"),
                    _ => warning,
                }
            };
            tally.findings.extend(finding.cloned());
            if row.is_sum() || !figure.is_impossible() {
                tally.warnings.extend(finding.map(warning));
            } else {
                let error = impossible(figure).at(place());
                recap.notes.extend(finding.is_none().then(|| format!("{}: {error}", error.code())));
                recap.mistakes += u64::from(finding.is_none());
                tally.errors.push(error);
                shown.is_mistake = true;
            }
            let is_compared = figure.value.is_some() && figure.card.is_some_and(|card| card.score.is_some());
            recap.compared += u64::from(is_compared);
            let is_checked = apart.is_some() || is_compared || id.is_some_and(|id| self.checked[id]);
            *if is_checked { &mut recap.checked } else { &mut recap.unchecked } += 1;
            cells.push((figure.slot, shown));
        }
        for finding in &tally.findings {
            recap.notes.push(format!("{}: {finding}", finding.code()));
            if finding.rivals().len() > 2 {
                recap
                    .notes
                    .push("This is not certain. Check the original cards for any of these:".to_owned());
                recap.notes.extend(finding.rivals().iter().map(|rival| format!("  {rival}")));
            }
        }
        recap.line = if recap.rows.is_empty() { row.head.line } else { recap.line };
        recap.rows.push((row.head.name.clone(), cells));
        tally
    }

    /// A note for the first of a row's sums that could not be checked.
    fn unchecked(&self, place: usize) -> Option<Error> {
        let row = &self.rows[place];
        let has_games = (0..row.width).any(|game| row.score(game).is_some());
        let is_unchecked = |&(nth, figure): &(usize, &Figure)| {
            let is_sum = match figure.slot {
                (_, Pins::Handicap) => false,
                _ if row.is_sum() => labelled(row) != [Pins::Handicap],
                // A small number under `Series` only says which it is.
                (Extent::Series, _) => {
                    has_games && figure.value.is_none_or(|pins| pins >= row.score(0).unwrap_or(0).min(60))
                }
                (_, pins) => has_games && pins == Pins::Total,
            };
            is_sum
                && !figure.text().contains('?')
                && self.ids.get(&Origin::Figure(place, nth)).is_none_or(|&id| !self.sums().is_compared(id))
                && handicaps::fractional_total(row, figure).is_none()
        };
        let (_, figure) =
            row.figures.iter().enumerate().find(is_unchecked).filter(|_| row.doubt.is_none())?;
        let why = match figure.value {
            None => "it is not a whole number",
            Some(_) if self.ledger.unplaced.contains(&place) => "it is not clear which rows it adds up",
            Some(_) => "some of the figures that it adds up are missing or cannot be read",
        };
        Some(
            Error::from(ErrorKind::UncheckedSum)
                .because(why)
                .at(figure.place(self.worksheet.map(|name| &**name))),
        )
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
        scores.extend(bare.map(|figure| {
            let is_own =
                matches!(figure.status().0, Status::Bowled | Status::Copy) && figure.heading.is_none();
            figure.pins().filter(|_| is_own && !row.is_sum())
        }));
        scores.extend(row.cards.iter().map(|card| card.score.filter(|_| !row.has_dates)));
    }
    let pins: Option<i32> = scores.iter().copied().sum();
    pins.filter(|_| scores.len() > 1)?.try_into().ok()
}
