// Hints: the next good move, or the way back from a lost position.

import { counted, moveName } from "./notation.js";
import { notify } from "./notice.js";

export function giveHint(table, session) {
  return session.inPlay(async () => {
    const { board, played } = session.state;
    const { game, verdict, move, keep } = await session.ask("hint");
    // The game has the same moves, and now the plan for the next hint.
    Object.assign(session.state, { game, hinted: move });
    if (move) {
      table.markMove(move);
      const offers = move === "redeal" ? { Redeal: () => session.play(move) } : {};
      notify(`Hint: ${moveName(move, board)}.`, offers);
    } else if (verdict === "unknown") {
      notify("The solver found no win in time, nor a proof that there is none.");
    } else if (keep === null) {
      notify("This position cannot be won, and the solver found no earlier one that can.");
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
