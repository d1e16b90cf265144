// The keyboard on the table. One card or slot is in the tab order, and the arrows choose which.

import { isDialogOpen } from "./dom.js";

export function listenToKeyboard(table, hand) {
  let current = null; // The element in the tab order.
  let pileId = null; // Its pile, where the focus stays when the card leaves.
  let hasFocus = false;

  function select(stop) {
    if (current?.hasAttribute("tabindex")) current.tabIndex = -1;
    [current, pileId] = [stop, stop.dataset.pile];
    stop.tabIndex = 0;
  }

  table.root.addEventListener("focusin", (event) => {
    hasFocus = true;
    select(event.target);
  });
  // A card that is turned face down loses the focus to nothing; the table then keeps it.
  table.root.addEventListener("focusout", (event) => (hasFocus = !event.relatedTarget));

  table.addEventListener("draw", () => {
    const stops = table.stops(table.piles.find((pile) => pile.id === pileId) ?? table.piles[0]);
    select(stops.includes(current) ? current : stops.at(-1));
    if (hasFocus) current.focus({ preventScroll: true });
  });

  document.addEventListener("keydown", (event) => {
    if (!current || table.root.inert || isDialogOpen()) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const onTable = table.root.contains(event.target);
    if (event.key.startsWith("Arrow")) {
      (onTable ? neighbour(event.key) : current).focus({ focusVisible: true });
    } else if (event.key === "Escape") {
      hand.putBack();
    } else if (onTable && (event.key === "Enter" || event.key === " ")) {
      if (event.shiftKey && current.dataset.card) hand.pickUp(current.dataset.card);
      else hand.choose(current);
    } else {
      return;
    }
    event.preventDefault();
  });

  /** Left and right go from pile to pile; up and down go through a pile, then to the next row. */
  function neighbour(key) {
    const { rows } = table.layout;
    const pile = table.pileOf(current);
    const rowIndex = rows.findIndex((row) => row.includes(pile));
    const step = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
    if (key === "ArrowLeft" || key === "ArrowRight") {
      const { piles } = table;
      return table.stops(piles.at((piles.indexOf(pile) + step) % piles.length)).at(-1);
    }
    const stops = table.stops(pile);
    const inPile = stops[stops.indexOf(current) + step];
    if (inPile && !hand.card) return inPile;
    const distance = (other) => Math.abs(other.x - pile.x);
    const nearest = rows[rowIndex + step]?.toSorted((a, b) => distance(a) - distance(b))[0];
    return nearest ? table.stops(nearest).at(step > 0 && !hand.card ? 0 : -1) : current;
  }
}
