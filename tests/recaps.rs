//! The sums of a recap: one wrong figure gives one finding, and the corrected copy is the true sheet.
#![cfg(feature = "sheet")]

mod support;

use proptest::prelude::*;
use support::{GAME, joined, seeded};
use tenpin::{Correction, Finding, Hints, Options, Part, Roster, Sheet, Summary, corrected_copy};

#[derive(Debug, Default)]
struct Checked {
    /// Each with its line.
    findings: Vec<(u64, Finding)>,
    codes: Vec<&'static str>,
    corrections: Vec<Correction>,
    summary: Summary,
    roster: Roster,
}

fn check(input: impl AsRef<[u8]>) -> Checked {
    check_with(input, Options::new())
}

fn check_with(input: impl AsRef<[u8]>, options: Options) -> Checked {
    let mut sheet = Sheet::with_hints(input.as_ref(), options, Hints::new().recaps(true));
    let mut all = Checked::default();
    for part in sheet.by_ref() {
        match part.unwrap() {
            Part::Card(card) => {
                let audit = card.check();
                all.findings.extend(audit.findings().iter().map(|finding| (card.line(), finding.clone())));
                all.corrections.extend_from_slice(audit.corrections());
                all.summary.add(&card, &audit);
                all.roster.add(&card);
            }
            Part::Tally(tally) => {
                all.findings.extend(tally.findings().iter().map(|finding| (tally.line(), finding.clone())));
                all.codes.extend(tally.errors().iter().map(|error| error.code()));
                all.corrections.extend_from_slice(tally.corrections());
                all.roster.add_tally(&tally);
            }
            Part::Recap(recap) => all.summary.add_recap(&recap),
            Part::Note(note) => all.codes.push(note.code()),
            _ => {}
        }
    }
    all
}

impl Checked {
    /// Such as `4 wrong-sum 480 470`, and then the codes of errors and notes.
    fn found(&self) -> String {
        let describe = |(line, finding): &(u64, Finding)| {
            format!(
                "{line} {} {} {}",
                finding.code(),
                finding.written().unwrap(),
                finding.expected().unwrap()
            )
        };
        joined(self.findings.iter().map(describe).chain(self.codes.iter().map(|code| code.to_string())), "; ")
    }

    fn copy(&self, input: impl AsRef<[u8]>) -> Vec<u8> {
        let sure: Vec<_> =
            self.corrections.iter().filter(|correction| correction.is_sure()).cloned().collect();
        corrected_copy(input.as_ref(), &Hints::new(), &sure).unwrap()
    }

    /// Each bowler's name, games, pinfall and high series.
    fn bowlers(&self) -> String {
        let shown = |bowler: &tenpin::Bowler| {
            let (name, stats) = (bowler.name().unwrap_or("-"), bowler.stats());
            format!("{name} {} {} {}", stats.games(), stats.pinfall(), stats.high_series().unwrap_or(0))
        };
        joined(self.roster.bowlers().iter().map(shown), "; ")
    }
}

/// A row's label and its figures.
type LabelledFigures = (String, Vec<Option<u16>>);

/// Teams of bowlers, each with a handicap and scores, and how the sheet is set out.
#[derive(Clone, Debug)]
struct Night {
    teams: Vec<Vec<(u16, Vec<u16>)>>,
    separator: &'static str,
    has_handicap: bool,
}

fn night() -> impl Strategy<Value = Night> {
    (2..5_usize, prop::sample::select(vec![",", ";", "\t", " | ", "   "]), any::<bool>()).prop_flat_map(
        |(games, separator, has_handicap)| {
            let bowler = (1..70_u16, prop::collection::vec(60..260_u16, games));
            let teams = prop::collection::vec(prop::collection::vec(bowler, 2..6), 1..4);
            teams.prop_map(move |teams| Night { teams, separator, has_handicap })
        },
    )
}

impl Night {
    fn rows(&self) -> Vec<LabelledFigures> {
        let mut rows = Vec::new();
        let with_sum = |figures: Vec<u16>| {
            figures.iter().copied().chain([figures.iter().sum()]).map(Some).collect::<Vec<_>>()
        };
        for (team, bowlers) in self.teams.iter().enumerate() {
            for (place, (handicap, scores)) in bowlers.iter().enumerate() {
                let name =
                    ["Ann", "Ben Lee", "Zoë", "Dev (abs)", "Kit"][place].replace('n', &"n".repeat(team + 1));
                let total = scores.iter().map(|score| score + handicap).sum();
                let [first, last] =
                    [*handicap, total].map(|figure| self.has_handicap.then_some(Some(figure)));
                rows.push((name, first.into_iter().chain(with_sum(scores.clone())).chain(last).collect()));
            }
            let games = 0..bowlers[0].1.len();
            let mut add = |label: &str, pins: &dyn Fn(u16, u16) -> u16| {
                let sums = games
                    .clone()
                    .map(|game| bowlers.iter().map(|(handicap, scores)| pins(scores[game], *handicap)).sum());
                rows.push((
                    label.into(),
                    self.has_handicap.then_some(None).into_iter().chain(with_sum(sums.collect())).collect(),
                ));
            };
            add(if self.has_handicap { "Scratch" } else { "Team total" }, &|score, _| score);
            if self.has_handicap {
                add("Handicap", &|_, handicap| handicap);
                add("Total", &|score, handicap| score + handicap);
            }
        }
        rows
    }

    fn text(&self, rows: &[LabelledFigures]) -> String {
        let games = (1..=self.teams[0][0].1.len()).map(|game| format!("G{game}"));
        let [first, last] = ["Hdcp", "Total"].map(|header| self.has_handicap.then_some(header.to_owned()));
        let header =
            ["Name".into()].into_iter().chain(first).chain(games).chain(["Series".into()]).chain(last);
        let figure = |figure: &Option<u16>| figure.map(|figure| figure.to_string()).unwrap_or_default();
        let rows = rows
            .iter()
            .map(|(label, figures)| [label.clone()].into_iter().chain(figures.iter().map(figure)).collect());
        let line = |cells: Vec<String>| match self.separator {
            "   " => {
                format!("{:<14}{}", cells[0], joined(cells[1..].iter().map(|cell| format!("{cell:>7}")), ""))
            }
            separator => cells.join(separator),
        };
        format!(
            "Tuesday mixed\r\n\r\n{}\r\n",
            joined([header.collect()].into_iter().chain(rows).map(line), "\r\n")
        )
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn one_wrong_figure_is_one_finding_and_the_copy_is_the_true_sheet(
        night in night(),
        place in any::<prop::sample::Index>(),
        change in prop_oneof![-9..0_i16, 1..10_i16, prop::sample::select(vec![-100, -18, -10, 10, 27, 100])],
    ) {
        let mut rows = night.rows();
        let truth = night.text(&rows);
        let checked = check(&truth);
        prop_assert_eq!((checked.found(), checked.summary.unchecked()), (String::new(), 0), "{}", truth);

        let places: Vec<_> = rows.iter().enumerate().flat_map(|(row, (_, figures))| {
            (0..figures.len()).filter(|&column| figures[column].is_some()).map(move |column| (row, column))
        }).collect();
        let (row, column) = *place.get(&places);
        let right = rows[row].1[column].unwrap();
        let written = right.checked_add_signed(change).unwrap_or(right + 1);
        rows[row].1[column] = Some(written);
        let text = night.text(&rows);
        let checked = check(&text);
        let found: Vec<_> = checked.findings.iter().map(|(line, finding)| (*line, finding.written(), finding.expected())).collect();
        prop_assert_eq!(found, [(row as u64 + 4, Some(written), Some(right))], "{}", text);
        prop_assert_eq!(checked.summary.mistakes(), 1);
        // Only the figure changes, so the spaces before it are still those of the wrong one.
        let longer = right.to_string().len().abs_diff(written.to_string().len()) * usize::from(night.separator == "   ");
        let tidied = |text: &str| if longer > 0 { joined(text.split(' ').filter(|word| !word.is_empty()), " ") } else { text.into() };
        prop_assert_eq!(tidied(&String::from_utf8(checked.copy(&text)).unwrap()), tidied(&truth));
    }
}

const HEADER: &str = "Name,G1,G2,G3,Series\n";

#[test]
fn sums_are_found_however_they_are_set_out() {
    let three = format!("Ann: {GAME} = 167\n").repeat(3);
    let cases = [
        (format!("{three}Series: 501 (avg 167)"), ""),
        (format!("{three}Series: 510 (avg 167)"), "4 wrong-sum 510 501"),
        (format!("{three}Series: 501 + 90 = 581"), "4 wrong-sum 581 591"),
        (format!("{three}Series: 167 167 167 = 501"), ""),
        (format!("{three}Scratch: 501\nHandicap: 30\nTotal: 591"), ""),
        (format!("{three}Scratch: 501\nHandicap: 90\nTotal: 581"), "6 wrong-sum 581 591"),
        (format!("{three}High series: 612\nTotal strikes: 18"), ""),
        (format!("{three}Series: 2345"), "unchecked-sum"),
        (format!("Ann: {GAME}\nBo: 150\nAnn: {GAME}\nBo: 160\nAnn series: 334\nBo series: 320"), "6 wrong-sum 320 310"),
        ("Ann 150 161 142 = 463\nBo 120 130 140 390\nTeam 270 291 282 843".into(), "1 wrong-sum 463 453"),
        ("Ann 150\nBo 95\nCy 160\nTeam 450".into(), "4 wrong-sum 450 405"),
        ("Game,Ann,Bo\n1,150,160\n2,100,110\nSeries,250,207".into(), "4 wrong-sum 207 270"),
        ("Name,Score,Hdcp\nAnn,150,20\nBo,160,30\nScratch,310,\nHandicap total,361,".into(), "5 wrong-sum 361 360"),
        ("Ann: 150 + 30 = 190".into(), "1 wrong-sum 190 180"),
        ("Ann\nGame 1: 150\nGame 2: 160\nSeries: 301".into(), "4 wrong-sum 301 310"),
        ("Name,Game,Score,Series\nAnn,1,150,\nAnn,2,160,320\nBo,1,100,\nBo,2,110,210".into(), "3 wrong-sum 320 310"),
        ("Name,Game,Score,Series\nAnn,1,150,320\nAnn,2,160,320\nBo,1,100,210\nBo,2,110,210".into(), "2 wrong-sum 320 310"),
        ("Name,Score,Hdcp,Total\nAnn,150,30,180\nBo,160,20,190\nTeam,310,50,360".into(), "3 wrong-sum 190 180"),
        ("Name,G1,G2,G3,Hdcp,Total\nAnn,150,160,170,90,570\nBo,100,110,120,60,380".into(), "3 wrong-sum 380 390"),
        ("Name;Spiel 1;Spiel 2;Gesamt\nAnn;150;160;310\nBo;170;180;350\nAdler;320;340;606".into(), "4 wrong-sum 606 660"),
        ("Home,G1,G2,Away,G1,G2\nAnn,150,160,Cy,101,102\nBo,170,180,Di,103,104\nTotal,320,340,Total,204,216".into(), "4 wrong-sum 216 206"),
        (format!("{HEADER}Ann,200,200,200,600\nBo,b190,190,190,570\nTeam,390,390,390,\"1,107\""), "4 wrong-sum 1107 1170"),
        (format!("{HEADER}Ann,100,110,120,330\nBo,130,,140,270\nTotal,230,110,260,600\nCy,150,150,150,450\nDi,100,100,100,300\nTotal,250,250,250,750\nGrand total,480,360,510,1530"), "8 wrong-sum 1530 1350"),
        (format!("Name,Game 1,Game 2,Series\nAnn,{GAME},150,371"), "2 wrong-sum 371 317"),
    ];
    for (text, wanted) in cases {
        assert_eq!(check(&text).found(), wanted, "{text}");
    }
}

#[test]
fn a_teams_handicap_need_not_be_its_bowlers_added_up() {
    let sheet =
        "Name,Hdcp,G1,G2\nAnn,21,150,160\nBo,30,170,180\nScratch,,320,340\nHandicap,,52,52\nTotal,,372,392";
    assert_eq!(check(sheet).found(), "");
    let unknown = check(sheet.replace(",21,", ",41,"));
    assert!(unknown.findings[0].1.to_string().contains("equally well"), "{unknown:?}");
    assert_eq!((unknown.findings.len(), unknown.corrections[0].is_sure()), (1, false));
}

#[test]
fn two_miscopied_scores_are_two_findings_even_in_one_column() {
    let truth = format!(
        "{HEADER}Ann,150,160,170,480\nBo,100,110,120,330\nCy,130,140,135,405\nTotal,380,410,425,1215"
    );
    for (second, wanted) in
        [(["120,", "102,"], "3 wrong-score 102 120"), (["110,", "114,"], "3 wrong-score 114 110")]
    {
        let text = truth.replace("160", "180").replace(second[0], second[1]);
        assert_eq!(check(&text).found(), format!("2 wrong-score 180 160; {wanted}"));
        assert_eq!(check(&text).copy(&text), truth.as_bytes());
    }
}

#[test]
fn an_impossible_score_is_an_error_and_the_rest_is_checked() {
    let checked =
        check(format!("{HEADER}Ann,150,1600,170,480\nBo,100,1O0,120,320\nCy,130,-5,?,\nDi,100,100,100,310"));
    assert_eq!(
        checked.found(),
        "2 wrong-score 1600 160; 5 wrong-sum 310 300; bad-score; unchecked-sum; bad-score; bad-score"
    );
    assert_eq!(checked.bowlers(), "Ann 2 320 0; Bo 2 220 0; Cy 1 130 0; Di 3 300 300");
}

#[test]
fn nothing_unchecked_passes_as_right() {
    let counts = |text: &str| (check(text).summary.checked(), check(text).summary.unchecked());
    assert_eq!(counts("Name,Score\nAnn,150\nBo,160"), (0, 2));
    assert_eq!(counts("Name,Avg,G1,G2,Series\nAnn,155,150,160,310\nBo,140,?,160,300"), (3, 5));
    assert_eq!(counts(&format!("Ann: {GAME} = 167 + 20 = 187\nSeries: 9000")), (3, 1));
}

#[test]
fn a_sum_that_agrees_with_the_frames_confirms_them() {
    let sheet = |series| format!("Ann: {GAME} = 167\nAnn: {GAME} = 168\nSeries: {series}\n");
    assert_eq!(check(sheet(334)).copy(sheet(334)), sheet(334).replace("168", "167").as_bytes());
    let carried = check(sheet(335));
    assert_eq!(
        (carried.found().as_str(), carried.copy(sheet(335))),
        ("2 wrong-game-total 168 167", sheet(335).into())
    );
}

#[test]
fn a_copy_keeps_its_encoding_and_every_other_byte() {
    let text = |series: &str| {
        format!("# Renée’s\r\nName;G1;G2;Series\r\"Zoë\nLee\"; 50 ;45;\"{series}\" \nÉva;150;160;310")
    };
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>();
    type Encode<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let encodings: [Encode<'_>; 4] = [
        &|text| text.into(),
        &|text| format!("\u{feff}{text}").into(),
        &|text| utf16(&format!("\u{feff}{text}")),
        &|text| text.replace('’', "\u{92}").chars().map(|c| c as u8).collect(),
    ];
    let recomputed = |input: &[u8]| check_with(input, Options::new().recompute(true)).copy(input);
    for encode in encodings {
        assert_eq!(recomputed(&encode(&text("105"))), encode(&text("95")));
    }
    assert_eq!(recomputed("Ann: ১৫০ ১৬০ = ৩২০".as_bytes()), "Ann: ১৫০ ১৬০ = ৩১০".as_bytes());
}

#[test]
fn scores_count_for_their_bowler_and_blind_scores_do_not_count() {
    let cases = [
        (
            format!("{HEADER}Ann,72,81,63,216\nBo (abs),130,130,130,390\nCy,b120,150,DNB,270"),
            "Ann 3 216 216; Cy 1 150 0",
        ),
        (format!("Bowler,Game,Total\nAnn,{GAME},167\n,,100\nBo,,120"), "Ann 2 267 0; Bo 1 120 0"),
        (
            "Name,Date,Game,Score\nAnn,2026-01-05,1,150\nAnn,2026-01-05,2,160\nAnn,2026-01-12,1,170".into(),
            "Ann 3 480 310",
        ),
        ("Name,Hdcp,G1,G2,G1,G2\nAnn,20,150,160,170,180".into(), "Ann 2 310 310"),
        ("Home,G1,G2,Away,G1,G2\nAnn,150,160,Cy,101,112".into(), "Ann 2 310 310; Cy 2 213 213"),
        ("Game,Score,Spieler\n1E+00,150,Ann\n2E+00,160,Bo".into(), "Ann 1 150 0; Bo 1 160 0"),
        ("Name,Date,Game,Score\n,,-,-\nAnn,2026-01-05,1,150".into(), "Ann 1 150 0"),
        (format!("Bowler,Game,Total\nAnn,{GAME},167\nAnn,2,100"), "Ann 2 267 0"),
        ("Series,Game 2,Game 1,Name\n310,160,150,Ann".into(), "Ann 2 310 310"),
        ("Score\n150\n98\n160".into(), "- 3 408 0"),
        ("Date,Ann,Bo,Team\n2026-01-05,150,160,310\n2026-01-12,,110,110".into(), "Ann 1 150 0; Bo 2 270 0"),
        ("Ann\nGame 1: 150\nGame 2: 160\nSeries: 310".into(), "Ann 2 310 310"),
    ];
    for (text, wanted) in cases {
        assert_eq!(check(&text).bowlers(), wanted, "{text}");
    }
}

#[test]
fn a_long_season_loses_no_sum_between_batches() {
    let night = "Ann,150,160,170,480\nBo,100,110,120,330\nTotal,250,270,290,810\nCy,150,150,150,450\nDi,100,100,100,300\n\
                 Total,250,250,250,750\nMatch total,500,520,540,1560\n";
    let summary = check(HEADER.to_owned() + &night.repeat(1000)).summary;
    assert_eq!((summary.checked(), summary.unchecked(), summary.mistakes()), (28_000, 0, 0));
}

#[test]
fn similar_names_are_reported_and_joined_only_when_asked() {
    let names = ["Renée Lee", "renee  lee", "Lee, Renée", "Rene Lee"];
    let add = |mut roster: Roster| {
        names
            .iter()
            .for_each(|name| roster.add(&tenpin::Card::parse(&format!("{name}: {GAME}"), Options::new())));
        roster
    };
    let apart = add(Roster::new());
    assert_eq!((apart.bowlers().len(), apart.similar_names().len()), (4, 3));
    let mut roster = Roster::new();
    roster.alias("Lee, Renée", "Rene Lee");
    roster.alias("Rene Lee", "Renée Lee");
    roster.alias("Nobody", "Renée Lee");
    let joined = add(roster);
    assert_eq!(
        (joined.bowlers()[0].stats().games(), joined.unused_aliases().collect::<Vec<_>>()),
        (3, vec!["Nobody"])
    );
}
