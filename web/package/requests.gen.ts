// Made from the Rust types by `src/tests/typescript.rs`. Do not edit.

import type { BowlerFigures, CheckKeys, Column, ColumnRecord, ColumnRole, DateOrder, Diagnostic, Finding, Flags, FramesRecord, GameKind, GameRecord, Group, HandicapSettings, LeaveRecord, LineRecord, ListedFrameRecord, ListedRecord, Member, Note, Numbers, ScoringName, Settings, Sort, Streaks, Table, ToDate } from "./types.gen.js";

export type Command = "score" | "check" | "checkAgainst" | "games" | "gameFrames" | "stats" | "leaves" | "frames" | "read";

export type Converted = { notation: string, rolls: string, count: number, refused: number, };

export type Cursor = { card: number, frame: number, ball: number, isTotal: boolean,
/**
 * Whether a digit adds to the total in the box, and whether that total is replacing another.
 */
isTyping: boolean, isRetyping: boolean, };

export type Edit = { from: number, to: number, insert: string, };

export type Fix = { changes: Array<string>, edits: Array<Edit>, } | { card: number, notation: string, frames: Array<[number, string]>, };

export type Format = "games" | "findings" | "json" | "corrected" | "bowlers" | "listed" | "gameFrames" | "leaves" | "frames";

export type Grid = { rows: Array<GridRow>, count: number, cursor: Cursor | null, fits: Array<string>,
/**
 * The pins that may be standing before the ball.
 */
pins: Array<number>,
/**
 * The number and date of each live game, and the place among them of the one that is shown.
 */
games: Array<[number, string | null]>, round: number | null,
/**
 * The date of the cards that are shown.
 */
date: string | null, isBegun: boolean, isOver: boolean, };

export type GridRow = { index: number, name: string | null, isAway: boolean,
/**
 * A Baker team's bowlers, in their order and for each frame.
 */
order: string, bowlers: Array<string>,
/**
 * The name of its rules, unless they are the usual ones.
 */
rules: string | null, frames: Array<Array<string>>,
/**
 * Each frame's leaves, drawn.
 */
leaves: Array<string>, written: [number | null, number | null, number | null, number | null, number | null, number | null, number | null, number | null, number | null, number | null], running: Array<number>, score: number | null, best: number | null,
/**
 * In a live game, the bowler's finished games of that night, up to this one.
 */
series: Array<number>, wrongFrames: Array<number>, problems: Array<Problem>, };

export type InputEntry = { name: string,
/**
 * The flags that say how it is read, if they are not those of the job.
 */
flags?: Flags, textLength: number,
/**
 * The length of the file that the text was made from, if that has not been edited since.
 */
fileLength?: number,
/**
 * Whether the text stands for a workbook.
 */
isWorkbook?: boolean, };

export type Item = { index: number,
/**
 * `None` for a recap.
 */
state: "right" | "wrong" | "unreadable" | "unchecked" | "unfinished" | null, name: string | null, facts: Array<string>, score: number | null, html: string,
/**
 * The result and the feats, and then the sums explained.
 */
notes: Array<string>, problems: Array<Problem>, };

export type Key = "erase" | "nextBox" | "split" | { "symbol": string };

export type LeagueCheck = {
/**
 * The report of each input, with no cards drawn. The one that the page has already is left out.
 */
reports: Array<Report | null>,
/**
 * What only shows when the games are counted together, with the name of its sheet.
 */
notes: Array<[string, Diagnostic]>, };

export type Lines = { lines: Array<[string, LineRecord]>, count: number, layouts: Array<string>, };

export type Listing = "bowlers" | "listed" | "leaves" | "frames";

export type Manifest = { flags: Flags, inputs: Array<InputEntry>, };

export type Opened = { text: string, isWorkbook: boolean, };

export type Pad = {
/**
 * The box that was chosen.
 */
cursor: Cursor | null,
/**
 * The box that the last key corrected in a live game. Erase goes back to it.
 */
corrected: Cursor | null,
/**
 * The live game that was chosen, counting all of the sheet's from 0.
 */
round: number | null,
/**
 * Whether the next count is to be ringed as a split.
 */
isRinged: boolean, isLive: boolean,
/**
 * The card of each ball of a live game, as they were entered. Once somebody has missed a turn, the cards cannot tell.
 */
order: Array<number>,
/**
 * The date to write above a card that is added, if it is the sheet's first, or the first after a break.
 */
newDate: string | null, };

export type Pressed = { edits: Array<Edit>, pad: Pad, } | { refused: string, };

export type Problem = { severity: Severity, code: string, name: string | null, message: string, help: string | null,
/**
 * The line, row or cell, in words, and the place in the text.
 */
place: string | null, span: [number, number] | null,
/**
 * The card or recap that it is shown under, counting them all.
 */
item: number | null, fixes: Array<Fix>, };

export type Report = { cards: number,
/**
 * The rules at the end of the sheet, which its own lines may have changed.
 */
isCurrentFrame: boolean, noTap: number | null, right: number, unfinished: number, withoutTotals: number,
/**
 * How many cards were compared with their scores, if the sheet has a recap.
 */
compared: number | null,
/**
 * The other sheets that those cards are in.
 */
comparedWith: Array<string>, checked: number, unchecked: number, errors: number, warnings: number, problems: Array<Problem>, items: Array<Item>,
/**
 * How many items there are to show, and how many in all.
 */
count: number, all: number,
/**
 * Every correction that is beyond doubt, and the count of the rest.
 */
corrections: Array<Edit>, doubtful: number,
/**
 * The first few of each, in words.
 */
changed: Array<string>, left: Array<string>, };

export type Request = { "ask": "records", command: Command, } | { "ask": "init" } | { "ask": "open" } | { "ask": "report", sheet: number, view: View, } | { "ask": "league", except: number, } | { "ask": "season", start: number, count: number, table: Listing, } | { "ask": "handout", title: string, } | { "ask": "roster" } | { "ask": "readSettings", text: string, } | { "ask": "writeSettings" } | { "ask": "lines", start: number, count: number, } | { "ask": "tables", isWorkbook: boolean, } | { "ask": "convert" } | { "ask": "repair", card: number, notation: string, } | { "ask": "grid", pad: Pad, } | { "ask": "press", pad: Pad, step: Step, } | { "ask": "share" } | { "ask": "export", sheet: number, format: Format, };

export type RuleChoice = { isCurrentFrame: boolean, noTap: number | null, };

export type Severity = "error" | "warning" | "info";

export type Shared = { text: string,
/**
 * If not, it is only the list of its games, which needs no hints to be read.
 */
whole: boolean,
/**
 * How many things that may be games were not read, and so are not in it.
 */
unread: number,
/**
 * How many games and scores were refused, and are in it as they were written.
 */
refused: number,
/**
 * The user's descriptions that it is read by.
 */
tables: Array<Table>, };

export type ShownRow = { cells: Array<string>,
/**
 * The games that were read in it, in words.
 */
games: string, role: LineRecord["role"], };

export type ShownTable = { place: string,
/**
 * How it is read now. If it was not read as a table, every column is left out.
 */
description: Table, hasHeader: boolean, rows: Array<ShownRow>, rowCount: number, };

export type Statistics = { html: string, count: number,
/**
 * How many games of each status do not count.
 */
leftOut: Array<[string, number]>,
/**
 * Each with the name of its sheet.
 */
notes: Array<[string, Diagnostic]>, names: Array<string>,
/**
 * A name, and a later one that is nearly the same.
 */
similar: Array<[string, string]>, };

export type Step = { "key": Key } | { "standing": Array<number> } | { "add": string } | { "addTeam": { name: string, order: string, } } | { "reorder": { card: number, order: string, } } | { "substitute": { card: number, out: string, name: string, } } | { "rename": { card: number, name: string, } } | { "give": { card: number, name: string, } } | { "remove": number } | { "away": number | null } | "nextGame" | { "newNight": string } | { "date": string } | { "rules": RuleChoice };

export type Tables = { tables: Array<ShownTable>, worksheets: Array<string>, };

export type View = { start: number, count: number, onlyFaults: boolean, };
