//! What must hold of any bytes at all. The fuzzers in `tests/.fuzz` and `tests/fuzzed.rs` share it.
#![allow(dead_code, reason = "each fuzzer uses one property")]

use tenpin::render::{self, Color, Scorecard, Season, Severity};
use tenpin::{
    Board, Card, Correction, Day, Error, Game, Hints, Logbook, NoTap, Options, Part, Reading, Roster,
    Scoring, Sheet, Status, corrected_copy, transcript,
};

/// libFuzzer aborts on any panic, even one of calamine's that the library catches and reports as an error.
pub(crate) fn allow_caught_panics() {
    let abort = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|location| location.file().contains("calamine")) {
            abort(panic);
        }
    }));
}

/// The options are drawn from the length, so that every input is plain text that can be read.
fn options(bytes: &[u8]) -> Options {
    let readings =
        [Reading::Auto, Reading::Marks, Reading::Auto, Reading::Rolls, Reading::Auto, Reading::PreferRolls];
    let scoring = if bytes.len() % 5 == 4 { Scoring::CurrentFrame } else { Scoring::Traditional };
    let options =
        Options::new().reading(readings[bytes.len() % 6]).no_tap(NoTap::new((bytes.len() % 13) as u8));
    options.scoring(scoring).strict(bytes.len() % 7 == 6)
}

fn assert_prints_back(game: &Game) {
    assert_eq!(Card::parse(&game.to_string(), rules_of(game)).game(), Ok(game));
}

fn rules_of(game: &Game) -> Options {
    Options::new().scoring(game.scoring()).no_tap(game.no_tap()).strict(true)
}

fn assert_printable(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}

fn faults(card: &Card) -> Vec<Error> {
    card.score()
        .err()
        .into_iter()
        .chain(card.errors().iter().skip(1).chain(card.warnings()).cloned())
        .collect()
}

/// Nothing panics, spans lie in the line, and what parses prints and parses back the same.
pub(crate) fn grammar(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let card = Card::parse(&text, options(bytes));
    card.game().into_iter().chain(&text.parse::<Game>()).for_each(assert_prints_back);
    if let (Ok(game), Some(printed)) = (card.game(), card.notation_with_leaves()) {
        let again = Card::parse(&printed, rules_of(game));
        assert_eq!(again.game(), Ok(game), "{printed}");
        assert!(again.leaves().eq(card.leaves()), "{printed}");
    }
    for error in faults(&card) {
        if let (Some(line), Some(span)) = (error.line(), error.span()) {
            assert!(text.split('\n').nth(line as usize - 1).unwrap().get(span).is_some());
        }
    }
    if let Ok(board) = text.parse::<Board>() {
        assert_eq!(board.to_string().parse(), Ok(board));
    }
}

/// Hands out a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8]);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(97);
        self.0.read(&mut buffer[..length])
    }
}

/// Nothing panics, every game is legal, an input gives a card or an error, and chunks do not matter.
pub(crate) fn sheet(bytes: &[u8]) {
    let read = |reader: &mut dyn std::io::Read| -> Vec<_> {
        let cards = Sheet::new(reader, options(bytes)).cards();
        cards.map(|card| card.map(|card| (card.line(), card.game().ok().copied(), faults(&card)))).collect()
    };
    let cards = read(&mut &*bytes);
    assert!(!cards.is_empty());
    cards.iter().flatten().filter_map(|(_, game, _)| game.as_ref()).for_each(assert_prints_back);
    // Whether it is text at all is judged by the first chunk, so there the size does matter.
    if !bytes.iter().any(|&byte| byte < 0x20 && !byte.is_ascii_whitespace()) {
        assert_eq!(read(&mut Trickle(bytes)), cards);
    }
    assert_accounted_for(bytes);
    let game = "X 7/ 9- X -8 8/ -6 X X X81".parse().unwrap();
    planted(&String::from_utf8_lossy(bytes), &game, bytes.iter().map(|&byte| usize::from(byte)).sum());
}

/// A game that is inserted into any text, at the nth gap between its words, is either scored or reported.
pub(crate) fn planted(text: &str, game: &Game, nth: usize) {
    let gaps: Vec<usize> = text
        .match_indices([' ', ',', ';', '|', '\t', '\n', '"'])
        .map(|(at, _)| at)
        .chain([0, text.len()])
        .collect();
    let (before, after) = text.split_at(gaps[nth % gaps.len()]);
    let (text, start) =
        (format!("{before} and {game} too {after}"), before.rsplit(['\n', '\r']).next().unwrap_or(""));
    let line = before.replace("\r\n", "\n").matches(['\n', '\r']).count() as u64 + 1;
    // A comment is never read, and tenpin's own records have other games among their repairs.
    if start.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '#').starts_with('#')
        || text.contains("\"warnings\"")
    {
        return;
    }
    let is_reported =
        |fault: &Error| fault.line() == Some(line) || matches!(fault.code(), "bad-json" | "unread-column");
    let is_seen = |part: Result<Part, Error>| match part {
        Ok(Part::Card(card)) => {
            let is_on_it = (0..=card.text().len()).any(|at| card.place(at..at).0 == line);
            card.game().is_ok_and(|read| read.rolls().eq(game.rolls()))
                || faults(&card).iter().any(is_reported)
                || (is_on_it && card.game().is_err())
        }
        Ok(Part::Note(note)) => is_reported(&note) && note.code() != "no-balls",
        Ok(_) => false,
        Err(error) => error.code() != "empty",
    };
    assert!(Sheet::new(text.as_bytes(), Options::new()).any(is_seen), "line {line} of:\n{text}");
}

/// The rules for lines of text. Any line leaves the games around it their scores and gives no day but its own, a score
/// that is planted on it is counted or reported, and as a remark it changes no score.
pub(crate) fn lines(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes).replace(char::is_control, " ");
    let _ = text.parse::<Day>();
    let games = |sheet: String| {
        let mut logbook = Logbook::new();
        let sheet = Sheet::with_hints(sheet.as_bytes(), Options::new(), Hints::new().recaps(true));
        sheet.flatten().for_each(|part| logbook.add(&part));
        logbook.finish(None, None)
    };
    games(format!("2026-03-17\nAnn: 150 160 170 = 480\n{text}\nBo: 151 161 171 = 483\n")).notes();

    // A bracket or a quote would end the remark, and a `#` would begin a note.
    let remark = text.replace(['(', ')', '"', '#'], " ");
    let remarked = games(format!("Ann: 150 160 170 = 480 (note {remark})\n"));
    let scores: Vec<u16> = remarked.iter().filter_map(|game| game.score()).collect();
    let is_reported = remarked.iter().any(|game| game.status() == Status::Refused);
    assert!(scores == [150, 160, 170] || is_reported || bytes.len() > 60_000, "{scores:?} with {remark:?}");

    planted_score(&text, bytes.iter().map(|&byte| usize::from(byte)).sum());
}

/// A score that is put at the nth space of a line under a game is counted, or that line is reported.
pub(crate) fn planted_score(line: &str, nth: usize) {
    const SCORE: u16 = 187;
    let gaps: Vec<usize> = line.match_indices(' ').map(|(at, _)| at).chain([0, line.len()]).collect();
    let (before, after) = line.split_at(gaps[nth % gaps.len()]);
    // A comment or a note is out of play, a sender is a name, and a box or JSON has rules of its own.
    if before.contains('#') || line.contains(['|', '│', '┃', '║', '┆', '┊', '¦', '｜', '{', '['])
    {
        return;
    }
    let text = format!("Ann: 150 160 170 = 480\n{before} also {SCORE} too {after}\n");
    let is_reported = |error: &Error| error.line() == Some(2);
    let is_seen = |part: Result<Part, Error>| match part {
        Ok(Part::Card(card)) => {
            faults(&card).iter().any(is_reported) || card.name().is_some_and(|name| name.contains("187"))
        }
        Ok(Part::Tally(tally)) => tally.scores().contains(&SCORE) || tally.errors().iter().any(is_reported),
        Ok(Part::Note(note)) => is_reported(&note),
        Ok(_) => false,
        Err(_) => true,
    };
    assert!(
        Sheet::with_hints(text.as_bytes(), Options::new(), Hints::new().recaps(true)).any(is_seen),
        "{text}"
    );
}

/// [`sheet`], with the input inside a JSON value unless it begins one.
pub(crate) fn json(bytes: &[u8]) {
    let opening: &[u8] =
        if bytes.starts_with(b"{") || bytes.starts_with(b"[") { b"" } else { b"{\"games\":[" };
    sheet(&[opening, bytes].concat());
}

fn parts(bytes: &[u8], hints: Hints) -> Vec<Part> {
    Sheet::with_hints(bytes, options(bytes), hints).flatten().collect()
}

/// Every line that has a letter or a digit has one role, and every span lies on character boundaries in its line.
fn assert_accounted_for(bytes: &[u8]) {
    let is_text = corrected_copy(bytes, &Hints::new(), &[]).is_ok();
    let Some(text) = transcript(bytes, &Hints::new()).ok().filter(|_| is_text) else { return };
    let lines: Vec<&str> = text.split('\n').collect();
    let (mut has_role, mut last) = (vec![false; lines.len()], 0);
    for part in parts(bytes, Hints::new().accounts(true).recaps(true)) {
        let errors = match part {
            Part::Account(account) => {
                assert!(
                    std::mem::replace(&mut last, account.line()) < account.line()
                        && !account.reason().is_empty()
                );
                // A quoted cell or a JSON value takes its row over several lines. An account keeps only its start.
                let is_cut = account.text().chars().count() >= 1000;
                let count = if is_cut { lines.len() } else { account.text().split('\n').count() };
                has_role.iter_mut().skip(last as usize - 1).take(count).for_each(|has_role| *has_role = true);
                continue;
            }
            Part::Card(card) => faults(&card),
            Part::Tally(tally) => [tally.errors(), tally.warnings()].concat(),
            Part::Note(note) => vec![note],
            _ => continue,
        };
        for (line, span) in errors.iter().filter_map(|error| error.line().zip(error.span())) {
            assert!(lines[line as usize - 1].get(span.clone()).is_some(), "{span:?} of line {line}");
        }
    }
    for (line, has_role) in lines.iter().zip(has_role) {
        assert!(has_role || !line.contains(|c: char| c.is_ascii_alphanumeric()), "no role for {line:?}");
    }
}

/// A corrected copy can be made of any text, and differs from it only in figures. Checking sums changes no game.
pub(crate) fn copy(bytes: &[u8]) {
    let (mut corrections, mut games, mut roster) = (Vec::new(), Vec::new(), Roster::new());
    for part in parts(bytes, Hints::new().recaps(true)) {
        match part {
            Part::Card(card) => {
                games.push((card.line(), card.game().ok().copied()));
                roster.add(&card);
                corrections.extend(card.game().ok().iter().flat_map(|_| card.check().corrections().to_vec()));
            }
            Part::Tally(tally) => {
                roster.add_tally(&tally);
                corrections.extend_from_slice(tally.corrections());
            }
            Part::Recap(recap) => assert_printable(&(recap.to_text() + &recap.to_html())),
            _ => {}
        }
    }
    assert_printable(&Season::new(roster.bowlers(), tenpin::HandicapRule::default()).to_html());
    let plain = Sheet::new(bytes, options(bytes)).cards().flatten();
    assert_eq!(games, plain.map(|card| (card.line(), card.game().ok().copied())).collect::<Vec<_>>());

    let Ok(same) = corrected_copy(bytes, &Hints::new(), &[]) else { return };
    assert_eq!(same, bytes);
    corrections.retain(Correction::is_sure);
    let copy = corrected_copy(bytes, &Hints::new(), &corrections).unwrap();
    // `1,808`, `167.0` and `1.67E+02` are figures too.
    let is_figure = |c: char| c.is_numeric() || ",.' +eE\u{a0}\u{202f}\u{fe0f}\u{20e3}".contains(c);
    let [before, after] =
        [bytes, &copy].map(|bytes| transcript(bytes, &Hints::new()).map(|text| text.replace(is_figure, "")));
    // A shorter figure can tip a text that is nearly binary over the edge.
    let is_binary = after.as_ref().is_err_and(|error| error.code() == "not-text") && copy.len() < bytes.len();
    assert!(before == after || is_binary, "{before:?} became {after:?}");
    assert!(
        corrections.iter().all(|correction| correction
            .written()
            .chars()
            .chain(correction.right().chars())
            .all(is_figure))
    );
}

/// Every repair agrees with the totals, and nothing that is drawn holds a control character.
pub(crate) fn check(bytes: &[u8]) {
    let show =
        |error: &Error| assert_printable(&render::diagnostic(error, Severity::Error, "card", Color::Off));
    for entry in Sheet::new(bytes, options(bytes)).take(4) {
        let card = match entry {
            Ok(Part::Card(card)) => card,
            Ok(Part::Note(error)) | Err(error) => {
                show(&error);
                continue;
            }
            Ok(_) => continue,
        };
        faults(&card).iter().for_each(show);
        let audit = card.check();
        assert!(audit.repairs().len() <= 100);
        assert!(audit.fits().is_none_or(|fits| fits.min(100) == audit.repairs().len() as u64));
        for (place, repair) in audit.repairs().iter().enumerate() {
            assert!(!audit.repairs()[..place].contains(repair) && card.game() != Ok(repair));
            let mut totals = repair.running_totals().zip(card.written_running_totals());
            assert!(totals.all(|(right, written)| written.is_none_or(|written| written == right)));
            assert!(
                repair.score().ok().zip(card.written_total()).is_none_or(|(right, written)| written == right)
            );
        }
        let drawn = Scorecard::from_audit(&card, &audit);
        assert_printable(&drawn.to_text(Color::Off));
        assert_printable(&render::svg(&[drawn]));
    }
}

/// Any HTML is read with no panic, and gives a result or an error.
pub(crate) fn html(bytes: &[u8]) {
    let page = [b"<table>", bytes].concat();
    let parts = Sheet::with_hints(&page[..], options(bytes), Hints::new().accounts(true).recaps(true));
    assert!(parts.count() > 0);
}

/// The text up to the first form feed is settings, and the rest a sheet. Bad settings are an error with a line.
/// Good ones read any sheet with no panic, and what `init` then writes is good but for its open roles.
#[cfg(feature = "settings")]
pub(crate) fn description(bytes: &[u8]) {
    use tenpin::{Settings, SettingsDraft};
    let text = String::from_utf8_lossy(bytes);
    let (settings, sheet) = text.split_once('\x0c').unwrap_or(("", &text));
    let hints = match Settings::parse(settings) {
        Ok(settings) => settings.hints().unwrap().file("sheet").accounts(true).recaps(true),
        Err(error) => return assert!(error.line().is_some()),
    };
    let mut draft = SettingsDraft::new();
    Sheet::with_hints(sheet.as_bytes(), Options::new(), hints)
        .flatten()
        .for_each(|part| draft.add(&part, "sheet"));
    let written = Settings::parse(&draft.to_string());
    assert!(written.is_ok() || draft.open_columns() > 0, "{written:?}\n{draft}");
}
