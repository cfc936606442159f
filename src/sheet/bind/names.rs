//! Whose game it is. This is the one place that gives a game any name or fact that is not on its own row.

use crate::card::draft::Draft;
use crate::card::name::NameKey;
use crate::notation::date::{WrittenDate, find_date, find_years, is_vague_date, whole_month};
use crate::notation::facts::Facts;
use crate::sheet::found::{Name, NameSource, Naming};
use crate::sheet::keywords::{Likelihood, is_all_terms, is_week};
use crate::sheet::text::kinds::spoken_of;
use crate::sheet::text::names::likelihood;
use crate::{Error, ErrorKind, GameKind};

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

/// What holds for the rows beneath, at one of the places across a row where a game can stand.
#[derive(Debug, Default)]
struct Carried {
    name: String,
    facts: Facts,
    /// Whether the last game's name came from above, so that one on its totals wins.
    is_borrowed: bool,
}

#[derive(Debug, Default)]
pub(super) struct Names {
    caption: Option<Caption>,
    /// The last line that could be another name than the one that would be carried past it.
    rival: Option<u64>,
    carried: Vec<Carried>,
    /// The date and team that lines above have given.
    facts: Facts,
    /// Whether a game has come since a line last gave the date.
    is_date_used: bool,
    /// Whether the kind in `facts` is a title's, which holds to the end, and not that of one night.
    is_kind_titled: bool,
    is_kind_used: bool,
    /// The bowler of each frame of the games beneath.
    lineup: Vec<String>,
    /// Whether a game has had no name at all. After that, a word on a line is no name either.
    has_nameless: bool,
    /// The worksheet's name, while it may be the one bowler's whose worksheet this is.
    worksheet: Option<String>,
    has_other_worksheets: bool,
    /// The first few who have sent messages, of whom another's message may speak.
    senders: Vec<String>,
    /// The bowler of every game that has none.
    fallback: String,
}

impl Names {
    pub(super) fn new(fallback: &str) -> Self {
        Self { fallback: fallback.to_owned(), ..Self::default() }
    }

    /// Starts afresh. Each of several worksheets may be a bowler's.
    pub(super) fn begin_worksheet(&mut self, name: &str, has_others: bool) {
        let is_name = has_others && !name.contains(char::is_numeric) && likelihood(name) >= Likelihood::Maybe;
        *self = Self {
            worksheet: is_name.then(|| name.to_owned()),
            has_other_worksheets: has_others,
            ..Self::new(&self.fallback)
        };
        self.facts.years = find_years(name);
        if let Some(kind) = spoken_of(name) {
            self.set_kind(kind, true);
        }
        self.facts.date = find_date(name).map_or("", |(date, _)| &name[date]).to_owned();
    }

    /// A header ends what was carried. The name above it is its bowler's only if it `is_named`, or was declared so.
    pub(super) fn pass_header(&mut self, is_named: bool) {
        if self.facts.kind == GameKind::Baker {
            self.end_night();
        }
        self.carried.clear();
        self.lineup.clear();
        (self.has_nameless, self.rival) = (false, None);
        if let Some(caption) = &mut self.caption {
            let is_declared = matches!(caption.name.source, NameSource::Boxed | NameSource::Declared);
            // Where each worksheet may be a bowler's, a name in it counts for more than its own.
            let tops_worksheet = self.has_other_worksheets && caption.name.likelihood == Likelihood::Sure;
            caption.is_above_header = !(is_declared || is_named || tops_worksheet);
        }
    }

    pub(super) fn forget(&mut self) {
        (self.caption, self.rival) = (None, None);
        self.carried.iter_mut().for_each(|carried| carried.name.clear());
    }

    pub(super) fn set_facts(&mut self, date: Option<String>, team: Option<String>) {
        if let Some(date) = date {
            self.end_night();
            self.facts.period = None;
            (self.facts.date, self.is_date_used) = (date, false);
            self.carried.iter_mut().for_each(|carried| carried.facts.date.clear());
        }
        if let Some(team) = team {
            self.facts.team = team;
            self.carried.iter_mut().for_each(|carried| carried.facts.team.clear());
        }
    }

    /// A heading such as `Week 2` or `Thursday` ends the date of the games above it.
    pub(super) fn pass_text(&mut self, text: &str) {
        let heading = text.trim_matches(|c: char| !c.is_alphanumeric());
        if heading.len() < 24 && (is_week(heading) || is_vague_date(heading)) {
            if self.is_date_used {
                self.set_facts(Some(String::new()), None);
            }
            self.facts.period = self.facts.date.is_empty().then(|| heading.into());
        } else if self.has_kind() && is_all_terms(heading) {
            self.end_night();
        }
    }

    /// Takes the games beneath for this kind. Returns whether that is all of them, as under a title.
    pub(super) fn set_kind(&mut self, kind: GameKind, may_be_title: bool) -> bool {
        let is_first = !self.is_date_used && self.facts.date.is_empty() && self.carried.is_empty();
        self.is_kind_titled = (self.is_kind_titled && kind == self.facts.kind) || (may_be_title && is_first);
        (self.facts.kind, self.is_kind_used) = (kind, false);
        self.is_kind_titled
    }

    pub(super) fn has_kind(&self) -> bool {
        self.facts.kind != GameKind::Standard
    }

    fn end_night(&mut self) {
        if self.is_kind_used && !self.is_kind_titled {
            self.facts.kind = GameKind::Standard;
        }
    }

    pub(super) fn has_lineup(&self) -> bool {
        !self.lineup.is_empty()
    }

    pub(super) fn set_lineup(&mut self, lineup: Vec<String>) {
        self.lineup = lineup;
    }

    pub(super) fn forget_facts(&mut self) {
        self.carried.iter_mut().for_each(|carried| carried.facts.clear());
    }

    pub(super) fn set_years(&mut self, years: [u16; 2]) {
        self.facts.years = Some(years);
    }

    /// Hears of a line that is, or may be, a name. Returns whether the games beneath will take it.
    pub(super) fn hear(&mut self, mut name: Name, line: u64) -> bool {
        let caption = self.caption.as_ref().filter(|caption| !caption.is_above_header);
        let (is_in_message, fresh) = (
            caption.is_some_and(|caption| caption.name.source == NameSource::Sender),
            caption.filter(|caption| !caption.is_used),
        );
        let is_taken = match (name.source, name.likelihood) {
            (NameSource::Boxed | NameSource::Declared | NameSource::Sender, _) => true,
            (NameSource::Stray, Likelihood::Sure) if self.has_nameless => return false,
            (_, Likelihood::Sure) => true,
            _ if is_in_message => return false,
            (_, Likelihood::No) if fresh.is_some() => return false,
            (source, likelihood) => {
                source == NameSource::Usual && fresh.is_none_or(|fresh| fresh.name.likelihood < likelihood)
            }
        };
        if !is_taken {
            let would_carry =
                caption.is_some() || self.carried.iter().any(|carried| !carried.name.is_empty());
            self.rival = (would_carry || name.source == NameSource::Rival).then_some(line);
            return false;
        }
        if name.source == NameSource::Sender && self.senders.len() < 32 && !self.senders.contains(&name.text)
        {
            self.senders.push(name.text.clone());
        }
        let is_box_above = |above: &&Caption| {
            above.line + 1 == line && above.name.source == NameSource::Boxed && above.name.text.len() < 1024
        };
        if let Some(above) = caption.filter(is_box_above).filter(|_| name.source == NameSource::Boxed) {
            name.text = format!("{} {}", above.name.text, name.text);
        }
        (self.caption, self.rival) =
            (Some(Caption { name, line, is_used: false, is_above_header: false }), None);
        true
    }

    /// Gives a draft its bowler, date and team.
    #[inline(always)]
    pub(super) fn give(&mut self, draft: &mut Draft, naming: Naming) {
        if draft.place >= self.carried.len() {
            self.carried.resize_with(draft.place + 1, Carried::default);
        }
        if naming == Naming::Own {
            let carried = &mut self.carried[draft.place];
            carried.name.clone_from(&draft.name);
            (carried.is_borrowed, self.rival) = (false, None);
            self.worksheet.take_if(|_| !draft.name.is_empty());
            self.caption.take_if(|caption| caption.name.source != NameSource::Sender);
        } else {
            self.borrow(draft, naming);
        }
        self.give_facts(draft, naming);
        // A row that has the name of one of them is that bowler's own game.
        if self.has_lineup() && !self.lineup.contains(&draft.name) {
            draft.set_bowlers(self.lineup.clone());
        }
        if self.rival.is_none() && (self.worksheet.is_some() || !self.fallback.is_empty()) {
            self.give_fallback(draft, naming);
        }
    }

    /// Gives a draft with no bowler the worksheet's, or the one that was named for all such.
    fn give_fallback(&self, draft: &mut Draft, naming: Naming) {
        if !draft.bowler().is_empty() {
            if naming == Naming::Own
                && !draft.facts.date.is_empty()
                && likelihood(&draft.name) < Likelihood::Sure
                && NameKey::of(&draft.name) != NameKey::of(&self.fallback)
            {
                let why =
                    format!("`{:.60}` was taken for its bowler, and not the one who was named", draft.name);
                let warning = Error::from(ErrorKind::MixedNames)
                    .because(why)
                    .with_help("if it is a note, write it last, after `#`");
                draft.doubt(warning, 0..draft.text.len());
            }
            return;
        }
        let is_in = |month: u8| {
            WrittenDate::of(&draft.facts.date).is_some_and(|date| {
                date.numbers[0] == month || (!date.is_ordered && date.numbers[1] == month)
            })
        };
        match self.worksheet.as_ref().map(|name| (name, whole_month(name))) {
            Some((name, Some(month))) if self.fallback.is_empty() && is_in(month) => {
                leave_nameless(draft, format!("the worksheet `{name}` may be its bowler's or its month's"))
            }
            Some((name, month)) if month.is_none() || self.fallback.is_empty() => name_it(draft, name),
            _ => name_it(draft, &self.fallback),
        }
    }

    /// Names a draft whose own row does not surely name it.
    fn borrow(&mut self, draft: &mut Draft, naming: Naming) {
        let carried = &mut self.carried[draft.place];
        let caption =
            self.caption.as_mut().filter(|caption| !caption.is_above_header || naming == Naming::Marks);
        let takes_above = caption.is_some() || matches!(naming, Naming::Blank | Naming::Marks | Naming::Game);
        carried.is_borrowed = naming != Naming::After;
        let is_spoken_of =
            |sender: &String| draft.name.split(' ').any(|word| sender.split(' ').next() == Some(word));
        let spoken_of =
            self.senders.iter().filter(|_| !draft.name.is_empty()).find(|sender| is_spoken_of(sender));
        let other = spoken_of.unwrap_or(&draft.name);
        match (caption, self.rival) {
            (None, _) if naming == Naming::After => carried.name.clone_from(&draft.name),
            (Some(caption), _)
                if (naming == Naming::After || spoken_of.is_some())
                    && caption.name.text != *other
                    && (caption.is_used || caption.name.source == NameSource::Sender) =>
            {
                let why = format!("it could be {:.60}'s, or {other:.60}'s", caption.name.text);
                leave_nameless(draft, why);
                caption.is_used = true;
            }
            (_, Some(line)) if takes_above || carried.name.is_empty() => {
                leave_nameless(draft, format!("line {line} may or may not be its bowler's name"))
            }
            (Some(caption), _) => {
                name_it(draft, &caption.name.text);
                (caption.is_used, self.worksheet) = (true, None);
            }
            (None, _) if naming == Naming::Marks => draft.name.clone_from(&carried.name),
            (None, _) if takes_above => name_it(draft, &carried.name),
            (None, _) => {
                (self.has_nameless, self.rival) = (true, None);
                carried.name.clear();
            }
        }
    }

    /// A date or a team that is written once, or in a merged cell, holds for the rows beneath.
    #[inline(always)]
    fn give_facts(&mut self, draft: &mut Draft, naming: Naming) {
        let (own, last, above) = (&mut draft.facts, &mut self.carried[draft.place].facts, &self.facts);
        if own.listed.is_some() {
            return;
        }
        (own.years, own.kind) = (above.years, own.kind.max(above.kind));
        own.period.clone_from(&above.period);
        (self.is_date_used, self.is_kind_used) = (true, true);
        for (own, last, above) in
            [(&mut own.date, &mut last.date, &above.date), (&mut own.team, &mut last.team, &above.team)]
        {
            if !own.is_empty() {
                last.clone_from(own);
            } else if last.len() + above.len() > 0 {
                own.clone_from(if last.is_empty() || naming == Naming::Bare { above } else { last });
            }
        }
    }

    pub(super) fn is_borrowed(&self, place: usize) -> bool {
        self.carried.get(place).is_some_and(|carried| carried.is_borrowed)
    }

    /// A word before a game's totals is its bowler, unless it has one from its own row or from a line above.
    pub(super) fn give_from_totals(&mut self, draft: &mut Draft, word: &str) {
        let is_captioned = self.caption.as_ref().is_some_and(|caption| caption.name.text == draft.name);
        if self.is_borrowed(draft.place) && !is_captioned && likelihood(word) > Likelihood::No {
            name_it(draft, word);
            word.clone_into(&mut self.carried[draft.place].name);
        }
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
    let warning = Error::from(ErrorKind::MixedNames).because(format!("{why}, so it was given to nobody"));
    draft.doubt(
        warning.with_help("write the name and a colon before the marks, or `#` before a note"),
        0..draft.text.len(),
    );
}
