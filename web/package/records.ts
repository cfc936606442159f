// The options and the records, as `docs/commands.md` and `docs/output.md` describe them. Their keys come from the Rust types.

import type { BowlerFigures, CheckKeys, Flags, GameRecord } from "./types.gen.js";

export type * from "./types.gen.js";

/** Pasted text; the bytes of a text, CSV, JSON, HTML, xlsx, xls or ods file; or the pins of each ball of one game. */
export type Input = string | ArrayBuffer | ArrayBufferView | readonly number[];

/** An input, and what the records call it. A table's `file` must fit that name. */
export interface NamedInput {
  name: string;
  input: Input;
}

export type Inputs = Input | NamedInput | readonly (Input | NamedInput)[];

export interface Options extends Flags {
  /** `check`: a recap whose scores are compared with the cards of the inputs. Its records follow theirs. */
  against?: Input;
  /** What the records call an input that has no name. */
  source?: string;
}

export type Kind = "no-tap" | "baker";

export type Rate = [made: number, chances: number];

export type GameDetails = Pick<GameRecord, "scoring" | "no_tap" | "leaves" | "bowlers">;

export type ScoreRecord = GameRecord & { feats: string[] };

export type CheckRecord = GameRecord & CheckKeys;

/** Under `by`, it has the keys of its group too. */
export interface BowlerRecord extends BowlerFigures {
  day?: string;
  date?: string | null;
  month?: string;
  team?: string | null;
  source?: string;
}
