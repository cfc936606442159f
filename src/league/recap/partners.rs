//! Finds the card of each bare score, by bowler, kind, date and order, so that the two are compared and counted once.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::cards::{Bowled, Cards, When, game_index};
use super::rows::Row;
use crate::GameKind;
use crate::card::name::NameKey;
use crate::league::stats::names::Aliases;
use crate::sheet::part::figure::{Figure, MatchedCard};
use crate::sheet::part::item::{Item, RowKind};
use crate::sheet::part::slot::{Extent, Pins};

/// The most games of a log that are taken together as one night's.
const MOST_GAMES: usize = 12;

/// So many scores that match their cards are no chance.
const CONVINCING_GAMES: usize = 3;

pub(super) const OTHER_GAME: &str = "a card from a different game";
const OTHER_TEAM: &str = "a bowler of the same name in another team";
const OPEN_HANDICAP: &str = "a mix-up between scratch and handicap scores";

/// Only a card and a score that have the same bowler and kind are ever compared.
pub(super) type Owner = (NameKey, GameKind);

/// Which cards a series may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Teams {
    /// Those of its own team, or of none.
    Same,
    Any,
}

/// One bare score.
#[derive(Clone, Copy)]
pub(super) struct Score {
    pub(super) row: usize,
    pub(super) figure: usize,
    game: Option<usize>,
    pub(super) pins: Option<i32>,
    handicap: i32,
}

impl Score {
    /// Whether it is the card's score plus these pins.
    fn is_card_plus(&self, card: &Bowled, pins: i32) -> bool {
        card.score.is_some_and(|score| Some(score + pins) == self.pins)
    }

    /// A card's own slip may have been copied with its total.
    fn repeats_total_of(&self, card: &Bowled) -> bool {
        card.written.is_some() && card.written == self.pins
    }

    fn agrees_with(&self, card: &Bowled) -> bool {
        self.is_card_plus(card, 0) || self.is_card_plus(card, self.handicap) || self.repeats_total_of(card)
    }
}

/// A score, and the card that is taken to be of the same game.
pub(super) type Pair = (Score, Bowled);

/// Whether more of these scores include their handicap than leave it out. `None` if they do not show.
fn include_handicap(pairs: &[Pair]) -> Option<bool> {
    let with = pairs.iter().filter(|(score, card)| score.is_card_plus(card, score.handicap)).count();
    let without = pairs.iter().filter(|(score, card)| score.is_card_plus(card, 0)).count();
    match with.cmp(&without) {
        Ordering::Equal => None,
        order => Some(order.is_gt()),
    }
}

/// Gives each score of one series its card. A row's scores all include the handicap, or none does.
///
/// `doubt` says why they may not be the same games. They also may not be if more than one score differs.
pub(super) fn join(pairs: &[Pair], doubt: Option<&'static str>, rows: &mut [Row]) {
    let usual = include_handicap(pairs);
    let mut partners = Vec::new();
    let mut differing = 0;
    for of_row in pairs.chunk_by(|a, b| a.0.row == b.0.row) {
        // A column for the total with handicap shows that the scores are without it.
        let has_total = rows[of_row[0].0.row].figures.iter().any(|figure| figure.slot.1 == Pins::Total);
        let is_included = include_handicap(of_row).or(usual).or(has_total.then_some(false));
        for (score, card) in of_row {
            let added = if is_included == Some(true) { score.handicap } else { 0 };
            differing += usize::from(!score.is_card_plus(card, added) && !score.repeats_total_of(card));
            let partner = MatchedCard {
                line: card.line,
                score: card.score.map(|pins| pins + added),
                is_confirmed: card.is_confirmed,
                doubt: (is_included.is_none() && score.handicap != 0).then_some(OPEN_HANDICAP),
            };
            partners.push((score, partner));
        }
    }
    let doubt = doubt.or((differing > 1).then_some(OTHER_GAME));
    for (score, partner) in partners {
        rows[score.row].figures[score.figure].card =
            Some(MatchedCard { doubt: doubt.or(partner.doubt), ..partner });
    }
}

/// Whether at least half of the scores agree with their cards.
pub(super) fn mostly_agree(pairs: &[Pair]) -> bool {
    2 * pairs.iter().filter(|(score, card)| score.agrees_with(card)).count() >= pairs.len()
}

/// A bowler's row of scores of one kind, or a run of rows of one score each.
pub(super) struct Series {
    pub(super) scores: Vec<Score>,
    pub(super) when: When,
    /// Empty if the row gives none.
    team: NameKey,
}

impl Series {
    /// The series of each kind of game on a row.
    fn of(rows: &[Row], place: usize) -> BTreeMap<GameKind, Self> {
        let row = &rows[place];
        let is_handicap =
            |figure: &&Figure| figure.slot.1 == Pins::Handicap && figure.slot.0 != Extent::Series;
        let handicap = row.figures.iter().find(is_handicap).and_then(|figure| figure.value).unwrap_or(0);
        let mut all = BTreeMap::new();
        for (nth, figure) in row.figures.iter().enumerate() {
            if row.head.kind != RowKind::Bowler || !figure.is_game() || figure.is_blind {
                continue;
            }
            let game = match figure.slot.0 {
                Extent::Game(game) if row.width > 1 => Some(game),
                _ => game_index(&row.head.facts.game),
            };
            let column_kind = figure.heading.as_ref().map(|heading| heading.kind).unwrap_or_default();
            let series = all.entry(row.head.facts.kind.max(column_kind)).or_insert_with(|| Self {
                scores: Vec::new(),
                when: When::of(&row.head.facts),
                team: NameKey::of(&row.head.facts.team),
            });
            series.scores.push(Score { row: place, figure: nth, game, pins: figure.value, handicap });
        }
        all
    }

    /// Whether `next` is the next row of a log, and of the same night.
    fn is_continued_by(&self, next: &Self, rows: &[Row]) -> bool {
        let last = self.scores[self.scores.len() - 1];
        let first = next.scores[0];
        let is_log = rows[last.row].width == 1 && rows[first.row].width == 1;
        let is_later_game = first.game.is_none() || first.game > last.game;
        let is_same_match = self.when == next.when && self.team == next.team;
        is_log && is_later_game && is_same_match && self.scores.len() < MOST_GAMES
    }

    fn is_of_other_team(&self, card: &Bowled) -> bool {
        !self.team.is_empty() && !card.team.is_empty() && self.team != card.team
    }

    /// The doubt that comes of a card from another team, if it is paired with one.
    pub(super) fn team_doubt(&self, pairs: &[Pair]) -> Option<&'static str> {
        pairs.iter().any(|(_, card)| self.is_of_other_team(card)).then_some(OTHER_TEAM)
    }

    /// Which of `cards` could be its games, up to one too many.
    pub(super) fn candidates(&self, cards: &Cards, teams: Teams) -> Vec<usize> {
        let has_number = |card: &Bowled| {
            card.game.is_none()
                || self.scores.iter().any(|score| score.game.is_none() || score.game == card.game)
        };
        let has_team = |card: &Bowled| teams == Teams::Any || !self.is_of_other_team(card);
        cards.find(&self.when, self.scores.len() + 1, |card| has_number(card) && has_team(card))
    }

    /// The score of each of these cards: that of its game's number, or else those in order of which the most agree.
    /// There must be no more cards than scores.
    pub(super) fn align(&self, cards: &Cards, numbers: &[usize]) -> Vec<Pair> {
        let cards = numbers.iter().map(|&number| cards.get(number));
        let numbered = |card: &Bowled| {
            self.scores.iter().position(|score| score.game.is_some() && score.game == card.game)
        };
        let by_number: Option<Vec<usize>> = cards.clone().map(numbered).collect();
        let places = by_number.filter(|places| places.is_sorted_by(|a, b| a < b)).unwrap_or_else(|| {
            let spare = self.scores.len() - numbers.len();
            let mut places: Vec<usize> = Vec::new();
            for (nth, card) in cards.clone().enumerate() {
                let next = places.last().map_or(0, |last| last + 1);
                places.push(
                    (next..=nth + spare).find(|&place| self.scores[place].agrees_with(card)).unwrap_or(next),
                );
            }
            places
        });
        places.into_iter().map(|place| self.scores[place]).zip(cards.cloned()).collect()
    }
}

/// One bowler's games of one kind, in the order of the sheet.
pub(super) struct Timeline {
    pub(super) name: String,
    pub(super) series: Vec<Series>,
    /// The cards before each series, and then those after the last.
    cards: Vec<Cards>,
}

impl Timeline {
    /// Whether there are as many cards as scores, both in all and for each team that has some of each.
    pub(super) fn is_even_with(&self, cards: &Cards) -> bool {
        let mut scores: BTreeMap<&NameKey, usize> = BTreeMap::new();
        for series in &self.series {
            *scores.entry(&series.team).or_default() += series.scores.len();
        }
        let is_team_even = |(team, &count): (&&NameKey, &usize)| {
            team.is_empty() || [0, count].contains(&cards.count_of_team(team))
        };
        cards.len() == scores.values().sum::<usize>() && scores.iter().all(is_team_even)
    }

    fn last_cards(&mut self) -> &mut Cards {
        &mut self.cards[self.series.len()]
    }

    fn add_series(&mut self, next: Series, rows: &[Row]) {
        let has_cards_between = self.last_cards().len() > 0;
        match self.series.last_mut() {
            Some(last) if !has_cards_between && last.is_continued_by(&next, rows) => {
                last.scores.extend(next.scores)
            }
            _ => {
                self.series.push(next);
                self.cards.push(Cards::default());
            }
        }
    }
}

/// The timeline of each bowler and kind, with the cards among `items`.
pub(super) fn timelines(rows: &[Row], items: &[Item], aliases: &mut Aliases) -> BTreeMap<Owner, Timeline> {
    let mut all = BTreeMap::new();
    let mut places: Vec<usize> = (0..rows.len()).collect();
    places.sort_by_key(|&place| rows[place].head.line);
    for place in places {
        let name = aliases.bowler(rows[place].bowler());
        let key = NameKey::of(&name);
        let new = || Timeline { name: name.clone(), series: Vec::new(), cards: vec![Cards::default()] };
        for card in rows[place].cards.iter().filter_map(|card| items.get(card.item)?.card()) {
            all.entry((key.clone(), card.kind())).or_insert_with(new).last_cards().add(Bowled::of(card));
        }
        if rows[place].cards.is_empty() {
            for (kind, series) in Series::of(rows, place) {
                all.entry((key.clone(), kind)).or_insert_with(new).add_series(series, rows);
            }
        }
    }
    all
}

/// Pairs the cards and scores of one input. A bowler's cards above a row of scores, or else beneath it, are games of that
/// row if they are no more in number, no date or week parts them, and at least half of them agree.
pub(super) fn pair_within(rows: &mut [Row], items: &[Item], aliases: &mut Aliases) {
    let has_cards = rows.iter().any(|row| !row.cards.is_empty());
    if !has_cards || !rows.iter().flat_map(|row| &row.figures).any(Figure::is_game) {
        return;
    }
    for ((name, _), mut timeline) in timelines(rows, items, aliases) {
        if name.is_empty() {
            continue;
        }
        for (nth, series) in timeline.series.iter().enumerate() {
            for cards in &mut timeline.cards[nth..=nth + 1] {
                let mut numbers = series.candidates(cards, Teams::Same);
                if numbers.is_empty() {
                    numbers = series.candidates(cards, Teams::Any);
                }
                if !(1..=series.scores.len()).contains(&numbers.len()) {
                    continue;
                }
                let pairs = series.align(cards, &numbers);
                if mostly_agree(&pairs) {
                    // With more nights than one, a card or two might be of another.
                    let is_this_night = timeline.series.len() == 1
                        || pairs.len() >= CONVINCING_GAMES
                        || series.when.has_date();
                    let is_whole = pairs.len() == series.scores.len();
                    let game_doubt = (!is_whole || !is_this_night).then_some(OTHER_GAME);
                    join(&pairs, series.team_doubt(&pairs).or(game_doubt), rows);
                    numbers.into_iter().for_each(|number| cards.remove(number));
                    break;
                }
            }
        }
    }
}
