//! Inputs on which a fuzzer found a fault, cut down to what matters.
#![cfg(all(feature = "sheet", feature = "render"))]

#[path = "support/properties.rs"]
mod properties;
mod support;

use tenpin::{Card, Options};

fn assert_invariants(bytes: impl AsRef<[u8]>) {
    for property in [
        properties::grammar,
        properties::lines,
        properties::sheet,
        properties::json,
        properties::check,
        properties::copy,
    ] {
        property(bytes.as_ref());
    }
}

#[test]
fn frame_numbers_out_of_order_span_no_columns() {
    let text = "2,,1,,3,,4,,5,,6,,7,,8,,9,,10\n7/,9,X,,9-\n";
    assert_invariants(text);
    assert_eq!(support::cards(text)[0].game().unwrap().to_string(), "X 7/ 9-");
}

#[test]
fn two_changes_that_make_one_game_are_one_repair() {
    let text = "10,07,3,9,0,10,,0,,10\n";
    assert_invariants(text);
    let repairs = Card::parse(text.trim(), Options::new()).check().repairs().to_vec();
    assert!(!repairs.is_empty());
    assert_eq!(repairs.iter().collect::<std::collections::HashSet<_>>().len(), repairs.len());
}

#[test]
fn a_long_run_of_smudges_fits_no_game() {
    assert_invariants("?".repeat(35));
    assert_eq!(Card::parse(&"?".repeat(35), Options::new()).check().fits(), Some(0));
}

#[test]
fn a_game_beside_a_bare_score_keeps_its_totals() {
    let text = format!("Name,Game 1,Game 2\nAnn,{},150\n,20 39 48 66 74 84 90 120 148 167,\n", support::GAME);
    assert_invariants(&text);
    let cards = support::cards(&text);
    assert_eq!((cards.len(), cards[0].written_running_totals()[9]), (1, Some(167)));
}

#[test]
fn totals_that_outrun_the_marks_are_not_corrected_for_sure() {
    let audit = support::cards("X 7/ 9-\nScore: 20 48 57 77 96\n")[0].check();
    assert!(!audit.corrections().is_empty() && !audit.corrections().iter().any(tenpin::Correction::is_sure));
}

#[test]
fn a_score_in_what_only_looks_like_a_header_is_reported() {
    for line in ["Total pins 1,480", "Lane     0 q60"] {
        (0..4).for_each(|nth| properties::planted_score(line, nth));
    }
}

#[test]
fn a_score_between_games_side_by_side_is_reported() {
    let line = format!("Ann {0} 167 Bo {0} 167", support::GAME);
    (0..line.len()).for_each(|nth| properties::planted_score(&line, nth));
}

#[test]
fn a_game_in_the_second_row_of_a_header_is_reported() {
    let frames: String = (1..=10).map(|frame| format!("Frame {frame},,")).collect();
    let text = format!("Name,{frames},Total\n,{}Ball 3\nAnn,7,2\n", "Ball 1,Ball 2,".repeat(10));
    (0..text.len()).for_each(|nth| properties::planted(&text, &support::GAME.parse().unwrap(), nth));
}
