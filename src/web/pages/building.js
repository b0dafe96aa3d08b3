// A missing table: what it costs, and its build.

import * as api from "./api.js";
import { html, reporting } from "./dom.js";

const POLL_MS = 500;

/**
 * Fills a card, and keeps it up to date until it is given another table.
 * @param {HTMLElement} card
 * @param {string} material With none, the card is hidden.
 * @param {() => unknown} onBuilt
 */
export function offerBuild(card, material, onBuilt) {
  if (card.dataset["material"] === material) return;
  card.dataset["material"] = material;
  card.hidden = true;
  if (!material) return;

  const [says, bar] = [html("p"), html("progress", { class: "gap", "aria-label": "Building" })];
  const act = (/** @type {() => Promise<unknown>} */ ask) => reporting(() => ask().then(update));
  const start = html(
    "button",
    { class: "primary", click: act(() => api.build(material)) },
    `Build ${material}`,
  );
  const cancel = html("button", { click: act(api.cancelBuild) }, "Cancel");
  card.replaceChildren(
    html("h2", {}, `The table ${material} is not installed`),
    says,
    html("div", { class: "row wrap" }, start, bar, cancel),
  );
  let timer = 0;

  async function update() {
    clearTimeout(timer);
    const status = await api.buildStatus(material).catch(() => undefined);
    if (!says.isConnected || card.dataset["material"] !== material) return;
    if (!status || status.running) timer = setTimeout(update, POLL_MS);
    if (!status) return;
    const { running, failure, cost, may_build, is_built } = status;
    if (is_built) {
      offerBuild(card, "", onBuilt);
      return void reporting(onBuilt)();
    }
    const offer = `With the tables that it needs, it takes ${cost}.`;
    says.textContent = running
      ? `Building ${running.material}, and now at ${running.table}. It goes on if you leave this page.`
      : [
          failure && api.sentence(failure),
          offer,
          !may_build && "Only the user of the server's own computer can build it.",
        ]
          .filter(Boolean)
          .join(" ");
    const hadFocus = card.contains(document.activeElement);
    bar.value = running?.share ?? 0;
    [card.hidden, bar.hidden] = [false, !running];
    [start.hidden, cancel.hidden] = [Boolean(running) || !may_build, !running || !may_build];
    if (hadFocus) (running ? cancel : start).focus({ preventScroll: true });
  }
  void update();
}
