//! What a column's header, or a row's label, says that it holds.

use crate::notation::lexer::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Blank,
    Name,
    /// One of two columns that make up a name.
    NamePart,
    /// The heading of a row of frame numbers.
    Frames,
    /// The marks of a frame. `is_bare` if the header is only its number.
    Frame {
        frame: u32,
        is_bare: bool,
    },
    Ball {
        frame: u32,
        ball: u32,
    },
    /// The nth ball of the game.
    Roll(u32),
    Running(u32),
    /// A whole game for certain.
    Notation,
    /// A whole game, or only its number.
    Game,
    /// One ball, or the pins of a whole game.
    Pins,
    Total,
    Scratch,
    Handicap,
    Other,
}

#[derive(Debug)]
enum Part {
    Word(String),
    Number(u32),
}

/// Cuts `Frame 1 - Running Total` into `frame`, 1, `runningtotal`. `1st frame` comes out as `frame`, 1.
fn parts(header: &str) -> Vec<Part> {
    let text: String = header.chars().map(fold).flat_map(char::to_lowercase).collect();
    let text = text.strip_suffix(".0").unwrap_or(&text);
    let chars: Vec<char> = text.chars().collect();
    let sort = |c: &char| (c.is_ascii_digit(), c.is_alphabetic());
    let (mut parts, mut ordinal) = (Vec::new(), false);
    for run in chars.chunk_by(|a, b| sort(a) == sort(b)).filter(|run| run[0].is_alphanumeric()) {
        let run: String = run.iter().collect();
        match (run.parse(), parts.last_mut()) {
            (Ok(number), _) => parts.push(Part::Number(number)),
            (_, Some(Part::Number(_))) if ["st", "nd", "rd", "th"].contains(&run.as_str()) => {
                ordinal = true;
                continue;
            }
            (_, Some(Part::Number(_))) if ordinal => parts.insert(parts.len() - 1, Part::Word(run)),
            (_, Some(Part::Word(word))) => word.push_str(&run),
            _ => parts.push(Part::Word(run)),
        }
        ordinal = false;
    }
    parts
}

fn is_frame(word: &str) -> bool {
    matches!(word, "frame" | "frames" | "frm" | "fr" | "f" | "box")
}

fn is_ball(word: &str) -> bool {
    matches!(word, "ball" | "b" | "throw" | "t" | "roll" | "r" | "shot" | "try" | "bowl" | "delivery")
}

fn is_running(word: &str) -> bool {
    let word = ["frame", "f"].iter().find_map(|frame| word.strip_suffix(frame)).unwrap_or(word);
    let kind = ["running", "run", "cumulative", "cum"].iter().find_map(|kind| word.strip_prefix(kind));
    kind == Some("")
        || matches!(
            kind.unwrap_or(word),
            "score" | "scores" | "total" | "totals" | "tot" | "rt" | "s" | "pts" | "points"
        )
}

impl Role {
    pub(super) fn of(header: &str) -> Self {
        if header.is_empty() {
            return Self::Blank;
        } else if header.len() > 48 {
            return Self::Other;
        }
        let parts = parts(header);
        match parts.as_slice() {
            [Part::Word(word)] => Self::of_word(word),
            &[Part::Number(frame)] => Self::Frame { frame, is_bare: true },
            [Part::Word(word), Part::Number(frame), rest @ ..] if is_frame(word) => {
                Self::in_frame(*frame, rest)
            }
            [Part::Word(word), Part::Number(frame)] if is_running(word) => Self::Running(*frame),
            [Part::Word(word), Part::Number(roll)] if is_ball(word) => Self::Roll(*roll),
            [Part::Word(word), Part::Number(ball), Part::Word(of), Part::Number(frame)]
                if is_ball(word) && is_frame(of) =>
            {
                Self::Ball { frame: *frame, ball: *ball }
            }
            [Part::Word(word), Part::Number(1 | 2)] if Self::of_word(word) == Self::FILL => Self::FILL,
            [Part::Word(word), Part::Number(_)] if matches!(word.as_str(), "game" | "g") => Self::Game,
            [Part::Number(frame), rest @ ..] => Self::in_frame(*frame, rest),
            _ => Self::Other,
        }
    }

    /// A column of fill balls, which carries on the tenth.
    pub(super) const FILL: Self = Self::Frame { frame: 11, is_bare: false };

    fn in_frame(frame: u32, rest: &[Part]) -> Self {
        match rest {
            [] => Self::Frame { frame, is_bare: false },
            &[Part::Number(ball @ 1..=3)] => Self::Ball { frame, ball },
            [Part::Word(word), Part::Number(ball @ 1..=3)] if is_ball(word) => {
                Self::Ball { frame, ball: *ball }
            }
            [Part::Word(word)] => match word.as_str() {
                "a" | "first" | "firstball" => Self::Ball { frame, ball: 1 },
                "b" | "second" | "secondball" => Self::Ball { frame, ball: 2 },
                "c" | "third" | "thirdball" | "fill" | "fillball" | "bonus" if frame == 10 => {
                    Self::Ball { frame, ball: 3 }
                }
                "marks" | "mark" | "notation" | "frame" => Self::Frame { frame, is_bare: false },
                word if is_running(word) => Self::Running(frame),
                _ => Self::Other,
            },
            _ => Self::Other,
        }
    }

    fn of_word(word: &str) -> Self {
        match word {
            "name" | "names" | "player" | "players" | "bowler" | "bowlers" | "playername" | "bowlername"
            | "fullname" => Self::Name,
            "firstname" | "lastname" | "surname" => Self::NamePart,
            "frame" => Self::Frames,
            "notation" | "marks" | "scoresheet" | "scorecard" => Self::Notation,
            "game" | "games" | "frames" | "rolls" | "balls" | "throws" | "pinfalls" | "line" | "card" => {
                Self::Game
            }
            "pins" | "pinfall" | "pinsdown" | "roll" | "ball" | "throw" => Self::Pins,
            "fill" | "fillball" | "fillballs" | "bonusball" | "bonusballs" | "extraball" => Self::FILL,
            "scratch" | "scr" | "scratchscore" | "scratchtotal" | "scratchgame" | "totalscratch"
            | "scorescratch" => Self::Scratch,
            "handicap" | "hdcp" | "hcp" | "hdc" | "hcap" | "hc" => Self::Handicap,
            "total" | "totals" | "score" | "scores" | "ttl" | "tot" | "final" | "finalscore"
            | "finaltotal" | "totalscore" | "gametotal" | "gamescore" | "totalpins" | "result" | "sum"
            | "running" | "runningtotal" | "runningtotals" | "runningscore" | "cumulative" => Self::Total,
            _ => Self::Other,
        }
    }

    /// Whether a row's label says that it holds marks, and so is not the bowler's name.
    pub(super) fn labels_marks(label: &str) -> bool {
        const LABELS: [&str; 9] =
            ["pinfalls", "pinfall", "pins", "marks", "frames", "rolls", "balls", "throws", "notation"];
        LABELS.iter().any(|known| known.eq_ignore_ascii_case(label))
    }
}
