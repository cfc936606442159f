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

/// Stands before a game that begins with `-`, so that clap does not take it for an option.
/// No real argument can hold it.
const SHIELD: char = '\0';

/// Prepares the arguments for clap. Fails, with advice, if a game was typed without quotes.
pub(super) fn shield_games(mut args: Vec<OsString>) -> Result<Vec<OsString>, String> {
    let cli = Cli::command();
    let command = args.get(1).and_then(|name| cli.find_subcommand(name));
    let Some(command) =
        command.filter(|command| command.get_positionals().any(|arg| arg.get_id() == "inputs"))
    else {
        return Ok(args);
    };
    let takes_value =
        |flag: &str| command.get_opts().any(|option| option.get_long() == flag.strip_prefix("--"));
    let (mut words, mut frames, mut is_value) = (Vec::new(), 0, false);
    for arg in &mut args[2..] {
        let Some(text) = arg.to_str().map(str::to_owned) else { continue };
        if std::mem::replace(&mut is_value, takes_value(&text)) || is_option(&text) {
            continue;
        }
        frames += usize::from(is_one_frame(&text) && !Path::new(&text).exists());
        if text.starts_with('-') && text != "-" && text != "--" {
            *arg = format!("{SHIELD}{text}").into();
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
    // These three are marks too, but are likelier to be flags from another program.
    let is_marks = !["-f", "-g", "-o"].contains(&arg) && marks_in(arg).is_some();
    arg.starts_with('-') && is_word && !is_marks
}

/// How many marks `text` is, if it is nothing but marks.
fn marks_in(text: &str) -> Option<usize> {
    let card = Card::parse(text, Options::new());
    let is_foreign =
        card.game().is_err_and(|error| matches!(error.kind(), ErrorKind::UnknownMark | ErrorKind::Empty));
    (!is_foreign && card.name().is_none()).then(|| card.marks().count())
}

fn is_one_frame(arg: &str) -> bool {
    !arg.trim_end_matches(',').contains([' ', ',', '|', ';']) && marks_in(arg).is_some_and(|marks| marks <= 3)
}

/// Whether text that names no file was meant to.
fn looks_like_a_path(text: &str) -> bool {
    let is_extension = |end: &str| {
        (1..=5).contains(&end.len())
            && end.starts_with(|c: char| c.is_ascii_alphabetic())
            && end.chars().all(char::is_alphanumeric)
    };
    let has_extension =
        text.rsplit_once('.').is_some_and(|(_, end)| is_extension(end)) && !text.contains(" #");
    let has_folder = text.split(['/', '\\']).rev().skip(1).any(|part| {
        part.ends_with(['.', '~']) || part.ends_with(|c: char| c.is_alphabetic() && !"xXfFgGoOsS".contains(c))
    });
    let is_word = !text.contains([' ', ',', '|', ';', '\t', ':'])
        && 2 * text.chars().filter(|c| c.is_alphabetic() && !"xX".contains(*c)).count()
            > text.chars().count();
    let reads_as_marks = marks_in(text).is_some()
        || (!has_extension && Card::parse(text, Options::new()).marks().count() > 9 && text.contains(' '));
    !text.contains('\n') && (has_extension || has_folder || is_word) && !reads_as_marks
}

/// The name to show for an input, and its content.
fn open(arg: &OsStr, place: Option<usize>, console: &Console) -> Result<(String, Box<dyn Read>), String> {
    let text = arg.to_string_lossy();
    let unshielded = text.strip_prefix(SHIELD);
    let (path, text) = (unshielded.map_or(Path::new(arg), Path::new), unshielded.unwrap_or(&text));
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
            let name = place.map_or_else(|| "<argument>".to_owned(), |place| format!("<argument {place}>"));
            Ok((name, Box::new(io::Cursor::new(text.to_owned()))))
        }
    }
}

/// An input that is held whole, since it is read more than once.
pub(super) struct Held {
    arg: OsString,
    pub(super) origin: String,
    pub(super) bytes: Vec<u8>,
}

impl Held {
    pub(super) fn new(arg: &OsStr, place: Option<usize>, console: &Console) -> Result<Self, String> {
        let (origin, mut reader) = open(arg, place, console)?;
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).map_err(|error| format!("cannot read `{origin}`: {error}"))?;
        Ok(Self { arg: arg.to_owned(), origin, bytes })
    }
}

/// The same as [`open`], but from `held` if the input is one of those.
pub(super) fn open_among<'a>(
    held: &[&'a Held],
    arg: &OsStr,
    place: Option<usize>,
    console: &Console,
) -> Result<(String, Box<dyn Read + 'a>), String> {
    match held.iter().find(|held| held.arg == arg) {
        Some(held) => Ok((held.origin.clone(), Box::new(&held.bytes[..]))),
        None => open(arg, place, console),
    }
}

/// The inputs, or standard input if there are none.
pub(super) fn or_standard_input(inputs: &[OsString]) -> Cow<'_, [OsString]> {
    if inputs.is_empty() { vec!["-".into()].into() } else { inputs.into() }
}
