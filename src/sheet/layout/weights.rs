//! The points by which layouts are compared. Each row of a game earns them. `docs/sheets.md` has the same table.

/// For how the row's game comes out. A refused game earns half of what an unfinished one does.
pub(crate) const FINISHED: usize = 6;
pub(crate) const UNFINISHED: usize = 2;
pub(crate) const TOTALS_FIT: usize = 2;
/// For a row of scores with no marks, under a header.
pub(crate) const SCORES: usize = 3;

/// For standing under a header that numbers the frames, that has a word for marks, or that has a vaguer word.
pub(crate) const UNDER_FRAMES: usize = 8;
pub(crate) const UNDER_MARKS: usize = 3;
pub(crate) const UNDER_A_HINT: usize = 2;
/// For each other thing that speaks for a column, such as another that counts the frames.
pub(crate) const IN_PLACE: usize = 1;

/// What a layout's own form adds to the evidence of its games.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Support {
    pub(crate) points: usize,
    /// Whether nothing but its content speaks for it, so that only finished games count.
    pub(crate) must_finish: bool,
    /// What it adds to a row of scores.
    pub(crate) for_scores: usize,
}

impl Support {
    pub(crate) fn of(points: usize) -> Self {
        Self { points, ..Self::default() }
    }

    /// These points, or else finished games.
    pub(crate) fn or_finished(points: usize) -> Self {
        Self { points, must_finish: points == 0, ..Self::default() }
    }
}
