//! What a game inherits from the JSON objects around it: its bowler, its date, its team and its rules.

use bumpalo::Bump;
use bumpalo::collections::String as ArenaString;

use super::racks;
use super::tree::{Node, Value, heading_of};
use crate::card::draft::Draft;
use crate::notation::date::{day_key, is_whole_date};
use crate::notation::facts::{Facts, Listing, Status};
use crate::sheet::absence::{Question, clearest, is_absent};
use crate::sheet::keywords::{is_other_date, is_surname};
use crate::sheet::part::figure::handicap;
use crate::sheet::text::cells::is_wordy;
use crate::sheet::text::column_heading::Heading;
use crate::{GameKind, NoTap, Scoring};

/// A value of this many bytes is too long to be a date, a team or a game's number. An id is cut to this length.
const LONGEST_FACT: usize = 80;

/// The keys under which chat exports have what a message says, and who sent it.
const MESSAGE_KEYS: [&str; 4] = ["text", "content", "message", "body"];
const SENDER_KEYS: [&str; 4] = ["from", "sender", "sender_name", "author"];

/// Its texts are borrowed while a record is read, and owned by a long list, which outlasts its records.
#[derive(Clone, Copy, Default)]
pub(super) struct Inherited<Text> {
    pub(super) name: Text,
    date: Text,
    team: Text,
    game: Text,
    /// The day in a record that tenpin wrote.
    day: Option<Text>,
    pub(super) stated: Stated,
    /// Whether the other records in its list have names. If so, a record without one does not inherit the outer
    /// name.
    pub(super) among_named: bool,
    /// Whether it is inside a record that is a game, so that its figures are that game's.
    pub(super) within_game: bool,
}

/// What is inherited besides texts.
#[derive(Clone, Copy, Default)]
pub(super) struct Stated {
    pub(super) handicap: Option<i32>,
    pub(super) absence: Option<Status>,
    pub(super) no_tap: Option<NoTap>,
    pub(super) scoring: Option<Scoring>,
    kind: GameKind,
    /// The status in a record that tenpin wrote.
    pub(super) listed: Option<Status>,
}

impl<Text> Inherited<Text> {
    pub(super) fn map<'a, Other>(&'a self, change: impl Fn(&'a Text) -> Other) -> Inherited<Other> {
        Inherited {
            name: change(&self.name),
            date: change(&self.date),
            team: change(&self.team),
            game: change(&self.game),
            day: self.day.as_ref().map(change),
            stated: self.stated,
            among_named: self.among_named,
            within_game: self.within_game,
        }
    }
}

impl<'a> Inherited<&'a str> {
    /// The context inside the value of `key`.
    pub(super) fn under_key(self, key: Option<&'a str>, is_name: bool) -> Self {
        match key {
            Some(date) if is_whole_date(date) => Self { date, ..self },
            Some(name) if is_name || is_name_alone(name) => Self { name, ..self },
            _ => self,
        }
    }

    /// The context inside a record.
    pub(super) fn inside(mut self, arena: &'a Bump, text: &'a str, record: &Node<'a>) -> Self {
        let fact = |wanted| scalar(text, record, wanted).filter(|written| written.len() < LONGEST_FACT);
        self.date = fact(Heading::Date).unwrap_or(self.date);
        self.team = fact(Heading::Team).unwrap_or(self.team);
        self.game = fact(Heading::Game(None)).filter(|game| game.parse::<u32>().is_ok()).unwrap_or(self.game);
        self.read_rules(text, record);
        if let Some(name) =
            name_in(arena, text, record).or_else(|| self.among_named.then(|| id(text, record)))
        {
            // The name around a bowler's is the team's, unless it is another bowler's.
            let outer = std::mem::replace(&mut self.name, name);
            if self.team.is_empty() && !self.within_game {
                self.team = outer;
            }
            self.within_game = false;
        }
        Self { among_named: false, ..self }
    }

    /// Reads how a record's games are scored, and whether they count.
    fn read_rules(&mut self, text: &'a str, record: &Node<'a>) {
        let text_of = |key: &str| Some(record.get(key)?.text(text));
        let (kind, no_tap) = racks::kind(text, record);
        let stated = &mut self.stated;
        stated.handicap = scalar(text, record, Heading::Handicap).and_then(handicap);
        stated.absence = absence(text, record).or(stated.absence);
        stated.no_tap = no_tap.or(stated.no_tap);
        stated.scoring = text_of("scoring").and_then(Scoring::of).or(stated.scoring);
        stated.kind = stated.kind.max(kind);
        // The records of `tenpin games` and `tenpin score` are taken as they are.
        (stated.listed, self.day) = match text_of("kind").and(text_of("status")).and_then(Status::of) {
            Some(status) => (Some(status), text_of("day")),
            None if is_scored_record(record) => (Some(Status::Bowled), None),
            None => return,
        };
        stated.kind = text_of("kind").and_then(GameKind::of).unwrap_or_default();
        self.game = text_of("game").unwrap_or(self.game);
    }

    /// A value of an undated record that is another day than the one it inherits, as `"played_at"` may be.
    pub(super) fn other_day<'b>(&self, record: &Node<'b>) -> Option<&'b Node<'b>> {
        let is_inherited =
            !self.date.is_empty() && record.headed(|key| key == Heading::Date).next().is_none();
        let is_other_day = |entry: &&Node| match entry.value {
            Value::Text(text) => {
                is_whole_date(text) && !is_other_date(entry.key) && day_key(text) != day_key(self.date)
            }
            _ => false,
        };
        is_inherited.then(|| record.headed(Heading::is_unknown).find(is_other_day))?
    }

    /// Gives a draft all of it but its scoring and its absence. What it lacks is left as the draft has it.
    pub(super) fn give(&self, draft: &mut Draft) {
        draft.is_only_labelled &= self.name.is_empty();
        let Facts { date, team, game, handicap, kind, listed, .. } = &mut draft.facts;
        for (own, around) in
            [(&mut draft.name, self.name), (date, self.date), (team, self.team), (game, self.game)]
        {
            if !around.is_empty() {
                around.clone_into(own);
            }
        }
        (*handicap, *kind) = (self.stated.handicap, self.stated.kind);
        *listed =
            self.stated.listed.map(|status| Box::new(Listing { status, day: self.day.map(str::to_owned) }));
    }
}

/// The first value with this heading that is not a list or an object.
fn scalar<'a>(text: &'a str, record: &Node<'a>, wanted: Heading) -> Option<&'a str> {
    record.headed(|key| key == wanted).find(|value| value.is_scalar()).map(|value| value.text(text))
}

fn absence(text: &str, record: &Node) -> Option<Status> {
    let answers = record.headed(|key| key != Heading::Team).filter(|value| value.is_scalar());
    clearest(answers.filter_map(|value| match value.heading {
        Heading::Name => is_absent(value.text(text)).then_some(Status::Blind),
        _ => Question::of(value.key).answered(value.text(text)),
    }))
}

fn name_in<'a>(arena: &'a Bump, text: &'a str, record: &Node<'a>) -> Option<&'a str> {
    // `"player": {"name": "Ann"}` names the record that it stands in.
    let inner =
        || record.headed(|key| key == Heading::Name).find_map(|object| scalar(text, object, Heading::Name));
    let joined = || {
        let mut parts = record.headed(|key| key == Heading::NamePart).filter(|part| part.is_scalar());
        let mut name = ArenaString::from_str_in(parts.next()?.text(text), arena);
        name.extend(parts.flat_map(|part| [" ", part.text(text)]));
        Some(name.into_bump_str())
    };
    // Beside `bowler`, `name` is usually that of something else, such as a session.
    let bowler = record.get("bowler").filter(|bowler| bowler.is_scalar()).map(|bowler| bowler.text(text));
    let named = bowler.filter(|bowler| record.get("name").is_some() && is_wordy(bowler));
    named
        .or_else(|| scalar(text, record, Heading::Name))
        .or_else(inner)
        .or_else(joined)
        .or_else(|| sender(text, record))
}

/// Who sent a message of a chat's export. In any other record, such a key may be a place or a program.
fn sender<'a>(text: &'a str, record: &Node<'a>) -> Option<&'a str> {
    let has_text = |key: &&str| record.get(key).is_some_and(|body| matches!(body.value, Value::Text(_)));
    MESSAGE_KEYS.into_iter().find(has_text)?;
    let sender = SENDER_KEYS.into_iter().find_map(|key| record.get(key))?;
    let name = if sender.is_scalar() { Some(sender.text(text)) } else { scalar(text, sender, Heading::Name) };
    name.filter(|name| is_wordy(name))
}

/// A second name in a record, besides the one that was `taken` for its bowler.
pub(super) fn other_name<'a>(record: &Node<'a>, taken: &str) -> Option<&'a Node<'a>> {
    let names = || record.headed(|key| key == Heading::Name);
    names().nth(1)?;
    names().find(|entry| matches!(entry.value, Value::Text(name) if name != taken && is_wordy(name)))
}

/// What stands for the name of a record that has none.
fn id<'a>(text: &'a str, record: &Node<'a>) -> &'a str {
    let id = record.entries().iter().find(|entry| entry.key.eq_ignore_ascii_case("id"));
    let id = id.map_or("", |id| id.text(text));
    id.char_indices().nth(LONGEST_FACT).map_or(id, |(end, _)| &id[..end])
}

/// Whether it is a record of `tenpin score` or `tenpin check`.
pub(super) fn is_scored_record(record: &Node) -> bool {
    ["notation", "warnings", "rolls"].iter().all(|key| record.get(key).is_some())
}

/// Whether a key is a name by its spelling alone.
pub(super) fn is_name_alone(key: &str) -> bool {
    key.starts_with(char::is_uppercase) && (is_surname(key) || heading_of(key).is_unknown())
}
