//! A right figure is never changed: after any one mistake, the corrected copy is either the true sheet or the sheet
//! as given.
#![cfg(feature = "sheet")]

mod support;

use proptest::prelude::*;
use proptest::sample::Index;
use support::{GAME, finished, joined, seeded};
use tenpin::{Finding, HandicapRule, Hints, Options, Part, Roster, Sheet, corrected_copy};

#[derive(Debug, Default)]
struct Checked {
    /// The code of each finding, with `?` if it is not certain, and of each note.
    reported: Vec<String>,
    copy: String,
    roster: Roster,
}

fn check_with(text: &str, options: Options, hints: Hints) -> Checked {
    let (mut all, mut corrections) = (Checked::default(), Vec::new());
    let code_of =
        |finding: &Finding| format!("{}{}", finding.code(), if finding.is_certain() { "" } else { "?" });
    for part in Sheet::with_hints(text.as_bytes(), options, hints.recaps(true)) {
        match part.unwrap() {
            Part::Card(card) => {
                let audit = card.check();
                all.reported.extend(audit.findings().iter().map(code_of));
                corrections.extend_from_slice(audit.corrections());
                all.roster.add(&card);
            }
            Part::Tally(tally) => {
                all.reported.extend(tally.findings().iter().map(code_of));
                corrections.extend_from_slice(tally.corrections());
                all.roster.add_tally(&tally);
            }
            Part::Note(note) => all.reported.push(note.code().into()),
            _ => {}
        }
    }
    corrections.retain(|correction| correction.is_sure());
    all.copy =
        String::from_utf8(corrected_copy(text.as_bytes(), &Hints::new(), &corrections).unwrap()).unwrap();
    all
}

fn check(text: &str) -> Checked {
    check_with(text, Options::new(), Hints::new())
}

fn card(frames: &[String], totals: &[u16]) -> String {
    format!("Ann: {}\nScore {}\n", frames.join(" "), joined(totals, " "))
}

/// A recap's rows. Each bowler has three games, a bonus that the series may include, and the series.
fn recap(bowlers: &[[u16; 4]], has_bonus: bool, has_team: bool) -> Vec<Vec<String>> {
    let row = |name: &str, [a, b, c, bonus]: [u16; 4]| {
        let bonus = has_bonus.then_some(bonus);
        let figures = [a, b, c].into_iter().chain(bonus).chain([a + b + c + bonus.unwrap_or(0)]);
        [name.to_owned()].into_iter().chain(figures.map(|pins| pins.to_string())).collect()
    };
    let header = ["Name", "G1", "G2", "G3"].into_iter().chain(has_bonus.then_some("Extra")).chain(["Series"]);
    let team = std::array::from_fn(|column| bowlers.iter().map(|bowler| bowler[column]).sum());
    let rows = ["Ann", "Bo", "Cy", "Di"].into_iter().zip(bowlers).map(|(name, &bowler)| row(name, bowler));
    [header.map(String::from).collect()]
        .into_iter()
        .chain(rows)
        .chain(has_team.then(|| row("Total", team)))
        .collect()
}

fn csv(rows: &[Vec<String>]) -> String {
    joined(rows.iter().map(|row| row.join(",") + "\n"), "")
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn one_mistake_on_a_card_never_changes_a_right_figure(sample in finished(false), other in finished(false), step in 0..6, at in 0..10_usize, by in -20..20_i16) {
        let (mut frames, mut totals) = (sample.items(), sample.running());
        let truth = card(&frames, &totals);
        match step {
            0 => totals[at..].iter_mut().for_each(|total| *total = total.saturating_add_signed(by)),
            1 => totals[at] = totals[at].saturating_add_signed(by),
            2 => frames[at] = other.items()[at].clone(),
            3 => frames.swap(at.min(7), at.min(7) + 1),
            4 => frames[at.min(8)] = frames[at.min(8)].chars().rev().collect(),
            _ => drop(totals.remove(at)),
        }
        let text = card(&frames, &totals);
        let copy = check(&text).copy;
        prop_assert!(copy == text || copy == truth, "{}{}", text, copy);
    }

    #[test]
    fn one_mistake_in_a_recap_never_changes_a_right_figure(
        bowlers in prop::collection::vec([80..260_u16, 80..260_u16, 80..260_u16, 0..40_u16], 2..5),
        (has_team, step, row, column, by) in (any::<bool>(), 0..4, any::<Index>(), 1..5_usize, -60..60_i16),
    ) {
        let mut rows = recap(&bowlers, step == 3, has_team);
        let (truth, any_row, bowler) = (csv(&rows), 1 + row.index(rows.len() - 1), 1 + row.index(bowlers.len()));
        match step {
            0 => rows[any_row][column] = rows[any_row][column].parse::<u16>().unwrap().saturating_add_signed(by).to_string(),
            1 => rows[any_row][column].clear(),
            2 => drop(rows.remove(bowler)),
            _ => {}
        }
        let (text, copy) = (csv(&rows), check(&csv(&rows)).copy);
        prop_assert!(copy == text || copy == truth, "{}{}", text, copy);
    }
}

#[test]
fn an_uncertain_finding_is_reported_and_changes_nothing() {
    let header = "Name,G1,G2,G3,Series\n";
    let cases = [
        ("X 7/ 9- X -8 8/ 6- X X X81\n20 39 48 66 74 84 90 120 148 167".to_owned(), "carried-slip?"),
        (format!("{GAME}\n20 39 48 74 84 90 120 148 167"), "missing-total"),
        (format!("{header}Ann,105,160,170,480"), "wrong-sum?"),
        (format!("{header}Ann,150,,170,480"), "missing-score?"),
        (format!("{header}Ann,150,,170,480\nBo,100,110,120,330\nTotal,250,270,290,810"), "missing-score"),
        (
            format!("{header}Ann,150,160,170,540\nBo,100,110,120,420\nTotal,250,270,290,960"),
            "wrong-sum? wrong-sum?",
        ),
        (format!("{header}Ann,250,260,270,780\nBo,200,210,220,630\nTotal,450,470,490,1,410"), ""),
        ("Name,-1-,-2-,Hdcp,Total\nAnn,150,160,(20),270\nBo,100,110,-5,200".into(), ""),
        (
            "Name,Hdcp,G1,G2,Series,Total\nAnn,47.7,150,160,310,405.4\nBo,10.5,100,110,210,321".into(),
            "wrong-sum?",
        ),
        (format!("{header}Ann,150,?,170,480"), "unchecked-sum"),
        (
            format!("{header}Ann,180,160,170,480\nBo,150,110,120,410\nTotal,330,270,290,890"),
            "wrong-sum? wrong-sum?",
        ),
        (
            format!(
                "{header}Ann,150,160,170,480\nBo,100,110,120,330\nPenalty,-10,0,0,-10\nTotal,240,270,290,800"
            ),
            "wrong-sum?",
        ),
        (format!("{header}Ann,150,160,170,480\nBo,100,b110,120,220\nTotal,250,270,290,810"), "wrong-sum?"),
        (format!("{header}Ann,150,160,170,480\nBo,200,210,220,630\nRunning total,350,720,1110,"), ""),
        (format!("Ann (hdcp 20): {GAME} = 187\n20 39 48 66 74 84 90 120 148 167"), "wrong-game-total?"),
    ];
    for (text, wanted) in cases {
        let checked = check(&text);
        assert_eq!((checked.reported.join(" "), &checked.copy), (wanted.to_owned(), &text));
    }
}

#[test]
fn a_certain_mistake_is_corrected() {
    let cases = [
        ("Game,Ann,Bo,Team\n1,150,100,250\n2,106,110,270\nSeries,310,210,520", "106", "160"),
        ("Game,Ann,Bo,Team\n1,150,100,205\n2,160,110,270\nSeries,310,210,520", "205", "250"),
        ("Name;G1;G2;Series\nAnn;250;260;510\nBo;270;280;550\nTotal;520;540;1,066.00", "1,066", "1,060"),
    ];
    for (text, wrong, right) in cases {
        assert_eq!(check(text).copy, text.replace(wrong, right));
    }
    let crossed = "Name,G1,G2,Series\nAnn,105,160,310\nBo,100,110,210\nTotal,250,270,520";
    let recomputed = check_with(crossed, Options::new().recompute(true), Hints::new()).copy;
    assert_eq!(recomputed, "Name,G1,G2,Series\nAnn,105,160,265\nBo,100,110,210\nTotal,205,270,475");
}

#[test]
fn the_advised_fix_is_the_first_repair() {
    let audit = tenpin::Card::parse("X 78 9- X -8 8/ -6 X X X81", Options::new()).check();
    assert_eq!(audit.repairs()[0].to_string(), GAME);
}

#[test]
fn a_game_with_a_card_and_a_score_counts_once() {
    let cases = [
        ("Ann: @\nAnn: @\n\nAnn: 167 176 150 = 493", "wrong-score?", (3, 484)),
        ("Ann: 150 167 = 317\nAnn: @", "", (2, 317)),
        ("Ann: @\nAnn: 150 160", "", (3, 477)),
        ("Ann: @\nAnn: @\n\nName,Game,Score\nAnn,1,167\nAnn,2,167", "", (2, 334)),
        ("Ann: @ = 176\n\nName,Score\nANN (sub),176", "wrong-game-total? wrong-score?", (1, 167)),
        ("2026-01-12\nAnn: @\nJan 19, 2026\nAnn: 167 160", "", (3, 494)),
        ("2026-01-19\nAnn: @\nJan 19, 2026\nAnn: 167 160", "", (2, 327)),
        ("Name,Game,Hdcp,Total\nAnn,@,20,187\nAnn,,20,170", "", (2, 317)),
    ];
    for (text, reported, wanted) in cases {
        let checked = check(&text.replace('@', GAME));
        let stats = checked.roster.bowlers()[0].stats();
        assert_eq!(
            (checked.reported.join(" "), (stats.games(), stats.pinfall())),
            (reported.to_owned(), wanted),
            "{text}"
        );
    }
}

#[test]
fn a_handicap_follows_from_its_average() {
    let text = "Name,Avg,Hdcp,G1,G2\nAnn,172.8,43,150,160\nBo,230,-9,200,210\nCy,100,108,90,95\n";
    let reported = |rule| check_with(text, Options::new(), Hints::new().handicaps(rule)).reported.len();
    let rule = HandicapRule::new(220, 90.0);
    assert_eq!([rule.negative(true), rule, rule.at_most(100)].map(reported), [0, 1, 2]);
}

#[test]
fn a_score_is_changed_only_by_a_card_that_is_certainly_the_same_game() {
    let cards = support::cards(format!("Ann: {GAME} = 167\nAnn: {} = 90\n", "9- ".repeat(10)));
    let against = |recap: &str| check_with(recap, Options::new(), Hints::new().against(&cards));
    let cases = [
        ("Name,G1,G2,G3\nAnn,167,140,90", "unmatched"),
        ("Week,Name,G1,G2\n1,Ann,150,140\n2,Ann,167,90", "unmatched"),
        ("Name,Hdcp,G1,G2\nAnn,20,187,110", ""),
        ("Name,G1,G2\nAnn,150,140", "wrong-score? wrong-score?"),
    ];
    for (recap, reported) in cases {
        assert_eq!(
            (against(recap).reported.join(" ").as_str(), against(recap).copy.as_str()),
            (reported, recap)
        );
    }
    assert_eq!(against("Name,G1,G2\nann*,176,90").copy, "Name,G1,G2\nann*,167,90");
}
