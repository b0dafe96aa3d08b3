// The cards beside the board.

import { sentence } from "./api.js";
import { byId, field, html, withCode } from "./dom.js";
import { clockOf, isWhitesTurn } from "./placement.js";
import { Plot } from "./plot.js";

export const LIMIT = 100;

/** @param {Value} value */
export function inWords({ outcome, mate_in }) {
  if (outcome === "draw") return "Draw";
  if (mate_in === 0) return "Checkmated";
  return `${outcome === "win" ? "Mate" : "Mated"} in ${mate_in}`;
}

/** @param {View} view Whether it is a legal position that no table holds. */
export const isBeyond = (view) => !view.report && Boolean(view.can_analyse);

/**
 * @param {View} view
 * @param {Analysis | undefined} analysis
 * @param {string} mode
 * @param {string | undefined} end How the game has ended, if that comes before any value.
 */
export function showVerdict(view, analysis, mode, end) {
  const turn = `${isWhitesTurn(view.fen) ? "White" : "Black"} to move, at clock ${clockOf(view.fen)}`;
  let { verdict, explanation } = view.report
    ? view
    : (analysis ?? { verdict: "", explanation: "" });
  if (end) [verdict, explanation] = [end.slice(0, -1), "The game is over."];
  else if (view.report && mode === "play") explanation = "";
  else if (isBeyond(view)) verdict ||= mode === "analyse" ? "Thinking" : "Beyond the tables";
  else if (!view.report) {
    [verdict, explanation] = [
      view.legal.length ? "No answer" : "Not a legal position",
      sentence(view.problem),
    ];
  }
  byId("turn").textContent = end ? "" : turn;
  byId("verdict").textContent = verdict;
  byId("brief").textContent = end ? verdict : `${verdict} · ${turn}`;
  byId("explanation").replaceChildren(...withCode(explanation));
  byId("no-table").hidden =
    view.report !== undefined || !isBeyond(view) || Boolean(view.missing) || mode === "play";
  if (!view.report) byId("no-table").replaceChildren(...withCode(sentence(view.problem)));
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

/** @type {(view: View, analysis: Analysis | undefined, play: (...steps: Step[]) => void) => void} */
export function showMoves(view, analysis, play) {
  /** @type {(move: {uci: string, san: string}, ...cells: HTMLElement[]) => HTMLElement} */
  const row = (move, ...cells) =>
    html(
      "button",
      { click: () => play(...view.legal.filter((step) => step.uci === move.uci)) },
      html("b", {}, move.san),
      ...cells,
    );
  const rows = view.report
    ? view.report.moves.map((move, at) =>
        row(
          move,
          html("span", { class: `badge ${move.outcome}` }, inWords(move)),
          html("span", { class: move.judgement }, view.remarks[at] ?? ""),
          html("span", { class: "quiet" }, move.zeroing ? "clock to 0" : ""),
        ),
      )
    : (analysis?.report.moves ?? []).map((move, at) =>
        row(
          move,
          html("span", { class: `badge wide ${move.outcome}` }, analysis?.worths[at] ?? ""),
          html("span", {}),
        ),
      );
  byId("moves").replaceChildren(...rows);

  const { resets = [], zugzwangs = [], clock_effect = null } = view.report ?? {};
  const signs = (/** @type {number} */ ply) =>
    (resets.includes(ply) ? "↺" : "") + (zugzwangs.includes(ply) ? "⊙" : "");
  byId("line").replaceChildren(...lineButtons(lineOf(view, analysis), play, signs, Infinity));
  byId("line-title").textContent = view.report ? "Best line" : "Line";
  byId("line-key").hidden = resets.length + zugzwangs.length === 0;
  const fresh = (view.report && view.fresh_line?.slice(0, clock_effect?.plies_needed)) || [];
  byId("fresh-line").replaceChildren(
    ...lineButtons(fresh, play, () => "", clock_effect?.plies_left ?? 0),
  );
}

/**
 * @param {Step[]} steps
 * @param {(...steps: Step[]) => void} play
 * @param {(ply: number) => string} signs
 * @param {number} playable The rest come too late.
 */
function lineButtons(steps, play, signs, playable) {
  return steps.map((step, at) =>
    html(
      "button",
      { click: () => play(...steps.slice(0, at + 1)), disabled: at < playable ? undefined : "" },
      html("span", { class: "quiet" }, at === 0 || !step.number.endsWith("...") ? step.number : ""),
      step.san,
      html("span", { class: "quiet" }, signs(at)),
    ),
  );
}

/** @type {(view: View, analysis: Analysis | undefined) => Step[]} */
export const lineOf = (view, analysis) => (view.report ? view.line : (analysis?.line ?? []));
