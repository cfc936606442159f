// The last step of `build`: puts the module, the scripts and the styles into one page, and lays out the package.

import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";

const OUT = "../target/web";
const LARGEST_PAGE = 2_000_000;

function bundle(entry: string, options: BuildOptions): string {
  const alias = { bindings: `${OUT}/bindings/tenpin_web.js` };
  const built = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    alias,
    ...options,
    write: false,
  });
  return built.outputFiles.map((file) => file.text).join("");
}

const module = gzipSync(readFileSync(`${OUT}/bindings/tenpin_web_bg.wasm`), { level: 9 });
const define = { PACKED_MODULE: JSON.stringify(module.toString("base64")) };
const worker = bundle("page/worker.ts", { define });
const script = bundle("page/main.tsx", { define: { WORKER_SOURCE: JSON.stringify(worker) } });
const parts: Record<string, string> = {
  script,
  style: bundle("page/style/index.css", { target: ["chrome111", "firefox115", "safari16.4"] }),
  hash: createHash("sha256").update(script).digest("base64"),
};
const page = readFileSync("page/index.html", "utf8").replace(
  /\{\{(\w+)\}\}/g,
  (_, name: string) => parts[name] ?? "",
);
if (Buffer.byteLength(page) > LARGEST_PAGE) throw new Error("the page is over 2 MB");
writeFileSync(`${OUT}/tenpin.html`, page);

writeFileSync(`${OUT}/package/index.js`, bundle("package/index.ts", { define, format: "esm" }));
copyFileSync("package/manifest.json", `${OUT}/package/package.json`);
copyFileSync("package/README.md", `${OUT}/package/README.md`);
copyFileSync("../LICENSE", `${OUT}/package/LICENSE`);
