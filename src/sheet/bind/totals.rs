//! Decides whether a line belongs to the game above it: as its totals, or as the rest of its marks.

use std::ops::RangeInclusive;

use crate::card::draft::Draft;
use crate::card::games_above::GamesAbove;
use crate::notation::characters::is_divider;
use crate::notation::choose::{Choice, Judge};
use crate::notation::totals::{Total, Totals};
use crate::notation::word::{Class, words};
use crate::sheet::keywords::Label;
use crate::sheet::part::figure::PERFECT;
use crate::sheet::row_item::{LEAST_RISING_NUMBERS, NumberRow, RowItem};
use crate::sheet::source::Row;
use crate::{Error, ErrorKind, Options, Reading};

/// A strike followed by two more.
const MOST_FOR_A_FRAME: u16 = 30;

/// The game that some numbers stand under.
pub(super) struct GameAbove<'a> {
    pub(super) draft: &'a Draft,
    /// Whether a line of text comes between the game and the numbers.
    pub(super) has_text_between: bool,
    /// Whether other games precede it with no totals or header between them.
    pub(super) is_in_series: bool,
    pub(super) earlier: &'a GamesAbove,
    /// Whether its name came from above.
    pub(super) is_name_from_above: bool,
}

impl GameAbove<'_> {
    /// Whether the numbers of the row `text` are clearly its totals.
    pub(super) fn surely_has(&self, text: &str, numbers: &NumberRow) -> bool {
        let (count, fit) = (numbers.values().count(), || fit(numbers, self.draft));
        // Under a list of balls, `0 0` is the next list, however well it fits. And totals never begin with `09`.
        let is_next_list =
            self.draft.frames().are_balls && !numbers.is_placed && numbers.values().all(|value| value <= 10);
        let is_two_balls = |total: &Total| total.span().len() == 2 && text[total.span()].starts_with('0');
        let are_frames = count < LEAST_RISING_NUMBERS
            && numbers.totals.running.iter().flatten().flatten().any(is_two_balls);
        let is_sure = match &numbers.label {
            Label::Totals => !self.has_text_between || numbers.totals.running.is_some() || fit(),
            Label::Word(word) if *word != self.draft.name => {
                let is_not_another_bowler = count >= LEAST_RISING_NUMBERS
                    || self.draft.name.is_empty()
                    || (numbers.is_placed && !are_frames);
                count > 1 && fit() && is_not_another_bowler
            }
            _ => fit() && !is_next_list && !are_frames,
        };
        is_sure && !are_a_series(numbers)
    }

    /// Whether numbers that do not fit the game are still more likely to be its totals than what they would be
    /// `instead`.
    pub(super) fn probably_has(
        &self,
        text: &str,
        numbers: &NumberRow,
        instead: Option<&RowItem>,
        options: Options,
    ) -> bool {
        let (are_rolls, above) = (
            matches!(options.reading, Reading::Rolls | Reading::PreferRolls) || text.contains('['),
            self.draft,
        );
        let as_game = if let Some(RowItem::Game(entry, _)) = instead { Some(&*entry.draft) } else { None };
        let are_figures = matches!(instead, Some(RowItem::Figures(..)));
        match &numbers.label {
            _ if are_a_series(numbers) || (self.has_text_between && !numbers.look_like_totals()) => false,
            // Under the last of several games, a `Total` that does not fit that game is the sum of them all.
            Label::Sums if self.may_add_up_earlier_games(numbers) => false,
            Label::Sums => {
                let are_running_totals = || numbers.look_like_totals() && !are_figures;
                !self.is_in_series || above.choice.is_refused() || are_running_totals()
            }
            Label::Totals => true,
            Label::None => !are_rolls && !as_game.is_some_and(|draft| are_a_game(numbers, draft)),
            Label::Word(word) => {
                let could_name_game = *word == above.name || above.name.is_empty() || self.is_name_from_above;
                numbers.look_like_totals()
                    && as_game.is_none_or(|draft| draft.choice.is_refused())
                    && could_name_game
            }
        }
    }

    fn may_add_up_earlier_games(&self, numbers: &NumberRow) -> bool {
        let (None, Some(total), Some(score)) =
            (numbers.totals.running, numbers.totals.game, self.draft.choice.best.score)
        else {
            return false;
        };
        self.earlier.may_be_in_total_line(i32::from(total.value) - i32::from(score))
    }
}

/// Whether it is one number, too large to be one game's.
fn are_a_series(numbers: &NumberRow) -> bool {
    numbers.totals.running.is_none() && numbers.values().any(|value| i32::from(value) > PERFECT)
}

/// Whether the game still lacks totals of this sort. Running totals may replace a row that only had each frame's
/// score.
pub(super) fn has_room_for(numbers: &NumberRow, draft: &Draft) -> bool {
    match (numbers.totals.running, draft.totals.running) {
        (None, _) => draft.totals().game.is_none(),
        (Some(_), None) => true,
        (Some(_), Some(old)) => {
            numbers.look_like_totals() && old.iter().flatten().all(|total| total.value <= MOST_FOR_A_FRAME)
        }
    }
}

/// Whether most of them, or most of the steps between them, fit some reading of the marks.
pub(super) fn fit(numbers: &NumberRow, draft: &Draft) -> bool {
    let readings = [&draft.choice.best].into_iter().chain(draft.choice.rival.iter().map(|(_, rival)| rival));
    let mut games = readings
        .filter(|played| played.is_legal())
        .map(|played| played.replay.game.rescored(draft.options.scoring));
    games.any(|game| numbers.totals.mostly_fit(&game) || numbers.totals.are_frame_scores(&game))
}

/// Whether the numbers, read as `draft`, are more likely to be a game than wrong totals.
fn are_a_game(numbers: &NumberRow, draft: &Draft) -> bool {
    let (frames, best) = (draft.frames(), &draft.choice.best);
    // Running totals never fall, so smudged frames such as `81 ?? 72` are not taken for them.
    let is_smudged =
        best.replay.refusal.is_some_and(|fault| fault.kind == ErrorKind::Unreadable) && frames.len() == 10;
    let is_list = frames.are_balls && !numbers.is_placed && numbers.totals.count() > 0;
    let falls = !numbers.values().is_sorted() || (numbers.totals.count() == 0 && !frames.are_balls);
    let are_frames = falls && (is_smudged || best.is_legal());
    best.score.is_some() || is_list || are_frames
}

/// Adds `row` to the unfinished line above it, if only the two together make a game.
pub(super) fn join(above: &mut Draft, row: Row<'_>) -> bool {
    let goes_on = || {
        words(row.text, 0..row.text.len())
            .next()
            .is_some_and(|first| matches!(first.class(), Class::Frame | Class::Number | Class::Dash))
    };
    let are_totals =
        || NumberRow::of_line(row.text, 0..row.text.len()).is_some_and(|numbers| fit(&numbers, above));
    if !could_have_wrapped(above) || !goes_on() {
        return false;
    }
    if !may_finish(above, row.text) || are_totals() {
        return false;
    }
    let (mut whole, label) = (above.clone(), above.written().label.clone());
    let start = whole.add_row(row.text, row.number);
    whole.read_line(label.start..whole.text.len(), whole.options);
    let is_game =
        whole.choice.is_finished() && whole.written().label == label && whole.frames().span().end > start;
    if is_game {
        let warning = Error::from(ErrorKind::WrappedLine)
            .because("this line and the one above it were read as one game");
        above.add_row(row.text, row.number);
        above.choice = whole.choice;
        above.doubt(warning.with_help("if they are two games, give each a name"), start..above.text.len());
    }
    is_game
}

/// Whether a game is one legal line of several frames, with no totals, so that it could continue on the next line.
fn could_have_wrapped(draft: &Draft) -> bool {
    let is_one_plain_line = draft.further_rows.is_empty() && !draft.frames().are_boxed;
    let has_legal_frames = draft.choice.best.is_legal() && draft.frames().len() >= 2;
    is_one_plain_line && has_legal_frames && draft.totals().is_empty()
}

/// Whether a line is not a game by itself, and has about as many frames as the game `above` lacks.
fn may_finish(above: &Draft, text: &str) -> bool {
    /// A frame that is cut in two counts twice, and the tenth's three strikes count as three frames.
    const FRAMES_TOGETHER: RangeInclusive<usize> = 9..=13;
    let mut rest = Choice::default();
    Judge { text, options: above.options, totals: &Totals::NONE }.recall_line(0..text.len(), &mut rest);
    let frames = above.frames().len() + rest.best.line.frames.len();
    !rest.is_finished() && (rest.is_refused() || FRAMES_TOGETHER.contains(&frames))
}

/// Places a row that has gaps by where each number stands, if that fits as well as their order does.
pub(super) fn by_position(text: &str, numbers: &NumberRow, above: &Draft) -> Option<Totals> {
    let is_edge = |c| is_divider(c) || c == '\t';
    let in_order = numbers.totals.running.filter(|running| !numbers.is_placed && running[9].is_none())?;
    let in_cells = text.contains(is_edge);
    if !in_cells && !text.trim_end().contains("    ") {
        return None;
    }
    let position = |before: &str| before.chars().filter(|&c| !in_cells || is_edge(c)).count();
    let starts: Vec<usize> =
        above.written().frames().take(10).map(|frame| position(&above.text[..frame.span().start])).collect();
    let mut running = [None; 10];
    for total in in_order.into_iter().flatten() {
        let end = position(&text[..total.span().end]).checked_sub(usize::from(!in_cells))?;
        if running[starts.iter().rposition(|&start| start <= end)?].replace(total).is_some() {
            return None;
        }
    }
    let game = above.choice.game(above.options).unwrap_or_default();
    let matches = |running: &[Option<Total>; 10]| {
        running
            .iter()
            .zip(game.running_totals())
            .filter(|(total, right)| total.is_some_and(|total| total.value == *right))
            .count()
    };
    (matches(&running) >= matches(&in_order)).then_some(Totals { running: Some(running), ..numbers.totals })
}
