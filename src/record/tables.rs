//! The tables of `docs/output.md`: games, findings, bowlers, and the list of a season.

use std::io::{self, Write};

use super::csv::{CsvWriter, cell, guarded};
use super::{BowlerRecord, GameDetails, Record};
use crate::card::cell_text::{write_leaves, write_names};
use crate::{Bowler, By, FrameFigures, LeaveFigures};

/// Writes records as CSV that a spreadsheet shows as it was written. Excel needs a byte-order mark to show accents.
///
/// ```
/// use tenpin::record::{Csv, Record};
/// use tenpin::{Card, Options};
///
/// let mut csv = Csv::of_games(Vec::new(), false)?;
/// csv.add(&Record::of_card(&Card::parse("@Ann: X 5/ 9-", Options::new())))?;
/// assert!(String::from_utf8(csv.finish()?)?.contains("X 5/ 9-,20,39,48,"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Csv<W: Write> {
    table: CsvWriter<W>,
    has_findings: bool,
}

impl<W: Write> Csv<W> {
    /// Begins the table of `tenpin score`, with a row for each game.
    ///
    /// # Errors
    ///
    /// Those of `out`, here and in the other methods.
    pub fn of_games(out: W, has_bom: bool) -> io::Result<Self> {
        let running: String = (1..=10).map(|frame| format!("frame{frame}_score,")).collect();
        Ok(Self {
            table: CsvWriter::new(
                out,
                has_bom,
                &format!(
                    "name,notation,{running}total,error,date,team,game,scoring,kind,no_tap,leaves,bowlers"
                ),
            )?,
            has_findings: false,
        })
    }

    /// Begins the table of `tenpin check`, with a row for each finding, or for each card that has none.
    pub fn of_findings(out: W, has_bom: bool) -> io::Result<Self> {
        let headers = "line,name,notation,total,verdict,totals_checked,code,frame,written,expected,message,likeliest_repair";
        Ok(Self { table: CsvWriter::new(out, has_bom, headers)?, has_findings: true })
    }

    /// Writes the whole table of `tenpin stats`.
    pub fn of_bowlers(
        out: W,
        has_bom: bool,
        bowlers: &[Bowler],
        handicap: crate::HandicapRule,
    ) -> io::Result<W> {
        Self::of_groups(out, has_bom, bowlers, None, handicap)
    }

    /// The same with the columns of `--by` at its end.
    pub fn of_groups(
        out: W,
        has_bom: bool,
        bowlers: &[Bowler],
        by: Option<By>,
        handicap: crate::HandicapRule,
    ) -> io::Result<W> {
        // Made and chances get a column each, because a spreadsheet would take `4/11` for a date.
        let headers = "name,games,pinfall,average,high,handicap,first_ball_average,clean_games,strikes,strike_chances,\
                       spares,spare_chances,single_pin_spares,single_pin_chances,splits,split_chances,unfinished,\
                       high_series,games_with_marks";
        let group = by.map_or("", |by| match by {
            By::Date => ",day",
            By::Month => ",month",
            By::Team => ",team",
            By::Source => ",source",
        });
        let to_date = by
            .filter(|by| by.needs_days())
            .map_or("", |_| ",games_to_date,pinfall_to_date,average_to_date,handicap_to_date");
        let has_entering = bowlers.iter().any(|bowler| bowler.entering_average().is_some());
        let entering = if has_entering { ",entering_average,handicap_from" } else { "" };
        let mut table = CsvWriter::new(out, has_bom, &[headers, group, to_date, entering].concat())?;
        for (bowler, record) in bowlers.iter().map(|bowler| (bowler, BowlerRecord::new(bowler, handicap))) {
            let mut row = vec![
                guarded(&if record.kind.is_some() { bowler.title() } else { cell(record.name) }),
                record.games.to_string(),
                record.pinfall.to_string(),
                cell(record.average),
                cell(record.high),
            ];
            row.extend([
                cell(record.handicap),
                cell(record.first_ball_average.map(|average| format!("{average:.2}"))),
            ]);
            let rates = [record.strikes, record.spares, record.single_pin_spares, record.splits]
                .into_iter()
                .flatten();
            row.extend(
                [record.clean_games]
                    .into_iter()
                    .chain(rates)
                    .chain([record.unfinished])
                    .map(|count| count.to_string()),
            );
            row.extend([cell(record.high_series), record.games_with_marks.to_string()]);
            row.extend(by.map(|_| guarded(bowler.group().unwrap_or_default())));
            if let Some(all) = record.to_date {
                row.extend([
                    all.games.to_string(),
                    all.pinfall.to_string(),
                    cell(all.average),
                    cell(all.handicap),
                ]);
            }
            if has_entering {
                row.extend([cell(record.entering_average), cell(record.handicap_from)]);
            }
            table.safe_row(&row)?;
        }
        table.finish()
    }

    /// Writes the whole table of `tenpin stats --leaves`. Brackets keep a spreadsheet from making dates of the pins.
    pub fn of_leaves(out: W, has_bom: bool, all: &[LeaveFigures<'_>]) -> io::Result<W> {
        let mut table = CsvWriter::new(out, has_bom, "name,pins,split,made,chances")?;
        for LeaveFigures { name, leave, spares } in all {
            table.row([
                cell(*name),
                format!("[{leave}]"),
                leave.is_split().to_string(),
                spares.made.to_string(),
                spares.chances.to_string(),
            ])?;
        }
        table.finish()
    }

    /// Writes the whole table of `tenpin stats --frames`.
    pub fn of_frames(out: W, has_bom: bool, all: &[FrameFigures<'_>]) -> io::Result<W> {
        let mut table =
            CsvWriter::new(out, has_bom, "name,frames,strikes,strike_chances,spares,spare_chances")?;
        for FrameFigures { name, frames, strikes, spares } in all {
            let counts = [*frames, strikes.made, strikes.chances, spares.made, spares.chances];
            table.row([cell(*name)].into_iter().chain(counts.map(|count| count.to_string())))?;
        }
        table.finish()
    }

    /// Writes the rows of one record.
    pub fn add(&mut self, record: &Record<'_>) -> io::Result<()> {
        let (name, notation, error) = (cell(record.name), cell(record.played), record.refusal);
        let Some(checked) = record.checked.as_ref().filter(|_| self.has_findings) else {
            // The notation is all in one cell, because on its own a tenth of `9/8` would become a date.
            let running = (0..10).map(|frame| cell(record.running.iter().flatten().nth(frame)));
            let end = [cell(record.total), cell(error.map(|error| error.code()))];
            let facts = [record.date, record.team, record.game].map(cell);
            let [scoring, no_tap, leaves, bowlers] = record.details.cells();
            let details = [scoring, cell(record.kind), no_tap, leaves, bowlers];
            return self
                .table
                .row([name, notation].into_iter().chain(running).chain(end).chain(facts).chain(details));
        };
        let start = [
            record.line.to_string(),
            name,
            notation,
            cell(record.total),
            checked.verdict.into(),
            checked.totals_checked.to_string(),
        ];
        let findings = checked.findings.iter().map(|finding| {
            [
                finding.code.into(),
                cell(finding.frame),
                cell(finding.written),
                cell(finding.expected),
                finding.message.0.to_string(),
            ]
        });
        let otherwise = [
            cell(error.map(|error| error.code())),
            cell(error.and_then(|error| error.frame())),
            String::new(),
            String::new(),
            cell(error),
        ];
        let repair = [cell(checked.repairs.first().map(|repair| repair.0))];
        let mut rows = findings.chain(checked.findings.is_empty().then_some(otherwise));
        rows.try_for_each(|finding| self.table.row(start.iter().chain(&finding).chain(&repair)))
    }

    /// Ends the table, and gives the writer back.
    pub fn finish(self) -> io::Result<W> {
        self.table.finish()
    }
}

impl GameDetails<'_> {
    /// Its `scoring`, `no_tap`, `leaves` and `bowlers`.
    pub(super) fn cells(&self) -> [String; 4] {
        [
            cell(self.scoring),
            cell(self.no_tap),
            write_leaves(self.leaves.iter().copied()),
            write_names(&self.bowlers),
        ]
    }
}
