// The elements on the table, one at a time: cards, slots and trays.

import { element, prefersStillness, setAttributes } from "./dom.js";
import { BACK, faceOf } from "./faces.js";
import { capitalized, cardName } from "./notation.js";

export const MARKS = ["hinted", "welcoming", "held", "named"];
export const ALOFT = 100; // Added to the z-index of a card in the air.
const CARD_LOOKS = ["down", "reachable", "buried", "seated", "dim"];
const FLIGHT_MS = 280;

const pictures = new WeakMap();

export function cardElement(card) {
  const node = element("div", { className: "DH".includes(card[1]) ? "card red" : "card" });
  node.dataset.card = card;
  return node;
}

export function trayElement(tray) {
  const node = element("div", { className: "tray" });
  Object.assign(node.style, { width: `${tray.width}px`, height: `${tray.height}px` });
  moveTo(node, tray);
  return node;
}

export function drawSlot(node, pile) {
  const marks = MARKS.filter((mark) => node.classList.contains(mark));
  node.className = ["slot", pile.look, ...marks].join(" ");
  node.dataset.pile = pile.id;
  const isStop = !pile.cards.some((place) => place.reachable);
  label(node, isStop && capitalized(pile.look ? pile.name : `${pile.name}, empty`));
  paint(node, pile.emblem ?? "");
  moveTo(node, pile);
}

export function drawCard(node, place, { pile, layer, isSmall, delayMs }) {
  if (!prefersStillness()) {
    const zIndex = ALOFT + layer;
    if (node.dataset.pile !== pile.id) node.animate({ zIndex: [zIndex, zIndex] }, FLIGHT_MS);
    if (node.classList.contains("down") !== Boolean(place.down)) {
      const turning = [{ transform: "scaleX(0.1)" }, { transform: "scaleX(1)" }];
      node.animate(turning, { duration: 180, easing: "ease-out", composite: "add" });
    }
  }
  node.dataset.pile = pile.id;
  Object.assign(node.style, { zIndex: layer, transitionDelay: `${delayMs}ms` });
  for (const look of CARD_LOOKS) node.classList.toggle(look, Boolean(place[look]));
  label(node, place.reachable && `${cardName(place.card)}, ${pile.name}`);
  paint(node, place.down ? BACK : faceOf(place.card, { isSmall, edgeOnly: place.edgeOnly }));
  moveTo(node, place);
}

export function moveTo(node, { x, y, angle = 0 }) {
  node.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) rotate(${angle}turn)`;
}

/** The markup comes from faces.js alone, never from a player or the server. */
function paint(node, markup) {
  if (pictures.get(node) !== markup) node.innerHTML = markup;
  pictures.set(node, markup);
}

/** Without a name, an element is hidden from screen readers: they must not tell a hidden card. */
function label(node, name) {
  setAttributes(node, {
    role: name ? "button" : null,
    "aria-label": name || null,
    "aria-hidden": name ? null : "true",
    tabindex: name ? (node.getAttribute("tabindex") ?? "-1") : null,
  });
}
