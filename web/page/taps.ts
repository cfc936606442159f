// A double tap presses one button twice. It never presses another that has taken the first one's place.

/** A second tap within this time and distance of the first was not aimed at anything new. */
const DOUBLE_TAP_MS = 400;
const NEAR_PX = 16;

interface Tap {
  button: HTMLButtonElement;
  label: string;
  time: number;
  x: number;
  y: number;
}

export function guardDoubleTaps(): void {
  let last: Tap | null = null;
  const isNear = (tap: Tap, { clientX, clientY }: MouseEvent): boolean =>
    Math.hypot(clientX - tap.x, clientY - tap.y) < NEAR_PX;
  const onClick = (event: MouseEvent): void => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    // A click that comes from the keyboard has no count.
    if (!button || event.detail === 0) return;
    const first = last && isNear(last, event) && Date.now() - last.time < DOUBLE_TAP_MS ? last : null;
    if (first && (first.button !== button || first.label !== button.textContent)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { button, label: button.textContent, time: Date.now(), x: event.clientX, y: event.clientY };
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("pointermove", (event) => {
    if (last && !isNear(last, event)) last = null;
  });
}
