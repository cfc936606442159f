// Each bowler's figures and chart.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Choice, Pager, Sign } from "../controls";
import { live, options, report, setOptions, tab } from "../state";
import { counted } from "../words";

const BOWLERS_A_PAGE = 100;
const start = signal(0);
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
  const set = ({ valueAsNumber, validity }: HTMLInputElement): void => {
    setOptions({ [name]: validity.valid && !isNaN(valueAsNumber) ? valueAsNumber : undefined });
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        inputMode={name === "percent" ? "decimal" : "numeric"}
        step={name === "percent" ? "any" : 1}
        min={0}
        max={most}
        placeholder={`such as ${usual}`}
        defaultValue={options.value[name]?.toString()}
        onInput={(event) => set(event.currentTarget)}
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
      <div class="fields">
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
