//! The whole program on many games, as ratios of runs that take turns. Output goes to a file.
//!
//! A word after `--` picks the runs that have it.

use std::fs;
use std::path::Path;

mod support;
#[path = "support/timing.rs"]
mod timing;

const ROUNDS: usize = 5;

fn seconds(folder: &Path, command: &str) -> f64 {
    let (seconds, status) = timing::run(folder, command.split(' '));
    assert!(matches!(status.code(), Some(0 | 1)), "{command}: {status}");
    seconds
}

fn main() {
    // `cargo test --all-targets` runs this too, with no `--bench`.
    if !std::env::args().any(|arg| arg == "--bench") {
        return;
    }
    let folder = tempfile::tempdir().expect("a folder for the inputs");
    let games = support::games(100_000);
    let styles = support::LINE_STYLES.into_iter().chain(support::SHEET_STYLES);
    for (layout, copies) in styles.clone().map(|style| (style, 2)).chain([("cards", 1)]) {
        let (header, rows) = support::sheet(layout, &games);
        fs::write(folder.path().join(layout), header + &rows.repeat(copies)).expect("room for the inputs");
    }
    let rolls = support::sheet("named-rolls", &games).1;
    fs::write(folder.path().join("named-rolls10"), rolls.repeat(20)).expect("room for the inputs");
    let (header, rows) = support::sheet("recap", &games);
    for (name, copies) in [("recap", 1), ("recap10", 10)] {
        fs::write(folder.path().join(name), header.clone() + &rows.repeat(copies))
            .expect("room for the inputs");
    }
    for (name, bowlers) in [("season", 1000), ("season10", 10_000)] {
        fs::write(folder.path().join(name), support::season(bowlers, &games)).expect("room for the inputs");
    }
    let (header, rows) = support::sheet("cards", &games);
    fs::write(folder.path().join("cards10"), header + &rows.repeat(10)).expect("room for the inputs");
    let (_, lines) = support::sheet("lines", &games);
    fs::write(folder.path().join("prose"), support::prose(lines.len())).expect("room for the inputs");
    fs::write(folder.path().join("lines1"), lines).expect("room for the inputs");
    let plain = "score --format total lines";
    let pairs = [
        ("score --format json lines", plain),
        ("rolls named-rolls10", "rolls named-rolls"),
        ("score --format total prose", "score --format total lines1"),
        ("check --format json cards", "score --format json cards"),
        ("check --format json cards10", "check --format json cards"),
        ("check recap10", "check recap"),
        ("games season10", "stats season10"),
        ("games --format csv season10", "stats season10"),
        ("stats --by date season10", "stats season10"),
        ("stats --by date season10", "stats --by date season"),
    ];
    let wanted = std::env::args().skip(1).find(|arg| arg != "--bench").unwrap_or_default();
    let each_style: Vec<String> = styles.skip(1).map(|style| format!("rolls {style}")).collect();
    let style_pairs = each_style.iter().map(|command| (command.as_str(), "rolls lines"));
    for (command, base) in style_pairs.chain(pairs).filter(|(command, _)| command.contains(&wanted)) {
        let ([time, base_time], ratio) =
            timing::compare(ROUNDS, || [command, base].map(|command| seconds(folder.path(), command)));
        println!("{command:<30} {time:.2} s = {ratio:.1} × `{base}` ({base_time:.2} s)");
    }
}
