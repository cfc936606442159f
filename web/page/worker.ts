// Runs the library away from the page, which stays responsive and can replace it.

import { ask } from "../package/engine";

onmessage = (event: MessageEvent<Parameters<typeof ask>>): void => {
  void ask(...event.data).then(
    (answer) => postMessage(answer),
    () => postMessage({ hasCrashed: true }),
  );
};
