// The options and the records, as `docs/commands.md` describes them.

export type ColumnRole =
  | "name"
  | "label"
  | "team"
  | "date"
  | "game"
  | "marks"
  | "marks-or-score"
  | "frame"
  | "ball"
  | "frame-number"
  | "ball-number"
  | "running"
  | "leave"
  | "split"
  | "total"
  | "score"
  | "series"
  | "handicap"
  | "series-handicap"
  | "handicap-total"
  | "team-total"
  | "average"
  | "blind"
  | "present"
  | "sub"
  | "status"
  | "kind"
  | "note"
  | "ignore";

/** Pasted text, or the bytes of a text, CSV, JSON, HTML, xlsx, xls or ods file. */
export type Input = string | ArrayBuffer | ArrayBufferView;

export interface Options {
  scoring?: "traditional" | "current-frame" | "world";
  /** This many pins or more with the first ball is a strike. */
  noTap?: 7 | 8 | 9;
  /** Each game is a team's, whose bowlers take a frame each. */
  baker?: boolean;
  /** What `10` and bare numbers are. */
  from?: "auto" | "marks" | "rolls";
  /** Refuse a game that would get a warning. */
  strict?: boolean;
  /** The text of a `tenpin.toml`, which describes tables. The other options overrule it. */
  config?: string;
  /** The role of the column under each header, or of the third as `#3`. */
  columns?: Record<string, ColumnRole>;
  layout?: string;
  /** A WHATWG label such as `shift_jis`, for bytes. */
  encoding?: string;
  /** The bowler of every game that has none. */
  name?: string;
  /** The bowler of every game, whatever the sheet seems to say. It takes the place of `name`. */
  allBy?: string;
  /** Read a workbook's hidden worksheets too. */
  hidden?: boolean;
  /** `score`: add `weights`. */
  explain?: boolean;
  streakNames?: "classic" | "birds";
  /** `stats` and `check`: a handicap needs both. */
  basis?: number;
  percent?: number;
  maxHandicap?: number;
  negativeHandicap?: boolean;
  /** `check`: take the marks and bare scores to be right. */
  recompute?: boolean;
  /** `check`: a recap whose scores are compared with the input's cards. Its records follow theirs. */
  against?: Input;
  /** `check` and `stats`: the input's own bare scores are such a recap, however few of them agree. */
  isOwnRecap?: boolean;
  /** `check`, `games` and `stats`: the bowler whom each name stands for. */
  aliases?: Record<string, string>;
  /** `games` and `stats`: the first and last day, as `2026-03-10`. */
  since?: string;
  until?: string;
  /** Which way round `3/10` is, and the year of the first date that has none. */
  dateOrder?: "dmy" | "mdy";
  year?: number;
  /** What the records call the input. */
  source?: string;
  /** `stats`: give a record for each of a bowler's groups. */
  by?: "date" | "month" | "team" | "source";
}

/** A refusal, a warning or a note. */
export interface Diagnostic {
  code: string;
  frame: number | null;
  ball: number | null;
  line: number | null;
  column: number | null;
  end_column: number | null;
  cell: string | null;
  message: string;
  detail: string | null;
  help: string | null;
}

export type Kind = "no-tap" | "baker";

/** What a game's notation does not show. Each key is there only where it applies. */
export interface GameDetails {
  scoring?: "current-frame";
  no_tap?: number;
  leaves?: { frame: number; ball: number; pins: number[] }[];
  /** In a Baker game, the bowler of each frame. */
  bowlers?: string[];
}

/** The figures of a refused game are null. */
export interface GameRecord extends GameDetails {
  line: number;
  name: string | null;
  notation: string | null;
  frames: string[] | null;
  rolls: number[] | null;
  running: number[] | null;
  total: number | null;
  min: number | null;
  max: number | null;
  warnings: Diagnostic[];
  error: Diagnostic | null;
  /** The later frames that are impossible too. */
  more_errors?: Diagnostic[];
  worksheet?: string;
  date?: string;
  team?: string;
  game: string | null;
  kind?: Kind;
}

export interface ScoreRecord extends GameRecord {
  feats: string[];
  feat_names?: string[];
  weights?: number[] | null;
}

export interface Finding {
  code: string;
  frame: number | null;
  written: number | null;
  expected: number | null;
  /** False if something else explains the sheet in as few steps. */
  certain: boolean;
  message: string;
}

export interface CheckRecord extends GameRecord {
  verdict: "right" | "wrong" | "unreadable" | "unchecked";
  findings: Finding[];
  totals_checked: number;
  repairs: string[];
  /** How many games fit a card with `?` marks. It can pass what a number holds exactly. */
  fits?: string;
}

export type Rate = [made: number, chances: number];

export interface BowlerRecord {
  name: string | null;
  kind?: Kind;
  games: number;
  pinfall: number;
  average: number | null;
  high: number | null;
  handicap: number | null;
  first_ball_average: number | null;
  clean_games: number;
  strikes: Rate;
  spares: Rate;
  single_pin_spares: Rate;
  splits: Rate;
  unfinished: number;
  high_series: number | null;
  games_with_marks: number;
  /** The group, under `by`. */
  day?: string;
  date?: string | null;
  month?: string;
  team?: string | null;
  source?: string;
  to_date?: Pick<BowlerRecord, "games" | "pinfall" | "average" | "handicap">;
}

export interface LeaveRecord {
  name: string | null;
  pins: number[];
  split: boolean;
  made: number;
  chances: number;
}

export interface FramesRecord {
  name: string | null;
  frames: number;
  strikes: Rate;
  spares: Rate;
}

export interface ListedRecord extends GameDetails {
  source: string;
  worksheet?: string;
  line: number;
  name: string | null;
  team: string | null;
  game: string | null;
  date: string | null;
  day: string | null;
  score: number | null;
  handicap: number | null;
  notation: string | null;
  kind: Kind | "standard";
  status: "bowled" | "blind" | "marked" | "unfinished" | "refused" | "copy";
}

export interface LineRecord {
  line: number;
  worksheet?: string;
  role: "marks" | "totals" | "scores" | "sum" | "header" | "name" | "text" | "doubtful";
  reason: string;
  columns?: { column: number; header: string; role: string }[];
}
