//! A league of 2,000 weekly files and 10,000 listed bowlers, against a tenth of that. Each ratio should be near 10.
//!
//! One row in twenty has a misspelt name, so that the search for the nearest name and `similar-names` are timed too.

use std::fs;

#[path = "support/timing.rs"]
mod timing;

const ROUNDS: usize = 3;
const ROWS_A_WEEK: usize = 10;
const COMMANDS: [&str; 7] = [
    "stats",
    "stats --by date --format json",
    "stats --last 9 --sort average",
    "stats --format html",
    "games --format csv",
    "check",
    "init --force --config new.toml",
];

/// A different name for each number below 10,000.
fn name(bowler: usize) -> String {
    const SYLLABLES: [&str; 10] = ["ba", "de", "fi", "go", "ku", "la", "me", "ni", "ro", "tu"];
    let syllable = |place: usize| SYLLABLES[bowler / place % 10];
    format!("A{}{} O{}{}son", syllable(1), syllable(10), syllable(100), syllable(1000))
}

fn settings(bowlers: usize) -> String {
    let mut text =
        "inputs = ['week*.csv']\n[handicap]\nbasis = 210\npercent = 90\nentering-games = 9\n".to_owned();
    for bowler in 0..bowlers {
        text += &format!(
            "[[bowler]]\nname = '{0}'\naliases = ['{0} Jr']\nteam = 'Team {1}'\nentering-average = 150\n",
            name(bowler),
            bowler / 4
        );
    }
    text
}

fn recap(week: usize, bowlers: usize) -> String {
    let date = format!("{}-{:02}-{:02}", 2000 + week / 48, week / 4 % 12 + 1, week % 4 * 7 + 1);
    let mut text = "Date,Name,Hdcp,G1,G2,G3,Series\n".to_owned();
    for row in week * ROWS_A_WEEK..(week + 1) * ROWS_A_WEEK {
        let mut name = name(row % bowlers);
        if row % 20 == 0 {
            name.push(char::from(b'a' + (row / bowlers) as u8));
        }
        // Each night averages 150, so every handicap is right.
        let swing = 1 + row * 7 % 47;
        text += &format!("{date},{name},54,{},150,{},450\n", 150 + swing, 150 - swing);
    }
    text
}

struct League {
    folder: tempfile::TempDir,
    files: Vec<String>,
}

impl League {
    fn new(weeks: usize, bowlers: usize) -> Self {
        let folder = tempfile::tempdir().expect("a folder for the inputs");
        let write = |file: &str, text: String| {
            fs::write(folder.path().join(file), text).expect("room for the inputs")
        };
        write("tenpin.toml", settings(bowlers));
        let files: Vec<String> = (0..weeks).map(|week| format!("week{week}.csv")).collect();
        for (week, file) in files.iter().enumerate() {
            write(file, recap(week, bowlers));
        }
        Self { folder, files }
    }

    fn seconds(&self, command: &str) -> f64 {
        let files = self.files.iter().map(String::as_str).filter(|_| command.starts_with("init"));
        let (seconds, status) = timing::run(self.folder.path(), command.split(' ').chain(files));
        assert!(status.success(), "{command}: {status}");
        seconds
    }
}

fn main() {
    // `cargo test --all-targets` runs this too, with no `--bench`.
    if !std::env::args().any(|arg| arg == "--bench") {
        return;
    }
    let leagues = [League::new(2000, 10_000), League::new(200, 1000)];
    for command in COMMANDS {
        let ([whole, tenth], ratio) =
            timing::compare(ROUNDS, || leagues.each_ref().map(|league| league.seconds(command)));
        println!("{command:<32} {whole:.2} s = {ratio:.1} × a tenth of the league ({tenth:.3} s)");
    }
}
