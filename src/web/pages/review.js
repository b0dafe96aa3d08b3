// The page that reviews pasted games, or a file of them.

import * as api from "./api.js";
import { Board, marksOf } from "./board.js";
import { offerBuild } from "./building.js";
import { showCollection } from "./collection.js";
import {
  Latest,
  byId,
  field,
  html,
  onClicks,
  onKeys,
  onSubmit,
  reporting,
  reveal,
  save,
  say,
  withCode,
} from "./dom.js";
import { thisTab, upload as keptUpload } from "./keeping.js";
import { inWords } from "./panels.js";
import { drawPlots } from "./review-plots.js";

const FILTERS = ["player", "material", "kind"];

const board = new Board(byId("board"));
const [reading, reviewing, advising] = [new Latest(), new Latest(), new Latest()];

/** @type {{source: Upload, collection: Collection} | undefined} */
let shown;
/** @type {JudgedMove[]} Those of the chosen game. */
let moves = [];
/** @type {{game?: number, move?: number, filter: Record<string, string>}} What is kept. */
let place = thisTab.get("review") ?? { filter: {} };

/** @param {Partial<typeof place>} change */
function keep(change) {
  place = { ...place, ...change };
  thisTab.set("review", place);
}

/** @param {Upload} source A new one, so nothing of the last stays. */
async function open(source) {
  [shown, moves, place] = [undefined, [], { filter: {} }];
  keep({});
  reviewing.cancel();
  for (const id of ["result", "annotated", "collection"]) byId(id).hidden = true;
  offerBuild(byId("build"), "", () => {});
  void keptUpload.set(source);
  await read(source);
  reveal(byId("collection").hidden ? "caption" : "reached");
}

/** @param {Upload} source */
async function read(source) {
  for (const id of FILTERS) field(id).value = place.filter[id] ?? "";
  const collection = await reading.run(async (signal) => {
    const tell = (/** @type {string} */ text) => {
      if (signal.aborted) return;
      say("status", text);
      byId("working").hidden = !text;
    };
    tell(`Reading ${source.name || "the text"}`);
    try {
      for await (const news of api.digest(source, place.filter, signal)) {
        if ("games" in news) return news;
        tell(`${news.read.toLocaleString("en")} games read`);
      }
      throw new Error("The answer was cut off.");
    } finally {
      tell("");
    }
  });
  if (!collection) return;
  shown = { source, collection };
  const { games, missing } = collection;
  byId("games").replaceChildren();
  games.forEach((game, at) => byId("games").append(html("option", { value: at }, game.title)));
  const download = async (/** @type {string} */ topic) =>
    save(await api.csv(source, place.filter, topic), `${topic}.csv`);
  showCollection(collection, reporting(goTo), reporting(download));
  byId("collection").hidden = games.length < 2;
  byId("result").hidden = byId("annotated").hidden = false;
  offerBuild(byId("build"), missing[0] ?? "", () => read(source));
  await showGame(
    place.game ??
      Math.max(
        0,
        games.findIndex((game) => game.text),
      ),
    place.move,
  );
}

/** @type {(game: number, fen: string) => Promise<void>} */
async function goTo(game, fen) {
  await showGame(game, fen);
  byId("result").scrollIntoView();
}

/**
 * @param {number} number
 * @param {number | string} [move] Its place or its position; with none, the first that changes the result.
 */
async function showGame(number, move) {
  const { text, problem: unread } = shown?.collection.games[number] ?? {};
  /** @type {GameReview | undefined} */
  const review = await reviewing.run(async (signal) =>
    text ? api.review(text, signal) : { problem: unread },
  );
  if (!review) return;
  const { problem, summary = [] } = review;
  moves = review.moves ?? [];
  keep({ game: number });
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
  const found = moves.findIndex((other) =>
    move === undefined ? other.moves_lost === null : other.fen === move,
  );
  select(typeof move === "number" ? move : found < 0 && move ? Infinity : found);
}

/** @param {number} at */
function select(at) {
  const current = Math.max(0, Math.min(moves.length - 1, at));
  const move = moves[current];
  if (!move) return;
  keep({ move: current });
  board.show(move.fen, [
    ...marksOf(move.best_uci, "hint"),
    ...(move.cost ? marksOf(move.uci, "wrong") : []),
  ]);
  const judgement = move.cost ? `${move.cost}; ${move.best} was best` : "best";
  byId("caption").replaceChildren(
    `${move.situation}. `,
    html("b", {}, move.written),
    `: ${judgement}.`,
  );
  void reporting(async () => {
    const advice = await advising.run(
      async (signal) => move.cost && api.advice(move.fen, move.uci, signal),
    );
    if (advice) byId("caption").append(` ${advice}`);
  })();
  byId("explore").setAttribute("href", api.withFen("/", move.fen));
  byId("drill").setAttribute("href", api.withFen("/drill", move.fen));
  byId("drill").hidden = move.before.outcome === "loss" || move.clock >= 100;
  const list = byId("moves");
  list.querySelectorAll("button").forEach((row, at) => {
    row.ariaCurrent = String(at === current);
    const isOutOfView =
      row.offsetTop < list.scrollTop ||
      row.offsetTop + row.offsetHeight > list.scrollTop + list.clientHeight;
    if (at === current && isOutOfView) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  });
  drawPlots(moves, current, select);
}

/** The file, unless the text has been changed since it was chosen. */
async function openChosen() {
  const [file, encoding] = [field("file").files?.[0], field("encoding").value];
  const text = field("pgn").value;
  if (file) return open({ bytes: file, name: file.name, encoding });
  if (!text && shown?.source.name) return open({ ...shown.source, encoding });
  return open({ bytes: new Blob([text]), name: "", encoding: "" });
}

const step = (/** @type {number} */ plies) => select((place.move ?? 0) + plies);

onSubmit("pgn-form", openChosen);
onSubmit("filters", async () => {
  const chosen = FILTERS.map((id) => [id, field(id).value.trim()]).filter(([, value]) => value);
  const before = place.filter;
  keep({ filter: Object.fromEntries(chosen) });
  if (!shown) return;
  await read(shown.source).catch((error) => {
    keep({ filter: before });
    throw error;
  });
});
byId("pgn").addEventListener("input", () => (field("file").value = ""));
byId("pgn").addEventListener("paste", () => setTimeout(reporting(openChosen)));
byId("file").addEventListener(
  "change",
  reporting(() => field("file").value && openChosen()),
);
byId("encoding").addEventListener(
  "change",
  reporting(() => (field("file").value || shown?.source.name) && openChosen()),
);
byId("games").addEventListener(
  "change",
  reporting(() => showGame(Number(field("games").value))),
);
onClicks({
  back: () => step(-1),
  forward: () => step(1),
  annotated: async () => shown && save(await api.annotated(shown.source), "review.pgn"),
});
onKeys({
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  Home: () => select(0),
  End: () => select(Infinity),
  f: () => board.flip(),
});
new ResizeObserver(() => moves.length && drawPlots(moves, place.move ?? 0, select)).observe(
  byId("pgn"),
);

await reporting(async () => {
  const source = await keptUpload.get();
  if (!source || reading.hasRun) return;
  field("encoding").value = source.encoding;
  if (!source.name) field("pgn").value = await source.bytes.text();
  await read(source);
})();
