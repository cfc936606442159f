// Runs the library away from the page, which stays responsive and can replace it.

import { type Engine, start } from "../package/engine";

let engine: Promise<Engine> | undefined;

onmessage = ({
  data: [module, ...request],
}: MessageEvent<[WebAssembly.Module, ...Parameters<Engine>]>): void => {
  void (engine ??= start(module)).then(
    (ask) => postMessage(ask(...request)),
    () => postMessage({ hasCrashed: true }),
  );
};
