// Draws a board. The 52 cards are made once, so that a change of place is a movement.
//
// A layout is { width, rows, trays }: the width of a card, rows of piles, and panels behind them.
// A pile is { id, name, x, y, cards }, perhaps with the `target` that moves name it by, the `move`
// that a tap on it makes, `isColumn`, and a `look` and an `emblem` for its slot. Its cards, deepest
// first, are { card, x, y }, and perhaps `down`, `reachable`, `buried`, `edgeOnly`, `seated`
// or `dim`.

import { element, prefersStillness } from "./dom.js";
import { HEIGHT, SMALL_WIDTH } from "./faces.js";
import { jungleLayout } from "./jungle.js";
import { klondikeLayout } from "./klondike.js";
import { DECK, halves } from "./notation.js";
import { MARKS, cardElement, drawCard, drawSlot, moveTo, trayElement } from "./pieces.js";

const LAYOUTS = { klondike: klondikeLayout, jungle: jungleLayout };

/** Sends a "draw" event after each change. */
export class Table extends EventTarget {
  board = null;
  layout = null;
  #cards = new Map(DECK.map((card) => [card, cardElement(card)]));
  #slots = new Map();
  #trays = element("div");
  #room = {}; // The width and height that the layout was made for.

  constructor(root) {
    super();
    this.root = root;
    root.append(this.#trays, ...this.#cards.values());
    for (const card of this.#cards.values()) card.hidden = true;
    const keepUp = () => this.#isResized && this.#withoutMotion(() => this.redraw());
    new ResizeObserver(keepUp).observe(root);
  }

  get piles() {
    return this.layout?.rows.flat() ?? [];
  }

  get isCelebrating() {
    return this.root.classList.contains("celebrating");
  }

  get #isResized() {
    const { width, height } = this.#room;
    return width !== this.root.clientWidth || height !== this.root.clientHeight;
  }

  show(board) {
    this.board = board;
    this.root.classList.remove("celebrating");
    this.unmark();
    this.redraw();
  }

  /** Show a board by dealing its cards from the top left corner. */
  deal(board) {
    this.#withoutMotion(() => {
      this.show(board);
      for (const card of this.#cards.values()) moveTo(card, this.piles[0]);
    });
    this.redraw({ staggerMs: 9 });
  }

  celebrate() {
    this.root.classList.add("celebrating");
    this.redraw({ staggerMs: 12 });
  }

  /** Make way for a tall notice. Unlike a resize, this lets flying cards fly on. */
  refit() {
    if (this.#isResized) this.redraw();
  }

  redraw({ staggerMs = 0 } = {}) {
    if (!this.board) return;
    const room = { width: this.root.clientWidth, height: this.root.clientHeight };
    this.#room = room;
    this.layout = LAYOUTS[this.board.kind](this.board, room);
    if (this.isCelebrating) layWreath(this.layout, room);
    this.root.style.setProperty("--width", `${this.layout.width}px`);
    this.#trays.replaceChildren(...this.layout.trays.map(trayElement));
    this.#drawSlots();
    this.#drawCards(staggerMs);
    this.dispatchEvent(new Event("draw"));
  }

  /** The pile of a card's or a slot's element. */
  pileOf(node) {
    return this.piles.find((pile) => pile.id === node.dataset.pile);
  }

  /** The elements of a pile that a player can choose: its reachable cards, or else its slot. */
  stops(pile) {
    const reachable = pile.cards.filter((lying) => lying.reachable);
    const nodes = reachable.map(({ card }) => this.#cards.get(card));
    return nodes.length ? nodes : [this.#slots.get(pile.id)];
  }

  /** The elements of a card and of those that lie on it. */
  run(card) {
    const cards = this.pileOf(this.#cards.get(card)).cards.map((lying) => lying.card);
    return cards.slice(cards.indexOf(card)).map((other) => this.#cards.get(other));
  }

  markCard(card, mark) {
    for (const node of this.run(card)) node.classList.add(mark);
  }

  /** Mark these cards, but not those that lie on them. */
  markNamed(cards) {
    for (const card of cards) this.#cards.get(card).classList.add("named");
  }

  /** Mark the place that a card would go to. */
  markTarget(card, target) {
    const pile = this.piles.find(
      (pile) => pile.target === target && (pile.suit ?? card[1]) === card[1],
    );
    this.stops(pile).at(-1).classList.add("welcoming");
  }

  markMove(move) {
    const { card, target } = halves(move);
    this.unmark();
    if (card) {
      this.markCard(card, "hinted");
      this.markTarget(card, target);
    }
    const pile = this.piles.find((pile) => pile.move === move);
    if (!pile) return;
    const top = this.#cards.get(pile.cards.at(-1)?.card) ?? this.#slots.get(pile.id);
    top.classList.add("hinted");
  }

  unmark() {
    for (const node of [...this.#cards.values(), ...this.#slots.values()]) {
      node.classList.remove(...MARKS);
    }
  }

  shake(card) {
    if (prefersStillness()) return;
    const translate = ["0", "-5px", "5px", "-3px", "0"];
    for (const node of this.run(card)) node.animate({ translate }, 260);
  }

  #withoutMotion(change) {
    this.root.classList.add("still");
    change();
    this.root.getBoundingClientRect(); // Applies the change while transitions are off.
    this.root.classList.remove("still");
  }

  #drawSlots() {
    const ids = new Set(this.piles.map((pile) => pile.id));
    for (const [id, slot] of this.#slots) {
      if (ids.has(id)) continue;
      slot.remove();
      this.#slots.delete(id);
    }
    for (const pile of this.piles) {
      if (!this.#slots.has(pile.id))
        this.#slots.set(pile.id, this.root.appendChild(element("div")));
      drawSlot(this.#slots.get(pile.id), pile);
    }
  }

  #drawCards(staggerMs) {
    const isSmall = this.layout.width < SMALL_WIDTH;
    const drawn = new Set(); // A miniature has fewer than 52.
    for (const pile of this.piles) {
      pile.cards.forEach((place, depth) => {
        const layer = 1 + (this.isCelebrating ? drawn.size : depth);
        const delayMs = drawn.size * staggerMs;
        drawCard(this.#cards.get(place.card), place, { pile, layer, isSmall, delayMs });
        drawn.add(place.card);
      });
    }
    for (const [card, node] of this.#cards) node.hidden = !drawn.has(card);
  }
}

/** Rearrange a layout's cards into a ring around the middle of the table. */
function layWreath(layout, room) {
  const side = Math.min(room.width, room.height);
  const width = (layout.width = Math.min(layout.width, side / 8));
  const radius = side / 2 - width;
  const cards = layout.rows.flat().flatMap((pile) => pile.cards);
  cards.forEach((place, order) => {
    const angle = order / cards.length - 0.5;
    const x = (room.width - width) / 2 + radius * Math.sin(2 * Math.PI * angle);
    const y = (room.height - HEIGHT * width) / 2 - radius * Math.cos(2 * Math.PI * angle);
    Object.assign(place, { x, y, angle, buried: false, seated: false });
  });
}
