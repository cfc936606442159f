//! Tries the layouts on a bounded block of rows, keeps the one with the best evidence, and says why.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;

use super::Part;
use super::account::Role;
use super::bind::Binder;
use super::cells::Cell;
use super::header::Header;
use super::hints::Hints;
use super::layout::{Block, KINDS, Layout, Lines, boxed_name, json, name_alone};
use super::source::{Form, Row, Source};
use crate::notation::word::{Class, classify};
use crate::{Card, Error, ErrorKind};

/// What came of playing a block's games under one layout.
#[derive(Debug, Default)]
struct Evidence {
    points: usize,
    games: usize,
    legal: usize,
    confirmed: usize,
    /// A hash of the games, to tell whether two layouts that tie read anything differently.
    digest: u64,
}

impl Evidence {
    /// Each row of a card earns points by how the card came out, and more if header words put it there.
    fn count(&mut self, card: &Card, layout: &dyn Layout) {
        let (game, totals) = (card.game().ok(), card.totals());
        let is_confirmed = game.is_some_and(|game| !totals.is_empty() && totals.mostly_fit(game));
        let outcome = game.map_or(layout.worth_of_unfinished() / 2, |game| {
            if game.is_over() { 6 } else { layout.worth_of_unfinished() }
        });
        self.points +=
            card.row_count() * (outcome + 2 * usize::from(is_confirmed) + layout.worth_of_header());
        self.games += 1;
        self.legal += usize::from(game.is_some());
        self.confirmed += usize::from(is_confirmed);
        let mut hasher = DefaultHasher::new();
        (self.digest, game).hash(&mut hasher);
        self.digest = hasher.finish();
    }
}

/// A layout that has been taken up, and the text of its header.
struct Table {
    layout: Box<dyn Layout>,
    header: Option<String>,
}

pub(super) struct Detector {
    hints: Hints,
    table: Option<Table>,
    /// Reads whatever no table accounts for.
    lines: Lines,
    /// The last line of the last block that was tried, or `None` before the first.
    tried_until: Option<u64>,
    /// The last line of the current header.
    header_until: u64,
    /// Whether each table has its bowler's name above its header.
    names_head_tables: bool,
    used_hints: Vec<bool>,
    cells: Vec<Cell>,
}

impl Detector {
    pub(super) fn new(hints: Hints) -> Self {
        let used_hints = vec![false; hints.columns.len()];
        Self {
            hints,
            table: None,
            lines: Lines::default(),
            tried_until: None,
            header_until: 0,
            names_head_tables: false,
            used_hints,
            cells: Vec::new(),
        }
    }

    /// Forgets the layout, as a new worksheet does.
    pub(super) fn restart(&mut self) {
        (self.table, self.tried_until, self.header_until) = (None, None, 0);
    }

    /// Reads the source's current row. A row that its layout does not know may begin another.
    pub(super) fn read<R: Read>(&mut self, source: &mut Source<R>, out: &mut Binder) -> Result<(), Error> {
        let row = source.row();
        let is_read = match (&self.table, row.form) {
            (_, Form::TooLong) => out.too_long(row),
            (_, Form::Json) => json::read(row, out),
            _ if row.number <= self.header_until => {
                out.account(row, Role::Header, "it goes on with the header above")
            }
            (Some(Table { header: Some(header), .. }), _) if header == row.text => {
                out.header(row, "the same header again", Vec::new(), self.names_head_tables)
            }
            (Some(table), _) => {
                let is_read = table.layout.read(row, &mut self.cells, out);
                let plan = table.layout.plan().filter(|_| is_read && out.wants_figures());
                plan.into_iter().for_each(|plan| plan.post(row, &self.cells, out));
                is_read
            }
            (None, _) => self.tried_until.is_some() && self.lines.read_finished(row, out),
        };
        if is_read {
            return out.fault();
        }
        let header = self.header_of(row, out);
        if header.is_some() || self.tried_until.is_none_or(|last| row.number > last) {
            let mut rows = Vec::with_capacity(200);
            rows.extend(source.block()?);
            if self.detect(&rows, header, out) {
                return out.fault();
            }
        }
        self.lines.read(source.row(), out);
        out.fault()
    }

    fn header_of(&mut self, row: Row<'_>, out: &Binder) -> Option<Header> {
        let is_comment = row.text.starts_with("# ") || row.text.starts_with("##");
        let is_wanted = self.hints.layout != Some("lines")
            && row.form == Form::Plain
            && !is_comment
            && boxed_name(row.text).is_none();
        is_wanted.then(|| Header::find(row.text, out.is_in_workbook(), &self.hints, &mut self.cells))?
    }

    /// Chooses the layout for the rows from `rows[0]` on. Returns whether that row has been read.
    fn detect(&mut self, rows: &[Row<'_>], mut header: Option<Header>, out: &mut Binder) -> bool {
        let header_rows = header.as_mut().map_or(0, |header| self.header_rows(header, rows));
        // A block ends at the next header. One of unknown words may be only a row of a table that is well known.
        let least = header.as_ref().map_or(0, |header| if header.known() > 1 { 2 } else { 0 });
        let mut is_header =
            |row: &Row<'_>| self.header_of(*row, out).is_some_and(|next| next.known() >= least);
        let start = header_rows.max(1);
        let end = rows[start..].iter().position(&mut is_header).map_or(rows.len(), |count| start + count);
        let is_first = self.tried_until.replace(rows[end - 1].number).is_none();
        self.names_head_tables |= header.is_some()
            && rows.get(end).is_some_and(|next| next.text == rows[0].text)
            && name_alone(rows[end - 1].text).is_some();

        let block = Block::new(&rows[header_rows..end], header.as_ref(), out.options, out.is_in_workbook());
        self.lines =
            Lines::for_block(&block, is_first && rows.len() == 1 && !out.is_in_workbook(), self.lines);
        let kinds = KINDS
            .iter()
            .filter(|kind| self.hints.layout.is_none_or(|name| name == kind.name || kind.name == "unplaced"));
        let proposals: Vec<_> = kinds
            .flat_map(|kind| (kind.propose)(&block).into_iter().map(|layout| (kind.name, layout)))
            .collect();
        if proposals.is_empty() {
            return header.is_some_and(|header| {
                header.known() > 8 && self.take_up(None, rows[0], "it numbers the frames", Vec::new(), out)
            });
        }

        let mut tried: Vec<_> = proposals
            .into_iter()
            .map(|(name, layout)| (self.trial(Some(&*layout), &block, out), name, layout))
            .collect();
        tried.retain(|(evidence, name, _)| {
            evidence.points > 0 || evidence.games == 0 || self.hints.layout == Some(name)
        });
        tried.sort_by_key(|(evidence, ..)| std::cmp::Reverse(evidence.points));
        let mut tried = tried.into_iter();
        let Some((best, name, layout)) = tried.next() else { return false };
        // What is being read goes on unless a header in known words, or better evidence, ends it.
        let is_forced = self.hints.layout == Some(name);
        let usual =
            self.trial(self.table.as_ref().filter(|_| least == 0).map(|table| &*table.layout), &block, out);
        let is_explained = best.points >= usual.points
            && header.as_ref().is_some_and(|header| header.known() > 0)
            && (least > 0 || self.table.is_none());
        if !is_forced && best.points <= usual.points && !is_explained {
            let is_header =
                header.is_some_and(|header| least > 0 || (header.known() > 0 && self.table.is_none()));
            return is_header
                && self.take_up(
                    None,
                    rows[0],
                    "the rows beneath read better as lines of notation",
                    Vec::new(),
                    out,
                );
        }
        if let Some((_, other, _)) = tried
            .find(|(other, ..)| other.points == best.points && other.legal > 0 && other.digest != best.digest)
        {
            let note = Error::from(ErrorKind::AmbiguousLayout).because(format!(
                "it was read as `{name}`, but the evidence is as good for another reading, as `{other}`"
            ));
            out.note_at(
                rows[0],
                0..rows[0].text.len(),
                note.with_help("head each column with what it holds"),
            );
        }
        layout.doubt().into_iter().for_each(|doubt| out.note_at(rows[0], 0..rows[0].text.len(), doubt));
        let Some(header) = header.filter(|_| layout.header().is_some()) else {
            let is_read = layout.read(rows[0], &mut self.cells, out);
            self.table = Some(Table { layout, header: None });
            return is_read;
        };
        for ((_, hinted), used) in self.hints.columns.iter().zip(&mut self.used_hints) {
            *used |= header.texts.iter().any(|text| text.to_lowercase() == *hinted);
        }
        let Evidence { games, legal, confirmed, .. } = best;
        let reason = format!(
            "layout `{name}`: {legal} of the first {games} games are legal, and {confirmed} match their totals"
        );
        let reason = if games > 0 { reason } else { format!("layout `{name}`, by its words") };
        let texts = layout.header().into_iter().flat_map(|header| &header.texts).enumerate();
        let columns = texts
            .map(|(column, text)| (text.clone(), layout.role(column)))
            .filter(|(text, role)| !text.is_empty() || *role != "ignore")
            .collect();
        self.header_until = rows[header_rows - 1].number;
        self.take_up(
            Some(Table { layout, header: Some(rows[0].text.to_owned()).filter(|_| header_rows == 1) }),
            rows[0],
            &reason,
            columns,
            out,
        )
    }

    fn take_up(
        &mut self,
        table: Option<Table>,
        row: Row<'_>,
        reason: &str,
        columns: Vec<(String, &'static str)>,
        out: &mut Binder,
    ) -> bool {
        self.table = table;
        out.header(row, reason, columns, self.names_head_tables)
    }

    /// How many rows the header takes, with a second row of headers or of units. A second row is joined to it.
    fn header_rows(&mut self, header: &mut Header, rows: &[Row<'_>]) -> usize {
        let Some(second) = rows.get(1).filter(|second| second.form == Form::Plain) else { return 1 };
        if let Some(joined) = header.over(second.text, &self.hints) {
            *header = joined;
            return 2;
        }
        header.split(second.text, &mut self.cells);
        let texts =
            || self.cells.iter().map(|cell| &second.text[cell.clone()]).filter(|text| !text.is_empty());
        // Dashes with no name beside them stand for "no unit", and not for a game of misses.
        let has_names = header.headings.contains(&super::heading::Heading::Name);
        let are_units = texts().all(|text| text == "-" && has_names)
            || (texts().count() > 9 && texts().all(|text| classify(text) == Class::Name));
        let is_markdown =
            second.text.contains('|') && texts().all(|text| text.chars().all(|c| c == '-' || c == ':'));
        1 + usize::from((are_units && header.known() > 9) || is_markdown)
    }

    /// Reads the block under `layout`, or as lines of notation, and counts what comes of it.
    fn trial(&self, layout: Option<&dyn Layout>, block: &Block<'_>, out: &Binder) -> Evidence {
        let (mut binder, mut evidence, mut cells) = (out.for_trial(), Evidence::default(), Vec::new());
        let mut own = HashSet::new();
        let mut count = |binder: &mut Binder, own: &HashSet<u64>| {
            while let Some(part) = binder.take_part() {
                if let Part::Card(card) = part {
                    evidence
                        .count(&card, layout.filter(|_| own.contains(&card.line())).unwrap_or(&self.lines));
                }
            }
        };
        for &row in block.rows.iter().filter(|row| row.form == Form::Plain) {
            match layout.is_some_and(|layout| layout.read(row, &mut cells, &mut binder)) {
                true => drop(own.insert(row.number)),
                false => self.lines.read(row, &mut binder),
            }
            count(&mut binder, &own);
        }
        let _ = binder.end(None);
        count(&mut binder, &own);
        evidence.points +=
            if layout.is_some_and(|layout| layout.header().is_some()) { 3 } else { 0 } * binder.score_rows();
        evidence
    }

    /// A note of the headers that were given a role and never found.
    pub(super) fn unused_hints(&self) -> Option<Error> {
        let unused = self.hints.columns.iter().zip(&self.used_hints).filter(|(_, used)| !**used);
        let unused: Vec<String> = unused.map(|((_, header), _)| format!("`{header}`")).collect();
        (!unused.is_empty()).then(|| {
            Error::from(ErrorKind::BadHint)
                .because(format!("no table has the header {}", unused.join(" or ")))
        })
    }
}
