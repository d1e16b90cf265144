// Hints: the next good move, or the way back from a lost position.

import { counted, moveName } from "./notation.js";
import { notify } from "./notice.js";

export function giveHint(table, session) {
  return session.inPlay(async () => {
    const { board, played } = session.state;
    const { game, verdict, move, keep, neverWinnable } = await session.ask("hint");
    // The game has the same moves, and now the plan for the next hint.
    Object.assign(session.state, { game, hinted: move });
    if (move) {
      table.markMove(move);
      notify(`Hint: ${moveName(move, board)}.`);
    } else if (verdict === "unknown") {
      notify("The solver found no win in time, nor a proof that there is none.");
    } else if (neverWinnable) {
      notify("This position cannot be won, and the deal never could be.");
    } else if (keep === null) {
      notify("This position cannot be won. The solver could not tell in time if it ever could.");
    } else {
      notify(
        `This position cannot be won. The win slipped away ${counted(played - keep, "move")} ago.`,
        {
          "Go back there": () => session.rewind(keep),
        },
      );
    }
  });
}
