//! `check --corrected`, and the reports of a night's figures.
#![cfg(all(feature = "cli", feature = "xlsx"))]

mod support;

use std::fs;

use pretty_assertions::assert_eq;
use serde_json::json;
use support::GAME;
use support::program::{run, run_in};

const RECAP: &str = "Name,G1,G2,Series\n<Ann>,150,160,301\nBo,100,110,210\nTotal,250,270,511\n";

#[test]
fn the_copy_has_the_sure_corrections_and_the_rest_are_listed() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = format!("{RECAP}\nCy: {GAME} = 168\nDi: {GAME}\n20 39 48 66 74 84 90 130 158 177\n");
    fs::write(folder.path().join("in.csv"), &sheet).unwrap();
    let first = run_in(folder.path(), &["check", "in.csv", "--corrected", "out.csv"], "");
    let (_, lists) = first.out.split_once("Wrote out.csv").unwrap();
    let (changed, left) = lists.split_once("Not changed").unwrap();
    assert!(
        changed.ends_with(
            "changed:\n  line 2: 301 → 310\n  line 4: 511 → 520\n  line 8: 130 → 120, 158 → 148, 177 → 167\n"
        ),
        "{changed}"
    );
    assert!(left.contains("instead:\n  line 6: 168 → 167\n") && first.status == 1, "{left}");
    assert_eq!(fs::read_to_string(folder.path().join("in.csv")).unwrap(), sheet);

    let (copy, again) =
        (folder.path().join("out.csv"), ["check", "in.csv", "--corrected", "out.csv", "--recompute"]);
    let (before, refused) = (fs::read(&copy).unwrap(), run_in(folder.path(), &again, ""));
    assert!(refused.status == 2 && refused.err.contains("--force") && fs::read(&copy).unwrap() == before);
    run_in(folder.path(), &[&again[..], &["--force"]].concat(), "");
    assert_eq!(run_in(folder.path(), &["check", "out.csv"], "").status, 0);
}

#[cfg(unix)]
#[test]
fn the_copy_is_no_more_readable_than_its_input() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.csv"), RECAP).unwrap();
    fs::set_permissions(folder.path().join("in.csv"), fs::Permissions::from_mode(0o400)).unwrap();
    run_in(folder.path(), &["check", "in.csv", "--corrected", "out.csv"], "");
    assert_eq!(fs::metadata(folder.path().join("out.csv")).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_recap_is_checked_against_cards_and_is_what_is_copied() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("recap.csv"), "Name,G1,G2,Series\nAnn,176,167,343\nBo,100,110,210\n")
        .unwrap();
    let cards = format!("ANN: {GAME} = 167\nCy: {GAME}\nAnn: {GAME}\n");
    let checked =
        run_in(folder.path(), &["check", "--against", "recap.csv", "--corrected", "out.csv"], &cards);
    assert!(checked.status == 1 && checked.out.contains("the card on line 1 adds up to 167"), "{checked:?}");
    assert!(
        checked.err.contains("recap.csv:3") && checked.err.contains("Cy's card on line 2"),
        "{checked:?}"
    );
    assert!(fs::read_to_string(folder.path().join("out.csv")).unwrap().contains("Ann,167,167,334\n"));
}

#[test]
fn the_copy_is_never_the_input_or_a_workbook() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.csv"), RECAP).unwrap();
    fs::write(folder.path().join("in.xlsx"), support::workbook(&[(RECAP, false)])).unwrap();
    let refusals: [(&[&str], &str); 5] = [
        (&["in.csv", "--corrected", "./in.csv"], "is the input"),
        (&["in.csv", "in.csv", "--corrected", "out"], "one input"),
        (&["in.csv", "--corrected", "."], "not a file"),
        (&["in.csv", "--corrected", "nowhere/out"], "no folder `nowhere`"),
        (&["in.xlsx", "--corrected", "out"], "Sheet1!D2: 301 → 310"),
    ];
    for (args, wanted) in refusals {
        let run = run_in(folder.path(), &[&["check"], args].concat(), "");
        assert!(run.status == 2 && format!("{}{}", run.out, run.err).contains(wanted), "{run:?}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("in.csv")).unwrap(), RECAP);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_wrong_sum_is_reported_in_every_format() {
    let records = run(&["check", "--format", "json"], RECAP).records();
    let [record] = &records[..] else { panic!("{records:?}") };
    assert_eq!(
        [&record["line"], &record["notation"], &record["verdict"]],
        [&json!(2), &json!(null), &json!("wrong")]
    );
    assert!(run(&["check", "--format", "csv"], RECAP).out.contains("2,<Ann>,,,wrong,1,wrong-sum,,301,310,"));
    let (text, html) = (run(&["check"], RECAP).out, run(&["check", "--format", "html"], RECAP).out);
    assert!(text.contains(">301<") && text.contains("(511)") && text.contains("150 + 160 = 310"), "{text}");
    assert!(html.contains("<del>301</del> <ins>310</ins>") && !html.contains("<Ann>"));
}

#[test]
fn stats_warn_of_a_wrong_figure_and_chart_each_bowler() {
    let stats = run(&["stats", "--format", "html"], RECAP);
    assert!(stats.status == 0 && stats.err.contains("warning[wrong-figure]"));
    assert_eq!((stats.out.matches("<svg").count(), stats.out.matches("<circle").count()), (2, 4));
    assert!(stats.out.contains("&lt;Ann&gt;") && !stats.out.contains("<Ann>"));
    assert!(
        run(&["stats", "--format", "csv"], RECAP)
            .out
            .contains(",high_series,games_with_marks\n<Ann>,2,310,155,160,")
    );
    assert!(run(&["score"], RECAP).err.contains("`tenpin check` and `tenpin stats`"));
}

#[test]
fn a_workbook_is_not_advised_to_use_a_flag_that_refuses_it() {
    let stats = run(&["stats"], support::workbook(&[(RECAP, false)]));
    assert!(stats.err.contains("warning[wrong-figure]") && stats.err.contains("`tenpin check`"), "{stats:?}");
    assert!(!stats.err.contains("--corrected"), "{stats:?}");
}
