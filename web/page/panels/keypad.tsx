// The cards as boxes to fill in, and the keypad that fills them.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Sign, Words } from "../controls";
import type { Cursor, Grid, GridRow } from "../protocol";
import { sentence } from "../words";
import { addBowler, grid, moveTo, onKeyDown, press, takesTurns } from "./keys";

const SPOKEN: Record<string, string> = { X: "Strike", "/": "Spare", "-": "Miss", F: "Foul", "?": "Smudge" };
const FRAMES = Array.from({ length: 10 }, (_, frame) => frame);

function Frame({ row, frame, cursor }: { row: GridRow; frame: number; cursor: Cursor }): JSX.Element {
  const marks = row.frames[frame] ?? [];
  const isHere = cursor.card === row.index && cursor.frame === frame;
  const isOnMarks = isHere && !cursor.isTotal;
  const [written = null, running] = [row.written[frame], row.running[frame]];
  const isWrong = row.faults.some((fault) => fault.frame === frame + 1);
  const boxes = Array.from(
    { length: Math.max(marks.length, frame === 9 ? 3 : 2) },
    (_, ball) => marks[ball] ?? "",
  );
  // A frame is one target, which is large enough for a thumb. A second tap moves to its next ball.
  const ball = isOnMarks && cursor.ball + 1 < marks.length ? cursor.ball + 1 : 0;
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
          <span class={isOnMarks && cursor.ball === ball ? "here" : ""}>
            {mark.startsWith("(") ? <b class="split">{mark.slice(1, -1)}</b> : mark}
          </span>
        ))}
      </button>
      <button
        class={`total${written === null ? " worked" : ""}${isHere && cursor.isTotal ? " here" : ""}`}
        tabIndex={isHere && cursor.isTotal ? 0 : -1}
        aria-current={isHere && cursor.isTotal}
        aria-label={`${about}, total: ${written ?? running ?? "empty"}`}
        onClick={() => moveTo({ card: row.index, frame, ball: 0, isTotal: true })}
      >
        {written ?? running}
      </button>
    </div>
  );
}

function Row({ row, cursor }: { row: GridRow; cursor: Cursor }): JSX.Element {
  return (
    <article class="card on-grid">
      <header>
        <h2 dir="auto">{row.name ?? "Game"}</h2>
        <span class="faint facts">
          {row.score === null && row.best !== null && `best possible ${row.best}`}
        </span>
        <strong class="score">{row.score ?? row.running.at(-1)}</strong>
      </header>
      <div class="grid">
        {FRAMES.map((frame) => (
          <Frame row={row} frame={frame} cursor={cursor} />
        ))}
      </div>
      {row.faults.map(({ message }) => (
        <div class="problem error">
          <Sign of="error" />
          <p>
            <Words>{sentence(message)}</Words>
          </p>
        </div>
      ))}
    </article>
  );
}

function Keys({ grid: { cursor, fits, rows } }: { grid: Grid }): JSX.Element {
  const name = rows.find((row) => row.index === cursor.card)?.name ?? "Game";
  const key = (mark: string): JSX.Element => {
    const fit = cursor.isTotal ? /[0-9?-]/.test(mark) : fits.includes(mark);
    const own = cursor.isTotal && mark === "-" ? "0" : mark;
    return (
      <button
        class={fit ? "" : "unfit"}
        disabled={cursor.isTotal && !fit}
        aria-label={`${SPOKEN[own] ?? own}${fit ? "" : ", does not fit"}`}
        onClick={() => press(own)}
      >
        {own}
      </button>
    );
  };
  return (
    <div class="keys" role="group" aria-label="Keypad">
      <p role="status">
        <b>
          <bdi>{name}</bdi>
        </b>{" "}
        · frame {cursor.frame + 1} · {cursor.isTotal ? "total on the paper" : `ball ${cursor.ball + 1}`}
      </p>
      {["1", "2", "3", "X", "/", "4", "5", "6", "F"].map(key)}
      <button class="word" disabled={cursor.isTotal} onClick={() => press("split")}>
        Split
      </button>
      {["7", "8", "9", "-", "?"].map(key)}
      <button class="word wide" onClick={() => press("back")}>
        ⌫ Erase
      </button>
      <button class="word wide" onClick={() => press("next")}>
        Next box
      </button>
    </div>
  );
}

export function Keypad(): JSX.Element | null {
  const name = useRef<HTMLInputElement>(null);
  const answer = grid.value?.answer;
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  useEffect(() => {
    const here = document.querySelector<HTMLElement>(".frame [aria-current=true]");
    if (document.activeElement?.closest(".grid")) here?.focus({ preventScroll: true });
    if (!document.activeElement?.closest(".cm-editor"))
      here?.closest(".card")?.scrollIntoView({ block: "nearest" });
  }, [JSON.stringify(answer?.cursor)]);
  if (!answer) return null;
  const { rows, cursor, count } = answer;
  const [first = 0, last = 0] = [rows[0]?.index, rows.at(-1)?.index];
  const turnTo = (card: number): void => moveTo({ card, frame: 0, ball: 0, isTotal: false });
  const add = (event: Event): void => {
    event.preventDefault();
    addBowler(name.current?.value ?? "");
    name.current?.form?.reset();
    // Marks come next, and must not go into the name.
    name.current?.blur();
  };
  return (
    <>
      {count === 0 && <p class="faint">Add a bowler, then copy a paper card or keep score ball by ball.</p>}
      {rows.map((row) => (
        <Row key={row.index} row={row} cursor={cursor} />
      ))}
      {count > rows.length && (
        <div class="pager">
          <button disabled={first === 0} onClick={() => turnTo(first - 1)}>
            Earlier cards
          </button>
          <button disabled={last + 1 === count} onClick={() => turnTo(last + 1)}>
            Later cards
          </button>
        </div>
      )}
      <form class="fields" onSubmit={add}>
        <label class="field">
          <span>Bowler’s name</span>
          <input type="text" ref={name} maxLength={40} autoComplete="off" />
        </label>
        <button class={count === 0 ? "primary" : ""}>Add bowler</button>
      </form>
      <label class="switch">
        <input
          type="checkbox"
          checked={takesTurns.value}
          onChange={() => (takesTurns.value = !takesTurns.value)}
        />
        Live game: take turns by frame
      </label>
      {count > 0 && <Keys grid={answer} />}
    </>
  );
}
