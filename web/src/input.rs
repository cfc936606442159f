//! One sheet, with all that is needed to read it.

use std::borrow::Cow;

use tenpin::{Card, Error, Hints, Options, Part, Sheet};

use crate::flags::Flags;

pub(crate) struct Input<'a> {
    /// What reports call it. A table's `file` must fit this.
    pub(crate) name: &'a str,
    pub(crate) flags: &'a Flags,
    /// What the editor shows.
    pub(crate) text: &'a str,
    /// What is read: the text, or the file that it came from.
    pub(crate) bytes: Cow<'a, [u8]>,
    /// The label of the file's encoding, if one was given.
    pub(crate) encoding: Option<String>,
    pub(crate) options: Options,
    pub(crate) hints: Hints,
    /// The same without the file's encoding.
    pub(crate) text_hints: Hints,
}

impl Input<'_> {
    /// Another text, to be read in the same way.
    pub(crate) fn with_text<'b>(&'b self, text: &'b str) -> Input<'b> {
        let (hints, text_hints) = (self.text_hints.clone(), self.text_hints.clone());
        Input { text, bytes: text.as_bytes().into(), encoding: None, hints, text_hints, ..*self }
    }

    /// The parts as `tenpin read` sees them.
    pub(crate) fn read(&self) -> Sheet<&[u8]> {
        Sheet::with_hints(&self.bytes, self.options, self.hints.clone().accounts(true).recaps(true))
    }

    /// The parts as `tenpin score` sees them, with the account of each line if that is wanted.
    pub(crate) fn scored(&self, accounts: bool) -> Sheet<&[u8]> {
        Sheet::with_hints(&self.bytes, self.options, self.hints.clone().accounts(accounts))
    }

    /// The parts as `tenpin games` and `tenpin stats` see them.
    pub(crate) fn counted(&self) -> Sheet<&[u8]> {
        Sheet::with_hints(&self.bytes, self.options, self.with_recaps(self.hints.clone()))
    }

    /// The parts as `tenpin check` sees them. `hints` come from [`Job::check_hints`](crate::job::Job::check_hints).
    pub(crate) fn checked(&self, hints: Hints) -> impl Iterator<Item = Result<Part, Error>> {
        Sheet::with_hints(&*self.bytes, self.check_options(), hints)
    }

    pub(crate) fn check_options(&self) -> Options {
        self.options.compare_totals(false)
    }

    pub(crate) fn cards(&self) -> impl Iterator<Item = Card> {
        self.scored(false).cards().flatten()
    }

    /// Makes these hints read bare scores and sums too.
    pub(crate) fn with_recaps(&self, hints: Hints) -> Hints {
        let hints = hints.recaps(true);
        if self.flags.is_own_recap { hints.against(&self.cards().collect::<Vec<_>>()) } else { hints }
    }
}
