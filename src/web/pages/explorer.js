// The board's page: analysing, setting up, and playing against the tables.

import * as api from "./api.js";
import { Board, marksOf } from "./board.js";
import { byId, field, onClicks, onKeys, onSubmit, reporting, say } from "./dom.js";
import { Editor } from "./editor.js";
import { LIMIT, showLadder, showMoves, showVerdict } from "./panels.js";
import { clockOf, isWhitesTurn, menOf, withClock } from "./placement.js";
import { Trail } from "./trail.js";

const FIRST_POSITION = "8/8/8/8/8/k7/2PK4/8 w - - 92 120";
const REPLY_DELAY_MS = 350;
/** Browsers refuse addresses that change as fast as a slider moves. */
const ADDRESS_DELAY_MS = 150;

const board = new Board(byId("board"));
const editor = new Editor(board, (edit) => startFrom(edit(trail.here.fen)));
let trail = new Trail(FIRST_POSITION);
let mode = "analyse";
let userIsWhite = true;
/** @type {View | undefined} */
let view;
/** Counts the requests, so that a late answer to an old one is dropped. */
let requests = 0;
let addressTimer = 0;

async function refresh() {
  const request = ++requests;
  const answer = await api.view(trail.here.fen);
  if (request !== requests) return;
  view = answer;
  draw();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(
    () => history.replaceState(null, "", api.withFen("/", answer.fen)),
    ADDRESS_DELAY_MS,
  );
  if (mode !== "play" || !answer.report) return;
  if (trail.isRepetition) return say("feedback", "Draw by repetition.");
  if (clockOf(answer.fen) >= LIMIT && answer.legal.length)
    return say("feedback", "Draw by the fifty-move rule.");
  if (isWhitesTurn(answer.fen) === userIsWhite) return;
  const [reply] = await Promise.all([
    api.reply(answer.fen),
    new Promise((wake) => setTimeout(wake, REPLY_DELAY_MS)),
  ]);
  if (reply && request === requests) {
    trail.add(reply);
    await refresh();
  }
}

function draw() {
  if (!view) return;
  const { fen, legal, check, report } = view;
  const marks = marksOf(trail.here.uci, "last");
  menOf(fen).forEach(
    (man, square) =>
      check && man === (isWhitesTurn(fen) ? "K" : "k") && marks.push([square, "check"]),
  );
  const mustWait =
    mode === "play" &&
    report &&
    (isWhitesTurn(fen) !== userIsWhite || trail.isRepetition || clockOf(fen) >= LIMIT);
  board.show(fen, marks, mode === "edit" ? "any" : mustWait ? [] : legal);
  field("fen").value = fen;
  field("back").disabled = trail.isAtStart;
  byId("editor").hidden = mode !== "edit";
  byId("moves-card").hidden = mode === "play" || !report?.moves.length;
  byId("line-card").hidden = mode === "play" || !report?.mate_in;
  showVerdict(view);
  showLadder(view, setClock);
  showMoves(view, play);
}

/** @param {string} fen */
function startFrom(fen) {
  trail = new Trail(fen);
  userIsWhite = isWhitesTurn(fen);
  say(
    "feedback",
    mode === "play" ? `You have ${userIsWhite ? "White" : "Black"}, and the tables answer.` : "",
  );
  return refresh();
}

/** @param {string} text Whatever the user gave; the position stays if it is no FEN. */
async function load(text) {
  await startFrom((await api.view(text)).fen);
}

const setClock = reporting((/** @type {number} */ clock) => {
  trail.amend(withClock(trail.here.fen, clock));
  return refresh();
});

const play = reporting((/** @type {Step[]} */ ...steps) => {
  const [first] = steps;
  if (!first || view?.fen !== trail.here.fen) return;
  if (mode === "play" && view.report) {
    const cost = view.costs[view.report.moves.findIndex((move) => move.uci === first.uci)];
    say("feedback", `${first.number}${first.san}: ${cost || "best"}.`);
  }
  trail.add(...steps);
  return refresh();
});

/** @param {number} plies */
function step(plies) {
  if (plies > 0 && trail.isAtEnd) {
    return mode === "analyse" && view?.report && play(...view.line.slice(0, plies));
  }
  trail.go(plies);
  // Against the tables a step is a whole move, or they would answer again at once.
  if (mode === "play" && isWhitesTurn(trail.here.fen) !== userIsWhite) trail.go(plies);
  say("feedback", "");
  return refresh();
}

board.onPress = (/** @type {string} */ square) => mode === "edit" && editor.press(square);
/** @type {Board["onDrop"]} */
board.onDrop = async (from, to) => {
  if (mode === "edit") return editor.move(from, to);
  const chosen = await board.stepBetween(from, to);
  if (chosen) await play(chosen);
};
for (const radio of document.querySelectorAll("input[name=mode]")) {
  const choose = () => {
    mode = radio.getAttribute("value") ?? mode;
    editor.pick(undefined);
    say("feedback", "");
    return mode === "play" ? startFrom(trail.here.fen) : refresh();
  };
  radio.addEventListener("change", reporting(choose));
}
onClicks({ back: () => step(-1), forward: () => step(1), flip: () => board.flip() });
onKeys({
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  Home: () => step(-Infinity),
  End: () => step(Infinity),
  f: () => board.flip(),
});
onSubmit("fen-form", () => load(field("fen").value));
field("fen").addEventListener("focus", () => field("fen").select());
field("clock").addEventListener("input", () => setClock(field("clock").valueAsNumber));
document.addEventListener("paste", (event) => {
  if (event.target !== field("fen"))
    void reporting(load)(event.clipboardData?.getData("text") ?? "");
});
new ResizeObserver(() => view && showLadder(view, setClock)).observe(byId("clock"));

await reporting(async () => {
  const asked = new URLSearchParams(location.search).get("fen") ?? FIRST_POSITION;
  await load(asked).finally(() => view ?? refresh());
})();
