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

export function notices(packages: Package[]): string {
  const owners = new Map([[readFileSync("../LICENSE", "utf8").trim(), ["tenpin"]]]);
  for (const own of packages)
    for (const text of texts(own))
      owners.set(text, [
        ...(owners.get(text) ?? []),
        `${own.name} ${own.version} (${own.license ?? "see below"})`,
      ]);
  const parts = [...owners].map(([text, names]) => `${names.join("\n")}\n\n${text}\n`);
  const standard =
    "Rust's standard library (MIT OR Apache-2.0)\n\nCopyright (c) The Rust Project Contributors, under the MIT licence as above.\n";
  return [...parts, standard].join(`\n${"-".repeat(40)}\n\n`);
}
