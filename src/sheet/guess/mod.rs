//! Tables: their cells and headers, and what each column holds.

mod beneath;
pub(crate) mod block;
pub(crate) mod columns;
pub(crate) mod group;
pub(crate) mod header;
pub(crate) mod heading;
pub(crate) mod occasion;
pub(crate) mod plan;
pub(crate) mod profile;
