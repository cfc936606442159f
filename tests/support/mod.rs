//! Random legal games, and scorers, that do not use the library's code.
#![allow(dead_code, reason = "each test file uses its own share")]

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tenpin::Game;

pub(crate) const GAME: &str = "X 7/ 9- X -8 8/ -6 X X X81";
pub(crate) const RUNNING: &str = "20 39 48 66 74 84 90 120 148 167";

/// The same cases on every run. Set `TENPIN_SEED` to try others.
pub(crate) fn seeded(cases: u32) -> Config {
    let seed = std::env::var("TENPIN_SEED").map_or(1, |seed| seed.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}

/// A ball and its canonical mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Thrown {
    pub(crate) pins: u8,
    pub(crate) mark: String,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Sample {
    pub(crate) frames: Vec<Vec<Thrown>>,
}

impl std::fmt::Debug for Sample {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.notation())
    }
}

impl Sample {
    pub(crate) fn balls(&self) -> impl Iterator<Item = &Thrown> {
        self.frames.iter().flatten()
    }

    pub(crate) fn rolls(&self) -> Vec<u8> {
        self.balls().map(|ball| ball.pins).collect()
    }

    pub(crate) fn items(&self) -> Vec<String> {
        self.frames.iter().map(|frame| frame.iter().map(|ball| ball.mark.as_str()).collect()).collect()
    }

    pub(crate) fn notation(&self) -> String {
        self.items().join(" ")
    }

    /// The game by way of `roll`, with no notation involved.
    pub(crate) fn game(&self) -> Game {
        let mut game = Game::new();
        for ball in self.balls() {
            if ball.mark == "F" { game.foul() } else { game.roll(ball.pins.into()) }.unwrap();
            if ball.mark.starts_with('(') {
                game.mark_split().unwrap();
            }
        }
        game
    }

    /// The running totals of a finished game, by a decision table over its frames.
    pub(crate) fn running(&self) -> Vec<u16> {
        let pins: Vec<Vec<u16>> =
            self.frames.iter().map(|frame| frame.iter().map(|ball| ball.pins.into()).collect()).collect();
        let mut total = 0;
        let score = |frame: usize| match (frame, &pins[frame][..], pins.get(frame + 1).map(Vec::as_slice)) {
            (9, tenth, _) => tenth.iter().sum(),
            (_, [10], Some([10])) => 20 + pins[frame + 2][0],
            (_, [10], Some([first, second, ..])) => 10 + first + second,
            (_, [first, second], Some([next, ..])) if first + second == 10 => 10 + next,
            (_, open, _) => open.iter().sum::<u16>(),
        };
        (0..10)
            .map(score)
            .map(|score| {
                total += score;
                total
            })
            .collect()
    }

    pub(crate) fn total(&self) -> u16 {
        self.running()[9]
    }

    /// The game as it stood after `balls` balls.
    pub(crate) fn cut(&self, mut balls: usize) -> Self {
        let frames = self.frames.iter().map(|frame| {
            let taken = frame.len().min(balls);
            balls -= taken;
            frame[..taken].to_vec()
        });
        Self { frames: frames.filter(|frame| !frame.is_empty()).collect() }
    }
}

pub(crate) fn digit(pins: u8) -> String {
    if pins == 0 { "-".to_owned() } else { pins.to_string() }
}

fn rack(decorated: bool) -> impl Strategy<Value = Vec<Thrown>> {
    let first = prop_oneof![4 => Just(10_u8), 3 => 6..10_u8, 3 => 0..10_u8];
    (first, any::<bool>(), 0..10_u8, 0..8_u8).prop_map(move |(first, is_spare, second, odd)| {
        let ball = |pins: u8, may_split: bool| Thrown {
            pins,
            mark: match pins {
                0 if decorated && odd < 2 => "F".to_owned(),
                1..=8 if decorated && may_split && odd % 4 == 1 => format!("({pins})"),
                _ => digit(pins),
            },
        };
        match (first, is_spare) {
            (10, _) => vec![Thrown { pins: 10, mark: "X".into() }],
            (_, true) => vec![ball(first, true), Thrown { pins: 10 - first, mark: "/".into() }],
            (_, false) => vec![ball(first, true), ball(second % (10 - first), false)],
        }
    })
}

/// Finished games, rich in strikes and spares, and with fouls and splits if `decorated`.
pub(crate) fn finished(decorated: bool) -> impl Strategy<Value = Sample> {
    prop::collection::vec(rack(decorated), 12).prop_map(|mut frames| {
        let fills = frames.split_off(10).concat();
        if frames[9].iter().map(|ball| ball.pins).sum::<u8>() == 10 {
            frames[9].extend(fills);
            frames[9].truncate(3);
        }
        Sample { frames }
    })
}

/// Games of one ball or more, about half of them finished.
pub(crate) fn begun(decorated: bool) -> impl Strategy<Value = Sample> {
    (finished(decorated), 1..36_usize).prop_map(|(sample, balls)| sample.cut(balls))
}

pub(crate) fn joined(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

#[cfg(feature = "sheet")]
pub(crate) fn cards(input: impl AsRef<[u8]>) -> Vec<tenpin::Card> {
    tenpin::Sheet::new(input.as_ref(), tenpin::Options::new()).cards().map(Result::unwrap).collect()
}

/// An xlsx file of these CSV texts, each hidden or not. Cells are typed in as a person would type them.
pub(crate) fn workbook(sheets: &[(&str, bool)]) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    for &(text, is_hidden) in sheets {
        let sheet = book.add_worksheet().set_hidden(is_hidden);
        for (row, line) in (0..).zip(text.lines()) {
            for (column, cell) in (0..).zip(line.split(',')).filter(|(_, cell)| !cell.is_empty()) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number),
                    Err(_) => sheet.write(row, column, cell),
                }
                .unwrap();
            }
        }
    }
    book.save_to_buffer().unwrap()
}

#[cfg(feature = "cli")]
pub(crate) mod program {
    use std::io::Write;
    use std::path::Path;
    use std::process::{Command, Stdio};

    #[derive(Debug, PartialEq, Eq)]
    pub(crate) struct Run {
        pub(crate) out: String,
        pub(crate) err: String,
        pub(crate) status: i32,
    }

    impl Run {
        pub(crate) fn records(&self) -> Vec<serde_json::Value> {
            self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
        }
    }

    pub(crate) fn command() -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tenpin"));
        command
            .env_remove("CLICOLOR_FORCE")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub(crate) fn run_in(folder: &Path, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        let mut child = command().current_dir(folder).args(args).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The program may exit without reading, which is no fault.
        std::thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { out: text(output.stdout), err: text(output.stderr), status: output.status.code().unwrap() }
    }

    pub(crate) fn run(args: &[&str], input: impl AsRef<[u8]>) -> Run {
        run_in(Path::new(env!("CARGO_MANIFEST_DIR")), args, input)
    }
}
