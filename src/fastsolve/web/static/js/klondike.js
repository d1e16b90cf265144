// Where Klondike's cards lie. table.js describes a layout.
//
// A board that why.js has laid open also says how many cards of each column it has `turnedUp`, and
// which it has `laidOut` from the stock and the waste.

import { EMBLEMS, HEIGHT, SMALL_WIDTH } from "./faces.js";
import { RANKS, SUITS, counted, suitName } from "./notation.js";

// Lengths in card widths.
const WASTE_FAN = 0.4;
const STOCK_RISE = 0.0015;
const LEAST_DOWN_STEP = 0.07;
const RANK_DEPTH = { full: 0.25, compact: 0.46 }; // How much of each face must show.

const LAID_OUT_SHARE = 0.2; // Of the table's height.

export function klondikeLayout(board, room) {
  const isLow = room.height < 420 && room.width > 1.25 * room.height;
  const arrange = isLow ? beside : above;
  if (!board.laidOut?.length) return pilesLayout(board, room, arrange);
  const y = (1 - LAID_OUT_SHARE) * room.height;
  const layout = pilesLayout(board, { ...room, height: y }, arrange);
  layout.rows.push([laidOutPile(board, y, layout.width, room)]);
  return layout;
}

function pilesLayout(board, room, arrange) {
  const { width, stock, waste, foundation, column } = arrange(board, room);
  const spare = room.height - column(0).y - HEIGHT * width - 4;
  const upper = [
    stockPile(board, stock, width),
    wastePile(board, waste, width),
    ...SUITS.map((_, index) => foundationPile(board, index, foundation(index))),
  ];
  const columns = board.columns.map((_, index) =>
    columnPile(board, index, column(index), width, spare),
  );
  return { width, rows: [upper, columns], trays: [] };
}

/** The usual arrangement: the columns lie under the other piles. */
function above(board, room) {
  const widest = Math.min(room.width / 7.6, room.height / (2 * HEIGHT + 3.1), 150);
  const width = readableWidth(board, widest, room.height, 2 * HEIGHT + 0.4);
  const xOf = spread(7, width, room);
  const y = 0.16 * width;
  return {
    width,
    stock: { x: xOf(0), y },
    waste: { x: xOf(1), y },
    foundation: (index) => ({ x: xOf(3 + index), y }),
    column: (index) => ({ x: xOf(index), y: 2 * y + HEIGHT * width }),
  };
}

/** For a phone on its side: the columns have the whole height, between the other piles. */
function beside(board, room) {
  const fan = (board.draw - 1) * WASTE_FAN;
  const widest = Math.min(room.width / (10.6 + fan), room.height / (4 * HEIGHT + 0.4));
  const width = readableWidth(board, widest, room.height, HEIGHT + 0.2);
  const xOf = spread(9.5 + fan, width, room);
  const yOf = (row) => (0.08 + row * (HEIGHT + 0.08)) * width;
  return {
    width,
    stock: { x: xOf(0), y: yOf(0) },
    waste: { x: xOf(0), y: yOf(1) },
    foundation: (index) => ({ x: xOf(8.5 + fan), y: yOf(index) }),
    column: (index) => ({ x: xOf(1.25 + fan + index), y: yOf(0) }),
  };
}

/** The widest cards that show every rank, if all but the fans takes `fixed` widths of `height`. */
function readableWidth({ columns, faceDown }, widest, height, fixed) {
  const fitting = (upStep) => {
    const fans = columns.map(
      ({ length }, index) =>
        faceDown[index] * LEAST_DOWN_STEP + (length - faceDown[index] - 1) * upStep,
    );
    return Math.min(widest, height / (fixed + Math.max(...fans)));
  };
  const full = fitting(RANK_DEPTH.full);
  return full >= SMALL_WIDTH ? full : fitting(RANK_DEPTH.compact);
}

/** The left edge of each of `count` cards, side by side in the middle of the table. */
function spread(count, width, room) {
  const gap = Math.min((room.width - count * width) / (count + 1), 0.26 * width);
  const left = (room.width - count * width - (count - 1) * gap) / 2;
  return (index) => left + index * (width + gap);
}

function stockPile({ stock, moves }, { x, y }, width) {
  const cards = stock.toReversed().map((card, depth) => {
    const rise = depth * STOCK_RISE * width;
    return { card, x: x - rise / 2, y: y - rise, down: true, buried: depth > 0 };
  });
  const emblem = moves.includes("turn") ? EMBLEMS.again : EMBLEMS.cross;
  const name = `stock, ${counted(stock.length, "card")}`;
  return { id: "stock", look: "stock", name, move: "turn", emblem, x, y, cards };
}

function wastePile({ waste, draw }, { x, y }, width) {
  const firstFanned = Math.max(waste.length - draw, 0);
  const cards = waste.map((card, depth) => ({
    card,
    x: x + Math.max(depth - firstFanned, 0) * WASTE_FAN * width,
    y,
    reachable: depth === waste.length - 1,
    buried: depth < firstFanned,
    edgeOnly: draw > 1 && depth < waste.length - 1,
  }));
  return { id: "waste", name: "waste", x, y, cards };
}

function laidOutPile({ laidOut }, y, width, room) {
  const gaps = laidOut.length - 1;
  const step = Math.min((room.width - 1.2 * width) / gaps, 1.1 * width);
  const x = (room.width - width - gaps * step) / 2;
  const cards = laidOut.map((card, index) => ({ card, x: x + index * step, y }));
  return { id: "laid-out", name: "from the stock and the waste", x, y, cards };
}

function foundationPile({ foundations }, index, { x, y }) {
  const suit = SUITS[index];
  const height = RANKS.indexOf(foundations[index]?.[0]) + 1;
  const cards = RANKS.slice(0, height).map((rank, depth) => ({
    card: rank + suit,
    x,
    y,
    reachable: depth === height - 1,
    buried: depth > 0,
  }));
  const name = `${suitName(suit)} foundation`;
  return { id: `F${suit}`, name, target: "F", suit, emblem: EMBLEMS.suit(suit), x, y, cards };
}

/** A column fans out as far as the spare height lets it; its face-down cards give way first. */
function columnPile({ columns, faceDown, turnedUp = [] }, index, { x, y }, width, spare) {
  const hidden = faceDown[index];
  const covered = Math.max(columns[index].length - hidden - 1, 0);
  const roomy = spare > 5 * width;
  const wanted = (roomy ? 0.6 : width < SMALL_WIDTH ? 0.48 : 0.41) * width;
  const downStep = Math.min(
    (roomy ? 0.28 : 0.14) * width,
    Math.max((spare - covered * wanted) / (hidden || 1), LEAST_DOWN_STEP * width),
  );
  const upStep = Math.min(wanted, (spare - hidden * downStep) / (covered || 1));
  const cards = columns[index].map((card, depth) => ({
    card,
    x,
    y: y + Math.min(depth, hidden) * downStep + Math.max(depth - hidden, 0) * upStep,
    down: depth < hidden,
    dim: depth < turnedUp[index],
    reachable: depth >= hidden,
  }));
  const id = String(index + 1);
  const name = hidden ? `column ${id}, ${hidden} face down` : `column ${id}`;
  return { id, name, target: id, isColumn: true, x, y, cards };
}
