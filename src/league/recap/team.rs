//! A column that adds up the bowlers beside it, in a recap that gives each bowler a column.

use std::collections::HashMap;

use super::rows::Row;
use super::scope::Ledger;
use super::sums::Id;
use super::unit::Origin;
use crate::sheet::part::item::RowKind;

impl Ledger {
    pub(super) fn add_team_column(&mut self, rows: &[Row]) {
        if rows.iter().all(|row| row.head.kind != RowKind::SumAcross) {
            return;
        }
        let ids: HashMap<Origin, Id> = self.placed.iter().copied().collect();
        // The figures of each line, if all can be read, and whether they are sums themselves.
        let mut lines: HashMap<u64, (Option<Vec<Id>>, bool)> = HashMap::new();
        let mut above = Vec::new();
        for (place, row) in rows.iter().enumerate().filter(|(_, row)| !row.figures.is_empty()) {
            let (terms, are_sums) = lines.entry(row.head.line).or_insert((Some(Vec::new()), false));
            if row.figures[0].is_extra() {
                continue;
            } else if row.head.kind != RowKind::SumAcross {
                *are_sums |= row.is_sum();
                *terms = terms
                    .take()
                    .zip(ids.get(&Origin::Figure(place, 0)))
                    .map(|(terms, &id)| [terms, vec![id]].concat());
            } else if let Some((terms, written)) =
                terms.take().filter(|terms| !terms.is_empty()).zip(row.figures[0].value)
            {
                let down =
                    Some(&mut above).filter(|above| *are_sums && !above.is_empty()).map(std::mem::take);
                let id = self.sums.add_sum(Some(written), [terms].into_iter().chain(down).collect());
                self.placed.push((Origin::Figure(place, 0), id));
                above.extend((!*are_sums).then_some(id));
            }
        }
    }
}
