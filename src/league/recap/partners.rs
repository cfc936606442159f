//! Finds the card of each bare score, by bowler, date and order, so that the two are compared and counted once.

use std::collections::{HashMap, VecDeque};

use super::rows::Row;
use crate::card::name::NameKey;
use crate::notation::date::day_key;
use crate::sheet::part::figure::Partner;
use crate::sheet::part::item::{Item, Kind};
use crate::sheet::part::slot::{Over, Pins};
use crate::{Card, Correction, Error, ErrorKind};

/// The most games of a log that are taken together as one night's.
const MOST_GAMES: usize = 12;

/// A card, as far as a recap needs it.
#[derive(Clone, Debug)]
struct Bowled {
    partner: Partner,
    written: Option<i32>,
    day: Vec<u16>,
    /// Which game of the night it is, from 0, if it says.
    game: Option<usize>,
}

impl Bowled {
    fn of(card: &Card) -> Self {
        let (game, totals) = (card.game().ok(), card.totals());
        let is_vouched = !totals.is_empty()
            && game.is_some_and(|game| {
                totals.all_fit(game) || card.check().corrections().first().is_some_and(Correction::is_sure)
            });
        let score = game.and_then(|game| game.final_score()).map(i32::from);
        Self {
            partner: Partner { line: card.line(), score, is_vouched, is_same_game: false },
            written: totals.game.or(totals.at(10)).map(|total| total.value.into()),
            day: day_key(card.date().unwrap_or_default()),
            game: number(card.game_number().unwrap_or_default()),
        }
    }
}

/// One bare score.
#[derive(Clone, Copy)]
struct Score {
    row: usize,
    figure: usize,
    game: Option<usize>,
    pins: Option<i32>,
    handicap: i32,
}

impl Score {
    /// Whether it is the card's score, with or without the handicap.
    fn is_right_by(&self, card: &Bowled) -> bool {
        card.partner
            .score
            .is_some_and(|score| [Some(score), Some(score + self.handicap)].contains(&self.pins))
    }

    /// A card's own slip may have been copied with its total.
    fn agrees_with(&self, card: &Bowled) -> bool {
        self.is_right_by(card) || (card.written.is_some() && card.written == self.pins)
    }
}

/// A bowler's row of scores, or a run of rows of one score each.
struct Series {
    scores: Vec<Score>,
    day: Vec<u16>,
}

impl Series {
    fn of(rows: &[Row], place: usize) -> Option<Self> {
        let row = &rows[place];
        let is_handicap = |slot: (Over, Pins)| slot.1 == Pins::Handicap && slot.0 != Over::Series;
        let handicap = row
            .figures
            .iter()
            .find(|figure| is_handicap(figure.slot))
            .and_then(|figure| figure.value)
            .unwrap_or(0);
        let score = |figure: usize| {
            let own = Some(&row.figures[figure])
                .filter(|own| row.head.kind == Kind::Bowler && own.is_game() && !own.is_blind)?;
            let game = match own.slot.0 {
                Over::Game(game) if row.width > 1 => Some(game),
                _ => number(&row.head.facts.game),
            };
            Some(Score { row: place, figure, game, pins: own.value, handicap })
        };
        let scores: Vec<Score> = (0..row.figures.len()).filter_map(score).collect();
        (!scores.is_empty()).then(|| Self { scores, day: day_key(&row.head.facts.date) })
    }

    /// Takes in the next row of a log, unless that begins another night.
    fn goes_on_with(&mut self, next: &Self, rows: &[Row]) -> bool {
        let (last, first) = (self.scores[self.scores.len() - 1], next.scores[0]);
        let goes_on = [last, first].iter().all(|score| rows[score.row].width == 1)
            && self.day == next.day
            && self.scores.len() < MOST_GAMES
            && (first.game.is_none() || first.game > last.game);
        self.scores.extend(goes_on.then_some(first));
        goes_on
    }

    /// Which of `cards` could be its games, up to one too many.
    fn may_have(&self, cards: &VecDeque<Bowled>) -> Vec<usize> {
        let is_own = |&nth: &usize| {
            let card = &cards[nth];
            card.day.iter().zip(&self.day).all(|(own, other)| own == other)
                && self
                    .scores
                    .iter()
                    .any(|score| score.game.zip(card.game).is_none_or(|(own, game)| own == game))
        };
        (0..cards.len()).filter(is_own).take(self.scores.len() + 1).collect()
    }

    /// The score of each card: that of its game's number, or else those in order of which the most agree.
    fn align(&self, cards: &[&Bowled]) -> Vec<Score> {
        let numbered = |card: &&Bowled| {
            self.scores.iter().position(|score| score.game.is_some() && score.game == card.game)
        };
        let by_number: Option<Vec<usize>> = cards.iter().map(numbered).collect();
        if let Some(places) = by_number.filter(|places| places.is_sorted_by(|a, b| a < b)) {
            return places.into_iter().map(|place| self.scores[place]).collect();
        }
        let (mut next, spare) = (0, self.scores.len() - cards.len());
        let mut take = |(nth, card): (usize, &&Bowled)| {
            next =
                (next..=nth + spare).find(|&place| self.scores[place].agrees_with(card)).unwrap_or(next) + 1;
            self.scores[next - 1]
        };
        cards.iter().enumerate().map(&mut take).collect()
    }

    /// Gives its scores their `own` of `cards`, if at least so many `halves` of them agree. They are surely the same games
    /// only if the cards are all there, and no more than one differs.
    fn take(
        &self,
        cards: &mut VecDeque<Bowled>,
        own: &[usize],
        halves: usize,
        are_all_there: bool,
        rows: &mut [Row],
    ) -> bool {
        let taken: Vec<&Bowled> = own.iter().map(|&nth| &cards[nth]).collect();
        let pairs = || self.align(&taken).into_iter().zip(&taken);
        let agreeing = pairs().filter(|(score, card)| score.agrees_with(card)).count();
        if own.is_empty() || 2 * agreeing < halves * own.len() {
            return false;
        }
        let is_same_game = are_all_there && agreeing + 1 >= self.scores.len();
        for (score, card) in pairs() {
            let pins = if score.is_right_by(card) { score.pins } else { card.partner.score };
            rows[score.row].figures[score.figure].card =
                Some(Partner { score: pins, is_same_game, ..card.partner });
        }
        own.iter().rev().for_each(|&nth| drop(cards.remove(nth)));
        true
    }
}

/// A bowler's series in order, each with the cards that come before it, and then the cards that come last.
type Runs = Vec<(VecDeque<Bowled>, Option<Series>)>;

/// The runs of each bowler, with the cards among `items`.
fn bowlers(rows: &[Row], items: &[Item]) -> HashMap<NameKey, Runs> {
    let (mut all, mut places) = (HashMap::<NameKey, Runs>::new(), (0..rows.len()).collect::<Vec<_>>());
    places.sort_by_key(|&place| rows[place].head.line);
    for place in places {
        let runs =
            all.entry(NameKey::of(rows[place].bowler())).or_insert_with(|| vec![(VecDeque::new(), None)]);
        let last = runs.len() - 1;
        runs[last]
            .0
            .extend(rows[place].cards.iter().filter_map(|card| items.get(card.item)?.card()).map(Bowled::of));
        let Some(series) = Series::of(rows, place).filter(|_| rows[place].cards.is_empty()) else { continue };
        let before = last.checked_sub(1).filter(|_| runs[last].0.is_empty());
        if !before
            .and_then(|before| runs[before].1.as_mut())
            .is_some_and(|before| before.goes_on_with(&series, rows))
        {
            runs[last].1 = Some(series);
            runs.push((VecDeque::new(), None));
        }
    }
    all
}

/// Pairs the cards and scores of one input. A bowler's cards above a row of scores, or else beneath it, are games of that
/// row if they are no more in number, no date parts them, and at least half of them agree.
pub(super) fn pair_within(rows: &mut [Row], items: &[Item]) {
    if rows.iter().all(|row| row.cards.is_empty())
        || !rows.iter().flat_map(|row| &row.figures).any(|figure| figure.is_game())
    {
        return;
    }
    for (_, mut runs) in bowlers(rows, items).into_iter().filter(|(name, _)| !name.is_empty()) {
        // With more nights than one, the cards might be of another.
        let is_alone = runs.len() == 2;
        for nth in 0..runs.len() {
            let Some(series) = runs[nth].1.take() else { continue };
            let mut take = |cards: &mut VecDeque<Bowled>| {
                let own = series.may_have(cards);
                let are_all_there =
                    own.len() == series.scores.len() && (is_alone || own.len() > 2 || !series.day.is_empty());
                own.len() <= series.scores.len() && series.take(cards, &own, 1, are_all_there, rows)
            };
            let _ = take(&mut runs[nth].0) || take(&mut runs[nth + 1].0);
        }
    }
}

/// Cards from another input, by their bowlers, that wait for their scores.
#[derive(Clone, Debug, Default)]
pub(crate) struct Waiting(HashMap<NameKey, (String, VecDeque<Bowled>)>);

impl Waiting {
    pub(crate) fn add(&mut self, card: &Card) {
        if card.errors().iter().all(|error| error.kind() != ErrorKind::Skipped) {
            let name = card.draft.bowler();
            self.0
                .entry(NameKey::of(name))
                .or_insert_with(|| (name.to_owned(), VecDeque::new()))
                .1
                .push_back(Bowled::of(card));
        }
    }

    /// Gives each series its bowler's next cards. Returns a note for each with a score that has none, and its item.
    pub(super) fn pair(&mut self, rows: &mut [Row], worksheet: Option<&str>) -> Vec<(usize, Error)> {
        let mut notes = Vec::new();
        for (name, runs) in bowlers(rows, &[]) {
            let mut all: Vec<Series> = runs.into_iter().filter_map(|(_, series)| series).collect();
            let alone = |series: &Series, rows: &[Row]| {
                series
                    .scores
                    .iter()
                    .copied()
                    .find(|score| rows[score.row].figures[score.figure].card.is_none())
            };
            let mut left = Vec::new();
            if let Some((_, cards)) = self.0.get_mut(&name) {
                let is_even = cards.len() == all.iter().map(|series| series.scores.len()).sum::<usize>();
                // Where there are cards for only some of the nights, those that agree have the first choice.
                for halves in if is_even { &[0][..] } else { &[1, 0] } {
                    let take = |series: &mut Series| {
                        let mut own = series.may_have(cards);
                        let is_dated =
                            !series.day.is_empty() && own.iter().all(|&nth| cards[nth].day == series.day);
                        let are_all_there = if is_dated { own.len() == series.scores.len() } else { is_even };
                        own.truncate(series.scores.len());
                        series.take(cards, &own, *halves, are_all_there, rows)
                    };
                    left.extend(all.extract_if(.., take));
                }
            }
            for score in left.iter().chain(&all).filter_map(|series| alone(series, rows)) {
                let note = Error::from(ErrorKind::Unmatched).because("no card was found for this score");
                let note = note.at(rows[score.row].figures[score.figure].place(worksheet));
                notes.push((rows[score.row].item, note.with_help("check the name and the date on the card")));
            }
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

fn number(game: &str) -> Option<usize> {
    game.parse::<usize>().ok()?.checked_sub(1)
}
