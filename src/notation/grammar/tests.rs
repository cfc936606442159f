use nom::combinator::all_consuming;

use super::*;
use crate::notation::boxes::{self, Placed};
use crate::notation::lexer::mark;
use crate::notation::styles::Style;
use crate::notation::syntax::Opening;

#[path = "../../../tests/support/ebnf.rs"]
mod ebnf;

/// `text` as a line with no label, whose marks are these bytes.
fn line(text: &str, marks: Range<usize>, dialect: Dialect) -> Option<WrittenLine> {
    let mut line = WrittenLine::default();
    super::line(text, 0..text.len(), marks, dialect, &mut line)?;
    Some(line)
}

/// The frames that `style` finds in `text`, as `X|7/`, with `*` for the ring of a split.
fn frames(style: Style, tens: bool, text: &str) -> Option<String> {
    let line = line(text, 0..text.len(), Dialect::new(style, tens))?;
    let symbol = |(mark, _): (Mark, _)| {
        format!("{}{}", mark.symbol(), if matches!(mark, Mark::Split(_)) { "*" } else { "" })
    };
    Some(line.frames().map(|frame| frame.marks().map(symbol).collect()).collect::<Vec<String>>().join("|"))
}

#[test]
fn a_game_is_cut_into_frames_legal_or_not() {
    let cases = [
        (Style::Frames, "78 /5 7 81 XX 9 0 X- X,,7-2 __", "78|/5|7|81|X|X|9-|X|X|72"),
        (Style::Frames, "X X X X X X X X X X||8 1 72", "X|X|X|X|X|X|X|X|X|X81|72"),
        (Style::Run, "X_72S818s181sk", "X|72|8*1|8*1|8*1|?"),
        (Style::FixedWidth, "9-X X 7/", "9-|X|X|7/"),
        (Style::Balls, "10,,7,3,,5.0,-1", "X|73|_5|?"),
        (Style::Padded, "10 0 7 3", "X|73"),
        (Style::Dashed, "10-7-3-0", "X|73|-"),
        (Style::Joined("/"), "10 7 / 3 9/0", "X|73|9-"),
    ];
    for (style, text, wanted) in cases {
        assert_eq!(frames(style, false, text).as_deref(), Some(wanted), "{text}");
    }
    assert_eq!([false, true].map(|tens| frames(Style::Frames, tens, "10 810").unwrap()), ["1-|81-", "X|81-"]);
    assert_eq!([Style::FixedWidth, Style::Dashed].map(|style| frames(style, false, "X  7")), [None, None]);
}

/// The name of each frame's variant.
fn shapes(frames: &Frames) -> String {
    let name = |frame: &ParsedFrame| format!("{:?}", frame.shape()).split('(').next().unwrap().to_owned();
    frames.iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_rule_gives_its_shape() {
    let cases = [
        ("X X- 7/ 55 78 7-2 7 81", "Strike Strike Spare Spare Open Open Begun Open"),
        ("/5 X5 XG 7 X 723 ?5 ??", "Odd Odd Odd Odd Odd Unreadable Unreadable"),
        ("XXXXXXXXX X-", "Tenth"),
        ("XXXXXXXXX 7 /5", "Tenth"),
        ("XXXXXXXXX 7/", "Spare"),
        ("XXXXXXXXX 72 5", "Odd"),
        ("XXXXXXXXX 2 81", "Begun Open"),
        ("7 XX 7 /5", "Begun Strike Strike Odd"),
    ];
    for (text, wanted) in cases {
        let frames = line(text, 0..text.len(), Dialect::default()).unwrap().frames;
        assert_eq!(shapes(&frames).trim_start_matches(&"Strike ".repeat(9)), wanted, "{text}");
    }
    let padded = line("10 7", 0..4, Dialect::new(Style::Padded, false)).unwrap();
    assert_eq!(shapes(&padded.frames), "Odd");
}

#[test]
fn a_box_is_one_frame_whatever_it_holds() {
    let text = "10,0,0;7,3,;,X,;7,,;X,5,;,,;9,0,0";
    let mut at = 0;
    let cells: Vec<Placed> = (0..)
        .zip(text.split([',', ';']))
        .map(|(nth, cell)| {
            at += cell.len() + 1;
            Placed::new(at - cell.len() - 1..at - 1, nth / 3 + 1)
        })
        .collect();
    let mut frames = Frames::default();
    boxes::frames(text, &cells, Dialect::new(Style::Balls, false), &mut frames).unwrap();
    assert_eq!(shapes(&frames), "Strike Spare Strike Begun Odd Odd Open");
}

#[test]
fn a_mark_is_one_ball_in_any_spelling() {
    let marks = ["৭", "7️⃣", "７.0", "(7)", "⑦", "7*", "✖️", "➖", "k"]
        .map(|text| all_consuming(mark).parse(text).unwrap().1);
    let (count, split) = (Mark::Pins(7), Mark::Split(7));
    assert_eq!(marks, [count, count, count, split, split, split, Mark::Strike, Mark::Miss, Mark::Unknown]);
}

#[test]
fn a_tail_gives_its_figures_and_their_places() {
    let tail = |text: &str| tail(text, 0..text.len());
    let whole = tail(" = 167 + 49 = 216 new ball").unwrap();
    assert_eq!(
        [whole.total, whole.handicap, whole.sum].map(|figure| figure.unwrap().span()),
        [3..6, 9..11, 14..17]
    );
    let openings =
        ["Final score: ???", "- 9", "(8)", "nice!", "nice 7/"].map(|text| Some(tail(text)?.opening));
    assert_eq!(
        openings,
        [Some(Opening::Sign), Some(Opening::Dash), Some(Opening::Number), Some(Opening::Remark), None]
    );
}

/// Each line that the EBNF of `grammar.md` derives is parsed whole, in its own style, with no unknown mark.
#[test]
fn the_grammar_accepts_all_that_its_ebnf_derives() {
    let styles = [
        ("in_frames", Style::Frames),
        ("run", Style::Run),
        ("fixed_width", Style::FixedWidth),
        ("balls", Style::Balls),
        ("padded", Style::Padded),
        ("dashed", Style::Dashed),
        ("slashed", Style::Joined("/")),
        ("spaced_dashes", Style::Joined("-")),
    ];
    for derived in ebnf::derivations(include_str!("../../../grammar.md"), "line", 20_000) {
        let (text, game) = (&derived.text, derived.spans["game"].clone());
        let (_, style) = styles.iter().find(|(rule, _)| derived.spans.contains_key(*rule)).unwrap();
        let line = line(text, game.clone(), Dialect::new(*style, true));
        assert!(
            line.is_some_and(|line| !line.frames.has(Mark::Unknown)),
            "{style:?} {:?} in {text:?}",
            &text[game]
        );
    }
}
