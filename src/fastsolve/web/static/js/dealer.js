// Brings games to the table: saved ones, new ones, and those that the player names.

import { Refusal, ask } from "./api.js";
import { element } from "./dom.js";
import { notify } from "./notice.js";
import { capitalized, proviso } from "./notation.js";
import * as storage from "./storage.js";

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

  deal(kind, level) {
    return this.#session.enqueue(async () => this.#replace(await newGame(kind, level)));
  }

  /** Open a game by its number or its text. Resolves to the reason if that fails. */
  async open(action, fields) {
    let objection;
    await this.#session.enqueue(async () => {
      const state = await ask(action, fields).catch((error) => void (objection = error.message));
      if (!state) return;
      const kind = capitalized(state.board.kind);
      const title = fields.number ? `${kind} ${fields.number}` : `${kind}, pasted deal`;
      await this.#replace({ title, state }, warningOf(state));
    });
    return objection;
  }

  async #replace({ title, state }, warning) {
    const slot = state.board.kind;
    const { saved, lost } = await this.#examine(slot);
    await this.#session.begin(slot, title, state);
    const offers = {};
    if (state.board.moves.includes("redeal")) offers.Redeal = () => this.#session.play("redeal");
    if (saved?.state.played && !saved.state.board.won) {
      offers["Return to the last game"] = () =>
        this.#session.enqueue(() => this.#session.begin(slot, saved.title, saved.state));
      notify(warning ?? "A new deal.", offers);
    } else if (warning) {
      notify(warning, offers);
    }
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

async function newGame(kind, level) {
  const state = await ask("new", { kind, level });
  const title = `${capitalized(kind)} ${state.number}`;
  return { title: level ? `${title}, ${level}` : title, state };
}

async function firstGame(slot) {
  if (!storage.isDaily(slot))
    return slot === "jungle" ? newGame(slot) : newGame("klondike", "easy");
  const [date, level] = slot.split("/");
  const day = new Date(`${date}T12:00`).toLocaleDateString("en-GB", { dateStyle: "medium" });
  return { title: `Daily, ${day}, ${level}`, state: await ask("daily", { date, level }) };
}

function download(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: "fastsolve-save.json" }).click();
}
