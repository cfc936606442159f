// Each bowler's figures and chart.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Choice, Pager, Sign } from "../controls";
import { setOptions } from "../editor";
import { epoch, live, options, paging, report, tab } from "../state";
import { counted } from "../words";

const BOWLERS_A_PAGE = 100;
const start = paging(0);
const season = live("season", () =>
  tab.value === "statistics" ? { start: start.value, count: BOWLERS_A_PAGE } : null,
);

function Figure({
  name,
  label,
  most,
  usual,
}: {
  name: "basis" | "percent" | "maxHandicap";
  label: string;
  most: number;
  usual: number;
}): JSX.Element {
  const [value, takesFractions] = [options.value[name], name === "percent"];
  const typed = useSignal("");
  const figureOf = (text: string): number | undefined => {
    const figure = Number(text.replace(",", ".").replace("%", ""));
    return /\d/.test(text) && figure >= 0 && figure <= most && (takesFractions || Number.isInteger(figure))
      ? figure
      : undefined;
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
          Not used: it must be a {takesFractions ? "" : "whole "}number from 0 to {most}.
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

export function Statistics(): JSX.Element | null {
  if (!season.value) return null;
  const { html, count, unfinished, similar } = season.value.answer;
  const aliases = options.value.aliases ?? {};
  const part = (name: string): void =>
    setOptions({ aliases: Object.fromEntries(Object.entries(aliases).filter(([own]) => own !== name)) });
  return (
    <>
      <div class="fields" key={epoch.value}>
        <Figure name="basis" label="Handicap basis" most={300} usual={220} />
        <Figure name="percent" label="Handicap percentage" most={100} usual={90} />
        <Figure name="maxHandicap" label="Largest handicap" most={300} usual={60} />
        <Choice
          label="Above the basis"
          value={options.value.negativeHandicap ? "negative" : "none"}
          choices={[
            ["none", "No handicap"],
            ["negative", "A handicap below 0"],
          ]}
          onChoose={(chosen) => setOptions({ negativeHandicap: chosen === "negative" || undefined })}
        />
      </div>
      {(options.value.basis === undefined) !== (options.value.percent === undefined) && (
        <p class="faint">A handicap needs both a basis and a percentage.</p>
      )}
      {similar.map(([earlier, name]) => (
        <div class="problem warning">
          <Sign of="warning" />
          <div>
            <p>
              <bdi>{earlier}</bdi> and <bdi>{name}</bdi> are counted apart.
            </p>
            <div class="buttons">
              <button onClick={() => setOptions({ aliases: { ...aliases, [name]: earlier } })}>
                They are one bowler
              </button>
            </div>
          </div>
        </div>
      ))}
      <div class="season" dangerouslySetInnerHTML={{ __html: html }} />
      <Pager
        start={start.value}
        size={BOWLERS_A_PAGE}
        count={count}
        onTurn={(next) => (start.value = next)}
      />
      {unfinished > 0 && <p class="faint">Left out: {counted(unfinished, "unfinished game")}.</p>}
      {Boolean(report.value?.answer.errors) && (
        <p class="faint">
          The sheet has mistakes. Marks and scores count as written, and impossible games are left out.
        </p>
      )}
      {Object.entries(aliases).map(([name, bowler]) => (
        <p class="buttons">
          <span>
            <bdi>{name}</bdi> counts as <bdi>{bowler}</bdi>.
          </span>
          <button onClick={() => part(name)}>Count apart</button>
        </p>
      ))}
    </>
  );
}
