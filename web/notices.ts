// The licence notices of all that a bundle holds, from the packages that the lock files name.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

interface Package {
  name: string;
  version: string;
  license: string | null;
  folder: string;
}

const cargo = (...args: string[]): string =>
  execFileSync("cargo", [...args, "--locked"], { encoding: "utf8", maxBuffer: 2 ** 26 });

/** The crates that are compiled into the module. Macros only run while it is built. */
export function crates(): Package[] {
  const target = "wasm32-unknown-unknown";
  const linked = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", `--target=${target}`);
  const names = new Set(linked.split("\n").map((line) => line.split(" ", 2).join(" ")));
  const { packages } = JSON.parse(cargo("metadata", "--format-version=1", `--filter-platform=${target}`)) as {
    packages: (Package & { manifest_path: string; source: string | null })[];
  };
  return packages
    .filter(({ name, version, source }) => source && names.has(`${name} v${version}`))
    .map((own) => ({ ...own, folder: dirname(own.manifest_path) }));
}

/** The npm packages that these source files belong to. */
export function modules(sources: string[]): Package[] {
  const folders = new Set(
    sources.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  return [...folders].map((folder) => ({
    ...(JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Package),
    folder,
  }));
}

/** A package's licence files. Where it offers the MIT licence as a choice, that is the one taken. */
function texts({ name, folder }: Package): string[] {
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|copyright|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} has no licence file`);
  const hasChoice = files.some((file) => /mit/i.test(file));
  return files
    .filter((file) => !hasChoice || !/apache/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").replaceAll("\r", "").trim());
}

/** A licence's paragraphs. Its terms begin with the first long one, and its title and holders come before. */
function parted(text: string): [holders: string, terms: string] {
  const paragraphs = text.split(/\n\s*\n/).map((paragraph) => paragraph.replace(/\s+/g, " "));
  const start = Math.max(
    0,
    paragraphs.findIndex((paragraph) => paragraph.length > 200),
  );
  return [paragraphs.slice(0, start).join("\n"), paragraphs.slice(start).join("\n\n")];
}

/** Terms that many packages share are given once, beneath the holders of each. */
export function notices(packages: Package[]): string {
  const owners = new Map<string, string[]>();
  const add = (title: string, text: string): void => {
    const [holders, terms] = parted(text);
    owners.set(terms, [...(owners.get(terms) ?? []), `${title}\n${holders}`.trim()]);
  };
  add("tenpin", readFileSync("../LICENSE", "utf8").trim());
  for (const own of packages)
    for (const text of texts(own)) add(`${own.name} ${own.version} (${own.license ?? "see below"})`, text);
  const parts = [...owners].map(([terms, holders]) => `${holders.join("\n\n")}\n\n${terms}\n`);
  const standard =
    "Rust's standard library (MIT OR Apache-2.0)\n\nCopyright (c) The Rust Project Contributors, under the MIT licence as above.\n";
  return [...parts, standard].join(`\n${"-".repeat(40)}\n\n`);
}
