// The league's handicap, and any other figure that is typed.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Choice } from "../controls";
import { setOptions } from "../editor";
import { epoch, options } from "../state";

interface Props {
  name: "basis" | "percent" | "maxHandicap" | "year";
  label: string;
  range: [least: number, most: number];
  usual: number;
}

export function Figure({ name, label, range: [least, most], usual }: Props): JSX.Element {
  const [value, takesFractions] = [options.value[name], name === "percent"];
  const typed = useSignal("");
  const figureOf = (text: string): number | undefined => {
    const figure = Number(text.replace(",", ".").replace("%", ""));
    const isWithin = /\d/.test(text) && figure >= least && figure <= most;
    return isWithin && (takesFractions || Number.isInteger(figure)) ? figure : undefined;
  };
  // Undo may change it too.
  useEffect(() => {
    if (figureOf(typed.value) !== value) typed.value = value?.toString() ?? "";
  }, [value]);
  const set = (text: string): void => {
    typed.value = text;
    if (figureOf(text) !== value) setOptions({ [name]: figureOf(text) });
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

export function Handicap(): JSX.Element {
  const { basis, percent, negativeHandicap } = options.value;
  return (
    <>
      <div class="fields" key={epoch.value}>
        <Figure name="basis" label="Handicap basis" range={[0, 300]} usual={220} />
        <Figure name="percent" label="Handicap percentage" range={[1, 100]} usual={90} />
        <Figure name="maxHandicap" label="Largest handicap" range={[0, 300]} usual={60} />
        <Choice
          label="Above the basis"
          value={negativeHandicap ? "negative" : "none"}
          choices={[
            ["none", "No handicap"],
            ["negative", "A handicap below 0"],
          ]}
          onChoose={(chosen) => setOptions({ negativeHandicap: chosen === "negative" || undefined })}
        />
      </div>
      {(basis === undefined) !== (percent === undefined) && (
        <p class="faint">A handicap needs both a basis and a percentage.</p>
      )}
    </>
  );
}
