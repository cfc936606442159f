//! Random named games, written in each layout and resaved in each way, read back the same.
#![cfg(feature = "sheet")]

mod support;

use proptest::prelude::*;
use support::{Sample, cards, finished, joined, seeded};
use tenpin::Card;

type Night = Vec<(&'static str, Sample)>;

/// Which written totals a layout has.
#[derive(Clone, Copy, PartialEq)]
enum Has {
    None,
    Total,
    Running,
}

fn night() -> impl Strategy<Value = Night> {
    let names = vec!["Ada", "Fox", "Kit O'Dea", "Renée", "Player 2", "Og", "Jo-Ann", "Max"];
    prop::sample::subsequence(names, 1..5).prop_flat_map(|names| {
        prop::collection::vec(finished(false), names.len())
            .prop_map(move |games| names.iter().copied().zip(games).collect())
    })
}

fn frames(form: impl Fn(usize) -> String, between: &str) -> String {
    joined((1..=10).map(form), between)
}

/// The 21 ball cells of a game, with `pad` beside each strike.
fn ball_cells(sample: &Sample, pad: &str, as_pins: bool) -> Vec<String> {
    let cells = sample.frames.iter().enumerate().flat_map(|(frame, balls)| {
        let mut cells: Vec<String> = balls
            .iter()
            .map(|ball| if as_pins { ball.pins.to_string() } else { ball.mark.clone() })
            .collect();
        cells.resize(if frame == 9 { 3 } else { 2 }, if frame == 9 { "" } else { pad }.to_owned());
        cells
    });
    cells.collect()
}

fn rows(night: &Night, header: &str, row: impl Fn(&str, &Sample) -> String) -> String {
    night.iter().fold(header.to_owned(), |text, (name, sample)| text + &row(name, sample) + "\n")
}

/// Tables, with commas between their cells and nowhere else.
fn tables(night: &Night) -> Vec<(Has, String)> {
    let marks = |sample: &Sample| sample.items().join(",");
    let running = |sample: &Sample| joined(sample.running(), ",");
    let balls = |form: fn(usize, usize) -> String| {
        frames(|frame| joined((1..=2 + frame / 10).map(|ball| form(frame, ball)), ","), ",")
    };
    let by_frame = frames(|frame| format!("Frame {frame}"), ",");
    let spanned = frames(|frame| format!("{frame},"), ",");
    let table = |has, header: String, row: &dyn Fn(&str, &Sample) -> String| {
        (has, rows(night, &(header + "\n"), row))
    };
    vec![
        table(Has::Total, format!("Name,{by_frame},Total"), &|name, game| {
            format!("{name},{},{}", marks(game), game.total())
        }),
        table(
            Has::Total,
            format!("Lane,Player,{},Scratch,Hdcp,Total", frames(|frame| format!("F{frame}"), ",")),
            &|name, game| format!("12,{name},{},{},25,{}", marks(game), game.total(), game.total() + 25),
        ),
        table(Has::Total, format!("Bowler,{by_frame},Handicap,TTL"), &|name, game| {
            format!("{name},{},25,{}", marks(game), game.total() + 25)
        }),
        table(Has::Running, format!("Bowler,{}", frames(|frame| frame.to_string(), ",")), &|name, game| {
            format!("{name},{}\n,{}", marks(game), running(game))
        }),
        table(
            Has::Running,
            format!("Name,{}", frames(|frame| format!("F{frame},Score"), ",")),
            &|name, game| {
                format!(
                    "{name},{}",
                    joined(
                        game.items()
                            .iter()
                            .zip(game.running())
                            .map(|(item, total)| format!("{item},{total}")),
                        ","
                    )
                )
            },
        ),
        table(
            Has::Total,
            format!("player,final,strike_cnt,{}", balls(|frame, ball| format!("f{frame}_t{ball}"))),
            &|name, game| format!("{name},{}.0,3,{}", game.total(), ball_cells(game, "0", true).join(",")),
        ),
        table(
            Has::Running,
            format!(
                "Name,Frame1Ball1Pins,OpponentScore,{},{}",
                frames(|frame| format!("Frame{frame}Score"), ","),
                balls(|frame, ball| format!("Frame{frame}Ball{ball}"))
            ),
            &|name, game| {
                let standing = joined(1..=10 - game.rolls()[0], "-");
                format!("{name},{standing},99,{},{}", running(game), ball_cells(game, "", true).join(","))
            },
        ),
        table(
            Has::Total,
            format!("Name,{spanned},,Total\n,{},", balls(|_, ball| format!("Ball {ball}"))),
            &|name, game| format!("{name},{},{}", ball_cells(game, "", false).join(","), game.total()),
        ),
        table(Has::Running, format!("Name,{spanned},"), &|name, game| {
            format!("{name},{}\n,{}", ball_cells(game, "", true).join(","), joined(game.running(), ",,"))
        }),
        table(
            Has::None,
            format!("Name,{}", joined((1..=21).map(|ball| format!("Roll {ball}")), ",")),
            &|name, game| format!("{name},{}", ball_cells(game, "", true).join(",")),
        ),
        table(Has::Total, "Date,Game,Bowler,Frames,Score".into(), &|name, game| {
            format!("2026-01-05,2,{name},{},{}", game.notation(), game.total())
        }),
        (Has::Total, rows(night, "", |name, game| format!("{name},{},{}", marks(game), game.total()))),
        (Has::None, turns(night)),
    ]
}

fn turns(night: &Night) -> String {
    let balls = (0..10).flat_map(|frame| {
        night.iter().flat_map(move |(name, sample)| {
            sample.frames[frame].iter().map(move |ball| format!("{name},{}\n", ball.pins))
        })
    });
    balls.collect()
}

fn grids(night: &Night) -> Vec<(Has, String)> {
    let numbers = |between| frames(|frame| frame.to_string(), between);
    let apart = |sample: &Sample, within, between| {
        joined(sample.frames.iter().map(|frame| joined(frame.iter().map(|ball| &ball.mark), within)), between)
    };
    let aligned = |cells: Vec<String>| joined(cells.iter().map(|cell| format!("{cell:<5}")), "");
    let rule = format!("+{}\n", "-----+".repeat(11));
    vec![
        (
            Has::Total,
            rows(night, "# week 3\n19/01/2026\n", |name, game| {
                format!("{name}: {} = {}\nnice one, see you at 7", game.notation(), game.total())
            }),
        ),
        (
            Has::Running,
            rows(night, "", |name, game| {
                format!(
                    "{name:<12}{}\n{:<12}{}",
                    aligned(game.items()),
                    "",
                    aligned(game.running().iter().map(u16::to_string).collect())
                )
            }),
        ),
        (
            Has::Total,
            rows(
                night,
                &format!("| Name | {} | Total |\n|{}\n", numbers(" | "), ":-:|".repeat(12)),
                |name, game| format!("| **{name}** | {} | {} |", game.items().join(" | "), game.total()),
            ),
        ),
        (
            Has::Running,
            rows(night, &format!("{rule}|Frame|{}|\n{rule}", numbers("|")), |name, game| {
                format!(
                    "|{name:<40}|\n{rule}|Pinfalls|{}|\n|Score|{}|\n{rule}",
                    apart(game, " ", "|"),
                    joined(game.running(), "|")
                )
            }),
        ),
        (
            Has::Running,
            rows(
                night,
                &format!("║ Name ║ {} ║\n╟──────╫───╢\n", numbers(" │ ")),
                |name, game| {
                    format!(
                        "║ {name} ║ {} ║\n║ ║ {} ║",
                        game.items().join(" │ "),
                        joined(game.running(), " │ ")
                    )
                },
            ),
        ),
        (
            Has::Running,
            rows(night, &format!("| NAME | {} |\n", numbers(" | ")), |name, game| {
                format!("| {name} | {} |\n| | {} |", apart(game, "|", " | "), joined(game.running(), " | "))
            }),
        ),
        (
            Has::Running,
            rows(night, &format!("Frame\t\t{}\n", numbers("\t\t")), |name, game| {
                let frames = apart(game, "\t", "\n")
                    .lines()
                    .map(|frame| if frame == "X" { "\tX" } else { frame })
                    .collect::<Vec<_>>()
                    .join("\t");
                format!("{name}\nPinfalls\t{frames}\nScore\t\t{}", joined(game.running(), "\t\t"))
            }),
        ),
    ]
}

fn resavings(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |bom: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{bom}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let texts = [
        text.to_owned(),
        text.trim_end().to_owned(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\n\n"),
        format!("\u{feff}{text}"),
        format!("Tuesday Doubles - Week 12\n\n{text}"),
        text.replace('X', "x").replace("Frame", "FRAME").replace("Total", "total"),
    ];
    let mut all: Vec<Vec<u8>> = texts.map(String::into_bytes).into();
    all.extend([utf16("\u{feff}", u16::to_le_bytes), utf16("\u{feff}", u16::to_be_bytes)]);
    if text.chars().all(|c| c <= 'ÿ') {
        all.push(text.chars().map(|c| c as u8).collect());
    }
    all
}

fn assert_same(read: &[Card], night: &Night, has: Has, text: &str) -> Result<(), TestCaseError> {
    prop_assert_eq!(read.len(), night.len(), "{}", text);
    for (card, (name, sample)) in read.iter().zip(night) {
        prop_assert_eq!((card.name(), card.game()), (Some(*name), Ok(&sample.game())), "{}", text);
        prop_assert_eq!(card.warnings(), &[][..], "{}", text);
        match has {
            Has::Total => prop_assert_eq!(card.written_total(), Some(sample.total()), "{}", text),
            Has::Running => prop_assert!(
                card.written_running_totals().into_iter().flatten().eq(sample.running()),
                "{}",
                text
            ),
            Has::None => prop_assert_eq!(card.check().totals_checked(), 0),
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_layout_reads_back(night in night()) {
        for (has, text) in tables(&night).into_iter().chain(grids(&night)) {
            assert_same(&cards(&text), &night, has, &text)?;
        }
    }

    #[test]
    fn tables_need_no_names(night in night()) {
        for (_, text) in tables(&night).iter().filter(|(_, text)| ["Name,", "Bowler,", "player,"].iter().any(|name| text.starts_with(name))) {
            let text = joined(text.lines().map(|line| line.split_once(',').unwrap().1), "\n");
            let read: Vec<_> = cards(&text).iter().map(|card| card.game().ok().copied()).collect();
            prop_assert!(read.into_iter().eq(night.iter().map(|(_, sample)| Some(sample.game()))), "{}", text);
        }
    }

    #[cfg(feature = "render")]
    #[test]
    fn our_own_cards_read_back(
        games in prop::collection::vec((prop::option::of("Fox|X|12|81 72|李雷|a\\|b|# 1|Total|(Ada Lovelace ){7}Jr"), support::begun(true)), 1..4),
        is_explained: bool,
    ) {
        use tenpin::render::{Color, Scorecard};
        let drawn = games.iter().map(|(name, sample)| {
            let card = Scorecard::new(name.as_deref(), &sample.game(), Default::default());
            if is_explained { card.explained(&sample.game()) } else { card }.to_text(Color::Off)
        });
        let text = joined(drawn, "\n");
        prop_assert!(text.lines().all(|line| line.chars().count() <= 80), "{}", text);
        let read = cards(&text);
        prop_assert_eq!(read.len(), games.len(), "{}", text);
        for (card, (name, sample)) in read.iter().zip(&games) {
            prop_assert_eq!((card.name(), card.game()), (name.as_deref(), Ok(&sample.game())), "{}", text);
            prop_assert!(card.written_running_totals().into_iter().flatten().eq(sample.game().running_totals()), "{}", text);
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn resaving_changes_nothing(night in night()) {
        let separated = |(has, text): (Has, String)| {
            let quoted = joined(text.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))), "");
            [text.replace(',', ";"), text.replace(',', "\t"), text.replace(',', ", "), text.replace('\n', ",\n"), quoted, text].map(|text| (has, text))
        };
        for (has, text) in tables(&night).into_iter().flat_map(separated).chain(grids(&night)) {
            for bytes in resavings(&text) {
                assert_same(&cards(&bytes), &night, has, &String::from_utf8_lossy(&bytes))?;
            }
        }
    }

    #[cfg(feature = "xlsx")]
    #[test]
    fn every_worksheet_of_a_workbook_reads_back(night in night()) {
        let (mut book, tables) = (rust_xlsxwriter::Workbook::new(), tables(&night));
        book.add_worksheet().write(0, 0, "Notes: lanes 7 and 8 were dry").unwrap();
        for (_, text) in &tables {
            let sheet = book.add_worksheet();
            for (row, line) in (2..).zip(text.lines()) {
                for (column, cell) in (1..).zip(line.split(',')).filter(|(_, cell)| !cell.is_empty()) {
                    match cell.parse::<f64>() {
                        Ok(number) => sheet.write(row, column, number),
                        Err(_) => sheet.write(row, column, cell),
                    }.unwrap();
                }
            }
        }
        let read = cards(book.save_to_buffer().unwrap());
        prop_assert_eq!(read.len(), night.len() * tables.len());
        for (read, (has, text)) in read.chunks(night.len()).zip(&tables) {
            assert_same(read, &night, *has, text)?;
        }
    }
}
