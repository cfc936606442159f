// On the site, the page keeps a copy of itself, so that it opens with no signal.

import { inTurn, notice } from "./state";

export function workOffline(): void {
  if (!document.querySelector("link[rel=manifest]") || !("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  let isInstalled = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    const reload = (): void => inTurn(() => location.reload());
    if (isInstalled)
      notice.value = { words: "A new version is ready.", action: ["Reload", reload], stays: true };
    isInstalled = true;
  });
  // With no signal the copy that is installed goes on working.
  workers
    .register("offline.js")
    .then((own) => own.update())
    .catch(() => undefined);
}
