//! A card as boxes to fill in, and the least change to the text that fills them otherwise.
//!
//! A sheet has too many layouts to write in each. So a few likely changes are tried, and one is kept only if the
//! changed text reads as the card that was wanted, with every other card as it was.

use std::collections::HashMap;
use std::ops::Range;

use tenpin::{Card, Day, Error, Game, Mark, Options, Part, Reading, Role};

use crate::input::Input;
use crate::marks::{Entry, Frames, Rules, frames_of, notation};
use crate::text::{Change, Edit, Text};

const UNPLAYED: &str = " __";

/// Begins the heading of a list in which any name will do. `cards` follows, or `game` and a number.
pub(crate) const HEADING: &str = "# keypad: ";

/// Ends the line of a bowler who gets no turn.
const AWAY: &str = " # away";

/// Comes before a Baker team's bowlers.
const BAKER: &str = " # baker: ";

/// What the keypad writes after a card's marks.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    /// A Baker team's bowlers, with commas between them.
    pub(crate) order: String,
    pub(crate) is_away: bool,
}

impl Notes {
    /// Takes them off the end of a line.
    fn of(line: &str) -> (&str, Self) {
        let rest = line.strip_suffix(AWAY).unwrap_or(line);
        let (start, order) = rest
            .rsplit_once(BAKER)
            .filter(|(_, order)| !order.is_empty() && !order.contains('#'))
            .unwrap_or((rest, ""));
        (start, Self { order: order.into(), is_away: rest != line })
    }

    /// The bowler of each of the ten frames, if it is a Baker team's.
    pub(crate) fn bowlers(&self) -> impl Iterator<Item = &str> {
        self.order.split(',').map(str::trim).filter(|name| !name.is_empty()).cycle().take(10)
    }

    /// The order for the next game: each place has whoever bowled in it last.
    pub(crate) fn lineup(&self) -> String {
        let each: Vec<&str> = self.bowlers().collect();
        let repeats_after = |&gap: &usize| each.iter().zip(&each[gap..]).any(|(one, other)| one == other);
        let size = (2..each.len()).find(repeats_after).unwrap_or(each.len());
        let is_unchanged = self.order.split(',').count() < each.len();
        let last_at = |place: usize| each[place..].iter().step_by(size).next_back().copied();
        if is_unchanged {
            self.order.clone()
        } else {
            (0..size).filter_map(last_at).collect::<Vec<_>>().join(", ")
        }
    }

    pub(crate) fn to_text(&self) -> String {
        [if self.order.is_empty() { "" } else { BAKER }, &self.order, if self.is_away { AWAY } else { "" }]
            .concat()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Draft {
    pub(crate) name: Option<String>,
    pub(crate) frames: Frames,
    pub(crate) totals: [Option<u16>; 10],
    /// `None` for a bowler who has a line such as `Ann:`, and no marks yet.
    pub(crate) card: Option<Box<Card>>,
    pub(crate) line: u64,
    /// The line of its running totals, if they have one to themselves.
    pub(crate) totals_line: Option<u64>,
    pub(crate) notes: Notes,
    /// Those that hold at its line.
    pub(crate) options: Options,
    /// The number in the heading above it, if it is the first card of a live game.
    pub(crate) begins_game: Option<u32>,
    pub(crate) date: Option<String>,
    /// The last line above it that has only a date, as the keypad writes one.
    pub(crate) date_line: Option<u64>,
}

/// Each frame's entries as they were written, with their bytes of the card's text.
fn written(card: &Card) -> Vec<Vec<(Entry, Range<usize>)>> {
    let text = card.text();
    let entry = |(mark, span): (Mark, Range<usize>)| {
        let leave_after = text[span.end..].strip_prefix('[').and_then(|rest| rest.find(']'));
        let span = span.start..span.end + leave_after.map_or(0, |length| length + 2);
        let leave = text[span.clone()].find('[').map_or("", |start| &text[span.start + start..span.end]);
        (mark != Mark::Empty).then(|| (Entry::written(mark, leave), span))
    };
    let mut frames: Vec<Vec<_>> =
        card.written().frames().map(|frame| frame.marks().filter_map(entry).collect()).collect();
    while frames.pop_if(|last| last.is_empty()).is_some() {}
    frames
}

/// A legal card's usual marks, with its leaves. Any other card's are as they were written.
fn marks_of(card: &Card) -> Frames {
    let as_written: Frames =
        written(card).into_iter().map(|frame| frame.into_iter().map(|(entry, _)| entry).collect()).collect();
    let Some(game) = card.game().ok().filter(|_| card.warnings().is_empty()) else { return as_written };
    let mut usual = frames_of(game);
    for (usual, written) in usual.iter_mut().zip(as_written) {
        for (usual, written) in usual.iter_mut().zip(written).filter(|(_, written)| !written.leave.is_empty())
        {
            *usual = written;
        }
    }
    usual
}

/// A repair's frames, but with the card's own spelling wherever that comes to the same pins.
fn repaired(card: &Card, repair: &Game) -> Frames {
    let rules = Rules::new(Options::new().scoring(repair.scoring()).no_tap(repair.no_tap()));
    let pins = |frame: usize, entries: &[Entry]| -> Option<Vec<u8>> {
        let bare: Vec<Entry> = entries.iter().map(|entry| Entry::new(entry.mark)).collect();
        Some(rules.play(frame, &bare).ok()?.balls().map(tenpin::Ball::pins).collect())
    };
    let mut frames = frames_of(repair);
    for (frame, (new, old)) in frames.iter_mut().zip(marks_of(card)).enumerate() {
        if pins(frame, &old) == pins(frame, new) {
            *new = old;
        }
    }
    frames
}

/// The frames, from 1, that a repair changes, and the marks of each after it.
pub(crate) fn changed_frames(card: &Card, repair: &Game) -> Vec<(usize, String)> {
    let (old, new) = (marks_of(card), repaired(card, repair));
    let in_words = |entries: &Vec<Entry>| {
        // Two counts with nothing between them would look like one number.
        let are_counts = entries.iter().all(|entry| matches!(entry.mark, Mark::Pins(_)));
        entries.iter().map(Entry::to_string).collect::<Vec<_>>().join(if are_counts { ", " } else { "" })
    };
    let changed = (0..old.len().max(new.len())).filter(|&frame| old.get(frame) != new.get(frame));
    changed.map(|frame| (frame + 1, new.get(frame).map_or("nothing".into(), in_words))).collect()
}

/// The cards of `text`, when it is read as `input` is.
pub(crate) fn drafts(input: &Input<'_>, text: &str) -> Vec<Draft> {
    let (mut drafts, mut totals_lines, mut games) = (Vec::new(), Vec::new(), HashMap::new());
    for part in input.with_text(text).scored(true).flatten() {
        match part {
            Part::Card(card) => drafts.push(Draft {
                name: card.name().map(Into::into),
                frames: marks_of(&card),
                totals: card.written_running_totals(),
                line: card.line(),
                notes: Notes::of(card.text().lines().next().unwrap_or_default()).1,
                card: Some(card),
                ..Draft::default()
            }),
            Part::Account(account) => {
                match (account.role(), account.text(), account.line()) {
                    (Role::Totals, _, line) => totals_lines.push(line),
                    (Role::Header, text, line) => {
                        let number =
                            || text.strip_prefix(HEADING)?.strip_prefix("game ")?.trim().parse().ok();
                        games.extend(number().map(|number: u32| (line + 1, number)));
                    }
                    (Role::Name | Role::Text, text, line) => {
                        let (rest, notes) = Notes::of(text);
                        let name = rest.trim().strip_suffix(':');
                        drafts.extend(
                            name.filter(|name| name.len() < 200 && !name.starts_with("# ")).map(|name| {
                                Draft { name: Some(name.into()), line, notes, ..Draft::default() }
                            }),
                        );
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
    drafts.sort_by_key(|draft| draft.line);
    let (mut lines, mut options) = ((1..).zip(text.lines()).peekable(), input.options);
    let (mut date, mut date_line) = (None, None);
    for draft in &mut drafts {
        while let Some((number, line)) = lines.next_if(|&(number, _)| number < draft.line) {
            options = options.beneath(line);
            if line.len() == "2026-01-31".len() && line.parse::<Day>().is_ok() {
                (date, date_line) = (Some(line.to_owned()), Some(number));
            }
        }
        if let Some(card) = &draft.card {
            date = card.date().map(Into::into);
        }
        (draft.date, draft.date_line) = (date.clone(), date_line);
        draft.options = options;
        let has_line =
            draft.totals.iter().any(Option::is_some) && totals_lines.binary_search(&(draft.line + 1)).is_ok();
        (draft.totals_line, draft.begins_game) =
            (has_line.then_some(draft.line + 1), games.get(&draft.line).copied());
    }
    // A name above a game is that game's.
    let is_caption = |nth: usize| {
        drafts.get(nth + 1).is_some_and(|next| {
            next.name == drafts[nth].name
                && next.card.as_ref().is_some_and(|card| card.written().label().is_none())
        })
    };
    let kept: Vec<bool> =
        (0..drafts.len()).map(|nth| drafts[nth].card.is_some() || !is_caption(nth)).collect();
    drafts.into_iter().zip(kept).filter_map(|(draft, is_kept)| is_kept.then_some(draft)).collect()
}

/// How new marks are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Marks,
    /// As counts of pins.
    Pins,
    /// As marks, with a new frame in the next cell.
    Cells,
}

impl Draft {
    pub(crate) fn rules(&self) -> Rules {
        Rules::new(self.options)
    }

    /// The line of its running totals, or else its own.
    pub(crate) fn last_line(&self) -> u64 {
        self.totals_line.unwrap_or(self.line)
    }

    /// Where its line ends, before its notes.
    pub(crate) fn line_end(&self, text: &Text<'_>) -> usize {
        text.line(self.line).end - self.notes.to_text().len()
    }

    fn marks_changed(&self, text: &Text<'_>, wanted: &Frames, style: Style) -> Option<Vec<Change>> {
        let own = self.card.as_deref().map(written).unwrap_or_default();
        let bytes = |span: &Range<usize>| {
            self.card.as_ref().map(|card| card.place(span.clone())).map(|(line, span)| text.span(line, span))
        };
        let end =
            |frames: &[Vec<(Entry, Range<usize>)>]| Some(bytes(&frames.iter().flatten().last()?.1)?.end);
        let spelling = if style == Style::Pins { as_pins(wanted, self.rules())? } else { as_marks(wanted) };
        let (mut changes, between) = (Vec::new(), if style == Style::Pins { " " } else { "" });
        for nth in (0..own.len().max(wanted.len())).filter(|&nth| self.frames.get(nth) != wanted.get(nth)) {
            match (own.get(nth), spelling.get(nth)) {
                (Some(old), Some(new)) if old.len() == new.len() => {
                    for ((_, span), mark) in
                        old.iter().zip(new).filter(|((old, _), new)| old.to_string() != **new)
                    {
                        changes.push((bytes(span)?, mark.clone()));
                    }
                }
                (Some(old), Some(new)) => {
                    changes.push((bytes(&old.first()?.1)?.start..end(&own[..=nth])?, new.join(between)))
                }
                (Some(old), None) => {
                    let start = text.all[..bytes(&old.first()?.1)?.start].trim_end_matches(' ').len();
                    changes.push((start..end(&own[..=nth])?, String::new()));
                }
                (None, new) => {
                    let at = end(&own).unwrap_or(self.line_end(text));
                    let is_in_cell = style == Style::Cells && text.all[at..].starts_with([',', ';', '\t']);
                    let space = if is_in_cell || text.all[..at].ends_with(' ') { "" } else { " " };
                    let at = at + usize::from(is_in_cell);
                    changes.push((at..at, format!("{space}{}", new?.join(between))));
                }
            }
        }
        // One number after a name could be a score, so frames that are still to come say that it is a game.
        let (last, is_lone) = (
            end(&own),
            wanted.len() == 1 && notation(&wanted[0]).replace(['(', ')'], "").parse::<u8>().is_ok(),
        );
        match last.filter(|&last| {
            text.all[last..].starts_with(UNPLAYED) && !text.all[last + 3..].starts_with(UNPLAYED)
        }) {
            Some(last) if !is_lone => changes.push((last..last + UNPLAYED.len(), String::new())),
            None if is_lone && style == Style::Marks => {
                let at =
                    last.unwrap_or(self.line_end(text)).max(changes.last().map_or(0, |(span, _)| span.end));
                changes.push((at..at, UNPLAYED.into()));
            }
            _ => {}
        }
        Some(changes)
    }

    /// The totals get a line beneath the marks. One that is a table's row may hold more, so it is left alone.
    fn totals_changed(&self, text: &Text<'_>, wanted: &[Option<u16>; 10]) -> Option<Change> {
        // The first must be a figure, or it would be part of the label.
        let figure = |(frame, total): (usize, &Option<u16>)| {
            total.map_or(if frame == 0 { "?" } else { "_" }.into(), |total| total.to_string())
        };
        let totals = wanted.iter().enumerate().map(figure).collect::<Vec<_>>().join(" ");
        let line =
            if wanted.iter().any(Option::is_some) { format!("\nScore {totals}") } else { String::new() };
        let end = text.line(self.line).end;
        let old = end..self.totals_line.map_or(end, |line| text.line(line).end);
        (!text.all[old.clone()].contains([',', ';', '\t', '|', '#', '='])).then_some((old, line))
    }
}

fn as_marks(frames: &Frames) -> Vec<Vec<String>> {
    frames.iter().map(|entries| entries.iter().map(Entry::to_string).collect()).collect()
}

fn as_pins(frames: &Frames, rules: Rules) -> Option<Vec<Vec<String>>> {
    let in_pins = |(frame, entries): (usize, &Vec<Entry>)| {
        let balls = rules.play(frame, entries).ok()?.balls().zip(entries);
        Some(balls.map(|(ball, entry)| format!("{}{}", ball.pins(), entry.leave)).collect())
    };
    frames.iter().enumerate().map(in_pins).collect()
}

/// Whether the changed text has just these cards.
pub(crate) fn reads_as<'a>(
    input: &Input<'_>,
    text: &Text<'_>,
    changes: &[Change],
    wanted: impl IntoIterator<Item = &'a Draft>,
) -> bool {
    let gist = |draft: &Draft| (draft.name.clone(), draft.frames.concat(), draft.totals, draft.notes.clone());
    let after = text.changed(changes).map(|text| drafts(input, &text));
    after.is_some_and(|after| after.iter().map(gist).eq(wanted.into_iter().map(gist)))
}

/// The edits that make the nth of `all` into `wanted`, if any are found.
pub(crate) fn edits(
    input: &Input<'_>,
    text: &Text<'_>,
    all: &[Draft],
    nth: usize,
    wanted: &Draft,
) -> Option<Vec<Edit>> {
    let own = &all[nth];
    let is_in_pins = own.card.as_ref().is_some_and(|card| {
        card.marks().all(|(mark, _)| mark.parse::<u8>().is_ok())
            && card.written().frames().any(|frame| frame.span().len() > 2 && frame.leaves() == [None; 3])
    });
    let styles = if is_in_pins {
        [Style::Pins, Style::Marks, Style::Cells]
    } else {
        [Style::Marks, Style::Cells, Style::Pins]
    };
    let is_wanted = |changes: &Vec<Change>| {
        let others = all.iter().enumerate().map(|(place, draft)| if place == nth { wanted } else { draft });
        reads_as(input, text, changes, others)
    };
    let changes = match own.totals == wanted.totals {
        true => styles
            .into_iter()
            .filter_map(|style| own.marks_changed(text, &wanted.frames, style))
            .find(is_wanted),
        false => own.totals_changed(text, &wanted.totals).map(|change| vec![change]).filter(is_wanted),
    };
    Some(changes?.into_iter().map(|change| text.edit(change)).collect())
}

/// The edits that make the nth card into the game of `notation`.
pub(crate) fn repair(input: &Input<'_>, nth: usize, notation: &str) -> Result<Option<Vec<Edit>>, Error> {
    let (all, text) = (drafts(input, input.text), Text::new(input.text));
    let mut cards = all.iter().enumerate().filter_map(|(place, draft)| Some((place, draft.card.as_ref()?)));
    let Some((place, card)) = cards.nth(nth) else { return Ok(None) };
    let repair = Card::parse(notation, all[place].options.reading(Reading::Marks));
    let repair = repair.game().map_err(Error::clone)?;
    let to_these = |frames| edits(input, &text, &all, place, &Draft { frames, ..all[place].clone() });
    // In a list of pins, a spare that is left as two counts reads back as a spare.
    Ok(to_these(repaired(card, repair)).or_else(|| to_these(frames_of(repair))))
}
