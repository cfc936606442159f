//! Works out which bowler each name on a sheet refers to, using the aliases.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use crate::card::name::NameKey;
use crate::league::members::{Member, Members};

/// The names that stand for another bowler.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aliases {
    /// The aliases that were added one at a time. They override those in the settings.
    given: BTreeMap<NameKey, Alias>,
    pub(crate) members: Arc<Members>,
}

#[derive(Clone, Debug)]
struct Alias {
    name: String,
    /// It may have an alias of its own, which was given later.
    bowler: String,
}

impl Aliases {
    pub(crate) fn with_members(members: Arc<Members>) -> Self {
        Self { given: BTreeMap::new(), members }
    }

    pub(crate) fn add(&mut self, name: &str, bowler: &str) {
        // An alias always leads to the end of a chain, so no chain can become a circle.
        let bowler = self.follow(bowler);
        self.given.insert(NameKey::of(name), Alias { name: name.to_owned(), bowler });
    }

    /// The bowler whom a name stands for.
    pub(crate) fn bowler(&mut self, name: &str) -> String {
        let bowler = self.follow(name);
        match self.members.get(&bowler).map(|member| member.name.clone()) {
            Some(listed) => self.follow(&listed),
            None => bowler,
        }
    }

    /// The listed bowler whom a name stands for.
    pub(crate) fn member(&mut self, name: &str) -> Option<&Member> {
        let bowler = self.follow(name);
        self.members.get(&bowler)
    }

    /// The end of the chain of given aliases. It shortens the chain, so that none is followed twice.
    fn follow(&mut self, name: &str) -> String {
        let mut bowler = name.to_owned();
        if self.given.is_empty() {
            return bowler;
        }
        let mut chain = Vec::new();
        loop {
            let key = NameKey::of(&bowler);
            // An alias that only respells a name leads to itself.
            let Some(alias) = self.given.get(&key).filter(|_| chain.last() != Some(&key)) else { break };
            bowler.clone_from(&alias.bowler);
            chain.push(key);
        }
        for key in chain {
            self.given.entry(key).and_modify(|alias| alias.bowler.clone_from(&bowler));
        }
        bowler
    }
}

/// Gives each bowler an index, however their name is written.
#[derive(Clone, Debug, Default)]
pub(crate) struct BowlerNames {
    /// Each bowler's name, as it was first written.
    pub(crate) all: Vec<String>,
    /// The place in `all` of each spelling, and of each bowler's key.
    spellings: HashMap<String, usize>,
    keys: HashMap<NameKey, usize>,
    aliases: Aliases,
    /// For each of `all`, its place among the members.
    listed: Vec<Option<usize>>,
}

impl BowlerNames {
    pub(crate) fn with_members(members: Arc<Members>) -> Self {
        Self { aliases: Aliases::with_members(members), ..Self::default() }
    }

    pub(crate) fn members(&self) -> &[Member] {
        &self.aliases.members.all
    }

    /// The place among the members of the bowler at this place in `all`.
    pub(crate) fn listed(&self, place: usize) -> Option<usize> {
        self.listed[place]
    }

    pub(crate) fn member(&self, place: usize) -> Option<&Member> {
        Some(&self.members()[self.listed(place)?])
    }

    pub(crate) fn alias(&mut self, name: &str, bowler: &str) {
        self.aliases.add(name, bowler);
    }

    pub(crate) fn unused_aliases(&self) -> impl Iterator<Item = &str> {
        let used: HashSet<NameKey> = self.spellings.keys().map(|name| NameKey::of(name)).collect();
        self.aliases
            .given
            .iter()
            .filter(move |(key, _)| !used.contains(*key))
            .map(|(_, alias)| alias.name.as_str())
    }

    /// The place of the bowler of this name, who is added if there is none.
    pub(crate) fn place(&mut self, name: &str) -> usize {
        if let Some(&place) = self.spellings.get(name) {
            return place;
        }
        let bowler = self.aliases.bowler(name);
        let place = *self.keys.entry(NameKey::of(&bowler)).or_insert(self.all.len());
        if place == self.all.len() {
            let members = &self.aliases.members;
            // A given alias may have renamed a listed bowler.
            self.listed.push(members.place(&bowler).or_else(|| members.place(name)));
            self.all.push(bowler);
        }
        self.spellings.insert(name.to_owned(), place);
        place
    }
}
