// Where Jungle's cards lie. table.js describes a layout.

import { EMBLEMS, HEIGHT } from "./faces.js";
import { cardsFor, rankName, targetName } from "./notation.js";

// Lengths in card widths.
const GAP = 0.07;
const PADDING = 0.09;
const BETWEEN_TRAYS = 0.16;
const WIDEST_STRETCH = 1.14; // Of a tray, where the height decides the size of the cards.

/** Each row lies in a tray: in one line, or folded in two where that makes the cards larger. */
export function jungleLayout(board, room) {
  const cells = board.rows[0].length;
  const [flat, folded] = [1, 2].map((lines) => measure(cells, lines, room));
  const { width, perLine, stretch, tray } = folded.width > 1.15 * flat.width ? folded : flat;
  const between = Math.min((room.height - 4 * tray.height) / 5, 0.3 * width);
  const left = (room.width - tray.width) / 2;
  const top = (room.height - 4 * tray.height - 3 * between) / 2;

  const trays = board.rows.map((_, row) => ({
    ...tray,
    x: left,
    y: top + row * (tray.height + between),
  }));
  const rows = board.rows.flatMap((cards, row) => {
    const piles = cards.map((_, cell) =>
      cellPile(board, row, cell, {
        x: left + ((PADDING + (cell % perLine) * (1 + GAP) + 0.5) * stretch - 0.5) * width,
        y: trays[row].y + (PADDING + Math.floor(cell / perLine) * (HEIGHT + GAP)) * width,
      }),
    );
    return perLine < cells ? [piles.slice(0, perLine), piles.slice(perLine)] : [piles];
  });
  return { width, rows, trays };
}

function measure(cells, lines, room) {
  const perLine = Math.ceil(cells / lines);
  const across = perLine * (1 + GAP) - GAP + 2 * PADDING;
  const down = lines * (HEIGHT + GAP) - GAP + 2 * PADDING;
  const width = Math.min(
    room.width / (across + 2 * BETWEEN_TRAYS),
    room.height / (4 * down + 5 * BETWEEN_TRAYS),
    130,
  );
  const stretch = Math.min((room.width / width - 2 * BETWEEN_TRAYS) / across, WIDEST_STRETCH);
  const tray = { width: across * stretch * width, height: down * width };
  return { width, perLine, stretch, tray };
}

function cellPile(board, row, cell, { x, y }) {
  const id = "abcd"[row] + (cell + 1);
  const card = board.rows[row][cell];
  const pile = { id, target: id, name: targetName(id), x, y, cards: [] };
  if (card) {
    const seated = cell < board.seated[row];
    const name = seated ? `${pile.name}, seated` : pile.name;
    return { ...pile, name, look: "cell", cards: [{ card, x, y, reachable: true, seated }] };
  }
  const rank = cardsFor(board, id)[0]?.[0];
  if (!rank)
    return { ...pile, name: `dead gap, ${pile.name}`, look: "dead", emblem: EMBLEMS.cross };
  const name = `gap for any ${rankName(rank)}, ${pile.name}`;
  return { ...pile, name, look: "live", emblem: EMBLEMS.rank(rank) };
}
