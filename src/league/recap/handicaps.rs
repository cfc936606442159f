//! Checks a handicap against its average, and a total that has a fraction of a pin in it. Neither fits the system of
//! whole-number sums.

use super::rows::{HandicapHistory, RecapRow};
use crate::sheet::part::figure::{Figure, decimal};
use crate::sheet::part::slot::{Extent, Pins};
use crate::{Finding, FindingKind, HandicapRule};

/// The row's handicap, its pins, and how many games those are for.
fn handicap(row: &RecapRow) -> Option<(&Figure, f64, i32)> {
    let figure =
        row.figures.iter().find(|figure| figure.slot.1 == Pins::Handicap).filter(|_| !row.is_sum())?;
    let games = row.scores().count() as i32;
    Some((figure, figure.value.map(f64::from).or_else(|| decimal(figure.text()))?, games))
}

/// An average that a row's handicap may come from.
#[derive(Clone, Copy)]
struct Average {
    pins: u16,
    source: AverageSource,
}

#[derive(Clone, Copy)]
enum AverageSource {
    /// The row's own column.
    Sheet,
    /// The entering average in the settings, because the bowler has bowled only this many games.
    Entering { games: u64 },
    /// The average of this many earlier games of the season.
    Season { games: u64 },
}

impl Average {
    fn in_words(self) -> String {
        let count = |games: u64| {
            if games == 1 { "1 earlier game".to_owned() } else { format!("{games} earlier games") }
        };
        match self.source {
            AverageSource::Sheet => format!("an average of {}", self.pins),
            AverageSource::Entering { games: 0 } => format!("the entering average of {}", self.pins),
            AverageSource::Entering { games } => {
                format!("after {}, the entering average of {}", count(games), self.pins)
            }
            AverageSource::Season { games } => format!("the average of {} over {}", self.pins, count(games)),
        }
    }

    /// What else would explain a handicap that does not follow from it.
    fn rival(self) -> &'static str {
        match self.source {
            AverageSource::Sheet => "a miscopied average",
            AverageSource::Entering { .. } => "a missing week, or a wrong entering average,",
            AverageSource::Season { .. } => "a missing or miscopied earlier game",
        }
    }
}

/// The average that a row's handicap should come from.
///
/// Where the season is known, it decides. The sheet's own average may be mistyped, or left over from last week.
fn base_average(row: &RecapRow, rule: HandicapRule) -> Option<Average> {
    let written = row.average.map(|pins| Average { pins, source: AverageSource::Sheet });
    let Some(HandicapHistory { entering_average, earlier }) = row.history else { return written };
    let games = earlier.games;
    let from_season = if rule.is_entering(games) {
        entering_average.map(|pins| Average { pins, source: AverageSource::Entering { games } })
    } else if entering_average.is_some() || rule.entering_games > 0 {
        earlier.average.map(|pins| Average { pins, source: AverageSource::Season { games } })
    } else {
        // Nothing says that the inputs go back to the start of the season.
        None
    };
    from_season.or(written)
}

/// Checks a handicap against its average. Gives `None` if the figure cannot be checked this way, `Some(None)` if it
/// is right, and otherwise the finding.
pub(super) fn against_average(
    row: &RecapRow,
    figure: &Figure,
    rule: HandicapRule,
) -> Option<Option<Finding>> {
    let (handicap_figure, written, games) =
        handicap(row).filter(|(handicap_figure, ..)| handicap_figure.slot == figure.slot)?;
    let average = base_average(row, rule)?;
    let per_game = rule.of(average.pins)?;
    // A column of handicaps may be for each game or for the series, and no total may be there to say which.
    let is_right = [1, games].into_iter().any(|times| (written / f64::from(times.max(1))) as i32 == per_game)
        || (handicap_figure.text().starts_with('(') && written == f64::from(-per_game));
    let right = if handicap_figure.slot.0 == Extent::Series { per_game * games } else { per_game };
    let mut message = format!(
        "{:.60}, handicap: {} gives {right}, the sheet says {}",
        row.owner.name,
        average.in_words(),
        handicap_figure.text()
    );
    if let Some(on_sheet) = row.average.filter(|&pins| pins != average.pins) {
        message += &format!(" and has an average of {on_sheet}");
    }
    let finding = Finding {
        written: handicap_figure.value.and_then(|pins| pins.try_into().ok()),
        expected: right.try_into().ok(),
        ..Finding::new(FindingKind::WrongHandicap, None, message)
    };
    Some((!is_right).then(|| finding.among([average.rival()])))
}

/// Checks a total whose handicap has a fraction, with a result like that of [`against_average`]. Leagues round at
/// different steps, so it may be out by up to a pin a game.
pub(super) fn fractional_total(row: &RecapRow, figure: &Figure) -> Option<Option<Finding>> {
    let (handicap_figure, per_game, games) = handicap(row)
        .filter(|(handicap_figure, ..)| handicap_figure.value.is_none() || figure.value.is_none())?;
    let written = decimal(figure.text()).filter(|_| figure.slot.1 == Pins::Total)?;
    let scratch = match figure.slot.0 {
        Extent::Game(game) => row.score(game)?,
        _ => row.scores().sum(),
    };
    let times =
        if figure.slot.0 == Extent::Series && handicap_figure.slot.0 != Extent::Series { games } else { 1 };
    let total = |times: i32| f64::from(scratch) + per_game * f64::from(times);
    let is_right = [1, times].into_iter().any(|times| (written - total(times)).abs() < f64::from(times));
    let message = format!(
        "{:.60}, total: {scratch} + {times} × {per_game} = {:.1}, the sheet says {written}",
        row.owner.name,
        total(times)
    );
    Some(
        (!is_right).then(|| {
            Finding::new(FindingKind::WrongSum, None, message).among(["a miscopied score or handicap"])
        }),
    )
}
