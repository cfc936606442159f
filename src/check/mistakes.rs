//! Chooses between the explanations of a card's wrong totals. Each slip, miscopied frame, swap or missing total
//! counts as one step, and the fewest steps win.

use super::audit::Audit;
use super::finding;
use super::repair::{Repair, Repairer};
use super::slips::{self, Slip};
use crate::card::finding::MAX_RIVALS;
use crate::card::no_tap;
use crate::notation::totals::{Total, Totals};
use crate::{Card, Correction, Finding, FindingKind, Game, Scoring};

/// With more slips than this, no search is made: that many miscopied frames are assumed to explain the card equally
/// well.
const MAX_SLIPS_TO_SEARCH: usize = 3;

impl Card {
    pub(super) fn repairer(&self, may_stop: bool) -> Repairer<'_> {
        let game = self.draft.choice.best.replay.game;
        Repairer { frames: self.frames(), totals: self.totals(), scoring: self.scoring(), game, may_stop }
    }

    pub(super) fn find_mistakes(&self, game: &Game, audit: &mut Audit) {
        let totals = &self.totals();
        let slips = slips::find(game, totals);
        let repairs = self.repairs(game, slips.len());
        audit.set_repairs(&repairs);
        let other_rules = self.under_other_scoring().map(finding::adds_up_under);
        let other_rules = other_rules.or_else(|| {
            (!slips.is_empty() && self.draft.looks_like_no_tap()).then(|| no_tap::HINT.to_owned())
        });
        let can_be_finished =
            game.is_over() || repairs.first().is_some_and(|repair| repair.found.game.is_over());
        let is_simpler_than_slips = |repair: &&Repair<'_>| {
            let takes_fewer_steps = slips.len() > repair.found.changes.len().max(1);
            let finishes_the_game = !game.is_over() && can_be_finished && !slips.is_empty();
            takes_fewer_steps || finishes_the_game
        };

        if let Some(other_rules) = other_rules.clone().filter(|_| slips.len() > 1 || !game.is_over()) {
            audit.findings.push(Finding::other_scoring(other_rules, slips.first()));
        } else if slips.len() > 1 && totals.are_frame_scores(game) && !self.draft.options.recompute {
            audit.findings.push(Finding::frame_scores(&slips[0]));
        } else if let Some(left_out) = slips::left_out(game, totals).filter(|_| slips.len() > 1) {
            audit.findings.push(
                Finding::missing_total(left_out)
                    .among(repairs.iter().filter(|repair| repair.found.changes.len() < 2)),
            );
        } else if let Some(repair) = repairs.first().filter(is_simpler_than_slips) {
            let with_a_slip =
                if repair.found.changes.len() > 1 { self.with_slips(game, 2) } else { Default::default() };
            let rivals = || repairs[1..].iter().map(ToString::to_string).chain(with_a_slip.iter().cloned());
            audit.findings.extend(
                Finding::wrong_marks(game, totals, repair).into_iter().map(|finding| finding.among(rivals())),
            );
            audit.corrections = self.corrections(game, false);
        } else {
            let rivals = self.rivals_of_slips(game, &slips, &repairs, other_rules.as_deref());
            audit.findings.extend(slips.iter().map(|slip| self.finding_of(game, slip).among(&rivals)));
            audit.corrections = self.corrections(game, audit.findings.iter().all(Finding::is_certain));
            if !game.is_over() {
                let written = totals.wrong_game_total(game).map(|total| self.draft.as_on_sheet(total.value));
                audit.findings.push(Finding::unfinished(game, written));
            }
        }
        if !game.is_over() && repairs.is_empty() && other_rules.is_none() {
            audit.totals_checked = compared(game, totals);
        }
    }

    fn finding_of(&self, game: &Game, slip: &Slip) -> Finding {
        match game.final_score() {
            Some(score) if slip.frame.is_none() && self.draft.handicap_in_total != 0 => {
                Finding::total_with_handicap(&self.draft, slip.written, score)
            }
            _ => Finding::slip(game, &self.totals(), slip),
        }
    }

    /// The games one step away that fit every total. If there are none and the card has several slips, those two
    /// balls away.
    fn repairs(&self, game: &Game, slips: usize) -> Vec<Repair<'_>> {
        // A card that only stops early has nothing to repair, unless it has totals for the missing frames.
        if self.draft.options.recompute || (slips == 0 && !self.has_final_total(game)) {
            return Vec::new();
        }
        let repairer = self.repairer(!game.is_over() && !self.has_final_total(game));
        let repairs = repairer.one_step(repairer.rewrites(slips::suspect_frames(game, &repairer.totals)));
        if repairs.is_empty() && slips > 1 { repairer.two_balls() } else { repairs }
    }

    fn has_final_total(&self, game: &Game) -> bool {
        self.totals().at(10).is_some() || self.totals().wrong_game_total(game).is_some()
    }

    /// Whatever else would explain the card in as few steps as its slips do.
    fn rivals_of_slips(
        &self,
        game: &Game,
        slips: &[Slip],
        repairs: &[Repair<'_>],
        other_rules: Option<&str>,
    ) -> Vec<String> {
        let totals = &self.totals();
        let mut rivals = Vec::new();
        let are_frames_trusted =
            self.draft.options.recompute || self.sums.as_ref().is_some_and(|sums| sums.confirms_frames);
        rivals.extend(other_rules.map(|other_rules| format!("other rules ({other_rules})")));
        rivals.extend(
            slips::left_out(game, totals).map(|(frame, _)| format!("a total left out in frame {frame}")),
        );
        rivals.extend(
            slips
                .iter()
                .find_map(|slip| self.unread_number(slip.error()))
                .map(|pins| format!("adding the {pins} that is written beside the frames")),
        );
        if slips.iter().any(|slip| self.may_include_earlier_games(slip)) {
            rivals.push("a total that includes the games above".to_owned());
        }
        if !are_frames_trusted {
            rivals.extend(
                repairs.iter().take(MAX_RIVALS).map(|repair| format!("a copying mistake, {repair},")),
            );
            rivals.extend(self.with_slips(game, slips.len()));
        }
        // Totals that run on past the marks may mean that a frame was left out.
        if !game.is_over() && (totals.game.is_some() || compared(game, totals) < totals.count()) {
            rivals.push("a missing frame".to_owned());
        }
        rivals
    }

    /// Whether the game's total may be that of several games, or its running totals may go on from the last game's.
    fn may_include_earlier_games(&self, slip: &Slip) -> bool {
        let earlier = &self.draft.earlier;
        match slip.frame {
            None if self.draft.has_total_line() => earlier.may_be_in_total_line(slip.error()),
            None | Some(1 | 10) => earlier.add_up_to(slip.error()),
            Some(_) => false,
        }
    }

    /// A number on the card's line that was not read, such as a handicap, and that equals the amount by which a
    /// total is too high.
    fn unread_number(&self, error: i32) -> Option<i32> {
        let (row, marks) = (self.draft.first_row(), self.frames().span());
        let total = self
            .totals()
            .game
            .map(Total::span)
            .filter(|total| total.end <= row.len() && total.start >= marks.end);
        let total = total.unwrap_or(row.len()..row.len());
        let around = [row.get(..marks.start), row.get(marks.end..total.start), row.get(total.end..)];
        let mut words = around
            .into_iter()
            .flatten()
            .flat_map(|text| text.split([' ', ',', ';', '\t', '|', '(', ')', '+']));
        words.any(|word| word.parse() == Ok(error)).then_some(error)
    }

    /// The explanations in `steps` steps, of which one is a miscopy and the rest are slips.
    fn with_slips(&self, game: &Game, steps: usize) -> Vec<String> {
        let describe = |repair: &Repair<'_>| format!("{repair}, with one less adding mistake,");
        match steps {
            0 | 1 => Vec::new(),
            2..=MAX_SLIPS_TO_SEARCH => self
                .repairer(!game.is_over())
                .with_fewer_slips(steps)
                .iter()
                .take(MAX_RIVALS)
                .map(describe)
                .collect(),
            _ => vec!["several miscopied frames".to_owned()],
        }
    }

    /// Checks `= 167 + 49 = 216` on a card that is not part of a recap.
    pub(super) fn check_handicap(&self, audit: &mut Audit) -> Option<()> {
        let tail = self.written().tail;
        let (total, handicap, sum) = (tail.total?.value, tail.handicap?.value, tail.sum?);
        let score = audit.score.unwrap_or(total);
        let right = score + handicap;
        if sum.value != right && sum.value != total + handicap {
            let message = format!("total: {score} + {handicap} = {right}, the sheet says {}", sum.value);
            let rival = (!self.draft.options.recompute).then_some("a miscopied handicap");
            let finding = Finding::of_figure(FindingKind::WrongSum, sum.value, right, message).among(rival);
            audit.findings.push(finding);
            audit.corrections.extend(self.correction(
                sum,
                right,
                audit.findings.iter().all(Finding::is_certain),
            ));
        }
        Some(())
    }

    fn correction(&self, written: Total, right: u16, is_sure: bool) -> Option<Correction> {
        let change = Some(i32::from(right) - i32::from(written.value)).filter(|&change| change != 0)?;
        Correction::new(self.draft.place_of(written.span()), change, is_sure)
    }

    fn corrections(&self, game: &Game, is_sure: bool) -> Vec<Correction> {
        let totals = self.totals();
        let frames =
            (1..).zip(game.running_totals()).filter_map(|(frame, right)| Some((totals.at(frame)?, right)));
        let whole = totals.game.zip(game.final_score());
        let mut all: Vec<_> = frames
            .chain(whole)
            .filter_map(|(written, right)| self.correction(written, right, is_sure))
            .collect();
        all.dedup();
        all
    }

    /// The other way of scoring, if every total on the card is right under it.
    fn under_other_scoring(&self) -> Option<Scoring> {
        let other_rules = match self.scoring() {
            Scoring::Traditional => Scoring::CurrentFrame,
            Scoring::CurrentFrame => Scoring::Traditional,
        };
        let (game, totals) = (self.draft.choice.best.replay.game.rescored(other_rules), &self.totals());
        let tells_them_apart = game.is_over() || !totals.all_fit(&game.rescored(self.scoring()));
        (totals.count() > 0 && tells_them_apart && totals.are_all_confirmed_by(&game)).then_some(other_rules)
    }
}

/// How many of the totals belong to frames that are settled.
fn compared(game: &Game, totals: &Totals) -> usize {
    let settled = (1..).zip(game.running_totals()).filter(|&(frame, _)| totals.at(frame).is_some());
    settled.count() + usize::from(totals.game.is_some())
}
