// Double taps and double clicks. The second half must not act on what the first half brought there:
// the card that it uncovered, a dialog's backdrop, or a button in the place of the one pressed.

// A mouse counts its own clicks. For a finger, the limits between the two halves:
const MOST_MS = 350;
const MOST_PIXELS = 24;

export function ignoreSecondTaps() {
  let first = null; // The last click that was let through, and its `control`.
  let press = null;

  function isSecond({ detail }) {
    if (!first || !press || !detail) return false; // A click by keyboard has no detail.
    if (press.pointerType === "mouse") return detail === 2;
    const { timeStamp, x, y } = first.click;
    const distance = Math.hypot(press.x - x, press.y - y);
    return press.timeStamp - timeStamp < MOST_MS && distance < MOST_PIXELS;
  }

  function screen(event) {
    const control = event.target.closest("button, [role=button]") ?? event.target;
    // The stock and buttons such as Undo count every tap. A card must not move twice.
    const isIgnored = isSecond(event) && (control !== first.control || control.matches(".card"));
    if (isIgnored) {
      event.preventDefault();
      event.stopPropagation();
    }
    if (event.type === "click") first = isIgnored ? null : { click: event, control };
  }

  addEventListener("pointerdown", (event) => (press = event), { capture: true });
  for (const type of ["mousedown", "click"]) addEventListener(type, screen, { capture: true });
}
