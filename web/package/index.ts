// The npm package.

import { type Engine, type Job, type JobInput, parsed, start } from "./engine.js";
import { compile } from "./module.js";
import type {
  BowlerRecord,
  CheckRecord,
  Flags,
  FramesRecord,
  Input,
  Inputs,
  LeaveRecord,
  LineRecord,
  ListedFrameRecord,
  ListedRecord,
  NamedInput,
  Note,
  Options,
  ScoreRecord,
  Settings,
} from "./records.js";
import type { Command, Request } from "./requests.gen.js";

export type * from "./records.js";

/** `notes` has what the program would say on standard error, and no record holds. It is not enumerable. */
export type Records<T> = T[] & { readonly notes: Note[] };

/** An input that cannot be opened, or a bad option. */
export class TenpinError extends Error {
  override readonly name = "TenpinError";

  constructor(
    readonly code: string,
    message: string,
    /** For a mistake in the text of a `tenpin.toml`, its line. */
    readonly line: number | null = null,
  ) {
    super(message);
  }
}

function isPins(input: unknown): input is readonly number[] {
  return Array.isArray(input) && input.some((pins) => typeof pins === "number");
}

function jobInput(input: Input, name: string, flags: Flags): JobInput {
  if (typeof input === "string") return { name, text: input };
  if (ArrayBuffer.isView(input))
    return { name, text: "", file: new Uint8Array(input.buffer, input.byteOffset, input.byteLength) };
  if (input instanceof ArrayBuffer) return { name, text: "", file: new Uint8Array(input) };
  if (!Array.isArray(input) || ![...(input as unknown[])].every(Number.isSafeInteger))
    throw new TypeError("an input must be a string, bytes, or an array of whole numbers");
  const own: Flags = { ...flags, settings: undefined, config: undefined, from: "rolls" };
  return { name, text: JSON.stringify({ rolls: input }), flags: own };
}

function jobOf(inputs: Inputs, { against, source, ...flags }: Options): Job {
  const all = (Array.isArray(inputs) && !isPins(inputs) ? inputs : [inputs]) as (Input | NamedInput)[];
  const jobInputs = all.map((one, nth) => {
    if (typeof one === "object" && "input" in one) return jobInput(one.input, one.name, flags);
    return jobInput(one, all.length > 1 ? `${source ?? "input"} ${nth + 1}` : (source ?? "-"), flags);
  });
  if (against !== undefined) jobInputs.push(jobInput(against, "recap", flags));
  return { flags, inputs: jobInputs };
}

let engine: Promise<Engine> | undefined;

async function ask(request: Request, inputs: Inputs, options: Options): Promise<unknown> {
  const job = jobOf(inputs, options);
  const answer = (await (engine ??= compile().then(start)))(request, job);
  if ("hasCrashed" in answer)
    throw new TenpinError("damaged-workbook", "The input is damaged, or too large for memory");
  if ("fault" in answer) {
    const { code, message, detail, help, line } = answer.fault;
    throw new TenpinError(code, [message, detail, help].filter(Boolean).join("; "), line);
  }
  return parsed(answer.bytes);
}

async function run<T>(command: Command, inputs: Inputs, options: Options): Promise<Records<T>> {
  const against = command === "checkAgainst" ? options.against : undefined;
  const answer = await ask({ ask: "records", command }, inputs, { ...options, against });
  const { records, notes } = answer as { records: T[]; notes: Note[] };
  return Object.defineProperty(records, "notes", { value: notes }) as Records<T>;
}

/** Scores each game. */
export function score(inputs: Inputs, options: Options = {}): Promise<Records<ScoreRecord>> {
  return run("score", inputs, options);
}

/** Finds the mistakes on each card, and in a night's sums. */
export function check(inputs: Inputs, options: Options = {}): Promise<Records<CheckRecord>> {
  return run(options.against === undefined ? "check" : "checkAgainst", inputs, options);
}

/** Lists every game, with marks or without, and whether it counts. */
export function games(inputs: Inputs, options: Options = {}): Promise<Records<ListedRecord>> {
  return run("games", inputs, options);
}

/** Lists every frame of every game: `games --frames`. */
export function gameFrames(inputs: Inputs, options: Options = {}): Promise<Records<ListedFrameRecord>> {
  return run("gameFrames", inputs, options);
}

/** Works out each bowler's figures. */
export function stats(inputs: Inputs, options: Options = {}): Promise<Records<BowlerRecord>> {
  return run("stats", inputs, options);
}

/** Says which leaves each bowler gets, and how often each is made: `stats --leaves`. */
export function leaves(inputs: Inputs, options: Options = {}): Promise<Records<LeaveRecord>> {
  return run("leaves", inputs, options);
}

/** Credits each bowler's own frames, even in a Baker game: `stats --frames`. */
export function frames(inputs: Inputs, options: Options = {}): Promise<Records<FramesRecord>> {
  return run("frames", inputs, options);
}

/** Says how each line was read. */
export function read(inputs: Inputs, options: Options = {}): Promise<Records<LineRecord>> {
  return run("read", inputs, options);
}

/** Writes a first `tenpin.toml`. Edit the text, and give it to the other functions as `config`. */
export async function init(inputs: Inputs, options: Options = {}): Promise<string> {
  return (await ask({ ask: "init" }, inputs, { ...options, against: undefined })) as string;
}

/** Reads the text of a `tenpin.toml` as a value for the option `settings`. */
export async function parseSettings(text: string): Promise<Settings> {
  return (await ask({ ask: "readSettings", text }, [], {})) as Settings;
}
