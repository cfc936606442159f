//! The bowlers behind the names on some sheets, and the aliases that join them.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::card::name::NameKey;

/// The names that stand for another bowler.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aliases(BTreeMap<NameKey, Alias>);

#[derive(Clone, Debug)]
struct Alias {
    name: String,
    /// It may have an alias of its own, which was given later.
    bowler: String,
}

impl Aliases {
    pub(crate) fn add(&mut self, name: &str, bowler: &str) {
        // An alias always leads to the end of a chain, so no chain can become a circle.
        let bowler = self.bowler(bowler);
        self.0.insert(NameKey::of(name), Alias { name: name.to_owned(), bowler });
    }

    /// The bowler whom a name stands for. It shortens the chain that it follows, so that none is followed twice.
    pub(crate) fn bowler(&mut self, name: &str) -> String {
        let mut bowler = name.to_owned();
        let mut chain = Vec::new();
        loop {
            let key = NameKey::of(&bowler);
            // An alias that only respells a name leads to itself.
            let Some(alias) = self.0.get(&key).filter(|_| chain.last() != Some(&key)) else { break };
            bowler.clone_from(&alias.bowler);
            chain.push(key);
        }
        for key in chain {
            self.0.entry(key).and_modify(|alias| alias.bowler.clone_from(&bowler));
        }
        bowler
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    /// Each bowler's name, as it was first spelt.
    pub(crate) all: Vec<String>,
    /// The place in `all` of each spelling, and of each bowler's key.
    spellings: HashMap<String, usize>,
    keys: HashMap<NameKey, usize>,
    aliases: Aliases,
}

impl Names {
    pub(crate) fn alias(&mut self, name: &str, bowler: &str) {
        self.aliases.add(name, bowler);
    }

    pub(crate) fn unused_aliases(&self) -> impl Iterator<Item = &str> {
        let used: HashSet<NameKey> = self.spellings.keys().map(|name| NameKey::of(name)).collect();
        self.aliases
            .0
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
            self.all.push(bowler);
        }
        self.spellings.insert(name.to_owned(), place);
        place
    }
}
