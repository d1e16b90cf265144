// The dialogs that deal a new game and open a named one.

import { byId, chosenIn } from "./dom.js";

const VARIANTS = {
  klondike: { kind: "klondike" },
  "draw-three": { kind: "klondike", draw: 3 },
  jungle: { kind: "jungle" },
};

export function setUpDialogs(dealer, session) {
  for (const dialog of document.querySelectorAll("dialog")) closeOnBackdrop(dialog);

  // The next deal is offered with the draw of this one.
  session.addEventListener("change", () => {
    const { draw } = session.state.board;
    for (const choice of document.querySelectorAll(`.draw [value="${draw}"]`)) {
      choice.checked = true;
    }
  });

  byId("new-dialog").onclick = ({ target, currentTarget: dialog }) => {
    const button = target.closest("button");
    if (!button) return;
    dialog.close();
    const { kind, level } = button.dataset;
    if (kind === "klondike") dealer.deal(kind, level, Number(chosenIn("new-draw")));
    else if (kind) dealer.deal(kind);
  };

  const opening = (action, field, input) => async (event) => {
    event.preventDefault();
    byId("open-error").textContent = "";
    const variant = VARIANTS[chosenIn("variant")];
    const objection = await dealer.open(action, { ...variant, [field]: input.value });
    if (!objection) return byId("open-dialog").close();
    byId("open-error").textContent = `This cannot be opened: ${objection}`;
    byId("open-error").scrollIntoView({ block: "nearest" });
  };
  byId("number-form").onsubmit = opening("number", "number", byId("number"));
  byId("paste-form").onsubmit = opening("paste", "text", byId("pasted"));
  // The caret follows a paste to its end, where there may be only empty lines.
  byId("pasted").onpaste = ({ target }) => requestAnimationFrame(() => (target.scrollTop = 0));
  byId("open-dialog").onclose = () => (byId("open-error").textContent = "");
}

/** Open a dialog at the draw that is chosen: on the other, the focus would look like a choice. */
export function openAtDraw(dialog) {
  dialog.showModal();
  dialog.querySelector(".draw :checked").focus();
}

function closeOnBackdrop(dialog) {
  dialog.addEventListener("mousedown", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
}
