// The keypad, for copying paper cards and for keeping score live.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { Choice, DateInput, Sign, Switch } from "../controls";
import { change } from "../editor";
import type { Grid } from "../protocol";
import { sheet } from "../state";
import { shortDate, today } from "../words";
import { Newcomer } from "./bowler";
import { Boxes, SPOKEN, sum } from "./boxes";
import { Deck } from "./deck";
import {
  act,
  chosenRound,
  firstDate,
  grid,
  isOldNight,
  moveTo,
  onKeyDown,
  pad,
  press,
  showRound,
} from "./keys";

const showsDeck = signal(false);

/** The number of the live game that is shown. */
function gameOf({ games, round }: Grid): number | undefined {
  return games[round ?? -1]?.[0];
}

function Status(grid: Grid): JSX.Element {
  const { cursor, rows, isOver } = grid;
  const game = gameOf(grid);
  const row = rows.find(({ index }) => index === cursor?.card);
  if (!cursor)
    return <>{isOver ? `Game ${game ?? 1} is over` : game ? "Everyone is away" : "Every box is filled"}</>;
  const marks = cursor.isTotal ? [] : (row?.frames[cursor.frame] ?? []);
  const isSmudged = cursor.ball === marks.length && marks.includes("?");
  return (
    <>
      <b>
        <bdi>{row?.bowlers[cursor.frame] ?? row?.name ?? "Game"}</bdi>
      </b>{" "}
      · frame {cursor.frame + 1} · {cursor.isTotal ? "total on the paper" : `ball ${cursor.ball + 1}`}
      {isSmudged && ". None? Tap Next box"}
    </>
  );
}

/** The label of the key beside Erase, and what it does. */
function lastKey(grid: Grid): [label: string, act: () => void] {
  const { isLive, cursor, round } = pad.value;
  if (!isLive) return ["Next box", () => press("nextBox")];
  if (round !== null) return ["Back to the last game", () => showRound(null)];
  if (cursor && grid.cursor) return ["Back to the turn", () => moveTo(null)];
  if (!grid.isOver) return ["Skip this bowler", () => act({ away: null })];
  return isOldNight(grid)
    ? ["New night", () => act({ newNight: today() })]
    : ["Next game", () => act("nextGame")];
}

function Keys({ grid }: { grid: Grid }): JSX.Element {
  const [{ cursor, fits }, { isRinged }] = [grid, pad.value];
  const key = (mark: string): JSX.Element => {
    const fit = cursor?.isTotal ? /[0-9?-]/.test(mark) : fits.includes(mark);
    const symbol = cursor?.isTotal && mark === "-" ? "0" : mark;
    // No key is disabled, since a quick hand is already at the next ball while this one is drawn.
    return (
      <button
        class={fit ? "" : "unfit"}
        aria-label={`${SPOKEN[symbol] ?? symbol}${fit ? "" : ", does not fit"}`}
        onClick={() => press({ symbol })}
      >
        {symbol}
        {SPOKEN[symbol] && <small>{SPOKEN[symbol]}</small>}
      </button>
    );
  };
  const [label, onClick] = lastKey(grid);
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
      <button class="word wide" onClick={() => press("erase")}>
        ⌫ Erase
      </button>
      <button
        class={["Next game", "New night"].includes(label) ? "word wide primary" : "word wide"}
        onClick={onClick}
      >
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

function Night({ grid }: { grid: Grid }): JSX.Element {
  const { count, games, round, date } = grid;
  const shownDate = count === 0 ? (firstDate.value ?? today()) : (date ?? "");
  const setDate = ({ value, validity }: HTMLInputElement): void => {
    if (count === 0) firstDate.value = validity.valid ? value : "";
    else if (value && validity.valid) act({ date: value });
  };
  // A date that the sheet writes in its own way is changed in its text.
  const hasDateField = /^(\d{4}-\d\d-\d\d)?$/.test(shownDate);
  const gameName = ([number, date]: Grid["games"][number]): string =>
    `Game ${number}${date ? `, ${shortDate(date)}` : ""}`;
  return (
    <div class="fields">
      {games.length > 1 && (
        <Choice
          label="Game to show"
          value={String(round)}
          choices={games.map((game, nth) => [String(nth), gameName(game)])}
          onChoose={(nth) => showRound(Number(nth) + 1 === games.length ? null : Number(nth))}
        />
      )}
      {hasDateField && (
        <label class="field">
          <span>Date</span>
          <DateInput value={shownDate} onChange={setDate} />
        </label>
      )}
    </div>
  );
}

function OldNight({ date, isOver }: Grid): JSX.Element {
  return (
    <div class="problem warning">
      <Sign of="warning" />
      <div>
        <p>These games are from {date ? shortDate(date) : "an earlier night"}.</p>
        <div class="buttons">
          <button class="primary" onClick={() => act({ newNight: today() })}>
            Start a new night
          </button>
          {isOver && <button onClick={() => act("nextGame")}>Add a game to that night</button>}
        </div>
      </div>
    </div>
  );
}

export function Keypad(): JSX.Element | null {
  const { answer, text = "" } = grid.value ?? {};
  useLayoutEffect(() => {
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
  const { rows, cursor, count, isOver } = answer;
  const game = gameOf(answer);
  const [first = 0, last = 0] = [rows[0]?.index, rows.at(-1)?.index];
  const turnTo = (card: number): void => moveTo({ card, frame: 0, ball: 0, isTotal: false });
  return (
    <>
      <Switch
        label="Live game: take turns by frame"
        isOn={sheet.value.isLive}
        onChange={(isLive) => change([], { isLive, order: [] })}
      />
      <Night grid={answer} />
      {chosenRound.value === null && isOldNight(answer) && <OldNight {...answer} />}
      {count === 0 && <p class="faint">Add a bowler, then copy a paper card or keep score ball by ball.</p>}
      {game !== undefined && <h2>Game {game}</h2>}
      {rows.map((row) => (
        <Boxes key={row.index} row={row} cursor={cursor} about={text} />
      ))}
      {isOver && (
        <section class="card on-grid over">
          <h2>Game {game} is over</h2>
          <Series {...answer} />
        </section>
      )}
      {count > rows.length && game === undefined && (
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
