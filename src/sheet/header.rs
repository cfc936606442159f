//! Recognises a header row, and works out from it where a table keeps each thing.

use super::cells::{Cell, Delimiter, cell, filled, width};
use super::role::Role;
use crate::notation::word::{Class, classify};
use crate::{Error, ErrorKind};

/// Where a table keeps its marks.
#[derive(Clone, Debug)]
pub(super) enum Layout {
    /// The columns of each frame.
    Frames { columns: [Vec<usize>; 10], spread: Spread },
    /// A column for each ball of the game, with nothing to say where frames begin.
    Rolls(Vec<usize>),
    /// Whole games, in the columns `known` so far or in any of those that are `possible`.
    Games { known: Vec<usize>, possible: Vec<usize> },
    /// Columns of frames that do not make up one game, and why not.
    Broken(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spread {
    /// A cell holds a frame.
    Frame,
    /// A cell holds a ball.
    Ball,
    /// A frame's number heads several cells. It may stand over the second of them.
    Spanned,
}

#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) delimiter: Delimiter,
    pub(super) headers: Vec<String>,
    pub(super) roles: Vec<Role>,
    pub(super) layout: Layout,
    pub(super) names: Vec<usize>,
    pub(super) running: Option<[Option<usize>; 10]>,
    pub(super) total: Option<usize>,
    /// A handicap that may have been added into the total.
    pub(super) handicap: Option<usize>,
    /// The columns that belong to the table, headed or not.
    pub(super) width: usize,
}

impl Table {
    /// The table that `text` heads, under whichever delimiter makes the most of it.
    pub(super) fn find(text: &str, in_workbook: bool, cells: &mut Vec<Cell>) -> Option<Self> {
        let tables = Delimiter::candidates(in_workbook).iter().rev().filter_map(|&delimiter| {
            delimiter.split(text, cells).ok().filter(|()| cells.len() > 1)?;
            let table =
                Self::new(delimiter, cells.iter().map(|cell| text[cell.clone()].to_owned()).collect())?;
            // Prose has commas too, but with a space after each.
            let is_prose = delimiter != Delimiter::Bar && (text.contains(", ") || text.contains("; "));

            (table.known_roles() > 1 || (!is_prose && filled(cells) + table.known_roles() > 2))
                .then_some(Self { width: table.width.max(width(cells)), ..table })
        });
        tables.max_by_key(Self::known_roles)
    }

    /// Whether `text` is a row of frame numbers with only spaces between them.
    pub(super) fn is_spaced_header(text: &str) -> bool {
        let words = text.split_whitespace().take(64).map(str::to_owned).collect();
        Self::new(Delimiter::Bar, words).is_some_and(
            |table| matches!(table.layout, Layout::Frames { columns, .. } if !columns[9].is_empty()),
        )
    }

    /// The table that this header and a second row of headers make, as with `Frame 1` over `Ball 1`, `Ball 2`.
    pub(super) fn with_second_header(&self, text: &str, cells: &[Cell]) -> Option<Self> {
        if !matches!(self.layout, Layout::Frames { spread: Spread::Frame | Spread::Spanned, .. }) {
            return None;
        }
        let (mut frame, mut has_running) = (None, false);
        let joined = (0..cells.len().max(self.headers.len())).map(|column| {
            let (above, below) =
                (self.headers.get(column).map_or("", String::as_str), &text[cell(cells, column)]);
            let is_total = Role::of(below) == Role::Total;
            match self.roles.get(column) {
                Some(Role::Frame { frame: number, .. }) => frame = Some(*number),
                // A total after the tenth is the game's, unless each frame has had one.
                Some(Role::Blank) | None if frame != Some(10) || !is_total || has_running => {}
                _ => frame = None,
            }
            has_running |= is_total && frame.is_some();
            match frame {
                _ if below.is_empty() => above.to_owned(),
                Some(frame) => format!("Frame {frame} {below}"),
                None if matches!(Role::of(above), Role::Blank | Role::Other) => below.to_owned(),
                None => above.to_owned(),
            }
        });
        let is_named = |&column: &usize| {
            cells.get(column).is_some_and(|cell| Role::of(&text[cell.clone()]) == Role::Other)
        };
        let table =
            Self::new(self.delimiter, joined.collect()).filter(|_| !self.names.iter().any(is_named))?;
        matches!(table.layout, Layout::Frames { spread: Spread::Ball, .. }).then_some(table)
    }

    fn new(delimiter: Delimiter, headers: Vec<String>) -> Option<Self> {
        let mut roles: Vec<Role> = headers.iter().map(|header| Role::of(header)).collect();
        let bare = roles.iter().filter_map(|role| match role {
            Role::Frame { frame, is_bare: true } => Some(*frame),
            _ => None,
        });
        let mut bare: Vec<u32> = bare.collect();
        bare.sort_unstable();
        bare.dedup();
        // A row of scores has numbers too, but not the numbers from 1 up, bar one at most.
        let counts_up = bare.last().is_none_or(|&last| {
            (9..=21).contains(&bare.len()) && bare[0] > 0 && last.max(10) as usize <= bare.len() + 1
        });
        let is_marks = |header: &str| {
            let is_mark = |word| matches!(classify(word), Class::Frame | Class::Number | Class::Date);
            // A lone `F` may head a column, but beside another ball it is a foul.
            header.split_whitespace().all(|word| is_mark(word) || (word == "F" && header.len() > 1))
        };
        let is_data = |(header, role): (&String, &Role)| *role == Role::Other && is_marks(header);
        if !counts_up || headers.iter().zip(&roles).any(is_data) {
            return None;
        }
        reassign(&mut roles, bare.len());

        let all =
            |wanted: Role| (0..roles.len()).filter(|&column| roles[column] == wanted).collect::<Vec<_>>();
        let first = |wanted: Role| roles.iter().position(|role| *role == wanted);
        let layout = layout(&roles);
        let is_placed = matches!(layout, Layout::Frames { .. } | Layout::Rolls(_));
        // `F3` and `4 1` are marks as well as headers. It takes the whole set, or a header in words, to tell.
        let is_whole = matches!(&layout, Layout::Frames { columns, .. } if !columns[9].is_empty());
        let has_words = headers
            .iter()
            .zip(&roles)
            .any(|(header, role)| !matches!(role, Role::Blank | Role::Other) && !is_marks(header));
        if !is_whole
            && !has_words
            && headers.iter().any(|header| !header.is_empty() && is_marks(header))
            && bare.len() < 13
        {
            return None;
        }
        // With no header for names, they may stand under `Frame`, or under nothing, before the marks.
        let holds_marks =
            |role: &Role| matches!(role, Role::Frame { .. } | Role::Ball { .. } | Role::Roll(_));
        let outer_bar = usize::from(delimiter == Delimiter::Bar && roles[0] == Role::Blank);
        let unheaded = first(Role::Frames).or_else(|| {
            (outer_bar..roles.iter().position(holds_marks)?).find(|&column| roles[column] == Role::Blank)
        });
        let names = match (first(Role::Name), all(Role::NamePart)) {
            (Some(column), _) => vec![column],
            (None, parts) if !parts.is_empty() => parts,
            _ => unheaded.filter(|_| is_placed).into_iter().collect(),
        };
        let running: [_; 10] = std::array::from_fn(|frame| first(Role::Running(frame as u32 + 1)));
        let pins = first(Role::Pins)
            .filter(|&column| is_placed && headers[column].to_lowercase().starts_with("pin"));
        let total = first(Role::Scratch).or(first(Role::Total)).or(pins);
        let last_marks = match &layout {
            Layout::Frames { columns, .. } => columns.iter().flatten().max().map_or(0, |last| last + 1),
            _ => 0,
        };
        Some(Self {
            delimiter,
            layout,
            names,
            running: (running.iter().flatten().count() > 5).then_some(running),
            total,
            handicap: first(Role::Handicap).filter(|_| first(Role::Scratch).is_none()),
            width: last_marks,
            headers,
            roles,
        })
    }

    pub(super) fn known_roles(&self) -> usize {
        self.roles.iter().filter(|role| !matches!(role, Role::Blank | Role::Other)).count()
    }

    /// The column that may hold one ball in each row.
    pub(super) fn pins(&self) -> Option<usize> {
        let mut columns = (0..self.roles.len()).filter(|&column| self.roles[column] == Role::Pins);
        // `Ball` beside `Pins` is only the ball's number.
        let named = columns.clone().find(|&column| self.headers[column].to_lowercase().starts_with("pin"));
        named.or(columns.next_back()).or((self.width == 2 && self.names == [0]).then_some(1))
    }

    /// Whether the table has been found to hold marks.
    pub(super) fn is_placed(&self) -> bool {
        match &self.layout {
            Layout::Games { known, .. } => !known.is_empty(),
            Layout::Broken(_) => false,
            Layout::Frames { .. } | Layout::Rolls(_) => true,
        }
    }

    pub(super) fn unplaced(&self) -> Error {
        let seen: Vec<String> = self
            .headers
            .iter()
            .filter(|header| !header.is_empty())
            .map(|header| format!("`{header:.40}`"))
            .collect();
        let more = if seen.len() > 24 { ", …" } else { "" };
        let why = match &self.layout {
            Layout::Broken(why) => why,
            _ => "no column holds marks",
        };
        Error::from(ErrorKind::UnplacedColumns)
            .because(format!("{why}; the headers are {}{more}", seen[..seen.len().min(24)].join(", ")))
            .with_help("head the columns `Frame 1` to `Frame 10`, or `F1 Ball 1` and so on, or `Notation`")
    }
}

/// Gives other roles to the headers whose meaning depends on their neighbours.
fn reassign(roles: &mut [Role], bare_numbers: usize) {
    let frame_of = |role: &Role| match role {
        Role::Frame { frame, .. } | Role::Ball { frame, .. } => Some(*frame),
        _ => None,
    };
    let rolls = roles.iter().filter(|role| matches!(role, Role::Roll(_))).count();
    let has_frames = roles.iter().filter_map(frame_of).count() > 2;
    let totals_between =
        roles.windows(2).filter(|pair| frame_of(&pair[0]).is_some() && pair[1] == Role::Total).count() > 5;
    let has_running = roles.iter().any(|role| matches!(role, Role::Running(_)));
    let mut seen = [false; 11];
    for column in 0..roles.len() {
        let before = column.checked_sub(1).and_then(|before| frame_of(&roles[before]));
        roles[column] = match (roles[column], before) {
            (Role::Frame { frame, is_bare: true }, _) if bare_numbers > 12 => Role::Roll(frame),
            (Role::Roll(frame), _) if has_frames && rolls == 10 && !has_running => Role::Running(frame),
            (Role::Total, Some(frame)) if totals_between => Role::Running(frame),
            // The numbers 1 to 10 a second time head the running totals.
            (Role::Frame { frame: frame @ 1..=10, is_bare: true }, _)
                if seen[frame as usize] && before != Some(frame) && !has_running =>
            {
                Role::Running(frame)
            }
            (role, _) => role,
        };
        if let Some(frame @ 1..=10) = frame_of(&roles[column]) {
            seen[frame as usize] = true;
        }
    }
}

fn layout(roles: &[Role]) -> Layout {
    let matching = |test: &dyn Fn(Role) -> bool| {
        (0..roles.len()).filter(|&column| test(roles[column])).collect::<Vec<_>>()
    };
    let rolls = matching(&|role| matches!(role, Role::Roll(_)));
    let frames = matching(&|role| matches!(role, Role::Frame { .. }));
    if matching(&|role| matches!(role, Role::Ball { .. })).len() > frames.len().max(3) {
        ball_columns(roles).unwrap_or_else(Layout::Broken)
    } else if frames.len() > 2 {
        frame_columns(roles).unwrap_or_else(Layout::Broken)
    } else if rolls.len() > 3 {
        let ordered =
            (1..=rolls.len() as u32).map(|roll| only(roles, Role::Roll(roll), &format!("ball {roll}")));
        ordered.collect::<Result<_, _>>().map_or_else(Layout::Broken, Layout::Rolls)
    } else {
        Layout::Games {
            known: matching(&|role| role == Role::Notation),
            possible: matching(&|role| !matches!(role, Role::Name | Role::Notation | Role::Running(_))),
        }
    }
}

/// The one column with this role.
fn only(roles: &[Role], wanted: Role, what: &str) -> Result<usize, String> {
    let mut columns = (0..roles.len()).filter(|&column| roles[column] == wanted);
    match (columns.next(), columns.next()) {
        (Some(column), None) => Ok(column),
        (None, _) => Err(format!("there is no column for {what}")),
        (Some(_), Some(_)) => Err(format!("there are two columns for {what}")),
    }
}

fn ball_columns(roles: &[Role]) -> Result<Layout, String> {
    let mut columns: [Vec<usize>; 10] = Default::default();
    for (frame, columns) in (1..).zip(&mut columns) {
        for ball in [1, 2] {
            columns.push(only(roles, Role::Ball { frame, ball }, &format!("frame {frame}, ball {ball}"))?);
        }
        // Some tables give every frame a third column. A ball in it must not go unseen.
        columns.extend(roles.iter().position(|role| *role == Role::Ball { frame, ball: 3 }));
    }
    let fills = [Role::Ball { frame: 11, ball: 1 }, Role::Ball { frame: 11, ball: 2 }, Role::FILL];
    columns[9]
        .extend(fills.iter().flat_map(|fill| (0..roles.len()).filter(move |&column| roles[column] == *fill)));
    Ok(Layout::Frames { columns, spread: Spread::Ball })
}

fn frame_columns(roles: &[Role]) -> Result<Layout, String> {
    let mut columns: [Vec<usize>; 10] = Default::default();
    for (column, role) in roles.iter().enumerate() {
        if let Role::Frame { frame: frame @ 1..=12, .. } = *role {
            let held = &mut columns[frame.min(10) as usize - 1];
            if frame <= 10 && held.last().is_some_and(|last| last + 1 < column && roles[*last] == *role) {
                return Err(format!("there are two columns for frame {frame}"));
            }
            held.push(column);
        }
    }
    // A table may stop short of the tenth, as one of games in progress does, unless it has a total.
    let count = columns.iter().rposition(|held| !held.is_empty()).map_or(0, |last| last + 1);
    let needed = if roles.contains(&Role::Total) { 10 } else { count.max(1) };
    if let Some(missing) = columns[..needed].iter().position(Vec::is_empty) {
        return Err(format!("there is no column for frame {}", missing + 1));
    }
    let is_unheaded = |column: usize| roles.get(column).is_none_or(|role| *role == Role::Blank);
    let is_spanned = count > 1
        && columns[..count].is_sorted()
        && columns[..count - 1].iter().all(|held| held.len() == 1 && is_unheaded(held[0] + 1));
    if is_spanned {
        for (frame, held) in columns[..count].iter_mut().enumerate() {
            let (first, room) = (held[0], if frame == 9 { 2 } else { 1 });
            held.extend((first + 1..=first + room).take_while(|&column| is_unheaded(column)));
        }
    }
    Ok(Layout::Frames { columns, spread: if is_spanned { Spread::Spanned } else { Spread::Frame } })
}
