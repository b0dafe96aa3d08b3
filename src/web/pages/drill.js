// Drills of any ending in the tables.

import * as api from "./api.js";
import { runBout } from "./bout.js";
import { offerBuild } from "./building.js";
import { byId, field, html, say } from "./dom.js";
import { forGood } from "./keeping.js";

/** @param {string | undefined} fen A drill has failed to begin: its table may be missing. */
async function offerItsTable(fen) {
  const view = fen ? await api.view(fen) : undefined;
  const name = view ? (!view.report && view.missing) || "" : field("material").value.trim();
  const status = name ? await api.buildStatus(name) : undefined;
  const retry = () => location.assign(fen ? api.withFen("/drill", fen) : "/drill?new");
  offerBuild(byId("build"), status && !status.is_built ? status.material : "", retry);
}

await runBout(
  "drill",
  ["material", "goal", "difficulty"],
  async (fen, moves, { isNew, signal }) => {
    const [material, goal, difficulty] = ["material", "goal", "difficulty"].map(
      (id) => field(id).value,
    );
    const request = {
      fen,
      moves: moves.join(),
      material: fen ? "" : material,
      goal,
      difficulty,
      is_new: isNew,
    };
    const drill = await api
      .drill({ ...request, deck: forGood.get("missed") ?? [] }, signal)
      .catch((error) => {
        if (!signal.aborted) offerItsTable(fen).catch(() => undefined);
        throw error;
      });
    forGood.set("missed", drill.deck);
    const count = drill.deck.length;
    say(
      "missed",
      count ? `${count} missed ${count === 1 ? "position" : "positions"} will come back.` : "",
    );
    return drill;
  },
);

const tables = await api.tables().catch(() => []);
byId("materials").append(...tables.map((table) => html("option", { value: table.material })));
