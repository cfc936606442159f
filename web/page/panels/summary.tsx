// The verdict on the whole sheet, which leads to each problem.

import { batch, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Sign, Words } from "../controls";
import { reveal } from "../editor";
import { accept } from "../mend";
import type { Problem, Report } from "../protocol";
import { CARDS_A_PAGE, shown, tab } from "../state";
import { advice, cause, counted } from "../words";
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

function headline({ errors, warnings, checked }: Report): [Parameters<typeof Sign>[0]["of"], string] {
  const doubts = `${counted(warnings, "thing")} to look at`;
  if (errors > 0)
    return ["error", `${errors.toLocaleString("en")} to put right${warnings ? `, and ${doubts}` : ""}`];
  if (warnings > 0) return ["warning", doubts];
  return checked > 0 ? ["right", "No mistakes found"] : ["info", "No totals to check"];
}

export function Verdict({ report }: { report: Report }): JSX.Element {
  const [sign, words] = headline(report);
  const { cards, unfinished, withoutTotals, compared, checked, unchecked } = report;
  const counts = [
    cards > 0 && counted(cards, "card"),
    unfinished > 0 && `${unfinished} unfinished`,
    withoutTotals > 0 && `${withoutTotals} with no totals`,
    compared !== null && `${compared} compared with the recap`,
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

export function Summary({ report }: { report: Report }): JSX.Element {
  const showsAll = useSignal(false);
  const { problems, corrections } = report;
  return (
    <section class="summary" aria-label="Summary">
      <Verdict report={report} />
      {problems.length > 0 && (
        <ul>
          {problems.slice(0, showsAll.value ? undefined : FIRST_FEW).map((problem) => (
            <li>
              <button class={problem.item === null ? "" : "brief"} onClick={() => goTo(problem)}>
                <Place problem={problem} />
                <Words>{`${cause(problem)} ${problem.item === null ? advice(problem) : ""}`}</Words>
              </button>
            </li>
          ))}
        </ul>
      )}
      {problems.length > 1 && (
        <div class="buttons">
          {problems.length > FIRST_FEW && (
            <button onClick={() => (showsAll.value = !showsAll.value)}>
              {showsAll.value
                ? "Show fewer"
                : `Show ${problems.length < report.errors + report.warnings ? "the first" : "all"} ${problems.length}`}
            </button>
          )}
          {corrections.length > 1 && (
            <button onClick={() => accept(corrections)}>
              Correct {counted(corrections.length, "figure")} beyond doubt
            </button>
          )}
        </div>
      )}
    </section>
  );
}
