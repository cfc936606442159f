// Small parts that several panels use.

import { type Signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { applyFix } from "./fixes";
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
              <button class={nth === 0 ? "primary" : ""} onClick={() => void applyFix(fix, about)}>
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
        {choices.map(([choice, words]) => (
          <option value={choice}>{words}</option>
        ))}
      </select>
    </label>
  );
}

interface SwitchProps {
  label: string;
  /** What ticking it does, if the label does not say. */
  about?: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

export function Switch({ label, about, isOn, onChange }: SwitchProps): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        aria-label={about}
        checked={isOn}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <bdi>{label}</bdi>
    </label>
  );
}

interface TextFieldProps {
  label: string;
  typed: Signal<string>;
  required?: boolean;
  /** Whether it takes several names. */
  isLong?: boolean;
  /** The id of a list of suggestions. */
  list?: string;
}

export function TextField({ label, typed, isLong, ...rest }: TextFieldProps): JSX.Element {
  return (
    <label class={isLong ? "field long" : "field"}>
      <span>{label}</span>
      <input
        type="text"
        autoComplete="off"
        maxLength={isLong ? 400 : 60}
        value={typed}
        onInput={(event) => (typed.value = event.currentTarget.value)}
        {...rest}
      />
    </label>
  );
}

interface FileButtonProps {
  label: string;
  multiple?: boolean;
  accept?: string;
  onChoose: (files: File[]) => void;
}

export function FileButton({ label, onChoose, ...rest }: FileButtonProps): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const pick = (input: HTMLInputElement): void => {
    onChoose([...(input.files ?? [])]);
    // Choosing the same file again must be a change too.
    input.value = "";
  };
  return (
    <>
      <input
        type="file"
        hidden
        aria-label={label}
        ref={picker}
        onChange={(event) => pick(event.currentTarget)}
        {...rest}
      />
      <button onClick={() => picker.current?.click()}>{label}</button>
    </>
  );
}

interface FigureProps {
  label: string;
  value: number | undefined;
  range: [least: number, most: number];
  usual: number;
  takesFractions?: boolean;
  onChange: (value: number | undefined) => void;
}

/** A number that is typed. One that is out of range counts as none, and says so. */
export function Figure({
  label,
  value,
  range: [least, most],
  usual,
  takesFractions,
  onChange,
}: FigureProps): JSX.Element {
  const typed = useSignal(value?.toString() ?? "");
  const figureOf = (text: string): number | undefined => {
    const figure = Number(text.replace(",", ".").replace("%", ""));
    const isWithin = /\d/.test(text) && figure >= least && figure <= most;
    return isWithin && (takesFractions || Number.isInteger(figure)) ? figure : undefined;
  };
  // Undo may change it too.
  useLayoutEffect(() => {
    if (figureOf(typed.value) !== value) typed.value = value?.toString() ?? "";
  }, [value]);
  const set = (text: string): void => {
    typed.value = text;
    if (figureOf(text) !== value) onChange(figureOf(text));
  };
  const isBad = typed.value.trim() !== "" && figureOf(typed.value) === undefined;
  return (
    <label class="field">
      <span>{label}</span>
      {isBad && (
        <small role="alert">
          Not used: it must be a {takesFractions ? "" : "whole "}number from {least} to {most}.
        </small>
      )}
      <input
        type="text"
        inputMode={takesFractions ? "decimal" : "numeric"}
        aria-invalid={isBad}
        placeholder={`such as ${usual}`}
        value={typed.value}
        onInput={(event) => set(event.currentTarget.value)}
      />
    </label>
  );
}

interface DateInputProps {
  value: string;
  onChange: (input: HTMLInputElement) => void;
}

/** It is left alone while it has the focus, since a date that is half typed has no value to draw it from. */
export function DateInput({ value, onChange }: DateInputProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const show = (): void => {
    if (input.current && document.activeElement !== input.current) input.current.value = value;
  };
  useLayoutEffect(show, [value]);
  return (
    <input
      type="date"
      min="1900-01-01"
      max="2199-12-31"
      ref={input}
      onBlur={show}
      onChange={(event) => onChange(event.currentTarget)}
    />
  );
}
