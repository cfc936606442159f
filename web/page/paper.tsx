// What is printed: all of every sheet that counts, however little the screen shows, and whoever asks for the print.

import { type JSX, render } from "preact";
import { Words } from "./controls";
import { countedJob, leagueJob } from "./jobs";
import { isAlone, nameOf } from "./league";
import { askAtOnce } from "./library";
import { Card } from "./panels/cards";
import { Notes, view } from "./panels/statistics";
import { LeagueNotes, Place, Verdict } from "./panels/summary";
import type { Problem, Report } from "./protocol";
import { titleOf } from "./sheet";
import { leagueId } from "./shelf";
import { league, sheet, tab } from "./state";
import { advice, cause } from "./words";

const ALL = { start: 0, count: 2 ** 30 };

function Problems({ problems }: { problems: Problem[] }): JSX.Element {
  return (
    <>
      {problems.map((problem) => (
        <p>
          <Place problem={problem} /> <Words>{`${cause(problem)} ${advice(problem)}`}</Words>
        </p>
      ))}
    </>
  );
}

/** The name and report of each sheet that is printed. A recap is checked against its cards even if they are not. */
function reports(): [name: string, report: Report][] {
  const job = leagueJob.peek();
  return job.inputs.flatMap(({ name, text }, nth): [string, Report][] => {
    const isPrinted = text.trim() && countedJob.peek().ids.includes(job.ids[nth] ?? "");
    const report = isPrinted && askAtOnce("report", { sheet: nth, view: { ...ALL, onlyFaults: false } }, job);
    return report ? [[name, report]] : [];
  });
}

function Paper(): JSX.Element {
  const [job, sheets, { table }] = [countedJob.peek(), reports(), view.peek()];
  const isLeague = job.inputs.length > 1 || (league.peek().settings.title && !isAlone(leagueId.peek()));
  const title = isLeague ? nameOf(leagueId.peek(), league.peek()) : titleOf(sheet.peek());
  const season = tab.peek() === "statistics" ? askAtOnce("season", { ...ALL, table }, job) : undefined;
  const handout = season && table === "bowlers" ? askAtOnce("handout", { title }, job) : undefined;
  const check = !season && job.inputs.length > 1 ? askAtOnce("league", { except: job.open }, job) : undefined;
  const notes = check?.notes ?? [];
  return (
    <>
      {!handout && <h1 dir="auto">{title}</h1>}
      <section class="summary">
        <Verdict reports={sheets.map(([, report]) => report)} noteCount={notes.length} />
        <LeagueNotes notes={notes} />
        {season && <Notes {...season} />}
      </section>
      {season && <div class="season" dangerouslySetInnerHTML={{ __html: handout ?? season.html }} />}
      {sheets.map(([name, { problems, items }]) => (
        <>
          {sheets.length > 1 && (!season || problems.length > 0) && (
            <h2 class="sheet-name" dir="auto">
              {name}
            </h2>
          )}
          <Problems problems={problems.filter(({ item }) => season ?? item === null)} />
          {!season && items.map((item) => <Card item={item} about="" />)}
        </>
      ))}
    </>
  );
}

export function printWhole(): void {
  const holder = Object.assign(document.createElement("div"), { className: "paper" });
  addEventListener("beforeprint", () => {
    render(null, holder);
    render(<Paper />, holder);
    document.body.prepend(holder);
  });
  addEventListener("afterprint", () => {
    render(null, holder);
    holder.remove();
  });
}
