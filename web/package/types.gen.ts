// Made from the Rust types by `src/tests/typescript.rs`. Do not edit.

export type BowlerFigures = { name: string | null, kind?: "no-tap" | "baker", games: number, pinfall: number, average: number | null, high: number | null, handicap: number | null, first_ball_average: number | null, clean_games: number, strikes: [number, number], spares: [number, number], single_pin_spares: [number, number], splits: [number, number], unfinished: number, high_series: number | null, games_with_marks: number, entering_average: number | null, handicap_from: string | null, to_date?: ToDate, };

export type CheckKeys = { verdict: "right" | "wrong" | "unreadable" | "unchecked", findings: Array<Finding>, totals_checked: number, repairs: Array<string>,
/**
 * A string, because the count can pass what a JavaScript number holds exactly.
 */
fits?: string, };

export type Column = {
/**
 * The text at its top, which is empty for a blank cell. It is `None` if the table has no header.
 */
header?: string | null,
/**
 * What it holds.
 */
role: ColumnRole,
/**
 * The frame that it is about, from 1 to 10. On a `Name`, it makes that the bowler of one Baker frame.
 */
frame?: number | null,
/**
 * The ball that it is about, from 1, where the order of the columns does not say.
 */
ball?: number | null,
/**
 * The bowler of the game in it.
 */
name?: string | null,
/**
 * The date of the game in it.
 */
date?: string | null,
/**
 * The number of the game in it.
 */
game?: number | null,
/**
 * The kind of the game in it. On a `Kind`, it is the kind that a yes stands for.
 */
kind?: GameKind | null,
/**
 * On a `FrameNumber`, the number that the first frame has, if that is not 1.
 */
first?: number | null, };

export type ColumnRecord = { column: number, header: string, role: string, };

export type ColumnRole = "name" | "label" | "team" | "date" | "game" | "marks" | "marks-or-score" | "frame" | "ball" | "frame-number" | "ball-number" | "running" | "leave" | "split" | "total" | "score" | "series" | "handicap" | "series-handicap" | "handicap-total" | "team-total" | "average" | "blind" | "present" | "sub" | "status" | "kind" | "note" | "ignore";

export type DateOrder = "dmy" | "mdy";

export type Diagnostic = { code: string, frame: number | null, ball: number | null, line: number | null, column: number | null, end_column: number | null, cell: string | null, message: string, detail: string | null, help: string | null, };

export type Finding = { code: string, frame: number | null, written: number | null, expected: number | null, message: string, certain: boolean, };

export type Flags = Partial<{
/**
 * A league's settings, with the keys of `tenpin.toml`. The other options overrule them.
 */
settings?: Settings,
/**
 * The same, as the text of a `tenpin.toml`.
 */
config?: string, scoring?: ScoringName,
/**
 * This many pins or more with the first ball is a strike.
 */
noTap?: 7 | 8 | 9,
/**
 * Each game is a team's, whose bowlers take a frame each.
 */
baker: boolean,
/**
 * What `10` and bare numbers are.
 */
from: Numbers,
/**
 * Refuse a game that would get a warning.
 */
strict: boolean,
/**
 * The role of the column under each header, or of the third as `#3`.
 */
columns: { [key in string]: ColumnRole },
/**
 * Descriptions of tables, besides those of the settings. One with no headers needs no `file`.
 */
tables: Array<Table>, layout?: string,
/**
 * A WHATWG label such as `shift_jis`, for bytes.
 */
encoding?: string,
/**
 * The bowler of every game that has none.
 */
name: string,
/**
 * The bowler of every game, whatever the sheet seems to say. It takes the place of `name`.
 */
allBy: string,
/**
 * Read a workbook's hidden worksheets too.
 */
hidden: boolean,
/**
 * `score`: add `weights`.
 */
explain: boolean, streakNames: Streaks,
/**
 * `stats` and `check`: a handicap needs both a basis and a percentage.
 */
basis?: number, percent?: number, maxHandicap?: number, negativeHandicap: boolean,
/**
 * `check`: take the marks and bare scores to be right.
 */
recompute: boolean,
/**
 * `check` and `stats`: the input's own bare scores are a recap of its cards, however few of them agree.
 */
isOwnRecap: boolean,
/**
 * `check`, `games` and `stats`: the bowler whom each name stands for.
 */
aliases: { [key in string]: string },
/**
 * `stats`: give a record for each of a bowler's groups.
 */
by?: Group,
/**
 * `stats`: the order of the bowlers.
 */
sort?: Sort,
/**
 * `stats`: count only each bowler's last games.
 */
last?: number,
/**
 * `games` and `stats`: the first and last day, as `2026-03-10`.
 */
since?: string, until?: string,
/**
 * Which way round a date such as `3/10` is.
 */
dateOrder?: DateOrder,
/**
 * The year of the first date that has none.
 */
year?: number, }>;

export type FramesRecord = { name: string | null, frames: number, strikes: [number, number], spares: [number, number], };

export type GameKind = "standard" | "baker" | "no-tap";

export type GameRecord = { line: number, name: string | null, notation: string | null, frames: Array<string> | null, rolls: Array<number> | null, running: Array<number> | null, total: number | null, min: number | null, max: number | null, warnings: Array<Diagnostic>, error: Diagnostic | null, more_errors?: Array<Diagnostic>, worksheet?: string, date?: string, team?: string,
/**
 * It is always written, since a record without it reads back with its `line` as the game's number.
 */
game: string | null, kind?: "no-tap" | "baker", feats?: Array<string>, feat_names?: Array<string>,
/**
 * Absent unless asked for, and then null for a refused game.
 */
weights?: Array<number> | null, scoring?: "current-frame", no_tap?: number, leaves?: { frame: number, ball: number, pins: number[] }[], bowlers?: Array<string>, };

export type Group = "date" | "month" | "team" | "source";

export type HandicapSettings = Partial<{
/**
 * The handicap basis: the 210 in "90% of 210".
 */
basis?: number,
/**
 * The handicap percentage: the 90 in "90% of 210".
 */
percent?: number,
/**
 * The most that a handicap may be, for each game.
 */
max?: number,
/**
 * Whether an average above the basis gives a handicap below 0.
 */
negative: boolean,
/**
 * How many games a bowler must bowl before their own average takes the place of the entering one.
 */
"entering-games"?: number, }>;

export type LeaveRecord = { name: string | null, pins: Array<number>, split: boolean, made: number, chances: number, };

export type LineRecord = { line: number, worksheet?: string, role: "marks" | "totals" | "scores" | "sum" | "header" | "name" | "text" | "doubtful", reason: string, columns?: Array<ColumnRecord>, };

export type ListedFrameRecord = { frame: number, marks: string, ball1: number | null, ball2: number | null, ball3: number | null, running: number | null, leave: string | null, split: boolean, source: string, worksheet?: string, line: number, name: string | null, team: string | null, game: string | null, date: string | null, day: string | null, score: number | null, handicap: number | null, notation: string | null, kind: GameKind, status: "bowled" | "blind" | "marked" | "unfinished" | "refused" | "copy", scoring?: "current-frame", no_tap?: number, leaves?: { frame: number, ball: number, pins: number[] }[], bowlers?: Array<string>, };

export type ListedRecord = { source: string, worksheet?: string, line: number, name: string | null, team: string | null, game: string | null, date: string | null, day: string | null, score: number | null, handicap: number | null, notation: string | null, kind: GameKind, status: "bowled" | "blind" | "marked" | "unfinished" | "refused" | "copy", scoring?: "current-frame", no_tap?: number, leaves?: { frame: number, ball: number, pins: number[] }[], bowlers?: Array<string>, };

export type Member = {
/**
 * The name that reports show.
 */
name: string,
/**
 * Any other names that the sheets have for this bowler.
 */
aliases?: Array<string>,
/**
 * The team of the games for which a sheet gives none.
 */
team?: string,
/**
 * The average that gives the handicap until the bowler has bowled enough games.
 */
"entering-average"?: number, };

export type Note = {
/**
 * The name of the input that it is about, if it is about one.
 */
source: string | null, code: string, frame: number | null, ball: number | null, line: number | null, column: number | null, end_column: number | null, cell: string | null, message: string, detail: string | null, help: string | null, };

export type Numbers = "auto" | "marks" | "rolls";

export type ScoringName = "traditional" | "current-frame" | "world";

export type Settings = Partial<{
/**
 * The heading of a report.
 */
title?: string,
/**
 * Patterns such as `recaps/*.csv` for the files of the season, from the folder of the settings.
 */
inputs: Array<string>,
/**
 * Which way round a date such as `3/10` is.
 */
"date-order"?: DateOrder,
/**
 * The year of an input's first date that has none.
 */
year?: number,
/**
 * How games are scored, whatever a sheet says.
 */
scoring?: "traditional" | "current-frame",
/**
 * The encoding of text, as [`Hints::encoding`] takes it.
 */
encoding?: string,
/**
 * The bowler of every game, whatever a sheet seems to say.
 */
"all-by"?: string,
/**
 * Patterns such as `Standings*` for the worksheets that are not to be read.
 */
"skip-worksheets": Array<string>,
/**
 * How an average becomes a handicap.
 */
handicap: HandicapSettings,
/**
 * The league's bowlers. If there are any, every other name gets a warning.
 */
bowler: Array<Member>,
/**
 * The descriptions of tables. Where several fit a table, the first is used.
 */
table: Array<Table>, }>;

export type Sort = "name" | "average" | "high";

export type Streaks = "classic" | "birds";

export type Table = {
/**
 * A pattern such as `log*.csv` for the inputs that it is for. With none it is for all.
 */
file?: string | null,
/**
 * Its columns, from the left.
 */
columns: Array<Column>,
/**
 * A row is dropped if it has a cell with one of these texts.
 */
"skip-rows"?: Array<string>,
/**
 * Whether the bowlers of a Baker team have a row each, with only their own frames in it.
 */
staggered?: boolean, };

export type ToDate = { games: number, pinfall: number, average: number | null, handicap: number | null, handicap_from: string | null, };
