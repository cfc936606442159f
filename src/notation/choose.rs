//! Plays each reading of a card, keeps the one that ranks best, and keeps any tie so that it is never silent.

use std::ops::Range;

use super::boxes::{self, Placed};
use super::grammar;
use super::label::{LabelEnd, Last, labels};
use super::leaves;
use super::played::{Played, Rank};
use super::readings::{Words, are_rolls, game_ends, last_resorts, styles};
use super::replay::Replay;
use super::styles::{Dialect, Style};
use super::syntax::{Mark, WrittenLine, WrittenMark};
use super::word::words;
use crate::notation::totals::Totals;
use crate::{ErrorKind, Game, Options, Reading};

/// What two readings differ in, where nothing settles it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tie {
    Label,
    Padding,
    Dashes,
    Ten,
}

/// The best reading of a card, and the one that ties with it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Choice {
    pub(crate) best: Played,
    pub(crate) rival: Option<(Tie, Box<Played>)>,
}

/// What the readings of one card are judged by.
#[derive(Clone, Copy)]
pub(crate) struct Judge<'a> {
    pub(crate) text: &'a str,
    pub(crate) options: Options,
    /// Those that are written anywhere but in the line's own tail.
    pub(crate) totals: &'a Totals,
}

impl Judge<'_> {
    /// The best reading of `text[line]`, with any label.
    pub(crate) fn line(self, line: Range<usize>) -> Choice {
        let labels = labels(self.text, line.clone(), self.options);
        let choices = labels.iter().filter_map(|&label| self.after(label, line.clone()));
        choices.reduce(|choice, other| self.weigh(choice, other)).unwrap_or_default()
    }

    /// The best reading that has this label, wherever its game ends.
    pub(crate) fn after(self, label: LabelEnd, line: Range<usize>) -> Option<Choice> {
        let mut best: Option<Choice> = None;
        for game in game_ends(self.text, label.end..line.end).iter().map(|&end| label.end..end) {
            let words = words(self.text, game.clone()).map(|word| word.text);
            let are_rolls = are_rolls(&self.text[game.clone()], words.clone(), self.options.reading);
            let parse = |dialect| grammar::line(self.text, line.clone(), game.clone(), dialect);
            // But `10 62` may end a game as `X62`, or as `1-` and its total.
            let has_finished = best.as_ref().is_some_and(|best| best.best.score.is_some());
            let is_final =
                |played: &Played| played.rank == Rank::AllTotalsFit || !(played.dialect.tens || has_finished);
            match self.in_any_style(words, are_rolls, label.last, parse) {
                // With more marks than a finished game it would be over-long, and with fewer unfinished.
                Some(choice) if choice.best.score.is_some() && is_final(&choice.best) => return Some(choice),
                Some(choice) => {
                    best = best.filter(|best| best.best.rank >= choice.best.rank).or(Some(choice))
                }
                None => {}
            }
        }
        best
    }

    /// The best reading of a table's cells. If `are_balls`, each holds one ball.
    pub(super) fn cells(self, cells: &[Placed], are_balls: bool) -> Choice {
        let words = cells.iter().flat_map(|cell| words(self.text, cell.span())).map(|word| word.text);
        let parse = |dialect| {
            Some(WrittenLine { frames: boxes::frames(self.text, cells, dialect)?, ..WrittenLine::default() })
        };
        self.in_any_style(words, are_balls, Last::Sure, parse).unwrap_or_default()
    }

    /// The best of what `parse` makes of `words` in each style that they could be in.
    fn in_any_style<'w>(
        self,
        words: impl Words<'w>,
        are_rolls: bool,
        last: Last,
        parse: impl Fn(Dialect) -> Option<WrittenLine>,
    ) -> Option<Choice> {
        let play = |&dialect: &Dialect| {
            let dialect = Dialect { no_tap: self.options.no_tap, ..dialect };
            let mut line = parse(dialect)?;
            let has_wrong_leaves = !leaves::attach(self.text, &mut line.frames).is_empty();
            let mut replay = Replay::of(&line.frames);
            replay.has_warnings |= has_wrong_leaves;
            let mut best = Played { line, dialect, last, replay, rank: Rank::Empty, score: None };
            best.settle(self.options.scoring, self.totals);
            best.is_credible(self.text).then_some(Choice { best, rival: None })
        };
        let tens = self.options.reading != Reading::Marks;
        let choice =
            styles(words.clone(), are_rolls, tens).iter().filter_map(play).reduce(|a, b| self.weigh(a, b));
        if choice.as_ref().is_none_or(Choice::is_refused) {
            // A list with a mistyped ball is a better way to tell of the refusal. One with `01` in it must finish.
            let is_apt = |resort: &Choice| {
                resort.best.dialect.style != Style::Balls || resort.is_refused() || resort.is_finished()
            };
            return last_resorts(words, tens).iter().filter_map(play).find(is_apt).or(choice);
        }
        choice
    }

    /// Weighs a choice again, now that there are more totals.
    pub(crate) fn again(self, choice: &mut Choice) {
        choice.best.settle(self.options.scoring, self.totals);
        if let Some((_, mut best)) = choice.rival.take() {
            best.settle(self.options.scoring, self.totals);
            *choice = self.weigh(std::mem::take(choice), Choice { best: *best, rival: None });
        }
    }

    /// Keeps the better of two choices, and the other as its rival if nothing settles between them.
    fn weigh(self, first: Choice, second: Choice) -> Choice {
        let are_alike = first.best.line.label == second.best.line.label;
        if are_alike && second.best.dialect.tens && self.options.reading == Reading::Rolls {
            return second;
        }
        // An `X` never joins a name, or a doubled strike could pass unseen.
        let key = |played: &Played| (played.last != Last::Strike, played.rank, played.line.label.end);
        let (mut winner, loser) =
            if key(&second.best) > key(&first.best) { (second, first) } else { (first, second) };
        if winner.rival.is_none()
            && (winner.best.rank < Rank::MostTotalsFit || winner.best.rank <= loser.best.rank)
        {
            let tie = if are_alike {
                tie_of_styles(&winner.best, &loser.best)
            } else {
                self.tie_of_labels(&winner.best, &loser.best)
            };
            winner.rival = tie.map(|tie| (tie, Box::new(loser.best)));
        }
        winner
    }

    fn tie_of_labels(self, best: &Played, other: &Played) -> Option<Tie> {
        let has = |spelling| best.line.frames.marks().any(|mark| self.text[mark.span()].ends_with(spelling));
        // A miss that the game would spell otherwise is none: `G1 X 9-`, or `Ann - 10 9 0`.
        let is_out_of_habit =
            match words(self.text, other.line.label.end.min(best.line.label.end)..best.line.label.end).last()
            {
                Some(word) if word.text == "-" => has('0') && !has('-'),
                word => {
                    word.is_some_and(|word| word.text.len() > 1 && word.text.starts_with('G') && !has('G'))
                }
            };
        let are_even = other.rank >= Rank::Unfinished && best.score.is_some() == other.score.is_some();
        ((are_even && !is_out_of_habit) || other.last == Last::Strike).then_some(Tie::Label)
    }
}

fn tie_of_styles(best: &Played, other: &Played) -> Option<Tie> {
    let (are_legal, styles) =
        (best.is_legal() && other.is_legal(), [best.dialect.style, other.dialect.style]);
    if are_legal && best.replay.game == other.replay.game {
        None
    } else if styles.contains(&Style::Padded) {
        (other.is_legal() || (best.is_legal() && styles[0] == Style::Padded)).then_some(Tie::Padding)
    } else if best.score.is_some() && !other.is_legal() {
        None
    } else if styles.contains(&Style::Dashed) {
        are_legal.then_some(Tie::Dashes)
    } else {
        let ten = first_ten(best, other)?.span().start;
        // A card that is refused before its first `10` is refused there under either reading.
        let earlier = best.replay.refusal.filter(|fault| fault.mark.span().start < ten);
        earlier.is_none_or(|fault| fault.kind == ErrorKind::Unreadable).then_some(Tie::Ten)
    }
}

/// The first `10` that either of two readings takes for a strike.
pub(super) fn first_ten(best: &Played, other: &Played) -> Option<WrittenMark> {
    best.line.frames.marks().chain(other.line.frames.marks()).find(|written| written.mark == Mark::Pins(10))
}

impl Choice {
    pub(crate) fn tie(&self) -> Option<Tie> {
        self.rival.as_ref().map(|(tie, _)| *tie)
    }

    /// Whether two readings of the marks tie, so that neither may be scored.
    pub(crate) fn is_ambiguous(&self) -> bool {
        matches!(self.tie(), Some(Tie::Ten | Tie::Dashes))
    }

    /// Whether a line has just one legal reading, and no total that gainsays it.
    pub(crate) fn is_beyond_doubt(&self, text: &str) -> bool {
        let least = if self.best.line.tail.total.is_some() { Rank::AllTotalsFit } else { Rank::Unfinished };
        self.best.rank >= least && self.rival.is_none() && self.best.ten_among_strikes(text).is_none()
    }

    pub(crate) fn is_refused(&self) -> bool {
        !self.best.is_legal() || self.is_ambiguous()
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.best.score.is_some() && !self.is_ambiguous()
    }

    pub(crate) fn game(&self, options: Options) -> Option<Game> {
        (!self.is_refused()).then(|| self.best.replay.game.rescored(options.scoring))
    }
}
