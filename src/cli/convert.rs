//! `tenpin rolls` and `tenpin notation`: one line for each game, and an empty one for a refusal.

use std::io::{self, Write};

use tenpin::{Card, Game, Reading};

use super::args::{InputArgs, NotationArgs};
use super::console::Console;
use super::parts::for_each_card;

pub(super) fn rolls(args: &InputArgs, console: &Console) -> io::Result<()> {
    lines(args, Reading::Auto, console, |out, _, game| {
        for pins in game.rolls() {
            match pins {
                10 => out.extend_from_slice(b"10 "),
                _ => out.extend_from_slice(&[b'0' + pins, b' ']),
            }
        }
        out.pop();
        Ok(())
    })
}

pub(super) fn notation(args: &NotationArgs, console: &Console) -> io::Result<()> {
    lines(&args.inputs, Reading::PreferRolls, console, |out, card, game| match args.leaves {
        true => out.write_all(card.notation_with_leaves().unwrap_or_default().as_bytes()),
        false => write!(out, "{game}"),
    })
}

fn lines(
    args: &InputArgs,
    auto: Reading,
    console: &Console,
    write: impl Fn(&mut Vec<u8>, &Card, &Game) -> io::Result<()>,
) -> io::Result<()> {
    for_each_card(args, args.options(auto), console, |card, _| {
        console.append(|out| {
            card.game().map_or(Ok(()), |game| write(out, card, game))?;
            out.write_all(b"\n")
        })
    })
}
