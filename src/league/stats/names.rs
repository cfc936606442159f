//! Which names are one bowler.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::notation::facts::name_key;

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    /// Each bowler's name, as it was first spelt.
    pub(crate) all: Vec<String>,
    /// The place in `all` of each spelling, and of each bowler's key.
    spellings: HashMap<String, usize>,
    keys: HashMap<String, usize>,
    /// By the key of each name that has an alias: that name, and the bowler whom it stands for.
    aliases: BTreeMap<String, (String, String)>,
    used: HashSet<String>,
}

impl Names {
    pub(crate) fn alias(&mut self, name: &str, bowler: &str) {
        let key = name_key(name);
        let bowler = self.aliases.get(&name_key(bowler)).map_or(bowler, |(_, bowler)| bowler).to_owned();
        for (_, own) in self.aliases.values_mut().filter(|(_, own)| name_key(own) == key) {
            own.clone_from(&bowler);
        }
        self.aliases.insert(key, (name.to_owned(), bowler));
    }

    pub(crate) fn unused_aliases(&self) -> impl Iterator<Item = &str> {
        self.aliases.iter().filter(|(key, _)| !self.used.contains(*key)).map(|(_, (name, _))| name.as_str())
    }

    /// The place of the bowler of this name, who is added if there is none.
    pub(crate) fn place(&mut self, name: &str) -> usize {
        if let Some(&place) = self.spellings.get(name) {
            return place;
        }
        let key = name_key(name);
        let alias = self.aliases.get(&key).map(|(_, bowler)| bowler.as_str());
        self.used.extend(alias.map(|_| key.clone()));
        let place = *self.keys.entry(alias.map_or(key, name_key)).or_insert(self.all.len());
        self.all.extend((place == self.all.len()).then(|| alias.unwrap_or(name).to_owned()));
        self.spellings.insert(name.to_owned(), place);
        place
    }
}
