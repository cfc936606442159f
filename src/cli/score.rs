//! `tenpin score`.

use std::io::{self, Write};

use tenpin::record::{Csv, Record};
use tenpin::render::{self, Html, Scorecard, Severity};
use tenpin::{Card, Reading, Scoring};

use super::args::{ScoreArgs, ScoreFormat};
use super::console::Console;
use super::json;
use super::parts::for_each_card;

/// All of a picture's cards are kept in memory, so their number is limited.
const MAX_CARDS_IN_SVG: usize = 10_000;

pub(super) fn run(args: &ScoreArgs, mut console: &Console) -> io::Result<()> {
    let inputs = &args.inputs;
    let names = args.streaks.names();
    let options = inputs.options(Reading::Auto);
    let drawn = |card: &Card| match (Scorecard::from_card(card, names), card.game()) {
        (drawn, Ok(game)) if args.explain => drawn.explained(game),
        (drawn, _) => drawn,
    };
    match args.format {
        ScoreFormat::Sheet => {
            let mut between = "";
            let mut scoring = Scoring::Traditional;
            for_each_card(inputs, options, console, |card, _| match card.game() {
                Ok(game) => {
                    // This line lets the cards beneath it read back with the same scores.
                    let setting = match std::mem::replace(&mut scoring, game.scoring()) {
                        before if before == scoring => "",
                        Scoring::Traditional => "# scoring: current-frame\n",
                        _ => "# scoring: traditional\n",
                    };
                    let text = drawn(card).to_text(console.color);
                    console
                        .append(|out| write!(out, "{}{setting}{text}", std::mem::replace(&mut between, "\n")))
                }
                Err(_) => Ok(()),
            })
        }
        ScoreFormat::Total => {
            for_each_card(inputs, options, console, |card, origin| total(card, origin, console))
        }
        ScoreFormat::Json => for_each_card(inputs, options, console, |card, _| {
            let record = Record::of_card(card).with_feats(names);
            json::line(console, &if args.explain { record.with_weights() } else { record })
        }),
        ScoreFormat::Csv => {
            let mut csv = Csv::of_games(console, args.bom)?;
            for_each_card(inputs, options, console, |card, _| csv.add(&Record::of_card(card)))?;
            csv.finish().map(drop)
        }
        ScoreFormat::Svg => {
            // The picture's height comes first, so every card must be read before any is drawn.
            let mut cards = Vec::new();
            for_each_card(inputs, options, console, |card, _| {
                if cards.len() == MAX_CARDS_IN_SVG {
                    return Err(io::Error::other(
                        "one picture holds 10,000 cards at most; use `--format html` for more",
                    ));
                }
                cards.push(drawn(card));
                Ok(())
            })?;
            console.write_all(render::svg(&cards).as_bytes())
        }
        ScoreFormat::Html => {
            let mut page = Html::begin(console)?;
            for_each_card(inputs, options, console, |card, _| page.card(&drawn(card)))?;
            page.finish(None).map(drop)
        }
    }
}

fn total(card: &Card, origin: &str, console: &Console) -> io::Result<()> {
    let score = card.score();
    if let (Ok(_), Err(unfinished)) = (card.game(), &score) {
        console.report(Severity::Error, unfinished, origin)?;
    }
    console.append(|out| {
        if let Ok(score) = score {
            out.extend_from_slice(itoa::Buffer::new().format(score).as_bytes());
        }
        out.write_all(b"\n")
    })
}
