//! A column that adds up the bowlers beside it, in a recap that gives each bowler a column.

use std::collections::HashMap;

use super::group::Origin;
use super::rows::RecapRow;
use super::scope::SumLayout;
use super::sums::NodeId;
use crate::sheet::part::item::RowKind;

impl SumLayout {
    /// Adds the sums in the team's column, if the recap has one.
    pub(super) fn add_team_column(&mut self, rows: &[RecapRow]) {
        if rows.iter().all(|row| row.owner.kind != RowKind::SumAcross) {
            return;
        }
        let ids: HashMap<Origin, NodeId> = self.placed.iter().copied().collect();
        // The figures of each line, if all can be read, and whether they are sums themselves.
        let mut lines: HashMap<u64, (Option<Vec<NodeId>>, bool)> = HashMap::new();
        // The team's figures since the last line of sums.
        let mut above = Vec::new();
        for (place, row) in rows.iter().enumerate() {
            let Some(figure) = row.figures.first().filter(|figure| !figure.is_extra()) else { continue };
            let (terms, are_sums) = lines.entry(row.owner.line).or_insert((Some(Vec::new()), false));
            if row.owner.kind != RowKind::SumAcross {
                *are_sums |= row.is_sum();
                match (terms.as_mut(), ids.get(&Origin::Figure(place, 0))) {
                    (Some(terms), Some(&id)) => terms.push(id),
                    _ => *terms = None,
                }
                continue;
            }
            let Some(across) = terms.take().filter(|terms| !terms.is_empty()) else { continue };
            let Some(written) = figure.value else { continue };
            let mut ways = vec![across];
            if *are_sums && !above.is_empty() {
                ways.push(std::mem::take(&mut above));
            }
            let id = self.sums.add_sum(Some(written), ways);
            self.placed.push((Origin::Figure(place, 0), id));
            if !*are_sums {
                above.push(id);
            }
        }
    }
}
