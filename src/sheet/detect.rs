//! Tries the layouts on a bounded block of rows, keeps the one with the best evidence, and says why.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::bind::Binder;
use super::feed::Feed;
use super::guess::block::Block;
use super::layout::KINDS;
use super::layout::common::Layout;
use super::layout::weights::{FINISHED, SCORES, Support, TOTALS_FIT, UNFINISHED};
use super::read::lines::Lines;
use super::source::Form;
use crate::{Card, Error, ErrorKind};

/// What came of playing a block's games under one layout.
#[derive(Debug, Default)]
struct Evidence {
    points: usize,
    games: usize,
    legal: usize,
    confirmed: usize,
    /// A hash of the games, to tell whether two layouts that tie read anything differently.
    digest: u64,
}

impl Evidence {
    /// Each row of a card earns points by how the card came out, and more if header words put it there.
    fn count(&mut self, card: &Card, support: Support) {
        let (game, totals) = (card.game().ok(), card.totals());
        let is_confirmed = game.is_some_and(|game| !totals.is_empty() && totals.mostly_fit(game));
        let outcome = match game {
            Some(game) if game.is_over() => FINISHED,
            _ if support.must_finish => 0,
            Some(_) => UNFINISHED,
            None => UNFINISHED / 2,
        };
        self.points += (1 + card.draft.further_rows.len())
            * (outcome + TOTALS_FIT * usize::from(is_confirmed) + support.points);
        self.games += 1;
        self.legal += usize::from(game.is_some());
        self.confirmed += usize::from(is_confirmed);
        let mut hasher = DefaultHasher::new();
        (self.digest, game).hash(&mut hasher);
        self.digest = hasher.finish();
    }
}

/// The layout that a block's evidence speaks for.
pub(super) struct Winner {
    pub(super) layout: Box<dyn Layout>,
    pub(super) reason: String,
    /// That another has as good evidence, and reads the games otherwise.
    pub(super) tie: Option<Error>,
}

/// A block, and what its layouts are tried against.
pub(super) struct Trial<'a> {
    pub(super) block: &'a Block<'a>,
    /// Reads whatever a layout does not.
    pub(super) lines: &'a Lines,
    pub(super) binder: &'a Binder,
    /// The only layout to try, if the user has named one.
    pub(super) only: Option<&'static str>,
}

/// A proposal, with the name of its layout and what came of it.
type Tried = (Evidence, &'static str, Box<dyn Layout>);

/// Why no layout won.
pub(super) enum NoWinner {
    Unproposed,
    Unsupported,
    /// The rows read as well in the way that was already in use.
    NoBetter,
}

impl Trial<'_> {
    /// The best layout. What is `in_use` goes on unless a header in known words, or better evidence, ends it.
    pub(super) fn winner(&self, in_use: Option<&dyn Layout>) -> Result<Winner, NoWinner> {
        let mut ranked = self.ranked()?.into_iter();
        let (best, name, layout) = ranked.next().ok_or(NoWinner::Unsupported)?;
        let known = self.block.header.map_or(0, |header| header.known());
        let usual = self.evidence(in_use.filter(|_| known < 2));
        let is_explained = known > usize::from(in_use.is_some())
            && (best.points == usual.points || (known > 2 && usual.legal == 0));
        // Under a header in another language, a row that makes no legal game is likelier to hold none.
        let is_foreign = name == "unplaced" && in_use.is_none() && usual.legal == 0 && usual.games > 0;
        if self.only != Some(name) && best.points <= usual.points && !is_explained && !is_foreign {
            return Err(NoWinner::NoBetter);
        }
        let rival = ranked.find(|(other, ..)| {
            other.points == best.points && other.legal > 0 && other.digest != best.digest
        });
        let tie = rival.map(|(_, other, _)| {
            Error::from(ErrorKind::AmbiguousLayout)
                .because(format!(
                    "it was read as `{name}`, but the evidence is as good for another reading, as `{other}`"
                ))
                .with_help("head each column with what it holds")
        });
        let reason = match best {
            Evidence { games: 0, .. } => format!("layout `{name}`, by its words"),
            Evidence { games, legal, confirmed, .. } => {
                format!(
                    "layout `{name}`: {legal} of the first {games} games are legal, and {confirmed} match their totals"
                )
            }
        };
        Ok(Winner { layout, reason, tie })
    }

    /// Each proposal that has any evidence, best first.
    fn ranked(&self) -> Result<Vec<Tried>, NoWinner> {
        let kinds = KINDS
            .iter()
            .filter(|kind| self.only.is_none_or(|name| name == kind.name || kind.name == "unplaced"));
        let proposals =
            kinds.flat_map(|kind| (kind.propose)(self.block).into_iter().map(|layout| (kind.name, layout)));
        let mut tried: Vec<_> =
            proposals.map(|(name, layout)| (self.evidence(Some(&*layout)), name, layout)).collect();
        if tried.is_empty() {
            return Err(NoWinner::Unproposed);
        }
        tried.retain(|(evidence, name, _)| {
            evidence.points > 0 || evidence.games == 0 || self.only == Some(name)
        });
        tried.sort_by_key(|(evidence, ..)| std::cmp::Reverse(evidence.points));
        Ok(tried)
    }

    /// Reads the block under `layout`, or as lines of notation, and counts what comes of it.
    fn evidence(&self, layout: Option<&dyn Layout>) -> Evidence {
        let (mut binder, mut feed, mut own) = (self.binder.for_trial(), Feed::for_trial(), HashSet::new());
        for &row in self.block.rows.iter().filter(|row| row.form == Form::Plain) {
            match layout.is_some_and(|layout| feed.read(layout, &[], row, &mut binder)) {
                true => drop(own.insert(row.number)),
                false => feed.read_lines(self.lines, row, &mut binder),
            }
        }
        binder.end_worksheet(None);
        let mut evidence = Evidence::default();
        while let Some(item) = binder.take_item() {
            if let Some(card) = item.card() {
                evidence.count(
                    card,
                    layout.filter(|_| own.contains(&card.line())).map(Layout::support).unwrap_or_default(),
                );
            }
        }
        if layout.is_some_and(|layout| layout.header().is_some()) {
            let listed = layout.map_or(0, |layout| layout.support().for_scores);
            evidence.points += (SCORES + listed) * binder.score_rows();
        }
        evidence
    }
}
