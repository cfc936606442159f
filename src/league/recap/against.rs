//! Compares a recap with cards from another input, and reports each card and score that was compared with nothing.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::cards::{Bowled, Cards};
use super::partners::{OTHER_GAME, Owner, Series, Teams, Timeline, join, mostly_agree, timelines};
use super::rows::Row;
use crate::card::name::NameKey;
use crate::league::stats::names::Aliases;
use crate::{Card, Error, ErrorKind, GameKind};

const OTHER_BOWLER: &str = "another bowler with the same first name";

/// Cards from another input that wait for their scores, by the name and kind that they are written with.
#[derive(Clone, Debug, Default)]
pub(crate) struct CardsToCompare(Vec<(String, GameKind, Bowled)>);

impl CardsToCompare {
    pub(crate) fn add(&mut self, card: &Card) {
        if card.errors().iter().all(|error| error.kind() != ErrorKind::Skipped) {
            self.0.push((card.draft.bowler().to_owned(), card.kind(), Bowled::of(card)));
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

/// A comparison that is under way. The recap comes some rows at a time.
#[derive(Debug, Default)]
pub(super) struct Comparison {
    cards: BTreeMap<Owner, (String, Cards)>,
    on_cards: NameIndex,
    on_recap: NameIndex,
    /// The line and bowler of each card whose score on the recap cannot be read.
    with_unread_score: Vec<(u64, String)>,
}

impl Comparison {
    pub(super) fn new(waiting: CardsToCompare, aliases: &mut Aliases) -> Self {
        let mut comparison = Self::default();
        for (name, kind, card) in waiting.0 {
            let name = aliases.bowler(&name);
            let (_, cards) = comparison.cards.entry((NameKey::of(&name), kind)).or_insert_with(|| {
                comparison.on_cards.add(&name);
                (name, Cards::default())
            });
            cards.add(card);
        }
        comparison
    }

    /// Gives each series its bowler's next cards. Returns a note for each with a score that has none, and its item.
    pub(super) fn pair(
        &mut self,
        rows: &mut [Row],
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

    /// The name on the cards for one on the recap, where one is a first name that fits only the other.
    fn by_first_name(&self, key: &NameKey, name: &str) -> Option<NameKey> {
        let found = match NameKey::of_first_name(name) {
            Some(first) => self.on_recap.only_full_name(&first).is_some().then_some(first)?,
            None => self.on_cards.only_full_name(key)?.clone(),
        };
        // Cards whose own name is on the recap belong to that row.
        (!self.on_recap.all.contains(&found)).then_some(found)
    }

    fn pair_bowler(
        &mut self,
        owner: &Owner,
        timeline: &Timeline,
        doubt: Option<&'static str>,
        rows: &mut [Row],
    ) {
        let Some((name, cards)) = self.cards.get_mut(owner) else { return };
        let is_even = timeline.is_even_with(cards);
        let mut unpaired: Vec<&Series> = timeline.series.iter().collect();
        // A card goes to its own team's score first. Where there are cards for only some of the nights, the scores
        // that agree have the first choice.
        let rounds =
            [(Teams::Same, !is_even), (Teams::Same, false), (Teams::Any, !is_even), (Teams::Any, false)];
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
                let is_whole =
                    pairs.len() == series.scores.len() && if is_dated { !has_surplus } else { is_even };
                let doubt = doubt.or(series.team_doubt(&pairs));
                join(&pairs, doubt.or((!is_whole).then_some(OTHER_GAME)), rows);
                let unread = pairs.iter().filter(|(score, _)| score.pins.is_none());
                self.with_unread_score.extend(unread.map(|(_, card)| (card.line, name.clone())));
                numbers.into_iter().for_each(|number| cards.remove(number));
                false
            });
        }
    }

    /// A note for each card that met no score.
    pub(super) fn finish(self) -> impl Iterator<Item = Error> {
        let mut left = self.with_unread_score;
        for (name, cards) in self.cards.values() {
            left.extend(cards.lines().map(|line| (line, name.clone())));
        }
        left.sort_unstable();
        left.into_iter().map(|(line, name)| {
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
