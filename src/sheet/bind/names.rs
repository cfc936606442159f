//! Whose game it is: a name on its own row, on a line above, or carried down a column.

use super::{Binder, Lane};
use crate::sheet::account::Role;
use crate::sheet::source::Row;
use crate::sheet::vocabulary::Term;
use crate::{Card, Error, ErrorKind};

/// What a card's own row says of its bowler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Naming {
    /// Its name, or that it has none.
    Own,
    /// Nothing. A name on a line above is its bowler's.
    Bare,
    /// An empty place for a name, so the name above carries on.
    Blank,
    /// A word for marks, such as `Pinfalls`.
    Marks,
    /// Only which game it is, such as `Game 2`. That stays its name if there is no other.
    Game,
}

impl Naming {
    pub(crate) fn of_label(label: &str) -> Self {
        // Most labels are names, which end otherwise.
        let may_be_word = label.ends_with(|c: char| c.is_ascii_digit() || "sSnNlLtT".contains(c))
            || label.eq_ignore_ascii_case("game");
        let word = || label.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ' || c == '#');
        match may_be_word.then(|| Term::of(word())).flatten() {
            _ if label.is_empty() => Self::Bare,
            Some(Term::Marks | Term::Pins) if word() == label => Self::Marks,
            Some(Term::Game) if word() != label || label.eq_ignore_ascii_case("game") => Self::Game,
            _ => Self::Own,
        }
    }
}

/// A name that had a line to itself.
#[derive(Debug, Default)]
pub(super) struct Caption {
    pub(super) name: String,
    /// Its line, if it has a box of a grid to itself.
    pub(super) boxed: Option<u64>,
    /// Whether a header has come since, which makes it likelier to be a title.
    pub(super) is_above_header: bool,
    /// The last line since that could be another name.
    pub(super) rival: Option<u64>,
}

impl Binder {
    #[inline(always)]
    pub(super) fn give_name(&mut self, card: &mut Card, place: usize, naming: Naming) {
        if place >= self.lanes.len() {
            self.lanes.resize_with(place + 1, Lane::default);
        }
        let (lane, caption) = (&mut self.lanes[place], &mut self.caption);
        (lane.is_borrowed, card.lane) = (naming != Naming::Own, place);
        if naming == Naming::Own {
            lane.name.clone_from(&card.name);
            caption.name.clear();
        } else if !caption.name.is_empty() && (!caption.is_above_header || naming == Naming::Marks) {
            card.name.clone_from(&caption.name);
            caption.rival.take().into_iter().for_each(|line| card.doubt_name(line));
        } else if naming != Naming::Bare && (naming != Naming::Game || !lane.name.is_empty()) {
            card.name.clone_from(&lane.name);
        } else {
            self.has_nameless |= naming == Naming::Bare;
            lane.name.clear();
        }
        if [&card.facts, &lane.facts, &self.facts].iter().any(|facts| facts[0].len() + facts[1].len() > 0) {
            // A date or a team that is written once, or in a merged cell, holds for the rows beneath.
            for ((fact, last), above) in card.facts.iter_mut().zip(&mut lane.facts).zip(&self.facts).take(2) {
                if !fact.is_empty() {
                    last.clone_from(fact);
                } else {
                    fact.clone_from(if last.is_empty() || naming == Naming::Bare { above } else { last });
                }
            }
        }
    }

    /// A name that has a row of a table or a grid to itself. A long one may take several rows of its box.
    pub(crate) fn name(&mut self, row: Row<'_>, name: &str, is_boxed: bool) -> bool {
        self.end_run();
        let continues =
            is_boxed && self.caption.boxed == Some(row.number - 1) && self.caption.name.len() < 1024;
        let name = if continues { format!("{} {name}", self.caption.name) } else { name.to_owned() };
        self.caption = Caption { name, boxed: is_boxed.then_some(row.number), ..Caption::default() };
        self.record(row, Role::Name, "a name alone, for the games beneath", Vec::new())
    }

    /// A line that looks like a name. Among games that have none, it is only a word.
    pub(crate) fn name_above(&mut self, row: Row<'_>, name: &str) -> bool {
        if self.has_nameless {
            self.account(row, Role::Text, "a word among games that have no names")
        } else {
            self.name(row, name, false)
        }
    }

    pub(crate) fn forget_names(&mut self) {
        self.caption = Caption::default();
        self.lanes.iter_mut().for_each(|lane| lane.name.clear());
    }
}

impl Card {
    fn doubt_name(&mut self, rival: u64) {
        let warning = Error::from(ErrorKind::MixedNames)
            .because(format!("it was given to {:.60}, but line {rival} may be a name too", self.name));
        let help = "write a name with capitals, or before its marks";
        self.doubts.push(self.locate(warning.with_help(help), 0..self.text.len()));
    }
}
