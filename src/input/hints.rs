//! Settings that replace the reader's guesses.

use std::collections::HashMap;
use std::sync::Arc;

use encoding_rs::Encoding;

use crate::league::earlier_games::EarlierGames;
use crate::league::members::Members;
use crate::league::recap::CardsToCompare;
use crate::league::stats::names::Aliases;
use crate::sheet::described::Described;
use crate::sheet::guess::LAYOUTS;
use crate::sheet::request::{Request, matches};
use crate::{Card, ColumnRole, Error, ErrorKind, Games, HandicapRule, Table};

/// Says how a [`Sheet`](crate::Sheet) should read its input, and what it should report.
///
/// ```
/// use tenpin::{Hints, Options, Sheet};
///
/// let text = "Name,Driver,Game\nPin Pals,Ben,X 7/ 9-\n";
/// let hints = Hints::new().column("name", "Driver")?;
/// let card = Sheet::with_hints(text.as_bytes(), Options::new(), hints).cards().next().unwrap()?;
/// assert_eq!(card.name(), Some("Ben"));
/// # Ok::<(), tenpin::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Hints {
    pub(super) request: Request,
    file: String,
    pub(super) handicaps: HandicapRule,
    pub(super) against: Option<CardsToCompare>,
    pub(super) aliases: Aliases,
    /// By the name of each input. It is shared, since every input gets a copy of the hints.
    season: Arc<HashMap<String, Arc<EarlierGames>>>,
}

impl Hints {
    /// No hints: everything is found from the content.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn with_members(members: Arc<Members>) -> Self {
        Self { aliases: Aliases::with_members(members), ..Self::default() }
    }

    /// The names that [`layout`](Self::layout) takes.
    pub fn layouts() -> impl Iterator<Item = &'static str> {
        LAYOUTS.into_iter()
    }

    /// Reads text in the encoding of this WHATWG label, such as `shift_jis`. A byte-order mark still wins.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::BadHint`] if there is no such encoding, here and in the two methods below.
    pub fn encoding(mut self, label: &str) -> Result<Self, Error> {
        let encoding = Encoding::for_label_no_replacement(label.as_bytes());
        let encoding =
            encoding.ok_or_else(|| unknown("encoding", label, ["utf-8", "windows-1250", "shift_jis"]))?;
        self.request.encoding = Some(encoding);
        Ok(self)
    }

    /// Tries only the layout of this name. A table that does not have it is an error.
    pub fn layout(mut self, name: &str) -> Result<Self, Error> {
        let layout = Self::layouts().find(|known| known.eq_ignore_ascii_case(name));
        self.request.layout = Some(layout.ok_or_else(|| unknown("layout", name, Self::layouts()))?);
        Ok(self)
    }

    /// Gives the columns with this header a [role](ColumnRole), such as `name` or `score`, and leaves the rest to be
    /// guessed. `#3` stands for the third column, whatever its header. It overrules a [`table`](Self::table) too.
    pub fn column(mut self, role: &str, header: &str) -> Result<Self, Error> {
        let roles = ColumnRole::ALL.iter().map(|role| role.code());
        let role = ColumnRole::of(role).ok_or_else(|| unknown("role", role, roles))?;
        self.request.columns.push((role, header.trim().to_owned()));
        Ok(self)
    }

    /// Reads each table that has these headers as it is described, and guesses nothing about its columns.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::BadConfig`] if its roles cannot make a game.
    pub fn table(mut self, table: Table) -> Result<Self, Error> {
        self.request.tables.push(Described::new(table)?);
        Ok(self)
    }

    /// Leaves out the worksheets whose names fit this pattern, such as `Standings*`.
    pub fn skip_worksheets(mut self, pattern: &str) -> Self {
        self.request.skipped_worksheets.push(pattern.to_owned());
        self
    }

    /// Says which file the input is. A table with a [`file`](Table::file) is used only if that fits this path, or its
    /// last part. Nothing is opened.
    pub fn file(self, path: &str) -> Self {
        Self { file: path.to_owned(), ..self }
    }

    /// The request for this input. It leaves out the tables that are for other files, or that
    /// [`column`](Self::column) has made invalid.
    pub(super) fn take_request(&mut self) -> Request {
        let mut request = std::mem::take(&mut self.request);
        let name = self.file.rsplit(['/', '\\']).next().unwrap_or_default();
        let is_for_it = |pattern: &String| matches(pattern, &self.file) || matches(pattern, name);
        request.tables.retain(|described| described.table.file.as_ref().is_none_or(is_for_it));
        request.tables =
            request.tables.iter().filter_map(|described| described.overruled_by(&request.columns)).collect();
        request
    }

    /// Names the bowler of every game that has none.
    pub fn name(mut self, name: &str) -> Self {
        self.request.name = name.trim().to_owned();
        self.request.is_all_by = false;
        self
    }

    /// Names the bowler of every game, whatever the sheet seems to say. It takes the place of [`name`](Self::name).
    ///
    /// ```
    /// use tenpin::{Hints, Options, Sheet};
    ///
    /// let diary = Sheet::with_hints(&b"Star Bowl: X 7/ 9-"[..], Options::new(), Hints::new().all_by("Ann"));
    /// assert_eq!(diary.cards().next().unwrap()?.name(), Some("Ann"));
    /// # Ok::<(), tenpin::Error>(())
    /// ```
    pub fn all_by(self, name: &str) -> Self {
        let mut hints = self.name(name);
        hints.request.is_all_by = true;
        hints
    }

    /// Whether a workbook's hidden worksheets are read. By default each only gets a note.
    pub fn hidden(mut self, hidden: bool) -> Self {
        self.request.hidden = hidden;
        self
    }

    /// Whether the sheet gives an [`Account`](crate::Account) of each line.
    pub fn accounts(mut self, accounts: bool) -> Self {
        self.request.accounts = accounts;
        self
    }

    /// Whether bare scores are read and sums are checked. The sheet then gives a
    /// [`Tally`](crate::Tally) for each such line and a [`Recap`](crate::Recap) after each few, and a card's audit has
    /// the sums on its line. Parts then wait until the sums below them have been read.
    ///
    /// ```
    /// use tenpin::{Hints, Options, Part, Sheet};
    ///
    /// let text = "Name,Game 1,Game 2,Series\nAnn,150,161,321\n";
    /// let mut sheet = Sheet::with_hints(text.as_bytes(), Options::new(), Hints::new().recaps(true));
    /// let Some(Ok(Part::Tally(tally))) = sheet.next() else { panic!() };
    /// assert_eq!((tally.scores(), tally.findings()[0].expected()), (&[150, 161][..], Some(311)));
    /// ```
    pub fn recaps(mut self, recaps: bool) -> Self {
        self.request.figures = recaps;
        self
    }

    /// With [`recaps`](Self::recaps), checks each handicap against the average beside it.
    pub fn handicaps(self, handicaps: HandicapRule) -> Self {
        Self { handicaps, ..self }
    }

    /// With [`handicaps`](Self::handicaps), checks a listed bowler's handicap against their entering average, or the
    /// average of their earlier games in this season.
    ///
    /// The hints and the season must come from the same `Settings`. The season must include this input, under the name
    /// that [`file`](Self::file) gives it.
    pub fn season(self, season: &Games) -> Self {
        let by_input =
            season.earlier_games().into_iter().map(|(name, games)| (name.to_owned(), Arc::new(games)));
        Self { season: Arc::new(by_input.collect()), ..self }
    }

    pub(super) fn earlier_games(&self) -> Option<Arc<EarlierGames>> {
        self.season.get(&self.file).cloned()
    }

    /// With [`recaps`](Self::recaps), checks each bare score against these cards from another input, and any that were
    /// given before. A card or a score with no partner gets the note [`Unmatched`](ErrorKind::Unmatched).
    pub fn against<'a>(mut self, cards: impl IntoIterator<Item = &'a Card>) -> Self {
        let waiting = self.against.get_or_insert_default();
        cards.into_iter().for_each(|card| waiting.add(card));
        self
    }

    /// With [`recaps`](Self::recaps), pairs the cards and scores of `name` with those of `bowler`.
    pub fn alias(mut self, name: &str, bowler: &str) -> Self {
        self.aliases.add(name, bowler);
        self
    }
}

fn unknown<'a>(what: &str, given: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let known: Vec<&str> = known.into_iter().collect();
    let error = Error::from(ErrorKind::BadHint).because(format!("there is no {what} called `{given:.40}`"));
    error.with_help(format!("use one such as {}", known.join(", ")))
}
