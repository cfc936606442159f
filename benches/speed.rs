//! Parsing, printing, scoring, sheets and checking, on league-like games, with bscore beside them.

mod support;

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use tenpin::{Card, Game, Options, Part, Sheet};

const GAMES: usize = 10_000;

fn games() -> Vec<Game> {
    support::games(GAMES)
}

fn lines(style: &str) -> Vec<String> {
    support::sheet(style, &games()).1.lines().map(str::to_owned).collect()
}

fn each<T: Sync, R>(bencher: Bencher<'_, '_>, items: &[T], work: impl Fn(&T) -> R + Sync) {
    let run = || items.iter().for_each(|item| drop(black_box(work(black_box(item)))));
    bencher.counter(ItemsCount::new(items.len())).bench(run);
}

#[divan::bench]
fn print(bencher: Bencher<'_, '_>) {
    each(bencher, &games(), Game::to_string);
}

#[divan::bench]
fn score(bencher: Bencher<'_, '_>) {
    each(bencher, &games(), Game::score);
}

/// The styles that bscore can read. It takes every digit for a ball, and refuses an unfinished game.
const BSCORE_STYLES: [&str; 3] = ["lines", "labelled", "no-gaps"];

#[divan::bench(args = support::LINE_STYLES.into_iter().chain(["labelled"]), sample_count = 20)]
fn parse_and_score(bencher: Bencher<'_, '_>, style: &str) {
    each(bencher, &lines(style), |line| line.parse::<Game>().map(|game| game.min_score()));
}

#[divan::bench(args = BSCORE_STYLES, sample_count = 20)]
fn parse_and_score_with_bscore(bencher: Bencher<'_, '_>, style: &str) {
    let lines = lines(style);
    let score = |line: &String| bscore::bgame::getscore(line, false).ok().map(|scores| scores.g());
    for (line, game) in lines.iter().zip(games()) {
        assert_eq!(
            score(line),
            game.score().ok().map(|score| vec![score.into()]),
            "bscore differs on {line}"
        );
    }
    each(bencher, &lines, score);
}

fn sheet(layout: &str) -> String {
    let (header, rows) = support::sheet(layout, &games());
    header + &rows
}

fn each_card<R>(bencher: Bencher<'_, '_>, text: &str, work: impl Fn(&Card) -> R + Sync) {
    bencher.counter(ItemsCount::new(GAMES)).bench(|| {
        let mut sheet = Sheet::new(black_box(text.as_bytes()), Options::new().compare_totals(false));
        while let Some(Ok(Part::Card(card))) = sheet.next() {
            black_box(work(&card));
            sheet.recycle(card);
        }
    });
}

#[divan::bench(args = support::LINE_STYLES.into_iter().chain(support::SHEET_STYLES).chain(["cards"]), sample_count = 20)]
fn read_and_score(bencher: Bencher<'_, '_>, layout: &str) {
    each_card(bencher, &sheet(layout), |card| card.game().ok().map(Game::min_score));
}

#[divan::bench]
fn read_and_check_cards(bencher: Bencher<'_, '_>) {
    each_card(bencher, &sheet("cards"), Card::check);
}

#[divan::bench(args = ["", " = 77"], sample_count = 10)]
fn check_a_blank_card(total: &str) -> Option<u64> {
    Card::parse(&format!("{}???{total}", "?? ".repeat(9)), Options::new()).check().fits()
}

/// Each card has its first two spares copied as ones.
#[divan::bench(sample_count = 10)]
fn search_two_marks_away(bencher: Bencher<'_, '_>) {
    let miscopied = |game: &Game| {
        let totals = game.running_totals().map(Some);
        Card::parse(&game.to_string().replacen('/', "1", 2), Options::new()).with_running_totals(totals)
    };
    let cards: Vec<Card> = games()
        .iter()
        .filter(|game| game.to_string().matches('/').count() > 1)
        .take(100)
        .map(miscopied)
        .collect();
    bencher
        .counter(ItemsCount::new(cards.len()))
        .bench(|| cards.iter().map(|card| card.check().repairs().len()).sum::<usize>());
}

fn main() {
    divan::main();
}
