//! What is allocated, counted and not timed.

mod support;

use allocation_counter::measure;
use support::GAME;
use tenpin::Game;

/// The same game in each way of writing one, and its first frames.
const STYLES: [&str; 13] = [
    GAME,
    "Ann: x,7/,9-,X,-8,S8/,F6,X,X,X81 = 167",
    "X7/9-X-88/-6XXX81",
    "X 7[3-6-10]/ 9[10]- X -8 8[7-10]/ -6 X X X81",
    "2026-01-19 Ann: X 7/ 9- X -8 8/ -6 X X X81",
    "10 7 3 9 0 10 0 8 8 2 0 6 10 10 10 8 1",
    "Ann 10 7 3 9 0 10 0 8 8 2 0 6 10 10 10 8 1 167",
    "[10, 7, 3, 9, 0, 10, 0, 8, 8, 2, 0, 6, 10, 10, 10, 8, 1]",
    "10-7-3-9-0-10-0-8-8-2-0-6-10-10-10-8-1",
    "10 7/3 9/0 10 0/8 8/2 0/6 10 10 10/8/1",
    "X 7/9-X -88/-6X X X81",
    "X 7/ 9-",
    "Ann: X 7/ 9- X -",
];

#[test]
fn reading_a_good_line_allocates_nothing() {
    let whole: Game = GAME.parse().unwrap();
    for line in STYLES {
        let read = || assert!(whole.rolls().zip(line.parse::<Game>().unwrap().rolls()).all(|(a, b)| a == b));
        // The first time may also fill the list of months.
        read();
        assert_eq!(measure(read).count_total, 0, "{line}");
    }
}

#[cfg(feature = "sheet")]
#[test]
fn a_sheet_allocates_nothing_for_each_good_line() {
    use tenpin::{Options, Part, Sheet};

    let frames = GAME.replace(' ', ",");
    let rolls = "[10, 7, 3, 9, 0, 10, 0, 8, 8, 2, 0, 6, 10, 10, 10, 8, 1]";
    let others = [
        ("", format!("Sam: {GAME}")),
        ("", format!("Jake Baker {GAME} 167")),
        ("", format!("[3/17/26, 21:05] Ann: {GAME}\n[3/17/26, 21:06] Tom: well bowled")),
        ("Name,1,2,3,4,5,6,7,8,9,10,Total\n", format!("Jake,{frames},167")),
        ("Date,Name,Game\n", format!("2026-01-19,Jake,{GAME}")),
        ("", format!(r#"{{"name": "Ann", "date": "2026-01-19", "rolls": {rolls}, "score": 167}}"#)),
        ("", format!(r#"{{"bowler": "Ann", "notation": "{GAME}"}}"#)),
    ];
    for (header, line) in STYLES.map(|line| ("", line.to_owned())).into_iter().chain(others) {
        let [_, fewer, more] = [300, 300, 600].map(|games| {
            let text = header.to_owned() + &format!("{line}\n").repeat(games);
            measure(|| {
                let (mut sheet, mut found) = (Sheet::new(text.as_bytes(), Options::new()), 0);
                while let Some(Ok(Part::Card(card))) = sheet.next() {
                    found += usize::from(card.game().is_ok());
                    sheet.recycle(card);
                }
                assert_eq!(found, games, "{line}");
            })
        });
        assert!(more.count_total < fewer.count_total + 10, "{line}: {fewer:?} {more:?}");
    }
}

#[cfg(feature = "sheet")]
#[test]
fn a_sheet_takes_no_more_memory_for_more_games() {
    use tenpin::{Options, Part, Sheet};

    let turns = "Ann\t10\n".repeat(12);
    let layouts = [
        ("", format!("{GAME}\n")),
        ("", format!("Ann: {GAME}\n{}\nnice game\n", support::RUNNING)),
        ("Name,Game,Total\n", format!("\"Lind, Bo\",{GAME},167\nAbsent,,150\n")),
        // Bo's game never ends, and must not hold up all the others.
        ("Bo\t7\nBo\t2\n", turns),
    ];
    for (header, game) in layouts {
        // The first run also fills the tables that a program makes once.
        let [_, fewer, more] = [300, 3_000, 9_000].map(|games| {
            let text = header.to_owned() + &game.repeat(games);
            measure(|| {
                let (mut sheet, mut found) = (Sheet::new(text.as_bytes(), Options::new()), 0);
                while let Some(entry) = sheet.next() {
                    if let Part::Card(card) = entry.unwrap() {
                        found += usize::from(card.score().is_ok());
                        sheet.recycle(card);
                    }
                }
                assert_eq!(found, games);
            })
        });
        assert!(more.bytes_max < fewer.bytes_max + 100_000 && more.bytes_max < 4 << 20, "{game}: {more:?}");
        if game.starts_with('X') {
            // Only the first rows, on which the layouts are tried, allocate.
            assert_eq!(more.count_total, fewer.count_total);
        }
    }
}
