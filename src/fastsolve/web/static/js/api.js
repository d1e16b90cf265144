// Requests to the server, which knows the rules and remembers nothing.

import { whileThinking } from "./notice.js";

/** The server understood a request and turned it down. */
export class Refusal extends Error {}

export const ask = (action, fields) => whileThinking(post(action, fields));

async function post(action, fields) {
  let response, reply;
  try {
    response = await fetch(`api/${action}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(fields),
    });
    reply = await response.json();
  } catch {
    throw new Error("The server does not answer. Is “fastsolve play” still running?");
  }
  if (response.ok) return reply;
  throw response.status === 400 ? new Refusal(reply.error) : new Error(reply.error);
}
