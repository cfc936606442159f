//! What must hold of any bytes at all. The fuzzers in `tests/.fuzz` and `tests/fuzzed.rs` share it.
#![allow(dead_code, reason = "each fuzzer uses one property")]

use tenpin::render::{self, Color, Scorecard, Severity};
use tenpin::{Board, Card, Entry, Error, Game, Options, Reading, Scoring, Sheet};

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
    Options::new().reading(readings[bytes.len() % 6]).scoring(scoring).strict(bytes.len() % 7 == 6)
}

fn assert_prints_back(game: &Game) {
    let card = Card::parse(&game.to_string(), Options::new().scoring(game.scoring()).strict(true));
    assert_eq!(card.game(), Ok(game));
}

fn assert_printable(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}

fn faults(card: &Card) -> Vec<Error> {
    card.score().err().into_iter().chain(card.warnings().iter().cloned()).collect()
}

/// Nothing panics, spans lie in the line, and what parses prints and parses back the same.
pub(crate) fn grammar(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let card = Card::parse(&text, options(bytes));
    card.game().into_iter().chain(&text.parse::<Game>()).for_each(assert_prints_back);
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
}

/// Every repair agrees with the totals, and nothing that is drawn holds a control character.
pub(crate) fn check(bytes: &[u8]) {
    let show =
        |error: &Error| assert_printable(&render::diagnostic(error, Severity::Error, "card", Color::Off));
    for entry in Sheet::new(bytes, options(bytes)).take(4) {
        let card = match entry {
            Ok(Entry::Card(card)) => card,
            Ok(Entry::Note(error)) | Err(error) => {
                show(&error);
                continue;
            }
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
