// Small parts that several panels use.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { mend } from "./mend";
import type { Problem } from "./protocol";
import { advice, cause, fixLabel } from "./words";

/** The library's words, which put marks between backticks. */
export function Words({ children }: { children: string }): JSX.Element {
  return <>{children.split("`").map((part, nth) => (nth % 2 ? <code>{part}</code> : part))}</>;
}

const SIGNS = {
  error: ["✕", "Mistake"],
  warning: ["!", "Warning"],
  info: ["…", "Note"],
  right: ["✓", "Right"],
} as const;

export function Sign({ of }: { of: keyof typeof SIGNS }): JSX.Element {
  return (
    <span class={`sign ${of}`} role="img" aria-label={SIGNS[of][1]}>
      {SIGNS[of][0]}
    </span>
  );
}

/** `about` is the text that the problem was found in. */
export function Explained({ problem, about }: { problem: Problem; about: string }): JSX.Element {
  return (
    <div class={`problem ${problem.severity}`}>
      <Sign of={problem.severity} />
      <div>
        <p>
          <Words>{`${cause(problem)} ${advice(problem)}`}</Words>
        </p>
        {problem.fixes.length > 0 && (
          <div class="buttons">
            {problem.fixes.map((fix, nth) => (
              <button class={nth === 0 ? "primary" : ""} onClick={() => void mend(fix, about)}>
                {fixLabel(fix)}
              </button>
            ))}
          </div>
        )}
      </div>
    </div>
  );
}

interface PagerProps {
  start: number;
  size: number;
  count: number;
  onTurn: (start: number) => void;
}

export function Pager({ start, size, count, onTurn }: PagerProps): JSX.Element | null {
  const isPastEnd = start > 0 && start >= count;
  useEffect(() => {
    if (isPastEnd) onTurn(0);
  }, [isPastEnd]);
  if (start === 0 && count <= size) return null;
  const lastStart = Math.max(0, Math.ceil(count / size) - 1) * size;
  const [first, last, all] = [start + 1, start + size, count].map((nth) =>
    Math.min(nth, count).toLocaleString("en"),
  );
  return (
    <div class="pager">
      <button disabled={start === 0} onClick={() => onTurn(Math.min(lastStart, Math.max(0, start - size)))}>
        Previous
      </button>
      <span>
        {first} to {last} of {all}
      </span>
      <button disabled={start + size >= count} onClick={() => onTurn(start + size)}>
        Next
      </button>
    </div>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  value: T;
  choices: [value: T, words: string][];
  onChoose: (value: T) => void;
}

export function Choice<T extends string>({ label, value, choices, onChoose }: ChoiceProps<T>): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChoose(event.currentTarget.value as T)}>
        {choices.map(([own, words]) => (
          <option value={own}>{words}</option>
        ))}
      </select>
    </label>
  );
}
