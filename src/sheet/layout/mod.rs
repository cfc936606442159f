//! The ways that a sheet can set out its games. Each is a function from a row to the values that it holds.
//! To add one, write its file and list it in [`KINDS`].

mod across;
mod baker;
mod bowlers;
pub(super) mod common;
mod down;
pub(super) mod json;
pub(super) mod keypad;
pub(super) mod lines;
mod listed;
mod scores;
mod turns;
mod unplaced;
pub(super) mod weights;
mod whole;

use self::common::Proposals;
use super::table::block::Block;

pub(super) struct LayoutKind {
    pub(super) name: &'static str,
    /// Each way in which the block could be laid out so. The games that they give decide among them.
    pub(super) propose: fn(&Block<'_>) -> Proposals,
}

/// Of two that have the same evidence, the earlier is taken. `lines` is always tried, and needs no proposing.
pub(super) const KINDS: [LayoutKind; 10] = [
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
