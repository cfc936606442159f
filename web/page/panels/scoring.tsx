// The way of scoring, which is at the top of the page.

import type { JSX } from "preact";
import { Choice } from "../controls";
import { setLeague, setOptions } from "../editor";
import { otherSheets, report } from "../jobs";
import { isAlone, isMade, nameOf } from "../league";
import type { Rules } from "../sheet";
import { leagueId } from "../shelf";
import { isEmpty, league, notice, options, sheet, tab } from "../state";
import { act } from "./keys";

const CHOICES: Record<string, [words: string, rules: Rules]> = {
  traditional: ["Traditional", { scoring: "traditional" }],
  "current-frame": ["World Bowling", { scoring: "current-frame" }],
  "no-tap 9": ["9-pin no-tap", { scoring: "traditional", noTap: 9 }],
  "no-tap 8": ["8-pin no-tap", { scoring: "traditional", noTap: 8 }],
  "no-tap 7": ["7-pin no-tap", { scoring: "traditional", noTap: 7 }],
};

function setForSheet({ scoring, noTap }: Rules): void {
  setOptions({ scoring, noTap });
}

function setForLeague({ scoring, noTap }: Rules): void {
  if (options.value.scoring || options.value.noTap) setForSheet({});
  setLeague({ ...league.value, noTap, settings: { ...league.value.settings, scoring } });
}

function choose(key: string): void {
  const [words, rules] = CHOICES[key] ?? ["", {}];
  const before = league.value;
  const name = nameOf(leagueId.value, before);
  const isNamed = isMade(leagueId.value) || (!isAlone(leagueId.value) && before.settings.title);
  const onlyThisSheet = (): void => {
    setLeague(before);
    setForSheet(rules);
  };
  if (sheet.value.hasOwnRules || sheet.value.isLive || (tab.value === "keypad" && isEmpty.value)) {
    const choice = { isCurrentFrame: rules.scoring === "current-frame", noTap: rules.noTap ?? null };
    act(
      { rules: choice },
      () => (notice.value = { words: `${words} applies to games that have not begun.` }),
    );
  } else if (isNamed) {
    setForLeague(rules);
    notice.value = {
      words: `${words} applies to ${name}, except keypad games.`,
      action: ["Only this sheet", onlyThisSheet],
    };
  } else {
    setForSheet(rules);
    if (otherSheets.value.length > 0)
      notice.value = {
        words: `${words} applies to this sheet.`,
        action: ["All sheets", () => setForLeague(rules)],
      };
  }
}

/** It shows the rules at the end of the sheet, which are those of the next game. */
export function Scoring(): JSX.Element {
  const { noTap, isCurrentFrame } = report.value?.answer ?? {};
  return (
    <Choice
      label="Scoring"
      value={noTap ? `no-tap ${noTap}` : isCurrentFrame ? "current-frame" : "traditional"}
      choices={Object.entries(CHOICES).map(([key, [words]]) => [key, words])}
      onChoose={choose}
    />
  );
}
