//! The words that have a meaning in a header, a row's label or a title. A bowler's name may still contain any of
//! them.

use std::sync::{LazyLock, OnceLock};

use crate::notation::vocabulary::Dictionary;
use crate::{Error, ErrorKind};

/// What a keyword means. Its spellings are in [`TERMS`].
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

/// In lower case. A `_` stands between the words of a phrase, which may also be written as one.
const TERMS: [(Term, &str); 23] = [
    (
        Term::Name,
        "name names player players bowler bowlers player_name players_name bowler_name bowlers_name full_name member \
         athlete user user_name who",
    ),
    (Term::NamePart, "first_name given_name fore_name last_name sur_name family_name first last"),
    (Term::Opponent, "opponent"),
    (Term::Remark, "notes note comment comments remarks remark"),
    (Term::Team, "team team_name tm club"),
    (Term::Date, "date game_date date_time"),
    (Term::Game, "game games g gm game_no game_num game_number game_id line card"),
    (
        Term::Marks,
        "notation marks mark score_sheet score_card frames rolls balls throws shots pin_falls input",
    ),
    (Term::Frame, "frame frm fr f box frame_no frame_num frame_number"),
    (
        Term::Ball,
        "ball b throw t roll r shot try bowl delivery ball_no roll_no throw_no ball_number roll_number",
    ),
    (Term::Fill, "fill fill_ball fill_balls bonus_ball bonus_balls extra_ball"),
    (Term::Pins, "pins pin_fall pins_down knocked_down"),
    (Term::Score, "score scores s final final_score game_score game_total result"),
    (
        Term::Total,
        "total totals ttl tot sum summe summa gesamt totale totaal yhteensä 合計 합계 итого final_total total_score \
         total_pins team_total team_totals grand_total hdcp_total handicap_total total_with_handicap total_with_hdcp \
         total_w_hdcp with_handicap with_hdcp hdcp_series handicap_series hcp_series hcp_total series_with_handicap",
    ),
    (
        Term::Running,
        "running run rt running_total running_totals running_score cumulative cum cumulative_score cumulative_total \
         accumulated_score frame_score frame_scores frame_total",
    ),
    (
        Term::Scratch,
        "scratch scr scratch_score scratch_total scratch_game total_scratch score_scratch sub_total team_scratch",
    ),
    (Term::Handicap, "handicap hdcp hcp hdc hcap hc team_handicap team_hdcp"),
    (Term::Series, "series ser set serie scr_series scratch_series series_total total_series"),
    (
        Term::Aside,
        "average averages avg ave age gms lane lanes id no week month year season time page phone points pts event \
         league location alley venue centre center oil pattern rank place high low best top standings won lost needed \
         difference margin error verdict weights",
    ),
    (
        Term::Title,
        "monday tuesday wednesday thursday friday saturday sunday night morning evening today tonight doubles singles \
         pairs trios mixed open classic cup tournament championship practice training bowling results report summary \
         export sheet title session round match january february march july september october november december spring \
         fall home away thanks hello hi nice good great ok pb tap no_tap",
    ),
    (Term::Spoken, "strike strikes spare spares miss gutter foul turkey split"),
    (Term::Blind, "blind absent abs absentee vacant vac vacancy"),
    (Term::Unbowled, "dnb dnp na bye none"),
];

/// Keywords that are also what bowlers are called.
static ALSO_NAMES: WordList = WordList::new("ball lane page mark");

/// Words that label numbers which are neither games nor sums of games, even beside a word such as `Total`.
static OTHER_FIGURES: WordList = WordList::new(
    "average averages avg ave high low top best standings points pts strikes spares splits opens season won lost \
     needed difference margin prize prizes fund pot jackpot raffle dues fee fees balance paid owed owes owing cost goal target attendance 平均 평균",
);

/// Words that join keywords into a label, as in `Total for the night`.
static JOINERS: WordList = WordList::new("of the and for with per to in incl plus");

/// The name of a place or a competition ends in one of these, and a person's does not.
pub(crate) static VENUES: WordList = WordList::new("lanes bowl league tournament championship centre center");

/// Words that head a group of bowlers that is not a team.
pub(crate) static DIVISIONS: WordList = WordList::new(
    "men mens women womens ladies boys girls juniors seniors division squad shift group subs substitutes guests",
);

/// Words that have no capital inside a name: `van Dam`, `Sam for Jen`.
pub(crate) static PARTICLES: WordList =
    WordList::new("van von de der den del della di da dos du la le ten ter af al el bin y and for sub jr sr");

/// Verbs that say that someone bowled: `Ben got`.
pub(crate) static VERBS: WordList = WordList::new("got had has shot bowled rolled scored threw made hit did");

/// Words that, like the verbs, show that the text around them is a sentence.
pub(crate) static TALK: WordList = WordList::new(
    "i me we us you he she it they my mine our your his her this that here there is was were are be will just then finally \
     not but what",
);

/// A title may have these, and a name may not.
pub(crate) static PREPOSITIONS: WordList = WordList::new("at on with from vs v versus against");

/// Words that join a title to its date: `Scores for 17 March`.
pub(crate) static BEFORE_A_DATE: WordList = WordList::new("on for of the dated");

/// As a name in a chat message, these mean the sender.
pub(crate) static FIRST_PERSON: WordList = WordList::new("me i myself mine");

/// After one of these, a date or a kind of game may not apply to the games below.
pub(crate) static OTHER_TIMES: WordList =
    WordList::new("next last previous due deadline until since born resumes postponed moved from");

/// After one of these, a date only says when the sheet was made.
pub(crate) static PRINTING: WordList =
    WordList::new("printed generated exported updated created downloaded copyright");

/// Words that say which game or occasion it was, and so are not names: `Practice`, `2nd game`.
pub(crate) static OCCASIONS: WordList = WordList::new(
    "today tonight yesterday practice training league tournament first second third fourth one two three four st nd \
     rd th",
);

/// The number after one of these is a week's.
pub(crate) static WEEKS: WordList = WordList::new("w wk week woche semana semaine vecka uge");

/// A game, in the languages in which a label such as `Spiel 2` would otherwise pass for a bowler.
pub(crate) static GAMES: WordList = WordList::new(
    "game gm g spiel partie partida partita juego jogo spel peli игра ゲーム ゲーム目 게임 局 第局",
);

/// Words that head standard games.
pub(crate) static STANDARD: WordList =
    WordList::new("regular standard individual traditional normal singles");

/// The headers of a column that gives each game's kind.
pub(crate) const KIND_HEADERS: [&str; 6] = ["type", "kind", "format", "mode", "style", "event"];

/// After `Baker`, these show that it is not a surname.
pub(crate) static BAKER_NOUNS: WordList = WordList::new("games format style sets matches");

/// Words that negate what follows: `not no-tap`.
pub(crate) static DENIALS: WordList = WordList::new("no non not");

static AVERAGES: WordList = WordList::new("average avg ave");

/// Words that show an average to be for one night only.
static OF_THE_NIGHT: WordList = WordList::new("new day today night tonight series");

/// A list of words, which match in any letter case.
pub(crate) struct WordList {
    list: &'static str,
    dictionary: OnceLock<Dictionary<()>>,
}

impl WordList {
    const fn new(list: &'static str) -> Self {
        Self { list, dictionary: OnceLock::new() }
    }

    pub(crate) fn has(&self, word: &str) -> bool {
        self.dictionary.get_or_init(|| Dictionary::new([((), self.list)])).get(word).is_some()
    }

    /// Whether any word of `text` is one of them.
    pub(crate) fn are_in(&self, text: &str) -> bool {
        alphabetic_words(text).any(|word| self.has(word))
    }
}

/// The runs of letters in `text`.
pub(crate) fn alphabetic_words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

impl Term {
    /// The term for a word or a phrase, in any case. A space counts only between a phrase's words, so `Mark S` is not
    /// `marks`.
    pub(crate) fn of(phrase: &str) -> Option<Self> {
        static DICTIONARY: LazyLock<Dictionary<Term>> = LazyLock::new(|| Dictionary::new(TERMS));
        DICTIONARY.get(phrase)
    }

    /// Whether it labels a sum.
    pub(crate) fn is_sum(self) -> bool {
        matches!(self, Self::Total | Self::Scratch | Self::Handicap | Self::Series)
    }
}

/// Whether a keyword is written as the name that it also is.
pub(crate) fn is_surname(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && ALSO_NAMES.has(word)
}

/// The terms among the words of `text`, leaving out single letters and words that may be a bowler's name.
pub(crate) fn terms(text: &str) -> impl DoubleEndedIterator<Item = Term> {
    alphabetic_words(text).filter(|word| word.len() > 1 && !is_surname(word)).filter_map(Term::of)
}

/// Whether a word of two letters or more is a term, or labels a figure.
pub(crate) fn is_keyword(word: &str) -> bool {
    word.trim_end_matches('.').len() > 1 && (Term::of(word).is_some() || OTHER_FIGURES.has(word))
}

/// Whether every word of `text` is a keyword, so that it names nobody. Numbers, signs and initials do not count.
pub(crate) fn is_all_terms(text: &str) -> bool {
    let mut words = alphabetic_words(text).filter(|word| word.len() > 1);
    words.clone().all(|word| is_keyword(word) || JOINERS.has(word))
        && words.any(|word| is_keyword(word) && !is_surname(word))
}

/// Whether it is the number of a week: `Wk1` or `Week 12`.
pub(crate) fn is_week(text: &str) -> bool {
    let word = text.trim_end_matches(|c: char| c.is_ascii_digit());
    word.len() < text.len() && !word.contains(char::is_numeric) && WEEKS.has(word)
}

/// Whether a word says that the number beside it is an average or a handicap.
pub(crate) fn labels_average(word: &str) -> bool {
    AVERAGES.has(word) || Term::of(word) == Some(Term::Handicap)
}

/// Whether a cell only says that it is the same as the one above.
pub(crate) fn is_ditto(cell: &str) -> bool {
    matches!(cell, "\"" | "''" | "”" | "〃" | "ditto" | "Ditto" | "same" | "Same")
}

/// Whether a line heads a list of figures that are not games, as `High game` and `Averages` do.
pub(crate) fn is_leaderboard_heading(text: &str) -> bool {
    /// With more words it is the header of a table.
    const MOST_WORDS: usize = 4;
    if alphabetic_words(text).count() > MOST_WORDS || text.contains(char::is_numeric) {
        return false;
    }
    let names_somebody =
        alphabetic_words(text).any(|word| is_surname(word) || Term::of(word) == Some(Term::Name));
    is_other_figure(text) && is_all_terms(text) && !names_somebody
}

/// Whether a header means the average that a handicap is based on, rather than the night's average.
pub(crate) fn is_average(header: &str) -> bool {
    AVERAGES.are_in(header) && !OF_THE_NIGHT.are_in(header)
}

pub(crate) fn is_other_figure(label: &str) -> bool {
    OTHER_FIGURES.are_in(label)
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

/// How much some words look like a name, going by spelling alone. Their position in the sheet makes the final
/// decision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likelihood {
    /// A sentence, or a heading such as `Week 3`.
    #[default]
    No,
    /// A few words that begin as a title does, or end as a place does: `Monday pairs`, or `Sunset Lanes`.
    Slight,
    /// A few other words: `bob`, `mike_92`, or `rain delay`.
    Maybe,
    /// Written as names are, whatever follows the first name: `Ann`, or `Al Good`.
    Sure,
}

/// Stands in a workbook's row for a formula that has no saved result.
pub(crate) const UNSAVED: &str = "#UNSAVED!";

/// Whether a cell is what a spreadsheet shows for a formula that failed.
pub(crate) fn is_error_value(text: &str) -> bool {
    let is_upper_case = |word: &str| {
        !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_uppercase() || b"/0_".contains(&byte))
    };
    text.strip_prefix('#').is_some_and(|word| {
        word == "N/A" || word == "DATA" || word.strip_suffix(['!', '?']).is_some_and(is_upper_case)
    })
}

/// The error for a cell that holds such a value.
pub(crate) fn bad_cell(value: &str) -> Error {
    let error = Error::from(ErrorKind::BadCell);
    match value {
        UNSAVED => error
            .because("its formula was saved without a result")
            .with_help("open the workbook in a spreadsheet program, and save it again"),
        _ => error
            .because(format!("its formula failed with `{value}`"))
            .with_help("fix the formula, or type the value in its place"),
    }
}

/// Whether a header is for dates that are not bowling dates, such as birthdays.
pub(crate) fn is_other_date(header: &str) -> bool {
    ["birth", "born", "dob", "join", "expir"].iter().any(|word| header.to_lowercase().contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keyword_matches_in_any_script_and_case() {
        for word in ["TOTAL", "Ｔｏｔａｌ", "Yhteensä", "ИТОГО", "合計", "Team total:", "TeamTotal"]
        {
            assert_eq!(Term::of(word), Some(Term::Total), "{word}");
        }
        assert!(GAMES.has("ゲーム目"));
    }

    #[test]
    fn the_words_of_a_name_are_not_run_together_into_a_keyword() {
        for name in ["Mark S", "Bo X", "Al Ley"] {
            assert_eq!(Term::of(name), None, "{name}");
        }
    }
}
