//! The sketch of a table in which `--column` has said where the games are.

use super::block::Block;
use super::sketch::Sketch;
use crate::sheet::read::Support;
use crate::sheet::table::ColumnRole;

pub(super) fn sketches<'a>(block: &'a Block<'a>) -> Vec<Sketch<'a>> {
    let mut sketch = Sketch::new(block, Support::CERTAIN);
    let groups = sketch.groups().unwrap_or_default();
    if groups.first().is_some_and(|group| group.games[0].runs_down) {
        sketch.add_counters();
        return sketch.with_totals();
    }
    for column in
        (0..block.width()).filter(|&column| block.header.given.get(column) == Some(&Some(ColumnRole::Score)))
    {
        sketch.set_game(column, ColumnRole::Score);
    }
    vec![sketch]
}
