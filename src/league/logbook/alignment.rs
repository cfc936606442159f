//! Lines up one bowler's games in two records of a night.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::games::Games;

/// The indexes of the entries that record the same game, earliest first.
pub(super) type Copies = Vec<usize>;

/// Places in an earlier list of games, each with the place of the same game in a later list.
pub(super) type GamePairs = Vec<(usize, usize)>;

/// If one list lacks no more games than this, every position of the gap is tried. It is the length of a long night.
const MAX_MISSING: usize = 12;
/// With no date the limit is a short night, because each position that is tried is another chance of a match by
/// accident.
const MAX_MISSING_UNDATED: usize = 3;

impl Games {
    /// Pairs the games by their numbers if they have any, or else in the way that makes the most of them agree.
    pub(super) fn align(&self, earlier: &[Copies], later: &[Copies], is_dated: bool) -> GamePairs {
        if let (Some(known), Some(new)) = (self.by_number(earlier), self.by_number(later)) {
            return new.iter().filter_map(|(number, &place)| Some((*known.get(number)?, place))).collect();
        }
        if earlier.len() < later.len() {
            return self.align(later, earlier, is_dated).into_iter().map(|(a, b)| (b, a)).collect();
        }
        let missing = earlier.len() - later.len();
        let from = |start: usize| (start..).zip(0..later.len()).collect::<GamePairs>();
        let is_near = missing <= if is_dated { MAX_MISSING } else { MAX_MISSING_UNDATED };
        let mut ways: Vec<GamePairs> = match is_near {
            true => (0..=missing).map(from).chain([self.with_gaps(earlier, later)]).collect(),
            // A longer list may hold other nights too, so nothing is paired unless something agrees.
            false => vec![GamePairs::new(), from(0), from(missing)],
        };
        ways.extend(self.in_any_order(earlier, later));
        let distance = |pairs: &GamePairs| -> u32 {
            let apart = |&(a, b): &(usize, usize)| {
                Some(self.score_of(&earlier[a])?.abs_diff(self.score_of(&later[b])?))
            };
            pairs.iter().filter_map(apart).map(u32::from).fold(0, u32::saturating_add)
        };
        let rank = |pairs: &GamePairs| (Reverse(self.agreeing(earlier, later, pairs)), distance(pairs));
        ways.into_iter().min_by_key(rank).unwrap_or_default()
    }

    /// How many of the pairs have the same score, or a card's score and that plus the handicap.
    pub(super) fn agreeing(&self, earlier: &[Copies], later: &[Copies], pairs: &GamePairs) -> usize {
        pairs.iter().filter(|&&(a, b)| self.agree(&earlier[a], &later[b])).count()
    }

    fn score_of(&self, game: &Copies) -> Option<u16> {
        self.entries[game[0]].score
    }

    fn agree(&self, one: &Copies, other: &Copies) -> bool {
        let [one, other] = [one, other].map(|game| &self.entries[game[0]]);
        let is_same_score = one.score.is_some() && one.score == other.score;
        is_same_score || one.is_handicapped_score_of(other) || other.is_handicapped_score_of(one)
    }

    /// The place of each game by its number, if each has a number of its own.
    fn by_number(&self, games: &[Copies]) -> Option<HashMap<u32, usize>> {
        let number = |game: &Copies| self.get(game[0]).game_number()?.trim_end_matches(".0").parse().ok();
        let places: HashMap<u32, usize> = games
            .iter()
            .enumerate()
            .map(|(place, game)| Some((number(game)?, place)))
            .collect::<Option<_>>()?;
        (places.len() == games.len()).then_some(places)
    }

    /// Gives each game of the shorter list the next of the longer that agrees, or else simply the next.
    fn with_gaps(&self, longer: &[Copies], shorter: &[Copies]) -> GamePairs {
        let missing = longer.len() - shorter.len();
        let mut pairs = GamePairs::new();
        for (nth, game) in shorter.iter().enumerate() {
            let next = pairs.last().map_or(0, |(last, _)| last + 1);
            let place = (next..=nth + missing).find(|&place| self.agree(&longer[place], game));
            pairs.push((place.unwrap_or(next), nth));
        }
        pairs
    }

    /// Pairs two lists that have exactly the same scores in any order, as when one has the newest first.
    fn in_any_order(&self, earlier: &[Copies], later: &[Copies]) -> Option<GamePairs> {
        let sorted = |games: &[Copies]| {
            let mut places: Vec<usize> = (0..games.len()).collect();
            places.sort_by_key(|&place| self.score_of(&games[place]));
            places
        };
        let pairs: GamePairs = sorted(earlier).into_iter().zip(sorted(later)).collect();
        (self.agreeing(earlier, later, &pairs) == earlier.len()).then_some(pairs)
    }
}
