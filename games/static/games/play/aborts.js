// Who called a round off. A Game says so only until its next change, such as an offer of a rematch.

import * as saved from "./saved.js";

const noted = saved.list("noughts.aborts");

/** Returns the `last_change` that called this round off, or an empty object if the page never saw it. */
export function causeOfAbort({ id, round }) {
  const prefix = `${id}/${round}/`;
  const found = noted.all().find((entry) => entry.startsWith(prefix));
  const [type, by] = found?.slice(prefix.length).split("/") ?? [];
  return { type, by };
}

export function noteAbort({ id, round, ending, remote }) {
  const { type, by } = remote?.last_change ?? {};
  const isCause = ending === "aborted" && ["aborted", "timed_out"].includes(type) && by;
  if (isCause) noted.add(`${id}/${round}/${type}/${by}`);
}
