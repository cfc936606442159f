// How each line was read, and the ways to overrule it.

import type { JSX } from "preact";
import type { LineRecord } from "../../package/records";
import { Choice, Pager, Words } from "../controls";
import { setOptions } from "../editor";
import { addRecap, reopen } from "../files";
import { COLUMN_ROLES, type ChosenRole } from "../sheet";
import { live, options, paging, sheet, tab, unedited } from "../state";
import { sentence } from "../words";

const LINES_A_PAGE = 50;
const MOST_COLUMNS = 500;
const start = paging(0);
const reading = live("lines", () =>
  tab.value === "reading" ? { start: start.value, count: LINES_A_PAGE } : null,
);

const ROLES: Record<LineRecord["role"], string> = {
  marks: "Marks",
  totals: "Totals",
  scores: "Scores",
  sum: "Sums",
  header: "Headings",
  name: "Name",
  text: "Text",
  doubtful: "Not read",
};

const COLUMNS = Object.entries(COLUMN_ROLES) as [ChosenRole, string][];

const FOUND: Record<string, string> = {
  ignore: "left out",
  running: "running total",
  sum: "with handicap",
  total: "score",
};

const LAYOUTS: Record<string, string> = {
  listed: "A list of games from tenpin",
  across: "A column for each frame or ball",
  whole: "A whole game in a cell",
  bowlers: "A column for each bowler",
  down: "A row for each frame or ball",
  turns: "Bowlers taking turns",
  scores: "Scores with no marks",
  lines: "A game to a line",
};

const ENCODINGS: [string, string][] = [
  ["", "Work it out"],
  ["utf-8", "Unicode (UTF-8)"],
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["macintosh", "Old Mac"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-874", "Thai"],
  ["shift_jis", "Japanese"],
  ["euc-kr", "Korean"],
  ["gbk", "Chinese, simplified"],
  ["big5", "Chinese, traditional"],
];

type Columns = NonNullable<LineRecord["columns"]>;

function Column({ own: { column, header, role }, all }: { own: Columns[number]; all: Columns }): JSX.Element {
  const isUnique =
    header !== "" && all.filter((other) => other.header.toLowerCase() === header.toLowerCase()).length === 1;
  const key = isUnique ? header : `#${column}`;
  const { [key]: given, ...others } = options.value.columns ?? {};
  return (
    <Choice<ChosenRole | "">
      label={isUnique ? header : header ? `${header} (column ${column})` : `Column ${column}`}
      value={given ?? ""}
      choices={[
        ["", given ? "Work it out" : (FOUND[role] ?? role)],
        ...COLUMNS.map(([own, words]): [ChosenRole, string] => [own, `Set: ${words}`]),
      ]}
      onChoose={(chosen) => setOptions({ columns: chosen ? { ...others, [key]: chosen } : others })}
    />
  );
}

export function Reading(): JSX.Element {
  const { lines = [], count = 0, layouts = [] } = reading.value?.answer ?? {};
  const { layout = "", from = "auto", encoding = "", columns = {} } = options.value;
  const own = unedited.value && sheet.value.file;
  return (
    <>
      <div class="fields">
        <Choice
          label="Layout"
          value={layout}
          choices={[
            ["", "Work it out"],
            ...layouts.flatMap((name): [string, string][] => (LAYOUTS[name] ? [[name, LAYOUTS[name]]] : [])),
          ]}
          onChoose={(name) => setOptions({ layout: name || undefined })}
        />
        <Choice
          label="Numbers are"
          value={from}
          choices={[
            ["auto", "Work it out"],
            ["marks", "Marks: 10 is a 1 and a miss"],
            ["rolls", "Pins: 10 is a strike"],
          ]}
          onChoose={(chosen) => setOptions({ from: chosen })}
        />
        {own && !own.isWorkbook && (
          <Choice
            label="Encoding, if names look wrong"
            value={encoding}
            choices={ENCODINGS}
            onChoose={(label) => void reopen({ encoding: label || undefined })}
          />
        )}
        {own?.isWorkbook && (
          <Choice
            label="Hidden worksheets"
            value={options.value.hidden ? "read" : "leave"}
            choices={[
              ["leave", "Leave them out"],
              ["read", "Read them too"],
            ]}
            onChoose={(chosen) => void reopen({ hidden: chosen === "read" })}
          />
        )}
        <label class="field">
          <span>Bowler, where none is named</span>
          <input
            type="text"
            value={options.value.name ?? ""}
            onInput={(event) => setOptions({ name: event.currentTarget.value || undefined })}
          />
        </label>
        <label class="field">
          <span>Bowler of every game</span>
          <input
            type="text"
            value={options.value.allBy ?? ""}
            onInput={(event) => setOptions({ allBy: event.currentTarget.value || undefined })}
          />
        </label>
        <Choice
          label="Marks and scores"
          value={options.value.recompute ? "right" : "open"}
          choices={[
            ["open", "May be miscopied"],
            ["right", "Are right: redo the sums"],
          ]}
          onChoose={(chosen) => setOptions({ recompute: chosen === "right" || undefined })}
        />
        <Choice
          label="Scores with no marks"
          value={options.value.isOwnRecap ? "recap" : ""}
          choices={[
            ["", "Work it out"],
            ["recap", "Are a recap of the cards"],
          ]}
          onChoose={(chosen) => setOptions({ isOwnRecap: chosen === "recap" || undefined })}
        />
        <label class="field">
          <span>Add a recap, to check against these cards</span>
          <input type="file" onChange={(event) => void addRecap(event.currentTarget.files?.[0])} />
        </label>
        {Object.keys(columns).length > 0 && (
          <button onClick={() => setOptions({ columns: undefined })}>Work out every column again</button>
        )}
      </div>
      <ol class="lines">
        {lines.map(({ text, account }) => (
          <li>
            <span class={`role ${account.role}`}>{ROLES[account.role]}</span>
            <div>
              <code dir="auto">{text}</code>
              <p class="faint">
                {account.worksheet === undefined ? "Line" : `${account.worksheet}, row`} {account.line}.{" "}
                <Words>
                  {sentence(
                    account.reason.replace(/^layout `(\w+)`/, (own, name: string) => LAYOUTS[name] ?? own),
                  )}
                </Words>
              </p>
              <div class="fields">
                {account.columns?.slice(0, MOST_COLUMNS).map((own, _, all) => (
                  <Column own={own} all={all} />
                ))}
              </div>
            </div>
          </li>
        ))}
      </ol>
      <Pager start={start.value} size={LINES_A_PAGE} count={count} onTurn={(next) => (start.value = next)} />
    </>
  );
}
