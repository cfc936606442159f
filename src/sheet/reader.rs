//! Reads each row with the current layout. When a row does not fit it, `layouts` looks for another.

mod layouts;

use std::io::Read;

use super::bind::Binder;
use super::feed::RowFeeder;
use super::guess::trial::ActiveLayout;
use super::json_feed::JsonFeeder;
use super::part::account::HeaderAccount;
use super::read::keypad::Keypad;
use super::read::lines::Lines;
use super::request::Request;
use super::row_item::RowItem;
use super::source::{Form, Row, Source};
use super::unread;
use crate::notation::bits::ByteSet;
use crate::{Error, ErrorKind, Role};

/// Begins the line that stands for one worksheet among several.
pub(crate) const WORKSHEET: &str = "# worksheet: ";

/// What `# scoring:`, `Scoring:` and `No-tap:` begin with.
static SETTING_STARTS: ByteSet = ByteSet::of(b"# SsNn");

pub(super) struct RowReader {
    pub(super) request: Request,
    /// Which of the request's columns have been found, and whether its layout has.
    found_columns: Vec<bool>,
    found_layout: bool,
    in_use: Option<ActiveLayout>,
    /// The text of the current header, if that is one row.
    header: Option<String>,
    /// Reads every row that is not part of a table.
    lines: Lines,
    /// The list that a `# keypad:` heading began, and the number of the line that would continue it.
    keypad: Option<(Keypad, u64)>,
    pub(super) feed: RowFeeder,
    json: JsonFeeder,
    /// The last line of the last block that was tried, or `None` before the first.
    tried_until: Option<u64>,
    /// The last line of that block that is known not to be a header.
    headerless_until: u64,
    /// The last line of the current header.
    header_until: u64,
    /// Whether each table has its bowler's name above its header.
    names_head_tables: bool,
    noted: Vec<String>,
}

impl RowReader {
    pub(super) fn new(request: Request) -> Self {
        Self {
            found_columns: vec![false; request.columns.len()],
            found_layout: false,
            in_use: None,
            header: None,
            lines: Lines::default(),
            keypad: None,
            feed: RowFeeder::new(request.excerpts),
            json: JsonFeeder::default(),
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
        self.keypad = None;
        self.tried_until = None;
        self.headerless_until = 0;
        self.header_until = 0;
    }

    fn end_layout(&mut self) {
        (self.in_use, self.header) = (None, None);
    }

    /// Continues the current row, if it is a long JSON value. Returns false when there is no more of it.
    #[inline(always)]
    pub(super) fn read_next<R: Read>(&mut self, source: &Source<R>, binder: &mut Binder) -> bool {
        let is_open = self.json.is_open();
        if is_open {
            self.json.read_next(source.row().text, binder);
        }
        is_open
    }

    /// Reads the source's current row. A row that its layout does not know may begin another.
    #[inline(always)]
    pub(super) fn read<R: Read>(&mut self, source: &mut Source<R>, binder: &mut Binder) -> Result<(), Error> {
        let row = source.row();
        let is_read = match row.form {
            Form::TooLong => refuse_long_row(row, binder),
            Form::Json => self.json.open(row, binder)?,
            _ if row.number <= self.header_until => {
                binder.account(row, Role::Header, "the second row of the header");
                self.search_header(row, binder);
                true
            }
            _ if self.keypad.is_some() && self.read_keypad(row, binder) => true,
            _ if row.text.starts_with('#') && self.begins_section(row, binder) => true,
            _ if SETTING_STARTS.begins(row.text) && apply_setting(row, binder) => true,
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

    /// Starts a new section, if the row is one of the headings that the web page writes.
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

    fn begin_table(
        &mut self,
        row: Row<'_>,
        reason: &str,
        account: Option<HeaderAccount>,
        binder: &mut Binder,
    ) -> bool {
        self.feed.begin_table();
        binder.header(row, reason, account, self.names_head_tables);
        self.search_header(row, binder);
        true
    }

    /// Reports any frames in a header, unless the user has described it.
    fn search_header(&self, row: Row<'_>, binder: &mut Binder) {
        let is_described = self.in_use.as_ref().is_some_and(ActiveLayout::is_described);
        if let Some(left) = unread::marks_in_header(row.text).filter(|_| !is_described) {
            binder.skip(row, left);
        }
    }
}

/// Applies a setting such as `# scoring: current-frame`. Returns false if the row is not one.
fn apply_setting(row: Row<'_>, binder: &mut Binder) -> bool {
    let Some(stated) = binder.context.options.after(row.text) else { return false };
    match stated {
        Ok(options) => binder.context.options = options,
        Err((unknown, help)) => {
            let note = Error::from(ErrorKind::BadHint).because(format!(
                "`{unknown:.40}` is not a way of scoring that tenpin knows, so this line was ignored"
            ));
            binder.note_at(row, 0..row.text.len(), note.with_help(help));
        }
    }
    binder.take_row(
        row,
        RowItem::NotBowling("it sets how the games below are scored").alone(),
        Some(&mut Vec::new()),
    )
}

/// Refuses a row that is over the length limit.
fn refuse_long_row(row: Row<'_>, binder: &mut Binder) -> bool {
    /// Enough of the line for the user to recognise it.
    const CHARACTERS_SHOWN: usize = 40;
    let start: String =
        row.text.chars().take_while(|&c| c != '\n').take(CHARACTERS_SHOWN).chain(['…']).collect();
    let row = Row::plain(&start, row.number);
    let refusal = binder.context.refusal(
        row,
        0..0,
        Error::from(ErrorKind::TooLong).with_help("put each game on its own line"),
    );
    binder.take_row(row, refusal.alone(), None)
}
