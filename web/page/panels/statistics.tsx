// A season: each bowler's figures and chart, or the list of games that they rest on.

import type { JSX } from "preact";
import { Choice, DateInput, Figure, Pager, Sign, Words } from "../controls";
import { download } from "../downloads";
import { setLeague } from "../editor";
import { countedJob, leagueCheck, live, report } from "../jobs";
import type { League } from "../league";
import type { Fields, Statistics as Season } from "../protocol";
import { isEmpty, league, perSheet, settings, tab } from "../state";
import { counted, inWords, shortDate } from "../words";
import { Aliases, Similar } from "./names";
import { Scope } from "./sending";

export const view = perSheet<Fields<"season">>({ start: 0, count: 100, table: "bowlers" });
const season = live("season", () => (tab.value === "statistics" ? view.value : null), countedJob);

function hasMistakes(): boolean {
  const reports = [isEmpty.value ? null : report.value?.answer, ...(leagueCheck.value?.answer.reports ?? [])];
  return reports.some((one) => Boolean(one?.errors));
}

const LEFT_OUT: Record<string, string> = {
  blind: "blind score",
  marked: "lettered score",
  unfinished: "unfinished game",
  refused: "impossible, unreadable or conflicting game",
  copy: "repeated game",
};

function set(changed: Partial<League>): void {
  setLeague({ ...league.value, ...changed });
}

function DayField({ name, label }: { name: "since" | "until"; label: string }): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <DateInput
        value={league.value[name] ?? ""}
        onChange={({ value, validity }) => set({ [name]: (validity.valid && value) || undefined })}
      />
    </label>
  );
}

function Bounds(): JSX.Element {
  const { since, until, last } = league.value;
  const bounds = [
    last && `each bowler’s last ${last}`,
    since && `from ${shortDate(since)}`,
    until && `to ${shortDate(until)}`,
  ];
  return (
    <details class="scope">
      <summary>Games to count: {bounds.filter(Boolean).join(" ") || "all"}</summary>
      <div class="fields">
        <DayField name="since" label="From" />
        <DayField name="until" label="To" />
        <Figure
          label="Only the last games"
          value={last}
          range={[1, 9999]}
          usual={9}
          onChange={(last) => set({ last })}
        />
      </div>
    </details>
  );
}

/** All that was left out or is in doubt, other than the mistakes of each sheet. */
export function Notes({ notes, leftOut }: Season): JSX.Element {
  const hasSeveral = countedJob.value.inputs.length > 1;
  const words = notes.map(([sheet, note]) =>
    inWords(note, hasSeveral && note.line !== null ? sheet : undefined),
  );
  const left = leftOut
    .filter(([, count]) => count > 0)
    .map(([status, count]) => counted(count, LEFT_OUT[status] ?? status));
  return (
    <>
      {words.map((note) => (
        <div class="problem warning">
          <Sign of="warning" />
          <p>
            <Words>{note}</Words>
          </p>
        </div>
      ))}
      {left.length > 0 && <p class="faint">Not counted: {left.join(", ")}.</p>}
    </>
  );
}

export function Statistics(): JSX.Element {
  const [answer, { start, count, table }] = [season.value?.answer, view.value];
  return (
    <>
      <div class="fields">
        <Choice
          label="Show"
          value={table === "bowlers" ? (league.value.by ?? "") : table}
          choices={[
            ["", "Each bowler"],
            ["date", "Each bowler, by date"],
            ["month", "Each bowler, by month"],
            ["team", "Each bowler, by team"],
            ["source", "Each bowler, by sheet"],
            ["listed", "Every game"],
            ["leaves", "Leaves"],
            ["frames", "Strikes and spares, Baker too"],
          ]}
          onChoose={(by) => {
            const isOwnTable = by === "listed" || by === "leaves" || by === "frames";
            view.value = { start: 0, count, table: isOwnTable ? by : "bowlers" };
            if (!isOwnTable) set({ by: by || undefined });
          }}
        />
        {table === "bowlers" && (
          <Choice
            label="Order"
            value={league.value.sort ?? ""}
            choices={[
              ["", "As in the sheets"],
              ["name", "By name"],
              ["average", "Highest average"],
              ["high", "Highest game"],
            ]}
            onChoose={(sort) => set({ sort: sort || undefined })}
          />
        )}
      </div>
      <Scope />
      <Bounds />
      {answer && (
        <>
          <Notes {...answer} />
          <Similar pairs={answer.similar} />
          {answer.count > 0 ? (
            <div class="season" dangerouslySetInnerHTML={{ __html: answer.html }} />
          ) : (
            <p class="faint">
              {table === "leaves"
                ? "No finished game has a leave, such as 9[10]/."
                : "There is no game to show."}
            </p>
          )}
          <Pager
            start={start}
            size={count}
            count={answer.count}
            onTurn={(next) => (view.value = { ...view.value, start: next })}
          />
          {hasMistakes() && (
            <p class="faint">A sheet has mistakes. Balls and scores count as they are written.</p>
          )}
          <div class="buttons">
            <button onClick={() => print()}>
              {table === "bowlers" ? "Print the handout" : "Print this table"}
            </button>
            <button onClick={() => void download(table)}>Download as CSV</button>
            {table === "listed" && (
              <button onClick={() => void download("gameFrames")}>Every frame (CSV)</button>
            )}
            {table === "bowlers" && !settings.value.handicap && (
              <button onClick={() => (tab.value = "league")}>Set a handicap rule</button>
            )}
          </div>
          <Aliases names={answer.names} />
        </>
      )}
    </>
  );
}
