//! What is allocated, counted and not timed.

mod support;

use allocation_counter::measure;
use support::GAME;
use tenpin::Game;

#[test]
fn reading_and_scoring_a_good_line_allocates_nothing() {
    for line in [GAME, "Ann: x,7/,9-,X,-8,S8/,F6,X,X,X81 = 167", "10 7 3 9 0 10 0 8 8 2 0 6 10 10 10 8 1"] {
        let counted = measure(|| assert_eq!(line.parse::<Game>().and_then(|game| game.score()), Ok(167)));
        assert_eq!(counted.count_total, 0, "{line}");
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
