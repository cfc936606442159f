//! Plays each reading of a card, keeps the one that ranks best, and keeps any tie so that it is never silent.

use std::ops::Range;

use super::boxes::{self, Placed};
use super::grammar;
use super::label::{LabelEnd, Last, labels};
use super::leaves;
use super::played::{Played, Rank};
use super::readings::{GameWords, StyleClues, game_ends};
use super::replay::Replay;
use super::styles::{Dialect, Style};
use super::syntax::{Mark, Tail, WrittenLine, WrittenMark};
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
    pub(crate) rival: Option<(Tie, Played)>,
}

/// What the readings of one card are judged by.
#[derive(Clone, Copy)]
pub(crate) struct Judge<'a> {
    pub(crate) text: &'a str,
    pub(crate) options: Options,
    /// Those that are written anywhere but in the line's own tail.
    pub(crate) totals: &'a Totals,
}

/// The best of the readings so far. A reading is large, so the first is made in its place, and never moved.
struct Best<'a> {
    choice: &'a mut Choice,
    is_found: bool,
}

impl<'a> Best<'a> {
    fn new(choice: &'a mut Choice) -> Self {
        Self { choice, is_found: false }
    }

    /// Takes the reading that `read` makes, if it makes one, and keeps what `better` makes of it and the best so far.
    #[inline(always)]
    fn offer(
        &mut self,
        read: impl FnOnce(&mut Choice) -> Option<()>,
        better: impl FnOnce(Choice, Choice) -> Choice,
    ) {
        if !self.is_found {
            self.is_found = read(self.choice).is_some();
            return;
        }
        let mut other = Choice::default();
        if read(&mut other).is_some() {
            *self.choice = better(std::mem::take(self.choice), other);
        }
    }

    fn get(&self) -> Option<&Choice> {
        self.is_found.then_some(self.choice)
    }
}

// Each of these fills in a `choice`, which must not be used if they give `None`.
impl Judge<'_> {
    /// The best reading of `text[line]`, with any label.
    pub(crate) fn line(self, line: Range<usize>, choice: &mut Choice) {
        self.after_any(&labels(self.text, line.clone(), self.options), line, choice);
    }

    /// The best reading that has one of these labels.
    pub(super) fn after_any(self, labels: &[LabelEnd], line: Range<usize>, choice: &mut Choice) {
        let mut best = Best::new(choice);
        for &label in labels {
            best.offer(|choice| self.after(label, line.clone(), choice), |a, b| self.weigh(a, b));
        }
        if !best.is_found {
            *choice = Choice::default();
        }
    }

    /// The best reading that has this label, wherever its game ends.
    pub(crate) fn after(self, label: LabelEnd, line: Range<usize>, choice: &mut Choice) -> Option<()> {
        let mut best = Best::new(choice);
        let mut list_end = 0;
        for end in game_ends(self.text, label.end..line.end) {
            if end < list_end {
                continue;
            }
            let game = label.end..end;
            let mut all = GameWords::default();
            all.extend(words(self.text, game.clone()).map(|word| word.text));
            let clues = StyleClues::of_words(&self.text[game.clone()], &all, self.options);
            // A number before a list of numbers is one of them, wherever the list ends.
            if label.last == Last::Ball && clues.is_list_of_numbers() {
                list_end = end;
                continue;
            }
            let parse = |dialect, written: &mut _| {
                grammar::line(self.text, line.clone(), game.clone(), dialect, written)
            };
            // With more marks than a finished game it would be over-long, and with fewer unfinished. But `10 62` may
            // end a game as `X62`, or as `1-` and its total.
            let has_finished = best.get().is_some_and(|best| best.best.score.is_some());
            let is_final = |Choice { best, .. }: &Choice| {
                best.score.is_some()
                    && (best.rank == Rank::AllTotalsFit || !(best.dialect.tens || has_finished))
            };
            let mut is_settled = false;
            let read = |choice: &mut Choice| {
                self.in_any_style(clues, label.last, parse, choice)?;
                is_settled = is_final(choice);
                Some(())
            };
            best.offer(read, |a, b| if is_final(&b) || b.best.rank > a.best.rank { b } else { a });
            if is_settled {
                break;
            }
        }
        best.get().map(drop)
    }

    /// The best reading of a table's cells. If they are `by_ball`, each holds one ball.
    pub(super) fn cells(self, cells: &[Placed], by_ball: bool, choice: &mut Choice) {
        let mut all = GameWords::default();
        for cell in cells {
            all.extend(words(self.text, cell.span()).map(|word| word.text));
        }
        let texts = cells.iter().map(|cell| &self.text[cell.span()]);
        let clues = StyleClues::of_cells(texts, &all, by_ball, self.options);
        let parse = |dialect, line: &mut WrittenLine| {
            (line.label, line.tail) = (0..0, Tail::default());
            boxes::frames(self.text, cells, dialect, &mut line.frames)
        };
        if self.in_any_style(clues, Last::Sure, parse, choice).is_none() {
            *choice = Choice::default();
        }
    }

    /// The best of what `parse` makes of a game in each style that it could be in.
    fn in_any_style(
        self,
        clues: StyleClues<'_>,
        last: Last,
        parse: impl Fn(Dialect, &mut WrittenLine) -> Option<()>,
        choice: &mut Choice,
    ) -> Option<()> {
        let play = |dialect: Dialect, Choice { best, rival }: &mut Choice| {
            (best.dialect, best.last, *rival) =
                (Dialect { no_tap: self.options.no_tap, ..dialect }, last, None);
            parse(best.dialect, &mut best.line)?;
            self.play(best)
        };
        let mut best = Best::new(choice);
        for &dialect in &*clues.styles() {
            best.offer(|choice| play(dialect, choice), |a, b| self.weigh(a, b));
        }
        if best.get().is_some_and(|best| !best.is_refused()) {
            return Some(());
        }
        // A list with a mistyped ball is a better way to report the refusal. One with `01` in it must finish.
        let is_suitable = |resort: &Choice| {
            resort.best.dialect.style != Style::Balls || resort.is_refused() || resort.is_finished()
        };
        for &dialect in &*clues.last_resorts() {
            let mut resort = Choice::default();
            if play(dialect, &mut resort).is_some() && is_suitable(&resort) {
                *choice = resort;
                return Some(());
            }
        }
        best.get().map(drop)
    }

    /// Plays and ranks a reading. Gives `None` if the game contradicts what the reading assumed.
    fn play(self, played: &mut Played) -> Option<()> {
        let has_wrong_leaves = !leaves::attach(self.text, &mut played.line.frames).is_empty();
        played.replay = Replay::of(&played.line.frames);
        played.replay.has_warnings |= has_wrong_leaves;
        played.settle(self.options.scoring, self.totals);
        played.is_credible(self.text).then_some(())
    }

    /// Weighs a choice again, now that there are more totals.
    pub(crate) fn again(self, choice: &mut Choice) {
        choice.best.settle(self.options.scoring, self.totals);
        if let Some((_, mut best)) = choice.rival.take() {
            best.settle(self.options.scoring, self.totals);
            *choice = self.weigh(std::mem::take(choice), Choice { best, rival: None });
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
            winner.rival = tie.map(|tie| (tie, loser.best));
        }
        winner
    }

    fn tie_of_labels(self, best: &Played, other: &Played) -> Option<Tie> {
        let has = |spelling| best.line.frames.marks().any(|mark| self.text[mark.span()].ends_with(spelling));
        // A miss that the game would spell otherwise is none: `G1 X 9-`, or `Ann - 10 9 0`.
        let is_written_otherwise =
            match words(self.text, other.line.label.end.min(best.line.label.end)..best.line.label.end).last()
            {
                Some(word) if word.text == "-" => has('0') && !has('-'),
                word => {
                    word.is_some_and(|word| word.text.len() > 1 && word.text.starts_with('G') && !has('G'))
                }
            };
        let are_even = other.rank >= Rank::Unfinished && best.score.is_some() == other.score.is_some();
        ((are_even && !is_written_otherwise) || other.last == Last::Strike).then_some(Tie::Label)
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

    /// Whether a line has just one legal reading, and no total that contradicts it.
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
