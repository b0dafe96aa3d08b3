// The page that reviews pasted games.

import * as api from "./api.js";
import { Board, marksOf } from "./board.js";
import { byId, field, html, onClicks, onKeys, onSubmit, reporting } from "./dom.js";
import { LIMIT, inWords, withCode } from "./panels.js";
import { Plot } from "./plot.js";

const board = new Board(byId("board"));
/** @type {Upload} */
let source = { bytes: new Blob(), name: "", encoding: "" };
/** @type {GameReview[]} */
let games = [];
/** @type {JudgedMove[]} */
let moves = [];
let current = 0;

/** @param {Upload} pgn */
async function review(pgn) {
  games = await api.review(pgn);
  source = pgn;
  byId("games").replaceChildren(
    ...games.map((game, at) => html("option", { value: at }, game.title)),
  );
  byId("result").hidden = byId("annotated").hidden = false;
  showGame(
    Math.max(
      0,
      games.findIndex((game) => game.moves?.length),
    ),
  );
}

/** @param {number} number */
function showGame(number) {
  const { problem, summary = [], moves: judged = [] } = games[number] ?? {};
  moves = judged;
  field("games").value = String(number);
  const why = problem ? `It is skipped: ${problem}.` : "No move was played in a table position.";
  const sentences = moves.length ? summary : [why, ...summary];
  byId("summary").replaceChildren(
    ...sentences.map((text) => html("p", {}, ...(problem ? [text] : withCode(text)))),
  );
  byId("result").classList.toggle("empty", moves.length === 0);
  const row = (/** @type {JudgedMove} */ move, /** @type {number} */ at) =>
    html(
      "button",
      { click: () => select(at) },
      html("b", {}, move.written),
      html("span", { class: `badge ${move.after.outcome}` }, inWords(move.after)),
      html("span", { class: move.judgement }, move.cost),
      html("span", { class: "quiet" }, move.cost ? `best ${move.best}` : ""),
    );
  byId("moves").replaceChildren(...moves.map(row));
  select(
    Math.max(
      0,
      moves.findIndex((move) => move.moves_lost === null),
    ),
  );
}

/** @param {number} at */
function select(at) {
  current = Math.max(0, Math.min(moves.length - 1, at));
  const move = moves[current];
  if (!move) return;
  board.show(move.fen, [
    ...marksOf(move.best_uci, "hint"),
    ...(move.cost ? marksOf(move.uci, "wrong") : []),
  ]);
  const judgement = move.cost ? `${move.cost}; ${move.best} was best` : "best";
  byId("caption").replaceChildren(
    `${move.situation}. `,
    html("b", {}, move.written),
    `: ${judgement}. ${move.advice ?? ""}`,
  );
  byId("explore").setAttribute("href", api.withFen("/", move.fen));
  const list = byId("moves");
  list.querySelectorAll("button").forEach((row, at) => {
    row.ariaCurrent = String(at === current);
    if (
      at === current &&
      (row.offsetTop < list.scrollTop ||
        row.offsetTop + row.offsetHeight > list.scrollTop + list.clientHeight)
    ) {
      list.scrollTop = row.offsetTop - list.clientHeight / 2;
    }
  });
  drawPlots();
}

/** @param {(move: JudgedMove) => number | null} figure */
function series(figure) {
  return moves.flatMap((move, at) => {
    const value = figure(move);
    return value === null ? [] : [{ from: at, to: at, value }];
  });
}

function drawPlots() {
  const clock = series((move) => move.clock);
  const needed = series((move) => (move.spare === null ? null : LIMIT - move.spare));
  const mates = series((move) => move.before.mate_in);
  const values = (/** @type {{value: number}[]} */ runs) => runs.map((run) => run.value);

  const clocks = new Plot(
    byId("clock-plot"),
    "The clock, move by move",
    moves.length,
    [0, LIMIT, ...values(clock), ...values(needed)],
    select,
  );
  clocks.steps([{ from: 0, to: moves.length - 1, value: LIMIT }], "limit");
  clocks.steps(clock, "clock");
  clocks.steps(needed, "needed");
  const lengths = new Plot(
    byId("mate-plot"),
    "Moves to mate, move by move",
    moves.length,
    values(mates),
    select,
  );
  lengths.steps(mates, "mate");
  const tickEvery = 2 * Math.ceil(moves.length / 16);
  for (const [plot, runs] of /** @type {const} */ ([
    [clocks, needed],
    [lengths, mates],
  ])) {
    plot.cursor(current);
    moves.forEach((move, at) => at % tickEvery === 0 && plot.tick(at, String(move.number)));
    runs.forEach(
      (run) => moves[run.from]?.moves_lost === null && plot.dot(run.from, run.value, "blunder"),
    );
  }
}

async function download() {
  const href = URL.createObjectURL(await api.annotated(source));
  html("a", { href, download: "review.pgn" }).click();
}

function reviewText() {
  return review({ bytes: new Blob([field("pgn").value]), name: "", encoding: "" });
}

async function reviewFile() {
  const file = field("file").files?.[0];
  if (file) await review({ bytes: file, name: file.name, encoding: field("encoding").value });
}

onSubmit("pgn-form", reviewText);
byId("pgn").addEventListener("paste", () => setTimeout(reporting(reviewText)));
byId("file").addEventListener("change", reporting(reviewFile));
byId("encoding").addEventListener("change", reporting(reviewFile));
byId("games").addEventListener("change", () => showGame(Number(field("games").value)));
onClicks({
  back: () => select(current - 1),
  forward: () => select(current + 1),
  annotated: download,
});
onKeys({
  ArrowLeft: () => select(current - 1),
  ArrowRight: () => select(current + 1),
  Home: () => select(0),
  End: () => select(Infinity),
  f: () => board.flip(),
});
new ResizeObserver(() => moves.length && drawPlots()).observe(byId("pgn"));
