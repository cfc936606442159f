//! Finds the card of each bare score, by bowler, date and order, so that the two are compared and counted once.

use std::collections::{HashMap, VecDeque};

use super::figure::{Figure, Partner};
use super::rows::{Item, Kind, Row};
use crate::notation::date::day_key;
use crate::part::slot::Over;
use crate::{Card, Error, ErrorKind};

/// A card, as far as a recap needs it.
#[derive(Clone, Debug)]
struct Bowled {
    partner: Partner,
    day: Vec<u16>,
    /// Which game of the night it is, from 0, if it says.
    game: Option<usize>,
}

impl Bowled {
    fn of(card: &Card) -> Self {
        let game = card.game().ok();
        let is_vouched = game.is_some_and(|game| !card.totals().is_empty() && card.totals().all_fit(game));
        Self {
            partner: Partner {
                line: card.line(),
                score: game.and_then(|game| game.final_score()).map(i32::from),
                is_vouched,
            },
            day: day_key(card.date().unwrap_or_default()),
            game: card.game_number().and_then(|number| number.parse::<usize>().ok()?.checked_sub(1)),
        }
    }

    fn may_be_on(&self, day: &[u16]) -> bool {
        self.day.is_empty() || day.is_empty() || self.day == day
    }
}

/// Cards from another input, by their bowlers, that wait for their scores.
#[derive(Clone, Debug, Default)]
pub(crate) struct Waiting(HashMap<String, (String, VecDeque<Bowled>)>);

impl Waiting {
    pub(crate) fn add(&mut self, card: &Card) {
        if card.errors().iter().all(|error| error.kind() != ErrorKind::Skipped) {
            let name = card.draft.bowler();
            self.0
                .entry(key(name))
                .or_insert_with(|| (name.to_owned(), VecDeque::new()))
                .1
                .push_back(Bowled::of(card));
        }
    }

    /// Gives each row its bowler's next cards. Returns a note for each row with a score that has none, and its item.
    pub(super) fn pair(&mut self, rows: &mut [Row], worksheet: Option<&str>) -> Vec<(usize, Error)> {
        let mut notes = Vec::new();
        for row in rows.iter_mut().filter(|row| scores(row).next().is_some()) {
            if let Some((_, cards)) = self.0.get_mut(&key(row.bowler())) {
                let (day, room) = (day_key(&row.head.facts.date), scores(row).count());
                let own: Vec<usize> =
                    (0..cards.len()).filter(|&nth| cards[nth].may_be_on(&day)).take(room).collect();
                let mut own: Vec<Bowled> =
                    own.into_iter().rev().filter_map(|nth| cards.remove(nth)).collect();
                own.reverse();
                give(row, &align(row, &own));
            }
            let alone = scores(row).map(|nth| &row.figures[nth]).find(|figure| figure.card.is_none());
            let note = |figure: &Figure| {
                Error::from(ErrorKind::Unmatched)
                    .because("no card was found for this score")
                    .at(figure.place(worksheet))
            };
            notes.extend(
                alone.map(|figure| {
                    (row.item, note(figure).with_help("check the name and the date on the card"))
                }),
            );
        }
        notes
    }

    /// A note for each card that met no score.
    pub(crate) fn left(self) -> impl Iterator<Item = Error> {
        let lines = |(name, cards): (String, VecDeque<Bowled>)| {
            cards.into_iter().map(move |card| (card.partner.line, name.clone()))
        };
        let mut left: Vec<(u64, String)> = self.0.into_values().flat_map(lines).collect();
        left.sort_unstable();
        left.into_iter().map(|(line, name)| {
            let whose = if name.is_empty() { "the nameless".to_owned() } else { format!("{name:.60}'s") };
            Error::from(ErrorKind::Unmatched)
                .because(format!("the recap has no score for {whose} card on line {line}"))
        })
    }
}

/// Pairs the cards and scores of one input. A bowler's cards above a row of scores, or else beneath it, are games of that
/// row if they are no more in number, no date parts them, and at least half of them agree.
pub(super) fn pair_within(rows: &mut [Row], items: &[Item]) {
    if rows.iter().all(|row| row.cards.is_empty()) || rows.iter().all(|row| scores(row).next().is_none()) {
        return;
    }
    let mut bowlers: HashMap<String, Vec<usize>> = HashMap::new();
    for (place, row) in
        rows.iter().enumerate().filter(|(_, row)| row.head.kind == Kind::Bowler && !row.bowler().is_empty())
    {
        bowlers.entry(key(row.bowler())).or_default().push(place);
    }
    for mut places in bowlers.into_values() {
        places.sort_by_key(|&place| rows[place].head.line);
        // The runs of cards, each with the row of scores that ends it.
        let mut runs: Vec<(Vec<Bowled>, Option<usize>)> = vec![(Vec::new(), None)];
        for place in places {
            let last = runs.len() - 1;
            runs[last]
                .0
                .extend(rows[place].cards.iter().filter_map(|card| items[card.item].card()).map(Bowled::of));
            if rows[place].cards.is_empty() {
                runs[last].1 = Some(place);
                runs.push((Vec::new(), None));
            }
        }
        for nth in 0..runs.len() {
            let Some(row) = runs[nth].1.map(|place| &mut rows[place]) else { continue };
            let _ = take_if_agreed(row, &mut runs[nth].0) || take_if_agreed(row, &mut runs[nth + 1].0);
        }
    }
}

fn take_if_agreed(row: &mut Row, cards: &mut Vec<Bowled>) -> bool {
    let (day, number) = (day_key(&row.head.facts.date), row.head.facts.game.parse::<usize>().ok());
    let is_own = |card: &Bowled| {
        card.may_be_on(&day) && number.zip(card.game).is_none_or(|(number, game)| number == game + 1)
    };
    let own: Vec<Bowled> = cards.iter().filter(|card| is_own(card)).take(row.width + 1).cloned().collect();
    let pairs = align(row, &own);
    let is_agreed = (1..=scores(row).count()).contains(&own.len()) && 2 * agreeing(row, &pairs) >= own.len();
    if is_agreed {
        give(row, &pairs);
        cards.retain(|card| !is_own(card));
    }
    is_agreed
}

/// The figure that each card goes with: that of its game's number, or else in order, from wherever most agree.
fn align(row: &Row, cards: &[Bowled]) -> Vec<(usize, Partner)> {
    let scores: Vec<usize> = scores(row).collect();
    let numbered = |card: &Bowled| {
        let nth = scores.iter().find(|&&nth| Some(row.figures[nth].slot.0) == card.game.map(Over::Game))?;
        Some((*nth, card.partner))
    };
    let by_number: Option<Vec<_>> = cards.iter().map(numbered).collect();
    let from = |first: usize| {
        scores[first..].iter().zip(cards).map(|(&nth, card)| (nth, card.partner)).collect::<Vec<_>>()
    };
    let in_order = || {
        (0..=scores.len().saturating_sub(cards.len()))
            .rev()
            .map(from)
            .max_by_key(|pairs| agreeing(row, pairs))
    };
    by_number.filter(|pairs| pairs.is_sorted_by(|a, b| a.0 < b.0)).or_else(in_order).unwrap_or_default()
}

fn agreeing(row: &Row, pairs: &[(usize, Partner)]) -> usize {
    pairs.iter().filter(|(nth, card)| card.score.is_some() && card.score == row.figures[*nth].value).count()
}

fn give(row: &mut Row, pairs: &[(usize, Partner)]) {
    pairs.iter().for_each(|&(nth, card)| row.figures[nth].card = Some(card));
}

/// Which of a row's figures are games that its bowler bowled.
fn scores(row: &Row) -> impl Iterator<Item = usize> {
    let is_own = |figure: &Figure| row.head.kind == Kind::Bowler && figure.is_game() && !figure.is_blind;
    (0..row.figures.len()).filter(move |&nth| is_own(&row.figures[nth]))
}

fn key(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
