import { expect, test } from "@playwright/test";
import * as v from "valibot";
import { filePattern, labelOf, withRole } from "../page/descriptions";
import { type Contents, Format2, type StoredSheet, fromFormat2 } from "../page/formats";
import { joined } from "../page/league";
import { LossWatch } from "../page/loss";
import { merge } from "../page/merge";
import { BLANK } from "../page/sheet";

/** The texts that are kept as these follow one another. */
function kept(...texts: string[]): string[] {
  const watch = new LossWatch();
  const sheets = texts.map((text) => ({ ...BLANK, text }));
  return sheets.slice(1).flatMap((after, nth) => watch.note(sheets[nth] ?? BLANK, after)?.text ?? []);
}

test("a text is kept once if it is taken away a character at a time", () => {
  const text = "Ann: 150 160\nBo: 170";
  expect(
    kept(...Array.from({ length: text.length + 1 }, (_, nth) => text.slice(0, text.length - nth))),
  ).toEqual([text]);
});

test("a typo, a ball and a total are no loss", () => {
  expect(kept("Ann: 15o", "Ann: 15", "Ann: 150")).toEqual([]);
  expect(
    kept("Ann:", "Ann: 7 __", "Ann: 7/", "Ann: 7 __", "Ann: 7/\nScore 1 _", "Ann: 7/\nScore 18 _"),
  ).toEqual([]);
});

test("what is typed after one loss is kept at the next", () => {
  expect(kept("Ann: 150\nBo: 160", "Ann: 150", "Ann: 150\nCy: 170", "Ann: 150")).toEqual([
    "Ann: 150\nBo: 160",
    "Ann: 150\nCy: 170",
  ]);
});

function stored(text: string, changed: number, leagues = ["home"]): StoredSheet {
  return { id: "a", changed, added: 1, leagues, sheet: { ...BLANK, text } };
}

const only = (...sheets: StoredSheet[]): Contents => ({ sheets, leagues: [] });

test("of two versions the newer counts, and the other is an older copy", () => {
  const [old, recent] = [stored("old", 1), stored("new", 2)];
  const both = [
    { id: "a.1", bin: { why: "older", of: "a" }, sheet: { text: "old" } },
    { id: "a", sheet: { text: "new" } },
  ];
  expect(merge(only(old), only(recent))).toMatchObject({ writes: both, newer: 1, older: 0, added: 0 });
  expect(merge(only(recent), only(old))).toMatchObject({ writes: both, newer: 0, older: 1, added: 0 });
});

test("a merge keeps a league whole, and never deletes", () => {
  expect(merge(only(stored("x", 2)), only(stored("x", 1, ["owls"]))).writes).toMatchObject([
    { leagues: ["owls"] },
  ]);
  expect(merge(only(stored("x", 2, ["owls"])), only(stored("x", 1))).writes).toMatchObject([
    { leagues: ["owls"] },
  ]);
  const deleted: StoredSheet = { ...stored("x", 3), bin: { why: "deleted", at: 3 } };
  expect(merge(only(stored("x", 2)), only(deleted)).writes).toEqual([]);
});

test("a sheet of format 2 that was in two seasons is in both leagues", () => {
  const old = (id: string, others: string[], options = {}): Format2 =>
    v.parse(Format2, { id, changed: 1, sheet: { text: id, options, with: others } });
  const { sheets, leagues } = fromFormat2([
    old("a", ["b", "gone"], { basis: 220 }),
    old("b", []),
    old("c", ["b"]),
  ]);
  expect(sheets.map((one) => one.leagues)).toEqual([["season.a"], ["season.a", "season.c"], ["season.c"]]);
  expect(leagues.map(({ league }) => league.settings.handicap)).toEqual([{ basis: 220 }, undefined]);
});

test("joining two listed bowlers leaves one, with all of their names", () => {
  const bowler = [
    { name: "Bob", team: "Owls" },
    { name: "Robert", aliases: ["Rob"], "entering-average": 150 },
  ];
  expect(joined({ settings: { bowler } }, "Robert", "Bob").settings.bowler).toEqual([
    { name: "Bob", team: "Owls", aliases: ["Robert", "Rob"], "entering-average": 150 },
  ]);
});

test("a description is made to fit next week's file", () => {
  expect(["week 3.csv", "2026-03-10.txt", "log[1]", "recap.xlsx"].map(filePattern)).toEqual([
    "week *.csv",
    "*-*-*.txt",
    "log*",
    "recap*.xlsx",
  ]);
  const rows = [
    ["Owls", "Ann", "150"],
    ["Owls", "Total", "150"],
    ["", "", "150"],
  ];
  expect(rows.map((row) => labelOf(row, rows))).toEqual(["Ann", "Total", undefined]);
  const table = withRole(
    { columns: [{ header: "Ann", role: "frame", frame: 3 }, { role: "note" }] },
    0,
    "bowler-score",
  );
  expect(table.columns).toEqual([
    { header: "Ann", role: "score", name: "Ann" },
    { header: "", role: "note" },
  ]);
});
