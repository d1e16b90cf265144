// What choosing a card or a place means, for the pointer and the keyboard alike.

import { announce } from "./notice.js";
import { cardName, cardsFor, targetName, targetsOf } from "./notation.js";

export class Hand {
  card = null; // Picked up, and waiting for a place.
  #gap = null; // Chosen, and waiting for a card.
  #table;
  #session;

  constructor(table, session) {
    this.#table = table;
    this.#session = session;
    session.addEventListener("change", () => (this.card = this.#gap = null));
  }

  /** Act on the element of a card or a slot. */
  choose(stop) {
    const { board } = this.#table;
    const pile = this.#table.pileOf(stop);
    const { card } = stop.dataset;
    const gap = this.#gap;
    if (this.card) return this.#place(pile);
    this.empty();
    if (pile.move) this.#session.play(pile.move);
    else if (card && targetsOf(board, card).includes(gap)) this.#session.play(`${card}-${gap}`);
    else if (card) this.#session.send(card);
    else if (pile.target && !pile.suit && pile.target !== gap) this.#offer(pile.target);
  }

  pickUp(card) {
    const targets = targetsOf(this.#table.board, card);
    this.empty();
    this.card = card;
    this.#table.markCard(card, "held");
    for (const target of targets) this.#table.markTarget(card, target);
    const places = targets.map(targetName).join(" or ") || "no other place";
    announce(`Holding the ${cardName(card)}. It can go to ${places}.`);
  }

  putBack() {
    if (this.card) announce(`${cardName(this.card)} put back.`);
    this.empty();
  }

  empty() {
    this.card = this.#gap = null;
    this.#table.unmark();
  }

  #place(pile) {
    const { card } = this;
    if (pile.cards.some((place) => place.card === card)) return this.putBack();
    if (targetsOf(this.#table.board, card).includes(pile.target)) {
      this.empty();
      this.#session.play(`${card}-${pile.target}`);
    } else {
      this.#table.shake(card);
      announce(`The ${cardName(card)} cannot go there.`);
    }
  }

  /** Light up the cards that an empty place takes. */
  #offer(target) {
    const cards = cardsFor(this.#table.board, target);
    if (!cards.length) return announce("No card can go there.");
    this.#gap = target;
    this.#table.markTarget(cards[0], target);
    for (const card of cards) this.#table.markCard(card, "hinted");
    announce(`It takes the ${cards.map(cardName).join(" or the ")}.`);
  }
}
