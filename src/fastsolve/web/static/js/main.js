// Puts the page together.

import { loadArt } from "./art.js";
import { setUpCalendar } from "./calendar.js";
import { Dealer } from "./dealer.js";
import { openAtDraw, setUpDialogs } from "./dialogs.js";
import { byId, isDialogOpen } from "./dom.js";
import { Hand } from "./hand.js";
import { giveFairHint, giveHint } from "./hints.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { openRecentGames } from "./recent.js";
import { ignoreSecondTaps } from "./repeats.js";
import { Session } from "./session.js";
import { Solution } from "./solution.js";
import { showStatus } from "./status.js";
import { currentSlot, isDaily } from "./storage.js";
import { Table } from "./table.js";
import { Why } from "./why.js";

const table = new Table(byId("table"));
const session = new Session(table);
const dealer = new Dealer(session);
const hand = new Hand(table, session);
const solution = new Solution(table, session);
const why = new Why(table, session, solution);
const openCalendar = setUpCalendar(dealer);
const openNew = () => openAtDraw(byId("new-dialog"));
const onClearTable = (command) => () => {
  why.leave();
  hand.empty();
  command();
};

// By the id of its button, if it has one.
const COMMANDS = {
  klondike: () => dealer.resume("klondike"),
  jungle: () => dealer.resume("jungle"),
  daily: openCalendar,
  help: () => byId("help-dialog").showModal(),
  new: openNew,
  restart: () => dealer.restart(),
  recent: () => openRecentGames(dealer),
  open: () => byId("open-dialog").showModal(),
  again: () => (isDaily(session.slot) ? openCalendar() : openNew()),
  undo: () => session.undo(),
  hint: onClearTable(() => giveHint(table, session)),
  "fair-hint": onClearTable(() => giveFairHint(table, session)),
  solve: onClearTable(() => solution.open()),
  explain: onClearTable(() => why.open()),
  turn: () => session.play("turn"),
  redeal: () => session.play("redeal"),
};
const SHORTCUTS = {
  d: "daily",
  f: "fair-hint",
  g: "recent",
  h: "hint",
  n: "new",
  o: "open",
  r: "redeal",
  s: "solve",
  t: "turn",
  u: "undo",
  w: "explain",
  "?": "help",
};

for (const [id, command] of Object.entries(COMMANDS)) byId(id)?.addEventListener("click", command);
session.addEventListener("why", COMMANDS.explain);
document.addEventListener("keydown", (event) => {
  if (solution.isOpen || event.altKey || isDialogOpen()) return;
  const key = event.key.toLowerCase();
  const name = event.ctrlKey || event.metaKey ? key === "z" && "undo" : SHORTCUTS[key];
  if (!name) return;
  event.preventDefault();
  COMMANDS[name]();
});

ignoreSecondTaps();
listenToPointer(table, hand, session);
listenToKeyboard(table, hand);
setUpDialogs(dealer, session);
showStatus(table, session);
session.enqueue(loadArt);
dealer.resume(currentSlot());
