// The page: the sheet at one side, and what it comes to at the other.

import { type JSX, render } from "preact";
import { Choice, Words } from "./controls";
import { stepBack } from "./editor";
import { openDroppedFiles } from "./files";
import { underlineProblems } from "./mend";
import { Cards } from "./panels/cards";
import { Convert } from "./panels/convert";
import { Keypad } from "./panels/keypad";
import { Reading } from "./panels/reading";
import { Source, Welcome } from "./panels/source";
import { Statistics } from "./panels/statistics";
import { Summary } from "./panels/summary";
import { keepWork, leaveLink, setAside } from "./saved";
import { type Tab, isEmpty, notice, options, report, setOptions, tab } from "./state";

const TABS: [Tab, string][] = [
  ["cards", "Cards"],
  ["keypad", "Keypad"],
  ["statistics", "Stats"],
  ["convert", "Convert"],
  ["reading", "Reading"],
];

function Panel(): JSX.Element | null {
  if (tab.value === "keypad") return <Keypad />;
  if (isEmpty.value) return <Welcome />;
  if (tab.value === "statistics") return <Statistics />;
  if (tab.value === "convert") return <Convert />;
  if (tab.value === "reading") return <Reading />;
  return report.value?.text.trim() ? (
    <Cards report={report.value.answer} />
  ) : (
    <p class="faint">Reading the sheet…</p>
  );
}

function Notice(): JSX.Element {
  const own = notice.value;
  return (
    <div class="notices" role="alert">
      {own && (
        <div class={own.isFault ? "notice fault" : "notice"}>
          <p>
            <Words>{own.words}</Words>
          </p>
          {own.canUndo && <button onClick={stepBack}>Undo</button>}
          <button aria-label="Close" onClick={() => (notice.value = null)}>
            ✕
          </button>
        </div>
      )}
    </div>
  );
}

function Page(): JSX.Element {
  const hasSummary = !isEmpty.value && tab.value !== "keypad" && report.value?.text.trim();
  return (
    <>
      <header class="masthead">
        <h1>tenpin</h1>
        <Choice
          label="Scoring"
          value={
            options.value.scoring ?? (report.value?.answer.isCurrentFrame ? "current-frame" : "traditional")
          }
          choices={[
            ["traditional", "Traditional"],
            ["current-frame", "World Bowling"],
          ]}
          onChoose={(scoring) => setOptions({ scoring })}
        />
      </header>
      <main>
        {setAside.value && (
          <div class="guest" role="alert">
            <p>This sheet came from a link. Your own is still saved, and changes to this one are not.</p>
            <div class="buttons">
              <button onClick={() => leaveLink("return")}>Back to mine</button>
              <button onClick={() => leaveLink("keep")}>Keep this one instead</button>
            </div>
          </div>
        )}
        <Source />
        <div class="results">
          <nav class="tabs" aria-label="Views">
            {TABS.map(([own, label]) => (
              <button aria-current={tab.value === own} onClick={() => (tab.value = own)}>
                {label}
              </button>
            ))}
          </nav>
          {hasSummary && report.value && <Summary report={report.value.answer} />}
          <Panel />
        </div>
        <Notice />
      </main>
    </>
  );
}

keepWork();
underlineProblems();
openDroppedFiles();
render(<Page />, document.body);
