// The pictures on cards and empty places, put together from the parts in art/deck.svg.

export const HEIGHT = 1.4; // Of a card, in card widths.
export const SMALL_WIDTH = 76; // In pixels. A narrower card shows its compact face.

// The pips of a card's upper half, which are repeated upside down, and those that are not.
const pair = (y) => [
  [33.5, y],
  [66.5, y],
];
const PIPS = {
  2: { twice: [[50, 30]] },
  3: { twice: [[50, 30]], once: [[50, 70]] },
  4: { twice: pair(30) },
  5: { twice: pair(30), once: [[50, 70]] },
  6: { twice: pair(30), once: pair(70) },
  7: { twice: pair(30), once: [...pair(70), [50, 50]] },
  8: { twice: [...pair(30), [50, 50]], once: pair(70) },
  9: { twice: [...pair(28), ...pair(56)], once: [[50, 70]] },
  T: { twice: [...pair(28), ...pair(56), [50, 42]] },
};

const part = (name, x = 0, y = 0, scale = 1) =>
  `<use href="#${name}" transform="translate(${x} ${y}) scale(${scale})"/>`;
const pip = (suit, x, y, scale) =>
  `<g fill="currentColor">${part(`suit-${suit}`, x, y, scale)}</g>`;
const index = (rank, x, y, scale) => `<g class="stroke">${part(`rank-${rank}`, x, y, scale)}</g>`;
const bothWays = (half) => `${half}<g transform="rotate(180 50 70)">${half}</g>`;
const picture = (parts) => `<svg viewBox="0 0 100 140" aria-hidden="true">${parts}</svg>`;
const isCourt = (rank) => "JQK".includes(rank);

function middle(rank, suit) {
  if (rank === "A") return pip(suit, 50, 70, 2.6);
  if (isCourt(rank)) {
    return `<rect class="frame" x="22" y="14" width="56" height="112" rx="3"/>
      ${bothWays(part(`court-${rank}`) + pip(suit, 29.5, 23, 0.52))}
      <rect class="belt" x="24" y="68.5" width="52" height="3"/>`;
  }
  const { twice, once = [] } = PIPS[rank];
  const pips = (places) => places.map(([x, y]) => pip(suit, x, y, 0.96)).join("");
  return bothWays(pips(twice)) + pips(once);
}

function fullFace(rank, suit) {
  // The second small suit still shows when a long column covers the first.
  const corners =
    index(rank, 6.5, 7, 0.86) + pip(suit, 11.7, 32, 0.56) + pip(suit, 88.5, 13.5, 0.56);
  return bothWays(corners) + middle(rank, suit);
}

function compactFace(rank, suit) {
  const figure = isCourt(rank) ? part(`court-${rank}`, -32.5, 22, 1.65) : pip(suit, 50, 94, 3.2);
  return index(rank, 12, 10, 1.75) + pip(suit, 75, 25.5, 1.7) + figure;
}

const edgeFace = (rank, suit) => index(rank, 12, 10, 1.75) + pip(suit, 21, 60, 1.5);

/** A small card trades its pips for one large suit, or for a small one if only its edge shows. */
export function faceOf([rank, suit], { isSmall, edgeOnly }) {
  const smallFace = edgeOnly ? edgeFace : compactFace;
  return picture((isSmall ? smallFace : fullFace)(rank, suit));
}

export const BACK = picture(part("card-back"));

/** What an empty place can show. */
export const EMBLEMS = {
  suit: (suit) => picture(pip(suit, 50, 70, 2.2)),
  rank: (rank) => picture(index(rank, 36.8, 50.2, 2.2)),
  again: picture(`<path class="stroke" transform="translate(50 70) scale(2)"
    d="M9.5 -5.5A11 11 0 1 0 11 2M10.5 -12V-5H3.5"/>`),
  cross: picture(
    `<path class="stroke" transform="translate(50 70) scale(2)" d="M-6 -6 6 6M6 -6 -6 6"/>`,
  ),
};
