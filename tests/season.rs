//! Every game of a season is listed once, under the right bowler and day.
#![cfg(all(feature = "sheet", feature = "csv"))]

mod support;

use proptest::prelude::*;
use support::{GAME, joined, seeded};
use tenpin::record::{Csv, ListedRecord};
use tenpin::{By, DateOrder, Games, HandicapRule, Hints, Logbook, Options, Sheet};

fn list_with(mut logbook: Logbook, inputs: &[impl AsRef<str>]) -> Games {
    for (nth, input) in inputs.iter().enumerate() {
        logbook.begin(&nth.to_string());
        let sheet = Sheet::with_hints(input.as_ref().as_bytes(), Options::new(), Hints::new().recaps(true));
        sheet.flatten().for_each(|part| logbook.add(&part));
    }
    logbook.finish(None, None)
}

fn list(inputs: &[impl AsRef<str>]) -> Games {
    list_with(Logbook::new(), inputs)
}

/// Each game's bowler, day, score and any status but `bowled`, and then the codes of the notes.
fn outline(games: &Games) -> String {
    let each = games.iter().map(|game| {
        let status = Some(game.status().code().to_owned()).filter(|code| code != "bowled");
        let (day, score) = (game.day().map(|day| day.to_string()), game.score().map(|pins| pins.to_string()));
        joined([game.name().map(Into::into), day, score, status].into_iter().flatten(), " ")
    });
    joined(each.chain(games.notes().iter().map(|(_, note)| note.code().to_owned())), "; ")
}

fn assert_lists(cases: &[(&str, &str)]) {
    for (text, wanted) in cases {
        assert_eq!(outline(&list(&[text.replace('@', GAME)])), *wanted, "{text}");
    }
}

#[test]
fn only_what_was_bowled_counts() {
    assert_lists(&[
        ("Name,G1,G2,G3\nEve,150,140A,0", "Eve 150; Eve 140 blind; Eve 0 blind; zero-score"),
        (
            "Name,G1,G2,G3\nEve,s150,140*,18O",
            "Eve 150 marked; Eve 140; Eve refused; marked-score; marked-score",
        ),
        (
            "Name,Absent,Score\nEve,no,150\nEve,TRUE,140\nEve,G2,130",
            "Eve 150; Eve 140 blind; Eve 130 marked; marked-score",
        ),
        ("Eve: @\nEve: X 7/\nJo: X 78", "Eve 167; Eve unfinished; Jo refused"),
        ("Name,Score\nEve O’Dea,150\nEVE  O'DEA (sub for Jo),160", "Eve O’Dea 150; Eve O’Dea 160"),
    ]);
}

#[test]
fn league_tables_and_diaries_are_read() {
    assert_lists(&[
        ("Name,Score,Score\nEve,150,160", "Eve 150; Eve 160"),
        ("Bowler R1 R2 Total\nEve 150 160 310", "Eve 150; Eve 160"),
        ("Name,2026-01-06,2026-01-13\nEve,150,@", "Eve 2026-01-13 167; Eve 2026-01-06 150"),
        (
            ",1/6/2026,,,1/13/2026,,\nName,G1,G2,Series,G1,G2,Series\nEve,150,160,310,,170,170",
            "Eve 2026-01-06 150; Eve 2026-01-06 160; Eve 2026-01-13 170",
        ),
        ("Name,Week 1,Week 2\nOwls,12,18", ""),
        (
            "Winter 2025-26\nTue 12/30\n150 160\n\n1/6\n151 161",
            "2025-12-30 150; 2025-12-30 160; 2026-01-06 151; 2026-01-06 161",
        ),
        ("# Log 2026\n## March 3\nGame 1: 150\n\nMar 10 - new ball\nG1: @", "2026-03-03 150; 2026-03-10 167"),
        (
            r#"[{"name": "Eve", "date": "2026-01-06", "scores": [150, 160]}, {"name": "Jo", "score": 99}]"#,
            "Eve 2026-01-06 150; Eve 2026-01-06 160; Jo 99",
        ),
        (r#"{"team": "Owls", "total": 280}"#, "refused"),
    ]);
}

#[test]
fn an_absence_is_detected_in_any_column() {
    assert_lists(&[
        (
            r#"[{"name":"Ann","score":150,"absent":false},{"name":"Ben","score":140,"absent":true}]"#,
            "Ann 150; Ben 140 blind",
        ),
        (r#"{"name":"Ben","scores":[140,141],"status":"absent"}"#, "Ben 140 blind; Ben 141 blind"),
        ("Name,Present,Score\nAnn,Y,150\nBen,N,140", "Ann 150; Ben 140 blind"),
        ("Name,Status,Score\nAnn,active,150\nBen,B,140", "Ann 150; Ben 140 marked; marked-score"),
        (
            "Name,Score,Notes\nAnn,150,Blind Squirrels won\nBen,140,absent - used avg",
            "Ann 150; Ben 140 blind",
        ),
        ("Name,Sub,Score\nAnn,yes,150\nBen,Cy Young,140", "Ann 150; Ben 140 marked; marked-score"),
        (
            "Name,G1,G2,G3\nBo,@,,\nCy,b150,160B,(170)",
            "Bo 167; Cy 150 blind; Cy 160 blind; Cy 170; marked-score",
        ),
    ]);
}

#[test]
fn a_diary_has_no_bowler_or_day_that_it_does_not_give() {
    assert_lists(&[
        ("2026-01-06 practice 150 160", "2026-01-06 150; 2026-01-06 160"),
        ("Week 1: 150 160\nWeek 2: 151 161", "150; 160; 151; 161"),
        ("6th: 150 160\n13th: 151 161", "150; 160; 151; 161"),
        ("2026\n1/6 150 160\n1/13 151 161", "2026-01-06 150; 2026-01-06 160; 2026-01-13 151; 2026-01-13 161"),
        (
            "Jan 6 2026\nWeek 1\n150 160 170\nWeek 2\n151 161 171",
            "2026-01-06 150; 2026-01-06 160; 2026-01-06 170; 151; 161; 171",
        ),
        ("Date,Name,Score\n2026-01-06,Ann,150\nWeek 2,,\n,Ann,141", "Ann 2026-01-06 150; Ann 141"),
        (
            "Ann 150 160 170\nBo 120 95 215\nCy 120 130 140",
            "Ann 150; Ann 160; Ann 170; Bo 120; Bo 95; Bo 215; Cy 120; Cy 130; Cy 140",
        ),
        ("Week Date Gm1 Gm2\n12 09/17/2026 141 152", "2026-09-17 141; 2026-09-17 152"),
        (r#"{"2026-01-06":[150,160]}"#, "2026-01-06 150; 2026-01-06 160"),
        ("# worksheet: Wk4 Oct 1 2026\nName,Score\nAnn,150", "Ann 2026-10-01 150"),
    ]);
}

#[test]
fn repeated_games_or_two_teams_in_a_day_are_reported() {
    let row = "2026-01-06,Owls,Al,150,160,170\n";
    let notes = |rows: &str| {
        joined(
            list(&[format!("Date,Team,Name,G1,G2,G3\n{row}{rows}")])
                .notes()
                .iter()
                .map(|(_, note)| note.code()),
            " ",
        )
    };
    assert_eq!(notes(row), "repeated-games");
    assert_eq!(notes("2026-01-06,Hawks,Al,120,130,140"), "mixed-names");
    assert_eq!(notes("2026-01-13,Hawks,Al,150,160,170"), "");
}

#[test]
fn a_date_is_never_guessed() {
    let log = |dates: &str| {
        format!("Date,Score\n{}", joined(dates.split(';').map(|date| format!("{date},150")), "\n"))
    };
    assert_lists(&[
        (&log("3/10/26;4/4/26"), "150; 2026-04-04 150; ambiguous-date"),
        (&log("3/10/26;17/10/26"), "2026-10-03 150; 2026-10-17 150"),
        (&log("3/10/26;17/10/26;10/24/26"), "150; 2026-10-17 150; 2026-10-24 150; ambiguous-date"),
        (&log("2026-02-30;46091;10. März 2026"), "150; 2026-03-10 150; 2026-03-10 150; bad-date"),
        (&log("Jan 6;Dec 29 2026;Jan 5"), "150; 2026-12-29 150; 2027-01-05 150"),
    ]);
    let mut logbook = Logbook::new();
    logbook.dates(Some(DateOrder::DayFirst), Some(2025));
    let each = "Name,Date,Score\nEve,9/9,150\nEve,3/2,151\nJo,9/9,152\nJo,2/30,153";
    assert_eq!(
        outline(&list_with(logbook, &[each])),
        "Eve 2025-09-09 150; Eve 2026-02-03 151; Jo 2025-09-09 152; Jo 153; bad-date"
    );
}

#[test]
fn repeated_games_count_once_unless_their_dates_differ() {
    let counted = |inputs: &[&str]| list(inputs).bowlers(None)[0].stats().games();
    assert_eq!(counted(&["Eve: 150 160 170", "Eve: 140 150 160 170"]), 4);
    assert_eq!(counted(&["Eve: 150 160", "Eve: 150 160"]), 2);
    assert_eq!(counted(&["Eve Jan 6: 150 160 170", "Eve Jan 13: 150 160 170"]), 6);
    assert_eq!(counted(&["Eve: 150 160 170\nEve: 150 160 170"]), 6);
}

const NAMES: [&str; 3] = ["Eve Marsh", "Jo O'Dea", "Renée"];

/// The scores of one bowler's night, and whether they are blind.
type Night = ([u16; 3], bool);

/// A week's file in one of several layouts, each with its own spelling of names, dates and blinds.
fn written(layout: usize, week: usize, nights: &[Night]) -> String {
    let (month, day) = (9 + week / 2, 13 + 7 * (week % 2));
    let rows = |row: &dyn Fn(&str, &Night) -> String| {
        joined(NAMES.iter().zip(nights).map(|(name, night)| row(name, night)), "\n")
    };
    let games = |(scores, is_blind): &Night, letter: &str, between: &str| {
        joined(scores.iter().map(|pins| format!("{}{pins}", if *is_blind { letter } else { "" })), between)
    };
    match layout {
        0 => format!(
            "Date,Name,G1,G2,G3\n{}",
            rows(&|name, night| format!("{month}/{day}/2026,{name},{}", games(night, "b", ",")))
        ),
        1 => {
            let row = |name: &str, night: &Night| {
                format!(
                    "{};{};{day}.{month}.2026;{}",
                    name.to_uppercase(),
                    if night.1 { "Y" } else { "" },
                    games(night, "", ";")
                )
            };
            format!("Bowler;Blind;Played;Game 1;Game 2;Game 3\n{}", rows(&row))
        }
        2 => format!(
            "2026-{month:02}-{day}\n{}",
            rows(&|name, night| format!("{name} (sub): {}", games(night, "a", " ")))
        ),
        3 => {
            let row = |name: &str, night: &Night| {
                let scores = games(night, "v", "\", \"");
                format!(
                    r#"{{"name": "{name}", "date": "{day} {} 2026", "games": ["{scores}"]}}"#,
                    ["Sep", "Oct", "Nov", "Dec"][month - 9]
                )
            };
            rows(&row)
        }
        _ => {
            let row = |name: &str, night: &Night| {
                format!("{name:<12}{:>18}{:>7}", games(night, "a", "  "), night.0.iter().sum::<u16>())
            };
            format!(
                "{month}/{day}/2026  Week {}\nName             -1-  -2-  -3-  Total\n{}",
                week + 1,
                rows(&row)
            )
        }
    }
}

fn records(games: &Games) -> Vec<serde_json::Value> {
    let record = |game| {
        let mut record = serde_json::to_value(ListedRecord::from(game)).unwrap();
        record.as_object_mut().unwrap().retain(|key, _| key != "source" && key != "line");
        record
    };
    games.iter().map(record).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_bowler_has_the_true_games_average_and_handicap_to_date(
        weeks in prop::collection::vec((0..5_usize, prop::array::uniform3((prop::array::uniform3(100..=300_u16), prop::bool::weighted(0.2)))), 1..8),
        (again, layout, first) in (any::<prop::sample::Index>(), 0..5_usize, any::<prop::sample::Index>()),
    ) {
        let mut files: Vec<String> = weeks.iter().enumerate().map(|(week, (layout, nights))| written(*layout, week, nights)).collect();
        files.push(written(layout, again.index(weeks.len()), &again.get(&weeks).1));
        files.rotate_left(first.index(weeks.len()));
        let games = list(&files);
        let all = games.bowlers(Some(By::Date));
        for (place, name) in NAMES.iter().enumerate() {
            let (mut count, mut pinfall) = (0, 0);
            let wanted = weeks.iter().map(|(_, nights)| nights[place]).filter(|night| !night.1).map(|(scores, _)| {
                (count, pinfall) = (count + 3, pinfall + u64::from(scores.iter().sum::<u16>()));
                (count, pinfall / count, 220_u64.saturating_sub(pinfall / count) * 9 / 10)
            });
            let records = all.iter().filter(|bowler| bowler.name().unwrap().to_lowercase().starts_with(&name.to_lowercase()));
            let found = records.map(|bowler| {
                let (all, average) = (bowler.to_date().unwrap(), bowler.to_date().unwrap().average().unwrap());
                (all.games(), average.into(), HandicapRule::new(220, 90.0).of(average).unwrap() as u64)
            });
            prop_assert_eq!(found.collect::<Vec<_>>(), wanted.collect::<Vec<_>>(), "{} in {:#?}", name, files);
        }
        let csv = String::from_utf8(Csv::of_listed(Vec::new(), false, games.iter()).unwrap()).unwrap();
        let json = joined(games.iter().map(|game| serde_json::to_string(&ListedRecord::from(game)).unwrap()), "\n");
        prop_assert_eq!(records(&list(&[csv])), records(&games));
        prop_assert_eq!(records(&list(&[json])), records(&games));
    }
}
