//! What a sheet says of a game besides its bowler.

/// Each is as it was written, and empty unless the sheet gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Facts {
    pub(crate) date: String,
    pub(crate) team: String,
    /// The game's number.
    pub(crate) game: String,
}

impl Facts {
    /// Empties them, and keeps their buffers.
    pub(crate) fn clear(&mut self) {
        self.date.clear();
        self.team.clear();
        self.game.clear();
    }
}

/// A name or a fact, unless the sheet left it out.
pub(crate) fn given(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}
