// Takes a fix into the text, and underlines what is wrong with it.

import { effect } from "@preact/signals";
import { change, underline } from "./editor";
import { report, sheetJob } from "./jobs";
import { library } from "./library";
import type { Edit, Fix } from "./protocol";
import { undo } from "./shelf";
import { complain, isEmpty, notice, text } from "./state";
import { advice, cause, fixLabel } from "./words";

/** Edits are places in the text that the report is about, so they wait for one that is up to date. */
export function accept(edits: Edit[], about = report.value?.text): void {
  if (about !== text.value) return;
  change(edits);
  notice.value = { words: "The sheet was changed.", action: ["Undo", undo] };
}

export async function applyFix(fix: Fix, about: string): Promise<void> {
  if (about !== text.value) return;
  try {
    const edits = "edits" in fix ? fix.edits : await library.ask("repair", fix, sheetJob.value);
    if (edits) accept(edits, about);
    else if ("notation" in fix) {
      notice.value = {
        words: `That cannot be changed from here. In the sheet's text, change the game to ${fix.notation}`,
        isFault: true,
      };
    }
  } catch (error) {
    complain("The sheet was not changed.", error);
  }
}

export function underlineProblems(): void {
  effect(() => {
    if (report.value?.text !== text.peek()) return;
    const about = report.value.text;
    const problems = isEmpty.peek() ? [] : report.value.answer.problems;
    underline(
      problems.flatMap((problem) => {
        if (!problem.span) return [];
        const actions = problem.fixes.map((fix) => ({
          name: fixLabel(fix),
          apply: () => void applyFix(fix, about),
        }));
        const message = `${cause(problem)} ${advice(problem)}`.replaceAll("`", "");
        return { from: problem.span[0], to: problem.span[1], severity: problem.severity, message, actions };
      }),
    );
  });
}
