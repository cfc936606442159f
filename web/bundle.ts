// The last step of `build`: puts the module, the scripts and the styles into one page, and lays out the site and the
// package.

import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import zopfli from "@gfx/zopfli";
import { type BuildOptions, buildSync } from "esbuild";
import { crates, modules, notices } from "./notices";

const OUT = "../target/web";
const LARGEST_PAGE = 3_000_000;
const SITE_FILES = ["manifest.json", "icon-192.png", "icon-512.png"];

function bundle(entry: string, options: BuildOptions): { text: string; sources: string[] } {
  const alias = { bindings: `${OUT}/bindings/tenpin_web.js` };
  const built = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    alias,
    ...options,
    metafile: true,
    write: false,
  });
  return {
    text: built.outputFiles.map((file) => file.text).join(""),
    sources: Object.keys(built.metafile.inputs),
  };
}

const hashOf = (content: string | Buffer): string => createHash("sha256").update(content).digest("base64");

const unpacked = readFileSync(`${OUT}/bindings/tenpin_web_bg.wasm`);
const module = Buffer.from(await zopfli.gzipAsync(unpacked, { numiterations: 3 }));
const define = { PACKED_MODULE: JSON.stringify(module.toString("base64")) };
const worker = bundle("page/worker.ts", {}).text;
const script = bundle("page/main.tsx", { define: { ...define, WORKER_SOURCE: JSON.stringify(worker) } });
const linked = crates();
const parts = {
  script: script.text,
  style: bundle("page/style/index.css", { target: ["chrome111", "firefox115", "safari16.4"] }).text,
  hash: hashOf(script.text),
  notices: notices([...modules(script.sources), ...linked])
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;"),
};

/** `self` is what the policy lets the page fetch from its own host, and `links` are its further files. */
function page(own: { self: string; links: string }): string {
  const all: Record<string, string> = { ...parts, ...own };
  const html = readFileSync("page/index.html", "utf8").replace(
    /\{\{(\w+)\}\}/g,
    (_, name: string) => all[name] ?? "",
  );
  if (Buffer.byteLength(html) > LARGEST_PAGE) throw new Error("the page is over 3 MB");
  return html;
}

writeFileSync(`${OUT}/tenpin.html`, page({ self: "", links: "" }));

const others = SITE_FILES.map((file) => [file, hashOf(readFileSync(`site/${file}`))]);
const version = hashOf(page({ self: "", links: "" }) + others.join());
const links = `<link rel="manifest" href="manifest.json" data-version="${version}"><link rel="apple-touch-icon" href="icon-192.png">`;
const index = page({ self: " 'self'", links });
const known = {
  VERSION: JSON.stringify(version),
  FILES: JSON.stringify([["index.html", hashOf(index)], ...others]),
};
mkdirSync(`${OUT}/site`, { recursive: true });
writeFileSync(`${OUT}/site/index.html`, index);
writeFileSync(`${OUT}/site/offline.js`, bundle("site/offline.ts", { define: known }).text);
for (const file of SITE_FILES) copyFileSync(`site/${file}`, `${OUT}/site/${file}`);

writeFileSync(`${OUT}/package/index.js`, bundle("package/index.ts", { define, format: "esm" }).text);
writeFileSync(`${OUT}/package/NOTICES`, notices(linked));
copyFileSync("package/manifest.json", `${OUT}/package/package.json`);
copyFileSync("package/README.md", `${OUT}/package/README.md`);
copyFileSync("../LICENSE", `${OUT}/package/LICENSE`);
