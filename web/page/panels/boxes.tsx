// One card as boxes to fill in, with what can be done to its bowler.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Explained } from "../controls";
import type { Cursor, GridRow } from "../protocol";
import { sheet } from "../state";
import { ChangeBowler } from "./bowler";
import { act, moveTo } from "./keys";

export const SPOKEN: Record<string, string> = {
  X: "Strike",
  "/": "Spare",
  "-": "Miss",
  F: "Foul",
  "?": "Smudge",
};
const FRAMES = Array.from({ length: 10 }, (_, frame) => frame);

interface Props {
  row: GridRow;
  cursor: Cursor | null;
}

function Frame({ row, frame, cursor }: Props & { frame: number }): JSX.Element {
  const marks = row.frames[frame] ?? [];
  const here = cursor?.card === row.index && cursor.frame === frame ? cursor : null;
  const [isOnMarks, isOnTotal] = [here?.isTotal === false, here?.isTotal === true];
  const [written = null, running] = [row.written[frame], row.running[frame]];
  const isWrong = row.wrongFrames.includes(frame + 1);
  const boxes = Array.from(
    { length: Math.max(marks.length, frame === 9 ? 3 : 2) },
    (_, ball) => marks[ball] ?? "",
  );
  // A frame is one target, which is large enough for a thumb. A second tap moves to its next box.
  const hasRoom = marks.at(-1) === "?" || (frame === 9 && !sheet.value.isLive);
  const last = Math.min(boxes.length, marks.length + Number(hasRoom)) - 1;
  const ball = here && isOnMarks && here.ball < last ? here.ball + 1 : 0;
  const about = `${row.name ?? "Game"}, frame ${frame + 1}`;
  return (
    <div class={isWrong ? "frame wrong" : "frame"}>
      <span class="number" aria-hidden>
        {isWrong && "✕ "}
        {frame + 1}
      </span>
      <button
        class="balls"
        tabIndex={isOnMarks ? 0 : -1}
        aria-current={isOnMarks}
        aria-label={`${about}: ${marks.map((mark) => SPOKEN[mark] ?? mark).join(", ") || "empty"}`}
        onClick={() => moveTo({ card: row.index, frame, ball, isTotal: false })}
      >
        {boxes.map((mark, ball) => (
          <span class={isOnMarks && here?.ball === ball ? "here" : ""}>
            {mark.startsWith("(") ? <b class="split">{mark.slice(1, -1)}</b> : mark}
          </span>
        ))}
      </button>
      <button
        class={`total${written === null ? " worked" : ""}${isOnTotal ? " here" : ""}`}
        tabIndex={isOnTotal ? 0 : -1}
        aria-current={isOnTotal}
        aria-label={`${about}, total: ${written ?? running ?? "empty"}`}
        onClick={() => moveTo({ card: row.index, frame, ball: 0, isTotal: !sheet.value.isLive })}
      >
        {written ?? running}
      </button>
      {row.bowlers[frame] && <bdi class="thrower">{row.bowlers[frame]}</bdi>}
      {row.leaves.some(Boolean) && (
        <span class="left" dangerouslySetInnerHTML={{ __html: row.leaves[frame] ?? "" }} />
      )}
    </div>
  );
}

export function Boxes({ row, cursor, about }: Props & { about: string }): JSX.Element {
  const isChanging = useSignal(false);
  const facts = [
    row.isAway && "away",
    row.rules,
    row.score === null && row.best !== null && `best possible ${row.best}`,
    row.series.length > (row.score === null ? 0 : 1) && `series ${sum(row.series)}`,
  ];
  return (
    <article class={cursor?.card === row.index ? "card on-grid up" : "card on-grid"}>
      <header>
        <h2 dir="auto">{row.name ?? "Game"}</h2>
        <span class="faint facts">{facts.filter(Boolean).join(" · ")}</span>
        <strong class="score">{row.score ?? row.running.at(-1)}</strong>
        {row.isAway && (
          <button aria-label={`${row.name ?? "The bowler"} is back`} onClick={() => act({ away: row.index })}>
            Is back
          </button>
        )}
        <button
          aria-label={`Change ${row.name ?? "this card"}`}
          aria-expanded={isChanging.value}
          onClick={() => (isChanging.value = !isChanging.value)}
        >
          ⋯
        </button>
      </header>
      {isChanging.value && <ChangeBowler row={row} onDone={() => (isChanging.value = false)} />}
      <div class="grid">
        {FRAMES.map((frame) => (
          <Frame row={row} frame={frame} cursor={cursor} />
        ))}
      </div>
      {row.problems.map((problem) => (
        <Explained problem={problem} about={about} />
      ))}
    </article>
  );
}

export function sum(scores: number[]): number {
  return scores.reduce((total, score) => total + score, 0);
}
