// The cards beside the board.

import { sentence, withFen } from "./api.js";
import { byId, field, html } from "./dom.js";
import { clockOf, isWhitesTurn } from "./placement.js";
import { Plot } from "./plot.js";

export const LIMIT = 100;

/** @param {Value} value */
export function inWords({ outcome, mate_in }) {
  if (outcome === "draw") return "Draw";
  if (mate_in === 0) return "Checkmated";
  return `${outcome === "win" ? "Mate" : "Mated"} in ${mate_in}`;
}

/** @param {View} view */
export function showVerdict(view) {
  byId("turn").textContent =
    `${isWhitesTurn(view.fen) ? "White" : "Black"} to move, at clock ${clockOf(view.fen)}`;
  byId("verdict").textContent = view.report ? view.verdict : "No answer";
  byId("explanation").replaceChildren(
    ...withCode(view.report ? view.explanation : sentence(view.problem)),
  );
}

/** @param {string} text Commands in it stand between backticks. */
export function withCode(text) {
  return text.split("`").map((part, at) => (at % 2 ? html("code", {}, part) : part));
}

/** @type {(view: View, setClock: (clock: number) => void) => void} */
export function showLadder(view, setClock) {
  const [clock, ladder] = [clockOf(view.fen), view.report?.ladder ?? []];
  byId("clock-value").textContent = String(clock);
  field("clock").value = String(clock);
  byId("plot").hidden = !view.report;

  const mates = ladder.flatMap((run) =>
    run.mate_in === null ? [] : [{ ...run, value: run.mate_in }],
  );
  const plot = new Plot(
    byId("plot"),
    "Moves to mate at each clock",
    LIMIT + 1,
    mates.map((run) => run.value),
    setClock,
  );
  plot.steps(mates, "mate");
  plot.band((mates.at(-1)?.to ?? -1) + 1, LIMIT, "Draw");
  plot.cursor(Math.min(clock, LIMIT));
  if (typeof view.report?.mate_in === "number")
    plot.dot(Math.min(clock, LIMIT), view.report.mate_in, "now");
  for (let tick = 0; tick <= LIMIT; tick += 20) plot.tick(tick, String(tick));

  const chip = (/** @type {Run} */ run) =>
    html(
      "button",
      {
        "aria-current": String(run.from <= clock && clock <= run.to),
        click: () => setClock(run.from),
      },
      html(
        "span",
        { class: "quiet" },
        run.from === run.to ? `${run.from}` : `${run.from}–${run.to}`,
      ),
      ` ${inWords(run)} `,
      html("b", {}, run.best ?? ""),
    );
  byId("ladder").replaceChildren(...ladder.map(chip));
}

/** @type {(view: View, play: (...steps: Step[]) => void) => void} */
export function showMoves(view, play) {
  if (!view.report) return;
  const rows = view.report.moves.map((move, at) =>
    html(
      "button",
      { click: () => play(...view.legal.filter((step) => step.uci === move.uci)) },
      html("b", {}, move.san),
      html("span", { class: `badge ${move.outcome}` }, inWords(move)),
      html("span", { class: move.judgement }, view.costs[at] ?? ""),
      html("span", { class: "quiet" }, move.zeroing ? "clock to 0" : ""),
    ),
  );
  byId("moves").replaceChildren(...rows);

  const line = view.line.map((step, at) => {
    const number = at === 0 || !step.number.endsWith("...") ? step.number : "";
    return html(
      "button",
      { click: () => play(...view.line.slice(0, at + 1)) },
      html("span", { class: "quiet" }, number),
      step.san,
    );
  });
  byId("line").replaceChildren(...line);
  byId("download").setAttribute("href", withFen("/api/line.pgn", view.fen));
}
