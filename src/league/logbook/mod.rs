//! A season: every game of several inputs, listed once under its bowler and its day. Statistics are added up from
//! that list.

mod alignment;
mod bowlers;
mod days;
mod earlier;
mod frame_stats;
mod frames;
mod games;
mod handicaps;
mod last;
mod nights;
mod note_list;
mod notes;
mod repeats;
mod texts;
mod years;

use std::sync::Arc;

#[cfg(feature = "settings")]
pub(crate) use self::days::YEARS;
use self::days::{Calendar, Occasion};
pub use self::days::{DateOrder, Day};
pub use self::frames::ListedFrame;
use self::games::{FrameDetails, GameEntry};
pub use self::games::{Games, Listed};
use self::note_list::NoteList;
use self::texts::TextPool;
use crate::error::Place;
use crate::league::members::Members;
use crate::league::stats::names::BowlerNames;
use crate::notation::facts::{Facts, Status};
use crate::sheet::absence::is_absent;
use crate::{Card, GameKind, Part, RollCall, Tally};

/// Takes the parts of each input in turn, and gives their [`Games`].
///
/// ```
/// use tenpin::{By, Hints, Logbook, Options, Sheet, Status};
///
/// let text = "Date,Name,G1,G2\n2026-01-06,Ann,150,b140\n2026-01-13,ANN,160,170\n";
/// let mut logbook = Logbook::new();
/// logbook.begin("winter.csv");
/// for part in Sheet::with_hints(text.as_bytes(), Options::new(), Hints::new().recaps(true)) {
///     logbook.add(&part?);
/// }
/// let games = logbook.finish(None, None);
/// assert_eq!(games.iter().nth(1).unwrap().status(), Status::Blind);
/// assert_eq!(games.bowlers(Some(By::Date))[1].to_date().unwrap().average(), Some(160));
/// # Ok::<(), tenpin::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Logbook {
    entries: Vec<GameEntry>,
    occasions: Vec<Occasion>,
    sources: Vec<String>,
    texts: TextPool,
    names: BowlerNames,
    roll_call: RollCall,
    calendar: Calendar,
    notes: NoteList,
}

/// One line of a sheet, with its bowler.
struct BowlerLine<'a> {
    number: u64,
    worksheet: Option<&'a str>,
    text: &'a str,
    name: &'a str,
    facts: &'a Facts,
}

impl Logbook {
    /// A logbook of no games.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn with_members(members: Arc<Members>) -> Self {
        Self {
            names: BowlerNames::with_members(members.clone()),
            roll_call: RollCall::new(members),
            ..Self::default()
        }
    }

    /// Sets the order of a date such as `3/10`, and the year of an input's first date if its dates have none. These
    /// apply to the parts that are added from now on.
    pub fn dates(&mut self, order: Option<DateOrder>, year: Option<u16>) {
        self.calendar.order = order;
        self.calendar.year = year;
    }

    /// Counts the games of `name` for `bowler`. Call it before adding those games.
    pub fn alias(&mut self, name: &str, bowler: &str) {
        self.names.alias(name, bowler);
        self.roll_call.alias(name, bowler);
    }

    /// Begins the next input.
    pub fn begin(&mut self, source: &str) {
        self.calendar.begin_input();
        self.sources.push(source.to_owned());
    }

    /// Lists the games of a card or a tally. Bare scores need [`Hints::recaps`](crate::Hints::recaps).
    pub fn add(&mut self, part: &Part) {
        if self.sources.is_empty() {
            self.begin("");
        }
        for warning in self.roll_call.unknown_in(part) {
            self.notes.add_in_full(self.sources.len() - 1, warning);
        }
        match part {
            Part::Card(card) => self.add_card(card),
            Part::Tally(tally) => self.add_tally(tally),
            _ => {}
        }
    }

    /// The games from `since` to `until`, both included. If either is given, games with no known day are left out.
    pub fn finish(mut self, since: Option<Day>, until: Option<Day>) -> Games {
        for (source, error) in self.calendar.assign_days(&mut self.occasions) {
            self.notes.add(source, Some(&error));
        }
        let Self { entries, occasions, sources, texts, names, notes, .. } = self;
        let mut games = Games { entries, occasions, sources, texts, names, notes, undated: None, last: None };
        games.mark_repeats();
        games.keep_between(since, until);
        games
    }

    fn add_card(&mut self, card: &Card) {
        let name = card.draft.bowler();
        let facts = &card.draft.facts;
        let name = if name.is_empty() && card.kind() == GameKind::Baker { &facts.team } else { name };
        let line =
            BowlerLine { number: card.line(), worksheet: card.worksheet(), text: card.text(), name, facts };
        let marks = card.game().ok().copied();
        let score = marks.and_then(|game| game.final_score());
        let listed = facts.listed.as_ref().map(|listed| listed.status);
        let status = match (marks, score) {
            (None, _) => Status::Refused,
            (_, None) if listed != Some(Status::Copy) => Status::Unfinished,
            // A Baker game has its team's name, which may be `Blind Mice`.
            _ if listed.is_none() && card.kind() != GameKind::Baker && is_absent(name) => Status::Blind,
            _ => listed.unwrap_or(Status::Bowled),
        };
        let occasion = self.add_occasion(&line, &facts.date);
        let bowlers = card.bowlers().into_iter().map(|name| self.names.place(name)).collect();
        let details = FrameDetails { leaves: card.leaves().collect(), bowlers };
        self.entries.push(GameEntry {
            kind: card.kind(),
            details: (details.leaves.len() + details.bowlers.len() > 0).then(|| Box::new(details)),
            occasion,
            number: self.texts.id(&facts.game),
            score,
            handicap: facts.handicap.or(card.written().tail.handicap.map(|pins| pins.value.into())),
            had_handicap: false,
            marks,
            status,
            series: card.sums.as_ref().and_then(|sums| sums.series).filter(|_| status != Status::Blind),
            is_card: true,
            may_join_series: true,
        });
    }

    fn add_tally(&mut self, tally: &Tally) {
        let name = if tally.is_only_labelled { "" } else { &tally.name };
        let facts = &tally.facts;
        let name = if name.is_empty() && facts.kind == GameKind::Baker { &facts.team } else { name };
        let line =
            BowlerLine { number: tally.line, worksheet: tally.worksheet(), text: &tally.row, name, facts };
        let mut last: Option<(&str, usize)> = None;
        let is_of_one_kind =
            tally.scored.iter().flat_map(|scored| &scored.heading).all(|heading| heading.kind <= facts.kind);
        for (nth, scored) in tally.scored.iter().enumerate() {
            let heading = scored.heading.as_ref().filter(|heading| !heading.date.is_empty());
            let date = heading.map_or(&facts.date, |heading| &heading.date);
            let occasion = match last {
                Some((last_date, occasion)) if last_date == date => occasion,
                _ => self.add_occasion(&line, date),
            };
            last = Some((date, occasion));
            let number = match (heading, scored.place) {
                (Some(heading), _) => self.texts.id(&heading.game),
                (_, Some(place)) => self.texts.id(&(place + 1).to_string()),
                _ => self.texts.id(&facts.game),
            };
            self.notes.add(self.sources.len() - 1, scored.note.as_deref());
            self.entries.push(GameEntry {
                occasion,
                number,
                kind: scored.heading.as_ref().map_or(facts.kind, |heading| heading.kind.max(facts.kind)),
                details: None,
                score: scored.score,
                handicap: scored.handicap,
                had_handicap: false,
                marks: None,
                status: scored.status,
                series: tally.series.filter(|_| nth + 1 == tally.scored.len() && is_of_one_kind),
                is_card: false,
                may_join_series: heading.is_some() || scored.place.is_none(),
            });
        }
    }

    /// Records where and when a bowler bowled some games, and returns the index of that occasion.
    fn add_occasion(&mut self, line: &BowlerLine<'_>, date: &str) -> usize {
        let id = self.texts.id(date);
        let source = self.sources.len() - 1;
        let place = || {
            let start = line.text.find(date).filter(|&at| !line.text[..at].contains('\n'));
            let span = start.map_or(0..0, |start| start..start + date.len());
            Place::within(line.text, line.number, line.worksheet, span)
        };
        let bowler = self.names.place(line.name);
        let listed_day = line.facts.listed.as_ref().and_then(|listed| listed.day.as_deref());
        if listed_day.is_none() && !date.is_empty() {
            let refusal = self.calendar.add_date(self.occasions.len(), (id, date), line.facts.years, place);
            self.notes.add(source, refusal.as_ref());
        }
        self.occasions.push(Occasion {
            source,
            worksheet: self.texts.id(line.worksheet.unwrap_or_default()),
            line: line.number,
            bowler,
            team: self.texts.id(&line.facts.team),
            date: id,
            period: self.texts.id(line.facts.period.as_deref().unwrap_or_default()),
            day: listed_day.and_then(|day| day.parse().ok()),
        });
        self.occasions.len() - 1
    }
}
