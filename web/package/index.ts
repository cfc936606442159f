// The npm package.

import { type Engine, parsed, start } from "./engine.js";
import { compile } from "./module.js";
import type {
  BowlerRecord,
  CheckRecord,
  Diagnostic,
  FramesRecord,
  Input,
  LeaveRecord,
  LineRecord,
  ListedRecord,
  Options,
  ScoreRecord,
} from "./records.js";

export type * from "./records.js";

/** `notes` has what the program would say on standard error, and no record holds. It is not enumerable. */
export type Records<T> = T[] & { readonly notes: Diagnostic[] };

/** An input that cannot be opened, or a bad option. */
export class TenpinError extends Error {
  override readonly name = "TenpinError";

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

function bytesOf(input: ArrayBuffer | ArrayBufferView): Uint8Array {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  throw new TypeError("the input must be a string or bytes");
}

let engine: Promise<Engine> | undefined;

async function request(asked: object, input: Input, options: Options): Promise<unknown> {
  const [text, file] = typeof input === "string" ? [input, undefined] : ["", bytesOf(input)];
  const against = typeof options.against === "object" ? [...bytesOf(options.against)] : options.against;
  const ask = await (engine ??= compile().then(start));
  const answer = ask(asked, { ...options, against }, text, file);
  if ("hasCrashed" in answer)
    throw new TenpinError("damaged-workbook", "The input is damaged, or too large for memory");
  if ("fault" in answer) {
    const { code, message, detail, help } = answer.fault;
    throw new TenpinError(code, [message, detail, help].filter(Boolean).join("; "));
  }
  return parsed(answer.bytes);
}

async function run<T>(command: string, input: Input, options: Options): Promise<Records<T>> {
  const answer = await request({ ask: "records", command }, input, options);
  const { records, notes } = answer as { records: T[]; notes: Diagnostic[] };
  return Object.defineProperty(records, "notes", { value: notes }) as Records<T>;
}

/** Scores each game. */
export function score(input: Input, options: Options = {}): Promise<Records<ScoreRecord>> {
  return run("score", input, options);
}

/** Finds the mistakes on each card, and in a night's sums. */
export function check(input: Input, options: Options = {}): Promise<Records<CheckRecord>> {
  return run("check", input, options);
}

/** Lists every game, with marks or without, and whether it counts. */
export function games(input: Input, options: Options = {}): Promise<Records<ListedRecord>> {
  return run("games", input, options);
}

/** Works out each bowler's figures. */
export function stats(input: Input, options: Options = {}): Promise<Records<BowlerRecord>> {
  return run("stats", input, options);
}

/** Says which leaves each bowler gets, and how often each is made: `stats --leaves`. */
export function leaves(input: Input, options: Options = {}): Promise<Records<LeaveRecord>> {
  return run("leaves", input, options);
}

/** Credits each bowler's own frames, even in a Baker game: `stats --frames`. */
export function frames(input: Input, options: Options = {}): Promise<Records<FramesRecord>> {
  return run("frames", input, options);
}

/** Says how each line was read. */
export function read(input: Input, options: Options = {}): Promise<Records<LineRecord>> {
  return run("read", input, options);
}

/** Describes each table as it would be read. Edit the text, and give it to the other functions as `config`. */
export async function init(input: Input, options: Options = {}): Promise<string> {
  return (await request({ ask: "init" }, input, options)) as string;
}
