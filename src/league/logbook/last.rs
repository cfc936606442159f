//! Keeps only each bowler's last few games.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use super::games::{Games, LastGames};
use crate::notation::facts::Status;
use crate::{Error, ErrorKind};

impl Games {
    /// Keeps only each bowler's last `count` counted games of each kind, and whatever is listed after the first of
    /// them.
    ///
    /// The last games are found by day if all of the bowler's games have one, and otherwise by the order of the
    /// inputs. The games that are left out still count towards ending the use of an entering average.
    pub fn keep_last(&mut self, count: NonZeroUsize) {
        let mut last =
            self.last.take().unwrap_or(LastGames { count, left_out: HashMap::new(), order_note: None });
        last.count = last.count.min(count);
        let mut is_kept = vec![true; self.entries.len()];
        for games in self.of_each_bowler(|_| true) {
            let counted: Vec<usize> = (0..games.len()).filter(|&at| self.counts(games[at])).collect();
            let surplus = counted.len().saturating_sub(count.get());
            if surplus == 0 {
                continue;
            }
            let (earlier, kept) = games.split_at(counted[surplus]);
            for &nth in earlier {
                is_kept[nth] = false;
            }
            self.forget_cut_series(kept);
            let game = self.get(games[0]);
            *last.left_out.entry((game.occasion.bowler, game.kind())).or_default() += surplus as u64;
            last.order_note = last.order_note.or_else(|| self.unordered_dates_note(&games));
        }
        let mut is_kept = is_kept.into_iter();
        self.entries.retain(|_| is_kept.next() == Some(true));
        self.last = Some(last);
    }

    /// The `count` of [`keep_last`](Self::keep_last).
    pub(crate) fn last_count(&self) -> Option<NonZeroUsize> {
        Some(self.last.as_ref()?.count)
    }

    fn counts(&self, nth: usize) -> bool {
        self.entries[nth].status == Status::Bowled
    }

    /// Forgets each series that began before these games. Such a series has more pins than the kept games up to its
    /// end.
    fn forget_cut_series(&mut self, kept: &[usize]) {
        let mut pins = 0_u64;
        for &nth in kept {
            if self.counts(nth) {
                pins += u64::from(self.entries[nth].score.unwrap_or(0));
            }
            self.entries[nth].series.take_if(|series| u64::from(*series) > pins);
        }
    }

    /// The note for a bowler's games that have dates and could not be put in order by them.
    fn unordered_dates_note(&self, games: &[usize]) -> Option<Error> {
        let first = self.get(games[0]);
        let has_several_dates = games.iter().any(|&nth| self.get(nth).date() != first.date());
        if self.have_days(games) || !has_several_dates {
            return None;
        }
        let name = first.name().unwrap_or("a bowler");
        let why = format!(
            "{name:.60} has games without a full date, so the games that were read last were treated as the latest"
        );
        Some(Error::from(ErrorKind::Undated).because(why))
    }
}
