//! Decides whose game it is. Layouts only offer names; this is the one place that gives a name to a game.

use crate::card::draft::Draft;
use crate::card::name::NameKey;
use crate::notation::date::{WrittenDate, whole_month};
use crate::sheet::keywords::{FIRST_PERSON, Likelihood, alphabetic_words};
use crate::sheet::row_item::{Name, NameSource, Naming};
use crate::sheet::text::label::{person_in, posted_for, talk};
use crate::sheet::text::names::likelihood;
use crate::{Error, ErrorKind};

/// This many bowlers are remembered, to check whether a message mentions one. A chat seldom has more.
const MOST_REMEMBERED: usize = 32;

/// A name in a box takes no more rows once it has this many bytes.
const LONGEST_BOXED_NAME: usize = 1024;

/// The bowler whom the user has named.
#[derive(Clone, Debug, Default)]
pub(crate) enum NamedBowler {
    #[default]
    Nobody,
    /// For every game that has no other.
    Unnamed(String),
    /// For every game.
    All(String),
}

/// A name that had a line to itself.
#[derive(Debug)]
struct NameLine {
    name: Name,
    line: u64,
    /// Whether a game has taken it.
    is_used: bool,
    /// Whether a header has come since, which makes it likelier to be a title.
    is_above_header: bool,
}

impl NameLine {
    fn is_sender(&self) -> bool {
        self.name.source == NameSource::Sender
    }

    /// Whether a boxed name on this line is the rest of it.
    fn goes_on_at(&self, line: u64) -> bool {
        self.line + 1 == line
            && self.name.source == NameSource::Boxed
            && self.name.text.len() < LONGEST_BOXED_NAME
    }
}

/// The name of the last game at one of the places across a row.
#[derive(Debug, Default)]
struct Carried {
    name: String,
    /// Whether it came from a line above. If so, a name beside the game's totals replaces it.
    is_name_from_above: bool,
}

#[derive(Debug, Default)]
pub(super) struct Names {
    given: NamedBowler,
    name_line: Option<NameLine>,
    /// The last line that may be a new bowler's name, which makes the earlier name doubtful.
    doubtful_line: Option<u64>,
    carried: Vec<Carried>,
    /// The bowler of each frame of the games below.
    lineup: Vec<String>,
    /// Whether a game has had no name at all. After that, a word alone on a line is not taken for a name.
    has_nameless: bool,
    /// Whether a line such as `Game 1: 150` has had no name, as in one bowler's diary.
    is_diary: bool,
    /// The worksheet's name, for as long as it could be the name of its only bowler.
    worksheet: Option<String>,
    has_other_worksheets: bool,
    /// Whether a month that is never a name has been a heading. If so, `April` may be a heading too.
    has_month_headings: bool,
    /// The first few bowlers and senders.
    bowlers: Vec<String>,
}

impl Names {
    pub(super) fn new(given: NamedBowler) -> Self {
        Self { given, ..Self::default() }
    }

    /// Starts afresh. Each of several worksheets may be a bowler's.
    pub(super) fn begin_worksheet(&mut self, name: &str, has_others: bool) {
        *self = Self::new(self.given.clone());
        self.has_other_worksheets = has_others;
        if has_others && !name.contains(char::is_numeric) && likelihood(name) >= Likelihood::Maybe {
            self.worksheet = Some(name.to_owned());
        }
    }

    /// Forgets the carried names at a header. The name above the header still applies if it `is_named`, or was
    /// labelled as the bowler.
    pub(super) fn pass_header(&mut self, is_named: bool) {
        self.carried.clear();
        self.lineup.clear();
        self.has_nameless = false;
        self.is_diary = false;
        self.doubtful_line = None;
        if let Some(name_line) = &mut self.name_line {
            let is_declared = matches!(name_line.name.source, NameSource::Boxed | NameSource::Declared);
            // When each worksheet may be one bowler's, a name inside it wins over the worksheet's name.
            let tops_worksheet = self.has_other_worksheets && name_line.name.likelihood == Likelihood::Sure;
            name_line.is_above_header = !(is_declared || is_named || tops_worksheet);
        }
    }

    pub(super) fn forget(&mut self) {
        self.name_line = None;
        self.doubtful_line = None;
        self.carried.iter_mut().for_each(|carried| carried.name.clear());
    }

    pub(super) fn is_diary(&self) -> bool {
        self.is_diary
    }

    pub(super) fn has_lineup(&self) -> bool {
        !self.lineup.is_empty()
    }

    pub(super) fn set_lineup(&mut self, lineup: Vec<String>) {
        self.lineup = lineup;
    }

    /// Takes a line that is, or may be, a name. Returns whether the games below will have it.
    pub(super) fn offer(&mut self, mut name: Name, line: u64) -> bool {
        self.has_month_headings |= name.likelihood < Likelihood::Sure && whole_month(&name.text).is_some();
        let name_line = self.name_line.as_ref().filter(|name_line| !name_line.is_above_header);
        let unused =
            name_line.filter(|name_line| !name_line.is_used).map(|name_line| name_line.name.likelihood);
        let is_taken = match (name.source, name.likelihood) {
            (NameSource::Boxed | NameSource::Declared | NameSource::Sender, _) => true,
            (NameSource::Stray, Likelihood::Sure) if self.has_nameless => return false,
            (_, Likelihood::Sure) => true,
            // A chat message can continue for any number of lines.
            _ if name_line.is_some_and(NameLine::is_sender) => return false,
            (_, Likelihood::No) if unused.is_some() => return false,
            (source, likelihood) => source == NameSource::Usual && unused < Some(likelihood),
        };
        if !is_taken {
            let would_carry =
                name_line.is_some() || self.carried.iter().any(|carried| !carried.name.is_empty());
            self.doubtful_line = (would_carry || name.source == NameSource::Rival).then_some(line);
            return false;
        }
        if let Some(above) =
            name_line.filter(|above| name.source == NameSource::Boxed && above.goes_on_at(line))
        {
            name.text = format!("{} {}", above.name.text, name.text);
        }
        self.remember(&name.text);
        self.is_diary = false;
        self.name_line = Some(NameLine { name, line, is_used: false, is_above_header: false });
        self.doubtful_line = None;
        true
    }

    /// Takes the sender of a chat message, who is the bowler of what it says.
    pub(super) fn set_sender(&mut self, sender: &str, line: u64) {
        let mut text = self.name_line.take().map(|name_line| name_line.name.text).unwrap_or_default();
        sender.clone_into(&mut text);
        self.offer(Name { text, likelihood: Likelihood::Sure, source: NameSource::Sender }, line);
    }

    fn remember(&mut self, name: &str) {
        if self.bowlers.len() < MOST_REMEMBERED && !self.bowlers.iter().any(|known| known == name) {
            self.bowlers.push(name.to_owned());
        }
    }

    /// Gives a draft its bowler.
    #[inline(always)]
    pub(super) fn give(&mut self, draft: &mut Draft, naming: Naming) {
        if draft.side >= self.carried.len() {
            self.carried.resize_with(draft.side + 1, Carried::default);
        }
        match naming {
            Naming::OnRow
                if self.name_line.as_ref().is_some_and(NameLine::is_sender)
                    && FIRST_PERSON.has(&draft.name) =>
            {
                self.name_from_above(draft, Naming::Unstated)
            }
            Naming::OnRow => self.keep_name_on_row(draft),
            Naming::AfterTalk if !self.give_speaker(draft) => return,
            Naming::AfterTalk => {}
            _ => self.name_from_above(draft, naming),
        }
        // A row named for one member of the lineup is that bowler's individual game.
        if self.has_lineup() && !self.lineup.contains(&draft.name) {
            draft.set_bowlers(self.lineup.clone());
        }
        if self.doubtful_line.is_none() {
            self.give_fallback(draft, naming);
        }
    }

    /// Overrules all that the sheet says of a draft's bowler, if the user has said that every game is one bowler's.
    #[inline(always)]
    pub(super) fn overrule(&self, draft: &mut Draft) {
        if let NamedBowler::All(name) = &self.given {
            set_name(draft, name);
            draft.doubts.retain(|doubt| doubt.kind() != ErrorKind::MixedNames);
        }
    }

    fn keep_name_on_row(&mut self, draft: &Draft) {
        let carried = &mut self.carried[draft.side];
        carried.name.clone_from(&draft.name);
        carried.is_name_from_above = false;
        self.doubtful_line = None;
        self.name_line.take_if(|name_line| !name_line.is_sender());
        if !draft.name.is_empty() {
            self.worksheet = None;
            self.remember(&draft.name);
        }
    }

    /// Gives the speaker a game that has conversation before its marks. Returns false if the words mention someone
    /// else.
    fn give_speaker(&mut self, draft: &mut Draft) -> bool {
        if draft.name.is_empty() {
            self.name_from_above(draft, Naming::Unstated);
        } else {
            self.keep_name_on_row(draft);
        }
        let talk = &draft.text[talk(draft)];
        let is_mentioned = |name: &&str| {
            let first_name = alphabetic_words(name).next().map(NameKey::of);
            alphabetic_words(talk).any(|word| word.len() > 1 && Some(NameKey::of(word)) == first_name)
        };
        let mut mentioned = self
            .bowlers
            .iter()
            .map(String::as_str)
            .filter(is_mentioned)
            .chain(person_in(talk))
            .chain(posted_for(&draft.text));
        let is_speaker =
            |name: &str| name == draft.name || alphabetic_words(&draft.name).any(|word| word == name);
        let Some(other) = mentioned.find(|name| !is_speaker(name)) else { return true };
        let why = format!("the words beside this game mention {other:.60}");
        leave_nameless(draft, why);
        false
    }

    /// Finds a name for a draft whose row does not clearly give one.
    fn name_from_above(&mut self, draft: &mut Draft, naming: Naming) {
        let carried = &mut self.carried[draft.side];
        let name_line =
            self.name_line.as_mut().filter(|name_line| !name_line.is_above_header || naming == Naming::Marks);
        let takes_above =
            name_line.is_some() || matches!(naming, Naming::Blank | Naming::Marks | Naming::Game);
        let is_after = naming == Naming::After;
        carried.is_name_from_above = !is_after;
        match (name_line, self.doubtful_line) {
            (None, _) if is_after => carried.name.clone_from(&draft.name),
            (Some(name_line), _) if is_after && contradicts(name_line, &draft.name) => {
                let why = format!("this game could be {:.60}'s or {:.60}'s", name_line.name.text, draft.name);
                leave_nameless(draft, why);
                name_line.is_used = true;
            }
            (_, Some(line)) if takes_above || carried.name.is_empty() => {
                leave_nameless(draft, format!("line {line} may or may not be the name of this game's bowler"))
            }
            (Some(name_line), _)
                if may_be_month(&name_line.name, &draft.facts.date, self.has_month_headings) =>
            {
                leave_nameless(draft, format!("`{}` could be a bowler or a month", name_line.name.text));
            }
            (Some(name_line), _) => {
                set_name(draft, &name_line.name.text);
                name_line.is_used = true;
                self.worksheet = None;
            }
            (None, _) if naming == Naming::Marks => draft.name.clone_from(&carried.name),
            (None, _) if naming == Naming::Game && carried.name.is_empty() => self.is_diary = true,
            (None, _) if naming == Naming::Game && self.is_diary => {
                let why = format!(
                    "this game could be {:.60}'s, but similar games above have no name",
                    carried.name
                );
                leave_nameless(draft, why);
            }
            (None, _) if takes_above => set_name(draft, &carried.name),
            (None, _) => {
                self.has_nameless = true;
                self.doubtful_line = None;
                carried.name.clear();
            }
        }
    }

    /// Gives a draft that has no bowler the worksheet's name, or the default name from the user.
    #[inline(always)]
    fn give_fallback(&self, draft: &mut Draft, naming: Naming) {
        match (&self.worksheet, &self.given) {
            (None, NamedBowler::Nobody | NamedBowler::All(_)) => {}
            (_, NamedBowler::Unnamed(name)) if !draft.bowler().is_empty() => {
                warn_if_diary_note(draft, naming, name)
            }
            _ if !draft.bowler().is_empty() => {}
            (Some(worksheet), NamedBowler::Unnamed(name)) if whole_month(worksheet).is_some() => {
                set_name(draft, name)
            }
            (Some(worksheet), _) if is_month_of(worksheet, &draft.facts.date) => {
                leave_nameless(
                    draft,
                    format!("the worksheet's name, `{worksheet}`, could be a bowler or a month"),
                );
            }
            (Some(name), _) | (None, NamedBowler::Unnamed(name)) => set_name(draft, name),
        }
    }

    pub(super) fn is_name_from_above(&self, place: usize) -> bool {
        self.carried.get(place).is_some_and(|carried| carried.is_name_from_above)
    }

    /// A word before a game's totals is its bowler, unless it has one from its own row or from a line above.
    pub(super) fn give_from_totals(&mut self, draft: &mut Draft, word: &str) {
        let is_from_name_line =
            self.name_line.as_ref().is_some_and(|name_line| name_line.name.text == draft.name);
        if self.is_name_from_above(draft.side) && !is_from_name_line && likelihood(word) > Likelihood::No {
            set_name(draft, word);
            word.clone_into(&mut self.carried[draft.side].name);
        }
    }
}

/// Whether a name after the marks could be the bowler instead of the name above. Directly under a name, it is only
/// a remark.
fn contradicts(name_line: &NameLine, name: &str) -> bool {
    name_line.name.text != name && (name_line.is_used || name_line.is_sender())
}

/// Whether a line such as `April` may be the month of the games below it, and not their bowler.
fn may_be_month(name: &Name, date: &str, has_month_headings: bool) -> bool {
    let is_unlabelled = matches!(name.source, NameSource::Stray | NameSource::Usual);
    let is_like_other_headings = || has_month_headings && whole_month(&name.text).is_some();
    is_unlabelled && (is_month_of(&name.text, date) || is_like_other_headings())
}

/// Whether a name, such as `May`, could be the month of this date.
fn is_month_of(name: &str, date: &str) -> bool {
    let Some(month) = whole_month(name) else { return false };
    match WrittenDate::of(date) {
        Some(WrittenDate { numbers: [first, _], is_ordered: true, .. }) => first == month,
        Some(WrittenDate { numbers, .. }) => numbers.contains(&month),
        None => false,
    }
}

/// Warns when words beside a date, in the diary of the bowler `named`, were taken for a name but could be a note.
fn warn_if_diary_note(draft: &mut Draft, naming: Naming, named: &str) {
    if naming != Naming::OnRow || draft.facts.date.is_empty() {
        return;
    }
    if likelihood(&draft.name) < Likelihood::Sure && NameKey::of(&draft.name) != NameKey::of(named) {
        let why =
            format!("`{:.60}` was read as this game's bowler, so the name you gave was not used", draft.name);
        let warning = Error::from(ErrorKind::MixedNames).because(why);
        draft.doubt(
            warning.with_help("if it is a note, move it to the end of the line, after a `#`"),
            0..draft.text.len(),
        );
    }
}

fn set_name(draft: &mut Draft, name: &str) {
    if !name.is_empty() {
        name.clone_into(&mut draft.name);
        draft.is_only_labelled = false;
    }
}

fn leave_nameless(draft: &mut Draft, why: String) {
    if !draft.is_only_labelled {
        draft.name.clear();
    }
    let warning =
        Error::from(ErrorKind::MixedNames).because(format!("{why}, so the game was left without a bowler"));
    draft.doubt(
        warning
            .with_help("start the line with the bowler's name, as in `Ann: X 7/`, or put `#` before a note"),
        0..draft.text.len(),
    );
}
