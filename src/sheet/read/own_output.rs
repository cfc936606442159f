//! Reads back what tenpin wrote. Its tables state everything about each game, so nothing in them is guessed.

use std::ops::Range;

use crate::card::cell_text;
use crate::card::draft::Draft;
use crate::notation::boxes::Placed;
use crate::notation::facts::{Facts, Listing, Status};
use crate::notation::label;
use crate::notation::totals::Totals;
use crate::sheet::part::figure::{handicap, value};
use crate::sheet::row_item::{Entry, Naming, RowItem};
use crate::sheet::source::cells::{Cell, RowCutter, cell};
use crate::sheet::table::{Column, ColumnRole, Table};
use crate::sheet::text::cells::read_total;
use crate::{Error, ErrorKind, GameKind, NoTap, Scoring};

/// How the headers of the statistics and of the list for people begin. Their figures are not to be read as games.
const REPORTS: [&[&str]; 7] = [
    &["name", "games", "pinfall", "average", "high", "handicap", "first_ball_average"],
    &["name", "frames", "strikes", "strike_chances"],
    &["name", "pins", "split", "made", "chances"],
    &["source", "worksheet", "line", "name", "team", "game", "date", "day", "frame"],
    &["Where", "Bowler"],
    &["Where", "Score", "Status"],
    &["Bowler", "Frames", "Strikes"],
];

/// The columns that every table of `tenpin stats` for people has, side by side.
const AVERAGES: [&str; 4] = ["Games", "Pinfall", "Average", "High"];

/// The command that wrote a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Writer {
    Score,
    Games,
    Check,
    /// A report, whose rows are not games.
    Report,
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Name,
    Notation,
    /// The running total of a frame, from 0.
    Running(usize),
    Total,
    Handicap,
    Date,
    Day,
    Team,
    Game,
    Scoring,
    Kind,
    NoTap,
    Leaves,
    Bowlers,
    Status,
    Error,
    Verdict,
    /// Where the game came from, or what was found in it.
    Other,
}

impl Field {
    fn role(self) -> ColumnRole {
        match self {
            Self::Name | Self::Bowlers => ColumnRole::Name,
            Self::Notation => ColumnRole::Marks,
            Self::Running(_) => ColumnRole::Running,
            Self::Total => ColumnRole::Total,
            Self::Handicap => ColumnRole::Handicap,
            Self::Date | Self::Day => ColumnRole::Date,
            Self::Team => ColumnRole::Team,
            Self::Game => ColumnRole::Game,
            Self::Scoring | Self::Kind | Self::NoTap => ColumnRole::Kind,
            Self::Leaves => ColumnRole::Leave,
            Self::Status | Self::Verdict | Self::Error => ColumnRole::Status,
            Self::Other => ColumnRole::Ignore,
        }
    }

    fn of(header: &str) -> Option<Self> {
        let header = header.to_ascii_lowercase();
        Some(match header.as_str() {
            "name" => Self::Name,
            "notation" => Self::Notation,
            "total" | "score" => Self::Total,
            "handicap" => Self::Handicap,
            "date" => Self::Date,
            "day" => Self::Day,
            "team" => Self::Team,
            "game" => Self::Game,
            "scoring" => Self::Scoring,
            "kind" => Self::Kind,
            "no_tap" => Self::NoTap,
            "leaves" => Self::Leaves,
            "bowlers" => Self::Bowlers,
            "status" => Self::Status,
            "error" => Self::Error,
            "verdict" => Self::Verdict,
            "source" | "worksheet" | "line" | "totals_checked" | "code" | "frame" | "written"
            | "expected" | "message" | "likeliest_repair" => Self::Other,
            _ => {
                let frame: usize = header.strip_prefix("frame")?.strip_suffix("_score")?.parse().ok()?;
                (1..=10).contains(&frame).then(|| Self::Running(frame - 1))?
            }
        })
    }
}

/// A table that tenpin wrote, in any release. Its columns may have been moved, added to or deleted since.
#[derive(Clone, Debug)]
pub(crate) struct OwnOutputTable {
    pub(crate) writer: Writer,
    fields: Vec<Option<Field>>,
    pub(crate) cutter: RowCutter,
    /// Its columns as `tenpin read` shows them. A column that someone has added is a note.
    pub(crate) shown: Table,
}

impl OwnOutputTable {
    /// The table with these headers. Other people's tables have `name`, `score` and `status` too, so for
    /// [`Writer::Games`] the caller must see that the statuses are tenpin's.
    pub(crate) fn of(headers: &[String], cutter: &RowCutter) -> Option<Self> {
        let fields: Vec<Option<Field>> = headers.iter().map(|header| Field::of(header)).collect();
        let has = |wanted: &[Field]| wanted.iter().all(|&field| fields.contains(&Some(field)));
        let is_unchanged =
            fields.iter().zip(headers).all(|(field, header)| field.is_some() || header.is_empty());
        let writer = if is_report(headers) {
            Writer::Report
        } else if has(&[Field::Name, Field::Total, Field::Status]) {
            Writer::Games
        } else if has(&[Field::Name, Field::Notation, Field::Verdict]) && is_unchanged {
            Writer::Check
        } else if has(&[Field::Notation, Field::Scoring, Field::NoTap])
            || (has(&[Field::Name, Field::Notation, Field::Running(0), Field::Error]) && is_unchanged)
        {
            Writer::Score
        } else {
            return None;
        };
        let role = |field: &Option<Field>| match field {
            _ if writer == Writer::Report => ColumnRole::Ignore,
            Some(field) => field.role(),
            None => ColumnRole::Note,
        };
        let shown =
            Table::new(headers.iter().zip(&fields).map(|(header, field)| Column::new(header, role(field))));
        Some(Self { writer, fields, cutter: cutter.clone(), shown })
    }

    pub(crate) fn column(&self, field: Field) -> Option<usize> {
        self.fields.iter().position(|&each| each == Some(field))
    }

    /// What a row holds, if it is one of the table's. `draft` has only the row's text, which is split into `cells`.
    pub(crate) fn read(&self, mut draft: Box<Draft>, cells: &[Cell]) -> Option<RowItem> {
        let text = draft.text.clone();
        let row = OutputRow { table: self, text: &text, cells };
        let has_marks = !row.span(Field::Notation).is_empty();
        let status = row.status(has_marks);
        let read = status.clone().and_then(|status| row.give_facts(&mut draft, status));
        let read = read.and_then(|()| if has_marks { row.give_marks(&mut draft) } else { Ok(()) });
        row.give_name(&mut draft);
        let mut entry = Entry { draft, naming: Naming::OnRow };
        match read {
            Err((error, span)) => entry.draft.refuse(entry.draft.locate(error, span)),
            Ok(()) if has_marks => {}
            Ok(()) if self.writer == Writer::Games => {
                let score = row.span(Field::Total);
                return Some(entry.bare([(value(&text[score.clone()]), score)]));
            }
            // Somebody has added the row, perhaps for a sum.
            Ok(()) => return None,
        }
        Some(RowItem::Game(entry, "a row of a table that tenpin wrote"))
    }
}

fn is_report(headers: &[String]) -> bool {
    let headers: Vec<&str> = headers.iter().map(String::as_str).collect();
    REPORTS.iter().any(|start| headers.starts_with(start))
        || (headers.first() == Some(&"Bowler") && headers.windows(AVERAGES.len()).any(|run| run == AVERAGES))
}

/// Whether a line is one of the reasons that `tenpin read` gives. The lines around it only quote a sheet.
pub(crate) fn is_explanation(line: &str) -> bool {
    line.strip_prefix("                 ").is_some_and(|rest| rest.starts_with('↳'))
}

/// Whether a line is part of the sum of a game's balls, which `score --explain` prints under its card.
pub(crate) fn is_sum_of_balls(line: &str) -> bool {
    let is_terms = |rest: &str| rest.contains('×');
    let is_result = |rest: &str| rest.split(' ').nth(1).is_some_and(|word| word.starts_with("pin"));
    ["  sum of ", "       + "].iter().any(|start| line.strip_prefix(start).is_some_and(is_terms))
        || line.strip_prefix("       = ").is_some_and(is_result)
}

/// Why a row is refused, and the bytes to point at.
type Refusal = (Error, Range<usize>);

struct OutputRow<'a> {
    table: &'a OwnOutputTable,
    text: &'a str,
    cells: &'a [Cell],
}

impl OutputRow<'_> {
    fn span(&self, field: Field) -> Cell {
        self.table.column(field).map_or(0..0, |column| cell(self.cells, column))
    }

    fn text(&self, field: Field) -> String {
        cell_text::without_inner_guards(&self.table.cutter.delimiter.text(&self.text[self.span(field)]))
    }

    fn refusal(&self, field: Field, why: &str, help: &str) -> Refusal {
        (Error::from(ErrorKind::Skipped).because(why).with_help(help), self.span(field))
    }

    /// The value in a cell, or `None` if that is empty. `allowed` says what `parse` takes.
    fn parsed<T>(
        &self,
        field: Field,
        parse: impl Fn(&str) -> Option<T>,
        allowed: &str,
    ) -> Result<Option<T>, Refusal> {
        let text = self.text(field);
        if text.is_empty() {
            return Ok(None);
        }
        let refusal = || {
            self.refusal(
                field,
                &format!("`{text:.40}` is not allowed in this column"),
                &format!("write {allowed}"),
            )
        };
        parse(&text).map(Some).ok_or_else(refusal)
    }

    fn status(&self, has_marks: bool) -> Result<Status, Refusal> {
        const READ_THE_SHEET: &str = "read the original scoresheet, or tenpin's list of games saved as CSV";
        match self.table.writer {
            Writer::Games => Status::of(&self.text(Field::Status)).ok_or_else(|| {
                self.refusal(
                    Field::Status,
                    "this is not one of the statuses in tenpin's list of games",
                    "write a status such as `bowled`",
                )
            }),
            Writer::Report => {
                let error =
                    Error::from(ErrorKind::Skipped).because("it is a row of a report that tenpin wrote");
                Err((error.with_help(READ_THE_SHEET), 0..self.text.len()))
            }
            // A card has a row for each of its findings, so these rows cannot be counted.
            Writer::Check if !["right", "unchecked"].contains(&self.text(Field::Verdict).as_str()) => {
                Err(self.refusal(
                    Field::Verdict,
                    "this row is a mistake that `tenpin check` reported, not a game",
                    READ_THE_SHEET,
                ))
            }
            Writer::Score if !has_marks && !self.span(Field::Error).is_empty() => Err(self.refusal(
                Field::Error,
                "this game could not be scored when the table was written",
                READ_THE_SHEET,
            )),
            Writer::Check | Writer::Score => Ok(Status::Bowled),
        }
    }

    fn give_facts(&self, draft: &mut Draft, status: Status) -> Result<(), Refusal> {
        let day = self.table.column(Field::Day).map(|_| self.text(Field::Day));
        draft.facts = Facts {
            date: self.text(Field::Date),
            team: self.text(Field::Team),
            game: self.text(Field::Game),
            handicap: handicap(&self.text(Field::Handicap)),
            kind: self
                .parsed(Field::Kind, GameKind::of, "`standard`, `no-tap` or `baker`")?
                .unwrap_or_default(),
            listed: Some(Box::new(Listing { status, day })),
            ..Facts::default()
        };
        Ok(())
    }

    fn give_marks(&self, draft: &mut Draft) -> Result<(), Refusal> {
        let rule = |text: &str| NoTap::new(value(text)?.try_into().ok()?);
        draft.options.no_tap = self.parsed(Field::NoTap, rule, "`9`, `8` or `7`")?.or(draft.options.no_tap);
        let scoring = self.parsed(Field::Scoring, Scoring::of, "`current-frame` or `traditional`")?;
        scoring.into_iter().for_each(|scoring| draft.set_scoring(scoring));
        let leaves =
            self.parsed(Field::Leaves, cell_text::read_leaves, "leaves such as `3.1[7-10] 10.2[4]`")?;
        draft.bowlers = cell_text::read_names(&self.text(Field::Bowlers));

        let running = std::array::from_fn(|frame| read_total(draft, self.span(Field::Running(frame))));
        let total = read_total(draft, self.span(Field::Total));
        draft.totals =
            Totals { running: running.iter().any(Option::is_some).then_some(running), game: total };
        // The apostrophe before a leading dash is not a mark, and the grammar passes over it.
        let marks = self.span(Field::Notation);
        draft.read_line(marks.clone(), draft.options);
        draft.explain_cell_damage(&[Placed::new(marks, 0)], false);
        if self.table.column(Field::Scoring).is_none() {
            infer_scoring(draft);
        }
        // A listed score was calculated from the marks, so it does not confirm them. It is kept only if it no
        // longer matches.
        if self.table.writer == Writer::Games && draft.totals.all_fit(&draft.game()) {
            draft.totals = Totals::NONE;
            draft.add_totals(Totals::NONE);
        }
        draft.add_stated_leaves(&leaves.unwrap_or_default(), self.span(Field::Leaves));
        Ok(())
    }

    fn give_name(&self, draft: &mut Draft) {
        let mut name = self.text(Field::Name);
        // Before there was a column for the kind, it followed the name.
        for kind in [GameKind::NoTap, GameKind::Baker] {
            let rest = name
                .strip_suffix(&format!("({})", kind.code()))
                .filter(|_| self.table.column(Field::Kind).is_none());
            if let Some(rest) = rest {
                name = rest.trim_end().to_owned();
                draft.facts.kind = kind;
            }
        }
        draft.name = name;
        draft.is_only_labelled = self.table.writer != Writer::Games && is_label(draft);
    }
}

/// Whether the name in a record of `tenpin score` only repeats the game's number or date, as `Game 2` does.
pub(crate) fn is_label(draft: &Draft) -> bool {
    let has_facts = !draft.facts.game.is_empty() || !draft.facts.date.is_empty();
    has_facts
        && draft.name.contains(char::is_numeric)
        && !label::split(&draft.name, &mut String::new(), &mut Facts::default())
}

/// Works out the scoring for output that does not state it. tenpin calculated the totals, so they show which was
/// used.
pub(crate) fn infer_scoring(draft: &mut Draft) {
    let totals = draft.totals();
    let game = draft.choice.best.replay.game;
    let current = game.rescored(Scoring::CurrentFrame);
    let has_no_fill_balls = current.balls().len() == game.balls().len();
    if has_no_fill_balls && !totals.all_fit(&draft.game()) && totals.are_all_confirmed_by(&current) {
        draft.set_scoring(Scoring::CurrentFrame);
        draft.add_totals(draft.totals);
    }
}
