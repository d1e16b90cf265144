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
