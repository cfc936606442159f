// The open sheet and its league as the library takes them, and answers that follow them as they change.

import { type ReadonlySignal, computed, effect, signal } from "@preact/signals";
import type { Job, JobInput } from "../package/engine";
import { type League, rulesOf } from "./league";
import { background, library } from "./library";
import type { Answers, Fields, Flags } from "./protocol";
import { type Sheet, titleOf } from "./sheet";
import { closedSheets, leagueId, openSheet } from "./shelf";
import { complain, isEmpty, isOnlyThisSheet, league, sheet, shown } from "./state";
import { readFile } from "./store";

/** A job, with the place of the open sheet among its inputs, and the id of each. */
export interface PageJob extends Job {
  open: number;
  ids: string[];
}

/** The bytes of the files that have been read from storage, by id. */
const files = signal(new Map<string, Uint8Array>());
const wanted = new Set<string>();

export function rememberFile(id: string, bytes: Uint8Array | undefined): void {
  wanted.add(id);
  if (bytes) files.value = new Map(files.peek()).set(id, bytes);
}

const added = computed(() => openSheet.value.added);
const openId = computed(() => openSheet.value.id);

/** The league's other sheets, in the order in which they joined it. */
export const otherSheets = computed(() =>
  closedSheets.value
    .filter(({ leagues }) => leagues.includes(leagueId.value))
    .sort((a, b) => a.added - b.added),
);

effect(() => {
  const workbooks = otherSheets.value.map((one) => one.sheet.file).filter((file) => file?.isWorkbook);
  for (const file of [sheet.value.file, ...workbooks]) {
    if (!file || wanted.has(file.id)) continue;
    wanted.add(file.id);
    void readFile(file.id).then((bytes) => rememberFile(file.id, bytes));
  }
});

/** The bytes of the open sheet's file, and the same for as long as the text is still what they held. */
export const fileBytes = computed(() => files.value.get(sheet.value.file?.id ?? ""));
export const unedited = computed(() => (sheet.value.file?.isEdited === false ? fileBytes.value : undefined));

export function flagsOf(content: League): Flags {
  const { aliases, by, since, until, sort, last } = content;
  const { handicap = {}, ...rest } = content.settings;
  // Each sheet has its own way of scoring among its flags. The handicap is given as flags too, which take any
  // figure, so that one that is half typed does not stop every sheet from being read.
  const settings = {
    ...rest,
    scoring: undefined,
    handicap: { "entering-games": handicap["entering-games"] },
  };
  const { basis, percent, max: maxHandicap, negative: negativeHandicap } = handicap;
  return { settings, basis, percent, maxHandicap, negativeHandicap, aliases, by, since, until, sort, last };
}

/** A workbook knows more than its text shows, such as which worksheets are hidden. */
function inputOf(content: Sheet): JobInput {
  const { file, text, options } = content;
  return {
    name: file?.name ?? titleOf(content),
    text,
    file: file?.isWorkbook && !file.isEdited ? files.value.get(file.id) : undefined,
    // A recap that was added beneath a workbook's text is in no worksheet.
    isWorkbook: file?.isWorkbook && !(file.isEdited && options.isOwnRecap),
    flags: { ...options, ...rulesOf(content, league.value) },
  };
}

/** Two sheets may have one name, as when each week's file is `recap.csv`. The second is then `recap (2).csv`. */
export function unusedName(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let nth = 2; taken.has(name); nth++) name = wanted.replace(/(\.\w+)?$/, ` (${nth})$1`);
  return name;
}

function withDistinctNames(inputs: JobInput[]): JobInput[] {
  const taken = new Set<string>();
  return inputs.map((input) => {
    const name = unusedName(input.name, taken);
    taken.add(name);
    return { ...input, name };
  });
}

const flags = computed(() => flagsOf(league.value));
const otherInputs = computed(() => otherSheets.value.map((one) => inputOf(one.sheet)));

export const sheetJob = computed<PageJob>(() => ({
  flags: flags.value,
  inputs: [inputOf(sheet.value)],
  open: 0,
  ids: [openId.value],
}));

export const leagueJob = computed<PageJob>(() => {
  const open = otherSheets.value.filter((one) => one.added <= added.value).length;
  const ids = otherSheets.value.map(({ id }) => id).toSpliced(open, 0, openId.value);
  const inputs = otherInputs.value.toSpliced(open, 0, ...sheetJob.value.inputs);
  return { flags: flags.value, inputs: withDistinctNames(inputs), open, ids };
});

/** What the statistics and the print cover. */
export const countedJob = computed(() => (isOnlyThisSheet.value ? sheetJob.value : leagueJob.value));

/** An answer, the job that it is about, and the open sheet's text in that. */
export interface Live<T> {
  answer: T;
  job: PageJob;
  text: string;
}

/** The answer for the job as it changes, while `fields` gives any. Changes during a request make one more. */
export function live<K extends keyof Answers>(
  what: K,
  fields: (job: PageJob) => Fields<K> | null,
  source: ReadonlySignal<PageJob> = sheetJob,
  worker = library,
): ReadonlySignal<Live<Answers[K]> | null> {
  const result = signal<Live<Answers[K]> | null>(null);
  let next: [Fields<K>, PageJob] | null = null;
  let isBusy = false;
  async function work(): Promise<void> {
    isBusy = true;
    while (next) {
      const [asked, job] = next;
      next = null;
      try {
        result.value = {
          answer: await worker.ask(what, asked, job),
          job,
          text: job.inputs[job.open]?.text ?? "",
        };
      } catch (error) {
        result.value = null;
        complain("The sheet could not be read.", error);
      }
    }
    isBusy = false;
  }
  effect(() => {
    const asked = fields(source.value);
    next = asked && [asked, source.value];
    if (!asked) result.value = null;
    if (!isBusy) void work();
  });
  return result;
}

export const report = live("report", ({ open }) => ({ sheet: open, view: shown.value }), leagueJob);

/** The other sheets are checked again once typing has paused for this long. */
const PAUSE_MS = 400;
const settledJob = signal(leagueJob.value);

effect(() => {
  const job = leagueJob.value;
  const isTyping = hasSameOthers(job, settledJob.peek());
  const timer = setTimeout(() => (settledJob.value = job), isTyping ? PAUSE_MS : 0);
  return () => clearTimeout(timer);
});

function hasSameOthers(one: PageJob, other: PageJob): boolean {
  const isSameInput = (input: JobInput, nth: number): boolean =>
    nth === one.open || (input.text === other.inputs[nth]?.text && input.file === other.inputs[nth].file);
  return (
    one.flags === other.flags &&
    one.ids.join() === other.ids.join() &&
    one.open === other.open &&
    one.inputs.every(isSameInput)
  );
}

const lastCheck = live(
  "league",
  ({ inputs, open }) => (inputs.length > 1 ? { except: open } : null),
  settledJob,
  background,
);

/** The check of the league's other sheets, once it is about those that it has now. */
export const leagueCheck = computed(() =>
  lastCheck.value && hasSameOthers(lastCheck.value.job, leagueJob.value) ? lastCheck.value : null,
);

/** Whether neither the open sheet nor its league has anything in it. */
export const isLeagueEmpty = computed(() => isEmpty.value && otherSheets.value.length === 0);
