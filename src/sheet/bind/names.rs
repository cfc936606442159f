//! Whose game it is. A reader only offers names; this is the one place that decides which a game takes.

use crate::card::draft::Draft;
use crate::card::name::NameKey;
use crate::notation::date::{WrittenDate, whole_month};
use crate::sheet::found::{Name, NameSource, Naming};
use crate::sheet::keywords::{FIRST_PERSON, Likelihood, spelled_words};
use crate::sheet::text::label::{person_in, posted_for, talk};
use crate::sheet::text::names::likelihood;
use crate::{Error, ErrorKind};

/// So many of a sheet's bowlers are remembered, to see whether talk mentions one. A chat seldom has more.
const MOST_REMEMBERED: usize = 32;

/// A name in a box takes no more rows once it has this many bytes.
const LONGEST_BOXED_NAME: usize = 1024;

/// The bowler whom the user has named.
#[derive(Clone, Debug, Default)]
pub(crate) enum Given {
    #[default]
    Nobody,
    /// For every game that has no other.
    Unnamed(String),
    /// For every game.
    All(String),
}

/// A name that had a line to itself.
#[derive(Debug)]
struct Caption {
    name: Name,
    line: u64,
    /// Whether a game has taken it.
    is_used: bool,
    /// Whether a header has come since, which makes it likelier to be a title.
    is_above_header: bool,
}

impl Caption {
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
    /// Whether it came from above, so that one on the game's totals wins.
    is_borrowed: bool,
}

#[derive(Debug, Default)]
pub(super) struct Names {
    given: Given,
    caption: Option<Caption>,
    /// The last line that could be another name than the one that would be carried past it.
    rival: Option<u64>,
    carried: Vec<Carried>,
    /// The bowler of each frame of the games beneath.
    lineup: Vec<String>,
    /// Whether a game has had no name at all. After that, a word on a line is no name either.
    has_nameless: bool,
    /// Whether a line such as `Game 1: 150` has had no name, as in one bowler's diary.
    is_diary: bool,
    /// The worksheet's name, while it may be the one bowler's whose worksheet this is.
    worksheet: Option<String>,
    has_other_worksheets: bool,
    /// Whether a line has been a month that is nobody's name, so that `April` may be one too.
    has_month_headings: bool,
    /// The first few bowlers and senders.
    bowlers: Vec<String>,
}

impl Names {
    pub(super) fn new(given: Given) -> Self {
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

    /// A header ends what was carried. The name above it is its bowler's only if it `is_named`, or was declared so.
    pub(super) fn pass_header(&mut self, is_named: bool) {
        self.carried.clear();
        self.lineup.clear();
        self.has_nameless = false;
        self.is_diary = false;
        self.rival = None;
        if let Some(caption) = &mut self.caption {
            let is_declared = matches!(caption.name.source, NameSource::Boxed | NameSource::Declared);
            // Where each worksheet may be a bowler's, a name in it counts for more than its own.
            let tops_worksheet = self.has_other_worksheets && caption.name.likelihood == Likelihood::Sure;
            caption.is_above_header = !(is_declared || is_named || tops_worksheet);
        }
    }

    pub(super) fn forget(&mut self) {
        self.caption = None;
        self.rival = None;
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

    /// Takes a line that is, or may be, a name. Returns whether the games beneath will have it.
    pub(super) fn offer(&mut self, mut name: Name, line: u64) -> bool {
        self.has_month_headings |= name.likelihood < Likelihood::Sure && whole_month(&name.text).is_some();
        let caption = self.caption.as_ref().filter(|caption| !caption.is_above_header);
        let unused = caption.filter(|caption| !caption.is_used).map(|caption| caption.name.likelihood);
        let is_taken = match (name.source, name.likelihood) {
            (NameSource::Boxed | NameSource::Declared | NameSource::Sender, _) => true,
            (NameSource::Stray, Likelihood::Sure) if self.has_nameless => return false,
            (_, Likelihood::Sure) => true,
            // A message goes on for as many lines as it likes.
            _ if caption.is_some_and(Caption::is_sender) => return false,
            (_, Likelihood::No) if unused.is_some() => return false,
            (source, likelihood) => source == NameSource::Usual && unused < Some(likelihood),
        };
        if !is_taken {
            let would_carry =
                caption.is_some() || self.carried.iter().any(|carried| !carried.name.is_empty());
            self.rival = (would_carry || name.source == NameSource::Rival).then_some(line);
            return false;
        }
        if let Some(above) =
            caption.filter(|above| name.source == NameSource::Boxed && above.goes_on_at(line))
        {
            name.text = format!("{} {}", above.name.text, name.text);
        }
        self.remember(&name.text);
        self.is_diary = false;
        self.caption = Some(Caption { name, line, is_used: false, is_above_header: false });
        self.rival = None;
        true
    }

    /// Takes the sender of a chat message, who is the bowler of what it says.
    pub(super) fn set_sender(&mut self, sender: &str, line: u64) {
        let mut text = self.caption.take().map(|caption| caption.name.text).unwrap_or_default();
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
            Naming::Own
                if self.caption.as_ref().is_some_and(Caption::is_sender) && FIRST_PERSON.has(&draft.name) =>
            {
                self.borrow(draft, Naming::Bare)
            }
            Naming::Own => self.keep_own(draft),
            Naming::Spoken if !self.give_speaker(draft) => return,
            Naming::Spoken => {}
            _ => self.borrow(draft, naming),
        }
        // A row that has the name of one of them is that bowler's own game.
        if self.has_lineup() && !self.lineup.contains(&draft.name) {
            draft.set_bowlers(self.lineup.clone());
        }
        if self.rival.is_none() {
            self.give_fallback(draft, naming);
        }
    }

    /// Overrules all that the sheet says of a draft's bowler, if the user has said that every game is one bowler's.
    #[inline(always)]
    pub(super) fn overrule(&self, draft: &mut Draft) {
        if let Given::All(name) = &self.given {
            name_it(draft, name);
            draft.doubts.retain(|doubt| doubt.kind() != ErrorKind::MixedNames);
        }
    }

    fn keep_own(&mut self, draft: &Draft) {
        let carried = &mut self.carried[draft.side];
        carried.name.clone_from(&draft.name);
        carried.is_borrowed = false;
        self.rival = None;
        self.caption.take_if(|caption| !caption.is_sender());
        if !draft.name.is_empty() {
            self.worksheet = None;
            self.remember(&draft.name);
        }
    }

    /// Gives a game with talk before its marks to the speaker. Returns false if the talk names somebody else.
    fn give_speaker(&mut self, draft: &mut Draft) -> bool {
        if draft.name.is_empty() {
            self.borrow(draft, Naming::Bare);
        } else {
            self.keep_own(draft);
        }
        let talk = &draft.text[talk(draft)];
        let is_mentioned = |name: &&str| {
            let first_name = spelled_words(name).next().map(NameKey::of);
            spelled_words(talk).any(|word| word.len() > 1 && Some(NameKey::of(word)) == first_name)
        };
        let mut mentioned = self
            .bowlers
            .iter()
            .map(String::as_str)
            .filter(is_mentioned)
            .chain(person_in(talk))
            .chain(posted_for(&draft.text));
        let is_speaker =
            |name: &str| name == draft.name || spelled_words(&draft.name).any(|word| word == name);
        let Some(other) = mentioned.find(|name| !is_speaker(name)) else { return true };
        let why = format!("the words beside this game mention {other:.60}");
        leave_nameless(draft, why);
        false
    }

    /// Names a draft whose own row does not surely name it.
    fn borrow(&mut self, draft: &mut Draft, naming: Naming) {
        let carried = &mut self.carried[draft.side];
        let caption =
            self.caption.as_mut().filter(|caption| !caption.is_above_header || naming == Naming::Marks);
        let takes_above = caption.is_some() || matches!(naming, Naming::Blank | Naming::Marks | Naming::Game);
        let is_after = naming == Naming::After;
        carried.is_borrowed = !is_after;
        match (caption, self.rival) {
            (None, _) if is_after => carried.name.clone_from(&draft.name),
            (Some(caption), _) if is_after && contradicts(caption, &draft.name) => {
                let why = format!("this game could be {:.60}'s or {:.60}'s", caption.name.text, draft.name);
                leave_nameless(draft, why);
                caption.is_used = true;
            }
            (_, Some(line)) if takes_above || carried.name.is_empty() => {
                leave_nameless(draft, format!("line {line} may or may not be the name of this game's bowler"))
            }
            (Some(caption), _) if may_be_month(&caption.name, &draft.facts.date, self.has_month_headings) => {
                leave_nameless(draft, format!("`{}` could be a bowler or a month", caption.name.text));
            }
            (Some(caption), _) => {
                name_it(draft, &caption.name.text);
                caption.is_used = true;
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
            (None, _) if takes_above => name_it(draft, &carried.name),
            (None, _) => {
                self.has_nameless = true;
                self.rival = None;
                carried.name.clear();
            }
        }
    }

    /// Gives a draft with no bowler the worksheet's, or the one whom the user has named for all such.
    #[inline(always)]
    fn give_fallback(&self, draft: &mut Draft, naming: Naming) {
        match (&self.worksheet, &self.given) {
            (None, Given::Nobody | Given::All(_)) => {}
            (_, Given::Unnamed(name)) if !draft.bowler().is_empty() => doubt_diary_note(draft, naming, name),
            _ if !draft.bowler().is_empty() => {}
            (Some(worksheet), Given::Unnamed(name)) if whole_month(worksheet).is_some() => {
                name_it(draft, name)
            }
            (Some(worksheet), _) if is_month_of(worksheet, &draft.facts.date) => {
                leave_nameless(
                    draft,
                    format!("the worksheet's name, `{worksheet}`, could be a bowler or a month"),
                );
            }
            (Some(name), _) | (None, Given::Unnamed(name)) => name_it(draft, name),
        }
    }

    pub(super) fn is_borrowed(&self, place: usize) -> bool {
        self.carried.get(place).is_some_and(|carried| carried.is_borrowed)
    }

    /// A word before a game's totals is its bowler, unless it has one from its own row or from a line above.
    pub(super) fn give_from_totals(&mut self, draft: &mut Draft, word: &str) {
        let is_captioned = self.caption.as_ref().is_some_and(|caption| caption.name.text == draft.name);
        if self.is_borrowed(draft.side) && !is_captioned && likelihood(word) > Likelihood::No {
            name_it(draft, word);
            word.clone_into(&mut self.carried[draft.side].name);
        }
    }
}

/// Whether a name after the marks may be the bowler, and not the one above. Right under a name it is a remark.
fn contradicts(caption: &Caption, name: &str) -> bool {
    caption.name.text != name && (caption.is_used || caption.is_sender())
}

/// Whether a line such as `April` may be the month of the games beneath it, and not their bowler.
fn may_be_month(name: &Name, date: &str, has_month_headings: bool) -> bool {
    let is_unlabelled = matches!(name.source, NameSource::Stray | NameSource::Usual);
    is_unlabelled
        && (is_month_of(&name.text, date) || (has_month_headings && whole_month(&name.text).is_some()))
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

/// In the diary of the bowler `named`, words beside a date that are not surely a name may be a note.
fn doubt_diary_note(draft: &mut Draft, naming: Naming, named: &str) {
    if naming != Naming::Own || draft.facts.date.is_empty() {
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

fn name_it(draft: &mut Draft, name: &str) {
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
