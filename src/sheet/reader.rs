//! Reads each row under the layout in use, and looks for another where a row is not that layout's.

use std::io::Read;
use std::ops::Range;

use super::bind::Binder;
use super::feed::{Feed, JsonFeed, Layout, account_lines};
use super::found::Found;
use super::guess::block::Block;
use super::guess::header::Header;
use super::guess::trial::{Choice, InUse, Trial};
use super::guess::unplaced::Unplaced;
use super::part::account::HeaderAccount;
use super::read::Support;
use super::read::json::{Json, NotJson};
use super::read::keypad::Keypad;
use super::read::lines::Lines;
use super::read::table::TableReader;
use super::request::Request;
use super::source::{Form, LONGEST_JSON, Row, Source};
use super::text::heading::is_plain_line;
use super::text::names::{boxed_name, declared_name, name_on};
use super::unread;
use crate::sheet::keywords::Likelihood;
use crate::{Error, ErrorKind, Role};

/// Begins the line that stands for one worksheet among several.
pub(crate) const WORKSHEET: &str = "# worksheet: ";

/// A sheet with ever new headers gets ever more notes, but only so many are remembered so as not to repeat them.
const MOST_NOTES_KEPT: usize = 256;

pub(super) struct Reader {
    pub(super) request: Request,
    /// Which of the request's columns have been found, and whether its layout has.
    found_columns: Vec<bool>,
    found_layout: bool,
    in_use: Option<InUse>,
    /// The text of the current header, if that is one row.
    header: Option<String>,
    /// Reads whatever no table accounts for.
    lines: Lines,
    /// The list that a `# keypad:` heading has begun, and the line that would go on with it.
    keypad: Option<(Keypad, u64)>,
    pub(super) feed: Feed,
    json: Option<JsonFeed>,
    /// The last line of the last block that was tried, or `None` before the first.
    tried_until: Option<u64>,
    /// The last line of that block that is known to be no header.
    headerless_until: u64,
    /// The last line of the current header.
    header_until: u64,
    /// Whether each table has its bowler's name above its header.
    names_head_tables: bool,
    noted: Vec<String>,
}

impl Reader {
    pub(super) fn new(request: Request) -> Self {
        Self {
            found_columns: vec![false; request.columns.len()],
            found_layout: false,
            in_use: None,
            header: None,
            lines: Lines::default(),
            keypad: None,
            feed: Feed::new(request.excerpts),
            json: None,
            tried_until: None,
            headerless_until: 0,
            header_until: 0,
            names_head_tables: false,
            noted: Vec::new(),
            request,
        }
    }

    /// Forgets the layout, as a new worksheet does.
    pub(super) fn restart(&mut self) {
        self.end_layout();
        (self.keypad, self.tried_until, self.headerless_until, self.header_until) = (None, None, 0, 0);
    }

    fn end_layout(&mut self) {
        (self.in_use, self.header) = (None, None);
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
                binder.account(row, Role::Header, "the second row of the header");
                true
            }
            _ if self.keypad.is_some() && self.read_keypad(row, binder) => true,
            _ if row.text.starts_with('#') && self.begins_section(row, binder) => true,
            _ if row.text.starts_with(['#', ' ', 'S', 's', 'N', 'n']) && follows_setting(row, binder) => true,
            _ if self.header.as_deref() == Some(row.text) => {
                self.begin_table(row, "the same header again", None, binder)
            }
            _ if !self.request.tables.is_empty() && self.begins_described(row, binder) => false,
            _ => match &self.in_use {
                Some(in_use) => self.feed.read(&in_use.layout, row, binder),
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
            .filter(|(keypad, _)| self.feed.read_line(keypad, row, binder))
            .map(|(keypad, next)| (keypad, next + 1));
        self.keypad.is_some()
    }

    /// Follows a heading that the page writes, if that is what the row is.
    fn begins_section(&mut self, row: Row<'_>, binder: &mut Binder) -> bool {
        let reason = if let Some(name) = row.text.strip_prefix(WORKSHEET) {
            binder.begin_section(name, true);
            self.lines = Lines::default();
            "the start of a worksheet"
        } else if let Some(keypad) = Keypad::under(row.text) {
            self.keypad = Some((keypad, row.number + 1));
            "each line below is a name and a game"
        } else {
            return false;
        };
        self.end_layout();
        self.tried_until = Some(row.number);
        binder.header(row, reason, None, false);
        true
    }

    fn open_json(&mut self, row: Row<'_>, binder: &mut Binder) -> Result<bool, Error> {
        if row.text.len() >= LONGEST_JSON {
            let error = Error::from(ErrorKind::TooLarge)
                .because(format!("the JSON that begins on line {} is over the limit of 32 MiB", row.number));
            return Err(
                error.with_help("save it as JSON Lines, with one game on each line, which has no limit")
            );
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

    fn read_unknown<R: Read>(&mut self, source: &mut Source<R>, binder: &mut Binder) -> Result<(), Error> {
        let row = source.row();
        let described = self.described_under(row, binder).or_else(|| self.described_from(row, binder));
        let is_for_all_rows = self.in_use.as_ref().is_some_and(InUse::is_for_all_rows);
        let may_be_header = described.is_none() && !is_for_all_rows && row.number > self.headerless_until;
        let header = if may_be_header { self.header_of(row, binder) } else { None };
        let is_untried = self.tried_until.is_none_or(|last| row.number > last)
            && !self.in_use.as_ref().is_some_and(InUse::is_described);
        if described.is_some() || header.is_some() || is_untried {
            let rows: Vec<Row<'_>> = source.block()?.collect();
            let is_read = match described {
                Some(reader) => self.obey(reader, &rows, binder),
                None => self.guess(&rows, header, binder),
            };
            if is_read {
                return Ok(());
            }
        }
        self.feed.read_lines(&self.lines, source.row(), binder);
        Ok(())
    }

    fn begins_described(&self, row: Row<'_>, binder: &Binder) -> bool {
        self.described_under(row, binder).or_else(|| self.described_from(row, binder)).is_some()
    }

    /// The reader of the described table whose header this row is.
    fn described_under(&self, row: Row<'_>, binder: &Binder) -> Option<TableReader> {
        let mut readers =
            self.request.tables.iter().filter_map(|table| table.under(row.text, binder.in_workbook()));
        readers.find(|reader| self.request.allows(reader.layout()))
    }

    /// The reader of a described table that has no header, if it begins at this row.
    fn described_from(&self, row: Row<'_>, binder: &Binder) -> Option<TableReader> {
        let is_open = !self.in_use.as_ref().is_some_and(InUse::is_described) && !row.text.starts_with('#');
        self.request
            .tables
            .iter()
            .filter(|_| is_open)
            .filter_map(|table| table.beginning_with(row.text, binder.in_workbook()))
            .find(|reader| self.request.allows(reader.layout()))
    }

    fn header_of(&self, row: Row<'_>, binder: &Binder) -> Option<Header> {
        let is_comment =
            row.text.starts_with("##") || (row.text.starts_with("# ") && !row.text.starts_with("#  "));
        let is_name = boxed_name(row.text).is_some() || declared_name(row.text).is_some();
        let is_wanted = self.request.layout != Some("lines") && row.form == Form::Plain;
        (is_wanted && !is_comment && !is_name && !is_plain_line(row.text))
            .then(|| Header::find(row.text, binder.in_workbook(), &self.request.columns))?
    }

    /// Looks over the rows up to the next header, and returns those beneath the first `header_rows`.
    /// Under a header that `is_sure`, one of unknown words may be only a row of its table.
    fn survey<'a>(
        &mut self,
        rows: &'a [Row<'a>],
        header_rows: usize,
        is_sure: bool,
        binder: &Binder,
    ) -> &'a [Row<'a>] {
        let is_header = |row: &Row<'_>| {
            let is_section = row.text.starts_with(WORKSHEET) || Keypad::under(row.text).is_some();
            is_section
                || self.described_under(*row, binder).is_some()
                || self.header_of(*row, binder).is_some_and(|next| !is_sure || next.is_sure())
        };
        let start = header_rows.max(1);
        let end = rows[start..].iter().position(is_header).map_or(rows.len(), |count| start + count);
        let is_first = self.tried_until.replace(rows[end - 1].number).is_none();
        if !is_sure {
            self.headerless_until = rows[end - 1].number;
        }
        let is_repeated = header_rows > 0 && rows.get(end).is_some_and(|next| next.text == rows[0].text);
        self.names_head_tables |= is_repeated && name_on(rows[end - 1].text).likelihood == Likelihood::Sure;
        // Words that only look like a header may be a name.
        let lines = &rows[if is_sure { header_rows } else { 0 }..end];
        let is_alone = is_first && rows.len() == 1 && !binder.in_workbook();
        self.lines =
            Lines::for_rows(lines, binder.desk.options, is_alone, Some(self.lines).filter(|_| !is_first));
        &rows[header_rows..end]
    }

    /// Takes up a described table at `rows[0]`. Returns whether that row has been read.
    fn obey(&mut self, reader: TableReader, rows: &[Row<'_>], binder: &mut Binder) -> bool {
        let header_rows = usize::from(reader.table.has_header());
        let beneath = self.survey(rows, header_rows, true, binder);
        self.found_layout = true;
        let in_use = InUse { layout: Layout::Table(Box::new(reader)), support: Support::CERTAIN };
        self.take_up(in_use, &rows[..header_rows], beneath, "the settings describe this table", binder)
            || self.read_in_use(rows[0], binder)
    }

    /// Guesses the layout of the rows from `rows[0]` on. Returns whether that row has been read.
    fn guess(&mut self, rows: &[Row<'_>], header: Option<Header>, binder: &mut Binder) -> bool {
        let second = rows
            .get(1)
            .filter(|row| row.form == Form::Plain && self.described_under(**row, binder).is_none());
        let joined = header
            .as_ref()
            .zip(second)
            .and_then(|(header, second)| header.joined_to(second.text, &self.request.columns));
        let header_rows = usize::from(header.is_some()) + usize::from(joined.is_some());
        let header = joined.or(header);
        let beneath = self.survey(rows, header_rows, header.as_ref().is_some_and(Header::is_sure), binder);
        let trial = Trial {
            header: header.as_ref(),
            rows: beneath,
            lines: &self.lines,
            binder,
            only: self.request.layout,
        };
        let choice = trial.choose(self.in_use.as_ref());
        if let Some(header) = header.filter(|_| !matches!(choice, Choice::NoChange)) {
            self.compare_with_request(rows[0], &header, beneath, &choice, binder);
        }
        match choice {
            Choice::Layout { in_use, reason, notes } => {
                self.found_layout = true;
                for (column, note) in notes {
                    let span = in_use.layout.span_of(rows[0], column).unwrap_or(0..rows[0].text.len());
                    self.note_once(rows[0], span, note, binder);
                }
                let header_rows = if matches!(in_use.layout, Layout::Lines(_)) { 0 } else { header_rows };
                self.take_up(in_use, &rows[..header_rows], beneath, &reason, binder)
                    || self.read_in_use(rows[0], binder)
            }
            Choice::Unplaced(unplaced) => {
                self.take_up_unplaced(unplaced, &rows[..header_rows], beneath, binder)
            }
            Choice::Lines => {
                self.end_layout();
                self.begin_table(
                    rows[0],
                    "the rows below are read as ordinary lines, not as a table",
                    None,
                    binder,
                )
            }
            Choice::NoChange => false,
        }
    }

    /// Notes which of the request's columns a guessed table has, and where the user may have expected another reading.
    fn compare_with_request(
        &mut self,
        row: Row<'_>,
        header: &Header,
        beneath: &[Row<'_>],
        choice: &Choice,
        binder: &mut Binder,
    ) {
        let block = Block::new(header, beneath, binder.desk.options);
        for ((_, called), found) in self.request.columns.iter().zip(&mut self.found_columns) {
            *found |= block.has_column_called(called);
        }
        let mut notes =
            Vec::from_iter(self.request.tables.iter().find_map(|table| table.near_miss(&header.texts)));
        if let Choice::Layout { in_use: InUse { layout: Layout::Table(reader), .. }, .. } = choice
            && let Some(column) = header.guessed_names(&reader.table)
            && !self.request.name.is_empty()
            && !self.request.is_all_by
        {
            let why = format!(
                "column {} was read as the bowlers' names, so the name you gave was not used",
                column + 1
            );
            notes.push(
                Error::from(ErrorKind::AmbiguousLayout)
                    .because(why)
                    .with_help("if that column does not hold names, change its header to `Notes`"),
            );
        }
        for note in notes {
            self.note_once(row, 0..row.text.len(), note, binder);
        }
    }

    fn read_in_use(&mut self, row: Row<'_>, binder: &mut Binder) -> bool {
        self.in_use.as_ref().is_some_and(|in_use| self.feed.read(&in_use.layout, row, binder))
    }

    /// Puts a layout in use, and reads its header. Returns false if it has none.
    fn take_up(
        &mut self,
        in_use: InUse,
        header: &[Row<'_>],
        beneath: &[Row<'_>],
        reason: &str,
        binder: &mut Binder,
    ) -> bool {
        self.lines = self.lines.among_a_table();
        self.header = if let [row] = header { Some(row.text.to_owned()) } else { None };
        let account = binder.wants_accounts().then(|| in_use.layout.account(beneath)).flatten();
        self.in_use = Some(in_use);
        let Some(last) = header.last() else { return false };
        self.header_until = last.number;
        self.begin_table(header[0], reason, account, binder)
    }

    fn take_up_unplaced(
        &mut self,
        unplaced: Unplaced,
        header: &[Row<'_>],
        beneath: &[Row<'_>],
        binder: &mut Binder,
    ) -> bool {
        self.found_layout = true;
        binder.unplaced(header[0], unplaced.error.clone(), unplaced.could_hold_games());
        let in_use = InUse { layout: Layout::Unplaced(Box::new(unplaced.rows)), support: Support::NONE };
        self.take_up(in_use, header, beneath, "tenpin could not tell what this table's columns hold", binder)
    }

    /// Gives a note at some bytes of a header, unless the same has been given before.
    fn note_once(&mut self, row: Row<'_>, span: Range<usize>, note: Error, binder: &mut Binder) {
        let detail = note.detail().unwrap_or_default().to_owned();
        if !self.noted.contains(&detail) {
            binder.note_at(row, span, note);
            self.noted.extend((self.noted.len() < MOST_NOTES_KEPT).then_some(detail));
        }
    }

    fn begin_table(
        &mut self,
        row: Row<'_>,
        reason: &str,
        account: Option<HeaderAccount>,
        binder: &mut Binder,
    ) -> bool {
        self.feed.begin_table();
        binder.header(row, reason, account, self.names_head_tables);
        let is_described = self.in_use.as_ref().is_some_and(InUse::is_described);
        if let Some(left) = unread::marks_in_header(row.text).filter(|_| !is_described) {
            binder.skip(row, left);
        }
        true
    }

    /// A note of the headers that were given a role and never found.
    pub(super) fn unused_hints(&self) -> Option<Error> {
        let unused = self.request.columns.iter().zip(&self.found_columns).filter(|(_, found)| !**found);
        let unused: Vec<String> = unused.map(|((_, header), _)| format!("`{header}`")).collect();
        (!unused.is_empty()).then(|| {
            Error::from(ErrorKind::BadHint)
                .because(format!("no table has the header {}", unused.join(" or ")))
                .with_help("spell it as the sheet does, or give the column's number, as in `#3`")
        })
    }

    /// The fault of an input in which nothing had the layout that was asked for.
    pub(super) fn missing_layout(&self) -> Option<Error> {
        let layout = self.request.layout.filter(|&layout| layout != "lines" && !self.found_layout)?;
        Some(
            Error::from(ErrorKind::UnplacedColumns)
                .because(format!("no table has the layout `{layout}`"))
                .with_help("choose another layout, or let tenpin detect it"),
        )
    }
}

/// Obeys a line such as `# scoring: current-frame`, if that is what the row is.
fn follows_setting(row: Row<'_>, binder: &mut Binder) -> bool {
    let Some(stated) = binder.desk.options.after(row.text) else { return false };
    match stated {
        Ok(options) => binder.desk.options = options,
        Err((unknown, help)) => {
            let note = Error::from(ErrorKind::BadHint).because(format!(
                "`{unknown:.40}` is not a way of scoring that tenpin knows, so this line was ignored"
            ));
            binder.note_at(row, 0..row.text.len(), note.with_help(help));
        }
    }
    binder.take_row(
        row,
        Found::Passed("it sets how the games below are scored").alone(),
        Some(&mut Vec::new()),
    )
}

fn too_long(row: Row<'_>, binder: &mut Binder) -> bool {
    let start: String = row.text.chars().take_while(|&c| c != '\n').take(40).chain(['…']).collect();
    let row = Row::plain(&start, row.number);
    let refusal = binder.desk.refusal(
        row,
        0..0,
        Error::from(ErrorKind::TooLong).with_help("put each game on its own line"),
    );
    binder.take_row(row, refusal.alone(), None)
}
