//! The public types and functions, with their types written out, so that a break in the API fails to compile.
//! A line changes only with a break that has its upgrade step in `CHANGELOG.md`.

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Range;
use std::str::FromStr;

use tenpin::{
    Audit, Ball, Board, Card, Error, ErrorKind, Feat, Finding, FindingKind, Frame, Game, Options, Rate,
    Reading, Scoring, Stats, StreakNames, Sum,
};

const fn is_shared<T: Clone + Debug + Send + Sync + 'static>() {}
const fn is_compared<T: Clone + Debug + Eq + Send + Sync + 'static>() {}
const fn is_value<T: Copy + Debug + Eq + Hash + Send + Sync + 'static>() {}
const fn has_default<T: Default>() {}
const fn is_shown<T: Display>() {}
const fn is_parsed<T: FromStr<Err = Error>>() {}
const fn is_error<T: std::error::Error>() {}

const _: () = {
    let _ = (is_value::<Game>, is_value::<Ball>, is_value::<Frame>, is_value::<Scoring>, is_value::<Options>);
    let _ = (
        is_value::<Reading>,
        is_value::<ErrorKind>,
        is_value::<FindingKind>,
        is_value::<Feat>,
        is_value::<Rate>,
    );
    let _ = (is_value::<StreakNames>, is_shared::<Card>, is_compared::<Sum<'static>>, is_compared::<Error>);
    let _ = (is_compared::<Audit>, is_compared::<Finding>, is_compared::<Stats>, is_compared::<Board>);
    let _ = (has_default::<Game>, has_default::<Scoring>, has_default::<Options>, has_default::<Reading>);
    let _ = (has_default::<StreakNames>, has_default::<Rate>, has_default::<Stats>);
    let _ = (is_shown::<Game>, is_shown::<Frame>, is_shown::<Ball>, is_shown::<Sum<'_>>, is_shown::<Finding>);
    let _ =
        (is_shown::<Board>, is_parsed::<Game>, is_parsed::<Board>, is_error::<Error>, is_error::<ErrorKind>);
};

#[test]
fn kinds() -> Result<(), Error> {
    use tenpin::{GameKind, Leave, Left, NoTap};
    let _ = (is_value::<Leave>, is_value::<Left>, is_value::<NoTap>, is_value::<GameKind>, is_shown::<Leave>);
    let leave: Leave = Leave::new([10_u8, 7]).unwrap();
    let about: (Vec<u8>, u8, bool, bool) =
        (leave.pins().collect(), leave.count(), leave.has(7), leave.is_split());
    assert_eq!(about, (vec![7, 10], 8, true, true));
    let rule: Option<NoTap> = NoTap::new(9_u8);
    assert_eq!(Game::with_rules(Scoring::Traditional, rule).no_tap().map(NoTap::pins), Some(9_u8));
    let options: Options = Options::new().no_tap(rule).baker(false).beneath("# no-tap: off");
    let card = Card::parse("Owls: 8[7-10]1 # baker: Ann, Bo", options);
    let Left { frame, ball, leave: left, .. } = card.leaves().next().unwrap();
    let about: (u8, u8, Leave, Vec<&str>, GameKind) = (frame, ball, left, card.bowlers(), card.kind());
    assert_eq!(about, (1, 1, leave, vec!["Ann"], GameKind::Baker));
    assert_eq!(card.notation_with_leaves(), Some(String::from("8[7-10]1")));
    let board: Board = Board::baker("Owls", &["Ann", "Bo"], Scoring::Traditional)?.with_no_tap(rule);
    let about: (Option<&str>, &[String], Option<NoTap>) = (board.thrower(), board.order(0), board.no_tap());
    assert_eq!((about.0, about.1.len(), about.2), (Some("Ann"), 2, rule));
    Ok(())
}

#[test]
fn game() -> Result<(), Error> {
    const NEW: [Game; 2] = [Game::new(), Game::with_scoring(Scoring::CurrentFrame)];
    let mut game: Game = NEW[0];
    let steps: [Result<(), Error>; 4] = [game.roll(8_i32), game.mark_split(), game.foul(), game.roll(10)];
    steps.into_iter().collect::<Result<(), Error>>()?;

    let rolls: Vec<u8> = game.rolls().collect();
    let same: Result<Game, Error> = Game::from_rolls(game.rolls());
    assert_eq!((rolls, same), (vec![8, 0, 10], Game::from_rolls([8_i32, 0, 10])));
    let state: (bool, Option<(u8, u8)>, u8, Scoring) =
        (game.is_over(), game.next_ball(), game.standing(), game.scoring());
    assert_eq!(state, (false, Some((3, 1)), 10, Scoring::Traditional));
    let scores: (Vec<u16>, Vec<u16>, Vec<u8>, u16) = (
        game.frame_scores().collect(),
        game.running_totals().collect(),
        game.weights().collect(),
        game.max_score(),
    );
    assert_eq!(scores, (vec![8], vec![8], vec![1, 1, 1], 278));
    let score: Result<u16, Error> = game.score();
    assert_eq!(score, Err(Error::from(ErrorKind::Unfinished)));

    let balls: &[Ball] = game.balls();
    let first: (u8, [bool; 4]) = (
        balls[0].pins(),
        [Ball::is_strike, Ball::is_spare, Ball::is_foul, Ball::is_split].map(|test| test(balls[0])),
    );
    assert_eq!(first, (8, [false, false, false, true]));
    let count = |frame: Frame| match frame {
        Frame::Strike | Frame::InProgress(Ball { .. }, None) => 1,
        Frame::Open(Ball { .. }, Ball { .. })
        | Frame::Spare(Ball { .. }, Ball { .. })
        | Frame::InProgress(_, Some(Ball { .. })) => 2,
        Frame::Tenth(Ball { .. }, Ball { .. }, Ball { .. }) => 3,
    };
    assert_eq!(game.frames().map(count).collect::<Vec<_>>(), [2, 1]);
    let parsed: Result<Frame, Error> = Frame::parse("X", 0_usize, Options::new());
    assert_eq!(parsed, Frame::from_marks([tenpin::Mark::Strike], 0_usize, Options::new()));
    let sum: Sum<'_> = game.sums().last().unwrap();
    let parts: (u8, Range<usize>, Vec<usize>, Option<u16>) =
        (sum.frame(), sum.own(), sum.bonus().collect(), sum.score());
    assert_eq!(parts, (2, 2..3, vec![3, 4], None));
    Ok(())
}

#[test]
fn error() {
    let error: Error = "78".parse::<Game>().unwrap_err();
    let cause: (ErrorKind, &'static str, Option<&str>, Option<&str>) =
        (error.kind(), error.code(), error.detail(), error.help());
    assert!(matches!(cause, (ErrorKind::TooManyPins, "too-many-pins", Some(_), Some(_))));
    let ball: (Option<u8>, Option<u8>, Option<Range<usize>>) = (error.frame(), error.ball(), error.span());
    let place: (Option<u64>, Option<usize>, Option<String>) = (error.line(), error.column(), error.cell());
    assert_eq!((ball, place), ((Some(1), Some(2), Some(1..2)), (Some(1), Some(2), None)));

    use ErrorKind::*;
    let kinds = [
        NegativeRoll,
        TooManyPins,
        GameOver,
        Unfinished,
        MisplacedSpare,
        MisplacedStrike,
        MissingBall,
        ExtraBall,
        UnknownMark,
        Ambiguous,
        Unreadable,
        Empty,
        TooLong,
        DateInFrame,
        UnclosedQuote,
        UnplacedColumns,
        NotText,
        DamagedWorkbook,
        TooLarge,
        Io,
        BadName,
        NotASavedGame,
        SpareAsDigits,
        ImpossibleSplit,
        PaddedStrikes,
        FillBallsIgnored,
        TotalsDisagree,
        AmbiguousLabel,
        BadTotal,
        BrokenTurn,
        NoBalls,
    ];
    let codes: [&'static str; 31] = kinds.map(ErrorKind::code);
    assert_eq!(
        codes.join(" "),
        "negative-roll too-many-pins game-over unfinished misplaced-spare misplaced-strike missing-ball extra-ball \
         unknown-mark ambiguous unreadable empty too-long date-in-frame unclosed-quote unplaced-columns not-text \
         damaged-workbook too-large io bad-name not-a-saved-game spare-as-digits impossible-split padded-strikes \
         fill-balls-ignored totals-disagree ambiguous-label bad-total broken-turn no-balls"
    );
}

#[test]
fn card_and_audit() {
    const OPTIONS: Options = Options::new().scoring(Scoring::Traditional).strict(false).compare_totals(true);
    let readings: [Reading; 4] = [Reading::Auto, Reading::Marks, Reading::Rolls, Reading::PreferRolls];
    let card: Card = Card::parse("Ann: XXXXXXXXXXXX = 299", OPTIONS.reading(readings[0]));
    let result: (Result<&Game, &Error>, Result<u16, Error>, &[Error]) =
        (card.game(), card.score(), card.warnings());
    assert!(matches!(result, (Ok(_), Ok(300), [_])));
    let place: (Option<&str>, u64, Option<&str>) = (card.name(), card.line(), card.worksheet());
    let mark: Option<(&str, Range<usize>)> = card.marks().next();
    assert_eq!((place, mark), ((Some("Ann"), 1, None), Some(("X", 5..6))));
    let totals: (Option<u16>, [Option<u16>; 10]) = (card.written_total(), card.written_running_totals());
    assert_eq!(totals, (Some(299), [None; 10]));

    let audit: Audit = card.check();
    let (findings, repairs): (&[Finding], &[Game]) = (audit.findings(), audit.repairs());
    let figures: (usize, Option<u64>, Option<u16>) = (audit.totals_checked(), audit.fits(), audit.score());
    assert_eq!((figures, repairs.len()), ((1, None, Some(300)), 1));
    let what: (FindingKind, &'static str, Option<u8>) =
        (findings[0].kind(), findings[0].code(), findings[0].frame());
    let numbers: [Option<u16>; 2] = [findings[0].written(), findings[0].expected()];
    assert_eq!(
        (what, numbers),
        ((FindingKind::WrongGameTotal, "wrong-game-total", None), [Some(299), Some(300)])
    );

    use FindingKind::*;
    let kinds = [
        CarriedSlip,
        WrongTotal,
        WrongMark,
        WrongGameTotal,
        Unreadable,
        Unfinished,
        OtherScoring,
        FrameScores,
    ];
    let codes: [&'static str; 8] = kinds.map(FindingKind::code);
    assert_eq!(
        codes.join(" "),
        "carried-slip wrong-total wrong-mark wrong-game-total unreadable unfinished other-scoring frame-scores"
    );
}

#[test]
fn stats_and_feats() -> Result<(), Error> {
    let game: Game = "XXXXXXXXXXXX".parse()?;
    let feats: Vec<Feat> = game.feats().collect();
    assert_eq!(feats, [Feat::Streak(12_u8), Feat::StrikingOut, Feat::Clean, Feat::Perfect]);
    let names: [Cow<'static, str>; 3] = [
        Feat::Front(4_u8).code(),
        Feat::Back(4_u8).name(StreakNames::Classic),
        Feat::Dutch200.name(StreakNames::Birds),
    ];
    assert_eq!(names, ["front-4", "back 4", "Dutch 200"]);

    let mut stats: Stats = Stats::new();
    let added: Result<(), Error> = stats.add(&game);
    let counts: [u64; 3] = [stats.games(), stats.pinfall(), stats.clean_games()];
    let scores: ([Option<u16>; 2], Option<u32>, Option<f64>) =
        ([stats.high(), stats.average()], stats.handicap(220_u16, 90_u8), stats.first_ball_average());
    assert_eq!((counts, scores), ([1, 300, 1], ([Some(300); 2], Some(0), Some(10.0))));
    let rates: [Rate; 4] = [stats.strikes(), stats.spares(), stats.single_pin_spares(), stats.splits()];
    assert_eq!(rates[0], Rate { made: 12_u64, chances: 12_u64 });
    added
}

#[test]
fn board() -> Result<(), Error> {
    let mut board: Board = Board::new(vec![String::from("Ann")], Scoring::Traditional)?;
    let feats: Result<Vec<Feat>, Error> = board.enter("X");
    let undone: bool = board.undo();
    let bowlers: (usize, Vec<(&str, &Game)>) = (board.bowlers().len(), board.bowlers().collect());
    let state: (Option<usize>, Scoring) = (board.turn(), board.scoring());
    assert_eq!((feats?, undone, state), (vec![Feat::Streak(1)], true, (Some(0), Scoring::Traditional)));
    assert_eq!(bowlers, (1, vec![("Ann", &Game::new())]));
    Ok(())
}

#[cfg(feature = "sheet")]
#[test]
fn sheet() -> Result<(), Error> {
    use tenpin::{Part, Sheet};

    fn is_sheet<T: std::iter::FusedIterator<Item = Result<Part, Error>> + Debug + Send + Sync>(_: &T) {}
    is_shared::<Part>();
    let mut sheet: Sheet<&[u8]> = Sheet::new(b"X\nX\n", Options::new());
    is_sheet(&sheet);
    let card: Box<Card> = match sheet.next().unwrap()? {
        Part::Card(card) => card,
        Part::Note(note) => return Err::<(), Error>(note),
        other => panic!("{other:?}"),
    };
    let (): () = sheet.recycle(card);
    let rest: Vec<Result<Card, Error>> = sheet.cards().collect();
    assert_eq!(rest.len(), 1);
    Ok(())
}

#[cfg(feature = "render")]
#[test]
fn render() -> std::io::Result<()> {
    use tenpin::render::{Color, Html, Scorecard, Severity, board, diagnostic, printable, svg};

    let _ = (is_compared::<Scorecard>, is_value::<Color>, has_default::<Color>, is_value::<Severity>);
    let (card, game, names) = (Card::parse("X", Options::new()), Game::new(), StreakNames::Classic);
    let cards: [Scorecard; 3] = [
        Scorecard::new(Some("Ann"), &game, names).explained(&game),
        Scorecard::from_card(&card, names),
        Scorecard::from_audit(&card, &card.check()),
    ];
    let mut page: Html<Vec<u8>> = Html::begin(Vec::new())?;
    let (): () = page.card(&cards[0])?;
    let html: Vec<u8> = page.finish(Some("Ann"))?;
    let severities: [Severity; 3] = [Severity::Error, Severity::Warning, Severity::Note];
    let name: Cow<'_, str> = printable("Ann");
    let texts: [String; 5] = [
        String::from_utf8_lossy(&html).into_owned(),
        cards[0].to_text(Color::On),
        svg(&cards[..]),
        board(&Board::new([&name], Scoring::Traditional).unwrap(), Color::Off),
        diagnostic(&ErrorKind::Empty.into(), severities[0], "Ann", Color::Off),
    ];
    assert!(texts.iter().all(|text| text.contains("Ann")));
    Ok(())
}

#[test]
fn undoing_and_verdicts() -> Result<(), Error> {
    use tenpin::Verdict;

    let _ = is_value::<Verdict>;
    let mut game: Game = "X (7)".parse()?;
    let balls: Vec<Ball> = game.frames().flat_map(Frame::balls).collect();
    let (least, undone): (u16, Option<Ball>) = (game.min_score(), game.undo());
    assert_eq!((least, undone, game), (24, Some(balls[1]), "X".parse()?));
    assert_eq!(Game::new().undo(), None);

    let error: Error = "X ⑧3".parse::<Game>().unwrap_err().with_help("ask Ann");
    let end: Option<usize> = error.end_column();
    assert_eq!((end, error.help()), (Some(5), Some("ask Ann")));

    let verdicts = [Verdict::Right, Verdict::Wrong, Verdict::Unreadable, Verdict::Unchecked];
    let lines = ["XXXXXXXXXXXX = 300", "78", "?-", "XXXXXXXXXXXX"];
    assert_eq!(lines.map(|line| Card::parse(line, Options::new()).check().verdict()), verdicts);
    let words: [(&'static str, bool); 4] = verdicts.map(|verdict| (verdict.code(), verdict.is_faulty()));
    assert_eq!(words, [("right", false), ("wrong", true), ("unreadable", true), ("unchecked", false)]);
    Ok(())
}

#[cfg(feature = "roster")]
#[test]
fn rosters() {
    use tenpin::{Bowler, Roster};

    let _ = (is_shared::<Roster>, is_shared::<Bowler>, has_default::<Roster>);
    let mut roster: Roster = Roster::new();
    let (): () = roster.add(&Card::parse("Ann: X", Options::new()));
    let bowlers: &[Bowler] = roster.bowlers();
    let ann: (Option<&str>, &Stats, u64) = (bowlers[0].name(), bowlers[0].stats(), bowlers[0].unfinished());
    assert_eq!(ann, (Some("Ann"), &Stats::new(), 1));
}

#[cfg(feature = "serde")]
#[test]
fn records() -> serde_json::Result<()> {
    use serde_json::to_value;
    use tenpin::record::{BowlerRecord, Diagnostic, Record};

    let (card, game) = (Card::parse("Ann: 78", Options::new()), Game::new());
    let (audit, mut roster) = (card.check(), tenpin::Roster::new());
    roster.add(&card);
    let records: [Record<'_>; 3] = [
        Record::of_game(1_u64, Some("Ann"), &game),
        Record::of_card(&card).with_feats(StreakNames::Birds).with_weights(),
        Record::of_audit(&card, &audit),
    ];
    let bowler: BowlerRecord<'_> =
        BowlerRecord::new(&roster.bowlers()[0], tenpin::HandicapRule::new(220_u16, 90.0_f64));
    let error: Diagnostic<'_> = card.game().unwrap_err().into();
    assert_eq!([&to_value(&records)?[2]["name"], &to_value(bowler)?["name"]], ["Ann"; 2]);
    assert_eq!(to_value(error)?, to_value(&records[1])?["error"]);
    Ok(())
}

#[test]
fn the_written_tree() -> Result<(), Error> {
    use tenpin::{Mark, Shape, WrittenFrame, WrittenLine, WrittenMark};

    let _ = (is_value::<Mark>, is_shared::<WrittenLine>, is_shared::<WrittenFrame<'static>>);
    let card: Card = Card::parse("Ann: X- 7/ = 20", Options::new()).with_running_totals([Some(20_u16), None]);
    let (text, line): (&str, &WrittenLine) = (card.text(), card.written());
    let label: Option<Range<usize>> = line.label();
    let total: Option<(u16, Range<usize>)> = line.total();
    assert_eq!((text.len(), label, total), (15, Some(0..4), Some((20, 13..15))));
    let frame: WrittenFrame<'_> = line.frames().next().unwrap();
    let (marks, span): (Vec<(Mark, Range<usize>)>, Range<usize>) = (frame.marks().collect(), frame.span());
    let place: (u64, Range<usize>) = card.place(span);
    assert_eq!((marks, place), (vec![(Mark::Strike, 5..6)], (1, 5..7)));
    let balls: Vec<WrittenMark> = match frame.shape() {
        Shape::Strike(only) | Shape::Begun(only) => vec![only],
        Shape::Spare(first, second) | Shape::Open(first, second) => vec![first, second],
        Shape::Tenth(first, second, third) => [first, second].into_iter().chain(third).collect(),
        Shape::Unreadable(marks) | Shape::Odd(marks) => marks.into_iter().flatten().collect(),
        _ => Vec::new(),
    };
    let (mark, span, errors): (Mark, Range<usize>, &[Error]) =
        (balls[0].mark(), balls[0].span(), card.errors());
    assert_eq!((mark, span, errors.len()), (Mark::Strike, 5..6, 0));

    use Mark::*;
    let marks = [Strike, Split(8_u8), Spare, Miss, Foul, Pins(7_u8), Negative, Unreadable, Empty, Unknown];
    let mut game = Game::new();
    let legal: [bool; 10] = marks.map(|mark| game.roll_mark(mark).is_ok());
    assert_eq!((legal.iter().filter(|legal| **legal).count(), game), (6, "X (8)/ -F 7".parse()?));
    Ok(())
}

#[cfg(feature = "sheet")]
#[test]
fn hints_and_accounts() -> Result<(), Error> {
    use tenpin::{Account, Hints, Part, Role, Sheet};

    let _ = (is_value::<Role>, is_shared::<Account>, is_shared::<Hints>, is_shared::<Part>);
    let layouts: Vec<&'static str> = Hints::layouts().collect();
    assert_eq!(
        layouts,
        ["listed", "across", "whole", "bowlers", "down", "turns", "baker", "scores", "unplaced", "lines"]
    );
    let hints: Hints = Hints::new()
        .encoding("utf-8")?
        .layout("whole")?
        .column("name", "Driver")?
        .name("Bo")
        .hidden(false)
        .accounts(true);
    let text = "Date,Team,Driver,Game,Marks\n2026-01-19,Owls,Ann,2,X 7/ 9-\n";
    let (mut sheet, mut parts) = (Sheet::with_hints(text.as_bytes(), Options::new(), hints), Vec::new());
    for part in sheet.by_ref() {
        parts.push(part?);
    }
    let [Part::Account(header), .., Part::Card(card)] = &parts[..] else { panic!("{parts:?}") };
    let about: [Option<&str>; 4] = [card.name(), card.date(), card.team(), card.game_number()];
    assert_eq!(about, ["Ann", "2026-01-19", "Owls", "2"].map(Some));
    let place: (Option<&str>, u64, Role) = (header.worksheet(), header.line(), header.role());
    assert_eq!(place, (None, 1, Role::Header));
    assert!(text.starts_with(header.text()) && header.reason().contains("whole"));
    let columns: Vec<(&str, &'static str)> = header.columns().collect();
    assert_eq!(columns[2], ("Driver", "name"));
    #[cfg(feature = "serde")]
    assert_eq!(serde_json::json!(tenpin::record::AccountRecord::from(&**header))["role"], "header");

    use Role::*;
    let roles = [Marks, Totals, Scores, Sum, Header, Name, Text, Doubtful].map(Role::code);
    assert_eq!(roles, ["marks", "totals", "scores", "sum", "header", "name", "text", "doubtful"]);
    use ErrorKind::*;
    let kinds = [
        AmbiguousLayout,
        BadCell,
        BadHint,
        BadJson,
        HiddenSheet,
        MixedNames,
        NegativeCell,
        Skipped,
        TooManyBowlers,
    ];
    assert_eq!(
        kinds.map(|kind| Error::from(kind).code()).join(" "),
        "ambiguous-layout bad-cell bad-hint bad-json hidden-sheet mixed-names negative-cell skipped too-many-bowlers"
    );
    Ok(())
}

#[cfg(feature = "csv")]
#[cfg(feature = "sheet")]
#[test]
fn a_nights_figures() -> Result<(), Box<dyn std::error::Error>> {
    use tenpin::record::{Csv, Record};
    use tenpin::render::{Html, Season};
    use tenpin::{Correction, Hints, Part, Recap, Roster, Sheet, Summary, Tally, Verdict, corrected_copy};

    let (text, hints) = ("Name,G1,G2,Series\nAnn,150,160,301\n", Hints::new().recaps(true));
    let mut sheet = Sheet::with_hints(text.as_bytes(), Options::new(), hints.clone());
    let (Some(Ok(Part::Tally(tally))), Some(Ok(Part::Recap(recap)))) = (sheet.next(), sheet.next()) else {
        panic!()
    };
    let (tally, recap): (Tally, Recap) = (*tally, *recap);
    let about: (u64, Option<&str>, Option<&str>, &[u16]) =
        (tally.line(), tally.worksheet(), tally.name(), tally.scores());
    assert_eq!(about, (2, None, Some("Ann"), &[150, 160][..]));
    let faults: [&[Error]; 2] = [tally.errors(), tally.warnings()];
    assert_eq!((faults.map(<[Error]>::len), tally.findings()[0].kind()), ([0, 1], FindingKind::WrongSum));
    let own: &Correction = &tally.corrections()[0];
    let place: (u64, std::ops::Range<usize>, Option<String>) = (own.line(), own.span(), own.cell());
    assert_eq!((place, own.written(), own.right(), own.is_sure()), ((2, 12..15, None), "301", "310", false));
    let doubt: (bool, &[String]) = (tally.findings()[0].is_certain(), tally.findings()[0].rivals());
    assert_eq!(doubt, (false, &["141 for Ann, game 1".to_owned(), "151 for Ann, game 2".to_owned()][..]));
    assert_eq!(tally.findings()[0].rival_corrections()[0].to_string(), "150 → 141");
    let rule = tenpin::HandicapRule::new(220, 90.0).at_most(50).negative(true);
    let _: (Option<i32>, Hints, Options) =
        (rule.of(150), hints.clone().handicaps(rule).against([]), Options::new().recompute(true));
    let copy: Vec<u8> = corrected_copy(text.as_bytes(), &hints, tally.corrections())?;
    assert!(copy.ends_with(b"310\n"));
    assert_eq!((recap.line(), recap.worksheet(), recap.is_faulty()), (2, None, true));

    let (mut summary, card) = (Summary::new(), Card::parse("X 7/", Options::new()));
    summary.add(&card, &card.check());
    summary.add_recap(&recap);
    let counts: [u64; 4] =
        [summary.cards(Verdict::Wrong), summary.checked(), summary.unchecked(), summary.mistakes()];
    assert_eq!((counts, card.check().corrections().len()), ([1, 3, 0, 2], 0));

    let (): () = summary.expect_recap();
    let compared: (Option<u64>, u64) = (summary.compared(), summary.uncompared());
    assert_eq!(compared, (Some(0), 1));
    let hints: Hints = Hints::new().recaps(true).alias("Ann", "Ann Lee");
    let wrong: Vec<Correction> = tenpin::corrections(b"Ann: 150 160 = 301", Options::new(), &hints)?;
    assert_eq!(wrong[0].right(), "310");

    let mut roster = Roster::new();
    roster.alias("Ann", "Ann Lee");
    roster.add_tally(&tally);
    let similar: Vec<(&str, &str, Error)> = roster.similar_names();
    assert_eq!((similar.len(), roster.unused_aliases().count()), (0, 0));
    let figures: (Option<u32>, u64) =
        (roster.bowlers()[0].stats().high_series(), roster.bowlers()[0].stats().games_with_marks());
    assert_eq!(figures, (Some(310), 0));

    let (season, mut page) =
        (Season::new(roster.bowlers(), tenpin::HandicapRule::new(220, 90.0)), Html::begin(Vec::new())?);
    page.recap(&recap).and(page.season(&season))?;
    let drawn: [String; 4] = [recap.to_text(), recap.to_html(), season.to_text(), season.to_html()];
    assert!(drawn.iter().all(|drawn| drawn.contains("310")));
    let mut findings = Csv::of_findings(Vec::new(), false)?;
    findings.add(&Record::of_tally(&tally).unwrap())?;
    let tables = [
        findings.finish()?,
        Csv::of_games(Vec::new(), true)?.finish()?,
        Csv::of_bowlers(Vec::new(), false, roster.bowlers(), tenpin::HandicapRule::default())?,
    ];
    assert!(tables.iter().all(|table| table.ends_with(b"\n")));
    use ErrorKind::*;
    let codes = [CopiesDiffer, WrappedLine, UnreadColumn, AssumedEncoding, Unmatched].map(ErrorKind::code);
    assert_eq!(codes.join(" "), "copies-differ wrapped-line unread-column assumed-encoding unmatched");
    let codes =
        [BadScore, WrongFigure, UncheckedSum, SimilarNames, NoCopy].map(|kind| Error::from(kind).code());
    assert_eq!(codes.join(" "), "bad-score wrong-figure unchecked-sum similar-names no-copy");
    let kinds = [
        FindingKind::WrongScore,
        FindingKind::MissingTotal,
        FindingKind::MissingScore,
        FindingKind::WrongHandicap,
    ];
    assert_eq!(
        kinds.map(FindingKind::code).join(" "),
        "wrong-score missing-total missing-score wrong-handicap"
    );

    let drawn = tenpin::render::Scorecard::from_card(&card, Default::default());
    let (html, notes): (String, &[String]) = (drawn.to_html(), drawn.notes());
    assert!(html.starts_with("<table>") && notes[0].starts_with("Unfinished"));
    let mut logbook = tenpin::Logbook::new();
    logbook.dates(Some(tenpin::DateOrder::DayFirst), Some(2026_u16));
    logbook.alias("Ann", "Ann Lee");
    logbook.begin("week.txt");
    Sheet::new(&b"Ann 6/10: X"[..], Options::new())
        .try_for_each(|part| part.map(|part| logbook.add(&part)))?;
    logbook.add(&Part::Card(Box::new(Card::parse("Ann 2026-10-06: X", Options::new()))));
    let games: tenpin::Games = logbook.finish(Some("2026-10-06".parse::<tenpin::Day>()?), None);
    let own: tenpin::Listed<'_> = games.iter().next().unwrap();
    assert_eq!((own.source(), own.name(), own.status().code()), ("week.txt", Some("Ann Lee"), "unfinished"));
    assert_eq!(games.bowlers(Some(tenpin::By::Month))[0].group(), Some("2026-10"));
    let kept: String = tenpin::excerpt("X 7/\n", Options::new(), &hints);
    let up: Option<usize> = tenpin::Board::turn_among([Some(2), None, Some(1)]);
    assert_eq!((kept.as_str(), up), ("X 7/\n", Some(2)));
    let (shown, symbol): (String, char) = (tenpin::transcript(b"X\r", &hints)?, tenpin::Mark::Spare.symbol());
    assert_eq!((shown.as_str(), symbol), ("X\n", '/'));
    Ok(())
}

#[cfg(feature = "settings")]
#[test]
fn settings_and_tables() -> Result<(), Error> {
    use tenpin::{
        Account, Column, ColumnRole, HandicapRule, HandicapSettings, Hints, Logbook, Part, RollCall,
        Settings, SettingsDraft, Table,
    };

    let _: fn(Hints, Table) -> Result<Hints, Error> = Hints::table;
    let _: [fn(Hints, &str) -> Hints; 3] = [Hints::skip_worksheets, Hints::file, Hints::all_by];
    let _: fn(&Account) -> Option<&Table> = Account::table;
    let _: fn(ColumnRole) -> Column = Column::unheaded;
    let _: fn(Settings) -> SettingsDraft = SettingsDraft::starting_from;
    let _: [fn(&SettingsDraft) -> usize; 2] = [SettingsDraft::tables, SettingsDraft::open_columns];
    let _: fn(&mut RollCall, &mut Part) -> Vec<Error> = RollCall::apply;
    let _: fn(&HandicapSettings) -> HandicapRule = HandicapSettings::rule;
    let _: fn(HandicapRule, u16) -> HandicapRule = HandicapRule::entering_games;

    let settings = Settings::parse("[handicap]\nbasis = 200\npercent = 100")?;
    let _: (Options, Hints, Logbook, RollCall) =
        (settings.options(), settings.hints()?, settings.logbook(), settings.roll_call());
    assert_eq!(settings.handicap.rule().of(150), Some(50));
    Ok(())
}

#[cfg(all(feature = "sheet", feature = "csv"))]
#[test]
fn a_seasons_reports() -> std::io::Result<()> {
    use std::num::NonZeroUsize;

    use tenpin::record::{Csv, Record};
    use tenpin::render::{Handout, Html, Racks, Season, games_html, write_frames, write_games};
    use tenpin::{Bowler, By, Day, Games, HandicapRule, Leave, Logbook, Part, Sort};

    let mut logbook = Logbook::new();
    logbook.begin("week.txt");
    logbook.add(&Part::Card(Box::new(Card::parse(
        "2026-10-06 Ann: 9[10]/ X X X X X X X X XXX",
        Options::new(),
    ))));
    let mut games: Games = logbook.finish(None, None);
    games.keep_last(NonZeroUsize::MIN);
    let notes: Vec<(&str, Error)> = games.notes_by(Some(By::Date));
    let day: Option<Day> = games.iter().next().and_then(|game| game.day());
    assert_eq!((notes.len(), day), (0, "2026-10-06".parse().ok()));

    let mut bowlers: Vec<Bowler> = games.bowlers(None);
    Sort::Average.apply(&mut bowlers);
    let figures: (Option<u16>, Option<&Stats>) = (bowlers[0].entering_average(), bowlers[0].to_date());
    assert_eq!(figures, (None, None));

    let (rule, leaves) = (HandicapRule::default(), games.leaves());
    let mut page = Html::titled(Vec::new(), "Monday")?;
    page.handout(
        &Handout::new(&games, rule).titled("Monday").by(None).sorted(Some(Sort::Name)).has_all_inputs(true),
    )?;
    page.season(&Season::new(&bowlers, rule).titled("Monday").with_leaves(&leaves))?;
    page.racks("Leaves", Racks::Leaves(&leaves))?;
    let mut listing = games_html(games.iter()).into_bytes();
    write_games(&mut listing, games.iter())?;
    write_frames(&mut listing, games.iter())?;
    let outputs: [Vec<u8>; 7] = [
        page.finish(None)?,
        listing,
        Csv::of_listed(Vec::new(), false, games.iter())?,
        Csv::of_listed_frames(Vec::new(), false, games.iter())?,
        Csv::of_groups(Vec::new(), false, &bowlers, None, rule)?,
        Csv::of_leaves(Vec::new(), false, &leaves)?,
        Csv::of_frames(Vec::new(), false, &games.frames())?,
    ];
    assert!(outputs.iter().all(|output| String::from_utf8_lossy(output).contains("Ann")));

    let _: fn(Leave) -> String = Leave::to_svg;
    let _: fn(Record<'static>, &'static [String]) -> Record<'static> = Record::with_order;
    Ok(())
}

/// Keeps this file complete: the name of each public function must stand in it.
#[test]
fn every_public_function_is_named_here() -> std::io::Result<()> {
    let named: Vec<&str> = include_str!("api.rs").split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let mut paths = vec![std::path::PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/src"))];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            for entry in path.read_dir()? {
                paths.push(entry?.path());
            }
            continue;
        }
        let source = std::fs::read_to_string(&path)?.replace("pub const fn ", "pub fn ");
        for function in source.split("pub fn ").skip(1) {
            let name = function.split(['(', '<']).next().unwrap_or_default();
            assert!(named.contains(&name), "`{name}` of {} is not in tests/api.rs", path.display());
        }
    }
    Ok(())
}
