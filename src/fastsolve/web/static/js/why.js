// Why a Klondike position is lost: the solver's reasons, beside a table that shows their cards.

import { byId, element, isDialogOpen } from "./dom.js";
import { counted } from "./notation.js";
import { announce, dismiss, notify } from "./notice.js";

const LAID_OUT = "The marked cards below the columns are from the stock and the waste.";

export class Why {
  #panel = byId("why");
  #table;
  #session;
  #solution;

  constructor(table, session, solution) {
    this.#table = table;
    this.#session = session;
    this.#solution = solution;
    byId("leave-why").onclick = () => this.leave();
    document.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && !isDialogOpen()) this.leave();
    });
    session.addEventListener("change", () => this.#close());
  }

  open() {
    return this.#session.inPlay(async () => {
      const { board } = this.#session.state;
      if (board.kind !== "klondike" || this.#solution.isOpen) return;
      const { verdict, text, cards, steps, ...score } = await this.#session.ask("why");
      if (verdict !== "unwinnable") return notify(text); // The face-down cards stay a secret.
      const paragraphs = text.split("\n\n").map((paragraph) => element("p", {}, paragraph));
      const shown = laidOpen(board, cards);
      if (shown.laidOut.length) paragraphs.push(element("p", { id: "laid-out" }, LAID_OUT));
      byId("reasons").replaceChildren(...paragraphs);
      byId("score").textContent = scoreInWords(score);
      byId("watch").hidden = !steps.length;
      byId("watch").onclick = () => {
        this.#close();
        this.#solution.watch(steps, scoreInWords(score));
      };
      dismiss();
      this.#reveal(true);
      this.#table.show(shown);
      this.#table.markNamed(cards);
      byId("reasons").focus();
      announce(`${text} ${scoreInWords(score)}`);
    });
  }

  leave() {
    this.#session.enqueue(() => {
      if (this.#panel.hidden) return;
      this.#close();
      return this.#session.redisplay();
    });
  }

  #close() {
    if (this.#panel.hidden) return;
    if (this.#panel.contains(document.activeElement)) byId("hint").focus();
    this.#reveal(false);
  }

  #reveal(shown) {
    this.#panel.hidden = !shown;
    this.#table.root.inert = shown;
  }
}

/** The board with its columns face up, and any of `cards` taken out of the stock and the waste. */
function laidOpen(board, cards) {
  const { faceDown, stock, waste } = board;
  const isNamed = (card) => cards.includes(card);
  return {
    ...board,
    faceDown: faceDown.map(() => 0),
    turnedUp: faceDown,
    stock: stock.filter((card) => !isNamed(card)),
    waste: waste.filter((card) => !isNamed(card)),
    laidOut: [...waste, ...stock].filter(isNamed),
  };
}

function scoreInWords({ home, upperBound }) {
  const cards = counted(home, "card");
  if (home === upperBound) return `Best score: ${cards} home.`;
  return `Best found in time: ${cards} home, of at most ${upperBound}.`;
}
