//! What a figure of a recap stands for.

/// The games that a figure covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Extent {
    /// Any one of them, as a handicap does.
    Each,
    /// The nth of its row, from 0.
    Game(usize),
    Series,
}

/// The pins that a figure counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pins {
    Scratch,
    Handicap,
    /// The two together.
    Total,
}

/// A column of a recap. They sort so that each comes after those that it adds up.
pub(crate) type Slot = (Extent, Pins);

/// A column's header. Where a row has only one game, that needs no number.
pub(crate) fn heading(slot: Slot, is_only: bool) -> String {
    let word = match slot {
        (Extent::Game(_), Pins::Scratch) => "Game",
        (Extent::Series, Pins::Scratch) => "Series",
        (Extent::Series, Pins::Handicap) => "Series handicap",
        (_, Pins::Total) => "Total",
        _ => "Handicap",
    };
    match slot.0 {
        Extent::Game(game) if !is_only => format!("{word} {}", game + 1),
        _ => word.to_owned(),
    }
}
