//! A league's settings: its inputs, bowlers, teams and handicaps, and the reports that come of them.
#![cfg(feature = "cli")]

mod support;

use std::fs;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};
use support::program::{Run, run_in};
use tenpin::Settings;

const SETTINGS: &str = r#"title = "Tuesday Mixed"
inputs = ["recaps/*.csv"]
date-order = "mdy"

[handicap]
basis = 210
percent = 90
entering-games = 6

[[bowler]]
name = "Ann Quist"
aliases = ["Ann"]
team = "Owls"
entering-average = 120

[[bowler]]
name = "Ben Orme"
team = "Hawks"
entering-average = 131

[[bowler]]
name = "Bea Orme"
entering-average = 142
"#;

/// Ann averages 150 after the first week, 160 after the second and 170 after the third.
const WEEKS: [(&str, &str); 3] = [
    (
        "recaps/week1.csv",
        "Date,Name,Hdcp,G1,G2,G3\n9/1/2026,Ann Quist,81,140,150,160\n9/1/2026,Ben Orme,71,177,221,127\n",
    ),
    ("recaps/week2.csv", "Date,Name,Hdcp,G1,G2,G3\n9/8/2026,ANN,81,165,170,175\n"),
    ("recaps/week10.csv", "Date,Name,Hdcp,G1,G2,G3\n11/3/2026,Ann,45,180,190,200\n"),
];

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn league() -> Self {
        let folder = Self::with(&WEEKS);
        folder.write("tenpin.toml", SETTINGS);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn settings(&self) -> Settings {
        Settings::parse(&fs::read_to_string(self.0.path().join("tenpin.toml")).unwrap()).unwrap()
    }

    fn pipe(&self, input: &str, command: &str) -> Run {
        run_in(self.0.path(), &command.split(' ').collect::<Vec<_>>(), input)
    }

    fn run(&self, command: &str) -> Run {
        self.pipe("", command)
    }
}

/// The values of some keys, which may be paths such as `to_date/handicap`, in each record.
fn picked(run: &Run, keys: &str) -> Value {
    let pick = |record: &Value| -> Value {
        keys.split(' ').map(|key| record.pointer(&format!("/{key}")).cloned()).collect()
    };
    run.records().iter().map(pick).collect()
}

#[test]
fn settings_come_back_the_same_from_toml_and_json() {
    let top = "year = 2026\nscoring = 'world'\nencoding = 'shift_jis'\nall-by = \"O'Neil \\\"Al\\\"\"\nskip-worksheets = ['A*']\n";
    let table = "[[table]]\nfile = 'a*'\nskip-rows = ['Avg']\nstaggered = true\n\
                 columns = [{ header = \"A\\nB\", role = 'score', name = 'Ann', game = 2, kind = 'no-tap' }]\n";
    let text = [top, &SETTINGS.replace("percent = 90", "percent = 66.67\nmax = 50\nnegative = true"), table]
        .concat();
    for settings in [Settings::parse(&text).unwrap(), Settings::default()] {
        assert_eq!(Settings::parse(&settings.to_string()).unwrap(), settings);
        let json = serde_json::to_value(&settings).unwrap();
        assert_eq!(serde_json::from_value::<Settings>(json).unwrap(), settings);
    }
}

#[test]
fn a_mistake_has_its_line_and_its_cause() {
    for (right, wrong, line, cause) in [
        ("percent = 90\n", "", 5, "has no `percent`"),
        ("percent = 90", "percent = nan", 7, "cannot be the percent"),
        ("percent = 90", "percent = '90'", 7, "wrong sort of value"),
        ("percent = 90", "percent = 0.9", 7, "less than one percent"),
        ("percent = 90", "percent = 90%", 7, "a plain number"),
        ("basis = 210", "basis = 21", 6, "too low"),
        ("[[bowler]]\nname = \"Ann", "[bowler]\nname = \"Ann", 10, "two brackets"),
        ("[handicap]", "[[handicap]]", 5, "one pair of brackets"),
        ("entering-games = 6", "year = 2026", 8, "does not belong here"),
        ("date-order = \"mdy\"", "year = 26", 3, "cannot be the year"),
        ("date-order = \"mdy\"", "encoding = 'latin-99'", 3, "no encoding"),
        ("\"Tuesday Mixed\"", "Tuesday", 1, "not in quotes"),
        ("recaps/*.csv", "recaps\\week.csv", 2, "special meaning"),
        ("recaps/*.csv", "[a.csv", 2, "not a pattern"),
        ("team = \"Hawks\"", "aliases = ['ANN']", 18, "already a name of the bowler `Ann Quist`"),
        ("Bea Orme", "ben  orme", 22, "already a name"),
        ("Bea Orme", " ", 22, "is empty"),
        ("= 142", "= 1420", 23, "cannot be an average"),
    ] {
        let error = Settings::parse(&SETTINGS.replace(right, wrong)).unwrap_err();
        assert_eq!((error.code(), error.line()), ("bad-config", Some(line)), "{wrong}");
        assert!(error.detail().unwrap().contains(cause), "{error}");
    }
    let from_json: Settings =
        serde_json::from_value(json!({ "bowler": [{ "name": "Al" }, { "name": "AL" }] })).unwrap();
    assert_eq!(from_json.hints().unwrap_err().code(), "bad-config");
}

#[test]
fn inputs_are_read_once_each_in_order_of_name_from_the_folder_of_the_settings() {
    let folder = Folder::with(&[
        ("a [1]/own.toml", "inputs = ['w*', '*.txt']"),
        ("a [1]/w10.txt", "Ann: 110"),
        ("a [1]/w2.txt", "Ann: 102"),
        ("a [1]/A.TXT", "Ann: 100"),
        ("a [1]/~$w2.txt", "Ann: 1"),
        ("a [1]/.w2.txt", "Ann: 2"),
    ]);
    let run = run_in(folder.0.path(), &["games", "--format", "json", "--config", "a [1]/own.toml"], "");
    assert_eq!(picked(&run, "score"), json!([[102], [110], [100]]));
}

#[test]
fn nothing_is_read_if_one_pattern_matches_no_file() {
    let folder = Folder::league();
    folder.write("tenpin.toml", &SETTINGS.replace("csv\"]", "csv\", \"league.xlsx\"]"));
    let run = folder.run("stats");
    assert_eq!((run.status, run.out.as_str(), run.err.contains("`league.xlsx`")), (2, "", true));
    assert_eq!(picked(&folder.pipe("Ann: 150", "games - --format json"), "name"), json!([["Ann Quist"]]));
}

#[test]
fn the_entering_average_gives_the_handicap_until_there_are_enough_games() {
    let folder = Folder::league();
    assert_eq!(
        picked(&folder.run("stats --format json"), "name games handicap handicap_from"),
        json!([
            ["Ann Quist", 9, 36, "average"],
            ["Ben Orme", 3, 71, "entering_average"],
            ["Bea Orme", 0, 61, "entering_average"]
        ])
    );
    let by_date = folder.run("stats --by date --format json");
    assert_eq!(picked(&by_date, "to_date/handicap"), json!([[81], [45], [36], [71]]));
    assert!(folder.run("stats --format csv").out.contains(",131,entering_average\n"));
    let overruled = folder.run("stats --percent 100 --entering-games 3 --format json");
    assert_eq!(picked(&overruled, "handicap"), json!([[40], [35], [68]]));
}

#[test]
fn blinds_and_other_kinds_of_game_do_not_end_an_entering_average() {
    let folder = Folder::league();
    folder.write("recaps/week11.csv", "Date,Name,G1,G2,G3\n11/10/2026,Ben Orme,b121,b121,b121\n");
    folder.write("recaps/week12.csv", "Date,Name,Kind,G1,G2,G3\n11/17/2026,Ben Orme,no-tap,200,200,200\n");
    let all = picked(&folder.run("stats --format json"), "kind entering_average handicap");
    assert_eq!((&all[1], &all[2]), (&json!([null, 131, 71]), &json!(["no-tap", null, 9])));
    let no_tap_league = picked(&folder.run("stats --no-tap 9 --format json recaps/week1.csv"), "handicap");
    assert_eq!(no_tap_league, json!([[81], [71], [61]]));
}

#[test]
fn check_tries_each_handicap_against_the_games_before_its_night() {
    let folder = Folder::league();
    for command in ["check", "check recaps/week10.csv", "check ./recaps/week2.csv"] {
        assert_eq!(folder.run(command).status, 0, "{command}");
    }
    let expected = |sheet: &str| picked(&folder.pipe(sheet, "check - --format json"), "findings/0/expected");
    // Too soon for Ben's own average, and too late for Ann's entering one.
    let sheet =
        "Date,Name,Avg,Hdcp,G1,G2\n11/10/2026,Ben Orme,175,31,150,151\n11/10/2026,Ann,120,81,150,152\n";
    assert_eq!(expected(sheet), json!([[71], [36]]));
    assert_eq!(expected("Date,Name,Hdcp,G1,G2\n9/15/2026,Ann,36,150,151\n"), json!([[45]]));
    assert_eq!(expected("Date,Name,Avg,Hdcp,G1,G2\n11/10/2026,Ann,170,36,150,151\n"), json!([]));
}

#[test]
fn weeks_with_no_dates_are_checked_in_the_order_of_their_files() {
    let folder = Folder::league();
    for (name, text) in WEEKS {
        let lines: Vec<&str> = text.lines().map(|line| line.split_once(',').unwrap().1).collect();
        folder.write(name, &lines.join("\n").replace(",45,", ",81,"));
    }
    assert_eq!(picked(&folder.run("check --format json"), "findings/0/expected"), json!([[45]]));
}

#[test]
fn every_command_warns_once_of_a_name_that_is_not_listed() {
    let sheet = "Ben Ormee: X X X X X X X X X XXX\nBEN ORMEE: X 7/\nAnn: X 9-\nVacant: X 8-\nOwls: X 9/ # baker: Ann, Bea Orme\n";
    for command in ["score -", "check -", "games -", "stats -"] {
        let run = Folder::league().pipe(sheet, command);
        assert_eq!(run.err.matches("warning[unknown-bowler]").count(), 1, "{command}: {}", run.err);
        assert!(run.err.contains("nearest listed name is `Ben Orme`") && !run.err.contains("similar-names"));
    }
    let folder = Folder::league();
    let scored = picked(&folder.pipe(sheet, "score - --format json"), "name team bowlers/0");
    assert_eq!(
        (&scored[2], &scored[4]),
        (&json!(["Ann Quist", "Owls", null]), &json!(["Owls", null, "Ann Quist"]))
    );
    assert_eq!(folder.pipe("Al: 150", "stats - --strict").status, 1);
    let joined = folder.pipe("Al: 150", "stats - --alias Al=Ann --format json");
    assert_eq!(
        (&picked(&joined, "name handicap")[0], joined.err.lines().count()),
        (&json!(["Ann Quist", 81]), 2)
    );
}

#[test]
fn the_listed_team_is_used_only_where_the_sheet_gives_none() {
    let folder = Folder::league();
    folder.write("recaps/week11.csv", "Date,Tm,Name,G1\n11/10/2026,Hawks,Ann,150\n11/17/2026,OWLS,Ann,151\n");
    assert_eq!(
        picked(&folder.run("stats --by team --format json"), "team games"),
        json!([["Owls", 10], ["Hawks", 1], ["Hawks", 3], [null, 0]])
    );
    assert!(folder.pipe("Ann: 150", "stats --by team --no-config").err.contains("no-teams"));
}

/// The team of each bowler, or `-` for none.
fn teams(sheet: &str) -> String {
    let mut games = Folder::with(&[]).pipe(sheet, "games --format json").records();
    games.dedup_by_key(|game| game["line"].clone());
    support::joined(games.iter().map(|game| game["team"].as_str().unwrap_or("-")), " ")
}

#[test]
fn a_name_above_a_block_of_bowlers_is_their_team() {
    let [owls, hawks] = ["Ann,150,160\nBen,140,141\n", "Cy,130,131\nDi,120,121\n"];
    let header = "Name,G1,G2\n";
    for sheet in [
        format!("{header}Owls\n{owls}Total,290,301\n\nHawks\n{hawks}"),
        format!("Winter Fours\n{header}Owls,,\n{owls}Hawks,,\n{hawks}"),
        format!("Winter Fours\nOwls\n{header}{owls}\nTeam 2 - Hawks\n{header}{hawks}"),
        format!("Winter Fours\n\nOwls,G1,G2\n{owls}\nHawks,G1,G2\n{hawks}"),
        format!("{header}Owls\nAnn,150,160\nEd,,\nBen,140,141\n\nLane 2: Hawks\n{hawks}"),
        "Owls\nAnn: X 7/\nBen: X 9-\n\nHawks\nCy: X 8/\nDi: X 72\n".to_owned(),
    ] {
        assert_eq!(teams(&sheet), "Owls Owls Hawks Hawks", "{sheet}");
    }
    for sheet in [
        format!("Winter Fours\n{header}{owls}{hawks}"),
        format!("Winter Fours\n{header}{owls}Ed,,\n{hawks}"),
        format!("{header}{owls}Ed,,\n{hawks}"),
        format!("Riverside\n{header}{owls}\nHollywood\n{header}Ann,151,161\nBen,142,143\n"),
        format!("{header}Men\n{owls}\nWomen\n{hawks}"),
        "Ann\nX 7/\nX 9-\n\nBen\nX 8/\nX 72\n".to_owned(),
    ] {
        assert_eq!(teams(&sheet), "- - - -", "{sheet}");
    }
}

#[test]
fn teams_are_found_all_the_way_down_a_long_sheet() {
    let week = "\nOwls\nAnn,150,160\nBen,140,141\n\nHawks\nCy,130,131\nDi,120,121\n\nBats\nEd,110,111\nFay,100,101\n";
    let sheet = format!("Name,G1,G2\n{}", week.repeat(99));
    assert_eq!(teams(&sheet), ["Owls Owls Hawks Hawks Bats Bats"; 99].join(" "));
}

#[test]
fn bowlers_are_sorted_with_the_highest_first() {
    let sheet = "Name,G1,G2\nZoe,150,151\nÉmile,100,200\nann,90,210\n";
    let sorted = |order: &str| {
        picked(&Folder::with(&[]).pipe(sheet, &format!("stats --format json --sort {order}")), "name")
    };
    assert_eq!(sorted("name"), json!([["ann"], ["Émile"], ["Zoe"]]));
    assert_eq!(sorted("average"), json!([["Zoe"], ["Émile"], ["ann"]]));
    assert_eq!(sorted("high"), json!([["ann"], ["Émile"], ["Zoe"]]));
}

#[test]
fn the_last_games_are_the_latest_that_count() {
    let folder = Folder::league();
    folder.write("recaps/late.csv", "Date,Name,G1,G2\n11/10/2026,Ann,b160,210\n");
    let last = |count: u8| {
        let run = folder.run(&format!("stats --last {count} --format json"));
        picked(&run, "games pinfall high_series handicap_from")[0].clone()
    };
    assert_eq!(last(3), json!([3, 600, null, "average"]));
    assert_eq!(last(4), json!([4, 780, 570, "average"]));
    assert_eq!(folder.run("stats --last 0").status, 2);
    let unordered = folder.pipe("9/8/2026\nAnn: 150\n9/1/2026\nAnn: 160\n", "stats --last 1 --no-config");
    assert!(unordered.err.contains("note[undated]"), "{}", unordered.err);
}

#[test]
fn each_frame_has_a_record() {
    let folder = Folder::with(&[(
        "cards.txt",
        "Ann: 9[10]- X X X X X X X X X8[7-10]1\nOwls: X 7 # baker: Cy, Di\nBo: 150\n",
    )]);
    let run = folder.run("games cards.txt --frames --format json");
    let frames = picked(&run, "name team frame marks ball1 ball2 ball3 running leave split");
    assert_eq!(frames[0], json!(["Ann", null, 1, "9-", 9, 0, null, 9, "10", false]));
    assert_eq!(frames[9], json!(["Ann", null, 10, "X(8)1", 10, 8, 1, 266, "7-10", true]));
    assert_eq!(frames[11], json!(["Di", "Owls", 2, "7", 7, null, null, null, null, false]));
    assert!(run.err.contains("1 game has only a score"));
    assert!(folder.run("games cards.txt --frames --format csv").out.contains(",1,'9-,9,0,,9,[10],false,"));
}

#[test]
fn no_report_reads_back_as_games() {
    let folder = Folder::league();
    folder.write(
        "recaps/cards.csv",
        "Ann: 9[10]- X X X X X X X X X8[7-10]1\nBen Orme: 9[10]- X X X X X X X X XXX\n",
    );
    for command in [
        "stats",
        "stats --format html",
        "stats --leaves",
        "games --frames",
        "games --frames --format csv",
        "games --frames --format json",
    ] {
        let read_back = folder.pipe(&folder.run(command).out, "games --no-config --format json");
        assert!(read_back.status == 1 && !read_back.out.contains("\"bowled\""), "{command}");
    }
}

#[test]
fn the_leaves_end_with_the_squads_commonest_misses() {
    let sheet = "Ann: 9[7]- 9[10]- X X X X X X X XXX\nBo: 9[10]- 9[10]/ 9[4]/ X X X X X X XXX\n";
    let text = Folder::with(&[]).pipe(sheet, "stats --leaves").out;
    let (_, misses) = text.split_once("The whole squad's commonest misses").unwrap();
    assert_eq!(support::joined(misses.split_whitespace(), " "), "Leave Split Missed 10 2 of 3 7 1 of 1");
}

#[test]
fn the_handout_begins_with_one_table_by_team_and_name() {
    let folder = Folder::league();
    folder.write("tenpin.toml", &SETTINGS.replace("Owls", "Owls <b>"));
    let page = folder.run("stats --format html").out;
    let mut rest = page.split_once("<body>").unwrap().1;
    for text in [
        "Tuesday Mixed",
        "from 2026-09-01 to 2026-11-03",
        "for next week",
        "90% of (210",
        "bowled 6 games",
        "<thead>",
        "Ben Orme",
        "entering 131",
        "Ann Quist",
        "Owls &lt;b&gt;",
        "average 170",
        "Bea Orme",
        "</table>",
        "<figure>",
    ] {
        rest = rest.split_once(text).unwrap_or_else(|| panic!("no {text} in its place")).1;
    }
    assert_eq!(page.matches("<table>").count(), 1);
}

#[test]
fn init_lists_the_bowlers_with_their_teams_and_earliest_averages() {
    let header = "Date,Team,Name,Avg,G1,G2\n";
    let first = format!(
        "{header}2026-09-01,Owls,Ann Lee,166,150,161\n2026-09-01,Owls,New,,120,131\n2026-09-01,Owls,Vacant,120,120,120\n"
    );
    let second = format!(
        "{header}2026-09-08,Owls,ANN LEE,155,170,181\n2026-09-08,Hawks,New,125,140,141\n2026-09-08,Owls,Ann Lea,150,100,111\n"
    );
    let folder = Folder::with(&[("w1.csv", &first), ("w2.csv", &second), ("dues.csv", "")]);
    assert_eq!(folder.run("init w2.csv w1.csv --basis 210 --percent 90 --year 2026").status, 0);
    let settings = serde_json::to_value(folder.settings()).unwrap();
    assert_eq!(
        settings["bowler"],
        json!([{ "name": "ANN LEE", "team": "Owls", "entering-average": 166 }, { "name": "New" }])
    );
    assert_eq!((&settings["inputs"], &settings["year"]), (&json!(["w*.csv"]), &json!(2026)));

    folder.write("w3.csv", &format!("{header}2026-09-15,Owls,Ann Lee,165,199,198\n"));
    let run = folder.run("stats --format json");
    assert_eq!(picked(&run, "games handicap")[0], json!([6, 30]));
    assert!(run.err.contains("`Ann Lea` was counted as a new bowler"));
}

#[test]
fn init_does_not_take_the_nights_own_average_for_an_entering_one() {
    let folder = Folder::with(&[("recaps/sep.csv", "Name,G1,G2,Avg\nAnn,150,161,155.5\nBo,140,130,135\n")]);
    folder.run("init recaps/sep.csv");
    let settings = folder.settings();
    assert_eq!(settings.inputs, ["recaps/*.csv"]);
    assert_eq!(settings.bowlers, ["Ann", "Bo"].map(tenpin::Member::new));
}

#[test]
fn a_handicap_that_fits_only_the_sheets_own_average_is_an_uncertain_finding() {
    let sheet = "Date,Name,Avg,Hdcp,G1,G2\n11/10/2026,Ann,160,45,150,151\n";
    let run = Folder::league().pipe(sheet, "check - --format json");
    assert_eq!(picked(&run, "findings/0/expected findings/0/certain findings/1"), json!([[36, false, null]]));
    assert!(run.out.contains("has an average of 160"), "{run:?}");
}

#[test]
fn handicaps_from_part_of_the_season_are_not_called_next_weeks() {
    let folder = Folder::league();
    for (part, note) in [
        ("recaps/week2.csv", "other files were left out"),
        ("--last 3", "not from the whole season"),
        ("--since 2026-09-08", "not from the whole season"),
    ] {
        let run = folder.run(&format!("stats --format html {part}"));
        assert!(!run.out.to_lowercase().contains("next week") && run.err.contains(note), "{run:?}");
    }
    let whole = folder.run("stats --format html recaps/week1.csv ./recaps/week2.csv recaps/week10.csv");
    assert!(whole.out.contains("Next week") && whole.err.lines().count() == 1, "{whole:?}");
}

#[test]
fn a_substitute_has_one_handicap_and_no_team_on_the_handout() {
    let folder = Folder::league();
    let sheet =
        "Date,Team,Name,G1,G2,G3\n9/1/2026,Bats,Bea Orme,120,121,122\n9/8/2026,Elks,Bea Orme,200,201,202\n";
    let by_team = picked(&folder.pipe(sheet, "stats - --by team --format json"), "team average handicap");
    assert_eq!((&by_team[0], &by_team[1]), (&json!(["Bats", 121, 44]), &json!(["Elks", 201, 44])));
    let page = folder.pipe(sheet, "stats - --format html").out;
    assert!(page.contains("Bea Orme") && !page.contains("Elks"), "{page}");
}

#[test]
fn the_flags_take_a_handicap_rule_that_the_settings_refuse() {
    let run = Folder::with(&[]).pipe("Name,G1,G2\nAnn,60,70", "stats --basis 90 --percent 100 --format json");
    assert_eq!(picked(&run, "handicap"), json!([[25]]));
}

#[test]
fn two_files_that_disagree_are_reported_by_check_and_on_the_handout() {
    let folder = Folder::league();
    folder.write("recaps/week1 fixed.csv", &WEEKS[0].1.replace(",221,", ",212,"));
    let checked = folder.run("check");
    assert!(checked.status == 1 && checked.err.contains("error[copies-differ]"), "{checked:?}");
    assert!(folder.run("stats --format html").out.contains("1 game was left out"));
    assert_eq!(folder.run("check recaps/week2.csv").status, 0);
}

#[test]
fn a_folder_among_the_inputs_gets_a_pattern_for_its_files() {
    let folder = Folder::league();
    folder.write("tenpin.toml", &SETTINGS.replace("recaps/*.csv", "recaps"));
    assert!(folder.run("stats").err.contains("such as `recaps/*.csv`"));
}

#[test]
fn init_writes_no_settings_that_it_would_refuse() {
    let folder = Folder::with(&[("week.csv", "Name,G1,G2\nAnn,150,160\n")]);
    folder.run("init week.csv --basis 200 --percent 0.8");
    assert!(!folder.0.path().join("tenpin.toml").exists());
    folder.run("init week.csv --basis 200 --percent 80");
    assert_eq!(folder.settings().handicap.rule().of(150), Some(40));
}
