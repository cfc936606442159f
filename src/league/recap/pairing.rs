//! Finds the card for each score on a recap, by bowler, kind, date and order. The two are then compared, and counted
//! once.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::cards::{CardIndex, CardSummary, SheetDate, game_index};
use super::rows::RecapRow;
use crate::GameKind;
use crate::card::name::NameKey;
use crate::league::stats::names::Aliases;
use crate::sheet::part::figure::{Figure, MatchedCard};
use crate::sheet::part::item::{Item, RowKind};
use crate::sheet::part::slot::{Extent, Pins};

/// At most this many rows of a log are treated as one night's series.
const MAX_GAMES_IN_A_NIGHT: usize = 12;

/// This many scores do not match their cards by chance.
const CONVINCING_GAMES: usize = 3;

pub(super) const OTHER_GAME: &str = "a card from a different game";
const OTHER_TEAM: &str = "a bowler of the same name in another team";
const UNCLEAR_HANDICAP: &str = "a mix-up between scratch and handicap scores";

/// A card and a score are compared only if these are the same.
pub(super) type BowlerKey = (NameKey, GameKind);

/// Which cards a series may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TeamFilter {
    /// Those of the same team, or with no team.
    Same,
    Any,
}

/// One score that is written without its frames.
#[derive(Clone, Copy)]
pub(super) struct RecapScore {
    pub(super) row: usize,
    pub(super) figure: usize,
    game: Option<usize>,
    pub(super) pins: Option<i32>,
    handicap: i32,
}

impl RecapScore {
    /// Whether it is the card's score plus these pins.
    fn is_card_plus(&self, card: &CardSummary, pins: i32) -> bool {
        card.score.is_some_and(|score| Some(score + pins) == self.pins)
    }

    /// A wrong total on the card may have been copied to the recap.
    fn repeats_total_of(&self, card: &CardSummary) -> bool {
        card.written.is_some() && card.written == self.pins
    }

    fn agrees_with(&self, card: &CardSummary) -> bool {
        self.is_card_plus(card, 0) || self.is_card_plus(card, self.handicap) || self.repeats_total_of(card)
    }
}

/// A score, and the card that is believed to be the same game.
pub(super) type ScoreAndCard = (RecapScore, CardSummary);

/// Whether more of these scores include their handicap than leave it out. `None` if they do not show.
fn include_handicap(pairs: &[ScoreAndCard]) -> Option<bool> {
    let with = pairs.iter().filter(|(score, card)| score.is_card_plus(card, score.handicap)).count();
    let without = pairs.iter().filter(|(score, card)| score.is_card_plus(card, 0)).count();
    match with.cmp(&without) {
        Ordering::Equal => None,
        order => Some(order.is_gt()),
    }
}

/// Gives each score of one series its card. A row's scores all include the handicap, or none does.
///
/// `doubt` is a reason that they may not be the same games. If more than one score differs, that is a reason too.
pub(super) fn join(pairs: &[ScoreAndCard], doubt: Option<&'static str>, rows: &mut [RecapRow]) {
    let usual = include_handicap(pairs);
    let mut matches = Vec::new();
    let mut differing = 0;
    for of_row in pairs.chunk_by(|a, b| a.0.row == b.0.row) {
        // A column for the total with handicap shows that the scores are without it.
        let has_total = rows[of_row[0].0.row].figures.iter().any(|figure| figure.slot.1 == Pins::Total);
        let is_included = include_handicap(of_row).or(usual).or(has_total.then_some(false));
        for (score, card) in of_row {
            let added = if is_included == Some(true) { score.handicap } else { 0 };
            differing += usize::from(!score.is_card_plus(card, added) && !score.repeats_total_of(card));
            let matched = MatchedCard {
                line: card.line,
                score: card.score.map(|pins| pins + added),
                is_confirmed: card.is_confirmed,
                doubt: (is_included.is_none() && score.handicap != 0).then_some(UNCLEAR_HANDICAP),
            };
            matches.push((score, matched));
        }
    }
    let doubt = doubt.or((differing > 1).then_some(OTHER_GAME));
    for (score, matched) in matches {
        rows[score.row].figures[score.figure].card =
            Some(MatchedCard { doubt: doubt.or(matched.doubt), ..matched });
    }
}

/// Whether at least half of the scores agree with their cards.
pub(super) fn mostly_agree(pairs: &[ScoreAndCard]) -> bool {
    2 * pairs.iter().filter(|(score, card)| score.agrees_with(card)).count() >= pairs.len()
}

/// A bowler's row of scores of one kind, or a run of rows of one score each.
pub(super) struct ScoreSeries {
    pub(super) scores: Vec<RecapScore>,
    pub(super) when: SheetDate,
    /// Empty if the row gives none.
    team: NameKey,
}

impl ScoreSeries {
    /// The series of each kind of game on a row.
    fn of(rows: &[RecapRow], place: usize) -> BTreeMap<GameKind, Self> {
        let row = &rows[place];
        let is_handicap =
            |figure: &&Figure| figure.slot.1 == Pins::Handicap && figure.slot.0 != Extent::Series;
        let handicap = row.figures.iter().find(is_handicap).and_then(|figure| figure.value).unwrap_or(0);
        let mut all = BTreeMap::new();
        for (nth, figure) in row.figures.iter().enumerate() {
            if row.owner.kind != RowKind::Bowler || !figure.is_game() || figure.is_blind {
                continue;
            }
            let game = match figure.slot.0 {
                Extent::Game(game) if row.width > 1 => Some(game),
                _ => game_index(&row.owner.facts.game),
            };
            let column_kind = figure.heading.as_ref().map(|heading| heading.kind).unwrap_or_default();
            let series = all.entry(row.owner.facts.kind.max(column_kind)).or_insert_with(|| Self {
                scores: Vec::new(),
                when: SheetDate::of(&row.owner.facts),
                team: NameKey::of(&row.owner.facts.team),
            });
            series.scores.push(RecapScore { row: place, figure: nth, game, pins: figure.value, handicap });
        }
        all
    }

    /// Whether `next` is the next row of a log, and of the same night.
    fn is_continued_by(&self, next: &Self, rows: &[RecapRow]) -> bool {
        let last = self.scores[self.scores.len() - 1];
        let first = next.scores[0];
        let is_log = rows[last.row].width == 1 && rows[first.row].width == 1;
        let is_later_game = first.game.is_none() || first.game > last.game;
        let is_same_match = self.when == next.when && self.team == next.team;
        let is_next_game = is_log && is_later_game && is_same_match;
        is_next_game && self.scores.len() < MAX_GAMES_IN_A_NIGHT
    }

    fn is_of_other_team(&self, card: &CardSummary) -> bool {
        !self.team.is_empty() && !card.team.is_empty() && self.team != card.team
    }

    /// The reason to doubt these pairs, if any card is from another team.
    pub(super) fn team_doubt(&self, pairs: &[ScoreAndCard]) -> Option<&'static str> {
        pairs.iter().any(|(_, card)| self.is_of_other_team(card)).then_some(OTHER_TEAM)
    }

    /// Which of `cards` could be its games, up to one too many.
    pub(super) fn candidates(&self, cards: &CardIndex, teams: TeamFilter) -> Vec<usize> {
        let has_number = |card: &CardSummary| {
            card.game.is_none()
                || self.scores.iter().any(|score| score.game.is_none() || score.game == card.game)
        };
        let has_team = |card: &CardSummary| teams == TeamFilter::Any || !self.is_of_other_team(card);
        cards.find(&self.when, self.scores.len() + 1, |card| has_number(card) && has_team(card))
    }

    /// Pairs each of these cards with a score: by game number if possible, and otherwise in order, skipping scores
    /// so that the most agree. There must be no more cards than scores.
    pub(super) fn align(&self, cards: &CardIndex, numbers: &[usize]) -> Vec<ScoreAndCard> {
        let cards = numbers.iter().map(|&number| cards.get(number));
        let numbered = |card: &CardSummary| {
            self.scores.iter().position(|score| score.game.is_some() && score.game == card.game)
        };
        let by_number: Option<Vec<usize>> = cards.clone().map(numbered).collect();
        let places = by_number.filter(|places| places.is_sorted_by(|a, b| a < b)).unwrap_or_else(|| {
            let surplus = self.scores.len() - numbers.len();
            let mut places: Vec<usize> = Vec::new();
            for (nth, card) in cards.clone().enumerate() {
                let next = places.last().map_or(0, |last| last + 1);
                places.push(
                    (next..=nth + surplus)
                        .find(|&place| self.scores[place].agrees_with(card))
                        .unwrap_or(next),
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
    pub(super) series: Vec<ScoreSeries>,
    /// The cards before each series, and then those after the last.
    cards: Vec<CardIndex>,
}

impl Timeline {
    /// Whether there are as many cards as scores, both in all and for each team that has some of each.
    pub(super) fn is_even_with(&self, cards: &CardIndex) -> bool {
        let mut scores: BTreeMap<&NameKey, usize> = BTreeMap::new();
        for series in &self.series {
            *scores.entry(&series.team).or_default() += series.scores.len();
        }
        let is_team_even = |(team, &count): (&&NameKey, &usize)| {
            team.is_empty() || [0, count].contains(&cards.count_of_team(team))
        };
        cards.len() == scores.values().sum::<usize>() && scores.iter().all(is_team_even)
    }

    fn last_cards(&mut self) -> &mut CardIndex {
        &mut self.cards[self.series.len()]
    }

    fn add_series(&mut self, next: ScoreSeries, rows: &[RecapRow]) {
        let has_cards_between = self.last_cards().len() > 0;
        match self.series.last_mut() {
            Some(last) if !has_cards_between && last.is_continued_by(&next, rows) => {
                last.scores.extend(next.scores)
            }
            _ => {
                self.series.push(next);
                self.cards.push(CardIndex::default());
            }
        }
    }
}

/// The timeline of each bowler and kind, with the cards among `items`.
pub(super) fn timelines(
    rows: &[RecapRow],
    items: &[Item],
    aliases: &mut Aliases,
) -> BTreeMap<BowlerKey, Timeline> {
    let mut all = BTreeMap::new();
    let mut places: Vec<usize> = (0..rows.len()).collect();
    places.sort_by_key(|&place| rows[place].owner.line);
    for place in places {
        let name = aliases.bowler(rows[place].bowler());
        let key = NameKey::of(&name);
        let new = || Timeline { name: name.clone(), series: Vec::new(), cards: vec![CardIndex::default()] };
        for card in rows[place].cards.iter().filter_map(|card| items.get(card.item)?.card()) {
            all.entry((key.clone(), card.kind())).or_insert_with(new).last_cards().add(CardSummary::of(card));
        }
        if rows[place].cards.is_empty() {
            for (kind, series) in ScoreSeries::of(rows, place) {
                all.entry((key.clone(), kind)).or_insert_with(new).add_series(series, rows);
            }
        }
    }
    all
}

/// Pairs the cards and scores of one input. A bowler's cards above a row of scores, or else beneath it, belong to
/// that row if there are no more cards than scores, their dates and weeks do not differ, and at least half of them
/// match.
pub(super) fn pair_within(rows: &mut [RecapRow], items: &[Item], aliases: &mut Aliases) {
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
                let mut numbers = series.candidates(cards, TeamFilter::Same);
                if numbers.is_empty() {
                    numbers = series.candidates(cards, TeamFilter::Any);
                }
                if !(1..=series.scores.len()).contains(&numbers.len()) {
                    continue;
                }
                let pairs = series.align(cards, &numbers);
                if mostly_agree(&pairs) {
                    // If the bowler has several nights, one or two cards might be from another of them.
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
