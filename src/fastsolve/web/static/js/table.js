// Draws a board. The 52 cards are made once, so that a change of place is a movement.
//
// A layout is { width, rows, trays }: the width of a card, rows of piles, and panels behind them.
// A pile is { id, name, x, y, cards }, perhaps with the `target` that moves name it by, the `move`
// that a tap on it makes, and a `look` and an `emblem` for its slot. Its cards, deepest first, are
// { card, x, y }, and perhaps `down`, `reachable`, `buried` or `seated`.

import { element, prefersStillness, setAttributes } from "./dom.js";
import { HEIGHT, SMALL_WIDTH, cardElement } from "./faces.js";
import { jungleLayout } from "./jungle.js";
import { klondikeLayout } from "./klondike.js";
import { DECK, capitalized, cardName, halves } from "./notation.js";

const LAYOUTS = { klondike: klondikeLayout, jungle: jungleLayout };
const CARD_LOOKS = ["down", "reachable", "buried", "seated"];
const MARKS = ["hinted", "welcoming", "held"];
const FLIGHT_MS = 280;
export const ALOFT = 100; // Added to the z-index of a card in the air.

/** Sends a "draw" event after each change. */
export class Table extends EventTarget {
  board = null;
  layout = null;
  #cards = new Map(DECK.map((card) => [card, cardElement(card)]));
  #slots = new Map();
  #trays = element("div");

  constructor(root) {
    super();
    this.root = root;
    root.append(this.#trays, ...this.#cards.values());
    for (const card of this.#cards.values()) card.hidden = true;
    new ResizeObserver(() => this.#withoutMotion(() => this.redraw())).observe(root);
  }

  get piles() {
    return this.layout?.rows.flat() ?? [];
  }

  get isCelebrating() {
    return this.root.classList.contains("celebrating");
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
      for (const card of this.#cards.values()) {
        moveTo(card, this.piles[0]);
        card.classList.add("down");
      }
    });
    this.redraw({ staggerMs: 9 });
  }

  celebrate() {
    this.root.classList.add("celebrating");
    this.redraw({ staggerMs: 12 });
  }

  redraw({ staggerMs = 0 } = {}) {
    if (!this.board) return;
    const room = { width: this.root.clientWidth, height: this.root.clientHeight };
    this.layout = LAYOUTS[this.board.kind](this.board, room);
    if (this.isCelebrating) layWreath(this.layout, room);
    this.root.style.setProperty("--width", `${this.layout.width}px`);
    this.root.classList.toggle("small", this.layout.width < SMALL_WIDTH);
    this.#drawTrays();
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

  #drawTrays() {
    const trays = this.layout.trays.map((tray) => {
      const node = element("div", { className: "tray" });
      Object.assign(node.style, { width: `${tray.width}px`, height: `${tray.height}px` });
      moveTo(node, tray);
      return node;
    });
    this.#trays.replaceChildren(...trays);
  }

  #drawSlots() {
    const ids = new Set(this.piles.map((pile) => pile.id));
    for (const [id, slot] of this.#slots) {
      if (ids.has(id)) continue;
      slot.remove();
      this.#slots.delete(id);
    }
    for (const pile of this.piles) {
      if (!this.#slots.has(pile.id)) this.#slots.set(pile.id, this.root.appendChild(element("div")));
      const slot = this.#slots.get(pile.id);
      const marks = MARKS.filter((mark) => slot.classList.contains(mark));
      slot.className = ["slot", pile.look, ...marks].join(" ");
      slot.dataset.pile = pile.id;
      if (slot.emblem !== pile.emblem) slot.innerHTML = (slot.emblem = pile.emblem) ?? "";
      const isStop = !pile.cards.some((lying) => lying.reachable);
      label(slot, isStop && capitalized(pile.look ? pile.name : `${pile.name}, empty`));
      moveTo(slot, pile);
    }
  }

  #drawCards(staggerMs) {
    const lying = this.piles.flatMap((pile) =>
      pile.cards.map((place, depth) => ({ ...place, pile, depth })),
    );
    const present = new Set(lying.map(({ card }) => card)); // A miniature has fewer than 52.
    for (const [card, node] of this.#cards) node.hidden = !present.has(card);
    lying.forEach((place, order) => {
      const node = this.#cards.get(place.card);
      const zIndex = 1 + (place.layer ?? place.depth);
      if (node.dataset.pile !== place.pile.id && !prefersStillness()) {
        node.animate({ zIndex: [ALOFT + zIndex, ALOFT + zIndex] }, FLIGHT_MS);
      }
      node.dataset.pile = place.pile.id;
      node.style.zIndex = zIndex;
      node.style.setProperty("--delay", `${order * staggerMs}ms`);
      for (const look of CARD_LOOKS) node.classList.toggle(look, Boolean(place[look]));
      label(node, place.reachable && `${cardName(place.card)}, ${place.pile.name}`);
      moveTo(node, place);
    });
  }
}

export function moveTo(node, { x, y, angle = 0 }) {
  node.style.setProperty("--x", `${Math.round(x)}px`);
  node.style.setProperty("--y", `${Math.round(y)}px`);
  node.style.setProperty("--angle", `${angle}turn`);
}

/** Without a name, an element is hidden from screen readers: they must not tell a hidden card. */
function label(node, name) {
  setAttributes(node, {
    role: name ? "button" : null,
    "aria-label": name || null,
    "aria-hidden": name ? null : "true",
    tabindex: name ? "-1" : null,
  });
}

/** Rearrange a layout's cards into a ring around the middle of the table. */
function layWreath(layout, room) {
  const side = Math.min(room.width, room.height);
  const width = (layout.width = Math.min(layout.width, side / 8));
  const radius = side / 2 - width;
  const cards = layout.rows.flat().flatMap((pile) => pile.cards);
  cards.forEach((place, layer) => {
    const angle = layer / cards.length - 0.5;
    const x = (room.width - width) / 2 + radius * Math.sin(2 * Math.PI * angle);
    const y = (room.height - HEIGHT * width) / 2 - radius * Math.cos(2 * Math.PI * angle);
    Object.assign(place, { x, y, angle, layer, buried: false, seated: false });
  });
}
