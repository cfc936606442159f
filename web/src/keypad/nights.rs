//! The headings of a night: its date, each game's number, and the rules from one game on.

use serde::Deserialize;
use tenpin::{Day, NoTap, Options, Scoring};

use super::turns::Round;
use super::{BY_HAND, Keypad, Pad, Refusal};
use crate::draft::{Draft, HEADING, Notes};
use crate::marks::Rules;
use crate::text::{Change, Edit};

const SCORING: &str = "# scoring: ";
const NO_TAP: &str = "# no-tap: ";

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct RuleChoice {
    is_current_frame: bool,
    no_tap: Option<u8>,
}

impl RuleChoice {
    /// The lines that give these rules, beneath those of `above`.
    fn lines(self, above: Options) -> String {
        let above = Rules::new(above).game();
        let mut lines = String::new();
        if self.is_current_frame != (above.scoring() == Scoring::CurrentFrame) {
            lines.extend([
                SCORING,
                if self.is_current_frame { "current-frame" } else { "traditional" },
                "\n",
            ]);
        }
        if self.no_tap != above.no_tap().map(NoTap::pins) {
            lines.extend([NO_TAP, &self.no_tap.map_or("off".into(), |pins| pins.to_string()), "\n"]);
        }
        lines
    }
}

pub(super) fn date_line(date: &str) -> Result<String, Refusal> {
    let day: Day = date.parse().map_err(|_| "That date cannot be. Check its year.")?;
    Ok(format!("{day}\n"))
}

/// The lines of cards that have no marks, each after a line break.
pub(super) fn empty_cards(cards: &[Draft]) -> String {
    let line =
        |card: &Draft| format!("\n{}:{}", card.name.as_deref().unwrap_or_default(), card.notes.to_text());
    cards.iter().map(line).collect()
}

impl Keypad<'_> {
    pub(super) fn is_heading(&self, line: u64) -> bool {
        line > 0 && self.text.all[self.text.line(line)].starts_with(HEADING)
    }

    /// The change that begins a paragraph at `end`, in place of all that follows it.
    pub(super) fn paragraph_at(&self, end: usize, lines: &str) -> Change {
        let kept = self.text.all[..end].trim_end_matches([' ', '\n']);
        let last_line = kept.rsplit('\n').next().unwrap_or_default();
        let gap = match () {
            () if kept.is_empty() => "",
            () if is_rule(last_line) || last_line.parse::<Day>().is_ok() => "\n",
            () => "\n\n",
        };
        (kept.len()..self.text.all.len(), format!("{gap}{lines}\n"))
    }

    /// Empty cards for the bowlers of a game. If everyone had left, they are all back.
    fn same_bowlers(&self, round: &Round) -> Vec<Draft> {
        let cards = &self.all[round.cards.clone()];
        let is_anyone_here = cards.iter().any(|card| !card.notes.is_away);
        let again = |card: &Draft| Draft {
            name: Some(card.name.clone().unwrap_or("Player 1".into())),
            notes: Notes { is_away: card.notes.is_away && is_anyone_here, order: card.notes.lineup() },
            ..Draft::default()
        };
        cards.iter().map(again).collect()
    }

    /// Begins the next game, with the same bowlers and any newcomer.
    pub(super) fn next_game(&self, pad: &mut Pad, newcomer: Option<Draft>) -> Result<Vec<Edit>, Refusal> {
        let last =
            self.rounds().pop().filter(|round| self.is_over(round)).ok_or("This game is not over yet.")?;
        let mut cards = self.same_bowlers(&last);
        cards.extend(newcomer.filter(|new| cards.iter().all(|card| card.name != new.name)));
        let mut changes = Vec::new();
        let above = self.text.line(self.all[last.cards.start].line.saturating_sub(1));
        if self.text.all[above.clone()].strip_prefix(HEADING) == Some("cards") {
            changes.push((above, format!("{HEADING}game {}", last.number)));
        }
        let lines = format!("{HEADING}game {}{}", last.number.saturating_add(1), empty_cards(&cards));
        changes.push(self.paragraph_at(self.text.all.len(), &lines));
        pad.round = None;
        self.verified(changes, &[self.all.clone(), cards].concat())
    }

    /// Begins game 1 under a new date, with everyone there. It takes the place of a game that never began.
    pub(super) fn new_night(&self, pad: &mut Pad, date: &str) -> Result<Vec<Edit>, Refusal> {
        let last = self.rounds().pop().ok_or("Add a bowler first.")?;
        let first = &self.all[last.cards.start];
        let is_unused = !self.is_begun(&last);
        pad.round = None;
        pad.order.clear();
        if is_unused && last.number == 1 {
            return self.set_date(Some(last.cards.start), date);
        }
        let mut cards = self.same_bowlers(&last);
        cards.iter_mut().for_each(|card| card.notes.is_away = false);
        let lines = format!("{}{HEADING}game 1{}", date_line(date)?, empty_cards(&cards));
        let end_of_game = self.text.line(self.all[last.cards.end - 1].last_line()).end;
        let is_replaced =
            is_unused && self.is_heading(first.line - 1) && self.text.all[end_of_game..].trim().is_empty();
        let (end, kept) = match is_replaced {
            true => (self.text.line(first.line - 1).start, &self.all[..last.cards.start]),
            false => (self.text.all.len(), &self.all[..]),
        };
        self.verified(vec![self.paragraph_at(end, &lines)], &[kept, &cards].concat())
    }

    pub(super) fn set_date(&self, card: Option<usize>, date: &str) -> Result<Vec<Edit>, Refusal> {
        let card = &self.all[card.ok_or("Add a bowler first.")?];
        let old = match card.date_line.map(|line| self.text.line(line)) {
            Some(line) if card.date.as_deref() == Some(&self.text.all[line.clone()]) => {
                line.start..line.end + 1
            }
            None if card.date.is_none() => 0..0,
            _ => return Err(BY_HAND),
        };
        self.verified(vec![(old, date_line(date)?)], &self.all)
    }

    /// Writes the rules above the cards that have not begun or, if there are none, at the end for the next.
    pub(super) fn set_rules(&self, pad: &Pad, choice: RuleChoice) -> Result<Vec<Edit>, Refusal> {
        let all = self.text.all;
        let first_unused = if pad.is_live {
            self.rounds().pop().filter(|round| !self.is_begun(round)).map(|round| round.cards.start)
        } else {
            Some(self.all.iter().rposition(|card| !card.frames.is_empty()).map_or(0, |last| last + 1))
        };
        // A line of rules ends a list of cards, so those beneath it need a heading.
        let (end, heading) = match first_unused.and_then(|card| self.all.get(card)) {
            Some(card) if self.is_heading(card.line - 1) => {
                (self.text.line(card.line - 1).start, String::new())
            }
            Some(card) => (self.text.line(card.line).start, format!("{HEADING}cards\n")),
            None => (all.len(), String::new()),
        };
        let old_rules = all[..end].split_inclusive('\n').rev().take_while(|line| is_rule(line));
        let start = end - old_rules.map(str::len).sum::<usize>();
        let lines = choice.lines(all[..start].lines().fold(self.input.options, Options::beneath));
        let change = match end == all.len() {
            true if lines.is_empty() => (start..end, lines),
            true => self.paragraph_at(start, lines.trim_end()),
            false => (start..end, lines + &heading),
        };
        self.verified(vec![change], &self.all)
    }
}

fn is_rule(line: &str) -> bool {
    line.starts_with(SCORING) || line.starts_with(NO_TAP)
}
