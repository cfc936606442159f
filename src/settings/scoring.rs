//! The names that the ways of scoring have in the settings.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Scoring;

#[derive(Serialize, Deserialize)]
#[serde(remote = "Scoring", rename_all = "kebab-case")]
enum Named {
    Traditional,
    #[serde(alias = "world")]
    CurrentFrame,
}

impl Serialize for Scoring {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Named::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Scoring {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Named::deserialize(deserializer)
    }
}
