// The board's page: analysing, setting up, and playing against Clockmate.

import * as api from "./api.js";
import { Board, manInWords, marksOf } from "./board.js";
import { offerBuild } from "./building.js";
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
} from "./dom.js";
import { Editor } from "./editor.js";
import * as games from "./game.js";
import { here } from "./game.js";
import { thisTab } from "./keeping.js";
import { isBeyond, lineOf, showLadder, showMoves, showVerdict } from "./panels.js";
import { isWhitesTurn, menOf, withClock } from "./placement.js";
import { Solving } from "./solving.js";

/** @typedef {games.Game} Game */

const REPLY_DELAY_MS = 350;
const RETRY_DELAY_MS = 1000;
/** Browsers refuse addresses that change as fast as a slider moves. */
const ADDRESS_DELAY_MS = 150;

const board = new Board(byId("board"));
const editor = new Editor(board, (edit) => go(games.edited(wanted, edit(here(wanted).fen))));
const solving = new Solving(drawCards);
const latest = new Latest();
/** @type {{game: Game, view: View, map: ValueMap} | undefined} What is on the screen. */
let shown;
/** What will be, once the server has answered. */
let wanted = games.FIRST_GAME;
let addressTimer = 0;

/**
 * The one way to change the page.
 * @param {Game} game
 * @param {boolean} isNew Whether the browser's Back should lead to the game before it.
 */
async function go(game, isNew = false) {
  wanted = game;
  const ask = async (/** @type {AbortSignal} */ signal) => {
    const view = await api.view(here(game).fen, signal);
    const isMapped = game.mode === "analyse" && game.mapped && view.report;
    return { game, view, map: (isMapped && (await api.map(view.fen, game.mapped, signal))) || {} };
  };
  const answer = await latest.run(ask).catch((error) => {
    wanted = shown?.game ?? games.FIRST_GAME;
    draw();
    throw error;
  });
  if (!answer) return;
  shown = answer;
  keep(game, isNew);
  const { view } = answer;
  void reporting(() => solving.turnTo(game.mode === "analyse" && isBeyond(view) ? view.fen : ""))();
  draw();
  if (game.mode === "play" && !games.isUsersTurn(game) && isOn(game, view)) void reply(game);
}

/** @type {(game: Game, isNew: boolean) => void} Each entry of the browser's history has its game. */
function keep(game, isNew) {
  const address = api.withFen("/", here(game).fen);
  clearTimeout(addressTimer);
  if (isNew) history.pushState(Math.random(), "", address);
  else if (!history.state) history.replaceState(Math.random(), "");
  addressTimer = setTimeout(
    () => history.replaceState(history.state, "", address),
    ADDRESS_DELAY_MS,
  );
  thisTab.set(`game ${history.state}`, game);
  thisTab.set("game", game);
}

/** @type {(game: Game, view: View) => string | undefined} */
const endOf = (game, view) =>
  view.ending ?? (games.isRepetition(game) ? "A draw by repetition." : undefined);

/** @type {(game: Game, view: View) => boolean} */
const isOn = (game, view) => view.legal.length > 0 && !endOf(game, view);

/** @param {Game} game It is tried for as long as this game waits for it. */
async function reply(game) {
  const pause = (/** @type {number} */ time) => new Promise((wake) => setTimeout(wake, time));
  while (wanted === game) {
    await reporting(async () => {
      const [step] = await Promise.all([api.reply(here(game).fen), pause(REPLY_DELAY_MS)]);
      if (step && wanted === game) await go(games.played(game, [step]));
    })();
    await pause(RETRY_DELAY_MS);
  }
}

function draw() {
  if (!shown) return;
  const { game, view, map } = shown;
  const { fen, legal, check } = view;
  const marks = marksOf(here(game).uci, "last");
  menOf(fen).forEach(
    (man, square) =>
      check && man === (isWhitesTurn(fen) ? "K" : "k") && marks.push([square, "check"]),
  );
  for (const [square, { outcome, mate_in }] of Object.entries(map)) {
    const winner = (outcome === "win") === isWhitesTurn(fen) ? "white" : "black";
    marks.push(
      outcome === "draw" ? [square, "drawn", "="] : [square, `${winner}-wins`, String(mate_in)],
    );
  }
  const mustWait = game.mode === "play" && !(games.isUsersTurn(game) && isOn(game, view));
  board.isFlipped = game.isFlipped;
  board.show(fen, marks, game.mode === "edit" ? "any" : mustWait ? [] : legal);
  field(`mode-${game.mode}`).checked = true;
  // A FEN that is being typed outlasts any other change of the page.
  if (field("fen").defaultValue !== fen) field("fen").value = field("fen").defaultValue = fen;
  field("back").disabled = game.at === 0;
  field("undo").disabled = game.undo.length === 0;
  byId("editor").hidden = game.mode !== "edit";
  byId("typing").hidden = game.mode === "edit";
  byId("clock-card").hidden = game.mode === "play";
  byId("map-card").hidden = game.mode !== "analyse" || !view.report;
  byId("mend").hidden =
    game.mode === "edit" || Boolean(view.report) || isBeyond(view) || legal.length > 0;
  byId("drill").hidden = game.mode !== "analyse" || !view.report || Boolean(view.ending);
  byId("drill").setAttribute("href", api.withFen("/drill", fen));
  const men = [...menOf(fen)].map(([square, man]) =>
    html("option", { value: square }, `The ${manInWords(man)} on ${square}`),
  );
  byId("map").replaceChildren(html("option", { value: "" }, "No map"), ...men);
  field("map").value = menOf(fen).has(game.mapped) ? game.mapped : "";
  say("feedback", game.feedback);
  offerBuild(byId("build"), (!view.report && game.mode !== "play" && view.missing) || "", () =>
    go(wanted),
  );
  showLadder(view, setClock);
  drawCards();
}

/** Apart from the board, so that news of the verdict does not drop a man that is picked up. */
function drawCards() {
  if (!shown) return;
  const { game, view } = shown;
  const isPlay = game.mode === "play";
  const end = isPlay || !view.ending ? endOf(game, view) : undefined;
  showVerdict(view, solving.analysis, game.mode, end);
  showMoves(view, solving.analysis, play);
  for (const name of ["moves", "line", "fresh-line"]) {
    byId(`${name}-card`).hidden = isPlay || !byId(name).hasChildNodes();
  }
}

/** @param {string} text Whatever the user gave; the position stays if it is no FEN. */
async function load(text, isNew = true) {
  const { fen } = await api.view(text);
  await go({ ...games.startedAt(wanted, fen), mapped: "" }, isNew);
}

/** The moves so far no longer lead to that clock, so it begins a game of its own. */
const setClock = reporting((/** @type {number} */ clock) =>
  go(games.startedAt(wanted, withClock(here(wanted).fen, clock)), wanted.stops.length > 1),
);

const play = reporting((/** @type {Step[]} */ ...steps) => {
  const [first] = steps;
  if (!first || shown?.game !== wanted) return;
  const { game, view } = shown;
  let feedback = "";
  if (game.mode === "play" && view.report) {
    const cost = view.costs[view.report.moves.findIndex((move) => move.uci === first.uci)];
    if (cost !== undefined) feedback = `${first.number}${first.san}: ${cost || "best"}.`;
  }
  const next = games.played(game, steps);
  if (game.mode === "play" && games.isRepetition(next)) feedback = "";
  return go({ ...next, feedback });
});

/** @param {number} plies */
function step(plies) {
  if (plies > 0 && wanted.at === wanted.stops.length - 1) {
    return (
      wanted.mode === "analyse" &&
      shown &&
      play(...lineOf(shown.view, solving.analysis).slice(0, plies))
    );
  }
  const next = games.stepped(wanted, plies);
  // In play a step is a whole move, or Clockmate would answer again at once.
  return go(next.mode === "play" && !games.isUsersTurn(next) ? games.stepped(next, plies) : next);
}

/** @param {Game["mode"]} mode */
async function choose(mode) {
  editor.pick(undefined);
  await go(games.withMode(wanted, mode));
  reveal(mode === "edit" ? "palette" : "verdict");
}

/** Every move so far, and in analysis the line that follows them. */
async function download() {
  const isAtEnd = wanted.mode === "analyse" && wanted.at === wanted.stops.length - 1;
  const rest = isAtEnd && shown?.game === wanted ? lineOf(shown.view, solving.analysis) : [];
  const [start, ...moves] = [...wanted.stops, ...rest];
  save(
    await api.game(
      start?.fen ?? "",
      moves.map((move) => move.uci ?? ""),
    ),
    "game.pgn",
  );
}

const flip = () => go({ ...wanted, isFlipped: !wanted.isFlipped });

board.onTap = (/** @type {string} */ square) => wanted.mode === "edit" && editor.tap(square);
/** @type {Board["onKey"]} */
board.onKey = (square, key) => wanted.mode === "edit" && editor.key(square, key);
/** @type {Board["onDrop"]} */
board.onDrop = async (from, to) => {
  if (wanted.mode === "edit") return editor.move(from, to);
  const chosen = await board.stepBetween(from, to);
  if (chosen) await play(chosen);
};
for (const mode of /** @type {const} */ (["analyse", "edit", "play"])) {
  byId(`mode-${mode}`).addEventListener(
    "change",
    reporting(() => choose(mode)),
  );
}
onClicks({
  back: () => step(-1),
  forward: () => step(1),
  flip,
  download,
  undo: () => go(games.undone(wanted)),
  mend: () => choose("edit"),
  stop: () => solving.stop(),
  "go-on": () => solving.goOn(),
});
onKeys({
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  Home: () => step(-Infinity),
  End: () => step(Infinity),
  f: flip,
});
onSubmit("fen-form", () => load(field("fen").value));
onSubmit("typing", () => play(board.takeTyped(field("move"))));
field("fen").addEventListener("focus", () => field("fen").select());
field("clock").addEventListener("input", () => setClock(field("clock").valueAsNumber));
byId("map").addEventListener(
  "change",
  reporting(() => go({ ...wanted, mapped: field("map").value })),
);
document.addEventListener("paste", (event) => {
  if (!(event.target instanceof HTMLInputElement && event.target.type === "text"))
    void reporting(load)(event.clipboardData?.getData("text") ?? "");
});
new ResizeObserver(() => shown && showLadder(shown.view, setClock)).observe(byId("clock"));

const restore = reporting(async () => {
  const [kept, asked] = [
    thisTab.get(`game ${history.state}`),
    new URLSearchParams(location.search).get("fen"),
  ];
  if (kept || !asked) return go(kept ?? thisTab.get("game") ?? games.FIRST_GAME);
  await load(asked, false).finally(() => shown ?? go(games.FIRST_GAME));
});
addEventListener("popstate", restore);
await restore();
