// The cards and recaps, a page at a time.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Explained, Pager, Switch } from "../controls";
import type { Live } from "../jobs";
import type { Item, Report } from "../protocol";
import { shown } from "../state";

/** The item that the summary has led to, until it has been brought into view. */
export const sought = signal<number | null>(null);

const STATES = {
  right: "✓ Adds up",
  wrong: "✕ Mistake",
  unreadable: "? Smudged",
  unchecked: "No totals to check",
  unfinished: "Unfinished",
};

export function Card({ item, about }: { item: Item; about: string }): JSX.Element {
  const element = useRef<HTMLElement>(null);
  const isSought = sought.value === item.index;
  useEffect(() => {
    if (!isSought) return;
    element.current?.focus();
    sought.value = null;
  }, [isSought]);
  const [result, ...sums] = item.notes;
  return (
    <article class="card" ref={element} tabIndex={-1}>
      <header>
        <h2 dir="auto">{item.name ?? (item.state ? "Game" : "Scores and sums")}</h2>
        <span class="faint facts">{item.facts.join(" · ")}</span>
        {item.state && <span class={`state ${item.state}`}>{STATES[item.state]}</span>}
        {item.score !== null && <strong class="score">{item.score}</strong>}
      </header>
      <div class={item.state ? "frames" : ""} dangerouslySetInnerHTML={{ __html: item.html }} />
      {item.problems
        .filter(({ severity }) => severity !== "info")
        .map((problem) => (
          <Explained problem={problem} about={about} />
        ))}
      {result && (
        <details>
          <summary>
            {result} <span class="link">Explain the sums</span>
          </summary>
          <pre>{sums.join("\n")}</pre>
        </details>
      )}
    </article>
  );
}

export function Cards({ answer: report, text }: Live<Report>): JSX.Element {
  const { start, count, onlyFaults } = shown.value;
  const turn = (start: number): void => {
    shown.value = { ...shown.value, start };
    document.querySelector(".tabs")?.scrollIntoView();
  };
  return (
    <>
      {(onlyFaults || (report.all > 4 && report.problems.length > 0)) && (
        <Switch
          label="Only those with something wrong"
          isOn={onlyFaults}
          onChange={(isOn) => (shown.value = { start: 0, count, onlyFaults: isOn })}
        />
      )}
      {report.items.map((item) => (
        <Card key={item.index} item={item} about={text} />
      ))}
      <Pager start={start} size={count} count={report.count} onTurn={turn} />
    </>
  );
}
