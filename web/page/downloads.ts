// What goes out of the page: files, and text on the clipboard.

import { saveAs } from "./bytes";
import { type PageJob, countedJob, fileBytes, leagueJob, rememberFile, report, unedited } from "./jobs";
import { nameOf } from "./league";
import { library } from "./library";
import type { Format } from "./protocol";
import { leagueId } from "./shelf";
import { complain, league, notice, sheet, text } from "./state";
import { readFileSoon } from "./store";
import { whatWasCorrected } from "./words";

/** The end of each file's name, what it has a row for, and whether it covers the league's other sheets too. */
const DOWNLOADS: Record<Format, [ending: string, rows: string, isOfLeague: boolean]> = {
  games: ["games.csv", "games that are written ball by ball", false],
  findings: ["mistakes.csv", "mistakes", false],
  json: ["checked.json", "games", false],
  corrected: ["corrected.txt", "lines", false],
  bowlers: ["statistics.csv", "games to count", true],
  listed: ["all-games.csv", "games", true],
  gameFrames: ["all-frames.csv", "games that are written ball by ball", true],
  leaves: ["leaves.csv", "leaves", true],
  frames: ["frames.csv", "games that are written ball by ball", true],
};

const CARRIAGE_RETURN = 13;

/** A text file as it is now: its own bytes or, once edited, the text with the file's line ends. */
function textFile(): Uint8Array {
  const lines = fileBytes.value?.includes(CARRIAGE_RETURN) ? text.value.replaceAll("\n", "\r\n") : text.value;
  // Excel needs the byte-order mark to take a CSV file for UTF-8.
  return unedited.value ?? new TextEncoder().encode(/[^\0-\x7f]/.test(lines) ? `\ufeff${lines}` : lines);
}

/** A corrected copy is made of a text file's own bytes, and of any other sheet's text. */
function jobToCorrect(isTextFile: boolean): PageJob {
  const job = leagueJob.value;
  const file = isTextFile ? textFile() : undefined;
  const inputs = job.inputs.map((input, nth) =>
    nth === job.open ? { ...input, file, isWorkbook: false } : input,
  );
  return { ...job, inputs };
}

export async function download(format: Format): Promise<void> {
  const { file } = sheet.value;
  const [usualEnding, rows, isOfLeague] = DOWNLOADS[format];
  // The bytes of a sheet that has only just been opened may still be on their way.
  if (file && !fileBytes.value) rememberFile(file.id, await readFileSoon(file.id));
  const isTextFile = format === "corrected" && file?.isWorkbook === false;
  const job = format === "corrected" ? jobToCorrect(isTextFile) : (isOfLeague ? countedJob : leagueJob).value;
  const [, fileStem = "scoresheet", ending = ".txt"] = /^(.+?)(\.\w+)?$/.exec(file?.name ?? "") ?? [];
  const stem = isOfLeague && job.inputs.length > 1 ? nameOf(leagueId.value, league.value) : fileStem;
  try {
    const bytes = await library.askForBytes({ ask: "export", sheet: job.open, format }, job);
    if (bytes.length === 0) throw new Error(`There are no ${rows}.`);
    const name = isTextFile ? `${stem}-corrected${ending}` : `${stem}-${usualEnding}`;
    saveAs(name, bytes);
    const changes = format === "corrected" && report.value ? ` ${whatWasCorrected(report.value.answer)}` : "";
    notice.value = { words: `Downloaded ${name}.${changes}` };
  } catch (error) {
    complain("Nothing was downloaded.", error);
  }
}

/** It must be called straight from a tap, since Safari forgets the tap across an `await`. */
export async function copy(words: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(words);
    notice.value = { words: `${what} copied.` };
  } catch {
    complain("This browser would not let the page copy. Select the text in the box, and copy that.");
  }
}
