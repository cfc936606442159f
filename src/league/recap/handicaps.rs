//! Checks what whole numbers cannot: a handicap against its average, and a total that has a fraction of a pin in it.

use super::rows::Row;
use crate::sheet::part::figure::{Figure, decimal};
use crate::sheet::part::slot::{Over, Pins};
use crate::{Finding, FindingKind, HandicapRule};

/// The row's handicap, its pins, and how many games those are for.
fn handicap(row: &Row) -> Option<(&Figure, f64, i32)> {
    let figure =
        row.figures.iter().find(|figure| figure.slot.1 == Pins::Handicap).filter(|_| !row.is_sum())?;
    let games = (0..row.width).filter_map(|game| row.score(game)).count() as i32;
    Some((figure, figure.value.map(f64::from).or_else(|| decimal(figure.text()))?, games))
}

/// Whether a figure is a handicap that `rule` can be tried on, and what is wrong with it.
pub(super) fn against_average(row: &Row, figure: &Figure, rule: HandicapRule) -> Option<Option<Finding>> {
    let (own, written, games) = handicap(row).filter(|(own, ..)| own.slot == figure.slot)?;
    let (average, each) = row.average.and_then(|average| Some((average, rule.of(average)?)))?;
    // A column of handicaps may be for each game or for the series, and no total may be there to say which.
    let is_right = [1, games].into_iter().any(|times| (written / f64::from(times.max(1))) as i32 == each)
        || (own.text().starts_with('(') && written == f64::from(-each));
    let right = if own.slot.0 == Over::Series { each * games } else { each };
    let message = format!(
        "{:.60}, handicap: an average of {average} gives {right}, the sheet says {}",
        row.head.name,
        own.text()
    );
    let finding = Finding {
        written: own.value.and_then(|pins| pins.try_into().ok()),
        expected: right.try_into().ok(),
        ..Finding::new(FindingKind::WrongHandicap, None, message)
    };
    Some((!is_right).then(|| finding.among(["a miscopied average"])))
}

/// The same for a total whose handicap has a fraction. Leagues round it at different steps, so a pin a game is allowed.
pub(super) fn fractional_total(row: &Row, figure: &Figure) -> Option<Option<Finding>> {
    let (own, each, games) =
        handicap(row).filter(|(own, ..)| own.value.is_none() || figure.value.is_none())?;
    let written = decimal(figure.text()).filter(|_| figure.slot.1 == Pins::Total)?;
    let scratch = match figure.slot.0 {
        Over::Game(game) => row.score(game)?,
        _ => (0..row.width).filter_map(|game| row.score(game)).sum(),
    };
    let times = if figure.slot.0 == Over::Series && own.slot.0 != Over::Series { games } else { 1 };
    let total = |times: i32| f64::from(scratch) + each * f64::from(times);
    let is_right = [1, times].into_iter().any(|times| (written - total(times)).abs() < f64::from(times));
    let message = format!(
        "{:.60}, total: {scratch} + {times} × {each} = {:.1}, the sheet says {written}",
        row.head.name,
        total(times)
    );
    Some(
        (!is_right).then(|| {
            Finding::new(FindingKind::WrongSum, None, message).among(["a miscopied score or handicap"])
        }),
    )
}
