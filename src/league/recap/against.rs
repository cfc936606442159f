//! Compares a recap with cards from another input, and reports each card and each score that has no match.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::cards::{CardIndex, CardSummary};
use super::pairing::{
    BowlerKey, OTHER_GAME, ScoreSeries, TeamFilter, Timeline, join, mostly_agree, timelines,
};
use super::rows::RecapRow;
use crate::card::name::NameKey;
use crate::league::stats::names::Aliases;
use crate::{Card, Error, ErrorKind, GameKind};

const OTHER_BOWLER: &str = "another bowler with the same first name";

/// Cards from another input that wait for their scores, by the name and kind that they are written with.
#[derive(Clone, Debug, Default)]
pub(crate) struct CardsToCompare(Vec<(String, GameKind, CardSummary)>);

impl CardsToCompare {
    pub(crate) fn add(&mut self, card: &Card) {
        if card.errors().iter().all(|error| error.kind() != ErrorKind::Skipped) {
            self.0.push((card.draft.bowler().to_owned(), card.kind(), CardSummary::of(card)));
        }
    }
}

/// The names on the cards, or those on the recap.
#[derive(Debug, Default)]
struct NameIndex {
    all: HashSet<NameKey>,
    by_first_name: HashMap<NameKey, HashSet<NameKey>>,
}

impl NameIndex {
    fn add(&mut self, name: &str) {
        self.all.insert(NameKey::of(name));
        if let Some(first) = NameKey::of_first_name(name) {
            self.by_first_name.entry(first).or_default().insert(NameKey::of(name));
        }
    }

    /// The full name that has this first name, if only one has.
    fn only_full_name(&self, first: &NameKey) -> Option<&NameKey> {
        self.by_first_name.get(first).filter(|names| names.len() == 1)?.iter().next()
    }
}

/// A comparison in progress. The recap arrives a batch of rows at a time.
#[derive(Debug, Default)]
pub(super) struct Comparison {
    cards: BTreeMap<BowlerKey, (String, CardIndex)>,
    on_cards: NameIndex,
    on_recap: NameIndex,
    /// The line and bowler of each card whose score on the recap cannot be read.
    with_unread_score: Vec<(u64, String)>,
}

impl Comparison {
    pub(super) fn new(cards_to_compare: CardsToCompare, aliases: &mut Aliases) -> Self {
        let mut comparison = Self::default();
        for (name, kind, card) in cards_to_compare.0 {
            let name = aliases.bowler(&name);
            let (_, cards) = comparison.cards.entry((NameKey::of(&name), kind)).or_insert_with(|| {
                comparison.on_cards.add(&name);
                (name, CardIndex::default())
            });
            cards.add(card);
        }
        comparison
    }

    /// Pairs each series with its bowler's next cards. Returns a note for each series that has a score with no card,
    /// with the index of its item.
    pub(super) fn pair(
        &mut self,
        rows: &mut [RecapRow],
        aliases: &mut Aliases,
        worksheet: Option<&str>,
    ) -> Vec<(usize, Error)> {
        let timelines = timelines(rows, &[], aliases);
        timelines.values().for_each(|timeline| self.on_recap.add(&timeline.name));
        let mut notes = Vec::new();
        for ((name, kind), timeline) in timelines {
            if self.on_cards.all.contains(&name) {
                self.pair_bowler(&(name, kind), &timeline, None, rows);
            } else if let Some(name) = self.by_first_name(&name, &timeline.name) {
                self.pair_bowler(&(name, kind), &timeline, Some(OTHER_BOWLER), rows);
            }
            for series in &timeline.series {
                let mut figures =
                    series.scores.iter().map(|score| (score.row, &rows[score.row].figures[score.figure]));
                if let Some((row, figure)) = figures.find(|(_, figure)| figure.card.is_none()) {
                    let note = Error::from(ErrorKind::Unmatched)
                        .because(no_card_for(&timeline.name))
                        .with_help("check the name and the date on the card");
                    notes.push((rows[row].item, note.at(figure.place(worksheet))));
                }
            }
        }
        notes
    }

    /// The name on the cards that matches a name on the recap, when one of them is a first name that fits only the
    /// other.
    fn by_first_name(&self, key: &NameKey, name: &str) -> Option<NameKey> {
        let found = match NameKey::of_first_name(name) {
            Some(first) => self.on_recap.only_full_name(&first).is_some().then_some(first)?,
            None => self.on_cards.only_full_name(key)?.clone(),
        };
        // If the cards' name is on the recap too, they belong to that row instead.
        (!self.on_recap.all.contains(&found)).then_some(found)
    }

    fn pair_bowler(
        &mut self,
        bowler: &BowlerKey,
        timeline: &Timeline,
        doubt: Option<&'static str>,
        rows: &mut [RecapRow],
    ) {
        let Some((name, cards)) = self.cards.get_mut(bowler) else { return };
        let is_even = timeline.is_even_with(cards);
        let mut unpaired: Vec<&ScoreSeries> = timeline.series.iter().collect();
        // A card goes to its own team's score first. Where there are cards for only some of the nights, the scores
        // that agree have the first choice.
        let rounds = [
            (TeamFilter::Same, !is_even),
            (TeamFilter::Same, false),
            (TeamFilter::Any, !is_even),
            (TeamFilter::Any, false),
        ];
        for (teams, must_agree) in rounds {
            unpaired.retain(|series| {
                let mut numbers = series.candidates(cards, teams);
                let is_dated = numbers.iter().all(|&number| cards.get(number).when.has_date_of(&series.when));
                let has_surplus = numbers.len() > series.scores.len();
                numbers.truncate(series.scores.len());
                let pairs = series.align(cards, &numbers);
                if pairs.is_empty() || (must_agree && !mostly_agree(&pairs)) {
                    return true;
                }
                let has_no_other_cards = if is_dated { !has_surplus } else { is_even };
                let is_exact_match = pairs.len() == series.scores.len() && has_no_other_cards;
                let game_doubt = if is_exact_match { None } else { Some(OTHER_GAME) };
                join(&pairs, doubt.or(series.team_doubt(&pairs)).or(game_doubt), rows);
                let unread = pairs.iter().filter(|(score, _)| score.pins.is_none());
                self.with_unread_score.extend(unread.map(|(_, card)| (card.line, name.clone())));
                numbers.into_iter().for_each(|number| cards.remove(number));
                false
            });
        }
    }

    /// A note for each card that was compared with no score.
    pub(super) fn finish(self) -> impl Iterator<Item = Error> {
        let mut unmatched = self.with_unread_score;
        for (name, cards) in self.cards.values() {
            unmatched.extend(cards.lines().map(|line| (line, name.clone())));
        }
        unmatched.sort_unstable();
        unmatched.into_iter().map(|(line, name)| {
            let card =
                if name.is_empty() { "the unnamed card".to_owned() } else { format!("{name:.60}'s card") };
            Error::from(ErrorKind::Unmatched)
                .because(format!("{card} on line {line} is not on the recap"))
                .with_help("check that the card and the recap have the same name, date and kind of game")
        })
    }
}

fn no_card_for(name: &str) -> String {
    if name.is_empty() {
        "no card was found for this score".to_owned()
    } else {
        format!("no card was found for this score of {name:.60}'s")
    }
}
