// What the page asks the library, and what comes back. `src/lib.rs` is the other side.

import type { Diagnostic, LineRecord } from "../package/records";

export interface Edit {
  from: number;
  to: number;
  insert: string;
}

export type Fix =
  | { changes: string[]; edits: Edit[] }
  | { card: number; notation: string; frames: [frame: number, marks: string][] };

export interface Problem {
  severity: "error" | "warning" | "info";
  code: string;
  name: string | null;
  message: string;
  help: string | null;
  place: string | null;
  span: [from: number, to: number] | null;
  item: number | null;
  fixes: Fix[];
}

/** A card, or a recap if it has no `state`. The library has escaped every name in `html`. */
export interface Item {
  index: number;
  state: "right" | "wrong" | "unreadable" | "unchecked" | "unfinished" | null;
  name: string | null;
  facts: string[];
  score: number | null;
  html: string;
  notes: string[];
  problems: Problem[];
}

export interface Report {
  cards: number;
  isCurrentFrame: boolean;
  noTap: 7 | 8 | 9 | null;
  right: number;
  unfinished: number;
  withoutTotals: number;
  /** How many cards were compared with their scores, if the sheet has a recap. */
  compared: number | null;
  checked: number;
  unchecked: number;
  errors: number;
  warnings: number;
  problems: Problem[];
  items: Item[];
  count: number;
  all: number;
  corrections: Edit[];
  doubtful: number;
  changed: string[];
  left: string[];
}

export interface Cursor {
  card: number;
  frame: number;
  ball: number;
  isTotal: boolean;
}

export interface Pad {
  cursor: Cursor | null;
  isRinged: boolean;
  isLive: boolean;
  order: number[];
}

export type Step =
  | { key: string }
  | { standing: number[] }
  | { add: string }
  | { addTeam: { name: string; order: string } }
  | { reorder: { card: number; order: string } }
  | { rename: { card: number; name: string } }
  | { remove: number }
  | { away: number | null }
  | { noTap: number | null }
  | "nextGame";

export interface GridRow {
  index: number;
  name: string | null;
  isAway: boolean;
  /** A Baker team's bowlers, as they are written and for each frame. */
  order: string;
  bowlers: string[];
  frames: string[][];
  /** Each frame's leaves, as SVG. */
  leaves: string[];
  written: (number | null)[];
  running: number[];
  score: number | null;
  best: number | null;
  series: number[];
  wrongFrames: number[];
  problems: Problem[];
}

export interface Grid {
  rows: GridRow[];
  count: number;
  cursor: Cursor | null;
  fits: string[];
  /** The pins that may be standing before the ball. */
  pins: number[];
  game: number | null;
  isOver: boolean;
}

export interface Season {
  html: string;
  count: number;
  leftOut: [status: string, count: number][];
  /** How many things each of the other sheets has to look at. */
  problems: number[];
  notes: [source: string, note: Diagnostic][];
  names: string[];
  similar: [earlier: string, name: string][];
}

export type Table = "bowlers" | "listed" | "leaves" | "frames";

export type Format = Table | "games" | "findings" | "json" | "corrected";

interface Range {
  start: number;
  count: number;
}

/** Each request's own fields, and its answer. */
export interface Protocol {
  open: [object, { text: string; isWorkbook: boolean }];
  report: [Range & { onlyFaults: boolean }, Report];
  season: [Range & { table: Table }, Season];
  lines: [Range, { lines: { text: string; account: LineRecord }[]; count: number; layouts: string[] }];
  convert: [object, { notation: string; rolls: string; count: number; refused: number }];
  repair: [{ card: number; notation: string }, Edit[] | null];
  grid: [{ pad: Pad }, Grid];
  press: [{ pad: Pad; step: Step }, { edits: Edit[]; pad: Pad } | { refused: string }];
  share: [object, { text: string; whole: boolean; unread: number; refused: number }];
}
