//! Games grouped by who bowled them.

use std::collections::{BTreeMap, HashMap};

use super::{Stats, dates};
use crate::Card;
use crate::facts::Facts;

/// The figures of every bowler on some cards.
///
/// ```
/// use tenpin::{Card, Options, Roster};
///
/// let mut roster = Roster::new();
/// for line in ["Ann: X X X X X X X X X XXX", "Bo: X 7/", "Ann: 9- 9- 9- 9- 9- 9- 9- 9- 9- 9-"] {
///     roster.add(&Card::parse(line, Options::new()));
/// }
/// let [ann, bo] = roster.bowlers() else { panic!() };
/// assert_eq!((ann.stats().average(), bo.unfinished()), (Some(195), 1));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Roster {
    bowlers: Vec<Bowler>,
    /// Each name's place in `bowlers`.
    places: HashMap<String, usize>,
    /// The bowler whom each other name stands for.
    aliases: BTreeMap<String, String>,
}

/// One bowler of a [`Roster`].
#[derive(Clone, Debug, Default)]
pub struct Bowler {
    name: String,
    stats: Stats,
    unfinished: u64,
    scores: Vec<u16>,
    /// Each date as it was written, and where its games begin in `scores`.
    dates: Vec<(String, usize)>,
    /// The last game's number, and the pins of the games of its date that count up to it from 1.
    numbered: (u32, u32),
}

impl Roster {
    /// A roster of nobody.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts a card for the bowler of exactly that name. A refused one counts for nothing, and a label such
    /// as `Game 2` is no bowler.
    pub fn add(&mut self, card: &Card) {
        if card.game().is_err() && card.name().is_none() {
            return;
        }
        let bowler = self.bowler(card.draft.bowler());
        match card.game().map(|game| bowler.stats.add(game).and(game.score())) {
            Ok(Ok(score)) => bowler.note(score, &card.draft.facts),
            Ok(Err(_)) => bowler.unfinished += 1,
            Err(_) => {}
        }
        bowler.stats.add_series(card.sums.as_ref().and_then(|sums| sums.series));
    }

    /// Counts a line's bare scores, as they are written. One that has a card is left to that.
    #[cfg(feature = "sheet")]
    pub fn add_tally(&mut self, tally: &crate::Tally) {
        for &score in tally.scores() {
            let bowler = self.bowler(if tally.is_only_labelled { "" } else { &tally.name });
            bowler.stats.add_score(score);
            bowler.note(score, &tally.facts);
        }
        // A row whose games all have cards makes no bowler of its own.
        if tally.series.is_some() && (!tally.scores().is_empty() || self.places.contains_key(&tally.name)) {
            self.bowler(if tally.is_only_labelled { "" } else { &tally.name }).stats.add_series(tally.series);
        }
    }

    /// Counts the games of `name` for `bowler`. It must come before they are added.
    pub fn alias(&mut self, name: &str, bowler: &str) {
        let bowler = self.aliases.get(bowler).map_or(bowler, String::as_str).to_owned();
        self.aliases.values_mut().filter(|own| *own == name).for_each(|own| own.clone_from(&bowler));
        self.aliases.insert(name.to_owned(), bowler);
    }

    /// The names that have an alias and no games.
    pub fn unused_aliases(&self) -> impl Iterator<Item = &str> {
        self.aliases.keys().filter(|name| !self.places.contains_key(*name)).map(String::as_str)
    }

    /// The bowlers, in the order in which they first came.
    pub fn bowlers(&self) -> &[Bowler] {
        &self.bowlers
    }

    fn bowler(&mut self, name: &str) -> &mut Bowler {
        let place = self.places.get(name).copied().unwrap_or_else(|| {
            let own = self.aliases.get(name).map_or(name, String::as_str);
            let place = *self.places.entry(own.to_owned()).or_insert(self.bowlers.len());
            self.bowlers.extend(
                (place == self.bowlers.len()).then(|| Bowler { name: own.to_owned(), ..Bowler::default() }),
            );
            self.places.insert(name.to_owned(), place);
            place
        });
        &mut self.bowlers[place]
    }
}

impl Bowler {
    /// Keeps a score for the chart. Games that are numbered from 1 on one date are a series.
    fn note(&mut self, score: u16, Facts { date, game: number, .. }: &Facts) {
        if self.dates.last().is_none_or(|(last, _)| last != date) {
            self.dates.push((date.clone(), self.scores.len()));
            self.numbered = (0, 0);
        }
        self.scores.push(score);
        self.numbered = match (number.parse().ok().filter(|_| !date.is_empty()), self.numbered) {
            (Some(1), _) => (1, score.into()),
            (Some(number), (last @ 1.., pins)) if number == last + 1 => {
                (number, pins.saturating_add(score.into()))
            }
            _ => (0, 0),
        };
        self.stats.add_series((self.numbered.0 > 1).then_some(self.numbered.1));
    }

    pub(crate) fn scores(&self) -> impl Iterator<Item = u16> {
        self.scores.iter().copied()
    }

    /// Each game's date and score, by date if the dates are plain, and else as they came.
    pub(crate) fn games_by_date(&self) -> Vec<(&str, u16)> {
        let dates: Vec<&str> = self.dates.iter().map(|(date, _)| date.as_str()).collect();
        let of_date = |place: usize| {
            let (date, end) =
                (dates[place], self.dates.get(place + 1).map_or(self.scores.len(), |next| next.1));
            self.scores[self.dates[place].1..end].iter().map(move |&score| (date, score))
        };
        dates::order(&dates).into_iter().flat_map(of_date).collect()
    }

    /// The name, or `None` for all the games that have none.
    pub fn name(&self) -> Option<&str> {
        Some(self.name.as_str()).filter(|name| !name.is_empty())
    }

    /// The figures of the finished games.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// How many games were left out for being unfinished.
    pub fn unfinished(&self) -> u64 {
        self.unfinished
    }
}
