// Hints: the next good move, or the way back from a lost position.

import { counted, moveName } from "./notation.js";
import { notify } from "./notice.js";

/** A hint that sees every card. */
export function giveHint(table, session) {
  return session.inPlay(async () => {
    const { game, verdict, move, ...past } = await session.ask("hint");
    // The game has the same moves, and now the plan for the next hint.
    Object.assign(session.state, { game, hinted: move });
    if (move) {
      table.markMove(move);
      notify(`Hint: ${moveName(move, session.state.board)}.`);
    } else if (verdict === "unknown") {
      notify("The solver found no win in time, nor a proof that there is none.");
    } else {
      tellLoss(session, past);
    }
  });
}

/** A hint that sees no face-down card of the columns. It proves nothing, and claims no more. */
export function giveFairHint(table, session) {
  return session.inPlay(async () => {
    const { board, advised = [] } = session.state;
    if (board.kind !== "klondike") return;
    const { move, plan, chance, stopped } = await session.ask("fair-hint", { plan: advised });
    Object.assign(session.state, { hinted: move, advised: move ? [move, ...plan] : [] });
    if (move) {
      table.markMove(move);
      notify(`Fair hint: ${moveName(move, board)}. Chance of winning: ${inPercent(chance)}.`);
    } else if (stopped) {
      notify("No fair hint was found in time.");
    } else {
      notify("The fair hint finds no way forward from here.");
    }
  });
}

/** An estimate is not rounded to a certainty. */
function inPercent(chance) {
  if (chance === 0 || chance === 1) return `${100 * chance}%`;
  return `about ${Math.min(Math.max(Math.round(100 * chance), 1), 99)}%`;
}

function tellLoss(session, { keep, neverWinnable }) {
  const offers = session.offersWhenLost();
  if (neverWinnable) {
    notify("This position cannot be won, and the deal never could be.", offers);
  } else if (keep === null) {
    const doubt = "The solver could not tell in time if it ever could.";
    notify(`This position cannot be won. ${doubt}`, offers);
  } else {
    const ago = counted(session.state.played - keep, "move");
    notify(`This position cannot be won. The win slipped away ${ago} ago.`, {
      "Go back there": () => session.rewind(keep),
      ...offers,
    });
  }
}
