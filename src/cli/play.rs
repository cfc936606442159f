//! `tenpin play`.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;

use tenpin::record::Record;
use tenpin::render::{self, Color, Scorecard, printable};
use tenpin::{Board, Feat, Options, Sheet};

use super::args::{PlainFormat, PlayArgs};
use super::console::{Console, Status};
use super::json;
use super::save::SaveFile;

pub(super) fn run(args: &PlayArgs, console: &Console) -> io::Result<()> {
    let (board, save) = match set_up(args) {
        Ok(ready) => ready,
        Err(message) => {
            console.fail(Status::Unusable, &message);
            return Ok(());
        }
    };
    let mut scorer = Scorer { args, console, board, save, is_interactive: io::stdin().is_terminal() };
    scorer.save_board();
    scorer.show("Enter the pins that fell (0 to 10), X, /, -, F, (8), `undo` or `quit`.")?;
    loop {
        scorer.prompt()?;
        match next_entry(&mut io::stdin().lock()) {
            Ok(Some(entry)) if scorer.handle_entry(&entry)? => {}
            Ok(_) => break,
            Err(error) => {
                console.fail(Status::Unusable, &format!("cannot read the next entry: {error}"));
                break;
            }
        }
    }
    scorer.finish()
}

/// The next line, or `None` at the end of the input. No entry is long, so the rest of a long line is dropped.
fn next_entry(input: &mut impl BufRead) -> io::Result<Option<String>> {
    const MAX_ENTRY_BYTES: usize = 256;
    let mut line = Vec::new();
    if input.take(MAX_ENTRY_BYTES as u64).read_until(b'\n', &mut line)? == MAX_ENTRY_BYTES
        && !line.ends_with(b"\n")
    {
        input.skip_until(b'\n')?;
    }
    let entry = String::from_utf8_lossy(&line);
    Ok((!line.is_empty()).then(|| entry.trim_start_matches('\u{feff}').trim().to_owned()))
}

/// The board to play on: a new one, or the one in the save file.
fn set_up(args: &PlayArgs) -> Result<(Board, Option<SaveFile>), String> {
    let new = || {
        let names = if args.names.is_empty() { &["Player 1".to_owned()][..] } else { &args.names };
        let scoring = args.common.scoring().unwrap_or_default();
        let board = if args.common.baker {
            Board::baker("Team", &args.names, scoring)
        } else {
            Board::new(names, scoring)
        };
        board.map(|board| board.with_no_tap(args.common.no_tap)).map_err(|error| error.to_string())
    };
    let Some(path) = &args.save else { return Ok((new()?, None)) };
    let refuse = |why: String| format!("will not overwrite `{}`: {why}", path.display());
    let save = SaveFile::open(path).map_err(|error| refuse(error.to_string()))?;
    if save.content().trim().is_empty() {
        return Ok((new()?, Some(save)));
    }
    let board: Board = save.content().parse().map_err(|error: tenpin::Error| refuse(error.to_string()))?;
    let names: Vec<&str> = match board.order(0) {
        [] => board.bowlers().map(|(name, _)| name).collect(),
        order => order.iter().map(String::as_str).collect(),
    };
    if !args.names.is_empty() && !args.names.iter().map(|name| name.trim()).eq(names.iter().copied()) {
        Err(refuse(format!("it holds the game of {}; give no names to resume it", names.join(", "))))
    } else if args.common.scoring().is_some_and(|scoring| scoring != board.scoring()) {
        Err(refuse("its game uses different scoring; leave out `--scoring` to resume it".to_owned()))
    } else if args.common.no_tap.is_some_and(|rule| Some(rule) != board.no_tap())
        || (args.common.baker && board.order(0).is_empty())
    {
        Err(refuse(
            "it holds a different kind of game; leave out `--no-tap` and `--baker` to resume it".to_owned(),
        ))
    } else {
        Ok((board, Some(save)))
    }
}

/// The text to save. It is plain `Name: frames` lines if the other commands read those as the same games. Otherwise
/// it starts with a heading that makes them do so.
fn saved_text(board: &Board) -> String {
    let plain = board.to_string();
    let played = board.bowlers().filter(|(_, game)| !game.balls().is_empty());
    let played = played.map(|(name, game)| Some((name.to_owned(), *game)));
    // Before the first ball there is no game to read, which is no fault here.
    let cards = Sheet::new(plain.as_bytes(), Options::new()).cards().flatten();
    let read = cards.map(|card| Some((card.name()?.to_owned(), *card.game().ok()?)));
    if read.eq(played) { plain } else { format!("{board:#}") }
}

struct Scorer<'a> {
    args: &'a PlayArgs,
    console: &'a Console,
    board: Board,
    save: Option<SaveFile>,
    /// Whether somebody is at a keyboard, and needs prompts.
    is_interactive: bool,
}

impl Scorer<'_> {
    /// Acts on one entry. Returns false if play is to stop.
    fn handle_entry(&mut self, entry: &str) -> io::Result<bool> {
        match entry.to_lowercase().as_str() {
            "quit" | "q" | "exit" => return Ok(false),
            "" => return Ok(self.board.turn().is_some() || !self.is_interactive),
            "undo" | "u" if self.board.undo() => {
                self.save_board();
                self.show("The last ball was taken back.")?;
            }
            "undo" | "u" => self.console.say("There is no ball to take back.\n"),
            _ => self.bowl(entry)?,
        }
        Ok(true)
    }

    fn bowl(&mut self, entry: &str) -> io::Result<()> {
        let bowler = printable(self.board.thrower().unwrap_or_default()).into_owned();
        match self.board.enter(entry) {
            Ok(feats) => {
                self.save_board();
                let names: Vec<_> =
                    feats.into_iter().map(|feat: Feat| feat.name(self.args.streaks.names())).collect();
                self.show(&if names.is_empty() {
                    String::new()
                } else {
                    format!("{bowler}: {}!", names.join(", "))
                })
            }
            Err(error) => {
                let help = error.help().map(|help| format!("; {help}")).unwrap_or_default();
                self.console.say(&format!("{}\n", printable(&format!("{error}{help}"))));
                Ok(())
            }
        }
    }

    /// The bowler whose turn it is, and their game.
    fn current_bowler(&self) -> Option<(&str, &tenpin::Game)> {
        Some((self.board.thrower()?, self.board.bowlers().nth(self.board.turn()?)?.1))
    }

    /// Saves the board. A failure is reported, and play goes on.
    fn save_board(&mut self) {
        let Some(save) = &mut self.save else { return };
        let content = saved_text(&self.board);
        if content != save.content()
            && let Err(error) = save.replace(content)
        {
            let path = self.args.save.as_deref().unwrap_or(Path::new("")).display();
            self.console.say(&format!(
                "{}\n",
                printable(&format!("warning: could not save to `{path}`: {error}; play goes on"))
            ));
        }
    }

    /// Writes for the bowlers. Under `--format json` that is on standard error, and only if they are typing.
    fn print_for_bowlers(&self, text: impl FnOnce(Color) -> String) -> io::Result<()> {
        let mut console = self.console;
        match self.args.format {
            PlainFormat::Sheet => {
                return console.write_all(text(console.color).as_bytes()).and_then(|()| console.flush());
            }
            PlainFormat::Json if self.is_interactive => console.say(&text(console.error_color)),
            PlainFormat::Json => {}
        }
        Ok(())
    }

    fn show(&self, message: &str) -> io::Result<()> {
        let end = if message.is_empty() { "" } else { "\n" };
        self.print_for_bowlers(|color| format!("\n{}{message}{end}", render::board(&self.board, color)))
    }

    fn prompt(&self) -> io::Result<()> {
        let state =
            match self.current_bowler().zip(self.current_bowler().and_then(|(_, game)| game.next_ball())) {
                Some(((name, game), (frame, ball))) => {
                    let pins = if game.standing() == 1 { "pin" } else { "pins" };
                    format!(
                        "{}, frame {frame}, ball {ball}, {} {pins} standing",
                        printable(name),
                        game.standing()
                    )
                }
                None if self.is_interactive => "Game over. Press Enter to finish, or `undo`".to_owned(),
                None => "Game over".to_owned(),
            };
        self.print_for_bowlers(|_| format!("{state}{}", if self.is_interactive { " > " } else { "\n" }))
    }

    fn finish(&self) -> io::Result<()> {
        let names = self.args.streaks.names();
        for (line, (name, game)) in (1..).zip(self.board.bowlers()) {
            match self.args.format {
                PlainFormat::Sheet => {
                    let card = Scorecard::new(Some(name), game, names).to_text(self.console.color);
                    self.console.append(|out| write!(out, "\n{card}"))?;
                }
                PlainFormat::Json => {
                    let record = Record::of_game(line, Some(name), game)
                        .with_order(self.board.order(line as usize - 1));
                    json::line(self.console, &record.with_feats(names))?
                }
            }
        }
        Ok(())
    }
}
