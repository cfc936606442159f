//! A card as boxes to fill in, and the least change to the text that fills them otherwise.
//!
//! A sheet has too many layouts to write in each. So a few likely changes are tried, and one is kept only if the
//! changed text reads as the card that was wanted, with every other card as it was.

use std::collections::HashMap;
use std::ops::Range;

use tenpin::{Ball, Card, Error, Game, Mark, Options, Part, Reading, Role};

use crate::settings::{Input, Settings};
use crate::text::{Change, Edit, Text};

const UNPLAYED: &str = " __";

/// Begins the heading of a list in which any name will do. `cards` follows, or `game` and a number.
pub(crate) const HEADING: &str = "# keypad: ";

/// Ends the line of a bowler who gets no turn.
const AWAY: &str = " # away";

/// Comes before a Baker team's bowlers.
const BAKER: &str = " # baker: ";

/// A frame that is the same under any rules, to stand before one that is asked about.
pub(crate) const FILLER: &str = "61 ";

/// The marks of each frame, in canonical notation, with any leave that touches them.
pub(crate) type Frames = Vec<Vec<String>>;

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

    pub(crate) fn spelt(&self) -> String {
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
}

fn frames_of(game: &Game) -> Frames {
    game.frames().map(|frame| frame.balls().map(|ball| ball.to_string()).collect()).collect()
}

/// A mark, and the leave in brackets after it.
pub(crate) fn parted(mark: &str) -> (&str, &str) {
    mark.split_at(mark.find('[').unwrap_or(mark.len()))
}

/// Each frame's marks as they were written, with their bytes of the card's text.
fn written(card: &Card) -> Vec<Vec<(String, Range<usize>)>> {
    let spelt = |(mark, span): (Mark, Range<usize>)| {
        let leave = card.text()[span.end..].strip_prefix('[').and_then(|rest| rest.find(']'));
        let span = span.start..span.end + leave.map_or(0, |length| length + 2);
        match mark {
            Mark::Empty => None,
            _ if card.text()[span.clone()].contains('[') => Some((card.text()[span.clone()].into(), span)),
            Mark::Split(_) => Some((format!("({})", mark.symbol()), span)),
            _ => Some((mark.symbol().into(), span)),
        }
    };
    let mut frames: Vec<Vec<_>> =
        card.written().frames().map(|frame| frame.marks().filter_map(spelt).collect()).collect();
    while frames.pop_if(|last| last.is_empty()).is_some() {}
    frames
}

fn marks_of(card: &Card) -> Frames {
    let own: Frames =
        written(card).into_iter().map(|frame| frame.into_iter().map(|(mark, _)| mark).collect()).collect();
    let Some(game) = card.game().ok().filter(|_| card.warnings().is_empty()) else { return own };
    let mut usual = frames_of(game);
    for (usual, own) in usual.iter_mut().zip(own).flat_map(|(usual, own)| usual.iter_mut().zip(own)) {
        if own.contains('[') {
            *usual = own;
        }
    }
    usual
}

/// A repair's frames, but with the card's own spelling wherever that comes to the same pins.
fn mended(card: &Card, repair: &Game) -> Frames {
    let own = marks_of(card);
    let pins = |frame: usize, marks: &[String]| {
        let card = Card::parse(
            &(FILLER.repeat(frame) + &marks.concat()),
            Options::new().no_tap(repair.no_tap()).reading(Reading::Marks),
        );
        card.game().ok().map(|game| game.rolls().collect::<Vec<_>>())
    };
    let spelt = |(frame, marks): (usize, Vec<String>)| {
        own.get(frame).filter(|own| pins(frame, own) == pins(frame, &marks)).cloned().unwrap_or(marks)
    };
    frames_of(repair).into_iter().enumerate().map(spelt).collect()
}

/// The frames, from 1, that a repair changes.
pub(crate) fn changed_frames(card: &Card, repair: &Game) -> Vec<(usize, String)> {
    let (own, new) = (marks_of(card), mended(card, repair));
    let changed = (0..own.len().max(new.len())).filter(|&frame| own.get(frame) != new.get(frame));
    changed
        .map(|frame| (frame + 1, new.get(frame).map_or("nothing".into(), |marks| marks.concat())))
        .collect()
}

pub(crate) fn drafts(settings: &Settings, text: &str) -> Result<Vec<Draft>, Error> {
    let (mut drafts, mut totals_lines, mut games) = (Vec::new(), Vec::new(), HashMap::new());
    for part in Input::new(settings, text, None)?.scored(true).flatten() {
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
    let (mut lines, mut options) = ((1..).zip(text.lines()).peekable(), settings.options());
    for draft in &mut drafts {
        while let Some((_, line)) = lines.next_if(|&(number, _)| number < draft.line) {
            options = options.beneath(line);
        }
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
    Ok(drafts.into_iter().zip(kept).filter_map(|(draft, is_kept)| is_kept.then_some(draft)).collect())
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
    /// Where its line ends, before its notes.
    pub(crate) fn line_end(&self, text: &Text<'_>) -> usize {
        text.line(self.line).end - self.notes.spelt().len()
    }

    fn marks_changed(&self, text: &Text<'_>, wanted: &Frames, style: Style) -> Option<Vec<Change>> {
        let own = self.card.as_deref().map(written).unwrap_or_default();
        let bytes = |span: &Range<usize>| {
            self.card.as_ref().map(|card| card.place(span.clone())).map(|(line, span)| text.span(line, span))
        };
        let end =
            |frames: &[Vec<(String, Range<usize>)>]| Some(bytes(&frames.iter().flatten().last()?.1)?.end);
        let spelling = if style == Style::Pins { as_pins(wanted, self.options)? } else { wanted.clone() };
        let (mut changes, between) = (Vec::new(), if style == Style::Pins { " " } else { "" });
        for nth in (0..own.len().max(wanted.len())).filter(|&nth| self.frames.get(nth) != wanted.get(nth)) {
            match (own.get(nth), spelling.get(nth)) {
                (Some(old), Some(new)) if old.len() == new.len() => {
                    for ((_, span), mark) in old.iter().zip(new).filter(|((old, _), new)| old != *new) {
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
            wanted.len() == 1 && wanted[0].concat().replace(['(', ')'], "").parse::<u8>().is_ok(),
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
        let spelt = |(frame, total): (usize, &Option<u16>)| {
            total.map_or(if frame == 0 { "?" } else { "_" }.into(), |total| total.to_string())
        };
        let totals = wanted.iter().enumerate().map(spelt).collect::<Vec<_>>().join(" ");
        let line =
            if wanted.iter().any(Option::is_some) { format!("\nScore {totals}") } else { String::new() };
        let end = text.line(self.line).end;
        let old = end..self.totals_line.map_or(end, |line| text.line(line).end);
        (!text.all[old.clone()].contains([',', ';', '\t', '|', '#', '='])).then_some((old, line))
    }
}

fn as_pins(frames: &Frames, options: Options) -> Option<Frames> {
    let line = frames.iter().map(|marks| marks.concat()).collect::<Vec<_>>().join(" ");
    let card = Card::parse(&line, options.reading(Reading::Marks));
    let spelt = |(ball, mark): (Ball, &String)| format!("{}{}", ball.pins(), parted(mark).1);
    let played = card.game().ok()?.frames().zip(frames);
    Some(played.map(|(frame, marks)| frame.balls().zip(marks).map(spelt).collect()).collect())
}

/// Whether the changed text has just these cards.
pub(crate) fn reads_as<'a>(
    settings: &Settings,
    text: &Text<'_>,
    changes: &[Change],
    wanted: impl IntoIterator<Item = &'a Draft>,
) -> bool {
    let gist = |draft: &Draft| (draft.name.clone(), draft.frames.concat(), draft.totals, draft.notes.clone());
    let after = text.changed(changes).and_then(|text| drafts(settings, &text).ok());
    after.is_some_and(|after| after.iter().map(gist).eq(wanted.into_iter().map(gist)))
}

/// The edits that make the nth of `all` into `wanted`, if any are found.
pub(crate) fn edits(
    settings: &Settings,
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
        reads_as(settings, text, changes, others)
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
pub(crate) fn repair(
    settings: &Settings,
    text: &Text<'_>,
    nth: usize,
    notation: &str,
) -> Result<Option<Vec<Edit>>, Error> {
    let (all, repair) =
        (drafts(settings, text.all)?, Card::parse(notation, settings.options().reading(Reading::Marks)));
    let repair = repair.game().map_err(Error::clone)?;
    let own =
        all.iter().enumerate().filter_map(|(place, draft)| Some((place, draft.card.as_ref()?))).nth(nth);
    Ok(own.and_then(|(place, card)| {
        let as_these = |frames| edits(settings, text, &all, place, &Draft { frames, ..all[place].clone() });
        // In a list of pins, a spare that is left as two counts reads back as a spare.
        as_these(mended(card, repair)).or_else(|| as_these(frames_of(repair)))
    }))
}
