//! Live scoring: bowlers taking turns by frame, and the text that their games are saved as.

use std::fmt;
use std::str::FromStr;

use crate::notation::diagnose::at_ball;
use crate::notation::known::whole_ball;
use crate::{Card, Error, ErrorKind, Feat, Game, Options, Reading, Scoring};

/// The first line of a saved game that is not scored the traditional way.
const CURRENT_FRAME: &str = "# scoring: current-frame";

/// The games of one or more bowlers who take turns by frame.
///
/// `Display` writes it as `Name: marks` lines, and `FromStr` reads those and nothing else.
///
/// ```
/// use tenpin::{Board, Scoring};
///
/// let mut board = Board::new(["Ann", "Bo"], Scoring::Traditional)?;
/// for entry in ["X", "7", "/", "9"] {
///     board.enter(entry)?;
/// }
/// assert_eq!(board.to_string(), "Ann: X 9\nBo: 7/\n");
/// assert_eq!(board.turn(), Some(0));
/// # Ok::<(), tenpin::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    bowlers: Vec<(String, Game)>,
    scoring: Scoring,
}

impl Board {
    /// A board on which nobody has bowled.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::BadName`] if there are no names, if two are the same, or if one could not be saved:
    /// it is blank, begins with `#`, or holds a control character.
    pub fn new(names: impl IntoIterator<Item = impl AsRef<str>>, scoring: Scoring) -> Result<Self, Error> {
        let mut board = Self { bowlers: Vec::new(), scoring };
        for name in names {
            board.add(name.as_ref(), Game::with_scoring(scoring))?;
        }
        match board.bowlers.is_empty() {
            true => Err(Error::from(ErrorKind::BadName).because("a board needs at least one bowler")),
            false => Ok(board),
        }
    }

    fn add(&mut self, name: &str, game: Game) -> Result<(), Error> {
        let name = name.trim();
        let fault = if name.is_empty() {
            "is blank"
        } else if name.starts_with(['#', '\u{feff}']) {
            "would be taken for a comment"
        } else if name.contains(char::is_control) {
            "holds a control character"
        } else if self.bowlers.iter().any(|(other, _)| other == name) {
            "is given twice"
        } else {
            self.bowlers.push((name.to_owned(), game));
            return Ok(());
        };
        Err(Error::from(ErrorKind::BadName).because(format!("`{}` {fault}", name.escape_debug())))
    }

    /// Each bowler's name and game, in the order in which they bowl.
    pub fn bowlers(&self) -> impl ExactSizeIterator<Item = (&str, &Game)> {
        self.bowlers.iter().map(|(name, game)| (name.as_str(), game))
    }

    /// The way the games are scored.
    pub fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// The place in [`bowlers`](Self::bowlers) of the one who is up, or `None` once all have finished.
    pub fn turn(&self) -> Option<usize> {
        Self::turn_among(self.bowlers.iter().map(|(_, game)| game.next_ball().map(|(frame, _)| frame)))
    }

    /// The same for bowlers whose next balls are in these frames. One who has finished, or is away, has none.
    pub fn turn_among(frames: impl IntoIterator<Item = Option<u8>>) -> Option<usize> {
        frames
            .into_iter()
            .enumerate()
            .filter_map(|(place, frame)| Some((frame?, place)))
            .min()
            .map(|(_, place)| place)
    }

    /// Bowls the next ball, given as pins (`7`, `10`) or one mark (`X`, `/`, `F`, `(8)`).
    /// Returns the feats that it made, among which a single strike is a streak of one.
    ///
    /// # Errors
    ///
    /// Whatever is wrong with the entry. The board is then unchanged.
    pub fn enter(&mut self, entry: &str) -> Result<Vec<Feat>, Error> {
        let turn = self.turn().ok_or(ErrorKind::GameOver)?;
        let (entry, before) = (entry.trim(), self.bowlers[turn].1);
        let mark = whole_ball(entry).ok_or_else(|| {
            let error = before
                .refusal(ErrorKind::UnknownMark)
                .because(format!("`{:.20}` is not one ball", entry.escape_debug().to_string()));
            error.with_help("enter the pins that fell, or one of `X`, `/`, `-`, `F` and `(8)`")
        })?;
        let mut game = before;
        game.roll_mark(mark).map_err(|error| {
            let (kind, error) = (error.kind(), at_ball(error.kind(), entry, mark, &before));
            match kind {
                ErrorKind::TooManyPins | ErrorKind::MisplacedStrike if !before.lane().full_rack => {
                    error.with_help("enter `/` for a spare")
                }
                ErrorKind::Unreadable => error.with_help("enter the pins that fell"),
                _ => error,
            }
        })?;
        self.bowlers[turn].1 = game;

        let streak =
            game.streaks().last().filter(|_| game.balls().last().is_some_and(|ball| ball.is_strike()));
        let is_new = |feat: &Feat| !matches!(feat, Feat::Streak(_)) && before.feats().all(|old| old != *feat);
        Ok(streak.map(Feat::Streak).into_iter().chain(game.feats().filter(is_new)).collect())
    }

    /// Takes back the last ball. Returns false if there was none.
    pub fn undo(&mut self) -> bool {
        let begun = self.bowlers.iter_mut().map(|(_, game)| game).filter(|game| !game.balls().is_empty());
        begun.max_by_key(|game| game.sums().count()).and_then(Game::undo).is_some()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.scoring == Scoring::CurrentFrame {
            writeln!(f, "{CURRENT_FRAME}")?;
        }
        self.bowlers().try_for_each(|(name, game)| {
            writeln!(f, "{name}:{}{game}", if game.balls().is_empty() { "" } else { " " })
        })
    }
}

impl FromStr for Board {
    type Err = Error;

    /// Reads a saved game. Anything that saving it again would lose, such as a total or a note, is refused.
    fn from_str(text: &str) -> Result<Self, Error> {
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let mut lines = lines.filter(|(_, line)| !line.trim().is_empty()).peekable();
        let stated = lines.peek().and_then(|(_, line)| Options::new().after(line)?.ok());
        lines.next_if(|_| stated.is_some());
        let scoring = stated.unwrap_or_default().scoring;
        let mut board = Self { bowlers: Vec::new(), scoring };
        for (number, line) in lines {
            let refuse =
                |why: &str| Error::from(ErrorKind::NotASavedGame).because(format!("line {number} {why}"));
            let (name, marks) = line.rsplit_once(':').ok_or_else(|| refuse("is not `Name: marks`"))?;
            let game = saved_game(marks, scoring)
                .ok_or_else(|| refuse("is not a legal game in canonical notation"))?;
            board.add(name, game).map_err(|error| refuse(&format!("has a bad name: {}", error.label())))?;
        }
        match board.bowlers.is_empty() {
            true => Err(Error::from(ErrorKind::NotASavedGame).because("it names no bowler")),
            false => Ok(board),
        }
    }
}

fn saved_game(marks: &str, scoring: Scoring) -> Option<Game> {
    let card = Card::parse(marks, Options::new().scoring(scoring).reading(Reading::Marks));
    let game = if marks.trim().is_empty() { Game::with_scoring(scoring) } else { *card.game().ok()? };
    game.to_string().split_whitespace().eq(marks.to_uppercase().split_whitespace()).then_some(game)
}
