// Taps and drags, by mouse, finger or pen.

import { HEIGHT } from "./faces.js";
import { targetsOf } from "./notation.js";
import { ALOFT, moveTo } from "./pieces.js";

const SLACK = 8; // Pixels that a tap may slide before it is a drag.
const REACH = 0.5; // In card widths: a card dropped further from every pile was meant for none.

const stopOf = (event) => event.target.closest("[role=button]");

export function listenToPointer(table, hand, session) {
  let drag = null;
  let press = null; // Its `stop` is what a tap means, even one that slides off it. A drag has none.

  table.root.addEventListener("click", (event) => {
    // A screen reader's click may have no detail, and no press before it.
    const stop = event.detail && press ? press.stop : stopOf(event);
    press = null;
    if (stop) hand.choose(stop);
  });

  table.root.addEventListener("pointerdown", (event) => {
    press = { stop: stopOf(event) };
    const node = event.target.closest(".card.reachable");
    if (!node || event.button !== 0 || !event.isPrimary) return;
    drag = { card: node.dataset.card, start: event, run: null };
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.start.pointerId) return;
    const [dx, dy] = [event.clientX - drag.start.clientX, event.clientY - drag.start.clientY];
    if (!drag.run && Math.hypot(dx, dy) < SLACK) return;
    press = { stop: null };
    drag.run ??= lift(drag.card);
    for (const { node, x, y } of drag.run) moveTo(node, { x: x + dx, y: y + dy });
    drag.at = { x: drag.run[0].x + dx, y: drag.run[0].y + dy };
  });

  // Chromium would take a quick drag for a fling, and spend the next tap on stopping it.
  const keepTouch = (event) => drag?.run && event.preventDefault();
  table.root.addEventListener("touchmove", keepTouch, { passive: false });

  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => {
      if (event.pointerId !== drag?.start.pointerId) return;
      const ended = drag;
      drag = null;
      if (ended.run) drop(ended, type === "pointerup" ? pileMeant(ended.at, event) : null);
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

  /** The nearest pile, legal or not. Some aim the finger and some the card, so both count. */
  function pileMeant(corner, finger) {
    const { width } = table.layout;
    const room = table.root.getBoundingClientRect();
    const aim = {
      x: (finger.clientX - room.left + corner.x + width / 2) / 2,
      y: (finger.clientY - room.top + corner.y + (HEIGHT * width) / 2) / 2,
    };
    const distance = (pile) => distanceTo(pile, width, aim);
    const [nearest] = table.piles.toSorted((one, other) => distance(one) - distance(other));
    return distance(nearest) <= REACH * width ? nearest : null;
  }

  async function drop({ card, run }, pile) {
    for (const { node } of run) node.classList.remove("dragged");
    table.unmark();
    const isLegal = targetsOf(table.board, card).includes(pile?.target);
    if (isLegal) await session.play(`${card}-${pile.target}`);
    table.redraw(); // Unless the move was made, the cards fly back.
  }
}

/** From a point to the edge of a pile; 0 inside it. A column reaches to the foot of the table. */
function distanceTo(pile, width, { x, y }) {
  const right = (pile.cards.at(-1) ?? pile).x + width;
  const bottom = pile.isColumn ? Infinity : pile.y + HEIGHT * width;
  return Math.hypot(Math.max(pile.x - x, x - right, 0), Math.max(pile.y - y, y - bottom, 0));
}
