//! Runs the examples in the documents. `TENPIN_BLESS=1` rewrites what they print.
#![cfg(all(feature = "cli", feature = "xlsx"))]

mod support;

use std::path::{Path, PathBuf};
use std::{fs, io};

use pretty_assertions::assert_eq;
use support::program::{run, run_in};
use tenpin::{Board, Card, Options, Reading, Scoring, Sheet};

fn path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn read(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

fn assert_holds(name: &str, wanted: &str) {
    if std::env::var_os("TENPIN_BLESS").is_some() {
        fs::write(path(name), wanted).unwrap();
    }
    assert_eq!(read(name), wanted, "{name}");
}

/// The blocks fenced as `language`.
fn blocks<'a>(document: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = document.split("\n```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// Runs a command as a shell would, and gives what it shows, with standard error after standard output.
fn shown_by(command: &str, folder: &Path) -> String {
    let quoted = command.split('\'').enumerate();
    let words: Vec<&str> = quoted
        .flat_map(|(place, part)| if place % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect();
    match words[..] {
        ["cat", name] => fs::read_to_string(folder.join(name)).unwrap(),
        ["tenpin", ref args @ .., ">", name] => {
            let run = run_in(folder, args, "");
            assert!(!run.out.is_empty(), "{command} wrote nothing");
            fs::write(folder.join(name), run.out).unwrap();
            run.err
        }
        ["tenpin", ref args @ ..] => {
            let run = run_in(folder, args, "");
            assert_ne!(run.status, 2, "{command} could not run: {}", run.err);
            run.out + &run.err
        }
        _ => panic!("cannot run {command}"),
    }
}

/// Follows a document from the top in an empty folder, as a reader would, and gives it with today's output.
/// A block whose fence has `file:NAME` is saved under that name, and the commands of a `console` block are run.
fn followed(document: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut pieces: Vec<String> = document.split("\n```").map(str::to_owned).collect();
    for block in pieces.iter_mut().skip(1).step_by(2) {
        let (fence, body) = block.split_once('\n').unwrap();
        if let Some((_, name)) = fence.split_once(" file:") {
            let file = folder.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, format!("{body}\n")).unwrap();
        } else if fence == "console" {
            let mut session = String::from("console\n");
            for command in body.lines().filter_map(|line| line.strip_prefix("$ ")) {
                session += &format!("$ {command}\n{}", shown_by(command, folder.path()));
            }
            *block = session.trim_end().to_owned();
        }
    }
    pieces.join("\n```")
}

#[test]
fn every_console_example_prints_what_it_shows() {
    for name in [
        "README.md",
        "docs/guides/check.md",
        "docs/guides/coach.md",
        "docs/guides/convert.md",
        "docs/guides/league.md",
        "docs/guides/score.md",
        "docs/guides/table.md",
        "docs/check.md",
        "docs/kinds.md",
        "docs/output.md",
    ] {
        let document = read(name);
        assert!(!blocks(&document, "console").is_empty(), "{name}");
        assert_holds(name, &followed(&document));
    }
}

/// Runs each program of `tests/library_guide`, and checks that the guide shows exactly these.
macro_rules! library_examples {
    ($($name:ident),*) => {
        $(mod $name {
            include!(concat!("library_guide/", stringify!($name), ".rs"));

            #[test]
            fn the_library_example_runs() {
                assert_eq!(main(), Ok(()));
            }
        })*

        #[test]
        fn the_library_guide_shows_the_examples_that_are_run() {
            let programs = [$(include_str!(concat!("library_guide/", stringify!($name), ".rs")).trim_end()),*];
            assert_eq!(blocks(&read("docs/guides/library.md"), "rust"), programs);
        }
    };
}

library_examples!(game, card, sheet, season);

#[test]
fn the_picture_is_what_the_program_draws() {
    let drawn = run(&["score", "Ann: X X X 72 (8)/ F9 X 7/ 9- XX8", "--format", "svg"], "");
    assert_holds("docs/card.svg", &drawn.out);
}

#[test]
fn every_layout_in_the_sheets_page_is_read() {
    let document = read("docs/sheets.md");
    let sheets = blocks(&document, "text");
    assert_eq!(sheets.len(), 10);
    for sheet in sheets {
        let [card] = support::cards(sheet).try_into().unwrap();
        assert_eq!((card.name(), card.score(), card.warnings()), (Some("Ann"), Ok(167), &[][..]), "{sheet}");
    }
    let turns = support::cards(blocks(&document, "tsv")[0]);
    assert_eq!(turns.iter().map(|card| card.game().unwrap().to_string()).collect::<Vec<_>>(), ["X 9-", "7/"]);
}

/// The rows of each table under `header`, as the spans in backticks of their first two cells.
fn rows(document: &str, header: &str) -> Vec<[Vec<String>; 2]> {
    let tables = document
        .split(header)
        .skip(1)
        .map(|table| table.lines().skip(2).take_while(|line| line.starts_with('|')));
    let spans =
        |cell: &str| cell.split('`').skip(1).step_by(2).map(|span| span.replace("\\|", "|")).collect();
    tables.flatten().map(|row| [0, 1].map(|column| spans(row.split(" | ").nth(column).unwrap()))).collect()
}

#[test]
fn every_line_in_the_grammar_reads_as_it_says() {
    let examples = rows(&read("grammar.md"), "| Line | Reads as |");
    assert!(examples.len() > 40);
    for [example, wanted] in examples {
        let reading = match example.get(1).map(String::as_str) {
            Some("--from rolls") => Reading::Rolls,
            Some("--from marks") => Reading::Marks,
            _ => Reading::Auto,
        };
        let card = Card::parse(&example[0], Options::new().reading(reading));
        let mut found = vec![card.game().map_or_else(|error| error.code().to_owned(), ToString::to_string)];
        found.extend(card.warnings().iter().map(|warning| warning.code().to_owned()));
        assert_eq!(found, wanted, "{}", example[0]);
    }
}

#[test]
fn every_line_of_scores_in_the_grammar_gives_what_it_says() {
    let examples = rows(&read("grammar.md"), "| Line | Gives |");
    assert!(examples.len() > 10);
    for [example, wanted] in examples {
        let listed = run(&["games", "--format", "json"], format!("Bo: 140 150 160\n{}\n", example[0]));
        let records = listed.records();
        let scores = support::joined(records[3..].iter().filter_map(|game| game["score"].as_u64()), " ");
        let code = listed.err.split(['[', ']']).nth(1).unwrap_or_default();
        let found: Vec<&str> = [&scores, code].into_iter().filter(|part| !part.is_empty()).collect();
        assert_eq!(found, wanted, "{}", example[0]);
    }
}

#[test]
fn every_heading_in_the_grammar_gives_the_day_that_it_says() {
    let examples = rows(&read("grammar.md"), "| Heading | Day |");
    assert!(examples.len() > 5);
    for [example, wanted] in examples {
        let listed =
            run(&["games", "--format", "json"], format!("2025-12-30\nAnn: 150\n{}\nAnn: 160\n", example[0]));
        assert_eq!(listed.records()[1]["day"].as_str().unwrap_or("none"), wanted[0], "{}", example[0]);
    }
}

struct Failing;

impl io::Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("unplugged"))
    }
}

/// `src/error.rs` checks that no code lacks an example.
#[test]
fn every_code_in_the_grammar_comes_from_its_example() {
    let examples = rows(&read("grammar.md"), "| Code | Example |");
    assert!(examples.len() > 30);
    for [code, example] in examples {
        let through_program = |input: &[u8]| {
            let mut args: Vec<&str> = example.iter().skip(1).flat_map(|flag| flag.split(' ')).collect();
            if args.first().is_none_or(|first| first.starts_with('-')) {
                args.insert(0, "score");
            }
            run(&args, input).err.split(['[', ']']).nth(1).unwrap_or_default().to_owned()
        };
        let workbook = fs::read(path("tests/sheets/league.ods")).unwrap();
        let found = match example[0].as_str() {
            "‹70,000 strikes›" => through_program(&[b'X'; 70_000]),
            "‹half a workbook›" => through_program(&workbook[..workbook.len() / 2]),
            "‹a workbook of 33 MiB›" => through_program(&[workbook, vec![0; 33 << 20]].concat()),
            "‹10,001 bowlers taking turns›" => {
                through_program(support::joined((0..=10_000).map(|n| format!("Ann{n}\t10")), "\n").as_bytes())
            }
            "‹a workbook whose frame is the number -9›" => {
                through_program(&support::workbook(&[("F1,F2,F3\n8/,-9,X", false)]))
            }
            "‹a workbook with a hidden worksheet›" => {
                through_program(&support::workbook(&[("X 7/", false), ("X 9-", true)]))
            }
            "‹a name in Windows-1252›" => through_program(b"Ren\xe9e: X 7/"),
            "‹a workbook›" => through_program(&support::workbook(&[("X 7/", false)])),
            "‹a reader that fails›" => {
                Sheet::new(Failing, Options::new()).next().unwrap().unwrap_err().code().into()
            }
            "‹settings with an unknown key›" => {
                tenpin::Settings::parse("tabel = []").unwrap_err().code().into()
            }
            "‹two bowlers called Ann›" => {
                Board::new(["Ann", "Ann"], Scoring::Traditional).unwrap_err().code().into()
            }
            "‹a shopping list as a saved game›" => {
                "eggs: a dozen".parse::<Board>().unwrap_err().code().into()
            }
            text => through_program(text.replace('⏎', "\n").replace('⇥', "\t").as_bytes()),
        };
        assert_eq!(found, code[0], "{}", example[0]);
    }
}
