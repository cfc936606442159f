//! Which of a table's columns hold a night's figures: games, series, handicaps and totals.

use std::ops::Range;
use std::sync::Arc;

use super::block::Block;
use super::columns::Columns;
use super::header::Header;
use super::heading::Heading;
use super::occasion;
use super::profile::ColumnRole;
use crate::notation::facts::{Facts, Status};
use crate::sheet::absence::{Question, is_absent, plainest};
use crate::sheet::found::{Found, Founds};
use crate::sheet::keywords::{Term, is_average, is_other_figure, terms};
use crate::sheet::part::figure::{Figure, decimal, handicap as signed, value};
use crate::sheet::part::item::Posting;
use crate::sheet::part::slot::{Over, Pins, Slot};
use crate::sheet::source::Row;
use crate::sheet::source::cells::{Cell, cell};
use crate::sheet::text::kinds::spoken_of;

/// The most columns beside the games that are looked into.
const MOST_COLUMNS: usize = 24;

const EACH: Slot = (Over::Each, Pins::Handicap);
const SERIES: Slot = (Over::Series, Pins::Scratch);
const TOTAL: Slot = (Over::Series, Pins::Total);

/// One game of a table's row.
#[derive(Clone, Debug)]
pub(crate) struct GameColumns {
    /// All of its columns of marks, or its one of scores.
    pub(crate) span: Range<usize>,
    /// Where its score may stand if it has no marks, likeliest first.
    pub(crate) scores: Vec<usize>,
    pub(crate) around: Columns,
}

/// One bowler's games across a row, and the columns that go with them.
#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub(crate) places: Range<usize>,
    pub(crate) span: Range<usize>,
    names: Vec<usize>,
    /// Columns that may say that the bowler was absent.
    questions: Vec<(usize, Question)>,
    scores: Vec<Vec<usize>>,
    slots: Vec<(Slot, usize)>,
    /// Columns of figures that no sum can check.
    others: Vec<usize>,
    average: Option<usize>,
    /// The columns of a total and of the handicap that is in it, as the rows with marks show.
    raised: Option<(usize, usize)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub(crate) sides: Vec<Side>,
    /// The date and number, or the kind, at the top of each game's column, if it has any.
    headings: Vec<Option<Arc<Facts>>>,
}

impl Plan {
    /// `score` gives the score of the nth game in a row of the block.
    pub(crate) fn new(
        block: &Block<'_>,
        header: &Header,
        games: &[GameColumns],
        score: impl Fn(usize, usize) -> Option<i32>,
    ) -> Self {
        let start = |game: &GameColumns| game.around.names.iter().copied().fold(game.span.start, usize::min);
        let (mut sides, mut first) = (Vec::new(), 0);
        for own in games.chunk_by(|a, b| a.around.names == b.around.names) {
            let places = first..first + own.len();
            let span = if first == 0 { 0 } else { start(&own[0]) }
                ..games.get(places.end).map_or(header.width, start);
            let scores = |row| places.clone().filter_map(|place| score(place, row)).collect();
            let question = |column: usize| {
                let question = header.texts.get(column).map_or(Question::Other, |text| Question::of(text));
                let is_open = header.heading(column) != Heading::Team
                    && !own[0].around.names.contains(&column)
                    && own.iter().all(|game| !game.scores.contains(&column));
                (is_open && (question != Question::Other || column < span.start + 2 * MOST_COLUMNS))
                    .then_some((column, question))
            };
            let mut side = Side {
                names: own[0].around.names.clone(),
                questions: span.clone().filter_map(question).collect(),
                scores: own.iter().map(|game| game.scores.clone()).collect(),
                places: places.clone(),
                raised: raised(block, &own[0].around, |row| score(first, row)).filter(|_| own.len() == 1),
                average: span
                    .clone()
                    .find(|&column| header.texts.get(column).is_some_and(|text| is_average(text))),
                span,
                slots: Vec::new(),
                others: Vec::new(),
            };
            side.place(block, header, own, scores);
            sides.push(side);
            first = places.end;
        }
        let heading = |game: &GameColumns| {
            let text = header.texts.get(game.span.start)?;
            let kind = spoken_of(text).map(|kind| Facts { kind, ..Facts::default() });
            let is_game = matches!(header.heading(game.span.start), Heading::Game(Some(_)));
            kind.or_else(|| occasion::of(text).filter(|_| is_game)).map(Arc::new)
        };
        Self { sides, headings: games.iter().map(heading).collect() }
    }

    pub(crate) fn heading(&self, place: usize) -> Option<&Arc<Facts>> {
        self.headings[place].as_ref()
    }

    /// Adds a row's figures to what was `found` in it.
    pub(crate) fn post(&self, row: Row<'_>, cells: &[Cell], found: &mut Founds) {
        let is_plain =
            |side: &Side| side.slots.is_empty() && side.others.is_empty() && side.places.len() == 1;
        if self.sides.iter().all(is_plain) && !found.iter().any(|found| matches!(found, Found::Figures(..))) {
            return;
        }
        let (shared, text) = (Arc::from(row.text), |column: usize| &row.text[cell(cells, column)]);
        for (place, side) in self.sides.iter().enumerate() {
            let read =
                |slot: Slot, column: usize| Figure::read(slot, row.number, &shared, cell(cells, column));
            let is_blind = |column: usize| terms(text(column)).any(|term| term == Term::Blind);
            let answer = plainest(
                side.questions.iter().filter_map(|&(column, question)| question.answered(text(column))),
            );
            let is_absent =
                answer == Some(Status::Blind) || side.names.iter().any(|&column| is_absent(text(column)));
            let games = side.scores.iter().enumerate().filter_map(|(game, columns)| {
                let scratch = |&column: &usize| {
                    let handicap = side
                        .raised
                        .filter(|raised| raised.0 == column)
                        .and_then(|raised| signed(text(raised.1)));
                    Some(read((Over::Game(game), Pins::Scratch), column)?.less(handicap.unwrap_or(0)))
                };
                let all = || columns.iter().filter_map(scratch);
                // Beside a total, a small number under `Game` is only the game's number.
                let mut figure = all()
                    .find(|figure| figure.value > Some(12))
                    .or_else(|| all().find(|figure| figure.value.is_some()))
                    .or_else(|| all().next())?;
                figure.heading = self.heading(side.places.start + game).cloned();
                Some(
                    figure
                        .marked(answer.is_some())
                        .blinded(is_absent || columns.iter().any(|&column| is_blind(column))),
                )
            });
            let figures =
                games.chain(side.slots.iter().filter_map(|&(slot, column)| read(slot, column))).collect();
            let others =
                side.others.iter().filter(|&&column| text(column).contains(char::is_numeric)).count() as u64;
            // Leagues drop an average's fraction.
            let average = side.average.and_then(|column| decimal(text(column))).map(|average| average as u16);
            let posting = Posting {
                line: row.number,
                side: place,
                places: side.places.clone(),
                figures,
                others,
                average,
            };
            found.push(Found::Posting(Box::new(posting)));
        }
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = usize> {
        let of_side = |side: &Side| {
            side.scores
                .iter()
                .flatten()
                .copied()
                .chain(side.slots.iter().map(|slot| slot.1))
                .collect::<Vec<_>>()
        };
        self.sides.iter().flat_map(of_side)
    }

    pub(crate) fn role(&self, column: usize) -> Option<ColumnRole> {
        if self.sides.iter().any(|side| {
            side.questions.iter().any(|&(own, question)| {
                own == column && matches!(question, Question::Absent | Question::Present)
            })
        }) {
            return Some(ColumnRole::Status);
        }
        let (slot, _) = self.sides.iter().flat_map(|side| &side.slots).find(|(_, own)| *own == column)?;
        Some(match slot.1 {
            Pins::Scratch => ColumnRole::Series,
            Pins::Handicap => ColumnRole::Handicap,
            Pins::Total => ColumnRole::Sum,
        })
    }
}

/// A game's only total and its handicap, if the one is mostly the marks' `score` and the other.
fn raised(
    block: &Block<'_>,
    around: &Columns,
    score: impl Fn(usize) -> Option<i32>,
) -> Option<(usize, usize)> {
    let (total, handicap) = around.total.zip(around.handicap).filter(|_| around.sum.is_none())?;
    let is_raised = |row: usize| {
        let pins = signed(block.cell(row, handicap)).filter(|&pins| pins != 0)?;
        Some(value(block.cell(row, total))? == score(row)? + pins)
    };
    let all = || block.table_rows().filter_map(is_raised);
    (2 * all().filter(|&is_raised| is_raised).count() > all().count()).then_some((total, handicap))
}

/// What one row of the block would put in a column of sums: its scratch pins, its handicap, and its count of games.
type Sample = (usize, i32, Option<i32>, i32);

impl Side {
    fn place(
        &mut self,
        block: &Block<'_>,
        header: &Header,
        games: &[GameColumns],
        scores: impl Fn(usize) -> Vec<i32>,
    ) {
        // Where the first game has its own handicap and sum, each has.
        if games.len() == 1 || games[0].around.sum.is_some() {
            for (nth, GameColumns { around, .. }) in games.iter().enumerate() {
                let own = [(Pins::Handicap, around.handicap), (Pins::Total, around.sum)];
                self.slots.extend(
                    own.into_iter().filter_map(|(pins, column)| Some(((Over::Game(nth), pins), column?))),
                );
            }
        }
        let taken: Vec<usize> = games
            .iter()
            .flat_map(|game| game.span.clone().chain(game.scores.iter().copied()))
            .chain(self.slots.iter().map(|&(_, column)| column))
            .collect();
        let is_free = |column: &usize| {
            !taken.contains(column)
                && games[0].around.role(*column).is_none_or(|role| {
                    matches!(role, ColumnRole::Handicap | ColumnRole::Sum | ColumnRole::Total)
                })
        };
        let free: Vec<usize> = self.span.clone().filter(is_free).take(MOST_COLUMNS + games.len()).collect();
        let handicap = free.iter().copied().find(|&column| header.heading(column) == Heading::Handicap);
        let handicap = handicap.filter(|_| self.slots.is_empty());
        let sample = |row: usize| {
            let scores = Some(scores(row))
                .filter(|scores| !scores.is_empty() && scores.iter().all(|&pins| pins <= 300))?;
            Some((
                row,
                scores.iter().sum(),
                handicap.and_then(|column| signed(block.cell(row, column))),
                scores.len() as i32,
            ))
        };
        let samples =
            std::cell::LazyCell::new(|| block.table_rows().filter_map(sample).collect::<Vec<Sample>>());
        // A sum may or may not take in the scores of another kind that stand beside the games.
        let has_others = free.iter().any(|&column| {
            spoken_of(&header.texts[column]).is_some()
                && block.column(column).any(|text| value(text) > Some(30))
        });
        let mut each = EACH;
        for column in free.into_iter().filter(|&column| Some(column) != handicap) {
            let heading = header.heading(column);
            let is_sum =
                matches!(heading, Heading::Total | Heading::Scratch | Heading::Series | Heading::Handicap);
            let is_unknown = (heading.is_unknown() || heading == Heading::Team)
                && block.is_mostly(column, |text| value(text).is_some());
            let is_after = column >= games[games.len() - 1].span.end;
            let slot = match games.len() {
                1 => (heading == Heading::Series && !has_others).then_some(SERIES),
                _ if is_sum || (is_unknown && is_after) => {
                    let is_open = |slot: Slot| self.slots.iter().all(|(own, _)| *own != slot);
                    let found = by_content(block, column, &samples, is_sum, &is_open);
                    each = if found == Some(ONCE) { (Over::Series, Pins::Handicap) } else { each };
                    found.map(|found| MEANINGS[found].0).or(self.by_words(heading).filter(|_| !has_others))
                }
                _ => None,
            };
            let of_game = || {
                (0..games.len())
                    .find(|&game| is_unknown && is_with_handicap(block, column, &self.scores[game], handicap))
            };
            match slot.or_else(|| Some((Over::Game(of_game()?), Pins::Total))) {
                Some(slot) if self.slots.iter().all(|(own, _)| *own != slot) => {
                    self.slots.push((slot, column))
                }
                _ if is_sum || is_other_figure(&header.texts[column]) || (is_unknown && is_after) => {
                    self.others.push(column)
                }
                _ => {}
            }
        }
        self.slots.extend(handicap.map(|column| (each, column)));
    }

    fn by_words(&self, heading: Heading) -> Option<Slot> {
        let has_series = self.slots.iter().any(|(slot, _)| *slot == SERIES);
        match heading {
            Heading::Series | Heading::Scratch | Heading::Total => {
                Some(if has_series { TOTAL } else { SERIES })
            }
            Heading::Handicap => Some((Over::Series, Pins::Handicap)),
            _ => None,
        }
    }
}

/// What a column of sums may be, and how many times it counts the scratch pins, the handicap, and that for each game.
const MEANINGS: [(Slot, [i32; 3]); 4] = [
    (SERIES, [1, 0, 0]),
    (TOTAL, [1, 0, 1]),
    (TOTAL, [1, 1, 0]),
    ((Over::Series, Pins::Handicap), [0, 0, 1]),
];

/// The meaning in which the handicap is for the whole series.
const ONCE: usize = 2;

/// The meaning that most rows bear out. A column that words call a sum may have it nearest, as one wrong row does.
fn by_content(
    block: &Block<'_>,
    column: usize,
    samples: &[Sample],
    is_sum: bool,
    is_open: &dyn Fn(Slot) -> bool,
) -> Option<usize> {
    let misses = |[scratch, once, each]: [i32; 3]| {
        samples.iter().filter_map(move |&(row, pins, handicap, games)| {
            let handicap = handicap.or((once + each == 0).then_some(0))?;
            Some((value(block.cell(row, column))? - scratch * pins - (once + each * games) * handicap).abs())
        })
    };
    let hits = |meaning: &usize| misses(MEANINGS[*meaning].1).filter(|&miss| miss == 0).count();
    let (open, distance) = (
        || (0..MEANINGS.len()).filter(|&meaning| is_open(MEANINGS[meaning].0)),
        |meaning: &usize| misses(MEANINGS[*meaning].1).sum::<i32>(),
    );
    let best = open()
        .min_by_key(|meaning| (std::cmp::Reverse(hits(meaning)), distance(meaning)))
        .filter(|best| hits(best) > 0 && 2 * hits(best) >= misses([1, 0, 0]).count());
    let has_handicaps = samples.iter().any(|sample| sample.2.is_some());
    let is_total = is_sum
        && has_handicaps
        && block.header.is_some_and(|header| header.heading(column) == Heading::Total);
    best.or_else(|| open().filter(|_| is_total).min_by_key(distance))
}

/// Whether a column is mostly one game's score and the handicap.
fn is_with_handicap(block: &Block<'_>, column: usize, scores: &[usize], handicap: Option<usize>) -> bool {
    let fits = |row: usize| {
        let [own, score, handicap] =
            [Some(column), scores.first().copied(), handicap].map(|column| value(block.cell(row, column?)));
        Some(own? == score? + handicap.filter(|&pins| pins > 0)?)
    };
    let all = || block.table_rows().filter_map(fits);
    2 * all().filter(|&fits| fits).count() > all().count()
}
