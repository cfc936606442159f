//! The bowlers that a league's settings list.

use std::collections::HashMap;

use crate::card::name::NameKey;

/// One `[[bowler]]` of a `tenpin.toml`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields, rename_all = "kebab-case")
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Member {
    /// The name that reports show.
    pub name: String,
    /// Any other names that the sheets have for this bowler.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub aliases: Vec<String>,
    /// The team of the games for which a sheet gives none.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub team: Option<String>,
    /// The average that gives the handicap until the bowler has bowled enough games.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub entering_average: Option<u16>,
}

impl Member {
    /// A bowler who has only a name.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// The name, and then each alias.
    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.aliases)
    }

    pub(crate) fn team(&self) -> Option<&str> {
        self.team.as_deref().map(str::trim).filter(|team| !team.is_empty())
    }
}

/// The listed bowlers, who can be found by any of their names.
#[derive(Debug, Default)]
pub(crate) struct Members {
    pub(crate) all: Vec<Member>,
    places: HashMap<NameKey, usize>,
}

impl Members {
    pub(crate) fn new(mut all: Vec<Member>) -> Self {
        let mut places = HashMap::new();
        for (place, member) in all.iter_mut().enumerate() {
            member.name = member.name.trim().to_owned();
            for name in member.names() {
                places.entry(NameKey::of(name)).or_insert(place);
            }
        }
        Self { all, places }
    }

    /// The place in `all` of the bowler who has this name or alias.
    pub(crate) fn place(&self, name: &str) -> Option<usize> {
        if self.all.is_empty() {
            return None;
        }
        self.places.get(&NameKey::of(name)).copied()
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Member> {
        Some(&self.all[self.place(name)?])
    }
}
