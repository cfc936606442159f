//! Live scoring: bowlers taking turns by frame, and the text that their games are saved as.

use std::fmt;
use std::str::FromStr;

use crate::card::baker;
use crate::notation::diagnose::at_ball;
use crate::notation::styles::whole_ball;
use crate::{Card, Error, ErrorKind, Feat, Game, NoTap, Options, Reading, Scoring};

/// The first line of a saved game that is not scored the traditional way.
const CURRENT_FRAME: &str = "# scoring: current-frame";

/// Tells the reader of sheets that all before each colon beneath it is a name, even a word such as `Pins` or `Total`.
const NAMES_HEADING: &str = "# keypad: cards";

/// The games of one or more bowlers who take turns by frame.
///
/// `Display` writes it as `Name: marks` lines, and `FromStr` reads those and nothing else. With `{:#}` a heading
/// comes first, under which a sheet takes even a word such as `Pins` for a name.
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
    /// The order of each Baker team. A bowler's is empty.
    orders: Vec<Vec<String>>,
    rules: Options,
}

impl Board {
    /// A board on which nobody has bowled.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::BadName`] if there are no names, if two are the same, or if one could not be saved:
    /// it is blank, begins with `#`, or holds a control character.
    pub fn new(names: impl IntoIterator<Item = impl AsRef<str>>, scoring: Scoring) -> Result<Self, Error> {
        let mut board = Self::empty(Options::new().scoring(scoring));
        for name in names {
            board.add(name.as_ref(), Game::with_scoring(scoring), &[])?;
        }
        match board.bowlers.is_empty() {
            true => Err(Error::from(ErrorKind::BadName).because("a game needs at least one bowler")),
            false => Ok(board),
        }
    }

    /// A board for one team, whose bowlers take a frame each in this order.
    ///
    /// # Errors
    ///
    /// Those of [`new`](Self::new), or that there is only one name, or one holds a `,` or a `#`.
    pub fn baker(team: &str, order: &[impl AsRef<str>], scoring: Scoring) -> Result<Self, Error> {
        let order: Vec<&str> = order.iter().map(|name| name.as_ref().trim()).collect();
        let mut board = Self::empty(Self::new(&order, scoring)?.rules);
        board.add(team, Game::with_scoring(scoring), &order).map(|()| board)
    }

    /// The same bowlers, with new games under this no-tap rule.
    #[must_use]
    pub fn with_no_tap(mut self, no_tap: Option<NoTap>) -> Self {
        self.rules.no_tap = no_tap;
        self.bowlers.iter_mut().for_each(|(_, game)| *game = self.rules.game());
        self
    }

    fn empty(rules: Options) -> Self {
        Self { bowlers: Vec::new(), orders: Vec::new(), rules: rules.scoring(rules.scoring) }
    }

    fn add(&mut self, name: &str, game: Game, order: &[&str]) -> Result<(), Error> {
        let name = name.trim();
        let fault = if name.is_empty() {
            "is blank"
        } else if name.starts_with(['#', '\u{feff}']) {
            "begins with `#`, which starts a comment in a saved game"
        } else if name.contains(char::is_control) {
            "contains a control character"
        } else if self.bowlers.iter().any(|(other, _)| other == name) {
            "is given twice; add an initial to one of them"
        } else if baker::note(&format!("{name}: ")).is_some() {
            "contains `# baker:`, which lists a team's bowlers in a saved game"
        } else if order.len() == 1 {
            "needs two bowlers or more for a Baker game"
        } else if order.iter().any(|name| name.contains([',', '#'])) {
            "has a bowler whose name contains a `,` or a `#`"
        } else {
            self.bowlers.push((name.to_owned(), game));
            self.orders.push(order.iter().map(|&name| name.to_owned()).collect());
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
        self.rules.scoring
    }

    /// The rule, if the games are no-tap.
    pub fn no_tap(&self) -> Option<NoTap> {
        self.rules.no_tap
    }

    /// The order of the Baker team at this place in [`bowlers`](Self::bowlers). It is empty for a bowler.
    pub fn order(&self, place: usize) -> &[String] {
        self.orders.get(place).map_or(&[], Vec::as_slice)
    }

    /// The name of the bowler who is up, even within a Baker team.
    pub fn thrower(&self) -> Option<&str> {
        let (place, frame) =
            self.turn().and_then(|place| Some((place, self.bowlers[place].1.next_ball()?.0)))?;
        Some(self.order(place).iter().cycle().nth(usize::from(frame) - 1).unwrap_or(&self.bowlers[place].0))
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

    /// Bowls the next ball, given as pins (`7`, `10`) or a symbol (`X`, `/`, `F`, `(8)`). Returns the feats that it
    /// made. A single strike counts as a streak of one.
    ///
    /// # Errors
    ///
    /// Whatever is wrong with the entry. The board is then unchanged.
    pub fn enter(&mut self, entry: &str) -> Result<Vec<Feat>, Error> {
        let turn = self.turn().ok_or(ErrorKind::GameOver)?;
        let entry = entry.trim();
        let before = self.bowlers[turn].1;
        let mark = whole_ball(entry).filter(|_| !entry.contains('[')).ok_or_else(|| {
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
        if self.scoring() == Scoring::CurrentFrame {
            writeln!(f, "{CURRENT_FRAME}")?;
        }
        self.no_tap().iter().try_for_each(|rule| writeln!(f, "# no-tap: {}", rule.pins()))?;
        if f.alternate() {
            writeln!(f, "{NAMES_HEADING}")?;
        }
        for ((name, game), order) in self.bowlers().zip(&self.orders) {
            write!(f, "{name}:{}{game}", if game.balls().is_empty() { "" } else { " " })?;
            if !order.is_empty() {
                write!(f, " {}{}", baker::NOTE, order.join(", "))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl FromStr for Board {
    type Err = Error;

    /// Reads a saved game. Anything that saving it again would lose, such as a total or a note, is refused.
    fn from_str(text: &str) -> Result<Self, Error> {
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let mut lines = lines.filter(|(_, line)| !line.trim().is_empty()).peekable();
        let mut rules = Options::new();
        while let Some(stated) = lines.peek().and_then(|(_, line)| {
            rules.after(line).filter(|_| line.starts_with('#') || !line.starts_with(['N', 'n']))?.ok()
        }) {
            rules = stated;
            lines.next();
        }
        lines.next_if(|(_, line)| line.trim_end() == NAMES_HEADING);
        let mut board = Self::empty(rules);
        for (number, line) in lines {
            let refuse =
                |why: &str| Error::from(ErrorKind::NotASavedGame).because(format!("line {number} {why}"));
            let (line, order) = baker::noted(line);
            let (name, marks) = line
                .rsplit_once(':')
                .ok_or_else(|| refuse("is not a name and frames, such as `Ann: X 7/`"))?;
            let game = saved_game(marks, rules).ok_or_else(|| refuse("is not a game as tenpin saves it"))?;
            board
                .add(name, game, &order)
                .map_err(|error| refuse(&format!("has a bad name: {}", error.label())))?;
        }
        match board.bowlers.is_empty() {
            true => Err(Error::from(ErrorKind::NotASavedGame).because("it names no bowler")),
            false => Ok(board),
        }
    }
}

fn saved_game(marks: &str, rules: Options) -> Option<Game> {
    let card = Card::parse(marks, rules.reading(Reading::Marks));
    let game = if marks.trim().is_empty() { rules.game() } else { *card.game().ok()? };
    game.to_string().split_whitespace().eq(marks.to_uppercase().split_whitespace()).then_some(game)
}
