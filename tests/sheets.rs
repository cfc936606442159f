//! Nothing lost and nothing invented: the faults and oddities of whole sheets.
#![cfg(feature = "sheet")]

mod support;

use pretty_assertions::assert_eq;
use support::{GAME, RUNNING, cards, joined};
use tenpin::{Card, Error, ErrorKind, Options, Part, Sheet};

const CELLS: &str = "X,7/,9-,X,-8,8/,-6,X,X,X81";

fn header() -> String {
    format!("Name,{},Total\n", joined((1..=10).map(|frame| format!("Frame {frame}")), ","))
}

/// Each entry in a few words: its line, name, result and warnings.
fn outline(input: impl AsRef<[u8]>) -> Vec<String> {
    let of_card = |card: &Card| {
        let result = match card.game() {
            Ok(game) => game.score().map_or_else(|_| game.to_string(), |score| score.to_string()),
            Err(error) => {
                error.code().to_owned() + &error.frame().map(|frame| format!("@{frame}")).unwrap_or_default()
            }
        };
        let words =
            [card.line().to_string()].into_iter().chain(card.name().map(String::from)).chain([result]);
        joined(words.chain(card.warnings().iter().map(|warning| warning.code().to_owned())), " ")
    };
    let entries = Sheet::new(input.as_ref(), Options::new()).map(|entry| match entry {
        Ok(Part::Card(card)) => of_card(&card),
        Ok(Part::Note(note)) => format!("note {}", note.code()),
        Ok(other) => panic!("{other:?} was not asked for"),
        Err(error) => format!("failed {}", error.code()),
    });
    entries.collect()
}

fn failure(input: impl AsRef<[u8]>) -> Error {
    Sheet::new(input.as_ref(), Options::new()).find_map(Result::err).unwrap()
}

#[test]
fn titles_dates_and_chat_are_never_games() {
    let lines = "see you at 7|Lanes 7 8|Lanes: 11-12|Lanes 7/8|love you x|thanks xx|Go team!|1/15/2024|2026-01-19|19.01.26|\
        January 19, 2026|Monday 19 January 2026 7:30 pm|Series: 167 180 190|Phone: 555-123-4567|Page 1/2|Game 1 of 3|\
        well, that was fun, guys|I got 3 X in a row|---|--------------------|- - - - - -|=====|ball: 15|Total: 540|G1|Fox|\
        2025-26|Won 3-1|Week 3 35 ℃, 42 µm, 17 ㎡, № 37|# X X X|```|🎳🎳|off";
    for line in lines.split('|') {
        assert_eq!(outline(format!("{GAME}\n{line}\n{GAME}")), ["1 167", "3 167"], "{line}");
    }
}

#[test]
fn a_game_with_a_typo_is_never_a_title() {
    for line in [
        "X 7/ 9k X",
        "Ann X 7/ 9k X -8 8/",
        "Bo: 9k",
        "X7/9kX-88/-6XXX81",
        "k 7/ 9- X",
        "Ann: X 7/ oops 9- X",
        "81 72 6w 54",
    ] {
        let read = outline(format!("Title\n{line}\n{GAME}"));
        assert!(read.len() == 2 && read[0].contains("unknown-mark"), "{line}: {read:?}");
    }
}

#[test]
fn frames_still_to_come_show_that_one_number_is_a_frame() {
    let cards = support::cards("Ann: X\nBo: 81 __ __\nName: __ __\n");
    assert_eq!(cards.iter().map(|card| card.game().unwrap().to_string()).collect::<Vec<_>>(), ["X", "81"]);
}

#[test]
fn a_name_is_found_among_dates_and_bullets() {
    for label in
        ["[1/19/26, 7:32 PM] Ann:", "19.01.2026 Ann", "- Ann -", "1. **Ann**:", "| Ann |", "\"Ann\","]
    {
        assert_eq!(outline(format!("{label} {GAME}\nAnn total {RUNNING}")), ["1 Ann 167"], "{label}");
    }
}

#[test]
fn twenty_dashes_are_a_game_only_on_their_own() {
    assert_eq!(outline("--------------------\n"), ["1 0"]);
    assert_eq!(outline(format!("{}\n{GAME}", "-- ".repeat(10))), ["1 0", "2 167"]);
    assert_eq!(outline("2026-01-19\n"), ["failed empty"]);
}

#[test]
fn numbers_under_a_game_are_its_totals_or_another_game() {
    let under = |numbers: &str| outline(format!("{GAME}\n\n{numbers}"));
    assert_eq!(under(RUNNING), ["1 167"]);
    assert_eq!(under("20 49 58 76 84 94 100 130 158 177"), ["1 167 totals-disagree"]);
    assert_eq!(under("11 22 33 44 45 54 62 71 72 81"), ["1 167", "3 72"]);
    assert_eq!(under("10 7 3"), ["1 167", "3 X 7/"]);
    assert_eq!(under("99 98 97 96"), ["1 167 totals-disagree"]);
    assert_eq!(under("Score 11 22 33 44 45 54 62 71 72 81"), ["1 167 totals-disagree"]);
    assert_eq!(under("Bo: 81 72"), ["1 167", "3 Bo 81 72"]);
    assert_eq!(under("81 ?? 72 63 54 45 36 27 18 81"), ["1 167", "3 unreadable@2"]);
    assert_eq!(under("Total: 170"), ["1 167 totals-disagree"]);
    assert_eq!(outline(format!("X 78 9-\n{RUNNING}")), ["1 too-many-pins@2"]);
    assert_eq!(outline("81 72\n9 18\n0 0\n0 0\n"), ["1 81 72", "3 --", "4 --"]);
}

#[test]
fn a_total_under_several_games_is_their_sum() {
    assert_eq!(outline(format!("{0}\n{0}\nTotal: 180", "9- ".repeat(10))), ["1 90", "2 90"]);
    assert_eq!(
        outline(format!(
            "{}Ann,{CELLS},167\nTotal,20,14,18,20,16,16,12,20,20,38,334",
            header() + &format!("Bo,{CELLS},167\n")
        )),
        ["2 Bo 167", "3 Ann 167"]
    );
}

#[test]
fn totals_beneath_settle_what_ten_means() {
    assert_eq!(outline("10 7/ 90 10 08 8/ 06 10 10 9/8\n20 39 48 66 74 84 90 119 139 157"), ["1 157"]);
}

#[test]
fn a_gap_among_totals_stays_under_its_frame() {
    let aligned = "X    7/   9-   X    -8\n20   39        66   74";
    for text in [aligned, "X,7/,9-,X,-8\n20,39,,66,74", "X 7/ 9- X -8\n20 39 - 66 74"] {
        assert_eq!(
            cards(text)[0].written_running_totals()[..5],
            [Some(20), Some(39), None, Some(66), Some(74)]
        );
    }
}

#[test]
fn lines_are_counted_as_an_editor_counts_them() {
    let text = format!("{}\n\"Ann\nLee\",{CELLS},167\n\n\"Bo\nLind\",X,78\nKit,{CELLS},167", header())
        .replace('\n', "\r\n");
    assert_eq!(outline(&text), ["3 Ann\nLee 167", "6 Bo\nLind too-many-pins@2", "8 Kit 167"]);
    let error = cards(&text)[1].game().unwrap_err().clone();
    assert_eq!((error.line(), error.column()), (Some(7), Some(10)));
    // Enough lines that some chunk ends between a CR and its LF.
    assert_eq!(cards("X 7/\r\n".repeat(40_000) + "X").last().unwrap().line(), 40_001);
}

#[test]
fn an_unclosed_quote_loses_only_its_own_row() {
    let text = format!(
        "{}\"Ann,{CELLS},167\nBo,{CELLS},167\n\"Kit \"\"K\"\"\",{CELLS},167\n\"Al,{CELLS},167\n",
        header()
    );
    assert_eq!(outline(text), ["2 unclosed-quote", "3 Bo 167", "4 Kit \"K\" 167", "5 unclosed-quote"]);
    assert_eq!(outline(format!("{}\"Big\" Al,{CELLS},167", header())), ["2 \"Big\" Al 167"]);
}

#[test]
fn a_cell_that_a_spreadsheet_changed_is_reported_not_guessed() {
    for date in
        ["2-Jul", "Jul-02", "7/2/2026", "02.07.2026", "2026-07-02 00:00:00", "02. Jul", "7月2日", "46205"]
    {
        assert_eq!(
            outline(format!("{}Ann,X,{date},9-,X,-8,8/,-6,X,X,X81,154", header())),
            ["2 Ann date-in-frame@2"],
            "{date}"
        );
    }
    for (cells, frame) in [("X,7/,9,X,-8,8/,-6,X,X,X81,", 3), ("X,7/,9-,X,-8,8/,-6,X,X,9,", 10)] {
        let error = cards(format!("{}Ann,{cells}", header()))[0].game().unwrap_err().clone();
        assert_eq!(error.frame(), Some(frame));
        assert_eq!(
            error.detail(),
            Some("a spreadsheet drops the leading zero of `09`, or a ball was left out")
        );
    }
}

#[test]
fn a_cell_holds_its_own_frame_and_no_other() {
    let row = |cells: &str| outline(format!("{}Ann,{cells}", header())).join("");
    assert_eq!(row("X,,9-,X"), "2 Ann missing-ball@2");
    assert_eq!(row("XX,7/"), "2 Ann extra-ball@1");
    assert_eq!(row("X,.,9-"), "2 Ann unknown-mark@2");
    assert_eq!(row("X,7-2,7 3,9,,,"), "2 Ann X 72 7/ 9 spare-as-digits");
    assert_eq!(row("10,7/"), "2 Ann ambiguous@1");
    assert_eq!(row(",,,,,,,,,,150"), "note no-ballsfailed empty");
    assert_eq!(row(&format!("{CELLS},1.67E+02")), "2 Ann 167");
    assert_eq!(row(&format!("{CELLS},#REF!")), "2 Ann 167 bad-total");
}

#[test]
fn marks_are_not_headers_and_units_are_not_marks() {
    assert_eq!(outline(header().replace("Name,", "") + "9 F,F 5,1 1"), ["2 9F F5 11"]);
    let rolls = joined((1..=21).map(|roll| format!("Roll {roll}")), ",");
    assert_eq!(outline(format!("Name,{rolls}\n{}\nAnn,10", ",-".repeat(20))), ["3 Ann X"]);
}

#[test]
fn turns_show_that_a_miss_after_a_strike_is_no_padding() {
    let frames = "6,0 6,0 6,0 10 0,0 6,0 6,0 6,0 6,0 10,6,0".split(' ');
    let turn =
        |frame: &str| joined(frame.split(',').map(|pins| format!("Ann\t{pins}\n")), "") + "Bo\t8\nBo\t1\n";
    assert_eq!(outline(joined(frames.map(turn), "")), ["1 Ann 68", "3 Bo 90"]);
}

#[test]
fn cells_past_the_last_header_are_not_lost() {
    let row = |end: &str| {
        outline(format!("{}\nAnn,{}{end}", header().replace(",Total\n", ""), "9-,".repeat(9))).join("")
    };
    assert_eq!(row("9-,7/"), "2 Ann game-over@10");
    assert_eq!(row("X,8,1"), "2 Ann 100");
    assert_eq!(row("9-,91"), "2 Ann 90 totals-disagree");
    assert_eq!(row("9-,late"), "2 Ann 90");
}

#[test]
fn ball_columns_keep_their_frames() {
    let headers = joined(
        (1..=10).flat_map(|frame| (1..=2 + frame / 10).map(move |ball| format!("f{frame}_t{ball}"))),
        ";",
    );
    let row = |cells: &str| outline(format!("{headers}\n{cells}")).join("");
    assert_eq!(row("10;0;;X;0;10;5,0;5,0"), "2 X X -/ 5/");
    assert_eq!(row("5;;7;1"), "2 missing-ball@1");
    assert_eq!(row(";5;7;1"), "2 missing-ball@1");
    assert_eq!(row("10;1;7;1"), "2 extra-ball@1");
    let thirds = joined((1..=10).map(|frame| format!("{frame}.1,{frame}.2,{frame}.3")), ",");
    assert_eq!(outline(format!("{thirds}\n10,0,0,7,2,0\n7,2,1")), ["2 X 72", "3 extra-ball@1"]);
    assert_eq!(row("0;X"), "2 misplaced-strike@1");
    assert_eq!(row("11;0"), "2 too-many-pins@1");
    assert_eq!(row(&("9;0;".repeat(10) + "0")), "2 90");
    assert_eq!(row(&("9;0;".repeat(10) + "4")), "2 game-over@10");
}

#[test]
fn columns_that_cannot_be_placed_are_listed() {
    assert_eq!(
        failure("Name,Alpha,Beta\nAnn,1,2\n").detail(),
        Some(
            "no column clearly holds frames or scores, so its rows were skipped; the headers are `Name`, `Alpha`, `Beta`"
        )
    );
    let error = failure(format!("{}Ann,X,X,X,X,X,X,X,X,XXX,300", header().replace("Frame 5,", "")));
    assert!(error.detail().unwrap().starts_with("there is no column for frame 5, so its rows were skipped"));
    assert_eq!(
        outline(format!("Name,Average\nAnn,167\n\n{}Ann,{CELLS},167", header())),
        ["5 Ann 167", "note unplaced-columns"]
    );
}

#[test]
fn a_table_may_be_interrupted() {
    let text = format!(
        "{0},,,,,,,,,,,-\nAnn,{CELLS},167\nWeek 2,,,\n# late, sorry\n{0}#1 fan,{CELLS},\nKit: {GAME}\n'=Bo,{CELLS}",
        header()
    );
    assert_eq!(outline(text), ["3 Ann 167", "7 #1 fan 167", "8 Kit 167", "9 =Bo 167"]);
}

#[test]
fn a_row_may_hold_several_games_or_spill_one_over_its_cells() {
    assert_eq!(
        outline(format!("Bowler,Game 1,Game 2,Total\nAnn,{GAME},{GAME},334\nBo,,{GAME},167")),
        ["2 Ann 167", "2 Ann 167", "3 Bo 167"]
    );
    assert_eq!(
        outline(format!("Bowler,Game 1,Game 2\nAnn,{GAME},{GAME}\nBo,late,{GAME}\nKit,absent,{GAME}"))[2..],
        ["3 Bo unknown-mark@1", "3 Bo 167", "note no-balls", "4 Kit 167"]
    );
    assert_eq!(
        outline(format!("Name,Game\nAnn,{GAME}\nBo,{CELLS}\nKit,X 7/ 9k")),
        ["2 Ann 167", "3 Bo 167", "4 Kit unknown-mark@3"]
    );
}

#[test]
fn a_bad_ball_among_turns_spoils_only_its_own_game() {
    let frames = |first: &str| {
        format!("Ann\t{first}\nann\t0\nBo\t8\nBo\t1\n") + &"Ann\t9\nAnn\t0\nBo\t8\nBo\t1\n".repeat(9)
    };
    let text = frames("12") + &frames("9");
    assert_eq!(outline(&text), ["1 Ann too-many-pins@1", "3 Bo 90", "41 Ann 90", "43 Bo 90"]);
    let error = cards("Ann\t10\nBo\t7\nBo\t5\n")[1].game().unwrap_err().clone();
    assert_eq!((error.code(), error.line(), error.column()), ("too-many-pins", Some(3), Some(4)));
    assert_eq!(outline("Ann\t1k\nAnn\t7\nAnn\t2\n"), ["1 Ann unknown-mark@1"]);
    assert_eq!(outline("Ann\t10\nAnn\t72\nAnn\t7/\n"), ["1 Ann too-many-pins@2"]);
    assert_eq!(outline(format!("Lane\t7\nOil\t8\n{GAME}")), ["3 167"]);
    assert_eq!(outline("Player,Frame,Ball,Pins\nAnn,1,1,10\nAnn,2,1,7\n"), ["2 Ann X 7"]);
}

#[test]
fn a_long_line_is_refused_and_the_rest_still_read() {
    let longest = format!("{GAME}{}", " ".repeat(64 * 1024 - GAME.len()));
    assert_eq!(
        outline(format!("{longest}\n{longest} \n{}\n{GAME}", "é".repeat(500_000))),
        ["1 167", "2 too-long", "3 too-long", "4 167"]
    );
}

#[test]
fn binary_data_is_not_text_but_one_stray_byte_is() {
    assert_eq!(failure((0..=255).cycle().take(5000).collect::<Vec<u8>>()).kind(), ErrorKind::NotText);
    assert_eq!(outline(format!("An\0n: {GAME}")), ["1 An\0n 167"]);
    assert_eq!(
        outline([format!("Zoë: {GAME}\n").as_bytes(), b"Zo\xeb: X 7/ 9\x96"].concat()),
        ["1 Zoë 167", "2 Zoë X 7/ 9-", "note assumed-encoding"]
    );
}

#[cfg(feature = "xlsx")]
mod workbooks {
    use std::io::{Cursor, Write};

    use super::{ErrorKind, cards, failure, outline};

    #[test]
    fn xls_and_ods_give_the_worksheet_and_cell() {
        for book in [&include_bytes!("sheets/league.xls")[..], include_bytes!("sheets/league.ods")] {
            assert_eq!(outline(book), ["3 Ada 167", "4 Renée 180", "3 Kit date-in-frame@2"]);
            assert_eq!(cards(book)[2].game().unwrap_err().cell().as_deref(), Some("Week 2!C3"));
            assert_eq!(failure(&book[..book.len() / 3]).kind(), ErrorKind::DamagedWorkbook);
        }
    }

    #[test]
    fn one_far_cell_costs_nothing_and_many_are_refused() {
        let book = |far_rows: u32| {
            let mut book = rust_xlsxwriter::Workbook::new();
            let sheet = book.add_worksheet().write(0, 27, "X 78").unwrap();
            for row in 0..far_rows {
                sheet.write(1_048_575 - row, 16_383, "stray").unwrap();
            }
            book.save_to_buffer().unwrap()
        };
        assert_eq!(cards(book(1))[0].game().unwrap_err().cell().as_deref(), Some("Sheet1!AB1"));
        assert_eq!(failure(book(400)).kind(), ErrorKind::TooLarge);
    }

    #[test]
    fn a_text_that_is_repeated_past_the_limit_is_refused() {
        let (mut book, note) = (rust_xlsxwriter::Workbook::new(), "note ".repeat(6400));
        let sheet = book.add_worksheet();
        (0..1100).for_each(|row| assert!(sheet.write(row, 0, &note).is_ok()));
        assert_eq!(failure(book.save_to_buffer().unwrap()).kind(), ErrorKind::TooLarge);
        for text in [&note, r#"a<text:s text:c="32000"/>"#] {
            let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
            archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
            let cell =
                r#"<table:table-cell table:number-columns-repeated="1100" office:value-type="string">"#;
            write!(
                archive,
                "<table:table-row>{cell}<text:p>{text}</text:p></table:table-cell></table:table-row>"
            )
            .unwrap();
            assert_eq!(failure(archive.finish().unwrap().into_inner()).kind(), ErrorKind::TooLarge);
        }
    }

    #[test]
    fn an_ods_that_repeats_a_cell_without_end_is_refused() {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
        let cell = r#"<table:table-cell table:number-columns-repeated="16000" office:value-type="float" office:value="1"/>"#;
        write!(archive, r#"<table:table><table:table-row table:number-rows-repeated="6000">{cell}</table:table-row></table:table>"#).unwrap();
        assert_eq!(failure(archive.finish().unwrap().into_inner()).kind(), ErrorKind::TooLarge);
    }
}
