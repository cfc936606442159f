//! Decides what each INPUT is, and opens it.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use clap::CommandFactory;
use tenpin::{Card, ErrorKind, Options};

use super::args::Cli;
use super::console::Console;

/// The tenth frame has up to three balls.
const MAX_BALLS_IN_A_FRAME: usize = 3;

/// Text with spaces and at least this many balls is a game, even if it has a typing mistake.
const MIN_BALLS_IN_A_GAME: usize = 10;

/// The longest ending that is treated as a file's extension, such as `jsonl`.
const MAX_EXTENSION_LENGTH: usize = 5;

/// Is put before a game that begins with `-`, so that clap does not treat it as an option. No real argument can
/// contain this character.
const GAME_PREFIX: char = '\0';

/// Prepares the arguments for clap. Fails, with advice, if a game was typed without quotes.
pub(super) fn protect_game_arguments(mut args: Vec<OsString>) -> Result<Vec<OsString>, String> {
    let cli = Cli::command();
    let command = args.get(1).and_then(|name| cli.find_subcommand(name));
    let Some(command) =
        command.filter(|command| command.get_positionals().any(|arg| arg.get_id() == "inputs"))
    else {
        return Ok(args);
    };
    let takes_value =
        |flag: &str| command.get_opts().any(|option| option.get_long() == flag.strip_prefix("--"));
    let mut words = Vec::new();
    let mut frames = 0;
    let mut is_value = false;
    for arg in &mut args[2..] {
        let Some(text) = arg.to_str().map(str::to_owned) else { continue };
        if std::mem::replace(&mut is_value, takes_value(&text)) || is_option(&text) {
            continue;
        }
        frames += usize::from(is_one_frame(&text) && !Path::new(&text).exists());
        if text.starts_with('-') && text != "-" && text != "--" {
            *arg = format!("{GAME_PREFIX}{text}").into();
        }
        words.push(text);
    }
    if frames > 1 && words != ["--", "-"] {
        let game = words.join(" ");
        return Err(format!(
            "a game must be in quotes, since `--` and `-` mean something else on a command line\n\n  tenpin {} '{}'",
            command.get_name(),
            tenpin::render::printable(&game)
        ));
    }
    Ok(args)
}

/// Whether an argument is a flag, right or mistyped, and not a game such as `-5 X` or `--X7/`.
fn is_option(arg: &str) -> bool {
    let name = arg.trim_start_matches('-');
    let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && !name.split('=').next().unwrap_or(name).contains(' ');
    // These three are marks too, but are more likely to be flags from another program.
    let is_marks = !["-f", "-g", "-o"].contains(&arg) && marks_in(arg).is_some();
    arg.starts_with('-') && is_word && !is_marks
}

/// How many marks `text` is, if it is nothing but marks.
fn marks_in(text: &str) -> Option<usize> {
    let card = Card::parse(text, Options::new());
    let has_other_text =
        card.game().is_err_and(|error| matches!(error.kind(), ErrorKind::UnknownMark | ErrorKind::Empty));
    (!has_other_text && card.name().is_none()).then(|| card.marks().count())
}

fn is_one_frame(arg: &str) -> bool {
    !arg.trim_end_matches(',').contains([' ', ',', '|', ';'])
        && marks_in(arg).is_some_and(|marks| marks <= MAX_BALLS_IN_A_FRAME)
}

/// Whether text that is not an existing file was meant as a file's name, and not as a game.
fn looks_like_a_path(text: &str) -> bool {
    let could_be_path = has_extension(text) || has_folder(text) || is_one_word(text);
    could_be_path && !text.contains('\n') && !looks_like_a_game(text)
}

fn looks_like_a_game(text: &str) -> bool {
    let has_many_balls = || Card::parse(text, Options::new()).marks().count() >= MIN_BALLS_IN_A_GAME;
    marks_in(text).is_some() || (!has_extension(text) && text.contains(' ') && has_many_balls())
}

fn has_extension(text: &str) -> bool {
    let Some((_, ending)) = text.rsplit_once('.') else { return false };
    let is_extension = ending.len() <= MAX_EXTENSION_LENGTH
        && ending.starts_with(|c: char| c.is_ascii_alphabetic())
        && ending.chars().all(char::is_alphanumeric);
    // After ` #`, the dot is in a game's comment.
    is_extension && !text.contains(" #")
}

/// Whether a slash follows something that is not a ball, and so is not a spare.
fn has_folder(text: &str) -> bool {
    text.split(['/', '\\']).rev().skip(1).any(|part| {
        part.ends_with(['.', '~']) || part.ends_with(|c: char| c.is_alphabetic() && !"xXfFgGoOsS".contains(c))
    })
}

/// Whether the text has no separators, and is mostly letters other than the `X` of a strike.
fn is_one_word(text: &str) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic() && !"xX".contains(*c)).count();
    !text.contains([' ', ',', '|', ';', '\t', ':']) && 2 * letters > text.chars().count()
}

/// The name to show for an input, and its content.
fn open(
    arg: &OsStr,
    input_number: Option<usize>,
    console: &Console,
) -> Result<(String, Box<dyn Read>), String> {
    let text = arg.to_string_lossy();
    let without_prefix = text.strip_prefix(GAME_PREFIX);
    let (path, text) = (without_prefix.map_or(Path::new(arg), Path::new), without_prefix.unwrap_or(&text));
    if text == "-" {
        if io::stdin().is_terminal() {
            console.say("Type or paste the games, then press Ctrl-D (Ctrl-Z and Enter on Windows).\n");
        }
        return Ok(("<stdin>".to_owned(), Box::new(io::stdin().lock())));
    } else if path.is_dir() {
        return Err(format!("cannot open `{text}`: it is a folder"));
    }
    match File::open(path) {
        Ok(file) => Ok((text.to_owned(), Box::new(file))),
        Err(error)
            if path.symlink_metadata().is_ok()
                || (error.kind() == io::ErrorKind::PermissionDenied && looks_like_a_path(text)) =>
        {
            Err(format!("cannot open `{text}`: {error}"))
        }
        Err(_) if looks_like_a_path(text) => Err(format!("cannot open `{text}`: no such file")),
        Err(_) => {
            let name = input_number
                .map_or_else(|| "<argument>".to_owned(), |input_number| format!("<argument {input_number}>"));
            Ok((name, Box::new(io::Cursor::new(text.to_owned()))))
        }
    }
}

/// An input that is kept in memory, because it is read more than once.
pub(super) struct BufferedInput {
    arg: OsString,
    pub(super) origin: String,
    pub(super) bytes: Vec<u8>,
}

impl BufferedInput {
    pub(super) fn new(arg: &OsStr, input_number: Option<usize>, console: &Console) -> Result<Self, String> {
        let (origin, mut reader) = open(arg, input_number, console)?;
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).map_err(|error| format!("cannot read `{origin}`: {error}"))?;
        Ok(Self { arg: arg.to_owned(), origin, bytes })
    }
}

/// The same as [`open`], but from `buffered` if the input is one of those.
pub(super) fn open_or_reuse<'a>(
    buffered: &[&'a BufferedInput],
    arg: &OsStr,
    input_number: Option<usize>,
    console: &Console,
) -> Result<(String, Box<dyn Read + 'a>), String> {
    match buffered.iter().find(|buffered| buffered.arg == arg) {
        Some(buffered) => Ok((buffered.origin.clone(), Box::new(&buffered.bytes[..]))),
        None => open(arg, input_number, console),
    }
}

/// The inputs, or standard input if there are none.
pub(super) fn or_standard_input(inputs: &[OsString]) -> Cow<'_, [OsString]> {
    if inputs.is_empty() { vec!["-".into()].into() } else { inputs.into() }
}
