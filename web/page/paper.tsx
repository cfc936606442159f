// What is printed: all of the sheet, however little of it the screen shows, and whoever asks for the print.

import { type JSX, render } from "preact";
import { askAtOnce } from "./library";
import { Card } from "./panels/cards";
import { Place, Verdict } from "./panels/summary";
import { Notes, view } from "./panels/statistics";
import { seasonInput } from "./season";
import { titleOf } from "./sheet";
import { input, sheet, tab } from "./state";
import { Words } from "./controls";
import { advice, cause } from "./words";

const ALL = { start: 0, count: 2 ** 30 };

function Paper(): JSX.Element | null {
  const report = askAtOnce("report", { ...ALL, onlyFaults: false }, input.peek());
  const season =
    tab.peek() === "statistics" &&
    askAtOnce("season", { ...ALL, table: view.peek().table }, seasonInput.peek());
  if (!report) return null;
  return (
    <>
      <h1 dir="auto">{titleOf(sheet.peek())}</h1>
      <section class="summary">
        <Verdict report={report} />
        {report.problems
          .filter(({ item }) => season || item === null)
          .map((problem) => (
            <p>
              <Place problem={problem} /> <Words>{`${cause(problem)} ${advice(problem)}`}</Words>
            </p>
          ))}
      </section>
      {season && <Notes {...season} />}
      {season ? (
        <div class="season" dangerouslySetInnerHTML={{ __html: season.html }} />
      ) : (
        report.items.map((item) => <Card item={item} about="" />)
      )}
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
