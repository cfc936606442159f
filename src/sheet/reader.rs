//! Reads each row under the layout in use, and looks for another where a row is none of that layout's.

use std::io::Read;

use encoding_rs::Encoding;

use super::bind::Binder;
use super::detect::{NoWinner, Trial, Winner};
use super::feed::{Feed, JsonFeed, account_lines};
use super::found::{Found, Name, NameSource};
use super::guess::block::Block;
use super::guess::header::Header;
use super::guess::heading::Heading;
use super::guess::profile::{self, ColumnRole};
use super::layout::common::Layout;
use super::read::json::{Json, NotJson};
use super::read::keypad::Keypad;
use super::read::lines::Lines;
use super::source::{Form, LONGEST_JSON, Row, Source};
use super::text::names::{boxed_name, declared_name, name_on};
use super::unread;
use crate::sheet::keywords::Likelihood;
use crate::sheet::part::account::Column;
use crate::{Error, ErrorKind, Role};

/// Begins the line that stands for one worksheet among several.
pub(crate) const WORKSHEET: &str = "# worksheet: ";

/// What the reader is told about its input, and what it is asked to report.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) layout: Option<&'static str>,
    pub(crate) columns: Vec<(Heading, String)>,
    /// The bowler of every game that has none.
    pub(crate) name: String,
    /// Whether every game is that bowler's, whatever the sheet says.
    pub(crate) is_all_by: bool,
    /// Whether hidden worksheets are read.
    pub(crate) hidden: bool,
    /// Whether it hands out the account of each line, the figures of recaps, and keeps the bowling of each row.
    pub(crate) accounts: bool,
    pub(crate) figures: bool,
    pub(crate) excerpts: bool,
}

/// A layout that has been taken up.
struct Table {
    layout: Box<dyn Layout>,
    roles: Vec<ColumnRole>,
    /// The text of its header, if that is one row.
    header: Option<String>,
    /// The bowler whose name stands in the header's corner.
    corner: Option<String>,
}

pub(super) struct Reader {
    pub(super) request: Request,
    used_hints: Vec<bool>,
    table: Option<Table>,
    /// Reads whatever no table accounts for.
    lines: Lines,
    /// The list that a `# keypad:` heading has begun, and the line that would go on with it.
    keypad: Option<(Keypad, u64)>,
    pub(super) feed: Feed,
    json: Option<JsonFeed>,
    /// The last line of the last block that was tried, or `None` before the first.
    tried_until: Option<u64>,
    /// The last line of the current header.
    header_until: u64,
    /// Whether each table has its bowler's name above its header.
    names_head_tables: bool,
    /// The headers of the columns that have had their note.
    noted: Vec<String>,
}

impl Reader {
    pub(super) fn new(request: Request) -> Self {
        Self {
            used_hints: vec![false; request.columns.len()],
            table: None,
            lines: Lines::default(),
            keypad: None,
            feed: Feed::new(request.excerpts),
            request,
            json: None,
            tried_until: None,
            header_until: 0,
            names_head_tables: false,
            noted: Vec::new(),
        }
    }

    /// Forgets the layout, as a new worksheet does.
    pub(super) fn restart(&mut self) {
        (self.table, self.keypad, self.tried_until, self.header_until) = (None, None, None, 0);
    }

    /// Goes on with the current row, if it is a long JSON value. Returns false if that is done.
    #[inline(always)]
    pub(super) fn read_on<R: Read>(&mut self, source: &Source<R>, binder: &mut Binder) -> bool {
        self.json.take_if(|json| !json.read_on(source.row().text, binder)).is_some() || self.json.is_some()
    }

    /// Reads the source's current row. A row that its layout does not know may begin another.
    #[inline(always)]
    pub(super) fn read<R: Read>(&mut self, source: &mut Source<R>, binder: &mut Binder) -> Result<(), Error> {
        let row = source.row();
        let is_read = match row.form {
            Form::TooLong => too_long(row, binder),
            Form::Json => self.open_json(row, binder)?,
            _ if row.number <= self.header_until => {
                binder.account(row, Role::Header, "it goes on with the header above");
                true
            }
            _ if self.keypad.is_some() && self.read_keypad(row, binder) => true,
            _ if row.text.starts_with('#') && self.begins_section(row, binder) => true,
            _ if row.text.starts_with(['#', ' ', 'S', 's', 'N', 'n']) && follows_setting(row, binder) => true,
            _ => match &self.table {
                Some(table) if table.header.as_deref() == Some(row.text) => {
                    self.begin_table(row, "the same header again", Vec::new(), binder)
                }
                Some(table) => self.feed.read(&*table.layout, &table.roles, row, binder),
                None => self.tried_until.is_some() && self.feed.read_plain(&self.lines, row, binder),
            },
        };
        if !is_read {
            self.read_unknown(source, binder)?;
        }
        binder.fault()
    }

    /// Reads the next line of a keypad's list. A blank line ends the list, and so does any of another form.
    fn read_keypad(&mut self, row: Row<'_>, binder: &mut Binder) -> bool {
        let list = self.keypad.take().filter(|(_, next)| *next == row.number);
        self.keypad = list
            .filter(|(keypad, _)| self.feed.read(keypad, &[], row, binder))
            .map(|(keypad, next)| (keypad, next + 1));
        self.keypad.is_some()
    }

    /// Follows a heading that the page writes, if that is what the row is.
    fn begins_section(&mut self, row: Row<'_>, binder: &mut Binder) -> bool {
        let reason = if let Some(name) = row.text.strip_prefix(WORKSHEET) {
            binder.begin_section(name, true);
            self.lines = Lines::default();
            "it begins a worksheet"
        } else if let Some(keypad) = Keypad::under(row.text) {
            self.keypad = Some((keypad, row.number + 1));
            "the lines beneath are names and their marks"
        } else {
            return false;
        };
        (self.table, self.tried_until) = (None, Some(row.number));
        binder.header(row, reason, Vec::new(), false);
        true
    }

    fn read_unknown<R: Read>(&mut self, source: &mut Source<R>, binder: &mut Binder) -> Result<(), Error> {
        let (header, number) = (self.header_of(source.row(), binder), source.row().number);
        if header.is_some() || self.tried_until.is_none_or(|last| number > last) {
            let mut rows = Vec::with_capacity(200);
            rows.extend(source.block()?);
            if self.detect(&rows, header, binder) {
                return Ok(());
            }
        }
        self.feed.read_lines(&self.lines, source.row(), binder);
        Ok(())
    }

    fn open_json(&mut self, row: Row<'_>, binder: &mut Binder) -> Result<bool, Error> {
        if row.text.len() >= LONGEST_JSON {
            let error = Error::from(ErrorKind::TooLarge).because(format!(
                "the JSON value that begins on line {} is past the limit of 32 MiB",
                row.number
            ));
            return Err(error.with_help("save it as JSON Lines, a game to a line, which has no limit"));
        }
        match Json::open(row) {
            Ok(json) => self.json = Some(JsonFeed::new(json, row)),
            Err(NotJson::Notation) => return Ok(false),
            Err(NotJson::Damaged(line, at, error)) => {
                let (mut accounted, before) = (
                    (0, row.number),
                    row.text.split_inclusive('\n').take((line.number - row.number) as usize),
                );
                account_lines(row.text, &mut accounted, before.map(str::len).sum(), Role::Text, binder);
                let refusal = binder.desk.refusal(line, at..at, error);
                binder.take_row(line, refusal.alone(), None);
                account_lines(row.text, &mut accounted, row.text.len() + 1, Role::Text, binder);
            }
        }
        Ok(true)
    }

    fn header_of(&self, row: Row<'_>, binder: &Binder) -> Option<Header> {
        let is_comment = row.text.starts_with("# ") || row.text.starts_with("##");
        let is_wanted = self.request.layout != Some("lines")
            && row.form == Form::Plain
            && !is_comment
            && boxed_name(row.text).is_none()
            && declared_name(row.text).is_none();
        is_wanted.then(|| {
            Header::find(row.text, binder.desk.worksheet.is_some(), &self.request.columns, &mut Vec::new())
        })?
    }

    /// Chooses the layout for the rows from `rows[0]` on. Returns whether that row has been read.
    fn detect(&mut self, rows: &[Row<'_>], mut header: Option<Header>, binder: &mut Binder) -> bool {
        let header_rows =
            header.as_mut().map_or(0, |header| header.take_second_row(rows.get(1), &self.request.columns));
        let known = header.as_ref().map_or(0, Header::known);
        // A block ends at the next header. One of unknown words may be only a row of a table that is well known.
        let is_header = |row: &Row<'_>| {
            row.text.starts_with(WORKSHEET)
                || Keypad::under(row.text).is_some()
                || self.header_of(*row, binder).is_some_and(|next| known < 2 || next.known() > 1)
        };
        let start = header_rows.max(1);
        let end = rows[start..].iter().position(is_header).map_or(rows.len(), |count| start + count);
        let is_first = self.tried_until.replace(rows[end - 1].number).is_none();
        self.names_head_tables |= header.is_some()
            && rows.get(end).is_some_and(|next| next.text == rows[0].text)
            && name_on(rows[end - 1].text).likelihood == Likelihood::Sure;

        let (options, in_workbook) = (binder.desk.options, binder.desk.worksheet.is_some());
        let mut block = Block::new(&rows[header_rows..end], header.as_ref(), options, in_workbook);
        let reheaded = block.header.and_then(|header| {
            let mut own = header.clone();
            own.headings = profile::reheaded(&block, header)?;
            Some(own)
        });
        block.header = reheaded.as_ref().or(block.header);
        // Words that only look like a header may be a name, and the lines after a table may be of another kind.
        let lines = if known > 0 { block.rows } else { &rows[..end] };
        self.lines = Lines::for_rows(lines, options, is_first && rows.len() == 1 && !in_workbook, self.lines);
        let trial = Trial { block: &block, lines: &self.lines, binder, only: self.request.layout };
        let reason = match trial.winner(self.table.as_ref().map(|table| &*table.layout)) {
            Ok(winner) => return self.take_up(winner, rows, header_rows, &block, binder),
            Err(NoWinner::Unproposed) if known > 8 => "it numbers the frames",
            Err(NoWinner::NoBetter) if known > usize::from(self.table.is_some()) => {
                "the rows beneath read better as lines of notation"
            }
            Err(_) => return false,
        };
        self.table = None;
        self.begin_table(rows[0], reason, Vec::new(), binder)
    }

    fn take_up(
        &mut self,
        Winner { layout, reason, tie }: Winner,
        rows: &[Row<'_>],
        header_rows: usize,
        block: &Block<'_>,
        binder: &mut Binder,
    ) -> bool {
        let row = rows[0];
        self.lines = self.lines.among_a_table();
        tie.into_iter().chain(layout.doubt()).for_each(|note| binder.note_at(row, 0..row.text.len(), note));
        let Some(header) = layout.header() else {
            let is_read = self.feed.read(&*layout, &[], row, binder);
            self.table = Some(Table { layout, roles: Vec::new(), header: None, corner: None });
            return is_read;
        };
        for ((_, hinted), used) in self.request.columns.iter().zip(&mut self.used_hints) {
            *used |= (0..header.texts.len()).any(|column| header.is_called(column, hinted));
        }
        let roles = ColumnRole::of_all(block, header, |column| layout.role(column));
        let corner = profile::name_in_corner(block, header, &roles);
        let column = |(place, role): (usize, &ColumnRole)| {
            let header = header.texts.get(place).cloned().unwrap_or_default();
            let is_shown =
                role.is_read() || !header.is_empty() || block.column(place).any(|cell| !cell.is_empty());
            is_shown.then(|| Column { number: place + 1, header, role: role.code() })
        };
        let columns = roles.iter().enumerate().filter_map(column).collect();
        self.note_unread_columns(row, header, &roles, binder);
        let names = roles.iter().position(|&role| role == ColumnRole::Name);
        if let Some(column) = names.filter(|&column| {
            header.heading(column).is_unknown() && !self.request.name.is_empty() && !self.request.is_all_by
        }) {
            let note = Error::from(ErrorKind::AmbiguousLayout).because(format!(
                "the bowlers were taken from column {}, and are not the one who was named",
                column + 1
            ));
            binder.note_at(row, 0..row.text.len(), note.with_help("head it `Notes` if it has no bowlers"));
        }
        self.header_until = rows[header_rows - 1].number;
        self.table =
            Some(Table { layout, roles, header: (header_rows == 1).then(|| row.text.to_owned()), corner });
        self.begin_table(row, &reason, columns, binder)
    }

    fn note_unread_columns(
        &mut self,
        row: Row<'_>,
        header: &Header,
        roles: &[ColumnRole],
        binder: &mut Binder,
    ) {
        let mut cells = Vec::new();
        header.delimiter.split(row.text, &mut cells);
        for (column, role) in roles.iter().enumerate() {
            let text = header.texts.get(column).cloned().unwrap_or_default();
            let (ColumnRole::Unread(what), false) = (role, self.noted.contains(&text)) else { continue };
            let span = cells
                .get(column)
                .filter(|cell| row.text[(*cell).clone()] == text)
                .cloned()
                .unwrap_or(0..row.text.len());
            let named = if text.is_empty() {
                format!("column {}, which has no header,", column + 1)
            } else {
                format!("`{text:.40}`")
            };
            let note = Error::from(ErrorKind::UnreadColumn).because(format!("{named} could be {what}"));
            binder.note_at(row, span, note.with_help("head it with what it holds"));
            // A sheet with ever new headers gets ever more notes, and takes no more memory.
            self.noted.extend((self.noted.len() < 256).then_some(text));
        }
    }

    fn begin_table(&self, row: Row<'_>, reason: &str, columns: Vec<Column>, binder: &mut Binder) -> bool {
        binder.header(row, reason, columns, self.names_head_tables);
        if let Some(text) = self.table.as_ref().and_then(|table| table.corner.clone()) {
            let name = Name { text, likelihood: Likelihood::Sure, source: NameSource::Declared };
            binder.take_row(row, Found::Name(Box::new(name)).alone(), None);
        }
        if let Some(left) = unread::marks_in_header(row.text) {
            binder.skip(row, left);
        }
        true
    }

    /// A note of the headers that were given a role and never found.
    pub(super) fn unused_hints(&self) -> Option<Error> {
        let unused = self.request.columns.iter().zip(&self.used_hints).filter(|(_, used)| !**used);
        let unused: Vec<String> = unused.map(|((_, header), _)| format!("`{header}`")).collect();
        (!unused.is_empty()).then(|| {
            Error::from(ErrorKind::BadHint)
                .because(format!("no table has the header {}", unused.join(" or ")))
        })
    }
}

/// Obeys a line such as `# scoring: current-frame`, if that is what the row is.
fn follows_setting(row: Row<'_>, binder: &mut Binder) -> bool {
    let Some(stated) = binder.desk.options.after(row.text) else { return false };
    match stated {
        Ok(options) => binder.desk.options = options,
        Err((unknown, help)) => {
            let note =
                Error::from(ErrorKind::BadHint).because(format!("`{unknown:.40}` is no way of scoring"));
            binder.note_at(row, 0..row.text.len(), note.with_help(help));
        }
    }
    binder.take_row(
        row,
        Found::Passed("it says how the games beneath are scored").alone(),
        Some(&mut Vec::new()),
    )
}

fn too_long(row: Row<'_>, binder: &mut Binder) -> bool {
    let start: String = row.text.chars().take_while(|&c| c != '\n').take(40).chain(['…']).collect();
    let row = Row::plain(&start, row.number);
    let refusal = binder.desk.refusal(row, 0..0, ErrorKind::TooLong.into());
    binder.take_row(row, refusal.alone(), None)
}
