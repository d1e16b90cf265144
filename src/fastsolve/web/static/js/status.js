// Keeps the caption, the tabs, the tools and the winner's banner true to the game.

import { byId } from "./dom.js";
import { counted } from "./notation.js";
import { isDaily } from "./storage.js";

export function showStatus(table, session) {
  session.addEventListener("change", () => {
    const {
      slot,
      title,
      state: { board, played },
    } = session;
    document.title = `${title} · fastsolve`;
    byId("title").textContent = title;
    byId("facts").textContent = [counted(played, "move"), ...rulesInWords(board)].join(" · ");
    byId("victory-moves").textContent = `in ${counted(played, "move")}`;
    for (const tab of document.querySelectorAll("nav button")) {
      tab.ariaCurrent = tab.id === (isDaily(slot) ? "daily" : slot);
    }
    // Not `disabled`, which would drop the focus of the button that was just pressed.
    byId("undo").ariaDisabled = played === 0;
    byId("hint").ariaDisabled = byId("solve").ariaDisabled = board.won;
    byId("fair-hint").ariaDisabled = board.won;
    byId("fair-hint").hidden = board.kind !== "klondike";
    byId("redeal").hidden = board.kind !== "jungle";
    byId("redeal").ariaDisabled = !board.moves.includes("redeal");
  });
  table.addEventListener("draw", () => (byId("victory").hidden = !table.isCelebrating));
}

function rulesInWords({ kind, redeals, draw, passes }) {
  if (kind === "jungle") return [redeals ? "redeal in hand" : "no redeal"];
  return [draw === 3 && "draw three", passes && `passes left: ${passes}`].filter(Boolean);
}
