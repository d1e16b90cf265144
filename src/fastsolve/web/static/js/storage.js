// Saved games, in localStorage. docs/browser.md gives the format.
//
// A game has a slot: "klondike", "jungle", or a daily deal's date and level, "2030-01-31/easy",
// with "/3" after it for draw three. An unfinished game that must give up its slot goes on the
// shelf of recent games.

const VERSION = 1;
const CURRENT = "fastsolve.current";
const RECENT = "fastsolve.recent.";
const MOST_RECENT = 100;
export const keyOf = (slot) => `fastsolve.game.${slot}`;
export const dailySlot = (date, level, draw) => `${date}/${level}${draw === 3 ? "/3" : ""}`;
export const isDaily = (slot) => slot.includes("/");

/** A slot holds something that this version cannot read. */
export class Unreadable extends Error {}

export const currentSlot = () => read(CURRENT) ?? "klondike";

/** A slot's { title, game, won }, or null if it is empty. */
export const load = (slot) => recordAt(keyOf(slot));

function recordAt(key) {
  const text = read(key);
  if (text === null) return null;
  let record;
  try {
    record = JSON.parse(text);
  } catch {
    throw new Unreadable("it is not JSON");
  }
  if (record?.version > VERSION) throw new Unreadable("a later version of fastsolve saved it");
  if (record?.version !== VERSION || typeof record.game !== "string") {
    throw new Unreadable("it is not a saved game");
  }
  return record;
}

/** "won", "started", or null. */
export function progress(slot) {
  try {
    const record = load(slot);
    return record && (record.won ? "won" : "started");
  } catch {
    return null;
  }
}

/** False if the browser would not store it. */
export function save(slot, { title, game, won }) {
  const text = JSON.stringify({ version: VERSION, title, game, won });
  return write(keyOf(slot), text) && write(CURRENT, slot);
}

/** The games on the shelf, newest first, each as { time, slot, title, played, game }. */
export function recentGames() {
  const games = keys()
    .filter((key) => key.startsWith(RECENT))
    .flatMap((key) => {
      try {
        return { ...recordAt(key), time: Number(key.slice(RECENT.length)) };
      } catch {
        return []; // It stays where it is, for a version that can read it.
      }
    });
  return games.sort((one, other) => other.time - one.time);
}

/** Put a game on the shelf, and return it as `recentGames` does; null if there is no room. */
export function shelve({ slot, title, played, game }) {
  const earlier = recentGames();
  const time = Math.max(Date.now(), ...earlier.map((other) => other.time + 1));
  const record = { version: VERSION, slot, title, played, game };
  if (!write(RECENT + time, JSON.stringify(record))) return null;
  earlier.slice(MOST_RECENT - 1).forEach(unshelve);
  return { ...record, time };
}

export const unshelve = ({ time }) => localStorage.removeItem(RECENT + time);

/** Move what a slot holds to a key that is never written again, and return its text. */
export function setAside(slot) {
  const text = read(keyOf(slot));
  if (!write(`fastsolve.unreadable.${slot}.${Date.now()}`, text)) {
    throw new Error("A saved game cannot be read, and the browser has no room to put it aside.");
  }
  localStorage.removeItem(keyOf(slot));
  return text;
}

// A browser may forbid storage or run out of it. The game goes on, unsaved.
function read(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function keys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

function write(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
