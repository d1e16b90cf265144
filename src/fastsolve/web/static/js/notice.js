// Messages: the notice above the tools, and what a screen reader hears.

import { byId, element } from "./dom.js";

const LONG_WAIT_MS = 600;
const THINKING = "Thinking…";

const notice = byId("notice");

export function announce(text) {
  // A new node is read out even when its text is the same as the last one's.
  byId("announcer").replaceChildren(element("span", {}, text));
}

/** Show and announce a message, with a button for each label in `offers`. */
export function notify(text, offers = {}) {
  const buttons = Object.entries(offers).map(([label, onclick]) =>
    element("button", { className: "primary", onclick }, label),
  );
  notice.querySelector("p").textContent = text;
  notice.querySelector("span").replaceChildren(...buttons);
  notice.hidden = false;
  announce([text, ...Object.keys(offers).map((label) => `Button: ${label}.`)].join(" "));
}

/** Wait for an answer, and say so if it is long in coming. */
export async function whileThinking(answer) {
  const timer = setTimeout(notify, LONG_WAIT_MS, THINKING);
  try {
    return await answer;
  } finally {
    clearTimeout(timer);
    if (notice.textContent === THINKING) dismiss();
  }
}

export function dismiss() {
  if (notice.contains(document.activeElement))
    byId("table").querySelector("[tabindex='0']")?.focus();
  notice.hidden = true;
}
