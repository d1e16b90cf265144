// Taps and drags, by mouse, finger or pen.

import { HEIGHT } from "./faces.js";
import { targetsOf } from "./notation.js";
import { ALOFT, moveTo } from "./pieces.js";

const SLACK = 6; // Pixels that a tap may slide before it is a drag.

export function listenToPointer(table, hand, session) {
  let drag = null;
  let hasDragged = false;

  table.root.addEventListener("click", (event) => {
    const stop = event.target.closest("[role=button]");
    // The second half of a double click would send away the card that the first half uncovered.
    const isRepeat = event.detail === 2 && event.pointerType !== "touch" && stop?.dataset.card;
    const endsDrag = hasDragged && event.detail > 0; // A screen reader's click has no detail.
    if (stop && !isRepeat && !endsDrag) hand.choose(stop);
  });

  table.root.addEventListener("pointerdown", (event) => {
    hasDragged = false;
    const node = event.target.closest(".card.reachable");
    if (!node || event.button !== 0 || !event.isPrimary) return;
    drag = { card: node.dataset.card, start: event, run: null };
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.start.pointerId) return;
    const [dx, dy] = [event.clientX - drag.start.clientX, event.clientY - drag.start.clientY];
    if (!drag.run && Math.hypot(dx, dy) < SLACK) return;
    drag.run ??= lift(drag.card);
    for (const { node, x, y } of drag.run) moveTo(node, { x: x + dx, y: y + dy });
    drag.at = { x: drag.run[0].x + dx, y: drag.run[0].y + dy };
  });

  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => {
      if (event.pointerId !== drag?.start.pointerId) return;
      const ended = drag;
      drag = null;
      if (!ended.run) return;
      hasDragged = true;
      drop(ended, type === "pointerup" ? targetUnder(ended) : undefined);
    });
  }

  function lift(card) {
    hand.empty();
    for (const target of targetsOf(table.board, card)) table.markTarget(card, target);
    return table.run(card).map((node) => {
      node.classList.add("dragged");
      node.style.zIndex = 2 * ALOFT + Number(node.style.zIndex);
      const { x, y } = table.pileOf(node).cards.find((place) => place.card === node.dataset.card);
      return { node, x, y };
    });
  }

  /** Of the piles that take the card, the one that it covers most. */
  function targetUnder({ card, at }) {
    const { width } = table.layout;
    const shared = (from, to, start, length) =>
      Math.max(Math.min(to, start + length) - Math.max(from, start), 0);
    const overlap = (pile) =>
      shared(pile.x, pile.x + width, at.x, width) *
      shared(pile.y, (pile.cards.at(-1) ?? pile).y + HEIGHT * width, at.y, HEIGHT * width);
    const targets = targetsOf(table.board, card);
    const covered = table.piles.filter((pile) => targets.includes(pile.target) && overlap(pile));
    return covered.sort((one, other) => overlap(other) - overlap(one))[0]?.target;
  }

  async function drop({ card, run }, target) {
    for (const { node } of run) node.classList.remove("dragged");
    table.unmark();
    if (target) await session.play(`${card}-${target}`);
    table.redraw(); // Unless the move was made, the cards fly back.
  }
}
