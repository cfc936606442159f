//! The ways that a sheet can set out its games. Each is a function from a row to the values that it holds.
//! To add one, write its file and list it in [`KINDS`].

mod across;
mod bowlers;
pub(super) mod common;
mod down;
mod listed;
mod scores;
mod unplaced;
pub(super) mod weights;
mod whole;

use self::common::Proposals;
use super::guess::block::Block;
use super::read::{baker, turns};

pub(crate) struct LayoutKind {
    pub(crate) name: &'static str,
    /// Each way in which the block could be laid out so. The games that they give decide among them.
    pub(super) propose: fn(&Block<'_>) -> Proposals,
}

/// Of two that have the same evidence, the earlier is taken. `lines` is always tried, and needs no proposing.
pub(crate) const KINDS: [LayoutKind; 10] = [
    LayoutKind { name: "listed", propose: listed::propose },
    LayoutKind { name: "across", propose: across::propose },
    LayoutKind { name: "whole", propose: whole::propose },
    LayoutKind { name: "bowlers", propose: bowlers::propose },
    LayoutKind { name: "down", propose: down::propose },
    LayoutKind { name: "turns", propose: turns::propose },
    LayoutKind { name: "baker", propose: baker::propose },
    LayoutKind { name: "scores", propose: scores::propose },
    LayoutKind { name: "unplaced", propose: unplaced::propose },
    LayoutKind { name: "lines", propose: |_| Vec::new() },
];
