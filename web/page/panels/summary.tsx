// The verdict on the whole league, which leads to each problem.

import { batch, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Sign, Words } from "../controls";
import { reveal } from "../editor";
import { accept } from "../fixes";
import { leagueCheck, otherSheets } from "../jobs";
import type { LeagueCheck, Problem, Report } from "../protocol";
import { open } from "../shelf";
import { CARDS_A_PAGE, shown, tab } from "../state";
import { TABLE_CODES, advice, cause, counted, inWords } from "../words";
import { sought } from "./cards";

const FIRST_FEW = 3;

function goTo({ span, item }: Problem): void {
  if (span) reveal(span, item === null);
  if (item === null) return;
  batch(() => {
    tab.value = "cards";
    shown.value = { start: item - (item % CARDS_A_PAGE), count: CARDS_A_PAGE, onlyFaults: false };
    sought.value = item;
  });
}

function problemsInWords(errors: number, warnings: number): string {
  const parts = [
    errors > 0 && `${counted(errors, "mistake")} to fix`,
    warnings > 0 && `${counted(warnings, "thing")} to look at`,
  ];
  return parts.filter(Boolean).join(", and ");
}

interface VerdictProps {
  reports: Report[];
  /** How many notes there are on the league as a whole. */
  noteCount: number;
  /** Whether some sheets are still being checked. */
  isPartial?: boolean;
}

export function Verdict({ reports, noteCount, isPartial }: VerdictProps): JSX.Element {
  const total = (figure: (report: Report) => number | null): number =>
    reports.reduce((sum, report) => sum + (figure(report) ?? 0), 0);
  const [errors, warnings] = [total((one) => one.errors), total((one) => one.warnings) + noteCount];
  const [cards, checked, unchecked] = [
    total((one) => one.cards),
    total((one) => one.checked),
    total((one) => one.unchecked),
  ];
  const [unfinished, withoutTotals] = [total((one) => one.unfinished), total((one) => one.withoutTotals)];
  let [sign, words]: [Parameters<typeof Sign>[0]["of"], string] = ["right", "No mistakes found"];
  if (errors + warnings > 0)
    [sign, words] = [errors > 0 ? "error" : "warning", problemsInWords(errors, warnings)];
  else if (isPartial) [sign, words] = ["info", "Checking the other sheets…"];
  else if (checked === 0) [sign, words] = ["info", "Scored. Add the written totals to check them."];
  const counts = [
    reports.length > 1 && counted(reports.length, "sheet"),
    cards > 0 && counted(cards, "card"),
    unfinished > 0 && `${unfinished} unfinished`,
    withoutTotals > 0 && `${withoutTotals} with no totals`,
    reports.some(({ compared }) => compared !== null) &&
      `${total((one) => one.compared)} compared with the recap`,
    checked > 0 && `${counted(checked, "figure")} checked`,
    unchecked > 0 && `${counted(unchecked, "figure")} not checked`,
  ];
  return (
    <div class="verdict" role="status">
      <Sign of={sign} />
      <p>
        <strong>{words}</strong> <span class="faint">{counts.filter(Boolean).join(" · ")}</span>
      </p>
    </div>
  );
}

export function Place({ problem: { name, place } }: { problem: Problem }): JSX.Element | null {
  return place === null ? null : (
    <b>
      <bdi>{name ?? ""}</bdi>
      {name && ", "}
      {place}
    </b>
  );
}

export function LeagueNotes({ notes }: Pick<LeagueCheck, "notes">): JSX.Element {
  return (
    <>
      {notes.map(([sheet, note]) => (
        <div class="problem warning">
          <Sign of="warning" />
          <p>
            <Words>{inWords(note, sheet)}</Words>
          </p>
        </div>
      ))}
    </>
  );
}

/** A button for each other sheet that has something wrong. */
function otherSheetsWithProblems(): JSX.Element[] {
  const { answer, job } = leagueCheck.value ?? {};
  return (answer?.reports ?? []).flatMap((report, nth) => {
    if (!report || report.errors + report.warnings === 0) return [];
    const openIt = (): void => {
      open(job?.ids[nth] ?? "");
      tab.value = "cards";
    };
    return (
      <button onClick={openIt}>
        <b>
          <bdi>{job?.inputs[nth]?.name}</bdi>
        </b>
        {problemsInWords(report.errors, report.warnings)}
      </button>
    );
  });
}

/** `report` is the open sheet's, unless that is empty. */
export function Summary({ report }: { report: Report | null }): JSX.Element {
  const showsAll = useSignal(false);
  const { problems = [], corrections = [], comparedWith = [] } = report ?? {};
  const { reports = [], notes = [] } = leagueCheck.value?.answer ?? {};
  const leads = [
    ...problems.map((problem) => (
      <button class={problem.item === null ? "" : "brief"} onClick={() => goTo(problem)}>
        <Place problem={problem} />
        <Words>{`${cause(problem)} ${problem.item === null ? advice(problem) : ""}`}</Words>
      </button>
    )),
    ...otherSheetsWithProblems(),
  ];
  const mostShown = showsAll.value ? undefined : FIRST_FEW;
  const hasUnreadTable = tab.value !== "reading" && problems.some(({ code }) => TABLE_CODES.includes(code));
  return (
    <section class="summary" aria-label="Summary">
      <Verdict
        reports={[report, ...reports].filter((one) => one !== null)}
        noteCount={notes.length}
        isPartial={otherSheets.value.length > 0 && !leagueCheck.value}
      />
      {comparedWith.length > 0 && (
        <p class="faint">
          This recap was compared with the cards in <bdi>{comparedWith.join(", ")}</bdi>.
        </p>
      )}
      {leads.length > 0 && (
        <ul>
          {leads.slice(0, mostShown).map((lead) => (
            <li>{lead}</li>
          ))}
        </ul>
      )}
      {tab.value !== "statistics" && <LeagueNotes notes={notes.slice(0, mostShown)} />}
      <div class="buttons">
        {hasUnreadTable && (
          <button class="primary" onClick={() => (tab.value = "reading")}>
            Say what each column holds
          </button>
        )}
        {Math.max(leads.length, notes.length) > FIRST_FEW && (
          <button onClick={() => (showsAll.value = !showsAll.value)}>
            {showsAll.value ? "Show fewer" : "Show more"}
          </button>
        )}
        {problems.length > 1 && corrections.length > 1 && (
          <button onClick={() => accept(corrections)}>
            Correct the {corrections.length} figures that are surely wrong
          </button>
        )}
      </div>
    </section>
  );
}
