//! Gives each finding to the card or the tally of its row, and gathers the rows into recaps that can be drawn.

use std::collections::HashMap;

use super::findings::RecapFindings;
use super::group::Origin;
use super::handicaps;
use super::reading::pins_by_label;
use super::rows::RecapRow;
use crate::card::finding::SumsResult;
use crate::notation::facts::Status;
use crate::sheet::keywords::{bad_cell, is_error_value};
use crate::sheet::part::figure::{Figure, PERFECT};
use crate::sheet::part::item::Item;
use crate::sheet::part::slot::{Extent, Pins, Slot};
use crate::sheet::part::{Recap, ShownFigure, Tally};
use crate::{Correction, Error, ErrorKind, Finding, Part};

/// A new recap begins after this many bowlers, so that a mistake is drawn with no more than a screenful of rows.
const MAX_ROWS_IN_A_RECAP: usize = 16;

/// A finding's message names up to this many other explanations. If there are more, they are listed beneath it.
const MAX_RIVALS_IN_A_MESSAGE: usize = 2;

impl RecapFindings<'_> {
    /// Gives the cards their findings. Returns the other parts, each with the index of the item that it follows.
    ///
    /// `unchecked` is the number of figures that are in none of the rows.
    pub(super) fn into_parts(self, items: &mut [Item], unchecked: u64) -> Vec<(usize, Part)> {
        let series = self.series_by_last_row();
        let mut parts = Vec::new();
        let mut recap = self.new_recap(unchecked);
        let mut after = 0;
        for (place, row) in self.rows.iter().enumerate() {
            if starts_new_recap(row, &self.rows[place.saturating_sub(1)], &recap) {
                let finished = std::mem::replace(&mut recap, self.new_recap(0));
                parts.push((after, Part::Recap(Box::new(finished))));
            }
            let mut tally = self.tally(place, &mut recap);
            tally.series = series.get(&place).copied().flatten();
            after = row.cards.last().map_or(row.item, |card| card.item.max(row.item));
            if let Some(note) = self.unchecked_sum_note(place) {
                parts.push((after, Part::Note(note)));
            }
            give_to_cards(row, &mut tally, items);
            recap.mistakes += tally.findings.len() as u64;
            if !row.figures.is_empty() || !tally.warnings.is_empty() || row.average.is_some() {
                parts.push((after, Part::Tally(Box::new(tally))));
            }
        }
        parts.push((after, Part::Recap(Box::new(recap))));
        parts.retain(|(_, part)| !matches!(part, Part::Recap(recap) if recap.checked + recap.unchecked == 0));
        parts.sort_by_key(|&(after, _)| after);
        parts
    }

    /// The pins of each series, by the index of its last row.
    fn series_by_last_row(&self) -> HashMap<usize, Option<u32>> {
        let mut series = HashMap::new();
        for covered in &self.layout.series {
            let pins = pins_of_series(covered.iter().map(|&row| &self.rows[row]));
            series.insert(covered[covered.len() - 1], pins);
        }
        for (place, row) in self.rows.iter().enumerate().filter(|(_, row)| row.width > 1) {
            series.insert(place, pins_of_series(std::iter::once(row)));
        }
        series
    }

    fn new_recap(&self, unchecked: u64) -> Recap {
        Recap { worksheet: self.worksheet.cloned(), unchecked, ..Recap::default() }
    }

    /// The scores and findings of the row at `place`. The row is also added to `recap`.
    fn tally(&self, place: usize, recap: &mut Recap) -> Tally {
        let row = &self.rows[place];
        let tally = Tally {
            line: row.owner.line,
            worksheet: self.worksheet.cloned(),
            name: row.owner.name.clone(),
            is_only_labelled: row.owner.is_only_labelled,
            facts: row.owner.facts.clone(),
            row: row.figures.first().map(|figure| figure.row.clone()).unwrap_or_default(),
            average: row.average,
            ..Tally::default()
        };
        let mut tally = tally.with_scored(row.scored(self.worksheet_name()));
        let mut cells = Vec::new();
        for nth in 0..row.cards.len() {
            cells.push(self.report_card(place, nth, &mut tally));
        }
        for game in 0..row.width {
            cells.extend(self.report_missing_score(place, game, &mut tally));
        }
        for nth in 0..row.figures.len() {
            cells.push(self.report_figure(place, nth, &mut tally, recap));
        }
        for finding in &tally.findings {
            recap.notes.push(format!("{}: {finding}", finding.code()));
            if finding.rivals().len() > MAX_RIVALS_IN_A_MESSAGE {
                recap
                    .notes
                    .push("This is not certain. Check the original cards for any of these:".to_owned());
                recap.notes.extend(finding.rivals().iter().map(|rival| format!("  {rival}")));
            }
        }
        if recap.rows.is_empty() {
            recap.line = row.owner.line;
        }
        recap.rows.push((row.owner.name.clone(), cells));
        tally
    }

    /// Adds any finding about the row's nth card to `tally`, and returns the card's cell.
    fn report_card(&self, place: usize, nth: usize, tally: &mut Tally) -> (Slot, ShownFigure) {
        let card = &self.rows[place].cards[nth];
        let origin = Origin::Card(place, nth);
        tally.findings.extend(self.finding_at(origin).cloned());
        let written = card.written.or(card.score).map_or("?".into(), |pins| pins.to_string());
        ((Extent::Game(card.game), Pins::Scratch), self.shown(origin, written))
    }

    /// If a game is blank and the sums need a score there, adds the finding to `tally` and returns the game's cell.
    fn report_missing_score(
        &self,
        place: usize,
        game: usize,
        tally: &mut Tally,
    ) -> Option<(Slot, ShownFigure)> {
        let id = *self.ids.get(&Origin::Blank(place, game))?;
        let finding = self.findings.get(&id)?;
        if let Some(first) = self.rows[place].figures.first() {
            tally.warnings.push(as_warning(finding).at(first.place(self.worksheet_name())));
        }
        tally.findings.push(finding.clone());
        let shown = ShownFigure { written: " ".into(), right: Some(self.right(id)), is_mistake: true };
        Some(((Extent::Game(game), Pins::Scratch), shown))
    }

    /// Adds whatever is wrong with the row's nth figure to `tally`, counts it in `recap`, and returns its cell.
    fn report_figure(
        &self,
        place: usize,
        nth: usize,
        tally: &mut Tally,
        recap: &mut Recap,
    ) -> (Slot, ShownFigure) {
        let row = &self.rows[place];
        let figure = &row.figures[nth];
        let origin = Origin::Figure(place, nth);
        let id = self.ids.get(&origin).copied();
        let place_in_input = || figure.place(self.worksheet_name());
        let handicap_check = handicaps::against_average(row, figure, self.rule)
            .or_else(|| handicaps::fractional_total(row, figure));
        let finding = self.finding_at(origin).or(handicap_check.as_ref().and_then(Option::as_ref));

        let mut shown = self.shown(origin, format!("{:.12}", figure.text()));
        shown.is_mistake |= finding.is_some();
        if let Some(id) = id.filter(|_| shown.right.is_some()) {
            let is_sure = self.is_certain(id) && !(row.is_sum() && self.unread_line(id).is_some());
            tally.corrections.extend(Correction::new(place_in_input(), -self.sums().error(id), is_sure));
        }
        tally.findings.extend(finding.cloned());
        if !row.is_sum() && figure.is_impossible() {
            let error = impossible_score(figure).at(place_in_input());
            if finding.is_none() {
                recap.notes.push(format!("{}: {error}", error.code()));
                recap.mistakes += 1;
            }
            tally.errors.push(error);
            shown.is_mistake = true;
        } else if let Some(finding) = finding {
            let warning = as_warning(finding).at(place_in_input());
            tally.warnings.push(match what_was_counted(row, figure) {
                Some(help) => warning.with_help(help),
                None => warning,
            });
        }

        let is_compared_with_card =
            figure.value.is_some() && figure.card.is_some_and(|card| card.score.is_some());
        recap.compared += u64::from(is_compared_with_card);
        if handicap_check.is_some() || is_compared_with_card || id.is_some_and(|id| self.checked[id]) {
            recap.checked += 1;
        } else {
            recap.unchecked += 1;
        }
        (figure.slot, shown)
    }

    fn finding_at(&self, origin: Origin) -> Option<&Finding> {
        self.findings.get(self.ids.get(&origin)?)
    }

    fn shown(&self, origin: Origin, written: String) -> ShownFigure {
        let wrong = self.ids.get(&origin).filter(|&&id| self.sums().error(id) != 0);
        let is_mistake = wrong.is_some_and(|id| self.findings.contains_key(id));
        ShownFigure { written, right: wrong.map(|&id| self.right(id)), is_mistake }
    }

    /// A note for the first of a row's sums that could not be checked.
    fn unchecked_sum_note(&self, place: usize) -> Option<Error> {
        let row = &self.rows[place];
        // Such a row has a note already.
        if row.doubt.is_some() {
            return None;
        }
        let is_unchecked = |&(nth, figure): &(usize, &Figure)| {
            is_meant_as_sum(row, figure) && !figure.text().contains('?') && !self.was_checked(place, nth)
        };
        let (_, figure) = row.figures.iter().enumerate().find(is_unchecked)?;
        let why = match figure.value {
            None => "it is not a whole number",
            Some(_) if self.layout.unmatched_sums.contains(&place) => "it is not clear which rows it adds up",
            Some(_) => "some of the figures that it adds up are missing or cannot be read",
        };
        Some(Error::from(ErrorKind::UncheckedSum).because(why).at(figure.place(self.worksheet_name())))
    }

    fn was_checked(&self, place: usize, nth: usize) -> bool {
        let row = &self.rows[place];
        self.ids.get(&Origin::Figure(place, nth)).is_some_and(|&id| self.sums().is_compared(id))
            || handicaps::fractional_total(row, &row.figures[nth]).is_some()
    }
}

fn starts_new_recap(row: &RecapRow, above: &RecapRow, recap: &Recap) -> bool {
    let is_finished = above.is_sum() || recap.rows.len() >= MAX_ROWS_IN_A_RECAP;
    above.side != row.side || (is_finished && !row.is_sum())
}

/// Gives each card of a row its handicap, and moves the tally's findings and series to the last card, if there is one.
fn give_to_cards(row: &RecapRow, tally: &mut Tally, items: &mut [Item]) {
    for row_card in &row.cards {
        if let Item::Part(Part::Card(card)) = &mut items[row_card.item] {
            card.draft.facts.handicap = row.handicap(row_card.game);
        }
    }
    if let Some(Item::Part(Part::Card(card))) = row.cards.last().map(|card| &mut items[card.item]) {
        let confirms_frames = card.sums.as_ref().is_some_and(|sums| sums.confirms_frames);
        card.sums = Some(Box::new(SumsResult {
            findings: std::mem::take(&mut tally.findings),
            corrections: std::mem::take(&mut tally.corrections),
            confirms_frames,
            series: tally.series.take(),
        }));
    }
}

fn is_meant_as_sum(row: &RecapRow, figure: &Figure) -> bool {
    let has_games = || row.scores().next().is_some();
    match figure.slot {
        (_, Pins::Handicap) => false,
        _ if row.is_sum() => pins_by_label(row) != [Pins::Handicap],
        (Extent::Series, _) => has_games() && figure.value.is_none_or(|pins| row.could_be_series(pins)),
        (_, pins) => pins == Pins::Total && has_games(),
    }
}

fn as_warning(finding: &Finding) -> Error {
    Error::from(ErrorKind::WrongFigure).because(finding.to_string())
}

/// For a bowler's score that looks wrong, says which value went into the statistics.
fn what_was_counted(row: &RecapRow, figure: &Figure) -> Option<&'static str> {
    if row.is_sum() || !figure.is_game() {
        return None;
    }
    match figure.status().0 {
        Status::Copy => Some("the card's score was counted"),
        Status::Bowled => Some("it was counted as written"),
        _ => None,
    }
}

fn impossible_score(figure: &Figure) -> Error {
    if is_error_value(figure.text()) {
        return bad_cell(figure.text());
    }
    let error = Error::from(ErrorKind::BadScore)
        .because(format!("`{:.20}` is not a whole number from 0 to {PERFECT}", figure.text()));
    error.with_help(match figure.value {
        Some(_) => "if it adds up several games, label it `Series` or `Total`",
        None => "correct the score; if it cannot be read, write `?` or leave it empty",
    })
}

/// The pins of one bowler's rows, if they have several games and every one of them counts for the bowler.
fn pins_of_series<'a>(rows: impl Iterator<Item = &'a RecapRow>) -> Option<u32> {
    let mut scores = Vec::new();
    for row in rows {
        for figure in row.figures.iter().filter(|figure| figure.is_game()) {
            let was_bowled = matches!(figure.status().0, Status::Bowled | Status::Copy);
            scores.push(figure.pins().filter(|_| was_bowled && figure.heading.is_none() && !row.is_sum()));
        }
        scores.extend(row.cards.iter().map(|card| card.score.filter(|_| !row.has_several_dates)));
    }
    let pins: Option<i32> = scores.iter().copied().sum();
    pins.filter(|_| scores.len() > 1)?.try_into().ok()
}
