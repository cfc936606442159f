//! Tables: their cells and headers, and what each column holds.

mod beneath;
pub(super) mod block;
pub(super) mod causes;
pub(super) mod cells;
pub(super) mod columns;
pub(super) mod group;
pub(super) mod header;
pub(super) mod heading;
pub(super) mod leaves;
pub(super) mod lineup;
pub(super) mod occasion;
pub(super) mod plan;
pub(super) mod profile;
