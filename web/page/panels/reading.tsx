// How the sheet was read, and the ways to overrule that.

import type { JSX } from "preact";
import { Choice, FileButton, Pager, Words } from "../controls";
import { setOptions } from "../editor";
import { addRecap, reopen } from "../files";
import { live, unedited } from "../jobs";
import type { LineRecord } from "../protocol";
import { options, perSheet, sheet, tab } from "../state";
import { sentence } from "../words";
import { TableEditors } from "./tables";

const LINES_A_PAGE = 50;
const start = perSheet(0);
const reading = live("lines", () =>
  tab.value === "reading" ? { start: start.value, count: LINES_A_PAGE } : null,
);

const ROLES: Record<LineRecord["role"], string> = {
  marks: "Balls",
  totals: "Totals",
  scores: "Scores",
  sum: "Sums",
  header: "Headings",
  name: "Name",
  text: "Text",
  doubtful: "Not read",
};

const LAYOUTS: Record<string, string> = {
  listed: "A list of games from tenpin",
  across: "A column for each frame or ball",
  whole: "A whole game in a cell",
  bowlers: "A column for each bowler",
  down: "A row for each frame or ball",
  turns: "Bowlers taking turns",
  scores: "Scores only",
  baker: "A Baker team, a frame to a line",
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

export function Reading(): JSX.Element {
  const { lines = [], count = 0, layouts = [] } = reading.value?.answer ?? {};
  const { layout = "", from = "auto", encoding = "", dateOrder = "" } = options.value;
  const file = unedited.value && sheet.value.file;
  return (
    <>
      <TableEditors />
      <h2>This sheet</h2>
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
          label="In a game, 10 means"
          value={from}
          choices={[
            ["auto", "Work it out"],
            ["marks", "A 1 and a miss"],
            ["rolls", "A strike"],
          ]}
          onChoose={(chosen) => setOptions({ from: chosen })}
        />
        {file && !file.isWorkbook && (
          <Choice
            label="Language, if names look wrong"
            value={encoding}
            choices={ENCODINGS}
            onChoose={(label) => void reopen({ encoding: label || undefined })}
          />
        )}
        {file?.isWorkbook && (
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
          label="Balls and scores"
          value={options.value.recompute ? "right" : "open"}
          choices={[
            ["open", "May be miscopied"],
            ["right", "Are right: redo the sums"],
          ]}
          onChoose={(chosen) => setOptions({ recompute: chosen === "right" || undefined })}
        />
        <Choice
          label="Scores beside cards"
          value={options.value.isOwnRecap ? "recap" : ""}
          choices={[
            ["", "Work it out"],
            ["recap", "Are a recap of the cards"],
          ]}
          onChoose={(chosen) => setOptions({ isOwnRecap: chosen === "recap" || undefined })}
        />
        <Choice
          label="Here, 3/10 means"
          value={dateOrder}
          choices={[
            ["", "As in the league"],
            ["mdy", "March 10"],
            ["dmy", "3 October"],
          ]}
          onChoose={(order) => setOptions({ dateOrder: order || undefined })}
        />
        {!sheet.value.file?.isWorkbook && (
          <FileButton label="Add a recap beneath these cards" onChoose={([recap]) => void addRecap(recap)} />
        )}
      </div>
      <h2>Line by line</h2>
      <ol class="lines">
        {lines.map(([text, account]) => (
          <li>
            <span class={`role ${account.role}`}>{ROLES[account.role]}</span>
            <div>
              <code dir="auto">{text}</code>
              <p class="faint">
                {account.worksheet === undefined ? "Line" : `${account.worksheet}, row`} {account.line}.{" "}
                <Words>
                  {sentence(
                    account.reason.replace(/^layout `(\w+)`/, (all, name: string) => LAYOUTS[name] ?? all),
                  )}
                </Words>
              </p>
            </div>
          </li>
        ))}
      </ol>
      <Pager start={start.value} size={LINES_A_PAGE} count={count} onTurn={(next) => (start.value = next)} />
    </>
  );
}
