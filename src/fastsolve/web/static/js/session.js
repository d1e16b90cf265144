// The game on the table, and the moves made in it.

import { ask } from "./api.js";
import { pause } from "./dom.js";
import { announce, dismiss, notify } from "./notice.js";
import { capitalized, cardName, counted, halves, moveReport, targetsOf } from "./notation.js";
import * as storage from "./storage.js";

const FINISH_STEP_MS = 90;

/** Sends a "change" event whenever its game has changed, and "why" when the player asks that. */
export class Session extends EventTarget {
  slot = null;
  title = "";
  // The server's { game, played, board }, the move `hinted` in it, and the line that a fair hint
  // has `advised` from it.
  state = null;
  #table;
  #queue = Promise.resolve();
  #waiting = 0;
  #warnedUnsaved = false;

  constructor(table) {
    super();
    this.#table = table;
  }

  /** Run a task after those before it, so that quick taps all count, and in order. */
  enqueue(task) {
    const busy = (change) => {
      this.#waiting += change;
      this.#table.root.parentElement.setAttribute("aria-busy", this.#waiting > 0);
    };
    busy(+1);
    this.#queue = this.#queue
      .then(task)
      .catch((error) => notify(capitalized(error.message)))
      .finally(() => {
        this.#table.refit();
        busy(-1);
      });
    return this.#queue;
  }

  /** As `enqueue`, for a task that needs a game not yet won. */
  inPlay(task) {
    return this.enqueue(() => this.state && !this.state.board.won && task());
  }

  /** A request about this game. */
  ask(action, fields = {}) {
    return ask(action, { game: this.state.game, ...fields });
  }

  /** Put a game on the table. Call it from a task. */
  async begin(slot, title, state) {
    Object.assign(this, { slot, title });
    this.#adopt(state);
    this.#table.deal(state.board);
    announce(`${title}.`);
    await this.#settle();
  }

  /** Show what another tab has saved in this slot, without saving it back. Call it from a task. */
  async follow(title, state) {
    Object.assign(this, { title, state });
    dismiss();
    this.dispatchEvent(new Event("change"));
    await this.redisplay();
  }

  play(move) {
    return this.inPlay(async () => {
      if (this.state.board.moves.includes(move)) await this.#advance("play", { moves: [move] });
      else if (move === "turn" && this.state.board.stock) notify("There is nothing more to turn.");
    });
  }

  /** Send a card to its best place, or where a hint has just said. */
  send(card) {
    return this.inPlay(async () => {
      const { board, hinted } = this.state;
      if (hinted && halves(hinted).card === card) return this.#advance("play", { moves: [hinted] });
      if (targetsOf(board, card).length) return this.#advance("send", { card });
      this.#table.shake(card);
      announce(`The ${cardName(card)} has nowhere to go.`);
    });
  }

  /** Make moves that the player has already watched, unless the game changes first. */
  keep(moves) {
    const { state } = this;
    return this.enqueue(
      () => this.state === state && this.#advance("play", { moves }, moves.length - 1),
    );
  }

  /** Put the game back on the table, after something else was shown there. Call it from a task. */
  redisplay() {
    this.#table.show(this.state.board);
    return this.#settle();
  }

  undo() {
    return this.enqueue(() => this.state?.played && this.#goBack("undo"));
  }

  /** Go back to the position after this many moves. */
  rewind(keep) {
    return this.enqueue(() => this.state && this.#goBack("rewind", { keep }));
  }

  /** What a notice that the game is lost can offer. */
  offersWhenLost() {
    if (this.state.board.kind !== "klondike") return {};
    return { "Why?": () => this.dispatchEvent(new Event("why")) };
  }

  async #goBack(action, fields) {
    this.#adopt(await this.ask(action, fields));
    const { board, played } = this.state;
    this.#table.show(board);
    announce(played ? `Back to move ${played}.` : "Back to the deal.");
    await this.#settle();
  }

  async #advance(action, fields, firstShown = 0) {
    const { steps, ...state } = await this.ask(action, fields);
    const before = steps[firstShown - 1]?.board ?? this.state.board;
    const [first, ...finish] = steps.slice(firstShown);
    const [expected, ...advised] = this.state.advised ?? [];
    this.#adopt(steps.length === 1 && first.move === expected ? { ...state, advised } : state);
    this.#table.show(first.board);
    announce(`${moveReport(first.move, before, first.board)}.`);
    for (const { board } of finish) {
      await pause(FINISH_STEP_MS);
      this.#table.show(board);
    }
    await this.#settle();
  }

  #adopt(state) {
    this.state = state;
    dismiss();
    // A daily deal stays won when it is played again.
    const wonBefore = storage.isDaily(this.slot) && storage.progress(this.slot) === "won";
    const record = { title: this.title, game: state.game, won: state.board.won || wonBefore };
    if (!storage.save(this.slot, record) && !this.#warnedUnsaved) {
      this.#warnedUnsaved = true;
      notify("This browser will not save the game: it lasts only until the page is closed.");
    }
    this.dispatchEvent(new Event("change"));
  }

  /** When the cards have come to rest: celebrate a win, or say that play is at a stop. */
  async #settle() {
    const { won, moves } = this.state.board;
    if (won) {
      await pause(450);
      this.#table.celebrate();
      announce(`You won in ${counted(this.state.played, "move")}.`);
    } else if (moves.includes("redeal")) {
      notify("No card can move, but you may redeal.");
    } else if (!moves.length) {
      const back = this.state.played ? { "Take the last one back": () => this.undo() } : {};
      notify("No move is left.", { ...back, ...this.offersWhenLost() });
    }
  }
}
