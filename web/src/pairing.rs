//! Finds the cards that go with a recap, among a league's other sheets.

use std::collections::{HashMap, HashSet};

use tenpin::{Card, Day, Games, Hints, Listed};

use crate::input::Input;
use crate::job::Job;

/// With no day to go by, one score that is on both a card and a recap may be chance.
const LEAST_MATCHES: usize = 2;

/// The games of one sheet on one day, or with no day.
#[derive(Default)]
struct Night<'a> {
    /// Each bowler's scores.
    scores: HashMap<Option<&'a str>, Vec<u16>>,
    /// The worksheet and line of each game.
    places: HashSet<(Option<&'a str>, u64)>,
}

type Nights<'a> = HashMap<(&'a str, Option<Day>), Night<'a>>;

fn nights<'a>(games: impl Iterator<Item = Listed<'a>>) -> Nights<'a> {
    let mut nights = Nights::new();
    for game in games {
        let night = nights.entry((game.source(), game.day())).or_default();
        night.scores.entry(game.name()).or_default().extend(game.score());
        night.places.insert((game.worksheet(), game.line()));
    }
    nights
}

fn is_bare_score(game: &Listed<'_>) -> bool {
    game.marks().is_none() && game.score().is_some()
}

impl Night<'_> {
    fn shares_a_bowler(&self, recap: &Self) -> bool {
        self.scores.keys().any(|name| recap.scores.contains_key(name))
    }

    /// Whether most of these cards' scores are on the recap, and are most of what it has for their bowlers.
    fn mostly_agrees(&self, recap: &Self) -> bool {
        let (mut matches, mut games) = (0, 0);
        for (name, scores) in &self.scores {
            let written = recap.scores.get(name).map_or(&[][..], Vec::as_slice);
            matches += scores.iter().filter(|score| written.contains(score)).count();
            games += scores.len().max(written.len());
        }
        matches >= LEAST_MATCHES && 2 * matches > games
    }
}

/// The cards of other sheets that are of the same night as a sheet's bare scores.
#[derive(Default)]
pub(crate) struct Partners<'a> {
    /// The names of those sheets.
    pub(crate) sheets: Vec<&'a str>,
    cards: Vec<Card>,
}

impl<'a> Partners<'a> {
    pub(crate) fn of(job: &Job<'a>, recap: &Input<'_>) -> Self {
        let mut partners = Self::default();
        if job.inputs.len() == 1 || !job.games_of(recap).iter().any(|game| is_bare_score(&game)) {
            return partners;
        }
        let places = places_of_cards(job.season(), recap.name);
        for input in &job.inputs {
            let Some(places) = places.get(input.name) else { continue };
            partners.sheets.push(input.name);
            partners
                .cards
                .extend(input.cards().filter(|card| places.contains(&(card.worksheet(), card.line()))));
        }
        partners
    }

    pub(crate) fn add_to(&self, hints: Hints) -> Hints {
        if self.cards.is_empty() { hints } else { hints.against(&self.cards) }
    }
}

/// By the name of each sheet that has any.
fn places_of_cards<'a>(season: &'a Games, recap: &str) -> HashMap<&'a str, HashSet<(Option<&'a str>, u64)>> {
    let recaps = nights(season.iter().filter(|game| game.source() == recap && is_bare_score(game)));
    let cards = nights(season.iter().filter(|game| game.source() != recap && game.marks().is_some()));
    let mut places: HashMap<_, HashSet<_>> = HashMap::new();
    for ((sheet, day), cards) in cards {
        let is_paired = recaps.iter().any(|((_, recap_day), recap)| match day.zip(*recap_day) {
            Some((day, recap_day)) => day == recap_day && cards.shares_a_bowler(recap),
            None => cards.mostly_agrees(recap),
        });
        if is_paired {
            places.entry(sheet).or_default().extend(cards.places);
        }
    }
    places
}
