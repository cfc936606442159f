import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type * as Package from "../package/index";
import { GAME, expect, sample, test } from "./support";

const root = fileURLToPath(new URL("../..", import.meta.url));
let folder = "";
let tenpin: typeof Package;

test.beforeAll(async () => {
  test.setTimeout(900_000);
  folder = mkdtempSync(join(tmpdir(), "tenpin-"));
  execFileSync("cargo", ["build", "--quiet", "--target-dir", "target"], { cwd: root });
  writeFileSync(join(folder, "package.json"), '{"type":"module"}');
  execFileSync("npm", ["install", "--offline", "--no-audit", join(root, "target/web/tenpin.tgz")], {
    cwd: folder,
  });
  writeFileSync(join(folder, "user.js"), 'export * from "tenpin";');
  tenpin = (await import(pathToFileURL(join(folder, "user.js")).href)) as typeof Package;
});

test("the package carries the notices of its crates", () => {
  expect(readFileSync(join(folder, "node_modules/tenpin/NOTICES"), "utf8")).toMatch(
    /^nom \d[^]*Geoffroy Couprie/m,
  );
});

test.afterAll(() => rmSync(folder, { recursive: true }));

function printed(args: string[], input: Buffer | string): unknown[] {
  const { stdout } = spawnSync(join(root, "target/debug/tenpin"), [...args, "--format", "json"], {
    input,
    cwd: folder,
    encoding: "utf8",
  });
  return stdout
    .split("\n")
    .filter(Boolean)
    .map((line): unknown => JSON.parse(line));
}

for (const command of ["score", "check", "games", "stats", "read"] as const) {
  test(`${command} gives the program's records`, async () => {
    const entries = readdirSync(join(root, "tests/sheets"), { withFileTypes: true });
    const samples = entries.filter((entry) => entry.isFile()).map((entry) => sample(entry.name));
    const inputs = [...samples, `Zoë: X 55 78\nBo: ${GAME} = 176`];
    for (const input of inputs) expect(await tenpin[command](input)).toEqual(printed([command], input));
  });
}

test("other kinds of game give the program's records", async () => {
  const text = `Ann: 7[3-6-10]2 ${GAME.slice(2)}\nOwls: ${GAME} # baker: Ann, Bo`;
  for (const table of ["leaves", "frames"] as const) {
    expect(await tenpin[table](text)).not.toEqual([]);
    expect(await tenpin[table](text)).toEqual(printed(["stats", `--${table}`], text));
  }
  expect(await tenpin.score("9 9 8/", { noTap: 9 })).toEqual(printed(["score", "--no-tap", "9"], "9 9 8/"));
});

test("options are the program's flags", async () => {
  const text = `Name,Driver,Game\nOwls,ann,${GAME}`;
  const flags = ["--column", "name=Driver", "--alias", "ann=Ann", "--basis", "220", "--percent", "90"];
  const options = { columns: { Driver: "name" }, aliases: { ann: "Ann" }, basis: 220, percent: 90 } as const;
  expect(await tenpin.stats(text, options)).toEqual(printed(["stats", ...flags], text));
  expect(
    await tenpin.score("10 10 7", { scoring: "world", from: "rolls", explain: true, streakNames: "birds" }),
  ).toEqual(
    printed(
      ["score", "--scoring", "world", "--from", "rolls", "--explain", "--streak-names", "birds"],
      "10 10 7",
    ),
  );
});

test("a table is read as it is described", async () => {
  const table = "<table><tr><th>Navn<th>Første<tr><td>Ann<td>150</table>";
  const config = (await tenpin.init(table)).replace('role = "?"', 'role = "score"');
  expect(await tenpin.games(table, { config })).toMatchObject([{ name: "Ann", score: 150 }]);
  await expect(tenpin.games(table, { config: "tabel = []" })).rejects.toMatchObject({ code: "bad-config" });
});

test("nothing is lost in silence, and a fault does not spoil the next call", async () => {
  expect(await tenpin.score("X 7/\nBo: strike, 7 spare, 9 miss", { name: "Ann" })).toMatchObject([
    { name: "Ann", error: null },
    { line: 2, error: { code: "skipped" } },
  ]);
  expect((await tenpin.score("hello world")).notes).toMatchObject([{ code: "empty" }]);
  await expect(tenpin.score(GAME, { layout: "sideways" })).rejects.toMatchObject({ code: "bad-hint" });
  await expect(tenpin.score(sample("league.ods").subarray(0, 900))).rejects.toMatchObject({
    code: "damaged-workbook",
  });
  expect(await tenpin.score(GAME)).toMatchObject([{ total: 167 }]);
});

test("a recap is checked against its cards", async () => {
  const against = new TextEncoder().encode("Name,Score\nAnn,176\n");
  const [, line] = await tenpin.check(`Ann: ${GAME} = 167`, { against });
  expect(line?.findings).toMatchObject([{ code: "wrong-score", expected: 167, certain: true }]);
});

test("a league's settings apply to several inputs, as in the program", async () => {
  const config = `title = "Owls"
    handicap = { basis = 210, percent = 90, entering-games = 9 }
    bowler = [{ name = "Ann Quist", aliases = ["Ann"], entering-average = 120 }, { name = "Bo", entering-average = 150 }]`;
  const weeks = {
    "week1.txt": `Ann: ${GAME}\nCy: 150 160`,
    "week2.csv": "Name,Hdcp,G1,G2\nAnn Quist,38,193,198",
  };
  for (const [name, text] of Object.entries({ ...weeks, "league.toml": config }))
    writeFileSync(join(folder, name), text);
  const inputs = Object.entries(weeks).map(([name, input]) => ({ name, input }));
  const program = (...args: string[]): unknown[] =>
    printed([...args, ...Object.keys(weeks), "--config", "league.toml"], "");
  const settings = await tenpin.parseSettings(config);
  expect(settings.handicap).toEqual({ basis: 210, percent: 90, "entering-games": 9 });
  for (const command of ["score", "check", "games", "stats"] as const)
    expect(await tenpin[command](inputs, { settings }), command).toEqual(program(command));
  expect(await tenpin.gameFrames(inputs, { config })).toEqual(program("games", "--frames"));
  const sorted = await tenpin.stats(inputs, { settings, sort: "average", last: 2 });
  expect(sorted).toEqual(program("stats", "--sort", "average", "--last", "2"));
  expect(sorted.notes).toMatchObject([{ code: "unknown-bowler", source: "week1.txt" }]);
  await expect(tenpin.parseSettings("\ntitel = 1")).rejects.toMatchObject({ code: "bad-config", line: 2 });
});

test("an array of pins is one game", async () => {
  expect(await tenpin.score([10, 5, 5, 9, 0])).toMatchObject([{ notation: "X 5/ 9-" }]);
  expect(await tenpin.score([[10], [7], [1, 0]])).toMatchObject([
    { rolls: [10] },
    { rolls: [7] },
    { rolls: [1, 0] },
  ]);
  for (const impossible of [[7, 8], [11], [5, -1]])
    expect((await tenpin.score(impossible))[0]?.error).toBeTruthy();
  await expect(tenpin.score([7.5])).rejects.toThrow(TypeError);
});

test("its declarations type a user's program", () => {
  const program = 'import { check } from "tenpin";\nconst total: string = (await check("X"))[0].total;';
  writeFileSync(join(folder, "typed.ts"), program);
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "typed.ts"];
  const { stdout } = spawnSync(join(root, "web/node_modules/.bin/tsc"), flags, {
    cwd: folder,
    encoding: "utf8",
  });
  expect(stdout.match(/error .*/g)).toEqual([
    "error TS2322: Type 'number | null' is not assignable to type 'string'.",
  ]);
});
