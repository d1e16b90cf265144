// Small helpers for the document.

export const byId = (id) => document.getElementById(id);

/** A new element. Strings among the children become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Set attributes; null removes one. */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) target.removeAttribute(name);
    else target.setAttribute(name, value);
  }
}

/** The value of the radio button that is on in a group. */
export const chosenIn = (id) => byId(id).querySelector(":checked").value;

export const isDialogOpen = () => Boolean(document.querySelector("dialog[open]"));

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Leave time for cards to move, unless they do not. */
export async function pause(milliseconds) {
  if (!prefersStillness()) await new Promise((resolve) => setTimeout(resolve, milliseconds));
}
