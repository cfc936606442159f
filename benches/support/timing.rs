//! Times runs of the program that take turns, so that their ratio holds on a busy machine.

use std::fs::File;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Instant;

/// Runs the program in `folder`, with its output to a file there.
pub(crate) fn run<'a>(folder: &Path, args: impl IntoIterator<Item = &'a str>) -> (f64, ExitStatus) {
    let output = File::create(folder.join("output")).expect("a file for the output");
    let mut program = Command::new(env!("CARGO_BIN_EXE_tenpin"));
    program.current_dir(folder).args(args).stdout(output).stderr(Stdio::null());
    let start = Instant::now();
    let status = program.status().expect("the program runs");
    (start.elapsed().as_secs_f64(), status)
}

/// The median seconds of each of two runs, and their median ratio.
pub(crate) fn compare(rounds: usize, both: impl Fn() -> [f64; 2]) -> ([f64; 2], f64) {
    let rounds: Vec<[f64; 2]> = (0..rounds).map(|_| both()).collect();
    let seconds = [0, 1].map(|side| median(rounds.iter().map(|round| round[side]).collect()));
    (seconds, median(rounds.iter().map(|[first, second]| first / second).collect()))
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
