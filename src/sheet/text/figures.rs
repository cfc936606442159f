//! What the figures of a line of scores stand for: games, their series, a handicap, or none of those.

use std::ops::Range;

use super::label::{LabelKind, person_in, read_score_label};
use super::names::{likelihood, name_on};
use super::scores::{ScoreLine, Separator};
use crate::card::draft::Draft;
use crate::notation::tail::LEAST_PLAIN_SCORE;
use crate::sheet::keywords::{Likelihood, TALK, Term, is_all_terms, terms};
use crate::sheet::part::figure::{LEAST_HIGH_SCORE, PERFECT, pins};
use crate::sheet::part::item::RowKind;
use crate::sheet::part::slot::{Extent, Pins, Slot};
use crate::sheet::row_item::{Entry, Figures, Naming};
use crate::sheet::skip_reason::SkipReason;
use crate::sheet::unread::bare_score;
use crate::{Error, ErrorKind};

/// A line with no number as high as this is of points, lanes or pages.
const LEAST_LIKELY_SCORE: i32 = 20;

/// A figure above this is a year or the like. It is not even a mistyped score, or one game of a team.
const MOST_FOR_ONE_FIGURE: i32 = 999;

/// A last figure that is within this many percent of the sum of three games or more is their series, with a mistake.
const NEAR_PERCENT: i32 = 20;

/// How certain it is that a line holds scores, weakest first. The sheet's habits decide how much is enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Certainty {
    /// Its numbers can be read in two ways, or its label is not a name. It is never taken.
    Unclear,
    /// One number, as in `Ann 150` or `150`. It is taken in a list of such lines.
    Listed,
    /// Low scores, or a label that may be not a name. It is taken among other lines of scores.
    Likely,
    Plain,
    /// Its series is the sum of its scores, so it is taken even if it could be frames.
    AddsUp,
}

/// What the last number in a line of several scores is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ending {
    Game,
    /// The sum of the others, which could be a game too: `120 95 215`.
    #[default]
    SeriesOrGame,
    Series,
}

/// A line of scores or sums, with a place for each figure.
#[derive(Debug)]
pub(crate) struct FigureLine {
    pub(crate) entry: Entry,
    pub(crate) figures: Figures,
    pub(crate) certainty: Certainty,
    /// `None` if it has too few figures to show.
    pub(crate) ending: Option<Ending>,
    pub(crate) remark: Range<usize>,
}

/// How the sheet writes such lines.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ScoreLineHabits {
    /// What its lines end in, which settles a last figure that could be either.
    pub(crate) ending: Ending,
    /// Its lines have bowlers' names, so `Friday` is one too.
    pub(crate) has_bowlers: bool,
}

impl FigureLine {
    /// What `line` stands for, given an empty `draft` of its row.
    pub(crate) fn of(mut line: ScoreLine, mut draft: Box<Draft>, style: ScoreLineHabits) -> Self {
        let label = read_score_label(line.label.clone(), &mut draft, style.has_bowlers);
        let mut naming = Naming::of(&draft);
        let numbers = FigureValues { text: &draft.text };
        let kind = match label {
            LabelKind::Figures(kind) => kind,
            _ if numbers.is_labelled_series(&line, &draft.name) => RowKind::Sum,
            _ => RowKind::Bowler,
        };
        numbers.find_handicap(&mut line, kind);
        let written =
            line.figures.len() + usize::from(line.sum.is_some()) + usize::from(line.aside.is_some());
        let usual_ending = if kind == RowKind::Bowler { style.ending } else { Ending::Series };
        let series = numbers.series(&line, usual_ending == Ending::Game);
        let certainty = match kind {
            RowKind::Bowler => numbers.certainty(&line, &series, label),
            _ => Certainty::Plain,
        };
        if usual_ending == Ending::SeriesOrGame
            && let Some(sum) = series.possible_third_game()
        {
            draft.doubt(series_or_game(&draft.text[sum.clone()]), sum);
        }
        let slots = series.slots(&line, kind);
        let others = written - series.games.len() - usize::from(series.sum.is_some());
        let figures = Figures { kind, first: slots[0].1.clone(), slots, others: others as u64 };
        if kind != RowKind::Bowler {
            naming = Naming::OnRow;
        } else if let (LabelKind::None, Some(name)) =
            (label, name_in(&draft.text[line.remark.clone()], style))
        {
            (draft.name, naming) = (name, Naming::After);
        }
        let ending = (written > 2).then_some(series.ending);
        Self { entry: Entry { draft, naming }, figures, certainty, ending, remark: line.remark }
    }

    /// Whether any of its figures is a score of three digits.
    pub(crate) fn has_high_score(&self) -> bool {
        let numbers = FigureValues { text: &self.entry.draft.text };
        self.figures.slots.iter().any(|(_, span)| (LEAST_HIGH_SCORE..=PERFECT).contains(&numbers.value(span)))
    }

    pub(crate) fn is_surely_a_named_bowlers(&self) -> bool {
        self.figures.kind == RowKind::Bowler
            && self.entry.naming == Naming::OnRow
            && self.certainty >= Certainty::Plain
    }

    /// The reason to skip these scores, if they are in a chat message and their bowler is unclear.
    pub(crate) fn skip_reason_in_chat(&self) -> Option<SkipReason> {
        let Entry { draft, naming } = &self.entry;
        // A phone gives any first word a capital, so only a colon or a dash shows that it is a name.
        let is_closed = draft.text[..self.figures.first.start].trim_end().ends_with([':', '-', '–', '—']);
        let is_name = is_closed && likelihood(&draft.name) == Likelihood::Sure && !TALK.has(&draft.name);
        match naming {
            _ if self.figures.kind != RowKind::Bowler => None,
            Naming::OnRow if !is_name => Some(SkipReason::CHAT_WORDS_BEFORE_SCORES),
            Naming::OnRow | Naming::After => None,
            _ => person_in(&draft.text[self.remark.clone()]).map(|_| SkipReason::CHAT_MENTIONS_BOWLER),
        }
    }
}

fn series_or_game(figure: &str) -> Error {
    Error::from(ErrorKind::UncheckedSum)
        .because(format!("{figure} was read as the sum of two games, but it could be a third game"))
        .with_help("put `=` before a series; if this is a game, add the series of all three after it")
}

/// The bowler named by a remark, as in `150 160 - Ann`. A lower-case word counts only if other lines have names.
fn name_in(remark: &str, style: ScoreLineHabits) -> Option<String> {
    let remark = remark.trim_start_matches(['-', '–', '—', ' ']);
    let name = name_on(remark.strip_prefix('(').map_or(remark, |inside| inside.trim_end_matches(')')));
    let least =
        if style.has_bowlers && !name.text.contains(' ') { Likelihood::Maybe } else { Likelihood::Sure };
    (name.likelihood >= least).then_some(name.text)
}

/// Which of a line's figures are games, and which is their sum.
struct SeriesParts {
    /// Places in the line's figures.
    games: Range<usize>,
    sum: Option<Range<usize>>,
    ending: Ending,
    adds_up: bool,
}

impl SeriesParts {
    /// The sum of two games, if it could be a third. The sum of more games is too unlikely to be bowled as well.
    fn possible_third_game(&self) -> Option<Range<usize>> {
        self.sum.clone().filter(|_| self.ending == Ending::SeriesOrGame && self.games.len() == 2)
    }

    fn slots(&self, line: &ScoreLine, kind: RowKind) -> Vec<(Slot, Range<usize>)> {
        let is_one_figure = self.games.len() == 1 && self.sum.is_none();
        // The one figure of `Total: 480` is a series, and the handicap of `Ann: 150 + 30 = 180` is one game's.
        let whole = if is_one_figure && kind == RowKind::Bowler { Extent::Game(0) } else { Extent::Series };
        let mut slots = Vec::new();
        for (nth, span) in line.figures[self.games.clone()].iter().enumerate() {
            slots
                .push(((if is_one_figure { whole } else { Extent::Game(nth) }, Pins::Scratch), span.clone()));
        }
        if let Some(sum) = &self.sum {
            slots.push(((Extent::Series, Pins::Scratch), sum.clone()));
        }
        if let Some((handicap, total)) = &line.handicap {
            slots.push(((whole, Pins::Handicap), handicap.clone()));
            slots.push(((whole, Pins::Total), total.clone()));
        }
        slots
    }
}

/// Does arithmetic on the figures of one row.
struct FigureValues<'a> {
    text: &'a str,
}

impl FigureValues<'_> {
    /// The pins of a figure. One that has none, such as `DNB`, adds nothing.
    fn value(&self, span: &Range<usize>) -> i32 {
        pins(&self.text[span.clone()]).unwrap_or(0)
    }

    fn values(&self, spans: &[Range<usize>]) -> Vec<i32> {
        spans.iter().map(|span| self.value(span)).collect()
    }

    /// In `Ann Series: 480` the word could be a surname, but the figure is not a game.
    fn is_labelled_series(&self, line: &ScoreLine, name: &str) -> bool {
        terms(name).next_back().is_some_and(Term::is_sum) && self.value(&line.figures[0]) > PERFECT
    }

    /// The grammar takes `150 + 30 = 180` for two games and their sum. It is a score, its handicap and their total.
    fn find_handicap(&self, line: &mut ScoreLine, kind: RowKind) {
        let (Separator::Plus, [_, second], Some(total)) = (line.separator, &line.figures[..], &line.sum)
        else {
            return;
        };
        if kind != RowKind::Bowler || self.value(second) < LEAST_HIGH_SCORE {
            line.handicap = Some((second.clone(), total.clone()));
            line.figures.truncate(1);
            line.sum = None;
        }
    }

    /// Finds the sum: after its sign, in brackets, or as a bare figure. Numbers that it leaves out are not games.
    fn series(&self, line: &ScoreLine, lacks_series: bool) -> SeriesParts {
        let values = self.values(&line.figures);
        let count = values.len();
        // The games that end before the nth figure, and add up to `sum`.
        let games_of = |end: usize, sum: i32| {
            (0..end.saturating_sub(1))
                .find(|&first| values[first..end].iter().sum::<i32>() == sum)
                .map(|first| first..end)
        };
        let sure = |end: usize, sum: &Range<usize>| {
            let games = games_of(end, self.value(sum));
            SeriesParts {
                adds_up: games.is_some(),
                games: games.unwrap_or(0..end),
                sum: Some(sum.clone()),
                ending: Ending::Series,
            }
        };
        let is_sum_of_all = |end: usize, sum: i32| games_of(end, sum) == Some(0..end);
        if let Some(sum) = &line.sum {
            return sure(count, sum);
        }
        let is_bare_sum = |&nth: &usize| values[nth] > PERFECT && games_of(nth, values[nth]).is_some();
        if let Some(nth) = (0..count).find(is_bare_sum) {
            return sure(nth, &line.figures[nth]);
        }
        let is_series = |sum: &&Range<usize>| {
            is_sum_of_all(count, self.value(sum)) || is_wrong_series(&values, self.value(sum))
        };
        if let Some(sum) = line.aside.as_ref().filter(is_series) {
            return sure(count, sum);
        }
        let (last, last_span) = (count - 1, &line.figures[count - 1]);
        match is_sum_of_all(last, values[last]) {
            true if !lacks_series => SeriesParts { ending: Ending::SeriesOrGame, ..sure(last, last_span) },
            false if is_wrong_series(&values[..last], values[last]) => sure(last, last_span),
            _ => SeriesParts { games: 0..count, sum: None, ending: Ending::Game, adds_up: false },
        }
    }

    /// How clearly the figures are one bowler's scores.
    fn certainty(&self, line: &ScoreLine, series: &SeriesParts, label: LabelKind) -> Certainty {
        let games = self.values(&line.figures[series.games.clone()]);
        let highest = games.iter().copied().max().unwrap_or(0);
        let remark = &self.text[line.remark.clone()];
        let is_set_off = remark.is_empty() || remark.starts_with(['(', '[', '-', '–', '—', '#']);
        let may_hide_score = series.sum.is_none() && !is_set_off && has_score_or_series(remark);
        let is_high = highest >= LEAST_HIGH_SCORE;
        match games[..] {
            _ if label == LabelKind::Talk || highest < LEAST_LIKELY_SCORE || may_hide_score => {
                Certainty::Unclear
            }
            _ if series.adds_up && (is_high || line.sum.is_some()) => Certainty::AddsUp,
            [_] if series.sum.is_some() || highest > MOST_FOR_ONE_FIGURE => Certainty::Unclear,
            [_] => self.certainty_of_one(line, label, is_set_off),
            _ if series.sum.is_none() && are_unclear(&games, line.separator, is_set_off) => {
                Certainty::Unclear
            }
            [_, _] if matches!(label, LabelKind::Name { is_sure: false, is_set_off: false }) => {
                Certainty::Likely
            }
            _ if is_high || series.sum.as_ref().is_some_and(|sum| self.value(sum) >= LEAST_HIGH_SCORE) => {
                Certainty::Plain
            }
            _ => Certainty::Likely,
        }
    }

    /// One number proves nothing by itself, so its label must.
    fn certainty_of_one(&self, line: &ScoreLine, label: LabelKind, has_clear_remark: bool) -> Certainty {
        let score = self.value(&line.figures[0]);
        let name = self.text[line.label.clone()].trim_end();
        let by_height = if score >= LEAST_HIGH_SCORE { Certainty::Plain } else { Certainty::Likely };
        match label {
            LabelKind::Occasion | LabelKind::Name { is_sure: true, is_set_off: true } => by_height,
            LabelKind::Name { is_sure: true, .. } if line.handicap.is_some() => by_height,
            LabelKind::Name { is_set_off: true, .. } if !name.contains(' ') && !is_all_terms(name) => {
                Certainty::Likely
            }
            // In `Ann 1 150` the digit may be part of the name, or the number of the game.
            LabelKind::Name { is_sure: false, .. }
                if name.ends_with(char::is_numeric) || is_all_terms(name) =>
            {
                Certainty::Unclear
            }
            _ if score > PERFECT => Certainty::Unclear,
            _ if has_clear_remark || likelihood(&self.text[line.remark.clone()]) == Likelihood::Sure => {
                Certainty::Listed
            }
            _ => Certainty::Unclear,
        }
    }
}

/// In `Ben 124 157 i5 = 376` the remark begins at a mistyped game, and only the series after it shows that.
fn has_score_or_series(remark: &str) -> bool {
    let series = remark.rsplit_once('=').and_then(|(_, figure)| pins(figure.trim()));
    bare_score(remark).is_some() || series > Some(PERFECT)
}

/// Whether a figure was clearly meant as the sum of these games, although it is wrong.
fn is_wrong_series(games: &[i32], figure: i32) -> bool {
    let (sum, highest) = (games.iter().sum::<i32>(), games.iter().copied().max().unwrap_or(0));
    match games.len() {
        0 | 1 => false,
        // It is nearer to their sum than to any of them.
        _ if figure > PERFECT => 2 * figure > sum + highest,
        2 => false,
        _ => 100 * (figure - sum).abs() <= NEAR_PERCENT * sum && figure > highest,
    }
}

/// Whether several figures, with no sum to confirm them, could just as well be something other than scores.
fn are_unclear(games: &[i32], separator: Separator, has_clear_remark: bool) -> bool {
    let is_high = |pins: &i32| (LEAST_HIGH_SCORE..=PERFECT).contains(pins);
    let is_small = |pins: &i32| (1..LEAST_PLAIN_SCORE as i32).contains(pins);
    // `Ann 20 150 161` has a handicap, a lane or a bad game, and `Ann 150 161 320 160` a series or a slip.
    let has_stray =
        games.iter().any(is_small) && games.iter().all(|pins| is_small(pins) || *pins >= LEAST_HIGH_SCORE);
    let has_series_within = (2..games.len() - 1)
        .any(|nth| is_wrong_series(&games[..nth], games[nth]) && games[nth] <= MOST_FOR_ONE_FIGURE);
    match separator {
        _ if has_series_within || (has_stray && games.iter().any(is_high)) => true,
        Separator::Gap => false,
        // `50/50`, and a score that is run into its series.
        Separator::Stroke => {
            games.iter().any(|&pins| pins > PERFECT) || (games.len() == 2 && !games.iter().any(is_high))
        }
        // `150 - 100 over`, and `150 + 30`.
        Separator::SpacedDash => games.len() == 2 && !has_clear_remark,
        Separator::Plus => games.len() == 2,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;

    /// The name and the figures of a line that is taken in any sheet of scores, with `=` before a series.
    fn read(text: &str) -> Option<String> {
        let mut draft = Box::new(Draft::new(Options::new()));
        draft.reset(text, 1);
        let line = FigureLine::of(ScoreLine::of(text, 0..text.len())?, draft, ScoreLineHabits::default());
        let mut written = format!("{}:", line.entry.draft.name);
        for ((extent, _), span) in &line.figures.slots {
            written += if *extent == Extent::Series { " =" } else { " " };
            written += &text[span.clone()];
        }
        (line.certainty >= Certainty::Likely).then_some(written)
    }

    #[test]
    fn only_scores_and_their_sums_are_taken() {
        let cases = [
            ("Ann: 180 165 190 felt great", "Ann: 180 165 190"),
            ("Jan 6 156 172 143", "Jan 6: 156 172 143"),
            ("Marlo (168) 222-183-221=626 (209)", "Marlo: 222 183 221 =626"),
            ("Ann 155 58 196 209 209 = 614", "Ann: 196 209 209 =614"),
            ("Ann 150 160 170 480 160", "Ann: 150 160 170 =480"),
            ("Ann 150 160 (200)", "Ann: 150 160"),
            ("Bob 2 150 160 (310)", "Bob 2: 150 160 =(310)"),
            ("150 160 = 310 - Ann", "Ann: 150 160 =310"),
            ("Ann 169 18O 199", "Ann: 169 18O 199"),
            ("Series: 1,480 (avg 160)", "Series: =1,480"),
        ];
        for (text, wanted) in cases {
            assert_eq!(read(text).as_deref(), Some(wanted), "{text}");
        }
    }

    #[test]
    fn numbers_that_could_be_something_else_are_not_taken() {
        let texts = [
            "Ann (150)",
            "Ann 150 + 30",
            "Ann 177, 60 above her 117",
            "Ann 20 150 161",
            "Ann 150 160 170 490 163",
            "Ann got 150 160",
            "50/50 winner: Sue",
            "Tel 212-555-1234",
        ];
        for text in texts {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
