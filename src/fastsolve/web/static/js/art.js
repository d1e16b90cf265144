// Brings the parts of the cards' pictures into the page, so that no card waits for the network.

import { element } from "./dom.js";
import { notify } from "./notice.js";

const RETRY_MS = 1500;

/** Resolves once they are there, however many tries that takes. */
export async function loadArt() {
  let text;
  while (!(text = await fetchText("art/deck.svg").catch(() => null))) {
    notify("The cards' pictures did not arrive. Trying again…");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  const { documentElement: parts } = new DOMParser().parseFromString(text, "image/svg+xml");
  // Not `hidden`, which would switch off the pattern on the backs.
  document.body.append(element("div", { className: "unseen", ariaHidden: true }, parts));
}

async function fetchText(address) {
  const response = await fetch(address);
  return response.ok ? response.text() : null;
}
