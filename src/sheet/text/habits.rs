//! Learns how a sheet is usually written from its clear lines, so that unclear lines can be read the same way.

use super::figures::{Certainty, Ending, ScoreLineHabits};
use super::names::{is_numbered, likelihood};
use super::word_counts::is_prose;
use crate::Options;
use crate::card::draft::Draft;
use crate::notation::vocabulary::is_counting;
use crate::notation::word::{Class, Word, words};
use crate::sheet::keywords::{Likelihood, is_all_terms};
use crate::sheet::row_item::{Name, NameSource, NumberRow};
use crate::sheet::source::{Form, Row};

/// One line may be chance, but this many make a habit.
const SEVERAL: usize = 2;

/// A card that is copied with a cell to a line has at least a line for each frame, and a few of them are marks.
const LEAST_CELLS: usize = 10;
const LEAST_MARK_CELLS: usize = 3;

/// The start of a line is enough to show how it begins.
const OPENING_WORDS: usize = 24;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Habits {
    /// Each game begins with the number of its row.
    pub(crate) has_row_numbers: bool,
    /// Its lines of marks begin with bowlers' names.
    pub(crate) has_names: bool,
    /// Its lines of marks end with bowlers' names.
    pub(crate) has_names_after: bool,
    /// Its games are finished and named, so a few stray marks without a name are not a game.
    pub(crate) has_whole_games: bool,
    /// It has lines of scores, and no marks.
    pub(crate) has_scores: bool,
    /// Its scores are listed one to a line.
    pub(crate) lists_scores: bool,
    /// It is a chat, in which a line with no stamp continues the message above.
    pub(crate) is_chat: bool,
    /// Its lines are the cells of a card, which cannot be put together again.
    pub(crate) is_in_cells: bool,
    pub(crate) style: ScoreLineHabits,
    /// This line is all of the input.
    pub(crate) is_alone: bool,
    /// Names may come below their games: the first game has none above it, and the last has one below. It is then
    /// unclear which name goes with which game.
    has_names_beneath: bool,
    lines_above: LinesAbove,
}

/// What a line is, read with no habits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    Game {
        is_named: bool,
        is_finished: bool,
        has_name_after: bool,
    },
    Scores {
        is_named: bool,
        certainty: Certainty,
        ending: Option<Ending>,
    },
    /// One frame or one ball, and nothing else.
    Cell,
    /// One larger number, or a few.
    Number,
    WordList(Likelihood),
    Other,
}

impl LineKind {
    pub(crate) fn is_bowling(&self) -> bool {
        matches!(self, Self::Game { .. } | Self::Scores { .. })
    }
}

/// How many lines of a block are of each kind.
#[derive(Debug, Default)]
struct LineCounts {
    games: usize,
    whole_games: usize,
    names_after: usize,
    named_games: usize,
    scores: usize,
    likely_scores: usize,
    listed_scores: usize,
    cells: usize,
    numbers: usize,
    /// The lines of scores that end in a game, in what may be a series, and in a sure one.
    endings: [usize; 3],
    lines_above: LinesAbove,
    /// The likeliest name since the last game, if any words have come.
    above: Option<Likelihood>,
}

/// Counts of what comes above the games that have no name on their line.
#[derive(Clone, Copy, Debug, Default)]
struct LinesAbove {
    games: usize,
    /// How many come after a line of words, after one that could be a name, after a likely name, and after a sure one.
    worded: usize,
    possible: usize,
    likely: usize,
    sure: usize,
    is_first_headed: bool,
}

impl LineCounts {
    fn add(&mut self, kind: LineKind) {
        match kind {
            LineKind::Game { is_named, is_finished, has_name_after } => {
                let has_name = is_named || has_name_after || self.above > Some(Likelihood::No);
                self.games += 1;
                self.whole_games += usize::from(is_finished && has_name);
                self.names_after += usize::from(has_name_after);
                self.pass_game(is_named);
            }
            LineKind::Scores { is_named, certainty, ending } => {
                match certainty {
                    Certainty::Unclear | Certainty::Listed => self.listed_scores += 1,
                    Certainty::Likely => self.likely_scores += usize::from(is_named),
                    Certainty::Plain | Certainty::AddsUp => self.scores += 1,
                }
                if let Some(ending) = ending {
                    self.endings[ending as usize] += 1;
                }
                self.pass_game(is_named);
            }
            LineKind::Cell => self.cells += 1,
            LineKind::Number => self.numbers += 1,
            LineKind::WordList(likelihood) => self.above = self.above.max(Some(likelihood)),
            LineKind::Other => {}
        }
    }

    fn pass_game(&mut self, is_named: bool) {
        let above = self.above.take();
        if is_named {
            self.named_games += 1;
            return;
        }
        let lines_above = &mut self.lines_above;
        lines_above.is_first_headed |= lines_above.games == 0 && above > Some(Likelihood::No);
        lines_above.games += 1;
        lines_above.worded += usize::from(above.is_some());
        lines_above.possible += usize::from(above >= Some(Likelihood::Slight));
        lines_above.likely += usize::from(above >= Some(Likelihood::Maybe));
        lines_above.sure += usize::from(above == Some(Likelihood::Sure));
    }

    /// One line whose last figure is the sum of the others may be chance, but several are not.
    fn usual_ending(&self) -> Ending {
        match self.endings {
            [in_game, in_either, 0] if in_game > in_either => Ending::Game,
            [in_game, in_either, in_series] if in_either + in_series >= in_game + SEVERAL => Ending::Series,
            _ => Ending::SeriesOrGame,
        }
    }

    fn is_in_cells(&self) -> bool {
        let lines = self.cells + self.numbers + self.listed_scores;
        self.whole_games == 0 && self.cells >= LEAST_MARK_CELLS.max(self.games) && lines >= LEAST_CELLS
    }

    /// Whether a name ends the block, and all its games but the first have one above them.
    fn may_have_names_beneath(&self, had_them: bool) -> bool {
        let LinesAbove { games, likely, is_first_headed, .. } = self.lines_above;
        let ends_in_name = !is_first_headed && self.above >= Some(Likelihood::Maybe);
        likely + 1 >= games.max(SEVERAL) && (had_them || ends_in_name)
    }
}

impl Habits {
    /// How the lines of marks begin, which must be known before they can be read. `None` if there are none.
    pub(crate) fn of_openings(rows: &[Row<'_>]) -> Option<Self> {
        let plain = rows.iter().filter(|row| row.form == Form::Plain).map(|row| row.text);
        let lines: Vec<&str> = plain.filter(|text| has_marks(text)).collect();
        let mut next_number = 1;
        let mut counted = 0;
        for (nth, text) in lines.iter().enumerate() {
            let number = row_number(text);
            // In a list of balls the first number is a ball, unless the count has gone on for a while.
            if number
                .is_some_and(|(number, end)| number == next_number && (nth >= SEVERAL || !is_ball(text, end)))
            {
                counted += 1;
            }
            next_number = number.map_or(1, |(number, _)| number.saturating_add(1));
        }
        (!lines.is_empty()).then(|| Self {
            has_row_numbers: counted >= SEVERAL && is_most(counted, lines.len()),
            has_names: lines.iter().any(|text| begins_with_name(text)),
            ..Self::default()
        })
    }

    /// Only how its lines of marks begin.
    pub(crate) fn openings(self) -> Self {
        Self { has_row_numbers: self.has_row_numbers, has_names: self.has_names, ..Self::default() }
    }

    /// Adds the habits that a block's lines show. If it has no games or scores, the habits from `before` are kept.
    pub(crate) fn with_lines(self, kinds: &[LineKind], before: Self) -> Self {
        let mut counts = LineCounts::default();
        kinds.iter().for_each(|&kind| counts.add(kind));
        let LineCounts { games, whole_games, scores, likely_scores, listed_scores, lines_above, .. } = counts;
        if games + scores + likely_scores + listed_scores + counts.cells == 0 {
            return before;
        }
        let has_whole_games = whole_games > 0 && (is_fair_share(whole_games, games) || lines_above.sure > 0);
        let has_scores = scores > 0 || likely_scores >= SEVERAL;
        let is_list = listed_scores >= SEVERAL && is_fair_share(listed_scores, kinds.len());
        Self {
            has_names_after: lines_above.sure == 0
                && counts.names_after >= SEVERAL
                && is_most(counts.names_after, games),
            has_whole_games: has_whole_games || scores > games,
            has_scores: has_scores && whole_games == 0 && games <= scores,
            lists_scores: games == 0 && (is_list || before.lists_scores),
            is_in_cells: counts.is_in_cells(),
            style: ScoreLineHabits { ending: counts.usual_ending(), has_bowlers: counts.named_games > 0 },
            has_names_beneath: counts.may_have_names_beneath(before.has_names_beneath),
            lines_above,
            ..self
        }
    }

    /// How certain a line must be to be read as scores in this sheet.
    pub(crate) fn least_certainty(&self, is_legal_game: bool) -> Certainty {
        if self.lists_scores {
            Certainty::Listed
        } else if self.has_scores {
            Certainty::Likely
        } else if is_legal_game {
            Certainty::AddsUp
        } else {
            Certainty::Plain
        }
    }

    /// Whether its bowlers stand only before their marks, so that even `Pins:` there is one.
    pub(crate) fn names_games_on_their_lines(&self) -> bool {
        self.style.has_bowlers && self.lines_above.possible == 0
    }

    /// Whether a line of words stands above every game, and is mostly a name.
    pub(crate) fn heads_each_game(&self) -> bool {
        let LinesAbove { games, worded, possible, .. } = self.lines_above;
        worded == games && 2 * possible >= games.max(1)
    }

    /// Adjusts a possible name according to where this sheet usually puts its names.
    pub(crate) fn judge(&self, name: Name) -> Name {
        let LinesAbove { likely, sure, .. } = self.lines_above;
        let has_other_names = sure > 0 || likely >= SEVERAL;
        match name.likelihood {
            _ if name.source != NameSource::Stray => name,
            likelihood if self.has_names_beneath => {
                Name { source: NameSource::Rival, likelihood: likelihood.min(Likelihood::Maybe), ..name }
            }
            _ if self.keeps_names_like(&name) => Name { source: NameSource::Usual, ..name },
            Likelihood::Sure => name,
            _ if has_other_names => Name { source: NameSource::Rival, ..name },
            _ => name,
        }
    }

    /// Whether this sheet puts names like this one above its games. The less it looks like a name, the more
    /// evidence is needed.
    fn keeps_names_like(&self, name: &Name) -> bool {
        let LinesAbove { possible, likely, sure, is_first_headed, .. } = self.lines_above;
        let is_phrase = name.text.split(' ').skip(1).any(|word| word.starts_with(char::is_lowercase));
        match name.likelihood {
            Likelihood::Sure => is_first_headed || sure >= SEVERAL,
            Likelihood::No => false,
            _ if !is_first_headed => false,
            _ if is_phrase => self.heads_each_game() && sure == 0 && likely >= SEVERAL,
            _ if is_all_terms(&name.text) => self.heads_each_game() && likely > 0,
            Likelihood::Maybe => true,
            Likelihood::Slight => likely > 0 && possible >= SEVERAL,
        }
    }
}

/// Two thirds or more.
fn is_most(count: usize, all: usize) -> bool {
    3 * count >= 2 * all
}

/// A third or more, which leaves room for a name and a date beside each.
fn is_fair_share(count: usize, all: usize) -> bool {
    3 * count >= all
}

/// Whether a line has some marks that are not totals, and is long enough for a game or has a label.
fn has_marks(text: &str) -> bool {
    /// The bytes of a heading such as `Lanes 11 12`, and of a game with no separators.
    const LONGEST_HEADING: usize = 16;
    const SHORTEST_RUN: usize = 12;
    let is_comment = text.starts_with('#') && !is_numbered(text);
    let is_short_heading = text.len() <= LONGEST_HEADING && !text.contains(':');
    if is_comment || is_prose(text) || is_short_heading {
        return false;
    }
    let is_mark = |word: &Word<'_>| {
        matches!(word.class(), Class::Frame | Class::Number | Class::Dash | Class::Doubtful)
    };
    let mut marks = words(text, 0..text.len()).take(OPENING_WORDS).filter(is_mark);
    let has_marks =
        marks.next().is_some_and(|first| first.text.len() >= SHORTEST_RUN || marks.next().is_some());
    has_marks && NumberRow::of_line(text, 0..text.len()).is_none_or(|numbers| !numbers.look_like_totals())
}

/// Whether the number that ends at this byte is the first of a list of balls, which is not a game without it.
fn is_ball(text: &str, end: usize) -> bool {
    let is_one_ball = |word: Word<'_>| word.text == "10" || (word.text.len() == 1 && word.text != "X");
    words(text, end..text.len()).take(OPENING_WORDS / 4).all(is_one_ball)
        && !Draft::of_line(&text[end..], Options::new()).choice.is_finished()
}

fn begins_with_name(text: &str) -> bool {
    let start = row_number(text).map_or(0, |(_, end)| end);
    let last = words(text, start..text.len()).take_while(|word| word.class() == Class::Name).last();
    let last = last.map_or("", |word| word.text.trim_end_matches(':'));
    likelihood(last) == Likelihood::Sure && !is_counting(last, false)
}

/// The number that begins a line, as `3`, `3.` or `#3` does, and the byte after it.
pub(crate) fn row_number(text: &str) -> Option<(u32, usize)> {
    let first = words(text, 0..text.len()).next().filter(|word| !word.text.starts_with(['0', '+']))?;
    let number = first.text.trim_start_matches('#').trim_end_matches(['.', ')', ':']).parse().ok()?;
    Some((number, first.span.end))
}
