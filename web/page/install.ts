// On the site, the page keeps a copy of itself, so that it opens with no signal.

import { signal } from "@preact/signals";

/** Whether a reload would open another version of the page. */
export const hasNewVersion = signal(false);

/**
 * A new service worker can take over while this page is still loading, and no event would then say so. The page
 * therefore compares versions: it asks the worker that is active now, and any later one announces itself.
 */
export function workOffline(): void {
  const version = document.querySelector<HTMLElement>("link[rel=manifest]")?.dataset.version;
  if (!version || !("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  workers.onmessage = ({ data }): void => {
    if (data !== version) hasNewVersion.value = true;
  };
  const cameFromWorker = workers.controller !== null;
  workers
    .register("offline.js")
    .then(async (registration) => {
      if (!cameFromWorker) return;
      registration.active?.postMessage("version");
      await registration.update();
    })
    // With no signal the copy that is installed goes on working.
    .catch(() => undefined);
}
