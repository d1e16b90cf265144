// The dialog of recent games: those left unfinished for another.

import { byId, element } from "./dom.js";
import { counted } from "./notation.js";
import { recentGames } from "./storage.js";

const WHEN = { dateStyle: "medium", timeStyle: "short" };

export function openRecentGames(dealer) {
  const dialog = byId("recent-dialog");
  const buttons = recentGames().map((recent) => {
    const left = new Date(recent.time).toLocaleString("en-GB", WHEN);
    const facts = element("small", {}, `${counted(recent.played, "move")} · ${left}`);
    const onclick = () => {
      dialog.close();
      dealer.takeUp(recent);
    };
    return element("button", { className: "wide", onclick }, recent.title, facts);
  });
  byId("recent-games").replaceChildren(...buttons);
  byId("no-recent-games").hidden = buttons.length > 0;
  dialog.showModal();
}
