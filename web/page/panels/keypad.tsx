// The keypad, for copying paper cards and for keeping score live.

import { signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { change } from "../editor";
import type { Grid } from "../protocol";
import { inTurn, sheet } from "../state";
import { Boxes, Order, SPOKEN, sum } from "./boxes";
import { Deck } from "./deck";
import { act, grid, moveTo, onKeyDown, pad, press } from "./keys";

const showsDeck = signal(false);

function Status({ cursor, rows, game, isOver }: Grid): JSX.Element {
  const row = rows.find(({ index }) => index === cursor?.card);
  if (!cursor)
    return <>{isOver ? `Game ${game ?? 1} is over` : game ? "Everyone is away" : "Every box is filled"}</>;
  const isSmudged = cursor.ball === 1 && row?.frames[cursor.frame]?.join() === "?";
  return (
    <>
      <b>
        <bdi>{row?.bowlers[cursor.frame] ?? row?.name ?? "Game"}</bdi>
      </b>{" "}
      · frame {cursor.frame + 1} · {cursor.isTotal ? "total on the paper" : `ball ${cursor.ball + 1}`}
      {isSmudged && "; Next box if that was all"}
    </>
  );
}

function Keys({ grid }: { grid: Grid }): JSX.Element {
  const [{ cursor, fits, isOver }, { isLive, isRinged }] = [grid, pad.value];
  const key = (mark: string): JSX.Element => {
    const fit = cursor?.isTotal ? /[0-9?-]/.test(mark) : fits.includes(mark);
    const own = cursor?.isTotal && mark === "-" ? "0" : mark;
    // No key is disabled, since a quick hand is already at the next ball while this one is drawn.
    return (
      <button
        class={fit ? "" : "unfit"}
        aria-label={`${SPOKEN[own] ?? own}${fit ? "" : ", does not fit"}`}
        onClick={() => press(own)}
      >
        {own}
      </button>
    );
  };
  const [label, onClick]: [string, () => void] =
    !isLive || (pad.value.cursor && cursor)
      ? isLive
        ? ["Back to the turn", () => moveTo(null)]
        : ["Next box", () => press("next")]
      : isOver
        ? ["Next game", () => act("nextGame")]
        : ["Skip this bowler", () => act({ away: null })];
  return (
    <div class="keys" role="group" aria-label="Keypad">
      <p role="status">
        <Status {...grid} />
      </p>
      <button
        class="word way"
        aria-pressed={showsDeck.value}
        onClick={() => (showsDeck.value = !showsDeck.value)}
      >
        Pins
      </button>
      {showsDeck.value && !cursor?.isTotal ? (
        <Deck pins={grid.pins} />
      ) : (
        <>
          {["1", "2", "3", "X", "/", "4", "5", "6", "F"].map(key)}
          <button class="word" aria-pressed={isRinged} onClick={() => press("split")}>
            Split
          </button>
          {["7", "8", "9", "-", "?"].map(key)}
        </>
      )}
      <button class="word wide" onClick={() => press("back")}>
        ⌫ Erase
      </button>
      <button class={label === "Next game" ? "word wide primary" : "word wide"} onClick={onClick}>
        {label}
      </button>
    </div>
  );
}

function Series({ rows }: Grid): JSX.Element {
  return (
    <table class="figures series" aria-label="Series">
      {rows.map(({ name, series }) => (
        <tr>
          <th scope="row">
            <bdi>{name ?? "Game"}</bdi>
          </th>
          <td>{series.join(" + ") || "no finished game"}</td>
          <td>
            <b>{series.length > 1 && sum(series)}</b>
          </td>
        </tr>
      ))}
    </table>
  );
}

function Newcomer({ isFirst }: { isFirst: boolean }): JSX.Element {
  const [name, order, isTeam] = [useSignal(""), useSignal(""), useSignal(false)];
  const add = (event: Event): void => {
    event.preventDefault();
    if (isTeam.value)
      act({ addTeam: { name: name.value, order: order.value } }, () => (name.value = order.value = ""));
    else {
      act({ add: name.value });
      name.value = "";
    }
    // Marks come next, and must not go into the name.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  };
  return (
    <form class="fields" onSubmit={add}>
      <label class="field">
        <span>{isTeam.value ? "Team’s name" : "Bowler’s name"}</span>
        <input
          type="text"
          maxLength={40}
          autoComplete="off"
          value={name}
          onInput={(event) => (name.value = event.currentTarget.value)}
        />
      </label>
      {isTeam.value && <Order typed={order} />}
      <button class={isFirst ? "primary" : ""}>{isTeam.value ? "Add team" : "Add bowler"}</button>
      <label class="switch">
        <input
          type="checkbox"
          checked={isTeam}
          onChange={(event) => (isTeam.value = event.currentTarget.checked)}
        />
        Baker team: a frame each
      </label>
    </form>
  );
}

export function Keypad(): JSX.Element | null {
  const { answer, text = "" } = grid.value ?? {};
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  useEffect(() => {
    const here = document.querySelector<HTMLElement>(".frame [aria-current=true]");
    if (document.activeElement?.closest(".grid")) here?.focus({ preventScroll: true });
    if (!document.activeElement?.closest(".cm-editor"))
      (here?.closest(".card") ?? document.querySelector(".over"))?.scrollIntoView({ block: "nearest" });
  }, [JSON.stringify(answer?.cursor)]);
  if (!answer) return null;
  const { rows, cursor, count, game, isOver } = answer;
  const [first = 0, last = 0] = [rows[0]?.index, rows.at(-1)?.index];
  const turnTo = (card: number): void => moveTo({ card, frame: 0, ball: 0, isTotal: false });
  return (
    <>
      <label class="switch">
        <input
          type="checkbox"
          checked={sheet.value.isLive}
          onChange={({ currentTarget: { checked } }) =>
            inTurn(() => change([], { isLive: checked, order: [] }))
          }
        />
        Live game: take turns by frame
      </label>
      {count === 0 && <p class="faint">Add a bowler, then copy a paper card or keep score ball by ball.</p>}
      {game !== null && <h2>Game {game}</h2>}
      {rows.map((row) => (
        <Boxes key={row.index} row={row} cursor={cursor} about={text} />
      ))}
      {isOver && (
        <section class="card on-grid over">
          <h2>Game {game} is over</h2>
          <Series {...answer} />
        </section>
      )}
      {count > rows.length && game === null && (
        <div class="pager">
          <button disabled={first === 0} onClick={() => turnTo(first - 1)}>
            Earlier cards
          </button>
          <button disabled={last + 1 === count} onClick={() => turnTo(last + 1)}>
            Later cards
          </button>
        </div>
      )}
      <Newcomer isFirst={count === 0} />
      {count > 0 && <Keys grid={answer} />}
    </>
  );
}
