// Brings games to the table: saved ones, new ones, and those that the player names.

import { Refusal, ask } from "./api.js";
import { element } from "./dom.js";
import { notify } from "./notice.js";
import { capitalized, proviso } from "./notation.js";
import * as storage from "./storage.js";

const NO_ROOM = "The browser has no room to keep your unfinished game. Give it up?";

export class Dealer {
  #session;

  constructor(session) {
    this.#session = session;
    // Follow another tab's moves, or the next move made here would overwrite them.
    addEventListener("storage", ({ key }) => {
      if (session.slot && key === storage.keyOf(session.slot)) this.#follow();
    });
  }

  /** Take up the game in a slot, or deal its first. */
  resume(slot) {
    return this.#session.enqueue(async () => {
      const { saved, lost } = await this.#examine(slot);
      const { title, state } = saved ?? (await firstGame(slot));
      await this.#session.begin(slot, title, state);
      lost?.();
    });
  }

  deal(kind, level, draw) {
    return this.#session.enqueue(async () => this.#replace(await newGame(kind, level, draw)));
  }

  /** Start the game on the table again. */
  restart() {
    const session = this.#session;
    return session.enqueue(async () => {
      if (!session.state?.played) return;
      const { slot, title } = session;
      await this.#replace({ slot, title, state: await session.ask("rewind", { keep: 0 }) });
    });
  }

  /** Bring one of the recent games back from the shelf. */
  takeUp(recent) {
    return this.#session.enqueue(async () => {
      const { slot, title, game } = recent;
      const state = await ask("show", { game });
      await this.#replace({ slot, title, state });
      if (storage.load(slot)?.game === state.game) storage.unshelve(recent);
    });
  }

  /** Open a game by its number or its text. Resolves to the reason if that fails. */
  async open(action, fields) {
    let objection;
    await this.#session.enqueue(async () => {
      const state = await ask(action, fields).catch((error) => void (objection = error.message));
      if (!state) return;
      const kind = capitalized(state.board.kind);
      const title = fields.number ? `${kind} ${fields.number}` : `${kind}, pasted deal`;
      await this.#replace({ title, state });
    });
    return objection;
  }

  /** Put a game in a slot. An unfinished one that was there goes on the shelf. */
  async #replace({ title, state, slot = state.board.kind }) {
    const { saved, lost } = await this.#examine(slot);
    const offers = {};
    if (saved?.state.played && !saved.state.board.won) {
      const recent = storage.shelve({ slot, title: saved.title, ...saved.state });
      if (recent) offers["Return to the last game"] = () => this.takeUp(recent);
      else if (!confirm(NO_ROOM)) return;
    }
    await this.#session.begin(slot, title, state);
    const warning = warningOf(state);
    if (state.verdict === "unwinnable") Object.assign(offers, this.#session.offersWhenLost());
    if (warning) notify(warning, offers);
    else if (Object.keys(offers).length) notify("The last one is in Recent games.", offers);
    lost?.(warning);
  }

  /** A slot's `saved` game. One that cannot be read is put aside, and `lost` says so. */
  async #examine(slot) {
    try {
      const record = storage.load(slot);
      if (!record) return {};
      return { saved: { title: record.title, state: await ask("show", { game: record.game }) } };
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof storage.Unreadable)) throw error;
      const text = storage.setAside(slot);
      const message = `A saved game could not be read (${error.message}). It has been kept.`;
      const offers = { "Download it": () => download(text) };
      return { lost: (more = "") => notify(`${message} ${more}`.trim(), offers) };
    }
  }

  #follow() {
    const session = this.#session;
    session.enqueue(async () => {
      const { saved, lost } = await this.#examine(session.slot);
      if (saved) await session.follow(saved.title, saved.state);
      lost?.();
    });
  }
}

function warningOf({ verdict, board }) {
  return {
    unwinnable: `This deal cannot be won${proviso(board)}. You may still play it.`,
    unknown: "The solver could not tell in time whether this deal can be won.",
  }[verdict];
}

async function newGame(kind, level, draw) {
  const state = await ask("new", { kind, level, draw });
  const title = `${capitalized(kind)} ${state.number}`;
  return { title: level ? `${title}, ${level}` : title, state };
}

async function firstGame(slot) {
  if (!storage.isDaily(slot))
    return slot === "jungle" ? newGame(slot) : newGame("klondike", "easy");
  const [date, level, draw = 1] = slot.split("/");
  const day = new Date(`${date}T12:00`).toLocaleDateString("en-GB", { dateStyle: "medium" });
  const state = await ask("daily", { date, level, draw: Number(draw) });
  return { title: `Daily, ${day}, ${level}`, state };
}

function download(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: "fastsolve-save.json" }).click();
}
