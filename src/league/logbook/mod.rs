//! A season: every game of several inputs, listed once under its bowler and its day. Statistics are a fold over that list.

mod alignment;
mod bowlers;
mod days;
mod earlier;
mod frames;
mod games;
mod handicaps;
mod last;
mod nights;
mod notes;
mod racks;
mod repeats;
mod words;
mod years;

use std::sync::Arc;

#[cfg(feature = "settings")]
pub(crate) use self::days::YEARS;
use self::days::{Calendar, Occasion};
pub use self::days::{DateOrder, Day};
pub use self::frames::ListedFrame;
use self::games::{Entry, Racks};
pub use self::games::{Games, Listed};
use self::notes::Notes;
use self::words::Words;
use crate::error::Place;
use crate::league::members::Members;
use crate::league::stats::names::Names;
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
    entries: Vec<Entry>,
    occasions: Vec<Occasion>,
    sources: Vec<String>,
    words: Words,
    names: Names,
    roll_call: RollCall,
    calendar: Calendar,
    notes: Notes,
}

/// One line of a sheet, and whose it is.
struct Line<'a> {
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
            names: Names::with_members(members.clone()),
            roll_call: RollCall::new(members),
            ..Self::default()
        }
    }

    /// Says which way round a date such as `3/10` is, and the year of an input's first that has none. It holds for the
    /// parts that are added from now on.
    pub fn dates(&mut self, order: Option<DateOrder>, year: Option<u16>) {
        (self.calendar.order, self.calendar.year) = (order, year);
    }

    /// Counts the games of `name` for `bowler`. It must come before they are added.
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

    /// The games of these days and those between. With either given, one that has no day is left out.
    pub fn finish(mut self, since: Option<Day>, until: Option<Day>) -> Games {
        for (source, doubt) in self.calendar.settle(&mut self.occasions) {
            self.notes.add(source, Some(&doubt));
        }
        let Self { entries, occasions, sources, words, names, notes, .. } = self;
        let mut games = Games { entries, occasions, sources, words, names, notes, undated: None, last: None };
        games.mark_repeats();
        games.bound(since, until);
        games
    }

    fn add_card(&mut self, card: &Card) {
        let (name, facts) = (card.draft.bowler(), &card.draft.facts);
        let name = if name.is_empty() && card.kind() == GameKind::Baker { &facts.team } else { name };
        let line = Line { number: card.line(), worksheet: card.worksheet(), text: card.text(), name, facts };
        let (marks, score) =
            (card.game().ok().copied(), card.game().ok().and_then(|game| game.final_score()));
        let listed = facts.listed.as_ref().map(|listed| listed.status);
        let status = match (marks, score) {
            (None, _) => Status::Refused,
            (_, None) if listed != Some(Status::Copy) => Status::Unfinished,
            // A Baker game has its team's name, which may be `Blind Mice`.
            _ if listed.is_none() && card.kind() != GameKind::Baker && is_absent(name) => Status::Blind,
            _ => listed.unwrap_or(Status::Bowled),
        };
        let occasion = self.occasion(&line, &facts.date);
        let bowlers = card.bowlers().into_iter().map(|name| self.names.place(name)).collect();
        let racks = Racks { leaves: card.leaves().collect(), bowlers };
        self.entries.push(Entry {
            kind: card.kind(),
            racks: (racks.leaves.len() + racks.bowlers.len() > 0).then(|| Box::new(racks)),
            occasion,
            number: self.words.id(&facts.game),
            score,
            handicap: facts.handicap.or(card.written().tail.handicap.map(|pins| pins.value.into())),
            had_handicap: false,
            marks,
            status,
            series: card.sums.as_ref().and_then(|sums| sums.series).filter(|_| status != Status::Blind),
            is_card: true,
            counts_up: true,
        });
    }

    fn add_tally(&mut self, tally: &Tally) {
        let (name, facts) = (if tally.is_only_labelled { "" } else { &tally.name }, &tally.facts);
        let name = if name.is_empty() && facts.kind == GameKind::Baker { &facts.team } else { name };
        let line = Line { number: tally.line, worksheet: tally.worksheet(), text: &tally.row, name, facts };
        let mut last: Option<(&str, usize)> = None;
        let is_of_one_kind =
            tally.scored.iter().flat_map(|own| &own.heading).all(|heading| heading.kind <= facts.kind);
        for (nth, scored) in tally.scored.iter().enumerate() {
            let heading = scored.heading.as_ref().filter(|heading| !heading.date.is_empty());
            let date = heading.map_or(&facts.date, |heading| &heading.date);
            let occasion =
                last.filter(|(own, _)| own == date).map_or_else(|| self.occasion(&line, date), |last| last.1);
            last = Some((date, occasion));
            let number = match (heading, scored.place) {
                (Some(heading), _) => self.words.id(&heading.game),
                (_, Some(place)) => self.words.id(&(place + 1).to_string()),
                _ => self.words.id(&facts.game),
            };
            self.notes.add(self.sources.len() - 1, scored.note.as_deref());
            self.entries.push(Entry {
                occasion,
                number,
                kind: scored.heading.as_ref().map_or(facts.kind, |heading| heading.kind.max(facts.kind)),
                racks: None,
                score: scored.score,
                handicap: scored.handicap,
                had_handicap: false,
                marks: None,
                status: scored.status,
                series: tally.series.filter(|_| nth + 1 == tally.scored.len() && is_of_one_kind),
                is_card: false,
                counts_up: heading.is_some() || scored.place.is_none(),
            });
        }
    }

    /// Notes where and when some games were bowled, and by whom. Gives its place.
    fn occasion(&mut self, line: &Line<'_>, date: &str) -> usize {
        let (id, source) = (self.words.id(date), self.sources.len() - 1);
        let place = || {
            let start = line.text.find(date).filter(|&at| !line.text[..at].contains('\n'));
            let span = start.map_or(0..0, |start| start..start + date.len());
            Place::within(line.text, line.number, line.worksheet, span)
        };
        let bowler = self.names.place(line.name);
        let listed_day = line.facts.listed.as_ref().and_then(|listed| listed.day.as_deref());
        if listed_day.is_none() && !date.is_empty() {
            let refusal = self.calendar.note(self.occasions.len(), (id, date), line.facts.years, place);
            self.notes.add(source, refusal.as_ref());
        }
        self.occasions.push(Occasion {
            source,
            worksheet: self.words.id(line.worksheet.unwrap_or_default()),
            line: line.number,
            bowler,
            team: self.words.id(&line.facts.team),
            date: id,
            period: self.words.id(line.facts.period.as_deref().unwrap_or_default()),
            day: listed_day.and_then(|day| day.parse().ok()),
        });
        self.occasions.len() - 1
    }
}
