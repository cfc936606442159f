//! Mistakes planted in random cards.
#![cfg(feature = "sheet")]

mod support;

use pretty_assertions::assert_eq;
use proptest::prelude::*;
use support::{GAME, RUNNING, Sample, cards, finished, joined, seeded};
use tenpin::{Audit, Card, Game, Options, Scoring, Sheet};

const MARKS: [&str; 12] = ["-", "1", "2", "3", "4", "5", "6", "7", "8", "9", "/", "X"];

/// The label makes the second line totals, however wrong they are.
fn card(marks: &str, totals: &str) -> Card {
    let [card] = cards(format!("{marks}\nScore {totals}\n")).try_into().unwrap();
    card
}

fn found(audit: &Audit) -> Vec<(&str, Option<u8>)> {
    audit.findings().iter().map(|finding| (finding.code(), finding.frame())).collect()
}

/// The sample with another mark for the ball at `place`.
fn miscopied(sample: &Sample, place: usize, mark: &str) -> Sample {
    let mut copy = sample.clone();
    copy.frames.iter_mut().flatten().nth(place).unwrap().mark = mark.to_owned();
    copy
}

/// The finished game that `sample` is the canonical notation of, if there is one.
fn canonical(sample: &Sample) -> Option<Game> {
    sample
        .notation()
        .parse()
        .ok()
        .filter(|game: &Game| game.is_over() && game.to_string() == sample.notation())
}

fn sorted(games: impl IntoIterator<Item = Game>) -> Vec<String> {
    let mut games: Vec<String> = games.into_iter().map(|game| game.to_string()).collect();
    games.sort();
    games
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_right_card_gets_no_finding(sample in finished(true), hidden in prop::collection::vec(prop::bool::weighted(0.2), 10)) {
        let totals = sample.running().into_iter().zip(&hidden).map(|(total, &hidden)| if hidden { "?".into() } else { total.to_string() });
        let audit = card(&sample.notation(), &joined(totals, " ")).check();
        prop_assert_eq!((found(&audit), audit.repairs()), (vec![], &[][..]));
        prop_assert_eq!(audit.totals_checked(), hidden.iter().filter(|hidden| !**hidden).count());
    }

    #[test]
    fn one_slip_is_one_finding_at_its_frame(sample in finished(true), frame in 0..10_usize, size in -30..30_i16, is_carried: bool) {
        let (right, mut written) = (sample.running(), sample.running());
        prop_assume!(size != 0 && right[frame].checked_add_signed(size).is_some());
        let end = if is_carried { 10 } else { frame + 1 };
        written[frame..end].iter_mut().for_each(|total| *total = total.wrapping_add_signed(size));
        let audit = card(&sample.notation(), &joined(&written, " ")).check();
        let code = if is_carried && frame < 9 { "carried-slip" } else { "wrong-total" };
        prop_assert_eq!(found(&audit), [(code, Some(frame as u8 + 1))]);
        let finding = &audit.findings()[0];
        prop_assert_eq!((finding.written(), finding.expected()), (Some(written[frame]), Some(right[frame])));
    }

    #[test]
    fn separate_slips_are_each_found(sample in finished(true), first in 0..3_usize, second in 6..9_usize, a in 1..20_u16, b in 21..40_u16, is_carried: [bool; 2]) {
        let mut written = sample.running();
        for (frame, size, is_carried) in [(first, a, is_carried[0]), (second, b, is_carried[1])] {
            written[frame..if is_carried { 10 } else { frame + 1 }].iter_mut().for_each(|total| *total += size);
        }
        let audit = card(&sample.notation(), &joined(&written, " ")).check();
        let frames: Vec<_> = found(&audit).into_iter().map(|(_, frame)| frame).collect();
        prop_assert_eq!(frames, [Some(first as u8 + 1), Some(second as u8 + 1)]);
    }

    #[test]
    fn one_miscopied_mark_is_one_finding_with_the_true_game_among_the_repairs(sample in finished(false), place: prop::sample::Index) {
        for mark in MARKS {
            let copy = miscopied(&sample, place.index(sample.rolls().len()), mark);
            let card = card(&copy.notation(), &joined(sample.running(), " "));
            if card.game().is_ok_and(|game| game.running_totals().eq(sample.running())) {
                continue;
            }
            let audit = card.check();
            prop_assert_eq!(audit.findings().len() + usize::from(card.game().is_err()), 1, "{:?}", copy);
            prop_assert!(audit.repairs().contains(&sample.game()), "{:?}", copy);
        }
    }

    #[test]
    fn the_repairs_begin_with_all_the_games_one_mark_away(sample in finished(false), size in -12..12_i16) {
        let Some(total) = sample.total().checked_add_signed(size).filter(|_| size != 0) else { return Ok(()) };
        let near = (0..sample.rolls().len()).flat_map(|place| MARKS.map(|mark| canonical(&miscopied(&sample, place, mark))));
        let near = sorted(near.flatten().filter(|game| game.score() == Ok(total)));
        let audit = Card::parse(&format!("{} = {total}", sample.notation()), Options::new()).check();
        prop_assert_eq!(found(&audit), [("wrong-game-total", None)]);
        prop_assert_eq!(sorted(audit.repairs().iter().take(near.len()).copied()), near);
        prop_assert!(audit.repairs().iter().all(|repair| repair.score() == Ok(total)));
        prop_assert_eq!(audit.findings()[0].is_certain(), audit.repairs().is_empty());
    }

    #[test]
    fn the_count_of_fits_equals_brute_force(
        sample in finished(false),
        places in prop::collection::btree_set(0..21_usize, 1..3),
        hidden in prop::collection::vec(prop::bool::weighted(0.6), 10),
    ) {
        let places: std::collections::BTreeSet<usize> = places.into_iter().map(|place| place % sample.rolls().len()).collect();
        let smudged = places.iter().fold(sample.clone(), |copy, &place| miscopied(&copy, place, "?"));
        // A frame of nothing but `?` may change its length, which this brute force does not try.
        prop_assume!(smudged.items().iter().all(|item| item.contains(|c| c != '?')));
        let fills = places.iter().fold(vec![sample.clone()], |fills, &place| {
            fills.iter().flat_map(|fill| MARKS.map(|mark| miscopied(fill, place, mark))).collect()
        });
        let right = sample.running();
        let agrees = |game: &Game| game.running_totals().zip(&right).zip(&hidden).all(|((total, right), hidden)| *hidden || total == *right);
        let fits = sorted(fills.iter().filter_map(canonical).filter(agrees));
        let totals = right.iter().zip(&hidden).map(|(total, &hidden)| if hidden { "?".into() } else { total.to_string() });
        let audit = card(&smudged.notation(), &joined(totals, " ")).check();
        prop_assert_eq!(audit.fits(), Some(fits.len() as u64));
        prop_assert!(fits.len() > 100 || sorted(audit.repairs().iter().copied()) == fits);
    }
}

/// The counts are those of OEIS A060853.
#[test]
fn a_blank_card_fits_every_game() {
    let fits =
        |total: &str| Card::parse(&("?? ".repeat(9) + "???" + total), Options::new()).check().fits().unwrap();
    assert_eq!(fits(""), 66_u64.pow(9) * 241);
    assert_eq!(fits(""), 5_726_805_883_325_784_576);
    assert_eq!(
        [" = 0", " = 1", " = 77", " = 290", " = 300", " = 301"].map(fits),
        [1, 20, 172_542_309_343_731_946, 11, 1, 0]
    );
}

#[test]
fn a_question_mark_is_a_ball_or_a_whole_frame() {
    let fits = |marks: &str| Card::parse(marks, Options::new()).check().fits().unwrap();
    assert_eq!(fits("X 7/ ? X -8 8/ -6 X X X81"), 66);
    assert_eq!(fits("X 7/ 9- X -8 8/ -6 X X ?"), 241);
    assert_eq!(fits("X 7 / ? - X - 8 8 / - 6 X X X 8 1"), 10);
    assert_eq!(fits("X7/?-X-88/-6XXX81 167"), 1);
    assert_eq!(fits("78 ?-"), 0);
    let audit = card("?/ 7/ 9- X -8 8/ -6 X X X81", "17 36 45 63 71 81 87 117 145 164").check();
    assert_eq!((audit.fits(), audit.score()), (Some(10), Some(164)));
}

#[test]
fn the_size_of_a_slip_shows_its_cause() {
    // The right totals are 15 35 54 63 72 92 112 130 139 158.
    let marks = "8/ 5/ X 9- 72 8/ X 8/ 81 7/9";
    let cases = [
        (
            "10 30 49 58 67 87 107 125 134 153",
            "frame 1: 10 + 5 = 15, the card says 10; the bonus was left out",
        ),
        (
            "15 35 54 63 72 92 110 128 137 156",
            "frame 7: 92 + 10 + 8 + 2 = 112, the card says 110; only one bonus ball was counted for the strike",
        ),
        (
            "15 35 54 63 72 92 112 131 140 159",
            "frame 8: 112 + 10 + 8 = 130, the card says 131; two bonus balls were counted for the spare",
        ),
        (
            "15 35 54 63 72 92 120 138 147 166",
            "frame 7: 92 + 10 + 8 + 2 = 112, the card says 120; the whole next frame was added as the bonus",
        ),
        (
            "15 35 54 63 72 92 112 130 139 167",
            "frame 10: 139 + 10 + 9 = 158, the card says 167; a fill ball was counted twice",
        ),
        (
            "15 35 54 36 72 92 112 130 139 158",
            "frame 4: 54 + 9 + 0 = 63, the card says 36; two digits were swapped",
        ),
        (
            "15 35 54 63 72 92 112 140 149 168",
            "frame 8: 112 + 10 + 8 = 130, the card says 140; it is off by ten",
        ),
        (
            "15 35 54 63 9 92 112 130 139 158",
            "frame 5: 63 + 7 + 2 = 72, the card says 9; the frame's score was written instead of the running total",
        ),
        (
            "15 20 19 9 9 20 20 18 9 19",
            "the card has each frame's score instead of a running total; all of those scores are right",
        ),
        ("18 33 63 72 81 99 129 147 156 173", "the card adds up under current-frame scoring"),
    ];
    for (totals, message) in cases {
        let audit = card(marks, totals).check();
        let messages: Vec<String> = audit.findings().iter().map(ToString::to_string).collect();
        assert_eq!(
            messages
                .iter()
                .map(|text| text
                    .split("; a copying mistake")
                    .next()
                    .unwrap()
                    .split("; several")
                    .next()
                    .unwrap())
                .collect::<Vec<_>>(),
            [message]
        );
    }
}

#[test]
fn a_slip_that_a_mark_explains_as_well_is_reported_as_the_slip() {
    let audit = card("81 72 9- X -8 8/ -6 X X X81", "9 12 21 39 47 57 63 93 121 140").check();
    assert_eq!(found(&audit), [("carried-slip", Some(2))]);
    assert!(
        !audit.findings()[0].is_certain()
            && audit.findings()[0].rivals()[0] == "a copying mistake, `1` in place of `7` in frame 2"
    );
}

#[test]
fn repairs_with_similar_looking_digits_come_first() {
    let audit = Card::parse("9- 9- 9- 9- 9- 9- 9- 9- 72 9- = 84", Options::new()).check();
    assert_eq!(audit.repairs()[0].to_string(), "9- 9- 9- 9- 9- 9- 9- 9- 12 9-");
    // Any one of the ten frames may have been `3-`, `21`, `12` or `-3`. The ten that are one mark away come first.
    assert_eq!(audit.repairs().len(), 40);
    assert!(
        audit.repairs()[1..10]
            .iter()
            .all(|repair| repair.to_string().contains("3-") && repair.to_string().contains("72"))
    );
}

#[test]
fn a_repair_keeps_fouls_and_splits() {
    let audit = card("X X X (3)2 (8)/ F9 X 7/ 9- XX8", "30 57 76 85 95 104 124 143 152 180").check();
    assert_eq!(sorted(audit.repairs().iter().copied()), ["X X X (7)2 (8)/ F9 X 7/ 9- XX8"]);
}

#[test]
fn a_traditional_card_checked_as_current_frame_is_one_finding() {
    let text = format!("{GAME}\n{RUNNING}\n");
    let card = Sheet::new(text.as_bytes(), Options::new().scoring(Scoring::CurrentFrame))
        .cards()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(found(&card.check()), [("other-scoring", Some(1))]);
}

#[test]
fn a_card_that_stops_early_is_unfinished_whatever_its_total() {
    for line in ["X 7/ 9-", "X 7/ 9- = 48", "X 7/ 9- X -8 8/ -6 X X = 167"] {
        assert_eq!(
            found(&Card::parse(line, Options::new()).check())[..]
                .iter()
                .map(|(code, _)| *code)
                .collect::<Vec<_>>(),
            ["unfinished"]
        );
    }
}
