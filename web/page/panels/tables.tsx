// A sheet's tables, with a role above each column, and beside each row the games that it gives.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Choice, Sign, Switch, Words } from "../controls";
import {
  HEADED_BY_BOWLER,
  type RoleChoice,
  choiceOf,
  filePattern,
  hasBorrowedDates,
  hasHeader,
  ignoredScores,
  isSameTable,
  isSkipped,
  labelOf,
  withRole,
  withRowToggled,
} from "../descriptions";
import { change } from "../editor";
import { live, otherSheets } from "../jobs";
import type { ShownRow, ShownTable, Table } from "../protocol";
import { checkSettings, setSettings } from "../settings";
import { epoch, inTurn, league, options, settings, sheet, tab } from "../state";
import { counted } from "../words";

const tables = live("tables", ({ inputs }) =>
  tab.value === "reading" ? { isWorkbook: inputs[0]?.isWorkbook === true } : null,
);

/** The commonest come first. */
const ROLES: Record<RoleChoice, string> = {
  ignore: "Leave out",
  name: "Name",
  score: "Game score",
  series: "Series",
  handicap: "Handicap",
  "handicap-total": "Total with handicap",
  average: "Average",
  team: "Team",
  date: "Date",
  game: "Game number",
  [HEADED_BY_BOWLER]: "This bowler’s score",
  marks: "A whole game’s balls",
  frame: "One frame",
  ball: "One ball",
  "frame-number": "Frame number",
  "ball-number": "Ball number",
  running: "Running total",
  total: "Total of those balls",
  leave: "Pins left standing",
  split: "Split: yes or no",
  blind: "Absent: yes or no",
  present: "Present: yes or no",
  sub: "Substitute",
  kind: "No-tap or Baker",
  status: "Word such as “absent”",
  label: "What the row is",
  "marks-or-score": "Balls, or a score",
  "series-handicap": "Handicap for the series",
  "team-total": "Team total",
  note: "Remark",
};

/** What a row is, if it gives no game. */
const NO_GAME: Partial<Record<ShownRow["role"], string>> = {
  sum: "Sums",
  totals: "Totals",
  doubtful: "Not read",
};

/** Whether a description of the league is the one for this table of the open sheet. */
function isFor(shown: Table, described: Table): boolean {
  const ownPattern = filePattern(sheet.value.file?.name ?? "");
  const isForThisFile = !described.file || described.file === shown.file || described.file === ownPattern;
  return isSameTable(shown, described) && isForThisFile;
}

function describedAs(shown: Table): Table | undefined {
  return (
    settings.value.table?.find((one) => isFor(shown, one)) ??
    options.value.tables?.find((one) => isSameTable(shown, one))
  );
}

/**
 * The league remembers a description if it can tell next week's table by its headers or by its file's name.
 * Any other stays with the sheet.
 */
function save(shown: Table, table: Table | null): void {
  const { file } = sheet.value;
  const isForLeague = table && !hasBorrowedDates(table) && (hasHeader(table) || file);
  const ofSheet = (options.value.tables ?? []).filter((one) => !isSameTable(shown, one));
  const ofLeague = (settings.value.table ?? []).filter((one) => !isFor(shown, one));
  if (isForLeague)
    ofLeague.unshift(
      hasHeader(table) || table.file ? table : { ...table, file: filePattern(file?.name ?? "") },
    );
  else if (table) ofSheet.push({ ...table, file: undefined });
  const sheetOptions = {
    ...options.value,
    columns: undefined,
    tables: ofSheet.length > 0 ? ofSheet : undefined,
  };
  change(
    [],
    { options: sheetOptions },
    { ...league.value, settings: { ...settings.value, table: ofLeague } },
  );
}

/** How an earlier sheet's table with no header and as many columns was described. */
function earlierDescription(shown: Table): Table | undefined {
  const all = [
    ...(settings.value.table ?? []),
    ...otherSheets.value.flatMap((one) => one.sheet.options.tables ?? []),
  ];
  return hasHeader(shown) ? undefined : all.findLast((one) => isSameTable(shown, one));
}

function status(described: Table | undefined): string {
  if (!described) return "These roles are a guess. Change any that is wrong, and it is remembered.";
  if (described.file) return `Remembered for files named ${described.file}.`;
  return options.value.tables?.includes(described)
    ? "Remembered for this sheet."
    : "Remembered for every sheet with these headings.";
}

function Editor({ shown }: { shown: ShownTable }): JSX.Element {
  /** The roles as they are being chosen. They are kept only once they make games. */
  const draft = useSignal<{ table: Table; fault?: string } | null>(null);
  const described = describedAs(shown.description);
  const fitting = described?.columns.length === shown.description.columns.length ? described : undefined;
  const table = draft.value?.table ?? fitting ?? shown.description;
  const earlier = described ? undefined : earlierDescription(shown.description);
  const allCells = shown.rows.map(({ cells }) => cells);
  const ignored = ignoredScores(table, allCells);
  const edit = (next: Table): void => {
    draft.value = { table: next };
    inTurn(async () => {
      const fault = await checkSettings(league.value, [next]).then(
        () => undefined,
        (error: unknown) => (error as Error).message,
      );
      if (!fault) save(shown.description, next);
      if (draft.value?.table === next) draft.value = fault ? { table: next, fault } : null;
    });
  };
  const forget = (): void => {
    draft.value = null;
    save(shown.description, null);
  };
  const choices = Object.entries(ROLES).filter(([role]) => shown.hasHeader || role !== HEADED_BY_BOWLER);
  return (
    <section class="group">
      <h2>
        Table at <bdi>{shown.place}</bdi>
      </h2>
      <p class="faint">{status(described)}</p>
      <div class="cells" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th scope="col">Read as</th>
              {table.columns.map((column, nth) => (
                <th scope="col">
                  <Choice
                    label={column.header || `Column ${nth + 1}`}
                    value={choiceOf(column)}
                    choices={choices as [RoleChoice, string][]}
                    onChoose={(role) => edit(withRole(table, nth, role))}
                  />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.rows.map(({ cells, games, role }) => {
              const [label, isLeftOut] = [labelOf(cells, allCells), isSkipped(table, cells)];
              const result = isLeftOut ? "Left out" : games || (NO_GAME[role] ?? "No game");
              return (
                <tr class={isLeftOut ? "left-out" : ""}>
                  <th scope="row">
                    {label ? (
                      <Switch
                        label={result}
                        about={`Read the row of ${label}`}
                        isOn={!isLeftOut}
                        onChange={() => edit(withRowToggled(table, cells, label))}
                      />
                    ) : (
                      result
                    )}
                  </th>
                  {table.columns.map(({ role }, nth) => (
                    <td class={role === "ignore" ? "left-out" : ""} dir="auto">
                      {cells[nth]}
                    </td>
                  ))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      {shown.rowCount > shown.rows.length && (
        <p class="faint">And {counted(shown.rowCount - shown.rows.length, "more row")}.</p>
      )}
      {Boolean(table["skip-rows"]?.length) && (
        <p class="faint">
          Every row that has <bdi>{table["skip-rows"]?.map((text) => `“${text}”`).join(" or ")}</bdi> is left
          out.
        </p>
      )}
      {ignored.length > 0 && (
        <p>
          Left out, but could be scores: <b dir="auto">{ignored.join(", ")}</b>.
        </p>
      )}
      {draft.value?.fault && (
        <div class="problem warning" role="alert">
          <Sign of="warning" />
          <p>
            These roles are not used yet. <Words>{draft.value.fault}</Words>
          </p>
        </div>
      )}
      <div class="buttons">
        {earlier && (
          <button onClick={() => edit({ ...earlier, file: undefined })}>Read it like the last one</button>
        )}
        {(described ?? options.value.columns) && (
          <button onClick={() => inTurn(forget)}>Forget this, and guess again</button>
        )}
      </div>
    </section>
  );
}

function Worksheets({ names }: { names: string[] }): JSX.Element {
  const skipped = settings.value["skip-worksheets"] ?? [];
  const toggle = (pattern: string, isRead: boolean): void =>
    setSettings({
      "skip-worksheets": isRead ? skipped.filter((other) => other !== pattern) : [...skipped, pattern],
    });
  const patterns = names.map((name) => name.replace(/[*?[\]]/g, "[$&]"));
  return (
    <section class="group">
      <h2>Worksheets to read</h2>
      {patterns.map((pattern, nth) => (
        <Switch
          label={names[nth] ?? ""}
          isOn={!skipped.includes(pattern)}
          onChange={(isOn) => toggle(pattern, isOn)}
        />
      ))}
      {skipped
        .filter((pattern) => !patterns.includes(pattern))
        .map((pattern) => (
          <Switch label={`Any named ${pattern}`} isOn={false} onChange={() => toggle(pattern, true)} />
        ))}
    </section>
  );
}

export function TableEditors(): JSX.Element {
  const { tables: all = [], worksheets = [] } = tables.value?.answer ?? {};
  const hasChoice =
    worksheets.length > 1 || (worksheets.length > 0 && Boolean(settings.value["skip-worksheets"]?.length));
  return (
    <>
      {hasChoice && <Worksheets names={worksheets} />}
      {all.map((shown) => (
        <Editor key={`${epoch.value} ${shown.place} ${shown.description.columns.length}`} shown={shown} />
      ))}
    </>
  );
}
