// Cards and moves: their tokens, and the words for them.

export const RANKS = [..."A23456789TJQK"];
export const SUITS = [..."CDHS"];
export const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));

const RANK_NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export const rankName = (rank) => RANK_NAMES[rank] ?? rank;
export const suitName = (suit) => SUIT_NAMES[suit];
export const cardName = ([rank, suit]) => `${rankName(rank)} of ${suitName(suit)}`;
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A token's card and target; neither for `turn` and `redeal`. */
export function halves(move) {
  const [card, target] = move.split("-");
  return target ? { card, target } : {};
}

export const targetsOf = (board, card) =>
  board.moves
    .map(halves)
    .filter((move) => move.card === card)
    .map((move) => move.target);

export const cardsFor = (board, target) =>
  board.moves
    .map(halves)
    .filter((move) => move.target === target)
    .map((move) => move.card);

export function targetName(target) {
  if (target === "F") return "its foundation";
  if (target.length === 1) return `column ${target}`;
  return `row ${target[0].toUpperCase()}, cell ${target.slice(1)}`;
}

/** What a verdict about this board must add, to claim no more than was proved. */
export const proviso = (board) => (board.redeals === 0 ? " without a redeal" : "");

/** A move that is about to be made on this board. */
export function moveName(move, board) {
  if (move === "redeal") return "Redeal";
  if (move === "turn") return board.stock.length ? "Turn the stock" : "Turn the waste over";
  const { card, target } = halves(move);
  return `${cardName(card)} to ${targetName(target)}`;
}

/** A move that has been made, and the cards that it brought to light. */
export function moveReport(move, before, after) {
  const { card } = halves(move);
  const shown = new Set(showing(before));
  const news = showing(after).filter((other) => other !== card && !shown.has(other));
  return [moveName(move, before), ...news.map((other) => `${cardName(other)} shows`)].join(". ");
}

function showing({ columns = [], faceDown, waste = [] }) {
  return [...columns.flatMap((column, index) => column.slice(faceDown[index])), ...waste.slice(-1)];
}
