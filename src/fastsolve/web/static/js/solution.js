// Shows a solution, or another line from the present position. The game stays as it is unless the
// moves are kept.

import { byId, isDialogOpen } from "./dom.js";
import { counted, moveName, moveReport, proviso } from "./notation.js";
import { announce, dismiss, notify } from "./notice.js";

const STEP_MS = 420;

export class Solution {
  #steps = null; // Each { move, board } of the line, while one is shown.
  #shown = 0; // Moves of it.
  #timer = null;
  #table;
  #session;

  constructor(table, session) {
    this.#table = table;
    this.#session = session;
    byId("step-back").onclick = () => this.#stepTo(this.#shown - 1);
    byId("step-forward").onclick = () => this.#stepTo(this.#shown + 1);
    byId("step").oninput = (event) => this.#stepTo(event.target.valueAsNumber);
    byId("run").onclick = () => this.#run(!this.#timer);
    byId("keep").onclick = () => this.#keep();
    byId("leave").onclick = () => this.#leave();
    document.addEventListener("keydown", (event) => this.#onKey(event));
    session.addEventListener("change", () => this.isOpen && this.#close());
  }

  get isOpen() {
    return this.#steps !== null;
  }

  open() {
    return this.#session.inPlay(async () => {
      if (this.isOpen) return;
      const result = await this.#session.ask("solution");
      const refusal = {
        unwinnable: `Unwinnable${proviso(this.#session.state.board)}, proved in`,
        unknown: "Unknown: no answer after",
      }[result.verdict];
      if (refusal) {
        const offers = result.verdict === "unwinnable" ? this.#session.offersWhenLost() : {};
        return notify(`${refusal} ${effort(result)}.`, offers);
      }
      const line = counted(result.length, "move") + (result.shortest ? ", the fewest" : "");
      this.watch(result.steps, `Winnable in ${line} · ${effort(result)}`);
    });
  }

  watch(steps, summary) {
    this.#steps = steps;
    byId("verdict").textContent = summary;
    byId("step").max = steps.length;
    dismiss();
    this.#reveal(true);
    this.#show(0);
    byId("run").focus();
    announce(summary);
  }

  #onKey(event) {
    if (!this.isOpen || event.altKey || isDialogOpen()) return;
    const last = this.#steps.length;
    const goals = { ArrowLeft: this.#shown - 1, ArrowRight: this.#shown + 1, Home: 0, End: last };
    if (event.key in goals) this.#stepTo(goals[event.key]);
    else if (event.key === "Escape") this.#leave();
    else return;
    event.preventDefault();
  }

  #stepTo(count) {
    this.#run(false);
    const steps = this.#steps;
    if (count < 0 || count > steps.length) return;
    this.#show(count);
    if (!count) return announce("The start of the line.");
    const { move, board } = steps[count - 1];
    announce(`Move ${count}: ${moveReport(move, this.#boardAfter(count - 1), board)}.`);
  }

  #boardAfter(count) {
    return (this.#steps[count - 1] ?? this.#session.state).board;
  }

  #show(count) {
    const steps = this.#steps;
    const board = this.#boardAfter(count);
    const next = steps[count]?.move;
    this.#shown = byId("step").value = count;
    this.#table.show(board);
    if (next) this.#table.markMove(next);
    byId("next-move").textContent = next ? `Next: ${moveName(next, board)}` : "The end of the line";
    byId("progress").textContent = `${count} / ${steps.length}`;
    byId("step-back").ariaDisabled = count === 0;
    byId("step-forward").ariaDisabled = count === steps.length;
  }

  #run(running) {
    clearInterval(this.#timer);
    this.#timer = running ? setInterval(() => this.#tick(), STEP_MS) : null;
    byId("run").querySelector("span").textContent = running ? "Pause" : "Play";
    byId("run").classList.toggle("running", running);
    if (running) this.#tick();
  }

  #tick() {
    const last = this.#steps.length;
    this.#show(this.#shown === last ? 0 : this.#shown + 1);
    if (this.#shown === last) this.#stepTo(last);
  }

  #keep() {
    this.#run(false);
    const moves = this.#steps.slice(0, this.#shown).map((step) => step.move);
    if (!moves.length) return this.#leave();
    this.#session.keep(moves); // The change that follows closes the solution.
  }

  #leave() {
    this.#close();
    this.#session.enqueue(() => this.#session.redisplay());
  }

  #close() {
    const hadFocus = document.activeElement.closest("#player, #line");
    this.#run(false);
    this.#steps = null;
    this.#reveal(false);
    if (hadFocus) byId("solve").focus();
  }

  #reveal(shown) {
    byId("player").hidden = byId("line").hidden = !shown;
    byId("tools").hidden = byId("caption").hidden = this.#table.root.inert = shown;
  }
}

function effort({ nodes, seconds }) {
  const time =
    seconds < 1 ? `${Number((seconds * 1000).toPrecision(2))} ms` : `${seconds.toFixed(1)} s`;
  return `${counted(nodes, "node")}, ${time}`;
}
