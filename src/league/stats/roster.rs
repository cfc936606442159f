//! Games grouped by who bowled them.

use std::collections::HashMap;

use super::Bowler;
use super::names::BowlerNames;
use crate::{Card, GameKind};

/// The figures of every bowler, added up card by card. It keeps no list of games, so it cannot detect a game that is
/// given twice.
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
    names: BowlerNames,
    /// The place in `bowlers` for each name and kind of game.
    places: HashMap<(usize, GameKind), usize>,
}

impl Roster {
    /// An empty roster.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts a card for its bowler. A refused one counts for nothing, and a label such as `Game 2` is no bowler.
    pub fn add(&mut self, card: &Card) {
        if card.game().is_err() && card.name().is_none() {
            return;
        }
        let bowler = self.bowler(card.draft.bowler(), card.kind());
        let facts = &card.draft.facts;
        match card.game().map(|game| (game, game.final_score())) {
            Ok((game, Some(score))) => bowler.count(score, Some(game), &facts.date, &facts.game),
            Ok((_, None)) => bowler.unfinished += 1,
            Err(_) => {}
        }
        bowler.stats.add_series(card.sums.as_ref().and_then(|sums| sums.series));
    }

    /// Counts the scores on a line as they are written. A score that has a card is counted through its card instead.
    #[cfg(feature = "sheet")]
    pub fn add_tally(&mut self, tally: &crate::Tally) {
        if !tally.scores().is_empty() || tally.series.is_some() {
            let bowler = self.bowler(if tally.is_only_labelled { "" } else { &tally.name }, tally.facts.kind);
            for &score in tally.scores() {
                bowler.count(score, None, &tally.facts.date, &tally.facts.game);
            }
            bowler.stats.add_series(tally.series);
        }
    }

    /// Counts the games of `name` for `bowler`. Call it before adding those games.
    pub fn alias(&mut self, name: &str, bowler: &str) {
        self.names.alias(name, bowler);
    }

    /// The names that have an alias and no games.
    pub fn unused_aliases(&self) -> impl Iterator<Item = &str> {
        self.names.unused_aliases()
    }

    /// Each name that is nearly the same as an earlier one: the earlier name, the later, and a note that says so.
    #[cfg(feature = "sheet")]
    pub fn similar_names(&self) -> Vec<(&str, &str, crate::Error)> {
        self.names.similar()
    }

    /// The bowlers, in the order in which they first came.
    pub fn bowlers(&self) -> &[Bowler] {
        &self.bowlers
    }

    fn bowler(&mut self, name: &str, kind: GameKind) -> &mut Bowler {
        let name = self.names.place(name);
        let place = *self.places.entry((name, kind)).or_insert(self.bowlers.len());
        if place == self.bowlers.len() {
            self.bowlers.push(Bowler::new(&self.names.all[name], kind));
        }
        &mut self.bowlers[place]
    }
}
