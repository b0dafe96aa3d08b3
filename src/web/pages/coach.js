// Practising the bishop and knight mate.

import * as api from "./api.js";
import { runBout } from "./bout.js";
import { byId, field, reporting } from "./dom.js";

const again = await runBout("coach", ["level", "difficulty"], (fen, moves, { signal }) => {
  const query = new URLSearchParams({ level: field("level").value, moves: moves.join() });
  query.set(fen ? "fen" : "difficulty", fen || field("difficulty").value);
  return api.practice(query, signal);
});
byId("level").addEventListener("change", reporting(again));
