//! The words that mean something in a header, a row's label or a title. None of them vetoes a name.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::notation::lexer::fold;
use crate::{Error, ErrorKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Name,
    /// One of two columns that make up a name.
    NamePart,
    /// The name, if no other column has one.
    Opponent,
    Team,
    Date,
    /// A whole game, or only its number.
    Game,
    /// A whole game for certain, or a row of marks.
    Marks,
    Frame,
    Ball,
    Fill,
    /// One ball, or the pins of a whole game.
    Pins,
    /// A game's total, or its running totals.
    Score,
    /// The same, or the sum of several games.
    Total,
    Running,
    Scratch,
    Handicap,
    Series,
    /// A figure or a text that is known to be none of these.
    Aside,
    /// Free text, which may hold anything.
    Remark,
    /// Found in titles, and seldom in names.
    Title,
    /// A ball in words.
    Spoken,
    /// A score that nobody bowled.
    Blind,
    /// A game that has no score.
    Unbowled,
}

/// In lower case, with the spaces and punctuation of a phrase left out.
const WORDS: [(Term, &str); 23] = [
    (
        Term::Name,
        "name names player players bowler bowlers playername playersname bowlername bowlersname fullname member athlete user username who",
    ),
    (Term::NamePart, "firstname givenname forename lastname surname familyname first last"),
    (Term::Opponent, "opponent"),
    (Term::Remark, "notes note comment comments remarks remark"),
    (Term::Team, "team teamname club"),
    (Term::Date, "date gamedate datetime"),
    (Term::Game, "game games g gm gameno gamenum gamenumber gameid line card"),
    (Term::Marks, "notation marks mark scoresheet scorecard frames rolls balls throws shots pinfalls input"),
    (Term::Frame, "frame frm fr f box frameno framenum framenumber"),
    (Term::Ball, "ball b throw t roll r shot try bowl delivery ballno rollno throwno ballnumber rollnumber"),
    (Term::Fill, "fill fillball fillballs bonusball bonusballs extraball"),
    (Term::Pins, "pins pinfall pinsdown knockeddown"),
    (Term::Score, "score scores s final finalscore gamescore gametotal result"),
    (
        Term::Total,
        "total totals ttl tot sum summe summa gesamt totale totaal finaltotal totalscore totalpins teamtotal teamtotals grandtotal hdcptotal handicaptotal totalwithhandicap totalwithhdcp totalwhdcp withhandicap withhdcp hdcpseries handicapseries hcpseries hcptotal serieswithhandicap",
    ),
    (
        Term::Running,
        "running run rt runningtotal runningtotals runningscore cumulative cum cumulativescore cumulativetotal accumulatedscore framescore framescores frametotal",
    ),
    (
        Term::Scratch,
        "scratch scr scratchscore scratchtotal scratchgame totalscratch scorescratch subtotal teamscratch",
    ),
    (Term::Handicap, "handicap hdcp hcp hdc hcap hc teamhandicap teamhdcp"),
    (Term::Series, "series ser set serie scrseries scratchseries seriestotal totalseries"),
    (
        Term::Aside,
        "average averages avg ave age gms lane lanes id no week month year season time page phone points pts event league location alley venue centre center oil pattern rank place high low best top standings won lost needed difference margin error verdict weights",
    ),
    (
        Term::Title,
        "monday tuesday wednesday thursday friday saturday sunday night morning evening today tonight doubles singles pairs trios mixed open classic cup tournament championship practice training bowling results report summary export sheet title session round match january february march july september october november december spring fall home away thanks hello hi nice good great ok tap notap",
    ),
    (Term::Spoken, "strike strikes spare spares miss gutter foul turkey split"),
    (Term::Blind, "blind absent abs absentee vacant vac vacancy"),
    (Term::Unbowled, "dnb dnp na bye none"),
];

/// These head columns and label numbers, but bowlers are called by them too.
const SURNAMES: [&str; 4] = ["ball", "lane", "page", "mark"];

/// These label figures that are no sum of the rows above, even beside a word such as `Total`.
const OTHER_FIGURES: &str = "average averages avg ave high low top best standings points pts strikes spares season won lost needed difference margin";

/// Whether every word of `text` is a known one, so that it names nobody. Numbers and signs do not count.
pub(crate) fn is_all_terms(text: &str) -> bool {
    let is_known =
        |word: &str| word.len() < 2 || Term::of(word).is_some() || ["of", "the", "and"].contains(&word);
    terms(text).next().is_some() && text.split(|c: char| !c.is_alphabetic()).all(is_known)
}

/// Whether it is the number of a week: `Wk1` or `Week 12`.
pub(crate) fn is_week(text: &str) -> bool {
    let word = text.trim_end_matches(|c: char| c.is_ascii_digit());
    word.len() < text.len()
        && ["w", "wk", "week"].contains(&word.trim_end_matches([' ', '.', '#', '_']).to_lowercase().as_str())
}

/// Whether a cell only says that it is the same as the one above.
pub(crate) fn is_ditto(cell: &str) -> bool {
    matches!(cell, "\"" | "''" | "”" | "〃" | "ditto" | "Ditto" | "same" | "Same")
}

/// Whether a line heads a list of figures that are no games, as `High game` and `Averages` do.
pub(crate) fn is_honours(text: &str) -> bool {
    is_other_figure(text)
        && is_all_terms(text)
        && !text.contains(char::is_numeric)
        && terms(text).all(|term| term != Term::Name)
        && text.split_whitespace().count() < 5
}

/// Whether a header is that of the average that a handicap rests on, and not of the night's own.
pub(crate) fn is_average(header: &str) -> bool {
    let header = header.to_ascii_lowercase();
    let words = || header.split(|c: char| !c.is_alphabetic());
    words().any(|word| ["average", "avg", "ave"].contains(&word))
        && !words().any(|word| ["new", "day", "today", "night", "tonight", "series"].contains(&word))
}

pub(crate) fn is_other_figure(label: &str) -> bool {
    let is_other = |word: &str| OTHER_FIGURES.split(' ').any(|other| other.eq_ignore_ascii_case(word));
    label.split(|c: char| !c.is_alphabetic()).any(is_other)
}

impl Term {
    /// The term for a word or a phrase, in any case.
    pub(crate) fn of(phrase: &str) -> Option<Self> {
        static TABLE: LazyLock<HashMap<&str, Term>> = LazyLock::new(|| {
            WORDS.iter().flat_map(|(term, words)| words.split(' ').map(|word| (word, *term))).collect()
        });
        let (mut key, mut length) = ([0; 20], 0);
        for c in phrase.chars().map(fold).filter(|c| c.is_alphanumeric()) {
            *key.get_mut(length)? = u8::try_from(c).ok()?.to_ascii_lowercase();
            length += 1;
        }
        TABLE.get(str::from_utf8(&key[..length]).ok()?).copied()
    }

    /// Whether it labels a sum.
    pub(crate) fn is_sum(self) -> bool {
        matches!(self, Self::Total | Self::Scratch | Self::Handicap | Self::Series)
    }
}

pub(crate) fn is_surname(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && SURNAMES.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The terms among the words of `text`, leaving out single letters and words that may be a bowler's name.
pub(crate) fn terms(text: &str) -> impl DoubleEndedIterator<Item = Term> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| word.len() > 1 && !is_surname(word))
        .filter_map(Term::of)
}

/// Whether a cell only says that it has no figure.
pub(crate) fn is_missing(text: &str) -> bool {
    matches!(text, "" | "-" | "–" | "—") || text.bytes().all(|byte| byte == b'_')
}

/// What a row's label says of its numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    None,
    /// `Score` or `Running total`.
    Totals,
    /// `Total`, which may also head the sum of several games.
    Sums,
    /// A bowler's name, or a word of another language.
    Word(String),
}

impl Label {
    pub(crate) fn of(label: &str) -> Self {
        let last = label.rsplit(|c: char| !c.is_alphabetic()).find(|word| word.len() > 1);
        match Term::of(label).filter(|_| label.len() > 1).or(last.and_then(Term::of)) {
            _ if label.is_empty() => Self::None,
            _ if is_other_figure(label) => Self::Word(label.to_owned()),
            Some(Term::Score | Term::Running) => Self::Totals,
            Some(Term::Total | Term::Scratch) => Self::Sums,
            _ => Self::Word(label.to_owned()),
        }
    }
}

/// How like a name some words are, by their spelling alone. Where they stand has the last word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likelihood {
    /// A sentence, or a heading such as `Week 3`.
    #[default]
    No,
    /// A few words, among which is one that titles have: `Al Good`, or `Monday pairs`.
    Slight,
    /// A few other words: `bob`, `mike_92`, or `rain delay`.
    Maybe,
    /// Written as names are.
    Sure,
}

/// Stands in a workbook's row for a formula that has no saved result.
pub(crate) const UNSAVED: &str = "#UNSAVED!";

/// Whether a cell is what a spreadsheet shows for a formula that failed.
pub(crate) fn is_error_value(text: &str) -> bool {
    let is_shouted = |word: &str| {
        !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_uppercase() || b"/0_".contains(&byte))
    };
    text.strip_prefix('#').is_some_and(|word| {
        word == "N/A" || word == "DATA" || word.strip_suffix(['!', '?']).is_some_and(is_shouted)
    })
}

/// The refusal of a cell that holds such a value.
pub(crate) fn bad_cell(value: &str) -> Error {
    let error = Error::from(ErrorKind::BadCell);
    match value {
        UNSAVED => error
            .because("its formula has no saved result")
            .with_help("open the workbook in a spreadsheet, and save it again"),
        _ => error
            .because(format!("its formula failed with `{value}`"))
            .with_help("mend the formula, or type what it should give"),
    }
}
