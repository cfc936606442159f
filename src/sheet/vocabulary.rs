//! Every word that means something in a header, a row's label or a title.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::notation::lexer::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Term {
    Name,
    /// One of two columns that make up a name.
    NamePart,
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
    /// Found in titles, and never in names.
    Title,
    /// A ball in words.
    Spoken,
    /// A score that nobody bowled.
    Blind,
    /// A game that has no score.
    Unbowled,
}

/// In lower case, with the spaces and punctuation of a phrase left out.
const WORDS: [(Term, &str); 21] = [
    (
        Term::Name,
        "name names player players bowler bowlers playername bowlername fullname member athlete opponent who",
    ),
    (Term::NamePart, "firstname givenname forename lastname surname familyname first last"),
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
        "average avg ave lane lanes notes note comment comments remarks id no week month year season time page phone points pts event league location venue centre center oil pattern rank place high error verdict weights",
    ),
    (
        Term::Title,
        "monday tuesday wednesday thursday friday saturday sunday night morning evening today tonight doubles singles pairs trios mixed open classic cup tournament championship practice training bowling results report summary export sheet title session round match january february march july september october november december spring fall home away thanks hello hi nice good great ok",
    ),
    (Term::Spoken, "strike strikes spare spares miss gutter foul turkey split"),
    (Term::Blind, "blind absent abs absentee vacant vac vacancy"),
    (Term::Unbowled, "dnb dnp na bye none"),
];

/// These head columns and label numbers, but bowlers are called by them too.
const SURNAMES: [&str; 4] = ["ball", "lane", "page", "mark"];

/// These label figures that are no sum of the rows above, even beside a word such as `Total`.
const OTHER_FIGURES: &str =
    "average averages avg ave high best points pts strikes spares season won lost needed difference margin";

pub(super) fn is_other_figure(label: &str) -> bool {
    let is_other = |word: &str| OTHER_FIGURES.split(' ').any(|other| other.eq_ignore_ascii_case(word));
    label.split(|c: char| !c.is_alphabetic()).any(is_other)
}

impl Term {
    /// The term for a word or a phrase, in any case.
    pub(super) fn of(phrase: &str) -> Option<Self> {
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
    pub(super) fn is_sum(self) -> bool {
        matches!(self, Self::Total | Self::Scratch | Self::Handicap | Self::Series)
    }
}

pub(super) fn is_surname(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && SURNAMES.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The terms among the words of `text`, leaving out single letters and words that may be a bowler's name.
pub(super) fn terms(text: &str) -> impl DoubleEndedIterator<Item = Term> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| word.len() > 1 && !is_surname(word))
        .filter_map(Term::of)
}
