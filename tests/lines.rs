//! Lines of scores, dates, names and chat. Each line is either read in full or reported.
#![cfg(all(feature = "sheet", feature = "render"))]

#[path = "support/properties.rs"]
mod properties;
mod support;

use proptest::prelude::*;
use proptest::sample::select;
use support::{GAME, joined, seeded};
use tenpin::{Games, Hints, Logbook, Options, Part, Sheet};

/// The games of some inputs, and the codes of all that was reported. `@` is a game of 167.
fn read_with(inputs: &[&str], hints: &Hints) -> (Games, Vec<&'static str>) {
    let (mut logbook, mut codes) = (Logbook::new(), Vec::new());
    for input in inputs {
        logbook.begin("");
        let text = input.replace('@', GAME);
        for part in Sheet::with_hints(text.as_bytes(), Options::new(), hints.clone().recaps(true)) {
            match &part {
                Ok(Part::Card(card)) => {
                    codes.extend(card.errors().iter().chain(card.warnings()).map(|error| error.code()));
                }
                Ok(Part::Note(note)) | Err(note) => codes.push(note.code()),
                Ok(_) => {}
            }
            part.iter().for_each(|part| logbook.add(part));
        }
    }
    let games = logbook.finish(None, None);
    codes.extend(games.notes().iter().map(|(_, note)| note.code()));
    (games, codes)
}

/// Each game that has a score, as its bowler, day and score, and then the codes.
fn outline_with(inputs: &[&str], hints: &Hints) -> String {
    let (games, codes) = read_with(inputs, hints);
    let each = games.iter().filter_map(|game| {
        let parts = [
            game.name().map(Into::into),
            game.day().map(|day| day.to_string()),
            Some(game.score()?.to_string()),
        ];
        Some(joined(parts.into_iter().flatten(), " "))
    });
    joined(each.chain(codes.into_iter().map(Into::into)), "; ")
}

fn outline(text: &str) -> String {
    outline_with(&[text], &Hints::new())
}

fn assert_outlines(cases: &[(&str, &str)]) {
    for (text, wanted) in cases {
        assert_eq!(outline(text), *wanted, "{text}");
    }
}

#[test]
fn a_line_of_scores_is_taken_whole() {
    assert_outlines(&[
        ("Eve: 166 120 = 286 - 3 splits", "Eve 166; Eve 120"),
        ("Eve: @ = 167 (3 splits)", "Eve 167"),
        ("Eve: @ - left the 7-10 twice", "Eve 167"),
        ("Eve\nG1 141\n2) 148 (no frames)\nSpiel 3: 150", "Eve 141; Eve 148; Eve 150"),
        ("141・148\n150・161", "141; 148; 150; 161"),
        ("Eve - 150 - 161 - 142", "Eve 150; Eve 161; Eve 142"),
        ("Eve\n#1 150\n@ (late)\n@ (tired)\n150 161 - slow", "Eve 150; Eve 167; Eve 167; Eve 150; Eve 161"),
        ("May 5\nEve\n@ (late)\n@ - PB\n@ - first 200!", "Eve 167; Eve 167; Eve 167; unread-lines"),
        ("Eve: 150 161 (late, bad game, sore knee)", "Eve 150; Eve 161"),
        ("Eve 150 161 a good night", "Eve 150; Eve 161"),
    ]);
}

#[test]
fn one_unread_score_is_reported() {
    assert_outlines(&[
        ("Eve: @\nCy thinks he had 180", "Eve 167; skipped"),
        ("Cy thinks he had 180\nEve: @\n\nor was it 190", "Eve 167; unread-lines"),
        ("Eve: 150 160 = 310 (first 200 soon)", "Eve 150; Eve 160; unread-lines"),
        ("Eve: 150 160 = 310 Cy: 140 150", "Eve 150; Eve 160; skipped"),
        ("Eve 20 150 161", "skipped"),
        ("Eve: @\n50/50 winner: Sue\nDues $240\navg 160", "Eve 167"),
    ]);
    let cells = "Eve\nX\n20\n7 /\n39\n9 -\n48\nX\n66\n- 8\n74\n8 /\n84\n- 6\n90\nX\n120\nX\n148\nX 8 1\n167";
    let (games, codes) = read_with(&[cells], &Hints::new());
    assert!(
        games.iter().all(|game| game.marks().is_none() && game.score().is_none())
            && codes.contains(&"skipped")
    );
}

#[test]
fn a_date_holds_until_the_next_heading_with_a_date_or_a_week() {
    let under = |heading: &str| outline(&format!("Week 1 - 2025-06-23\nEve: 150\n\n{heading}\nEve: 160"));
    let cases = [
        ("Week 2 - 6/30,,,", "Eve 2025-06-30 160"),
        ("\"June 30, 2025\",,", "Eve 2025-06-30 160"),
        ("## June 30 at the Star", "Eve 2025-06-30 160"),
        ("Week 2 results", "Eve 160"),
        ("Week 2 scores", "Eve 160"),
        ("March 17 or March 24", "Eve 160; undated"),
        ("6/30/20255", "Eve 160; undated"),
        ("Next match June 30", "Eve 160; undated"),
        ("Printed 6/30/2025", "Eve 2025-06-23 160"),
        ("Week 1, page 2", "Eve 2025-06-23 160"),
        ("Week 2 - 6/30\nno bowling\nWeek 3", "Eve 160"),
        ("Page 1 of 2", "Eve 2025-06-23 160"),
    ];
    for (heading, wanted) in cases {
        assert_eq!(under(heading), format!("Eve 2025-06-23 150; {wanted}"), "{heading}");
    }
}

#[test]
fn one_input_settles_the_order_of_dates_for_those_that_do_not_contradict_it() {
    let read = |inputs: &[&str]| outline_with(inputs, &Hints::new());
    assert_eq!(read(&["10/6/26: 150", "10/13/26: 160"]), "2026-10-06 150; 2026-10-13 160");
    assert_eq!(
        read(&["10/6/26: 150", "10/13/26: 160", "20/10/26: 170\n3/11/26: 180"]),
        "150; 2026-10-13 160; 2026-10-20 170; 2026-11-03 180; ambiguous-date"
    );
}

#[test]
fn a_sentence_a_date_or_a_time_is_never_a_name() {
    assert_outlines(&[
        ("Eve: I got @\nCy: mine is @", "Eve 167; Cy 167"),
        ("Eve: game 2 was a @", "Eve 167"),
        ("[20:07] Eve: I got a @", "Eve 167"),
        ("Eve\n@\nMark S\n@", "Eve 167; Mark S 167"),
        ("Eve\nfirst game 150\nsecond game 160", "Eve 150; Eve 160"),
        ("Eve: and Cy got @", "167; mixed-names"),
        ("cy: @\neve: and cy got @", "cy 167; 167; mixed-names"),
        ("Eve\nhere is my best: @", "Eve 167"),
        ("We went out after lunch.\n@", "167"),
        ("2026-11-06 - Sunset Lanes\n@", "2026-11-06 167"),
        ("Eve\n@\n2026-11-06 - Cy\n@", "Eve 167; 2026-11-06 167; mixed-names"),
        ("17/03/26 19.41 - Eve: @\n17/03/26 19.42 - Cy: can we do 8:15?", "Eve 2026-03-17 167"),
        ("Guest 1\n@\nGuest 2\n@", "Guest 1 167; Guest 2 167"),
    ]);
}

#[test]
fn scores_in_chat_are_reported_if_their_bowler_is_in_doubt() {
    let said = |text: &str| outline(&format!("1/14/26, 9:03 PM - Bo: {text}"));
    let doubtful = [
        "mine 120 130 140",
        "sorry, 150 161 152",
        "wow 150 161 142 nice Ann",
        "need 180 180 180 next week",
        "Wow 150 161 142",
        "Sorry, 150 161 152",
        "120 130 140 for Cy",
    ];
    for text in doubtful {
        assert_eq!(said(text), "skipped", "{text}");
    }
    assert_eq!(said("120 130 not bad"), "Bo 2026-01-14 120; Bo 2026-01-14 130");
    assert_eq!(said("Cy: 120 130"), "Cy 2026-01-14 120; Cy 2026-01-14 130");
}

#[test]
fn a_date_after_scores_ends_the_date_above() {
    assert_outlines(&[
        ("Jan 22 2026\nAnn 133 144 on Jan 29", "Ann 133; Ann 144; undated"),
        ("Jan 22 2026\nAnn 133 144 on 1/29", "Ann 133; Ann 144; undated"),
        ("Ann 150 161 142 1/15/2026", "Ann 2026-01-15 150; Ann 2026-01-15 161; Ann 2026-01-15 142"),
        (
            "Jan 22 2026\nCy: 150\nAnn: 133 (Jan 29)\nBo: 120",
            "Cy 2026-01-22 150; Ann 2026-01-29 133; Bo 120; undated",
        ),
        ("Jan 22 2026\nAnn: 133 (left the 3-6-10)", "Ann 2026-01-22 133"),
    ]);
}

#[test]
fn a_date_after_marks_ends_the_date_above() {
    assert_outlines(&[
        ("2026-03-10\nAnn: @ = 167 (2026-03-17)", "Ann 2026-03-17 167"),
        ("2026-03-10\nAnn: @ = 167 bowled on March 17", "Ann 167; undated"),
        ("2026-03-10\nAnn: @ - 3 splits", "Ann 2026-03-10 167"),
        ("2026-03-10\nAnn: 150\nJanury 20 2026\nAnn: 160", "Ann 2026-03-10 150; Ann 160; undated"),
    ]);
}

#[test]
fn a_word_and_a_number_in_a_diary_are_no_game() {
    assert_outlines(&[
        ("G1 150\nG2 160\nMood: 100", "150; 160; skipped"),
        ("Ann: 150 160\nPaid: 60\nBo: 120", "Ann 150; Ann 160; Bo 120"),
    ]);
}

#[test]
fn a_game_that_is_posted_for_somebody_is_not_the_senders() {
    assert_outlines(&[
        ("[19:41] Ann: 120 130 for cy\n[19:42] Bo: 150 160", "Bo 150; Bo 160; skipped"),
        ("[19:41] Ann: @ for cy", "167; mixed-names"),
        ("[19:41] Ann: @ for me", "Ann 167"),
        ("[19:41] Ann: @\ncan we do 8:15?\nthanks X", "Ann 167"),
    ]);
}

#[test]
fn a_date_that_may_not_be_the_games_is_not_given_to_them() {
    assert_outlines(&[
        ("Ann — 03/14/2026 9:06 PM\n@\nAnn — Yesterday at 8:00 PM\n@", "Ann 2026-03-14 167; Ann 167"),
        ("Ann — 03/14/2026 9:06 PM\n@\nBo — 8:00 PM\n@", "Ann 2026-03-14 167; Bo 167"),
        ("10 Jan 2026\nOrdered new ball, arrives 20 Jan\nAnn: 170", "Ann 170; undated"),
        ("10 Jan 2026\nNo bowling Jan 17\nAnn: 170", "Ann 170; undated"),
        ("Club scores for 10 Jan 2026\nAnn: 170", "Ann 2026-01-10 170"),
        ("13/03/2026, 21:05 - Bo: 6 March 2026\n@", "Bo 2026-03-06 167"),
        ("13/03/2026, 21:05 - Bo: @ yesterday", "Bo 167; undated"),
        ("2026-02-22\nCy: 170\nNext day\nAnn: 180", "Cy 2026-02-22 170; Ann 180"),
        ("Ann: 150\n13 March 2026\nAnn: 170\n20 March 2026", "Ann 150; Ann 170; undated"),
    ]);
}

#[test]
fn me_in_a_message_is_its_sender() {
    assert_outlines(&[("[21:04] Ann: Scores\nBo 201 188\nMe 150 161", "Bo 201; Bo 188; Ann 150; Ann 161")]);
}

#[test]
fn a_month_is_not_a_bowler() {
    assert_outlines(&[
        ("April\n2026-04-07 @", "2026-04-07 167; mixed-names"),
        ("April\n2026-03-07 @", "April 2026-03-07 167"),
        ("Bowler: April\n2026-04-07 @", "April 2026-04-07 167"),
    ]);
}

#[test]
fn the_word_a_is_not_a_blind_score() {
    assert_eq!(outline("2026-01-12 170 171 and a 98"), "skipped");
}

#[test]
fn a_label_in_a_diary_is_not_a_bowler() {
    assert_outlines(&[
        (
            "5 Jan 2026\nGame 1: 150\nMood: 180\n12 Jan\nGame 1: 170",
            "2026-01-05 150; 2026-01-12 170; skipped",
        ),
        ("Game 1: 150\nCy: 180 190\nGame 1: 170", "150; Cy 180; Cy 190; 170; mixed-names"),
    ]);
}

#[test]
fn a_day_in_words_ends_the_date_above() {
    for heading in ["the 16th", "Monday the 16th", "Tonight", "Last night:", "Today's games"] {
        let text = format!("Feb 9 2026\nAnn: 133\n{heading}\nAnn: 120");
        assert_eq!(outline(&text), "Ann 2026-02-09 133; Ann 120", "{heading}");
    }
}

#[test]
fn december_under_january_is_in_the_year_before() {
    assert_eq!(
        outline("Jan 5 2026\nAnn: 150\nmakeup for Dec 29\nBo: 120\nJan 12\nAnn: 160"),
        "Ann 2026-01-05 150; Bo 2025-12-29 120; Ann 2026-01-12 160"
    );
}

#[test]
fn all_by_overrules_every_name() {
    let hints = Hints::new().all_by("Eve");
    let diary = "Riverside\n@\nrain delay\n@\nStar Bowl: @\nAway: 150 160\nName,Score\nCy,170";
    assert_eq!(outline_with(&[diary], &hints), "Eve 167; Eve 167; Eve 167; Eve 150; Eve 160; Eve 170");
}

#[test]
fn a_heading_sets_the_no_tap_rule_for_its_own_games() {
    let game = "Eve: X X X X X X X X X XX8";
    assert_eq!(outline(&format!("8 Pin No Tap Classic\n{game}")), "Eve 300");
    assert_eq!(
        outline(&format!("2026-01-06\n8-pin no tap fundraiser\n{game}\n2026-01-13\n{game}")),
        "Eve 2026-01-06 300; Eve 2026-01-13 298"
    );
    assert_eq!(outline(&format!("Next week: 8 pin no tap\n{game}")), "Eve 298; other-kind");
}

#[test]
fn json_may_have_a_record_to_a_line() {
    let weeks =
        "{\"name\": \"Eve\", \"weeks\": [\n{\"g1\": 150, \"g2\": 160},\n{\"g1\": 170, \"g2\": 180}\n]}";
    assert_eq!(outline(weeks), "Eve 150; Eve 160; Eve 170; Eve 180");
    let cut_short = "{\"name\": \"Eve\", \"rolls\": [\n{\"name\": \"Cy\", \"score\": 150}\n{\"name\": \"Di\", \"score\": 160}";
    assert_eq!(outline(cut_short), "Cy 150; Di 160; bad-json");
}

const WORDS: &str = "new ball late splits paid left twice sore knee lane lanes dry oil first best week game total avg \
    strikes Ann Sunset League March May junior decider 3 12 7-10 7/8 $15 50/50 8:15 200 95 ! 🎳 très 調子";

fn words(count: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    prop::collection::vec(select(WORDS.split_whitespace().collect::<Vec<_>>()), count)
        .prop_map(|all| all.join(" "))
}

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// A day in each known form that has its year.
fn forms(month: usize, day: u8) -> Vec<String> {
    let (name, short) = (MONTHS[month - 1], &MONTHS[month - 1][..3]);
    vec![
        format!("2026-{month:02}-{day}"),
        format!("2026/{month}/{day}"),
        format!("{month}/{day}/2026"),
        format!("{day}/{month:02}/26"),
        format!("{day}.{month}.2026"),
        format!("{name} {day}, 2026"),
        format!("Tue {short} {day}th 2026"),
        format!("{day} {name} 2026"),
        format!("{day}-{short}-26"),
        format!("2026年{month}月{day}日"),
    ]
}

/// Lines as a sheet has them, to plant a score on.
const LINES: [&str; 12] = [
    "Bo: 151 161 171 = 483 (new ball)",
    "Bo 151 161",
    "Bo: X 7/ 9- X -8 8/ -6 X X X81 = 167",
    "Bo Lind",
    "Week 3 - 3/17/2026",
    "Date: 3/17/2026",
    "Team: Owls",
    "Series: 480",
    "High game: 212",
    "3/17/26, 19:41 - Bo: see you there",
    "9 Pin No Tap",
    "Page 1 of 2",
];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn adding_a_remark_changes_no_score(
        line in select(vec!["Eve: 150 161 142 = 453", "Eve 150-161-142", "Eve: 150", "G1 150", "Eve: @ = 167", "Eve: @"]),
        (opening, closing) in select(vec![("(", ")"), ("- ", ""), ("# ", "")]),
        first in select(vec!["new", "paid", "3 splits", "left 7-10"]),
        remark in words(0..4),
    ) {
        let scores = |text: &str| {
            let (games, _) = read_with(&[text], &Hints::new());
            games.iter().filter_map(|game| game.score()).collect::<Vec<_>>()
        };
        let remarked = format!("{line} {opening}{}{closing}", format!("{first} {remark}").trim_end());
        prop_assert_eq!(scores(&remarked), scores(line), "{}", remarked);
    }

    #[test]
    fn a_date_among_any_words_gives_its_own_day_or_none(
        (month, day, form) in (1..=12_usize, 13..=28_u8, any::<prop::sample::Index>()),
        (before, after) in (words(0..3), words(0..3)),
    ) {
        let text = format!("{before} {} {after}", form.get(&forms(month, day)));
        let expected = format!("2026-{month:02}-{day}");
        let as_heading = format!("2025-01-07\nEve: @\n\n{}\nCy: @", text.trim());
        let as_cell = format!("Date,Name,G1,G2\n2025-01-07,Eve,150,160\n\"{}\",Cy,151,161", text.trim());
        for sheet in [as_heading, as_cell] {
            let (games, _) = read_with(&[&sheet], &Hints::new());
            for game in games.iter().filter(|game| game.name() == Some("Cy")) {
                prop_assert!(game.day().is_none_or(|day| day.to_string() == expected), "{:?} in {}", game.day(), sheet);
            }
        }
    }

    #[test]
    fn a_score_that_is_planted_on_any_line_is_counted_or_reported(
        line in prop_oneof![select(&LINES[..]).prop_map(String::from), words(0..6)],
        place in any::<usize>(),
    ) {
        properties::planted_score(&line, place);
    }

    #[test]
    fn a_keyword_after_a_first_name_changes_nothing(
        surname in select("Good Marks March Best Total Series Game Date Team Week Average Friday Baker S".split(' ').collect::<Vec<_>>()),
        sheet in select(vec!["Eve: @\nNAME: @", "Eve\n@\nNAME\n@", "NAME\n@", "Eve: 150 160\nNAME: 140 150", "NAME 140 150 160 = 450"]),
    ) {
        let name = format!("Mark {surname}");
        let plain = outline(&sheet.replace("NAME", "Mark Quist"));
        prop_assert_eq!(outline(&sheet.replace("NAME", &name)), plain.replace("Mark Quist", &name));
    }
}
