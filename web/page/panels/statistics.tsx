// A season: each bowler's figures and chart, or the list of games that they rest on.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Choice, Pager, Sign, Words } from "../controls";
import { change, setOptions } from "../editor";
import { download } from "../files";
import type { Protocol, Season } from "../protocol";
import { others, seasonInput } from "../season";
import { titleOf } from "../sheet";
import { kept } from "../shelf";
import { epoch, live, options, paging, report, sheet, tab } from "../state";
import { readAll } from "../store";
import { counted, sentence } from "../words";
import { Figure, Handicap } from "./handicap";
import { Aliases, Similar } from "./names";

export const view = paging<Protocol["season"][0]>({ start: 0, count: 100, table: "bowlers" });
const season = live("season", () => (tab.value === "statistics" ? view.value : null), seasonInput);

const LEFT_OUT: Record<string, string> = {
  blind: "blind score",
  marked: "marked score",
  unfinished: "unfinished game",
  refused: "impossible or unreadable game",
  copy: "repeated game",
};

function DayField({ name, label }: { name: "since" | "until"; label: string }): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="date"
        min="1900-01-01"
        max="2199-12-31"
        key={epoch.value}
        defaultValue={options.value[name]}
        onChange={({ currentTarget: { value, validity } }) =>
          setOptions({ [name]: (validity.valid && value) || undefined })
        }
      />
    </label>
  );
}

function Scope(): JSX.Element {
  const isOpen = useSignal(false);
  const own = sheet.value.with;
  const all = isOpen.value
    ? readAll().filter(({ id, sheet }) => id !== kept.value.id && sheet.text.trim())
    : [];
  const bounds = [
    options.value.since && `from ${options.value.since}`,
    options.value.until && `to ${options.value.until}`,
  ];
  return (
    <details class="scope" onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
      <summary>
        Sheets and dates: {counted(others.value.length + 1, "sheet")},{" "}
        {bounds.filter(Boolean).join(" ") || "all days"}
      </summary>
      <div class="fields">
        <DayField name="since" label="From" />
        <DayField name="until" label="To" />
        <Choice
          label="3/10 means"
          value={options.value.dateOrder ?? ""}
          choices={[
            ["", "Work it out"],
            ["mdy", "March 10"],
            ["dmy", "3 October"],
          ]}
          onChoose={(order) => setOptions({ dateOrder: order || undefined })}
        />
        <Figure
          key={epoch.value}
          name="year"
          label="Year, where none is written"
          range={[1900, 2199]}
          usual={2026}
        />
      </div>
      <p class="faint">
        {all.length > 0 ? "Count these sheets too:" : "Open more files, and they can be counted here too."}
      </p>
      {all.map(({ id, sheet }) => (
        <label class="switch">
          <input
            type="checkbox"
            checked={own.includes(id)}
            onChange={() =>
              change([], { with: own.includes(id) ? own.filter((other) => other !== id) : [...own, id] })
            }
          />
          <bdi>{titleOf(sheet)}</bdi>
        </label>
      ))}
    </details>
  );
}

/** All that was left out or is in doubt, other than the open sheet's own mistakes. */
export function Notes({ notes, problems, leftOut }: Season): JSX.Element {
  const missing = sheet.value.with.length - others.value.length;
  const words = [
    ...notes.map(([source, { code, line, cell, message, detail, help }]) => {
      const place = cell ?? (line === null ? "" : `line ${line}`);
      const where = [others.value.length > 0 && place && source, place].filter(Boolean).join(", ");
      const advice = ["ambiguous-date", "undated"].includes(code) ? "see Sheets and dates" : help;
      return [`${message}${where && ` (${where})`}`, detail, advice]
        .flatMap((part) => (part ? sentence(part) : []))
        .join(" ");
    }),
    ...problems.flatMap((count, nth) =>
      count > 0
        ? `${others.value[nth]?.options.source ?? ""} has ${counted(count, "thing")} to look at. Open it under Sheets.`
        : [],
    ),
    ...(missing > 0 ? [`Not counted: ${counted(missing, "sheet")} that this browser no longer has.`] : []),
  ];
  const left = leftOut
    .filter(([, count]) => count > 0)
    .map(([status, count]) => counted(count, LEFT_OUT[status] ?? status));
  return (
    <>
      {words.map((own) => (
        <div class="problem warning">
          <Sign of="warning" />
          <p>
            <Words>{own}</Words>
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
          value={table === "bowlers" ? (options.value.by ?? "") : table}
          choices={[
            ["", "Each bowler"],
            ["date", "Each bowler, by date"],
            ["month", "Each bowler, by month"],
            ["team", "Each bowler, by team"],
            ["source", "Each bowler, by sheet"],
            ["listed", "Every game"],
            ["leaves", "Leaves"],
            ["frames", "Frames"],
          ]}
          onChoose={(by) => {
            const isOwnTable = by === "listed" || by === "leaves" || by === "frames";
            view.value = { start: 0, count, table: isOwnTable ? by : "bowlers" };
            if (!isOwnTable) setOptions({ by: by || undefined });
          }}
        />
        <button onClick={() => void download(table)}>Download as CSV</button>
      </div>
      <Scope />
      {table === "bowlers" && <Handicap />}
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
          {Boolean(report.value?.answer.errors) && (
            <p class="faint">The sheet has mistakes. Marks and scores count as they are written.</p>
          )}
          <Aliases names={answer.names} />
        </>
      )}
    </>
  );
}
