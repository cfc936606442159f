//! Games grouped by who bowled them.

use std::collections::HashMap;

use super::Stats;
use crate::Card;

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
}

/// One bowler of a [`Roster`].
#[derive(Clone, Debug, Default)]
pub struct Bowler {
    name: String,
    stats: Stats,
    unfinished: u64,
}

impl Roster {
    /// A roster of nobody.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts a card for the bowler of exactly that name. A refused one counts for nothing.
    pub fn add(&mut self, card: &Card) {
        let bowler = self.bowler(card.name().unwrap_or_default());
        bowler.unfinished += u64::from(card.game().is_ok_and(|game| bowler.stats.add(game).is_err()));
    }

    /// The bowlers, in the order in which they first came.
    pub fn bowlers(&self) -> &[Bowler] {
        &self.bowlers
    }

    fn bowler(&mut self, name: &str) -> &mut Bowler {
        let place = self.places.get(name).copied().unwrap_or_else(|| {
            self.places.insert(name.to_owned(), self.bowlers.len());
            self.bowlers.push(Bowler { name: name.to_owned(), ..Bowler::default() });
            self.bowlers.len() - 1
        });
        &mut self.bowlers[place]
    }
}

impl Bowler {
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
