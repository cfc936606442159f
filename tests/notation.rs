//! Properties of the grammar. Its examples are in `grammar.md`, which `tests/docs.rs` runs.

mod support;

use proptest::prelude::*;
use support::{Sample, begun, finished, joined, seeded};
use tenpin::{Card, Game, Options, Reading, Shape};

/// The total that a line gives with no error and no warning.
fn silent_total(line: &str) -> Option<u16> {
    let card = Card::parse(line, Options::new());
    card.score().ok().filter(|_| card.warnings().is_empty())
}

fn spellings(sample: &Sample) -> Vec<String> {
    let (canonical, items) = (sample.notation(), sample.items());
    let swap = |from: &str, to: &str| canonical.replace(from, to);
    let splits = |form: fn(u8) -> String| {
        (1..9).fold(canonical.clone(), |text, pins| text.replace(&format!("({pins})"), &form(pins)))
    };
    let lettered = [
        splits(|pins| format!("S{pins}")),
        splits(|pins| format!("{pins}s")),
        splits(|pins| format!("{pins}*")),
    ];
    let full_width = canonical
        .chars()
        .map(|c| if c == ' ' { '\u{3000}' } else { char::from_u32(c as u32 + 0xfee0).unwrap() });
    let padded = |pad: &str| {
        joined(
            items
                .iter()
                .enumerate()
                .map(|(frame, item)| item.clone() + if frame < 9 && item == "X" { pad } else { "" }),
            " ",
        )
    };
    let hyphenated = items.iter().map(|item| match item.as_bytes() {
        [first @ b'1'..=b'9', second @ b'1'..=b'9'] => format!("{}-{}", *first as char, *second as char),
        _ => item.clone(),
    });
    let mut all = vec![
        canonical.to_lowercase(),
        full_width.collect(),
        splits(|pins| char::from_u32(0x245f + u32::from(pins)).unwrap().to_string()),
        format!("| {} |", items.join(" | ")),
        format!("{items:?}"),
        joined(sample.balls().map(|ball| &ball.mark), " "),
        joined(hyphenated, " "),
        format!("{} {}", items[..9].join(" "), joined(sample.frames[9].iter().map(|ball| &ball.mark), " ")),
        format!("{} {}", items[..9].join(" ").replace("X X", "XX"), items[9]),
        padded("_").replace(' ', ""),
        padded("-"),
        padded("0"),
        format!("Ann Lee: {canonical} = {}", sample.total()),
        format!("Fox {canonical} ({})", sample.total()),
        format!("> Ann: **{canonical}** what a game 🎳"),
        format!("*{canonical}*"),
        format!("{canonical} = {} + 30 = {} new shoes", sample.total(), sample.total() + 30),
        format!("{canonical} {} 30 {}", sample.total(), sample.total() + 30),
        canonical
            .chars()
            .map(|c| c.to_digit(10).map_or(c, |digit| char::from_u32(0x9e6 + digit).unwrap()))
            .collect(),
        padded(" _"),
        joined(
            items.iter().enumerate().map(|(frame, item)| if frame < 9 && item == "X" { "X " } else { item }),
            "",
        ),
        format!("Lane 12 - {canonical} Total: {}. # note", sample.total()),
    ];
    all.extend(["", "|", ",", ", ", ";", "\t", "\u{a0}"].map(|between| swap(" ", between)));
    all.extend(["×", "✕", "Х", "х"].map(|strike| swap("X", strike)));
    all.extend(["g", "o", "–", "—", "−", "ー"].map(|miss| swap("-", miss)));
    all.push(swap("/", "\\"));
    all.extend(lettered.iter().map(|text| text.replace(' ', "")));
    all.extend(lettered);
    if !canonical.contains("1-") || items[..9].contains(&"X".to_owned()) {
        all.push(swap("-", "0"));
    }
    all
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_printed_game_parses_back(sample in begun(true)) {
        prop_assert_eq!(sample.game().to_string(), sample.notation());
        prop_assert_eq!(sample.notation().parse(), Ok(sample.game()));
    }

    #[test]
    fn rolls_survive_notation(sample in begun(false)) {
        let game: Game = Game::from_rolls(sample.rolls()).unwrap().to_string().parse().unwrap();
        prop_assert_eq!(game.rolls().collect::<Vec<_>>(), sample.rolls());
        for list in [joined(sample.rolls(), " "), format!("{:?}", sample.rolls())] {
            let card = Card::parse(&list, Options::new());
            prop_assert_eq!(card.game(), Ok(&game));
            // Its only possible warning is that it reads as a padded list too.
            prop_assert_eq!(list.parse(), card.warnings().first().cloned().map_or(Ok(game), Err));
        }
    }

    #[test]
    fn rolls_survive_the_written_tree(sample in begun(true), between in "[ ,|]?") {
        let text = sample.game().to_string().replace(' ', &between);
        let (card, mut game) = (Card::parse(&text, Options::new()), Game::new());
        // With no gaps, a dash between every two balls may only part them.
        prop_assume!(!between.is_empty() || !sample.balls().skip(1).step_by(2).all(|ball| ball.mark == "-"));
        prop_assert!(card.written().frames().map(|frame| &text[frame.span()]).eq(sample.items()), "{}", text);
        for frame in card.written().frames() {
            let balls = match frame.shape() {
                Shape::Strike(only) | Shape::Begun(only) => vec![only],
                Shape::Spare(first, second) | Shape::Open(first, second) => vec![first, second],
                Shape::Tenth(first, second, third) => [first, second].into_iter().chain(third).collect(),
                other => panic!("{other:?} in {text}"),
            };
            balls.into_iter().try_for_each(|ball| game.roll_mark(ball.mark())).unwrap();
        }
        // Games are equal only if their fouls and splits are.
        prop_assert_eq!(game, sample.game());
    }

    #[test]
    fn every_style_gives_the_same_shapes(sample in finished(true)) {
        let shapes = |text: &str| -> Vec<_> {
            let card = Card::parse(text, Options::new());
            card.written().frames().map(|frame| std::mem::discriminant(&frame.shape())).collect()
        };
        let total = sample.total();
        let lists = [" ", "-"].map(|between| format!("{} = {total}", joined(sample.rolls(), between)));
        for spelling in spellings(&sample).iter().chain(&lists) {
            prop_assert_eq!(shapes(spelling), shapes(&sample.notation()), "{}", spelling);
        }
    }

    #[test]
    fn every_spelling_parses_alike(sample in finished(true)) {
        for spelling in spellings(&sample) {
            let card = Card::parse(&spelling, Options::new());
            prop_assert_eq!(card.game(), Ok(&sample.game()), "{}", spelling);
            // A list of balls may read as a padded one too, which is worth its warning.
            prop_assert!(card.warnings().iter().all(|warning| warning.code() == "padded-strikes"), "{}", spelling);
        }
    }

    #[test]
    fn notation_and_roll_refuse_the_same_ball(
        sample in begun(false),
        more in prop::collection::vec(prop_oneof![9 => 0..=10, 1 => -3..400], 0..6),
    ) {
        let pins: Vec<i32> = sample.rolls().into_iter().map(i32::from).chain(more).collect();
        let card = Card::parse(&format!("{pins:?}"), Options::new());
        prop_assume!(card.warnings().is_empty());
        match (Game::from_rolls(pins.iter().copied()), card.game()) {
            (Ok(rolled), Ok(read)) => prop_assert_eq!(&rolled, read),
            (Err(rolled), Err(read)) => {
                prop_assert_eq!((rolled.kind(), rolled.ball()), (read.kind(), read.ball()));
                let good = (0..).take_while(|&count| Game::from_rolls(pins[..count].iter().copied()).is_ok()).last().unwrap();
                prop_assert_eq!(format!("{pins:?}")[..read.span().unwrap().start].matches(',').count(), good);
            }
            (rolled, read) => prop_assert!(false, "{rolled:?} but {read:?}"),
        }
    }

    #[test]
    fn a_dropped_frame_gives_no_total(sample in finished(true), frame in 0..10_usize, name in "(Ann |Fox |Ann: )?") {
        let mut items = sample.items();
        items.remove(frame);
        prop_assert_eq!(silent_total(&(name + &items.join(" "))), None);
    }

    #[test]
    fn a_doubled_frame_gives_no_total(sample in finished(true), frame in 0..10_usize, name in "(Ann: )?") {
        let mut items = sample.items();
        items.insert(frame, items[frame].clone());
        // `X 81` at the end is also a tenth with its fill balls set apart, so no reader could tell.
        prop_assume!(items[9] != "X" || sample.frames[9].len() == 3);
        // Nor could one tell a last frame of `81` from a right total of 81.
        prop_assume!(items[10] != items[..10].join(" ").parse::<Game>().map_or(0, |game| game.max_score()).to_string());
        prop_assert_eq!(silent_total(&(name + &items.join(" "))), None);
    }

    #[test]
    fn a_dropped_ball_gives_no_total(mut sample in finished(true), frame in 0..10_usize, ball in 0..3_usize) {
        let ball = ball % sample.frames[frame].len();
        let had_fill = sample.frames[frame].len() == 3;
        sample.frames[frame].remove(ball);
        // `X81` less its `X` is a legal open tenth.
        prop_assume!(!had_fill || sample.frames[9].iter().any(|ball| ball.mark == "X" || ball.mark == "/"));
        prop_assert_eq!(silent_total(&sample.notation()), None);
    }

    #[test]
    fn strikes_typed_as_ten_give_no_wrong_total(sample in finished(true), between in "[ ,|]?") {
        let typed = sample.notation().replace('X', "10").replace(' ', &between);
        prop_assert!(silent_total(&typed).is_none_or(|total| total == sample.total()), "{}", typed);
        let settled = Card::parse(&typed, Options::new().reading(Reading::Rolls));
        if !between.is_empty() && typed.contains(['/', '(', 'F']) {
            prop_assert_eq!(settled.game(), Ok(&sample.game()), "{}", typed);
        }
    }

    #[test]
    fn a_name_never_swallows_a_mistyped_first_frame(sample in finished(true), typo in "[0-9a-eh-nA-E/-][k-nZ]|[k-nZ✗][0-9/-]?") {
        prop_assert_eq!(silent_total(&format!("Ann {typo} {}", sample.items()[1..].join(" "))), None);
    }

    #[test]
    fn no_text_panics(text in "\\PC{0,40}|[-0-9XxFfGoSs/()⑧*_?:=#., |\\[\\]\t\u{1b}\u{301}é李]{0,60}") {
        let card = Card::parse(&text, Options::new());
        match text.parse::<Game>() {
            Ok(game) => prop_assert_eq!(card.game(), Ok(&game)),
            Err(error) => prop_assert!(card.game() == Err(&error) || card.warnings().contains(&error)),
        }
        prop_assert!(card.check().repairs().len() <= 100);
        for error in card.errors().iter().chain(card.warnings()) {
            prop_assert!(error.span().is_none_or(|span| text.get(span).is_some()));
            #[cfg(feature = "render")]
            {
                use tenpin::render::{Color, Severity, diagnostic};
                let shown = diagnostic(error, Severity::Error, &text, Color::Off);
                prop_assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{:?}", shown);
            }
        }
    }
}

#[test]
fn an_error_says_where_why_and_how_to_mend() {
    let cases = [
        (
            "X 7/ 78 X",
            "Pin count exceeds pins on the lane (frame 3, ball 2: only 3 pins were standing)",
            "8",
            "if all 3 fell, write `7/`",
        ),
        (
            "X -X",
            "A second ball cannot be a strike (frame 2, ball 2: a second ball that clears the rack is a spare)",
            "X",
            "if it did, write `-/`",
        ),
        (
            "X ⑦ 5-",
            "A ball is missing (frame 2, ball 2: the frame needs another ball)",
            "⑦",
            "if it missed, write `(7)-`",
        ),
        (
            "X 9l",
            "This cannot be read as a ball (frame 2, ball 2: found `l`, expected a digit, `X`, `/`, `-` or `F`)",
            "l",
            "if it is a one, write `1`",
        ),
        (
            "X X X X X X X X X81",
            "The frame has too many balls (frame 9, ball 2: the frame ended with `X`)",
            "8",
            "if this is the tenth, there are only 8 frames before it",
        ),
    ];
    for (line, message, fault, help) in cases {
        let error = line.parse::<Game>().unwrap_err();
        assert_eq!(
            (error.to_string().as_str(), &line[error.span().unwrap()], error.help()),
            (message, fault, Some(help))
        );
    }
}

#[test]
fn each_impossible_frame_that_is_set_apart_is_reported() {
    let cases: [(&str, &[(&str, u8)]); 7] = [
        ("X 7/ 78 X 9- 81 66 X", &[("too-many-pins", 3), ("too-many-pins", 7)]),
        (
            "7 81 /5 X5 9k",
            &[("missing-ball", 1), ("misplaced-spare", 3), ("extra-ball", 4), ("unknown-mark", 5)],
        ),
        ("78 X X X X X X X X 725", &[("too-many-pins", 1), ("game-over", 10)]),
        ("?? 78 ?5", &[("unreadable", 1), ("too-many-pins", 2)]),
        // In these, the first fault hides where the later frames begin, or which is the tenth.
        ("X7/78X9-8166X", &[("too-many-pins", 3)]),
        ("10 7 8 6 6", &[("too-many-pins", 2)]),
        ("X7/ 9- X -8 8/ -6 X X X81", &[("extra-ball", 1)]),
    ];
    for (line, wanted) in cases {
        let card = Card::parse(line, Options::new());
        let found: Vec<_> =
            card.errors().iter().map(|error| (error.code(), error.frame().unwrap())).collect();
        assert_eq!((&found[..], card.game().err()), (wanted, card.errors().first()), "{line}");
    }
}

#[test]
fn a_plain_parse_refuses_a_score_that_is_in_doubt() {
    let cases = [
        ("X 5/ 9- = 50", Some("totals-disagree")),
        ("X X 10", Some("ambiguous")),
        ("Ann 72 X X X X X X X X X 81", Some("ambiguous-label")),
        ("10 0 10 0 10 0 10 0 10 0 10 0 10 0 10 0 10 0 7 2", Some("padded-strikes")),
        ("X 5/ 9- = 48", None),
        ("X 55 (9)/", None),
    ];
    for (line, code) in cases {
        assert_eq!(line.parse::<Game>().err().map(|error| error.code()), code, "{line}");
    }
}

#[test]
fn a_line_of_endless_marks_is_never_scored_cut_short() {
    for line in ["0".repeat(100) + " 5", "0 ".repeat(20) + &",".repeat(60) + "5", "X".repeat(70_000)] {
        assert!(Card::parse(&line, Options::new().reading(Reading::Rolls)).game().is_err(), "{line:.80}");
    }
}

#[test]
fn a_label_ends_where_the_best_reading_says() {
    let cases = [
        ("Ann G9 71 3G 7G 52 G2 3G G1 44 32 53", "Ann", Some(53)),
        ("Lane 12 9- 8- X 8/ 8- 6- 51 X 72", "Lane 12", None),
        ("Player 10 8/ X 5/ 9- 8- X 5/ 7/ 8-", "Player 10", None),
        ("Lanes 11 12 X 7/", "Lanes 11 12", None),
        ("Ann 7 2 10 7 2 7 2 7 2 7 2 7 2 7 2 10 7 2", "Ann", Some(110)),
        ("Li Xu X 7/", "Li Xu", None),
        ("Ann - 10 9 0", "Ann", None),
        ("Ann \"Ace\": X", "Ann \"Ace\"", None),
    ];
    for (line, name, score) in cases {
        let card = Card::parse(line, Options::new().strict(true));
        assert!(card.game().is_ok(), "{line}");
        assert_eq!((card.name(), card.score().ok()), (Some(name), score));
    }
}

#[test]
fn other_ways_of_keeping_a_card_are_named() {
    let help = |line: &str| {
        let card = Card::parse(line, Options::new().strict(true));
        card.game().unwrap_err().help().unwrap_or_default().to_owned()
    };
    assert_eq!(help("7/2 9- X"), "this looks like two counts with a slash between them; if so, write `72`");
    assert!(help("Joe X X 7/ 9- X -8 8/ -6 X X X81").contains("initial"));
    for line in ["X 7/ 9 X -8 8/ -6 9 X X81", "X 7/ 9- X -8 8/ -6 X X X81 = 179"] {
        assert!(help(line).contains("no-tap"), "{line}");
    }
    assert_eq!(help("X 7/ 9- X -8 8/ -6 X X X81 = 170"), "");
    let running = [20, 40, 60, 78, 86, 96, 102, 132, 160, 179].map(Some);
    let audit = Card::parse(support::GAME, Options::new()).with_running_totals(running).check();
    assert!(matches!(audit.findings(), [only] if only.to_string().contains("no-tap")), "{audit:?}");
}

#[test]
fn one_frame_is_read_by_the_number_of_frames_before_it() {
    let read = |text, before, options| match tenpin::Frame::parse(text, before, options) {
        Ok(frame @ tenpin::Frame::InProgress(..)) => format!("{frame}…"),
        Ok(frame) => frame.to_string(),
        Err(error) => format!("{} {:?}", error.code(), error.span()),
    };
    let cases = [
        ("X", 0, "X"),
        ("X", 9, "X…"),
        ("7-2", 3, "72"),
        ("8[7-10]/", 8, "(8)/"),
        ("7/X", 9, "7/X"),
        ("7", 0, "7…"),
        ("78", 0, "too-many-pins Some(1..2)"),
        ("7/X", 8, "extra-ball Some(2..3)"),
        ("72X", 9, "game-over Some(2..3)"),
        ("X", 10, "game-over Some(0..1)"),
        ("7?", 0, "unreadable Some(1..2)"),
        ("(9)/", 0, "impossible-split Some(0..3)"),
        ("7[10]2", 0, "wrong-leave Some(1..5)"),
        ("10", 0, "ambiguous Some(0..2)"),
        (" ", 0, "empty None"),
    ];
    for (text, before, wanted) in cases {
        assert_eq!(read(text, before, Options::new()), wanted, "{text} after {before}");
    }
    assert_eq!(read("9", 0, Options::new().no_tap(tenpin::NoTap::new(9))), "X");
    assert_eq!(read("X", 9, Options::new().scoring(tenpin::Scoring::CurrentFrame)), "X");
}

#[test]
fn known_frames_are_read_afresh_where_they_could_be_something_else() {
    let code = |text, reading| {
        Card::parse(text, Options::new().reading(reading)).game().err().map(|error| error.code())
    };
    assert_eq!(code("81 -8 81", Reading::Auto), None);
    assert_eq!(code("81 -8 81", Reading::Rolls), Some("too-many-pins"));
    assert_eq!(code("X,8/,72", Reading::Auto), None);
    assert_eq!(code("X,,,,,8/", Reading::Auto), Some("missing-ball"));
}
