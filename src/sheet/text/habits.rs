//! The habits of a sheet: what most of its lines plainly are, the rest probably are.

use super::figures::{Evidence, Series};
use super::names::is_numbered;
use crate::Options;
use crate::card::draft::Draft;
use crate::notation::word::{Class, Word, is_counting, words};
use crate::sheet::found::{Name, NameSource, Numbers};
use crate::sheet::keywords::{Likelihood, Term, is_all_terms, is_surname};
use crate::sheet::source::{Form, Row};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Habits {
    /// Each game begins with the number of its row.
    pub(crate) has_row_numbers: bool,
    /// Its games begin with bowlers' names.
    pub(crate) has_names: bool,
    /// Its games end with them.
    pub(crate) has_names_after: bool,
    /// Its games are finished and have names, so that a nameless scrap is none.
    pub(crate) has_whole_games: bool,
    /// It has lines of scores, and no marks.
    pub(crate) has_scores: bool,
    /// Those are one number to a line.
    pub(crate) lists_scores: bool,
    /// Most of them have no series.
    pub(crate) lack_series: bool,
    /// Its first game has no name above it, and its last has one beneath, so which go together is not known.
    has_names_beneath: bool,
    /// This line is all of the input.
    pub(crate) is_alone: bool,
    headings: Headings,
}

/// What stands above the games that have no name of their own.
#[derive(Clone, Copy, Debug, Default)]
struct Headings {
    games: usize,
    /// How many come straight after a line of words, and how many after one that is each kind of name.
    worded: usize,
    slight: usize,
    maybe: usize,
    sure: usize,
    is_first_headed: bool,
}

/// What a line is, read with no habits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    Game { is_named: bool, is_finished: bool, has_name_after: bool },
    Scores { is_named: bool, evidence: Evidence, series: Option<Series> },
    Words(Likelihood),
    Other,
}

impl Habits {
    /// How the lines of marks begin, which must be known before they can be read. `None` if there are none.
    pub(crate) fn of_openings(rows: &[Row<'_>]) -> Option<Self> {
        let (mut games, mut counting, mut last, mut has_names) = (0, 0, None, false);
        for text in rows
            .iter()
            .filter(|row| row.form == Form::Plain)
            .map(|row| row.text)
            .filter(|text| has_marks(text))
        {
            let all = || words(text, 0..text.len());
            let number = all().next().and_then(|first| Some((row_number(first.text)?, first.span.end)));
            let is_next = number.is_some_and(|(number, end)| {
                // In a list of balls the first number is a ball, unless the game is whole without it.
                let is_list = all()
                    .skip(1)
                    .take(6)
                    .all(|word| word.text.len() == 1 && word.text != "X" || word.text == "10");
                last.map_or(number == 1, |last: u32| last.checked_add(1) == Some(number))
                    && (!is_list
                        || games > 1
                        || Draft::of_line(&text[end..], Options::new()).choice.is_finished())
            });
            (games, counting, last) =
                (games + 1, counting + usize::from(is_next), number.map(|(number, _)| number));
            let label = all()
                .skip(usize::from(number.is_some()))
                .take_while(|word| word.class() == Class::Name)
                .last();
            has_names |= label.map(|word| word.text.trim_end_matches(':')).is_some_and(|word| {
                !word.starts_with(char::is_lowercase)
                    && (Term::of(word).is_none() || is_surname(word))
                    && !is_counting(word, false)
            });
        }
        (games > 0).then(|| Self {
            has_row_numbers: counting > 1 && 3 * counting >= 2 * games,
            has_names,
            ..Self::default()
        })
    }

    /// Only how its lines of marks begin.
    pub(crate) fn openings(self) -> Self {
        Self { has_row_numbers: self.has_row_numbers, has_names: self.has_names, ..Self::default() }
    }

    /// These habits, and those that the kinds of a block's lines show. With no games or scores, all stay as they were.
    pub(crate) fn with_lines(self, kinds: &[LineKind], before: Self) -> Self {
        let (mut headings, mut above) = (Headings::default(), None);
        let (mut games, mut whole, mut after, mut scores, mut listed, mut likely) = (0, 0, 0, 0, 0, 0);
        for &kind in kinds {
            let is_named = match kind {
                LineKind::Game { is_named, is_finished, has_name_after } => {
                    let has_name = is_named || has_name_after || above > Some(Likelihood::No);
                    (games, whole, after) = (
                        games + 1,
                        whole + usize::from(is_finished && has_name),
                        after + usize::from(has_name_after),
                    );
                    is_named
                }
                LineKind::Scores { is_named, evidence, .. } => {
                    match evidence {
                        Evidence::Listed => listed += 1,
                        Evidence::Likely => likely += usize::from(is_named),
                        _ => scores += 1,
                    }
                    is_named || evidence < Evidence::Plain
                }
                LineKind::Words(likelihood) => {
                    above = above.max(Some(likelihood));
                    continue;
                }
                LineKind::Other => continue,
            };
            if !is_named {
                headings.add(above);
            }
            above = None;
        }
        if games + scores + listed + likely == 0 {
            return before;
        }
        let series = |wanted| {
            kinds
                .iter()
                .filter(|kind| matches!(kind, LineKind::Scores { series, .. } if *series == Some(wanted)))
                .count()
        };
        let is_unmarked = whole == 0 && games <= scores;
        Self {
            has_names_after: after > 1 && 2 * after > games,
            has_whole_games: (whole > 0 && (3 * whole >= games || headings.sure > 0)) || scores > games,
            has_scores: (scores > 0 || likely > 1) && is_unmarked,
            lists_scores: games == 0 && ((listed > 1 && 3 * listed >= kinds.len()) || before.lists_scores),
            lack_series: series(Series::Sure) == 0 && series(Series::None) > series(Series::OrGame),
            has_names_beneath: headings.sure + headings.maybe + 1 >= headings.games.max(2)
                && (before.has_names_beneath
                    || (!headings.is_first_headed && above >= Some(Likelihood::Maybe))),
            headings,
            ..self
        }
    }

    /// Whether a line of words stands above every game, and is mostly a name.
    pub(crate) fn heads_each_game(&self) -> bool {
        let Headings { games, worded, slight, maybe, sure, .. } = self.headings;
        worded == games && 2 * (slight + maybe + sure) >= games.max(1)
    }

    pub(crate) fn are_scores_usual(&self) -> bool {
        self.has_scores || self.lists_scores
    }

    /// What a line that could be a name is in this sheet.
    pub(crate) fn judge(&self, name: Name) -> Name {
        if self.has_names_beneath && name.source == NameSource::Stray {
            return Name {
                source: NameSource::Rival,
                likelihood: name.likelihood.min(Likelihood::Maybe),
                ..name
            };
        }
        Name { source: self.source_of(&name), ..name }
    }

    fn source_of(&self, name: &Name) -> NameSource {
        let Headings { games, slight, maybe, sure, is_first_headed, .. } = self.headings;
        let is_phrase = name.text.split(' ').skip(1).any(|word| word.starts_with(char::is_lowercase));
        let is_usual = match name.likelihood {
            Likelihood::Sure => is_first_headed || sure > 1,
            Likelihood::No => false,
            _ if !is_first_headed => false,
            _ if is_all_terms(&name.text) => self.heads_each_game() && sure + maybe > 0 && games > 1,
            _ if is_phrase => self.heads_each_game() && sure == 0 && maybe > 1,
            Likelihood::Maybe => true,
            Likelihood::Slight => games == 1 || slight + maybe + sure > 1,
        };
        match name.source {
            NameSource::Stray if is_usual => NameSource::Usual,
            NameSource::Stray
                if name.likelihood < Likelihood::Sure && sure + maybe > usize::from(sure == 0) =>
            {
                NameSource::Rival
            }
            source => source,
        }
    }
}

impl Headings {
    fn add(&mut self, above: Option<Likelihood>) {
        self.is_first_headed |= self.games == 0 && above > Some(Likelihood::No);
        self.games += 1;
        self.worded += usize::from(above.is_some());
        match above {
            Some(Likelihood::Slight) => self.slight += 1,
            Some(Likelihood::Maybe) => self.maybe += 1,
            Some(Likelihood::Sure) => self.sure += 1,
            _ => {}
        }
    }
}

/// Whether a line is long enough for a game, and has some marks that are no totals.
fn has_marks(text: &str) -> bool {
    let all = || words(text, 0..text.len());
    let is_mark = |word: &Word<'_>| {
        matches!(word.class(), Class::Frame | Class::Number | Class::Dash | Class::Doubtful)
    };
    (text.len() > 16 || text.contains(':'))
        && (!text.starts_with('#') || is_numbered(text))
        && (all().take(24).filter(is_mark).nth(1).is_some()
            || all().take(8).any(|word| word.text.len() > 11 && is_mark(&word)))
        && Numbers::of_line(text, 0..text.len()).is_none_or(|numbers| !numbers.look_like_totals())
}

pub(crate) fn row_number(word: &str) -> Option<u32> {
    word.trim_start_matches('#')
        .trim_end_matches(['.', ')', ':'])
        .parse()
        .ok()
        .filter(|_| !word.starts_with(['0', '+']))
}
