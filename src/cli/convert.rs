//! `tenpin rolls` and `tenpin notation`: one line for each game, and an empty one for a refusal.

use std::io::{self, Write};

use tenpin::{Game, Reading};

use super::args::Inputs;
use super::console::Console;
use super::parts::for_each_card;

pub(super) fn rolls(args: &Inputs, console: &Console) -> io::Result<()> {
    lines(args, Reading::Auto, console, |out, game| {
        for pins in game.rolls() {
            out.extend_from_slice(itoa::Buffer::new().format(pins).as_bytes());
            out.push(b' ');
        }
        out.pop();
        Ok(())
    })
}

pub(super) fn notation(args: &Inputs, console: &Console) -> io::Result<()> {
    lines(args, Reading::PreferRolls, console, |out, game| write!(out, "{game}"))
}

fn lines(
    args: &Inputs,
    auto: Reading,
    console: &Console,
    write: impl Fn(&mut Vec<u8>, &Game) -> io::Result<()>,
) -> io::Result<()> {
    for_each_card(args, args.options(auto), console, |card, _| {
        console.append(|out| {
            card.game().map_or(Ok(()), |game| write(out, game))?;
            out.write_all(b"\n")
        })
    })
}
